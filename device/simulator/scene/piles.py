"""The discard piles, one at each player's right hand, and the tile that is turned up before play."""

import cmath
from dataclasses import replace

from device.simulator.scene.laying import Lines
from device.simulator.scene.seating import Seating
from device.simulator.scene.spacing import Line, Lying
from scoring import Tile
from scoring.tiles import Row
from vision.synthetic.chance import Rng

MARGIN = 2.6  # tile widths of the melds' area, at its rim, in which piles lie
_TO_THE_RIGHT = 5.0
_DRAWN = 3  # of a pile's tiles; the rest would not show


class Piles:
    def __init__(self, rng: Rng, seating: Seating, turned: Tile | None, mess: float) -> None:
        area, self._rng, self._mess = seating.area, rng, mess
        self._spots: list[Lying] = []
        for chair in seating.chairs:
            at = chair.body - chair.edge * 1j * _TO_THE_RIGHT
            x = min(max(at.real, area.left + MARGIN / 2), area.right - MARGIN / 2)
            y = min(max(at.imag, area.top + MARGIN / 2), area.bottom - MARGIN / 2)
            self._spots.append(Lying(None, 0, complex(x, y), cmath.phase(chair.edge / 1j)))
        x = area.right - MARGIN / 2 if seating.pool_area.left > 0 else area.left + MARGIN / 2
        corners = (complex(x, y) for y in (area.top + MARGIN / 2, area.bottom - MARGIN / 2, 0))
        corner = max(corners, key=lambda at: min(abs(at - spot.at) for spot in self._spots))
        self._turned = (Lying(turned, 0, corner, rng.normal(0, 0.1)),) if turned else ()
        self._piles: list[tuple[Lying, ...]] = [() for _ in self._spots]

    @property
    def tops(self) -> tuple[Lying, ...]:
        """The turned tile too."""
        return (*self._turned, *(shown[-1] for shown in map(_shown, self._piles) if shown))

    @property
    def beneath(self) -> tuple[Lying, ...]:
        return tuple(piece for pile in self._piles for piece in _shown(pile)[:-1])

    @property
    def kept_clear(self) -> Lines:
        """Stand-ins for rows, on and round each pile, so that no meld is laid against one."""
        return tuple(
            Line((replace(spot, tile=None, at=spot.at + complex(0, down), angle=0),), 0, aloof=True)
            for spot in (*self._spots, *self._turned)
            for down in (-0.9, 0.9)
        )

    def spot(self, seat: int) -> complex:
        return self._spots[seat].at

    def row(self, seat: int) -> Row:
        return tuple(piece.tile for piece in self._piles[seat] if piece.tile)

    def set(self, seat: int, tiles: Row) -> None:
        """Tiles are taken off the top, and others dropped on it, until the pile is this."""
        kept, spot, rng = self._piles[seat][: len(tiles)], self._spots[seat], self._rng
        while tuple(piece.tile for piece in kept) != tiles[: len(kept)]:
            kept = kept[:-1]
        spread = 0.02 + 0.06 * self._mess
        dropped = (
            Lying(tile, 0, spot.at + complex(*rng.normal(0, spread, 2)), spot.angle + rng.normal(0, spread))
            for tile in tiles[len(kept) :]
        )
        self._piles[seat] = (*kept, *dropped)


def _shown(pile: tuple[Lying, ...]) -> list[Lying]:
    return [replace(piece, layer=layer) for layer, piece in enumerate(pile[-_DRAWN:])]

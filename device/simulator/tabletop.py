"""The table itself: what lies on it, and what hands and the room do to it."""

import cmath
import math
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from device.simulator.camera import TableCamera
from device.simulator.laying import Layer, Lines
from device.simulator.painter import pixel_of
from device.simulator.room import MOST_NUDGE, Room, relit
from device.simulator.scene import Cup, Hand, Nudge, Scene
from device.simulator.spacing import Lying
from scoring import Rules, Tile
from scoring.record.layout import Place
from scoring.tiles import Row, Table
from vision.synthetic.chance import Rng, pick

CUP_REACH = 3.2  # between the middles of a cup and of a tile that it may touch
_MOST_BACKS = 36  # more would only lie under these, and cost time to draw


def _pieces(lines: Lines) -> tuple[Lying, ...]:
    return tuple(piece for line in lines for piece in line.pieces)


def _under(cup: Cup, pieces: Iterable[Lying]) -> bool:
    return any(abs(piece.at - cup.at) < CUP_REACH for piece in pieces)


class Tabletop:
    """`scene` is how things will be once every hand has left. The camera may still be on its way there."""

    def __init__(self, rng: Rng, room: Room, camera: TableCamera, mess: float, rules: Rules) -> None:
        self._rng, self._room, self._camera = rng, room, camera
        self._layer = Layer(rng, room.area, room.art.aspect, mess, rules)
        self._backs: tuple[Lying, ...] = ()
        self._full_pool = 1
        self._others: Lines = ()  # leftovers, or racks laid out
        self.lines: Lines = ()
        self.scene = Scene(room.light)

    @property
    def table(self) -> Table:
        return tuple(line.row for line in self.lines)

    @property
    def covered(self) -> bool:
        return any(_under(cup, self.scene.tiles) for cup in self.scene.cups)

    def tile_at(self, place: Place) -> Tile | None:
        """What a person sees at a place in the picture."""
        spot = complex(place.x, place.y)
        apart = {piece: abs(pixel_of(self._room, self.scene, piece) - spot) for piece in self.scene.tiles}
        nearest = min(apart, key=apart.__getitem__, default=None)
        return nearest.tile if nearest and apart[nearest] < 0.6 * place.width else None

    def change(self, **changes: Any) -> None:
        self.scene = replace(self.scene, **changes)
        self._camera.show(self.scene)

    def set_up(self, pool: int, leftovers: Table) -> None:
        area, rng = self._room.pool_area, self._rng
        columns, stacked = 3, rng.random() < 0.4
        backs = []
        for number in range(_MOST_BACKS):
            layer, at = divmod(number, 12 if stacked else 21)
            x = area.left + 1.1 + (at % columns) * 1.9
            y = area.top + 1.2 + (at // columns) * 2.0 + (0 if stacked else layer)
            spread, angle = (0.03, rng.normal(0, 0.05)) if stacked else (0.15, rng.uniform(0, cmath.tau))
            backs.append(Lying(None, 0, complex(x, y) + complex(*rng.normal(0, spread, 2)), angle, layer))
        self._backs, self._full_pool, self.lines = tuple(backs), max(pool, 1), ()
        self._others = tuple(replace(line, aloof=True) for line in self._layer.arrange((), leftovers) or ())
        self.change(tiles=_pieces(self._others), pool=self._backs, cups=(), rack=())

    def deal_out(self, pool: int, rack: Row) -> None:
        """Brings the pool, and the rack that stands in view, up to date."""
        shown = math.ceil(_MOST_BACKS * pool / self._full_pool)
        self.change(pool=self._backs[:shown], rack=rack)

    def lay(self, table: Table, seconds: float, *, late: bool = False) -> None:
        """A hand works for so long. With `late`, the last tiles are put down only as it leaves."""
        lines = self._layer.arrange(self.lines, table, self._others)
        if lines is None:
            lines, self._others = self._layer.packed(table), ()
        self.lines = lines
        self._move(seconds, late)

    def lay_rack(self, rack: Row, seconds: float, *, sweep: bool) -> None:
        """Face up, in short rows and odd tiles. The rest is swept away if asked, or to make room."""
        rows: Table = ()
        left = tuple(rack[at] for at in self._rng.permutation(len(rack)))
        while left:
            size = pick(self._rng, (1, 2, 3, 5, 7, 9))
            rows, left = (*rows, left[:size]), left[size:]
        lying = () if sweep else (*self.lines, *self._others)
        shown = self._layer.arrange((), rows, lying)
        if shown is None:
            lying, shown = (), self._layer.arrange((), rows) or self._layer.packed(rows)
        self.lines, self._others = (), (*lying, *shown)
        self.scene = replace(self.scene, rack=())
        self._move(seconds, late=False)

    def clear_leftovers(self) -> None:
        self._others = ()
        self.change(tiles=_pieces(self.lines))

    def knock(self) -> None:
        self.lines = self._layer.jostled(self.lines, self._others)
        self._move(0.4, late=False)

    def put_cup(self, *, on_a_meld: bool) -> None:
        """A cup on a meld covers only tiles that have already been seen there."""
        kind, pieces = int(self._rng.integers(len(self._room.cups))), _pieces(self.lines)
        if on_a_meld and pieces:
            self.change(cups=(Cup(kind, pick(self._rng, pieces).at + complex(*self._rng.normal(0, 0.6, 2))),))
        elif not _under(cup := Cup(kind, self._room.area.anywhere(self._rng)), self.scene.tiles):
            self.change(cups=(cup,))

    def rest_hand(self, seconds: float) -> None:
        if self.scene.tiles:
            hand = self._hand(pick(self._rng, self.scene.tiles).at, busy=False)
            self._camera.show(replace(self.scene, hand=hand))
            self._camera.show(self.scene, seconds)

    def uncover(self) -> None:
        self.change(cups=())

    def switch_lamp(self) -> None:
        self.change(light=relit(self._rng, self.scene.light))

    def cast_shadow(self) -> None:
        """Someone leans over the table, or sits back."""
        light = self.scene.light
        darkness = 0.0 if light.shadow else self._rng.uniform(0.2, 0.5)
        self.change(light=replace(light, shadow=darkness, pattern=int(self._rng.integers(2**31))))

    def nudge_camera(self) -> None:
        self.change(camera=Nudge(self._offset() - self.scene.cloth, self._rng.uniform(-0.015, 0.015)))

    def pull_cloth(self) -> None:
        self.change(cloth=self._offset() - self.scene.camera.shift)

    def _offset(self) -> complex:
        return cmath.rect(MOST_NUDGE * self._rng.uniform(0.3, 1), self._rng.uniform(0, cmath.tau))

    def _hand(self, at: complex, *, busy: bool) -> Hand:
        side = 0.0 if at.imag > 0 else cmath.pi
        return Hand(int(self._rng.integers(len(self._room.arms))), at, side + self._rng.normal(0, 0.4), busy)

    def _move(self, seconds: float, late: bool) -> None:
        before, tiles = self.scene, _pieces((*self.lines, *self._others))
        old, new = set(before.tiles), set(tiles)
        moved = [piece for piece in (*before.tiles, *tiles) if (piece in old) != (piece in new)]
        cups = tuple(cup for cup in before.cups if not _under(cup, moved))
        self.scene = replace(before, tiles=tiles, cups=cups)
        if not moved:
            self._camera.show(self.scene)
            return
        during = replace(self.scene, hand=self._hand(moved[-1].at, busy=True))
        if late:
            unlaid = set(moved[len(moved) // 2 :])
            during = replace(during, tiles=tuple(piece for piece in tiles if piece not in unlaid))
        self._camera.show(during)
        self._camera.show(self.scene, seconds)

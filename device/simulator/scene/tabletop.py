"""The table itself: the tiles and the pool, and the arms that move them."""

import cmath
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from device.simulator.scene.arms import Arm, Errand, reach
from device.simulator.scene.film import Film
from device.simulator.scene.laying import Layer, Lines
from device.simulator.scene.painter import pixel_of
from device.simulator.scene.piles import MARGIN, Piles
from device.simulator.scene.room import Room
from device.simulator.scene.scene import Scene
from device.simulator.scene.seating import Pool, Seating
from device.simulator.scene.spacing import Line, Lying
from scoring import Rules, Tile
from scoring.record.layout import Place
from scoring.tiles import Row, Table
from vision.synthetic.chance import Rng

_MOST_BACKS = 63  # more would only lie under these, and cost time to draw
_MOST_STOPS = 3
_HAND_SPAN = 3.0  # tile widths; one stop of a hand serves all the tiles within this
_PALM = 2.0  # tile widths from the middle of a hand to its side
_TWO_TRIPS = 0.3  # the share of plays in which the hand goes back to the rack for more


def pieces_of(lines: Lines) -> tuple[Lying, ...]:
    return tuple(piece for line in lines for piece in line.pieces)


class Tabletop:
    """`scene` is how things will be once every arm has left. The camera may still be on its way there.

    A method that moves an arm returns at once, with that arm, or None if nothing had to move. With None for
    the seat, tiles appear by themselves.
    """

    def __init__(self, rng: Rng, room: Room, seating: Seating, film: Film, mess: float, rules: Rules) -> None:
        self.seating = seating
        self._rng, self._room, self.film = rng, room, film
        self.layer = Layer(rng, seating.area, room.art.aspect, mess, rules)
        self._mess, self._discards = mess, rules.discards
        self._piles = Piles(rng, seating, None, mess)
        self._backs: tuple[Lying, ...] = ()
        self._others: Lines = ()  # leftovers
        self.lines: Lines = ()
        self.in_pool = 0  # tiles, whether they are in view or not
        self.scene = Scene(room.light)

    @property
    def table(self) -> Table:
        return tuple(line.row for line in self.lines)

    @property
    def covered(self) -> bool:
        return any(thing.covers(piece) for thing in self.scene.clutter for piece in self.scene.face_up)

    @property
    def under_a_hand(self) -> bool:
        """Whether one rests on a tile just now."""
        resting = (arm for arm in self.film.arms if not arm.busy and arm.is_out(self.film.now))
        return any(abs(piece.at - arm.stops[0]) < _PALM for arm in resting for piece in self.scene.face_up)

    def tile_at(self, place: Place) -> Tile | None:
        """What a person sees at a place in the picture."""
        spot = complex(place.x, place.y)
        apart = {piece: abs(pixel_of(self._room, self.scene, piece) - spot) for piece in self.scene.face_up}
        nearest = min(apart, key=apart.__getitem__, default=None)
        return nearest.tile if nearest and apart[nearest] < 0.6 * place.width else None

    def change(self, when: float = 0.0, **changes: Any) -> None:
        """At that instant, or as soon as all that is under way has happened."""
        self.scene = replace(self.scene, **changes)
        self.film.show(self.scene, when)

    def reach(
        self, seat: int, places: Sequence[complex], dwell: float, why: Errand, *, after: float = 0.0
    ) -> Arm:
        began = self.film.free_at(seat, after)
        arm = reach(self._rng, seat, self.seating.chairs[seat], began, places, dwell, why)
        self.film.add(arm)
        return arm

    def set_up(self, pool: int, leftovers: Table, turned: Tile | None = None, when: float = 0.0) -> None:
        area, rng = self.seating.pool_area, self._rng
        columns, stacked = 3, rng.random() < 0.4
        backs = []
        for number in range(min(pool, _MOST_BACKS) if self.seating.pool is Pool.IN_VIEW else 0):
            layer, at = divmod(number, 15 if stacked else 21)
            x = area.left + 1.1 + (at % columns) * 1.9
            y = area.top + 1.2 + (at // columns) * 2.0 + (0 if stacked else layer % 2)
            spread, angle = (0.03, rng.normal(0, 0.05)) if stacked else (0.15, rng.uniform(0, cmath.tau))
            backs.append(Lying(None, 0, complex(x, y) + complex(*rng.normal(0, spread, 2)), angle, layer))
        self._backs, self.lines, self.in_pool = tuple(backs), (), pool
        self._piles = Piles(rng, self.seating, turned, self._mess)
        left_over = self.layer.arrange((), leftovers, self.kept_clear) or ()
        self._others = tuple(replace(line, aloof=True) for line in left_over)
        self.scene = replace(self.scene, lone=self._piles.tops, beneath=())
        self.change(when, tiles=pieces_of(self._others), rows=(), pool=self._backs, clutter=(), rack=())

    def pile(self, seat: int) -> Row:
        return self._piles.row(seat)

    def set_pile(self, seat: int, owner: int, tiles: Row) -> Arm:
        self._piles.set(owner, tiles)
        why = Errand.DISCARD if seat == owner else Errand.TAKE
        arm = self.reach(seat, [self._piles.spot(owner)], self._rng.uniform(0.2, 0.5), why)
        touched = set(self._piles.tops) ^ set(self.scene.lone)
        clutter = tuple(thing for thing in self.scene.clutter if not any(map(thing.covers, touched)))
        self.change(arm.done, lone=self._piles.tops, beneath=self._piles.beneath, clutter=clutter)
        return arm

    @property
    def kept_clear(self) -> Lines:
        return self._piles.kept_clear if self._discards else ()

    def deal_out(self, pool: int, rack: Row, when: float = 0.0) -> None:
        """Brings the pool, and the rack that stands in view, up to date with no arm to be seen."""
        self.in_pool = pool
        self.change(when, pool=self._backs[:pool], rack=rack)

    def draw(
        self, seat: int, left: int, *, after: float = 0.0, rummages: int = 0, why: Errand = Errand.DRAW
    ) -> Arm | None:
        """Takes tiles from the pool until so many are left. The hand may first hover over some others."""
        self.in_pool = left
        if self.seating.pool is Pool.BAG:
            return None
        top = self.scene.pool[-1].at if self.scene.pool else self.seating.pool_area.anywhere(self._rng)
        stops = [*(self.seating.pool_area.anywhere(self._rng) for _ in range(rummages)), top]
        arm = self.reach(seat, stops, self._rng.uniform(0.25, 0.7) * len(stops), why, after=after)
        self.change(arm.done, pool=self._backs[:left])
        return arm

    def arranged(self, table: Table) -> Lines:
        """Where these rows would lie. If there is no room, all is pushed together and leftovers go."""
        lines = self.layer.arrange(self.lines, table, (*self._others, *self.kept_clear))
        if lines is None:
            lines, self._others = self.layer.packed(table, MARGIN * self._discards), ()
        return lines

    def put(self, lines: Lines, when: float) -> None:
        """The tiles lie so from then on. Whatever would stand on one that has moved is taken away."""
        self.lines, tiles = lines, pieces_of((*lines, *self._others))
        moved = set(tiles) ^ set(self.scene.tiles)
        clutter = tuple(thing for thing in self.scene.clutter if not any(map(thing.covers, moved)))
        self.change(when, tiles=tiles, rows=lines, clutter=clutter)

    def lay(
        self, seat: int | None, table: Table, *, dwell: float | None = None, after: float = 0.0
    ) -> Arm | None:
        """The last tiles are put down only as the hand leaves. Without `dwell`, it may make two trips."""
        lines = self.arranged(table)
        old = set(pieces_of(self.lines))
        new = [piece for piece in pieces_of(lines) if piece not in old]
        only_adds = len(new) > 1 and old <= set(pieces_of(lines))
        if seat is not None and dwell is None and only_adds and self._rng.random() < _TWO_TRIPS:
            down = old | set(new[: self._rng.integers(1, len(new))])
            begun = (replace(line, pieces=tuple(filter(down.__contains__, line.pieces))) for line in lines)
            first = self._move(seat, tuple(line for line in begun if line.pieces), None, after)
            after = self.film.free_at(seat) - self.film.now + self._rng.uniform(0.1, 1.5) * bool(first)
        return self._move(seat, lines, dwell, after)

    def clear_leftovers(self, seat: int) -> Arm | None:
        self._others = ()
        return self._move(seat, self.lines)

    def knock(self, seat: int) -> Arm | None:
        return self._move(
            seat, self.layer.jostled(self.lines, (*self._others, *self.kept_clear)), 0.3, why=Errand.TIDY
        )

    def slide_off(self, seat: int, row: Row) -> Table:
        """A sleeve drags the last tile off this row. Gives the rows that it has become."""
        line = next(line for line in self.lines if line.row == row)
        rest, others = replace(line, pieces=line.pieces[:-1]), [one for one in self.lines if one is not line]
        stray = self.layer.slid(line.pieces[-1], [*others, rest, *self._others])
        if stray is None:
            return (row,)
        self._move(seat, (*others, rest, stray), 0.2)
        return rest.row, stray.row

    def turn_up(self, seat: int, tile: Tile) -> None:
        """A tile is knocked off the pool, and falls face up beside it."""
        area, pool = self.seating.area, self.seating.pool_area
        x = area.right - 1.5 if pool.left > 0 else area.left + 1.5
        copy = 1 + max((piece.copy for piece in self.scene.tiles if piece.tile == tile), default=-1)
        fallen = Lying(tile, copy, complex(x, pool.anywhere(self._rng).imag), self._rng.uniform(0, cmath.tau))
        stray: Line | None = self.layer.slid(fallen, [*self.lines, *self._others])
        if stray:
            self._move(seat, (*self.lines, stray), 0.2)

    def _move(
        self,
        seat: int | None,
        lines: Lines,
        dwell: float | None = None,
        after: float = 0.0,
        why: Errand = Errand.LAY,
    ) -> Arm | None:
        before, tiles, self.lines = self.scene.tiles, pieces_of((*lines, *self._others)), lines
        old, new = set(before), set(tiles)
        moved = [piece for piece in (*before, *tiles) if (piece in old) != (piece in new)]
        if seat is None or not moved:
            self.change(tiles=tiles, rows=lines)
            return None
        stops: list[complex] = []
        for piece in reversed(moved):
            if len(stops) < _MOST_STOPS and all(abs(piece.at - stop) > _HAND_SPAN for stop in stops):
                stops.insert(0, piece.at)
        arm = self.reach(seat, stops, dwell or self._rng.uniform(0.3, 0.7) * len(stops), why, after=after)
        clutter = tuple(thing for thing in self.scene.clutter if not any(map(thing.covers, moved)))
        if clutter != self.scene.clutter:
            self.change(arm.arrives, clutter=clutter)
        self.change(arm.done, tiles=tiles, rows=lines)
        return arm

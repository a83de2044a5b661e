"""The end of a game as people have it: racks turned up together, a sweep, and a deal or the box.

Each method cues its arms from now on and returns at once. They have all gone at `film.still_at`.
"""

import cmath
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from device.simulator.players.moves import shuffled
from device.simulator.players.truth import Truth
from device.simulator.scene.arms import Errand
from device.simulator.scene.laying import Lines, with_copies
from device.simulator.scene.seating import Pool
from device.simulator.scene.spacing import Line, Lying
from device.simulator.scene.tabletop import Tabletop, pieces_of
from scoring.tiles import Row
from vision.synthetic.chance import Rng, pick

_TIER = 11  # tiles on one tier of a stand
_HANDFUL = 8  # of backs


@dataclass(frozen=True, slots=True)
class _Chore:
    """Something that a hand does at one place."""

    seat: int
    at: complex
    done: Callable[[float], None]  # changes the table, from that instant


class Endings:
    def __init__(self, rng: Rng, tabletop: Tabletop) -> None:
        self._rng, self._tabletop = rng, tabletop
        self._seats = range(len(tabletop.seating.chairs))

    def turn_up(self, racks: Mapping[int, Row], *, tipped: float, spread: float) -> dict[int, float]:
        """Each begins within `spread` seconds. Gives when each rack lies there whole.

        `tipped` is the share that are tipped off their stands at once, and not laid out row by row.
        """
        tabletop, rng, shown = self._tabletop, self._rng, {}
        lying, trips = tabletop.lines, []

        def show(seat: int, lines: Lines, when: float) -> None:
            tabletop.put((*tabletop.lines, *lines), when)
            shown[seat] = when

        tabletop.change(rack=())
        for seat in shuffled(rng, [seat for seat, rack in racks.items() if rack]):
            at_once = rng.random() < tipped
            lines = self._laid_out(seat, racks[seat], lying, tipped=at_once)
            lying = (*lying, *lines)
            parts = [lines] if at_once else [(line,) for line in lines]
            trips += [[_Chore(seat, part[0].middle, partial(show, seat, part))] for part in parts]
        self._together(trips, Errand.SHOW, spread)
        return shown

    def sweep(self, *, face_down: bool) -> None:
        """Tiles are turned over where they lie and then gathered, or else scooped up as they are."""
        tabletop = self._tabletop

        def clear(line: Line, when: float) -> None:
            scene, piled = tabletop.scene, line.pieces[0] in tabletop.scene.lone
            backs = tuple(self._back(piece.at, 0.25) for piece in line.pieces if face_down)
            tabletop.scene = replace(
                scene,
                pool=(*scene.pool, *backs),
                lone=tuple(piece for piece in scene.lone if piece not in line.pieces),
                beneath=tuple(one for one in scene.beneath if not (piled and abs(one.at - line.middle) < 1)),
            )
            tabletop.put(tuple(other for other in tabletop.lines if other is not line), when)

        before = len(tabletop.scene.pool)
        lines = (*tabletop.lines, *(Line((top,), 0) for top in tabletop.scene.lone))
        self._share_out([(line.middle, partial(clear, line)) for line in lines])
        pause = pick(self._rng, (0.0, self._rng.uniform(1, 6)))
        self._gather(tabletop.scene.pool[before:], pause, into_pool=tabletop.seating.pool is Pool.IN_VIEW)

    def deal(self, truth: Truth) -> None:
        """Someone squares up the pool and turns up any indicator, and then all take their tiles."""
        tabletop, rng = self._tabletop, self._rng
        in_bag, held = tabletop.seating.pool is Pool.BAG, sum(map(len, truth.racks.values()))
        spot = (tabletop.seating.area if in_bag else tabletop.seating.pool_area).anywhere(rng)
        dealer = tabletop.reach(pick(rng, self._seats), [spot], rng.uniform(0.5, 3), Errand.DEAL)
        tabletop.set_up(len(truth.pool) + held, (), truth.rules.indicator, dealer.done)
        handfuls = [seat for seat in self._seats for _ in range(rng.integers(1, 5))] * (not in_bag)

        def take(when: float) -> None:
            tabletop.deal_out(tabletop.in_pool - held // len(handfuls), (), when)

        spots = (tabletop.seating.pool_area.anywhere(rng) for _ in handfuls)
        trips = [[_Chore(seat, spot, take)] for seat, spot in zip(handfuls, spots, strict=True)]
        self._together(trips, Errand.DEAL, pick(rng, (1.0, 10.0)))
        tabletop.deal_out(len(truth.pool), ())

    def pack_up(self) -> None:
        """The pool and the stands go into the box."""
        self._gather(self._tabletop.scene.pool, 0.0, into_pool=False)
        self._tabletop.change(self._tabletop.film.still_at, stands=(), rack=())

    def _laid_out(self, seat: int, rack: Row, lying: Lines, *, tipped: bool) -> Lines:
        """In front of the player, or as near as there is room."""
        tabletop, rng, chair = self._tabletop, self._rng, self._tabletop.seating.chairs[seat]
        tiles = tuple(sorted(rack) if rng.random() < 0.6 else shuffled(rng, rack))
        rows, lines = list(self._cut(tiles, tipped=tipped)), list[Line]()
        heading = cmath.phase(chair.edge / 1j) if tipped or rng.random() < 0.6 else 0.0
        front = tabletop.seating.area.nearest(chair.body) - chair.edge * (1 if tipped else rng.uniform(1, 4))
        while rows:
            row = rows.pop(0)
            others = (*lying, *lines, *tabletop.kept_clear)
            if line := tabletop.layer.near(row, front, heading, others):
                lines.append(line)
            elif len(row) > 1:
                rows[:0] = row[: len(row) // 2], row[len(row) // 2 :]
            else:
                lines.append(tabletop.layer.squeezed_in(row[0], front, others))
        return with_copies(lines, pieces_of(lying), [])

    def _cut(self, tiles: Row, *, tipped: bool) -> Iterator[Row]:
        while tiles:
            size = _TIER if tipped else pick(self._rng, (1, 2, 3, 4, 5, 7, 9))
            yield tiles[:size]
            tiles = tiles[size:]

    def _back(self, at: complex, spread: float, layer: int = 0) -> Lying:
        return Lying(None, 0, at + complex(*self._rng.normal(0, spread, 2)), self._rng.normal(0, 0.5), layer)

    def _gather(self, backs: Sequence[Lying], pause: float, *, into_pool: bool) -> None:
        tabletop = self._tabletop

        def push(some: Sequence[Lying], when: float) -> None:
            heaped = (self._back(tabletop.seating.pool_area.anywhere(self._rng), 0, 1) for _ in some)
            left = (back for back in tabletop.scene.pool if back not in some)
            tabletop.change(when, pool=(*left, *(heaped if into_pool else ())))

        handfuls = [backs[at : at + _HANDFUL] for at in range(0, len(backs), _HANDFUL)]
        self._share_out([(some[0].at, partial(push, some)) for some in handfuls], pause)

    def _share_out(self, jobs: Sequence[tuple[complex, Callable[[float], None]]], pause: float = 0.0) -> None:
        """Among those who help, each job goes to someone who sits near it."""
        rng, chairs = self._rng, self._tabletop.seating.chairs
        helpers = shuffled(rng, self._seats)[: rng.integers(1, len(chairs) + 2)]
        chores = [
            _Chore(min(helpers, key=lambda seat: abs(chairs[seat].body - at) + rng.normal(0, 5)), at, done)
            for at, done in shuffled(rng, jobs)
        ]
        each = int(rng.integers(1, 6))
        own = ([chore for chore in chores if chore.seat == seat] for seat in helpers)
        trips = [some[at : at + each] for some in own for at in range(0, len(some), each)]
        self._together(trips, Errand.SWEEP, 2.0, pause)

    def _together(
        self, trips: Sequence[Sequence[_Chore]], why: Errand, spread: float, pause: float = 0.0
    ) -> None:
        """A trip is one reach. Each player makes their own in order, and none waits for another."""
        tabletop, rng, film = self._tabletop, self._rng, self._tabletop.film
        ready = {seat: film.still_at + pause + rng.uniform(0, spread) for seat in self._seats}
        done: list[tuple[float, _Chore]] = []
        for trip in trips:
            seat, dwell = trip[0].seat, rng.uniform(0.4, 1.2) * len(trip)
            arm = tabletop.reach(seat, [one.at for one in trip], dwell, why, after=ready[seat] - film.now)
            ready[seat] = arm.gone + rng.exponential(0.4)
            done += zip(arm.leaves, trip, strict=True)
        for when, chore in sorted(done, key=lambda pair: pair[0]):
            chore.done(when)

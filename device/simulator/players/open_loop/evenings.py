"""A seed and a room in, a `Script` and its film out: games with their endings, breaks and packing up.

script, film = write_evening(7, calm_room())
script.games[0].turns, script.reaches, script.made(Pressing(forgotten=0.25))
"""

from dataclasses import replace
from typing import Any

import numpy as np

from device.hardware.clock import FakeClock
from device.simulator.marking.answer_key import TrueGame
from device.simulator.players.endings import Endings
from device.simulator.players.open_loop.customs import Customs, draw_customs
from device.simulator.players.open_loop.people import People
from device.simulator.players.open_loop.racks import RIM, idle_hands, stands
from device.simulator.players.open_loop.script import START, Press, Script, TrueReach
from device.simulator.players.open_loop.turns import Turns
from device.simulator.players.surroundings import Surroundings
from device.simulator.players.truth import Truth, deal
from device.simulator.scene.film import Film
from device.simulator.scene.room import Room
from device.simulator.scene.scene import Scene
from device.simulator.scene.seating import seat_players
from device.simulator.scene.tabletop import Tabletop
from scoring import Rules
from scoring.rules.editions import edition
from scoring.tiles import FACES
from vision.synthetic.chance import Rng, pick

_EDITIONS = ("sabra",) * 4 + ("official", "rummy-o", "rummy-o") + ("okey-101",) * 3
_IDLE_DEAL = 0.3  # of evenings end with a deal that nobody plays
_TEA = (300.0, 900.0)  # seconds; longer than any two turns may take
_BARE_RIM = 0.6  # tile widths that are left free where no stands are in view


def write_evening(
    seed: int,
    room: Room,
    rules: Rules | None = None,
    *,
    games: int | None = None,
    players: int | None = None,
    alike: bool = False,
    **customs: Any,
) -> tuple[Script, Film]:
    """What is not given is drawn from the seed. Other keywords replace fields of the table's `Customs`.

    With `alike`, every game is the same game.
    """
    choices, rng = (np.random.default_rng([seed, stream]) for stream in (4, 5))
    name, seats, count = pick(choices, _EDITIONS), int(choices.integers(2, 5)), pick(choices, (2, 2, 3))
    rules = rules or edition(name)
    drawn = draw_customs(choices, min(players or seats, rules.max_players))
    evening = _Evening(rng, room, rules, replace(drawn, **customs), alike=alike)
    return evening.write(seed, games or count, idle_deal=choices.random() < _IDLE_DEAL)


class _Evening:
    def __init__(self, rng: Rng, room: Room, rules: Rules, customs: Customs, *, alike: bool) -> None:
        self._each_game_from = rng.bit_generator.state if alike else None
        self._rng, self._room, self._rules, self._customs = rng, room, rules, customs
        self._seats, self._rim = range(len(customs.manners)), RIM if customs.stands else _BARE_RIM
        seating = seat_players(
            rng, room.view, len(self._seats), customs.pool, one_edge=customs.one_edge, rim=self._rim
        )
        chairs = tuple(
            replace(seating.chairs[seat], hands=customs.manners[seat].hands) for seat in self._seats
        )
        clock = FakeClock()
        self._film = Film(Scene(room.light), clock)
        self._tabletop = Tabletop(rng, room, replace(seating, chairs=chairs), self._film, customs.mess, rules)
        self._people = People(rng, customs, self._tabletop, Surroundings(rng, room, self._tabletop), clock)
        self._endings = Endings(rng, self._tabletop)
        self._presses: list[Press] = []
        self._breaks: list[tuple[float, float]] = []

    def write(self, seed: int, games: int, *, idle_deal: bool) -> tuple[Script, Film]:
        people, rng, tabletop = self._people, self._rng, self._tabletop
        if self._customs.stands:
            tabletop.change(stands=stands(rng, self._room.view, tabletop.seating.chairs))
        played = tuple(self._game(number) for number in range(games))
        dealt = None
        if idle_deal:
            self._deal()
            dealt = people.now
            people.wait(rng.uniform(10, 200))
            self._endings.sweep(face_down=False)
        self._endings.pack_up()
        people.wait_for_stillness()
        self._add_idle_hands()
        arms = sorted(self._film.arms, key=lambda arm: arm.times[0])
        script = Script(
            seed,
            self._rules,
            self._customs,
            tabletop.seating,
            played,
            tuple(self._presses),
            tuple(TrueReach(arm.seat, arm.times[0], arm.gone, arm.why) for arm in arms),
            tuple(self._breaks),
            dealt,
            people.now + 30,
        )
        return script, self._film

    def _deal(self) -> Truth:
        self._rewind()
        truth = deal(self._rng, self._rules, self._seats, pick(self._rng, self._seats))
        if self._people.now == 0:
            self._tabletop.set_up(len(truth.pool), (), truth.rules.indicator)
            self._people.wait(START + 1)
        else:
            if self._people.happens(self._customs.tea):
                self._take_tea()
            self._endings.deal(truth)
            self._people.wait_for_stillness(self._rng.uniform(3, 30))
        self._rewind()
        return truth

    def _rewind(self) -> None:
        if self._each_game_from:
            self._rng.bit_generator.state = self._each_game_from

    def _game(self, number: int) -> TrueGame:
        people, rng = self._people, self._rng
        turns, dealt = Turns(people, self._deal(), number), people.now
        tea_at = int(rng.integers(3, 25)) if people.happens(self._customs.tea) else None
        while not turns.truth.over:
            if turns.truth.turns == tea_at:
                self._take_tea()
            turns.take()
        self._presses += turns.presses
        truth = turns.truth
        shown, swept = self._end(truth), people.now
        self._endings.sweep(face_down=people.happens(self._customs.turns_over))
        people.wait_for_stillness(rng.uniform(0.5, 10))
        withheld = frozenset(seat for seat in self._seats if seat not in shown and _counts(truth, seat))
        scores, indicator = truth.scores(), truth.rules.indicator
        return TrueGame(truth.log, truth.out, truth.racks, shown, withheld, scores, dealt, swept, indicator)

    def _end(self, truth: Truth) -> dict[int, float]:
        """The winner calls out, the others turn up their racks, and all look at them for a while."""
        people, rng, customs = self._people, self._rng, self._customs
        people.wait(rng.uniform(0.3, 4))
        racks = {seat: rack for seat, rack in truth.racks.items() if rack}
        if hasty := people.happens(customs.hasty):
            del racks[pick(rng, list(racks))]
        racks = {seat: rack for seat, rack in racks.items() if _counts(truth, seat) or people.happens(0.5)}
        shown = self._endings.turn_up(racks, tipped=customs.tips, spread=customs.slow_to_show)
        people.wait_for_stillness(rng.uniform(2, 6))
        for _ in range(0 if hasty else rng.integers(4)):
            if people.happens(0.4):
                people.point(pick(rng, self._seats))
            people.wait_for_stillness(rng.uniform(2, 15))
        return shown

    def _take_tea(self) -> None:
        """Nobody tells the referee."""
        began = self._people.now
        self._people.wait(self._rng.uniform(*_TEA))
        self._breaks.append((began, self._people.now))

    def _add_idle_hands(self) -> None:
        times = [0.0, *(time for span in self._breaks for time in span), self._people.now]
        for span in zip(times[::2], times[1::2], strict=True):
            for seat, chair in enumerate(self._tabletop.seating.chairs):
                manner = self._customs.manners[seat]
                for arm in idle_hands(self._rng, self._room.view, seat, chair, manner, span, rim=self._rim):
                    self._film.add(arm)


def _counts(truth: Truth, seat: int) -> bool:
    """Whether the sheet depends on this rack. Of a player who never opened, it may not."""
    rack = truth.racks[seat]
    others = (replace(truth, racks={**truth.racks, seat: (tile,) * len(rack)}) for tile in FACES[:2])
    return bool(rack) and any(other.scores() != truth.scores() for other in others)

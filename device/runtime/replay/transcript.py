"""Follows the referee's views through a game, and lists its calls with their times."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from itertools import chain

from device.referee.presenting.view import Phase, View
from device.runtime.replay.calls import Call
from scoring.record.game import Game
from scoring.record.layout import faces

# What a call is about: a turn's number and that of a foul in it or "turn", or "rack" and a seat.
_Subject = tuple[int | str, int | str]


class Transcript:
    """The record says what stands in the end. This adds when each call was made, and the doubts before it."""

    def __init__(self, names: Mapping[int, str], now: Callable[[], float]) -> None:
        self._names, self._now = names, now
        self._made: dict[_Subject, tuple[float, bool, tuple[str, ...]]] = {}
        self._presses: dict[int, float] = {}  # by seat, the last that has had no call
        self._doubts: dict[str, None] = {}
        self.game: Game | None = None

    def pressed(self, seat: int) -> None:
        self._presses[seat] = self._now()

    def hear(self, view: View) -> None:
        if view.game is None:
            return
        self.game, made = view.game, {}
        for subject, seat, call in self._standing(view.game):
            if subject in self._made:
                made[subject] = self._made[subject]
            elif call.pressed and seat in self._presses:
                made[subject] = (self._presses.pop(seat), True, tuple(self._doubts))
                self._doubts = {}
            else:
                made[subject] = (call.seconds or self._now(), False, ())
        self._made = made
        if not view.looking and (view.phase is Phase.UNSURE or view.queried is not None):
            self._doubts |= dict.fromkeys([doubt.message for doubt in view.doubts] or [view.headline])

    def calls(self) -> Iterator[Call]:
        for subject, _, call in self._standing(self.game) if self.game else ():
            seconds, pressed, doubts = self._made[subject]
            yield replace(call, seconds=round(seconds, 2), pressed=pressed, doubts=doubts)

    def _standing(self, game: Game) -> Iterator[tuple[_Subject, int, Call]]:
        for number, turn in enumerate((*game.turns, None)):
            before = Counter(chain(*faces(game.turns[number - 1].table if number else ())))
            for count, fouled in enumerate(turn.fouls if turn else game.fouls):
                laid = tuple((Counter(chain(*faces(fouled.table))) - before).elements())
                name, pressed = self._names[fouled.seat], not fouled.timed_out
                yield (
                    (number, count),
                    fouled.seat,
                    Call(name, "foul", laid, (), fouled.fouls, pressed=pressed),
                )
            if turn:
                pressed = turn.pressed and (not turn.timed_out or bool(turn.fouls))
                call = Call(self._names[turn.seat], "", seconds=turn.at, pressed=pressed)
                yield (number, "turn"), turn.seat, call.of(turn, game.rules)
        for seat in game.racks:
            yield ("rack", seat), seat, Call(self._names[seat], "rack", game.rack(seat) or ())

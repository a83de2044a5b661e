"""The referee's views and the presses go in. Each game's calls come out, with their times.

The referee may revise a game's turns until its end, so the calls are taken from the game's last record. This
adds what the record lacks: when a foul was called or a rack shown, and the doubts that came before a call.
"""

from collections.abc import Hashable
from dataclasses import dataclass, field, replace
from math import inf

from device.referee.events import Edge
from device.referee.intents import Intent, PhoneButton, Press
from device.referee.phases.scores import DEAF_SECONDS
from device.referee.presenting.view import Phase, View
from device.runtime.appliance import Appliance
from device.runtime.replay.calls import Replayed, sheet_of, standing_calls
from scoring.record.game import Game

_ROUNDING = 0.011  # seconds; the record keeps hundredths


@dataclass(slots=True)
class _Followed:
    """One game. Times are seconds into the recording."""

    game: Game
    began: float
    unfilmed: float = 0.0
    first_heard: dict[Hashable, float] = field(default_factory=dict)  # by what a call is about
    doubts: list[tuple[float, str]] = field(default_factory=list)


class Transcript:
    def __init__(self, appliance: Appliance) -> None:
        self._appliance = appliance
        self._games: dict[int, _Followed] = {}
        self._presses: list[tuple[float, int | None]] = []  # with the seat; None where the button is shared
        appliance.listen(self._note_press)
        appliance.subscribe(self._note_view)

    def games(self) -> tuple[Replayed, ...]:
        """The first game, and every later one in which something was played."""
        games = [self._replayed(followed) for followed in self._games.values()]
        return (*games[:1], *(game for game in games[1:] if game.calls))

    def note_no_film(self, seconds: float) -> None:
        if (view := self._appliance.view).in_game and not view.paused:
            self._games[self._appliance.game_key].unfilmed += seconds

    def _note_press(self, event: Edge | Intent, at: float) -> None:
        match event:
            case Edge(int(seat), True) | Press(seat) | PhoneButton(int(seat)):
                self._presses.append((at, None if self._appliance.view.shared_button else seat))

    def _note_view(self, view: View) -> None:
        if view.game is None:
            return
        key, began, now = self._appliance.game_key, self._appliance.game_began, self._appliance.clock.now()
        followed = self._games.setdefault(key, _Followed(view.game, began))
        followed.game = view.game
        if view.in_game:
            followed.began = began
        for subject, _, _ in standing_calls(view.game):
            followed.first_heard.setdefault(subject, now)
        if not view.looking and (view.phase is Phase.UNSURE or view.queried is not None):
            followed.doubts += [(now, doubt.message) for doubt in view.doubts] or [(now, view.headline)]

    def _replayed(self, followed: _Followed) -> Replayed:
        game, calls, doubts = followed.game, [], followed.doubts
        last = followed.began - _ROUNDING  # a press belongs to one call only
        for subject, seat, call in standing_calls(game):
            heard = followed.first_heard[subject]
            ended = heard if call.outcome in ("foul", "rack") else followed.began + call.seconds
            later = [at for at, by in self._presses if by in (seat, None) and last < at]
            own = [at for at in later if at <= ended + _ROUNDING]
            if call.outcome == "rack" and not own:  # it may be read just before its press
                own = [at for at in later[:1] if at <= ended + DEAF_SECONDS]
            if call.pressed and own:
                last = own[-1]
                latest = min(heard, self._next_press(ended + _ROUNDING, other_than=seat))
                before = tuple(dict.fromkeys(message for at, message in doubts if at <= latest))
                doubts = [(at, message) for at, message in doubts if at > latest]
                calls.append(replace(call, seconds=round(last, 2), doubts=before))
            else:
                last = max(last, ended)
                calls.append(replace(call, seconds=round(ended, 2), pressed=False))
        given = next(iter(self._games.values())).game.order  # every sheet is in the first game's order
        names = {seat: game.name(seat) for seat in (*given, *game.order) if seat in game.order}
        return Replayed(tuple(calls), sheet_of(game, names), game.rules, followed.unfilmed)

    def _next_press(self, after: float, other_than: int) -> float:
        """Just before anyone else next pressed. A turn that was revised is heard of later than that."""
        later = (at for at, by in self._presses if at > after and by != other_than)
        return next(later, inf) - 2 * _ROUNDING

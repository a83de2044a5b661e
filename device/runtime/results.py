"""Changes to past games, made both in the store and in the running referee, whose match may hold them."""

from collections.abc import Callable, Collection, Iterable
from datetime import date

from device.referee.intents import PersonChanged, Refused, ResultChanged
from device.runtime.engine import Engine
from device.storage.club.history import History
from device.storage.club.results import Club, Scores
from device.storage.errors import NoSuchGame
from device.storage.journal.writer import Journal
from scoring import Rules
from scoring.record.roster import Roster
from scoring.words.message import Message


class Results:
    """Every method is for any thread but the loop's, and may wait for the disk."""

    def __init__(
        self,
        club: Club,
        history: History,
        journal: Journal,
        engine: Engine,
        in_play: Callable[[], int | None],
    ) -> None:
        self._club = club
        self._history = history
        self._journal = journal
        self._engine = engine
        self._in_play = in_play

    def mend(
        self,
        number: int,
        scores: Scores,
        day: date | None,
        rules: Rules,
        winners: Collection[str] = (),
        *,
        confirmed: bool = False,
    ) -> None:
        self._not_in_play(number)
        if self._club.mend(number, scores, day, rules, winners, confirmed=confirmed):
            self.games_changed([number])

    def remove(self, number: int) -> None:
        self._not_in_play(number)
        self._club.remove(number)
        self.games_changed([number])

    def games_changed(self, numbers: Iterable[int]) -> None:
        for number in (number for number in numbers if number != self._in_play()):
            try:
                summary = self._history.entry(number).summary
            except NoSuchGame:
                summary = None
            self._engine.submit(ResultChanged(self._journal.key_of(number), summary)).result()

    def people_changed(self, before: Roster, now: Roster) -> None:
        for person in before.people:
            if (present := now.present(person.id)) != person:
                self._engine.submit(PersonChanged(person.id, present)).result()

    def _not_in_play(self, number: int) -> None:
        if number == self._in_play():
            raise Refused(Message("club.in_play", number=number))

"""Changes to people and to who sits where, made both in the store and in the running referee."""

from concurrent.futures import Future
from functools import partial

from device.referee.intents import PersonChanged, Sit
from device.referee.presenting.view import View
from device.runtime.engine import Engine
from device.settings.preferences import Preferences
from device.storage.club.people import People
from scoring.record.people import Person, checked_name, new_id
from scoring.record.roster import is_nobody


class Players:
    """Every method is for any thread but the loop's, and may wait for the disk."""

    def __init__(self, store: People, engine: Engine, preferences: Preferences) -> None:
        self._preferences = preferences
        self._store = store
        self._engine = engine

    def all(self) -> list[Person]:
        return self._store.all()

    def add(self, name: str) -> Person:
        return self._store.add(name)

    def respell(self, person: str, name: str) -> Person:
        return self._changed(person, self._store.respell(person, name))

    def set_own(self, person: str, turn_seconds: int | None, opening_points: int | None) -> Person:
        return self._changed(person, self._store.set_own(person, turn_seconds, opening_points))

    def allow_hints(self, person: str, allowed: bool) -> Person:
        return self._changed(person, self._store.allow_hints(person, allowed))

    def merge(self, person: str, into: str) -> Person:
        return self._changed(person, self._store.merge(person, into))

    def delete(self, person: str) -> None:
        self._store.delete(person)
        view = self._engine.submit(PersonChanged(person, None)).result()
        if (choices := self._preferences.choices).names:  # where the first release kept who sat where
            self._store.remember_seating({seat.seat: seat.person for seat in view.seats if seat.person})
            self._preferences.store(choices.model_copy(update={"names": {}}))

    def seat_by_name(self, seat: int, name: str) -> View:
        """The person may be new, and no name is nobody."""
        return self.seat(Sit(seat, self._named(name), swap=False)).result()

    def seat(self, sit: Sit) -> Future[View]:
        """The future fails if the seating could not be stored, though it holds until the next start."""
        reply: Future[View] = Future()
        reply.set_running_or_notify_cancel()

        def remember(seated: Future[View]) -> None:
            try:
                view = seated.result()
                self._store.remember_seating({seat.seat: seat.person for seat in view.seats if seat.person})
            except Exception as error:
                reply.set_exception(error)
            else:
                reply.set_result(view)

        self._engine.submit(sit).add_done_callback(
            lambda done: self._engine.with_storage(partial(remember, done))
        )
        return reply

    def _named(self, typed: str) -> Person | None:
        if not typed.strip() or is_nobody(name := checked_name(typed)):
            return None
        return self._store.roster().named(name) or Person(new_id(), name)

    def _changed(self, person: str, now: Person) -> Person:
        self._engine.submit(PersonChanged(person, now)).result()
        return now

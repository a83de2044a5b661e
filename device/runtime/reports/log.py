"""Each step of the referee goes in. The stretch that led to one verdict comes out.

A stretch begins at a checkpoint, which holds what a restart would find on disk at the start of a turn. So a
report needs little of the referee's state but what is stored anyway.
"""

import threading
from collections import deque
from dataclasses import dataclass

from device.referee.events import Event, NotSeen, Saved, Seen, Tick
from device.referee.following.evidence import Evidence
from device.referee.presenter import view_of
from device.referee.presenting.view import Phase, View
from device.referee.state import State
from device.referee.state_parts import Buttons

_MOST_ENTRIES = 500  # about one game; a full table takes some 30 kB


@dataclass(frozen=True, slots=True)
class Checkpoint:
    at: float
    game_key: int
    game_began: float
    view: View
    evidence: tuple[Evidence, ...]
    buttons: Buttons  # or the second half of a double press would count

    @classmethod
    def of(cls, state: State) -> "Checkpoint":
        evidence = state.following.evidence if state.following else ()
        return cls(state.now, state.game_key, state.game_began, view_of(state), evidence, state.buttons)

    @property
    def turns(self) -> int:
        return len(self.view.game.turns) if self.view.game else 0


@dataclass(frozen=True, slots=True)
class Heard:
    at: float
    event: Event


@dataclass(frozen=True, slots=True)
class Stretch:
    start: Checkpoint
    events: tuple[Heard, ...]
    end: Checkpoint


class StepLog:
    """`note` is for the loop, and `stretch` for any thread."""

    def __init__(self, state: State) -> None:
        self._lock = threading.Lock()
        self._state = state
        self._last = Checkpoint.of(state)
        self._entries: deque[Checkpoint | Heard] = deque([self._last], _MOST_ENTRIES)

    def note(self, event: Event, at: float, after: State) -> None:
        before = self._state
        awaited = before.look.awaited and before.look.awaited.id
        superseded = isinstance(event, Seen | NotSeen) and event.id != awaited
        with self._lock:
            self._state = after
            if not (superseded or isinstance(event, Tick | Saved)):  # a replay makes those two itself
                self._entries.append(Heard(at, event))
            if after.phase is Phase.TURN and after.look.awaited is None:
                turn = (after.game_key, len(after.record.turns))
                if turn != (self._last.game_key, self._last.turns):
                    self._last = Checkpoint.of(after)
                    self._entries.append(self._last)

    def stretch(self, turn: int | None = None) -> Stretch | None:
        """That turn of the latest game, counting from 0; or the last that ended, and all since.

        None if it is no longer remembered.
        """
        with self._lock:
            entries, state = list(self._entries), self._state
        end = Checkpoint.of(state)
        if state.game is None or (turn is not None and turn >= end.turns):
            return None
        wanted = max(end.turns - 1, 0) if turn is None else turn
        marks = [(at, entry) for at, entry in enumerate(entries) if isinstance(entry, Checkpoint)]
        marks = [(at, mark) for at, mark in marks if mark.view.game]
        before = [(at, mark) for at, mark in marks if mark.game_key != end.game_key or mark.turns <= wanted]
        if turn is None and not before:  # as after a restart
            before = marks[:1]
        if not before:
            return None
        first, start = before[-1]
        later = [(at, mark) for at, mark in marks if at > first] if turn is not None else []
        last, end = later[0] if later else (len(entries), end)
        return Stretch(start, tuple(entry for entry in entries[first:last] if isinstance(entry, Heard)), end)

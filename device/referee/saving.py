"""Save, then signal: what a step noted goes to the journal, and what it said waits for the answer."""

from dataclasses import replace

from device.referee import signals
from device.referee.events import Save, Saved
from device.referee.state import State, emit, notify, say, sound
from device.referee.view import Phase
from scoring.record.bookmark import Bookmark

BOOKMARK_SECONDS = 3.0  # how stale the running clock may be on disk
SAVE_PATIENCE = 3.0  # seconds; a save that takes longer has failed, as far as the players are concerned
TROUBLED_PATIENCE = 0.5  # a disk that is known to fail must not slow every turn


def save(before: State, state: State) -> State:
    if state.game is None:
        return state
    noted = state.game is not before.game
    due = next_bookmark(state)
    moved = _where(state) != _where(before) or state.paused != before.paused
    if not (noted or moved or (due is not None and due <= state.now)):
        return state
    serial = state.serial + 1
    state = replace(state, serial=serial, bookmarked_at=state.now)
    if noted or (state.closing and not before.closing):
        patience = TROUBLED_PATIENCE if state.troubled("storage") else SAVE_PATIENCE
        until = state.now + patience if state.unsaved is None else state.unsaved_until
        state = replace(state, unsaved=serial, unsaved_until=until)
    bookmark = replace(_where(state), seconds_used=round(state.clock.spent(state.now), 1))
    return emit(state, Save(serial, state.game_key, state.record, bookmark))


def next_bookmark(state: State) -> float | None:
    return state.bookmarked_at + BOOKMARK_SECONDS if state.clock.running else None


def saved(state: State, answer: Saved) -> State:
    if (
        answer.problem
        and not state.troubled("storage")
        and (state.unsaid or state.now >= state.sounding_until)
    ):
        state = say(state, signals.STORAGE_FAULT.saying("The game is not being saved."))
    state = notify(state, "storage", answer.problem)
    return replace(state, unsaved=None) if state.unsaved is not None and answer.id >= state.unsaved else state


def give_up(state: State) -> State:
    return saved(state, Saved(state.serial, "The disk does not answer. Play goes on, but may not be saved."))


def next_signal(state: State) -> float | None:
    return state.heard_out_at if state.unsaid and state.unsaved is None else None


def signal(state: State) -> State:
    due = next_signal(state)
    if state.unsaid is None or due is None or due > state.now:
        return state
    return sound(replace(state, unsaid=None), state.unsaid)


def _where(state: State) -> Bookmark:
    if state.phase is not Phase.LOBBY:
        return Bookmark("game")
    return Bookmark("lobby" if state.match_open and not state.closing else "closed")

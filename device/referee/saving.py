"""Save, then signal: what a step noted goes to the journal, and what it said waits for the answer."""

from dataclasses import replace

from device.referee.events import Save, Saved, SaveSeats
from device.referee.presenting import signals
from device.referee.presenting.view import Phase
from device.referee.state import State, emit, notify, say, sound
from scoring.record.bookmark import Bookmark
from scoring.record.game import Game
from scoring.words.message import Message

BOOKMARK_SECONDS = 3.0  # how stale the running clock may be on disk
SAVE_PATIENCE = 3.0  # seconds; a save that takes longer has failed, as far as the players are concerned
TROUBLED_PATIENCE = 0.5  # a disk that is known to fail must not slow every turn


def save(before: State, state: State) -> State:
    closed = state.game is None and _where(state).where == "closed" != _where(before).where
    if closed or _joined(state) != _joined(before):
        state = emit(state, SaveSeats(_joined(state), closed))
    known = {before.game_key: before.game} | {one.key: one.game for one in before.seating.earlier}
    for one in state.seating.earlier:
        if one.game and one.game is not known.get(one.key):
            state = _emit_save(state, one.key, one.game, Bookmark("lobby"), awaited=True)
    if state.game is None:
        return state
    noted = state.game is not before.game
    due = next_bookmark(state)
    moved = _where(state) != _where(before) or state.paused != before.paused
    told = state.following is not before.following
    if not (noted or moved or told or (due is not None and due <= state.now)):
        return state
    closes = state.device.closing and not before.device.closing
    bookmark = replace(_where(state), seconds_used=round(state.turn.clock.spent(state.now), 1))
    state = state.having(replace(state.saving, bookmarked_at=state.now))
    return _emit_save(state, state.game_key, state.record, bookmark, awaited=noted or closes)


def _emit_save(state: State, key: int, game: Game, bookmark: Bookmark, *, awaited: bool) -> State:
    state = replace(state, serial=state.serial + 1)
    if awaited:
        patience = TROUBLED_PATIENCE if state.troubled("storage") else SAVE_PATIENCE
        until = state.now + patience if state.saving.unsaved is None else state.saving.unsaved_until
        state = state.having(replace(state.saving, unsaved=state.serial, unsaved_until=until))
    evidence = state.search.evidence if key == state.game_key and state.following else ()
    return emit(state, Save(state.serial, key, game, bookmark, evidence))


def _joined(state: State) -> frozenset[int]:
    """Switching off ends the evening."""
    return frozenset() if state.device.closing else state.seating.joined


def next_bookmark(state: State) -> float | None:
    return state.saving.bookmarked_at + BOOKMARK_SECONDS if state.turn.clock.running else None


def saved(state: State, answer: Saved) -> State:
    if (
        answer.problem
        and not state.troubled("storage")
        and (state.sound.unsaid or state.now >= state.sound.sounding_until)
    ):
        state = say(state, signals.STORAGE_FAULT.saying(Message("device.not_saving")))
    state = notify(state, "storage", answer.problem)
    return (
        state.having(replace(state.saving, unsaved=None))
        if state.saving.unsaved is not None and answer.id >= state.saving.unsaved
        else state
    )


def give_up(state: State) -> State:
    return saved(state, Saved(state.serial, Message("device.disk_silent")))


def next_signal(state: State) -> float | None:
    return state.sound.heard_out_at if state.sound.unsaid and state.saving.unsaved is None else None


def signal(state: State) -> State:
    due = next_signal(state)
    if state.sound.unsaid is None or due is None or due > state.now:
        return state
    return sound(state.having(replace(state.sound, unsaid=None)), state.sound.unsaid)


def _where(state: State) -> Bookmark:
    if state.phase is not Phase.LOBBY:
        return Bookmark("game")
    return Bookmark("lobby" if state.seating.match_open and not state.device.closing else "closed")

"""The first state, a game restored into it, and the players' names."""

import unicodedata
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from device.referee import turn_clock
from device.referee.events import RememberName
from device.referee.intents import LONGEST_NAME, Refused, Rename
from device.referee.phases import lobby
from device.referee.state import State, emit, move_on, note, notify
from device.referee.state_parts import Device, Seating
from device.referee.view import Phase
from scoring import Match, Rules
from scoring.record.bookmark import Bookmark
from scoring.record.facts import Renamed
from scoring.record.game import Game
from scoring.record.summary import Summary
from scoring.words.message import Message

# These reverse the text that follows them, wherever the name is shown.
_REORDERING = ("LRE", "RLE", "LRO", "RLO", "LRI", "RLI", "FSI")


def first_state(
    rules: Rules,
    seats: int,
    names: Mapping[int, str] | None = None,
    *,
    shared_button: bool = False,
    can_power_off: bool = False,
    has_camera: bool = True,
    now: float = 0.0,
) -> State:
    return State(
        Seating(rules, _names(seats, names or {}), Match(rules)),
        Device(shared_button, can_power_off, has_camera),
        now,
    )


def restore(state: State, game: Game, earlier: Sequence[Summary], bookmark: Bookmark) -> State:
    """Takes up where the journal ends. A game in play comes back paused."""
    if bookmark.where == "closed":
        return state
    if max(game.seats) >= len(state.seating.names):
        message = Message("device.too_few_seats")
        return notify(state, "table", message)
    state = move_on(
        replace(
            state,
            game=game,
            seating=replace(
                state.seating, earlier=tuple(earlier), joined=frozenset(game.seats), match_open=True
            ),
        )
    )
    if bookmark.where == "lobby" and not state.in_play:
        state = replace(state, phase=Phase.LOBBY)
    if state.phase is Phase.LOBBY:
        state = state.having(replace(state.seating, recount=True))
    else:
        playing = {player.seat: player.name for player in game.players}
        idle = {seat: name for seat, name in enumerate(state.seating.names) if seat not in playing}
        names = [
            playing.get(seat, name)
            for seat, name in enumerate(_names(len(state.seating.names), playing | idle))
        ]
        state = state.having(replace(state.seating, names=tuple(names)))
    if state.in_play:
        state = turn_clock.with_time_used(state, bookmark.seconds_used)
        state = replace(state, paused=True, turn=replace(state.turn, timed_out=state.phase is Phase.PUT_BACK))
        state = notify(state, "table", Message("device.restarted"))
    return state.having(replace(state.seating, match=lobby.match(state)))


def rename(state: State, asked: Rename) -> State:
    if asked.seat not in range(len(state.seating.names)):
        raise Refused(Message("lobby.seats_on_panel", seats=len(state.seating.names)))
    name = checked_name(asked.name, asked.seat, state.seating.names)
    state = state.having(
        replace(
            state.seating,
            names=tuple(name if seat == asked.seat else old for seat, old in enumerate(state.seating.names)),
        )
    )
    if state.phase is not Phase.LOBBY and asked.seat in state.seating.joined:
        state = note(state, Renamed(asked.seat, name))
    return emit(state, RememberName(asked.seat, name))


def checked_name(typed: str, seat: int, names: Sequence[str]) -> str:
    name = unicodedata.normalize("NFC", " ".join(typed.split())) or _plain(seat)
    if len(name) > LONGEST_NAME:
        raise Refused(Message("name.too_long", count=LONGEST_NAME))
    if any(
        unicodedata.category(c) in ("Cc", "Cs") or unicodedata.bidirectional(c) in _REORDERING for c in name
    ):
        raise Refused(Message("name.control_characters"))
    # Scores go by name, so two seats never share one, not even after one of them is cleared.
    others = [text for at, other in enumerate(names) if at != seat for text in (other, _plain(at))]
    if name.casefold() in map(str.casefold, others):
        raise Refused(Message("name.taken", name=name))
    return name


def _plain(seat: int) -> str:
    return Message("name.plain", number=seat + 1)


def _names(seats: int, chosen: Mapping[int, str]) -> tuple[str, ...]:
    names = [_plain(seat) for seat in range(seats)]
    for seat, name in chosen.items():
        if seat in range(seats):
            with suppress(Refused):  # a file edited by hand should not stop the evening
                names[seat] = checked_name(name, seat, names)
    return tuple(names)

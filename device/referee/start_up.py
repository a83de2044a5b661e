"""The first state, and a stored game restored into it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from device.referee import matches, seats, turn_clock
from device.referee.presenting.view import Phase
from device.referee.state import State, move_on, notify, with_last_foul
from device.referee.state_parts import Device, Seating
from scoring import Match, Rules
from scoring.record.bookmark import Bookmark
from scoring.record.game import Game
from scoring.record.people import Person
from scoring.record.summary import Summary
from scoring.words.message import Message


def first_state(
    rules: Rules,
    seat_count: int,
    people: Mapping[int, Person] | None = None,
    *,
    shared_button: bool = False,
    can_power_off: bool = False,
    has_camera: bool = True,
    now: float = 0.0,
) -> State:
    return State(
        Seating(rules, tuple((people or {}).get(seat) for seat in range(seat_count)), Match(rules)),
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
            game_began=state.now - (game.turns[-1].at if game.turns else 0.0),
            seating=replace(
                state.seating, earlier=tuple(earlier), joined=frozenset(game.seats), match_open=True
            ),
        )
    )
    if bookmark.where == "lobby" and not state.in_play:
        state = replace(state, phase=Phase.LOBBY)
    if state.phase is Phase.LOBBY:
        state = state.having(replace(state.seating, recount=True, joined=frozenset(game.playing)))
    elif state.phase is not Phase.SCORES:
        state = state.having(replace(state.seating, people=seats.as_in(game, state.seating.people)))
    if state.in_play:
        state = turn_clock.with_time_used(state, bookmark.seconds_used)
        state = replace(state, paused=True, turn=replace(state.turn, timed_out=state.phase is Phase.PUT_BACK))
        state = notify(with_last_foul(state), "table", Message("device.restarted"))
    return state.having(replace(state.seating, match=matches.so_far(state)))

"""The first state, and a stored game restored into it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from device.referee import matches, seats, turn_clock
from device.referee.anchors import in_step
from device.referee.following.beam import replayed
from device.referee.following.evidence import Evidence
from device.referee.presenting.view import Phase
from device.referee.state import State, move_on, notify, with_last_foul
from device.referee.state_parts import Device, Seating
from scoring import Match, Rules
from scoring.record.bookmark import Bookmark
from scoring.record.game import Game
from scoring.record.people import Person
from scoring.record.summary import Earlier, summarise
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
        Seating(rules, tuple((people or {}).get(seat) for seat in range(seat_count)), Match(rules), rules),
        Device(shared_button, can_power_off, has_camera),
        now,
    )


def restore(
    state: State,
    game: Game | None,
    earlier: Sequence[Earlier],
    bookmark: Bookmark,
    joined: frozenset[int] | None = None,
    evidence: Sequence[Evidence] = (),
) -> State:
    """Takes up where the journal ends. A game in play comes back paused. `joined` is as it was last saved."""
    seat_count = len(state.seating.names)
    if game and bookmark.where != "closed" and max(game.seats) >= seat_count:
        state, bookmark = notify(state, "table", Message("device.too_few_seats")), Bookmark("closed")
    if bookmark.where == "closed":  # only the games that wait for a fact outlast their match
        last = [Earlier(state.game_key, summarise(game), game)] if game and game.needs else []
        waiting = tuple(replace(one, in_match=False) for one in (*earlier, *last) if one.game)
        state = state.having(replace(state.seating, earlier=waiting))
    else:
        state = state.having(replace(state.seating, earlier=tuple(earlier), match_open=True))
        state = _with_game(state, game, bookmark, evidence) if game else state
    if joined is not None and state.phase in (Phase.LOBBY, Phase.SCORES):
        joined = frozenset(seat for seat in joined if seat < seat_count)
        state = state.having(replace(state.seating, joined=joined, recount=True))
    return state.having(replace(state.seating, match=matches.so_far(state)))


def _with_game(state: State, game: Game, bookmark: Bookmark, evidence: Sequence[Evidence]) -> State:
    following = replayed(evidence) if evidence else None
    last = max(following.at if following else 0.0, game.turns[-1].at if game.turns else 0.0)
    state = move_on(
        replace(
            state,
            game=game,
            game_began=state.now - last,
            following=following,
            followed=len(game.facts),
            first_id=max(following.scene.mends, default=0) + 1 if following else 0,
            seating=replace(state.seating, joined=frozenset(game.seats), match_rules=game.match_rules),
        )
    )
    state = in_step(state)
    if bookmark.where == "lobby" and not state.in_play:
        state = replace(state, phase=Phase.LOBBY)
    if state.phase is Phase.LOBBY:
        state = state.having(replace(state.seating, recount=True, joined=frozenset(game.playing)))
    elif state.phase is not Phase.SCORES:
        state = seats.back_in_the_game(state)
    if state.in_play:
        state = turn_clock.with_time_used(state, bookmark.seconds_used)
        state = replace(
            state, paused=True, dozing=True, turn=replace(state.turn, timed_out=state.phase is Phase.PUT_BACK)
        )
        state = notify(with_last_foul(state), "table", Message("device.restarted"))
    return state

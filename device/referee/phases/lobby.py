"""Before a game: seats, the match, the start, and switching off."""

from dataclasses import replace

from device.referee import signals
from device.referee.intents import (
    Button,
    Hold,
    Press,
    RefereeHold,
    RefereePress,
    Refused,
)
from device.referee.phases import scores
from device.referee.state import State, ask, move_on, note, notify, say
from device.referee.view import Phase
from scoring import Match
from scoring.record.facts import LeftOver, Player, Started
from scoring.record.fold import fold
from scoring.record.summary import match_of, summarise
from scoring.rules.editions import FEWEST_PLAYERS
from scoring.words.phrases import counted
from vision.verdict.assessment import RackAssessment, RackQuestion

START_SECONDS = 6.0  # a look that comes later than this may show the starter's own opening


def button(state: State, pushed: Button) -> State:
    match pushed:
        case Press() if state.shared_button:
            return _count_in(state)
        case Press(seat):
            signal = signals.LEFT if seat in state.joined else signals.JOINED
            state = set_seats(state, state.joined ^ {seat})
            return say(state, signal.at(*state.joined))
        case Hold(seat):
            first = min(state.joined, default=0) if state.shared_button else seat
            return start(state, first)
        case RefereePress():
            return scores.announce_match(state)
        case RefereeHold():
            return _power_off(state)


def set_seats(state: State, seats: frozenset[int]) -> State:
    if not seats <= set(range(len(state.names))):
        raise Refused(f"The panel has {len(state.names)} seats.")
    if len(seats) > state.next_rules.max_players and not seats < state.joined:
        raise Refused(f"These rules are for at most {state.next_rules.max_players} players.")
    # A slip of the finger can be taken back, but an empty table ends the match.
    return replace(state, joined=seats, recount=False, match_open=state.match_open and bool(seats))


def start(state: State, first: int) -> State:
    seats, rules = set_seats(state, state.joined | {first}).joined, state.next_rules
    if len(seats) < FEWEST_PLAYERS:
        raise Refused("A game needs at least two players.")
    state = replace(state, joined=seats)
    goes_on = _match_goes_on(state)
    state = replace(
        state,
        earlier=(*state.earlier, summarise(state.record)) if goes_on else (),
        game=fold([Started(players(state), first, rules, goes_on)]),
        game_key=state.game_key + 1,
        match_open=True,
        closing=False,
        power_off_at=None,
        picture=None,
        hints=(),
    )
    state = notify(move_on(state), "table", None)
    state = say(state, signals.STARTED.at(first).saying(f"{state.names[first]} goes first."))
    return ask(state, RackQuestion((), rules, state.record.next_id), "start", "start")


def table_at_start(state: State, found: RackAssessment) -> State:
    """Tiles still lying from the last game are nobody's opening."""
    if not found.rack or state.now - state.began > START_SECONDS:
        return state
    message = (
        f"{counted(len(found.rack), 'tile')} lay face up before the game began. "
        "Clear them away: they are ignored only while they stay where they are."
    )
    return notify(note(state, LeftOver(found.rack)), "table", message)


def players(state: State) -> tuple[Player, ...]:
    return tuple(Player(seat, state.names[seat]) for seat in sorted(state.joined))


def match(state: State) -> Match:
    if not _match_goes_on(state):
        return Match(state.next_rules)
    return match_of((*state.earlier, summarise(state.record)), players(state), state.record.rules)


def _match_goes_on(state: State) -> bool:
    if not state.match_open or state.game is None or state.joined != set(state.game.seats):
        return False
    # Points from another way of scoring do not add up with these.
    return state.phase is not Phase.LOBBY or state.game.rules.scoring == state.next_rules.scoring


def _count_in(state: State) -> State:
    """Each press of a shared button is one more player. One too many starts the count again."""
    if state.recount:
        state = set_seats(state, frozenset())
    if len(state.joined) >= min(len(state.names), state.next_rules.max_players):
        return say(set_seats(state, frozenset()), signals.LEFT)
    state = set_seats(state, frozenset(range(len(state.joined) + 1)))
    return say(state, signals.JOINED.at(*state.joined).saying(counted(len(state.joined), "player")))


def _power_off(state: State) -> State:
    if not state.can_power_off:
        raise Refused("This referee cannot switch its computer off.")
    goodbye = signals.SHUTTING_DOWN.saying("Shutting down.")
    heard = state.now + signals.HELD.then(goodbye).seconds
    return say(replace(state, closing=True, power_off_at=heard), goodbye)

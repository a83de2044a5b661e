"""Before a game: seats, the match, the start, and switching off."""

from collections.abc import Sequence
from dataclasses import replace

from device.referee import matches
from device.referee.anchors import anchor_of, habits_so_far, own_doing
from device.referee.following.beam import begin
from device.referee.following.moves import miss
from device.referee.intents import (
    Button,
    Hold,
    Press,
    RefereeHold,
    RefereePress,
    Refused,
    SetRules,
    Warned,
)
from device.referee.phases import indicator, scores
from device.referee.presenting import signals
from device.referee.state import State, ask, move_on, note, notify, say
from scoring import InputError
from scoring.record.facts import LeftOver, Started
from scoring.record.fold import fold
from scoring.record.layout import by_id, lies_alone
from scoring.rules.editions import FEWEST_PLAYERS, check_players
from scoring.words.message import Message, sentence
from vision.verdict.assessment import Assessment, Reach

START_SECONDS = 6.0  # chosen: a look that comes later than this may show the starter's own opening


def button(state: State, pushed: Button) -> State:
    match pushed:
        case Press() if state.device.shared_button:
            return _count_in(state)
        case Press(seat):
            signal = signals.LEFT if seat in state.seating.joined else signals.JOINED
            state = set_seats(state, state.seating.joined ^ {seat})
            return say(state, signal.at(*state.seating.joined))
        case Hold(seat):
            first = min(state.seating.joined, default=0) if state.device.shared_button else seat
            return start(state, first)
        case RefereePress() if not state.seating.joined:
            return say(state, signals.ADDRESS)
        case RefereePress():
            return scores.announce_match(state)
        case RefereeHold():
            return _power_off(state)


def set_seats(state: State, seats: frozenset[int]) -> State:
    if not seats <= set(range(len(state.seating.names))):
        raise Refused(Message("lobby.seats_on_panel", seats=len(state.seating.names)))
    if len(seats) > state.seating.next_rules.max_players and not seats < state.seating.joined:
        raise Refused(Message("lobby.too_many", most=state.seating.next_rules.max_players))
    return state.having(replace(state.seating, joined=seats, recount=False))


def set_rules(state: State, asked: SetRules) -> State:
    seating = state.seating
    ends_match = matches.goes_on(state, seating.next_rules) and not matches.goes_on(state, asked.rules)
    if ends_match and seating.match.games and not asked.confirmed:
        raise Warned(Message("lobby.another_match", count=len(seating.match.games)))
    return state.having(replace(seating, next_rules=asked.rules))


def start(state: State, first: int) -> State:
    state, habits = new_game(state, first), habits_so_far(state)
    following = begin(anchor_of(state.record, 0.0, state.device.has_camera, habits))
    words = Message("lobby.goes_first", name=state.seating.names[first])
    return ask(
        say(own_doing(replace(state, following=following)), signals.STARTED.at(first).saying(words)), "start"
    )


def new_game(state: State, first: int) -> State:
    seats, rules = set_seats(state, state.seating.joined | {first}).seating.joined, state.seating.next_rules
    if len(seats) < FEWEST_PLAYERS:
        raise Refused(Message("lobby.too_few"))
    try:
        check_players(len(seats), rules)
    except InputError as error:
        raise Refused(sentence(error)) from None
    state = state.having(replace(state.seating, joined=seats))
    goes_on = matches.goes_on(state, rules)
    match_rules = state.seating.match_rules if goes_on else rules
    players = tuple(map(state.seating.player, sorted(seats)))
    state = replace(
        state,
        game=fold([Started(players, first, rules, goes_on, None if match_rules == rules else match_rules)]),
        game_key=state.game_key + 1,
        game_began=state.now,
        first_id=0,
        seating=replace(
            state.seating,
            earlier=matches.before_next_game(state, same_match=goes_on),
            match_rules=match_rules,
            match_open=True,
        ),
        device=replace(state.device, closing=False, power_off_at=None),
        look=replace(state.look, picture=None, hints=()),
    )
    return notify(move_on(state), "table", None)


def is_opening(state: State, found: Assessment, reaches: Sequence[Reach]) -> bool:
    """Whether all that the first look shows is a legal play, made by a hand since the game began."""
    game, tiles = state.record, by_id(found.table).values()
    arms = [arm for arm in reaches if arm.ended > state.game_began and not arm.at_pool]
    brought = all(any(miss(arm, tile.place) < 1 for arm in arms) for tile in tiles)
    return brought and 0 < len(tiles) < game.counts[game.to_play] and not found.verdict.fouls


def table_at_start(state: State, found: Assessment) -> State:
    """Tiles still lying from the last game are nobody's opening."""
    lying = (*by_id(found.table).values(), *found.lone)
    if not lying or state.now - state.turn.began > START_SECONDS:
        return state
    alone = [placed for placed in lying if lies_alone(placed, lying)]
    state = indicator.notice(state, sorted(alone, key=lambda placed: placed.confidence)[-1:])
    turned = state.record.deal.turned
    if not (left_over := tuple(placed for placed in lying if not turned or placed != turned.placed)):
        return state
    message = Message("lobby.left_over", count=len(left_over))
    return notify(note(state, LeftOver(left_over)), "table", message)


def _count_in(state: State) -> State:
    """Each press of a shared button is one more player. One too many starts the count again."""
    if state.seating.recount:
        state = state.having(replace(state.seating, joined=frozenset()))
    if len(state.seating.joined) >= min(len(state.seating.names), state.seating.next_rules.max_players):
        return say(set_seats(state, frozenset()), signals.LEFT)
    state = set_seats(state, frozenset(range(len(state.seating.joined) + 1)))
    return say(
        state,
        signals.JOINED.at(*state.seating.joined).saying(
            Message("lobby.players", count=len(state.seating.joined))
        ),
    )


def _power_off(state: State) -> State:
    if not state.device.can_power_off:
        raise Refused(Message("lobby.no_power_off"))
    goodbye = signals.SHUTTING_DOWN.saying(Message("lobby.shutting_down"))
    heard = state.now + signals.HELD.then(goodbye).seconds
    return say(state.having(replace(state.device, closing=True, power_off_at=heard)), goodbye)

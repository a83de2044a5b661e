"""After a sweep and a deal, the first play starts the next game, with the same people and rules.

Until then that game is followed but not stored, so packing up leaves nothing behind.
"""

from collections.abc import Sequence
from dataclasses import replace

from device.referee.anchors import anchor_of, habits_so_far, own_doing
from device.referee.following import beam
from device.referee.following.closing import seat_after, verdict_of
from device.referee.following.evidence import Called, Pressed
from device.referee.phases import lobby, scores
from device.referee.presenting import signals
from device.referee.presenting.view import Phase
from device.referee.state import State, ask, note, say
from device.referee.state_parts import Claim, Dealing
from scoring.record.facts import Fact, LeftOver, Started, Turned
from scoring.record.fold import fold
from scoring.record.layout import Placed, by_id, faces
from scoring.rules.editions import FEWEST_PLAYERS, PARTNERS_TABLE
from scoring.turn.melds import is_legal_row
from scoring.words.message import Message
from vision.verdict.assessment import Assessment, Reach

LEFT_FACE_UP = 0.15  # assumed: the share of the last table's tiles that a sweep may miss


def is_a_turn(state: State, seat: int) -> bool:
    """Whether this seat's press may be for a turn: of the next game, or of the last if that was not over."""
    if not (state.watching and seat in state.seating.joined and state.phase in (Phase.LOBBY, Phase.SCORES)):
        return False
    return state.dealt or may_go_on(state)


def may_go_on(state: State) -> bool:
    """Whether what has been done since the scores could be more of the same game."""
    playing = (one.hypothesis for one in state.search.near if not one.hypothesis.ending)
    return any(one.turn.since + state.game_began > state.turn.began for one in playing)


def press(state: State, seat: int) -> State:
    if state.judging:
        return state
    claim = Claim(Pressed(None if state.device.shared_button else seat, state.seconds))
    return ask(state.having(replace(state.turn, claim=claim)), "verdict", pressed=True)


def sighted(
    state: State, found: Assessment, reaches: Sequence[Reach], at: float, press: Pressed | None
) -> State:
    if (dealing := _current(state, found)) is None:
        return replace(state, dealing=None)
    if press and state.dealt:
        press = replace(press, at=press.at + state.game_began - dealing.began, firm=False)
    evidence = beam.sighting(
        dealing.following, found, reaches, at, dealing.began, press if state.dealt else None
    )
    following = beam.follow(dealing.following, evidence)
    return replace(
        state, dealing=replace(dealing, following=following, reaches=dealing.reaches + len(reaches))
    )


def after_sighting(state: State, found: Assessment, claim: Claim | None) -> State:
    """A table that has been swept is being dealt again, and a press since is a draw."""
    if state.dealing is None and _is_swept(state, found):
        left = tuple(by_id(found.table).values())
        state = replace(state, dealing=_dealing(state, state.now, (LeftOver(left),) if left else ()))
    if state.dealing and state.phase is not Phase.LOBBY and (claim or state.record.sheet):
        state = scores.leave(state, quietly=True)
    if not (state.dealing and claim):
        return state
    one = state.dealing.following.best.hypothesis
    following = beam.follow(state.dealing.following, Called(one.turn.seat, accepted=True))
    lit = seat_after(following.anchor, one.turn.seat)
    return say(replace(state, dealing=replace(state.dealing, following=following)), signals.ACCEPTED.at(lit))


def begun(state: State) -> State | None:
    """The state with the next game started, if its first play or discard has been made."""
    if (dealing := state.dealing) is None:
        return None
    following, (_, history, one) = dealing.following, dealing.following.best
    rules, turns = following.anchor.rules[0], history.turns()
    laid = one.turn.handled and any(is_legal_row(row, rules) for row in faces(one.turn.table.rows))
    legal = laid and (one.turn.ended or not verdict_of(following.anchor, one).fouls)
    discarded = one.turn.discard or any(turn.discarding and turn.discarding.discard for turn in turns)
    melded = any(is_legal_row(row, rules) for turn in turns[-1:] for row in faces(turn.table))
    if one.stage != "playing" or not (legal or melded or (discarded and one.turn.moved is not None)):
        return None
    claim, shift = state.turn.claim, state.game_began - dealing.began
    state = lobby.new_game(scores.leave(state, quietly=True), turns[0].seat if turns else one.turn.seat)
    state = replace(note(state, *dealing.facts), following=following, game_began=dealing.began)
    if claim:
        claim = replace(claim, press=replace(claim.press, at=claim.press.at + shift, firm=True), told=True)
    words = Message("follow.next_game", names=[player.name for player in state.record.players])
    return own_doing(say(state.having(replace(state.turn, claim=claim)), signals.STARTED.saying(words)))


def _is_swept(state: State, found: Assessment) -> bool:
    """While a rack is wanted, what lies on a swept table may be that rack."""
    game, lying = state.record, len(by_id(found.table)) + len(found.lone)
    few = LEFT_FACE_UP * len(by_id(game.table)) if game.sheet and not game.rules.discards else 0
    no_melds = not any(is_legal_row(row, game.rules) for row in faces(found.table))
    fewer = lying < len(by_id(game.table)) + len(game.deal.in_view)
    return fewer and no_melds and lying <= few + (game.rules.turned_tile != "none") and not found.flawed


def _current(state: State, found: Assessment) -> Dealing | None:
    """It begins again if the seats or the rules have changed, or another tile has been turned up."""
    if (dealing := state.dealing) is None:
        return None
    facts = dealing.facts
    turned = next((fact.placed for fact in facts if isinstance(fact, Turned)), None)
    if state.seating.next_rules.turned_tile != "none" and not (turned and _lies(turned, found.lone)):
        facts = tuple(Turned(tile.tile, tile) for tile in found.lone[:1] if len(found.lone) == 1)
    fresh = _dealing(state, dealing.began, facts)
    if fresh is None or replace(fresh.following.anchor, at=0, habits=None) != replace(
        dealing.following.anchor, at=0, habits=None
    ):
        return fresh and replace(fresh, reaches=dealing.reaches)
    return dealing


def _lies(tile: Placed, lone: Sequence[Placed]) -> bool:
    return any(one.id == tile.id or one.tile == tile.tile for one in lone)


def _dealing(state: State, began: float, facts: tuple[Fact, ...]) -> Dealing | None:
    seating, rules = state.seating, state.seating.next_rules
    seats = sorted(seating.joined - (state.record.left if state.phase is not Phase.LOBBY else frozenset()))
    if not FEWEST_PLAYERS <= len(seats) <= rules.max_players or rules.strict_presses:
        return None
    if rules.in_teams and len(seats) != PARTNERS_TABLE:
        return None
    game = fold([Started(tuple(map(seating.player, seats)), seats[0], rules), *facts])
    anchor = anchor_of(game, state.now - began, True, habits_so_far(state))
    counts = tuple(min(count, rules.tiles_dealt) for count in anchor.counts)  # nobody is the starter yet
    return Dealing(began, facts, beam.begin(replace(anchor, seat=None, counts=counts, fact=len(facts))))

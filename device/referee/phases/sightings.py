"""The one way in for the camera: every rest and every look is told to the search, and then acted on."""

from collections.abc import Sequence
from dataclasses import replace

from device.referee.anchors import in_step, tell
from device.referee.events import NotSeen
from device.referee.following.beam import sighting
from device.referee.following.closing import verdict_of
from device.referee.following.hypothesis import Hypothesis
from device.referee.intents import Press
from device.referee.phases import (
    doubts,
    indicator,
    lobby,
    next_game,
    paused,
    racks,
    scores,
    turn,
    turn_end,
    verdicts,
)
from device.referee.presenting.view import Phase
from device.referee.state import State
from device.referee.state_parts import Purpose
from vision.verdict.assessment import Assessment, Reach, Rest


def rested(state: State, rest: Rest) -> State:
    if not state.watching or (state.paused and not _shows_play(state, rest)):
        return state
    if state.paused:
        state = paused.resume(state)
    state = _told(state, rest.assessment, rest.reaches, rest.at, for_claim=False)
    if state.judging:
        return state
    if state.look.recheck_at is not None and state.turn.claim:
        state = state.having(replace(state.look, recheck_at=state.now))
    return _unasked(state, rest.assessment)


def seen(state: State, found: Assessment, reaches: Sequence[Reach], purpose: Purpose) -> State:
    if purpose == "start" and not lobby.is_opening(state, found, reaches):
        return lobby.table_at_start(state, found)
    if purpose == "overrule":  # the table counts as it is seen, whatever may lie on it
        found = replace(found, obstructed=False)
    state = verdicts.unless_nothing_is_laid(state, found)
    state = _told(state, found, reaches, state.now, for_claim=purpose != "refresh")
    if not state.in_play:
        return _after_the_game(state, found, asked=True)
    if purpose == "overrule":
        return verdicts.overrule(state, found)
    if purpose == "refresh" or (purpose == "recheck" and state.phase is Phase.PUT_BACK):
        return verdicts.show(state, found, again=purpose == "recheck")
    if state.turn.claim or verdicts.has_discarded(state):
        return verdicts.answer(state, found, purpose)
    return _unasked(state, found) if state.phase is not Phase.UNSURE else doubts.no_longer_unsure(state)


def not_seen(state: State, answer: NotSeen, purpose: Purpose) -> State:
    """With no camera it is the same referee, with no sightings."""
    if purpose in ("start", "refresh"):
        return state
    if not state.in_play:
        asked = state.phase is Phase.RACKS and purpose != "recheck"
        return racks.not_seen(state, answer) if asked else _without_claim(state)
    if purpose == "overrule":
        last = state.look.seen or (verdicts.as_last_seen(state) if answer.busy else None)
        return verdicts.overrule(_told(state, last, (), state.now, for_claim=True), last)
    if answer.busy:
        return doubts.busy(state, purpose)
    if purpose == "recheck" or state.turn.claim is None:
        return doubts.recheck_soon(state)
    return verdicts.answer(_told(state, None, (), state.now, for_claim=True), None, purpose)


def _told(
    state: State, found: Assessment | None, reaches: Sequence[Reach], at: float, *, for_claim: bool
) -> State:
    if found and state.in_play:
        state = indicator.notice(in_step(state), found.lone)
    state, claim = in_step(state), state.turn.claim
    press = claim.press if claim and for_claim and not claim.told else None
    if found and not state.in_play:
        state = next_game.sighted(state, found, reaches, at, press)
        if state.phase is Phase.LOBBY and state.dealing and not state.record.needs:
            return state
    if claim and press:
        state = state.having(replace(state.turn, claim=replace(claim, told=True)))
    return tell(state, sighting(state.search, found, reaches, at, state.game_began, press))


def _unasked(state: State, found: Assessment) -> State:
    if not state.in_play:
        return _after_the_game(state, found, asked=False)
    state = turn_end.keep_up(state, found)
    if found.obstructed or state.turn.claim or _is_to_be_put_right(state):
        return state
    if state.in_play and verdicts.has_discarded(state):
        return turn.look(state, "verdict")
    return _while_time_tells(state)


def _is_to_be_put_right(state: State) -> bool:
    """What is wrong with the table has been asked about or pardoned, so only a press judges it again."""
    if not (state.phase is Phase.UNSURE and state.look.trouble):
        return False
    return bool(verdict_of(state.search.anchor, turn_end.leading(state.search).hypothesis).fouls)


def _while_time_tells(state: State) -> State:
    """Looks again soon where stillness is evidence: that a lone tile is a discard, or a rack is whole."""

    def waits(one: Hypothesis) -> bool:
        return bool(one.ending or (one.turn.discard and not one.turn.accepted))

    if state.record.sheet or state.dealing or state.search.chance(waits) < 1 - turn_end.PLAIN:
        return state
    quiet = state.seconds - state.search.best.hypothesis.turn.since
    due = state.now + verdicts.STILL_SECONDS if quiet < 5 * verdicts.STILL_SECONDS else None
    return state.having(replace(state.look, recheck_at=due))


def _after_the_game(state: State, found: Assessment, *, asked: bool) -> State:
    claim = state.turn.claim if asked else None
    if claim and state.dealing and _is_a_late_rack(state, claim.press.seat):
        state = replace(state, dealing=None)  # so nothing has been dealt yet
    if begun := next_game.begun(state):
        return verdicts.answer(begun, found, "verdict") if begun.turn.claim else _unasked(begun, found)
    state = turn_end.keep_up(state, found)
    if state.in_play:  # it was not over after all
        return _without_claim(state)
    if claim and claim.press.seat is not None and racks.is_wanted_of(state, claim.press.seat):
        if racks.seen_of(state, claim.press.seat) or not state.dealt:
            return racks.query(_without_claim(state), claim.press.seat, found)
    elif claim and not state.dealt:
        if not (state.phase is Phase.RACKS or claim.press.seat is None or next_game.may_go_on(state)):
            button = lobby.button if state.phase is Phase.LOBBY else scores.button
            state = button(state, Press(claim.press.seat))
        claim = None
    state = next_game.after_sighting(_without_claim(state) if asked else state, found, claim)
    return state if state.judging or state.look.rack_seen else _while_time_tells(state)


def _is_a_late_rack(state: State, seat: int | None) -> bool:
    """Whether a swept table shows as many tiles as this seat had left, and they are no play."""
    game, rack = state.record, racks.seen_of(state, seat) if racks.is_wanted_of(state, seat) else None
    fits = rack is not None and len(rack.tiles) == game.counts[rack.seat]
    return fits and not state.search.scene.all_melds(game.rules)


def _without_claim(state: State) -> State:
    return state.having(replace(state.turn, claim=None))


def _shows_play(state: State, rest: Rest) -> bool:
    """Whether people have gone on without a word, after a pause that was the referee's own."""
    found, last = rest.assessment, state.search.scene
    more = sum(map(len, found.table)) - len(last.tiles)
    put_back = more < 0 and state.in_dispute
    discarded = not {top.tile for top in found.lone} <= {top.tile for top in last.lone}
    return any(reach.at_pool for reach in rest.reaches) or (
        found.sure and (more > 0 or put_back or discarded)
    )

"""A turn in a game with a discard. The discard ends it, so the press is optional."""

from dataclasses import replace

from device.referee.following.trail import as_recorded
from device.referee.phases import indicator, racks, turn, verdicts
from device.referee.piles import Piles, read_piles
from device.referee.presenting import signals
from device.referee.presenting.view import Phase
from device.referee.state import State, move_on, note, say
from device.referee.state_parts import Purpose
from scoring import Move, Outcome, Verdict
from scoring.record.deal import penalty_of
from scoring.record.facts import Discarding, PileSeen, TileCorrected, TurnEnded, TurnOutcome
from scoring.record.game import Game
from scoring.record.layout import Placed, by_id, faces
from scoring.record.undo import taking_back
from scoring.tiles import SHORTEST
from scoring.turn.discards import why_wasteful
from scoring.turn.judge import judge_in_play
from scoring.words.message import Message, sentences
from vision.verdict.assessment import Assessment, Rest

# A tile that starts a pile could be the first of a meld, and a mended table may not be finished.
STILL_SECONDS = 3.0


def rested(state: State, rest: Rest) -> State:
    if not state.in_play or state.paused:
        return state
    found = rest.assessment
    state = state.having(replace(state.trail, table=found.table))
    if state.judging or found.obstructed:
        return state
    state = indicator.notice(state, found.lone)
    piles = read_piles(state.record, found.lone)
    if (piles.discards or (piles.overdue and found.sure)) and state.phase is Phase.TURN:
        return turn.look(state, "verdict")
    due = state.now + STILL_SECONDS if piles.discards or _first_discard(state.record, piles) else None
    return state.having(
        replace(state.look, recheck_at=due, recheck_until=state.now + verdicts.RECHECK_FOR_SECONDS)
    )


def seen(state: State, found: Assessment, purpose: Purpose) -> State:
    state = indicator.notice(state.having(replace(state.trail, table=found.table)), found.lone)
    claim, piles = state.turn.claim, read_piles(state.record, found.lone)
    if reopened := _changed_last_discard(state.record, found, piles):
        state = move_on(note(state, *taking_back(state.record)))
        piles = read_piles(state.record, found.lone)
    elif piles.overdue and found.sure:
        state = note(state, *(PileSeen(seat, top) for seat, top in piles.overdue.items()))
        piles = read_piles(state.record, found.lone)
    skipped = None
    while state.in_play and purpose != "refresh" and _was_followed(state, piles):
        skipped, state = state.record.to_play, _close(state, found, piles)
        piles = read_piles(state.record, found.lone)
    if not state.in_play:
        return state
    game = state.record
    own = claim is not None and claim.seat in (None, game.to_play)
    discard = piles.discards.get(game.to_play) or _first_discard(game, piles)
    if discard is None and own and len(piles.loose) == 1:
        discard = piles.loose[0]
    found = _judged(game, found, piles, discard)
    shown = state.having(
        replace(state.look, seen=found, trouble="", hints=(*found.verdict.hints, *found.hints))
    )
    if purpose == "refresh":
        return shown
    if purpose == "overrule":
        return _end(shown, found, _discarding(game, found.verdict, piles, discard), overruled=True)
    insists = own and claim is not None and claim.insisted
    if discard is None and not insists and not (own and game.rules.shows_hand and found.verdict.played):
        return _no_discard(state, own=own)
    if not found.sure:
        reasons = tuple(doubt.message for doubt in found.doubts)
        return verdicts.unsure(shown, reasons, purpose, wait=True)
    if found.verdict.outcome is not Outcome.FOUL:
        discarding = _discarding(game, found.verdict, piles, discard)
        # That the discard was changed, or a turn skipped, is an inference and so costs nothing.
        inferred = reopened or skipped is not None
        return _end(shown, found, replace(discarding, wasteful=False) if inferred else discarding)
    if skipped is not None or (indicator.wanted(state) and game.rules.turned_tile == "indicator"):
        # Without the indicator, any tile of the foul may be the wild one.
        trouble = (
            indicator.words(game.rules)
            if skipped is None
            else Message("follow.looks_illegal", name=game.name(skipped), presser=game.name(game.to_play))
        )
        return verdicts.unsure(
            shown.having(replace(shown.look, trouble=trouble)), (trouble,), "verdict", wait=False
        )
    if state.phase is Phase.FOUL and not own:
        return shown  # it is being mended
    now = replace(state.turn, timed_out=False, claim=None)
    return verdicts.foul(shown.having(now, as_recorded(state.trail, game)), found)


def _first_discard(game: Game, piles: Piles) -> Placed | None:
    return piles.loose[0] if piles.loose and game.to_play not in game.deal.spots else None


def _was_followed(state: State, piles: Piles) -> bool:
    """Whether a later player has had a turn: by a discard, or by pressing twice."""
    game, claim = state.record, state.turn.claim
    if game.rules.strict_presses:
        return False
    starts_a_pile = (
        len(piles.loose) > 1 and not {game.to_play, game.after(game.to_play)} & game.deal.spots.keys()
    )
    insisted = claim is not None and claim.insisted and claim.seat not in (None, game.to_play)
    return (
        insisted
        or starts_a_pile
        or any(seat != game.to_play for seat in piles.discards.keys() & game.playing)
    )


def _changed_last_discard(game: Game, found: Assessment, piles: Piles) -> bool:
    """Another tile tops the last player's pile, and nobody else has moved: that turn was not over."""
    unmoved = not piles.loose and by_id(found.table).keys() == by_id(game.table).keys()
    changed = {*piles.discards, *piles.overdue}
    return bool(game.turns) and changed == {game.turns[-1].seat} and unmoved and found.sure


def _judged(game: Game, found: Assessment, piles: Piles, discard: Placed | None) -> Assessment:
    seat, table = game.to_play, found.table
    if game.rules.shows_hand and table:  # a hand may be shown in any order, with tiles lying apart
        table = (*table, *((placed,) for placed in piles.loose if placed is not discard))
    before, offered = verdicts.before(game, found), game.deal.offered
    move = Move(
        discard=discard.tile if discard else None,
        taken=offered.tile if offered and piles.took == "discard" else None,
        took_trump=piles.took == "trump",
        pairs=seat in game.deal.pairs,
        last=len(by_id(table)) - len(by_id(before)) >= game.counts[seat],
    )
    verdict = judge_in_play(
        faces(before), faces(table), game.rules_for(seat), opened=seat in game.opened, move=move
    )
    return replace(found, table=table, verdict=verdict)


def _discarding(game: Game, verdict: Verdict, piles: Piles, discard: Placed | None) -> Discarding:
    tried = any(len(by_id(fouled.table)) - len(by_id(game.table)) >= SHORTEST for fouled in game.fouls)
    withdrew = tried and game.to_play not in game.opened and not verdict.played and not verdict.fouls
    return Discarding(discard, piles.took, verdict.opening, verdict.added, bool(verdict.penalty), withdrew)


def _no_discard(state: State, *, own: bool) -> State:
    """A second press says that there is one all the same, out of view or just like the tile below it."""
    claim, turns = state.turn.claim, state.record.turns
    if state.phase is Phase.UNSURE:
        state = replace(state, phase=Phase.FOUL if state.record.fouls else Phase.TURN)
    state = state.having(replace(state.turn, claim=None))
    if claim is None or (turns and claim.seat == turns[-1].seat and not own):
        return state  # the press that may follow a discard
    seat = state.record.to_play if claim.seat is None else claim.seat
    state = state.having(replace(state.turn, flashed=(seat, state.now)))
    if not own:
        return turn.point_to_player(state)
    return say(state, signals.REFUSED.at(seat).saying(Message("deal.discard_first")))


def _close(state: State, found: Assessment, piles: Piles) -> State:
    """A turn that the next has followed. It gets the table's changes if they are legal, and no penalty."""
    game = state.record
    discard = piles.discards.get(game.to_play) or _first_discard(game, piles)
    judged = _judged(game, found, piles, discard)
    if judged.verdict.fouls or game.rules.shows_hand:
        judged = replace(found, table=verdicts.before(game, found), verdict=Verdict(Outcome.DREW))
    discarding = Discarding(discard, piles.took, judged.verdict.opening, judged.verdict.added)
    claim = state.turn.claim
    state = _end(state.having(replace(state.turn, claim=None)), judged, discarding, quietly=True)
    return state.having(replace(state.turn, claim=claim))


def _end(
    state: State, found: Assessment, discarding: Discarding, *, overruled: bool = False, quietly: bool = False
) -> State:
    seat, now = state.record.to_play, state.turn
    state = note(
        state,
        TurnEnded(
            seat,
            TurnOutcome.PLAYED if found.verdict.played else TurnOutcome.DREW,
            found.table,
            seconds=round(now.clock.spent(state.now), 1),
            timed_out=now.timed_out,
            overruled=overruled,
            revisions=tuple(TileCorrected(one.id, one.tile) for one in found.revisions),
            picture=state.look.picture,
            pressed=now.claim is not None,
            at=round(state.now - state.game_began, 2),
            discarding=discarding,
        ),
    )
    game = state.record
    if game.ended:
        return racks.end_game(say(state, signals.ACCEPTED.at(seat)))
    state = move_on(state)
    if quietly:
        return state
    if now.calls_out and game.may_be_out(seat):
        return turn.go_out(state, seat)
    next_one = Message("play.to_play", name=game.name(game.to_play))
    if charge := penalty_words(game):
        return say(state, signals.ACCEPTED.then(signals.draw(1)).at(seat).saying(sentences(charge, next_one)))
    return say(state, signals.ACCEPTED.at(game.to_play).saying(next_one))


def penalty_words(game: Game) -> str:
    """Why the last turn was charged, or nothing if it was not."""
    last = game.turns[-1]
    if last.discarding is None or not penalty_of(last.discarding, game.rules):
        return ""
    name, discard, reasons = game.name(last.seat), last.discarding.discard, list[str]()
    if last.discarding.withdrew:
        reasons.append(Message("deal.withdrew", points=game.rules.penalty_points or 0))
    if last.discarding.wasteful and discard:
        reasons.append(why_wasteful(discard.tile, faces(last.table), game.rules) or "")
    return Message("deal.charged", name=name, reasons=reasons)

"""What follows from a look at a turn: accepted, foul, unsure, or not seen at all."""

from dataclasses import replace

from device.referee import turn_clock
from device.referee.events import NotSeen
from device.referee.following.accounts import at_fault
from device.referee.following.trail import by_another
from device.referee.phases import last_tile, turn_end
from device.referee.presenting import signals
from device.referee.presenting.put_back import PutBack, put_back
from device.referee.presenting.view import Phase
from device.referee.state import State, note, phase_of, say
from device.referee.state_parts import Purpose
from scoring import Outcome
from scoring.record.facts import (
    Fouled,
    Queried,
)
from scoring.record.game import Game
from scoring.record.layout import Layout, by_id, faces, mended, without
from scoring.turn.judge import judge_in_play
from scoring.turn.melds import is_legal_row
from scoring.words.message import Message, sentences
from vision.verdict.assessment import Assessment

RECHECK_SECONDS = 2.0
RECHECK_FOR_SECONDS = 120.0  # after a press; by then the players have pressed again, or left
BUSY = Message("play.busy")


def seen(state: State, found: Assessment, purpose: Purpose) -> State:
    game = state.record
    found = _with_mending_allowed(game, found)
    state = state.having(replace(state.look, seen=found, hints=(*found.verdict.hints, *found.hints)))
    if purpose == "refresh":
        return state
    state = state.having(replace(state.look, trouble=""))
    if purpose == "overrule":
        return turn_end.accept(state, found, overruled=True)
    if last_tile.shows_a_rack(state, found):
        return last_tile.take_rack(state)
    if state.phase is Phase.PUT_BACK:
        return _check_put_back(state, found, purpose)
    if not found.sure:
        reasons = tuple(doubt.message for doubt in found.doubts)
        return unsure(state, reasons, purpose, wait=found.obstructed)
    if found.verdict.outcome is not Outcome.FOUL or (game.fouls and _is_put_back(game, found)):
        return turn_end.accept(state, found)
    if game.out_of_sight:
        trouble = Message("play.foul_unseen", why=found.verdict.fouls[0].message)
        return unsure(state.having(replace(state.look, trouble=trouble)), (trouble,), purpose, wait=False)
    if by_another(state.trail, at_fault(found.table, found.verdict.fouls)):
        return put_right(state, found.verdict.fouls[0].message)
    if _may_have_opened(state, found):
        trouble = Message("follow.opened", name=game.name(game.to_play), why=found.verdict.fouls[0].message)
        return unsure(state.having(replace(state.look, trouble=trouble)), (trouble,), purpose, wait=False)
    return foul(state, found)


def _may_have_opened(state: State, found: Assessment) -> bool:
    """Whether the foul rests on a guess about who laid earlier tiles."""
    game = state.record
    guessed = game.to_play in state.trail.guesses.opened - game.opened
    return guessed and not judge_in_play(faces(before(game, found)), faces(found.table), game.rules).fouls


def not_seen(state: State, answer: NotSeen, purpose: Purpose) -> State:
    if purpose == "refresh":
        return state
    if purpose == "overrule":
        return (
            turn_end.accept(state, state.look.seen, overruled=True)
            if state.look.seen
            else turn_end.pass_unseen(state)
        )
    if answer.busy:
        return unsure(state.having(replace(state.look, trouble=BUSY)), (BUSY,), purpose, wait=True)
    return recheck_soon(state) if purpose == "recheck" else turn_end.pass_unseen(state)


def put_right(state: State, why: str) -> State:
    """Somebody else has disturbed the table. The clock stands until it has been put right."""
    trouble = Message("play.put_right", why=why)
    state = state.having(replace(state.look, trouble=trouble), replace(state.turn, timed_out=False))
    return unsure(
        turn_clock.grant_grace(replace(state, phase=Phase.UNSURE)), (trouble,), "verdict", wait=False
    )


def way_back(game: Game, found: Assessment) -> PutBack:
    return put_back(before(game, found), found.table, game.rules)


def before(game: Game, found: Assessment) -> Layout:
    """The last accepted table, as this look has revised it."""
    return mended(game.table, {revision.id: revision.tile for revision in found.revisions})


def recheck_soon(state: State, *, afresh: bool = False) -> State:
    until = state.now + RECHECK_FOR_SECONDS if afresh else state.look.recheck_until
    due = state.now + RECHECK_SECONDS
    return state.having(replace(state.look, recheck_until=until, recheck_at=due if due <= until else None))


def _with_mending_allowed(game: Game, found: Assessment) -> Assessment:
    """Anyone may put together again what an overrule left broken, even a player who has not opened."""
    if found.verdict.outcome is not Outcome.FOUL:
        return found
    table = before(game, found)
    broken = {placed.id for row in table if not is_legal_row(faces((row,))[0], game.rules) for placed in row}
    old = by_id(table).keys()
    rows = (
        row
        for row in without(found.table, by_id(found.table).keys() - old)
        if is_legal_row(faces((row,))[0], game.rules)
    )
    rejoined = tuple(row for row in rows if any(placed.id in broken for placed in row))
    if not rejoined:
        return found
    table = (*without(table, by_id(rejoined)), *rejoined)
    rules, opened = game.rules_for(game.to_play), game.to_play in game.opened
    verdict = judge_in_play(faces(table), faces(found.table), rules, opened=opened)
    return found if verdict.fouls else replace(found, verdict=verdict)


def _is_put_back(game: Game, found: Assessment) -> bool:
    """Any legal arrangement of exactly the old tiles will do, even from a player who has not opened."""
    return judge_in_play(faces(before(game, found)), faces(found.table), game.rules).outcome is Outcome.DREW


def unsure(state: State, reasons: tuple[str, ...], purpose: Purpose, *, wait: bool) -> State:
    if state.phase is not Phase.PUT_BACK:
        state = replace(state, phase=Phase.UNSURE)
    if wait:
        state = recheck_soon(state, afresh=purpose != "recheck")
    if purpose == "recheck":
        return state
    seat = state.record.to_play
    state = note(state, Queried(seat, reasons, None if state.look.trouble == BUSY else state.look.picture))
    return say(state, signals.UNSURE.at(seat).saying(Message("play.unsure", why=reasons[0])))


def foul(state: State, found: Assessment) -> State:
    seat, fouls, first = state.record.to_play, found.verdict.fouls, not state.record.fouls
    state = note(
        state, Fouled(seat, fouls, found.table, found.missing, state.turn.timed_out, state.look.picture)
    )
    state = replace(state, phase=phase_of(state.record), turn=replace(state.turn, calls_out=False))
    words = Message("play.foul", why=fouls[0].message)
    if state.turn.timed_out:
        signal = signals.PUT_BACK.saying(sentences(words, Message("play.put_back")))
        return say(recheck_soon(state, afresh=True), signal.at(seat))
    return say(turn_clock.grant_grace(state) if first else state, signals.FOUL.at(seat).saying(words))


def _check_put_back(state: State, found: Assessment, purpose: Purpose) -> State:
    game = state.record
    if purpose == "recheck":
        return recheck_soon(state)
    if not found.sure:
        return unsure(state, tuple(doubt.message for doubt in found.doubts), purpose, wait=True)
    if _is_put_back(game, found):
        return turn_end.accept(state, found)
    steps = way_back(game, found).steps
    state = recheck_soon(note(state, Queried(game.to_play, steps, state.look.picture)), afresh=True)
    return say(
        state, signals.PUT_BACK.at(game.to_play).saying(sentences(Message("play.not_yet"), *steps[:1]))
    )

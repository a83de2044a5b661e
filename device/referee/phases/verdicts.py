"""What follows from a look at a turn: accepted, foul, unsure, or not seen at all."""

from dataclasses import replace

from device.hardware.panel.signal import Signal
from device.referee import signals, turn_clock
from device.referee.events import NotSeen
from device.referee.phases import turn
from device.referee.phases.racks import end_game
from device.referee.put_back import PutBack, put_back
from device.referee.state import State, move_on, note, notify, phase_of, say
from device.referee.state_parts import Purpose
from device.referee.view import Phase
from scoring import FoulKind, Outcome
from scoring.record.facts import (
    Fouled,
    Queried,
    TileCorrected,
    TurnEnded,
    TurnOutcome,
)
from scoring.record.game import Game
from scoring.record.layout import Layout, faces, mended
from scoring.record.undo import taking_back
from scoring.turn.judge import judge_in_play
from scoring.words.message import Message, sentences
from vision.verdict.assessment import Assessment

RECHECK_SECONDS = 2.0
RECHECK_FOR_SECONDS = 120.0  # after a press; by then the players have pressed again, or left
BUSY = Message("play.busy")


def seen(state: State, found: Assessment, purpose: Purpose) -> State:
    game = state.record
    state = state.having(
        replace(state.look, seen=found, trouble="", hints=(*found.verdict.hints, *found.hints))
    )
    if purpose == "refresh":
        return state
    if purpose == "overrule":
        return _accept(state, found, overruled=True)
    if state.phase is Phase.PUT_BACK:
        return _check_put_back(state, found, purpose)
    if not found.sure:
        reasons = tuple(doubt.message for doubt in found.doubts)
        return _unsure(state, reasons, purpose, wait=found.obstructed)
    if found.verdict.outcome is not Outcome.FOUL or (game.fouls and _is_put_back(game, found)):
        return _accept(state, found)
    if game.out_of_sight:
        trouble = Message("play.foul_unseen", why=found.verdict.fouls[0].message)
        return _unsure(state.having(replace(state.look, trouble=trouble)), (trouble,), purpose, wait=False)
    return _foul(state, found)


def not_seen(state: State, answer: NotSeen, purpose: Purpose) -> State:
    if purpose == "refresh":
        return state
    if purpose == "overrule":
        return _accept(state, state.look.seen, overruled=True) if state.look.seen else _pass_unseen(state)
    if answer.busy:
        return _unsure(state.having(replace(state.look, trouble=BUSY)), (BUSY,), purpose, wait=True)
    return recheck_soon(state) if purpose == "recheck" else _pass_unseen(state)


def put_right(state: State) -> State:
    """Somebody else has disturbed the table. The clock stands until it has been put right."""
    trouble, seat = Message("play.put_right"), state.record.to_play
    state = state.having(replace(state.look, trouble=trouble), replace(state.turn, timed_out=False))
    return say(
        turn_clock.grant_grace(replace(state, phase=Phase.UNSURE)), signals.UNSURE.at(seat).saying(trouble)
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


def _is_put_back(game: Game, found: Assessment) -> bool:
    """Any legal arrangement of exactly the old tiles will do, even from a player who has not opened."""
    return judge_in_play(faces(before(game, found)), faces(found.table), game.rules).outcome is Outcome.DREW


def _unsure(state: State, reasons: tuple[str, ...], purpose: Purpose, *, wait: bool) -> State:
    if state.phase is not Phase.PUT_BACK:
        state = replace(state, phase=Phase.UNSURE)
    if wait:
        state = recheck_soon(state, afresh=purpose != "recheck")
    if purpose == "recheck":
        return state
    seat = state.record.to_play
    state = note(state, Queried(seat, reasons, None if state.look.trouble == BUSY else state.look.picture))
    return say(state, signals.UNSURE.at(seat).saying(Message("play.unsure", why=reasons[0])))


def _foul(state: State, found: Assessment) -> State:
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
        return _unsure(state, tuple(doubt.message for doubt in found.doubts), purpose, wait=True)
    if _is_put_back(game, found):
        return _accept(state, found)
    steps = way_back(game, found).steps
    state = recheck_soon(note(state, Queried(game.to_play, steps, state.look.picture)), afresh=True)
    return say(
        state, signals.PUT_BACK.at(game.to_play).saying(sentences(Message("play.not_yet"), *steps[:1]))
    )


def owed_for_no_play(game: Game) -> int:
    """The draw of a player who leaves the table as it was."""
    only_too_low = all(
        not fouled.timed_out and all(foul.kind is FoulKind.OPENING_TOO_LOW for foul in fouled.fouls)
        for fouled in game.fouls
    )
    return game.rules.draw_after_no_play if only_too_low else game.rules.draw_after_failed_turn


def _accept(state: State, found: Assessment, *, overruled: bool = False) -> State:
    game = state.record
    if not found.verdict.played:
        # To overrule a foul is to say that it was none. To overrule a doubt leaves an earlier foul standing.
        waived = overruled and (state.phase is Phase.FOUL or found.verdict.outcome is Outcome.FOUL)
        outcome, owed = TurnOutcome.DREW, game.rules.draw_after_no_play if waived else owed_for_no_play(game)
    elif game.out_of_sight:
        outcome, owed = TurnOutcome.CAUGHT_UP, game.rules.draw_after_no_play
    else:
        outcome, owed = TurnOutcome.PLAYED, 0
    ending = TurnEnded(
        game.to_play,
        outcome,
        found.table,
        drawn=min(owed, game.pool),
        overruled=overruled,
        revisions=tuple(TileCorrected(revision.id, revision.tile) for revision in found.revisions),
        picture=state.look.picture,
    )
    news = None
    if outcome is TurnOutcome.CAUGHT_UP:
        news = Message("play.caught_up")
    return _end_turn(notify(state, "table", news), ending)


def _pass_unseen(state: State) -> State:
    """With no camera the referee is still a clock. It counts a draw, as too high a count ends no game."""
    game = state.record
    unseen = TurnEnded(
        game.to_play,
        TurnOutcome.UNSEEN,
        game.table,
        drawn=owed_for_no_play(game) if state.device.has_camera else 0,
    )
    return _end_turn(state.having(replace(state.look, picture=None, hints=())), unseen)


def _end_turn(state: State, ending: TurnEnded) -> State:
    ending = replace(
        ending, seconds=round(state.turn.clock.spent(state.now), 1), timed_out=state.turn.timed_out
    )
    after = note(state, ending)
    turns = after.record.turns
    if len(turns) > 1 and turns[-1].untouched_time_out and turns[-2].untouched_time_out:
        state = notify(
            move_on(note(state, *taking_back(state.record))), "table", Message("play.two_time_outs")
        )
        return turn.pause(state, Message("play.nobody_plays"))
    if after.record.ended:
        return end_game(say(after, signals.ACCEPTED.at(ending.seat)))
    if state.turn.calls_out and after.record.may_be_out(ending.seat):
        return turn.go_out(say(move_on(after), signals.ACCEPTED.at(ending.seat)), ending.seat)
    return say(move_on(after), _verdict_signal(after.record, state.device.has_camera))


def _verdict_signal(game: Game, has_camera: bool) -> Signal:
    last, words = game.turns[-1], Message("play.to_play", name=game.name(game.to_play))
    if last.outcome is TurnOutcome.UNSEEN and has_camera:
        return signals.UNSEEN.at(game.to_play).saying(words)
    if last.outcome is not TurnOutcome.DREW or not last.drawn:
        return signals.ACCEPTED.at(game.to_play).saying(words)
    owed = signals.ACCEPTED.then(signals.draw(last.drawn)).at(last.seat)
    return owed.saying(sentences(Message("play.draws", name=game.name(last.seat), tiles=last.drawn), words))

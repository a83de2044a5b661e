"""Ends a turn: what the record gets, and what the players hear."""

from dataclasses import replace

from device.hardware.panel.signal import Signal
from device.referee.following.trail import begin, learned, on_record
from device.referee.phases import last_tile, turn
from device.referee.phases.racks import end_game
from device.referee.presenting import signals
from device.referee.presenting.view import Phase
from device.referee.state import State, move_on, note, notify, say
from scoring import FoulKind, Outcome
from scoring.record.facts import (
    LeftOver,
    PlayedOn,
    TileCorrected,
    TurnEnded,
    TurnOutcome,
)
from scoring.record.game import Game
from scoring.record.layout import Layout, Placed, by_id, lies_alone, without
from scoring.record.undo import taking_back
from scoring.words.message import Message, sentences
from vision.verdict.assessment import Assessment

BEARINGS_KEPT = 4  # of each turn


def owed_for_no_play(game: Game) -> int:
    """The draw of a player who leaves the table as it was."""
    if game.rules.discards:
        return 0
    only_too_low = all(
        not fouled.timed_out and all(foul.kind is FoulKind.OPENING_TOO_LOW for foul in fouled.fouls)
        for fouled in game.fouls
    )
    return game.rules.draw_after_no_play if only_too_low else game.rules.draw_after_failed_turn


def accept(state: State, found: Assessment, *, overruled: bool = False) -> State:
    game, table, played = state.record, found.table, bool(found.verdict.played)
    if overruled and (strays := _turned_over(game.table, table)):
        state, table = note(state, LeftOver(strays)), without(table, [placed.id for placed in strays])
        played = bool(by_id(table).keys() - by_id(game.table).keys())
    if not played:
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
        table,
        drawn=min(owed, game.pool),
        overruled=overruled,
        revisions=tuple(TileCorrected(revision.id, revision.tile) for revision in found.revisions),
        picture=state.look.picture,
    )
    news = None
    if outcome is TurnOutcome.CAUGHT_UP:
        news = Message("play.caught_up")
    return _end_turn(notify(state, "table", news), ending)


def _turned_over(before: Layout, table: Layout) -> tuple[Placed, ...]:
    """New tiles that lie all alone. To overrule those is to say that they are nobody's play."""
    was, lying = by_id(before), by_id(table).values()
    return tuple(
        row[0] for row in table if len(row) == 1 and row[0].id not in was and lies_alone(row[0], lying)
    )


def pass_unseen(state: State, *, pressed: bool = True) -> State:
    """With no camera the referee is still a clock. It counts a draw, as too high a count ends no game."""
    game = state.record
    unseen = TurnEnded(
        game.to_play,
        TurnOutcome.UNSEEN,
        game.table,
        drawn=owed_for_no_play(game) if state.device.has_camera else 0,
        pressed=pressed,
    )
    return _end_turn(state.having(replace(state.look, picture=None, hints=())), unseen)


def _end_turn(state: State, ending: TurnEnded) -> State:
    now, account = state.turn, on_record(state.trail)
    pressed_at = state.now if now.pressed_at is None else now.pressed_at
    ending = replace(
        ending,
        seconds=round(now.clock.spent(state.now), 1),
        timed_out=now.timed_out and not now.finished,
        pressed=ending.pressed and not now.timed_out,
        at=round(pressed_at - state.game_began, 2),
        bearings=tuple(round(bearing, 2) for bearing in account.bearings[-BEARINGS_KEPT:]),
    )
    after = note(state, ending)
    turns = after.record.turns
    if len(turns) > 1 and turns[-1].untouched_time_out and turns[-2].untouched_time_out:
        state = notify(
            move_on(note(state, *taking_back(state.record))), "table", Message("play.two_time_outs")
        )
        return turn.pause(state, Message("play.nobody_plays"))
    drawn = turns[-1].drawn
    trail = learned(state.trail, len(state.record.playing), drawn == 1 and ending.outcome is TurnOutcome.DREW)
    if in_doubt := not now.calls_out and last_tile.is_in_doubt(after.having(trail)):
        after = note(after, PlayedOn(asking=True))
    if after.record.ended:
        return end_game(say(after, signals.ACCEPTED.at(ending.seat)))
    game = after.record
    owing = (ending.seat, drawn) if drawn > (account.drew != "nothing") else None
    after = move_on(after).having(begin(game, pressed_at, trail, owing))
    if now.calls_out and game.may_be_out(ending.seat):
        return turn.go_out(say(after, signals.ACCEPTED.at(ending.seat)), ending.seat)
    if in_doubt:
        return last_tile.ask(say(after, signals.ACCEPTED.at(ending.seat)))
    if now.finished and not game.turns[-1].failed:  # any draw has been made, so only the lights change
        return say(after, signals.whose_turn(game.to_play))
    return say(after, _verdict_signal(game, state.device.has_camera))


def _verdict_signal(game: Game, has_camera: bool) -> Signal:
    last, words = game.turns[-1], Message("play.to_play", name=game.name(game.to_play))
    if last.outcome is TurnOutcome.UNSEEN and has_camera:
        return signals.UNSEEN.at(game.to_play).saying(words)
    if last.outcome is not TurnOutcome.DREW or not last.drawn:
        return signals.ACCEPTED.at(game.to_play).saying(words)
    owed = signals.ACCEPTED.then(signals.draw(last.drawn)).at(last.seat)
    return owed.saying(sentences(Message("play.draws", name=game.name(last.seat), count=last.drawn), words))

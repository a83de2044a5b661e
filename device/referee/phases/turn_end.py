"""Ends turns: the record is made to say what the search has found, and the players hear of it.

`end_turn` is the one place where a turn ends, whatever ended it. A turn that the search has second thoughts
about is taken back and ended again.
"""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from device.hardware.panel.signal import Signal
from device.referee import seats
from device.referee.anchors import own_doing
from device.referee.following.beam import Following, Ranked
from device.referee.following.closing import as_ended, closed
from device.referee.following.history import Turn
from device.referee.following.hypothesis import Hypothesis
from device.referee.following.moves import touched
from device.referee.phases import racks
from device.referee.presenting import signals
from device.referee.presenting.headline import penalty_words, pointing_out
from device.referee.presenting.view import Phase
from device.referee.state import State, move_on, note, notify, say
from scoring import FoulKind
from scoring.record.facts import (
    Ended,
    Ending,
    Fact,
    Fouled,
    Pardoned,
    Picture,
    PileSeen,
    PlayedOn,
    RackShown,
    TileCorrected,
    TurnEnded,
    TurnOutcome,
    Undone,
)
from scoring.record.fold import standing
from scoring.record.game import Game
from scoring.record.layout import by_id, mended
from scoring.tiles import SHORTEST
from scoring.words.message import Message, sentences
from vision.verdict.assessment import Assessment

PLAIN = 0.85  # chosen: the chance at which the light and the clock move on, which can be taken back
OVER = 0.97  # chosen: and that at which a game is called over, which everybody hears


class Known(NamedTuple):
    """What the referee knows of a turn that it has answered for, and the search does not."""

    seconds: float  # on its clock
    timed_out: bool = False
    overruled: bool = False
    picture: Picture | None = None


def _known_of(fact: TurnEnded) -> Known:
    return Known(fact.seconds, fact.timed_out, fact.overruled, fact.picture)


def owed_for_no_play(game: Game) -> int:
    """The draw of a player who leaves the table as it was."""
    if game.rules.discards:
        return 0
    only_too_low = all(
        not fouled.timed_out and all(foul.kind is FoulKind.OPENING_TOO_LOW for foul in fouled.fouls)
        for fouled in game.fouls
    )
    return game.rules.draw_after_no_play if only_too_low else game.rules.draw_after_failed_turn


def leading(following: Following) -> Ranked:
    """The likeliest hypothesis, but until an ending is nearly certain, the same last turn with none."""
    if following.chance(lambda one: one.ending) > OVER:
        return following.best
    last = following.best.history.turn if following.best.hypothesis.ending else None

    def is_another_turn(one: Ranked) -> bool:
        turn = one.hypothesis.turn
        laid = len(turn.table.tiles) - len(turn.start.tiles)
        return not (last and last.laid and (turn.seat, laid) == (last.seat, last.laid))

    return min((one for one in following.ranked if not one.hypothesis.ending), key=is_another_turn)


def keep_up(state: State, found: Assessment | None) -> State:
    """Records what has plainly happened, with nobody asking."""
    following, before = state.search, state.record
    lead = leading(following)
    plain = following.chance(lambda one: _present(one) == _present(lead.hypothesis)) > PLAIN
    if not state.in_play and not state.dealing and following.chance(lambda one: not one.ending) > OVER:
        state = seats.back_in_the_game(state)
    elif state.phase is Phase.LOBBY:  # whoever went there has taken the game for over
        return own_doing(racks.take_shown(state, lead.hypothesis, found)) if plain and before.needs else state
    # Where it cannot be told whose turn it is, it may still be plain that it is no longer the lit seat's.
    if not plain and following.chance(lambda one: _is_as_recorded(state, one)) > 1 - PLAIN:
        return state
    state = record(state, lead, found)
    moved_on = state.in_play and (len(before.turns), before.ended) != (len(state.record.turns), None)
    if state.in_play and (pointed := _newly_pointed_out(before, state.record)):
        return say(state, signals.CORRECTED.at(state.record.to_play).saying(pointed))
    return say(state, signals.whose_turn(state.record.to_play)) if moved_on else state


def _is_as_recorded(state: State, one: Hypothesis) -> bool:
    game, turn = state.record, one.turn
    if one.ending or game.ended:
        return bool(one.ending and game.ended and one.ending.out == game.ended.out)
    seat, start = (game.after(turn.seat), turn.table) if turn.accepted else (turn.seat, turn.start)
    return seat == game.to_play and len(start.tiles) == len(by_id(game.table))


def _present(one: Hypothesis) -> tuple[object, ...]:
    if one.ending:
        return one.ending.out, len(one.ending.table.tiles)
    return one.stage, one.turn.seat, one.turn.start.key


def _newly_pointed_out(before: Game, game: Game) -> str:
    earlier = {(turn.seat, turn.at) for turn in before.turns if turn.pointed_out}
    fresh = [turn for turn in game.turns[-len(game.order) :] if turn.pointed_out]
    return pointing_out(game) if any((turn.seat, turn.at) not in earlier for turn in fresh) else ""


def record(state: State, lead: Ranked, found: Assessment | None, last: Known | None = None) -> State:
    """Makes the record's turns since the anchor this hypothesis's, and goes to where the game then stands.

    `last` has what only the referee knows of the open turn, if that is being accepted now.
    """
    before, one, anchor = state.record, lead.hypothesis, state.search.anchor
    turns: list[Turn | None] = list(lead.history.turns())
    if one.turn.accepted and not one.ending:
        turn = as_ended(anchor, one._replace(histories=(lead.history,)))
        turns.append(None if turn.fouls and last is None else turn)  # its player is at it again
    state = _rewritten(state, turns, found, last)
    tops = {pile[-1].id for pile in state.record.deal.piles.values() if pile}
    deal = closed(anchor, one).deal if one.turn.accepted else one.deal
    for seat, pile in () if one.ending or turns[-1:] == [None] else deal.piles.items():
        if pile and pile[-1].id not in tops:
            state = note(state, PileSeen(seat, pile[-1]))
    state = own_doing(_with_ending(state, one))
    game = state.record
    if game.ended:
        if last:
            state = say(state, signals.ACCEPTED.at(game.turns[-1].seat))
        state = racks.end_game(state) if game.ended != before.ended or state.in_play else state
        return own_doing(racks.take_shown(state, one, found))
    went_on = before.turns[-1:] != game.turns[-1:] and before.turns and before.turns[-1].timed_out
    if (
        last
        or went_on
        or before.ended
        or (before.to_play, len(before.turns)) != (game.to_play, len(game.turns))
    ):
        same_player = not last and not went_on and not before.ended and before.to_play == game.to_play
        if not (same_player and (state.in_dispute or len(game.turns) < len(before.turns))):
            return move_on(state)
    return state


def _rewritten(
    state: State, turns: Sequence[Turn | None], found: Assessment | None, last: Known | None
) -> State:
    """From the first turn that differs. `None` leaves the record's own."""
    facts = standing(state.record.facts)
    ends = [(at, fact) for at, fact in facts.items() if isinstance(fact, TurnEnded)][
        state.search.anchor.turns :
    ]
    same = 0
    while same < min(len(ends), len(turns)) and ((turn := turns[same]) is None or _is(turn, ends[same][1])):
        same += 1
    stale: dict[int, Fact] = {}
    if same < len(ends):
        first = max((at for at, _ in ends[:same]), default=state.search.anchor.fact)
        kinds = (TurnEnded, Fouled, Pardoned, Ended, PlayedOn, PileSeen)
        stale = {at: fact for at, fact in facts.items() if at > first and isinstance(fact, kinds)}
        stale |= {
            at: fact
            for at, fact in facts.items()
            if at > first and isinstance(fact, RackShown) and fact.in_view is not None
        }
        state = note(state, Undone(tuple(stale)))
    old = [fact for fact in stale.values() if isinstance(fact, TurnEnded)]
    revisions = [revision for fact in old for revision in fact.revisions]
    revisions += revisions_of(found) if found and found.sure else []
    fresh = [turn for turn in turns[same:] if turn]
    fouls = _fouls_by_turn(stale, fresh, state.record)
    for number, turn in enumerate(fresh):
        own = fouls.get(number)
        was = next((fact for fact in old if (fact.seat, fact.at) == (turn.seat, round(turn.at, 2))), None)
        known = last if turn is turns[-1] and last else _known_of(was) if was else None
        if turn is turns[-1] and found and not touched(turn.table, found.table):
            turn = turn._replace(table=found.table)  # the same rows, as they are now read
        state, revisions = end_turn(note(state, *own) if own else state, turn, known, revisions), []
    return note(state, *fouls[len(fresh)]) if fouls.get(len(fresh)) else state


def revisions_of(found: Assessment | None) -> list[TileCorrected]:
    return [TileCorrected(one.id, one.tile) for one in found.revisions] if found else []


def _fouls_by_turn(stale: dict[int, Fact], turns: Sequence[Turn], game: Game) -> dict[int, list[Fact]]:
    """Each foul that was called or pardoned goes to a turn of its player, which may be the open one.

    That is one that began with no later tile on the table, and of those the one that ends nearest to its own.
    """
    seats = [*(turn.seat for turn in turns), game.after(turns[-1].seat) if turns else None]
    starts = [by_id(table).keys() for table in (game.table, *(turn.table for turn in turns))]
    times, called, found = [*(turn.at for turn in turns), math.inf], list[Fact](), dict[int, list[Fact]]()
    for fact in (*stale.values(), None):
        if isinstance(fact, Fouled | Pardoned):
            called.append(fact)
        elif (fact is None or isinstance(fact, TurnEnded)) and called:
            foul = called[0] if isinstance(called[0], Fouled) else None
            known = by_id((*foul.table, foul.missing)) if foul else {}
            own = [
                (
                    len(starts[at] - known) if foul else 0,
                    abs(times[at] - fact.at) if fact else -at,
                    at,
                )
                for at, whose in enumerate(seats)
                if whose in (foul and foul.seat, None)
            ]
            if own:
                found.setdefault(min(own)[2], []).extend(called)
            called = []
    return found


def _is(turn: Turn, fact: TurnEnded) -> bool:
    discards = [made and made.discard and made.discard.id for made in (turn.discarding, fact.discarding)]
    return (
        (turn.seat, turn.pressed, bool(turn.fouls)) == (fact.seat, fact.pressed, bool(fact.pointed_out))
        and (turn.missed is TurnOutcome.CAUGHT_UP) == (fact.outcome is TurnOutcome.CAUGHT_UP)
        and discards[0] == discards[1]
        and by_id(turn.table).keys() == by_id(fact.table).keys()
        and (round(turn.at, 2) == fact.at or (not turn.pressed and not fact.timed_out))
    )


def end_turn(state: State, turn: Turn, known: Known | None, revisions: Sequence[TileCorrected]) -> State:
    """Every turn ends here, whether by a press, a discard, the clock, an overrule or an inference."""
    game, at = state.record, round(turn.at, 2)
    table = mended(turn.table, {at: face for at, face in state.search.scene.mends.items() if face})
    played = len(by_id(table)) > len(by_id(game.table)) or turn.laid > game.rules.starter_extra_tile
    known = known or Known(round(max(0.0, at - (game.turns[-1].at if game.turns else 0.0)), 1))
    tried = any(len(by_id(fouled.table)) - len(by_id(game.table)) >= SHORTEST for fouled in game.fouls)
    withdrew = tried and not (played or turn.seat in game.opened or known.overruled or turn.missed)
    discarding = turn.discarding and replace(turn.discarding, withdrew=withdrew)
    return note(
        state,
        TurnEnded(
            turn.seat,
            turn.missed or (TurnOutcome.PLAYED if played else TurnOutcome.DREW),
            table,
            drawn=0 if played and not turn.missed else turn.owed,
            seconds=known.seconds,
            timed_out=known.timed_out,
            overruled=known.overruled,
            revisions=tuple(revisions),
            picture=known.picture,
            pressed=turn.pressed,
            at=at,
            discarding=discarding,
            inferred=not turn.noticed,
            pointed_out=turn.fouls,
        ),
    )


def _with_ending(state: State, one: Hypothesis) -> State:
    """A count of none, or an empty pool, ends the game only if the search agrees or every turn was called."""
    game, anchor = state.record, state.search.anchor
    if anchor.over or (one.ending and game.ended and game.ended.out == one.ending.out):
        return state
    facts = standing(game.facts)
    if said := [at for at, fact in facts.items() if isinstance(fact, Ended) and at > anchor.fact]:
        if game.ended and game.ended.out is None and not one.ending and _all_called(game):
            return state
        state = note(state, Undone(tuple(said)))
    if one.ending:
        out = one.ending.out
        return note(state, Ended(Ending.BLOCKED) if out is None else Ended(Ending.CALLED_OUT, out))
    counted = game.rules.strict_presses  # no turn has gone unseen
    if (ended := state.record.ended) and not (counted or (ended.out is None and _all_called(game))):
        return note(state, PlayedOn(asking=ended.out is not None))
    return state


def _all_called(game: Game) -> bool:
    last = game.turns[-len(game.playing) :]
    return all(turn.pressed or turn.timed_out or turn.discarding for turn in last)


def verdict_signal(state: State) -> Signal:
    """For the turn that has just been accepted."""
    game = state.record
    last, words = game.turns[-1], Message("play.to_play", name=game.name(game.to_play))
    if last.outcome is TurnOutcome.UNSEEN and state.device.has_camera:
        return signals.UNSEEN.at(game.to_play).saying(words)
    if charge := penalty_words(game):
        return signals.ACCEPTED.then(signals.draw(1)).at(last.seat).saying(sentences(charge, words))
    if last.outcome is not TurnOutcome.DREW or not last.drawn:
        return signals.ACCEPTED.at(game.to_play).saying(sentences(pointing_out(game), words))
    owed = signals.ACCEPTED.then(signals.draw(last.drawn)).at(last.seat)
    draws = Message("play.draws", name=game.name(last.seat), count=last.drawn)
    return owed.saying(sentences(pointing_out(game), draws, words))


def with_news(state: State) -> State:
    caught_up = state.record.turns[-1].outcome is TurnOutcome.CAUGHT_UP
    return notify(state, "table", Message("play.caught_up") if caught_up else None)

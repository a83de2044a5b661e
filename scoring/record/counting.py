"""Counts the facts that stand, one after another, into a tally."""

from dataclasses import replace

from scoring.record import facts
from scoring.record.facts import Correction, Ended, Ending, Fact, Fouled, RackShown, TurnEnded
from scoring.record.judging import judge
from scoring.record.layout import Layout, by_id, mended
from scoring.record.tally import Tally
from scoring.record.turn_counting import count_turn
from scoring.turn.verdict import FoulKind


def count_fact(tally: Tally, number: int, fact: Fact) -> None:
    if isinstance(fact, Correction):
        tally.corrections[number] = fact
    match fact:
        case TurnEnded():
            _play_on(tally)
            _ignore_denied(tally, fact.table)
            count_turn(tally, fact)
        case Fouled():
            _foul(tally, fact)
        case facts.Pardoned():
            tally.fouls = ()
        case facts.LeftOver():
            tally.ignored |= {placed.id: placed for placed in fact.tiles}
        case facts.CountStated():
            _state_count(tally, fact)
        case facts.OpeningStated():
            (tally.opened.add if fact.opened else tally.opened.discard)(fact.seat)
            tally.fouls = tuple(fouled for fouled in tally.fouls if _is_earned(tally, fouled))
            tally.told = tally.told.stating(facts.Stated(fact.seat, opened=fact.opened))
            tally.unseen = replace(tally.unseen, presumed_open=tally.unseen.presumed_open - {fact.seat})
        case facts.Stated():
            tally.told = tally.told.stating(fact)
        case facts.Finished():
            tally.told = tally.told.finishing(fact)
        case facts.Unwatched():
            tally.unseen = replace(tally.unseen, unwatched=True)
        case Ended():
            if fact.how is Ending.BLOCKED or (fact.how is Ending.CALLED_OUT and tally.may_be_out(fact.out)):
                tally.ended = fact
        case facts.PlayedOn():
            _play_on(tally)
            tally.passes, tally.played_on = 0, True
            tally.asked_if_out = len(tally.turns) - 1 if fact.asking else None
            for seat, count in tally.counts.racks.items():
                tally.counts.set(seat, max(1, count))
        case RackShown():
            _rack(tally, fact)
        case facts.Seated(player):
            tally.players[player.seat] = player
        case facts.Left(seat):
            tally.left.add(seat)
            tally.leavings.append((number, seat))
            tally.passes = 0
        case facts.ClockSet():
            tally.clock = fact
        case facts.Turned():
            tally.deal = replace(tally.deal, turned=fact)
        case facts.PileSeen(seat, top):
            tally.deal = tally.deal.with_top(seat, top)
        case facts.TwinShown(seat):
            tally.deal = replace(tally.deal, twins=tally.deal.twins | {seat})
        case facts.HandPriced(seat):
            tally.ended, tally.deal = Ended(Ending.CALLED_OUT, seat), replace(tally.deal, priced=fact)
        case facts.Abandoned():
            tally.abandoned = True


def _state_count(tally: Tally, fact: facts.CountStated) -> None:
    tally.counts.set(fact.seat, fact.count)
    tally.counted_at[fact.seat], tally.asked_if_out = len(tally.turns), None
    tally.told = tally.told.stating(facts.Stated(fact.seat, count=fact.count))
    tally.counted_out |= set(fact.pending)
    tally.counted_drawn = fact.owed if fact.drawn else tally.counted_drawn
    if fact.count and tally.ended and tally.ended.out == fact.seat:
        tally.ended = None


def _rack(tally: Tally, fact: RackShown) -> None:
    earlier = tally.racks.pop(fact.seat, None)  # so that they stay in the order of showing
    tally.racks[fact.seat] = replace(fact, picture=fact.picture or (earlier.picture if earlier else None))


def _play_on(tally: Tally) -> None:
    """Whatever was shown for an ending that did not hold is forgotten."""
    tally.ended = None
    tally.deal = replace(tally.deal, priced=None) if tally.deal.priced else tally.deal
    tally.racks = {seat: rack for seat, rack in tally.racks.items() if seat in tally.left}
    tally.told = tally.told.only_of(tally.left)


def _foul(tally: Tally, fact: Fouled) -> None:
    _ignore_denied(tally, fact.table)
    if not (tally.mends.faces or tally.mends.given or tally.mends.retracted) or _is_earned(tally, fact):
        tally.fouls = (*tally.fouls, fact)
    else:
        tally.unearned = True


def _is_earned(tally: Tally, fact: Fouled) -> bool:
    """Whether it is a foul still, after the corrections. The table does not show a misused discard."""
    table, rules = mended(fact.table, tally.mends.faces), tally.rules_for(fact.seat)
    again = judge(tally.table, table, rules, fact.seat in tally.opened)
    return bool(again.fouls) or any(foul.kind is FoulKind.DISCARD_MISUSED for foul in fact.fouls)


def _ignore_denied(tally: Tally, table: Layout) -> None:
    if tally.mends.denied:
        tally.ignored |= {at: placed for at, placed in by_id(table).items() if at in tally.mends.denied}

"""A turn that has ended goes in, and is added to the tally: its tiles, draw, discard and outcome."""

from itertools import takewhile

from scoring.record.deal import corrected, is_wasteful
from scoring.record.facts import TurnEnded, TurnOutcome
from scoring.record.layout import by_id, faces, mended
from scoring.record.owners import add_to_last_turn, open_if_enough, share_out
from scoring.record.table_changes import follow
from scoring.record.tally import Tally
from scoring.record.turn import Turn
from scoring.turn.laying import after_opening


def count_turn(tally: Tally, fact: TurnEnded) -> None:
    tally.leavings, tally.played_on = [], False
    tally.fouls = tuple(fouled for fouled in tally.fouls if fouled.seat == fact.seat)
    change = follow(
        tally.table,
        mended(fact.table, tally.mends.faces),
        may_take=fact.overruled or tally.rules.swap_wild or bool(fact.pointed_out),
    )
    seat, seen = fact.seat, fact.outcome in (TurnOutcome.PLAYED, TurnOutcome.DREW)
    tally.owners |= {new: tally.owners[old] for old, new in change.renumbered if old in tally.owners}
    tally.unseen = tally.unseen.after_turn(seat, fact.outcome, tally.opened)
    discarding = fact.discarding and corrected(
        fact.discarding, tally.mends.faces, change.table, tally.rules, afresh=_is_judged_afresh(tally, fact)
    )
    if discarding:
        tally.deal = tally.deal.after(seat, discarding, tally.rules)
        if discarding.opening:
            tally.rules = after_opening(faces(tally.table), faces(change.table), tally.rules)
    # A turn takes one tile and discards one, but a starter with a tile more only discards.
    extra = tally.rules.starter_extra_tile and not tally.turns and seat == tally.order[0]
    tally.counts.add(seat, len(change.taken) - extra)
    tally.counts.in_view = (
        sum(map(len, change.table)) + tally.deal.lying + (tally.rules.turned_tile != "none")
    )
    own = share_out(tally, change.new, seat if seen else None, seat, change.table)
    for placed in change.taken:
        tally.laid[seat] = max(0, tally.laid[seat] - tally.rules.value([placed.tile]))
    taken_back = tally.counted_out - {placed.id for placed in change.new}
    tally.counted_out = frozenset()
    tally.counts.set(seat, tally.counts.racks[seat] + len(taken_back))
    if fact.outcome is TurnOutcome.CAUGHT_UP:
        # Anyone whose turn the camera missed may have opened, and must not be called for it later.
        unseen = takewhile(lambda turn: turn.outcome is TurnOutcome.UNSEEN, reversed(tally.turns))
        tally.opened |= {seat, *(turn.seat for turn in unseen)}

    early = tally.early.pop(seat, ())
    if early and tally.fouls and not own:  # a failed turn laid nothing, and keeps its penalty
        add_to_last_turn(tally, seat, early, change.table)
        early = ()
    played, outcome, owed = (*early, *own), fact.outcome, fact.drawn
    if tally.unearned and not tally.fouls and tally.asks:  # and so did its penalty
        owed = min(owed, tally.rules.draw_after_no_play)
    if played:
        tally.asked_if_out = None
        outcome, owed = TurnOutcome.PLAYED if seen else outcome, 0
        if len(own) == len(change.new) and not early:
            tally.opened.add(seat)  # the turn is as it was judged
        open_if_enough(tally, seat, played, change.table)
    elif outcome is TurnOutcome.PLAYED:  # its tiles were another's, or never there
        outcome, owed = TurnOutcome.DREW, 0 if discarding else tally.rules.draw_after_no_play
    tally.passes = tally.passes + 1 if outcome is TurnOutcome.DREW and not tally.counts.pool else 0
    tally.counts.add(seat, -min(tally.counted_drawn, owed))
    drawn, tally.counted_drawn = tally.counts.draw(seat, owed), 0
    tally.turns.append(
        Turn(
            seat=seat,
            outcome=outcome,
            table=change.table,
            played=played,
            drawn=drawn,
            seconds=fact.seconds,
            fouls=tally.fouls,
            timed_out=fact.timed_out,
            overruled=fact.overruled,
            picture=fact.picture,
            pressed=fact.pressed,
            at=fact.at,
            discarding=discarding,
            inferred=fact.inferred,
            pointed_out=fact.pointed_out,
        )
    )
    tally.fouls, tally.unearned = (), False


def _is_judged_afresh(tally: Tally, fact: TurnEnded) -> bool:
    """Whether a person has since changed what the discard's penalty rests on.

    One that was let off although it was wasteful as it was seen rested on an inference, and stays free.
    """
    if not tally.asks or fact.discarding is None or fact.discarding.discard is None:
        return False
    if fact.discarding.discard.id in tally.mends.said:
        return True
    turned = tally.deal.turned.tile if tally.deal.turned else None
    changed = turned != tally.mends.turned or not tally.mends.said.isdisjoint(by_id(fact.table))
    return changed and not is_wasteful(fact.discarding, fact.table, tally.rules.with_indicator(turned))

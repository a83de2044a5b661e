"""What becomes of the hypotheses when the record, a call or the camera's return overrules them."""

import math
from collections.abc import Sequence
from dataclasses import replace

from device.referee.following import costs
from device.referee.following.evidence import Anchor, Called
from device.referee.following.habits import Habits
from device.referee.following.history import History
from device.referee.following.hypothesis import Ending, Hypothesis, OpenTurn
from device.referee.following.piles import is_known, pile_under
from device.referee.following.scene import Scene


def first_hypothesis(anchor: Anchor, scene: Scene) -> Hypothesis:
    start = Scene(anchor.table, anchor.deal.in_view)
    seat = anchor.order[0] if anchor.seat is None else anchor.seat
    handled = scene.key != start.key
    return Hypothesis(
        0.0,
        (History(0.0, anchor.counts, anchor.pool),),
        anchor.habits or Habits(),
        OpenTurn(
            seat, start, scene, anchor.at, int(not handled), handled, blind=anchor.blind, missed=anchor.blind
        ),
        anchor.opened,
        anchor.deal,
        "over" if anchor.over else "dealing" if anchor.seat is None else "playing",
        Ending(anchor.out, start) if anchor.over else None,
    )


def anchored(recorded: History, beam: Sequence[Hypothesis], anchor: Anchor, scene: Scene) -> list[Hypothesis]:
    """One hypothesis, which has the record's turns. It keeps its habits, and its doubts about the counts."""
    fresh = first_hypothesis(anchor, scene)
    alike = (one for one in beam if one.stage == fresh.stage)
    old = next(
        (one for one in alike if one.ending or one.turn.accepted or one.turn.seat == anchor.seat), beam[0]
    )
    histories = [
        History(
            max(past.cost, 0.01),
            tuple(
                now + then - chosen
                for now, then, chosen in zip(anchor.counts, past.counts, recorded.counts, strict=True)
            ),
            max(0, anchor.pool + past.pool - recorded.pool),
        )
        for past in beam[0].histories
        if past.counts != recorded.counts and not anchor.counted
    ]
    fresh = fresh._replace(habits=old.habits, histories=(*fresh.histories, *histories))
    if old.ending and fresh.ending:
        return [fresh._replace(ending=fresh.ending._replace(brought=old.ending.brought))]
    if anchor.afresh or old.stage != "playing" or old.turn.accepted or old.turn.seat != anchor.seat:
        return [fresh]
    turn = old.turn._replace(start=fresh.turn.start, table=scene if old.turn.handled else fresh.turn.start)
    return [fresh._replace(turn=turn, strays=old.strays, knocked=old.knocked)]


def called(beam: Sequence[Hypothesis], call: Called) -> list[Hypothesis]:
    """A foul is called only where it is sure whose turn it is, so no other hypothesis outlives it.

    A play that is accepted speaks against every ending before it.
    """

    def told(one: Hypothesis) -> Hypothesis:
        if call.accepted:
            turn = one.turn._replace(accepted=True, called=False, settled=one.turn.called)
            return one._replace(turn=turn._replace(owed=call.owed, waits=0))
        pressed = None if call.foul else one.turn.pressed
        return one._replace(turn=one.turn._replace(called=True, pressed=pressed, by_clock=False, waits=0))

    own = [one for one in beam if one.stage == "playing" and one.turn.seat == call.seat]
    if call.foul and own:
        return [told(one) for one in own if one.turn.start.key == own[0].turn.start.key]
    table = own[0].turn.table.key if own and own[0].turn.handled and call.accepted else None
    others = (
        one.paying(costs.BUILT_ON) if table and one.ending and one.ending.table.key != table else one
        for one in beam
        if not any(one is mine for mine in own)
    )
    return [*map(told, own), *others]


def resumed(one: Hypothesis, last: float, at: float) -> Hypothesis:
    """After a pause that began with the `last` evidence. A restart does not know how long it has lasted.

    So its length counts for nothing, and the players are taken to have waited as long as they usually do.
    """
    habits = one.habits._replace(watched=one.habits.watched - (at - last))
    return one._replace(
        habits=habits, turn=one.turn._replace(since=at - math.exp(habits.waits.mean)), resumed=at
    )


def blinded(one: Hypothesis) -> Hypothesis:
    return one._replace(turn=one.turn._replace(blind=True, missed=one.turn.missed or not one.turn.accepted))


def regained(one: Hypothesis, before: Scene, scene: Scene) -> Hypothesis:
    """The camera is back. Whatever is new may be anyone's, and goes with the open turn as nobody's."""
    turn, deal, changed = one.turn, replace(one.deal, on_offer=None), before.key != scene.key
    for top in scene.lone:
        if (pile := pile_under(deal, top)) is not None and not is_known(deal, top):
            own = pile == turn.seat and not turn.accepted and turn.pressed is not None
            turn, deal = (turn._replace(discard=top), deal) if own else (turn, deal.with_top(pile, top))
    turn = turn._replace(table=scene, caught_up=changed, waits=0 if changed else turn.waits)
    return one._replace(turn=turn._replace(blind=False, missed=turn.missed and turn.accepted), deal=deal)

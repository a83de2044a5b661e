"""The search itself: a beam of hypotheses, and the one step that extends it by a piece of evidence.

    following = begin(anchor)
    following = follow(following, Sighted(at=7.5, rows=..., reaches=...))
    following.best.hypothesis.turn.seat   # whose turn it is
    following.best.history.turns()        # and all that came before

It is a fold, so the stored evidence gives the same beam again after a restart.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from itertools import chain
from typing import NamedTuple

from device.referee.following import costs, racks, turns
from device.referee.following.anchoring import anchored, blinded, called, first_hypothesis, regained, resumed
from device.referee.following.closing import (
    closed,
    cost_of_disorder,
    game_over,
    is_first_of_starter,
    loose_tiles,
    verdict_of,
)
from device.referee.following.evidence import Anchor, Called, Evidence, Pressed, Resumed, Retracted, Sighted
from device.referee.following.habits import logarithm
from device.referee.following.history import BEAM_DEPTH, History, cost_of_miscount
from device.referee.following.hypothesis import Hypothesis
from device.referee.following.moves import Move, assignments
from device.referee.following.pruning import cost_of_silence, least_cost, pruned
from device.referee.following.scene import SAME_PLACE, Scene, apart
from device.referee.following.sides import BRIEF, RIM, is_at_work
from scoring.record.layout import Placed, by_id, mended
from vision.tiles.observation import CONFIDENT
from vision.verdict.assessment import Assessment, Reach

# Assumed: seconds after a reach in which its hand may still lie over what it has done; twice that in a doubt.
LINGERING = 3.0


class Ranked(NamedTuple):
    """A hypothesis, with all that speaks against it just now."""

    cost: float
    history: History  # its likeliest
    hypothesis: Hypothesis


@dataclass(frozen=True, slots=True)
class Following:
    evidence: tuple[Evidence, ...]
    anchor: Anchor  # the latest
    scene: Scene  # the table as it was last seen
    ranked: tuple[Ranked, ...]  # the likeliest first
    at: float
    size: tuple[int, int] | None = None
    last_arm: Reach | None = None
    unanchored: "Following | None" = None  # as it was before the anchor, while nothing has followed that

    @property
    def best(self) -> Ranked:
        return self.ranked[0]

    @property
    def near(self) -> list[Ranked]:
        """Without those that are only kept in reserve."""
        return [one for one in self.ranked if one.cost < self.best.cost + BEAM_DEPTH]

    def chance(self, that: Callable[[Hypothesis], object]) -> float:
        weights = [(math.exp(self.best.cost - one.cost), that(one.hypothesis)) for one in self.ranked]
        return sum(weight for weight, so in weights if so) / sum(weight for weight, _ in weights)


def begin(anchor: Anchor) -> Following:
    scene = Scene(anchor.table, anchor.deal.in_view)
    return _ranking(Following((anchor,), anchor, scene, (), anchor.at), [first_hypothesis(anchor, scene)])


def sighting(
    following: Following,
    found: Assessment | None,
    reaches: Sequence[Reach],
    at: float,
    began: float,
    press: Pressed | None,
) -> Sighted:
    """What the camera reports, as evidence for a game that `began` then. With no `found`, it is out."""
    if found is None:
        return Sighted(at - began, None, press=press)
    arms = tuple(
        replace(reach, began=reach.began - began, ended=reach.ended - began, depth=min(reach.depth, 2 * RIM))
        for reach in reaches
        if reach.ended > began
    )
    last = following.scene
    ids = by_id((*found.table, found.lone)).keys()
    if found.flawed or (found.obstructed and ids < by_id((*last.rows, last.lone)).keys()):  # they are covered
        return Sighted(at - began, tuple(range(len(last.rows))), last.lone, arms, sure=False, press=press)
    # A pile is still a pile when a meld is laid beside it.
    tops = [row for row in found.table if len(row) == 1 and any(apart(row[0], old) < 1 for old in last.lone)]
    places = {row[0].id: at for at, row in enumerate(last.rows)}
    rows = tuple(
        was if (was := places.get(row[0].id)) is not None and _as_it_was(row, last.rows[was]) else row
        for row in found.table
        if row not in tops
    )
    revisions = tuple((one.id, one.tile) for one in found.revisions)
    lone = (*found.lone, *chain(*tops))
    return Sighted(at - began, rows, lone, arms, revisions, found.sure, found.size, press)


def _as_it_was(row: Sequence[Placed], earlier: Sequence[Placed]) -> bool:
    return len(row) == len(earlier) and all(
        (now.id, now.tile, now.confidence < CONFIDENT) == (then.id, then.tile, then.confidence < CONFIDENT)
        and apart(now, then) < SAME_PLACE / 2
        for now, then in zip(row, earlier, strict=True)
    )


def replayed(evidence: Sequence[Evidence]) -> Following:
    assert isinstance(evidence[0], Anchor)
    return reduce(follow, evidence[1:], begin(evidence[0]))


def follow(following: Following, evidence: Evidence) -> Following:
    before = following
    following = replace(following, evidence=(*following.evidence, evidence), unanchored=None)
    beam = [one.hypothesis for one in following.ranked]
    match evidence:
        case Sighted():
            return _sighted(following, beam, evidence)
        case Called():
            return _ranking(following, called(beam, evidence))
        case Anchor():
            faces = {placed.id: placed.tile for row in evidence.table for placed in row}
            seen, ignored = following.scene, dict.fromkeys(placed.id for placed in evidence.ignored)
            turn = beam[0].turn
            untouched = not (evidence.afresh or evidence.over) and (turn.accepted or not turn.handled)
            rows = evidence.table if untouched and turn.table.key == seen.key else seen.rows
            scene = Scene(mended(rows, faces | ignored), seen.lone, seen.sure, {**seen.mends, **faces})
            following = replace(following, anchor=evidence, scene=scene, at=evidence.at, unanchored=before)
            return _ranking(following, anchored(before.best.history, beam, evidence, scene))
        case Retracted():
            return replace(before.unanchored or before, evidence=following.evidence)
        case Resumed(at):
            beam = [resumed(one, following.at, at) for one in beam]
            return _ranking(replace(following, at=at), beam)


def _sighted(following: Following, beam: list[Hypothesis], sighted: Sighted) -> Following:
    anchor, before, press = following.anchor, following.scene, sighted.press
    following = replace(following, at=max(following.at, sighted.at), size=sighted.size or following.size)
    if sighted.rows is None:
        beam = list(map(blinded, beam))
        return _ranking(following, _pressed(anchor, beam, press, before) if press else beam)
    rows = tuple(before.rows[row] if isinstance(row, int) else row for row in sighted.rows)
    faces = {placed.id: placed.tile for row in rows for placed in row}
    scene = Scene(rows, sighted.lone, sighted.sure, {**before.mends, **dict(sighted.revisions), **faces})
    arms, last = sighted.reaches, following.last_arm
    lingers = last and sighted.at < last.ended + LINGERING * (1 if before.sure or press else 2)
    if last and lingers and scene.key != before.key and not any(map(is_at_work, arms)):
        arms = (replace(last, began=max(last.began, last.ended - BRIEF)), *arms)
    if beam[0].turn.blind:
        beam = _pressed(anchor, beam, press, before) if press else beam
        if any(map(is_at_work, arms)):  # the next player has been at work since
            beam = [closed(anchor, one) if one.turn.accepted and not one.ending else one for one in beam]
        beam = [regained(one, before, scene) for one in beam]
    else:
        unseen_at = max(beam[0].turn.since, min(sighted.at, press.at) if press else sighted.at)
        ways = assignments(before, scene, arms, unseen_at, anchor.rules[0], last)
        beam = [
            one.paying(cost)
            for cost, moves in ways
            for one in _after(anchor, beam, moves, press, before, scene)
        ]
    beam = pruned((_with_closer_look(one, before, scene) for one in beam), following.at)
    beam = [racks.with_arms(one, before, scene, arms) for one in beam]
    least = least_cost(beam)
    ends = (over for one in beam if scene.sure for over in game_over(anchor, one, least))
    following = replace(following, scene=scene, last_arm=arms[-1] if arms else last)
    return _ranking(following, pruned([*beam, *ends], following.at))


def _after(
    anchor: Anchor,
    beam: list[Hypothesis],
    moves: Sequence[Move],
    press: Pressed | None,
    before: Scene,
    scene: Scene,
) -> list[Hypothesis]:
    """The moves of one sighting, with its press among them where a late picture would put it."""
    lag = beam[0].habits.lag
    for at, move in enumerate(moves):
        if press and move.bearing is not None and all(it.began > press.at + lag for it in moves[at:]):
            beam, press = _pressed(anchor, beam, press, scene if before.key == scene.key else before), None
        beam, before = _moved(anchor, beam, move), move.scene
    return _pressed(anchor, beam, press, scene) if press else beam


def _with_closer_look(one: Hypothesis, before: Scene, scene: Scene) -> Hypothesis:
    """The table that the player left is the one that lies there, as it is now read."""
    turn = one.turn
    same = turn.table.key == scene.key or turn.table.tiles.keys() == before.tiles.keys() == scene.tiles.keys()
    if not same or turn.waits or (turn.table.key != scene.key and before.key != turn.table.key):
        return one
    if turn.table.key != scene.key and mended(turn.table.rows, scene.mends) == turn.table.rows:
        return one  # somebody else has moved them
    lone = turn.table.lone if turn.ended else scene.lone
    return one._replace(turn=turn._replace(table=Scene(scene.rows, lone, scene.sure, scene.mends)))


def _moved(anchor: Anchor, beam: Sequence[Hypothesis], move: Move) -> list[Hypothesis]:
    least, found = least_cost(beam), list[Hypothesis]()
    for one in beam:
        if one.ending:
            found.append(racks.after_move(anchor, one, move))
            continue
        found += turns.after_move(anchor, one, move, least + BEAM_DEPTH + costs.UNNOTICED_FOUL)
        if move.touched or move.dropped:
            found += (racks.after_move(anchor, over, move) for over in game_over(anchor, one, least))
    return pruned(found, move.ended)


def _pressed(anchor: Anchor, beam: Sequence[Hypothesis], press: Pressed, scene: Scene) -> list[Hypothesis]:
    limit, found = least_cost(beam) + BEAM_DEPTH, list[Hypothesis]()
    for one in beam:
        if one.ending:
            found.append(racks.after_press(one, press, scene))
        else:
            found += turns.after_press(anchor, one, press, scene, limit)
    return pruned(found or beam, press.at)


def _ranking(following: Following, beam: Sequence[Hypothesis]) -> Following:
    ranked = sorted((_ranked(following, one) for one in beam), key=lambda one: one.cost)
    near = [one for one in ranked if one.cost < ranked[0].cost + BEAM_DEPTH]
    # The best of each stage stays, so that an ending can be taken back, or be seen late.
    stages = {one.hypothesis.stage: one for one in reversed(ranked) if one.hypothesis.stage != "dealing"}
    spare = (one for one in stages.values() if one.cost >= ranked[0].cost + BEAM_DEPTH)
    return replace(following, ranked=(*near, *spare))


def _ranked(following: Following, one: Hypothesis) -> Ranked:
    """With what it costs that nothing more has happened yet, and that the table is as it is."""
    anchor, turn = following.anchor, one.turn
    if one.ending:
        cost, history, one = racks.weigh(anchor, one, following.scene, following.size, following.at)
        return Ranked(one.cost + cost, history, one)
    verdict = verdict_of(anchor, one)
    half_done = turn.handled and not turn.ended and (verdict.fouls or anchor.rules[0].discards)
    cost = cost_of_silence(one, following.at)
    if half_done:
        idle = one.habits.gaps.beyond(logarithm(following.at - turn.since))
        cost = min(max(cost, -math.log(idle)), costs.STUCK)
    cost += costs.FOUL * bool(turn.discard and verdict.fouls and turn.pressed is None and not turn.called)
    if turn.table.key != following.scene.key:
        one_now = one._replace(turn=turn._replace(table=following.scene))
        cost += cost_of_disorder(one_now, verdict_of(anchor, one_now))
    else:
        cost += cost_of_disorder(one, verdict)
    # Nobody puts down more tiles than they have, and whoever has made a legal play has one left.
    needed = (len(turn.table.tiles) - len(turn.start.tiles)) * (not turn.caught_up)
    needed += is_first_of_starter(anchor, one) + (not (half_done or verdict.fouls))
    if anchor.rules[0].discards and half_done:  # one more has been taken, and one must be discarded
        needed += len(loose_tiles(one))
    more, history = min(
        (
            (past.cost + cost_of_miscount(max(0, needed - past.counts[turn.seat])), past)
            for past in one.histories
        ),
        key=lambda pair: pair[0],
    )
    return Ranked(one.cost + cost + more, history, one)

"""The search itself: a beam of hypotheses, and the one step that extends it by a piece of evidence.

    following = begin(anchor)
    following = follow(following, Sighted(at=7.5, rows=..., reaches=...))
    following.best.hypothesis.turn.seat   # whose turn it is
    following.best.history.turns()        # and all that came before

It is a fold, so the stored evidence gives the same beam again after a restart.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from typing import NamedTuple

from device.referee.following import costs, racks, turns
from device.referee.following.anchoring import anchored, blinded, called, first_hypothesis, regained
from device.referee.following.closing import cost_of_disorder, game_over, is_first_of_starter, verdict_of
from device.referee.following.evidence import Anchor, Called, Evidence, Pressed, Resumed, Retracted, Sighted
from device.referee.following.habits import logarithm
from device.referee.following.history import History, cost_of_miscount, merged
from device.referee.following.hypothesis import Hypothesis
from device.referee.following.moves import RIM, Move, assignments
from device.referee.following.scene import SAME_PLACE, Scene, apart
from scoring.record.layout import Placed, mended
from vision.tiles.observation import CONFIDENT
from vision.verdict.assessment import Assessment, Reach

BEAM_WIDTH = 10  # bounds the work
BEAM_DEPTH = 11.0  # a hypothesis that costs this much more than the best is dropped; beyond one miscount
LINGERING = 3.0  # assumed: seconds after a reach in which its hand may still lie over what it has done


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
    if found.flawed:
        return Sighted(at - began, tuple(range(len(last.rows))), last.lone, arms, sure=False, press=press)
    places = {row[0].id: at for at, row in enumerate(last.rows)}
    rows = tuple(
        was if (was := places.get(row[0].id)) is not None and _as_it_was(row, last.rows[was]) else row
        for row in found.table
    )
    revisions = tuple((one.id, one.tile) for one in found.revisions)
    return Sighted(at - began, rows, found.lone, arms, revisions, found.sure, found.size, press)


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
            beam = [one._replace(turn=one.turn._replace(since=at)) for one in beam]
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
    if beam[0].turn.blind:
        beam = _pressed(anchor, beam, press, before) if press else beam
        found = [regained(one, before, scene) for one in beam]
    else:
        found, lag = [], beam[0].habits.lag
        unseen_at = max(
            following.best.hypothesis.turn.since, min(sighted.at, press.at) if press else sighted.at
        )
        arms = sighted.reaches
        if (
            not arms
            and (last := following.last_arm)
            and scene.key != before.key
            and sighted.at < last.ended + LINGERING
        ):
            arms = (replace(last, began=last.ended),)
        following = replace(following, last_arm=arms[-1] if arms else following.last_arm)
        for cost, moves in assignments(before, scene, arms, unseen_at, anchor.rules[0]):
            early = [
                move for move in moves if not press or move.bearing is None or move.began <= press.at + lag
            ]
            some = reduce(lambda some, move: _moved(anchor, some, move), early, beam)
            if press:
                table = early[-1].scene if early else before
                some = _pressed(anchor, some, press, scene if table.key == scene.key else table)
            some = reduce(lambda some, move: _moved(anchor, some, move), moves[len(early) :], some)
            found += (one.paying(cost) for one in some)
    found = [
        racks.with_arms(_with_closer_look(one, before, scene), before, scene, sighted.reaches) for one in found
    ]
    found = _pruned(found)
    ends = (over for one in found for over in game_over(anchor, one, _least(found)) if scene.sure)
    return _ranking(replace(following, scene=scene), _pruned([*found, *ends]))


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


def _least(beam: Iterable[Hypothesis]) -> float:
    return min((one.cost for one in beam if not one.ending), default=0.0)


def _moved(anchor: Anchor, beam: Sequence[Hypothesis], move: Move) -> list[Hypothesis]:
    least = _least(beam)

    def explanations(one: Hypothesis) -> Iterator[Hypothesis]:
        if not one.ending:
            yield from turns.after_move(anchor, one, move, least + BEAM_DEPTH + costs.UNNOTICED_FOUL)
        for over in (
            [one] if one.ending else game_over(anchor, one, least) if move.touched or move.dropped else ()
        ):
            yield racks.after_move(anchor, over, move)

    return _pruned(after for one in beam for after in explanations(one))


def _pressed(anchor: Anchor, beam: Sequence[Hypothesis], press: Pressed, scene: Scene) -> list[Hypothesis]:
    found: list[Hypothesis] = []
    for one in beam:
        if one.ending:
            found.append(racks.after_press(one, press, scene))
        else:
            found += turns.after_press(anchor, one, press, scene, _least(beam) + BEAM_DEPTH)
    return _pruned(found or beam)


def _pruned(hypotheses: Iterable[Hypothesis]) -> list[Hypothesis]:
    """Like ones are merged. An ending is kept however dear, since the racks that bear it out come later."""
    ranked = sorted(hypotheses, key=lambda one: one.cost)
    least = next((one.cost for one in ranked if not one.ending), ranked[0].cost)
    groups: dict[tuple[object, ...], list[Hypothesis]] = {}
    for one in ranked:
        if one.cost < least + BEAM_DEPTH * (1 + bool(one.ending)):
            groups.setdefault(one.key, []).append(one)
    playing = [group for group in groups.values() if not group[0].ending][:BEAM_WIDTH]
    endings = [group for group in groups.values() if group[0].ending][: BEAM_WIDTH // 2]
    return [_merged(group) for group in (*playing, *endings)]


def _merged(group: Sequence[Hypothesis]) -> Hypothesis:
    if len(group) == 1 and not group[0].closed:
        return group[0]
    histories: list[History] = []
    for one in group:
        out = one.ending is not None and one.ending.out is not None
        for history in one.histories:
            if one.cost + history.cost > group[0].cost + BEAM_DEPTH and histories:
                break
            for turn in one.closed:
                history = history.then(turn, out=out and turn is one.closed[-1])
            histories.append(history._replace(cost=history.cost + one.cost))
    cost, kept = merged(histories)
    return group[0]._replace(cost=cost, histories=kept, closed=())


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
        cost, history, one = racks.weigh(anchor, one, following.scene, following.size)
        return Ranked(one.cost + cost, history, one)
    verdict = verdict_of(anchor, one)
    half_done = turn.handled and not turn.ended and (verdict.fouls or anchor.rules[0].discards)
    times = one.habits.gaps if half_done else one.habits.waits
    cost = -math.log(times.beyond(logarithm(following.at - turn.since)))
    if turn.table.key != following.scene.key:
        one_now = one._replace(turn=turn._replace(table=following.scene))
        cost += cost_of_disorder(one_now, verdict_of(anchor, one_now))
    else:
        cost += cost_of_disorder(one, verdict)
    laid = 0 if verdict.fouls or turn.caught_up or half_done else len(verdict.played) - len(verdict.freed)
    laid += is_first_of_starter(anchor, one)
    more, history = min(
        (
            (past.cost + cost_of_miscount(max(0, laid + 1 - past.counts[turn.seat])), past)
            for past in one.histories
        ),
        key=lambda pair: pair[0],
    )
    return Ranked(one.cost + cost + more, history, one)

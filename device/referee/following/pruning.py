"""Keeps the beam small: hypotheses that agree on the present are merged, and unlikely ones are dropped."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from device.referee.following.habits import logarithm
from device.referee.following.history import BEAM_DEPTH, History, merged
from device.referee.following.hypothesis import Hypothesis

BEAM_WIDTH = 10  # bounds the work

_Group = list[tuple[float, Hypothesis]]


def least_cost(beam: Iterable[Hypothesis]) -> float:
    return min((one.cost for one in beam if not one.ending), default=0.0)


def cost_of_silence(one: Hypothesis, at: float) -> float:
    """That nobody has been seen to play since. One that takes every reach for a fidget owes most of this."""
    if one.stage != "playing":
        return 0.0
    habits, seconds = one.habits, at - one.turn.since
    unseen = habits.forgets[False].chance * habits.draws_unseen[one.turn.seat].chance / 2
    return -math.log(
        max(unseen**more * habits.waits.beyond(logarithm(seconds / (more + 1))) for more in (0, 1))
    )


def pruned(hypotheses: Iterable[Hypothesis], at: float) -> list[Hypothesis]:
    """An ending is kept although it is dear, since the racks that bear it out come later."""
    ranked = sorted(((one.cost + cost_of_silence(one, at), one) for one in hypotheses), key=lambda it: it[0])
    least = next((cost for cost, one in ranked if not one.ending), ranked[0][0])
    groups: dict[tuple[object, ...], _Group] = {}
    for cost, one in ranked:
        if cost < least + BEAM_DEPTH * (2 if one.ending else 1):
            groups.setdefault(one.key, []).append((cost, one))
    playing = _best([group for group in groups.values() if not group[0][1].ending], BEAM_WIDTH)
    endings = _best([group for group in groups.values() if group[0][1].ending], BEAM_WIDTH // 2)
    return [_merged(group) for group in (*playing, *endings)]


def _best(groups: Sequence[_Group], width: int) -> Iterator[_Group]:
    """Until someone presses, the same game may fit with every name moved a chair on. Each way keeps some."""
    kept = Counter[int | None]()
    for at, group in enumerate(groups):
        seating = group[0][1].habits.first_layer
        kept[seating] += 1
        if at < width or kept[seating] <= width // 2:
            yield group


def _merged(group: _Group) -> Hypothesis:
    """The likeliest stands for all, with the histories of all."""
    least, first = group[0]
    if len(group) == 1 and not first.closed:
        return first
    histories: list[History] = []
    for cost, one in group:
        out = one.ending is not None and one.ending.out is not None
        for history in one.histories:
            if histories and cost + history.cost > least + BEAM_DEPTH:
                break
            for number, turn in enumerate(one.closed, 1):
                history = history.then(turn, out=out and number == len(one.closed))
            histories.append(history._replace(cost=history.cost + cost - least))
    more, kept = merged(histories)
    return first._replace(cost=first.cost + more, histories=kept, closed=())

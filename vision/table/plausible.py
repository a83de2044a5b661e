"""The readings that the picture leaves open, likeliest first."""

import heapq
from collections.abc import Container, Iterator, Sequence

import numpy as np

from vision.table.tracking import PLAUSIBLE, Candidate
from vision.tiles.observation import NOTHING

Choice = tuple[int, ...]  # for each candidate, the index of a face, or NOTHING


def plausible(
    candidates: Sequence[Candidate], among: Container[Candidate] | None = None
) -> Iterator[tuple[Choice, float]]:
    """Each reading with its odds against the first, changing only the candidates `among` those given.

    Every mixture of plausible faces counts, however long its odds: a light that fools the reader about one
    tile fools it about the next.
    """
    chances = np.array([one.chances for one in candidates]).reshape(-1, NOTHING + 1)
    first = chances.argmax(axis=1).tolist()
    odds = chances / chances.max(axis=1, keepdims=True)
    changes = sorted(
        (
            (float(odds[at, face]), at, face)
            for at, face in np.argwhere(odds >= PLAUSIBLE).tolist()
            if face != first[at] and (among is None or candidates[at] in among)
        ),
        reverse=True,
    )
    waiting: list[tuple[float, tuple[int, ...]]] = [(-1.0, ())]
    while waiting:
        weight, taken = heapq.heappop(waiting)
        changed = {changes[number][1]: changes[number][2] for number in taken}
        yield tuple(changed.get(at, face) for at, face in enumerate(first)), -weight
        for number in range(taken[-1] + 1 if taken else 0, len(changes)):
            further, at, _ = changes[number]
            if at not in changed:
                heapq.heappush(waiting, (weight * further, (*taken, number)))

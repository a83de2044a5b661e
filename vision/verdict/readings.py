"""The readings of the table that the belief leaves open, likeliest first."""

import heapq
from collections.abc import Collection, Iterator, Sequence

from vision.table.belief import Option, Site

Chosen = tuple[Option, ...]  # one for each site


def rivals(sites: Sequence[Site], among: Collection[Site]) -> Iterator[tuple[Chosen, float]]:
    """Each reading but the likeliest with its cost, changing only the sites `among` those given.

    Every mixture of plausible faces counts, whatever it costs in all: a light that fools the reader about one
    tile fools it about the next.
    """
    changes = [(at, option) for at, site in enumerate(sites) if site in among for option in site.options[1:]]
    changes.sort(key=lambda change: change[1].cost)
    waiting: list[tuple[float, tuple[int, ...]]] = [(0.0, ())]
    while waiting:
        cost, taken = heapq.heappop(waiting)
        changed = dict(changes[number] for number in taken)
        if taken:
            yield tuple(changed.get(at, site.options[0]) for at, site in enumerate(sites)), cost
        for number in range(taken[-1] + 1 if taken else 0, len(changes)):
            at, option = changes[number]
            if at not in changed:
                heapq.heappush(waiting, (cost + option.cost, (*taken, number)))

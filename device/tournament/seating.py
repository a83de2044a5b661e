"""Who sits with whom in the next round: people and the rounds so far go in, and tables come out.

    >>> seat_round(["Ann", "Bob", "Cy", "Di"], [[("Ann", "Di"), ("Bob", "Cy")]], size=2)
    [('Ann', 'Cy'), ('Bob', 'Di')]

Every two people have a cost for sharing a table, and the cheapest seating that is found wins. Empty chairs
fill the tables up, and have costs too. A table of one is a bye.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, product
from random import Random

Table = tuple[str, ...]
_Seating = list[list[int]]  # people by their places in the list of names, and after them the empty chairs
_Costs = list[list[int]]

# Each aim outweighs all that the aims below it can add up to.
_MET, _WINS, _CHAIR = 10**6, 10**12, 10**18
_SWAPS = 120  # at most, in improving one seating
_TABU = 4  # swaps for which someone who was moved stays put
_TIMES_IN_GF4 = ((0, 0, 0, 0), (0, 1, 2, 3), (0, 2, 3, 1), (0, 3, 1, 2))


def seat_round(
    people: Sequence[str],
    earlier: Sequence[Sequence[Table]],
    size: int,
    wins: Mapping[str, int] | None = None,
) -> list[Table]:
    """Tables of `size`, four or two. With `wins` the seating is Swiss, and `people` has the leader first."""
    chairs = -len(people) % size
    costs = _costs(people, chairs, earlier, size, wins)
    if wins is None:
        starts = [*(_round_robin if size == 2 else _transversal_design)(len(costs))]
    else:
        starts = [[[*range(at, at + size)] for at in range(0, len(costs), size)]]
    seating = min(starts, key=lambda start: _total(start, costs))
    if _total(seating, costs):
        seating = min(seating, _matched(costs, size), key=lambda start: _total(start, costs))
    if size > 2:
        seating = _improved(seating, costs)
    tables = [tuple(people[at] for at in table if at < len(people)) for table in sorted(map(sorted, seating))]
    return sorted(tables, key=lambda table: len(table) == 1)


def _costs(
    people: Sequence[str],
    chairs: int,
    earlier: Sequence[Sequence[Table]],
    size: int,
    wins: Mapping[str, int] | None,
) -> _Costs:
    tables = [table for seating in earlier for table in seating]
    met = Counter(frozenset(pair) for table in tables for pair in combinations(table, 2))
    byes = Counter(table[0] for table in tables if len(table) == 1)
    fewest_byes = min(byes[person] for person in people)

    def cost(one: int, other: int) -> int:
        if one >= len(people):
            return _CHAIR  # two empty chairs at one table
        if other >= len(people):
            if size > 2:
                return 0
            low_first = 0 if wins is None else _WINS * (wins[people[one]] + 1) ** 2 + other - one
            return _CHAIR * (byes[people[one]] - fewest_byes) + low_first
        again = _MET * met[frozenset((people[one], people[other]))] ** 2
        if wins is None:
            return again
        return _WINS * (wins[people[one]] - wins[people[other]]) ** 2 + again + other - one

    everyone = range(len(people) + chairs)
    return [[cost(*sorted((one, other))) if one != other else 0 for other in everyone] for one in everyone]


def _total(seating: _Seating, costs: _Costs) -> int:
    return sum(costs[one][other] for table in seating for one, other in combinations(table, 2))


def _round_robin(count: int) -> Iterator[_Seating]:
    """The circle method's rounds. Choosing each round by itself can leave no good one for later."""
    circle = count - 1
    for turn in range(circle):
        across = [[(turn + step) % circle, (turn - step) % circle] for step in range(1, count // 2)]
        yield [[turn, circle], *across]


def _transversal_design(count: int) -> Iterator[_Seating]:
    """Everyone stands in four rows, and each row moves on by another number of tables in each round.

    With 5 or 7 tables nobody meets twice in as many rounds. Four tables need the field GF(4) for that.
    """
    tables = count // 4
    for turn in range(tables):
        yield [
            [
                row * tables + (at ^ _TIMES_IN_GF4[row][turn] if tables == 4 else (at + row * turn) % tables)
                for row in range(4)
            ]
            for at in range(tables)
        ]


def _matched(costs: _Costs, size: int) -> _Seating:
    """The cheapest pairs of people and, for tables of four, the cheapest pairs of those pairs."""
    import networkx  # which only a tournament should wait for

    groups = [[person] for person in range(len(costs))]
    while len(groups[0]) < size:
        graph = networkx.Graph()
        graph.add_weighted_edges_from(
            (one, other, sum(costs[a][b] for a, b in product(groups[one], groups[other])))
            for one, other in combinations(range(len(groups)), 2)
        )
        groups = [groups[one] + groups[other] for one, other in sorted(networkx.min_weight_matching(graph))]
    return groups


def _improved(start: _Seating, costs: _Costs) -> _Seating:
    """A tabu search: it makes the best swap of two people, even a costly one, and keeps the best seating."""
    seating, best, random = [[*table] for table in start], start, Random(0)
    total = least = _total(start, costs)
    moved_at = [-_TABU] * len(costs)
    for step in range(_SWAPS if len(start) > 1 else 0):
        if not least:
            break
        at_table = [[sum(own[other] for other in table) for table in seating] for own in costs]
        swaps = [
            (
                at_table[a][there]
                + at_table[b][here]
                - at_table[a][here]
                - at_table[b][there]
                - 2 * costs[a][b],
                random.random(),
                (here, there, a, b),
            )
            for here, there in combinations(range(len(seating)), 2)
            for a, b in product(seating[here], seating[there])
            if step - max(moved_at[a], moved_at[b]) >= _TABU
        ]
        if not swaps:
            continue
        change, _, (here, there, a, b) = min(swaps)
        seating[here][seating[here].index(a)], seating[there][seating[there].index(b)] = b, a
        moved_at[a] = moved_at[b] = step
        total += change
        if total < least:
            best, least = [[*table] for table in seating], total
    return best

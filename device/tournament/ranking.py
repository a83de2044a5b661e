"""Who leads a tournament: each game's lines go in, and the standings come out.

>>> games = [[Line("a", 5, True), Line("b", -5, False)], [Line("c", 9, True), Line("d", -9, False)]]
>>> [(one.place, one.person) for one in rank("abcde", games, byes="e", lowest_wins=False)]
[(1, 'c'), (2, 'a'), (3, 'e'), (4, 'b'), (5, 'd')]
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import NamedTuple


class Line(NamedTuple):
    person: str
    score: int
    won: bool  # a shared win counts for each winner


class Standing(NamedTuple):
    place: int  # those who are level share one
    person: str
    wins: int
    points: int


def rank(
    people: Sequence[str], games: Iterable[Iterable[Line]], byes: Iterable[str], lowest_wins: bool
) -> list[Standing]:
    """By games won, and then by points. A bye is a win with no points."""
    wins, points = Counter(byes), Counter[str]()
    for line in chain.from_iterable(games):
        wins[line.person] += line.won
        points[line.person] += line.score
    merit = {person: (wins[person], -points[person] if lowest_wins else points[person]) for person in people}
    return [
        Standing(
            1 + sum(other > merit[person] for other in merit.values()), person, wins[person], points[person]
        )
        for person in sorted(people, key=merit.__getitem__, reverse=True)
    ]

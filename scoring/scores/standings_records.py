"""Beside the standings: how each two people have done against each other, and who holds the records."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, combinations

from scoring.scores.standings import Result
from scoring.words.message import Message

FEWEST_TIMED_TURNS = 10  # before someone's average turn is a record
SHORTEST_STREAK = 2


@dataclass(frozen=True, slots=True)
class Pairing:
    """Of the games that both played, those in which `person` came before and after `other`."""

    person: str
    other: str
    games: int
    ahead: int
    behind: int


@dataclass(frozen=True, slots=True)
class Record:
    kind: str
    person: str
    name: str
    value: int
    game: int | None  # None for an average
    text: str


def head_to_head(results: Iterable[Result]) -> list[Pairing]:
    """Each two people who have met, both ways round."""
    tallies: defaultdict[tuple[str, str], list[int]] = defaultdict(lambda: [0, 0, 0])  # ahead, level, behind
    for result in results:
        ranks = sorted([(part.person, result.rank(part)) for part in result.parts if part.person is not None])
        for (person, rank), (other, other_rank) in combinations(ranks, 2):
            tallies[person, other][(rank <= other_rank) + (rank < other_rank)] += 1
    pairings = []
    for (person, other), (ahead, level, behind) in tallies.items():
        games = ahead + level + behind
        pairings += [
            Pairing(person, other, games, ahead, behind),
            Pairing(other, person, games, behind, ahead),
        ]
    return pairings


def records(results: Sequence[Result]) -> list[Record]:
    """Those that anyone holds. A record that is only equalled stays with whoever set it."""
    best: dict[str, tuple[int, str, str, int | None]] = {}
    for kind, value, person, name, game in chain(_feats(results), _averages(results)):
        sign = -1 if kind == "quickest_turns" else 1
        if value > 0 and (kind not in best or sign * value > sign * best[kind][0]):
            best[kind] = (value, person, name, game)
    return [
        Record(kind, person, name, value, game, Message(f"standings.record.{kind}", name=name, count=value))
        for kind, (value, person, name, game) in sorted(best.items())
    ]


def _feats(results: Iterable[Result]) -> Iterator[tuple[str, int, str, str, int | None]]:
    streaks: dict[str, int] = {}
    for result in results:
        for part in result.parts:
            if part.person is None:
                continue
            holder = (part.person, part.name, result.game)
            yield "largest_play", part.largest_play, *holder
            if not result.lowest_wins:
                yield "best_score", part.score, *holder
            streak = streaks[part.person] = streaks.get(part.person, 0) + 1 if part.won else 0
            if streak >= SHORTEST_STREAK:
                yield "winning_streak", streak, *holder


def _averages(results: Iterable[Result]) -> Iterator[tuple[str, int, str, str, int | None]]:
    timed: dict[str, tuple[str, int, float]] = {}
    for result in results:
        for part in result.parts:
            if part.person is not None:
                _, turns, seconds = timed.get(part.person, ("", 0, 0.0))
                timed[part.person] = (part.name, turns + part.turns, seconds + part.seconds)
    averages = [
        (round(seconds / turns), person, name, None)
        for person, (name, turns, seconds) in timed.items()
        if turns >= FEWEST_TIMED_TURNS
    ]
    for average in averages:
        yield "quickest_turns", *average
        if average[0] > min(other[0] for other in averages):
            yield "slowest_turns", *average

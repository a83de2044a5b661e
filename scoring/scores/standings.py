"""Who is ahead over many games: games, wins, points and a rating, for each person.

Every function takes the results in the order in which the games were played.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from scoring.scores.standings_rating import NEWCOMER, Skill, rated


class Part(NamedTuple):
    """One player's part in a finished game. Of a game on paper, only the score is known."""

    person: str | None  # None for a seat with nobody in particular
    name: str
    score: int
    won: bool
    turns: int = 0  # that were timed
    seconds: float = 0.0  # of those turns together
    largest_play: int = 0  # tiles


@dataclass(frozen=True, slots=True)
class Result:
    game: int  # its number in the history
    when: datetime
    parts: tuple[Part, ...]
    lowest_wins: bool = False

    def rank(self, part: Part) -> tuple[bool, int]:
        """Greater is better: the winners, and then the others by score."""
        return part.won, 0 if part.won else -part.score if self.lowest_wins else part.score


@dataclass(frozen=True, slots=True)
class Standing:
    person: str
    name: str
    games: int
    wins: int  # a shared win counts for each who shares it
    points: int  # the scores added up, as they stood on the sheets
    rating: float
    penalty_points: int | None = (
        None  # where both kinds were played, those of games that the lowest score wins
    )


@dataclass(frozen=True, slots=True)
class Step:
    """Where someone stood after one of their games."""

    when: str  # ISO 8601
    points: int
    rating: float


def standings(results: Sequence[Result]) -> list[Standing]:
    """The highest rating first. Games that the highest and the lowest score win are added up apart."""
    mixed = _is_mixed(results)
    tallies: dict[str, tuple[str, int, int, int, int, float]] = {}
    for result, person, part, rating in _rated_parts(results):
        _, games, wins, points, penalty, _ = tallies.get(person, ("", 0, 0, 0, 0, 0.0))
        if mixed and result.lowest_wins:
            penalty += part.score
        else:
            points += part.score
        tallies[person] = (part.name, games + 1, wins + part.won, points, penalty, rating)
    lines = [
        Standing(person, name, games, wins, points, round(rating, 1), penalty if mixed else None)
        for person, (name, games, wins, points, penalty, rating) in tallies.items()
    ]
    sign = 1 if results and not mixed and results[0].lowest_wins else -1
    return sorted(lines, key=lambda line: (-line.rating, -line.wins, sign * line.points, line.name))


def progress(results: Sequence[Result], most: int = 200) -> dict[str, list[Step]]:
    """For a chart: by person, at most so many steps, evenly spread and ending with the latest."""
    mixed = _is_mixed(results)
    steps: dict[str, list[tuple[datetime, int, float]]] = {}
    for result, person, part, rating in _rated_parts(results):
        own = steps.setdefault(person, [])
        score = 0 if mixed and result.lowest_wins else part.score
        own.append((result.when, score + (own[-1][1] if own else 0), rating))
    return {
        person: [
            Step(when.isoformat(timespec="seconds"), points, round(rating, 1))
            for when, points, rating in own[:: -((len(own) - 1) // most + 1)][::-1]
        ]
        for person, own in steps.items()
    }


def _is_mixed(results: Iterable[Result]) -> bool:
    return len({result.lowest_wins for result in results}) > 1


def _rated_parts(results: Iterable[Result]) -> Iterator[tuple[Result, str, Part, float]]:
    """Each person's part in each game, with their rating after it. Nobody plays as a newcomer would."""
    skills: dict[str | None, Skill] = {}
    for result in results:
        parts: Sequence[Part] = result.parts
        after = rated([skills.get(part.person, NEWCOMER) for part in parts], list(map(result.rank, parts)))
        for part, skill in zip(parts, after, strict=True):
            if part.person is not None:
                skills[part.person] = skill
                yield result, part.person, part, skill[0]

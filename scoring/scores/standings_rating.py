"""A rating for games of several players: the Bradley-Terry update of Weng and Lin (JMLR 12, 2011).

A game counts as a duel between each two of its players. Beating someone stronger gains more, and a newcomer's
rating moves faster than a regular's. The constants are such ratings' usual scale, and none is fitted.
"""

from collections.abc import Sequence
from math import exp, sqrt
from typing import NamedTuple

FIRST_RATING = 25.0
FIRST_VARIANCE = (FIRST_RATING / 3) ** 2
LUCK_VARIANCE = (FIRST_RATING / 6) ** 2  # of one player's showing in one game
DRIFT_VARIANCE = (FIRST_RATING / 300) ** 2  # added for each game, so that a rating never stops moving


class Skill(NamedTuple):
    mean: float = FIRST_RATING
    variance: float = FIRST_VARIANCE


def rated(skills: Sequence[Skill], ranks: Sequence[tuple[bool, int]]) -> list[Skill]:
    """The players' skills after a game. A greater rank is a better place, and equal ranks tie."""
    after = []
    for own, (mean, variance) in enumerate(skills):
        gain = learned = 0.0
        for other, (other_mean, other_variance) in enumerate(skills):
            if other != own:
                spread = sqrt(variance + other_variance + 2 * LUCK_VARIANCE)
                expected = 1 / (1 + exp((other_mean - mean) / spread))
                actual = 0.5 if ranks[own] == ranks[other] else ranks[own] > ranks[other]
                gain += variance / spread * (actual - expected)
                learned += (sqrt(variance) / spread) ** 3 * expected * (1 - expected)
        # The duels of one game share their luck, so together they weigh as much as one.
        duels = max(1, len(skills) - 1)
        after.append(Skill(mean + gain / duels, variance * (1 - learned / duels) + DRIFT_VARIANCE))
    return after

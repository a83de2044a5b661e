"""A rating for games of several players: the Bradley-Terry update of Weng and Lin (JMLR 12, 2011).

A game counts as a duel between each two of its players. Beating someone stronger gains more, and a newcomer's
rating moves faster than a regular's. The constants are such ratings' usual scale, and none is fitted.
"""

from collections.abc import Sequence
from itertools import combinations
from math import exp, sqrt

FIRST_RATING = 25.0
FIRST_VARIANCE = (FIRST_RATING / 3) ** 2
LUCK_VARIANCE = (FIRST_RATING / 6) ** 2  # of one player's showing in one game
DRIFT_VARIANCE = (FIRST_RATING / 300) ** 2  # added for each game, so that a rating never stops moving

Skill = tuple[float, float]  # the rating, and its variance
NEWCOMER: Skill = (FIRST_RATING, FIRST_VARIANCE)


def rated(skills: Sequence[Skill], ranks: Sequence[tuple[bool, int]]) -> list[Skill]:
    """The players' skills after a game. A greater rank is a better place, and equal ranks tie."""
    means = [mean for mean, _ in skills]
    kept = [1.0] * len(skills)  # the share of each variance that is left
    weight = 1 / max(1, len(skills) - 1)  # the duels of one game share their luck, so they weigh as one
    for one, other in combinations(range(len(skills)), 2):
        (mean, variance), (other_mean, other_variance) = skills[one], skills[other]
        spread = sqrt(variance + other_variance + 2 * LUCK_VARIANCE)
        expected = 1 / (1 + exp((other_mean - mean) / spread))
        actual = 0.5 if ranks[one] == ranks[other] else ranks[one] > ranks[other]
        surprise = weight * (actual - expected) / spread
        learned = weight * expected * (1 - expected) / spread**3
        means[one] += variance * surprise
        means[other] -= other_variance * surprise
        kept[one] -= variance**1.5 * learned
        kept[other] -= other_variance**1.5 * learned
    return [
        (mean, variance * share + DRIFT_VARIANCE)
        for mean, share, (_, variance) in zip(means, kept, skills, strict=True)
    ]

"""Several games whose scores add up."""

from dataclasses import dataclass, replace
from itertools import accumulate
from typing import Self

from scoring.rules.rule_set import Rules
from scoring.scores.lines import ScoreSheet


@dataclass(frozen=True, slots=True)
class Match:
    """The games so far. People may join and leave, and a game that someone misses counts 0 for them."""

    rules: Rules
    games: tuple[ScoreSheet, ...] = ()
    waiting: int = 0  # further games that have been played, and have no sheet yet

    def add(self, sheet: ScoreSheet) -> Self:
        """The match with one more game."""
        return replace(self, games=(*self.games, sheet))

    @property
    def players(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(line.player for sheet in self.games for line in sheet.lines))

    @property
    def running_totals(self) -> dict[str, tuple[int, ...]]:
        """Each player's total after each game."""
        scores, start = [sheet.scores for sheet in self.games], self.rules.match_start or 0
        return {
            player: tuple(accumulate((game.get(player, 0) for game in scores), initial=start))[1:]
            for player in self.players
        }

    @property
    def totals(self) -> dict[str, int]:
        return {player: totals[-1] for player, totals in self.running_totals.items()}

    @property
    def games_won(self) -> dict[str, int]:
        """A shared win counts for each who shares it."""
        return {player: sum(player in sheet.winners for sheet in self.games) for player in self.players}

    @property
    def over(self) -> bool:
        """Whether the match has its winners."""
        return self.full and not self.waiting

    @property
    def full(self) -> bool:
        """Whether the match has reached an end that its rules set. Without one, it never has."""
        rules, totals = self.rules, self.totals.values()
        return (
            (rules.match_games is not None and len(self.games) + self.waiting >= rules.match_games)
            or (rules.match_points is not None and any(total >= rules.match_points for total in totals))
            or (rules.match_start is not None and any(total <= 0 for total in totals))
        )

    @property
    def winners(self) -> tuple[str, ...]:
        """Who wins if the match ends now: several on a tie, and nobody before the first game.

        Where the lowest total wins, missing a game would pay, so only those who played every one can.
        """
        lowest = self.rules.lowest_wins
        won = self.games_won if self.rules.match_winner == "games-won" else {}
        standing = {
            player: (won.get(player, 0), -total if lowest else total)
            for player, total in self.totals.items()
            if not lowest or all(player in sheet.scores for sheet in self.games)
        }
        return tuple(player for player in standing if standing[player] == max(standing.values()))

"""Several games between the same players."""

from dataclasses import dataclass, replace
from itertools import accumulate

from scoring.errors import InputError
from scoring.rules.editions import Rules
from scoring.scores.sheets import ScoreSheet
from scoring.words.phrases import listed


@dataclass(frozen=True, slots=True)
class Match:
    """The games so far. Who starts is no part of it: the players draw for that before each game."""

    rules: Rules
    games: tuple[ScoreSheet, ...] = ()

    def __post_init__(self) -> None:
        for sheet in self.games:
            if set(sheet.scores) != set(self.players):
                raise InputError(
                    f"a game of {listed(sheet.scores)} is no part of a match between {listed(self.players)}"
                )

    def add(self, sheet: ScoreSheet) -> "Match":
        """The match with one more game."""
        return replace(self, games=(*self.games, sheet))

    @property
    def players(self) -> tuple[str, ...]:
        return tuple(self.games[0].scores) if self.games else ()

    @property
    def running_totals(self) -> dict[str, tuple[int, ...]]:
        """Each player's total after each game."""
        scores = [sheet.scores for sheet in self.games]
        return {player: tuple(accumulate(game[player] for game in scores)) for player in self.players}

    @property
    def totals(self) -> dict[str, int]:
        return {player: totals[-1] for player, totals in self.running_totals.items()}

    @property
    def games_won(self) -> dict[str, int]:
        """A shared win counts for each who shares it."""
        return {player: sum(player in sheet.winners for sheet in self.games) for player in self.players}

    @property
    def winners(self) -> tuple[str, ...]:
        """Who wins if the match ends now: several on a tie, and nobody before the first game."""
        sign = -1 if self.rules.scoring == "penalty" else 1
        won = self.games_won if self.rules.match_winner == "games-won" else {}
        standing = {player: (won.get(player, 0), sign * total) for player, total in self.totals.items()}
        return tuple(player for player in standing if standing[player] == max(standing.values()))

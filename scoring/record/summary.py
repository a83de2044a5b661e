"""A game in one line, which is all that a list of games or a match's totals need."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from scoring.record.facts import Player
from scoring.record.game import Game
from scoring.rules.editions import Rules
from scoring.scores.matches import Match, OpenMatch
from scoring.scores.sheets import ScoreLine, ScoreSheet
from scoring.words.message import Message


@dataclass(frozen=True, slots=True)
class Summary:
    players: tuple[Player, ...]
    edition: str
    turns: int
    state: Literal["unfinished", "finished", "abandoned"]
    scores: tuple[int, ...] = ()  # in the order of `players`; none until the game is finished
    winners: tuple[int, ...] = ()  # seats
    blocked: bool = False


def summarise(game: Game) -> Summary:
    players, edition, turns = game.players, game.rules.name, len(game.turns)
    if game.sheet is None:
        return Summary(players, edition, turns, "abandoned" if game.abandoned else "unfinished")
    scores = tuple(line.score for line in game.sheet.lines)
    winners = tuple(player.seat for player in players if player.name in game.sheet.winners)
    return Summary(players, edition, turns, "finished", scores, winners, game.sheet.blocked)


def identity(player: Player) -> str | int:
    """What totals follow: the person or, for nobody in particular, the seat."""
    return player.person or player.seat


def match_of(games: Sequence[Summary], rules: Rules) -> Match:
    """The finished games, each player under their latest name."""
    names = {identity(player): player.name for game in games for player in game.players}
    sheets = (
        ScoreSheet(
            tuple(
                ScoreLine(names[identity(player)], (), ((score, Message("score.in_all")),))
                for player, score in zip(game.players, game.scores, strict=True)
            ),
            tuple(names[identity(player)] for player in game.players if player.seat in game.winners),
            game.blocked,
        )
        for game in games
        if game.scores
    )
    return OpenMatch(rules, tuple(sheets))

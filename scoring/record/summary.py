"""A game in one line, which is all that a list of games or a match's totals need."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from scoring.record.entrants import Entrants
from scoring.record.facts import Player
from scoring.record.game import Game
from scoring.rules.editions import points_add_up
from scoring.rules.rule_set import Rules
from scoring.scores.lines import ScoreLine, ScoreSheet
from scoring.scores.matches import Match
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
    waiting: bool = False  # it has ended, and is unfinished until its needs are met


@dataclass(frozen=True, slots=True)
class Earlier:
    """A game before the one on the table, which counts in the match or still waits for a fact."""

    key: int  # what the referee and the journal know it by
    summary: Summary
    game: Game | None = None  # kept only while it may be answered for
    in_match: bool = True


def summarise(game: Game) -> Summary:
    players, edition, turns = game.players, game.rules.name, len(game.turns)
    if game.sheet is None:
        state: Literal["abandoned", "unfinished"] = "abandoned" if game.abandoned else "unfinished"
        return Summary(players, edition, turns, state, waiting=bool(game.needs))
    scores = tuple(line.score for line in game.sheet.lines)
    winners = tuple(player.seat for player in players if player.name in game.sheet.winners)
    return Summary(players, edition, turns, "finished", scores, winners, game.sheet.blocked)


def match_of(games: Sequence[Summary], rules: Rules) -> Match:
    """The finished games, each player under their latest name."""
    entrants = Entrants(game.players for game in games)
    names, sheets = entrants.names, []
    for game, line_up in zip(games, entrants.line_ups, strict=True):
        if not (game.scores and points_add_up(game.edition, rules.name)):  # a result may have been mended
            continue
        named = {player.seat: names[entrant] for player, entrant in zip(game.players, line_up, strict=True)}
        lines = (
            ScoreLine(name, (), ((score, Message("score.in_all")),))
            for name, score in zip(named.values(), game.scores, strict=True)
        )
        sheets.append(ScoreSheet(tuple(lines), tuple(named[seat] for seat in game.winners), game.blocked))
    return Match(rules, tuple(sheets), waiting=sum(game.waiting for game in games))

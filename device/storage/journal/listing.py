"""What the journal keeps of every game beside its facts, so that lists and standings fold none."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from scoring.record.game import Game
from scoring.record.summary import Summary, summarise

Source = Literal["table", "paper", "import"]  # only a game refereed at this table has facts
TAKEN_OUT = "null"  # stands for a game that was removed, whose number is not given again


@dataclass(frozen=True, slots=True)
class Feats:
    """What the records need to know of one player's game."""

    turns: int = 0  # that were timed
    seconds: float = 0.0
    largest_play: int = 0


@dataclass(frozen=True, slots=True)
class Listing:
    uid: str  # the same in every journal that holds the game
    started: datetime
    summary: Summary
    source: Source = "table"
    facts: int = 0  # how many there are where it was played; of two exports, the one with more is the later
    first_of_match: int | None = None  # the game that began the match; None in that game itself
    lowest_wins: bool = False
    feats: tuple[Feats, ...] = ()  # in the order of the players; none until the game is finished


def listing_of(game: Game, uid: str, started: datetime, first_of_match: int | None) -> Listing:
    feats = tuple(_feats(game, seat) for seat in game.seats) if game.sheet else ()
    return Listing(
        uid, started, summarise(game), "table", len(game.facts), first_of_match, game.rules.lowest_wins, feats
    )


def _feats(game: Game, seat: int) -> Feats:
    turns = [turn for turn in game.turns if turn.seat == seat and turn.seen]
    timed = [turn.seconds for turn in turns if turn.pressed and turn.seconds > 0]
    return Feats(len(timed), round(sum(timed), 1), max((len(turn.played) for turn in turns), default=0))

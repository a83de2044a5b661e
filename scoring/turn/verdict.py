"""What the referee says of a turn."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

from scoring.tiles import Tile
from scoring.words.message import Message


class Outcome(StrEnum):
    PLAYED = "played"
    DREW = "drew"
    FOUL = "foul"


class FoulKind(StrEnum):
    INVALID_MELD = "invalid_meld"
    TILE_REMOVED = "tile_removed"
    OPENING_TOO_LOW = "opening_too_low"
    TABLE_USED_BEFORE_OPENING = "table_used_before_opening"
    JOKER_MISUSED = "joker_misused"
    MELD_REARRANGED = "meld_rearranged"
    PAIR_MISUSED = "pair_misused"
    DISCARD_MISUSED = "discard_misused"
    TOO_MANY_ADDED = "too_many_added"
    NO_WINNING_HAND = "no_winning_hand"


@dataclass(frozen=True, slots=True, kw_only=True)
class Move:
    """What the two tables do not tell of a turn in a game with a discard."""

    discard: Tile | None = None
    taken: Tile | None = None  # the previous player's discard, if the turn began by taking it
    took_trump: bool = False  # it began by taking the tile turned up before play
    pairs: bool = False  # the player opened with pairs, in an earlier turn
    last: bool = False  # the discard empties the rack


@dataclass(frozen=True, slots=True)
class Foul:
    """One broken rule, with the tiles concerned and a sentence for the players."""

    kind: FoulKind
    tiles: tuple[Tile, ...]
    message: str
    row: int | None = None  # an index into the table after the turn, where one row is at fault


@dataclass(frozen=True, slots=True)
class Verdict:
    """A turn's outcome, all its fouls, the tiles that came from the rack, and hints that cost nothing."""

    outcome: Outcome
    fouls: tuple[Foul, ...] = ()
    played: tuple[Tile, ...] = ()
    hints: tuple[str, ...] = ()
    # The rest is for games with a discard.
    penalty: int = 0  # points that a legal turn costs
    penalty_reason: str | None = None
    opening: Literal["melds", "pairs"] | None = None  # how the player opened, if it was in this turn
    added: bool = False  # whether a meld on the table was added to
    freed: tuple[Tile, ...] = ()  # wild tiles that were swapped for their faces, and have left the table
    opening_size: int = 0  # the points or the pairs of that opening


def removal(gone: tuple[Tile, ...]) -> Foul:
    """The foul of taking these tiles from the table."""
    return Foul(FoulKind.TILE_REMOVED, gone, Message("foul.removed", tiles=gone, count=len(gone)))

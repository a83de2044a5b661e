"""What the referee says of a turn."""

from dataclasses import dataclass
from enum import StrEnum

from scoring.tiles import Tile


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

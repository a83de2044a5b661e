"""Tiles as they lie on the table: each with an id that lasts the game, and a place in the picture."""

from dataclasses import dataclass

from scoring.tiles import Table, Tile


@dataclass(frozen=True, slots=True)
class Place:
    """Where a tile lies, in pixels of the whole frame."""

    x: float
    y: float
    width: float
    height: float
    angle: float  # radians, clockwise in the picture; 0 when the numeral is upright


@dataclass(frozen=True, slots=True)
class Placed:
    """One physical tile. A correction changes `tile` and leaves the rest."""

    id: int
    tile: Tile
    place: Place
    seen: Tile | None = None  # what the camera took it for, which a correction may have overruled
    confidence: float = 1.0  # how sure the camera was of `seen`
    hidden: bool = False  # under something, and taken to be still there


Layout = tuple[tuple[Placed, ...], ...]


def faces(layout: Layout) -> Table:
    """The table as the rules see it."""
    return tuple(tuple(placed.tile for placed in row) for row in layout)

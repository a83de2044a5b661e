"""Tiles as they lie on the table: each with an id that lasts the game, and a place in the picture."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace

from scoring.tiles import Table, Tile

APART = 1.6  # tile widths between centres; further than any two neighbours in a row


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


def lies_alone(tile: Placed, among: Iterable[Placed]) -> bool:
    at, others = tile.place, (other.place for other in among if other is not tile)
    return all(abs(complex(other.x - at.x, other.y - at.y)) > APART * at.width for other in others)


def by_id(layout: Layout) -> dict[int, Placed]:
    return {placed.id: placed for row in layout for placed in row}


def mended(layout: Layout, corrected: Mapping[int, Tile | None]) -> Layout:
    """The table with these tiles, by id, given another face or taken away."""
    if not corrected:
        return layout
    rows = (
        _mended_row(row, corrected) if any(placed.id in corrected for placed in row) else row
        for row in layout
    )
    return tuple(row for row in rows if row)


def without(layout: Layout, ids: Collection[int]) -> Layout:
    return mended(layout, dict.fromkeys(ids))


def _mended_row(row: Iterable[Placed], corrected: Mapping[int, Tile | None]) -> tuple[Placed, ...]:
    return tuple(
        replace(placed, tile=face)
        for placed in row
        if (face := corrected.get(placed.id, placed.tile)) is not None
    )

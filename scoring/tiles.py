"""The tiles: four colours of 1 to 13, and the joker."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import Enum
from functools import cached_property, total_ordering

from scoring.errors import InputError

HIGHEST = 13
HIGH_ONE = HIGHEST + 1  # the place in a run of a 1 that follows 13
SHORTEST = 3  # tiles in a meld


class Colour(Enum):
    """A tile's ink. The value is the letter that it is written with."""

    BLACK = "K"
    BLUE = "B"
    ORANGE = "O"
    RED = "R"

    @cached_property
    def word(self) -> str:
        return self.name.lower()


COLOURS = tuple(Colour)


@total_ordering
@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Tile:
    """What a tile shows. Copies are equal. The joker has no colour, and the number 0."""

    colour: Colour | None
    number: int
    index: int = field(init=False)  # the tile's place in FACES, and so its place in a sorted rack

    def __post_init__(self) -> None:
        if self.colour is None and self.number == 0:
            index = len(COLOURS) * HIGHEST
        elif self.colour in COLOURS and self.number in range(1, HIGHEST + 1):
            index = COLOURS.index(self.colour) * HIGHEST + self.number - 1
        else:
            raise InputError(f"no tile has the colour {self.colour} and the number {self.number!r}")
        object.__setattr__(self, "index", index)

    @property
    def is_joker(self) -> bool:
        return self.colour is None

    @property
    def words(self) -> str:
        """The tile as it is said: "red 5"."""
        return "joker" if self.colour is None else f"{self.colour.word} {self.number}"

    def __str__(self) -> str:
        return "J" if self.colour is None else f"{self.colour.value}{self.number}"

    def __repr__(self) -> str:
        return f"<Tile {self}>"

    def __hash__(self) -> int:
        return self.index

    def __eq__(self, other: object) -> bool:
        return self.index == other.index if isinstance(other, Tile) else NotImplemented

    def __lt__(self, other: "Tile") -> bool:
        return self.index < other.index if isinstance(other, Tile) else NotImplemented


JOKER = Tile(None, 0)
FACES = (*(Tile(colour, number) for colour in COLOURS for number in range(1, HIGHEST + 1)), JOKER)

Row = tuple[Tile, ...]
Table = tuple[Row, ...]


def face(colour: Colour, number: int) -> Tile:
    """The tile of FACES with this colour and number, or with this place in a run."""
    return FACES[COLOURS.index(colour) * HIGHEST + (number - 1) % HIGHEST]


def write_tiles(tiles: Iterable[Tile]) -> str:
    """Tiles as they are typed: "R5 R6 J"."""
    return " ".join(map(str, tiles))


def write_table(table: Iterable[Iterable[Tile]]) -> str:
    """A table as it is typed: "R5 R6 J / K9 B9 O9"."""
    return " / ".join(map(write_tiles, table))

"""What the picture says of a place besides the tile on it, compared with the last accepted picture."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import Protocol

from scoring.record.layout import Place


class Ground(Enum):
    BARE = auto()  # looks as the table did
    ODD = auto()  # does not, though it has the table's colours: a shadow, or skin on wood
    COVERED = auto()  # something new lies there
    OUTSIDE = auto()  # beyond the picture or the play area
    UNKNOWN = auto()  # there is nothing to compare it with


class Scenery(Protocol):
    def ground(self, place: Place) -> Ground: ...

    def unchanged(self, place: Place) -> bool:
        """Whether the place looks just as it did when the last table was accepted."""

    def same_light(self, place: Place) -> bool:
        """Whether the place is lit as it was then."""

    def novelty(self, place: Place) -> float | None:
        """The share of the place that differs from the bare table, if that has been seen there."""

    def disturbed(self, places: Sequence[Place]) -> Sequence[Place]:
        """Those of the places at which something has appeared, however faintly."""

    def intruders(self) -> Sequence[Place]:
        """New things that reach in over the table from its edge, as arms do."""

    def things(self) -> Sequence[Place]:
        """All new things that are large enough to hide a tile."""


class Clear:
    """A table with nothing on it but tiles, for when there is no earlier picture and nobody to ask."""

    def ground(self, place: Place) -> Ground:
        return Ground.BARE

    def unchanged(self, place: Place) -> bool:
        return False

    def same_light(self, place: Place) -> bool:
        return False

    def novelty(self, place: Place) -> float | None:
        return None

    def disturbed(self, places: Sequence[Place]) -> Sequence[Place]:
        return ()

    def intruders(self) -> Sequence[Place]:
        return ()

    def things(self) -> Sequence[Place]:
        return ()

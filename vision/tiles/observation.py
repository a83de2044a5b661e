"""What the networks saw in one picture."""

from dataclasses import dataclass

from scoring import Tile
from scoring.record.layout import Place
from scoring.tiles import FACES
from vision.picture.poses import Floats

NOTHING = len(FACES)  # the last of a tile's chances: that it is no face-up tile at all
CONFIDENT = 0.9


@dataclass(frozen=True, slots=True, eq=False)
class SeenTile:
    place: Place
    chances: Floats  # one for each of FACES and one for NOTHING, adding up to 1
    tile: Tile  # the likeliest face
    confidence: float  # its chance
    cut: bool = False  # by the edge of the picture
    covered: bool = False  # in part, by something else

    @classmethod
    def of(cls, place: Place, chances: Floats, cut: bool = False, covered: bool = False) -> "SeenTile":
        best = int(chances[:NOTHING].argmax())
        return cls(place, chances, FACES[best], float(chances[best]), cut, covered)

    @property
    def partial(self) -> bool:
        return self.cut or self.covered


@dataclass(frozen=True, slots=True)
class Reading:
    tiles: tuple[SeenTile, ...]
    size: tuple[int, int]  # the picture's width and height
    tile_width: float | None = None  # px; the median, or None when no tile was seen
    faint: tuple[SeenTile, ...] = ()  # probably no tiles, or slivers that show no face

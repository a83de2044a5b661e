"""What the networks saw in one picture."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from scoring import Tile
from scoring.record.layout import Place
from scoring.tiles import FACES
from vision.arrays import Chances, Floats
from vision.picture.poses import from_places, offsets_from, points_on, to_places
from vision.picture.views import View

NOTHING = len(FACES)  # the last of a tile's chances: that it is no face-up tile at all
CONFIDENT = 0.9


@dataclass(frozen=True, slots=True, eq=False)
class SeenTile:
    place: Place
    chances: Chances  # one for each of FACES and one for NOTHING, adding up to 1
    tile: Tile  # the likeliest face
    confidence: float  # its chance
    cut: bool = False  # by the edge of the picture
    covered: bool = False  # in part, by something else
    ink: tuple[float, float, float] | None = None  # the numeral's B, G and R, as shares of the body's

    @classmethod
    def of(cls, place: Place, chances: Chances, cut: bool = False, covered: bool = False) -> "SeenTile":
        best = int(chances[:NOTHING].argmax())
        return cls(place, chances, FACES[best], float(chances[best]), cut, covered)

    @property
    def partial(self) -> bool:
        return self.cut or self.covered


class Cover(IntEnum):
    """What a place on the table shows. A shadow or mild glare covers nothing."""

    BARE = 0
    TILE = 1  # face up
    BACK = 2
    HIDDEN = 3  # by a hand, a sleeve, a thing, or glare that nothing shows through


@dataclass(frozen=True, slots=True, eq=False)
class Region:
    """Touching cells of the ground that have one cover."""

    points: Floats  # each cell's centre, as (x, y) in px
    cell: float  # px
    chance: float  # the mean over its cells
    at_edge: bool  # it touches the edge of the picture

    @property
    def area(self) -> float:
        """In square pixels."""
        return len(self.points) * self.cell**2

    @property
    def place(self) -> Place:
        """The upright box round it."""
        low, high = self.points.min(axis=0), self.points.max(axis=0)
        (x, y), (width, height) = ((low + high) / 2).tolist(), (high - low + self.cell).tolist()
        return Place(x, y, width, height, 0.0)

    def distance(self, place: Place) -> float:
        """Pixels from the outline of `place` to the nearest cell's centre; 0 if one lies inside."""
        beyond = np.maximum(np.abs(offsets_from(from_places([place])[0], self.points)) - 1, 0)
        return float(np.linalg.norm(beyond * (place.width / 2, place.height / 2), axis=1).min())


@dataclass(frozen=True, slots=True, eq=False)
class Ground:
    """A coarse map of the picture, which says of every place how likely each `Cover` is."""

    chances: Chances  # (rows, columns, len(Cover))
    cell: float  # a cell's side in px: about half a tile's width

    @classmethod
    def bare(cls, size: tuple[int, int], cell: float) -> "Ground":
        """An empty table, in a picture of this width and height."""
        chances = np.zeros((int(np.ceil(size[1] / cell)), int(np.ceil(size[0] / cell)), len(Cover)))
        chances[..., Cover.BARE] = 1
        return cls(chances, cell)

    def with_cover(self, place: Place, cover: Cover) -> "Ground":
        """The same ground, but certainly `cover` in each cell whose centre lies in `place`."""
        centres = (np.indices(self.chances.shape[:2])[::-1].transpose(1, 2, 0) + 0.5) * self.cell
        inside = np.abs(offsets_from(from_places([place])[0], centres)).max(axis=2) <= 1
        return Ground(np.where(inside[..., None], np.eye(len(Cover))[cover], self.chances), self.cell)

    def at(self, place: Place) -> Chances:
        """The chance of each `Cover`, as a mean over the place. What is outside the picture is hidden."""
        return np.asarray(self.at_each([place])[0])

    def at_each(self, places: Sequence[Place]) -> Chances:
        cells = np.floor(points_on(from_places(places)) / self.cell).astype(int)
        kept = cells.clip(0, np.array(self.chances.shape[1::-1]) - 1)
        chances = self.chances[kept[..., 1], kept[..., 0]]
        chances[(kept != cells).any(axis=2)] = np.eye(len(Cover))[Cover.HIDDEN]
        return np.asarray(chances.mean(axis=1))

    def regions(self, cover: Cover = Cover.HIDDEN, least_chance: float = 0.5) -> list[Region]:
        """The patches in which `cover` has more than this chance, largest first."""
        chances = self.chances[..., cover]
        left = {(row, column) for row, column in np.argwhere(chances > least_chance).tolist()}
        regions = []
        while left:
            patch = [left.pop()]
            for row, column in patch:  # which grows as it is walked
                touching = left & {(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)}
                left -= touching
                patch += touching
            cells = np.array(sorted(patch))
            at_edge = bool(((cells == 0) | (cells + 1 == chances.shape)).any())
            chance = float(chances[cells[:, 0], cells[:, 1]].mean())
            regions.append(Region((cells[:, ::-1] + 0.5) * self.cell, self.cell, chance, at_edge))
        return sorted(regions, key=lambda region: (-region.area, *region.points[0]))


@dataclass(frozen=True, slots=True)
class Reading:
    """One observation of the table."""

    tiles: tuple[SeenTile, ...]
    size: tuple[int, int]  # the picture's width and height
    tile_width: float | None = None  # px; the median, or None when no tile was seen
    faint: tuple[SeenTile, ...] = ()  # probably no tiles, or slivers that show no face
    ground: Ground | None = None  # None when nothing told the tiles' size
    flaw: str | None = None  # a message: why the whole picture is unfit to judge, and the remedy
    mirrored: bool = False  # the faces are read rightly all the same, and the places are the picture's own
    view: View | None = None  # from above, if a fixed camera is at a slant; places are still the picture's

    def aspect(self, place: Place) -> float:
        """A tile's height over its width, as it would look from above if it lay on the table."""
        above = to_places(self.view.forth(from_places([place])))[0] if self.view else place
        return above.height / above.width

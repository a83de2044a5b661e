"""Whether the table is at rest, from the camera's small stream."""

from collections import deque
from collections.abc import Sequence

import cv2
import numpy as np

from scoring.record.layout import Place
from vision.arrays import Mask
from vision.picture.motion import motion, moves, shrunk
from vision.picture.pyramid import Image
from vision.table.aside import Area
from vision.table.places import Points
from vision.tracking.reaches import Reaches

# Chosen, from how hands move.
REST_SECONDS = 0.19  # without movement: two glances
_STALE_SECONDS = 1.0  # a glance this old says nothing of what moves now
_WHOLE: Area = (0, 0, 1, 1)
_RIM = 0.15  # of the shorter side; racks lie no further in than this
_AROUND_TILES = 3.0  # tile widths within which a hand may be working on a tile


class Motion:
    """With no play area, hands at the racks round the edge are told from hands at the melds."""

    def __init__(self) -> None:
        self.reaches = Reaches()
        self._arms: list[Mask] = []  # those that reach into the play area, and may only be pausing
        self._visited: Mask | None = None  # by arms; None if some of the time went unwatched
        self._last: Image | None = None
        self._began = self._glanced = 0.0  # the first and the last of an unbroken run of glances
        self._moves: deque[tuple[float, Mask]] = deque(maxlen=12)
        self._tiles: tuple[Sequence[Place], int] = ((), 1)  # and the width of their frame

    def mind(self, tiles: Sequence[Place], frame_width: int) -> None:
        self._tiles = (tiles, frame_width)

    def glance(self, image: Image, now: float, play_area: Area | None) -> bool:
        """Whether anything in the play area has changed since the last glance."""
        last, self._last = self._last, shrunk(image)
        earlier, self._glanced = self._glanced, now
        if last is None or self._glanced - earlier > _STALE_SECONDS:
            self._began, self._visited = self._glanced, None
        if last is None:
            self.reaches.see(self._last, None, self._glanced)
            return True
        mask = motion(last, self._last)
        self.reaches.see(self._last, mask if (moved := moves(mask)) else None, self._glanced)
        for arm in self.reaches.arms:
            self._visited = (
                self._visited | arm
                if self._visited is not None and self._visited.shape == arm.shape
                else None
            )
        area = _rectangle(mask.shape, play_area or _WHOLE).view(bool)
        self._arms = [arm for arm in self.reaches.arms if moves(arm & area)]
        if not moved or not moves(mask := mask & area):
            return False
        self._moves.append((self._glanced, mask))
        return True

    def take_visited(self, frame_width: int, now: float) -> Points | None:
        """Where arms have been since the last call, in pixels of the frame. None if that is unknown."""
        visited, self._visited = (
            self._visited,
            None if self._last is None else np.zeros(self._last.shape, bool),
        )
        if visited is None or now - self._glanced > _STALE_SECONDS:
            return None
        return _points(visited, frame_width)

    def resting(self, frame_width: int) -> Points | None:
        """Where arms lie still on the table, in pixels of the frame."""
        arms = self.reaches.resting
        return _points(np.logical_or.reduce(arms), frame_width) if arms else None

    def at_rest(self, everywhere: bool, seconds: float = REST_SECONDS) -> bool:
        """In the whole play area, or only in the middle of the picture and near the tiles."""
        recent = [mask for when, mask in self._moves if self._glanced - when < seconds]
        recent += self._arms
        if self._glanced - self._began < seconds or (recent and everywhere):
            return False
        return not any(moves(mask & self._near_tiles(mask.shape)) for mask in recent)

    def _near_tiles(self, shape: tuple[int, ...]) -> Mask:
        down, across = (_RIM * min(shape) / side for side in shape)
        watched, scale = _rectangle(shape, (across, down, 1 - across, 1 - down)), shape[1] / self._tiles[1]
        for at in self._tiles[0]:
            centre = (round(at.x * scale), round(at.y * scale))
            cv2.circle(watched, centre, round(at.width * scale * _AROUND_TILES), (1,), -1)
        return watched.view(bool)


def _points(mask: Mask, frame_width: int) -> Points:
    ys, xs = np.nonzero(mask)
    return np.asarray((xs + 0.5 + 1j * (ys + 0.5)) * frame_width / mask.shape[1])


def _rectangle(shape: tuple[int, ...], area: Area) -> Image:
    (height, width), (left, top, right, bottom) = shape, area
    mask = np.zeros(shape, np.uint8)
    mask[round(top * height) : round(bottom * height), round(left * width) : round(right * width)] = 1
    return mask

"""Glances in; out come whether the table is at rest, and where hands have been."""

from collections import deque
from collections.abc import Sequence

import cv2
import numpy as np

from scoring.record.layout import Place
from vision.arrays import Mask
from vision.picture.motion import motion, moves, shrunk
from vision.picture.pyramid import Image
from vision.table.aside import Area
from vision.table.places import NEARBY
from vision.tiles.observation import Cover, Reading
from vision.tracking.background import RIM, depths
from vision.tracking.hands import Hands
from vision.tracking.reaches import Reaches

# Chosen, from how hands move.
REST_SECONDS = 0.19  # without movement: two glances
_STALE_SECONDS = 1.0  # a glance this old says nothing of what moves now


class Motion:
    """Heads and fidgeting hands are no movement. A play area is given in shares of the picture."""

    def __init__(self) -> None:
        self._last: Image = np.zeros((1, 1), np.uint8)
        self.reaches = Reaches(self._last, 0.0)
        self.fidgeted = False  # since the last rest
        self._area: Mask = np.ones((1, 1), bool)
        self._visited: Mask | None = None
        self._began = self._glanced = 0.0  # the first and the last of an unbroken run of glances
        self._moves: deque[tuple[float, Mask]] = deque(maxlen=12)

    def mind(self, tiles: Sequence[Place], reading: Reading, tile_width: float | None) -> None:
        """Any movement counts at these tiles, and at the reading's pool."""
        height, width = self._last.shape
        scale = width / reading.size[0]
        near: Image = np.zeros((height, width), np.uint8)
        if tile_width:
            self.reaches.tile_width = tile_width * scale
        if ground := reading.ground:
            backs = (ground.chances[..., Cover.BACK] > 0.5).view(np.uint8)
            near = cv2.resize(backs, (width, height), interpolation=cv2.INTER_NEAREST)
        for at in tiles:
            centre = (round(at.x * scale), round(at.y * scale))
            cv2.circle(near, centre, round(at.width * scale * NEARBY), (1,), -1)
        self.reaches.in_play = near.view(bool)

    def glance(self, image: Image, now: float, play_area: Area | None) -> bool:
        """Whether anything in the play area has changed since the last glance."""
        last, self._last = self._last, shrunk(image)
        self._area = _rectangle(self._last.shape, play_area or (0, 0, 1, 1))
        earlier, self._glanced = self._glanced, now
        if last.shape != self._last.shape:
            self.reaches, self._began, self._visited = Reaches(self._last, now), now, None
            self._moves.clear()
            return True
        if now - earlier > _STALE_SECONDS:
            self._began, self._visited = now, None
        idle = self.reaches.idle
        self.reaches.see(self._last, mask := motion(last, self._last), now)
        if self._visited is not None:
            self._visited |= self.reaches.hands
        self.fidgeted |= moves(mask & self._area)
        if moved := moves(mask := mask & self._area & ~(idle | self.reaches.idle)):
            self._moves.append((now, mask))
        return moved

    def take_hands(self, now: float) -> Hands:
        visited = None if now - self._glanced > _STALE_SECONDS else self._visited
        self._visited, self.fidgeted = self.reaches.hands, False
        return Hands(visited, self.reaches.resting, self.reaches.idle)

    def at_rest(self, everywhere: bool, seconds: float = REST_SECONDS) -> bool:
        """In the whole play area, or else but for hands at the rim that are away from the tiles."""
        recent = [mask for when, mask in self._moves if self._glanced - when < seconds]
        shape = self._last.shape
        watched = self._area & (everywhere | self.reaches.in_play | (depths(shape) >= RIM * min(shape)))
        busy = (self.reaches.arms & self._area, *(mask & watched for mask in (*recent, self.reaches.hands)))
        return self._glanced - self._began >= seconds and not any(map(moves, busy))


def _rectangle(shape: tuple[int, ...], area: Area) -> Mask:
    (height, width), (left, top, right, bottom) = shape, area
    mask = np.zeros(shape, bool)
    mask[round(top * height) : round(bottom * height), round(left * width) : round(right * width)] = True
    return mask

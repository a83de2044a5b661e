"""Background subtraction on small grey glances: what covers the table, and where hands only fidget.

There are two backgrounds, the bare table and the table with whatever has stopped on it. So a head that
leans in stops being foreground, and leaves no ghost when it goes.
"""

import cv2
import numpy as np

from vision.arrays import Mask
from vision.picture.motion import motion
from vision.picture.pyramid import Image

RIM = 0.3  # of the picture's shorter side; chosen: a hand on its own rack comes no further in
_FAINT = 3  # chosen: times the noise, which hardly ever reaches that
# Chosen, from how hands move: a draw stirs the rim for a second, and a fidget goes on.
_RESTLESS_SECONDS, _MOST_SECONDS = 2.0, 8.0
_CALMING = 0.25  # the seconds of movement that one of stillness makes up for


class Background:
    def __init__(self, glance: Image) -> None:
        self._table, self._stopped = glance.copy(), glance.copy()
        self._movement = np.zeros(glance.shape, np.float32)  # seconds of it at each pixel, lately
        self.rim = depths(glance.shape) < RIM * min(glance.shape)

    @property
    def restless(self) -> Mask:
        """The parts of the rim that keep moving, as under a hand on a rack."""
        return self._movement > _RESTLESS_SECONDS

    def foreground(self, glance: Image) -> tuple[Mask, Mask]:
        """Where it differs from both backgrounds at least faintly, and where plainly."""
        layers = (self._table, self._stopped)
        faint, plain = (
            np.logical_and(*(unlike(layer, glance) for layer in layers)) for unlike in (_faintly, motion)
        )
        return cv2.medianBlur(faint.view(np.uint8), 3).view(bool), plain

    def uncovered(self, glance: Image) -> Mask:
        """Where something had stopped, and the table shows again."""
        return ~motion(self._table, glance) & motion(self._stopped, glance)

    def is_ghost(self, glance: Image, mask: Mask) -> bool:
        """Whether this outline is sharper in the background, so that it is of something that has gone."""
        outline, near = widened(mask, 1) & widened(~mask, 2), np.ones((3, 3), np.uint8)
        then, now = (
            cv2.morphologyEx(one, cv2.MORPH_GRADIENT, near)[outline] for one in (self._table, glance)
        )
        return bool(then.mean() > now.mean())

    def learn(self, glance: Image, still: Mask, stopped: Mask) -> None:
        """`stopped` marks what lies on the table, and is no part of it."""
        np.copyto(self._stopped, glance, where=still)
        np.copyto(self._table, glance, where=still & ~stopped)

    def forget(self, stopped: Mask) -> None:
        """What had stopped here is foreground again."""
        np.copyto(self._stopped, self._table, where=stopped)

    def relight(self, glance: Image) -> None:
        self._table, self._stopped = glance.copy(), glance.copy()

    def count(self, fidgeting: Mask, seconds: float) -> None:
        change = np.where(fidgeting & self.rim, np.float32(seconds), np.float32(-_CALMING * seconds))
        self._movement = (self._movement + change).clip(0, _MOST_SECONDS)


def depths(shape: tuple[int, ...]) -> Image:
    """How far each pixel is from the nearest edge."""
    down, across = (np.minimum(np.arange(side), np.arange(side)[::-1]) for side in shape)
    return np.minimum(down[:, None], across)


def widened(mask: Mask, pixels: float) -> Mask:
    return cv2.dilate(mask.view(np.uint8), np.ones((2 * round(pixels) + 1,) * 2, np.uint8)).view(bool)


def _faintly(background: Image, glance: Image) -> Mask:
    """Medians stand for the exposure and the noise, since an arm would sway a mean."""
    gain = float(np.median((glance[::4, ::4] + 1.0) / (background[::4, ::4] + 1.0)))
    difference = cv2.absdiff(cv2.convertScaleAbs(background, alpha=gain), glance)
    return np.asarray(difference > _FAINT * (1 + np.median(difference[::4, ::4])))

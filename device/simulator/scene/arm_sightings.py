"""The true arms in, reaches out, with the mistakes that real eyes make: the oracle's sight of arms."""

import cmath
import math
from dataclasses import replace

import numpy as np

from device.runtime.camera_worker import WATCH_SECONDS
from device.simulator.scene.arms import PALM_TO_TIPS, Arm, Errand
from device.simulator.scene.camera import TableCamera
from device.simulator.scene.painter import pixels_of
from scoring.record.layout import Place
from vision.synthetic.chance import Rng
from vision.verdict.assessment import Reach

# The shares that the real eyes left unreported, in eight drawn games of the training stock.
_IGNORED = {Errand.REST: 0.97, Errand.FIDGET: 0.7}
# Guesses at how else they err. None was fitted.
_MISSED = 0.02  # of reaches
_MERGED = 0.5  # of those that follow another with no glance between them, from about the same place
_SAME_PLACE = 0.2  # of the picture's width, as the real eyes have it
_NO_HEADING = 0.1
_ENTRY_SPREAD = 0.015  # of the picture's size
_HEADING_SPREAD = 0.1  # radians
_COVERED = 0.1  # of tiles, by an arm that is on its way
_POOL_SEEN = 0.9  # of hands that go to it
_HAND_WIDTH = 4.0  # tile widths


class ArmSightings:
    def __init__(self, camera: TableCamera, rng: Rng) -> None:
        self._camera, self._rng = camera, rng
        self._glanced = camera.now
        self._in_picture: dict[Arm, Reach | None] = {}
        self._ended: list[Reach] = []

    def glance(self) -> bool:
        """Whether an arm has been moving over the table. One that rests is seen to come, and seen to go."""
        since, now, known = self._glanced, self._camera.now, self._in_picture
        self._glanced = now
        self._in_picture = {
            arm: known[arm] if arm in known else self._true_reach(arm)
            for arm in self._camera.arms
            if arm.times[0] < now and since - WATCH_SECONDS < arm.gone
        }
        spans = [
            (began, ended, arm, reach)
            for arm, reach in self._in_picture.items()
            if reach
            for began, ended in arm.movements
        ]
        over = [(began, ended) for began, ended, arm, _ in spans if arm.why not in _IGNORED]
        overtaken = any(began < now < ended for began, ended in over)
        for began, ended, arm, reach in sorted(spans, key=lambda span: span[0]):
            if since < ended <= now and self._rng.random() > _IGNORED.get(arm.why, _MISSED):
                self._note(replace(reach, began=began + WATCH_SECONDS / 2, ended=ended), overtaken)
        return any(began < now < ended + WATCH_SECONDS / 2 for began, ended in over)

    def blink(self) -> None:
        """The camera is out, and sees nothing of what has happened until now."""
        self._glanced = self._camera.now

    def take(self) -> tuple[Reach, ...]:
        """Those that have ended since the last call."""
        reaches, self._ended = self._ended, []
        return tuple(sorted(reaches, key=lambda reach: reach.began))

    def _note(self, seen: Reach, overtaken: bool) -> None:
        last = self._ended[-1] if self._ended else None
        if last and _hard_to_part(last, seen) and self._rng.random() < _MERGED:
            self._ended.pop()
            places = last.places + seen.places
            seen = replace(
                last,
                ended=max(last.ended, seen.ended),
                places=places,
                left=None,
                depth=max(last.depth, seen.depth),
            )
        else:
            seen = self._blurred(seen)
        if overtaken:
            tiles = (tile for line in self._camera.scene.rows for tile in line.row)
            seen = replace(seen, left=tuple(tile for tile in tiles if self._rng.random() > _COVERED))
        self._ended.append(seen)

    def _true_reach(self, arm: Arm) -> Reach | None:
        """As it truly was, or None if it stayed out of the picture."""
        room, scene, way = self._camera.room, self._camera.scene, arm.way(arm.arrives)
        width, height = room.viewpoint.size
        along = pixels_of(room, scene, np.linspace(arm.shoulder, arm.stops[0] + way * PALM_TO_TIPS, 120))
        entry = next((at for at in along if 0 <= at.real < width and 0 <= at.imag < height), None)
        if entry is None:
            return None
        size = _HAND_WIDTH * room.viewpoint.tile_width
        hands = pixels_of(room, scene, [stop + way * PALM_TO_TIPS / 2 for stop in arm.stops])
        places = (
            Place(min(max(at.real, 0), width), min(max(at.imag, 0), height), size, size, 0) for at in hands
        )
        at_pool = any(abs(back.at - stop) < _HAND_WIDTH * 0.6 for stop in arm.stops for back in scene.pool)
        share = (entry.real / width, entry.imag / height)
        beside = min(entry.real, width - entry.real) < min(entry.imag, height - entry.imag)
        inwards = max(abs((at - entry).real if beside else (at - entry).imag) for at in hands)
        depth = inwards / room.viewpoint.tile_width + PALM_TO_TIPS / 2
        return Reach(arm.times[0], arm.gone, share, cmath.phase(way), tuple(places), at_pool, depth=depth)

    def _blurred(self, reach: Reach) -> Reach:
        """The entry stays on the picture's edge."""
        rng, entry = self._rng, np.array(reach.entry)
        across = int(np.abs(entry - 0.5).argmax())
        entry[across], entry[1 - across] = (
            round(entry[across]),
            entry[1 - across] + rng.normal(0, _ENTRY_SPREAD),
        )
        heading = (
            None if rng.random() < _NO_HEADING else (reach.heading or 0) + rng.normal(0, _HEADING_SPREAD)
        )
        x, y = entry.clip(0, 1).tolist()
        return replace(
            reach, entry=(x, y), heading=heading, at_pool=reach.at_pool and rng.random() < _POOL_SEEN
        )


def _hard_to_part(first: Reach, second: Reach) -> bool:
    return second.began - first.ended < WATCH_SECONDS and math.dist(first.entry, second.entry) < _SAME_PLACE

"""Follows arms from glance to glance, and tells where each came from and where its hand went."""

import cmath
from dataclasses import dataclass, field

import numpy as np

from scoring import Tile
from scoring.record.layout import Place
from vision.arrays import Mask
from vision.picture.arms import Arm, find_arms
from vision.picture.motion import everywhere, motion, moves
from vision.picture.pyramid import Image
from vision.verdict.assessment import Reach

PAUSE_SECONDS = 0.9  # a hand that is still for longer is resting; chosen, as laying a tile takes about half
_SAME_ENTRY = 0.2  # of the picture's width; chosen as half the way between two neighbours' shoulders
_GONE = 0.1  # chosen: an arm rests no longer once this share of it has changed, which is more than a finger
_MOST_KEPT = 64  # reaches, and places in one


@dataclass(frozen=True, slots=True)
class _Pose:
    """In pixels of the glance."""

    entry: complex
    heading: float
    length: float
    breadth: float

    @classmethod
    def of(cls, arm: Arm, entry: complex) -> "_Pose":
        length = max(float(np.abs(arm.points - entry).max()), 1.0)
        return cls(entry, cmath.phase(arm.points.mean() - entry), length, len(arm.points) / length)

    def hand(self, scale: float) -> Place:
        """A hand is about twice as long as the arm is broad."""
        at = (self.entry + cmath.rect(max(self.length - self.breadth, 0), self.heading)) * scale
        return Place(at.real, at.imag, 2 * self.breadth * scale, 2 * self.breadth * scale, self.heading)


@dataclass(slots=True)
class _Track:
    began: float
    moved: float  # when it last did
    mask: Mask  # its pixels then
    told: float | None = None  # when it was reported, if that was before it ended
    left: tuple[Tile, ...] | None = None
    poses: list[list[_Pose]] = field(
        default_factory=list
    )  # in each glance, one for each way that it may point


class Reaches:
    """The background is the table as it last was at rest."""

    def __init__(self) -> None:
        self._backgrounds: list[Image] = []  # the one before too, or a hand that left would leave a ghost
        self.arms: list[Mask] = []  # of those in view that have not come to rest
        self._resting: list[tuple[Mask, Image]] = []  # of those that have, with the glance of that moment
        self._open: list[_Track] = []
        self._ended: list[_Track] = []

    @property
    def waiting(self) -> bool:
        """Whether any has ended and not been taken."""
        return bool(self._ended)

    @property
    def resting(self) -> list[Mask]:
        """The arms that were seen to stop, and lie there still."""
        return [arm for arm, _ in self._resting]

    @property
    def overtaken(self) -> bool:
        """Whether one has ended, and another arm may change the table before it is read."""
        return bool(self.arms and self._ended) and self._ended[-1].left is None

    def note_faces(self, faces: tuple[Tile, ...]) -> None:
        """What the last one to end has left on the table."""
        self._ended[-1].left = faces

    def see(self, glance: Image, moving: Mask | None, now: float) -> None:
        """`moving` marks what has changed since the last glance, and is None if nothing has."""
        if not self._backgrounds or self._backgrounds[-1].shape != glance.shape:
            self._backgrounds, self._open, self._ended, self.arms, self._resting = [glance], [], [], [], []
        if moving is not None:
            self._resting = [
                (arm, then) for arm, then in self._resting if motion(then, glance)[arm].mean() < _GONE
            ]
        if moving is None and not self._open:
            self._backgrounds[-1] = glance
            return
        left, self._open, self.arms = self._open, [], []
        if moving is not None and everywhere(
            moving
        ):  # a nudge or a lamp, after which nothing can be compared
            self._backgrounds, self._ended = [glance], [*self._ended, *left]
            return
        still = np.ones(glance.shape, bool) if moving is None else ~moving
        for arm in find_arms(glance, self._backgrounds):
            same = (one for one in left if _continues(arm, one, _SAME_ENTRY * glance.shape[1]))
            track = next(same, _Track(now, now, arm.mask))
            left = [other for other in left if other is not track]
            if not track.poses or (moving is not None and moves(moving & (arm.mask | track.mask))):
                track.mask = arm.mask
                ways = [_Pose.of(arm, entry) for entry in arm.crossings]
                track.moved, track.poses = now, [*track.poses[-_MOST_KEPT:], ways]
            if now - track.moved < PAUSE_SECONDS:
                self._open.append(track)
                self.arms.append(arm.mask)
                still &= ~arm.mask
                continue
            self._backgrounds = [self._backgrounds[-1]] * 2
            left.append(track)
            self._resting += [(arm.mask, glance)] * (len(track.poses) > 1)
        # What came at once, and was not seen to leave, is a shadow.
        left = [
            one for one in left if len(one.poses) > 1 or (moving is not None and moves(moving & one.mask))
        ]
        self._ended = [*self._ended, *left][-_MOST_KEPT:]
        self._backgrounds[-1] = np.where(still, glance, self._backgrounds[-1])

    def take(self, frame_width: int, *, under_way_too: bool = False) -> tuple[Reach, ...]:
        """Those not yet reported. One that was taken under way comes again only if it went on working."""
        tracks, self._ended = [*self._ended, *self._open * under_way_too], []
        reaches = []
        for track in sorted(tracks, key=lambda track: track.began):
            news = track.told is None or track.moved > track.told + PAUSE_SECONDS
            if news and min(map(len, track.poses)) == 1:  # an arm from edge to edge points both ways
                reaches.append(_reach(track, self._backgrounds[-1].shape, frame_width))
                track.began = track.told = track.moved
                track.poses = track.poses[-1:]
        return tuple(reaches)


def _continues(arm: Arm, track: _Track, within: float) -> bool:
    return any(abs(at - pose.entry) < within for at in arm.crossings for pose in track.poses[-1])


def _reach(track: _Track, shape: tuple[int, ...], frame_width: int) -> Reach:
    """A hand may touch the far edge, so the way in is taken from where the arm first met only one.

    An arm's heading is plainest where it is longest. Its hand went to wherever it stopped growing.
    """
    way_in = min(track.poses, key=len)[0].entry
    poses = [min(ways, key=lambda pose: abs(pose.entry - way_in)) for ways in track.poses]
    longest = max(poses, key=lambda pose: pose.length)
    lengths = [0.0, *(pose.length for pose in poses), 0.0]
    stops = [
        pose
        for pose, before, after in zip(poses, lengths, lengths[2:], strict=False)
        if pose.length > max(before, after) - pose.breadth
    ]
    return Reach(
        track.began,
        track.moved,
        (longest.entry.real / (shape[1] - 1), longest.entry.imag / (shape[0] - 1)),
        longest.heading if longest.length > 2 * longest.breadth else None,
        tuple(pose.hand(frame_width / shape[1]) for pose in stops),
        left=track.left,
    )

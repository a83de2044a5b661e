"""Glances in, reaches out: follows each arm, and tells where it came from and where its hand went.

A hand that fidgets on its rack, a head, and whatever has stopped moving are idle. They make no reach, and an
arm may come in across them. All sizes are in pixels of the glance.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

import numpy as np

from scoring import Tile
from vision.arrays import Mask
from vision.picture.motion import everywhere, moves
from vision.picture.pyramid import Image
from vision.table.places import HAND_LENGTH, pairs_within
from vision.tracking.arms import Arm, Pose, find_arms
from vision.tracking.background import Background, widened
from vision.verdict.assessment import Reach

PAUSE_SECONDS = 0.9  # a hand that is still for longer is resting; chosen, as laying a tile takes about half
_SAME_ENTRY = 0.2  # of the picture's width; chosen as half the way between two neighbours' shoulders
_FORGOTTEN_SECONDS = 60.0  # chosen: what has lain still for longer is part of the table
_GONE = 0.1  # chosen: an arm rests no longer once it has uncovered this share of its place
_MOST_KEPT = 64  # reaches, and places in one; bounds the memory


@dataclass(slots=True, eq=False)
class _Track:
    began: float
    moved: float  # when it last did
    mask: Mask  # its pixels then
    told: float | None = None  # until when it has been reported
    left: tuple[Tile, ...] | None = None
    head: bool = False
    deep: bool = False  # it has come in further than a hand's length
    poses: list[list[Pose]] = field(default_factory=list)  # in each glance, one for each way it may point


class Reaches:
    def __init__(self, glance: Image, now: float) -> None:
        self.shape = glance.shape
        self.tile_width = glance.shape[1] / 45  # until a tile has been seen: the middle of 30 to 60 across
        self.in_play: Mask = np.zeros(self.shape, bool)  # the tiles and the pool, where no hand is idle
        self._background, self._glanced = Background(glance), now
        self._moving: list[_Track] = []
        self._stopped: list[_Track] = []
        self._ended: list[_Track] = []

    @property
    def waiting(self) -> bool:
        """Whether any has ended and not been taken."""
        return bool(self._ended)

    @property
    def hands(self) -> Mask:
        """Those that are moving or only pausing, with their arms."""
        return self._union(one for one in self._moving if not one.head)

    @property
    def arms(self) -> Mask:
        """The same, without hands that have only come over the edge."""
        return self._union(one for one in self._moving if one.deep)

    @property
    def resting(self) -> Mask:
        """The arms that were seen to stop, and lie there still."""
        return self._union(one for one in self._stopped if len(one.poses) > 1 or one.told is not None)

    @property
    def idle(self) -> Mask:
        """Heads, and the places where hands fidget."""
        heads = self._union(one for one in (*self._moving, *self._stopped) if one.head)
        return widened(heads, self.tile_width) | self._restless

    @property
    def overtaken(self) -> bool:
        """Whether one has ended, and another arm may change the table before it is read."""
        return bool(self._ended) and self._ended[-1].left is None and any(one.deep for one in self._moving)

    def note_faces(self, faces: tuple[Tile, ...]) -> None:
        """What the last one to end has left on the table."""
        self._ended[-1].left = faces

    def see(self, glance: Image, motion: Mask, now: float) -> None:
        """`motion` marks what has changed since the last glance."""
        seconds, self._glanced = min(now - self._glanced, PAUSE_SECONDS), now
        if (moved := moves(motion)) and self._stopped:
            self._wake(self._background.uncovered(glance), now)
        self._stopped = [one for one in self._stopped if now - one.moved < _FORGOTTEN_SECONDS]
        arms, restless, found = self._beyond_the_rim, self._restless, []
        if moved or self._moving:
            idle = restless | self._union(self._stopped)
            found = find_arms(*self._background.foreground(glance), idle, HAND_LENGTH * self.tile_width)
        if moved and everywhere(motion & ~widened(restless | self._union((*self._moving, *found)), 1)):
            self._end(self._moving)  # a nudge or a lamp, after which nothing can be compared
            self._moving, self._stopped = [], []
            self._background.relight(glance)
            return
        self._follow(found, glance, motion, now)
        self._background.learn(
            glance, ~(motion | restless | self._union(self._moving)), self._union(self._stopped)
        )
        fidgeting = motion & ~widened(arms | self._beyond_the_rim, self.tile_width) & moved
        self._background.count(widened(fidgeting, 1.5 * self.tile_width), seconds)

    def take(self, frame_width: int, *, under_way_too: bool = False) -> tuple[Reach, ...]:
        """Those not yet reported. One that was taken under way comes again only if it went on working."""
        tracks, self._ended = [*self._ended, *self._moving * under_way_too], []
        reaches = []
        for track in sorted(dict.fromkeys(tracks), key=lambda track: track.began):
            if _is_news(track):
                reaches.append(self._reach(track, frame_width / self.shape[1]))
                track.began = track.told = track.moved
                track.poses, track.left = track.poses[-1:], None
        return tuple(reaches)

    @property
    def _restless(self) -> Mask:
        return self._background.restless & ~self.in_play

    @property
    def _beyond_the_rim(self) -> Mask:
        return self._union(one for one in self._moving if (one.mask & ~self._background.rim).any())

    def _union(self, tracks: Iterable[_Track | Arm]) -> Mask:
        return np.asarray(np.logical_or.reduce([np.zeros(self.shape, bool), *(one.mask for one in tracks)]))

    def _end(self, tracks: Iterable[_Track]) -> None:
        self._ended = [*self._ended, *filter(_is_news, tracks)][-_MOST_KEPT:]

    def _wake(self, uncovered: Mask, now: float) -> None:
        """What had stopped, and now uncovers its place, is followed again."""
        for track in [one for one in self._stopped if uncovered[one.mask].mean() > _GONE]:
            self._stopped.remove(track)
            self._background.forget(track.mask)
            self._moving.append(
                replace(track, began=now, moved=now, told=now, left=None, poses=track.poses[-1:])
            )

    def _follow(self, arms: list[Arm], glance: Image, motion: Mask, now: float) -> None:
        before, self._moving = self._moving, []
        apart = [[_apart(arm, track) for track in before] for arm in arms]
        pairs = pairs_within(np.array(apart).reshape(len(arms), len(before)), _SAME_ENTRY * self.shape[1])
        for number, arm in enumerate(arms):
            track = before[pairs[number]] if number in pairs else _Track(now, now, arm.mask)
            if not track.poses or moves(motion & (arm.mask | track.mask)):
                track = self._extended(track, arm, now)
            if now - track.moved < PAUSE_SECONDS:
                self._moving.append(track)
            else:
                track.mask = arm.mask
                self._stopped += [track] * (not self._background.is_ghost(glance, arm.mask))
                self._end([track] * (len(track.poses) > 1))  # what came at once, and stays, is a shadow
        gone = (track for number, track in enumerate(before) if number not in pairs.values())
        self._end(track for track in gone if len(track.poses) > 1 or moves(motion & track.mask))

    def _extended(self, track: _Track, arm: Arm, now: float) -> _Track:
        """A reach begins when a hand leaves the edge, and ends when it is back there, in view or not."""
        depth, deepest = arm.poses[0].depth, max((one[0].depth for one in track.poses), default=0.0)
        deep = depth > HAND_LENGTH * self.tile_width
        if track.deep and not deep and depth < deepest / 2:
            self._end([track])
            track = _Track(now, now, arm.mask, told=np.inf)
        elif track.poses and deep and not (track.deep or track.head or arm.head):
            way_in = min(reversed(track.poses), key=len)
            track = _Track(max(track.moved, now - PAUSE_SECONDS / 2), now, arm.mask, poses=[way_in])
        further = depth > deepest + self.tile_width
        track.told = None if further and track.poses else track.told
        track.moved, track.mask, track.poses = now, arm.mask, [*track.poses[-_MOST_KEPT:], arm.poses]
        track.head = arm.head if further else track.head or (arm.head and not track.deep)
        track.deep = (track.deep or deep) and not track.head
        return track

    def _reach(self, track: _Track, scale: float) -> Reach:
        """A hand may touch the far edge, so the way in is taken from where the arm first met only one.

        An arm's heading is plainest where it is longest. Its hand went to wherever it turned back or paused.
        """
        way_in = min(track.poses, key=len)[0].entry
        poses = [min(ways, key=lambda pose: abs(pose.entry - way_in)) for ways in track.poses]
        longest = max(poses, key=lambda pose: pose.length)
        lengths, tips = [0.0, *(pose.length for pose in poses), 0.0], [np.inf, *(pose.tip for pose in poses)]
        stops = [
            pose
            for pose, before, after, came_from in zip(poses, lengths, lengths[2:], tips, strict=False)
            if pose.length > max(before, after) - pose.breadth or abs(pose.tip - came_from) < pose.breadth
        ]
        height, width = self.shape
        return Reach(
            track.began,
            track.moved,
            (longest.entry.real / (width - 1), longest.entry.imag / (height - 1)),
            longest.heading if longest.length > 2 * longest.breadth else None,  # a hand alone points anywhere
            tuple(pose.hand(scale) for pose in stops),
            left=track.left,
            depth=max(pose.depth for pose in poses) / self.tile_width,
        )


def _is_news(track: _Track) -> bool:
    return not track.head and (track.told is None or track.moved > track.told + PAUSE_SECONDS)


def _apart(arm: Arm, track: _Track) -> float:
    return min(abs(now.entry - pose.entry) for now in arm.poses for pose in track.poses[-1])

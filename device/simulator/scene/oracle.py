"""Eyes that know what lies on the table and draw nothing, so that a whole game takes a moment.

They are never wrong about a tile. About arms they are as unreliable as real eyes may be.
"""

import cmath
import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import count

import numpy as np

from device.hardware.cameras.errors import CameraError
from device.hardware.cameras.interface import Camera
from device.hardware.clock import Clock
from device.runtime.camera_worker import WATCH_SECONDS
from device.runtime.eyes import PATIENCE_SECONDS, LookResult, TableBusy
from device.settings.calibration import PlayArea
from device.simulator.scene.arms import PALM_TO_TIPS, Arm
from device.simulator.scene.camera import TableCamera
from device.simulator.scene.painter import viewpoint_of
from device.simulator.scene.scene import Scene
from device.simulator.scene.spacing import Lying
from scoring import Tile
from scoring.record.layout import Place, Placed, faces
from scoring.turn.judge import judge_in_play
from vision.verdict.assessment import Assessment, RackAssessment, RackQuestion, Reach, Rest, TurnQuestion

# Guesses at how real eyes err. None was fitted.
_MISSED = 0.02  # of reaches
_MERGED = 0.5  # of those that follow another with no glance between them, from about the same place
_SAME_PLACE = 0.2  # of the picture's width, as the real eyes have it
_NO_HEADING = 0.1
_ENTRY_SPREAD = 0.015  # of the picture's size
_HEADING_SPREAD = 0.1  # radians
_COVERED = 0.1  # of tiles, by an arm that is on its way
_POOL_SEEN = 0.9  # of hands that go to it
_HAND_WIDTH = 4.0  # tile widths


class Oracle:
    """Stands in for `Eyes` over a `TableCamera`. `meddle` may spoil what a look at a turn finds."""

    recogniser = None
    play_area: PlayArea | None = None

    def __init__(self, camera: TableCamera, clock: Clock, seed: int) -> None:
        self.meddle: Callable[[Assessment, TurnQuestion], Assessment] = lambda found, question: found
        self.reaches: list[Reach] = []  # all that it has reported
        self._camera, self._clock, self._rng = camera, clock, np.random.default_rng([seed, 3])
        self._rested = camera.scene  # as it was at the last rest
        self._reported = clock.now()  # arms that had gone by then have been
        self._reach = lru_cache(maxsize=16)(self._true_reach)
        self._ids: dict[tuple[Tile | None, complex], int] = {}  # by face, and copy or place on a pile
        self._left: dict[Arm, tuple[Tile, ...]] = {}  # by arms that another followed before a rest
        self._on_piles: dict[int, Tile | None] = {}  # by id
        self._taken: dict[Tile | None, int] = {}

    def watch(self, camera: Camera, question: TurnQuestion | None = None) -> Rest | None:
        scene, now = self._scene(), self._clock.now()
        if question is None or self._stirring():
            return None
        before, reaches = self._rested, self._reaches()
        if scene == before and not reaches:
            return None
        found, self._rested = self._turn(scene, question), scene
        return Rest(now, found, reaches)

    def look(self, camera: Camera, question: TurnQuestion | RackQuestion, since: float) -> LookResult:
        deadline = self._clock.now() + PATIENCE_SECONDS
        while self._scene() and self._stirring():
            if self._clock.now() > deadline:
                raise TableBusy("the table did not come to rest")
            self._clock.sleep(0.1)
        scene = self._scene()
        found: Assessment | RackAssessment
        if isinstance(question, RackQuestion):
            found = self._rack(scene, question)
        else:
            found = self.meddle(self._turn(scene, question), question)
        return LookResult(found, camera.capture(since), self._reaches())

    def _scene(self) -> Scene:
        if self._camera.scene.unplugged:
            self._reported = self._clock.now()
            raise CameraError("the camera gives no picture")
        return self._camera.scene

    def _stirring(self) -> bool:
        now, arms = self._clock.now(), self._camera.arms
        stirring = any(arm.moves(now) and self._reach(arm) for arm in arms)
        for arm in arms if stirring else ():
            if self._reported < arm.gone <= now and arm not in self._left:
                pieces = (piece for line in self._camera.scene.rows for piece in line.pieces)
                self._left[arm] = tuple(
                    one.tile for one in pieces if one.tile and self._rng.random() > _COVERED
                )
        return stirring

    def _pixels(self, points: list[complex]) -> list[complex]:
        room, spots = self._camera.room, np.array(points, complex)
        spatial = np.stack([spots.real, spots.imag, np.full(len(spots), room.thickness)], axis=-1)
        return [complex(x, y) for x, y in viewpoint_of(room, self._camera.scene).project(spatial).tolist()]

    def _places(self, pieces: list[Lying]) -> Iterator[Place]:
        width, aspect = self._camera.room.viewpoint.tile_width, self._camera.room.art.aspect
        for piece, at in zip(pieces, self._pixels([piece.at for piece in pieces]), strict=True):
            yield Place(at.real, at.imag, width, width * aspect, piece.angle)

    def _rack(self, scene: Scene, question: RackQuestion) -> RackAssessment:
        known = {(placed.tile, placed.place): placed for placed in question.known}
        lying = zip(count(question.next_id), scene.face_up, self._places(list(scene.face_up)), strict=False)
        seen = [Placed(number, piece.tile, place) for number, piece, place in lying if piece.tile]
        new = tuple(placed for placed in seen if (placed.tile, placed.place) not in known)
        return RackAssessment(new, tuple(known[p.tile, p.place] for p in seen if p not in new))

    def _turn(self, scene: Scene, question: TurnQuestion) -> Assessment:
        lone = tuple(self._lone(scene, question.next_id))
        old = {placed.id: placed for row in question.table for placed in row}
        pieces = [piece for line in scene.rows for piece in line.pieces]
        lying = dict(zip(pieces, self._placed(pieces, old, question.next_id), strict=True))
        table = tuple(tuple(lying[piece] for piece in line.pieces) for line in scene.rows)
        verdict = judge_in_play(faces(question.table), faces(table), question.rules, opened=question.opened)
        return Assessment(table, verdict, missing=tuple(old.values()), lone=lone)

    def _lone(self, scene: Scene, next_id: int) -> Iterator[Placed]:
        """It also notes a discard that has left its pile, which keeps its id if it is laid."""
        for piece, place in zip(scene.lone, self._places(list(scene.lone)), strict=True):
            assert piece.tile is not None
            yield Placed(
                self._ids.setdefault((piece.tile, piece.at), self._new_id(next_id)), piece.tile, place
            )
        tops = {self._ids[piece.tile, piece.at]: piece.tile for piece in scene.lone}
        covered = {self._ids.get((piece.tile, piece.at)) for piece in scene.beneath}
        if gone := {tile: at for at, tile in self._on_piles.items() if at not in tops and at not in covered}:
            self._taken = gone
        elif tops.keys() - self._on_piles.keys() and scene.tiles == self._rested.tiles:
            self._taken = {}
        self._on_piles = tops

    def _new_id(self, next_id: int) -> int:
        return max(next_id, max(self._ids.values(), default=-1) + 1)

    def _placed(self, pieces: list[Lying], old: dict[int, Placed], next_id: int) -> Iterator[Placed]:
        """A tile keeps its id from look to look. Those that are found are taken out of `old`."""
        kept = {
            piece: old.pop(number).id
            for piece in pieces
            if (number := self._ids.get((piece.tile, piece.copy), -1)) in old
            and old[number].tile == piece.tile
        }
        for piece, place in zip(pieces, self._places(pieces), strict=True):
            number = kept.get(piece, self._ids.get((piece.tile, piece.copy), -1))
            if piece not in kept:
                if twin := next((placed for placed in old.values() if placed.tile == piece.tile), None):
                    number = old.pop(twin.id).id
                elif number < next_id:
                    number = self._taken.pop(piece.tile, self._new_id(next_id))
            self._ids[piece.tile, piece.copy] = number
            assert piece.tile is not None
            yield Placed(number, piece.tile, place)

    def _reaches(self) -> tuple[Reach, ...]:
        since, self._reported = self._reported, self._clock.now()
        reaches: list[Reach] = []
        for arm in self._camera.arms:
            if (
                since < arm.gone <= self._reported
                and (seen := self._reach(arm))
                and self._rng.random() > _MISSED
            ):
                last = reaches[-1] if reaches else None
                if last and _hard_to_part(last, seen) and self._rng.random() < _MERGED:
                    reaches[-1] = replace(
                        last, ended=max(last.ended, seen.ended), places=last.places + seen.places
                    )
                else:
                    reaches.append(replace(self._blurred(seen), left=self._left.pop(arm, None)))
        self.reaches += reaches
        return tuple(reaches)

    def _true_reach(self, arm: Arm) -> Reach | None:
        """As it truly was, or None if it stayed out of the picture."""
        viewpoint, way = self._camera.room.viewpoint, arm.way(arm.arrives)
        width, height = viewpoint.size
        tips = arm.stops[0] + way * PALM_TO_TIPS
        along = self._pixels(list(np.linspace(arm.shoulder, tips, 120)))
        inside = [at for at in along if 0 <= at.real < width and 0 <= at.imag < height]
        if not inside:
            return None
        size = _HAND_WIDTH * viewpoint.tile_width
        hands = self._pixels([stop + way * PALM_TO_TIPS / 2 for stop in arm.stops])
        places = (
            Place(min(max(at.real, 0), width), min(max(at.imag, 0), height), size, size, 0) for at in hands
        )
        entry = (inside[0].real / width, inside[0].imag / height)
        backs = self._camera.scene.pool
        at_pool = any(abs(back.at - stop) < _HAND_WIDTH * 0.6 for stop in arm.stops for back in backs)
        began = arm.times[0] + WATCH_SECONDS / 2
        return Reach(began, arm.gone, entry, cmath.phase(way), tuple(places), at_pool)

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

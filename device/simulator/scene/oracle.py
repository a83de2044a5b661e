"""Eyes that know what lies on the table and draw nothing, so that a whole game takes a moment.

They are never wrong about a tile. About arms they are as unreliable as real eyes may be.
"""

from collections.abc import Callable, Iterator
from itertools import chain

import numpy as np

from device.hardware.cameras.errors import CameraError
from device.hardware.cameras.interface import Camera
from device.hardware.clock import Clock
from device.runtime.eyes import PATIENCE_SECONDS, LookResult, TableBusy
from device.settings.calibration import PlayArea
from device.simulator.scene.arm_sightings import ArmSightings
from device.simulator.scene.camera import TableCamera
from device.simulator.scene.painter import pixels_of
from device.simulator.scene.scene import Scene
from device.simulator.scene.spacing import Lying
from scoring import Tile
from scoring.record.layout import Place, Placed, faces
from scoring.turn.judge import judge_in_play
from vision.verdict.assessment import Assessment, Reach, Rest, TurnQuestion


class Oracle:
    """Stands in for `Eyes` over a `TableCamera`. `meddle` may spoil what a look at a turn finds."""

    recogniser = None
    play_area: PlayArea | None = None

    def __init__(self, camera: TableCamera, clock: Clock, seed: int) -> None:
        self.meddle: Callable[[Assessment, TurnQuestion], Assessment] = lambda found, question: found
        self.reaches: list[Reach] = []  # all that it has reported
        self._camera, self._clock = camera, clock
        self._arms = ArmSightings(camera, np.random.default_rng([seed, 3]))
        self._rested = camera.scene  # as it was at the last rest
        self._last_id = -1
        self._ids: dict[tuple[Tile | None, complex], int] = {}  # by face, and copy or place on a pile
        self._on_piles: dict[int, Tile | None] = {}  # by id
        self._taken: dict[Tile | None, int] = {}

    def watch(self, camera: Camera, question: TurnQuestion | None = None) -> Rest | None:
        scene, now = self._scene(), self._clock.now()
        if self._arms.glance() or question is None:
            return None
        before, reaches = self._rested, self._reaches()
        if scene == before and not reaches:
            return None
        found, self._rested = self._turn(scene, question), scene
        return Rest(now, found, reaches)

    def look(self, camera: Camera, question: TurnQuestion, since: float) -> LookResult:
        deadline = self._clock.now() + PATIENCE_SECONDS
        while self._scene() and self._arms.glance():
            if self._clock.now() > deadline:
                raise TableBusy("the table did not come to rest")
            self._clock.sleep(0.1)
        found = self.meddle(self._turn(self._scene(), question), question)
        return LookResult(found, camera.capture(since), self._reaches())

    def _scene(self) -> Scene:
        if self._camera.scene.unplugged:
            self._arms.blink()
            raise CameraError("the camera gives no picture")
        return self._camera.scene

    def _places(self, pieces: list[Lying]) -> Iterator[Place]:
        width, aspect = self._camera.room.viewpoint.tile_width, self._camera.room.art.aspect
        spots = pixels_of(self._camera.room, self._camera.scene, [piece.at for piece in pieces])
        for piece, at in zip(pieces, spots, strict=True):
            yield Place(at.real, at.imag, width, width * aspect, piece.angle)

    def _turn(self, scene: Scene, question: TurnQuestion) -> Assessment:
        lone = tuple(self._lone(scene, question.next_id))
        old = {placed.id: placed for row in question.table for placed in row}
        pieces = [piece for line in scene.rows for piece in line.pieces]
        lying = dict(zip(pieces, self._placed(pieces, old, question.next_id), strict=True))
        table = tuple(tuple(lying[piece] for piece in line.pieces) for line in scene.rows)
        if question.rules.discards:  # a new tile by itself looks like a discard, wherever it lies
            alone = [row for row in table if len(row) == 1 and row[0].id >= question.next_id]
            table, lone = tuple(row for row in table if row not in alone), (*lone, *chain(*alone))
        verdict = judge_in_play(faces(question.table), faces(table), question.rules, opened=question.opened)
        size = self._camera.room.viewpoint.size
        return Assessment(table, verdict, missing=tuple(old.values()), lone=lone, size=size)

    def _lone(self, scene: Scene, next_id: int) -> Iterator[Placed]:
        """It also notes a discard that has left its pile, which keeps its id if it is laid."""
        for piece, place in zip(scene.lone, self._places(list(scene.lone)), strict=True):
            assert piece.tile is not None
            if (piece.tile, piece.at) not in self._ids:
                self._ids[piece.tile, piece.at] = self._new_id(next_id)
            yield Placed(self._ids[piece.tile, piece.at], piece.tile, place)
        tops = {self._ids[piece.tile, piece.at]: piece.tile for piece in scene.lone}
        covered = {self._ids.get((piece.tile, piece.at)) for piece in scene.beneath}
        if gone := {tile: at for at, tile in self._on_piles.items() if at not in tops and at not in covered}:
            self._taken = gone
        elif tops.keys() - self._on_piles.keys() and scene.tiles == self._rested.tiles:
            self._taken = {}
        self._on_piles = tops

    def _new_id(self, next_id: int) -> int:
        self._last_id = max(next_id, self._last_id + 1)
        return self._last_id

    def _placed(self, pieces: list[Lying], old: dict[int, Placed], next_id: int) -> Iterator[Placed]:
        """A tile keeps its id from look to look. Those that are found are taken out of `old`."""
        kept = {
            piece: old.pop(number).id
            for piece in pieces
            if (number := self._ids.get((piece.tile, piece.copy), -1)) in old
            and old[number].tile == piece.tile
        }
        lying = {(piece.tile, piece.copy) for piece in pieces}
        for key in [key for key in self._ids if isinstance(key[1], int) and key not in lying]:
            del self._ids[key]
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
        self.reaches += (reaches := self._arms.take())
        return reaches

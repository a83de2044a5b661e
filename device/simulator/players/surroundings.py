"""What goes on round a game: lamps, nudges, things put down, and hands that are not playing."""

import cmath
from dataclasses import replace

from device.simulator.scene.arms import Arm, Errand
from device.simulator.scene.room import MOST_NUDGE, Room, relit
from device.simulator.scene.scene import Clutter, Nudge
from device.simulator.scene.tabletop import Tabletop
from vision.synthetic.chance import Rng, pick
from vision.synthetic.light import with_hard_shadow

_MOST_THINGS = 3
_CLEAR_OF_A_HAND = 5.5  # tile widths from its fingers


class Surroundings:
    def __init__(self, rng: Rng, room: Room, tabletop: Tabletop) -> None:
        self._rng, self._room, self._tabletop = rng, room, tabletop

    def switch_lamp(self) -> None:
        self._tabletop.change(light=relit(self._rng, self._tabletop.scene.light))

    def cast_shadow(self) -> None:
        """Someone leans over the table, or sits back."""
        light = self._tabletop.scene.light
        if light.hard_shadow:
            self._tabletop.change(light=with_hard_shadow(self._rng, light))
            return
        darkness = 0.0 if light.shadow else self._rng.uniform(0.2, 0.5)
        self._tabletop.change(light=replace(light, shadow=darkness, pattern=int(self._rng.integers(2**31))))

    def move_glare(self) -> None:
        """The lamp's reflection comes in some new place, or goes. People can still read through it."""
        light, rng = self._tabletop.scene.light, self._rng
        glare = 0.0 if light.glare else rng.uniform(0.3, 0.6)
        at, size = (rng.random(), rng.random()), rng.uniform(0.06, 0.2)
        self._tabletop.change(light=replace(light, glare=glare, glare_at=at, glare_size=size))

    def nudge_camera(self) -> None:
        shift = self._offset() - self._tabletop.scene.cloth
        self._tabletop.change(camera=Nudge(shift, self._rng.uniform(-0.015, 0.015)))

    def pull_cloth(self) -> None:
        self._tabletop.change(cloth=self._offset() - self._tabletop.scene.camera.shift)

    def put_on_a_meld(self, seat: int) -> None:
        """It covers only tiles that have already been seen there."""
        if pieces := [piece for line in self._tabletop.lines for piece in line.pieces]:
            self._put(seat, self._thing(pick(self._rng, pieces).at + complex(*self._rng.normal(0, 0.6, 2))))

    def put_beside(self, seat: int) -> None:
        self._put_clear(seat, self._tabletop.seating.area.anywhere(self._rng))

    def put_at_edge(self, seat: int) -> None:
        self._put_clear(seat, self._at_edge(seat, self._rng.uniform(-1, 2)))

    def uncover(self, seat: int, *, everything: bool = False) -> Arm | None:
        """Takes away the things that lie on tiles."""
        scene = self._tabletop.scene
        taken = [thing for thing in scene.clutter if everything or any(map(thing.covers, scene.face_up))]
        if not taken:
            return None
        arm = self._tabletop.reach(seat, [thing.at for thing in taken], 0.3 * len(taken), Errand.THING)
        self._tabletop.change(arm.done, clutter=tuple(thing for thing in scene.clutter if thing not in taken))
        return arm

    def fidget(self, seat: int) -> None:
        """A hand shows at its own edge for a moment, as when it sorts a rack."""
        self._tabletop.reach(seat, [self._at_edge(seat, 0.5)], self._rng.uniform(0.3, 1.5), Errand.FIDGET)

    def rest_hand_at_edge(self, seat: int, seconds: float) -> None:
        """Only where it hides no tile."""
        at = self._at_edge(seat, self._rng.uniform(0.5, 3))
        if all(abs(piece.at - at) > _CLEAR_OF_A_HAND for piece in self._tabletop.scene.face_up):
            self._tabletop.reach(seat, [at], seconds, Errand.REST)

    def rest_hand_on_tiles(self, seat: int, seconds: float) -> Arm:
        return self._tabletop.reach(
            seat, [pick(self._rng, self._tabletop.scene.tiles).at], seconds, Errand.REST
        )

    def _at_edge(self, seat: int, inwards: float) -> complex:
        chair, view = self._tabletop.seating.chairs[seat], self._room.view
        depth = view.right if chair.edge.real else view.bottom
        along = (chair.body / chair.edge).imag + self._rng.uniform(-6, 6)
        return chair.edge * complex(depth - inwards, along)

    def _thing(self, at: complex) -> Clutter:
        return Clutter(pick(self._rng, self._room.things), at, self._rng.uniform(0, cmath.tau))

    def _put_clear(self, seat: int, at: complex) -> None:
        thing = self._thing(at)
        if not any(map(thing.covers, self._tabletop.scene.face_up)):
            self._put(seat, thing)

    def _put(self, seat: int, thing: Clutter) -> None:
        arm = self._tabletop.reach(seat, [thing.at], 0.3, Errand.THING)
        self._tabletop.change(arm.arrives, clutter=(*self._tabletop.scene.clutter, thing)[-_MOST_THINGS:])

    def _offset(self) -> complex:
        return cmath.rect(MOST_NUDGE * self._rng.uniform(0.3, 1), self._rng.uniform(0, cmath.tau))

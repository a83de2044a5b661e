"""The people round the table, as their time passes: thinking, dragging tiles, drawing and meddling."""

import math
from collections.abc import Sequence

from device.hardware.clock import FakeClock
from device.simulator.players.open_loop.customs import Customs
from device.simulator.players.surroundings import Surroundings
from device.simulator.scene.arms import Arm, Errand
from device.simulator.scene.dragging import Drag, drags
from device.simulator.scene.laying import Lines
from device.simulator.scene.tabletop import Tabletop
from vision.synthetic.chance import Rng, pick

_REACH_SECONDS = 4.0  # that a player allows for each reach, when the clock is running out
_MOST_STOPS = 4


class People:
    """Every method returns once its last hand has let go, which is before that arm has left."""

    def __init__(
        self, rng: Rng, customs: Customs, tabletop: Tabletop, surroundings: Surroundings, clock: FakeClock
    ) -> None:
        self.rng, self.customs, self.tabletop = rng, customs, tabletop
        self.deadline = math.inf  # by which the player means to have finished
        self.last: Arm | None = None  # the latest reach that was part of a turn
        self._surroundings, self._clock = surroundings, clock

    @property
    def now(self) -> float:
        return self._clock.now()

    def happens(self, share: float) -> bool:
        return self.rng.random() < share

    def wait(self, seconds: float) -> None:
        self._clock.sleep(seconds)

    def wait_for_stillness(self, then: float = 0.0) -> None:
        self.wait(self.tabletop.film.still_at + then - self.now)

    def neighbour(self, seat: int) -> int:
        return pick(self.rng, [other for other in range(len(self.customs.manners)) if other != seat])

    def think(self, seat: int) -> None:
        """Meanwhile anyone may tidy, point, or upset the room."""
        rng, customs = self.rng, self.customs
        seconds = 1 + customs.manners[seat].thinks * rng.lognormal(0, 0.7)
        until = self.now + min(seconds, (self.deadline - self.now) / 3)
        self.wait((until - self.now) * rng.uniform(0.2, 0.8))
        anyone = seat if self.happens(0.25) else self.neighbour(seat)
        if self.happens(customs.tidies):
            self._tidy(anyone)
        elif self.happens(customs.points):
            self.point(anyone)
        elif self.happens(customs.upsets):
            self._upset(anyone)
        self.wait(until - self.now)

    def pause(self, seat: int) -> None:
        """Between two reaches of one turn."""
        seconds = self.customs.manners[seat].pauses * self.rng.lognormal(0, 0.8)
        self.wait_for_stillness(min(seconds, max(self.deadline - self.now, 0) / 10))

    def point(self, seat: int) -> None:
        if lines := self.tabletop.lines:
            self.tabletop.reach(seat, [pick(self.rng, lines).middle], self.rng.uniform(0.3, 2), Errand.POINT)

    def draw(self, seat: int, left: int) -> None:
        """From a bag it takes a moment, and shows nothing."""
        helped = self.happens(self.customs.helps / 4)
        arm = self.tabletop.draw(
            self.neighbour(seat) if helped else seat,
            left,
            rummages=int(self.rng.integers(1, 3)) * self.happens(self.customs.manners[seat].rummages),
            why=Errand.HELP if helped else Errand.DRAW,
        )
        self.finish(arm)

    def finish(self, arm: Arm | None) -> None:
        self.last = arm
        self.wait(arm.done - self.now if arm else self.rng.uniform(1, 3))

    def drag(self, seat: int, lines: Lines) -> None:
        """Tile by tile, until the table lies so. A player who is short of time takes more at once."""
        tabletop = self.tabletop
        to_do = list(drags(tabletop.layer, tabletop.lines, lines, tabletop.kept_clear))
        helper = self.neighbour(seat) if self.happens(2 * self.customs.helps) else None
        while to_do:
            hurry = math.ceil(len(to_do) * _REACH_SECONDS / max(self.deadline - self.now, _REACH_SECONDS))
            count = max(self._at_once(seat, to_do), hurry)
            some, to_do = to_do[:count], to_do[count:]
            if helper is not None and all(one.lifted and one.put for one in some) and self.happens(0.5):
                self._carry(helper, some, Errand.HELP)
            else:
                self._carry(seat, some, _errand(some))
            if to_do:
                self.pause(seat)

    def _at_once(self, seat: int, to_do: Sequence[Drag]) -> int:
        """A hand brings a few tiles from the rack, and may stay to move those of the table."""
        manner, count = self.customs.manners[seat], 1
        handful = int(self.rng.integers(1, manner.handful + 1))
        for drag in to_do[1:]:
            if not (self.happens(manner.stays) if drag.lifted else count < handful):
                break
            count += 1
        return count

    def _carry(self, seat: int, some: Sequence[Drag], why: Errand) -> None:
        """In one reach. The table changes as the hand leaves each stop."""
        stops = [(piece.at, drag) for drag in some for piece in (drag.lifted, drag.put) if piece]
        stops = stops[::-1][:: math.ceil(len(stops) / _MOST_STOPS)][::-1]
        dwell = self.rng.uniform(0.2, 0.6) * len(stops)
        arm = self.tabletop.reach(seat, [at for at, _ in stops], dwell, why)
        for number, (when, (_, drag)) in enumerate(zip(arm.leaves, stops, strict=True)):
            if all(later is not drag for _, later in stops[number + 1 :]):
                self.tabletop.put(drag.lines, when)
        self.finish(arm)

    def _tidy(self, seat: int) -> None:
        """A row is straightened, or pushed somewhere else."""
        tabletop = self.tabletop
        if not tabletop.lines or self.happens(0.6):
            tabletop.knock(seat)
            return
        line = pick(self.rng, tabletop.lines)
        others = tuple(other for other in tabletop.lines if other is not line)
        if lines := tabletop.layer.arrange(others, tabletop.table, tabletop.kept_clear):
            moved = next(one for one in lines if one not in others)
            arm = tabletop.reach(seat, [line.middle, moved.middle], self.rng.uniform(0.8, 2), Errand.TIDY)
            tabletop.put(lines, arm.done)

    def _upset(self, seat: int) -> None:
        room = self._surroundings
        if self.happens(0.4):
            pick(self.rng, (room.put_beside, room.put_at_edge))(seat)
        elif self.happens(0.3):
            room.uncover(seat, everything=True)
        else:
            light = (room.switch_lamp, room.cast_shadow, room.cast_shadow)
            pick(self.rng, (*light, room.nudge_camera, room.pull_cloth))()


def _errand(some: Sequence[Drag]) -> Errand:
    if any(drag.lifted is None for drag in some):
        return Errand.LAY
    return Errand.PUT_BACK if any(drag.put is None for drag in some) else Errand.MOVE

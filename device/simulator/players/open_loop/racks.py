"""The racks at the picture's edges, and the hands that rest on them or fidget there all evening."""

import cmath
from collections.abc import Iterator, Sequence

import numpy as np

from device.simulator.players.open_loop.customs import Manner
from device.simulator.scene.arms import Arm, Errand, reach
from device.simulator.scene.laying import Area
from device.simulator.scene.scene import Clutter
from device.simulator.scene.seating import Chair
from vision.synthetic.chance import Rng, colour
from vision.synthetic.clutter import UNIT, Thing

RIM = 2.2  # tile widths of the view that stands take up
_RESTS = 15.0  # seconds for which a hand lies in one place, on average


def stands(rng: Rng, view: Area, chairs: Sequence[Chair]) -> tuple[Clutter, ...]:
    """From above, a stand is a bar with the top edges of its tiles along it."""
    length, depth = round(rng.uniform(9, 13) * UNIT), round(rng.uniform(1.3, 1.9) * UNIT)
    image = np.full((depth, length, 4), 255, np.uint8)
    image[..., :3] = colour(rng, saturation=(0, 0.7), value=(0.08, 0.6))
    image[depth * 2 // 5 : depth * 11 // 20, UNIT : length - UNIT, :3] = (205, 225, 232)
    return tuple(
        Clutter(Thing(image), _at_rack(view, chair, 1, 0), cmath.phase(chair.edge / 1j) + rng.normal(0, 0.03))
        for chair in chairs
    )


def idle_hands(
    rng: Rng, view: Area, seat: int, chair: Chair, manner: Manner, span: tuple[float, float], *, rim: float
) -> Iterator[Arm]:
    """One player's spare hand, from one time to another. Its fingertips stay within about the `rim`."""
    now, until = span
    rest_rate = manner.rests / (1 - manner.rests) / _RESTS
    rate = rest_rate + manner.fidgets / 60
    while rate and (now := now + rng.exponential(1 / rate)) < until:
        rests = rng.random() < rest_rate / rate
        spots = [
            _at_rack(view, chair, rim - rng.uniform(1.5, 3), rng.uniform(-4, 4))
            for _ in range(1 if rests else rng.integers(1, 4))
        ]
        dwell = 1.5 + rng.exponential(_RESTS) if rests else rng.uniform(0.3, 1) * len(spots)
        why = Errand.REST if rests else Errand.FIDGET
        arm = reach(rng, seat, chair, now, spots, min(dwell, until - now), why)
        yield arm
        now = arm.gone


def _at_rack(view: Area, chair: Chair, inwards: float, along: float) -> complex:
    depth = view.right if chair.edge.real else view.bottom
    return chair.edge * complex(depth - inwards, (chair.body / chair.edge).imag + along)

"""All that lies in the camera's view at one time, as a value."""

import cmath
from dataclasses import dataclass, field

from device.simulator.scene.spacing import Line, Lying
from scoring.tiles import Row
from vision.synthetic.clutter import UNIT, Thing
from vision.synthetic.light import Light

_OVER_A_TILE = (0j, *(complex(x, y) for x in (-0.5, 0.5) for y in (-0.7, 0, 0.7)))


@dataclass(frozen=True, slots=True)
class Nudge:
    shift: complex = 0j  # tile widths
    turn: float = 0.0


@dataclass(frozen=True, eq=False)
class Clutter:
    """A cup, a phone or a sheet of paper, where it was put down."""

    thing: Thing
    at: complex
    angle: float

    def covers(self, piece: Lying) -> bool:
        """Any part of it."""
        height, width = self.thing.image.shape[:2]
        for offset in _OVER_A_TILE:
            point = piece.at + offset * cmath.rect(1, piece.angle) - self.at
            pixel = point * cmath.rect(UNIT, -self.angle) + complex(width, height) / 2
            inside = 0 <= pixel.real < width and 0 <= pixel.imag < height
            if inside and self.thing.image[int(pixel.imag), int(pixel.real), 3] > 127:
                return True
        return False


@dataclass(frozen=True, slots=True)
class Scene:
    light: Light
    tiles: tuple[Lying, ...] = ()
    pool: tuple[Lying, ...] = ()
    lone: tuple[Lying, ...] = ()  # the top of each discard pile, and the tile turned up before play
    beneath: tuple[Lying, ...] = ()  # those tops
    rack: Row = ()  # standing at the edge
    stands: tuple[Clutter, ...] = ()  # racks that are seen from above, and show no face
    clutter: tuple[Clutter, ...] = ()
    camera: Nudge = Nudge()
    cloth: complex = 0j  # how far it has been pulled, with all that lies on it
    unplugged: bool = False
    rows: tuple[Line, ...] = field(default=(), compare=False)  # `tiles` as players read them, less leftovers

    @property
    def face_up(self) -> tuple[Lying, ...]:
        return (*self.tiles, *self.lone)

    @property
    def pieces(self) -> tuple[Lying, ...]:
        return (*self.pool, *self.beneath, *self.face_up)

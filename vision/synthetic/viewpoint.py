"""A pinhole camera over the table. Lengths on the table are in tile widths, and z points up."""

from dataclasses import dataclass

import numpy as np

from vision.arrays import Floats


@dataclass(frozen=True)
class Viewpoint:
    """With no slant, roll or shift, the table's origin is the picture's centre and its y points down."""

    size: tuple[int, int]  # the picture's width and height
    tile_width: float  # px, at the centre
    distance: float = 36.0  # tile widths; 36 is about 95 cm
    slant: float = 0.0  # radians away from straight down, towards the picture's foot
    roll: float = 0.0  # radians
    shift: tuple[float, float] = (0.0, 0.0)  # px
    barrel: float = 0.0  # how much a wide lens draws the corners in, as a share

    def depth(self, points: Floats) -> Floats:
        """How far in front of the camera each (x, y, z) is."""
        nearer = points[..., 1] * np.sin(self.slant) + points[..., 2] * np.cos(self.slant)
        return np.asarray(np.maximum(self.distance - nearer, 1))

    def project(self, points: Floats) -> Floats:
        """The pixel at which each (x, y, z) appears."""
        down = points[..., 1] * np.cos(self.slant) - points[..., 2] * np.sin(self.slant)
        flat = (points[..., 0] + 1j * down) * self.tile_width * self.distance / self.depth(points)
        flat = flat * np.exp(1j * self.roll) + complex(*self.shift)
        flat = flat / (1 + self.barrel * np.minimum(np.abs(flat) / (np.hypot(*self.size) / 2), 1.5) ** 2)
        return np.stack([flat.real + self.size[0] / 2, flat.imag + self.size[1] / 2], -1).astype(np.float32)


def rectangle(x: float, y: float, angle: float, width: float, height: float, z: float = 0.0) -> Floats:
    """The four (x, y, z) corners of something lying flat, from its top left, clockwise."""
    flat = np.array([-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j])
    flat = (flat.real * width + 1j * flat.imag * height) / 2 * np.exp(1j * angle) + complex(x, y)
    return np.stack([flat.real, flat.imag, np.full(4, z)], axis=1)

"""A camera with a focusing motor over a drawn table, and a phone that lies on that table."""

import cv2
import numpy as np

from tests.device.checkup.tables import table

TILE_PIXEL_METRES = 44  # a Module 3 shows a tile 44 px wide from 1 m
BLUR_PER_DIOPTRE = 5  # px; about three times a Module 3's, so that a wrong focus is plain
PHONE_TILES = 2.5  # a 65 mm screen, in tile widths


class Lens:
    def __init__(self, position=1.0):
        self.position, self.cycles, self.finds = position, 0, True

    def hang(self, metres, spots):
        self._metres, (self._scene, _) = metres, table(spots, (900, 600), TILE_PIXEL_METRES / metres)
        return self

    def capture(self, after):
        blur = BLUR_PER_DIOPTRE * abs(self.position - 1 / self._metres)
        return cv2.GaussianBlur(self._scene, (0, 0), max(blur, 0.3))

    def glance(self):
        return cv2.cvtColor(cv2.resize(self.capture(0), (450, 300)), cv2.COLOR_BGR2GRAY)

    def autofocus(self):
        self.cycles += 1
        self.position = 1 / self._metres if self.finds else self.position
        return self.position if self.finds else None

    def lens_position(self):
        return self.position

    def close(self):
        pass


def with_phone(scene, screen, tile_width, degrees=25, blur=1.2, glow=3.0):
    """The screen at its true size, with its white `glow` times as bright as the picture's."""
    height, width = scene.shape[:2]
    small = cv2.resize(
        screen, None, fx=(s := PHONE_TILES * tile_width / screen.shape[1]), fy=s, interpolation=cv2.INTER_AREA
    )
    middle = np.array(small.shape[1::-1]) / 2
    turn = cv2.getRotationMatrix2D(middle.tolist(), degrees, 1)
    turn[:, 2] += (width / 2, height / 2) - middle
    light = (scene / np.float32(255)) ** 2.2
    shining = glow * (small / np.float32(255)) ** 2.2 + 0.02
    cv2.warpAffine(shining, turn, (width, height), light, borderMode=cv2.BORDER_TRANSPARENT)
    return (255 * cv2.GaussianBlur(light, (0, 0), blur).clip(0, 1) ** (1 / 2.2)).astype(np.uint8)


def screen_of(tags):
    """As the page draws the code on a phone that is 390 px wide."""
    cells = np.vstack([np.pad(1 - np.array(rows), 1, constant_values=1) for rows in tags])
    grey = np.pad(cells.repeat(30, 0).repeat(30, 1) * 0x77, 45).astype(np.uint8)
    return cv2.cvtColor(cv2.erode(grey, np.ones((7, 7), np.uint8)), cv2.COLOR_GRAY2BGR)

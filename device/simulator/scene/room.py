"""What stays the same all evening: the tiles, the table, the lamp, and where the camera hangs."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache

import cv2
import numpy as np

from device.simulator.scene.arms import ARM_LENGTH
from device.simulator.scene.laying import Area
from scoring import Colour
from scoring.tiles import face
from vision.arrays import Floats
from vision.picture.pyramid import Image
from vision.synthetic import clutter
from vision.synthetic.chance import Rng, clouds, colour, log_uniform, pick
from vision.synthetic.cloths import cloth
from vision.synthetic.design import Design, TileArt
from vision.synthetic.lettering import Stock
from vision.synthetic.light import Light, with_hard_shadow
from vision.synthetic.scenery import Scenery
from vision.synthetic.viewpoint import Viewpoint, rectangle

ACROSS = 40  # tile widths in the frame
TILE_WIDTHS = (32, 32, 32, 34, 36, 40, 44)  # px; mostly small, which is cheaper to draw and harder to read
MOST_NUDGE = 0.6  # tile widths
_ORDINARY_SET = 13  # the seed of a design with bold numerals, a dimple and a face for a joker
_ORDINARY_INKS = np.array([[30, 28, 28], [200, 105, 20], [15, 150, 240], [35, 30, 210]], np.float32)
_FELT = np.array([72, 112, 44])
_SLACK = 7  # px of a sprite by which a numeral may be off centre before anyone can tell
_VISIBLE = 70  # grey levels; a dot beside the numeral makes about twice this


@dataclass(frozen=True, eq=False)
class Room:
    art: TileArt
    viewpoint: Viewpoint
    cloth: Image
    thickness: float
    shadow: tuple[float, float, float]
    light: Light
    view: Area  # the part of the table that no nudge takes out of the frame
    rack_at: tuple[float, float, float]
    rack_paint: Floats
    arms: tuple[clutter.Thing, ...]  # by seat
    things: tuple[clutter.Thing, ...]  # that people put down


def six_is_nine(art: TileArt) -> bool:
    """Whether a person could not tell this set's 6 from its 9 upside down. No maker sells such a set."""
    faces = (cv2.cvtColor(art.face(face(Colour.BLACK, n)).image, cv2.COLOR_BGR2GRAY) for n in (6, 9))
    six, nine = (cv2.GaussianBlur(image, (0, 0), 2) for image in faces)
    turned = np.ascontiguousarray(six[::-1, ::-1][_SLACK:-_SLACK, _SLACK:-_SLACK])
    x, y = cv2.minMaxLoc(cv2.matchTemplate(nine, turned, cv2.TM_SQDIFF))[2]
    aligned = nine[y : y + turned.shape[0], x : x + turned.shape[1]]
    return int(cv2.absdiff(aligned, turned).max()) < _VISIBLE


def drawn_tiles(stock: Stock) -> Callable[[Rng], TileArt]:
    def design(rng: Rng) -> TileArt:
        while six_is_nine(art := Design(rng, stock)):
            pass
        return art

    return design


def lamp(rng: Rng) -> Light:
    """A living room's light, in which people can still tell red from orange."""
    dim = rng.random() < 0.25
    return Light(
        level=rng.uniform(0.5, 0.7) if dim else rng.uniform(0.7, 1.05),
        warmth=rng.uniform(0.05, 0.3) if dim else rng.normal(0.03, 0.08),
        tint=rng.normal(0, 0.02),
        unevenness=rng.uniform(0.02, 0.13),
        pattern=int(rng.integers(2**31)),
        glare=rng.uniform(0.1, 0.35) if rng.random() < 0.2 else 0,
        glare_at=(rng.random(), rng.random()),
        glare_size=rng.uniform(0.08, 0.25),
        noise=rng.uniform(3, 6) if dim else rng.uniform(1, 3),
    )


def relit(rng: Rng, light: Light) -> Light:
    """Another lamp, through the same camera."""
    other = replace(lamp(rng), gamma=light.gamma, blur=light.blur, jpeg=light.jpeg)
    return with_hard_shadow(rng, other) if light.hard_shadow else other


def _in_view(viewpoint: Viewpoint) -> tuple[float, float]:
    """Half the width and height of a rectangle of table that no nudge takes out of the frame."""
    size = np.array(viewpoint.size)
    half, margin = size / viewpoint.tile_width / 2, (MOST_NUDGE + 0.4) * viewpoint.tile_width
    while True:
        corners = viewpoint.project(rectangle(0, 0, 0, 2 * half[0], 2 * half[1], 0.3))
        outside = ((corners < margin) | (corners > size - margin)).any(axis=0)
        if not outside.any():
            return float(half[0]), float(half[1])
        half -= 0.1 * outside


def _frame(tile_width: int) -> tuple[int, int]:
    return ACROSS * tile_width, ACROSS * tile_width * 9 // 32 * 2


@cache
def calm_room() -> Room:
    """Always the same: an ordinary set on green felt, well lit, under a camera that hangs straight."""
    rng = np.random.default_rng(_ORDINARY_SET)
    art, viewpoint = Design(rng), Viewpoint(_frame(36), 36, distance=45)
    art.inks = dict(zip(Colour, _ORDINARY_INKS, strict=True))
    width, height = viewpoint.size
    nap = 1 + 0.02 * clouds(rng, (height, width), width // 3, height // 3)
    felt = (nap[..., None] * _FELT).astype(np.uint8)
    return _furnished(rng, art, viewpoint, felt, Light(warmth=0.03, blur=0.7, noise=2))


def rough_room(
    rng: Rng,
    stock: Stock,
    tiles: Callable[[Rng], TileArt] | None = None,
    scenery: Scenery | None = None,
    slant: float | None = None,
) -> Room:
    """Any set, table, lamp and camera. What `tiles` and `scenery` do not give is drawn from the stock."""
    art, tile_width = (tiles or drawn_tiles(stock))(rng), pick(rng, TILE_WIDTHS)
    light = lamp(rng)
    viewpoint = Viewpoint(
        _frame(tile_width),
        tile_width,
        distance=rng.uniform(36, 55),
        slant=rng.uniform(0, 0.25),
        roll=rng.normal(0, 0.012),
        barrel=pick(rng, (0, 0, 0.05)),
    )
    viewpoint = viewpoint if slant is None else replace(viewpoint, slant=slant)
    light = replace(
        light,
        gamma=log_uniform(rng, 0.88, 1.15),
        blur=tile_width * rng.uniform(0.012, 0.028),
        jpeg=int(rng.integers(65, 92)) if rng.random() < 0.2 else None,  # as from a webcam
    )
    top = (
        scenery.table(rng, viewpoint.size, tile_width)
        if scenery
        else cloth(rng, viewpoint.size, tile_width, stock)
    )
    room = _furnished(rng, art, viewpoint, top, light)
    things = (*room.things, clutter.phone(rng), clutter.paper(rng))
    if scenery is None:
        return replace(room, things=things)
    arms = tuple(scenery.arm(rng, ARM_LENGTH) for _ in room.arms)
    return replace(room, arms=arms, things=(*things[1:], *(scenery.thing(rng) for _ in range(3))))


def _long_arm(rng: Rng) -> clutter.Thing:
    image = clutter.arm(rng).image
    sleeve = image[-4 * clutter.UNIT :]
    more = np.pad(sleeve, ((0, round(ARM_LENGTH * clutter.UNIT) - len(image)), (0, 0), (0, 0)), "symmetric")
    return clutter.Thing(np.vstack([image[: -len(sleeve)], more]))


def _furnished(rng: Rng, art: TileArt, viewpoint: Viewpoint, top: Image, light: Light) -> Room:
    across, down = _in_view(viewpoint)
    return Room(
        art=art,
        viewpoint=viewpoint,
        cloth=top,
        thickness=rng.uniform(0.12, 0.22),
        shadow=(rng.normal(0, 0.06), rng.normal(0, 0.06), rng.uniform(0.15, 0.5)),
        light=light,
        view=Area(-across, -down, across, down),
        rack_at=(rng.uniform(-6, 6), down + rng.uniform(0.3, 1.0), rng.normal(0, 0.02)),
        rack_paint=colour(rng, value=(0.05, 0.5)),
        arms=tuple(_long_arm(rng) for _ in range(4)),
        things=tuple(clutter.cup(rng) for _ in range(2)),
    )

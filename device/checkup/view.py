"""Judges the camera's view of some tiles, and says what to change."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from device.settings.calibration import PlayArea
from scoring.record.layout import Place
from scoring.words.message import Message
from vision.picture.pyramid import Image

TILE_CM = 2.6
SMALLEST_TILE, BEST_TILE = 35, 48  # px wide
NARROWEST_VIEW_CM = 50  # a full game needs about 60 cm each way
TILE_SHAPE = 1.4  # height over width
# A slant squeezes tiles one way, and the recogniser corrects one of up to 45 degrees. On drawn tables the
# median squeeze was at most 1.41 at 45 degrees, and at least 1.5 at 50.
MOST_SQUEEZE = 1.45
HIGHEST_GAIN = 6.0
BURNT = 250
GLARE_TILES = 2.0  # the area of a burnt patch that is worth mentioning
# On 97 photos of real tiles scaled to 48 px, faces were at least 142 grey, and sharpness at least 0.28.
# Blurred by 2 px, their sharpness was at most 0.236.
DARKEST_BODY = 80  # grey level of a tile's face
LEAST_SHARPNESS = 0.24  # the steepest edge on a face, as a share of its contrast per pixel of the crop
PALEST_INK = 170
# Tiles that span less than this, in their own widths, are a few melds and not the corners of a table.
SMALLEST_SPAN = (12, 16)
CORNER = 0.3  # of the span each way: room for a camera that hangs a little askew
ALONE = 1.8  # tile widths to the nearest other tile's centre; neighbours in a meld are nearer
MARGIN = 1.5  # tile widths from the outermost tiles' centres to the edge of the play area
CROP = (32, 44)


@dataclass(frozen=True)
class Advice:
    problem: str  # too_high, too_low, slanted, too_dark, glare, blurred, hard_to_read, no_tiles or no_camera
    message: str


def tile_width(places: Sequence[Place]) -> float:
    return float(np.median([place.width for place in places]))


def area_around(places: Sequence[Place], frame: Image) -> PlayArea | None:
    """The play area, if lone tiles mark its corners. Melds alone say nothing of where the next may go."""
    centres = np.array([(place.x, place.y) for place in places])
    width = tile_width(places)
    low, high = centres.min(axis=0), centres.max(axis=0)
    if (np.sort(high - low) < np.array(SMALLEST_SPAN) * width).any():
        return None
    nearest = np.sort(np.linalg.norm(centres[:, None] - centres, axis=2), axis=1)[:, 1]
    lone = (centres[nearest > ALONE * width] - low) / (high - low)
    at_corners = lone[(np.minimum(lone, 1 - lone) < CORNER).all(axis=1)]
    if len(np.unique(at_corners.round(), axis=0)) < 3:  # three fix a rectangle
        return None
    size = np.array(frame.shape[1::-1])
    edges = np.clip([(low - MARGIN * width) / size, (high + MARGIN * width) / size], 0, 1)
    left, top, right, bottom = (round(float(edge), 4) for edge in edges.ravel())
    return left, top, right, bottom


def in_pixels(area: PlayArea | None, frame: Image) -> tuple[int, int, int, int]:
    height, width = frame.shape[:2]
    left, top, right, bottom = area or (0, 0, 1, 1)
    return round(left * width), round(top * height), round(right * width), round(bottom * height)


def advise(
    frame: Image, places: Sequence[Place], area: PlayArea | None, gain: float | None = None
) -> list[Advice]:
    if not places:
        return [_without_tiles(frame)]
    faces = [_face(frame, place) for place in places]
    greys = [cv2.cvtColor(face, cv2.COLOR_BGR2GRAY) for face in faces]
    advice = _on_height(frame, places)
    if np.median([np.percentile(grey, 75) for grey in greys]) < DARKEST_BODY or (gain or 0) > HIGHEST_GAIN:
        advice.append(Advice("too_dark", Message("view.too_dark")))
    if where := _glare(frame, places, faces, area):
        advice.append(Advice("glare", Message("view.glare", where=where)))
    if is_blurred(frame, places):
        advice.append(Advice("blurred", Message("view.blurred")))
    return advice


def is_blurred(frame: Image, places: Sequence[Place]) -> bool:
    greys = [cv2.cvtColor(_face(frame, place), cv2.COLOR_BGR2GRAY) for place in places]
    return bool(np.median([sharpness(grey) for grey in greys]) < LEAST_SHARPNESS)


def sharpness(grey: Image) -> float:
    face = cv2.GaussianBlur(grey.astype(np.float32), (3, 3), 0.7)  # so that noise does not pass for detail
    dark, pale = np.percentile(face, (1, 90))
    return float(np.percentile(np.hypot(*np.gradient(face)), 98) / max(pale - dark, 1))


def _without_tiles(frame: Image) -> Advice:
    if np.percentile(frame[::4, ::4], 99.5) < DARKEST_BODY:
        return Advice("too_dark", Message("view.black"))
    return Advice("no_tiles", Message("view.no_tiles"))


def _on_height(frame: Image, places: Sequence[Place]) -> list[Advice]:
    advice = []
    width = tile_width(places)
    view_cm = min(frame.shape[:2]) / width * TILE_CM
    if width < SMALLEST_TILE:
        lower = min(1 - width / BEST_TILE, 1 - NARROWEST_VIEW_CM / view_cm)
        fits = lower > 1 - width / SMALLEST_TILE  # whether the table would still be in view
        sizes = {"width": round(width), "least": SMALLEST_TILE, "lower": round(100 * lower)}
        advice.append(Advice("too_high", Message("view.too_high" if fits else "view.too_coarse", **sizes)))
    elif view_cm < NARROWEST_VIEW_CM:
        advice.append(Advice("too_low", Message("view.too_low", across=round(view_cm))))
    shapes = np.array([place.height / place.width / TILE_SHAPE for place in places])
    if np.median(np.maximum(shapes, 1 / shapes)) > MOST_SQUEEZE:
        advice.append(Advice("slanted", Message("view.slanted")))
    return advice


def _face(frame: Image, place: Place) -> Image:
    """The tile without its edges, at one size whatever the camera's height."""
    size = (max(2, round(place.width * 0.84)), max(2, round(place.height * 0.84)))
    turn = cv2.getRotationMatrix2D((place.x, place.y), float(np.degrees(place.angle)), 1)
    turn[:, 2] += np.array(size) / 2 - (place.x, place.y)
    upright = cv2.warpAffine(frame, turn, size, borderMode=cv2.BORDER_REPLICATE)
    return cv2.resize(upright, CROP, interpolation=cv2.INTER_AREA)


def _glare(
    frame: Image, places: Sequence[Place], faces: Sequence[Image], area: PlayArea | None
) -> str | None:
    """Where a reflection washes out a numeral, or burns a patch of the table white."""
    for place, face in zip(places, faces, strict=True):
        darkest = face.min(axis=2)
        if np.percentile(darkest, 2) > PALEST_INK and np.median(darkest) >= BURNT - 10:
            return _where(place.x, place.y, frame)
    burnt = cv2.inRange(frame, np.full(3, BURNT), np.full(3, 255))
    for place in places:  # a white tile is no glare
        cv2.circle(burnt, (round(place.x), round(place.y)), round(place.height * 0.7), (0,), -1)
    left, top, right, bottom = in_pixels(area, frame)
    _, _, stats, centres = cv2.connectedComponentsWithStats(burnt[top:bottom, left:right])
    sizes = stats[1:, cv2.CC_STAT_AREA]
    if sizes.size and sizes.max() > GLARE_TILES * 1.45 * tile_width(places) ** 2:
        x, y = centres[1 + int(sizes.argmax())]
        return _where(left + x, top + y, frame)
    return None


def _where(x: float, y: float, frame: Image) -> str:
    down = ("top", "middle", "bottom")[int(np.clip(3 * y / frame.shape[0], 0, 2))]
    across = ("left", "middle", "right")[int(np.clip(3 * x / frame.shape[1], 0, 2))]
    return Message(f"view.at.{down}_{across}")

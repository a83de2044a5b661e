"""Draws a reading on its picture."""

from collections.abc import Sequence

import cv2
import numpy as np

from scoring import Rules
from scoring.turn.melds import is_meld
from vision.arrays import Floats
from vision.picture import poses as geometry
from vision.picture.pyramid import Image
from vision.tiles.observation import CONFIDENT, SeenTile

_GOOD, _DOUBTFUL, _BAD = (70, 170, 40), (0, 170, 255), (50, 50, 230)
_LONGEST_SIDE = 2400  # px


def annotate(image: Image, rows: Sequence[Sequence[SeenTile]], rules: Rules) -> Image:
    """Each tile named, with `?` and its confidence if doubtful, and each row ringed: red if no meld."""
    scale = min(1.0, _LONGEST_SIDE / max(image.shape))
    size = [max(1, round(side * scale)) for side in image.shape[1::-1]]
    picture = cv2.resize(image, size, interpolation=cv2.INTER_AREA)
    for row in rows:
        poses = geometry.from_places(seen.place for seen in row) * scale
        pen = max(1, round(float(geometry.widths(poses).mean()) / 30))
        ring = geometry.corners(poses * np.array([[1], [1.25], [1.18]])).reshape(-1, 2).astype(np.int32)
        colour = _GOOD if is_meld([seen.tile for seen in row], rules) else _BAD
        cv2.polylines(picture, [cv2.convexHull(ring)], True, colour, pen + 1, cv2.LINE_AA)
        for seen, pose, outline in zip(row, poses, geometry.corners(poses), strict=True):
            sure = seen.confidence >= CONFIDENT
            cv2.polylines(picture, [outline.astype(np.int32)], True, _GOOD if sure else _DOUBTFUL, pen)
            doubt = "" if sure else f"?{int(seen.confidence * 100)}"
            text = f"{seen.tile}{'~' * seen.partial}{doubt}"
            _label(picture, text, pose[0] + pose[2] * 0.72, seen.place.width * scale)
    return picture


def _label(picture: Image, text: str, centre: Floats, tile_width: float) -> None:
    size, font = max(0.35, tile_width / 150), cv2.FONT_HERSHEY_SIMPLEX
    pen = max(1, round(size * 1.6))
    (width, height), _ = cv2.getTextSize(text, font, size, pen)
    left, foot = int(centre[0] - width / 2), int(centre[1] + height / 2)
    cv2.rectangle(picture, (left - 2, foot - height - 2), (left + width + 2, foot + 3), (30, 30, 30), -1)
    cv2.putText(picture, text, (left, foot), font, size, (255, 255, 255), pen, cv2.LINE_AA)

"""Labelled photos as a camera at a slant would have taken them."""

from dataclasses import replace

import cv2
import numpy as np

from vision.arrays import Floats, Poses
from vision.evaluation.labels import LabelledPhoto, touches_frame
from vision.picture.pyramid import Image

_DISTANCE = 1.2  # from the camera to the photo's middle, in the photo's longer side
_FINER = 2  # it is warped at this size and then reduced, so that far tiles blur and do not alias


def slanted(photo: LabelledPhoto, image: Image, slant: float, side: float) -> tuple[LabelledPhoto, Image]:
    """`slant` is in degrees from straight down, and `side` in degrees round the table from the photo's foot.

    The middle of the photo keeps its width. Tiles that its frame cut become fragments, and rows are dropped.
    """
    height, width = image.shape[:2]
    turn = np.vstack([cv2.getRotationMatrix2D((0, 0), side, 1), (0, 0, 1)])
    centred = np.array([[1, 0, -width / 2], [0, 1, -height / 2], [0, 0, 1]])
    nearing = -np.sin(np.radians(slant)) / (_DISTANCE * max(width, height))
    matrix = np.array([[1, 0, 0], [0, np.cos(np.radians(slant)), 0], [0, nearing, 1]]) @ turn @ centred

    def moved(points: Floats) -> Poses:
        return np.asarray(cv2.perspectiveTransform(np.array([points], np.float32), matrix)[0])

    frame = moved(np.array([(0, 0), (width, 0), (width, height), (0, height)]))
    (left, top), (right, foot) = frame.min(axis=0), frame.max(axis=0)
    matrix = np.array([[1, 0, -left], [0, 1, -top], [0, 0, 1]]) @ matrix
    size = np.array([right - left, foot - top]).astype(int)
    fine = np.diag([_FINER, _FINER, 1]) @ matrix
    warped = cv2.warpPerspective(image, fine, (size * _FINER).tolist(), borderValue=cv2.mean(image)[:3])
    outlines = photo.outlines or ()
    whole = tuple((tile, moved(line)) for tile, line in outlines if not touches_frame(line, image.shape))
    cut = [*photo.fragments, *(line.mean(axis=0) for _, line in outlines if touches_frame(line, image.shape))]
    fragments = tuple((x, y) for x, y in moved(np.array(cut)).tolist()) if cut else ()
    labels = replace(photo, outlines=whole, rows=(), fragments=fragments)
    return labels, cv2.resize(warped, size.tolist(), interpolation=cv2.INTER_AREA)

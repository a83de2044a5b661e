"""The code that a phone shows to the camera: two AprilTags, as rows of cells to draw, and found in a frame.

From the camera's height a phone is about 100 px wide. A tag's cell is then 10 px, where a QR code's is 3.
"""

import secrets
from functools import cache

import cv2

from vision.picture.pyramid import Image

TAGS = 2  # of 587, which makes 172,000 codes
CELLS = 8  # each way, with the black border
WIDEST_FRAME = 2304  # bounds the work

Code = tuple[int, ...]


def new_code(taken: set[int]) -> Code:
    """It shares no tag with a code that is `taken`, so two phones on the table cannot make a third's."""
    free = sorted(set(range(len(_family().bytesList))) - taken)
    return tuple(secrets.SystemRandom().sample(free, TAGS))


def drawn(code: Code) -> list[list[list[int]]]:
    """Each tag as rows, with 1 for a dark cell."""
    return [(_family().generateImageMarker(tag, CELLS) == 0).astype(int).tolist() for tag in code]


def tags_in(frame: Image) -> set[int]:
    grey = cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY)
    if (scale := WIDEST_FRAME / grey.shape[1]) < 1:
        grey = cv2.resize(grey, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    detector = cv2.aruco.ArucoDetector(_family())
    # A dazzling screen bleeds into its dark cells, which erosion gives back. And some cameras mirror.
    views = (grey, cv2.erode(grey, cv2.getStructuringElement(cv2.MORPH_RECT, (3, 3))))
    found = (detector.detectMarkers(seen)[1] for view in views for seen in (view, cv2.flip(view, 1)))
    return {int(tag) for tags in found if tags is not None for tag in tags.ravel()}


@cache
def _family() -> cv2.aruco.Dictionary:
    return cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_APRILTAG_36h11)

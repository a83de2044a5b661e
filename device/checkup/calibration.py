"""Measures the camera's view of tiles laid out for it."""

import time
from dataclasses import dataclass

import cv2

from device.checkup.view import Advice, advise, area_around, in_pixels, tile_width
from device.hardware.cameras.interface import Camera, Focusing, Metering
from device.settings.calibration import Calibration, PlayArea
from scoring.record.layout import Place
from scoring.words.message import Message
from vision.picture.pyramid import Image
from vision.tiles.observation import Reading, SeenTile
from vision.tiles.recogniser import Recogniser

SURE = 0.9
MOST_DOUBTFUL = 0.2  # of the tiles
FEWEST_TILES = 3  # one or two could be clutter, and a wrong tile size would spoil every game
AREA_COLOUR = (60, 220, 60)


@dataclass(frozen=True)
class Survey:
    frame: Image
    places: list[Place]
    calibration: Calibration | None  # None when too few tiles were seen
    marked: bool  # whether the tiles set the play area
    advice: list[Advice]

    def picture(self) -> Image:
        """The view, with the play area and each tile that was found marked on it."""
        picture = self.frame.copy()
        pen = max(2, picture.shape[1] // 500)
        left, top, right, bottom = in_pixels(
            self.calibration.play_area if self.calibration else None, picture
        )
        cv2.rectangle(picture, (left, top), (right, bottom), AREA_COLOUR, pen)
        for place in self.places:
            cv2.circle(
                picture, (round(place.x), round(place.y)), round(place.height * 0.6), AREA_COLOUR, pen // 2
            )
        return picture


def survey(camera: Camera, recogniser: Recogniser, area: PlayArea | None, *, mark_area: bool) -> Survey:
    """With `mark_area`, tiles laid wide enough apart set the play area. Otherwise it is `area`."""
    lens_position = camera.autofocus() if isinstance(camera, Focusing) else None
    frame = camera.capture(time.monotonic())
    gain = camera.gain() if isinstance(camera, Metering) else None
    return measure(frame, recogniser, area, mark_area=mark_area, gain=gain, lens_position=lens_position)


def whole_tiles(reading: Reading) -> list[SeenTile]:
    return [tile for tile in reading.tiles if not tile.partial]


def measure(
    frame: Image,
    recogniser: Recogniser,
    area: PlayArea | None,
    *,
    mark_area: bool,
    gain: float | None = None,
    lens_position: float | None = None,
) -> Survey:
    """The same of a frame that has been taken."""
    tiles = whole_tiles(recogniser.read(frame))
    if not mark_area:
        left, top, right, bottom = in_pixels(area, frame)
        tiles = [tile for tile in tiles if left <= tile.place.x <= right and top <= tile.place.y <= bottom]
    places = [tile.place for tile in tiles]
    if len(places) < FEWEST_TILES:
        return Survey(frame, places, None, False, advise(frame, [], area, gain))

    marked = area_around(places, frame) if mark_area else None
    advice = advise(frame, places, marked or area, gain)
    doubtful = sum(tile.confidence < SURE for tile in tiles)
    if not advice and doubtful > MOST_DOUBTFUL * len(tiles):
        advice.append(Advice("hard_to_read", Message("view.hard_to_read", hard=doubtful, tiles=len(tiles))))
    calibration = Calibration(
        tile_width=round(tile_width(places), 1), play_area=marked or area, lens_position=lens_position
    )
    return Survey(frame, places, calibration, marked is not None, advice)

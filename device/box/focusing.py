"""Focuses a camera that has a motor, without being asked.

The focus is trusted once tiles have been seen sharp with it. It is found again when their size shows that the
camera has been rehung, or they are blurred. Until it is trusted, as after each start, it is found again
whenever the table has changed and come to rest. In a game that would hold up verdicts, so there it is only
looked into at a few moments.
"""

import statistics
from collections.abc import Callable
from contextlib import suppress

import numpy as np

from device.checkup.calibration import FEWEST_TILES, whole_tiles
from device.checkup.view import is_blurred, tile_width
from device.hardware.cameras.interface import Motorised
from device.referee.presenting.view import Phase, View
from device.runtime.appliance import Appliance
from device.settings.calibration import Calibration
from scoring.errors import RummyrefError
from vision.picture.pyramid import Image

CHECK_SECONDS = 2.0
# Of the tiles' width, or the lens's position. By calculation, this blurs a Module 3 at 90 cm by 0.7 px.
REHUNG_RATIO = 1.15
LOOKS_IN_A_GAME = 4
# Between two glances: three tiles are 0.4% of the picture, and noise stays well under this many grey levels.
CHANGED_SHARE, CHANGED_GREY = 0.001, 25


class Focuser:
    """Call `check` every few seconds, on a thread of its own. `on_rehung` hears of a camera moved."""

    def __init__(
        self, appliance: Appliance, lens: Motorised, stored: Calibration, on_rehung: Callable[[], None]
    ) -> None:
        self._appliance, self._lens, self._on_rehung = appliance, lens, on_rehung
        self._position, self._width = stored.lens_position, stored.tile_width  # as last saved
        self._has_motor: bool | None = None
        self._trusted = False
        self._glanced: Image | None = None
        self._looked_at: Image | None = None
        self._phase: Phase | None = None  # at the last check in this game
        self._width_in_game = stored.tile_width
        self._looks_left = LOOKS_IN_A_GAME

    def check(self) -> None:
        with suppress(RummyrefError, OSError):  # the camera's worker reports a camera that is out
            set_up, view = self._appliance.set_up, self._appliance.view
            if self._has_motor is None:
                self._has_motor = set_up.with_camera(self._lens.lens_position) is not None
            if self._has_motor and not view.looking and self._is_due(view):
                self._look_into_it(view)

    def _is_due(self, view: View) -> bool:
        if not view.in_game:
            self._looks_left, self._phase = LOOKS_IN_A_GAME, None
            earlier, self._glanced = self._glanced, self._appliance.set_up.glance()
            return not _differ(earlier, self._glanced) and _differ(self._looked_at, self._glanced)
        self._looked_at = None
        widths = [placed.place.width for row in view.live or view.table for placed in row]
        width = statistics.median(widths) if len(widths) >= FEWEST_TILES else None
        resized = width is not None and _apart(width, self._width_in_game)
        self._width_in_game = width if resized else self._width_in_game
        begun = self._phase is None and not self._trusted
        doubted = view.phase is Phase.UNSURE and self._phase is not Phase.UNSURE
        self._phase = view.phase
        return self._looks_left > 0 and (resized or begun or doubted)

    def _look_into_it(self, view: View) -> None:
        self._looks_left -= view.in_game
        width, sharp = self._measure()
        if width is None and self._trusted:
            self._looked_at = self._glanced
            return  # a head or a phone may be all that there is to focus on
        if not sharp or self._position is None or _apart(width, self._width):
            found = self._appliance.set_up.with_camera(self._lens.autofocus)
            width, sharp = self._measure()
            if found is not None and (sharp or self._position is None):
                self._save(found, width if sharp else None)
            sharp = sharp and found is not None
        self._trusted, self._looked_at = sharp, self._glanced

    def _measure(self) -> tuple[float | None, bool]:
        """The width of the tiles in view, if there are some, and whether they are sharp."""
        set_up = self._appliance.set_up
        frame = set_up.frame()
        places = [tile.place for tile in whole_tiles(set_up.recogniser.read(frame, self._width))]
        if len(places) < FEWEST_TILES:
            return None, False
        return tile_width(places), not is_blurred(frame, places)

    def _save(self, position: float, width: float | None) -> None:
        rehung = self._width is not None and _apart(width, self._width) and _apart(position, self._position)
        self._position, self._width = position, round(width, 1) if width else self._width
        self._appliance.set_up.calibrate(lens_position=self._position, tile_width=self._width)
        if rehung:
            self._on_rehung()


def _apart(one: float | None, other: float | None) -> bool:
    return not (one and other and 1 / REHUNG_RATIO < one / other < REHUNG_RATIO)


def _differ(one: Image | None, other: Image) -> bool:
    if one is None or one.shape != other.shape:
        return True
    return bool((np.abs(one.astype(np.int16) - other) > CHANGED_GREY).mean() > CHANGED_SHARE)

"""The first-run guide: what is wrong with the camera's view now, and keeping a view that is right."""

import threading
from collections.abc import Callable

from device.checkup.calibration import Survey, measure
from device.hardware.cameras.interface import Camera, Metering
from device.referee.intents import Refused
from device.runtime.appliance import Appliance
from scoring.words.message import Message

FRESH_SECONDS = 0.7  # for which one survey serves every phone


class Guide:
    """Its methods wait for the camera. `on_done` is told when a view has been kept."""

    def __init__(self, appliance: Appliance, camera: Camera | None, on_done: Callable[[], None]) -> None:
        self._appliance, self._camera, self._on_done = appliance, camera, on_done
        self._looking = threading.Lock()
        self._last: tuple[float, Survey] | None = None

    def survey(self) -> Survey:
        """Outside a game, since the whole view may show a rack."""
        set_up, clock = self._appliance.set_up, self._appliance.clock
        if self._appliance.view.in_game:
            raise Refused(Message("page_server.frame_between"))
        with self._looking:
            if self._last and clock.now() < self._last[0]:
                return self._last[1]
            gain = set_up.with_camera(self._camera.gain) if isinstance(self._camera, Metering) else None
            found = measure(set_up.frame(), set_up.recogniser, set_up.play_area, mark_area=True, gain=gain)
            self._last = (clock.now() + FRESH_SECONDS, found)
            return found

    def finish(self) -> None:
        """Keeps the tiles' width, and the play area if tiles mark one."""
        found = self.survey()
        if found.calibration is None:
            raise Refused(found.advice[0].message)
        measured = found.calibration
        self._appliance.set_up.calibrate(tile_width=measured.tile_width, play_area=measured.play_area)
        self._on_done()

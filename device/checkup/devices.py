"""Checks of what is plugged in and wired up."""

import shutil
import statistics
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from device.checkup.findings import Finding, failed, passed, warned
from device.hardware.cameras.errors import CameraError
from device.hardware.cameras.interface import Camera, Describing
from device.hardware.cameras.sources import open_camera, wants_no_camera
from device.hardware.panel.gpio import OnEdge, Panel, PanelError
from device.hardware.panel.pins import open_pins
from device.hardware.panel.voice import PROGRAM
from device.hardware.system.power import board
from device.settings.calibration import Calibration, load_calibration
from device.settings.hardware import CameraConfig, PanelConfig
from scoring.errors import InputError

CALIBRATE = "follow the guide under Set up on the page, or run `rummyref calibrate`"
TIMED_FRAMES = 3
BLACK_GREY = 12  # the mean of a picture with nothing in it but noise


def check_calibration(folder: Path) -> tuple[Finding, Calibration]:
    try:
        calibration = load_calibration(folder)
    except (InputError, OSError) as error:
        return failed("calibration", str(error), CALIBRATE), Calibration()
    if calibration.play_area is None:
        detail = "no play area is set, so the whole picture is the table"
        return warned("calibration", detail, f"keep the racks out of view, or {CALIBRATE}"), calibration
    width = f", and tiles are {calibration.tile_width:.0f} px wide" if calibration.tile_width else ""
    return passed("calibration", f"a play area is set{width}"), calibration


def check_camera(source: str | None, config: CameraConfig, lens_position: float | None) -> Finding:
    if wants_no_camera(source, config):
        return passed("camera", "none is wanted, so the referee is a timer and a score counter")
    try:
        with closing(open_camera(source, config, lens_position)) as camera:
            return try_camera(camera)
    except CameraError as error:
        return failed("camera", error.problem, error.remedy or "check its cable")
    except (InputError, OSError) as error:
        return failed("camera", str(error), "correct --camera, or source under [camera] in the config")


def try_camera(camera: Camera) -> Finding:
    """Raises CameraError."""
    brightness = float(camera.glance().mean())
    waits = []
    for _ in range(TIMED_FRAMES):
        asked = time.monotonic()
        camera.capture(asked)
        waits.append(time.monotonic() - asked)
    name = camera.describe() if isinstance(camera, Describing) else "camera"
    if brightness < BLACK_GREY:
        return failed("camera", f"{name} shows only black", "uncover the lens, and put the light on")
    return passed("camera", f"{name}; a fresh frame takes {statistics.median(waits) * 1000:.0f} ms")


@contextmanager
def wired_panel(config: PanelConfig, on_edge: OnEdge) -> Iterator[Panel]:
    with closing(open_pins()) as factory, closing(Panel(config, factory, on_edge)) as panel:
        yield panel


def button_name(button: int | None) -> str:
    return "referee button" if button is None else f"button {button + 1}"


def check_panel(config: PanelConfig, pause: Callable[[float], None] = time.sleep) -> Finding:
    try:
        with wired_panel(config, lambda seat, down: None) as panel:
            pause(0.1)  # for the pull-ups to charge long leads
            held = panel.held()
    except PanelError as error:
        if board() is None:  # only a Pi is expected to have pins
            return warned("GPIO", error.problem, error.remedy)
        return failed("GPIO", error.problem, error.remedy)
    if held:
        return failed(
            "GPIO",
            f"held down with nobody pressing: {', '.join(map(button_name, held))}",
            "on a button with four legs, use two that lie diagonally; on one marked NO and NC, use NO",
        )
    return passed(
        "GPIO", f"all {len(config.wiring())} pins are free; `rummyref doctor --walk` tries each part"
    )


def check_voice(config: PanelConfig) -> Finding:
    if config.quiet or not config.speech:
        return passed("speech", "switched off in the config")
    if not shutil.which(PROGRAM):
        return warned(
            "speech", f"{PROGRAM} is not installed", f"for a speaker, run `sudo apt install {PROGRAM}`"
        )
    return passed("speech", f"{PROGRAM} is installed")

"""Chooses a camera from what the owner typed after `--camera` or in the config."""

from functools import partial
from pathlib import Path
from typing import NoReturn

from device.hardware.cameras.address import looks_like_address, read_address
from device.hardware.cameras.errors import CameraError
from device.hardware.cameras.files import PhotoFolder, Video
from device.hardware.cameras.interface import Camera
from device.hardware.cameras.network_camera import NetworkCamera
from device.hardware.cameras.pi_camera import PiCamera
from device.hardware.cameras.reopening import Reopening
from device.hardware.cameras.webcam import Webcam
from device.settings.hardware import CameraConfig, without_secrets
from scoring.errors import InputError
from scoring.words.message import Message


class Absent:
    """Stands where the camera would be, when the referee is only a timer and a score counter."""

    def glance(self) -> NoReturn:
        raise CameraError(Message("camera.absent"))

    def capture(self, after: float) -> NoReturn:
        self.glance()

    def close(self) -> None:
        """Nothing is open."""


def wants_no_camera(source: str | None, config: CameraConfig) -> bool:
    return (source or config.source).strip().lower() == "none"


def is_live(source: str) -> bool:
    """Whether the source is a camera, rather than a recording."""
    return source.lower() == "pi" or _is_webcam(source) or looks_like_address(source)


def open_camera(source: str | None, config: CameraConfig, lens_position: float | None = None) -> Camera:
    """The camera that `source` names, or else the config's. A live one is not touched until it is used."""
    if wants_no_camera(source, config):
        raise InputError("this needs a camera, and the source is none: name one with --camera")
    source = source or config.source
    if source.lower() == "pi":
        return Reopening(partial(PiCamera, config.resolution, config.mains_hz, lens_position))
    if _is_webcam(source):
        return Reopening(partial(Webcam, source, config.webcam_size))
    if looks_like_address(source):
        return Reopening(partial(NetworkCamera, read_address(source)))
    # Absolute, because importing lgpio can change the working directory.
    path = Path(source).expanduser().absolute()
    if path.is_dir():
        return PhotoFolder.of(path)
    if not path.is_file():
        raise InputError(
            f"no camera, video or folder is called {without_secrets(source)}: "
            "give pi, webcam, a webcam's number, an http:// or rtsp:// address, a path, or none"
        )
    return PhotoFolder([path]) if PhotoFolder.takes(path) else Video(path)


def _is_webcam(source: str) -> bool:
    device = source.startswith("/dev/") and not source.startswith("/dev/shm/")  # which holds plain files
    return source.lower() == "webcam" or source.isdecimal() or device

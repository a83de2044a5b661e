"""Chooses a camera from what the owner typed after `--camera` or in the config."""

from functools import partial
from pathlib import Path

from device.hardware.cameras.files import PhotoFolder, Video
from device.hardware.cameras.interface import Camera
from device.hardware.cameras.pi_camera import PiCamera
from device.hardware.cameras.reopening import Reopening
from device.hardware.cameras.webcam import Webcam
from device.settings.hardware import CameraConfig
from scoring.errors import InputError


def is_live(source: str) -> bool:
    """Whether the source is a device, which only one program can hold, rather than a recording."""
    return source.lower() in ("pi", "webcam") or source.isdecimal() or source.startswith("/dev/")


def open_camera(source: str | None, config: CameraConfig, lens_position: float | None = None) -> Camera:
    """The camera that `source` names, or else the config's. A device is not touched until it is used."""
    source = source or config.source
    if source.lower() == "pi":
        return Reopening(partial(PiCamera, config, lens_position), ribbon=True)
    if is_live(source):
        return Reopening(partial(Webcam, source, config))

    # Absolute, because importing lgpio can change the working directory.
    path = Path(source).expanduser().absolute()
    if path.is_dir():
        return PhotoFolder.of(path)
    if not path.is_file():
        raise InputError(
            f"no camera, video or folder is called {source}: give pi, webcam, a webcam's number, or a path"
        )
    return PhotoFolder([path]) if PhotoFolder.takes(path) else Video(path)

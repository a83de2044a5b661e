"""The versions in use. Raspberry Pi's archive moves on by itself, so they belong in every report."""

import platform
from importlib import metadata

from device.hardware.system.power import board

PACKAGES = ("rummyref", "numpy", "opencv-python-headless", "onnxruntime", "gpiozero", "lgpio", "picamera2")


def versions() -> dict[str, str]:
    """Read from the packages' records, since importing one that is broken may crash."""
    found = {"Python": platform.python_version(), platform.system(): platform.release()}
    for name in PACKAGES:
        try:
            found[name] = metadata.version(name)
        except metadata.PackageNotFoundError:
            continue
    return found


def versions_line() -> str:
    return ", ".join(
        [board() or platform.machine(), *(f"{name} {number}" for name, number in versions().items())]
    )

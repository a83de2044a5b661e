"""Shuts the Pi down or restarts it, from the referee button or the page."""

import subprocess
from collections.abc import Sequence
from pathlib import Path

from scoring.errors import RummyrefError
from scoring.words.message import Message

BOARD_MODEL = Path("/proc/device-tree/model")
# logind decides, by the installer's polkit rule. The service has no other privilege.
POWER_OFF = ("systemctl", "--no-ask-password", "--check-inhibitors=no", "poweroff")
RESTART = (*POWER_OFF[:-1], "reboot")
PATIENCE_SECONDS = 10


def board() -> str | None:
    """Which Raspberry Pi this is, if it is one."""
    try:
        model = BOARD_MODEL.read_text(errors="replace").strip("\0\n")
    except OSError:
        return None
    return model if model.startswith("Raspberry Pi") else None


def shut_down(command: Sequence[str] = POWER_OFF) -> None:
    """Refuses on anything but a Pi, so that trying the referee on a laptop cannot switch it off."""
    if board() is None:
        raise RummyrefError(Message("service.not_a_pi"))
    try:
        done = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE_SECONDS, check=False)
    except (OSError, subprocess.TimeoutExpired) as error:
        raise RummyrefError(Message("service.still_on", detail=str(error))) from error
    if done.returncode:
        reason = " ".join(done.stderr.split())
        raise RummyrefError(Message("service.still_on", detail=reason))

"""Whether the installer's service is on this machine, which changes what is worth advising."""

from pathlib import Path

from scoring.words.message import Message

UNIT = Path("/etc/systemd/system/rummyref.service")


def busy_remedy() -> Message:
    """What to do about another program that holds the camera, the pins or the data folder."""
    return Message("service.stop_the_service") if UNIT.exists() else Message("service.stop_the_other")

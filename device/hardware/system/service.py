"""Whether the installer's service is on this machine, which changes what is worth advising."""

import os
from pathlib import Path

from scoring.words.message import Message

UNIT = Path("/etc/systemd/system/rummyref.service")
# The unit sets this. Run any other way, the referee leaves the machine's network and clock alone.
BUS_VARIABLE = "RUMMYREF_SYSTEM_BUS"


def system_bus() -> str | None:
    """The bus of the daemons that the referee may command: "SYSTEM", or an address."""
    return os.environ.get(BUS_VARIABLE) or None


def busy_remedy() -> Message:
    """What to do about another program that holds the camera, the pins or the data folder."""
    return Message("service.stop_the_service") if UNIT.exists() else Message("service.stop_the_other")

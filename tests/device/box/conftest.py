import shutil

import pytest

from device.box import wifi
from device.hardware.system import network_manager
from tests.device.hardware.system.daemons import private_daemons


@pytest.fixture
def daemons(missing, monkeypatch):
    if not shutil.which("dbus-daemon"):
        missing("needs dbus-daemon")
    monkeypatch.setattr(network_manager, "POLL_SECONDS", 0)
    with private_daemons() as daemons:
        daemons.guests = False
        monkeypatch.setattr(wifi, "has_guests", lambda _: daemons.guests)
        daemons.air = {"Café": ("wpa2", "right password"), "New": ("wpa3", "short"), "Inn": ("open", None)}
        yield daemons

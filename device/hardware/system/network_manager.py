"""The Wi-Fi radio, through NetworkManager's D-Bus interface: scanning, joining and being a hotspot.

A password goes only into the message that adds its profile, so it is in no file, argument or log of ours.
"""

import subprocess
import time
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from device.hardware.system.bus import BusError, Daemon, plain
from device.hardware.system.wifi_profiles import Network, Profile, Settings, security_of

NAME = "org.freedesktop.NetworkManager"
ROOT = "/org/freedesktop/NetworkManager"
DEVICE, WIRELESS, PROFILE = f"{NAME}.Device", f"{NAME}.Device.Wireless", f"{NAME}.Settings.Connection"
NOTHING = "/"

# NetworkManager's numbers for the kinds and states of a device.
ETHERNET, WIFI = 1, 2
DISCONNECTED, PREPARING, ACTIVATED, FAILED = 30, 40, 100, 120
TIMED_OUT = -1  # our own, beside its reasons for a failure

STEP_SECONDS = 90.0  # for each step of an activation, which NetworkManager gives up sooner by itself
SCAN_SECONDS = 15.0
POLL_SECONDS = 0.25


@dataclass(frozen=True)
class Radio:
    """The Wi-Fi device, as it was when this was read."""

    path: str
    interface: str
    state: int
    activation: str  # the path of what it is connected or connecting to

    @property
    def usable(self) -> bool:
        """A Pi's radio is not, until its country has been set."""
        return self.state >= DISCONNECTED

    @property
    def connected(self) -> bool:
        return self.state == ACTIVATED

    @property
    def connecting(self) -> bool:
        return PREPARING <= self.state < ACTIVATED


@dataclass(frozen=True)
class Links:
    radio: Radio | None
    cable: bool
    profile: Profile | None = None  # that the radio is connected to
    address: str | None = None  # that it has there


class NetworkManager:
    """Every method may wait, and raises `BusError`."""

    def __init__(self, bus: str) -> None:
        self._daemon = Daemon(bus, NAME)

    def links(self) -> Links:
        (paths,) = self._daemon.call(ROOT, NAME, "GetDevices")
        devices = {path: self._daemon.properties(path, DEVICE) for path in paths}
        cable = any((one["DeviceType"], one["State"]) == (ETHERNET, ACTIVATED) for one in devices.values())
        path = next((path for path, one in devices.items() if one["DeviceType"] == WIFI), None)
        if path is None:
            return Links(None, cable)
        device = devices[path]
        radio = Radio(path, device["Interface"], device["State"], device["ActiveConnection"])
        if not radio.connected:
            return Links(radio, cable)
        active = self._daemon.properties(radio.activation, f"{NAME}.Connection.Active")
        addresses = self._daemon.properties(device["Ip4Config"], f"{NAME}.IP4Config")["AddressData"]
        address = plain(addresses[0])["address"] if addresses else None
        return Links(radio, cable, self._profile(active["Connection"]), address)

    def known(self) -> list[Profile]:
        """The Wi-Fi networks that it has a profile for."""
        (paths,) = self._daemon.call(f"{ROOT}/Settings", f"{NAME}.Settings", "ListConnections")
        return [profile for path in paths if (profile := self._profile(path)) and not profile.hotspot]

    def scan(self, radio: Radio) -> list[Network]:
        """The networks in range, the strongest first. If a scan is refused, those of the last one."""
        wireless = self._daemon.properties(radio.path, WIRELESS)
        before, give_up = wireless["LastScan"], time.monotonic() + SCAN_SECONDS
        with suppress(BusError):
            self._daemon.call(radio.path, WIRELESS, "RequestScan", "a{sv}", {})
            while wireless["LastScan"] == before and time.monotonic() < give_up:
                time.sleep(POLL_SECONDS)
                wireless = self._daemon.properties(radio.path, WIRELESS)
        found = []
        for path in wireless["AccessPoints"]:
            with suppress(BusError):  # it has gone out of range meanwhile
                point = self._daemon.properties(path, f"{NAME}.AccessPoint")
                found.append(Network(bytes(point["Ssid"]), security_of(point), point["Strength"]))
        strongest: dict[bytes, Network] = {}
        for one in sorted(found, key=lambda one: one.strength or 0, reverse=True):
            strongest.setdefault(one.ssid, one)
        return [one for one in strongest.values() if one.ssid]

    def activate(self, radio: Radio, profile: str) -> int | None:
        """Gives None once connected, and otherwise NetworkManager's reason."""
        return self._awaited(radio, "ActivateConnection", "ooo", profile, radio.path, NOTHING)[1]

    def add(self, radio: Radio, settings: Settings, *, passing: bool) -> tuple[str, int | None]:
        """Connects with a new profile, and gives its path too. It is only in memory, until `save`.

        One that is `passing` goes by itself when the connection does.
        """
        options = {"persist": ("s", "volatile" if passing else "memory")}
        arguments = ("a{sa{sv}}ooa{sv}", settings, radio.path, NOTHING, options)
        return self._awaited(radio, "AddAndActivateConnection2", *arguments)

    def save(self, profile: str) -> None:
        self._daemon.call(profile, PROFILE, "Save")

    def delete(self, profile: str) -> None:
        self._daemon.call(profile, PROFILE, "Delete")

    def disconnect(self, radio: Radio) -> None:
        with self._daemon.signals(radio.path, DEVICE, "StateChanged", SCAN_SECONDS) as changes:
            self._daemon.call(ROOT, NAME, "DeactivateConnection", "o", radio.activation)
            next((state for state, _, _ in changes if state <= DISCONNECTED), None)

    def _awaited(self, radio: Radio, method: str, signature: str, *arguments: Any) -> tuple[str, int | None]:
        """The reason for a failure is only in the signal: the device's own is overwritten at once."""
        with self._daemon.signals(radio.path, DEVICE, "StateChanged", STEP_SECONDS) as changes:
            path, begun = self._daemon.call(ROOT, NAME, method, signature, *arguments)[0], False
            for state, _, reason in changes:
                begun = begun or state == PREPARING  # until then, the last connection is being ended
                if begun and state == ACTIVATED:
                    return path, None
                if begun and (state == FAILED or state <= DISCONNECTED):
                    return path, reason
        return path, TIMED_OUT

    def _profile(self, path: str) -> Profile | None:
        (sections,) = self._daemon.call(path, PROFILE, "GetSettings")
        return Profile.of(path, {name: plain(section) for name, section in sections.items()})


def has_guests(radio: Radio) -> bool:
    """Whether any phone is on the hotspot, which NetworkManager does not say."""
    command = ("iw", "dev", radio.interface, "station", "dump")
    return b"Station" in subprocess.run(command, capture_output=True, timeout=10, check=False).stdout

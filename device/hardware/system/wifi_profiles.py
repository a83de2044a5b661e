"""Wi-Fi networks, and the profiles that NetworkManager is given for them. Values carry their D-Bus types."""

import re
from dataclasses import dataclass
from typing import Any, Literal, Self

from scoring.errors import InputError
from scoring.words.message import Message

HOTSPOT_ADDRESS = "10.42.0.1"
OURS = "rummyref: "  # begins the name of each profile that the referee has made
LONGEST_NAME = 32  # bytes
# Bits of an access point's flags.
ENCRYPTED = 0x1
PSK, SAE = 0x100, 0x400

Security = Literal["open", "wpa-psk", "sae", "unsupported"]  # the last is WEP, or a login with a user name
Settings = dict[str, dict[str, tuple[str, Any]]]


@dataclass(frozen=True)
class Network:
    ssid: bytes
    security: Security
    strength: int | None = None  # per cent; None for one that was typed and not seen

    @property
    def name(self) -> str:
        return self.ssid.decode(errors="replace")


@dataclass(frozen=True)
class Profile:
    path: str
    ssid: bytes
    hotspot: bool
    hidden: bool
    automatic: bool  # whether it is joined without being asked for
    ours: bool

    @classmethod
    def of(cls, path: str, sections: dict[str, dict[str, Any]]) -> Self | None:
        """None if it is not for Wi-Fi."""
        wifi, general = sections.get("802-11-wireless"), sections["connection"]
        if wifi is None:
            return None
        return cls(
            path,
            bytes(wifi["ssid"]),
            hotspot=wifi.get("mode") == "ap",
            hidden=wifi.get("hidden", False),
            automatic=general.get("autoconnect", True),
            ours=general["id"].startswith(OURS),
        )

    @property
    def name(self) -> str:
        return self.ssid.decode(errors="replace")


def security_of(point: dict[str, Any]) -> Security:
    keys = point["WpaFlags"] | point["RsnFlags"]
    if keys & (PSK | SAE):
        return "wpa-psk" if keys & PSK else "sae"
    return "unsupported" if point["Flags"] & ENCRYPTED else "open"


def joining(network: Network, password: str) -> Settings:
    """Raises InputError for what could never work, which spares the phones a lost connection."""
    if not 0 < len(network.ssid) <= LONGEST_NAME:
        raise InputError(Message("box.wifi.bad_name", most=LONGEST_NAME))
    if network.security == "unsupported":
        raise InputError(Message("box.wifi.unsupported", name=network.name))
    settings = _wifi(network.ssid, hidden=("b", network.strength is None))
    if network.security == "open":
        return settings
    fitting = r"[^\0]+" if network.security == "sae" else r"[^\0]{8,63}|[0-9a-fA-F]{64}"
    if not re.fullmatch(fitting.encode(), password.encode()):
        raise InputError(Message("box.wifi.bad_password"))
    return settings | {
        "802-11-wireless-security": {"key-mgmt": ("s", network.security), "psk": ("s", password)}
    }


def hotspot(name: str, key: str) -> Settings:
    """Plain WPA2 on channel 6: with protected management frames phones cannot join a Pi, and some lack 13."""
    settings = _wifi(name.encode(), mode=("s", "ap"), band=("s", "bg"), channel=("u", 6))
    settings["connection"]["autoconnect"] = ("b", False)
    address = {"address": ("s", HOTSPOT_ADDRESS), "prefix": ("u", 24)}
    return settings | {
        "802-11-wireless-security": {
            "key-mgmt": ("s", "wpa-psk"),
            "psk": ("s", key),
            "proto": ("as", ["rsn"]),
            "pairwise": ("as", ["ccmp"]),
            "group": ("as", ["ccmp"]),
            "pmf": ("i", 1),  # off
        },
        "ipv4": {"method": ("s", "shared"), "address-data": ("aa{sv}", [address])},
        "ipv6": {"method": ("s", "disabled")},
    }


def _wifi(ssid: bytes, **further: tuple[str, Any]) -> Settings:
    title = OURS + ssid.decode(errors="replace").replace("\0", "")
    return {
        "connection": {"id": ("s", title), "type": ("s", "802-11-wireless")},
        "802-11-wireless": {"ssid": ("ay", ssid), "mode": ("s", "infrastructure"), **further},
    }

"""Checks that phones have a way to the box, and that it could open its hotspot."""

from device.checkup.findings import Finding, passed, warned
from device.hardware.system.bus import BusError
from device.hardware.system.network_manager import Links, NetworkManager

SET_COUNTRY = "run `sudo systemd/install.sh --country XX`, with your country's two letters"


def check_wifi(bus: str = "SYSTEM") -> Finding:
    try:
        return judge_wifi(NetworkManager(bus).links())
    except BusError as error:
        return warned("Wi-Fi", str(error), "without NetworkManager there is no hotspot")


def judge_wifi(links: Links) -> Finding:
    if links.radio is None:
        return warned("Wi-Fi", "there is no radio, and so no hotspot", "keep the box on a network cable")
    if not links.radio.usable:
        return warned("Wi-Fi", "the radio is off, as it is until a country is set", SET_COUNTRY)
    if links.profile:
        return passed("Wi-Fi", f"on {links.profile.name}, as {links.address}")
    return passed("Wi-Fi", "not connected; the hotspot opens when there is no cable either")

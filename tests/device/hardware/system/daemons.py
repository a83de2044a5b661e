"""NetworkManager and timedated as their D-Bus interfaces show them, on a private bus of the test's own.

scripts/check-wifi.sh takes the same steps with the real ones.
"""

import itertools
import subprocess
import threading
from contextlib import ExitStack, contextmanager, suppress

from jeepney import (
    DBusAddress,
    HeaderFields,
    MessageType,
    message_bus,
    new_error,
    new_method_return,
    new_signal,
)
from jeepney.io.blocking import open_dbus_connection

from device.hardware.system import time_of_day
from device.hardware.system.bus import plain
from device.hardware.system.network_manager import DEVICE, NAME, ROOT

RADIO, CABLE = f"{ROOT}/Devices/1", f"{ROOT}/Devices/2"
WIFI, SECURITY = "802-11-wireless", "802-11-wireless-security"
FLAGS = {"open": (0, 0), "wpa2": (1, 0x188), "wpa3": (1, 0x488), "enterprise": (1, 0x288)}


class Refusal(Exception):
    pass


class Daemons:
    def __init__(self, line, address):
        self.address, self._line = address, line
        self.air = {}  # each network's name: its kind and its password
        self.profiles, self.persistence, self.active = {}, {}, None
        self.state, self.cable, self.scans, self.seen = 30, False, 0, {}
        self.refuses, self.calls = set(), []
        self.clock = {"Timezone": "UTC", "NTP": True, "NTPSynchronized": False}
        self._numbers = itertools.count()

    @property
    def on(self):
        """The name of the network that the radio is on."""
        return self.profiles[self.active][WIFI]["ssid"][1].decode() if self.active else None

    def kept(self):
        return sorted(
            one[WIFI]["ssid"][1].decode()
            for path, one in self.profiles.items()
            if self.persistence[path] == "disk"
        )

    def know(self, name, password, connected=False):
        """As Raspberry Pi Imager would."""
        settings = {"connection": {"id": ("s", "preconfigured")}, WIFI: {"ssid": ("ay", name.encode())}}
        path = self._store(
            settings | {SECURITY: {"key-mgmt": ("s", "wpa-psk"), "psk": ("s", password)}}, "disk"
        )
        if connected:
            self.active, self.state = path, 100

    def serve(self):
        with suppress(OSError):
            while True:
                call = self._line.receive()
                if call.header.message_type is MessageType.method_call:
                    self._answer(call, call.header.fields[HeaderFields.member])

    def _answer(self, call, member):
        self.calls.append(member)
        self._signals = []
        try:
            if member in self.refuses:
                raise Refusal("Not authorized")
            answer = getattr(self, member)(call.header.fields[HeaderFields.path], *call.body) or (None,)
            self._line.send(new_method_return(call, answer[0], answer[1:]))
        except Refusal as refusal:
            self._line.send(new_error(call, f"{NAME}.Failed", "s", (str(refusal),)))
        for change in self._signals:
            self._line.send(new_signal(DBusAddress(RADIO, interface=DEVICE), "StateChanged", "uuu", change))

    def _store(self, settings, persistence):
        path = f"{ROOT}/Settings/{next(self._numbers)}"
        self.profiles[path], self.persistence[path] = settings, persistence
        return path

    def _go(self, *states, reason=0):
        for state in states:
            self._signals.append((state, self.state, reason))
            self.state = state

    def _drop(self):
        if self.active:
            if self.persistence[self.active] == "volatile":
                del self.profiles[self.active]
            self.active = None
            self._go(110, 30, reason=60)

    def _connect(self, path):
        self._drop()
        wifi, keys = plain(self.profiles[path][WIFI]), plain(self.profiles[path].get(SECURITY, {}))
        kind, password = self.air.get(wifi["ssid"].decode(), (None, None))
        fits = (keys.get("psk"), keys.get("key-mgmt")) == (
            password,
            {"wpa2": "wpa-psk", "wpa3": "sae"}.get(kind),
        )
        self._go(40, 50)
        if wifi.get("mode") == "ap" or (kind and fits):
            self._go(70, 100)
            self.active = path
        else:
            self._go(120, reason=7 if kind else 53)
            self._go(30)

    # The methods, by their names on the bus. Each gives the answer's signature, and then its values.

    def GetAll(self, path, interface):
        found = {
            "Device": lambda: {
                "DeviceType": ("u", 2 if path == RADIO else 1),
                "State": ("u", self.state if path == RADIO else 100 if self.cable else 20),
                "Interface": ("s", "radio0"),
                "ActiveConnection": ("o", f"{self.active}/active" if self.active else "/"),
                "Ip4Config": ("o", "/ip"),
            },
            "Wireless": lambda: {"LastScan": ("x", self.scans), "AccessPoints": ("ao", list(self.seen))},
            "AccessPoint": lambda: self.seen[path],
            "Active": lambda: {"Connection": ("o", path.removesuffix("/active"))},
            "IP4Config": lambda: {"AddressData": ("aa{sv}", [{"address": ("s", "192.168.7.20")}])},
            "timedate1": lambda: {
                key: ("s" if key == "Timezone" else "b", value)
                for key, value in self.clock.items()
                if key != "now"
            },
        }
        return "a{sv}", found[interface.rpartition(".")[2]]()

    def GetDevices(self, _):
        return "ao", [CABLE, RADIO]

    def ListConnections(self, _):
        return "ao", list(self.profiles)

    def GetSettings(self, path):
        return "a{sa{sv}}", {name: part for name, part in self.profiles[path].items() if name != SECURITY}

    def RequestScan(self, _, options):
        """As a hotspot it sees nothing, like some Pis."""
        self.scans += 1
        hotspot = self.active and self.profiles[self.active][WIFI].get("mode") == ("s", "ap")
        self.seen = {
            f"{ROOT}/AccessPoint/{number}": {
                "Ssid": ("ay", name.encode()),
                "Strength": ("y", 90 - 20 * number),
                "Flags": ("u", FLAGS[kind][0]),
                "WpaFlags": ("u", 0),
                "RsnFlags": ("u", FLAGS[kind][1]),
            }
            for number, (name, (kind, _)) in enumerate({} if hotspot else self.air.items())
        }

    def AddAndActivateConnection2(self, _, settings, device, specific, options):
        self._connect(path := self._store(settings, plain(options)["persist"]))
        return "ooa{sv}", path, f"{path}/active", {}

    def ActivateConnection(self, _, profile, device, specific):
        self._connect(profile)
        return "o", f"{profile}/active"

    def DeactivateConnection(self, _, active):
        self._drop()

    def Save(self, path):
        self.persistence[path] = "disk"

    def Delete(self, path):
        if path == self.active:
            self._drop()
        del self.profiles[path]

    def ListTimezones(self, _):
        return "as", ["UTC", "Europe/Istanbul"]

    def SetTimezone(self, _, zone, interactive):
        self.clock["Timezone"] = zone

    def SetNTP(self, _, on, interactive):
        self.clock["NTP"] = on

    def SetTime(self, _, microseconds, relative, interactive):
        if self.clock["NTP"]:
            raise Refusal("Automatic time synchronization is enabled")
        self.clock["now"] = microseconds / 1e6


@contextmanager
def private_daemons():
    with ExitStack() as stack:
        command = ["dbus-daemon", "--session", "--nofork", "--print-address"]
        bus = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        address = bus.stdout.readline().strip()
        line = stack.enter_context(open_dbus_connection(address, auth_timeout=30))
        for name in (NAME, time_of_day.NAME):
            line.send_and_get_reply(message_bus.RequestName(name))
        daemons = Daemons(line, address)
        (thread := threading.Thread(target=daemons.serve, daemon=True)).start()
        stack.callback(thread.join)
        stack.callback(bus.terminate)
        yield daemons

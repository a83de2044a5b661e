"""Takes the box to a house whose Wi-Fi it does not know. Run by check-wifi.sh, in its virtual machine.

The router and the phone each have a simulated radio, in a network namespace of their own. With the argument
`radios` it only sets those up, before NetworkManager starts.
"""

import json
import re
import subprocess
import sys
import time
import traceback
from functools import partial
from pathlib import Path

import checking
from checking import check, sh

until = partial(checking.until, pause=5)  # each probe costs the emulated processor much

HOUSE, PASSWORD = "Café Müller", r" back\slash; and spaces "
WRONG = "not the password"
HOTSPOT = "10.42.0.1"
ROUTER = f"""interface=wlan1
ssid2={HOUSE.encode().hex()}
hw_mode=g
channel=1
wpa=2
wpa_key_mgmt=WPA-PSK
rsn_pairwise=CCMP
wpa_passphrase={PASSWORD}
"""
CURL = r"-s -m 40 --connect-timeout 5 -b /run/cookies -c /run/cookies -w '\n%{http_code}'"
HOOK = Path("/usr/local/bin/take-address")
TAKE_ADDRESS = """#!/bin/sh
[ "$1" != bound ] || { ip address flush wlan2; ip address add "$ip/24" dev wlan2; }
"""


def lend_radios():
    Path("/etc/rummyref/config.toml").write_text('[camera]\nsource = "none"\n')
    sh("modprobe mac80211_hwsim radios=3")
    for number, owner in ((1, "router"), (2, "phone")):
        sh(f"ip netns add {owner} && iw phy phy{number} set netns name {owner}")


def switch_router_on():
    Path("/run/router.conf").write_text(ROUTER)
    sh("ip netns exec router hostapd -B -P /run/router.pid /run/router.conf >/dev/null 2>&1")


def set_up_the_house():
    switch_router_on()
    sh("ip -n router address add 192.168.7.1/24 dev wlan1")
    sh("ip netns exec router dnsmasq -p0 -F 192.168.7.10,192.168.7.99 -l /run/leases -x /run/dhcp.pid")
    HOOK.write_text(TAKE_ADDRESS)
    HOOK.chmod(0o755)


class Phone:
    def __init__(self):
        self.host, self._radio = HOTSPOT, None

    def leave(self):
        if self._radio:
            self._radio.terminate()
            self._radio.wait()

    def join(self, name, password):
        self.leave()
        Path("/run/phone.conf").write_text(f'network={{\nssid={name.encode().hex()}\npsk="{password}"\n}}\n')
        command = "ip netns exec phone wpa_supplicant -qq -i wlan2 -c /run/phone.conf"
        self._radio = subprocess.Popen(command.split(), stdout=subprocess.DEVNULL)
        until(lambda: "Connected" in sh("ip netns exec phone iw wlan2 link"))
        until(lambda: sh(f"ip netns exec phone busybox udhcpc -qn -i wlan2 -s {HOOK} && echo leased"))

    def ask(self, path, body=None, method="GET"):
        """The status, and what came with it. The body goes in on standard input, as a password should."""
        sending = "-H Content-Type:application/json --data-binary @-" if body else ""
        options = f"{CURL} -X {method} {sending}"
        text = sh(f"ip netns exec phone curl {options} 'http://{self.host}:8080{path}'", json.dumps(body))
        content, _, status = text.rpartition("\n")
        return int(status), json.loads(content) if content.startswith("{") else content

    def get(self, path):
        status, document = self.ask(path)
        assert status == 200, document
        return document

    def have_it_join(self, name, password):
        return self.ask("/api/network/join", {"name": name, "password": password}, "POST")


def radio():
    return sh("iw dev wlan0 info")


def profiles():
    return sh("nmcli -g NAME,FILENAME connection show")


def check_hotspot(phone, card):
    opened = until(lambda: "type AP" in (found := radio()) and found)
    check(
        f"with no known network the hotspot opens, {time.monotonic():.0f} s after the boot",
        card["name"] in opened,
    )
    phone.join(card["name"], card["key"])
    until(lambda: phone.get("/api/state"))
    check("a phone joins it with the card's key, and may only watch", phone.ask("/api/network")[0] == 401)
    phone.ask(f"/pair?key={card['pairing_key']}")
    network = until(lambda: (found := phone.get("/api/network"))["mode"] == "hotspot" and found)
    check("the card's link pairs it", phone.get("/api/pair")["paired"])
    check("the house's network is listed", [one["name"] for one in network["networks"]] == [HOUSE])
    check("it can look again while it is a hotspot", phone.ask("/api/network/scan", method="POST")[0] == 204)


def check_failures(phone):
    for name, password, words in ((HOUSE, WRONG, "password is wrong"), ("Nowhere", WRONG, "not found")):
        assert phone.have_it_join(name, password)[0] == 202
        failure = until(lambda: phone.get("/api/network")["failure"])
        check(f"it comes back as the hotspot, and says: {failure}", words in failure and "type AP" in radio())
        check("and keeps no profile of that network", name not in profiles())


def check_joining(phone):
    status, answer = phone.have_it_join(HOUSE, PASSWORD)
    assert status == 202, answer
    phone.host = until(lambda: Path("/run/leases").read_text()).split()[2]
    phone.join(HOUSE, PASSWORD)
    until(lambda: phone.get("/api/state"))
    phone.ask(re.search(r"/pair\S+", answer["links"][0])[0])
    network = until(lambda: (found := phone.get("/api/network"))["joining"] is None and found)
    check(f"the right password joins, as {phone.host}", (network["mode"], network["name"]) == ("wifi", HOUSE))
    check("once the phone has got through, it is kept on disk", until(lambda: f"{HOUSE}:/etc/" in profiles()))


def check_secrecy(phone):
    stored = sh("find /var/lib/rummyref /run/rummyref -type f -exec cat {} + | tr -cd '[:print:]'")
    told = sh("journalctl -b") + phone.get("/api/device/report")
    check("the journal has NetworkManager's lines", "Activation: successful" in told)
    secrets = ("slash; and", WRONG)
    check("no password is in it, the report or the data", not any(one in told + stored for one in secrets))


def check_outage(phone, card):
    phone.leave()
    sh("kill $(cat /run/router.pid)")
    check("when the router goes, the hotspot opens", until(lambda: card["name"] in radio()))
    switch_router_on()
    until(lambda: "Connected" in sh("iw wlan0 link"))
    phone.join(HOUSE, PASSWORD)
    check("when it is back, so is the box", until(lambda: phone.get("/api/network")["mode"] == "wifi"))


def check_rights():
    rights = sh("runuser -u rummyref -- nmcli -t general permissions")
    granted = sorted(re.findall(r"NetworkManager\.(\S+):yes", rights))
    needed = ["network-control", "settings.modify.system", "wifi.scan", "wifi.share.protected"]
    check(f"of NetworkManager's rights it has {granted}", granted == needed)
    login = "org.freedesktop.login1"
    asking = f"busctl call {login} /org/freedesktop/login1 {login}.Manager CanReboot"
    check("it may restart the machine", "yes" in sh(f"runuser -u rummyref -- {asking}"))


def check_clock(phone):
    wanted = {"now": time.time() + 3 * 86400, "zone": "Europe/Istanbul"}
    status, answer = phone.ask("/api/device/time", wanted, "PUT")
    assert status == 204, answer
    found = sh("timedatectl show")
    check("it takes the phone's time and zone", abs(time.time() - wanted["now"]) < 60 and "Istanbul" in found)
    check("and the network's time is on again", until(lambda: "\nNTP=yes" in sh("timedatectl show")))


def check_hardware_and_game(phone):
    assert phone.ask("/api/device/hardware", {"seats": 6}, "PATCH")[1]["restarting"]
    check("it starts again with new hardware", until(lambda: len(phone.get("/api/state")["seats"]) == 6))
    phone.ask("/api/seats", {"seats": [0, 1]}, "PUT")
    phone.ask("/api/start", {"seat": 0}, "POST")
    check("in mid-game it joins nothing", phone.have_it_join("Nowhere", WRONG)[0] == 409)


def go_visiting():
    subprocess.Popen(
        ["journalctl", "-f", "-n", "all", "-u", "rummyref", "-u", "NetworkManager", "-u", "radios"]
    )
    set_up_the_house()
    until(lambda: sh("systemctl is-active rummyref"))
    card, phone = json.loads(Path("/var/lib/rummyref/box/hotspot.json").read_text()), Phone()
    check_hotspot(phone, card)
    check_failures(phone)
    check_joining(phone)
    check_rights()
    check_clock(phone)
    check_outage(phone, card)
    check_hardware_and_game(phone)
    check_secrecy(phone)
    print("All is tried")


if __name__ == "__main__" and sys.argv[1:] == ["radios"]:
    lend_radios()
elif __name__ == "__main__":
    try:
        go_visiting()
    except Exception as error:
        traceback.print_exc()
        sys.exit(f"FAILED {error!r:.200}")

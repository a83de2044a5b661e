import json
import os
import re
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from device.hardware.system import power
from device.hardware.system.watchdog import Watchdog
from device.settings.config import Config, load_config, resolve_rules
from device.settings.paths import SERVICE_CONFIG, SERVICE_DATA
from scoring.errors import RummyrefError

SYSTEMD = Path(__file__).resolve().parents[4] / "systemd"
UNIT = (SYSTEMD / "rummyref.service").read_text()
PROGRAM = "/opt/rummyref/current/bin/rummyref"


@pytest.fixture
def analyze(tmp_path, missing):
    if not shutil.which("systemd-analyze"):
        missing("needs systemd-analyze")

    def run(*words, unit=UNIT):
        # It insists that the program exists.
        (tmp_path / "rummyref.service").write_text(unit.replace(PROGRAM, sys.executable))
        command = ["systemd-analyze", *words, tmp_path / "rummyref.service"]
        return subprocess.run(command, capture_output=True, text=True)

    return run


def test_the_unit_verifies_and_a_misspelt_one_would_not(analyze):
    done = analyze("verify", "--recursive-errors=no")
    assert done.returncode == 0, done.stderr
    assert analyze("verify", "--recursive-errors=no", unit=UNIT.replace("WatchdogSec", "Watchdog")).returncode


def test_the_exposure_score_is_at_most_5_1(analyze):
    report = analyze("security", "--offline=true").stdout
    assert float(re.search(r"Overall exposure level for \S+ ([\d.]+)", report)[1]) <= 5.1


def test_the_hardening_leaves_the_camera_and_pins_in_reach():
    settings = dict(re.findall(r"^(\w+)=(.*)$", UNIT, re.MULTILINE))
    hiding = "PrivateDevices DevicePolicy DeviceAllow ProtectClock ProcSubset MemoryDenyWriteExecute"
    assert not settings.keys() & set(hiding.split())
    assert "AF_NETLINK" in settings["RestrictAddressFamilies"]
    assert {"video", "gpio"} <= set(settings["SupplementaryGroups"].split())
    assert {"LG_WD=/run/rummyref", "ORT_DISABLE_TELEMETRY=1"} <= set(settings["Environment"].split())
    assert (settings["Type"], settings["Restart"], settings["ExecStart"]) == (
        "notify",
        "always",
        f"{PROGRAM} run",
    )


def test_polkit_allows_what_the_page_does_and_nothing_more():
    if not shutil.which("node"):
        pytest.skip("needs node, to run the rule")
    needed = {
        "login1": "power-off power-off-multiple-sessions reboot reboot-multiple-sessions",
        "NetworkManager": "wifi.scan network-control settings.modify.system wifi.share.protected",
        "timedate1": "set-time set-timezone set-ntp",
    }
    others = {
        "login1": "power-off-ignore-inhibit reboot-ignore-inhibit suspend",
        "NetworkManager": "wifi.share.open enable-disable-wifi settings.modify.hostname reload",
        "systemd1": "manage-units",
    }
    allowed, refused = (
        [f"{daemon}.{name}" for daemon, names in some.items() for name in names.split()]
        for some in (needed, others)
    )
    program = f"""
        let rule;
        const polkit = {{addRule: (given) => rule = given, Result: {{YES: true, NOT_HANDLED: null}}}};
        {(SYSTEMD / "50-rummyref.rules").read_text()}
        const allowed = (user) =>
            {json.dumps(allowed + refused)}
                .filter((name) => rule({{id: "org.freedesktop." + name}}, {{user}}));
        console.log(JSON.stringify(["rummyref", "guest"].map(allowed)));
    """
    assert json.loads(subprocess.check_output(["node", "-e", program])) == [allowed, []]


def test_the_config_to_be_installed_shows_the_true_defaults(tmp_path):
    uncommented = tmp_path / "config.toml"
    uncommented.write_text(re.sub(r"^#(?=\w)", "", (SYSTEMD / "config.toml").read_text(), flags=re.MULTILINE))
    shown = load_config(uncommented)
    assert resolve_rules(shown) == resolve_rules(Config())
    assert (
        shown.model_copy(update={"rules": Config().rules}) == load_config(SYSTEMD / "config.toml") == Config()
    )
    for key in [*Config().panel.model_dump(), *Config().camera.model_dump()]:
        assert f"\n{key} = " in uncommented.read_text()


def test_the_installer_and_the_commands_agree_on_places():
    script = (SYSTEMD / "install.sh").read_text()
    assert f"\nconfig={SERVICE_CONFIG}\n" in script and f"\ndata={SERVICE_DATA}\n" in script
    assert os.access(SYSTEMD / "install.sh", os.X_OK)


@pytest.mark.parametrize("abstract", [False, True])
def test_systemd_hears_the_watchdog(tmp_path, monkeypatch, abstract):
    monkeypatch.chdir(tmp_path)  # a socket's path must be short
    address = f"@rummyref-test-{os.getpid()}" if abstract else "notify"
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind(address.replace("@", "\0"))
        systemd.settimeout(10)
        watchdog = Watchdog({"NOTIFY_SOCKET": address, "WATCHDOG_USEC": "30000000"})
        watchdog.ready()
        watchdog.ping()
        watchdog.stopping()
        assert [systemd.recv(64) for _ in range(3)] == [b"READY=1", b"WATCHDOG=1", b"STOPPING=1"]
    assert watchdog.supervised and watchdog.interval < 15


def test_the_watchdog_never_stops_the_loop(tmp_path, caplog):
    for environment in ({}, {"NOTIFY_SOCKET": str(tmp_path / "gone")}):
        watchdog = Watchdog(environment)
        watchdog.ready()
        watchdog.ping()
    assert len(caplog.records) == 1


def test_only_a_pi_is_shut_down(tmp_path, monkeypatch):
    model, done = tmp_path / "model", tmp_path / "done"
    monkeypatch.setattr(power, "BOARD_MODEL", model)
    with pytest.raises(RummyrefError, match="not a Raspberry Pi"):
        power.shut_down(["touch", str(done)])
    assert not done.exists()
    model.write_text("Raspberry Pi 5 Model B Rev 1.0\0")
    power.shut_down(["touch", str(done)])
    assert done.exists()
    with pytest.raises(RummyrefError, match=r"Access denied.*sudo poweroff"):
        power.shut_down(["sh", "-c", "echo Access denied >&2; exit 1"])

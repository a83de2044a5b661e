import json
import sqlite3
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest
from PIL import Image

from device.checkup import devices, machine, networks, report
from device.checkup.findings import Result
from device.checkup.walk import walk_through
from device.cli.main import main
from device.hardware.panel import pins
from device.hardware.panel.pins import MockPins
from device.settings.calibration import CALIBRATION_FILE
from device.settings.hardware import CameraConfig, PanelConfig
from tests.device.hardware.cameras.fake_picamera2 import Rig
from vision.tiles import onnx_runtime


@pytest.fixture
def wires(monkeypatch):
    wires = MockPins(PanelConfig(seats=2, speech=False))
    factory = wires.factory
    monkeypatch.setattr(factory, "close", lambda: None)
    monkeypatch.setattr(devices, "open_pins", lambda: factory)
    return wires


@pytest.fixture
def doctor(tmp_path, capsys, monkeypatch):
    """Gives the exit status and what was printed. The networks have tests of their own."""
    monkeypatch.setattr(networks, "check_networks", lambda folder: [])
    monkeypatch.setattr(machine, "board", lambda: None)

    def run(*words):
        return main(["doctor", "--data-dir", str(tmp_path / "data"), *words]), capsys.readouterr().out

    return run


def test_a_missing_camera_and_missing_pins_are_named_with_remedies(doctor, tmp_path, monkeypatch):
    Rig(model=None).install(monkeypatch)
    monkeypatch.setattr(pins, "DEVICES", tmp_path)
    monkeypatch.setattr(devices, "board", lambda: "Raspberry Pi 5")
    status, out = doctor("--json", "--walk")
    report = json.loads(out)
    remedies = {check["check"]: check["remedy"] for check in report["checks"] if check["result"] == "failed"}
    assert (status, report["ok"], list(remedies)) == (1, False, ["camera", "GPIO"])
    assert "cable" in remedies["camera"] and "--keyboard" in remedies["GPIO"]
    assert doctor()[1].endswith("Failed: camera, GPIO.\n")
    assert not (tmp_path / "data").exists()


def test_a_laptop_with_no_camera_and_no_pins_is_ready_and_is_told_the_address(doctor, tmp_path, monkeypatch):
    monkeypatch.setattr(pins, "DEVICES", tmp_path)
    monkeypatch.setattr(devices, "board", lambda: None)
    status, out = doctor("--camera", "none")
    assert status == 0 and "Scoreboard: http://" in out and "█" in out


def test_the_report_is_one_file_with_no_secret(doctor, wires, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert main(["pair", "--data-dir", "data", "--json"]) == 0
    key = json.loads(capsys.readouterr().out)["link"].partition("=")[2]
    stored = [path.name for path in (tmp_path / "data").glob("*/*")]
    (tmp_path / "data/phones.json").write_text('{"phones": ["t0ken"]}')
    monkeypatch.setattr(report, "UNIT", tmp_path)
    monkeypatch.setattr(report, "output_of", lambda *command: f"Started\nopen http://pi/pair?key={key}")
    (tmp_path / "config.toml").write_text('[camera]\nsource = "rtsp://ann:s3cret@127.0.0.1/live"\n')
    out = doctor("--report", "--json", "--camera", "none", "--config", "config.toml")[1]
    written = Path(json.loads(out)["report"]).read_text()
    assert all(part in written for part in ("ok: storage", "numpy", "phones.json", "Started", '"rtsp://'))
    assert [secret for secret in (key, *stored, "t0ken", "s3cret") if secret in written] == []


def test_a_sound_machine_passes_with_a_warning_until_it_is_calibrated(doctor, wires, monkeypatch):
    rig = Rig().install(monkeypatch)
    status, out = doctor()
    assert status == 0 and "Camera Module 3" in out and "warning calibration" in out
    assert not rig.opened[0].is_open


def test_a_bad_config_or_calibration_does_not_stop_the_other_checks(doctor, wires, tmp_path, monkeypatch):
    Rig().install(monkeypatch)
    (tmp_path / "config.toml").write_text("[panel]\nbuzzer = 17\n")
    monkeypatch.setenv("RUMMYREF_CONFIG", str(tmp_path / "config.toml"))
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / CALIBRATION_FILE).write_text("{")
    status, out = doctor()
    assert status == 1 and out.endswith("Failed: config, calibration.\n")
    assert doctor("--config", str(tmp_path / "absent.toml"))[0] == 2


def test_the_networks_read_a_full_table(tmp_path):
    assert {
        found.check: found.result for found in networks.check_networks(tmp_path) if found.check != "speed"
    } == {
        "networks": Result.OK,
        "tile set": Result.OK,
    }


def test_a_damaged_network_is_a_finding(tmp_path, monkeypatch):
    monkeypatch.setattr(onnx_runtime, "network_bytes", lambda name: b"half a file")
    (found,) = networks.check_networks(tmp_path)
    assert found.result is Result.FAILED and "install" in found.remedy


def test_a_covered_lens_fails(tmp_path):
    Image.new("RGB", (640, 480), (4, 3, 5)).save(black := str(tmp_path / "black.png"))
    assert "uncover" in devices.check_camera(black, CameraConfig(), None).remedy


def test_a_button_wired_shut_is_named(wires):
    found = devices.check_panel(wires.config, pause=lambda seconds: wires.press(1))
    assert found.result is Result.FAILED and found.detail.endswith("button 2")


def test_a_damaged_journal_is_found_and_left_as_it_is(tmp_path):
    path = tmp_path / "what? #1.db"
    with closing(sqlite3.connect(path)) as database:
        database.execute("CREATE TABLE facts (fact)")
    assert machine.check_journal(path).result is Result.OK
    path.write_bytes(damaged := path.read_bytes()[:100] + b"\xff" * 8092)
    assert "damaged" in machine.check_journal(path).detail and path.read_bytes() == damaged


def test_a_full_card_fails(tmp_path, monkeypatch):
    monkeypatch.setattr(machine.shutil, "disk_usage", lambda path: SimpleNamespace(free=5 << 20))
    assert "only 5 MB" in machine.check_storage(tmp_path).detail


@pytest.mark.parametrize(
    ("judge", "given", "result"),
    [
        (machine.check_versions, {"numpy": "1.24.2", "gpiozero": "2.0.1.post3", "picamera2": "0.3.31"}, "ok"),
        (machine.check_versions, {"onnxruntime": "1.21.0"}, "failed"),
        (machine.check_versions, {"picamera2": "0.3.9"}, "failed"),
        (machine.judge_power, "throttled=0x0", "ok"),
        (machine.judge_power, "throttled=0x50000", "warning"),
        (machine.judge_power, "throttled=0x80008", "warning"),
        (machine.judge_power, "", None),
        (machine.judge_memory, "CmaTotal: 524288 kB\nCmaFree: 480000 kB", "ok"),
        (machine.judge_memory, "CmaTotal: 524288 kB\nCmaFree: 9000 kB", "warning"),
        (machine.judge_memory, "CmaTotal: 65536 kB\nCmaFree: 9000 kB", None),
        (machine.judge_service, "inactive", "warning"),
        (machine.judge_service, "activating", "failed"),
        (networks.judge_speed, 0.4, "ok"),
        (networks.judge_speed, 2.0, "warning"),
        (networks.judge_speed, 9.0, "failed"),
    ],
)
def test_what_a_pi_reports_is_judged_and_each_fault_has_a_remedy(judge, given, result):
    found = judge(given)
    assert (found and found.result) == result
    assert not found or bool(found.remedy) == (result != "ok")


def walk(wires, presses, dead=None):
    """An owner who presses these in turn and answers by what the pins show. Gives what failed."""
    presses = iter(presses)

    def tell(words):
        for button in next(presses):
            wires.press(button)
            wires.release(button)

    def ask(question):
        shown = [f"seat {seat + 1}'s" for seat in wires.lit_seats] + ["buzzer"] * wires.sounding
        (only,) = shown + [f"light {wires.status}"] * (wires.status != "off")
        return only in question and only != dead

    findings = list(walk_through(wires.config, SimpleNamespace(tell=tell, ask=ask), patience=0.01))
    assert {found.check for found in findings} == wires.config.wiring().keys()
    return {found.check: f"{found.detail}; {found.remedy}" for found in findings if found.remedy}


def test_the_walk_tries_every_part_even_in_quiet_mode(wires):
    wires.config = wires.config.model_copy(update={"quiet": True})
    assert walk(wires, [[0], [1], [None]]) == {}
    assert not wires.sounding


def test_the_walk_finds_crossed_wires_a_dead_button_and_a_dead_light(wires):
    faults = walk(wires, [[1], [1], []], dead="light green")
    assert list(faults) == ["button 1", "referee button", "status green"]
    assert "from button 2; move its wire to GPIO 5" in faults["button 1"]
    assert "GPIO 24" in faults["referee button"] and "GPIO 19" in faults["status green"]

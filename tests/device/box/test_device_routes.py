"""The Device page's routes."""

import os
import time
from types import SimpleNamespace

import httpx
import pytest

from device.cli.assembly import Assembly
from device.cli.main import main
from device.hardware.system import power, speakers
from device.settings.box import BoxSettings, Hardware, save_box_settings
from device.settings.config import Config
from device.settings.hardware import PanelConfig
from device.web.links import new_key, pairing_url
from scoring import InputError
from tests.device.box.visit import Visit
from tests.device.runtime.test_run import running
from tests.device.web.served import eventually

CARDS = """ 0 [vc4hdmi0       ]: vc4-hdmi - vc4-hdmi-0
                      vc4-hdmi-0
 2 [Device         ]: USB-Audio - USB Audio Device
                      Generic USB Audio Device at usb-xhci-hcd.0-1, full speed
"""


@pytest.fixture
def box(tmp_path):
    said = []
    with Visit(tmp_path, None, voice=SimpleNamespace(say=said.append, said=said)) as visit:
        yield visit


def test_all_of_it_is_for_paired_phones_even_to_read(tmp_path, daemons):
    with Visit(tmp_path, daemons) as visit:
        stranger = visit.stranger()
        paths = stranger.get("/openapi.json").json()["paths"]
        own = ("/api/device", "/api/network", "/api/guide/", "/api/backup")
        reading = [path for path, methods in paths.items() if path.startswith(own) and "get" in methods]
        assert len(reading) >= 8 and {stranger.get(path).status_code for path in reading} == {401}


def test_a_laptop_keeps_its_network_clock_and_power(box, monkeypatch, tmp_path):
    monkeypatch.setattr(power, "BOARD_MODEL", tmp_path / "no model")
    phone = box.phone
    assert (
        phone.get("/api/network").status_code
        == phone.put("/api/device/time", json={"now": 2e9}).status_code
        == 404
    )
    assert (
        phone.post("/api/device/restart").status_code
        == phone.post("/api/device/shut-down").status_code
        == 409
    )
    assert not phone.get("/api/device").json()["can_switch"]


def test_a_pi_restarts_and_a_refusal_becomes_a_notice(box, monkeypatch, tmp_path):
    (model := tmp_path / "model").write_text("Raspberry Pi 5")
    monkeypatch.setattr(power, "BOARD_MODEL", model)
    monkeypatch.setattr(power, "RESTART", ("touch", str(tmp_path / "restarted")))
    monkeypatch.setattr(power, "POWER_OFF", ("sh", "-c", "echo Access denied >&2; exit 1"))
    assert box.phone.post("/api/device/restart").status_code == 202
    eventually((tmp_path / "restarted").exists)
    box.phone.post("/api/device/shut-down")
    eventually(lambda: "Access denied" in str(box.appliance.view.notices))


def test_the_checks_are_doctors_and_spare_a_game(box):
    box.evening.start()
    checks = {one["check"]: one for one in box.phone.get("/api/device/checks").json()["checks"]}
    assert checks["journal"]["result"] == "ok" and "guide" in checks["calibration"]["remedy"]
    assert "speed" not in checks


def test_the_volume_and_the_speaker_last(box, monkeypatch, tmp_path):
    (cards := tmp_path / "cards").write_text(CARDS)
    monkeypatch.setattr(speakers, "CARDS", cards)
    monkeypatch.setenv("ALSA_CARD", "")
    changes = ({"speaker": "Device"}, {"volume": 40}, {"speaker": "Gone"}, {"volume": 201})
    assert [box.phone.patch("/api/device/sound", json=one).status_code for one in changes] == [
        204,
        204,
        422,
        422,
    ]
    box.restart()
    sound = box.linked().get("/api/device").json()["sound"]
    assert (sound["speakers"][sound["speaker"]], os.environ["ALSA_CARD"]) == ("USB Audio Device", "Device")
    assert box.box.parts.voice.volume == 40 and len(box.box.parts.voice.said) == 2


def test_the_time_is_the_phones_unless_it_is_the_networks(tmp_path, daemons):
    with Visit(tmp_path, daemons) as visit:

        def give(**body):
            return visit.phone.put("/api/device/time", json=body).status_code

        assert give(now=2e9, zone="Europe/Istanbul") == 204
        assert (daemons.clock["now"], daemons.clock["NTP"]) == (pytest.approx(2e9, abs=60), True)
        daemons.clock["NTPSynchronized"] = True
        assert (give(now=3e9), give(now=0), give(now=3e9, zone="Mars/Olympus")) == (204, 422, 422)
        found = visit.phone.get("/api/device/time").json()
        assert daemons.clock["now"] < 2.1e9 and found["zone"] == "Europe/Istanbul"
        assert found["now"] == pytest.approx(time.time(), abs=60)


def test_the_networks_time_is_switched_on_again_after_a_power_cut(tmp_path, daemons):
    with Visit(tmp_path, daemons) as visit:
        daemons.clock["NTP"] = False
        visit.box.time_of_day.resume()
        assert not daemons.clock["NTP"]  # the owner's choice
        (tmp_path / "box" / "network-time-is-off").touch()
        with visit.box:
            eventually(lambda: daemons.clock["NTP"])


def test_hardware_from_the_page_holds_from_the_next_start_and_shows_no_password(box, tmp_path):
    def choose(**values):
        return box.phone.patch("/api/device/hardware", json=values).status_code

    assert choose(source="http://ann:s3cret@127.0.0.1:1/video") == choose(seats=6, mains_hz=60) == 200
    assert choose(source="/etc/passwd") == choose(source="http://") == choose(seats=7) == 422
    box.evening.start()
    assert choose(seats=2) == 409
    shown = box.phone.get("/api/device/hardware")
    assert (
        shown.json()["awaits_restart"]
        and "s3cret" not in shown.text + box.phone.get("/api/device/report").text
    )
    config = Assembly(tmp_path, None, None, None, None).config()
    assert (config.panel, config.camera.mains_hz) == (
        PanelConfig(seats=6),
        60,
    ) and "s3cret" in config.camera.source


def test_a_camera_flag_wins_over_the_page(tmp_path):
    with Visit(tmp_path, None, source="webcam") as visit:
        assert visit.phone.patch("/api/device/hardware", json={"source": "none"}).status_code == 409
        assert visit.phone.get("/api/device/hardware").json()["source"] == "webcam"


def test_seats_from_the_page_never_drive_pins_that_the_config_has_wired_otherwise(box, tmp_path):
    own = Config(panel=PanelConfig(buttons=(17, 27), lights=()))
    with pytest.raises(InputError, match="pins of its own"):
        Hardware(seats=4).over(own)
    assert Hardware(quiet=True).over(own).panel.buttons == (17, 27)

    save_box_settings(tmp_path, box.box.settings.model_copy(update={"hardware": Hardware(seats=4)}))
    (path := tmp_path / "config.toml").write_text("[panel]\nbuttons = [17, 27]\nlights = []\n")
    assembly = Assembly(tmp_path, path, None, None, None)
    assert assembly.config().panel == own.panel and "pins of its own" in assembly.troubles["settings"]


def test_a_restored_backup_brings_its_seats_at_once(tmp_path):
    old, new = tmp_path / "old", tmp_path / "new"
    save_box_settings(old, BoxSettings(hardware=Hardware(seats=6)))
    assert main(["backup", str(tmp_path / "backup.zip"), "--data-dir", str(old)]) == 0
    (config := tmp_path / "config.toml").write_text(
        '[web]\nhost = "127.0.0.1"\nport = 0\n[panel]\nspeech = false\n'
    )
    with running("--camera", "none", "--config", str(config), "--data-dir", str(new)) as run:
        page = run.expect("Scoreboard").split()[1]
        with httpx.Client(base_url=page, trust_env=False, timeout=60) as phone:
            phone.get(pairing_url("/", new_key(new)))
            file = {
                "content": (tmp_path / "backup.zip").read_bytes(),
                "headers": {"Content-Type": "application/octet-stream"},
            }
            assert phone.post("/api/restore", **file).status_code == 200
            run.lines.clear()
            assert len(phone.get(run.expect("Scoreboard").split()[1] + "api/state").json()["seats"]) == 6

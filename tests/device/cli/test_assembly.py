"""The live referee as `run` puts it together, with parts missing or broken."""

import os
import signal
import time
import urllib.request
from contextlib import ExitStack
from functools import partial

import pytest
from PIL import Image

from device.cli import assembly
from device.cli.assembly import Assembly
from device.hardware.cameras import reopening
from device.hardware.cameras.reopening import Reopening
from device.hardware.panel import late_pins
from device.hardware.panel.pins import MockPins
from device.hardware.panel.signal import Status
from device.hardware.system.watchdog import Watchdog
from device.referee.intents import Hold, Press
from device.referee.presenting.view import Phase
from device.settings.config import WebConfig
from device.settings.hardware import PanelConfig
from device.web.server import serve
from scoring import InputError
from tests.device.hardware.cameras.moody_camera import MoodyCamera, pid_in
from tests.device.hardware.panel.test_voice_and_keys import eventually

GOOD = '[camera]\nsource = "none"\n[panel]\nseats = 3\nstatus_light = [7, 8, 9]\n'


@pytest.fixture
def start(tmp_path):
    """Starts the referee with that config, as systemd or a terminal would, and stops the one before."""

    def start(config, *, service=True, record=None):
        stack.close()
        (tmp_path / "config.toml").write_text(config)
        watchdog = Watchdog({"NOTIFY_SOCKET": str(tmp_path / "nobody")} if service else {})
        parts = Assembly(tmp_path / "data", tmp_path / "config.toml", None, None, None, record, watchdog)
        return parts.start(parts.config(), None, stack)

    with ExitStack() as stack:
        yield start


def tap(appliance, button):
    appliance.edge(button, True)
    appliance.edge(button, False)


def test_with_no_camera_and_no_pins_there_is_nothing_to_complain_of(start):
    appliance = start(GOOD)
    tap(appliance, 0)
    view = appliance.wait_for(lambda view: view.seats[0].joined)
    assert (view.has_camera, view.notices) == (False, ())


def test_a_service_with_a_broken_config_runs_on_the_last_good_one_and_says_so(start, monkeypatch):
    start(GOOD)
    wires = MockPins(PanelConfig(seats=3, status_light=(7, 8, 9)))
    monkeypatch.setattr(assembly.power, "board", lambda: "Raspberry Pi 5")
    monkeypatch.setattr(late_pins, "open_pins", lambda: wires.factory)
    appliance = start("[camera]\nsource = rtsp://ann:s3cret@127.0.0.1/live\n")
    view = appliance.wait_for(lambda view: view.notices)
    (notice,) = view.notices
    assert (notice.about, len(view.seats)) == ("config", 3)
    assert "not valid TOML" in notice.message and "s3cret" not in notice.message
    assert eventually(lambda: wires.status is Status.AMBER)


def test_a_service_whose_camera_is_misspelt_goes_on_without_one(start):
    view = start('[camera]\nsource = "wbecam"\n').wait_for(lambda view: view.notices)
    assert not view.has_camera and "wbecam" in view.notices[0].message


@pytest.mark.parametrize("config", ["[panel]\nseats = 9\n", '[camera]\nsource = "wbecam"\n'])
def test_in_a_terminal_a_broken_config_is_an_error(start, config):
    with pytest.raises(InputError):
        start(config, service=False)


def test_a_game_is_recorded_if_asked_and_if_there_is_a_camera(start, tmp_path):
    Image.new("RGB", (640, 360), (40, 110, 60)).save(tmp_path / "table.png")
    appliance = start(f'[camera]\nsource = "{tmp_path}/table.png"\n', record=tmp_path / "films")
    for button in (Press(1), Hold(0, False)):
        appliance.submit(button).result()
    assert eventually(lambda: list(tmp_path.glob("films/*/presses.csv")))
    with pytest.raises(InputError, match="needs a camera"):
        start(GOOD, record=tmp_path / "films")


def test_with_the_camera_s_process_stopped_presses_and_the_page_go_on_and_it_returns(
    start, tmp_path, monkeypatch
):
    camera = Reopening(partial(MoodyCamera, tmp_path))
    camera.glance()
    monkeypatch.setattr(assembly, "open_camera", lambda *_: camera)
    monkeypatch.setitem(reopening.ANSWER_SECONDS, "glance", 600)
    os.kill(frozen := pid_in(tmp_path), signal.SIGSTOP)
    appliance = start("")
    time.sleep(0.5)  # by when the camera's worker is waiting for it

    tap(appliance, 0)
    tap(appliance, 1)
    view = appliance.wait_for(lambda view: view.seats[0].joined and view.seats[1].joined)
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with (
        serve(appliance, WebConfig(host="127.0.0.1", port=0)) as page,
        direct.open(f"{page.url}api/state") as got,
    ):
        assert (got.status, view.phase, pid_in(tmp_path)) == (200, Phase.LOBBY, frozen)

    os.kill(frozen, signal.SIGKILL)  # as the time-out does, which test_process.py shows
    assert eventually(lambda: (tmp_path / "pid").read_text() not in ("", str(frozen)))
    assert appliance.set_up.live_frame().startswith(b"\xff\xd8")

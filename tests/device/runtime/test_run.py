"""`rummyref run` as a process, and what it draws."""

import io
import signal
import socket
import subprocess
import sys
import threading
import urllib.request
from contextlib import contextmanager

import httpx
import numpy as np
import pytest
from PIL import Image
from rich.console import Console

from device.cli.main import main
from device.cli.terminal import display, follow
from device.hardware.system.power import board
from device.hardware.system.service import UNIT
from device.storage import backup
from device.storage.club.history import History
from device.web.links import new_key, pairing_url
from tests.device.referee.evening import Evening
from tests.released import data_folder

PATIENCE = 300  # seconds; nothing here waits this long unless it is broken
PROGRAM = (sys.executable, "-c", "import sys; from device.cli.main import main; sys.exit(main())")


class Run:
    def __init__(self, process):
        self.process, self.lines = process, []

    def expect(self, words):
        while not (found := [line for line in self.lines if words in line]):
            self.lines.append(self.process.stdout.readline())
            assert self.lines[-1], f"no {words!r} in {self.lines}"
        return found[0]

    def type(self, keys):
        self.process.stdin.write(keys)
        self.process.stdin.flush()

    def stop(self, how):
        self.process.send_signal(how)
        output = "".join(self.lines) + self.process.stdout.read()
        assert (self.process.wait(), "Traceback" in output) == (0, False), output


@pytest.fixture
def places(tmp_path):
    (tmp_path / "config.toml").write_text('[web]\nhost = "127.0.0.1"\nport = 0\n[panel]\nspeech = false\n')
    return ["--config", str(tmp_path / "config.toml"), "--data-dir", str(tmp_path / "data")]


@contextmanager
def running(*words):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen([*PROGRAM, "run", *words], text=True, **pipes) as process:
        timer = threading.Timer(PATIENCE, process.kill)
        timer.start()
        try:
            yield Run(process)
        finally:
            timer.cancel()
            process.kill()


@pytest.mark.skipif(board() is not None, reason="a Pi may have a camera, and has pins")
def test_with_no_camera_and_no_pins_it_stays_up_and_says_so(places, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind("./notify")
        systemd.settimeout(PATIENCE)
        monkeypatch.setenv("NOTIFY_SOCKET", "./notify")
        with running(*places) as run:
            assert systemd.recv(64) == b"READY=1"
            run.expect("Pi camera")
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            with direct.open(run.expect("Scoreboard: ").split()[1]) as page:
                assert page.status == 200
            assert main(["run", *places]) == 1
            assert "another program is playing" in (error := capsys.readouterr().err)
            assert ("systemctl" in error) == UNIT.exists()
            run.stop(signal.SIGTERM)


def test_keys_play_a_turn_whatever_else_is_broken(places, tmp_path):
    (tmp_path / "photos").mkdir()
    Image.fromarray(np.full((360, 640, 3), (40, 110, 60), np.uint8)).save(tmp_path / "photos/1.png")
    (tmp_path / "data").mkdir()
    (tmp_path / "data/calibration.json").write_text("{")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        with running("--camera", str(tmp_path / "photos"), "--keyboard", "--port", port, *places) as run:
            run.expect("There is no scoreboard")
            run.expect("calibration is left out")
            run.type("2h1")
            run.expect("Player 1 to play")
            run.type("r")
            run.expect("Paused")
            run.stop(signal.SIGINT)
    assert [entry.summary.state for entry in History(tmp_path / "data").games()] == ["unfinished"]


@pytest.mark.parametrize(
    ("flag", "cause"), [("--camera", "no camera, video or folder"), ("--rules", "edition")]
)
def test_bad_input_is_one_line(places, capsys, flag, cause):
    assert main(["run", flag, "nonsense", *places]) == 2
    error = capsys.readouterr().err
    assert (error.count("\n"), cause in error) == (1, True)


def terminal(**options):
    return Console(file=io.StringIO(), width=80, highlight=False, **options)


def test_the_display_has_the_clock_the_lights_and_tiles_in_their_inks():
    evening = Evening(names={0: "[red]Ann :cat:"}).start()
    evening.play("R9 R10 R11 / K1 B1")
    evening.wait(30)
    console, appliance = (
        terminal(force_terminal=True, color_system="truecolor", record=True),
        evening.appliance,
    )
    console.print(display(evening.view, appliance.lamps, appliance.clock.now()))
    text = console.export_text()
    for part in (
        "1:24",
        "pool 78",
        "● 1  [red]Ann :cat:",
        "○ 2  Player 2",
        "R9 R10 R11",
        "!K1 B1",
        "too short",
    ):
        assert part in text
    assert "208;0;32;48;2;255;248;224mR9" in console.file.getvalue()


@pytest.mark.parametrize("options", [{}, {"force_terminal": True, "_environ": {"TERM": "xterm"}}])
def test_following_a_game_ends_with_its_score_sheet(options):
    evening, console = Evening(), terminal(**options)
    with follow(evening.appliance, console=console):
        evening.start().play("R1 R2 R3 R4 R5 R6 R7 R8 R9 R10 R11 / K1 B1 O1")
        evening.show("J")
        evening.hold(1)
    assert "Bob: -30 (-30 on the rack)" in console.file.getvalue()


def test_a_backup_from_the_page_is_put_in_place_and_the_referee_starts_again(places, tmp_path):
    backup.back_up(data_folder("2b90b28/data", tmp_path / "old"), tmp_path / "old.zip")
    with (
        running("--camera", "none", *places) as run,
        httpx.Client(trust_env=False, timeout=PATIENCE) as phone,
    ):
        page = run.expect("Scoreboard: ").split()[1].rstrip("/")
        phone.get(pairing_url(f"{page}/", new_key(tmp_path / "data")))
        run.lines.clear()
        assert (
            phone.post(f"{page}/api/restore", content=(tmp_path / "old.zip").read_bytes()).status_code == 200
        )
        run.expect(f"Scoreboard: {page}/")
        assert phone.get(f"{page}/api/state").json()["game"]["id"] == 14
        run.stop(signal.SIGTERM)

"""The command, through the real networks. A small set, nearly all dealt, keeps its game short."""

import json
import re
import signal
import socket
import subprocess
import sys

import httpx
import pytest

from device.cli.main import main
from device.referee.intents import SetSeats, Start
from device.simulator.players.habits import DEMO
from tests.device.simulator.evenings import evening_with_oracle, play


@pytest.fixture
def short(tmp_path):
    config = tmp_path / "config.toml"
    config.write_text("[rules]\ncopies = 1\ntiles_dealt = 26\nmax_players = 2\n")
    return ["--config", str(config), "--seed", "2"]


def test_a_fast_demo_ends_with_the_true_scores_and_keeps_nothing(short, capsys, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    assert main(["demo", "--fast", "--json", "--port", "0", *short]) == 0
    report = json.loads(capsys.readouterr().out)
    assert report["scores"] == report["true_scores"]
    assert sorted(report["scores"]) == ["Ann", "Bob"]
    assert not (tmp_path / "data").exists()


def test_the_usual_demo_soon_shows_a_turn_closed_without_its_press():
    def stop(call):
        if call.press == 9:
            raise KeyboardInterrupt

    evening = evening_with_oracle(1, habits=DEMO)
    with pytest.raises(KeyboardInterrupt):
        play(evening, stop)
    assert any(mark.right and not mark.recorded.pressed for mark in evening.card.marks)


def test_the_printed_link_pairs_and_ctrl_c_stops_cleanly(tmp_path):
    code = (
        "import signal, sys; signal.signal(2, signal.default_int_handler); from device.cli.main import main"
    )
    command = [sys.executable, "-c", f"{code}; sys.exit(main())", "demo", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as demo:
        try:
            link = re.fullmatch(r"Scoreboard: (http://127\.0\.0\.1:\d+/\S+)\n", demo.stdout.readline())[1]
            assert "set-cookie" in httpx.get(link, trust_env=False, timeout=30).headers
        finally:
            demo.send_signal(signal.SIGINT)
        assert (demo.communicate(timeout=60)[1], demo.returncode) == ("", 0)


def test_a_port_in_use_is_one_line(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert main(["demo", "--fast", "--port", str(taken.getsockname()[1])]) == 2
    assert re.fullmatch(r"rummyref: port \d+ is in use.*\n", capsys.readouterr().err)


def test_somebody_elses_unfinished_game_is_left_alone(tmp_path, capsys):
    with evening_with_oracle(0, data_dir=tmp_path).appliance as appliance:
        appliance.submit(SetSeats(frozenset({0, 1})))
        appliance.submit(Start(0))
    assert main(["demo", "--fast", "--port", "0", "--data-dir", str(tmp_path)]) == 2
    assert "unfinished game" in capsys.readouterr().err
    with evening_with_oracle(0, data_dir=tmp_path).appliance as appliance:
        assert appliance.view.in_game

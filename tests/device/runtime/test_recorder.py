"""A game is recorded live, and the recording is replayed through the real networks."""

import json
import threading

import numpy as np
import pytest

from device.cli.main import main
from device.referee.intents import CorrectCount, SetSeats, Start, ToLobby
from device.runtime import recorder
from device.runtime.alarm_clock import AlarmClock
from device.runtime.appliance import Appliance
from device.simulator.scene.camera import TableCamera
from device.simulator.scene.oracle import Oracle
from device.simulator.scene.room import calm_room
from device.simulator.scene.seating import Pool, seat_players
from device.simulator.scene.tabletop import Tabletop
from device.storage.recordings.presses import read_presses
from device.storage.recordings.writer import RecordingWriter
from scoring import edition, parse_table, parse_tiles
from tests.device.web.served import eventually

RULES = edition("sabra").override(opening_points=6)


class Table:
    def __init__(self, folder, **options):
        clock, room, rng = AlarmClock(), calm_room(), np.random.default_rng(0)
        clock.sleep(500)
        camera = TableCamera(room, clock, 0)
        self.tabletop = Tabletop(
            rng, room, seat_players(rng, room.view, 4, Pool.BAG, one_edge=False), camera, 0, RULES
        )
        self.camera = recorder.Recorder(folder, camera, clock, **options)
        self.appliance = Appliance(
            RULES, camera=self.camera, eyes=Oracle(camera, clock, 0), clock=clock, inline=True
        )
        self.camera.follow(self.appliance)

    def start(self):
        self.appliance.submit(SetSeats(frozenset({1, 3}))).result()
        self.appliance.submit(Start(3)).result()
        self.wait(1)

    def wait(self, seconds):
        for _ in range(4 * seconds):
            self.appliance.advance(0.25)
            self.camera.glance()

    def press(self, seat):
        self.wait(1)
        self.appliance.edge(seat, True)
        self.appliance.advance(0.1)
        self.appliance.edge(seat, False)
        self.wait(1)


@pytest.fixture(autouse=True)
def no_frame_dropped(monkeypatch):
    """On a fake clock, frames come faster than any disk takes them."""
    monkeypatch.setattr(recorder, "_FRAMES_WAITING", 100)
    monkeypatch.setattr(recorder, "_CLOSING_SECONDS", 120)


def test_a_recording_replays_with_its_own_players_rules_and_corrections(tmp_path, capsys):
    table = Table(tmp_path / "films")
    with table.appliance:
        table.start()
        table.press(3)
        table.appliance.submit(CorrectCount(1, 3)).result()
        table.appliance.submit(CorrectCount(3, 2)).result()
        table.tabletop.lay(None, parse_table("K1 K2 K3"))
        table.press(1)
        table.tabletop.lay(None, (*table.tabletop.table, parse_tiles("B5 R12")))
        table.press(3)
        scores = table.appliance.view.sheet.scores
    (folder,) = (tmp_path / "films").iterdir()
    presses = read_presses(folder / "presses.csv", players=2)
    assert [press.button for press in presses] == [1, 2, 1]
    assert main(["replay", str(folder), "--json", "--data-dir", str(tmp_path / "data")]) == 0
    found = json.loads(capsys.readouterr().out)
    assert [(turn["player"], turn["outcome"], sorted(turn["tiles"])) for turn in found["turns"]] == [
        ("Player 4", "drew", []),
        ("Player 2", "played", ["K1", "K2", "K3"]),
        ("Player 4", "rack", ["B5", "R12"]),
    ]
    drew, _, rack = found["turns"]  # the last play ends the game as soon as it is seen
    assert (drew["seconds"], rack["seconds"]) == (presses[0].seconds, presses[2].seconds)
    assert found["scores"] == scores == {"Player 2": 17, "Player 4": -17}


def test_a_recording_that_cannot_be_written_is_reported_and_play_goes_on(tmp_path):
    (tmp_path / "file").touch()
    table = Table(tmp_path / "file/films")
    with table.appliance:
        table.start()
        table.press(3)
        table.camera.close()
        view = table.appliance.view
    assert len(view.game.turns) == 1
    assert [
        "no longer being recorded" in note.message for note in view.notices if note.about == "recording"
    ] == [True]


def replayed(tmp_path, capsys):
    (folder,) = (tmp_path / "films").iterdir()
    assert main(["replay", str(folder), "--json", "--data-dir", str(tmp_path / "data")]) == 0
    out, warning = capsys.readouterr()
    return [turn["outcome"] for turn in json.loads(out)["turns"]], warning


def test_a_stuck_recorder_loses_no_press_and_its_missing_film_calls_no_foul(tmp_path, capsys, monkeypatch):
    film, stuck = RecordingWriter.film, threading.Event()

    def film_until_stuck(writer, seconds, image):
        film(writer, seconds, image) if seconds < 2 else stuck.wait()

    monkeypatch.setattr(RecordingWriter, "film", film_until_stuck)
    table = Table(tmp_path / "films")
    with table.appliance:
        table.start()
        table.tabletop.lay(None, parse_table("K1 K2"))  # the film ends in mid-move
        table.wait(1)
        table.tabletop.lay(None, parse_table("K1 K2 K3"))
        table.press(3)
        table.press(1)
        eventually(
            lambda: [len(read_presses(path, 2)) for path in tmp_path.glob("films/*/presses.csv")] == [2]
        )
        stuck.set()
    outcomes, warning = replayed(tmp_path, capsys)
    assert (outcomes, "the film lacks" in warning) == (["unseen", "unseen"], True)


def test_filming_goes_on_between_games_until_a_long_break_and_a_start_by_hand_begins_anew(
    tmp_path, monkeypatch
):
    filmed = []
    monkeypatch.setattr(RecordingWriter, "film", lambda writer, seconds, _: filmed.append(seconds))
    table = Table(tmp_path / "films")
    with table.appliance:
        table.start()
        table.appliance.submit(ToLobby(abandon=True)).result()
        table.wait(2)
        table.appliance.advance(recorder.BREAK_SECONDS)
        table.wait(1)
        table.start()
    assert (max(filmed), len(list((tmp_path / "films").iterdir()))) == (pytest.approx(3, abs=1), 2)

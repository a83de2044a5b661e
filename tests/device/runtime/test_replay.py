import json
from pathlib import Path

import cv2
import numpy as np
import pytest

from device.cli.main import main
from device.referee.intents import EndBlocked, Start, ToLobby, TypeRack
from device.runtime.replay import photos as replay
from device.runtime.replay.calls import seated
from device.runtime.replay.page_requests import PageRequest
from scoring import edition, parse_tiles
from tests.device.referee.evening import TypedTable

ELEVEN = "R1 R2 R3 R4 R5 R6 R7 R8 R9 R10 R11"


class TypedPhotos(TypedTable):
    """A photo's name is its tiles, and a `?` after them makes the reading unsure."""

    def look_at(self, photo, question):
        self.doubtful = photo.endswith("?")
        if sum(map(len, question.table)) == 14:  # somebody is out
            self.rack, self.racks_shown = photo.rstrip("?"), self.racks_shown + 1
        else:
            self.rows = photo.rstrip("?")
        return self.look(self, question, 0.0)


@pytest.fixture
def replayed(monkeypatch):
    def run(photos, players, rules):
        typed = iter(photos)
        monkeypatch.setattr(replay, "load_photo", lambda path: next(typed))
        monkeypatch.setattr(replay._Album, "capture", lambda *_: TypedTable().capture(0))
        paths = [Path(f"{number}.jpg") for number in range(len(photos))]
        return replay.replay_photos(paths, seated(players, edition(rules)), edition(rules), TypedPhotos())

    return run


@pytest.mark.parametrize("rules", ["sabra", "rummy-o"])
def test_players_are_in_playing_order_whichever_way_the_edition_goes(replayed, rules):
    players = ["Player 3", "A name far too long for the panel", "Cy"]
    out = f"{ELEVEN} / K1 B1 O1"
    game = replayed(["R1 R2?", f"{ELEVEN}?", ELEVEN, ELEVEN, out, "K5", "B7 J", "spare"], players, rules)
    assert [(players.index(call.player), call.outcome, bool(call.doubts)) for call in game.calls] == [
        (0, "foul", True),
        (0, "played", True),
        (1, "drew", False),
        (2, "drew", False),
        (0, "played", False),
        (1, "rack", True),  # its size differs from the count
        (2, "rack", True),
    ]
    assert list(game.sheet.scores.items())[1:] == [(players[1], -5), ("Cy", -37)]


def test_a_game_that_does_not_finish_has_no_scores(replayed):
    assert replayed([ELEVEN, ELEVEN], ["Ann", "Bob"], "sabra").sheet is None


def test_the_wooden_table(shared, capsys, tmp_path):
    expected = json.loads((shared / "games/wooden-table.expected.json").read_text())
    words = ["--players", "Ann,Bob", "--json", "--data-dir", str(tmp_path / "data")]
    assert main(["replay", str(shared / "games/wooden-table"), *words]) == 0
    found = json.loads(capsys.readouterr().out)
    for turn in (*found["turns"], *expected["turns"]):
        turn.get("tiles", []).sort()
    pairs = zip(found["turns"], expected["turns"], strict=True)
    assert [{key: turn[key] for key in wanted} for turn, wanted in pairs] == expected["turns"]
    assert found["scores"] == expected["scores"]
    assert all(turn["sure"] for turn in found["turns"])
    assert not (tmp_path / "data").exists()


@pytest.mark.parametrize(
    ("folder", "players", "cause"),
    [
        ("photos", "Ann Bob", "with commas"),
        ("photos", "A,B,C,D,E", "2 to 4 players"),
        ("photos", "Ann,Ann", "twice"),
        ("photos", "Ann,,Bob", "needs a name"),
        ("photos", "Ann,Bob", "1.jpg"),
        ("nowhere", "Ann,Bob", "nowhere"),
        (".", "Ann,Bob", "no photo"),
    ],
)
def test_bad_input_is_one_line(tmp_path, capsys, folder, players, cause):
    (tmp_path / "photos").mkdir()
    (tmp_path / "photos/1.jpg").write_text("not a photo")
    assert main(["replay", str(tmp_path / folder), "--players", players, "--json"]) == 2
    out, error = capsys.readouterr()
    assert (out, error.count("\n"), cause in error) == ("", 1, True)


@pytest.mark.parametrize("name", ["2.jxl", "2.avif"])
def test_a_picture_that_cannot_be_read_is_named_and_not_passed_over(tmp_path, capsys, name):
    for photo in ("1.png", "3.png"):
        cv2.imwrite(str(tmp_path / photo), np.full((90, 160, 3), 120, np.uint8))
    (tmp_path / name).write_bytes(b"\xff\x0a no picture")
    assert main(["replay", str(tmp_path), "--players", "Ann,Bob", "--json"]) == 2
    assert name in capsys.readouterr().err


def test_the_forgetful_game(shared, capsys, tmp_path):
    expected = json.loads((shared / "games/forgetful.expected.json").read_text())
    words = ["--players", "Ann,Bob,Cy", "--json", "--data-dir", str(tmp_path / "data")]
    assert main(["replay", str(shared / "games/forgetful"), *words]) == 0
    found = json.loads(capsys.readouterr().out)
    for turn, wanted in zip(found["turns"], expected["turns"], strict=True):
        assert turn["seconds"] == pytest.approx(wanted.pop("seconds"), abs=0.01 if wanted["pressed"] else 3)
        turn["tiles"].sort()
        wanted.get("tiles", []).sort()
        assert {key: turn[key] for key in wanted} == wanted
    assert found["scores"] == expected["scores"]


@pytest.mark.parametrize(
    ("presses", "film", "words", "cause"),
    [
        ("1,1,0.1", True, [], "--players is needed"),
        ("1,3,0.1", True, ["--players", "A,B"], "line 2"),
        ("1,1,0.1", False, ["--players", "A,B"], "not a video"),
        ("4410,1,0.1", True, ["--players", "A,B"], "after the end"),
    ],
)
def test_a_bad_recording_is_one_line(tmp_path, capsys, presses, film, words, cause):
    (tmp_path / "presses.csv").write_text(f"seconds,button,held\n{presses}\n")
    video = cv2.VideoWriter(str(tmp_path / "video.avi"), cv2.VideoWriter.fourcc(*"MJPG"), 5, (64, 48))
    for _ in range(10):
        video.write(np.zeros((48, 64, 3), np.uint8))
    video.release()
    if not film:
        (tmp_path / "video.avi").write_text("no film")
    assert main(["replay", str(tmp_path), *words, "--json"]) == 2
    out, error = capsys.readouterr()
    assert (out, error.count("\n"), cause in error) == ("", 1, True)


def blank_film(folder, seconds):
    video = cv2.VideoWriter(str(folder / "video.avi"), cv2.VideoWriter.fourcc(*"MJPG"), 5, (64, 48))
    for _ in range(5 * seconds):
        video.write(np.full((48, 64, 3), 90, np.uint8))
    video.release()


def test_every_game_of_a_recording_is_given_and_the_top_level_is_the_first(tmp_path, capsys):
    blank_film(tmp_path, 14)
    (tmp_path / "presses.csv").write_text("seconds,button\n2,1\n9,2\n12,1\n")
    asked = [
        EndBlocked(),
        TypeRack(0, parse_tiles("K5")),
        TypeRack(1, parse_tiles("K9")),
        ToLobby(),
        Start(1),
    ]
    lines = [PageRequest(3 + number / 2, intent).line for number, intent in enumerate(asked)]
    (tmp_path / "page.jsonl").write_text("".join(lines))
    assert main(["replay", str(tmp_path), "--players", "Ann,Bob", "--json"]) == 0
    found = json.loads(capsys.readouterr().out)
    first, second = found.pop("games")
    assert (found, first["scores"]) == (first, {"Ann": 9, "Bob": -9})
    assert [(turn["player"], turn["seconds"]) for turn in second["turns"]] == [("Bob", 9), ("Ann", 12)]
    assert second["scores"] is None


def test_a_recording_needs_no_presses(tmp_path, capsys):
    blank_film(tmp_path, 2)
    (tmp_path / "presses.csv").write_text("seconds,button,held\n")
    assert main(["replay", str(tmp_path), "--players", "Ann,Bob", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["games"] == [{"turns": [], "scores": None}]

"""A verdict is reported, and the report replays to the same verdict."""

import io
import json
import zipfile
from collections import Counter
from contextlib import closing, suppress
from dataclasses import replace

import pytest

from device.cli.main import main
from device.referee.intents import EndBlocked, Leave, Start, ToLobby, TypeRack
from device.runtime.eyes import Eyes, LookResult
from device.runtime.recorder import Recorder
from device.simulator.players.habits import ROUGH, Trouble
from device.storage.recordings.presses import read_presses
from device.web.report_file import report_file
from scoring import parse_tiles
from tests.device.referee.evening import Evening, assess
from tests.device.referee.family import ANN, BOB, CY, OPENINGS, Family
from tests.device.simulator.evenings import SHORT, evening_with_oracle, play
from tests.device.web.served import OPENING, Served
from vision.verdict.assessment import Reach

KINDS = {
    "played",
    "drew",
    "unpressed",
    "timed out",
    "foul",
    "unsure",
    "put_back",
    "racks",
    "scores",
    "discard",
}


def kind_of(view):
    if view.phase != "turn":
        return view.phase.value
    turn = view.game.turns[-1]
    if turn.discarding or turn.timed_out:
        return "discard" if turn.discarding else "timed out"
    return turn.outcome.value if turn.pressed else "unpressed"


class Enough(Exception):
    pass


def reports_of(evening, wanted=lambda kind: True, enough=lambda: False):
    """The kind and the file of each verdict in a game."""
    appliance, made, seen = evening.appliance, [], set()

    def report(view):
        verdict = view.game and (view.phase, len(view.game.turns), len(view.game.fouls), len(view.game.racks))
        if verdict and not view.looking and verdict not in seen and verdict[:2] != ("turn", 0):
            seen.add(verdict)
            if view.phase != "lobby" and wanted(kind := kind_of(view)):
                made.append((kind, report_file(appliance, appliance.steps.stretch(), "en").content))

    def stop_early(call):
        if enough():
            raise Enough

    appliance.subscribe(report)
    with suppress(Enough):
        play(evening, stop_early)
    return made


@pytest.fixture
def replay(tmp_path, capsys):
    def run(content, *words, status=0):
        (path := tmp_path / "report.zip").write_bytes(content)
        capsys.readouterr()
        assert main(["replay", str(path), "--json", "--data-dir", str(tmp_path / "none"), *words]) == status
        out, error = capsys.readouterr()
        return error if status else json.loads(out)

    return run


def test_reports_of_every_kind_of_verdict_replay_to_the_same_verdict(replay):
    counts = Counter()

    def few_of_each(kind):
        counts[kind] += 1
        return counts[kind] <= 3

    chances = {trouble: min(4 * chance, 0.6) for trouble, chance in ROUGH.chances.items()} | {
        Trouble.FOUL: 0.2
    }
    made = reports_of(
        evening_with_oracle(0, SHORT.override(turn_seconds=30), chances, players=3), few_of_each
    )
    made += reports_of(evening_with_oracle(2, "okey", {}), few_of_each, lambda: counts["discard"] >= 3)
    doubted = Evening().start()  # the oracle is seldom unsure
    doubted.table.doubtful = True
    doubted.play(OPENING)
    few_of_each(kind := kind_of(doubted.view))
    made.append((kind, report_file(doubted.appliance, doubted.appliance.steps.stretch(), "en").content))
    made += reports_of(
        evening_with_oracle(1, SHORT, chances, players=3), few_of_each, lambda: set(counts) >= KINDS
    )
    assert len(made) >= 20 and set(counts) >= KINDS
    assert [kind for kind, content in made if not replay(content)["report"]["same"]] == []


def test_a_game_that_starts_itself_can_be_reported_and_stays_in_the_evening_s_recording(replay, tmp_path):
    family = Family()
    family.ask(ToLobby(abandon=True))
    appliance = family.appliance
    with closing(appliance), closing(Recorder(tmp_path / "films", family.table, appliance.clock)) as recorder:
        recorder.follow(appliance)
        family.table.rows = ""
        family.ask(Start(ANN))
        family.lays(ANN, OPENINGS[ANN]).press(ANN, then=3)
        for intent in (EndBlocked(), *(TypeRack(seat, (), total=9 + seat) for seat in range(3))):
            family.ask(intent)
        first = appliance.game_key
        family.table.rows = ""
        for seat in (ANN, BOB, CY, ANN, BOB, CY):  # the sweep and the deal
            family.draws(seat).thinks()
        family.lays(BOB, "R10 R11 R12").press(BOB, then=3)
        assert (appliance.game_key != first, family.view.game.turns[-1].seat) == (True, BOB)
        assert replay(report_file(appliance, appliance.steps.stretch(), "en").content)["report"]["same"]
    (presses,) = tmp_path.glob("films/*/presses.csv")
    assert [press.button for press in read_presses(presses, 3)] == [1, 2]


def files(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(members):
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for name, member in members.items():
            archive.writestr(name, member)
    return content.getvalue()


@pytest.fixture
def served(tmp_path):
    with Served(tmp_path / "data") as served:
        yield served


def test_a_report_is_for_paired_phones_and_says_what_is_in_it(served, replay):
    phone = served.linked()
    assert phone.get("/api/report").status_code == 404
    served.evening.start().play("R1 R2")
    assert served.stranger().get("/api/report").status_code == 401
    content = phone.get("/api/report").content
    about, report, *pictures = (members := files(content))
    assert (about, report, served.appliance.view.headline in members[about].decode()) == (
        "README.txt",
        "report.json",
        True,
    )
    assert pictures and all(members[name] == phone.get(f"/api/{name}").content for name in pictures)
    found = replay(content)
    assert (found["report"]["same"], found["turns"][-1]["outcome"]) == (True, "foul")


def test_an_earlier_turn_can_be_reported_and_so_can_a_foul_after_a_restart(served, replay):
    for rows in ("R10 R11", OPENING, OPENING, f"{OPENING} R1"):
        (served.evening if served.appliance.view.in_game else served.evening.start()).play(rows)
    found = replay(served.linked().get("/api/report?turn=1").content)
    assert (found["report"]["same"], [turn["outcome"] for turn in found["turns"]]) == (
        True,
        ["foul", "played"],
    )
    served.restart()
    phone = served.linked()
    assert phone.get("/api/report?turn=1").status_code == 404
    report = replay(phone.get("/api/report").content)["report"]
    assert (report["same"], report["outcome"]["fouls"]) == (True, ["invalid_meld"])


def test_a_report_has_no_rack_that_is_secret(served, replay):
    evening, phone = served.evening.start(players=3), served.linked()
    evening.ask(Leave(2))
    evening.ask(TypeRack(2, parse_tiles("O13 B7")))
    for _ in range(3):  # first it is among the events, and then in the record
        evening.play()
        content = phone.get("/api/report").content
        assert b"O13" not in files(content)["report.json"] and replay(content)["report"]["same"]


def test_a_report_has_no_tile_that_was_only_glimpsed_under_an_arm(served):
    evening = served.evening.start()
    glimpse = Reach(1.0, 2.0, (0.5, 1.0), left=parse_tiles("R10 O13"))
    look = evening.table.look
    evening.table.look = lambda *asked: replace(look(*asked), reaches=(glimpse,))
    for _ in range(3):
        evening.play(OPENING)
        report = files(served.linked().get("/api/report").content)["report.json"]
        assert b'"left": ["R10"]' in report and b"O13" not in report


def test_a_verdict_that_has_changed_is_told(served, replay):
    served.evening.start().play("R1 R2")
    report = json.loads(files(served.linked().get("/api/report").content)["report.json"])
    report["outcome"]["fouls"] = []
    assert not replay(zipped({"unpacked/report.json": json.dumps(report)}))["report"]["same"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"PK no ZIP", "damaged"),
        (zipped({"report.json": '{"version": 1}'}), "damaged"),
        (zipped({"report.json": '{"version": 99}'}), "later release"),
        (zipped({"game.json": '{"facts": [1]}'}), "damaged"),
        (zipped({"video.mp4": ""}), "unpack it first"),
    ],
    ids=range(5),
)
def test_a_bad_zip_is_one_line(replay, content, cause):
    error = replay(content, status=2)
    assert (error.count("\n"), cause in error) == (1, True)


def test_a_game_s_zip_gives_its_calls_and_says_where_a_picture_reads_otherwise(served, replay, monkeypatch):
    phone = served.linked()
    served.finish(phone)  # its pictures are blank
    content = phone.get("/api/games/1/export?format=zip").content
    assert not replay(content)["turns"][0]["sure"]
    monkeypatch.setattr(Eyes, "look_at", lambda _, image, asked: LookResult(assess("R11 R12", asked), image))
    found = replay(content, "--players", "Eve,Fay")
    (turn, rack), scores = found["turns"], found["scores"]
    assert (turn["tiles"], turn["sure"], rack["outcome"]) == (OPENING.split(), False, "rack")
    assert "lacking red 10" in turn["messages"][0] and scores == {"Eve": 18, "Fay": -18}

"""`judge`, `score` and `rules`, with tiles typed."""

import json
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from device.cli.main import main
from device.settings.choices import Choices, save_choices

ROOT = Path(__file__).resolve().parents[3]


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    """Runs a command line in an empty folder, and gives its status, output and errors."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "200")
    monkeypatch.setenv("RUMMYREF_CONFIG", "usual.toml")
    monkeypatch.setenv("RUMMYREF_DATA_DIR", "data")
    Path("usual.toml").touch()
    return lambda line: (main(shlex.split(line)), *capsys.readouterr())


@pytest.fixture
def document(run):
    def run_for_json(line):
        status, out, _ = run(f"{line} --json")
        assert status == 0
        return json.loads(out)

    return run_for_json


def test_a_foul_is_a_job_done(document):
    assert document('judge --before "K8 K9 K10" --after "K8 K9 K10 K12"') == {
        "outcome": "foul",
        "fouls": ["invalid_meld"],
        "tiles": ["K12"],
        "messages": ["black 8 9 10 12 has a gap: 11 is missing"],
        "hints": [],
        "sure": True,
        "doubts": [],
    }


@pytest.mark.parametrize(
    ("flags", "outcome"), [("", "played"), ("--opening", "played"), ("--opening --rules Rummy-O", "foul")]
)
def test_the_flags_decide_an_opening(document, flags, outcome):
    assert document(f'judge --before "" --after "red 9, 10r, R11" {flags}')["outcome"] == outcome


@pytest.mark.parametrize("nothing", ['""', '" "', "Empty", "none", "-"])
def test_nothing_may_be_typed_in_several_ways(document, run, nothing):
    assert run(f"judge --before {nothing} --after {nothing}")[1].startswith("Legal: no tile was played")
    assert document(f"score Ann={nothing} Bob=R5")["scores"] == {"Ann": 5, "Bob": -5}


@pytest.mark.parametrize(
    ("before", "after", "hint"),
    [
        ("", "O3 O5 O4", "orange 3 5 4 is a run, and is easier to read as orange 3 4 5"),
        ("", "R1 R2 R3 R4, K1 K2 K3", "a / parts one meld from the next, as in R1 R2 R3 R4 / K1 K2 K3"),
        ("R1 R2", "R1 R2 / K1 K2 K3", "red 1 2 was no meld before this turn either"),
    ],
)
def test_hints(run, before, after, hint):
    assert run(f"judge --before '{before}' --after '{after}'")[1].endswith(f"Hint: {hint}\n")


def test_a_score_sheet(document):
    assert document('score Ann= "Zoë B=r5, joker"') == {
        "scores": {"Ann": 35, "Zoë B": -35},
        "winners": ["Ann"],
        "racks": {"Ann": [], "Zoë B": ["R5", "J"]},
        "sure": True,
        "doubts": [],
    }


def test_six_play_xp(document):
    assert document("score A=J B=J C=J D=J E=K1 F=K1,K1 --rules xp")["scores"]["E"] == 4 * 29 + 1


def test_points_laid_and_the_charge_for_never_opening(run, document):
    assert document("score Ann= Bob=R5 --rules rummy-o --laid ann=90")["scores"] == {"Ann": 95, "Bob": -5}
    Path("ours.toml").write_text("[rules]\nunopened_charge = 100")
    assert document("score Ann= Bob=R5 --unopened Bob --config ours.toml")["scores"]["Bob"] == -100


@pytest.mark.parametrize(
    ("flags", "note"),
    [
        ("--rules rummy-o --laid Ann=90", "taken as 0 for Bob"),
        ("--laid Ann=90", "--laid changes nothing"),
        ("--unopened Bob", "--unopened changes nothing"),
    ],
)
def test_flags_that_do_not_suit_the_rules_get_a_note(run, flags, note):
    status, _, errors = run(f"score Ann= Bob=R5 {flags}")
    assert status == 0
    assert note in errors


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("judge --before '' --after 'R12 R13 R14'", "--after: 'R14' is not a tile"),
        ("judge --before 'blck 5' --after ''", "--before: 'blck 5' is not a tile"),
        ("judge --before '' --after 'R5 R6 R7 / R5 B5 K5 / R3 R4 R5'", "3 copies of red 5 (R5)"),
        ("judge --before '' --after '' --rules sabre", "no edition 'sabre'"),
        ("judge --before '' --after lost.jpg", "there is no photo lost.jpg"),
        ("judge --before ./lost --after ''", "there is no photo ./lost"),
        (f"judge --before '' --after {'x' * 5000}", "is not a tile"),
        ("judge --after 'R1 R2 R3'", "--before"),
        ("score Ann= Bob=R5 K13", "'K13' is not NAME=RACK"),
        ("score Ann= Bob=R55", "Bob's rack: 'R55'"),
        ("score Ann= Bob=", "Ann and Bob have empty racks"),
        ("score Ann= ann=R5", "'ann' is given twice"),
        ("score Ann=", "2 to 4 players, not 1"),
        ("score A= B=R1 C=R2 D=R3 E=R4", "xp is for up to 6"),
        ("score Ann= 'B\x1bb=R5'", "cannot be printed"),
        ("score Ann= Bob=R5 --laid Cy=5", "'Cy' has no rack"),
        ("score Ann= Bob=R5 --laid Ann=lots", "'lots' is not a whole number"),
        ("rules --config lost.toml", "cannot read the config lost.toml"),
        ("rules --data-dir usual.toml", "is a file"),
    ],
    ids=lambda text: text[:50],
)
def test_bad_input_is_one_line_that_names_it(run, line, named):
    status, out, errors = run(f"{line} --json")
    assert (status, out, errors.count("\n")) == (2, "", 1)
    assert named in errors


@pytest.mark.parametrize("command", ["judge", "score"])
def test_the_help_says_that_b_is_blue(run, command):
    assert "K is black, B is blue" in " ".join(run(f"{command} --help")[1].split())


def test_the_rules_in_force_are_read_out(run, document):
    assert "must make at least 30" in run("rules")[1]
    Path("usual.toml").write_text('[rules]\nedition = "xp"\ntiles_dealt = 16')
    out = run("rules")[1]
    assert out.startswith("The xp rules, with house rules for tiles dealt\n")
    assert "2 to 6 players use 160 tiles" in out
    assert "Each player takes 16 tiles" in out

    save_choices(Path("data"), Choices(edition="rummy-o"))
    chosen = document("rules")
    assert (chosen["edition"], chosen["house_rules"]) == ("rummy-o", [])
    assert chosen["settings"]["opening_points"] == 50
    assert document("rules --rules official")["edition"] == "official"


@pytest.mark.parametrize("page", ["rules.md", "discards.md", "solving.md"])
def test_the_commands_in_the_guide_print_what_it_shows(run, page):
    guide = (ROOT / "docs" / page).read_text(encoding="utf-8")
    examples = re.findall(r"^\$ rummyref (.*)\n((?:[^$`].*\n)+)", guide, re.MULTILINE)
    assert len(examples) == guide.count("$ rummyref") > 0
    for line, shown in examples:
        assert run(line) == (0, shown, "")


def test_typed_input_waits_for_no_vision_library(run):
    script = """
import sys
from device.cli.main import main
assert main(["judge", "--before", "", "--after", "R1 R2 R3"]) == 0
assert main(["score", "Ann=", "Bob=R5"]) == main(["rules"]) == 0
print(sorted({"cv2", "onnxruntime", "numpy", "PIL", "gpiozero"} & sys.modules.keys()))
"""
    script = f"import sys; sys.path.insert(0, {str(ROOT)!r}){script}"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert done.stdout.splitlines()[-1] == "[]"


@pytest.mark.parametrize("line", ["help", "-h", "help judge", "judge -h", "--version"])
def test_the_usual_ways_of_asking_for_help_work(run, line):
    status, out, _ = run(line)
    assert status == 0 and re.match(r"Usage: rummyref|rummyref \d", out)
    assert not re.search(r"\w\.\.\.$", out, re.MULTILINE)


HAND = "K1 K2 K3 / B11 B12 B13 B1 / O7 R5 O9 / K5 B5 O5 J"


def test_a_turn_with_a_discard_gains_a_penalty(document, run):
    line = (
        'judge --rules okey-101 --indicator B2 --before "R5 R6 B3" --after "R5 R6 R7" --taken R7 --discard R8'
    )
    assert document(line).items() >= {"outcome": "played", "penalty": 101, "freed": ["B3"]}.items()
    assert "Penalty: red 8 fits red 5 6 7, and discarding it costs 101." in run(line)[1]
    assert document(f"{line} --last")["penalty"] == 0


def test_deals_are_scored(document, run):
    okey = "score --rules okey --indicator R4 --discard R5 Bob="
    assert document(f'{okey} "Ann={HAND}" --twin bob')["scores"] == {"Bob": -4, "Ann": -1}
    assert "This hand does not win" in run(f'{okey} "Ann={HAND.replace("R5", "J")}"')[1]
    line = 'score --rules okey-101 --indicator B2 --discard K9 Ann= "Bob=K5 R12" "Cy=O3 O8 B9" Di=K1'
    scores = document(f"{line} --pairs Cy --unopened Di --penalty Bob=101")["scores"]
    assert scores == {"Ann": -101, "Bob": 118, "Cy": 40, "Di": 202}
    line = 'score --rules international --discard K2 Ann= "Bob=K1 R12 B4"'
    assert [document(f"{line} {way}")["scores"]["Ann"] for way in ("", "--foot", "--hand 500")] == [
        -100,
        -200,
        -500,
    ]


def test_the_rules_say_what_is_unconfirmed(document):
    assert document("rules --rules okey")["unconfirmed"] == ["pairs_and_wild_charge"]


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("score İpek= ipek=R5", "'ipek'"),
        ("judge --rules okey-101 --indicator B2 --before '' --after '' --most-pairs 5", "rising_opening"),
        ("score --rules rummy-o Ann= Bob=K5 --laid Ann=999999", "not on the racks add up to 783"),
        (
            "score --rules rummy-o Ann= Bob=K5 --laid Ann=400 --laid Bob=384",
            "784 points cannot have been laid",
        ),
        ("score --rules rummy-o Ann= Bob=K5 --laid Ann=0", "cannot have laid 0"),
        ("score --rules rummy-o Ann= Bob=K5 --laid Bob=2", "cannot have laid 2"),
        ("score --rules rummy-o Ann= Bob=K5 --laid Bob=60 --unopened Bob", "never opened"),
        ("score --rules okey Ann= Bob=", "give --indicator"),
        ("score --rules okey --indicator J Ann= Bob=", "numbered tile"),
        ("score --rules okey --indicator R4 Ann=K1 Bob=", "a winning hand is 14 tiles"),
        ("score --rules okey-101 --indicator R4 Ann= Bob=K1 --pairs Cy", "'Cy' has no rack"),
        ("judge --before= --after= --discard R5", "the sabra rules have no discard"),
        ("judge --rules american --before= --after= --discard R55", "--discard: 'R55' is not a tile"),
        ('solve --table "R4 R5" --rack R6', "--table: red 4 5 is too short"),
        ("solve --rack=", "no tiles"),
        ("rules --language xx", "no language 'xx'"),
    ],
)
def test_what_no_game_can_have_had_is_refused(run, line, why):
    status, out, errors = run(line)
    assert (status, out, errors.count("\n")) == (2, "", 1)
    assert why in errors


def test_solve_gives_the_play_and_its_steps(document, run):
    line = 'solve --table "R4 R5 R6 R7 R8 / K9 B9 O9" --rack "R6 R9 K1"'
    answer = document(line)
    assert (sorted(answer["tiles"]), answer["out"], answer["certain"]) == (["R6", "R9"], False, True)
    assert answer["table"] == [["K9", "B9", "O9"], ["R4", "R5", "R6"], ["R6", "R7", "R8", "R9"]]
    assert "Take red 7 and red 8 (from red 4 5 6 7 8); red 6 and red 9 (from your rack)." in run(line)[1]
    assert run(f"{line} --opening")[1] == "No tile can be laid.\n"


def test_okey_and_sahte_okey_are_typed_tiles(document):
    line = "score --rules okey-101 --indicator B2 --discard okey Ann= Bob='okey sahte okey'"
    assert document(line)["scores"] == {"Ann": -202, "Bob": 107}


def test_a_turkish_name_is_one_person_in_either_case(document):
    assert document("score --rules okey-101 --indicator B2 Ann= İpek=R5 --pairs ipek")["scores"]["İpek"] == 10

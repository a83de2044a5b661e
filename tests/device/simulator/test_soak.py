import json
import sys
from collections import Counter
from dataclasses import replace

from benchmarks.accuracy import soak


def test_a_false_foul_is_reported_dumped_and_fails_the_soak(tmp_path, monkeypatch, capsys):
    assess = soak.Witness._assess

    def accuse(*arguments):
        found = assess(*arguments)
        return replace(found, table=tuple(row[:2] for row in found.table))  # too short for a meld

    monkeypatch.setattr(soak.Witness, "_assess", accuse)
    options = ["--habits", "calm", "--seed", "1", "--without", "foul", "--most-failures", "1", "--json"]
    options += ["--without", "play unpressed"]
    monkeypatch.setattr(sys, "argv", ["soak", *options, "--dump", str(tmp_path)])
    assert soak.main() == 1
    counts = json.loads(capsys.readouterr().out)
    assert counts["fault: false foul"] == 1
    (dump,) = tmp_path.glob("1-*-press-false-foul")
    assert "true after:" in (dump / "report.txt").read_text()
    assert (dump / "last-look.png").is_file()


def test_a_short_soak_of_forgetful_players_with_nobody_correcting(monkeypatch, capsys):
    options = ["--oracle", "--habits", "forgetful", "--most-players", "4", "--first-seed", "2", "--json"]
    monkeypatch.setattr(sys, "argv", ["soak", *options, "--presses", "1", "--turns", "50"])
    soak.main()
    counts = Counter(json.loads(capsys.readouterr().out))
    assert counts["all: unpressed"] >= 10
    assert counts["an edge each: right"] == counts["an edge each: turns"] > 0
    assert counts["all: exact"] == counts["games"]
    assert counts["all: penalised"] == counts["all: accused"] == counts["crashed"] == 0

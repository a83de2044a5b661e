import json
import sys
from dataclasses import replace

from benchmarks import soak
from scoring import Foul, FoulKind, Outcome, Verdict
from vision.verdict.assessment import Assessment


def test_a_false_foul_is_reported_dumped_and_fails_the_soak(tmp_path, monkeypatch, capsys):
    look = soak.Witness.look

    def accuse(*arguments):
        sighting = look(*arguments)
        if not isinstance(sighting.assessment, Assessment):
            return sighting
        verdict = Verdict(Outcome.FOUL, (Foul(FoulKind.INVALID_MELD, (), "wrong"),))
        return replace(sighting, assessment=replace(sighting.assessment, verdict=verdict, doubts=()))

    monkeypatch.setattr(soak.Witness, "look", accuse)
    options = ["--habits", "calm", "--seed", "1", "--without", "foul", "--most-failures", "1", "--json"]
    monkeypatch.setattr(sys, "argv", ["soak", *options, "--dump", str(tmp_path)])
    assert soak.main() == 1
    counts = json.loads(capsys.readouterr().out)
    assert (counts["presses"], counts["fault: false foul"]) == (1, 1)
    dump = tmp_path / "1-1-press-false-foul"
    assert "true after:" in (dump / "report.txt").read_text()
    assert (dump / "last-look.png").is_file()

"""Photographed games in which a can, a hand, glare or paper comes into view."""

import json

import pytest

from device.cli.main import main


@pytest.mark.parametrize("game", ["can-at-the-edge", "glare", "hand-resting-at-the-edge", "paper-on-a-meld"])
def test_each_gives_its_expected_answers(game, shared, capsys):
    expected = json.loads((shared / "games/awkward.expected.json").read_text())[game]
    assert main(["replay", str(shared / "games/awkward" / game), "--players", "A,B", "--json"]) == 0
    for turn, true in zip(json.loads(capsys.readouterr().out)["turns"], expected, strict=True):
        assert (turn["player"], turn["outcome"]) == (true["player"], true["outcome"])
        assert sorted(turn.get("tiles", ())) == sorted(true.get("tiles", ()))
        assert true["sure"] in (None, turn["sure"])

"""Photographed games in which a can, a hand, glare or paper comes into view, or the light fails."""

import json

import cv2
import pytest

from device.cli.main import main
from scoring.words.message import Message


@pytest.mark.parametrize("game", ["can-at-the-edge", "glare", "hand-resting-at-the-edge", "paper-on-a-meld"])
def test_each_gives_its_expected_answers(game, shared, capsys):
    expected = json.loads((shared / "games/awkward.expected.json").read_text())[game]
    assert main(["replay", str(shared / "games/awkward" / game), "--players", "A,B", "--json"]) == 0
    for turn, true in zip(json.loads(capsys.readouterr().out)["turns"], expected, strict=True):
        assert (turn["player"], turn["outcome"]) == (true["player"], true["outcome"])
        assert sorted(turn.get("tiles", ())) == sorted(true.get("tiles", ()))
        assert true["sure"] in (None, turn["sure"])


def test_a_bad_photo_is_doubted_by_every_command_that_judges(shared, tmp_path, capsys):
    first, opening = (shared / "games/wooden-table" / name for name in ("01.jpg", "02.jpg"))
    cv2.imwrite(str(dark := tmp_path / "dark.png"), cv2.imread(str(opening)) // 40)
    for line in (
        ["judge", "--before", first, "--after", dark],
        ["judge", "--before", dark, "--after", opening],
        ["score", "Ann=", f"Bob={dark}"],
        ["replay", tmp_path, "--players", "A,B"],
    ):
        main([str(word) for word in line])
        assert Message("picture.dark")[1:30] in " ".join("".join(capsys.readouterr()).split()), line

import json
import shutil
from pathlib import Path

import cv2
import numpy as np
import pytest

from device.cli.main import main
from device.storage import tile_sets
from scoring import Colour, InputError, parse_tile
from vision.synthetic.design import Design
from vision.synthetic.layouts import LESSON, felt, lay_rows
from vision.synthetic.light import Light, exposed, lit

ART = Design(np.random.default_rng(1))
ART.inks[Colour.ORANGE] = np.array([70, 150, 30], np.float32)


def picture(rows, light=Light(), roll=0.0):  # noqa: B008
    canvas = lay_rows(rows, ART, felt((720, 640)), 42, roll)
    return exposed(np.random.default_rng(0), lit(canvas.image, light), light)


def changed(row, at, name):
    rows = [(list(tiles), x, y) for tiles, x, y in LESSON]
    rows[row][0][at : at + 1] = [parse_tile(name)] if name else []
    return rows


def test_green_is_learned_stored_by_name_and_outlasts_the_reader(tmp_path, capsys, monkeypatch):
    photo, name, data = tmp_path / "set.png", "Gran's ../green", ["--data-dir", str(tmp_path / "data")]
    cv2.imwrite(str(photo), picture(LESSON, roll=3.0))
    assert main(["learn", str(photo), "--name", name, "--json", *data]) == 0
    assert json.loads(capsys.readouterr().out)["right_after"] > 0.98
    assert tile_sets.tile_set_names(tmp_path / "data") == [name]

    monkeypatch.setattr(tile_sets, "network_bytes", lambda name: b"a later release's reader")
    dim = picture(LESSON, Light(level=0.6, warmth=0.2), 0.4)
    read = tile_sets.open_recogniser(tmp_path / "data").read(dim, 42).tiles
    assert sorted(seen.tile for seen in read) == sorted(tile for row, _, _ in LESSON for tile in row)

    assert main(["learn", "--plain", *data]) == 0
    assert tile_sets.tile_set_in_use(tmp_path / "data") is None
    assert main(["learn", "--use", "gran", *data]) == 2


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ([], "I see no tiles"),
        (LESSON[1:], "I see 4 rows, of 13, 13, 13, 2 tiles"),
        (LESSON[:4], "I see no jokers"),
        (changed(0, 12, None), "12"),
        (changed(0, 3, "K7"), "7 where 4 belongs"),
        (changed(0, 3, "R4"), "the 4 in the black row has another colour"),
        ([(LESSON[1][0], *LESSON[0][1:]), *LESSON[1:]], "two rows are both blue"),
        ([*LESSON, (LESSON[0][0][3:4], 4, 4.4)], "numbered tiles besides"),
    ],
    ids=range(8),
)
def test_a_wrong_layout_is_explained_and_nothing_is_stored(tmp_path, rows, cause):
    with pytest.raises(InputError, match=cause):
        tile_sets.learn_and_store(picture(rows), "ours", tmp_path)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("reader", ["the same", "a later one"])
def test_a_set_stored_in_format_1_opens(tmp_path, monkeypatch, reader):
    shutil.copytree(Path(__file__).parent / "version-1", tmp_path, dirs_exist_ok=True)
    if reader == "a later one":
        monkeypatch.setattr(tile_sets, "network_bytes", lambda name: b"other weights")
    assert tile_sets.tile_set_names(tmp_path) == ["Gran's"]
    read = tile_sets.open_recogniser(tmp_path).read(picture(LESSON[2:3]), 42).tiles
    assert sorted(seen.tile for seen in read if seen.confidence > 0.8) == LESSON[2][0]


def test_a_set_from_a_newer_release_is_left_alone(tmp_path):
    (tmp_path / "tile-sets").mkdir()
    (tmp_path / "tile-sets/in-use.json").write_text('{"version": 99, "name": "ours"}')
    with pytest.raises(InputError, match="newer rummyref"):
        tile_sets.open_recogniser(tmp_path)

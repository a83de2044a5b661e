import json

import cv2
import pytest

from device.cli.main import main
from device.hardware.cameras import files, sources
from device.hardware.system import service
from device.settings.calibration import CALIBRATION_FILE, Calibration, load_calibration, save_calibration
from tests.device.checkup.tables import CORNERS, MELDS, SIZE, TILE_WIDTH, table
from tests.device.hardware.cameras.fake_picamera2 import Rig

EARLIER = Calibration(tile_width=40, play_area=(0.1, 0.1, 0.9, 0.9), lens_position=1.2)


@pytest.fixture
def calibrate(tmp_path, capsys):
    def run(frame, *words):
        cv2.imwrite(photo := str(tmp_path / "table.png"), frame)
        status = main(["calibrate", "--camera", photo, "--data-dir", str(tmp_path), *words])
        return status, *capsys.readouterr()

    return run


def test_it_saves_the_tiles_size_the_focus_and_the_area_that_the_corners_mark(
    calibrate, tmp_path, monkeypatch
):
    class WithMotor(files.PhotoFolder):
        def autofocus(self):
            return 1.1

    monkeypatch.setattr(sources, "PhotoFolder", WithMotor)
    frame, places = table(MELDS + CORNERS)
    status, out, _ = calibrate(frame, "--picture", str(tmp_path / "view.JPG"))
    assert status == 0 and "Found 14 tiles" in out and "Focused at about 91 cm" in out
    saved = load_calibration(tmp_path)
    assert (saved.tile_width, saved.lens_position) == (pytest.approx(TILE_WIDTH, rel=0.1), 1.1)
    assert saved.play_area == pytest.approx((0.125, 0.085, 0.875, 0.915), abs=0.02)
    left, top, right, bottom = saved.play_area
    assert all(left < at.x / SIZE[0] < right and top < at.y / SIZE[1] < bottom for at in places)
    assert cv2.imread(str(tmp_path / "view.JPG")).shape == frame.shape


def test_melds_alone_keep_the_area_and_the_focus_and_the_advice_is_in_the_json(calibrate, tmp_path):
    save_calibration(tmp_path, EARLIER)
    status, out, _ = calibrate(table(MELDS, (800, 600))[0], "--json")
    report = json.loads(out)
    assert status == 0 and [advice["problem"] for advice in report["advice"]] == ["too_low"]
    assert report.keys() == {"tiles", "tile_width", "play_area", "lens_position", "advice"}
    assert load_calibration(tmp_path) == EARLIER.model_copy(update={"tile_width": report["tile_width"]})


@pytest.mark.parametrize(
    ("typed", "area", "words"),
    [("0, 0, 1, 0.5", (0, 0, 1, 0.5), "Found 5 tiles"), ("ALL", None, "keep the racks out of view")],
)
def test_the_area_can_be_typed_and_a_damaged_calibration_is_set_aside(
    calibrate, tmp_path, typed, area, words
):
    (tmp_path / CALIBRATION_FILE).write_text("{")
    status, out, _ = calibrate(table(MELDS, (800, 600))[0], "--play-area", typed)
    assert status == 0 and words in out and load_calibration(tmp_path).play_area == area
    assert (tmp_path / "calibration.damaged").read_text() == "{"


@pytest.mark.parametrize(("dimming", "words"), [(1, "Too few tiles"), (8, "too dark")])
def test_with_no_tiles_nothing_is_saved(calibrate, tmp_path, dimming, words):
    save_calibration(tmp_path, EARLIER)
    status, out, err = calibrate(table(MELDS[:1], (800, 600))[0] // dimming)
    assert (status, out, err.count("\n")) == (1, "", 1) and words in err
    assert load_calibration(tmp_path) == EARLIER


@pytest.mark.parametrize(
    "words",
    [
        ("--play-area", "0,0,1"),
        ("--play-area", "0,0,2,1"),
        ("--play-area", "nan,0,1,1"),
        ("--play-area", "0.9,0,0.1,1"),
        ("--picture", "view.gif"),
        ("--camera", "no such thing"),
    ],
)
def test_bad_input_is_one_line(tmp_path, capsys, monkeypatch, words):
    rig = Rig().install(monkeypatch)
    assert main(["calibrate", "--data-dir", str(tmp_path), *words]) == 2
    assert capsys.readouterr().err.count("\n") == 1 and not rig.opened


def test_a_camera_that_the_service_holds_comes_with_what_to_do(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(service, "UNIT", tmp_path)
    Rig(busy=True).install(monkeypatch)
    assert main(["calibrate", "--data-dir", str(tmp_path)]) == 1
    assert "sudo systemctl stop rummyref" in capsys.readouterr().err


def test_the_marked_picture_never_replaces_the_photo_that_is_read(calibrate, tmp_path):
    frame, _ = table(MELDS)
    status, _, errors = calibrate(frame, "--picture", str(tmp_path / "table.png"))
    assert status == 2 and "would replace" in errors
    assert (cv2.imread(str(tmp_path / "table.png")) == frame).all()


@pytest.mark.parametrize("source", ["pi", "none"])
def test_a_typed_play_area_needs_no_camera_and_keeps_the_rest(tmp_path, monkeypatch, capsys, source):
    Rig(model=None).install(monkeypatch)
    save_calibration(tmp_path, EARLIER)
    (tmp_path / "config.toml").write_text(f'[camera]\nsource = "{source}"')
    places = ["--data-dir", str(tmp_path), "--config", str(tmp_path / "config.toml")]
    assert main(["calibrate", "--play-area", "0.2,0,0.8,1", *places]) == 0
    assert "not measured" in capsys.readouterr().out
    assert load_calibration(tmp_path) == EARLIER.model_copy(update={"play_area": (0.2, 0, 0.8, 1)})

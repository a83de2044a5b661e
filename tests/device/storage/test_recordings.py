import json
import shutil
from contextlib import closing

import numpy as np
import pytest

from device.hardware.cameras.errors import CameraError
from device.hardware.clock import FakeClock
from device.runtime.replay.film import Film
from device.settings.calibration import Calibration
from device.storage.recordings.folder import Setting, is_recording, read_recording
from device.storage.recordings.presses import ButtonPress, read_presses
from device.storage.recordings.writer import RecordingStopped, RecordingWriter
from scoring import InputError

CLEAN = "seconds,button,held\n4.60,1,0.1\n9.15,referee,3.2\n"


def presses(tmp_path, content):
    path = tmp_path / "presses.csv"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_presses(path, players=3)


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        "Spiel im März;;\n\nSeconds;Button;Held (s)\n4,6;1;0,1\n;;\n9,15;Referee;3,2".encode("cp1252"),
        'button, held, seconds, note\n"referee", 3.2, 9.15, undo\n# late\n1.0,,4.6,\n',
    ],
)
def test_presses_are_read_however_they_were_saved(tmp_path, content):
    assert presses(tmp_path, content) == (ButtonPress(4.6, 1, 0.1), ButtonPress(9.15, None, 3.2))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("4.6,1,0.1\n", "needs the line seconds,button,held"),
        (b"\x00\xff\xfe\x01" * 9, "needs the line|not a text file"),
        (CLEAN + "nan,1,0.1", 'line 4: "nan" is no number'),
        (CLEAN + "#VALUE!,1,0.1", "line 4"),
        (CLEAN + "12,1,-1", 'line 4: "-1" is no number'),
        (CLEAN + "12,4,0.1", '"4" is no button: give a number from 1 to 3'),
        (CLEAN + "12,0,0.1", '"0" is no button'),
        (CLEAN + "12,2,1,0,1", "more cells than headings"),
        (CLEAN * 30_000, "too large"),
    ],
    ids=range(9),
)
def test_a_bad_line_is_named(tmp_path, content, cause):
    with pytest.raises(InputError, match=cause):
        presses(tmp_path, content)


@pytest.mark.parametrize("row", ['"1,234",1', '"1,234.0",1', "1.234,0;1", "1\xa0234;1", "1234,000;1"])
def test_thousands_may_be_parted(tmp_path, row):
    assert presses(tmp_path, f"seconds{row[-2]}button\n{row}\n") == (ButtonPress(1234, 1),)


def test_half_a_recording_is_named_unless_photos_lie_beside_it(tmp_path):
    (tmp_path / "Video.MOV").touch()
    assert is_recording(tmp_path)
    with pytest.raises(InputError, match=r"no presses\.csv"):
        read_recording(tmp_path, 2)
    (tmp_path / "1.jpg").touch()
    assert not is_recording(tmp_path)


def writer(folder, most_bytes=10**7):
    return RecordingWriter(folder, Setting(players={2: "Ann", 0: "Bob"}), Calibration(), most_bytes)


def greys(path, instants):
    """What a replay sees at each, or None where the camera is out."""
    clock, seen = FakeClock(), []
    with closing(Film(path, clock)) as film:
        film.last_stays_until = 0
        for instant in instants:
            clock.sleep(instant - clock.now())
            try:
                seen.append(round(film.glance().mean() / 50))
            except CameraError:
                seen.append(None)
    return seen


def test_frames_keep_their_times_and_where_they_are_missing_the_camera_is_out(tmp_path):
    film = writer(tmp_path / "100% %d")
    for seconds, grey in ((0.0, 0), (0.1, 50), (3.0, 100), (3.2, 150), (4.0, 200)):
        film.film(seconds, np.full((49, 65, 3), grey, np.uint8))
    film.close()
    recording = read_recording(film.folder, 2)
    assert greys(recording.video, (0, 0.2, 1, 3.1, 3.3, 3.7, 5)) == [0, 1, None, 2, 3, 4, None]
    assert list(recording.setting.players.items()) == [(2, "Ann"), (0, "Bob")]


@pytest.mark.parametrize("seconds", [1, 3, 14])
def test_a_recorder_that_is_killed_has_written_all_but_its_last_frames(tmp_path, seconds):
    with closing(writer(tmp_path)) as film:
        for number in range(4 * seconds + 1):
            film.film(number / 4, np.full((48, 64, 3), 100, np.uint8))
        left = shutil.copy(film.folder / "video.mkv", tmp_path / "left.mkv")
    assert greys(left, [seconds - 0.25]) == [2]


def test_the_oldest_recordings_make_room_whatever_the_clock_says(tmp_path):
    names = ["game-2026-01-02-190000", "game-2026-01-03-190000", "game-1970-01-01-000010"]
    for name in names:
        (writer(tmp_path).folder.rename(tmp_path / name) / "video.mkv").write_bytes(bytes(100_000))
    released = {"version": 1, "players": {"0": "Ann", "1": "Bob"}, "rules": None, "shared_button": False}
    (tmp_path / names[0] / "game.json").write_text(json.dumps(released))
    with closing(writer(tmp_path, most_bytes=150_000)) as new:
        new.film(0, np.zeros((48, 64, 3), np.uint8))
    assert sorted(tmp_path.iterdir()) == [tmp_path / names[2], new.folder]


def test_only_what_the_referee_wrote_is_deleted_and_a_recording_stops_at_the_cap(tmp_path):
    old = writer(tmp_path).folder
    notes = shutil.copytree(old, tmp_path / "game-design-notes")
    (old / "what went wrong.txt").touch()
    before = sorted(notes.iterdir())
    noise = np.random.default_rng(0).integers(256, size=(20, 240, 320, 3), dtype=np.uint8)
    with (
        closing(writer(tmp_path, most_bytes=200_000)) as new,
        pytest.raises(RecordingStopped, match="its limit"),
    ):
        for number in range(1000):
            new.film(number, noise[number % 20])
    assert (sorted(notes.iterdir()), [path.name for path in old.iterdir()]) == (
        before,
        ["what went wrong.txt"],
    )


def test_a_camera_that_comes_late_was_out_until_then(tmp_path):
    with closing(writer(tmp_path)) as film:
        film.film(9, np.full((48, 64, 3), 100, np.uint8))
    assert greys(film.folder / "video.mkv", (0, 1, 9)) == [0, None, 2]

import cv2
import numpy as np
import pytest

from device.settings.calibration import Calibration
from device.storage.recordings.folder import Setting, is_recording, read_recording
from device.storage.recordings.presses import ButtonPress, read_presses
from device.storage.recordings.writer import FRAMES_A_SECOND, RecordingStopped, RecordingWriter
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


def test_the_film_keeps_time_when_frames_are_missing(tmp_path):
    film = writer(tmp_path / "100% %d")
    for seconds, grey in ((0.0, 0), (0.1, 50), (2.0, 100), (2.2, 200)):
        film.film(seconds, np.full((48, 64, 3), grey, np.uint8))
    film.close()
    recording = read_recording(film.folder, 2)
    video = cv2.VideoCapture(str(recording.video.rename(tmp_path / "film.mkv")))
    greys = [round(video.read()[1].mean() / 50) for _ in range(2 * FRAMES_A_SECOND + 2)]
    assert greys == [1] * 2 * FRAMES_A_SECOND + [2, 4]
    assert list(recording.setting.players.items()) == [(2, "Ann"), (0, "Bob")]


def test_the_oldest_recordings_make_room_and_nothing_else_does(tmp_path):
    (tmp_path / "game-of-ours").mkdir()
    old, new = writer(tmp_path), writer(tmp_path, most_bytes=200_000)
    (old.folder / "video.mkv").write_bytes(bytes(190_000))
    noise = np.random.default_rng(0).integers(256, size=(20, 240, 320, 3), dtype=np.uint8)
    with pytest.raises(RecordingStopped, match="its limit"):
        for number in range(1000):
            new.film(number / FRAMES_A_SECOND, noise[number % 20])
    new.close()
    assert sorted(tmp_path.iterdir()) == [new.folder, tmp_path / "game-of-ours"]

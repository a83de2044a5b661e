"""A phone as a button, and a rack from a phone's photo."""

import io
import zipfile

import pytest
from PIL import Image

from device.referee.intents import CorrectCount
from device.web import limits
from tests.device.web.served import OPENING

AS_FILE = {"Content-Type": "image/jpeg"}


def turns(served):
    served.evening.wait(3)
    return len(served.appliance.view.game.turns)


@pytest.mark.parametrize("copies", [1, 2, 3])
def test_a_bare_press_ends_one_turn_however_often_it_arrives(served, copies):
    served.evening.start(players=3)
    phone = served.linked()
    for _ in range(copies):
        assert phone.post("/api/seats/0/press").status_code == 204
        served.evening.wait(1.5)
    assert turns(served) == 1


def test_a_press_held_up_for_a_whole_round_ends_no_turn(served):
    served.evening.start()
    phone = served.linked()
    late = {"moment": phone.get("/api/state").json()["moment"]}
    assert phone.post("/api/seats/0/press", json=late).status_code == 204
    served.evening.wait(3)
    served.evening.play()
    assert phone.post("/api/seats/0/press", json=late).status_code == 409
    assert turns(served) == 2


@pytest.fixture
def ended(served):
    """Ann has gone out, and Bob and Cy have their racks to give."""
    served.evening.start(players=3).play(OPENING)
    served.evening.ask(CorrectCount(0, 0))
    return served.linked()


def blank_photo():
    Image.new("RGB", (640, 480), "grey").save(content := io.BytesIO(), "JPEG")
    return content.getvalue()


@pytest.mark.parametrize(
    ("content", "status"),
    [(b"", 422), (b"no photo", 422), (blank_photo(), 422), (blank_photo()[:400], 422), (b"x" * 20_001, 413)],
    ids=["empty", "text", "no tiles", "cut short", "too large"],
)
def test_a_photo_that_cannot_be_read_gets_one_line_and_changes_nothing(
    served, ended, monkeypatch, content, status
):
    monkeypatch.setattr(limits, "UPLOAD_BYTES", 20_000)
    before = served.appliance.view
    answer = ended.post("/api/seats/1/rack-photo", content=content, headers=AS_FILE)
    assert (answer.status_code, "\n" in answer.json()["detail"]) == (status, False)
    assert served.appliance.view is before


def test_a_racks_photo_is_kept_from_other_phones_until_the_game_is_over(served, ended, shared):
    corner = Image.open(shared / "games" / "wooden-table" / "14.jpg").crop((0, 503, 400, 750))
    corner.save(photo := io.BytesIO(), "JPEG")
    content = photo.getvalue()
    read = ended.post("/api/seats/1/rack-photo", content=content, headers=AS_FILE).json()
    ended.put("/api/seats/1/rack", json={"tiles": " ".join(read["tiles"]), "photo": read["photo"]})
    name = served.appliance.view.game.racks[1].picture.name

    def seen():
        other = served.stranger()
        archive = zipfile.ZipFile(io.BytesIO(other.get("/api/games/1/export?format=zip").content))
        return {
            other.get(f"/api/pictures/{name}").is_success,
            name in other.get("/api/games/1").text,
            any(name in inside for inside in archive.namelist()),
        }

    assert seen() == {False}
    served.restart()
    assert seen() == {False}
    served.linked().put("/api/seats/2/rack", json={"total": 9})
    assert seen() == {True}

"""What a paired phone can do, and what anyone can see."""

import csv
import io
import zipfile

import pytest
from PIL import Image

from device.settings.calibration import load_calibration
from scoring import parse_tile
from tests.device.web.served import OPENING


@pytest.fixture
def phone(served):
    phone = served.paired()
    phone.event_hooks["response"].append(lambda answer: answer.status_code < 500 or pytest.fail(str(answer)))
    return phone


def state(phone):
    return phone.get("/api/state").json()


def counts(phone):
    return [seat["count"] for seat in state(phone)["seats"] if seat["joined"]]


def brightness(answer, *points):
    picture = Image.open(io.BytesIO(answer.content)).convert("L")
    return ["seen" if picture.getpixel(point) > 150 else "blank" for point in points]


def test_a_game_is_set_up_paused_and_given_up(phone):
    phone.patch("/api/rules", json={"edition": "Rummy O", "house_rules": {"turn_seconds": 45}})
    phone.put("/api/seats", json={"seats": [1, 3]})
    phone.put("/api/seats/3/name", json={"name": " Zoë "})
    phone.post("/api/start", json={"seat": 3})
    phone.post("/api/commands/pause")
    now = state(phone)
    assert (now["current"], now["seats"][3]["name"], now["paused"], now["pool"]) == (3, "Zoë", True, 78)
    assert now["clock"]["limit"] == 45
    assert "You have 45 seconds." in phone.get("/api/rules").json()["sentences"]["A turn"]
    assert phone.post("/api/commands/lobby").status_code == 409
    phone.post("/api/commands/give-up")
    assert phone.get("/api/games").json()["games"][0]["state"] == "abandoned"


def test_a_foul_comes_with_its_row_and_the_way_back(served, phone):
    served.evening.start().play(OPENING)
    served.evening.play("R10 R11 / R12 K12 B3")
    now = state(phone)
    faces = {placed["id"]: placed["tile"] for row in now["present"] for placed in row}
    assert [foul["row"] for foul in now["fouls"] if foul["kind"] == "invalid_meld"] == [0, 1]
    assert sorted(faces[id] for id in now["put_back"]["to_rack"]) == ["B3", "K12"]
    assert [faces[move["id"]] for move in now["put_back"]["moves"]] == ["R12"]
    phone.post("/api/commands/overrule")
    assert counts(phone) == [11, 12]


def test_only_a_doubt_that_stands_can_be_settled(served, phone):
    served.evening.table.doubtful = True
    served.evening.start().play(OPENING)
    place = state(phone)["doubts"][0]["place"]
    answer = {"x": place["x"], "y": place["y"], "tile": "R10"}
    assert phone.post("/api/settle", json={**answer, "x": 99}).status_code == 409
    assert phone.post("/api/settle", json=answer).status_code == 204
    assert counts(phone) == [11, 14]
    assert phone.post("/api/settle", json=answer).status_code == 409


def test_two_phones_undo_one_turn(served, phone):
    served.evening.start().play(OPENING)
    served.evening.play()
    seen = {"entries": state(phone)["game"]["entries"]}
    assert [phone.post("/api/undo", json=seen).status_code for _ in range(2)] == [204, 409]
    assert counts(phone) == [11, 14]


def test_tiles_are_corrected_and_given_to_whoever_laid_them(served, phone):
    served.evening.start().play(f"{OPENING} / K11 B11 O11")
    run, group = state(phone)["table"]
    phone.put(f"/api/tiles/{run[0]['id']}", json={"tile": "joker"})
    assert served.appliance.view.table[0][0].tile == parse_tile("J")
    phone.post("/api/seats/1/played", json={"ids": [placed["id"] for placed in group]})
    assert counts(phone) == [11, 11]


def test_a_retyped_rack_changes_the_sheet_the_match_and_the_history(served, phone):
    served.finish(phone)
    assert state(phone)["sheet"]["lines"][1]["terms"] == [[-18, "on the rack"]]
    phone.put("/api/seats/1/rack", json={"tiles": "J"})
    assert [line["running_totals"] for line in state(phone)["match"]["players"]] == [[30], [-30]]
    assert phone.get("/api/games").json()["games"][0]["scores"] == [30, -30]
    story = phone.get("/api/games/1").json()
    assert [placed["tile"] for placed in story["turns"][0]["played"]] == OPENING.split()


def test_names_stay_text_in_a_spreadsheet(served, phone):
    phone.put("/api/seats/0/name", json={"name": "=1+1"})
    phone.put("/api/seats/1/name", json={"name": "<script>"})
    served.finish(phone)
    answer = served.stranger().get("/api/games/1/export?format=csv")
    cells = [cell for row in csv.reader(io.StringIO(answer.text)) for cell in row]
    assert {"'=1+1", "<script>"} <= set(cells)
    assert not any(cell.startswith("=") for cell in cells)
    assert answer.headers["Content-Disposition"].startswith("attachment")
    assert answer.headers["X-Content-Type-Options"] == "nosniff"


def test_until_a_play_area_is_set_pictures_show_only_the_melds(served):
    served.evening.start().play(OPENING)
    stranger = served.stranger()
    picture = stranger.get(f"/api/pictures/{state(stranger)['picture']['name']}")
    assert brightness(picture, (20, 10), (80, 60), (80, 115)) == ["seen", "blank", "blank"]


def test_pictures_show_the_play_area_only_also_in_an_export(served, phone, tmp_path):
    assert phone.put("/api/play-area", json={"area": [0.5, 0, 0.5, 1]}).status_code == 422
    phone.put("/api/play-area", json={"area": [0, 0, 1, 0.75]})
    assert load_calibration(tmp_path).play_area == (0, 0, 1, 0.75)
    served.evening.start().play(OPENING)
    picture = phone.get(f"/api/pictures/{state(phone)['picture']['name']}")
    assert brightness(picture, (80, 60), (80, 115)) == ["seen", "blank"]
    archive = zipfile.ZipFile(io.BytesIO(phone.get("/api/games/1/export?format=zip").content))
    (name,) = (name for name in archive.namelist() if name.endswith(".jpg"))
    assert Image.open(archive.open(name)).convert("L").getpixel((80, 115)) < 150


def test_the_whole_view_is_for_paired_phones_outside_a_game(served, phone):
    assert served.stranger().get("/api/camera").status_code == 401
    assert brightness(phone.get("/api/camera"), (80, 115)) == ["seen"]
    served.evening.start()
    phone.post("/api/commands/pause")
    assert phone.get("/api/camera").status_code == 403
    assert phone.put("/api/play-area", json={"area": [0, 0, 1, 1]}).status_code == 409


def test_a_camera_that_is_out_is_named(served):
    phone = served.paired()
    served.evening.table.broken = True
    answer = phone.get("/api/camera")
    assert (answer.status_code, "check its cable" in answer.json()["detail"]) == (503, True)


def test_learning_from_an_empty_table_is_explained_and_stores_nothing(phone):
    assert phone.post("/api/tile-sets", json={"name": "ours"}).status_code == 422
    assert phone.put("/api/tile-sets/in-use", json={"name": "ours"}).status_code == 422
    assert phone.get("/api/tile-sets").json() == {"names": [], "in_use": None}


def test_a_file_that_cannot_be_written_is_explained_without_an_error_number(served, tmp_path):
    (tmp_path / "choices.json").mkdir()
    answer = served.paired().patch("/api/rules", json={"edition": "xp"})
    assert (answer.status_code, answer.json()["detail"]) == (
        503,
        "The referee cannot use its files: Is a directory.",
    )
    assert served.appliance.view.next_rules.name == "sabra"

"""A hint for a child: who may have one, what is kept of it, and how the page lets it out."""

import io

from PIL import Image
from playwright.sync_api import expect

from tests.device.web.screen import paired_screen
from tests.device.web.served import OPENING, Served
from tests.device.web.television import keep_picture

HINT = "/api/seats/0/hint"


def allow_ann(phone):
    ann = phone.get("/api/state").json()["seats"][0]["person"]["id"]
    assert phone.patch(f"/api/people/{ann}", json={"hints": True}).json()["hints"]


def test_only_someone_who_is_allowed_has_a_hint_and_only_that_it_was_taken_is_kept(served):
    phone, rack = served.linked(), {"tiles": "R13 O1 B7"}
    served.evening.start().play(OPENING)
    assert phone.post(HINT, json=rack).status_code == 403
    allow_ann(phone)
    assert phone.post("/api/seats/1/hint", json=rack).status_code == 403
    for _ in range(2):
        hint = phone.post(HINT, json=rack).json()
    assert (hint["tile"], hint["steps"][-1]["after"]) == ("R13", [["R10", "R11", "R12", "R13"]])
    assert phone.post(HINT, json={"tiles": "O1 B7"}).json()["steps"] == []
    assert [phone.post(HINT, json={"tiles": tiles}).status_code for tiles in ("", "R10 R10")] == [422, 422]
    served.restart()
    other = served.stranger()
    assert other.get("/api/games/1").json()["hints"] == [{"seat": 0, "turns": 1}]
    for path in ("state", "games/1", "games/1/export"):
        assert '"B7"' not in other.get(f"/api/{path}").text


def test_with_no_camera_it_does_not_claim_that_nothing_fits_the_table(tmp_path):
    with Served(tmp_path, has_camera=False) as served:
        phone, rack = served.linked(), {"tiles": "R13 O1", "opened": True}
        served.evening.start()
        allow_ann(phone)
        assert "cannot see the table" in phone.post(HINT, json=rack).json()["message"]
        assert phone.post(HINT, json={**rack, "table": OPENING}).json()["tile"] == "R13"


def test_a_photo_of_a_rack_is_read_for_the_child_alone(served, shared):
    corner = Image.open(shared / "games" / "wooden-table" / "14.jpg").crop((0, 503, 400, 750))
    corner.save(photo := io.BytesIO(), "JPEG")
    phone = served.linked()
    served.evening.start()
    allow_ann(phone)
    sent = {"content": photo.getvalue(), "headers": {"Content-Type": "image/jpeg"}}
    read = phone.post(f"{HINT}-photo", **sent).json()
    assert (bool(read["tiles"]), "photo" in read) == (True, False)
    assert phone.post("/api/seats/1/hint-photo", **sent).status_code == 403


def test_the_page_tells_that_there_is_a_play_then_a_tile_then_each_move(chromium, served):
    with paired_screen(chromium, served, "scores/people", 390) as screen:
        page, dialog = screen.page, screen.dialog
        served.evening.start().play("R8 R9 R10 R11 R12 / K5 B5 O5 R5")
        page.get_by_role("listitem").filter(has_text="Ann").get_by_role("button").click()
        page.get_by_label("May ask for hints").check()
        screen.tap("Save")
        screen.go_to("Now")
        screen.tap("A hint for Ann")
        for tile in ("red 6", "black 1", "red 7"):
            screen.tap(tile, dialog.locator(".picker"))
        dialog.locator(".shelf button").last.click()
        screen.tap("red 4", dialog.locator(".picker"))
        screen.inspect("the rack")
        keep_picture(page, "hint-rack")
        screen.tap("Is there a play?")
        expect(dialog).to_contain_text("there is a play")
        expect(dialog.locator("[data-tile]")).to_have_count(0)
        screen.tap("Show me one tile")
        expect(dialog.locator("[data-tile]")).to_have_count(1)
        keep_picture(page, "hint-tile")
        screen.tap("Show me how")
        expect(dialog).to_contain_text("Make red 4 5 6")
        screen.inspect("a step")
        keep_picture(page, "hint-step")
        page.keyboard.press("Escape")
        page.evaluate("location.hash = 'games/1'")
        screen.expect_text("Ann took a hint in 1 turn.")

"""The page in Chromium: setting up, corrections, names and drawing."""

import io
import json
from dataclasses import replace
from random import Random

import pytest
from PIL import Image, ImageChops
from playwright.sync_api import expect

from device.referee.intents import CorrectCount, SetSeats, Start
from device.referee.presenting.put_back import put_back as way_back
from device.web.documents import view_json
from scoring import parse_tiles
from scoring.record.layout import faces
from scoring.rules.editions import SABRA
from tests.device.referee.evening import lay
from tests.device.web.screen import Screen, paired_screen
from tests.device.web.served import OPENING, REFEREE


def test_a_phone_pairs_and_sets_the_table_up(chromium, served):
    with Screen(chromium, f"{served.origin}/#setup", 360) as screen:
        page = screen.page
        screen.tap("Official")
        screen.unfold("If buttons are wired")
        screen.tap("Ask to pair")
        expect(screen.dialog).to_contain_text("Press the referee button now")
        screen.inspect("pairing")
        served.evening.press(REFEREE)
        expect(screen.dialog).to_be_hidden()
        assert served.appliance.view.next_rules.name == "sabra"

        screen.tap("Official")
        expect(page.get_by_role("button", name="Official")).to_have_attribute("aria-pressed", "true")
        page.locator("summary", has_text="House rules").click()
        page.get_by_label("Points needed to open").fill("25")
        page.get_by_label("Seconds for Bob").fill("0")
        page.get_by_label("Scoring").select_option("penalty")
        served.evening.press(0)  # news from the referee must not undo the typing
        screen.tap("Save house rules")
        expect(page.get_by_text("3 changed")).to_be_visible()
        rules = served.appliance.view.next_rules
        assert (rules.opening_points, rules.scoring) == (25, "penalty")
        assert (rules.seconds_for(0), rules.seconds_for(1)) == (60, None)

        screen.tap("Change the play area")
        page.get_by_role("button", name="top left corner").hover()
        frame = page.get_by_alt_text("What the camera sees").bounding_box()
        page.mouse.down()
        page.mouse.move(frame["x"] + frame["width"] / 4, frame["y"] + frame["height"] / 2)
        page.mouse.up()
        page.get_by_role("button", name="bottom right corner").press("ArrowLeft")
        screen.tap("Save the play area")
        expect(page.get_by_text("Play area saved")).to_be_visible()
        assert served.appliance.set_up.play_area == pytest.approx((0.25, 0.5, 0.99, 1), abs=0.007)

        page.get_by_text("Learn a tile set").click()
        screen.inspect("set up")


def test_a_tile_is_corrected_given_away_and_undone(chromium, served):
    served.evening.start().play(f"{OPENING} / K11 B11 O11")
    with paired_screen(chromium, served) as screen:
        screen.tap("red 10")
        screen.tap("red 13", screen.dialog)
        expect(screen.dialog).to_be_hidden()
        expect(screen.page.get_by_role("button", name="red 13", exact=True)).to_be_visible()

        screen.tap("Wrong player?")
        for name in ("black 11", "blue 11", "orange 11"):
            screen.tap(name, screen.dialog)
        screen.inspect("giving tiles")
        screen.tap("Give to Bob")
        screen.expect_counts(11, 11)

        screen.tap("Undo")
        screen.tap("Undo it")
        screen.expect_counts(14, 14)


def test_a_tile_that_was_never_there_lifts_the_foul_of_taking_it(chromium, served):
    served.evening.start().play(f"{OPENING} R13")
    served.evening.wait(10)  # any sooner, it could still be Ann who took it
    served.evening.play(OPENING)
    with paired_screen(chromium, served) as screen:
        expect(screen.title).to_have_text("Foul, Bob")
        screen.tap("red 13")
        screen.tap("No tile lies there")
        expect(screen.title).to_have_text("Ann's turn")
        screen.expect_counts(11, 15)


DRAW_EACH_WAY = """async (states) => {
  const [{ draw }, { wayBack }, { boards }] = await Promise.all(
    ["core/dom", "mending/way-back", "mending/put-back-boards"].map(
      (name) => import(`/static/js/${name}.js`)));
  const place = document.createElement("div");
  return states.flatMap(({ put_back, present }) => {
    const way = wayBack(put_back, present);
    const options = [{ asItLies: true }, { chosen: 1 }, { chosen: way.steps.length }, {}];
    return options.map((option) => {
      draw(place, boards(way,
        { chosen: null, player: "Ann", titles: [], stepMs: 1, ...option }));
      const spots = [...place.querySelectorAll(".board:first-child .lying")].map((g) => g.style.transform);
      const piled = !option.asItLies && new Set(spots).size < spots.length;
      const lost = spots.includes("") || place.innerHTML.includes("NaN");
      return way.steps.length === put_back.steps.length && !piled && !lost;
    });
  });
}"""


def test_any_muddle_can_be_drawn_with_no_tile_on_another(chromium, served):
    random, states = Random(1), []
    target, _ = lay(
        "R1 R2 R3 / R1 R2 R3 / J K5 J K7 / K9 B9 O9 R9 / B1 B2 B3 B4 B5 B6 B7 B8 B9 B10 B11", (), 1
    )
    for _ in range(40):
        rows = [[*row] for row in faces(target)] + [[*parse_tiles("R2 O4")], []]
        for _ in range(random.randrange(12)):
            if source := random.choice(rows):
                goal = random.choice([*rows, []])
                goal.insert(random.randint(0, len(goal)), source.pop(random.randrange(len(source))))
            random.choice(rows).reverse()
        present, _ = lay([row for row in rows if row], target, 100)
        view = replace(served.appliance.view, present=present, put_back=way_back(target, present, SABRA))
        states.append(view_json(view, None, lambda key: None))
    with Screen(chromium, served.origin, 360) as screen:
        assert screen.page.evaluate(DRAW_EACH_WAY, json.loads(json.dumps(states))) == [True] * 4 * len(states)


def test_names_stay_text(chromium, served):
    names = ["<script>", "=1+1", "<img src onerror=top.x>", "W" * 24]
    for seat, name in enumerate(names):
        served.evening.appliance.people.seat_by_name(seat, name)
    served.evening.ask(SetSeats(frozenset(range(4))))
    with Screen(chromium, served.origin, 360) as screen:

        def expect_names(where):
            expect(screen.page.locator(f"main {where} .name")).to_have_text(names)
            expect(screen.page.locator("body script, body img")).to_have_count(0)
            assert screen.page.evaluate("document.documentElement.scrollWidth <= innerWidth")

        expect_names(".seats")
        served.evening.ask(Start(0))
        expect(screen.title).to_have_text("<script>'s turn")
        expect_names(".racks")
        served.evening.play(OPENING)
        served.evening.ask(CorrectCount(0, 0))
        for rack in ("K1", "K2", "K3"):
            served.evening.show(rack)
            served.evening.hold(served.appliance.view.current)
        expect_names(".sheet")
        expect_names(".match")
        screen.go_to("Games")
        expect_names(".games")


def test_tiles_can_be_told_apart_without_colour(chromium, served):
    served.evening.start().play("K11 B11 O11 R11 / J R1 R2")
    with Screen(chromium, served.origin, 360) as screen:
        shapes = []
        for name in ("black 11", "blue 11", "orange 11", "red 11", "joker"):
            shot = screen.page.get_by_role("button", name=name).screenshot()
            grey = Image.open(io.BytesIO(shot)).convert("L").resize((40, 56))
            shapes.append(grey.crop((10, 33, 30, 51)).point(lambda level: 255 * (level < 190)))
    for at, one in enumerate(shapes):
        for other in shapes[:at]:
            inked = ImageChops.lighter(one, other).histogram()[255]
            assert ImageChops.difference(one, other).histogram()[255] > inked / 5

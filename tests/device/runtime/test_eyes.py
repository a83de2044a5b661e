"""Drawn tables through the real networks, from the camera to the assessment."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from device.hardware.clock import FakeClock
from device.runtime.eyes import Eyes, TableBusy
from scoring import edition, parse_table
from tests.vision.tabletop import said
from vision.synthetic import clutter
from vision.synthetic.design import Design
from vision.synthetic.layouts import felt, lay_rows
from vision.synthetic.light import Light, exposed, lit
from vision.tiles.recogniser import Recogniser
from vision.verdict.assessment import TurnQuestion

SIZE, WIDTH = (1120, 720), 40
TABLE = "R4 R5 R6 R7 / K9 B9 O9 / B11 B12 B13"
ART = Design(np.random.default_rng(1))
CLOTH = cv2.add(felt(SIZE), cv2.resize(np.random.default_rng(0).integers(0, 40, (30, 40, 3), np.uint8), SIZE))


def picture(table, light=Light(), thing=None, shift=(0, 0)):  # noqa: B008
    rows = [(row, -2, 2.5 * at - 4) for at, row in enumerate(parse_table(table))]
    canvas = lay_rows(rows, ART, CLOTH, WIDTH)
    if thing:
        drawn = thing[0](np.random.default_rng(3))
        canvas.put(drawn.image, drawn.corners(*thing[1:], 0, 1))
    return lit(np.roll(canvas.image, shift, (1, 0)), light)


class Game:
    """A camera, and a referee that accepts whatever it is told to."""

    def __init__(self, recogniser, width=WIDTH, **more):
        self.clock, self.rng, self.captures = FakeClock(), np.random.default_rng(0), 0
        self.eyes = Eyes(recogniser, self.clock, width, **more)
        self.scene = lambda: self.still
        self.still = picture("")
        self.eyes.look(self, TurnQuestion((), edition(), True, 0, turn=-1), 0)
        self.question = TurnQuestion((), edition(), True, 0)
        self.question = replace(self.question, table=self.press(picture(TABLE)).table, next_id=100, turn=1)

    def glance(self):
        return cv2.cvtColor(self.scene()[::2, ::2], cv2.COLOR_BGR2GRAY)

    def capture(self, after):
        self.captures += 1
        return exposed(self.rng, self.scene(), Light())

    def press(self, still):
        self.still = still
        return self.eyes.look(self, self.question, self.clock.now()).assessment

    def wait(self, *pictures):
        """Shows each for a glance, and the last for long. Gives the rests."""
        rests = []
        for self.still in (*pictures, *pictures[-1:] * 6):
            self.clock.sleep(0.25)
            rests.append(self.eyes.watch(self, self.question))
        return [rest for rest in rests if rest]


@pytest.fixture(scope="module")
def recogniser():
    return Recogniser(threads=1)


@pytest.fixture
def game(recogniser):
    return Game(recogniser)


ROOMS = {
    "as it was": {},
    "a lamp": {"light": Light(level=0.6, warmth=0.25, unevenness=0.1, pattern=5)},
    "a nudge": {"shift": (31, -17)},
}


@pytest.mark.parametrize("room", ROOMS)
def test_play_goes_on_and_fouls_are_called_in_a_room_that_changes(game, room):
    assert said(game.press(picture(TABLE.replace("R7", "R7 R8"), **ROOMS[room]))) == "played R8"
    assert said(game.press(picture(TABLE.replace(" R7", ""), **ROOMS[room]))) == "tile_removed"


@pytest.mark.parametrize("thing", [(clutter.cup, 1.2, -4), (clutter.arm, -1, 6)], ids=["cup", "arm"])
def test_hidden_is_not_removed(game, thing):
    found = game.press(picture(TABLE, thing=thing))
    assert (said(found), found.obstructed) == ("unsure: drew", True)


def test_a_table_that_is_wholly_covered_stays_hidden_however_often_it_is_looked_at(game):
    covered = picture(TABLE)
    covered[130:470, 420:680] = (200, 60, 30)
    for _ in range(2):
        found = game.press(covered)
        assert (said(found), found.obstructed, found.revisions) == ("unsure: drew", True, ())


@pytest.mark.parametrize("x", [8, 11.4, 12])
def test_a_cup_away_from_the_melds_holds_nothing_up_even_at_the_edge(game, x):
    mug = clutter.cup(np.random.default_rng(4))
    assert said(game.press(picture(TABLE, thing=(lambda _: mug, x, 0)))) == "drew"


@pytest.mark.parametrize(("y", "expected"), [(8, "unsure: drew"), (14, "drew")], ids=["an arm", "a hand"])
def test_an_arm_over_the_table_may_hide_a_new_meld_and_a_hand_at_the_edge_may_rest(game, y, expected):
    assert said(game.press(picture(TABLE, thing=(clutter.arm, 8, y)))) == expected


def test_each_rest_is_reported_once_with_its_reach_whether_or_not_a_tile_has_changed(game):
    arm = [picture(TABLE, thing=(clutter.arm, 8, y)) for y in (13, 8, 8, 8, 12)]
    laid = picture(TABLE + " / K1 K2 K3")
    for after, expected in ((picture(TABLE), "drew"), (laid, "played K1 K2 K3")):
        ((rest),) = game.wait(*arm, after)
        assert (said(rest.assessment), len(rest.reaches)) == (expected, 1)
    assert game.wait(laid) == []


def test_an_ink_that_only_a_learned_set_reads_is_noticed_before_a_game(game):
    ordinary = picture(TABLE)
    for game.still, unknown in ((ordinary[..., [0, 2, 1]].copy(), True), (ordinary, False)):
        assert [game.eyes.sees_unknown_ink(game) for _ in range(3)] == [None, unknown, None]


def test_a_wrong_tile_width_turns_no_play_into_a_draw(recogniser):
    game = Game(recogniser, WIDTH * 3)
    assert said(game.press(picture(TABLE.replace("R7", "R7 R8")))) == "played R8"


def test_a_picture_that_is_too_dark_is_a_doubt_and_not_a_draw(game):
    laid = picture(TABLE.replace("R7", "R7 R8"))
    assert [doubt.message.code for doubt in game.press(laid // 40).doubts] == ["picture.dark"]
    assert said(game.press(laid)) == "played R8"


def test_a_photo_of_another_size_is_the_same_table(game):
    larger = cv2.resize(picture(TABLE.replace(" R7", "")), None, fx=1.5, fy=1.5)
    found = game.eyes.look_at(larger, game.question).assessment
    assert (said(found), round(found.missing[0].place.width, -1)) == ("tile_removed", 1.5 * WIDTH)


def test_a_move_in_progress_is_not_judged(game):
    poses = [picture(TABLE, thing=(clutter.arm, x, 6)) for x in (-1, 2, 5)]
    game.scene = lambda: poses[round(game.clock.now() * 10) % 3]
    with pytest.raises(TableBusy):
        game.press(None)


def test_a_hand_that_is_still_laying_at_the_edge_is_waited_for(game):
    laid, began = picture(TABLE + " / K1 K2 K3"), game.clock.now()

    def scene():
        if game.clock.now() - began > 1:
            return laid
        busy = picture(TABLE)
        busy[:70, 100 + 60 * (round(game.clock.now() * 10) % 3) :][:, :80] = 200
        return busy

    game.scene = scene
    assert said(game.press(None)) == "played K1 K2 K3"


def test_so_is_one_that_the_grey_stream_does_not_show(game):
    poses, began = [picture(TABLE, thing=(clutter.arm, 8, y)) for y in (14, 12.5)], game.clock.now()
    laid, grey = picture(TABLE + " / K1 K2 K3"), game.glance()
    game.glance = lambda: grey
    game.scene = lambda: [*poses, laid][min(int((game.clock.now() - began) / 0.35), 2)]
    assert said(game.press(None)) == "played K1 K2 K3"


def test_a_settled_table_is_read_ahead_and_only_confirmed_at_the_press(game, monkeypatch):
    game.wait(picture(TABLE + " / K1 K2 K3"))
    captures, pressed = game.captures, game.clock.now()
    game.wait(game.still)
    assert game.captures == captures
    monkeypatch.setattr(game.eyes.recogniser, "finder", None)
    assert said(game.press(game.still)) == "played K1 K2 K3"
    assert (game.captures, game.clock.now()) == (captures + 1, pressed + 1.75)


@pytest.mark.parametrize("swap", ["O8", "R3", "R9", "K8"])
def test_a_look_alike_swapped_in_just_before_the_press_is_caught(game, swap):
    game.wait(picture(TABLE.replace("R7", "R7 R8")))
    found = game.press(picture(TABLE.replace("R7", f"R7 {swap}")))
    assert [str(tile) for tile in found.verdict.played] == [swap]


def test_tiles_outside_the_play_area_do_not_count(recogniser):
    game = Game(recogniser, play_area=(0.1, 0.1, 0.9, 0.77))
    assert said(game.press(picture(TABLE + " / K1 K2 K3 / K7 B2"))) == "played K1 K2 K3"
    (doubt,) = game.press(picture(TABLE + " / K1 K2 K3 / K7 B7 O7")).doubts
    assert doubt.message.code == "doubt.move_it_in"


def test_a_plain_hand_is_no_part_of_a_chequered_cloth(recogniser, monkeypatch):
    squares = (np.indices(SIZE[::-1]) // 9).sum(axis=0) % 2
    monkeypatch.setitem(globals(), "CLOTH", np.dstack([(20 + 215 * squares).astype(np.uint8)] * 3))
    assert said(Game(recogniser).press(picture(TABLE, thing=(clutter.arm, -1, 6)))) == "unsure: drew"


def test_a_pocketed_tile_is_called_under_a_fresh_shadow(game):
    shade = np.ones(SIZE[::-1], np.float32)
    cv2.circle(shade, (610, 200), 110, 0.6, -1)
    shaded = picture(TABLE.replace(" R7", "")) * cv2.GaussianBlur(shade, (0, 0), 12)[..., None]
    assert said(game.press(shaded.astype(np.uint8))) == "tile_removed"


def test_a_hand_of_the_woods_own_colour_still_hides_a_tile(recogniser, monkeypatch):
    skin = clutter.arm(np.random.default_rng(3)).image[90:120, 40:70, :3].mean(axis=(0, 1))
    grain = 1 + 0.06 * np.sin(np.indices(SIZE[::-1])[0] / 3)
    monkeypatch.setitem(globals(), "CLOTH", (grain[..., None] * skin).clip(0, 255).astype(np.uint8))
    found = Game(recogniser).press(picture(TABLE, thing=(clutter.arm, 0.85, 5.5)))  # leaves no sliver
    assert (found.sure, found.missing) == (False, ())

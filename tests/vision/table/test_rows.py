import math
from dataclasses import replace

import pytest

from scoring import edition, parse_tiles
from scoring.record.layout import Place
from tests.vision.tabletop import WIDTH, look, reading, rows, said
from vision.table.rows import best_groupings


@pytest.mark.parametrize(
    ("laid", "expected"),
    [
        ("R5 R6 R7 K9 B9 O9", ["K9 B9 O9", "R5 R6 R7"]),
        ("R5 +0.45 R6 +0.45 R7 +0.4 K9 B9 +0.4 O9", ["K9 B9 O9", "R5 R6 R7"]),
        ("R5 R6 +0.9 R7", ["R5 R6 R7"]),
        ("R5 R6 +2 R7", ["R5 R6", "R7"]),
        ("R1 R2 R3 +0.8 R4 R5 R6", ["R1 R2 R3", "R4 R5 R6"]),
        ("K8 K9 K10 K12", ["K8 K9 K10 K12"]),
        ("K8 K9 K10 K12 +0.8 R12 O12 B12", ["K8 K9 K10 K12", "R12 O12 B12"]),
    ],
)
def test_where_one_row_ends(laid, expected):
    assert rows(look("", laid)) == expected


def test_a_tile_that_was_accepted_by_itself_joins_the_meld_that_it_touches():
    tiles = parse_tiles("K7 K8 K9 K10")
    assert best_groupings(tiles, [0.1] * 3, edition(), [(0, 3), (3, 4)]) == ((4,),)
    assert best_groupings(parse_tiles("K7 K8 K9 B2"), [0.1] * 3, edition(), [(0, 3), (3, 4)]) == ((3, 4),)


def test_melds_that_touch_earn_a_hint():
    found = look("R5 R6 R7", "R5 R6 R7 K9 B9 O9")
    assert said(found) == "played K9 B9 O9"
    assert "leave a gap" in found.hints[0]


def test_an_opening_laid_against_an_old_meld_does_not_use_the_table():
    assert said(look("R7 R8 R9", "R7 R8 R9 R10 R11 R12", opened=False)) == "played R10 R11 R12"


def test_a_joker_between_two_melds_goes_where_it_makes_the_opening():
    assert said(look("", "K1 K2 K3 J O7 O8 O9", opened=False)).startswith("played")


def _curved(at):
    angle = (at.x - 300) / 400
    return Place(300 + 400 * math.sin(angle), at.y + 400 * (1 - math.cos(angle)), at.width, at.height, angle)


LAYOUTS = {
    "curved": _curved,
    "staggered": lambda at: replace(at, y=at.y + 18 * (round(at.x / WIDTH) % 2)),
    "some upside down": lambda at: replace(at, angle=math.pi * (round(at.x / WIDTH) % 2)),
    "touching above": lambda at: replace(at, y=300 + (at.y - 300) * 0.47, x=at.x + (at.y - 300) / 8),
    "one crosswise": lambda at: replace(at, angle=math.pi / 2 * (at.x == 300 or 370 < at.x < 390)),
    "sideways": lambda at: Place(at.y, at.x, at.width, at.height, math.pi / 2),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_rows_as_people_lay_them(layout):
    found = look("", reading("R4 R5 R6 R7 R8 / K9 B9 O9 R9", LAYOUTS[layout]))
    assert said(found).startswith("played")
    assert sorted(map(len, found.table)) == [4, 5]


def test_rows_are_cut_by_the_rules_in_force():
    laid = "R12 R13 R1 K1 K2 K3"
    assert said(look("", laid)) == "invalid_meld"
    assert rows(look("", laid, rules=edition().override(one_after_thirteen=True))) == [
        "K1 K2 K3",
        "R12 R13 R1",
    ]

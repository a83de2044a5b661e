from dataclasses import replace

import pytest

from scoring import edition
from tests.vision.tabletop import question, reading
from vision.table.standing_racks import without_racks
from vision.verdict.assessment import RackQuestion
from vision.verdict.racks import weigh_rack

MELDS = "R5 R6 R7 / K9 B9 O9"


def rack(view):
    known = tuple(placed for row in question(MELDS).table for placed in row)
    found = weigh_rack([reading(view)], RackQuestion(known, edition(), 100))
    return " ".join(map(str, sorted(placed.tile for placed in found.rack))), found.sure


@pytest.mark.parametrize(
    "view",
    [
        MELDS + " / R5 _ J _ K1",
        "/ / K1 J R5",
        "_ _ _ _ _ _ O9 B9 K9 / K1 J R5 / / R5 R6 R7",
        "+0.6 R5 R6 R7 / K9 B9 +0.7 O9 / K1 / J / R5",
        "R5 O6 R7 / K9 B9 O9 / K1 J R5",
    ],
    ids=["melds stay", "melds swept away", "melds pushed aside", "melds jostled", "a meld misread"],
)
def test_the_new_tiles_are_the_rack(view):
    assert rack(view) == ("K1 R5 J", True)


def test_only_a_doubt_that_changes_the_score_is_raised():
    assert rack(MELDS + " / O4|R4:0.4") == ("O4", True)
    assert rack(MELDS + " / O6|O9:0.4") == ("O6", False)


def test_a_rack_laid_where_the_melds_were_is_all_rack():
    assert rack("K13~ B12") == ("K13 B12", True)
    assert rack("/ / / R5 R6 R7 K13") == ("K13 R5 R6 R7", True)


def test_a_meld_that_was_pushed_apart_is_asked_about():
    assert not rack("/ K9 B9 O9 / R5 R6 _ _ _ R7 / O1")[1]


def test_leftovers_that_were_swept_into_the_pool_are_not_counted_twice():
    known = tuple(placed for row in question(MELDS + " / R5").table for placed in row)
    asked = RackQuestion(known, edition(), 100, ignored=known[-1:])
    found = weigh_rack([reading(MELDS + " / / / R5|O6:0.01")], asked)
    assert ([str(placed.tile) for placed in found.rack], found.sure) == (["R5"], True)


@pytest.mark.parametrize("standing", ["B13 O3~", "O9~ / B13 O3"])
def test_a_nearly_empty_rack_at_the_edge_is_no_part_of_the_table(standing):
    def to_the_edge(at):
        return replace(at, y=1310 + (at.y - 300) * 0.3)

    table, rack = reading(MELDS), reading(standing, to_the_edge)
    assert without_racks(replace(table, tiles=(*table.tiles, *rack.tiles)), ()).tiles == table.tiles

from dataclasses import replace

import numpy as np
import pytest

from scoring import edition
from tests.vision.tabletop import SIZE, Game, reading
from vision.verdict.assessment import RackQuestion
from vision.verdict.rack_photo import rack_in_photo

BLANK = np.zeros((*SIZE[::-1], 3), np.uint8)
MELDS = "R5 R6 R7 / K9 B9 O9"


def told(found):
    return " ".join(map(str, sorted(placed.tile for placed in found.rack))), found.sure


def rack(view, melds=MELDS):
    game = Game(melds)
    known = tuple(placed for row in game.question.table for placed in row)
    return told(game.see(view, question=RackQuestion(known, edition(), 100)))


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
    assert rack(MELDS + " / / / R5|O6:0.01", MELDS + " / R5") == ("R5", True)


def test_an_unfit_picture_shows_no_rack():
    assert rack(replace(reading(MELDS + " / K1"), flaw="too dark")) == ("", False)


class TestInAPhoto:
    @staticmethod
    def from_a_chair(table_scale):
        def move(at):
            scale = table_scale if at.y == 300 else 1
            return replace(at, x=300 + (at.x - 300) * scale, width=at.width * scale, height=at.height * scale)

        return rack_in_photo(BLANK, reading("R5 R6 R7 R8 R9 / K1 B7 O3 / J R13", move), edition())

    def test_the_table_behind_is_left_out(self):
        assert told(self.from_a_chair(0.45)) == ("K1 B7 O3 R13 J", True)

    def test_a_row_that_is_only_a_little_smaller_is_asked_about(self):
        assert not self.from_a_chair(0.68).sure

    def test_a_row_that_seems_to_go_on_is_doubted(self):
        (doubt,) = rack_in_photo(BLANK, reading("K1 B7 O3 ?"), edition()).doubts
        assert doubt.message == "the rack seems to go on beyond orange 3: show all of it"
        assert rack_in_photo(BLANK, reading("K1 B7 O3 #"), edition()).sure

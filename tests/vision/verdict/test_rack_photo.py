from dataclasses import replace

import numpy as np
import pytest

from scoring import edition
from tests.vision.tabletop import SIZE, reading
from vision.verdict.rack_photo import rack_in_photo

BLANK = np.zeros((*SIZE[::-1], 3), np.uint8)


def told(found):
    return " ".join(map(str, sorted(placed.tile for placed in found.rack))), found.sure


@pytest.mark.parametrize(("rival", "sure"), [("R6", True), ("O9", False)])
def test_only_a_doubt_that_changes_the_score_is_raised(rival, sure):
    assert told(rack_in_photo(BLANK, reading(f"O6|{rival}:0.4"), edition())) == ("O6", sure)


def test_an_unfit_picture_shows_no_rack():
    assert told(rack_in_photo(BLANK, replace(reading("K1"), flaw="too dark"), edition())) == ("", False)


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

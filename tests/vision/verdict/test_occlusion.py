from dataclasses import replace

import numpy as np
import pytest

from scoring.record.layout import Place
from tests.vision.tabletop import SIZE, Game, hands, look, place, reading, said
from vision.tiles.observation import Cover

TABLE = "R5 R6 R7 / K9 B9 O9"
ARM = Place(1200, SIZE[1] - 250, 120, 500, 0)
HAND_AT_THE_EDGE = Place(1200, SIZE[1] - 100, 140, 200, 0)
CUP = Place(1200, 700, 130, 130, 0)


def test_a_hidden_tile_is_still_there():
    found = look(TABLE, "R5 # # / K9 B9 O9")
    assert (said(found), found.obstructed) == ("unsure: drew", True)
    assert [placed.hidden for row in found.table for placed in row].count(True) == 2


def test_a_tile_that_is_laid_and_then_hidden_is_still_there():
    game = Game(TABLE)
    game.see("R5 R6 R7 R8 / K9 B9 O9")
    assert said(game.see("R5 R6 R7 # / K9 B9 O9")) == "unsure: played R8"


def test_a_tile_that_has_gone_does_not_come_back_under_a_hand():
    game = Game("R5 R6 R7 R8")
    game.see("R5 R6 R7")
    assert said(game.see("R5 R6 R7 #")) == "unsure: tile_removed"


@pytest.mark.parametrize("covered", ["R5 R6 # / K9 B9 O9", "R5 R6 R7 # / K9 B9 O9"])
def test_what_stays_covered_after_an_overrule_is_not_asked_about_again(covered):
    game = Game(TABLE)
    for _ in range(2):
        assert said(game.see(covered)) == "unsure: drew"
    game.accept(game.see(covered))
    assert said(game.see(covered + " R9")) == "played R9"


def test_an_overrule_holds_on_an_empty_table():
    game, seen = Game(""), reading("", hidden=[ARM])
    assert said(game.see(seen)) == "unsure: drew"
    game.accept(game.see(seen))
    assert said(game.see(seen)) == "drew"
    game.see("")
    assert said(game.see(seen)) == "unsure: drew"


@pytest.mark.parametrize("thing", [HAND_AT_THE_EDGE, CUP])
@pytest.mark.parametrize(
    ("after", "expected"), [(TABLE, "drew"), (TABLE + " R9", "played R9"), (TABLE + " R3", "invalid_meld")]
)
def test_a_thing_that_hides_no_tile_is_no_reason_to_wait(thing, after, expected):
    assert said(look(TABLE, reading(after, hidden=[thing]))) == expected


def test_nor_is_one_beside_a_meld_that_nothing_can_be_added_to():
    assert said(look("K9 B9 O9 R9", "K9 B9 O9 R9 #")) == "drew"


def test_no_new_tile_lies_under_what_came_where_no_arm_has_been():
    def watched(*visited):
        game = Game(TABLE)
        return [said(game.see("R5 R6 R7 # / K9 B9 O9", hands=hands(some))) for some in (visited, ())]

    assert watched(CUP) == ["drew"] * 2
    assert watched(place(3)) == ["unsure: drew"] * 2


def test_an_arm_may_hide_a_play_or_a_moved_tile():
    assert said(look(TABLE, reading(TABLE, hidden=[ARM]))) == "unsure: drew"
    assert said(look(TABLE, reading("R5 R6 R7", hidden=[ARM]))) == "unsure: tile_removed"


def test_so_may_one_that_comes_in_over_a_rack():
    rack = Place(ARM.x, SIZE[1] - 40, 400, 80, 0)
    game = Game(reading(TABLE, hidden=[rack]))
    assert said(game.see(reading(TABLE, hidden=[rack]))) == "drew"
    assert said(game.see(reading(TABLE, hidden=[rack, ARM]))) == "unsure: drew"


def test_so_may_one_that_runs_beside_the_pictures_edge():
    arm = Place(SIZE[0] - 400, SIZE[1] - 160, 800, 140, 0)
    assert said(look(TABLE, reading(TABLE, hidden=[arm]))) == "unsure: drew"


def test_half_a_thirteen_is_not_a_one():
    assert said(look("R11 R12 R13", "R11 R12 R1|R13:0.01~")) == "drew"


def test_half_a_black_five_is_not_a_blue_one():
    assert said(look("B4 B5 B6", "B4 K5|B5:0.001~ B6")).startswith("unsure")


def test_tiles_seen_in_part_make_no_sure_foul():
    assert not look("R10 R11 R12 R13 / K13 B13 O13", "R10 R11 R12 / K13 B13 O13 R1~").sure
    assert not look("", "K13 B1~ R1~").sure
    assert not look("", "R1~ K1~ B1~", opened=False).sure


def test_a_tile_that_the_networks_miss_is_still_there():
    assert said(look(TABLE, "R5 R6 ? / K9 B9 O9")) == "drew"
    assert said(look("R1 R2 R3", "R1 R2 ? / R3 K3 B3")) == "played K3 B3 R3"


def test_a_short_row_may_go_on_under_something():
    assert said(look("", "K1 K2 #")) == "unsure: invalid_meld"
    assert said(look("", "K1 K2 ?")) == "unsure: invalid_meld"
    assert said(look("", reading("K1 K2", lambda at: replace(at, x=at.x - 280)))) == "unsure: invalid_meld"
    assert said(look("", "K1 B2 O7 #")) == "invalid_meld"


def test_a_tile_that_its_meld_cannot_spare_is_called_taken_only_from_a_plainly_bare_place():
    def nearly_bare(text):
        seen = reading(text)
        seen.ground.chances[:] = 0.92 * seen.ground.chances + (0, 0, 0.08, 0)
        return seen

    assert said(look("R5 R6 R7 R8", nearly_bare("R5 R6 R7"))) == "tile_removed"
    assert said(look("R5 R6 R7", nearly_bare("R5 R6"))) == "unsure: invalid_meld tile_removed"
    assert said(look("R5 R6 R7", "R5 R6")) == "invalid_meld tile_removed"


def test_the_corner_of_a_sheet_of_paper_is_no_arm():
    corner = Place(1400, SIZE[1] + 100, 640, 640, np.pi / 4)
    assert said(look(TABLE, reading(TABLE, hidden=[corner]))) == "drew"


def test_an_opening_that_a_hand_covers_most_of_is_not_too_low():
    assert said(look("", "B9 # #", opened=False)).startswith("unsure")


def test_an_arm_that_was_seen_to_stop_is_there_though_it_hardly_shows():
    plain = reading(TABLE, hidden=[ARM])
    rows, columns = np.nonzero(plain.ground.chances[..., Cover.HIDDEN])
    plain.ground.chances[rows, columns] = (0.8, 0, 0, 0.2)
    arm = hands([ARM], resting=[ARM])
    assert [said(Game(TABLE).see(plain, hands=seen)) for seen in (None, arm)] == ["drew", "unsure: drew"]


def test_a_gap_too_narrow_for_a_tile_excuses_no_foul():
    seen = reading("R5 R6 R8 +0.8 K9 B9 O9")
    ground = seen.ground.with_cover(place(3), Cover.TILE)
    assert said(look("K9 B9 O9", replace(seen, ground=ground))) == "invalid_meld"


def test_a_short_row_is_no_foul_if_a_tile_may_have_been_missed_a_little_apart_from_it():
    assert said(look("", "K1 K2 +0.5 _")) == "invalid_meld"
    assert said(look("", "K1 K2 +0.5 ?")) == "unsure: invalid_meld"

import cmath
from dataclasses import replace

import pytest

from scoring import parse_tile
from scoring.record.layout import Place, mended
from tests.vision.tabletop import Room, look, place, question, reading, said
from vision.table.scenery import Ground
from vision.verdict.assessment import Settled
from vision.verdict.weighing import weigh

TABLE = "R5 R6 R7 / K9 B9 O9"


@pytest.mark.parametrize(
    ("after", "expected"),
    [
        (TABLE, "drew"),
        ("R5 R6 R7 R8 / K9 B9 O9", "played R8"),
        ("K9 B9 O9 / R5 R6 R7", "drew"),
        ("R5 R6 R7 R8|R3:0.1 / K9 B9 O9", "played R8"),
        ("R5 R6 R7 R8|R3:0.4 / K9 B9 O9", "unsure: played R8"),
        ("R5 R6 R7 R3|R8:0.4 / K9 B9 O9", "unsure: played R8"),
        ("R5 R6 R7 R3|R8:0.05 / K9 B9 O9", "unsure: invalid_meld"),
        ("R5 R6 R7 R3|R8:0.002 / K9 B9 O9", "invalid_meld"),
        ("R5 R6 R7 O8|K8:0.4 / K9 B9 O9", "invalid_meld"),
        ("R5 O6|R6:0.3 R7 / K9 B9 O9", "drew"),
        ("R5 O6 R7 / K9 B9 O9", "invalid_meld tile_removed"),
        ("R5 R6 R7 / K9 B9 R9", "tile_removed"),
        ("R5 R6 R7", "tile_removed"),
        (TABLE + " / J|-:0.7", "drew"),
        (TABLE + " / J|-:0.42", "drew"),
        (TABLE + " / J|-:0.1", "unsure: drew"),
        (TABLE + " / J", "invalid_meld"),
    ],
)
def test_a_foul_needs_every_plausible_reading_and_a_play_a_clear_one(after, expected):
    assert said(look(TABLE, after)) == expected


def test_a_doubt_points_at_its_tile_and_a_persons_word_settles_it():
    after = "R5 R6 R7 R8|R3:0.45 / K9 B9 O9"
    (doubt,) = look(TABLE, after).doubts
    assert (doubt.place, [str(tile) for tile in doubt.choices]) == (place(3), ["R8", "R3"])
    assert said(look(TABLE, after, settled=(Settled(doubt.place, parse_tile("R8")),))) == "played R8"
    assert said(look(TABLE, after, settled=(Settled(doubt.place, parse_tile("R3")),))) == "invalid_meld"
    assert said(look(TABLE, after, settled=(Settled(doubt.place, None),))) == "drew"


def test_a_closer_second_reading_outweighs_the_first():
    readings = [reading("R5 R6 R7 R3|R8:0.45 / K9 B9 O9"), reading("R5 R6 R7 R8 / K9 B9 O9")]
    assert said(weigh(readings[:1], question(TABLE))) == "unsure: played R8"
    assert weigh(readings, question(TABLE)).table[0][-1].confidence > 0.8


def test_a_light_that_fools_the_reader_about_a_whole_row_is_no_foul():
    assert said(look("", "K3|B3:0.2 B4 K5|B5:0.15 K6|B6:0.2")) == "unsure: invalid_meld"


def test_too_many_doubts_to_search_are_unsure():
    blurred = " / ".join(f"K{n}|B{n}:0.4 O{n + 2}|R{n + 2}:0.4" for n in range(1, 8))
    assert not look("", blurred).sure


def test_a_third_copy_is_a_misreading_and_never_a_foul():
    twice = "R5 R6 R7 / R5 K5 B5 / O2 O3 O4"
    assert said(look(twice, twice + " R5|O5:0.1")) == "played O5"
    assert said(look(twice, twice + " R5")).startswith("unsure")


def test_tiles_keep_their_ids_when_they_move():
    asked = question(TABLE)
    found = weigh([reading("/ / K9 B9 O9 R9 / R5 R6 R7")], asked)
    ids = {str(placed.tile): placed.id for row in found.table for placed in row}
    assert ids == {str(placed.tile): placed.id for row in asked.table for placed in row} | {"R9": 1000}


@pytest.mark.parametrize("after", ["R5 O6 R7 R8", "/ / R5 O6 R7 R8"])
def test_a_correction_lasts_though_the_camera_repeats_its_mistake(after):
    asked = question("R5 O6 R7")
    asked = replace(asked, table=mended(asked.table, {asked.table[0][1].id: parse_tile("R6")}))
    assert said(weigh([reading(after)], asked)) == "played R8"


def test_an_overruled_row_is_no_foul_until_it_changes():
    assert said(look("R5 R7 R9", "R5 R7 R9 / K1 K2 K3")) == "played K1 K2 K3"
    assert said(look("R5 R7 R9", "R5 R7 R9 R11")) == "invalid_meld"


def test_a_nudged_camera_leaves_tiles_their_identity():
    def nudged(at):
        point = complex(at.x, at.y) * cmath.rect(1, 0.06) + (70 - 45j)
        return Place(point.real, point.imag, at.width, at.height, 0.06)

    before = "R5 R6 R7 R8 / K9 B9 O9 / K1 K2 K3"
    assert said(weigh([reading(before.replace("R6", "O6|R6:0.3"), nudged)], question(before))) == "drew"


def test_tiles_left_from_the_last_game_are_ignored_until_they_move():
    left = tuple(question("/ / K1 B7").table[0])
    assert said(look(TABLE, TABLE + " / K1 B7", ignored=left)) == "drew"
    assert said(look(TABLE, TABLE + " / _ _ _ K1 B7", ignored=left)) == "invalid_meld"


class TestHidden:
    def test_a_hidden_tile_is_still_there(self):
        found = look(TABLE, "R5 _ _ / K9 B9 O9", Room(covered=[(1, 0), (2, 0)]))
        assert (said(found), found.obstructed) == ("unsure: drew", True)
        assert [placed.hidden for row in found.table for placed in row].count(True) == 2

    def test_a_tile_that_stays_hidden_after_an_overrule_is_not_asked_about_again(self):
        cup = Room(covered=[(2, 0)])
        asked = replace(question(TABLE), table=look(TABLE, "R5 R6 / K9 B9 O9", cup).table)
        assert said(weigh([reading("R5 R6 / K9 B9 O9 R9")], asked, cup)) == "played R9"

    def test_half_a_thirteen_is_not_a_one(self):
        assert said(look("R11 R12 R13", "R11 R12 R1|R13:0.01~")) == "drew"

    def test_half_a_black_five_is_not_a_blue_one(self):
        assert said(look("B4 B5 B6", "B4 K5|B5:0.001~ B6")).startswith("unsure")

    def test_tiles_seen_in_part_make_no_sure_foul(self):
        assert not look("R10 R11 R12 R13 / K13 B13 O13", "R10 R11 R12 / K13 B13 O13 R1~").sure
        assert not look("", "K13 B1~ R1~").sure
        assert not look("", "R1~ K1~ B1~", opened=False).sure

    def test_a_missed_tile_is_not_taken_for_its_twin(self):
        assert (
            said(look("R1 R2 R3", "R1 R2 / R3 K3 B3", Room([(2, 0)], unchanged=[(2, 0)])))
            == "played K3 B3 R3"
        )

    def test_a_moved_tile_may_be_under_any_new_thing(self):
        assert said(look("R1 R2 R3 R4", "R1 R2 R3", Room(covered=[(10, 3)]))) == "unsure: tile_removed"

    def test_a_short_row_may_go_on_under_something(self):
        assert said(look("", "K1 K2", Room(covered=[(2, 0)]))) == "unsure: invalid_meld"
        assert (
            said(look("", "K1 K2", Room(covered=[(2, 0)], ground=Ground.OUTSIDE))) == "unsure: invalid_meld"
        )
        assert said(look("", "K1 B2 O7", Room(covered=[(3, 0)]))) == "invalid_meld"

    def test_an_arm_may_hide_a_play_or_a_moved_tile(self):
        assert said(look(TABLE, TABLE, Room(arm=(9, 3)))) == "unsure: drew"
        assert said(look(TABLE, "R5 R6 R7", Room(arm=(9, 3)))) == "unsure: tile_removed"

    def test_a_tile_that_the_networks_miss_in_an_unchanged_picture_is_still_there(self):
        assert said(look(TABLE, "R5 R6 / K9 B9 O9", Room(covered=[(2, 0)], unchanged=[(2, 0)]))) == "drew"

    @pytest.mark.parametrize(
        ("before", "after", "foul"),
        [
            ("R5 R6 R7 R8 / K2 B2 O2", "R5 R6 R7 / K2 B2 O2", "tile_removed"),
            ("R5 R6 R7 J / K2 B2 O2 / B9 B10 B11", "R5 R6 R7 / K2 B2 O2 / B9 B10 B11 J B13", "joker_misused"),
        ],
    )
    def test_a_faint_mark_excuses_a_foul_only_where_a_tile_would_mend_it(self, before, after, foul):
        def marked(spot):
            return said(look(before, after, Room(unchanged=[(0, 0)], marked=[spot]), rules="rummy-o"))

        assert (marked((3, 1)), marked((-1, 0))) == (foul, f"unsure: {foul}")

    def test_no_foul_is_called_while_an_arm_is_over_the_table(self):
        assert said(look("R5 R6 R7", "R5 R6 R7 / K6 K7")) == "invalid_meld"
        assert said(look("R5 R6 R7", "R5 R6 R7 / K6 K7", Room(arm=(9, 5)))) == "unsure: invalid_meld"


class TestRevising:
    @pytest.mark.parametrize("misread", ["J", "O9"])
    def test_a_sure_misreading_is_asked_about_if_its_place_has_not_changed(self, misread):
        assert said(look(f"K9 B9 {misread}", "K9 B9 R9", Room(unchanged=[(0, 0)]))) == "tile_removed"
        assert said(look(f"K9 B9 {misread}", "K9 B9 R9", Room(unchanged=[(2, 0)]))) == "unsure: drew"

    def test_a_sure_misreading_is_mended_on_a_persons_word(self):
        assert said(look("K9 B9 O9", "K9 B9 R9", settled=(Settled(place(2), parse_tile("R9")),))) == "drew"

    def test_an_accepted_phantom_is_struck_out_and_nobody_is_blamed(self):
        found = look("R5 R6 R7 J|-:0.42", "R5 R6 R7", Room(unchanged=[(3, 0)]))
        assert (said(found), [revision.tile for revision in found.revisions]) == ("drew", [None])

    def test_a_shaky_tile_is_mended_when_it_is_seen_clearly(self):
        found = look("K9 B9 O9|R9:0.4", "K9 B9 R9")
        assert (said(found), [str(revision.tile) for revision in found.revisions]) == ("drew", ["R9"])

    def test_it_is_asked_about_if_its_place_alone_has_changed(self):
        assert said(look("R5 R6 J|R7:0.3", "R5 R6 R7", Room(unchanged=[(0, 0), (1, 0)]))) == "unsure: drew"

    def test_a_joker_that_was_fairly_sure_is_not_written_off_as_the_tile_that_replaced_it(self):
        word = Settled(place(2), parse_tile("R7"))
        assert said(look("R5 R6 J|R9:0.1", "R5 R6 R7", settled=(word,))) == "tile_removed"

    def test_one_that_was_fairly_sure_is_asked_about(self):
        assert said(look("K9 B9 O9|R9:0.1", "K9 B9 R9")) == "unsure: drew"
        word = Settled(place(2), parse_tile("R9"))
        assert said(look("K9 B9 O9|R9:0.1", "K9 B9 R9", settled=(word,))) == "drew"

    def test_a_revision_that_spoils_a_meld_needs_the_same_picture_and_is_asked_about(self):
        assert said(look("R5 R6|O6:0.4 R7", "R5 O6 R7", Room(unchanged=[(1, 0)]))) == "unsure: drew"
        assert said(look("R5 R6|O6:0.4 R7", "R5 O6 R7")) == "invalid_meld tile_removed"

    def test_a_poorly_read_tile_that_is_pocketed_is_not_written_off(self):
        assert said(look("R5 R6 R7 R8|R3:0.4", "R5 R6 R7")) == "unsure: drew"

from dataclasses import replace

import pytest

from scoring import parse_tile
from scoring.record.layout import mended
from tests.vision.tabletop import Game, look, place, reading, said
from vision.table.evidence import merged
from vision.verdict.assessment import Settled

TABLE = "R5 R6 R7 / K9 B9 O9"


@pytest.mark.parametrize(
    ("after", "expected"),
    [
        (TABLE, "drew"),
        ("R5 R6 R7 R8 / K9 B9 O9", "played R8"),
        ("K9 B9 O9 / R5 R6 R7", "drew"),
        ("R4 R5 R6 R7 / K9 B9 O9", "played R4"),
        ("R5 R6 R7 R8|R3:0.1 / K9 B9 O9", "played R8"),
        ("R5 R6 R7 R8|R3:0.45 / K9 B9 O9", "unsure: played R8"),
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
        (TABLE + " / J|-:0.05", "unsure: drew"),
        (TABLE + " / J", "invalid_meld"),
    ],
)
def test_a_foul_needs_every_plausible_reading_and_a_play_a_clear_one(after, expected):
    game = Game(TABLE)
    assert [said(game.see(after)) for _ in range(3)] == [expected] * 3, "looking again makes nothing surer"


def test_a_doubt_points_at_its_tile_and_a_persons_word_settles_it():
    after = "R5 R6 R7 R8|R3:0.45 / K9 B9 O9"
    (doubt,) = look(TABLE, after).doubts
    assert (doubt.place, [str(tile) for tile in doubt.choices]) == (place(3), ["R8", "R3"])
    assert doubt.message == "is this red 8 or red 3?"
    assert said(look(TABLE, after, settled=(Settled(doubt.place, parse_tile("R8")),))) == "played R8"
    assert said(look(TABLE, after, settled=(Settled(doubt.place, parse_tile("R3")),))) == "invalid_meld"
    assert said(look(TABLE, after, settled=(Settled(doubt.place, None),))) == "drew"


def test_a_doubt_that_was_overruled_does_not_come_back_while_the_tile_looks_the_same():
    game, after = Game(TABLE), "R5 R6 R7 R3|R8:0.3 / K9 B9 O9"
    game.accept(found := game.see(after))
    assert [said(found), said(game.see(after)), said(game.see(after))] == [
        "unsure: played R8",
        "drew",
        "drew",
    ]


def test_a_word_puts_a_tile_where_the_picture_shows_none():
    assert said(look(TABLE, TABLE, settled=(Settled(place(3), parse_tile("R8")),))) == "played R8"


def test_a_closer_second_reading_outweighs_the_first():
    quick, close = reading("R5 R6 R7 R3|R8:0.45 / K9 B9 O9"), reading("R5 R6 R7 R8 / K9 B9 O9")
    assert (said(look(TABLE, quick)), said(look(TABLE, merged(quick, close)))) == (
        "unsure: played R8",
        "played R8",
    )


@pytest.mark.parametrize(("last", "tiles"), [("R8", 7), ("R8|-:0.2", 6)])
def test_a_second_reading_that_misses_a_tile_counts_only_against_a_doubtful_one(last, tiles):
    quick = reading(f"R5 R6 R7 {last} / K9 B9 O9")
    assert len(merged(quick, reading(TABLE)).tiles) == tiles


def test_a_light_that_fools_the_reader_about_a_whole_row_is_no_foul():
    assert said(look("", "K3|B3:0.2 B4 K5|B5:0.15 K6|B6:0.2")) == "unsure: invalid_meld"


def test_too_many_doubts_to_search_are_unsure():
    blurred = " / ".join(f"K{n}|B{n}:0.4 O{n + 2}|R{n + 2}:0.4" for n in range(1, 8))
    assert not look("", blurred).sure


def test_a_third_copy_is_a_misreading_and_never_a_foul():
    twice = "R5 R6 R7 / R5 K5 B5 / O2 O3 O4"
    assert said(look(twice, twice + " R5|O5:0.2")) == "played O5"
    assert said(look(twice, twice + " R5")).startswith("unsure")


@pytest.mark.parametrize("after", ["R5 O6 R7 R8", "/ / R5 O6 R7 R8"])
def test_a_correction_lasts_though_the_camera_repeats_its_mistake(after):
    game = Game("R5 O6 R7")
    table = game.question.table
    game.question = replace(game.question, table=mended(table, {table[0][1].id: parse_tile("R6")}))
    assert [said(game.see(after)) for _ in range(2)] == ["played R8"] * 2


def test_an_overruled_row_is_no_foul_until_it_changes():
    assert said(look("R5 R7 R9", "R5 R7 R9 / K1 K2 K3")) == "played K1 K2 K3"
    assert said(look("R5 R7 R9", "R5 R7 R9 R11")) == "invalid_meld"


def test_an_unfit_picture_is_a_doubt_that_gives_its_cause_and_changes_nothing():
    game = Game(TABLE)
    found = game.see(replace(reading(""), flaw="too dark"))
    assert (said(found), found.doubts[0].message, found.table) == (
        "unsure: drew",
        "too dark",
        game.question.table,
    )
    assert said(game.see(TABLE)) == "drew"


def test_the_inks_of_accepted_tiles_tell_red_from_orange():
    def inked(text):
        seen = reading(text)
        inks = [(0.1, 0.55, 0.95) if one.place.y > 300 else (0.15, 0.15, 0.8) for one in seen.tiles]
        return replace(
            seen, tiles=tuple(replace(one, ink=ink) for one, ink in zip(seen.tiles, inks, strict=True))
        )

    table, after = "R5 R6 R7 / O1 O2 O3", "R5 R6 R7 / O1 O2 O3 R4|O4:0.4"
    assert (said(look(table, after)), said(look(table, inked(after)))) == ("unsure: played O4", "played O4")


class TestRevising:
    def test_a_shaky_tile_is_mended_when_it_is_seen_clearly(self):
        found = look("K9 B9 O9|R9:0.4", "K9 B9 R9")
        assert (said(found), [str(revision.tile) for revision in found.revisions]) == ("drew", ["R9"])

    def test_also_if_it_has_been_moved(self):
        assert said(look("K9 B9 O9|R9:0.4", "/ K9 B9 R9")) == "drew"

    def test_one_that_was_fairly_sure_is_asked_about(self):
        (doubt,) = look("K9 B9 O9|R9:0.03", "K9 B9 R9").doubts
        assert doubt.message == "is this red 9? I had taken it for orange 9"
        assert (
            said(look("K9 B9 O9|R9:0.03", "K9 B9 R9", settled=(Settled(place(2), parse_tile("R9")),)))
            == "drew"
        )

    def test_a_joker_is_not_written_off_as_the_tile_that_replaced_it(self):
        assert said(look("R5 R6 J|R9:0.1", "R5 R6 R7")) == "tile_removed"

    def test_a_revision_that_spoils_a_meld_is_asked_about(self):
        assert said(look("R5 R6|O6:0.4 R7", "R5 O6 R7")) == "unsure: drew"

    def test_a_tile_that_has_gone_is_asked_about_only_if_it_may_never_have_been_there(self):
        assert said(look("R5 R6 R7 R8|R3:0.4", "R5 R6 R7")) == "tile_removed"
        assert said(look("R5 R6 R7 R8|-:0.2", "R5 R6 R7")) == "unsure: drew"

    def test_a_joker_in_a_cloths_pattern_is_no_play(self):
        seen = reading("R5 R6 R7 J|-:0.02")
        bare = reading("R5 R6 R7").ground
        bare.chances[:] = 0.98 * bare.chances + 0.005
        assert said(look("R5 R6 R7", replace(seen, ground=bare))) == "drew"

    def test_a_phantom_is_struck_out_on_a_persons_word(self):
        found = look("R5 R6 R7 R8|-:0.2", "R5 R6 R7", settled=(Settled(place(3), None),))
        assert (said(found), [revision.tile for revision in found.revisions]) == ("drew", [None])

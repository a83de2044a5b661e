"""Face-up tiles that are not in play."""

from dataclasses import replace

import pytest

from tests.vision.tabletop import SIZE, WIDTH, Game, look, place, reading, said, tile_at

TABLE = "R5 R6 R7 / K9 B9 O9"
AREA = (0, 0, SIZE[0], 600)  # holds three lines


def with_the_third_line_at_the_edge(text, aspect):
    def move(at):
        return replace(at, y=SIZE[1] - 50, height=WIDTH * aspect) if at.y > 500 else at

    return reading(text, move)


@pytest.mark.parametrize("rack", ["K1 B7 O3 R13", "K1 K2 K3", "B13"])
def test_tiles_standing_on_a_rack_at_the_edge_are_no_part_of_the_table(rack):
    assert said(look(TABLE, with_the_third_line_at_the_edge(f"{TABLE} / {rack}", 0.9))) == "drew"


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        ("K1 B7 O3", "invalid_meld"),
        ("K1|K7:0.2 K2|K5:0.2 K3|K8:0.2", "played K1 K2 K3"),
        ("K7|K1:0.4 K5|K2:0.4 K3|K8:0.3", "unsure: played K1 K2 K3"),
        ("K7~ K5~ K3~", "unsure: drew"),
    ],
)
def test_a_doubtful_row_lying_at_the_edge_is_never_a_sure_draw(row, expected):
    assert said(look(TABLE, with_the_third_line_at_the_edge(f"{TABLE} / {row}", 1.4))) == expected


def test_a_half_hidden_row_that_was_at_the_edge_before_the_turn_is_a_rack():
    game = Game(with_the_third_line_at_the_edge(TABLE + " / K7~ K5~ K3~", 1.4))
    assert said(game.see(with_the_third_line_at_the_edge(TABLE + " / K7~ K5~ K3~ B1~", 1.4))) == "drew"


def facing(lower, upper="", rail=True):
    """A rack at the picture's foot, as a camera beside the table sees it: its tiles are not squat."""

    def move(at):
        return replace(at, y=SIZE[1] - {2: 93, 3: 145}[line]) if (line := (at.y - 300) // 120) > 1 else at

    rails = [replace(place(2), y=SIZE[1] - 45, width=8 * WIDTH, height=WIDTH)] * rail
    return reading(f"{TABLE} / {lower} / {upper}", move, rails)


class TestARackThatFacesTheCamera:
    @pytest.mark.parametrize("later", ["K7 B5 K3 B1", "K1 K2 K3"])
    def test_it_is_known_by_its_rail(self, later):
        assert said(Game(facing("K7 B5 K3")).see(facing(later))) == "drew"

    @pytest.mark.parametrize("upper", ["O2 R13", "O1 O2 O3"])
    def test_both_tiers_are_known_from_the_first_picture(self, upper):
        game = Game(facing("K7 B5 K3", "O2 R13 B8"))
        assert len(game.question.table) == 2
        assert said(game.see(facing("K7 B5 K3", upper))) == "drew"

    def test_it_is_remembered_when_its_rail_is_missed(self):
        assert said(Game(facing("K7 B5 K3")).see(facing("+0.5 B1 K3", rail=False))) == "drew"

    def test_one_whose_rail_never_shows_is_known_as_a_leftover(self):
        left = Game(facing("K7 B5 K3", rail=False)).question.table[-1]
        assert said(look(TABLE, facing("+0.5 B1 K3 O4 R2", rail=False), ignored=left)) == "drew"

    def test_a_meld_behind_it_is_played(self):
        assert said(Game(facing("K7 B5 K3")).see(facing("K7 B5 K3", "O1 O2 O3"))) == "played O1 O2 O3"

    def test_a_meld_that_is_laid_where_it_stood_is_played(self):
        assert said(Game(facing("K7 B5 K3")).see(facing("O1 O2 O3", rail=False))) == "played O1 O2 O3"


@pytest.mark.parametrize("shown", ["K7 B5 K3", "R5"])
def test_tiles_that_are_laid_in_front_of_an_old_stand_are_on_the_table(shown):
    assert said(Game(facing("")).see(facing(shown))) == "invalid_meld"


def test_a_discard_with_a_shadow_at_its_foot_is_on_no_rack():
    found = Game("", "okey-101").see(facing("K8 _ _ R2"))
    assert sorted(str(placed.tile) for placed in found.lone) == ["K8", "R2"]


def test_a_rack_that_is_tipped_over_where_it_stood_is_on_the_table():
    standing, lying = (
        with_the_third_line_at_the_edge(TABLE + " / K1 B7 O3", aspect) for aspect in (0.9, 1.4)
    )
    assert said(Game(standing).see(lying)) == "invalid_meld"


def test_odd_tiles_outside_the_play_area_do_not_count():
    assert said(look(TABLE, TABLE + " R9 / / K7 B2", area=AREA)) == "played R9"


@pytest.mark.parametrize(
    "after", [TABLE + " / / K1 K2 K3", "R5 R6 R7 / / / K9 B9 O9", "R5 R6 R7 / K9 B9 / / O9"]
)
def test_what_is_laid_or_moved_just_outside_the_play_area_has_to_be_moved_in(after):
    found = look(TABLE, after, area=AREA)
    assert found.doubts[0].message.endswith("move it in")


def test_a_meld_that_reaches_out_of_the_play_area_counts_whole():
    assert said(look("R5 R6 R7", "R5 R6 R7 R8 R9", area=(0, 0, 400, 600))) == "played R8 R9"


def test_tiles_left_from_the_last_game_are_ignored_until_they_move():
    left = Game("/ / K1 B7").question.table[0]
    assert said(look(TABLE, TABLE + " / K1 B7", ignored=left)) == "drew"
    assert said(look(TABLE, TABLE + " / _ _ _ K1 B7", ignored=left)) == "invalid_meld"


def test_a_tile_that_is_said_to_be_none_is_ignored_even_in_a_row():
    struck = Game("_ _ _ K1").question.table[0]
    assert said(look(TABLE, "R5 R6 R7 K1 / K9 B9 O9", ignored=struck)) == "drew"
    assert said(look(TABLE, "R5 R6 R7 R8 / K9 B9 O9", ignored=struck)) == "played R8"


def test_leftovers_that_the_belief_saw_before_they_were_ignored_are_not_missed():
    game = Game("")
    game.question = replace(game.question, ignored=game.see("K1 B7").table[0], next_id=2)
    assert said(game.see("K1 B7 / R5 R6 R7")) == "played R5 R6 R7"


def test_a_meld_laid_where_its_like_was_cleared_away_is_played():
    game = Game("", ignored=Game("B8 B9 B10").question.table[0])
    assert [said(game.see(laid)) for laid in ("B8 B9 B10", "", "B8 B9 B10")] == [
        "drew",
        "drew",
        "played B8 B9 B10",
    ]


def test_a_faint_reading_of_part_of_a_neighbour_keeps_no_tile_on_the_table():
    game = Game("K11 B11 O11")
    game.see("K11 B11 O11 K1")
    seen = reading("+0.5 K11 B11 O11")
    part = tile_at("K1|-:0.9~", place(3))
    assert said(game.see(replace(seen, faint=(part,)))) == "drew"

"""What a verdict says, and the corners of openings and locked jokers."""

from collections import Counter
from itertools import chain
from random import Random

import pytest

from benchmarks.speed.judging import KINDS
from scoring import InputError, edition, judge_turn, meld_value, parse_table, parse_tiles
from scoring.tiles import write_tiles
from scoring.turn.judge import judge_in_play

LOCKED = edition("xp").override(locked_jokers=True)
SABRA = edition("sabra")


def judge(before, after, rules=SABRA, opened=True):
    return judge_turn(parse_table(before), parse_table(after), rules, opened=opened)


def kinds(verdict):
    return [foul.kind for foul in verdict.fouls]


@pytest.mark.parametrize(
    ("row", "value"),
    [("J R5 R6", 15), ("R5 R6 J", 18), ("R9 J J", 30), ("R12 R13 J", 36), ("J J J", 39), ("J R6 R5", 18)],
)
def test_order_decides_what_a_joker_is_worth(row, value):
    assert meld_value(parse_tiles(row)) == value


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("K8 K9 K10 K12", "black 8 9 10 12 has a gap: 11 is missing"),
        ("K3 J K7", "black 3 joker 7 has a gap: 4, 5 and 6 are missing, and the joker fills only 1"),
        ("R3 R4", "red 3 4 is too short: a meld needs at least 3 tiles"),
        ("R12 R13 R1", "red 12 13 1 goes past 13: 1 never follows 13"),
        ("R13 J R2", "red 13 joker 2 goes past 13: 1 never follows 13"),
        ("R1 R2 R3 R4 R5 R6 R7 R8 R9 R10 R11 R12 R13 J", "goes past 13: a run has at most 13 tiles"),
        ("R1 R2 R3 R4 R5 R6 R8 R9 R10 R11 R12 R13", "has a gap: 7 is missing"),
        ("R2 R3 R4 R5 R6 R8 R9 R10 R11 R12 R13 R1", "goes past 13: 1 never follows 13"),
        ("R1 R12 R13", "goes past 13: 1 never follows 13"),
        ("R3 R4 R4 R5", "red 3 4 4 5 repeats a number: a run can have 4 only once"),
        ("R13 K13 K13", "red 13, black 13, black 13 repeats a colour: a group can have black only once"),
        ("R5 B5 K5 O5 J", "is too long: a group has at most 4 tiles, one of each colour"),
        ("R3 B4 R5", "has mixed colours: a run is all one colour, so blue 4 cannot go with the reds"),
        ("R6 B6 K9", "mixes numbers: a group is all one number, so black 9 cannot go with the 6s"),
        ("R1 B5 K9", "has mixed colours and numbers: a run is all one colour, and a group all one number"),
    ],
)
def test_an_invalid_meld_says_why(row, message):
    (foul,) = judge("O1 O2 O3", f"O1 O2 O3 / {row}").fouls
    assert foul.message.endswith(message)
    assert (write_tiles(foul.tiles), foul.row) == (row, 1)


def test_all_fouls_are_reported_each_with_its_tiles():
    verdict = judge("R1 R2 R3 R4", "R1 R2 R3 / K5 K6", opened=False)
    assert [(foul.kind, write_tiles(foul.tiles), foul.row) for foul in verdict.fouls] == [
        ("invalid_meld", "K5 K6", 1),
        ("tile_removed", "R4", None),
        ("opening_too_low", "K5 K6", 1),
        ("table_used_before_opening", "R1 R2 R3 R4", 0),
    ]
    assert verdict.fouls[1].message == "red 4 was taken from the table: put it back"


def test_a_low_opening_gives_its_points():
    assert judge("", "R8 R9 R10", opened=False).fouls[0].message == "your opening is 27, and needs 30"


def test_an_opening_is_not_too_low_only_because_a_row_needs_mending():
    assert kinds(judge("", "K10 K11 K13", opened=False)) == ["invalid_meld"]


def test_regrouping_the_table_needs_an_opening():
    verdict = judge("R1 R2 R3 R4 R5 R6", "R1 R2 R3 / R4 R5 R6", opened=False)
    assert kinds(verdict) == ["table_used_before_opening"]


def test_a_house_rule_allows_the_table_once_the_opening_is_laid():
    rules = SABRA.override(table_in_opening=True)
    assert judge("R1 R2 R3", "R1 R2 R3 R4 / K10 B10 O10", rules, opened=False).outcome == "played"
    assert "opening_too_low" in kinds(judge("R9 R10 R11", "R9 R10 R11 R12 / K9 B9 O9", rules, opened=False))


def test_the_opening_may_be_the_twin_of_a_meld_that_was_taken_apart():
    before = "R10 R11 R12 / B10 B11 B12 / K10 K11 K12 / R13 B13 K13"
    after = "R10 R11 R12 R13 / B10 B11 B12 B13 / K10 K11 K12 K13 / R13 B13 K13"
    assert judge(before, after, SABRA.override(table_in_opening=True), opened=False).outcome == "played"
    assert set(kinds(judge(before, after, opened=False))) == {"table_used_before_opening"}


def test_rows_that_are_no_melds_do_not_compete_for_the_tiles_of_an_opening():
    verdict = judge("R13 / K13", "R13 K13 / K13 R13", opened=False)
    assert set(kinds(verdict)) == {"invalid_meld", "table_used_before_opening"}


def test_one_played_tile_counts_in_only_one_of_the_opening_melds():
    rules = SABRA.override(table_in_opening=True)
    verdict = judge("R5 R6 R7 R8", "R6 R7 R8 / R5 B5 K5 / R3 R4 R5 / K1 K2 K3", rules, opened=False)
    assert verdict.fouls[0].message == "your opening is 21, and needs 30 in melds from your rack alone"


def test_a_scrambled_run_earns_one_hint_in_the_turn_that_it_is_laid():
    assert judge("", "O3 O5 O4").hints == ("orange 3 5 4 is a run, and is easier to read as orange 3 4 5",)
    assert judge("O3 O5 O4", "O3 O5 O4 / R3 R2 R1").hints == ()


@pytest.mark.parametrize(
    ("before", "after"),
    [
        pytest.param("R3 J R5 / K3 J K5", "R3 R4 R5 / K3 K4 K5 / B7 J J B10", id="two share a new meld"),
        pytest.param("R3 J R5 / K3 J K5", "R3 R4 R5 / K3 J K5 / B7 B8 J", id="one kept, one exchanged"),
        pytest.param("R3 J J R6", "R3 R4 R5 R6 / B7 B8 J / K1 K2 J", id="both of one meld exchanged"),
        pytest.param("R3 J R5", "R3 R4 R5 / B7 J J", id="a rack joker is one of the two"),
        pytest.param("R3 J R5 / R6 J R8", "R3 J R5 R6 J R8", id="two melds joined"),
        pytest.param("R3 J R5", "R5 J R3", id="seen from across the table"),
        pytest.param("R7 J J", "R7 J J R10", id="any reading may be kept"),
        pytest.param(
            "R3 J R5 / K1 K2 K3", "R3 R4 R5 / K1 K2 K3 / K1 K2 K3 J", id="the new meld is an old one's twin"
        ),
        pytest.param(
            "R3 J R5 / K1 K2 K3",
            "R3 R4 R5 / K1 K2 K3 K4 J / K1 B1 O1",
            id="the old meld's copy is the one that moved",
        ),
    ],
)
def test_locked_jokers_played_rightly(before, after):
    assert judge(before, after, LOCKED).fouls == ()


@pytest.mark.parametrize(
    ("before", "after", "message"),
    [
        ("J R5 R6", "R5 R6 J", "the joker in joker red 5 6 is locked: it must go on standing for red 4"),
        ("R2 R3 J", "R2 R3 R4 J", "the joker in red 2 3 joker is locked: it must go on standing for red 4"),
        (
            "R3 J R5 R6",
            "R3 J R5 / R6 B6 K6",
            "red 3 joker 5 6 must stay together, unless the joker is exchanged for red 4 from your rack",
        ),
        ("R3 J R5 / K1 K2 K3", "R3 R4 R5 / K1 K2 K3 K4 K5 J", "a new meld, not onto black 1 2 3"),
        ("R3 R4 R5 J / K6 K7 K8 K9", "R3 R4 R5 / K7 K8 K9 / R6 B6 K6 J", "besides the one that freed it"),
        (
            "R3 J J R6",
            "R3 R4 J R6 / K9 B9 J",
            "unless each of its jokers is exchanged for a tile from your rack",
        ),
        (
            "R4 B4 J / R4 B4 J",
            "R4 B4 K4 / R4 B4 J J",
            "the jokers in red 4, blue 4, joker cannot all be moved like this",
        ),
        ("R3 J R5 / R1 R2 R3 J", "R3 R4 R5 / R1 R2 R3 / K8 K9 J / B8 B9 J", "each needs its own tile"),
    ],
)
def test_a_misused_joker_says_why(before, after, message):
    verdict = judge(before, after, LOCKED)
    assert kinds(verdict) == ["joker_misused"]
    assert message in verdict.fouls[0].message


def test_a_joker_is_not_blamed_for_what_another_foul_says():
    assert kinds(judge("R3 J R5", "R3 R4 R5", LOCKED)) == ["tile_removed"]
    assert kinds(judge("R3 J R5", "R3 J R5 R9", LOCKED)) == ["invalid_meld"]
    assert kinds(judge("J R5 R6", "R5 R6 J / K1 K2", LOCKED)) == ["invalid_meld", "joker_misused"]


@pytest.mark.parametrize(
    ("after", "named"), [("R5 R5 R5", r"3 copies of red 5 \(R5\), and the set has 2"), ("J J J", "3 jokers")]
)
def test_too_many_copies_are_an_error_and_no_foul(after, named):
    with pytest.raises(InputError, match=named):
        judge("", after)


def test_an_overruled_row_is_no_foul_in_play_until_it_changes():
    before = parse_table("R1 J R9 / J K5 K6")
    assert judge_in_play(before, parse_table("R9 J R1 / J K5 K6 K7"), LOCKED).outcome == "played"
    assert kinds(judge_in_play(before, parse_table("R1 J R9 R10 / J K5 K6"), LOCKED)) == ["invalid_meld"]
    assert kinds(judge_turn(before, before, LOCKED)) == ["invalid_meld"]


def test_a_misreading_with_many_copies_and_jokers_still_gets_a_verdict_in_play():
    before = parse_table("R3 J R5 / " * 3 + "R3 R4 R5 / " * 12)
    assert (
        judge_in_play(before, parse_table("R3 R4 R5 / " * 15 + "K1 K2 J / " * 3), LOCKED).outcome == "played"
    )
    assert judge_in_play(parse_table("J " * 13), parse_table("J J J / " * 9), LOCKED).played


@pytest.mark.parametrize("kind", KINDS)
def test_the_benchmark_judges_the_whole_set(kind):
    before, after, rules, opened = KINDS[kind](Random(0))
    old, new = Counter(chain(*before)), Counter(chain(*after))
    assert (old | new).total() == rules.tile_count == 160
    assert Counter(judge_turn(before, after, rules, opened=opened).played) == new - old


def test_each_locked_joker_has_its_own_reading_so_two_copies_of_a_tile_free_two():
    after = parse_table("K5 B5 R5 / K5 K6 K7 / J O1 O2 / J B11 B12")
    assert judge_turn(parse_table("B5 R5 J J"), after, edition("rummy-o")).fouls == ()

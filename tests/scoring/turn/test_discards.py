"""Turns of Okey 101, International and American, and runs with a 1 after 13."""

import pytest

from scoring import (
    InputError,
    Move,
    edition,
    is_meld,
    judge_turn,
    meld_value,
    parse_table,
    parse_tile,
    parse_tiles,
)
from scoring.tiles import write_tiles
from scoring.turn.judge import judge_in_play
from scoring.turn.laying import after_opening
from scoring.turn.meld_faults import why_no_meld
from scoring.turn.melds import stands_for, tidied

OKEY_101 = edition("okey-101").with_indicator(parse_tile("B2"))  # B3 is wild, and J is a plain blue 3
INTERNATIONAL, AMERICAN = edition("international"), edition("american")
HIGH_ONE = edition().override(one_after_thirteen=True)
FIVE_PAIRS = "K2 K2 / R3 R3 / O6 O6 / J J / K11 B3"


def judge(before, after, rules=OKEY_101, opened=True, **move):
    move = {key: parse_tile(value) if isinstance(value, str) else value for key, value in move.items()}
    return judge_turn(parse_table(before), parse_table(after), rules, opened=opened, move=Move(**move))


def said(*turn, **move):
    verdict = judge(*turn, **move)
    return " ".join(foul.kind for foul in verdict.fouls) or verdict.outcome


@pytest.mark.parametrize(
    ("row", "value"),
    [
        ("R12 R13 R1", 26),
        ("R1 R13 R12", 26),
        ("R12 R13 J", 26),
        ("J R13 R1", 26),
        ("R1 J J", 26),
        ("J J J", 39),
    ],
)
def test_a_one_may_end_a_run_and_counts_one_there(row, value):
    assert meld_value(parse_tiles(row), HIGH_ONE) == value


def test_a_one_after_thirteen_leads_nowhere():
    assert "it ends the run" in why_no_meld(parse_tiles("R13 R1 R2"), HIGH_ONE)
    assert "both 1s" in why_no_meld(parse_tiles("red 1 2 3 4 5 6 7 8 9 10 11 12 13 1"), HIGH_ONE)
    assert "13 is missing" in why_no_meld(parse_tiles("R11 R12 R1"), HIGH_ONE)
    assert not is_meld(parse_tiles("J red 2 3 4 5 6 7 8 9 10 11 12 13 1"), HIGH_ONE)
    assert write_tiles(tidied(parse_tiles("R1 R12 R13"), HIGH_ONE)) == "R12 R13 R1"


@pytest.mark.parametrize("name", ["rummy-o", "sabra", "official", "xp"])
def test_it_is_a_house_rule_for_the_older_editions(name):
    assert said("K11 K12 K13", "K11 K12 K13 K1", edition(name)) == "invalid_meld"
    assert said("K11 K12 K13", "K11 K12 K13 K1", edition(name).override(one_after_thirteen=True)) == "played"


def test_the_indicator_says_what_is_wild():
    assert [is_meld(row, OKEY_101) for row in parse_table("O7 B3 O9 / O7 J O9 / B2 J B4 / K3 J O3")] == [
        True,
        False,
        True,
        True,
    ]
    assert stands_for(parse_tiles("B2 B3 B4"), OKEY_101) == [{parse_tile("J")}]
    assert "the wild tile fills only 1" in why_no_meld(parse_tiles("O7 B3 O10"), OKEY_101)
    with pytest.raises(InputError, match="need the indicator"):
        judge("", "", edition("okey-101"))
    with pytest.raises(InputError, match="3 copies of blue 2"):
        judge("", "K2 B2 O2", discard="B2")


@pytest.mark.parametrize(
    ("after", "expected", "opening"),
    [
        ("R10 R11 R12 R13 / K9 B9 O9 / K10 O10 B3", "played", "melds"),
        ("R10 R11 R12 R13 / K9 B9 O9 / K9 O9 B3", "opening_too_low", None),
        (FIVE_PAIRS, "played", "pairs"),
        ("K2 K2 / R3 R3 / O6 O6 / J J", "opening_too_low", None),
        (f"{FIVE_PAIRS} / R7 R8 R9", "pair_misused", None),
        ("K2 K2 / R3 R3 / O6 O6 / R9 R9 / K11 J", "invalid_meld", None),
        ("K1 K2 K3 / K1 K2 K3 / O1 O2 O3 / O1 O2 O3 / R1 R2 R3 / R1 R2 R3 / K4 O4 R4", "played", "melds"),
        ("", "drew", None),
    ],
)
def test_openings_of_101(after, expected, opening):
    assert said("", after, opened=False) == expected
    assert judge("", after, opened=False).opening == opening


def test_a_whole_rack_needs_its_points_once_someone_has_opened():
    low = "K1 K2 K3 / K1 K2 K3 / O1 O2 O3 / O1 O2 O3 / R1 R2 R3 / R1 R2 R3 / K4 O4 R4"
    assert said("K9 K10 K11", f"K9 K10 K11 / {low}", opened=False) == "opening_too_low"
    assert judge("", low, opened=False, discard="B3").penalty == 0


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        ("R5 R6 R7", "R4 R5 R6 R7 R8", "played"),
        ("R5 R6 R7", "R5 R6 R7 R9", "invalid_meld"),
        ("R5 R6 R7 R8", "R5 R6 R7 / R8 K8 O8", "meld_rearranged"),
        ("R4 R5 R6 R7 R8", "R4 R5 R6 / R7 R8 R9", "meld_rearranged"),
        ("R5 R6 R7 R8", "R5 R6 R7", "tile_removed"),
        ("R5 R6 B3", "R5 R6 B3 R8", "played"),
        ("R5 R6 B3", "R3 B3 R5 R6", "meld_rearranged"),
        ("R5 R6 B3", "R5 R6 R7", "played"),
        ("R5 R6 B3", "R5 R6 R7 / K1 K2 B3", "played"),
        ("R5 R6 B3", "R4 R5 R6", "tile_removed"),
        ("R5 R6 B3", "R4 R5 R6 / K1 K2 B3", "meld_rearranged"),
        ("K9 O9 B3", "K9 O9 R9", "played"),
        ("K5 B3", "K5 K5", "played"),
        ("K5 B3", "K5 B3 K7", "pair_misused"),
        ("K5 K5", "K5 K5 / O8 O8", "played"),
        ("R5 R6 R7", "R5 R6 R7 / O8 O8", "pair_misused"),
        ("R5 R6 R7 / R5 R6 R7", "R5 R6 R7 R8 / R4 R5 R6 R7", "played"),
        ("R5 R6 R7 / R5 R6 R7 R8", "R5 R6 R7 R8 R9 / R4 R5 R6 R7", "played"),
    ],
)
def test_melds_are_added_to_and_never_rearranged(before, after, expected):
    assert said(before, after) == expected


def test_a_swap_is_for_those_who_have_opened():
    assert write_tiles(judge("R5 R6 B3", "R5 R6 R7").freed) == "B3"
    assert said("R5 R6 B3", "R5 R6 R7", opened=False) == "opening_too_low table_used_before_opening"
    assert said("R5 R6 B3", "R5 R6 R7", OKEY_101.override(swap_wild=False)) == "joker_misused"


def test_whoever_opened_with_pairs_only_adds_to_melds():
    table = f"{FIVE_PAIRS} / R5 R6 R7"
    assert said(table, f"{table} R8 / O9 O9", pairs=True) == "played"
    assert said(table, f"{table} / O9 O10 O11", pairs=True) == "pair_misused"


@pytest.mark.parametrize(
    ("table", "discard", "penalty"),
    [
        ("", "B3", 101),
        ("", "J", 0),
        ("R5 R6 R7", "R8", 101),
        ("R5 R6 R7", "R9", 0),
        ("B4 B5 B6", "J", 101),
        ("K9 B9 O9", "R9", 101),
        ("O7 B3 O9", "O8", 101),
        ("R5 R6 B3", "R3", 0),
        ("R11 R12 R13", "R1", 0),
        ("K5 B3", "K6", 0),
    ],
)
def test_a_wasteful_discard_costs_101_unless_it_is_the_last(table, discard, penalty):
    verdict = judge(table, table, discard=discard)
    assert (verdict.outcome, verdict.penalty, bool(verdict.penalty_reason)) == (
        "drew",
        penalty,
        bool(penalty),
    )
    assert judge(table, table, discard=discard, last=True).penalty == 0


def test_when_a_discard_may_be_taken():
    assert said("R5 R6 R7", "R5 R6 R7 R8", taken="R8") == "played"
    assert said("R5 R6 R7", "R5 R6 R7 R8", taken="K1") == "discard_misused"
    assert said("", "", INTERNATIONAL, opened=False, taken="K1") == "drew"
    assert said("", "", AMERICAN, opened=False, taken="K1") == "discard_misused"
    assert said("", "", AMERICAN, taken="K1") == "drew"


def test_the_trump_is_taken_only_to_go_out_in_american():
    turn = "R5 R6 R7", "R5 R6 R7 R8"
    assert said(*turn, AMERICAN, took_trump=True, last=True) == "played"
    assert said(*turn, AMERICAN, took_trump=True) == "discard_misused"
    assert said(*turn, INTERNATIONAL, took_trump=True, last=True) == "discard_misused"


def test_international_counts_tens_and_may_add_in_the_opening_turn():
    rows = parse_table("R12 R13 R1 / R1 R2 R3 / K1 B1 O1 / K9 K10 J")
    assert [meld_value(row, INTERNATIONAL) for row in rows] == [30, 6, 30, 29]
    turn = "R5 R6 R7", "R5 R6 R7 R8 / K12 K13 K1 / B7 O7 K7"
    assert (said(*turn, INTERNATIONAL, opened=False), judge(*turn, INTERNATIONAL, opened=False).added) == (
        "played",
        True,
    )
    assert (
        said(*turn, INTERNATIONAL.override(table_in_opening=False), opened=False)
        == "table_used_before_opening"
    )
    assert said("R5 R6 R7", "R5 R6 R7 R8 / K12 K13 K1", INTERNATIONAL, opened=False).startswith(
        "opening_too_low"
    )
    assert said("", "K7 K7", INTERNATIONAL) == "invalid_meld"


def test_an_overruled_row_may_stay_or_be_mended():
    for after in ("R5 R7 R8 / K1 K2 K3", "R5 R6 R7 R8"):
        assert judge_in_play(parse_table("R5 R7 R8"), parse_table(after), OKEY_101).outcome == "played"


def test_the_pieces_of_an_old_meld_are_no_opening():
    verdict = judge("R5 R6 R7 R8", "R5 R6 R7 / R8 K8 O8", opened=False)
    assert [foul.kind for foul in verdict.fouls] == [
        "meld_rearranged",
        "opening_too_low",
        "table_used_before_opening",
    ]
    assert "your opening is 0" in verdict.fouls[1].message


OPENING_OF_103 = "R10 R11 R12 R13 / K9 B9 O9 / K10 O10 B3"


def foul_kinds(before, after, rules, opened=True):
    return [
        foul.kind for foul in judge_turn(parse_table(before), parse_table(after), rules, opened=opened).fouls
    ]


def test_the_opening_turn_of_101_may_add_to_the_table_but_not_count_it():
    assert foul_kinds("K1 K2 K3", f"K1 K2 K3 K4 / {OPENING_OF_103}", OKEY_101, opened=False) == []
    short = "K1 K2 K3 K4 / R10 R11 R12 R13 / K8 B8 O8 / K10 O10 B3"
    assert "opening_too_low" in foul_kinds("K1 K2 K3", short, OKEY_101, opened=False)


def test_a_rising_opening_beats_the_highest_by_a_point_or_a_pair():
    rising = OKEY_101.override(rising_opening=True)
    pairs = "K1 K1 / K2 K2 / K4 K4 / K5 K5 / K6 K6"
    assert after_opening((), parse_table(OPENING_OF_103), OKEY_101) == OKEY_101
    rules = after_opening((), parse_table(pairs), after_opening((), parse_table(OPENING_OF_103), rising))
    assert (rules.points_to_open, rules.pairs_to_open) == (104, 6)
    assert foul_kinds("", OPENING_OF_103, rules, opened=False) == ["opening_too_low"]
    assert foul_kinds("", f"{OPENING_OF_103} / O1 O2 O3", rules, opened=False) == []
    assert foul_kinds("", pairs, rules, opened=False) == ["opening_too_low"]
    assert foul_kinds("", f"{pairs} / K7 K7", rules, opened=False) == []


@pytest.mark.parametrize(
    ("after", "expected"),
    [
        ("R3 R4 R5 R6 R7 R8 R9", []),
        ("R5 R6 R7 R8 R9 R10", ["too_many_added"]),
        ("R7 R6 R5 R4 B3 R2", ["too_many_added"]),
    ],
)
def test_a_table_may_limit_what_is_added_to_one_end_of_a_run(after, expected):
    assert foul_kinds("R5 R6 R7", after, OKEY_101.override(most_added_to_run=2)) == expected
    assert foul_kinds("R5 R6 R7", after, OKEY_101) == []


def test_no_tile_is_wild_until_the_indicator_is_known():
    unknown, joker = edition("okey-101"), parse_tile("J")
    assert (unknown.wild_tile, unknown.is_wild(joker)) == (None, False)
    table = parse_table("R5 R6 R7")
    assert judge_in_play(table, table, unknown, move=Move(discard=joker)).penalty == 0


def test_turkish_players_type_okey_and_sahte_okey():
    assert write_tiles(parse_tiles("kırmızı 5 Okey, SAHTE OKEY okey", OKEY_101)) == "R5 B3 J B3"  # noqa: RUF001
    with pytest.raises(InputError, match="indicator"):
        parse_tiles("okey", edition("okey"))

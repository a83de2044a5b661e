"""House options, the arithmetic shown, and matches."""

import pytest

from scoring import InputError, Match, edition, parse_tiles, score_game
from scoring.scores.known import PlayerFacts
from scoring.scores.sheets import make_sheet


def score(rules, laid=None, unopened=(), **racks):
    held = {player: parse_tiles(rack) for player, rack in racks.items()}
    return score_game(held, rules, laid=laid, unopened=unopened)


def test_penalty_scoring_collects_each_rack():
    rules = edition("official").override(scoring="penalty")
    assert score(rules, A="", B="R5 J").scores == {"A": 0, "B": 35}
    assert score(rules, A="R2", B="R5 J").scores == {"A": 2, "B": 35}


@pytest.mark.parametrize(
    ("scoring", "scores"),
    [("racks", [105, -100, -5]), ("laid", [195, -100, 35]), ("penalty", [0, 100, 5])],
)
def test_a_loser_who_never_opened_pays_the_flat_charge_alone(scoring, scores):
    rules = edition().override(scoring=scoring, unopened_charge=100)
    sheet = score(rules, laid={"A": 90, "C": 40}, unopened=["B"], A="", B="J J K13", C="R5")
    assert list(sheet.scores.values()) == scores


def test_there_is_no_flat_charge_by_default_nor_for_a_winner():
    assert score(edition(), unopened=["B"], A="", B="R5").scores == {"A": 5, "B": -5}
    charging = edition().override(unopened_charge=100)
    assert score(charging, unopened=["A"], A="R1", B="R5").scores == {"A": 5, "B": -5}


def test_no_loser_pays_less_than_zero():
    rules = edition().override(blocked_losers_pay="difference")
    assert score(rules, A="K13", B="R1 R2", C="K10 K11").scores == {"A": 8, "B": 0, "C": -8}


def test_a_tie_on_value_goes_to_fewer_tiles():
    assert score(edition("official"), A="R1 R3", B="K4").winners == ("B",)


def test_the_sheet_shows_its_arithmetic():
    sheet = score(edition("rummy-o"), laid={"A": 60, "B": 70}, A="R4", B="K9")
    assert sheet.blocked
    assert [line.arithmetic for line in sheet.lines] == [
        "+60 laid, -4 on the rack, +9 from the others",
        "+70 laid, -9 on the rack",
    ]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"A": "", "B": ""}, "A and B have empty racks"),
        ({"A": ""}, "2 to 4 players, not 1"),
        (dict(zip("ABCDE", ["", "R1", "R2", "R3", "R4"], strict=True)), "2 to 4 players, not 5"),
        ({"A": "R5", "B": "R5 R5"}, "3 copies of red 5"),
        ({"A": "", "B": "R5", "laid": {"C": 3}}, "'C' has no rack"),
        ({"A": "", "B": "R5", "laid": {"B": -3}}, "cannot have laid -3"),
        ({"A": "", "B": "R5", "unopened": ["A"]}, "must have opened"),
    ],
)
def test_an_impossible_ending_is_refused(arguments, message):
    with pytest.raises(InputError, match=message):
        score(edition(), **arguments)


def test_a_real_game_is_scored_even_if_a_rack_was_not_seen():
    assert make_sheet([PlayerFacts("A", total=0), PlayerFacts("B")], edition(), out="B").winners == ("B",)


def play_match(rules):
    match = Match(rules)
    for racks in ({"A": "", "B": "R2"}, {"A": "", "B": "R3"}, {"B": "", "A": "J"}):
        match = match.add(score(rules, **racks))
    return match


def test_a_match_keeps_running_totals():
    match = play_match(edition())
    assert match.running_totals == {"A": (2, 5, -25), "B": (-2, -5, 25)}
    assert (match.totals, match.games_won) == ({"A": -25, "B": 25}, {"A": 2, "B": 1})


def test_the_rules_say_who_wins_the_match():
    assert play_match(edition("sabra")).winners == ("B",)
    assert play_match(edition("official")).winners == ("A",)
    assert play_match(edition().override(scoring="penalty")).totals == {"A": 30, "B": 5}
    assert play_match(edition().override(scoring="penalty")).winners == ("B",)
    assert Match(edition()).winners == ()


def test_a_tie_on_games_goes_to_the_total_and_then_is_shared():
    rules = edition("official")
    first = Match(rules).add(score(rules, A="", B="R2"))
    assert first.add(score(rules, A="R3", B="")).winners == ("B",)
    assert first.add(score(rules, A="R2", B="")).winners == ("A", "B")


def test_where_the_lowest_total_wins_one_who_missed_a_game_cannot():
    rules = edition().override(scoring="penalty")
    match = Match(rules).add(score(rules, A="R5", B="R9", C="")).add(score(rules, A="R1", B=""))
    assert (match.totals, match.winners) == ({"A": 6, "B": 9, "C": 0}, ("A",))

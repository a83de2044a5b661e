"""The score tables of the games with a discard, players who leave, and matches that end."""

import pytest

from scoring import Finish, InputError, Match, Rules, edition, parse_tile, parse_tiles, score_game
from scoring.scores.known import PlayerFacts
from scoring.scores.sheets import make_sheet

OKEY = edition("okey").with_indicator(parse_tile("R4"))
OKEY_101 = edition("okey-101").with_indicator(parse_tile("B2"))
INTERNATIONAL = edition("international")
MELDS = "K1 K2 K3 B11 B12 B13 B1 O7 R5 O9 K5 B5 O5 J"
PAIRS = "K2 K2 B3 B3 O6 O6 R9 R9 K11 K11 O12 O12 B13 R5"


def racks(text):
    return dict(zip(("Ann", "Bob", "Cy", "Di"), map(parse_tiles, text.split("/")), strict=False))


def sheet(text, rules, unopened=(), discard="K9", **finish):
    return score_game(
        racks(text), rules, unopened=unopened, finish=Finish(discard=parse_tile(discard), **finish)
    )


def scores(*game, **finish):
    return [*sheet(*game, **finish).scores.values()]


@pytest.mark.parametrize(
    ("hand", "discard", "others"),
    [(MELDS, "K9", -2), (MELDS, "R5", -4), (MELDS, "J", -2), (PAIRS, "K9", -4), (PAIRS, "R5", -8)],
)
def test_okey(hand, discard, others):
    assert scores(f"{hand} / /", OKEY, discard=discard) == [0, others, others]


def test_okey_without_a_win():
    failed = sheet(f"{MELDS.replace('R5', 'J')} /", OKEY)
    assert (failed.scores, failed.winners, failed.blocked) == ({"Ann": 0, "Bob": 0}, (), False)
    ran_out = sheet("/ /", OKEY, showed_twin=["Bob"])
    assert ([*ran_out.scores.values()], ran_out.winners, ran_out.blocked) == ([-1, 0, -1], (), True)
    with pytest.raises(InputError, match="only the winner's hand"):
        sheet(f"{MELDS} / K8", OKEY)


@pytest.mark.parametrize(
    ("discard", "pairs", "expected"),
    [
        ("K9", ["Cy"], [-101, 17, 40, 202]),
        ("B3", ["Cy"], [-202, 34, 80, 404]),
        ("K9", ["Ann", "Cy"], [-202, 34, 80, 404]),
        ("B3", ["Ann", "Cy"], [-404, 68, 160, 404]),
    ],
)
def test_okey_101(discard, pairs, expected):
    game = "/ K5 R12 / O3 O8 B9 / K1", OKEY_101, ["Di"]
    assert scores(*game, discard=discard, pairs=pairs) == expected
    assert scores(*game, discard=discard, pairs=pairs, penalties={"Bob": 101})[1] == expected[1] + 101


def test_okey_101_all_at_once_and_with_the_pool_run_out():
    assert scores("/ K5", OKEY_101, ["Bob"], at_once=True) == [-202, 404]
    assert scores("/ K5", OKEY_101, ["Bob"], at_once=True, discard="B3") == [-404, 808]
    assert scores("/ K5", OKEY_101, at_once=True) == [-101, 5]
    assert scores("B3 J / K5 / K6", OKEY_101, ["Cy"], pairs=["Bob"], discard="B3") == [104, 10, 202]


@pytest.mark.parametrize(
    ("unopened", "finish", "expected"),
    [
        ([], {}, [-100, 24]),
        (["Bob"], {}, [-200, 100]),
        ([], {"at_once": True}, [-100, 24]),
        ([], {"at_once": True, "added": True}, [-200, 24]),
        (["Ann"], {"hand_price": 700}, [-700, 24]),
        ([], {"discard": "J"}, [-200, 48]),
        (["Bob"], {"discard": "J"}, [-400, 200]),
    ],
)
def test_international(unopened, finish, expected):
    assert scores("/ K1 R12 B4", INTERNATIONAL, unopened, **finish) == expected


def test_international_with_the_pool_run_out_and_american():
    assert scores("J K2 / K1", INTERNATIONAL, ["Bob"]) == [32, 100]
    assert scores("/ K1 R12 B4 / J", edition("american"), discard="J") == [54, -24, -30]


def test_a_match_of_okey_counts_down_from_20():
    match = Match(OKEY, (sheet(f"{PAIRS} /", OKEY),) * 4)
    assert (match.totals, match.over) == ({"Ann": 20, "Bob": 4}, False)
    match = match.add(match.games[0])
    assert (match.over, match.winners) == (True, ("Ann",))
    assert Match(OKEY_101, (sheet("K5 /", OKEY_101),)).winners == ("Bob",)


def test_people_join_and_leave_a_match_that_ends_by_games_or_points():
    games = (
        score_game(racks("/ K5 / K7"), edition()),
        score_game({"Di": [], "Bob": parse_tiles("J")}, edition()),
    )
    match = Match(edition(), games[:1]).add(games[1])
    assert match.running_totals == {"Ann": (12, 12), "Bob": (-5, -35), "Cy": (-7, -7), "Di": (0, 30)}
    assert (match.winners, match.over) == (("Di",), False)
    ends = ({"match_games": 2}, {"match_games": 3}, {"match_points": 30}, {"match_points": 31})
    assert [Match(edition().override(**end), games).over for end in ends] == [True, False, True, False]


def test_whoever_left_pays_and_cannot_win():
    def with_leavers(rules, *left):
        players = [PlayerFacts(name, rack, left=name in left) for name, rack in racks("K1 / K5 / K9").items()]
        made = make_sheet(players, rules, out=None)
        return made.scores, made.blocked

    assert with_leavers(edition(), "Ann") == ({"Ann": -1, "Bob": 10, "Cy": -9}, True)
    assert with_leavers(edition("official"), "Ann", "Bob") == ({"Ann": -1, "Bob": -5, "Cy": 6}, False)


def test_a_rack_may_be_a_bare_total():
    players = [PlayerFacts("Ann", parse_tiles("K1 K2 K3")), PlayerFacts("Bob", total=12, count=1)]
    assert make_sheet(players, edition(), out="Ann").scores == {"Ann": 12, "Bob": -12}
    assert make_sheet(players, edition(), out=None).winners == ("Bob",)


def test_a_flat_charge_needs_no_rack_and_a_feat_needs_a_winner():
    assert scores("/ K5 R12 /", OKEY_101, ["Cy"]) == [-101, 17, 202]
    assert scores("/ K5", OKEY_101, ["Ann", "Bob"]) == [-202, 404]
    with pytest.raises(InputError, match="empty rack"):
        scores("K1 / K2", INTERNATIONAL, hand_price=300)


def test_a_wild_tile_on_the_rack_is_a_penalty_and_so_not_doubled():
    assert scores("/ B3 K5", OKEY_101, discard="B3") == [-202, 111]
    assert scores("/ B3 K5", OKEY_101.override(double_wild_on_rack=True), discard="B3") == [-202, 212]


def test_a_game_stored_under_the_older_rules_keeps_its_sheet():
    stored = {key: value for key, value in OKEY_101.to_json().items() if key != "double_wild_on_rack"}
    assert scores("/ B3 K5", Rules.from_json({**stored, "version": 2}), discard="B3") == [-202, 212]


def test_the_pool_may_run_out_on_players_who_never_opened():
    rules = edition("okey-101").with_indicator(parse_tile("B6"))
    ran_out = score_game(racks("R5 B5 / R5 R7 B8 / /"), rules, unopened=["Cy", "Di"])
    assert ([*ran_out.scores.values()], ran_out.blocked) == ([10, 20, 202, 202], True)
    assert score_game(racks("R5 /"), rules, unopened=["Bob"]).scores == {"Ann": 5, "Bob": 202}


def test_never_opening_may_be_doubled_twice():
    twice = OKEY_101.override(unopened_doubled_twice=True)
    assert scores("/ K5", twice, ["Bob"], discard="B3", pairs=["Ann"]) == [-404, 808]


def test_partners_add_up_and_take_four_players():
    partners = OKEY_101.override(partners=True)
    assert scores("/ K5 / K7 / K8", partners, penalties={"Cy": 101}) == [0, 13, 0, 13]
    assert scores("K1 / K5 / K7 / K8", partners) == [8, 13, 8, 13]
    assert scores("/ K5 / / K8", partners, ["Cy"]) == [-101, 13, -101, 13]
    with pytest.raises(InputError, match="four players"):
        scores("/ K5 / K7", partners)

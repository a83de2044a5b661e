"""Which facts a sheet waits for: all that could change it, and no others."""

from dataclasses import replace
from random import Random

import pytest

from scoring import edition, parse_tile, parse_tiles
from scoring.rules.editions import EDITIONS
from scoring.scores.known import PlayerFacts, WayOut
from scoring.scores.needs import missing_facts
from scoring.scores.paper import could_be_sheet
from scoring.scores.sheets import make_sheet

R4 = parse_tile("R4")
OKEY_101 = edition("okey-101").with_indicator(R4)
RULES = {
    **{name: rules.with_indicator(R4) if rules.discards else rules for name, rules in EDITIONS.items()},
    "flat charge": edition().override(unopened_charge=100),
    "laid with a flat charge": edition("rummy-o").override(unopened_charge=100),
    "penalty": edition("official").override(scoring="penalty"),
    "partners": OKEY_101.override(partners=True, unopened_doubled_twice=True),
    "no flat charge": OKEY_101.override(unopened_charge=None, double_wild_on_rack=True),
}
RACKS = [*map(parse_tiles, ("K3", "K1 K2", "R5", "R5 K2", "J", "B10", "K1 B1 O1", "K13 K12 B11"))]
HIDDEN = ("rack", "total", "count", "opened", "pairs", "laid")


def needs(players, rules, out=None, way_out=None):
    return [f"{who} {fact}" for who, fact in missing_facts(players, rules, out=out, way_out=way_out)]


def whole_player(random, name, rules):
    rack, opened = random.choice(RACKS), random.random() < 0.6
    pairs = opened and rules.has_pairs and random.random() < 0.4
    laid = random.choice([50, 70]) * opened
    return PlayerFacts(name, rack, rules.value(rack), len(rack), opened, pairs, laid)


def random_way_out(random):
    at_once = random.random() < 0.4
    discard = random.choice([None, *parse_tiles("R5 J K9")])
    return WayOut(discard=discard, at_once=at_once, foot=at_once and random.random() < 0.5)


@pytest.mark.parametrize("name", RULES)
def test_answering_only_what_is_asked_in_any_order_gives_the_sheet_of_all_the_facts(name):
    rules = RULES[name]
    for seed in range(120):
        random = Random(seed)
        count = 4 if rules.partners else random.randint(2, 4)
        truth = [whole_player(random, who, rules) for who in "ABCD"[:count]]
        truth = [replace(player, left=random.random() < 0.15) for player in truth[:-1]] + truth[-1:]
        out = random.choice([None, *(player.name for player in truth if not player.left)])
        truth = [replace(each, rack=None, pairs=False) if each.name == out else each for each in truth]
        true_way, way_out = random_way_out(random), None
        told = {player.name: replace(player, **dict.fromkeys(HIDDEN)) for player in truth}
        while missing := missing_facts([*told.values()], rules, out=out, way_out=way_out):
            assert make_sheet([*told.values()], rules, out=out, way_out=way_out) is None
            who, fact = random.choice(missing)
            if fact == "finish":
                way_out = true_way
                continue
            field = {"rack": random.choice(["rack", "total"]), "tiles": "rack"}.get(fact, fact)
            told[who] = replace(told[who], **{field: getattr(truth["ABCD".index(who)], field)})
        sheet = make_sheet([*told.values()], rules, out=out, way_out=way_out)
        whole = make_sheet(truth, rules, out=out, way_out=true_way)
        assert (sheet.scores, sheet.winners) == (whole.scores, whole.winners), seed


def test_okey_101_asks_for_no_rack_of_someone_who_never_opened():
    players = [
        PlayerFacts("A"),
        PlayerFacts("B"),
        PlayerFacts("C", pairs=True),
        PlayerFacts("D", opened=False),
    ]
    assert needs(players, OKEY_101, "A") == ["A finish", "B opened", "B pairs", "B rack", "C rack"]
    players[1] = PlayerFacts("B", parse_tiles("K3 B10"), opened=True, pairs=False, penalty=101)
    players[2] = PlayerFacts("C", parse_tiles("O7 O8"), pairs=True)
    sheet = make_sheet(players, OKEY_101, out="A", way_out=WayOut(discard=parse_tile("R5")))
    assert [*sheet.scores.values()] == [-202, 127, 60, 404]


def test_a_total_that_may_hide_a_wild_tile_is_not_doubled_on_a_guess():
    players = [PlayerFacts("A"), PlayerFacts("B", total=106, opened=True, pairs=False)]
    assert needs(players, OKEY_101, "A", WayOut()) == []
    assert needs(players, OKEY_101, "A", WayOut(pairs=True)) == ["B tiles"]


def test_tiles_wait_for_the_indicator_and_totals_do_not():
    unknown = edition("okey-101")
    loser = PlayerFacts("B", opened=True, pairs=False)
    assert needs([PlayerFacts("A"), replace(loser, rack=parse_tiles("J"))], unknown, "A", WayOut()) == [
        "None indicator"
    ]
    assert needs([PlayerFacts("A"), replace(loser, total=5)], unknown, "A", WayOut()) == []


def test_okey_asks_only_how_the_winner_went_out():
    players = [PlayerFacts("A"), PlayerFacts("B")]
    assert (needs(players, RULES["okey"], "A"), needs(players, RULES["okey"])) == (["A finish"], [])
    assert make_sheet(players, RULES["okey"], out="A", way_out=WayOut(pairs=True)).scores == {"A": 0, "B": -4}


def test_a_count_is_asked_for_only_where_it_decides():
    typed = PlayerFacts("C", parse_tiles("K13 K12 B11 O9 R5"))
    players = [PlayerFacts("A", total=3), PlayerFacts("B", total=10), typed]
    assert needs(players, edition()) == ["A count", "B count"]
    assert needs([PlayerFacts("A", total=3, count=1), *players[1:]], edition()) == []
    assert needs(players, edition("official")) == needs(players[1:], edition(), "C") == []
    assert needs([*players, PlayerFacts("D", total=3, count=2)], edition("official")) == ["A count"]


def test_the_finishers_partner_is_asked_for_nothing_and_shares_the_win():
    players = [
        PlayerFacts("A"),
        PlayerFacts("B", total=17, opened=True, pairs=False),
        PlayerFacts("C", penalty=101),
        PlayerFacts("D", opened=False),
    ]
    sheet = make_sheet(players, RULES["partners"], out="A", way_out=WayOut(pairs=True))
    assert (sheet.scores, sheet.winners) == ({"A": -101, "B": 438, "C": -101, "D": 438}, ("A", "C"))


@pytest.mark.parametrize(
    ("name", "scores", "possible"),
    [
        ("sabra", [18, -5, -13], True),
        ("sabra", [50, 50], False),
        ("sabra", [18, -5, -12], False),
        ("official", [3, 2, -5], True),
        ("official", [4, 1, -5], False),
        ("penalty", [0, 12, 30], True),
        ("penalty", [0, -12], False),
        ("okey", [-1, -4, -5], True),
        ("okey", [0, -2, -4], False),
        ("rummy-o", [230, 45, -95], True),
    ],
)
def test_scores_on_paper_are_checked_by_the_same_function(name, scores, possible):
    assert could_be_sheet(scores, RULES[name]) is possible

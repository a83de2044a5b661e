"""The solver on positions from the table, and against trying everything."""

from collections import Counter
from itertools import chain
from random import Random

import pytest

from scoring import InputError, Move, best_play, edition, judge_turn, parse_table, parse_tile, parse_tiles
from scoring.solver import plays
from scoring.tiles import write_table, write_tiles
from tests.scoring.solver.brute_force import best_merit, merit
from tests.scoring.turn.tables import lay, melds_of, typed

OKEY = edition("okey").with_indicator(parse_tile("R4"))
OKEY_101 = edition("okey-101").with_indicator(parse_tile("B2"))
MOST_WILD = 3  # keeps the brute force quick enough
RULES = {
    **{name: edition(name) for name in ("rummy-o", "sabra", "official", "xp", "international", "american")},
    "okey-101": OKEY_101.override(opening_points=25, opening_pairs=2),  # so that small racks can open
    "one at an end": OKEY_101.override(opening_points=9, most_added_to_run=1),
    "locked xp": edition("xp").override(locked_jokers=True),
    "1 after 13": edition().override(one_after_thirteen=True),
    "table in opening": edition("rummy-o").override(table_in_opening=True, opening_points=20),
}


def solve(table, rack, rules=RULES["sabra"], **how):
    return best_play(parse_table(table), parse_tiles(rack), rules, **how)


def small_position(random, rules):
    """A few melds and a rack over so few faces that most tiles can be used in several ways."""
    colours, count = random.choice([("R", 7), ("RB", 4), ("RBK", 3), ("RBKO", 1), ("RBKO", 2)])
    lowest = random.choice([1, 5, 14 - count])
    numbers = [number % 13 + 1 for number in range(lowest - 1 + rules.one_after_thirteen, 14)][:count]
    melds = [meld for meld in melds_of(colours, numbers) if len(meld) <= 4]
    while True:
        rows = [lay(random, random.choice(melds), 2) for _ in range(random.choice([0, 1, 1, 2, 2, 2]))]
        rows += [random.choice(melds)[:1] * 2] * (rules.has_pairs and random.random() < 0.3)
        faces = [f"{colour}{number}" for colour in colours for number in numbers] + ["J"]
        rack = " ".join(random.choices(faces, k=random.randint(1, 7 - len(rows))))
        *table, rack = (tuple(rules.as_played(row)) for row in parse_table(f"{typed(rows)} / {rack}"))
        counts = Counter(chain(*table, rack, filter(None, [rules.indicator])))
        in_set = all(count <= rules.copies_of(tile) for tile, count in counts.items())
        if in_set and counts[rules.wild_tile] <= MOST_WILD:
            return tuple(table), rack


def agree_with_brute_force(seed, rules):
    random = Random(seed)
    table, rack = small_position(random, rules)
    opened = random.random() < 0.7
    pairs = opened and any(len(row) == 2 for row in table) and random.random() < 0.5
    play = best_play(table, rack, rules, opened=opened, pairs=pairs)
    position = f"{write_table(table)} + {write_tiles(rack)}, opened {opened}: {write_table(play.table)}"
    verdict = judge_turn(table, play.table, rules, opened=opened, move=Move(pairs=pairs))
    assert (verdict.fouls, verdict.played, play.certain) == ((), play.tiles, True), position
    assert Counter(play.tiles) <= Counter(rack), position
    assert merit(table, play.table, rack, rules) == best_merit(table, rack, rules, opened, pairs), position
    return bool(play.tiles)


@pytest.mark.parametrize("name", RULES)
def test_small_positions_agree_with_brute_force(name):
    assert 6 <= sum(agree_with_brute_force(seed, RULES[name]) for seed in range(30)) < 30


def test_it_goes_out_by_rearranging_and_leaves_the_other_melds_alone():
    play = solve("K1 K2 K3 / R8 R7 R6 R5 R4 / B9 O9 R9", "R6 K9")
    assert (write_tiles(sorted(play.tiles)), play.out) == ("K9 R6", True)
    assert write_table(play.table) == "K1 K2 K3 / R4 R5 R6 / R6 R7 R8 / K9 B9 O9 R9"


def test_an_opening_needs_its_points_and_leaves_the_table_alone():
    assert solve("K1 K2 K3", "K4 R8 R9 R10", opened=False).tiles == ()
    assert write_table(solve("K1 K2 K3", "K4 R9 R10 J", opened=False).table) == "K1 K2 K3 / R9 R10 J"


def test_a_locked_joker_is_freed_only_by_its_tile():
    assert len(solve("R3 R4 R5 J", "K9 B9").tiles) == 2
    assert solve("R3 R4 R5 J", "K9 B9", RULES["rummy-o"]).tiles == ()
    assert solve("R3 R4 R5 J", "K9 B9 R6", RULES["rummy-o"]).out


def test_two_locked_jokers_may_each_keep_a_different_reading():
    assert solve("J J R8", "R7 R10", RULES["rummy-o"]).out


def test_a_swapped_wild_tile_does_not_help_the_opening():
    assert solve("J R7 R8", "R6 K10 K11 K2", RULES["american"], opened=False).tiles == ()
    assert solve("J R7 R8", "R6 K10 K11 K2", RULES["american"]).out


def test_a_joker_with_nowhere_to_go_stays_on_the_rack():
    assert solve("K9 B9 O9 R9", "J").tiles == ()
    assert solve("K9 B9 O9 R9", "J J").out


def test_okey_is_a_winning_hand_or_nothing():
    hand = "K1 K2 K3 B11 B12 B13 B1 O7 R5 O9 K5 B5 O5 J"
    play = solve("", f"{hand} K9", OKEY)
    assert (sorted(play.tiles), play.out) == (sorted(parse_tiles(hand)), True)
    assert solve("", f"{hand.replace('R5', 'R11')} K9", OKEY).tiles == ()


def test_101_keeps_a_discard_and_may_open_with_a_whole_rack():
    assert write_tiles(solve("R5 R6 R7", "R8 R9", OKEY_101).tiles) == "R8"
    low = "K1 K2 K3 K1 K2 K3 O1 O2 O3 O1 O2 O3 R1 R2 R3 R1 R2 R3 K4 O4 R4 B13"
    assert solve("", low, OKEY_101, opened=False).out
    assert solve("K9 K10 K11", low, OKEY_101, opened=False).table[1] == parse_tiles("K1 K1")


def test_a_search_that_reaches_its_limit_says_so(monkeypatch):
    position = "R1 R2 R3 R4 / B1 B2 B3 B4 / K1 K2 K3 J", "O1 O2 O4 R5 K9"
    assert solve(*position).certain
    monkeypatch.setattr(plays, "TIDYING_STEPS", 5)
    play = solve(*position)
    assert (play.certain, judge_turn(parse_table(position[0]), play.table, edition()).outcome) == (
        False,
        "played",
    )


def test_of_plays_that_tie_on_tiles_it_lays_most_points():
    assert write_tiles(solve("", "K1 K2 K3 B3 R3").tiles) == "K3 B3 R3"
    assert write_tiles(solve("", "K1 K2 K3 B3 R3", RULES["american"]).tiles) == "K1 K2 K3"  # a 1 counts 10


def test_it_keeps_the_wild_tile_to_go_out_on_where_that_pays():
    assert write_tiles(solve("", "R5 R6 R7 R8 B3", OKEY_101).tiles) == "R5 R6 R7 R8"
    assert write_tiles(solve("", "R5 R6 R7 R8 J", RULES["international"]).tiles) == "R5 R6 R7 R8"
    assert "J" in write_tiles(solve("", "R5 R6 R7 R8 J", RULES["american"]).tiles)


def test_an_overruled_row_is_left_alone_in_a_game():
    play = plays.best_play_in_game(parse_table("R1 R5 / K1 K2 K3"), parse_tiles("K4"), edition())
    assert write_table(play.table) == "K1 K2 K3 K4 / R1 R5"


def test_a_row_that_is_no_meld_and_a_third_copy_are_refused():
    with pytest.raises(InputError, match="red 5"):
        solve("R5 R9", "K1 K2 K3")
    with pytest.raises(InputError, match="3 copies of black 1"):
        solve("K1 K2 K3", "K1 K1")

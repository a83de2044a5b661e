"""Hints: there is one whenever there is a play, and following its steps by hand is legal."""

from collections import Counter
from itertools import chain
from random import Random

from scoring import Move, best_play, edition, judge_turn, parse_table, parse_tile, parse_tiles
from scoring.solver.hints import hint
from scoring.solver.walkthrough import walk_through
from scoring.tiles import FACES

RULES = [
    *map(edition, ("sabra", "rummy-o", "xp", "international", "american")),
    edition("okey-101").with_indicator(parse_tile("B2")),
]


def positions(seed, rules):
    """The turns of a game in which each player lays their best play half of the time."""
    random = Random(seed)
    pool = [tile for tile in FACES for _ in range(rules.copies_of(tile) - (tile == rules.indicator))]
    random.shuffle(pool)
    racks = [Counter(pool.pop() for _ in range(rules.tiles_dealt)) for _ in range(2)]
    table, opened = (), [False, False]
    for turn in range(42):
        rack = racks[turn % 2]
        rack[pool.pop()] += 1
        play = best_play(table, rack.elements(), rules, opened=opened[turn % 2])
        yield table, tuple(rack.elements()), opened[turn % 2], play
        if play.tiles and random.random() < 0.5:
            table, opened[turn % 2] = play.table, True
            racks[turn % 2] = rack - Counter(play.tiles) + Counter(play.freed)


def followed(table, rack, steps):
    """The table after moving only the tiles that each step names."""
    rack = Counter(rack)
    for step in steps:
        assert step.before == table
        rows, hand = [*map(Counter, table)], Counter(step.from_rack)
        assert hand <= rack
        rack -= hand
        for at, tiles in step.from_rows:
            assert Counter(tiles) <= rows[at]
            rows[at] -= Counter(tiles)
            hand += Counter(tiles)
        assert hand == Counter(step.row) or not step.row
        expected = sorted(sorted(row.elements()) for row in (*rows, Counter(step.row)) if row)
        assert sorted(map(sorted, step.after)) == expected
        table = step.after
    return table


def test_on_500_positions_a_hint_comes_with_every_play_and_its_steps_are_legal():
    games = [(rules, [*positions(seed, rules)]) for seed in range(2) for rules in RULES]
    assert sum(len(turns) for _, turns in games) >= 500
    hinted = 0
    for rules, turns in games:
        for table, rack, opened, play in turns:
            steps = hint(table, rack, rules, opened=opened)
            assert bool(steps) == bool(play.tiles)
            for way in filter(None, (steps, walk_through(table, play.table))):
                after = followed(table, rack, way)
                assert judge_turn(table, after, rules, opened=opened, move=Move()).outcome == "played"
            hinted += bool(steps)
    assert hinted > 200


def said(table, rack, rules=RULES[0], **how):
    return [step.message for step in hint(parse_table(table), parse_tiles(rack), rules, **how)]


def test_an_easy_play_comes_before_one_that_lays_more_and_the_joker_is_saved():
    assert said("R4 R5 R6 R7 R8", "R6 R9 J") == ["Add red 9 from your rack to red 4 5 6 7 8."]
    assert said("", "R10 R11 R12 K1 K2 K3", opened=False) == ["Lay red 10 11 12 from your rack."]


def test_a_step_names_a_meld_as_it_lies_by_then():
    steps = walk_through(parse_table("R4 R5 R6 R7 R8"), parse_table("R5 R6 R7 / K4 B4 R4 / K8 B8 R8"))
    assert "from red 5 6 7 8)" in steps[1].message
    assert len(steps) == 2


def test_a_freed_wild_tile_goes_to_the_rack():
    steps = walk_through(parse_table("J R7 R8"), parse_table("R6 R7 R8"))
    assert ([*chain(*steps[-1].after)], steps[-1].message) == (
        [*parse_tiles("R6 R7 R8")],
        "Put a joker on your rack.",
    )

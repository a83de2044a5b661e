"""The engine against the slow judge, and what must hold of every turn and score."""

from collections import Counter
from itertools import chain
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from scoring import edition, is_meld, judge_turn, meld_value, parse_table, parse_tiles, score_game
from scoring.rules.editions import SABRA
from scoring.tiles import FACES
from scoring.turn.meld_faults import why_no_meld
from scoring.turn.melds import stands_for, tidied
from tests.scoring.turn import slow_judge
from tests.scoring.turn.tables import random_turn, typed

EDITIONS = st.sampled_from(["rummy-o", "sabra", "official", "xp"]).map(edition)
SEEDS = st.integers(0, 2**32)
OPENING_FOULS = {"opening_too_low", "table_used_before_opening"}


@st.composite
def rows(draw):
    low = draw(st.integers(1, 10))
    near = [f"{colour}{number}" for colour in "RBKO" for number in range(low, low + 4)]
    pool = draw(st.sampled_from([near, near[:4], near[::4], ["R12", "R13", "R1", "R2"]]))
    tiles = draw(st.lists(st.sampled_from(pool), max_size=5, unique=draw(st.booleans())))
    return tuple(draw(st.permutations(tiles + ["J"] * draw(st.integers(0, 2)))))


def agree_on_row(row, rules=SABRA):
    tiles = parse_tiles(" ".join(row))
    assert is_meld(tiles) == bool(slow_judge.readings(row))
    assert meld_value(tiles) == slow_judge.value(row)
    meanings = [slow_judge.meanings(row, at) for at, tile in enumerate(row) if tile == "J"]
    assert [set(map(str, faces)) for faces in stands_for(tiles, rules)] == meanings
    if tidy := tidied(tiles, rules):
        assert (sorted(tidy), meld_value(tidy), tidied(tidy, rules)) == (
            sorted(tiles),
            meld_value(tiles),
            None,
        )
    if row and not is_meld(tiles):
        assert ": " in why_no_meld(tiles, rules)


@settings(max_examples=400)
@given(rows())
def test_melds_agree_with_trying_every_face(row):
    agree_on_row(row)


def test_melds_of_three_jokers_agree_too():
    for row in ("J J J", "J R2 J J", "J J K13 J B13", "R9 J J J R7"):
        agree_on_row(tuple(row.split()))


def agree_on_turn(before, after, rules, opened):
    verdict = judge_turn(parse_table(typed(before)), parse_table(typed(after)), rules, opened=opened)
    found = {"opening" if foul.kind in OPENING_FOULS else foul.kind for foul in verdict.fouls}
    expected = slow_judge.judge(before, after, rules, opened)
    if expected & {"invalid_meld", "tile_removed"}:
        found &= {"invalid_meld", "tile_removed"}
    assert found == expected, f"{typed(before)} -> {typed(after)}"
    added = Counter(chain(*after)) - Counter(chain(*before))
    assert verdict.outcome == ("foul" if expected else "played" if added else "drew")
    return expected


@settings(max_examples=300)
@given(SEEDS, EDITIONS, st.booleans(), st.booleans())
def test_turns_agree_with_the_slow_judge(seed, rules, opened, table_in_opening):
    before, after = random_turn(Random(seed), rules.copies, rules.jokers)
    agree_on_turn(before, after, rules.override(table_in_opening=table_in_opening), opened)


@settings(max_examples=200)
@given(SEEDS, st.sampled_from([15, 30, 50]))
def test_openings_that_use_the_table_agree_with_the_slow_judge(seed, points):
    rules = edition("xp").override(table_in_opening=True, opening_points=points)
    agree_on_turn(*random_turn(Random(seed), rules.copies, rules.jokers), rules, opened=False)


@settings(max_examples=700)
@given(SEEDS, st.integers(2, 3), st.integers(2, 4))
def test_locked_jokers_agree_with_every_way_of_telling_copies_apart(seed, copies, jokers):
    rules = edition("rummy-o").override(copies=copies, jokers=jokers)
    agree_on_turn(*random_turn(Random(seed), copies, jokers), rules, opened=True)


def test_the_random_turns_move_several_jokers_both_rightly_and_wrongly():
    rules = edition("rummy-o").override(copies=3, jokers=4)
    seen = Counter()
    for seed in range(200):
        before, after = random_turn(Random(seed), 3, 4)
        if sum(row.count("J") for row in before if row not in after) >= 2:
            seen[tuple(agree_on_turn(before, after, rules, opened=True))] += 1
    assert seen[()] >= 10
    assert seen["joker_misused",] >= 10


@settings(max_examples=200)
@given(SEEDS, EDITIONS, st.booleans())
def test_tiles_are_conserved_however_the_rows_are_listed(seed, rules, opened):
    before, after = map(parse_table, map(typed, random_turn(Random(seed), rules.copies, rules.jokers)))
    verdict = judge_turn(before, after, rules, opened=opened)
    removed = [foul.tiles for foul in verdict.fouls if foul.kind == "tile_removed"]
    assert Counter(chain(*before, verdict.played)) == Counter(chain(*after, *removed))

    from_across = judge_turn(before, [row[::-1] for row in after[::-1]], rules, opened=opened)
    assert {foul.kind for foul in from_across.fouls} == {foul.kind for foul in verdict.fouls}


@settings(max_examples=300)
@given(
    st.data(),
    st.sampled_from(["sabra", "official", "xp"]).map(edition),
    st.sampled_from(["whole-rack", "difference"]),
    st.sampled_from([None, 100]),
)
def test_rack_scores_add_up_to_zero(data, rules, losers_pay, charge):
    rules = rules.override(blocked_losers_pay=losers_pay, unopened_charge=charge)
    # Low tiles only, so that blocked games tie.
    pool = data.draw(st.permutations([tile for tile in FACES if tile.number <= 3] * 2))
    sizes = data.draw(st.lists(st.integers(1, 4), min_size=2, max_size=rules.max_players))
    racks = {f"P{seat}": [pool.pop() for _ in range(size)] for seat, size in enumerate(sizes)}
    unopened = data.draw(st.sets(st.sampled_from(list(racks)[1:])))
    if data.draw(st.booleans()):
        racks["P0"] = []
    sheet = score_game(racks, rules, unopened=unopened)
    assert sum(sheet.scores.values()) == 0
    assert all(
        score >= 0 if player in sheet.winners else score <= 0 for player, score in sheet.scores.items()
    )

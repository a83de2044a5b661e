"""The search for a winning hand of Okey, against the examples and against trying everything."""

from collections import Counter
from functools import cache
from itertools import chain, combinations, combinations_with_replacement
from random import Random

import pytest

from scoring import edition, judge_turn, parse_table, parse_tile, parse_tiles
from scoring.turn.hands import why_no_hand, winning_hand
from scoring.turn.melds import is_legal_row

OKEY = edition("okey").with_indicator(parse_tile("R4"))
MELDS = "K1 K2 K3 B11 B12 B13 B1 O7 R5 O9 K5 B5 O5 J"
NUMBERED = [(colour, number) for colour in "KBOR" for number in range(1, 14)]


@pytest.mark.parametrize(
    ("hand", "why"),
    [
        (MELDS, None),
        ("K2 K2 B3 B3 O6 O6 R9 R9 K11 K11 O12 O12 B13 R5", None),
        ("K1 K2 K3 B11 B12 B13 B1 O7 J O9 K5 B5 O5 J", "are left over"),
        ("K13 K1 K2 B10 B11 B12 B13 O7 O8 O9 K5 B5 O5 J", "black 1, black 2 and black 13 are left over"),
        ("K2 K2 B3 B3 O6 O6 R9 R9 K11 K11 O12 O12 B13 J", "in the best pairs"),
        ("K1 K2 K3", "is 14 tiles, and this is 3"),
    ],
)
def test_a_hand_wins_or_is_told_why_not(hand, why):
    tiles = parse_tiles(hand)
    verdict = judge_turn([], [tiles[::2], tiles[1::2]], OKEY)
    assert (verdict.outcome, winning_hand(tiles, OKEY) is None) == (
        ("foul", True) if why else ("played", False)
    )
    assert why is None or why in why_no_hand(tiles, OKEY)


def test_a_turn_with_nothing_shown_is_a_draw():
    assert judge_turn([], parse_table(""), OKEY, opened=False).outcome == "drew"


def is_plain_meld(faces):
    colours, numbers = {colour for colour, _ in faces}, sorted(number for _, number in faces)
    if len(colours) > 1:
        return len(colours) == len(faces) and numbers[0] == numbers[-1]
    orders = (numbers, [*numbers[1:], 14] if numbers[0] == 1 and numbers[1] != 1 else numbers)
    return any(order == [*range(order[0], order[0] + len(faces))] for order in orders)


@cache
def splits_into_melds(faces):
    """The first tile is tried with every subset of those that share its colour or its number."""
    if not faces:
        return True
    first, *rest = faces
    for kin in ([face for face in rest if face[side] == first[side]] for side in (0, 1)):
        for others in chain.from_iterable(combinations(sorted(set(kin)), size) for size in range(2, 13)):
            if is_plain_meld([first, *others]) and splits_into_melds(
                tuple((Counter(rest) - Counter(others)).elements())
            ):
                return True
    return False


def wins_by_brute_force(names):
    """Every face is tried for each wild tile."""
    plain = [("R", 5) if name == "J" else (name[0], int(name[1:])) for name in names if name != "R5"]
    for faces in combinations_with_replacement(NUMBERED, len(names) - len(plain)):
        whole = tuple(sorted((*plain, *faces)))
        if whole[::2] == whole[1::2] or splits_into_melds(whole):
            return True
    return False


def near_hand(random):
    """Melds or pairs that overlap, with a few tiles replaced."""
    while True:
        faces = []
        while len(faces) < 14:
            colour, number = random.choice("KR"), random.choice([1, 3, 4, 5, 10, 11, 12])
            run = [(colour, (each - 1) % 13 + 1) for each in range(number, number + random.randint(3, 5))]
            faces += random.choice([run, run, [(each, number) for each in random.sample("KBOR", 3)]])
        if random.random() < 0.2:
            faces = random.sample(NUMBERED, 7) * 2
        names = ["J" if face == ("R", 5) else f"{face[0]}{face[1]}" for face in faces[:14]]
        for _ in range(random.randrange(3)):
            names[random.randrange(14)] = random.choice(["R5", "R5", "K1", "K13", "B4", "J"])
        if max(Counter(names).values()) <= 2:
            return random.sample(names, 14)


def test_the_search_agrees_with_brute_force():
    wins = 0
    for seed in range(120):
        names = near_hand(Random(seed))
        hand = parse_tiles(" ".join(names))
        rows = winning_hand(hand, OKEY)
        assert (rows is not None) == wins_by_brute_force(names), names
        if rows:
            wins += 1
            assert sorted(chain(*rows)) == sorted(hand)
            assert all(is_legal_row(row, OKEY) for row in rows)
    assert 25 <= wins <= 95


def test_melds_round_the_high_one_agree_with_trying_every_face():
    reds = [("R", number) for number in range(1, 14)]
    for size, wild in ((3, 0), (3, 1), (3, 2), (4, 1), (5, 2)):
        for plain in combinations([("R", number) for number in (1, 2, 3, 9, 10, 11, 12, 13)], size - wild):
            row = parse_tiles(" ".join([*(f"R{number}" for _, number in plain), *["R5"] * wild]))
            fills = (sorted((*plain, *faces)) for faces in combinations(reds, wild))
            assert is_legal_row(row, OKEY) == any(map(is_plain_meld, fills)), row

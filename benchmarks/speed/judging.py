"""The processor time of `judge_turn` on tables of all 160 tiles, at its worst."""

import sys
import time
from collections import Counter
from collections.abc import Callable
from random import Random
from statistics import median

from benchmarks.figures import TIMING_NOISE, Figure, check
from scoring import JOKER, Rules, Tile, edition, judge_turn, parse_table
from scoring.tiles import COLOURS, FACES, HIGHEST, face
from scoring.turn.copies import _choices

LIMIT_MS = 10.0
TURNS = 200  # of each kind
REPEATS = 5  # of each turn, in separate rounds; the quickest counts, to leave out the machine's other work

Rows = list[list[Tile]]
Turn = tuple[Rows, Rows, Rules, bool]

XP = edition("xp")
LOCKED = XP.override(locked_jokers=True)

# The slowest that a hill climb on the time taken has found. `padded` fills them up to the whole set.
KNOTS = (
    (
        "R4 R6 R8 R5 R7 J / R5 R4 R2 J R3 R6 R1 / R1 R5 R4 R3 R2 J / J R1 R2 / B5 B6 B7 B8 B9",
        "R9 J R3 R4 R5 R8 R2 R6 R1 / R5 J R6 R4 R7 R2 R3 R1 / R1 R2 R4 R7 J R6 R5 R3 / B5 B6 J B4 / "
        "B2 B3 B4 / B8 B6 B5 B7 / B3 B4 B5 B6 B7 B8",
    ),
    (
        "R4 R5 R6 R7 R8 J / R1 R2 R3 R4 R5 R6 J / R1 R2 R3 R4 R5 J / R1 R2 J",
        "R1 R2 R3 R4 R5 R6 J R8 R9 / R1 R2 R3 R4 J R6 R7 / R1 R2 R3 R4 R5 R6 R7 J / B6 B5 J",
    ),
    (
        "R4 R5 J / R2 J R4 / R5 R6 R7 J / B6 B7 B8 / R2 R3 J / R1 R2 R3 / B4 B3 B1 B2",
        "R2 R3 R4 R5 R6 R7 J R9 / R1 R2 R3 R4 R5 J R7 R8 / R2 R3 R4 R5 R6 R7 J / B2 B3 J B5 B6 B7 B8 B9",
    ),
    (
        "J J B6 / B3 J J / R6 R5 R4 R3 R2",
        "J B3 B4 B5 J / R3 B3 J / R1 R2 R3 R4 R5 / K1 K2 K3 K4 K5 J K7 / K2 K3 K4 K5 / B2 R2 K2",
    ),
)


def numbered_melds(random: Random, longest: int = HIGHEST) -> Rows:
    """The 156 numbered tiles, as runs and groups."""
    rows: Rows = []
    for _ in range(XP.copies):
        number = 1
        while number <= HIGHEST:
            if number > HIGHEST - 2 or random.random() < 0.25:
                rows.append([face(colour, number) for colour in COLOURS])
                number += 1
                continue
            stop = number + random.randint(3, min(longest, HIGHEST + 1 - number))
            for colour in COLOURS:
                run = [face(colour, each) for each in range(number, stop)]
                cut = random.choice([0, *range(3, len(run) - 2)])
                rows += [part for part in (run[:cut], run[cut:]) if part]
            number = stop
    random.shuffle(rows)
    return rows


def whole_set(random: Random, longest: int = HIGHEST) -> Rows:
    rows = numbered_melds(random, longest)
    for _ in range(XP.jokers):
        runs = [row for row in rows if row[0].colour is row[1].colour and len(row) < HIGHEST]
        if not runs:
            return whole_set(random, longest)
        random.choice(runs).append(JOKER)
    return rows


def with_jokers_in_place_of_tiles(random: Random) -> Rows:
    """A table that lacks some melds, and the four tiles that its jokers stand for."""
    rows = numbered_melds(random, longest=random.choice([3, 5, HIGHEST]))[random.choice([0, 1, 3, 8, 16]) :]
    crowded = random.sample(rows, min(len(rows), random.choice([2, 4, 8])))
    while sum(row.count(JOKER) for row in rows) < XP.jokers:
        row = random.choice(crowded)
        row[random.randrange(len(row))] = JOKER
    return rows


def padded(before: Rows, after: Rows) -> tuple[Rows, Rows]:
    """Both tables with the rest of the set added, as rows that the turn leaves alone."""
    used = Counter(tile for row in before for tile in row) | Counter(tile for row in after for tile in row)
    rest = [tile for copy in range(XP.copies) for tile in FACES[:-1] if used[tile] <= copy]
    rows = [rest[at : at + 3] for at in range(0, len(rest), 3)]
    return before + rows, after + rows


def one_meld_added(random: Random) -> Turn:
    rows = whole_set(random)
    return rows[1:], rows, LOCKED, True


def rearranged(random: Random) -> Turn:
    return with_jokers_in_place_of_tiles(random), whole_set(random), XP, True


def rearranged_and_locked(random: Random) -> Turn:
    return with_jokers_in_place_of_tiles(random), whole_set(random), LOCKED, True


def opening_amid_rearranging(random: Random) -> Turn:
    """Every low row could be the rack's, and they can hardly reach the highest opening that can be set."""
    played = Counter(tile for tile in FACES[:-1] if tile.number <= random.choice([8, 9, 10, 10]))
    before = numbered_melds(random)
    for row in before:
        for tile in [tile for tile in row if played[tile]]:
            played[tile] -= 1
            row.remove(tile)
    rules = LOCKED.override(table_in_opening=True, opening_points=200)
    return before, whole_set(random, longest=random.choice([3, 4])), rules, False


def shuffled(random: Random) -> Turn:
    before = with_jokers_in_place_of_tiles(random)
    tiles = [tile for row in whole_set(random) for tile in row]
    random.shuffle(tiles)
    return before, [tiles[at : at + 3] for at in range(0, len(tiles), 3)], LOCKED, False


def opening_in_pairs(random: Random) -> Turn:
    """One copy of each face is new, and any of 80 rows that are no melds could hold it."""
    tiles = [tile for row in whole_set(random) for tile in row]
    random.shuffle(tiles)
    pairs = [tiles[at : at + 2] for at in range(0, len(tiles), 2)]
    return [[tile] for tile in FACES * 2], pairs, XP.override(opening_points=200), False


def knotted(random: Random) -> Turn:
    before, after = ([list(row) for row in parse_table(table)] for table in random.choice(KNOTS))
    random.shuffle(before)
    random.shuffle(after)
    return *padded(before, after), LOCKED, True


KINDS: dict[str, Callable[[Random], Turn]] = {
    "one meld added": one_meld_added,
    "all rearranged, free jokers": rearranged,
    "all rearranged, four locked jokers": rearranged_and_locked,
    "an opening amid a rearrangement": opening_amid_rearranging,
    "shuffled, every row a foul": shuffled,
    "an opening among 80 loose pairs": opening_in_pairs,
    "the hardest locked jokers found": knotted,
}


def milliseconds(turn: Turn) -> float:
    before, after, rules, opened = turn
    _choices.cache_clear()
    start = time.thread_time()
    judge_turn(before, after, rules, opened=opened)
    return (time.thread_time() - start) * 1000


def main() -> int:
    slowest = 0.0
    print(f"{f'Judging 160 tiles, {TURNS} turns each':38}{'median':>10}{'slowest':>10}")
    for name, make in KINDS.items():
        turns = [make(Random(seed)) for seed in range(TURNS)]
        rounds = [[milliseconds(turn) for turn in turns] for _ in range(REPEATS)]
        times = [min(repeats) for repeats in zip(*rounds, strict=True)]
        slowest = max(slowest, *times)
        print(f"{name:38}{median(times):7.2f} ms{max(times):7.2f} ms")
    figure = Figure(
        "Judging a table of 160 tiles, at its worst", slowest, None, LIMIT_MS, unit=" ms", noise=TIMING_NOISE
    )
    return check([figure], "performance.md", "Measured")


if __name__ == "__main__":
    sys.exit(main())

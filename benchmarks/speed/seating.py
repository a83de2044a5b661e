"""How long seating a round takes, for every number of people from 4 to 40, in processor time.

Run as `python -m benchmarks.speed.seating`.
"""

import sys
import time
from itertools import product
from random import Random

from benchmarks.figures import TIMING_NOISE, Figure, check
from device.tournament.seating import Table, seat_round

ROUNDS = 6
MOST_SECONDS = 1.0


def slowest_round(count: int, size: int, swiss: bool) -> float:
    random, wins = Random(count), {f"P{number}": 0 for number in range(count)}
    rounds: list[list[Table]] = []
    slowest = 0.0
    for _ in range(ROUNDS):
        people = sorted(wins, key=wins.__getitem__, reverse=True) if swiss else [*wins]
        start = time.process_time()
        rounds.append(seat_round(people, rounds, size, wins if swiss else None))
        slowest = max(slowest, time.process_time() - start)
        for table in rounds[-1]:
            wins[random.choice(table)] += 1
    return slowest


def main() -> int:
    worst = 0.0
    for size, swiss in product((4, 2), (False, True)):
        seconds, count = max((slowest_round(count, size, swiss), count) for count in range(4, 41))
        print(f"Tables of {size}, {'Swiss' if swiss else 'mixed'}: {seconds:.2f} s at most ({count} people).")
        worst = max(worst, seconds)
    figure = Figure(
        "Seating a round of a tournament, at its worst",
        worst,
        None,
        MOST_SECONDS,
        unit=" s",
        noise=TIMING_NOISE,
    )
    return check([figure], "performance.md", "Measured")


if __name__ == "__main__":
    sys.exit(main())

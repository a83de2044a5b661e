"""Random turns over a few faces, so that look-alike copies and jokers keep meeting."""

from collections import Counter
from itertools import chain, combinations
from math import factorial, prod

MOST_TELLINGS = 1500  # keeps the slow judge quick enough


def melds_of(colours, numbers):
    runs = [
        [f"{colour}{number}" for number in numbers[start:stop]]
        for colour in colours
        for start in range(len(numbers))
        for stop in range(start + 3, len(numbers) + 1)
    ]
    groups = [
        [f"{colour}{number}" for colour in chosen]
        for number in numbers
        for size in (3, 4)
        for chosen in combinations(colours, size)
    ]
    return runs + groups


def lay(random, meld, jokers):
    """The meld with up to two of these jokers in it, now and then backwards or scrambled."""
    row = list(meld)
    for at in random.sample(range(len(row)), min(jokers, random.choice([0, 0, 1, 1, 1, 2]))):
        row[at] = "J"
    if random.random() < 0.1:
        random.shuffle(row)
    return tuple(row[::-1] if random.random() < 0.2 else row)


def arrange(random, melds, tiles, copies, jokers, rows=()):
    """A table that holds these tiles if it can, with others as needed, inside the set's limits."""
    table = list(rows)
    for _ in range(8):
        used = Counter(chain(*table))
        wanted = tiles - used
        if not wanted:
            break
        tries = [lay(random, random.choice(melds), jokers - used["J"]) for _ in range(8)]
        fitting = [row for row in tries if all(tile == "J" or used[tile] < copies for tile in row)]
        if fitting:
            table.append(max(fitting, key=lambda row: (Counter(row) & wanted).total()))
    return table


def random_turn(random, copies, jokers):
    """Two tables. The second is mostly a rearrangement of the first with tiles added, sometimes spoilt."""
    colours, count = random.choice([("R", 7), ("R", 9), ("RB", 5), ("RBK", 3), ("RBKO", 2), ("RBKO", 3)])
    lowest = random.choice([1, 5, 14 - count])
    melds = melds_of(colours, range(lowest, lowest + count))
    while True:
        before = []
        for _ in range(random.choice([0, 1, 2, 2, 2, 3, 3])):
            short = min(random.choice(melds), random.choice(melds), key=len)
            before.append(lay(random, short, jokers - sum(row.count("J") for row in before)))
        old = Counter(chain(*before))
        extra = Counter(random.choice(melds)[: random.randrange(3)])
        untouched = [row for row in before if random.random() < 0.3]
        after = arrange(random, melds, old + extra, copies, jokers, untouched)
        if after and random.random() < 0.15:
            spoilt = list(after.pop())
            spoilt[random.randrange(len(spoilt))] = random.choice(random.choice(melds))
            after.append(tuple(spoilt[: random.choice([2, 13, 13])]))
        random.shuffle(after)
        new = Counter(chain(*after))
        in_set = all(count <= copies for tile, count in (old | new).items() if tile != "J")
        tellings = prod(factorial(new[tile]) // factorial(max(0, new[tile] - old[tile])) for tile in old)
        if in_set and tellings <= MOST_TELLINGS and (old <= new or random.random() < 0.1):
            return before, after


def typed(table):
    return " / ".join(map(" ".join, table))

"""The rules by brute force, sharing no code with the engine.

It tries every face for each joker, and every way of telling copies apart. A tile is a string like "R5".
"""

from collections import Counter
from functools import cache
from itertools import chain, combinations, combinations_with_replacement, permutations, product

NUMBERED = [f"{colour}{number}" for colour in "KBOR" for number in range(1, 14)]


def numbers(row):
    return [int(tile[1:]) for tile in row]


def is_group(row):
    return len(row) >= 3 and len(set(numbers(row))) == 1 and len(set(row)) == len(row)


def is_run(row, order):
    """With `order` the row's numbers as they are to be read."""
    one_colour = len({tile[0] for tile in row}) == 1
    return len(row) >= 3 and one_colour and order == list(range(order[0], order[0] + len(row)))


@cache
def readings(row):
    """The row with a face for each joker: those that fit the laid order, or else those of any order."""
    real = [tile for tile in row if tile != "J"]
    laid, scrambled = [], []
    for faces in combinations_with_replacement(NUMBERED, len(row) - len(real)):
        whole = real + list(faces)
        if len({tile[0] for tile in whole}) > 1 and len({tile[1:] for tile in whole}) > 1:
            continue
        if is_group(whole) or is_run(whole, sorted(numbers(whole))):
            for order in map(list, set(permutations(faces))):
                filled = [order.pop() if tile == "J" else tile for tile in row]
                fits = is_run(filled, numbers(filled)) or is_run(filled, numbers(filled)[::-1])
                (laid if fits or is_group(filled) else scrambled).append(filled)
    return laid or scrambled


def value(row):
    return max((sum(numbers(reading)) for reading in readings(row)), default=0)


def meanings(row, at):
    return {reading[at] for reading in readings(row)}


def spots(table):
    return [(row, at) for row in range(len(table)) for at in range(len(table[row]))]


def tellings(before, after):
    """Each way of saying where every old tile now lies, as a dict from spot to spot."""
    per_face = []
    for face in sorted(set(chain(*before))):
        old = [(row, at) for row, at in spots(before) if before[row][at] == face]
        new = [(row, at) for row, at in spots(after) if after[row][at] == face]
        per_face.append([list(zip(old, to, strict=True)) for to in permutations(new, len(old))])
    return (dict(chain(*pairs)) for pairs in product(*per_face))


def jokers_hold(before, after, went):
    from_rack = [spot for spot in spots(after) if spot not in went.values()]
    rows_of = [{went[row, at][0] for at in range(len(before[row]))} for row in range(len(before))]
    freeing = []
    for row, at in spots(before):
        if before[row][at] != "J":
            continue
        to, to_at = went[row, at]
        meant = meanings(before[row], at)
        if rows_of[row] == {to} and meant & meanings(after[to], to_at):
            continue
        if {to} in rows_of:
            return False
        freeing.append(
            [
                spot
                for spot in from_rack
                if after[spot[0]][spot[1]] in meant
                and sum(other[0] == to and other != spot for other in from_rack) >= 2
            ]
        )
    return any(len(set(chosen)) == len(chosen) for chosen in product(*freeing))


def opening_holds(before, after, played, rules):
    def worth(row):
        if rules.joker_in_opening is None:
            return value(row)
        return sum(rules.joker_in_opening if tile == "J" else int(tile[1:]) for tile in row)

    def same(rows, others):
        return sorted(map(sorted, rows)) == sorted(map(sorted, others))

    if not played:
        return same(before, after)
    for count in range(len(after) + 1):
        for chosen in combinations(range(len(after)), count):
            own = [after[row] for row in chosen]
            rest = [after[row] for row in range(len(after)) if row not in chosen]
            from_rack = Counter(chain(*own)) <= played
            if from_rack and (rules.table_in_opening or same(rest, before)):  # noqa: SIM102
                if sum(map(worth, own)) >= rules.opening_points:
                    return True
    return False


def judge(before, after, rules, opened):
    """The fouls, for a `before` of melds. Where rows are invalid or tiles gone, it looks no further."""
    old, new = Counter(chain(*before)), Counter(chain(*after))
    fouls = set()
    if not all(map(readings, after)):
        fouls.add("invalid_meld")
    if old - new:
        fouls.add("tile_removed")
    if fouls:
        return fouls
    if not opened and not opening_holds(before, after, new - old, rules):
        fouls.add("opening")
    if rules.locked_jokers and not any(jokers_hold(before, after, went) for went in tellings(before, after)):
        fouls.add("joker_misused")
    return fouls

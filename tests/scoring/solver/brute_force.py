"""The best play by trying every subset of the rack in every arrangement, with the judge as the only rule."""

from collections import Counter
from functools import cache
from itertools import chain, combinations, permutations

from scoring import Move, judge_turn
from scoring.turn.additions import accounts
from scoring.turn.changes import compare
from scoring.turn.melds import is_legal_row, tidied


def merit(before, after, rack, rules):
    """The tiles laid, going out on a wild tile, the points, and minus the melds changed."""
    left = Counter(chain(*before, rack)) - Counter(chain(*after))
    laid = len(rack) - left.total()
    on_wild = laid > 0 and rules.scored_by != rules.scoring and left == {rules.wild_tile: 1}
    return (
        laid,
        on_wild,
        rules.value(rack) - rules.value(left.elements()),
        -len(compare(before, after).broken),
    )


def best_merit(table, rack, rules, opened, pairs=False):
    wild = rules.wild_tile

    @cache
    def layouts(tiles):
        """The row in order, with its wild tiles in every place and a 1 at either end."""
        plain = sorted((tile for tile in tiles if tile != wild), key=lambda tile: rules.as_played([tile])[0])
        found = set()
        for order in (plain, plain[1:] + plain[:1]) if rules.one_after_thirteen else (plain,):
            for places in permutations(range(len(tiles)), len(tiles) - len(plain)):
                rest = iter(order)
                found.add(tuple(wild if at in places else next(rest) for at in range(len(tiles))))
        return sorted(row for row in found if not tidied(row, rules))

    @cache
    def tables(tiles):
        if not tiles:
            return [()]
        found = []
        for size in range(1, len(tiles)):
            for others in sorted(set(combinations(tiles[1:], size))):
                if is_legal_row(row := (tiles[0], *others), rules):
                    rest = tables(tuple((Counter(tiles[1:]) - Counter(others)).elements()))
                    found += [(laid, *rows) for laid in layouts(row) for rows in rest]
        return found

    def opens_with_a_freed_tile(after):
        """The judge has to allow that, since it cannot see the rack."""
        new_rows = next(accounts(compare(table, after), rules)).laid
        return sum(after[at].count(wild) for at in new_rows) > rack.count(wild)

    on_table = tuple(chain(*table))
    for count in range(len(rack) - rules.discards, 0, -1):
        heaps = {tuple(sorted(on_table + laid)) for laid in combinations(rack, count)}
        for freed in range(1, on_table.count(wild) + 1 if rules.discards else 0):
            without = tuple((Counter(on_table) - Counter([wild] * freed)).elements())
            heaps |= {tuple(sorted(without + laid)) for laid in combinations(rack, count + freed)}
        for after in sorted(
            chain(*map(tables, heaps)), key=lambda after: merit(table, after, rack, rules), reverse=True
        ):
            if judge_turn(
                table, after, rules, opened=opened, move=Move(pairs=pairs)
            ).outcome == "played" and not (rules.discards and not opened and opens_with_a_freed_tile(after)):
                return merit(table, after, rack, rules)
    return 0, False, 0, 0

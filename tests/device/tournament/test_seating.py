"""Seating by the rules: table sizes, byes, meeting once, and like standing."""

from collections import Counter
from itertools import chain, combinations

import pytest

from device.tournament.seating import seat_round


def names(count):
    return [f"P{number}" for number in range(count)]


def mixed(count, rounds, size):
    seated = []
    for _ in range(rounds):
        seated.append(seat_round(names(count), seated, size))
    return seated


def most_meetings(rounds):
    return max(Counter(frozenset(two) for table in chain(*rounds) for two in combinations(table, 2)).values())


@pytest.mark.parametrize("count", range(2, 41))
def test_tables_seat_four_with_as_few_of_three_as_make_everyone_fit(count):
    threes = -count % 4
    expected = {2: [2], 5: [2, 3]}.get(count, [3] * threes + [4] * ((count - 3 * threes) // 4))
    swiss = seat_round(names(count), [], 4, {name: at % 3 for at, name in enumerate(names(count))})
    for tables in (*mixed(count, 2, 4), swiss):
        assert (sorted(map(len, tables)), sorted(chain(*tables))) == (expected, sorted(names(count)))


@pytest.mark.parametrize(
    ("count", "rounds", "size"),
    [(16, 5, 4), (15, 5, 4), (20, 5, 4), (24, 4, 4), (9, 4, 4), (40, 6, 4), (6, 5, 2), (7, 7, 2)],
)
def test_mixed_rounds_let_nobody_meet_twice(count, rounds, size):
    assert most_meetings(mixed(count, rounds, size)) == 1


@pytest.mark.parametrize("swiss", [False, True])
def test_nobody_has_two_byes_before_everyone_has_had_one(swiss):
    rounds, wins = [], dict.fromkeys(names(5), 0)
    for _ in range(10):
        people = sorted(wins, key=wins.get, reverse=True) if swiss else names(5)
        rounds.append(seat_round(people, rounds, 2, wins if swiss else None))
        for table in rounds[-1]:
            wins[table[0]] += 1
    byes = [tables[-1] for tables in rounds]
    assert sorted(chain(*byes[:5])) == sorted(chain(*byes[5:])) == names(5)


def test_swiss_seats_the_winners_together_and_then_parts_those_who_have_met():
    first = mixed(16, 1, 4)
    winners = [table[0] for table in first[0]]
    ranked = winners + [name for table in first[0] for name in table[1:]]
    second = seat_round(ranked, first, 4, {name: int(name in winners) for name in ranked})
    assert second[0] == tuple(winners)
    assert most_meetings([*first, second]) == 1

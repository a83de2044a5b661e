"""Standings, ratings and records."""

import random
from datetime import UTC, datetime, timedelta

from scoring.scores.standings import Part, Result, progress, standings
from scoring.scores.standings_records import head_to_head, records

START = datetime(2026, 1, 1, tzinfo=UTC)


def games(*sheets, lowest_wins=False, **feats):
    """Each sheet is like "Ann 5, Bob -5", with the winner first. A question mark is nobody."""
    return [
        Result(
            number,
            START + timedelta(days=number),
            tuple(
                Part(None if name == "?" else name, name, int(score), at == 0, *feats.get(name, ()))
                for at, (name, score) in enumerate(map(str.split, sheet.split(",")))
            ),
            lowest_wins,
        )
        for number, sheet in enumerate(sheets, 1)
    ]


def test_games_wins_and_points_add_up_and_nobody_has_no_line():
    lines = standings(games("Ann 61, Bob -61", "Bob 9, Ann -4, ? -5", "Ann 4, Cy -4"))
    assert {line.name: (line.games, line.wins, line.points) for line in lines} == {
        "Ann": (3, 2, 61),
        "Bob": (2, 1, -52),
        "Cy": (1, 0, -4),
    }
    assert standings([]) == []


def test_a_first_duel_moves_both_ratings_by_half_the_variance_over_the_spread():
    assert [line.rating for line in standings(games("Ann 1, Bob -1"))] == [27.6, 22.4]


def test_beating_a_stronger_player_gains_more():
    lines = standings(games(*["Ann 1, Bob -1"] * 5, "Cy 1, Ann -1", "Di 1, Bob -1"))
    rating = {line.name: line.rating for line in lines}
    assert rating["Cy"] > rating["Di"] > 25


def test_ratings_find_the_order_of_skill_through_luck():
    chance, skill = random.Random(0), {"Ann": 3, "Bob": 2, "Cy": 1, "Di": 0}
    orders = [sorted(skill, key=lambda name: -chance.gauss(skill[name], 2)) for _ in range(200)]
    sheets = [", ".join(f"{name} {-at}" for at, name in enumerate(order)) for order in orders]
    assert [line.name for line in standings(games(*sheets))] == list(skill)


def test_where_the_lowest_wins_a_high_score_is_a_low_place():
    results = games("Ann -101, Bob 202, Cy 17", lowest_wins=True)
    assert [line.name for line in standings(results)] == ["Ann", "Cy", "Bob"]
    assert records(results) == []


def test_a_chart_is_thinned_and_ends_where_the_standings_are():
    results = games(*["Ann 2, Bob -2"] * 25)
    steps = progress(results, most=10)["Ann"]
    assert [step.points for step in steps] == list(range(2, 51, 6))
    assert steps[-1].rating == standings(results)[0].rating


def test_head_to_head_counts_who_came_first_of_the_two():
    pairings = head_to_head(games("Ann 9, Bob -4, Cy -5", "Ann 8, Bob -4, Cy -4", "Cy 1, Bob -1"))
    table = {(pair.person, pair.other): (pair.games, pair.ahead, pair.behind) for pair in pairings}
    assert (table["Bob", "Cy"], table["Ann", "Cy"], table["Cy", "Ann"]) == ((3, 1, 1), (2, 2, 0), (2, 0, 2))


def test_a_record_stays_with_whoever_set_it():
    results = games("Ann 9, Bob -9", "Bob 9, Ann -9", "Bob 1, Ann -1", Ann=(5, 50.0, 7), Bob=(5, 200.0, 3))
    assert [(record.kind, record.name, record.value, record.game) for record in records(results)] == [
        ("best_score", "Ann", 9, 1),
        ("largest_play", "Ann", 7, 1),
        ("quickest_turns", "Ann", 10, None),
        ("slowest_turns", "Bob", 40, None),
        ("winning_streak", "Bob", 2, 3),
    ]
    assert records(results)[1].text == "The largest play is 7 tiles, by Ann."

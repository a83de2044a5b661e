"""A tournament with typed sheets, through the routes."""

import csv
from collections import Counter
from itertools import chain, combinations

import pytest

from tests.device.tournament.club import NAMES, URL, sheet, start
from tests.device.web.served import Served


@pytest.fixture
def served(tmp_path):
    with Served(tmp_path) as served:
        yield served


@pytest.fixture
def phone(served):
    return served.linked()


def tables(phone):
    return [table["names"] for table in phone.get(URL).json()["tables"]]


def play_round(phone):
    """At each table the first named wins."""
    now = phone.get(URL).json()
    for at, names in enumerate(tables(phone), 1):
        assert phone.put(f"{URL}/rounds/{now['round']}/tables/{at}", json=sheet(names)).status_code == 204
    assert phone.post(f"{URL}/next").status_code == 200
    return now


def standings(phone):
    return [(one["name"], one["wins"], one["points"]) for one in phone.get(URL).json()["standings"]]


def test_sixteen_people_play_five_mixed_rounds_and_never_meet_twice(served, phone):
    start(phone, 16, rounds=5)
    rounds = [play_round(phone) for _ in range(5)]
    met = Counter(
        frozenset(two) for now in rounds for table in now["tables"] for two in combinations(table["names"], 2)
    )
    assert (len(met), max(met.values())) == (120, 1)
    served.restart()
    phone = served.linked()
    end = served.stranger().get(URL).json()
    assert (end["round"], end["over"], standings(phone)[0]) == (5, True, (NAMES[0], 5, 150))
    assert phone.post(f"{URL}/next").status_code == 409
    assert phone.get("/api/games").json()["count"] == 20
    overall = {
        one["name"]: (one["wins"], one["points"]) for one in phone.get("/api/standings").json()["standings"]
    }
    assert overall == {name: (wins, points) for name, wins, points in standings(phone)}


def test_a_sheet_is_mended_after_its_round_by_either_route_and_counts_once(phone):
    start(phone, 4)
    (names,) = tables(phone)
    play_round(phone)
    assert phone.put(f"{URL}/rounds/1/tables/1", json=sheet(names[::-1])).status_code == 204
    assert (standings(phone)[0], phone.get("/api/games").json()["count"]) == ((names[-1], 1, 30), 1)
    phone.put("/api/games/1", json=sheet(names, 7)).raise_for_status()
    assert standings(phone)[0] == (names[0], 1, 21)
    phone.delete("/api/games/1").raise_for_status()
    assert phone.get(URL).json()["earlier"][0]["tables"][0]["scores"] is None


def test_people_come_late_and_go_early(phone):
    start(phone, 7, rounds=3)
    phone.post(f"{URL}/people", json={"name": "Late"}).raise_for_status()
    three = min(tables(phone), key=len)
    url = f"{URL}/rounds/1/tables/{tables(phone).index(three) + 1}"
    assert phone.put(url, json=sheet([*three, "Late"])).json()["confirm"]
    phone.put(url, json={**sheet([*three, "Late"]), "confirmed": True}).raise_for_status()
    assert phone.post(f"{URL}/seat-again").status_code == 409
    leader = phone.get(URL).json()["standings"][0]
    phone.delete(f"{URL}/people/{leader['person']}").raise_for_status()
    play_round(phone)
    assert set(chain(*tables(phone))) == {*NAMES[:7], "Late"} - {leader["name"]}
    assert (leader["name"], 1, 30) in standings(phone)
    phone.post(f"{URL}/people", json={"name": leader["name"].upper()}).raise_for_status()
    phone.post(f"{URL}/seat-again").raise_for_status()
    assert [*map(len, tables(phone))] == [4, 4]


def test_a_bye_is_a_win_and_the_lowest_points_lead_where_they_are_best(phone):
    start(phone, 5, table_size=2, seating="swiss", edition="okey-101")
    bye = phone.get(URL).json()["bye"]
    for at, (one, other) in enumerate(tables(phone), 1):
        scores = [{"name": one, "score": -101 * at}, {"name": other, "score": 20 * at}]
        phone.put(f"{URL}/rounds/1/tables/{at}", json={"scores": scores}).raise_for_status()
    assert [line[1:] for line in standings(phone)] == [(1, -202), (1, -101), (1, 0), (0, 20), (0, 40)]
    assert phone.post(f"{URL}/next").json()["bye"] != bye


def test_slips_are_refused_or_queried_and_change_nothing(served, phone):
    assert phone.get(URL).status_code == 404
    for wrong in ({"names": ["Ann"]}, {"names": ["İpek", "ipek"]}, {"table_size": 3}, {"rounds": 0}):
        assert phone.post(URL, json={"names": NAMES[:8], "rounds": 2, **wrong}).status_code == 422
    assert served.stranger().post(URL, json={"names": NAMES[:8], "rounds": 2}).status_code == 401
    start(phone, 8)
    first, second = tables(phone)
    even = {"scores": [{"name": name, "score": 50} for name in first]}
    answers = [
        phone.put(f"{URL}/rounds/1/tables/1", json=sheet([*first[:3], second[0]])),
        phone.put(f"{URL}/rounds/1/tables/1", json=sheet([*first[:3], "Nobody here"])),
        phone.put(f"{URL}/rounds/1/tables/1", json=even),
        phone.put(f"{URL}/rounds/2/tables/1", json=sheet(first)),
        phone.put(f"{URL}/rounds/1/tables/0", json=sheet(second)),
        phone.post(f"{URL}/next"),
    ]
    assert [answer.status_code for answer in answers] == [422, 422, 409, 404, 404, 409]
    assert phone.get("/api/games").json()["count"] == 0
    play_round(phone)
    assert phone.post(f"{URL}/next", json={"round": 1, "confirmed": True}).status_code == 409
    assert phone.post(URL, json={"names": NAMES[:4], "rounds": 1}).json()["confirm"]
    assert phone.get(URL).json()["round"] == 2


def test_the_csv_keeps_names_as_text_and_a_deleted_person_is_gone_from_it(phone):
    phone.post(URL, json={"names": ["=1+1", "Zoë", "Bob"], "rounds": 1}).raise_for_status()
    play_round(phone)
    bob = next(one["person"] for one in phone.get(URL).json()["standings"] if one["name"] == "Bob")
    phone.delete(f"/api/people/{bob}").raise_for_status()
    rows = [*csv.reader(phone.get(f"{URL}/export").content.decode("utf-8-sig").splitlines())]
    assert rows == [
        ["place", "name", "wins", "points", "round 1"],
        ["1", "'=1+1", "1", "20", "20"],
        ["2", "Zoë", "0", "-10", "-10"],
    ]


def test_a_sheet_is_mended_with_the_line_of_someone_who_has_been_deleted(phone):
    start(phone, 4)
    play_round(phone)
    winner, *others = phone.get(URL).json()["standings"]
    phone.delete(f"/api/people/{winner['person']}").raise_for_status()
    scores = [
        {"name": one["name"], "score": score} for one, score in zip(others, (-5, -10, -15), strict=True)
    ]
    phone.put(f"{URL}/rounds/1/tables/1", json={"scores": scores}).raise_for_status()
    assert [line[1:] for line in standings(phone)] == [(0, -5), (0, -10), (0, -15)]


def test_a_sheet_that_is_given_an_edition_where_the_lowest_wins_counts_no_more(phone):
    start(phone, 4)
    (names,) = tables(phone)
    play_round(phone)
    phone.put("/api/games/1", json={**sheet(names), "edition": "okey-101"}).raise_for_status()
    assert {line[1:] for line in standings(phone)} == {(0, 0)}


def test_someone_stays_whose_misspelt_double_was_sent_away_and_merged_with_them(phone):
    start(phone, 5)
    double, person, *_ = (one["person"] for one in phone.get(URL).json()["standings"])
    phone.delete(f"{URL}/people/{double}").raise_for_status()
    phone.post(f"/api/people/{double}/merge", json={"into": person}).raise_for_status()
    assert [one["away"] for one in phone.get(URL).json()["standings"]] == [False] * 4
    for at, names in enumerate(tables(phone), 1):  # they have a chair at both
        phone.put(f"{URL}/rounds/1/tables/{at}", json=sheet(names)).raise_for_status()
    phone.delete(f"{URL}/people/{person}").raise_for_status()
    assert sum(one["away"] for one in phone.get(URL).json()["standings"]) == 1

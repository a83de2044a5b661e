"""People, standings, other tables' games, and the plays that were missed."""

import subprocess
import sys

import pytest

from device.referee.intents import CorrectCount
from device.storage.backup import is_staged
from device.storage.club.people import People
from device.storage.club.results import Club
from device.web import limits
from scoring import edition
from tests.device.web.served import OPENING, Served, eventually


@pytest.fixture
def phone(served):
    return served.linked()


def ids(phone):
    return {person["name"]: person["id"] for person in phone.get("/api/people").json()["people"]}


def points(phone, query=""):
    return {line["name"]: line["points"] for line in phone.get(f"/api/standings{query}").json()["standings"]}


def paper(phone, day=None, **scores):
    lines = [{"name": name, "score": score} for name, score in scores.items()]
    return phone.post("/api/games", json={"scores": lines, "day": day}).json()["id"]


def test_a_new_name_at_a_seat_is_someone_else_and_a_new_spelling_is_not(served, phone):
    served.finish(phone)
    phone.put("/api/seats/0/name", json={"name": "Eve"})
    phone.patch(f"/api/people/{ids(phone)['Bob']}", json={"name": "Rob"})
    assert points(phone) == {"Ann": 18, "Rob": -18}
    assert [line["name"] for line in phone.get("/api/state").json()["sheet"]["lines"]] == ["Ann", "Rob"]


def test_a_persons_own_clock_follows_them_to_another_chair(served, phone):
    child = phone.post("/api/people", json={"name": "Mia"}).json()["id"]
    phone.patch(f"/api/people/{child}", json={"turn_seconds": 300})
    assert phone.patch(f"/api/people/{child}", json={"opening_points": 15}).json()["turn_seconds"] == 300
    phone.put("/api/seats/1/person", json={"id": child})
    served.evening.start(first=1)
    assert served.appliance.view.clock.limit == 300


def test_people_are_merged_and_deleted_and_a_paper_game_removed(phone):
    paper(phone, "2024-05-01", Ann=10, Bob=-10)
    later = paper(phone, "2024-06-01", Annie=5, Bob=-5)
    known = ids(phone)
    phone.post(f"/api/people/{known['Annie']}/merge", json={"into": known["Ann"]})
    assert (points(phone)["Ann"], points(phone, "?since=2024-06-01")["Ann"]) == (15, 5)
    phone.delete(f"/api/people/{known['Bob']}")
    phone.delete(f"/api/games/{later}")
    assert points(phone) == {"Ann": 10}


def test_another_tables_games_come_in_once_after_asking_about_a_like_name(phone, tmp_path):
    other = Served(tmp_path / "other", names={})
    paper(theirs := other.linked(), Christoper=7, Zed=-7)
    file = {
        "content": theirs.get("/api/club/export").content,
        "headers": {"Content-Type": "application/json"},
    }
    other.close()
    paper(phone, Christopher=1, Bob=-1)

    (question,) = phone.post("/api/club/questions", **file).json()["questions"]
    answers = {"answers": f'{{"{question["name"]}": "{question["candidates"][0]["id"]}"}}'}
    assert [phone.post("/api/club/import", params=answers, **file).json()["added"] for _ in range(2)] == [
        1,
        0,
    ]
    assert points(phone) == {"Christopher": 8, "Bob": -1, "Zed": -7}


def test_a_missed_play_is_shown_only_while_no_game_is_on(served, phone):
    served.evening.start().play(OPENING)
    served.evening.play(f"{OPENING} / K11 B11 O11")
    served.evening.play(f"{OPENING} R13 / K11 B11 O11")
    served.evening.ask(CorrectCount(0, 0))
    assert phone.get("/api/games/1/missed").status_code == 403
    phone.put("/api/seats/1/rack", json={"tiles": "K1 K2 K3 K4 B1 B2 B3 B4 O1 O2 O3"})
    missed = phone.get("/api/games/1/missed").json()["players"][1]["missed"]
    assert (missed["turn"], missed["out"], sum(len(step["from_rack"]) for step in missed["steps"])) == (
        2,
        True,
        14,
    )
    phone.post("/api/commands/lobby")
    phone.post("/api/start", json={"seat": 0})
    assert phone.get("/api/games/1/missed").status_code == 403


def test_a_result_is_queried_mended_and_removed(served, phone):
    served.finish(phone)
    slip = {"scores": [{"name": "Ann", "score": 50}, {"name": "Bob", "score": 50}]}
    for answer in (phone.post("/api/games", json=slip), phone.put("/api/games/1", json=slip)):
        assert (answer.status_code, answer.json()["confirm"]) == (409, True)
    assert phone.put("/api/games/1", json=slip | {"confirmed": True, "day": "2025-11-03"}).status_code == 204
    assert points(phone, "?until=2025-11-03") == {"Ann": 50, "Bob": 50}
    assert [line["score"] for line in phone.get("/api/games/1").json()["sheet"]["lines"]] == [50, 50]
    phone.post("/api/start", json={"seat": 0})
    asked = (phone.put("/api/games/2", json=slip), *(phone.delete(f"/api/games/{id}") for id in (2, 1, 1)))
    assert [answer.status_code for answer in asked] == [409, 409, 204, 404]
    assert (points(phone), phone.get("/api/games").json()["count"]) == ({}, 1)


def test_a_spreadsheet_comes_in_and_a_name_from_elsewhere_reaches_the_seats(served, phone, tmp_path):
    sheet = {"content": b"Date,Ann,Bob\n2024-11-03,-101,40", "headers": {"Content-Type": "text/csv"}}
    served.finish(phone)
    assert phone.post("/api/club/import?edition=okey-101", **sheet).json()["added"] == 1
    Club(tmp_path / "other").take_in(phone.get("/api/club/export").content)
    People(tmp_path / "other").respell(ids(phone)["Bob"], "Rob")
    Club(tmp_path / "other").mend(2, [("Ann", 3), ("Rob", -3)], None, edition())
    phone.post("/api/club/import", **sheet | {"content": Club(tmp_path / "other").export("json").content})
    assert served.appliance.view.match.totals == points(phone) == {"Ann": 3, "Rob": -3}


def test_requests_beyond_the_limit_are_turned_away(phone, monkeypatch):
    monkeypatch.setattr(limits, "ARCHIVE_REQUESTS", 0)
    assert phone.get("/api/club/export").status_code == 503


def test_a_backup_is_for_paired_phones_and_is_restored_only_between_games(served, phone):
    served.evening.start()
    stranger, folder = served.stranger(), served.appliance.data_dir
    file = phone.get("/api/backup").content
    asked = (
        stranger.get("/api/backup"),
        *(one.post("/api/restore", content=file) for one in (stranger, phone)),
    )
    assert [answer.status_code for answer in asked] == [401, 401, 409]
    phone.post("/api/commands/give-up")
    assert (phone.post("/api/restore", content=file[:-9]).status_code, is_staged(folder)) == (422, False)
    assert (phone.post("/api/restore", content=file).json()["games"], is_staged(folder)) == (1, True)
    eventually(lambda: not [*folder.glob(".*.part")])


def test_a_result_that_is_given_an_edition_where_the_lowest_wins_leaves_the_match(served, phone):
    served.finish(phone)
    mended = {"scores": [{"name": "Ann", "score": -101}, {"name": "Bob", "score": 18}], "edition": "okey-101"}
    phone.put("/api/games/1", json=mended).raise_for_status()
    exported = phone.get("/api/games/1/export").json()
    assert (served.appliance.view.match.games, exported["edition"]) == ((), "okey-101")


def test_the_process_that_exports_pictures_loads_no_numpy():
    program = "import sys, device.web.archive_jobs, device.storage.pictures; print(*sys.modules)"
    assert "numpy" not in subprocess.check_output([sys.executable, "-c", program], text=True).split()


def test_no_report_names_someone_who_has_been_deleted(served, phone):
    served.finish(phone)
    assert phone.get("/api/report").status_code == 200
    phone.delete(f"/api/people/{ids(phone)['Bob']}").raise_for_status()
    assert phone.get("/api/report").status_code == 404

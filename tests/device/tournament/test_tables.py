"""A host and two tables with referees of their own, on loopback, any of which may die at any point."""

from contextlib import ExitStack
from itertools import product

import pytest

from device.storage import backup
from device.tournament import line
from device.web import club_night
from scoring import InputError
from tests.device.tournament.club import URL, sheet, start
from tests.device.web.served import OPENING, Served


class Killed(BaseException):
    """Nothing that was still to happen in that process does."""


class Referee:
    def __init__(self, served):
        self.served, self.phone = served, served.linked()

    def restart(self):
        self.served.restart()
        self.phone = self.served.linked()

    def restore(self, file):
        self.served.close()
        backup.stage(self.served.appliance.data_dir, file)
        backup.put_in_place(self.served.appliance.data_dir)
        self.restart()

    def errand(self):
        return self.served.page._server.config.app.state.site.club_night.errand()

    def begin(self, table):
        self.phone.post(f"{URL}/seats", json={"table": table}).raise_for_status()
        self.served.evening.table.rows = ""
        self.phone.post("/api/start", json={"seat": 0}).raise_for_status()
        self.served.evening.wait(3)
        self.served.evening.play(OPENING)

    def finish(self, rack=10):
        self.phone.put("/api/seats/0/count", json={"count": 0}).raise_for_status()
        self.phone.put("/api/seats/1/rack", json={"total": rack, "confirmed": True}).raise_for_status()

    def status(self):
        return self.phone.get(f"{URL}/host").json()


@pytest.fixture
def club(tmp_path, monkeypatch):
    """The host, and two tables that have paired with it. Errands are run by the test."""
    monkeypatch.setattr(club_night, "ERRAND_SECONDS", 3600)
    with ExitStack() as closing:
        host, *tables = (Referee(closing.enter_context(Served(tmp_path / name, names={}))) for name in "h12")
        for table in tables:
            offer = host.phone.post(f"{URL}/codes").json()
            table.phone.put(
                f"{URL}/host", json={"address": offer["address"], "code": offer["code"].lower()}
            ).raise_for_status()
        yield host, *tables


def results(host):
    """How many games the history has, and the wins and the winners' points of the tournament."""
    now = host.phone.get(URL).json()
    scores = [
        one for each in (*now["earlier"], now) for table in each["tables"] for one in table["scores"] or ()
    ]
    wins = sum(one["wins"] for one in now["standings"])
    return (
        host.phone.get("/api/games").json()["count"],
        wins,
        sum(one["score"] for one in scores if one["won"]),
    )


def test_killing_any_referee_at_any_point_of_a_round_loses_no_result_and_counts_none_twice(club, monkeypatch):
    host, *tables = club
    points = ("in play", "finished", "before reports", "after reports", "noted")
    cases, real_ask = [*product(points, (host, tables[0]))], line.ask
    start(host.phone, 4, table_size=2, rounds=len(cases))  # so that the same two meet again and again

    for played, (point, victim) in enumerate(cases, 1):

        def kill(here, point=point, victim=victim):
            if here == point:
                victim.restart()

        def ask(address, path, *rest, point=point, victim=victim):
            """A host that dies leaves its table without an answer."""
            for when in ("before", "after"):
                answer = real_ask(address, path, *rest) if when == "after" else None
                if point == f"{when} {path.rpartition('/')[2]}":
                    raise line.OutOfReach("no answer") if victim is host else Killed
            return answer

        for number, table in enumerate(tables, 1):
            table.begin(number)
        kill("in play")
        for table in tables:
            table.finish(played)
        kill("finished")
        with monkeypatch.context() as patched:
            patched.setattr(line, "ask", ask)
            try:
                tables[0].errand()
            except Killed:
                assert victim is not host
        if point not in ("in play", "finished"):
            kill(point)
        for table in tables * 2:
            table.errand()
        assert results(host) == (2 * played, 2 * played, played * (played + 1)), (point, victim is host)
        host.phone.post(f"{URL}/next").raise_for_status()


def test_a_sheet_typed_while_the_host_was_away_gives_way_to_the_same_game(club):
    host, table, _ = club
    start(host.phone, 2, table_size=2)
    table.begin(1)
    host.served.close()
    table.finish()
    table.errand()
    assert (table.status()["waiting"], "does not answer" in table.status()["trouble"]) == ([1], True)
    host.restart()
    host.phone.put(f"{URL}/rounds/1/tables/1", json=sheet(host.phone.get(URL).json()["tables"][0]["names"]))
    host.phone.post(f"{URL}/next").raise_for_status()
    table.errand()
    assert (results(host), table.status()["sent"]) == ((1, 1, 10), [1])
    assert host.phone.get(URL).json()["tables"][0]["scores"] is None


def test_a_correction_and_a_removal_follow_and_a_second_game_does_not_count(club):
    host, table, _ = club
    start(host.phone, 2, table_size=2)
    for rack in (10, 25):
        table.begin(1)
        table.finish(rack)
        table.errand()
    assert (results(host), table.status()["unplaced"]) == ((1, 1, 10), [2])
    table.phone.put(
        "/api/games/1", json=sheet(host.phone.get(URL).json()["tables"][0]["names"], 12)
    ).raise_for_status()
    table.errand()
    assert results(host) == (1, 1, 12)
    table.phone.delete("/api/games/1").raise_for_status()
    table.errand()
    assert results(host) == (0, 0, 0)
    table.phone.post(f"{URL}/host/games/2").raise_for_status()
    table.errand()
    assert results(host) == (1, 1, 25)


def test_the_hosts_own_table_counts_once_too(club):
    host = club[0]
    start(host.phone, 2, table_size=2)
    for _ in range(2):
        host.begin(1)
        host.finish()
        host.errand()
    host.phone.post(f"{URL}/next").raise_for_status()
    host.errand()
    assert results(host) == (2, 1, 10)


def test_a_warm_up_by_nobody_in_particular_is_not_given_to_the_people_who_are_seated_next(club):
    host = club[0]
    start(host.phone, 2, table_size=2)
    host.served.evening.start().play(OPENING)
    host.finish()
    host.phone.post(f"{URL}/seats", json={"table": 1}).raise_for_status()
    host.errand()
    assert (results(host), host.phone.get("/api/standings").json()["standings"]) == ((1, 0, 0), [])


def test_a_table_goes_on_sending_after_a_backup_is_restored(club, tmp_path):
    host, table, _ = club
    start(host.phone, 2, table_size=2, rounds=5)

    def play(rack):
        table.begin(1)
        table.finish(rack)
        table.errand()
        host.phone.post(f"{URL}/next").raise_for_status()

    backup.back_up(tmp_path / "1", empty := tmp_path / "empty.zip")
    play(1)
    backup.back_up(tmp_path / "1", one_game := tmp_path / "one.zip")
    table.restore(one_game)
    table.phone.delete("/api/games/1").raise_for_status()
    play(2)
    table.phone.delete(f"{URL}/host").raise_for_status()
    offer = host.phone.post(f"{URL}/codes").json()
    table.phone.put(f"{URL}/host", json={"address": offer["address"], "code": offer["code"]})
    for rack in (4, 8):  # each is game 1 again
        table.restore(empty)
        play(rack)
    assert results(host) == (4, 4, 15)


def test_a_game_of_other_people_never_leaves_its_table(club, monkeypatch):
    host, table, _ = club
    start(host.phone, 2, table_size=2)
    table.served.evening.start().play(OPENING)
    table.finish()
    paths, real_ask = [], line.ask
    monkeypatch.setattr(line, "ask", lambda *request: paths.append(request[1]) or real_ask(*request))
    table.errand()
    assert paths == [f"{URL}/greeting"]


def test_a_code_works_once_and_a_token_only_sends_results(club):
    host = club[0]
    stranger, code = host.served.stranger(), host.phone.post(f"{URL}/codes").json()["code"]
    assert [stranger.post(f"{URL}/{path}").status_code for path in ("codes", "reports")] == [401, 401]
    token = {"Authorization": f"Bearer {stranger.post(f'{URL}/tables', json={'code': code}).json()['token']}"}
    assert stranger.post(f"{URL}/tables", json={"code": code}).status_code == 401
    assert stranger.post(f"{URL}/reports", json={}, headers=token).status_code == 422
    assert stranger.post(URL, json={"names": ["A", "B"], "rounds": 1}, headers=token).status_code == 401
    host.phone.delete(f"{URL}/tables").raise_for_status()
    assert stranger.post(f"{URL}/reports", json={}, headers=token).status_code == 401


def test_an_address_is_read_as_people_type_it_and_must_be_local():
    assert line.read_address(" http://Host.local/#now") == "host.local:8080"
    with pytest.raises(InputError, match="address"):
        line.read_address("host:port")
    assert [*map(line.is_local, ("192.168.1.20", "10.42.0.1", "203.0.113.7"))] == [True, True, False]

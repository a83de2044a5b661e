"""The routes that give a sheet its facts, and what they keep secret."""

import pytest

from scoring import edition
from tests.device.web.served import Served


def started(served, players=2):
    phone = served.linked()
    phone.put("/api/seats", json={"seats": list(range(players))})
    phone.post("/api/start", json={"seat": 0})
    return phone


def state(phone):
    return phone.get("/api/state").json()


def scores(phone):
    return [line["score"] for line in state(phone)["sheet"]["lines"]]


def test_okey_101_with_no_camera(tmp_path):
    with Served(tmp_path, rules=edition("okey-101"), has_camera=False) as served:
        phone = started(served, 4)
        assert state(phone)["rules"]["wild_tile"] is None
        assert phone.put("/api/finish", json={}).status_code == 409
        phone.put("/api/indicator", json={"tile": "R4"})
        phone.put("/api/seats/0/count", json={"count": 0})
        racks = {
            0: {"tiles": ""},
            1: {"tiles": "K3 B10"},
            2: {"tiles": "O7 O8", "opened": True, "pairs": True},
            3: {"tiles": "", "opened": False},
        }
        for seat, rack in racks.items():
            assert phone.put(f"/api/seats/{seat}/rack", json=rack).status_code == 204
        phone.put("/api/finish", json={"discard": "okey"})
        now = state(phone)
        assert (now["sheet"], now["needs"][0]) == (None, {"seat": 1, "fact": "opened"})
        assert phone.get("/api/games").json()["games"][0]["state"] == "unfinished"
        phone.put(
            "/api/seats/1/rack", json={"tiles": "K3 B10", "opened": True, "pairs": False, "penalty": 101}
        )
        assert (scores(phone), state(phone)["needs"]) == ([-202, 127, 60, 404], [])


def test_more_jokers_than_the_set_has_are_refused_unless_confirmed(served):
    phone = started(served, 3)
    phone.put("/api/seats/0/count", json={"count": 0})
    phone.put("/api/seats/1/rack", json={"tiles": "J J"})
    answer = phone.put("/api/seats/2/rack", json={"tiles": "J J"})
    assert (answer.status_code, answer.json()["confirm"], state(phone)["sheet"]) == (409, True, None)
    phone.put("/api/seats/2/rack", json={"tiles": "J J", "confirmed": True})
    assert scores(phone) == [120, -60, -60]


@pytest.mark.parametrize(
    ("url", "body"),
    [
        ("seats/1/rack", {}),
        ("seats/1/rack", {"tiles": ""}),
        ("seats/1/rack", {"total": 5, "count": 0}),
        ("seats/1/rack", {"total": 5, "laid": -1}),
        ("seats/1/rack", {"total": 5, "penalty": 101}),
        ("seats/1/rack", {"opened": False, "laid": 40}),
        ("seats/1/rack?game=7", {"total": 5}),
        ("seats/0/rack", {"total": 5}),
        ("finish", {"pairs": True}),
    ],
)
def test_an_answer_that_cannot_be_true_changes_nothing(served, url, body):
    phone = started(served)
    phone.put("/api/seats/0/count", json={"count": 0})
    before = served.appliance.view
    assert phone.put(f"/api/{url}", json=body).status_code in (409, 422)
    assert served.appliance.view is before


def test_an_earlier_game_is_answered_for_after_a_restart(served):
    phone = started(served)
    phone.put("/api/seats/0/count", json={"count": 0})
    phone.post("/api/commands/lobby")
    phone.post("/api/start", json={"seat": 1})
    served.restart()
    phone = served.linked()
    (waiting,) = state(phone)["waiting"]
    assert (waiting["id"], waiting["needs"]) == (1, [{"seat": 1, "fact": "rack"}])
    assert phone.put("/api/seats/1/rack?game=1", json={"tiles": "R5"}).status_code == 204
    assert [game["scores"] for game in phone.get("/api/games").json()["games"]] == [[], [5, -5]]


@pytest.mark.parametrize("rack", [{"tiles": "O12 O13"}, {"total": 187}])
def test_a_leavers_rack_is_secret_until_the_scores(served, rack):
    def tells():
        urls = ("state", "games/1", "games/1/export?format=json", "games/1/export?format=csv")
        texts = [served.stranger().get(f"/api/{url}").text.replace(" ", "") for url in urls]
        return any('"O12"' in text or '"total":187' in text for text in texts)

    phone = started(served, 3)
    phone.post("/api/seats/1/leave")
    assert phone.put("/api/seats/1/rack", json=rack).status_code == 204
    assert (tells(), state(phone)["seats"][1]["shown"]) == (False, True)
    phone.post("/api/commands/give-up")
    assert not tells()
    phone.post("/api/undo", json={"entries": state(phone)["game"]["entries"]})
    phone.put("/api/seats/0/count", json={"count": 0})
    assert not tells()
    phone.put("/api/seats/2/rack", json={"total": 5})
    assert tells()


def test_rules_are_only_ever_amended(served):
    assert served.linked().put("/api/rules", json={"edition": "xp"}).status_code == 405


@pytest.mark.parametrize("next_game", [False, True])
def test_a_game_that_waits_can_be_forgotten(served, next_game):
    phone = started(served)
    phone.put("/api/seats/0/count", json={"count": 0})
    phone.post("/api/commands/lobby")
    if next_game:
        phone.post("/api/start", json={"seat": 1})
    assert phone.delete("/api/games/1").status_code == 204
    assert (state(phone)["waiting"], state(phone)["needs"]) == ([], [])
    served.restart()
    assert (state(served.stranger())["waiting"], state(served.stranger())["needs"]) == ([], [])

import json
import os
import time
from pathlib import Path

import pytest

from device.referee.presenting.view import Phase
from device.settings.config import WebConfig
from device.web import limits
from device.web.links import new_pairing_link
from device.web.phones import Phones
from tests.device.web.served import REFEREE, Served


def paired(phone):
    return phone.get("/api/pair").json()["paired"]


def test_the_device_signals_and_only_the_phone_that_asked_is_paired(served):
    phone, other = served.stranger(), served.stranger()
    asked = phone.post("/api/pair")
    assert "HttpOnly" in asked.headers["Set-Cookie"]
    assert "SameSite=strict" in asked.headers["Set-Cookie"]
    assert served.evening.heard() == ["pairing"]
    assert phone.put("/api/seats", json={"seats": [0]}).status_code == 401
    assert other.post("/api/pair").status_code == 409
    assert phone.post("/api/pair").json()["waiting"]

    served.evening.press(REFEREE)
    assert (paired(phone), paired(other)) == (True, False)
    assert phone.put("/api/seats", json={"seats": [0]}).status_code == 204


def test_in_a_game_it_needs_a_pause_and_the_press_does_nothing_else(served):
    served.evening.start()
    assert "Pause" in served.stranger().post("/api/pair").json()["detail"]
    served.evening.press(REFEREE)
    served.paired()
    assert served.appliance.view.paused


def test_a_players_button_does_not_pair(served):
    phone = served.stranger()
    phone.post("/api/pair")
    served.evening.press(0)
    assert not paired(phone)


def test_a_lapsed_ask_is_not_granted_with_the_next_phones(served):
    late = served.stranger()
    late.post("/api/pair")
    served.evening.wait(31)
    served.paired()
    assert late.get("/api/pair").json() == {"paired": False, "waiting": False, "by_link": False}


def test_nobody_can_keep_the_referee_button_busy(served):
    pest = served.stranger()
    for _ in range(limits.UNANSWERED_ASKS):
        assert pest.post("/api/pair").status_code == 200
        served.evening.wait(31)
    assert pest.post("/api/pair").status_code == 429
    served.evening.wait(limits.ASK_MINUTES * 60)
    assert pest.post("/api/pair").status_code == 200


def test_a_pairing_is_stored_without_its_token_until_all_are_forgotten(served, tmp_path):
    phone, other = served.paired(), served.paired()
    (token,) = phone.cookies.values()
    assert Phones(tmp_path).knows(token)
    assert token not in (tmp_path / "phones.json").read_text()

    assert other.delete("/api/phones").status_code == 204
    assert (paired(phone), paired(other), Phones(tmp_path).knows(token)) == (False, False, False)


def test_the_oldest_phone_makes_way(tmp_path):
    phones = Phones(tmp_path)
    for number in range(limits.PAIRED_PHONES + 1):
        phones.admit(str(number))
    assert (phones.knows("0"), phones.knows("1")) == (False, True)


@pytest.mark.parametrize("stored", ["", "[]", '{"version": 1, "phones": 3}', '{"version": "x"}'])
def test_a_damaged_list_is_begun_afresh(tmp_path, stored):
    (tmp_path / "phones.json").write_text(stored)
    phones = Phones(tmp_path)
    phones.admit("token")
    phones.save()
    assert Phones(tmp_path).knows("token")


def test_a_later_releases_list_is_left_alone(tmp_path):
    (tmp_path / "phones.json").write_text('{"version": 2}')
    phones = Phones(tmp_path)
    phones.admit("token")
    phones.save()
    assert phones.knows("token")
    assert json.loads((tmp_path / "phones.json").read_text()) == {"version": 2}


def test_the_demos_link_pairs_in_the_middle_of_a_game(tmp_path):
    served = Served(tmp_path, link_pairs=True)
    served.evening.start()
    phone = served.stranger()
    for wrong in ("/pair", "/pair?key=guess", "/pair?key=é"):
        assert phone.get(wrong, follow_redirects=True).status_code == 200
    assert not paired(phone)
    assert "<title>rummyref" in phone.get(served.page.url, follow_redirects=True).text
    assert paired(phone)
    assert served.appliance.view.phase is Phase.TURN
    served.close()


def test_under_run_no_link_pairs(served):
    phone = served.stranger()
    assert served.page.url == f"{served.origin}/"
    for link in ("/pair", "/pair?key=", "/pair?key=None"):
        phone.get(link)
    assert not paired(phone)


def link_to(served):
    return new_pairing_link(served.appliance.data_dir, WebConfig(host="127.0.0.1", port=served.page.port))


def test_a_one_time_link_pairs_one_phone_also_in_a_game(served, tmp_path):
    served.evening.start()
    link, (first, second) = link_to(served), (served.stranger(), served.stranger())
    (stored,) = (tmp_path / "pairing-links").iterdir()
    assert link.partition("key=")[2] not in stored.name + stored.read_text()
    assert first.get(link).headers["Location"] == "/"
    assert second.get(link).headers["Location"] == "/#spent-link"
    assert (paired(first), paired(second)) == (True, False)


def test_a_link_lapses_and_unpairing_withdraws_it(served, tmp_path):
    old, phone = link_to(served), served.stranger()
    (stored,) = (tmp_path / "pairing-links").iterdir()
    os.utime(stored, (0, time.time() - limits.LINK_HOURS * 3600 - 1))
    phone.get(old)
    withdrawn = link_to(served)
    served.paired().delete("/api/phones")
    phone.get(withdrawn)
    assert not paired(phone)


def read_only(*_, **__):
    raise OSError(30, "Read-only file system")


def test_unpairing_that_would_not_last_is_not_reported_as_done(served, monkeypatch):
    phone = served.paired()
    with monkeypatch.context() as patched:
        patched.setattr(Path, "unlink", read_only)
        answer = phone.delete("/api/phones")
    assert answer.status_code == 503
    assert answer.json()["detail"].endswith("cannot be changed: Read-only file system.")
    assert paired(phone)


def test_a_pairing_that_cannot_be_saved_says_so_until_it_is(served, monkeypatch):
    with monkeypatch.context() as patched:
        patched.setattr("device.web.phones.write_atomically", read_only)
        phone = served.paired()
        assert phone.get("/api/pair").json()["unsaved"]
    assert "unsaved" not in phone.get("/api/pair").json()

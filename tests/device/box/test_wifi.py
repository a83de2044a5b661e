"""Other people's houses, against NetworkManager's D-Bus interface."""

import logging
import stat

import pytest

from device.hardware.system.bus import plain
from device.web.routes import pairing
from tests.device.box.visit import Visit
from tests.device.hardware.system.daemons import SECURITY


@pytest.fixture
def away(tmp_path, daemons):
    """Switched on in a house whose networks it does not know."""
    daemons.know("Home", "home password")
    with Visit(tmp_path, daemons) as visit:
        visit.wait(30)
        assert daemons.on is None
        visit.wait(15)
        yield visit


@pytest.fixture
def home(tmp_path, daemons):
    daemons.air["Home"] = ("wpa2", "home password")
    daemons.know("Home", "home password", connected=True)
    with Visit(tmp_path, daemons) as visit:
        yield visit


def test_with_no_known_network_it_opens_the_hotspot_of_its_card(away, daemons, tmp_path):
    card, network = away.phone.get("/api/network/card").json(), away.network()
    keys = plain(daemons.profiles[daemons.active][SECURITY])
    assert (daemons.on, keys["psk"], keys["pmf"]) == (card["name"], card["key"], 1)
    assert (network["mode"], [one["name"] for one in network["networks"]]) == (
        "hotspot",
        ["Café", "New", "Inn"],
    )
    assert not (tmp_path / "box").stat().st_mode & stat.S_IRWXO
    away.restart()
    assert away.linked().get("/api/network/card").json() == card
    with Visit(tmp_path / "another", daemons) as another:
        assert another.box.wifi.hotspot.key != card["key"]


def test_the_cards_link_pairs_only_on_the_hotspot(away, monkeypatch):
    def pairs():
        phone = away.stranger()
        phone.get(f"/pair?key={away.box.wifi.hotspot.pairing_key}")
        return phone.get("/api/pair").json()["paired"]

    assert not pairs()
    monkeypatch.setattr(pairing, "HOTSPOT_ADDRESS", "127.0.0.1")
    assert pairs() and pairs()
    away.join("Inn")
    assert not pairs()


@pytest.mark.parametrize(("name", "password"), [("Café ", "right password"), ("New", "short"), ("Inn", "")])
def test_a_network_is_joined_and_kept_once_a_phone_gets_through(away, daemons, name, password):
    (link,) = away.join(name, password).json()["links"]
    assert (daemons.on, daemons.kept()) == (name.strip(), ["Home"])
    there = away.stranger()
    there.get(link[link.index("/pair") :])
    assert there.get("/api/network").json()["joining"] is None
    away.wait(600)
    assert (daemons.on, daemons.kept()) == (name.strip(), sorted(["Home", name.strip()]))


@pytest.mark.parametrize(("name", "words"), [("Café", "password is wrong"), ("Nowhere", "was not found")])
def test_a_failure_comes_back_with_its_reason_and_leaves_no_password(
    away, daemons, tmp_path, caplog, name, words
):
    caplog.set_level(logging.DEBUG)
    away.join(name, "wrong password")
    network = away.network()
    assert network["mode"] == "hotspot" and words in network["failure"]
    assert len(daemons.profiles) == 2 and name in caplog.text
    stored = b"".join(path.read_bytes() for path in tmp_path.rglob("*") if path.is_file())
    assert b"wrong password" not in stored + f"{caplog.text}{network}".encode()


def test_a_network_that_keeps_phones_out_is_left_again(away, daemons):
    away.join("Inn")
    away.stranger().get("/api/state")
    away.wait(280)
    assert daemons.on == "Inn"
    away.wait(20)
    network = away.network()
    assert network["mode"] == "hotspot" and "192.168.7.20" in network["failure"]
    assert daemons.kept() == ["Home"] and "//192.168.7.20:" in away.join("Inn").json()["links"][0]


def test_a_failure_at_home_goes_back_to_the_home_network(home, daemons):
    home.join("Home", "mistyped password")
    assert (daemons.on, daemons.kept(), len(daemons.profiles)) == ("Home", ["Home"], 1)
    assert "password" in home.network()["failure"]


def test_what_could_never_work_is_refused_before_the_radio_leaves(away, daemons):
    daemons.calls.clear()
    for name, password in (("Café", "7 chars"), ("Café", ""), ("Café", "x" * 64), ("", ""), ("é" * 17, "")):
        answer = away.join(name, password)
        assert answer.status_code == 422 and not (password and password in answer.text)
    assert "AddAndActivateConnection2" not in daemons.calls


def test_a_second_tap_does_not_join_twice(away):
    body = {"name": "Inn"}
    assert [away.phone.post("/api/network/join", json=body).status_code for _ in "12"] == [202, 409]


def test_it_goes_home_again_but_not_while_a_phone_is_on_the_hotspot(away, daemons):
    away.wait(200)
    assert away.network()["mode"] == "hotspot"
    daemons.air["Home"], daemons.guests = ("wpa2", "home password"), True
    away.wait(600)
    assert daemons.on != "Home"
    daemons.guests = False
    away.wait(200)
    assert daemons.on == "Home"


def test_a_cable_needs_no_hotspot(tmp_path, daemons):
    daemons.cable = True
    with Visit(tmp_path, daemons) as visit:
        visit.wait(600)
        assert (daemons.on, visit.network()["mode"]) == (None, "cable")


def test_nothing_changes_in_mid_game_unless_the_game_was_carried_here(home, daemons):
    home.evening.start()
    assert home.join("Inn").status_code == home.phone.post("/api/network/scan").status_code == 409
    del daemons.air["Home"]
    daemons.active, daemons.state = None, 30
    home.wait(60)
    assert daemons.on is None
    home.restart()
    home.wait(60)
    assert home.appliance.view.in_game and daemons.on == home.box.wifi.hotspot.name


def test_a_game_that_starts_before_the_radio_leaves_keeps_it_there(home, daemons):
    home.phone.post("/api/network/join", json={"name": "Inn"})
    home.evening.start()
    home.wait()
    assert daemons.on == "Home" and "during a game" in home.network()["failure"]


def test_a_refusal_or_a_radio_that_is_off_is_explained(home, daemons):
    daemons.refuses = {"AddAndActivateConnection2"}
    home.join("Inn")
    assert daemons.on == "Home" and "Not authorized" in home.network()["failure"]
    daemons.active, daemons.state = None, 20
    home.wait()
    assert "country" in home.network()["trouble"] and home.join("Inn").status_code == 409

"""The stream of states, and the limits on connections."""

import json
import re
from pathlib import Path

import pytest

from device.settings.config import WebConfig
from device.web import limits
from device.web.addresses import host_for_others, printable_host
from device.web.server import serve
from scoring import InputError
from tests.device.web.served import OPENING, eventually, hung_up, states

MANUAL = (Path(__file__).parents[3] / "docs" / "routes.md").read_text()


def test_a_watcher_gets_the_state_at_once_and_at_each_change(served):
    with served.stranger().stream("GET", "/api/events") as answer:
        assert answer.headers["Content-Type"].startswith("text/event-stream")
        heard = states(answer)
        assert next(heard)["phase"] == "lobby"
        served.evening.start().play(OPENING)
        latest = next(state for state in heard if state["current"] == 1)
    assert [placed["tile"] for placed in latest["table"][0]] == OPENING.split()


def test_a_quiet_line_ticks(served, monkeypatch):
    monkeypatch.setattr("device.web.feed.TICK_SECONDS", 0.01)
    with served.stranger().stream("GET", "/api/events") as answer:
        assert "event: tick" in answer.iter_lines()


def may_watch(served):
    with served.watcher() as line:
        return line.recv(12) == b"HTTP/1.1 200"


def test_streams_are_limited_and_a_place_that_is_left_is_free(served, monkeypatch):
    monkeypatch.setattr(limits, "STREAMS", 1)
    first = served.watcher()
    assert first.recv(12) == b"HTTP/1.1 200"
    assert served.watcher().recv(12) == b"HTTP/1.1 503"
    assert served.stranger().get("/api/state").status_code == 200
    first.close()
    eventually(lambda: may_watch(served))


def test_a_stalled_watcher_holds_nobody_up_and_is_dropped(served, monkeypatch):
    for name, value in {"STALL_SECONDS": 0.05, "UPDATES_PER_SECOND": 1000, "STREAMS": 1}.items():
        monkeypatch.setattr(limits, name, value)
    served.appliance.report("page", "x" * 100_000)
    assert served.watcher().recv(12) == b"HTTP/1.1 200"
    names = (f"Ann {number}" for number in range(10**6))

    def its_place_is_free():
        served.appliance.people.seat_by_name(0, next(names))
        return may_watch(served)

    eventually(its_place_is_free)


@pytest.mark.parametrize("limit", ["CONNECTIONS", "CONNECTIONS_PER_ADDRESS"])
def test_one_connection_too_many_is_closed(served, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 2)
    monkeypatch.setattr(limits, "REQUEST_SECONDS", 600)
    kept = [served.watcher(), served.watcher()]
    assert [line.recv(12) for line in kept] == [b"HTTP/1.1 200"] * 2
    assert hung_up(served.socket())


@pytest.mark.parametrize(
    "said",
    [
        b"",
        b"GET / HTTP/1.1\r\nHo",
        b"POST /api/pair HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n{",
    ],
)
def test_a_request_that_never_ends_is_cut_off(served, monkeypatch, said):
    monkeypatch.setattr(limits, "REQUEST_SECONDS", 0.05)
    line = served.socket()
    line.sendall(said)
    assert hung_up(line)
    assert served.appliance.view.pairing is None


def test_endless_headers_are_refused(served):
    line = served.socket()
    line.sendall(b"GET / HTTP/1.1\r\nX: " + b"x" * limits.HEAD_BYTES)
    assert line.recv(12) == b"HTTP/1.1 400"


def test_closing_hangs_up_quietly_and_frees_the_port(served, caplog):
    watcher = served.watcher()
    assert watcher.recv(12) == b"HTTP/1.1 200"
    served.page.close()
    assert hung_up(watcher)
    with serve(served.appliance, WebConfig(host="127.0.0.1", port=served.page.port)):
        assert served.stranger().get("/").status_code == 200
    assert [record for record in caplog.records if record.levelname in ("WARNING", "ERROR")] == []


def test_a_port_in_use_is_named(served):
    with pytest.raises(InputError, match=f"port {served.page.port} is in use"):
        serve(served.appliance, WebConfig(host="127.0.0.1", port=served.page.port))


def test_the_printed_address_is_one_that_a_phone_can_use(served):
    assert not printable_host("0.0.0.0").startswith(("0.", "127."))
    assert printable_host("::1") == "[::1]"
    assert set(served.page.qr) == set("█▀▄ \n")
    assert b"<svg" in served.stranger().get("/api/qr.svg").content


def test_a_laptop_that_shows_its_own_page_hands_on_an_address_that_others_can_use(served):
    hosts = ("localhost", "127.0.0.1", "::1", "pi.local", "192.168.1.9", "fd00::9")
    assert [host_for_others(host, "0.0.0.0") for host in hosts] == [
        *[printable_host("0.0.0.0")] * 3,
        *("pi.local", "192.168.1.9", "[fd00::9]"),
    ]
    link = served.linked().post("/api/pairing-links", headers={"Host": f"localhost:{served.page.port}"})
    assert link.json()["url"].startswith(f"{served.origin}/pair?")


def test_the_manual_lists_every_route(served):
    paths = served.stranger().get("/openapi.json").json()["paths"]
    routes = {f"{method.upper()} {path}" for path, methods in paths.items() for method in methods}
    assert set(re.findall(r"`((?:GET|PUT|PATCH|POST|DELETE) /[^`?]*)", MANUAL)) == routes


def test_a_watcher_may_ask_for_the_referees_sounds(served):
    with served.stranger().stream("GET", "/api/events?signals=true") as answer:
        lines = answer.iter_lines()
        assert "event: state" in lines
        served.evening.press(0)
        assert "event: signal" in lines
        assert any(step["tone"] for step in json.loads(next(lines).removeprefix("data: "))["steps"])

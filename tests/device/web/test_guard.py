"""Requests that must change nothing."""

import json
import re
import sys

import pytest

from device.web.addresses import is_own_host, own_names
from tests.device.web.served import OPENING, Served

# For each changing route, a request that a paired phone could send.
CHANGES = {
    ("put", "/api/seats"): {"seats": [0, 2]},
    ("post", "/api/start"): {"seat": 0},
    ("post", "/api/commands/{command}"): None,
    ("post", "/api/undo"): {"entries": 2},
    ("post", "/api/settle"): {"x": 10, "y": 10, "tile": "R6"},
    ("put", "/api/tiles/{id}"): {"tile": "J"},
    ("put", "/api/seats/{seat}/name"): {"name": "Eve"},
    ("put", "/api/seats/{seat}/count"): {"count": 3},
    ("put", "/api/seats/{seat}/rack"): {"tiles": "R5"},
    ("put", "/api/seats/{seat}/joined"): {"joined": True},
    ("put", "/api/finish"): {"pairs": True},
    ("post", "/api/seats/{seat}/played"): {"ids": [1]},
    ("put", "/api/play-area"): {"area": [0, 0, 1, 1]},
    ("post", "/api/tile-sets"): {"name": "ours"},
    ("put", "/api/tile-sets/in-use"): {"name": None},
    ("delete", "/api/phones"): None,
    ("post", "/api/pairing-links"): None,
    ("post", "/api/guide/done"): None,
    ("post", "/api/network/scan"): None,
    ("post", "/api/network/join"): {"name": "Eve's", "password": "eight or more"},
    ("patch", "/api/device/sound"): {"volume": 0},
    ("put", "/api/device/time"): {"now": 2e9},
    ("patch", "/api/device/hardware"): {"source": "none"},
    ("post", "/api/device/restart"): None,
    ("post", "/api/device/shut-down"): None,
    ("patch", "/api/rules"): {"edition": "xp"},
    ("put", "/api/language"): {"language": "en"},
    ("delete", "/api/tile-sets"): None,
    ("post", "/api/seats/{seat}/press"): None,
    ("post", "/api/seats/{seat}/leave"): None,
    ("put", "/api/clock"): {"seconds": 30},
    ("delete", "/api/corrections/{number}"): None,
    ("put", "/api/seats/{seat}/opened"): {"opened": True},
    ("post", "/api/seats/{seat}/rack-photo"): None,
    ("put", "/api/seats/{seat}/person"): {"id": None},
    ("post", "/api/people"): {"name": "Eve"},
    ("patch", "/api/people/{id}"): {"name": "Eve"},
    ("delete", "/api/people/{id}"): None,
    ("post", "/api/people/{id}/merge"): {"into": "2"},
    ("post", "/api/games"): {"scores": [{"name": "Eve", "score": 1}, {"name": "Ann", "score": -1}]},
    ("put", "/api/games/{id}"): {"scores": []},
    ("delete", "/api/games/{id}"): None,
    ("post", "/api/restore"): None,
    ("post", "/api/club/questions"): None,
    ("post", "/api/club/import"): None,
    ("put", "/api/indicator"): {"tile": "R4"},
    ("post", "/api/seats/{seat}/twin"): None,
    ("put", "/api/seats/{seat}/hand"): {"price": 300},
    ("post", "/api/seats/{seat}/hint"): {"tiles": "R5"},
    ("post", "/api/seats/{seat}/hint-photo"): None,
    ("post", "/api/tournament"): {"names": ["Eve", "Ann"], "rounds": 1},
    ("put", "/api/tournament/rounds/{round}/tables/{table}"): {"scores": []},
    **{
        (method, f"/api/tournament{path}"): None
        for method, paths in {
            "post": ("/next", "/seat-again", "/people", "/seats", "/codes", "/host/games/{id}"),
            "put": ("/host",),
            "delete": ("", "/people/{id}", "/tables", "/host"),
        }.items()
        for path in paths
    },
}


def filled(path):
    return path.format(command="pause", id=1, seat=1, number=1, round=1, table=1)


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    """A game in play with one paired phone. Its view and its files must outlast every test unchanged."""
    folder = tmp_path_factory.mktemp("data")
    served = Served(folder, host_names=("referee.test",))
    served.phone = served.paired()
    served.evening.start().play(OPENING)
    served.facts = lambda: (served.appliance.view, {f: f.read_bytes() for f in folder.glob("*.json")})
    yield served
    served.close()


@pytest.fixture(autouse=True)
def nothing_changes(game):
    before = game.facts()
    yield
    assert game.facts() == before
    assert game.phone.get("/api/pair").json()["paired"]


def test_every_changing_route_is_documented_and_tried_here(game):
    paths = game.stranger().get("/openapi.json").json()["paths"]
    changing = {(method, path) for path, methods in paths.items() for method in methods if method != "get"}
    own_checks = ("pair", "pairing-code", "tournament/tables", "tournament/reports")
    assert changing == {*CHANGES, *(("post", f"/api/{path}") for path in own_checks)}


@pytest.mark.parametrize(("method", "path"), CHANGES)
def test_an_unpaired_client_is_refused_whatever_its_body(game, method, path):
    stranger, url = game.stranger(), filled(path)
    forged = {"Cookie": f"rummyref-{game.page.port}=guess"}
    for sent in (
        {"json": CHANGES[method, path]},
        {"content": b"{"},
        {"content": b"x" * 50_000},
        {"headers": forged},
    ):
        assert stranger.request(method, url, **sent).status_code == 401


def test_the_description_gives_each_failure_as_it_is_sent(game):
    described = game.stranger().get("/openapi.json").json()
    assert described["components"]["schemas"]["Failure"]["properties"]["detail"]["type"] == "string"
    for path, methods in described["paths"].items():
        for method, route in methods.items():
            failures = {status: answer for status, answer in route["responses"].items() if status >= "400"}
            assert {"403", "422"} <= failures.keys()
            assert ((method, path) not in CHANGES) or "401" in failures
            for failure in failures.values():
                assert failure["content"]["application/json"]["schema"]["$ref"].endswith("/Failure")
    assert "404" in described["paths"]["/api/games/{id}"]["get"]["responses"]
    assert "409" in described["paths"]["/api/undo"]["post"]["responses"]


def test_the_refusal_does_not_wait_for_the_body(game):
    line = game.socket()
    line.sendall(b"POST /api/undo HTTP/1.1\r\nHost: localhost\r\nContent-Length: 10\r\n\r\n")
    assert line.recv(12) == b"HTTP/1.1 401"


@pytest.mark.parametrize("path", ["/api/commands/pair", "/api/pair/../commands/pause", "/api/undo?pair"])
def test_the_word_pair_opens_no_other_route(game, path):
    assert game.stranger().post(path).status_code == 401


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://other.test"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site", "Sec-Fetch-Mode": "navigate"},
        {"Host": "other.test"},
        {"Host": "other.test", "Origin": "http://other.test"},
        {"Host": "other.test", "X-Forwarded-Host": "localhost"},
    ],
)
def test_a_paired_phone_cannot_be_used_by_another_site(game, headers):
    for (method, path), body in {**CHANGES, ("post", "/api/pair"): None}.items():
        assert game.phone.request(method, filled(path), json=body, headers=headers).status_code == 403


@pytest.mark.parametrize("path", ["/", "/api/state", "/api/events", "/openapi.json", "/static/js/main.js"])
def test_a_wrong_host_may_not_even_watch(game, path):
    assert game.stranger().get(path, headers={"Host": "other.test"}).status_code == 403


def test_a_link_from_another_site_and_a_configured_name_reach_the_page(game):
    followed = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Mode": "navigate"}
    for headers in (followed, {"Host": "Referee.test:8080"}):
        assert game.stranger().get("/", headers=headers).status_code == 200


def test_which_hosts_are_the_referees_own(monkeypatch):
    monkeypatch.setattr("socket.gethostname", lambda: "Rummy")
    names = own_names(["10.0.0.9"])
    own = [
        "rummy",
        "RUMMY.local:8080",
        "rummy.local.",
        "localhost",
        "[::1]:80",
        "192.168.1.5:8080",
        "10.0.0.9",
    ]
    other = [
        "",
        "rummy.test",
        "rummy.local.test",
        "192.168.1.6",
        "127.0.0.1.test",
        "x@localhost",
        "[",
        "a.localhost",
    ]
    assert [host for host in own + other if is_own_host(host, names, "::ffff:192.168.1.5")] == own


@pytest.mark.parametrize(
    ("sent", "status"),
    [
        ({"json": {"name": "x" * 9000}}, 413),
        ({"content": iter([b" " * 5000] * 2)}, 413),
        ({"content": b'{"name": "Eve"}', "headers": {"Content-Type": "text/plain"}}, 415),
        ({"json": {"name": 5}}, 422),
        ({"json": {"name": "Eve", "more": 1}}, 422),
        ({"json": {"name": "x" * 25}}, 409),
        ({"json": {"name": "Ann"}}, 409),
        ({"json": {"name": "\u200b\u3164"}}, 409),
        ({"content": b"{", "headers": {"Content-Type": "application/json"}}, 422),
        ({"content": b'{"name": "\\ud800"}', "headers": {"Content-Type": "application/json"}}, 409),
    ],
)
def test_a_bad_body_gets_one_sentence(game, sent, status):
    answer = game.phone.put("/api/seats/1/name", **sent)
    assert answer.status_code == status
    assert re.fullmatch(r".{8,200}", answer.json()["detail"])


def test_so_does_one_that_is_nested_very_deeply(game):
    headers = {"Content-Type": "application/json"}
    answer = game.phone.put("/api/seats/1/name", content=b"[" * 4000, headers=headers)
    reads_to_the_missing_end = sys.version_info >= (3, 12) and answer.status_code == 422
    assert answer.status_code == 400 or reads_to_the_missing_end
    assert re.fullmatch(r".{8,200}", answer.json()["detail"])


@pytest.mark.parametrize(
    ("method", "path", "body"),
    [
        ("put", "/api/tiles/1", {"tile": "R14"}),
        ("put", "/api/tiles/1", {"tile": "\ud800"}),
        ("put", f"/api/tiles/{10**30}", {"tile": "R1"}),
        ("put", "/api/seats/5/count", {"count": 3}),
        ("put", "/api/seats/-1/name", {"name": "Eve"}),
        ("put", "/api/seats/0/count", {"count": 10**30}),
        ("patch", "/api/rules", {"edition": "poker"}),
        ("patch", "/api/rules", {"edition": "xp", "house_rules": {"self": 1}}),
        ("patch", "/api/rules", {"edition": "xp", "house_rules": {"seat_seconds": [[1]]}}),
        ("post", "/api/settle", {"x": float("nan"), "y": 0, "tile": None}),
        ("post", "/api/commands/explode", None),
        ("post", "/api/undo", {"entries": 99}),
        ("put", "/api/seats/1/rack", {"tiles": "R1", "total": 1}),
        ("put", "/api/clock", {"seconds": -1}),
        ("post", "/api/seats/5/press", None),
        ("post", "/api/seats/1/rack-photo", None),
        ("delete", "/api/corrections/99", None),
        ("patch", "/api/people/nobody", {"name": "Eve"}),
        ("post", "/api/games", {"scores": []}),
        ("delete", "/api/games/1", None),
        ("post", "/api/club/import", {"games": 3}),
        ("post", "/api/club/import?answers=[", None),
        ("get", "/api/standings?since=yesterday", None),
        ("get", "/api/games/99", None),
        ("get", f"/api/games/{10**30}/export", None),
        ("get", "/api/games/1/export?format=exe", None),
        ("get", "/api/pictures/..%2Fphones.json", None),
        ("get", "/static/..%2Fphones.py", None),
        ("get", "/static/%00", None),
        ("get", "/docs", None),
    ],
)
def test_nonsense_is_the_clients_error(game, method, path, body):
    content = body and json.dumps(body)
    answer = game.phone.request(method, path, content=content, headers={"Content-Type": "application/json"})
    assert answer.status_code in (404, 409, 422)
    assert isinstance(answer.json()["detail"], str)


def test_the_page_may_load_nothing_from_elsewhere_and_cannot_be_framed(game):
    policy = game.stranger().get("/").headers["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert "frame-ancestors 'none'" in policy

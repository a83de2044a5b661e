"""The real page on loopback, over an evening whose tiles are typed."""

import json
import socket
import time
from contextlib import ExitStack

import httpx

from device.settings.config import WebConfig
from device.web.links import new_key, pairing_url
from device.web.server import serve
from tests.device.referee.evening import REFEREE, Evening

OPENING = "R10 R11 R12"


class Served:
    def __init__(self, data_dir, link_pairs=False, host_names=(), evening=Evening, **options):
        self._options = {"data_dir": data_dir, "picture_cap": 10**7, **options}
        self._link_pairs, self._host_names, self._evening = link_pairs, host_names, evening
        self._closing = ExitStack()
        self._switch_on(port=0)

    def _switch_on(self, port, **table):
        self.evening = self._evening(**table, **self._options)
        self.appliance = self.evening.appliance
        self._closing.callback(self.appliance.close)
        config = WebConfig(host="127.0.0.1", port=port, host_names=self._host_names)
        page = serve(self.appliance, config, link_pairs=self._link_pairs, box=self.make_box())
        self._closing.callback(page._thread.join)  # however long it takes to free the port
        self.page = self._closing.enter_context(page)
        self.origin = f"http://127.0.0.1:{self.page.port}"

    def make_box(self):
        """None for one that has no network or clock to look after."""

    def restart(self):
        """At the same address, with the same tiles on the table. Clients made before are closed."""
        self.close()
        self._switch_on(self.page.port, table=self.evening.table)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def close(self):
        self._closing.close()

    def stranger(self):
        """It keeps no connection, which the server might close as idle just as it is used again."""
        once = httpx.Limits(max_keepalive_connections=0)
        client = httpx.Client(base_url=self.origin, trust_env=False, verify=False, timeout=120, limits=once)
        return self._closing.enter_context(client)

    def paired(self):
        phone = self.stranger()
        assert phone.post("/api/pair").json()["waiting"]
        self.evening.press(REFEREE)
        assert phone.get("/api/pair").json()["paired"]
        return phone

    def linked(self):
        """A client paired by a one-time link, which works during a game too."""
        phone = self.stranger()
        phone.get(pairing_url("/", new_key(self.appliance.data_dir)))
        return phone

    def socket(self):
        return self._closing.enter_context(socket.create_connection(("127.0.0.1", self.page.port), 30))

    def watcher(self):
        """A socket that has asked for the events, and reads only if the test does."""
        line = self.socket()
        line.sendall(b"GET /api/events HTTP/1.1\r\nHost: localhost\r\n\r\n")
        return line

    def finish(self, phone):
        """Ann goes out, and Bob is left with 18."""
        self.evening.start().play(OPENING)
        assert phone.put("/api/seats/0/count", json={"count": 0}).status_code == 204
        assert phone.put("/api/seats/1/rack", json={"tiles": "k5 red 13"}).status_code == 204


def states(response):
    event = None
    for line in response.iter_lines():
        if line.startswith("event: "):
            event = line.removeprefix("event: ")
        elif line.startswith("data: ") and event == "state":
            yield json.loads(line.removeprefix("data: "))


def eventually(holds, seconds=30):
    end = time.monotonic() + seconds
    while not holds():
        assert time.monotonic() < end
        time.sleep(0.01)


def hung_up(line):
    """Reads to the end of the connection, which must come."""
    try:
        while line.recv(65536):
            pass
    except ConnectionError:
        pass
    return True

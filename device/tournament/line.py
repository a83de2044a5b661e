"""A table's line to its host: a request goes out, only ever to the local network, and JSON comes back."""

import ipaddress
import json
import socket
from contextlib import closing
from http.client import HTTPConnection, HTTPException
from typing import Any
from urllib.parse import urlsplit

from scoring import InputError, RummyrefError
from scoring.words.message import Message

USUAL_PORT = 8080
ANSWER_SECONDS = 10.0
LARGEST_ANSWER = 1_000_000  # bytes
_LOCAL_NETWORKS = [
    *map(ipaddress.ip_network, ("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "127.0.0.0/8"))
]


class OutOfReach(RummyrefError):
    """The host gave no answer that can be used. It may yet."""


def read_address(typed: str) -> str:
    """The name and the port, from an address with or without `http://` and a path."""
    try:
        parts = urlsplit(typed.strip() if "//" in typed else f"//{typed.strip()}")
        if parts.hostname and ":" not in parts.hostname and parts.hostname.encode("idna"):
            return f"{parts.hostname}:{parts.port or USUAL_PORT}"
    except ValueError:
        pass
    raise InputError(Message("tournament.bad_address"))


def is_local(number: str) -> bool:
    return any(ipaddress.ip_address(number) in network for network in _LOCAL_NETWORKS)


def ask(address: str, path: str, body: bytes | None = None, token: str = "") -> tuple[int, Any]:
    """The status and the answer. It follows no redirect, and uses no proxy."""
    name, _, port = address.rpartition(":")
    headers = {"Content-Type": "application/json", **({"Authorization": f"Bearer {token}"} if token else {})}
    try:
        number = socket.gethostbyname(name)
        if not is_local(number):
            raise OutOfReach(Message("tournament.not_local", address=address))
        with closing(HTTPConnection(number, int(port), timeout=ANSWER_SECONDS)) as connection:
            connection.request("GET" if body is None else "POST", path, body, headers)
            answer = connection.getresponse()
            return answer.status, json.loads(answer.read(LARGEST_ANSWER))
    except (OSError, HTTPException, ValueError):
        raise OutOfReach(Message("tournament.out_of_reach", address=address)) from None

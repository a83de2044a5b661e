"""The address of a camera on the network. Its password, path and query are never shown."""

import re
from dataclasses import dataclass, field
from urllib.parse import quote, unquote, urlsplit

from scoring.errors import InputError

SCHEMES = ("http", "https", "rtsp", "rtsps")
EXAMPLE = "http://192.168.1.20:8080/video or rtsp://user:password@192.168.1.20:8554/live"


@dataclass(frozen=True)
class Address:
    shown: str  # the scheme, host and port alone, since some cameras take the password in the path
    whole: str = field(repr=False)

    @property
    def is_rtsp(self) -> bool:
        return self.shown.startswith("rtsp")


def looks_like_address(source: str) -> bool:
    return re.match(r"\s*\w+:/", source) is not None


def read_address(typed: str) -> Address:
    """No error quotes what was typed."""
    try:
        parts = urlsplit(typed.strip())
        # With an @ further on, what looks like the host may be a part of the password.
        unclear = "@" in parts.path + parts.query + parts.fragment
        usable = parts.scheme in SCHEMES and parts.hostname and not unclear and parts.port != 0
    except ValueError:
        usable = False
    if not usable:
        raise InputError(
            f"the camera's address cannot be read: it should be like {EXAMPLE}. "
            "In a password, write / as %2F, ? as %3F, # as %23 and @ as %40"
        )
    login, at, host = parts.netloc.rpartition("@")
    netloc = quote(unquote(login), safe=":") + at + host
    return Address(f"{parts.scheme}://{host}", parts._replace(netloc=netloc).geturl())

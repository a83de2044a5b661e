"""The page's address, and the one-time links that pair a phone where there is no button to press.

Another process may make a link while the referee runs, so each is a file of its own, named by its key's
hash. Deleting the file is what uses the link up, and only one request can succeed at that.
"""

import hashlib
import io
import json
import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import segno

from device.files import sync_folder, write_atomically
from device.settings.config import WebConfig
from device.web import limits
from device.web.addresses import printable_host

VERSION = 1
LINKS_FOLDER = "pairing-links"
SERVED_FILE = f"{LINKS_FOLDER}/address"


def page_url(config: WebConfig) -> str:
    return f"http://{printable_host(config.host)}:{config.port}/"


@contextmanager
def noted_as_served(data_dir: Path, config: WebConfig) -> Iterator[None]:
    """Lets other commands know where the page is, which a flag may have changed."""
    path = data_dir / SERVED_FILE
    with suppress(OSError):  # they will go by the config
        write_atomically(path, json.dumps({"host": config.host, "port": config.port}).encode())
    try:
        yield
    finally:
        with suppress(OSError):
            path.unlink()


def where_served(data_dir: Path, config: WebConfig) -> WebConfig:
    """Where the referee that plays from this folder serves its page, or else where the config says."""
    try:
        return WebConfig.model_validate_json((data_dir / SERVED_FILE).read_bytes())
    except (OSError, ValueError):
        return config


def pairing_url(page: str, key: str) -> str:
    return f"{page}pair?key={key}"


def new_pairing_link(data_dir: Path, config: WebConfig) -> str:
    """Raises OSError if the data folder cannot be written."""
    return pairing_url(page_url(config), new_key(data_dir))


def new_key(data_dir: Path) -> str:
    for path in _links(data_dir):
        if _has_lapsed(path):
            path.unlink(missing_ok=True)
    key = secrets.token_urlsafe(12)
    write_atomically(_path(data_dir, key), json.dumps({"version": VERSION}).encode())
    return key


def use_up(data_dir: Path, key: str) -> bool:
    """Whether the key was good. It never is a second time."""
    path = _path(data_dir, key)
    try:
        lapsed = _has_lapsed(path)
        path.unlink()
    except (FileNotFoundError, NotADirectoryError):
        return False
    sync_folder(path.parent)
    return not lapsed


def withdraw_all(data_dir: Path) -> None:
    for path in _links(data_dir):
        path.unlink(missing_ok=True)


def qr(text: str) -> str:
    """A QR code in block characters, for a terminal."""
    drawing = io.StringIO()
    segno.make_qr(text).terminal(drawing, compact=True, border=2)
    return drawing.getvalue().rstrip("\n")


def qr_rows(text: str) -> list[list[int]]:
    """A QR code as rows of dark and light, for the page to draw."""
    return [list(row) for row in segno.make_qr(text).matrix]


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def _links(data_dir: Path) -> list[Path]:
    return list((data_dir / LINKS_FOLDER).glob("*.json"))


def _path(data_dir: Path, key: str) -> Path:
    return data_dir / LINKS_FOLDER / f"{digest(key)}.json"


def _has_lapsed(path: Path) -> bool:
    return time.time() - path.stat().st_mtime > limits.LINK_HOURS * 3600

"""A copy of the last config that the service started with, for when the owner's own has a mistake in it.

The defaults would not do instead: they could drive pins that are wired otherwise, open the page to a network
that it was kept from, or delete pictures to meet a lower cap.
"""

import logging
from pathlib import Path

from device.settings.config import Config, load_config
from scoring.errors import InputError

LAST_GOOD_FILE = "last-good-config.toml"

log = logging.getLogger(__name__)


def keep_as_last_good(config: Path | None, data_dir: Path) -> None:
    copy, draft = data_dir / LAST_GOOD_FILE, data_dir / f".{LAST_GOOD_FILE}"
    try:
        content = config.read_bytes() if config else b""
        if not copy.exists() or copy.read_bytes() != content:
            data_dir.mkdir(parents=True, exist_ok=True)
            draft.touch(0o640)  # it may hold a camera's password
            draft.write_bytes(content)
            draft.replace(copy)
    except OSError as error:
        log.warning("cannot keep a copy of the config: %s", error)


def last_good(data_dir: Path) -> Config:
    """The defaults, if the service has never started with a config that loads."""
    try:
        return load_config(data_dir / LAST_GOOD_FILE)
    except InputError:
        return Config()

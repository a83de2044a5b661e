"""Where the config and the data folder are, when no flag says."""

import os
from pathlib import Path

from platformdirs import user_config_path, user_data_path

from scoring.errors import InputError

CONFIG_VARIABLE = "RUMMYREF_CONFIG"
DATA_VARIABLE = "RUMMYREF_DATA_DIR"
# Where the service is installed, commands typed in a shell share its config and its games.
SERVICE_CONFIG = Path("/etc/rummyref/config.toml")
SERVICE_DATA = Path("/var/lib/rummyref")


def config_file(option: Path | None) -> Path | None:
    """The config to read. One that was asked for is returned even if it is missing, to be an error."""
    if asked := option or os.environ.get(CONFIG_VARIABLE):
        return Path(os.path.expanduser(asked))  # noqa: PTH111 (Path.expanduser raises for an unknown user)
    usual = (SERVICE_CONFIG, user_config_path("rummyref") / "config.toml")
    return next((path for path in usual if path.exists()), None)


def data_folder(option: Path | None) -> Path:
    """The data folder. It need not exist yet: whatever first writes there makes it."""
    if asked := option or os.environ.get(DATA_VARIABLE):
        folder = Path(os.path.expanduser(asked))  # noqa: PTH111
    else:
        folder = SERVICE_DATA if SERVICE_DATA.is_dir() else user_data_path("rummyref")
    if folder.exists() and not folder.is_dir():
        raise InputError(f"the data folder {folder} is a file: give a folder with --data-dir")
    return folder

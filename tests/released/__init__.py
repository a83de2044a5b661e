"""What each release left with its users, in a folder named after its commit. Never write these again.

A data folder was made by that release's own code, and `NAME.history.json` is what its `history --json` said.
`commands.txt`, `library.txt` and `config.toml` are its manual's examples, and `games.json` is its export.
"""

import shutil
from pathlib import Path

RELEASED = Path(__file__).parent


def data_folder(name, target):
    """A copy of a stored folder, such as `2b90b28/data`."""
    return Path(shutil.copytree(RELEASED / name, target))

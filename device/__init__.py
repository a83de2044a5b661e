"""The appliance. Internal: the commands, their JSON and the routes are its interface."""

import os
from pathlib import Path

import vision  # noqa: F401 (for its words, which stored games hold)
from scoring.words.catalogs import FOLDERS

FOLDERS.extend(Path(__file__).parent / part / "locale" for part in ("", "referee", "web"))

# OpenCV reads this as it is imported. Its warnings would come before the one line that says what is wrong.
os.environ.setdefault("OPENCV_LOG_LEVEL", "ERROR")

"""Compiles each catalog to the `.mo` file beside it, which is what Python's gettext reads."""

from pathlib import Path

import polib

for source in (Path(__file__).resolve().parents[1] / "scoring" / "words" / "locale").glob("*/*.po"):
    source.with_suffix(".mo").write_bytes(polib.pofile(source).to_binary())

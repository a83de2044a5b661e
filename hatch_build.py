"""Compiles the gettext catalogs whenever the package is built or installed, and when run by `make`."""

from pathlib import Path
from typing import Any

import polib
from hatchling.builders.hooks.plugin.interface import BuildHookInterface


def compile_catalogs() -> None:
    for package in ("scoring", "vision", "device"):
        folder = Path(__file__).with_name(package)
        for compiled in folder.rglob("*.mo"):
            if not compiled.with_suffix(".po").exists():
                compiled.unlink()
        for source in folder.rglob("*.po"):
            polib.pofile(source).save_as_mofile(str(source.with_suffix(".mo")))


class CatalogHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        compile_catalogs()


if __name__ == "__main__":
    compile_catalogs()

"""The one file that an owner attaches to a bug report.

Of the data folder it gives only names and sizes, so that no game, picture or pairing secret is in it.
"""

import json
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path

from device.checkup.findings import Finding
from device.checkup.machine import output_of
from device.checkup.versions import versions_line
from device.hardware.system.service import UNIT
from device.settings.config import Config
from device.settings.hardware import without_secrets

TITLE = "rummyref bug report, format 1"
LOG_LINES = 300


def report_text(findings: Iterable[Finding], config: Config, folder: Path) -> str:
    sections = {
        "Machine": [versions_line()],
        "Checks": [f"{f.result}: {f.check}: {f.detail}{f.remedy and '; '}{f.remedy}" for f in findings],
        "Config": _settings(config),
        "Data folder": _contents(folder),
        "Packages": sorted({f"{package.name} {package.version}" for package in metadata.distributions()}),
        "Service log": _log(),
    }
    parts = [TITLE, *("\n".join([f"== {name}", *lines]) for name, lines in sections.items())]
    return "\n\n".join(parts) + "\n"


def _settings(config: Config) -> list[str]:
    values = config.model_dump(mode="json")
    values["camera"]["source"] = without_secrets(config.camera.source)
    return [f"{name}: {json.dumps(value)}" for name, value in values.items()]


def _contents(folder: Path) -> Iterator[str]:
    try:
        for path in sorted(folder.iterdir()):
            size = f"{len(list(path.iterdir()))} entries" if path.is_dir() else f"{path.stat().st_size} bytes"
            yield f"{path.name}: {size}"
    except OSError as error:
        yield f"cannot be listed: {error.strerror}"


def _log() -> list[str]:
    if not UNIT.exists():
        return ["the service is not installed"]
    log = output_of("journalctl", "--unit", UNIT.name, "--lines", str(LOG_LINES), "--no-pager", "--quiet")
    return [without_secrets(line) if "://" in line else line for line in log.splitlines()] or [
        "it is empty, or this user may not read it"
    ]

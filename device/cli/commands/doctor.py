"""`rummyref doctor`: checks everything that the referee needs, and gives a remedy for each fault."""

import json
import shutil
import textwrap
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from device.checkup.findings import Finding, Result, failed, passed
from device.cli.options import ConfigOption, DataDirOption, JsonOption, data_folder
from scoring.errors import InputError

COLOURS = {Result.OK: "green", Result.WARNING: "yellow", Result.FAILED: "red"}
INDENT = 24


class _Terminal:
    """Talks on standard error, which leaves standard output to the report."""

    def tell(self, words: str) -> None:
        typer.echo(words, err=True)

    def ask(self, question: str) -> bool:
        typer.echo(f"{question} [y/n] ", err=True, nl=False)
        try:
            while (answer := input().strip().lower()) not in ("y", "yes", "n", "no"):
                typer.echo("Type y or n: ", err=True, nl=False)
        except EOFError:
            raise InputError("--walk asks questions: run it in a terminal") from None
        return answer.startswith("y")


def doctor(
    walk: Annotated[bool, typer.Option("--walk", help="Also try each button, light and the buzzer.")] = False,
    camera: Annotated[
        str | None, typer.Option("--camera", metavar="SOURCE", help="Check this camera, not the config's.")
    ] = None,
    config: ConfigOption = None,
    data_dir: DataDirOption = None,
    as_json: JsonOption = False,
) -> None:
    """Check the camera, GPIO, networks, speed, storage and versions.

    The exit status is 1 if any check fails. If the service is running, it holds the camera and the pins:
    stop it first with `sudo systemctl stop rummyref`.
    """
    findings = []
    for finding in _checks(camera, config, data_folder(data_dir).absolute(), walk):
        findings.append(finding)
        if not as_json:
            _show(finding)
    failures = [finding.check for finding in findings if finding.result is Result.FAILED]
    if as_json:
        typer.echo(json.dumps({"ok": not failures, "checks": [asdict(finding) for finding in findings]}))
    else:
        typer.echo(f"\nFailed: {', '.join(failures)}." if failures else "\nReady to referee.")
    if failures:
        raise typer.Exit(1)


def _checks(source: str | None, config_path: Path | None, folder: Path, walk: bool) -> Iterator[Finding]:
    from device.checkup import devices, machine
    from device.checkup.networks import check_networks
    from device.checkup.versions import versions
    from device.checkup.walk import walk_through
    from device.settings.config import Config, load_config
    from device.settings.paths import config_file
    from device.storage.store import JOURNAL_FILE

    yield (installed := machine.check_versions(versions()))
    try:
        config = load_config(config_path)
        yield passed("config", str(config_file(config_path) or "there is no file, so the defaults hold"))
    except InputError as error:
        if config_path is not None:
            raise
        config = Config()
        yield failed("config", str(error), "correct the file; the checks below use the defaults")
    yield (storage := machine.check_storage(folder))
    if storage.result is Result.OK:
        yield machine.check_journal(folder / JOURNAL_FILE)
    yield from machine.check_pi()
    if installed.result is Result.OK:  # a bad onnxruntime would take this process down with it
        yield from check_networks(folder)
    finding, calibration = devices.check_calibration(folder)
    yield finding
    yield devices.check_camera(source, config.camera, calibration.lens_position)
    yield devices.check_voice(config.panel)
    yield (panel := devices.check_panel(config.panel))
    if walk and panel.result is Result.OK:
        yield from walk_through(config.panel, _Terminal())


def _show(finding: Finding) -> None:
    width = max(shutil.get_terminal_size((110, 24)).columns - INDENT, 40)
    lines = [
        line
        for text in (finding.detail, finding.remedy and f"Remedy: {finding.remedy}.")
        for line in textwrap.wrap(text, width, break_long_words=False, break_on_hyphens=False)
    ]
    result = typer.style(f"{finding.result:8}", fg=COLOURS[finding.result])
    typer.echo(f"{result}{finding.check:16}" + ("\n" + " " * INDENT).join(lines))

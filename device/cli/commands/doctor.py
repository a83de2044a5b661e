"""`rummyref doctor`: checks everything that the referee needs, and gives a remedy for each fault."""

import json
import shutil
import textwrap
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from device.checkup.findings import REPORT_NAME, Finding, Result, failed, passed, warned
from device.cli.options import ConfigOption, DataDirOption, JsonOption, data_folder
from scoring.errors import InputError, RummyrefError

if TYPE_CHECKING:
    from device.settings.config import Config

COLOURS = {Result.OK: "green", Result.WARNING: "yellow", Result.FAILED: "red"}
INDENT = 24
REPORT = Path(REPORT_NAME)
REPORT_HELP = f"Also write {REPORT}, to attach to a bug report. It holds no password or pairing secret."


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
    report: Annotated[bool, typer.Option("--report", help=REPORT_HELP)] = False,
    config: ConfigOption = None,
    data_dir: DataDirOption = None,
    as_json: JsonOption = False,
) -> None:
    """Check the camera, GPIO, networks, speed, storage and versions.

    The exit status is 1 if any check fails. If the service is running, it holds the camera and the pins:
    stop it first with `sudo systemctl stop rummyref`.
    """
    from device.web.links import page_url, qr, where_served

    folder, findings = data_folder(data_dir).absolute(), []
    settings, loaded = _load_config(config, folder)
    for finding in _checks(camera, settings, loaded, folder, walk):
        findings.append(finding)
        if not as_json:
            _show(finding)
    failures = [finding.check for finding in findings if finding.result is Result.FAILED]
    address = page_url(where_served(folder, settings.web))
    if report:
        _write_report(findings, settings, folder)
    if as_json:
        checks = [asdict(finding) for finding in findings]
        written = {"report": str(REPORT.absolute())} if report else {}
        typer.echo(json.dumps({"ok": not failures, "checks": checks, "scoreboard": address, **written}))
    else:
        typer.echo(f"\n{qr(address)}\nScoreboard: {address} (`rummyref pair` pairs a phone)")
        if report:
            typer.echo(f"Wrote {REPORT.absolute()}. Its part from the service's log may name players.")
        typer.echo(f"\nFailed: {', '.join(failures)}." if failures else "\nReady to referee.")
    if failures:
        raise typer.Exit(1)


def _load_config(path: Path | None, folder: Path) -> tuple["Config", Finding]:
    from device.settings.box import with_hardware
    from device.settings.config import Config, load_config
    from device.settings.paths import config_file

    try:
        config = load_config(path)
    except InputError as error:
        if path is not None:
            raise
        return Config(), failed("config", str(error), "correct the file; the checks below use the defaults")
    try:
        config = with_hardware(config, folder)
    except (InputError, OSError) as error:
        return config, warned(
            "config", f"the page's choice of hardware is left out: {error}", "choose it again"
        )
    return config, passed("config", str(config_file(path) or "there is no file, so the defaults hold"))


def _checks(
    source: str | None, config: "Config", loaded: Finding, folder: Path, walk: bool
) -> Iterator[Finding]:
    from device.checkup import devices, machine
    from device.checkup.networks import check_networks
    from device.checkup.versions import versions
    from device.checkup.walk import walk_through
    from device.checkup.wifi import check_wifi
    from device.hardware.system.service import UNIT

    yield (installed := machine.check_versions(versions()))
    yield loaded
    yield from machine.check_data(folder)
    yield from machine.check_pi()
    if UNIT.exists():
        yield check_wifi()
    if installed.result is Result.OK:  # a bad onnxruntime would take this process down with it
        yield from check_networks(folder)
    finding, calibration = devices.check_calibration(folder)
    yield finding
    yield devices.check_camera(source, config.camera, calibration.lens_position)
    yield devices.check_voice(config.panel)
    yield (panel := devices.check_panel(config.panel))
    if walk and panel.result is Result.OK:
        yield from walk_through(config.panel, _Terminal())


def _write_report(findings: list[Finding], config: "Config", folder: Path) -> None:
    from device.checkup.report import report_text

    try:
        REPORT.write_text(report_text(findings, config, folder), encoding="utf-8", errors="replace")
    except OSError as error:
        raise RummyrefError(f"cannot write {REPORT.absolute()}: {error.strerror}") from None


def _show(finding: Finding) -> None:
    width = max(shutil.get_terminal_size((110, 24)).columns - INDENT, 40)
    lines = [
        line
        for text in (finding.detail, finding.remedy and f"Remedy: {finding.remedy}.")
        for line in textwrap.wrap(text, width, break_long_words=False, break_on_hyphens=False)
    ]
    result = typer.style(f"{finding.result:8}", fg=COLOURS[finding.result])
    typer.echo(f"{result}{finding.check:16}" + ("\n" + " " * INDENT).join(lines))

"""The options that several commands share."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from device.settings.paths import data_folder
from scoring.rules.editions import Rules

__all__ = ["ConfigOption", "DataDirOption", "JsonOption", "RulesOption", "data_folder", "rules_in_force"]

RulesOption = Annotated[
    str | None,
    typer.Option(
        "--rules",
        metavar="EDITION",
        help="rummy-o, sabra, official or xp. Otherwise the page's choice, the config's, or sabra.",
    ),
]
ConfigOption = Annotated[
    Path | None, typer.Option("--config", metavar="FILE", help="The TOML config, in place of the usual one.")
]
DataDirOption = Annotated[
    Path | None,
    typer.Option("--data-dir", metavar="DIR", help="Where games, calibration and tile sets are kept."),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print one JSON document and nothing else.")]


def rules_in_force(edition: str | None, config: Path | None, data_dir: Path | None) -> Rules:
    """The rules that these three options give: the flag, over the page's choices, over the config."""
    from device.settings.choices import load_choices
    from device.settings.config import load_config, resolve_rules

    loaded, folder = load_config(config), data_folder(data_dir)
    try:
        choices = load_choices(folder)
    except PermissionError:
        # The service's folder may be closed to a user who only wants a turn judged.
        print(f"rummyref: {folder} cannot be read, so rules chosen on the page are left out", file=sys.stderr)
        choices = None
    return resolve_rules(loaded, choices, edition)

"""The options that several commands share."""

import sys
from collections.abc import Callable
from contextlib import suppress
from contextvars import ContextVar
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from device.settings.paths import data_folder
from scoring.errors import InputError
from scoring.rules.rule_set import Rules
from scoring.words.catalogs import ENGLISH
from scoring.words.message import word

__all__ = [
    "ConfigOption",
    "DataDirOption",
    "JsonOption",
    "LanguageOption",
    "RulesOption",
    "data_folder",
    "language_in_force",
    "rules_in_force",
    "spoken",
]

RulesOption = Annotated[
    str | None,
    typer.Option(
        "--rules",
        metavar="EDITION",
        help="sabra, rummy-o, official, xp, okey, okey-101, international or american. "
        "Otherwise the page's choice, the config's, or sabra.",
    ),
]
ConfigOption = Annotated[
    Path | None, typer.Option("--config", metavar="FILE", help="The TOML config, in place of the usual one.")
]
DataDirOption = Annotated[
    Path | None,
    typer.Option("--data-dir", metavar="DIR", help="Where games, calibration and tile sets are kept."),
]
LanguageOption = Annotated[
    str | None,
    typer.Option("--language", metavar="CODE", help="Such as de. Otherwise the device's language."),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print one JSON document and nothing else.")]

# That of the command being run, in which `main` words a failure.
LANGUAGE = ContextVar("language", default=ENGLISH)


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


def language_in_force(flag: str | None, config: Path | None, data_dir: Path | None) -> str:
    """Likewise the language. Choices that cannot be read are no reason to say nothing."""
    from device.settings.choices import load_choices
    from device.settings.config import load_config, resolve_language

    choices = None
    with suppress(InputError, OSError):
        choices = load_choices(data_folder(data_dir))
    LANGUAGE.set(resolve_language(load_config(config), choices, flag))
    return LANGUAGE.get()


def spoken(flag: str | None, config: Path | None, data_dir: Path | None) -> Callable[[str], str]:
    """Words messages in the language that these three options give."""
    return partial(word, language=language_in_force(flag, config, data_dir))

"""The entry point: picks a command, and turns failures into one line and an exit status."""

import importlib
import io
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from device.cli.options import LANGUAGE
from scoring.errors import InputError, RummyrefError
from scoring.words.catalogs import ENGLISH
from scoring.words.message import reason, word

# Each is a module of `commands` with a function of the same name. Only the one asked for is imported,
# so that a typed `judge` does not wait for OpenCV.
COMMANDS = tuple(sorted(path.stem for path in Path(__file__).with_name("commands").glob("[a-z]*.py")))
BAD_INPUT = 2
FAILURE = 1


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"rummyref {version('rummyref')}")
        raise typer.Exit


def _overview(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """A camera referee for real games of Rummikub and Rummy-O. Start with `rummyref demo`."""


def _app(asked: str) -> typer.Typer:
    app = typer.Typer(
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_overview)
    for name in [asked] if asked in COMMANDS else COMMANDS:
        app.command(name)(getattr(importlib.import_module(f"device.cli.commands.{name}"), name))
    return app


def _fail(message: str, status: int) -> int:
    print("rummyref: " + " ".join(message.splitlines()), file=sys.stderr)
    return status


def main(arguments: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):  # a name may have letters that the terminal lacks
        sys.stdout.reconfigure(errors="backslashreplace")
    LANGUAGE.set(ENGLISH)
    words = list(sys.argv[1:] if arguments is None else arguments) or ["help"]
    if words[0] == "help":
        words = [*words[1:2], "--help"]
    try:
        status = _app(words[0])(words, prog_name="rummyref", standalone_mode=False)
    except InputError as error:
        return _fail(word(reason(error), LANGUAGE.get()), BAD_INPUT)
    except BrokenPipeError:
        return FAILURE
    except (RummyrefError, OSError) as error:
        return _fail(word(reason(error), LANGUAGE.get()), FAILURE)
    except typer.Abort:
        return FAILURE
    except Exception as error:
        # Typer's usage errors come from Click or from Typer's own copy of it, by version.
        if hasattr(error, "format_message"):
            message = error.format_message()
            advice = ": put quotes round anything with spaces in it" if "extra argument" in message else ""
            return _fail(message + advice, BAD_INPUT)
        raise
    return status if isinstance(status, int) else 0

"""What the commands that make and replay recordings show."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryFile
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import Progress

from device.runtime.recorder import MOST_MEGABYTES
from scoring import InputError
from scoring.words.message import Message

_PLAIN_STEPS = 5  # lines of progress where there is no terminal to draw a bar in


RecordOption = Annotated[
    Path | None,
    typer.Option(
        "--record",
        metavar="DIR",
        help="Keep a film of each game there, for `replay`. It shows racks and people.",
    ),
]


def ready_to_record(folder: Path) -> Message:
    """Makes the folder, and gives the warning that everyone at the table should hear of."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        TemporaryFile(dir=folder).close()
    except OSError as error:
        raise InputError(
            Message("recording.no_folder", folder=str(folder), why=error.strerror or "")
        ) from None
    return Message("recording.warning", folder=str(folder), megabytes=MOST_MEGABYTES)


def minutes(seconds: float) -> str:
    return f"{int(seconds) // 60}:{int(seconds) % 60:02}"


@contextmanager
def progress_shown(say: Callable[[str], str], *, quietly: bool) -> Iterator[Callable[[float, float], None]]:
    """On standard error. With `quietly`, only where that is a terminal."""
    console, steps_shown = Console(stderr=True), set[int]()
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("")

        def show(done: float, total: float) -> None:
            words = say(Message("replay.progress", done=minutes(done), total=minutes(total)))
            bar.update(task, completed=done, total=total, description=words)
            step = int(_PLAIN_STEPS * done / total)
            if not (quietly or console.is_terminal or step in steps_shown):
                steps_shown.add(step)
                print(words, file=sys.stderr, flush=True)

        yield show

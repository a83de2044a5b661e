"""What the commands that make and replay recordings show."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import Progress

from scoring.words.message import Message

_PLAIN_STEPS = 5  # lines of progress where there is no terminal to draw a bar in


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

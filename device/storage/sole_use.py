"""One referee for a data folder: two would write their turns into each other's game."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from device.files import locked
from device.hardware.system.service import busy_remedy
from scoring import RummyrefError

LOCK_FILE = "referee.lock"


@contextmanager
def sole_use(folder: Path) -> Iterator[None]:
    with ExitStack() as stack:
        try:
            stack.enter_context(locked(folder / LOCK_FILE, wait=False))
        except TimeoutError:
            raise RummyrefError(f"another program is playing from {folder}: {busy_remedy()}") from None
        except OSError:
            pass  # the journal will say what is wrong with the folder, and play goes on without it
        yield

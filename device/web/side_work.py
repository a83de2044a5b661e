"""Work that a request needs done in the referee's own process, kept from starving the referee of the GIL."""

import asyncio
import time
from collections.abc import Callable
from typing import TypeVar

REST_FACTOR = 3  # a queue may have the GIL for a quarter of the time
LONGEST_REST = 1.0  # seconds

Done = TypeVar("Done")


class SideWork:
    """A queue whose jobs run on a thread, one at a time and with rests. For the page's own thread."""

    def __init__(self) -> None:
        self._turn = asyncio.Lock()

    async def __call__(self, work: Callable[[], Done]) -> Done:
        await self._turn.acquire()
        began = time.monotonic()
        try:
            return await asyncio.to_thread(work)
        finally:
            rest = min(REST_FACTOR * (time.monotonic() - began), LONGEST_REST)
            asyncio.get_running_loop().call_later(rest, self._turn.release)

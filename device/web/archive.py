"""Work on all the games at once, or on one game's pictures, which must never make the players wait.

It is done one job at a time, in a process of its own that gives way to the referee. An answer is kept,
compressed, until the results change, and all answers together are sent at a bounded rate. Sending
holds off while a verdict is being reached.
"""

import asyncio
import multiprocessing
import zlib
from collections.abc import AsyncIterator, Callable, Hashable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from fastapi import HTTPException, Response
from fastapi.responses import StreamingResponse

from device.web import archive_jobs, limits
from device.web.archive_jobs import Packed
from scoring.words.message import Message

KEPT_ANSWERS = 8
CHUNK_BYTES = 128 * 1024
HOLD_OFF_SECONDS = 0.1  # before each chunk, and no longer, since a look may wait seconds for a still table

Done = TypeVar("Done")


@cache
def _worker() -> ProcessPoolExecutor:
    return ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), archive_jobs.give_way)


class Archive:
    """For the page's own thread."""

    def __init__(self, data_dir: Path, is_judging: Callable[[], bool]) -> None:
        self._data_dir, self._is_judging = data_dir, is_judging
        self._kept: dict[Hashable, tuple[object, Any]] = {}  # with the results' fingerprint; the oldest first
        self._waiting = 0
        self._turn, self._sending = asyncio.Lock(), asyncio.Lock()

    async def run(self, job: Callable[..., Done], *arguments: Any) -> Done:
        """`job` is a function at the top of a module, and is given the data folder first."""
        return await self._in_turn(lambda: (job, self._data_dir, *arguments))  # type: ignore[no-any-return]

    async def read(self, job: Callable[..., Done], *arguments: Hashable) -> Done:
        """The same, for a job whose answer depends only on the results and its arguments."""
        key = (job, arguments)
        held: tuple[object, Any] = (None, None)

        def call() -> tuple[Any, ...]:
            nonlocal held
            held = self._kept.pop(key, held)
            return archive_jobs.unless_known, self._data_dir, held[0], job, arguments

        self._kept[key] = held = await self._in_turn(call) or held
        if len(self._kept) > KEPT_ANSWERS:
            del self._kept[next(iter(self._kept))]
        return held[1]  # type: ignore[no-any-return]

    def send(self, packed: Packed, ending: bytes = b"") -> Response:
        headers = {"Content-Length": str(packed.size + len(ending))}
        if packed.filename:
            headers["Content-Disposition"] = f'attachment; filename="{packed.filename}"'
        return StreamingResponse(self._chunks(packed, ending), headers=headers, media_type=packed.media_type)

    async def _chunks(self, packed: Packed, ending: bytes) -> AsyncIterator[bytes]:
        inflater, rest = zlib.decompressobj(), packed.content
        while not inflater.eof:
            async with self._sending:
                await self._hold_off()
                chunk, rest = inflater.decompress(rest, CHUNK_BYTES), inflater.unconsumed_tail
                await asyncio.sleep(len(chunk) / limits.ARCHIVE_BYTES_A_SECOND)
                await self._hold_off()
            yield chunk
        yield ending

    async def _hold_off(self) -> None:
        if self._is_judging():
            await asyncio.sleep(HOLD_OFF_SECONDS)

    async def _in_turn(self, call: Callable[[], tuple[Any, ...]]) -> Any:
        if self._waiting >= limits.ARCHIVE_REQUESTS:
            raise HTTPException(503, Message("backup.busy"))
        self._waiting += 1
        try:
            async with self._turn:
                return await asyncio.get_running_loop().run_in_executor(_worker(), *call())
        except BrokenExecutor:  # it was killed, perhaps for its memory; the next job starts another
            _worker.cache_clear()
            raise TimeoutError from None
        finally:
            self._waiting -= 1

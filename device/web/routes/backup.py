"""Taking a backup and bringing one back, for paired phones only. Neither file is ever held in memory."""

import asyncio
import tempfile
from collections.abc import AsyncIterator
from dataclasses import asdict
from datetime import date
from pathlib import Path
from typing import Annotated, Any

from fastapi import APIRouter, BackgroundTasks, Depends, HTTPException, Request, Response
from fastapi.responses import FileResponse
from starlette.requests import ClientDisconnect

from device.referee.intents import Refused
from device.storage import backup
from device.web import limits
from device.web.failures import CHANGING, described
from device.web.language import Language, worded
from device.web.site import PAIRED, Here, Site, file_body
from scoring.words.message import Message

router = APIRouter(prefix="/api", tags=["backup"], dependencies=PAIRED)


async def _scratch(site: Here) -> AsyncIterator[Path]:
    """A file on the data's own disk, since a Pi may keep /tmp in memory. It goes once the answer is sent."""
    with tempfile.TemporaryDirectory(".part", ".", site.appliance.data_dir) as folder:
        yield Path(folder, "backup.zip")


Scratch = Annotated[Path, Depends(_scratch)]


@router.get("/backup", responses=described(401), response_class=Response)
async def get_backup(site: Here, file: Scratch) -> Response:
    """The games, people, settings and tile sets as one ZIP."""
    await site.results.run(backup.back_up, file)
    return FileResponse(file, media_type="application/zip", filename=f"rummyref-backup-{date.today()}.zip")


@router.post("/restore", responses=CHANGING, openapi_extra=file_body("application/zip"))
async def restore(
    site: Here, request: Request, file: Scratch, language: Language, then: BackgroundTasks
) -> Any:
    """Puts a backup in place of what is here, which is kept. The referee then starts again."""
    _not_in_a_game(site)
    try:
        await _receive(request, file)
    except ClientDisconnect:
        raise HTTPException(400, Message("backup.damaged")) from None
    _not_in_a_game(site)
    counted = await site.results.run(backup.check_and_stage, file)
    then.add_task(site.appliance.stop)
    return worded({**asdict(counted), "summary": counted.summary}, language)


def _not_in_a_game(site: Site) -> None:
    if site.appliance.view.in_game:
        raise Refused(Message("backup.in_game"))


async def _receive(request: Request, file: Path) -> None:
    with file.open("wb") as stream:
        async for chunk in request.stream():
            if stream.tell() + len(chunk) > limits.BACKUP_BYTES:
                raise HTTPException(413, Message("backup.too_large", megabytes=limits.BACKUP_BYTES // 10**6))
            await asyncio.to_thread(stream.write, chunk)

"""What every route has to hand."""

import asyncio
from collections.abc import AsyncIterator
from dataclasses import dataclass, field
from typing import Annotated

from fastapi import Depends, HTTPException, Path, Request, Response
from pydantic import BaseModel, ConfigDict, Field

from device.box.box import Box
from device.referee.intents import Intent
from device.referee.presenting.view import View
from device.runtime.appliance import Appliance
from device.storage.club.export import Export
from device.web.addresses import host_for_others
from device.web.archive import Archive
from device.web.club_night import ClubNight
from device.web.feed import Feed
from device.web.guard import UNPAIRED
from device.web.phones import Phones, token_of
from device.web.shown_codes import ShownCodes
from device.web.side_work import SideWork
from scoring.rules.settings import MOST_SEATS

ANSWER_SECONDS = 15.0
LARGEST_ID = 2**31

SeatInPath = Annotated[int, Path(ge=0, lt=MOST_SEATS)]
GameId = Annotated[int, Path(ge=0, le=LARGEST_ID)]


@dataclass(frozen=True, slots=True)
class Site:
    appliance: Appliance
    feed: Feed
    phones: Phones
    codes: ShownCodes
    box: Box
    link_key: str | None  # pairs whoever opens the printed link
    results: Archive
    club_night: ClubNight
    listening_on: str
    aside: SideWork = field(default_factory=SideWork)

    def page_for_others(self, request: Request) -> str:
        """The page's address, to hand to another phone."""
        url = request.base_url
        return str(url.replace(hostname=host_for_others(url.hostname or "", self.listening_on)))

    async def ask(self, intent: Intent) -> View:
        """The view once the referee has done it. Raises `Refused`."""
        answer = asyncio.wrap_future(self.appliance.submit(intent))
        return await asyncio.wait_for(answer, ANSWER_SECONDS)


class Body(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


class MaybeASlip(Body):
    confirmed: bool = Field(False, description="Without it, what looks like a slip gets a 409 with `confirm`")


async def _site(request: Request) -> Site:
    site: Site = request.app.state.site
    return site


Here = Annotated[Site, Depends(_site)]


async def _paired(site: Here, request: Request) -> None:
    if not site.phones.knows(token_of(request)):
        raise HTTPException(401, UNPAIRED)


# For a route that only reads, and yet is not for everyone. The guard sees to those that change.
PAIRED = [Depends(_paired)]


async def _announce(site: Here) -> AsyncIterator[None]:
    yield
    site.feed.revise()


# For a route that changes something beside the view: every page then loads its documents again.
ANNOUNCED = [Depends(_announce, scope="function")]


def file_body(*types: str) -> dict[str, object]:
    """For `openapi_extra`: the route's body is a file, sent as it is."""
    content = {
        kind: {"schema": {"type": "string", "format": "binary"}}
        for kind in (*types, "application/octet-stream")
    }
    return {"requestBody": {"required": True, "content": content}}


def download(file: Export) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{file.filename}"'}
    return Response(file.content, media_type=file.media_type, headers=headers)

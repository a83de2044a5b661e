"""What every route has to hand."""

import asyncio
from collections.abc import AsyncIterator
from dataclasses import dataclass, field
from typing import Annotated

from fastapi import Depends, Request
from pydantic import BaseModel, ConfigDict

from device.referee.intents import Intent, Rename
from device.referee.view import View
from device.runtime.appliance import Appliance
from device.web.feed import Feed
from device.web.phones import Phones

ANSWER_SECONDS = 15.0


@dataclass(frozen=True, slots=True)
class Site:
    appliance: Appliance
    feed: Feed
    phones: Phones
    link_key: str | None  # pairs whoever opens the printed link
    # Exports and whole games are Python's work: side by side they would starve the referee of the GIL.
    archive: asyncio.Lock = field(default_factory=asyncio.Lock)

    async def ask(self, intent: Intent | Rename) -> View:
        """The view once the referee has done it. Raises `Refused`."""
        answer = asyncio.wrap_future(self.appliance.submit(intent))
        return await asyncio.wait_for(answer, ANSWER_SECONDS)


class Body(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


async def _site(request: Request) -> Site:
    site: Site = request.app.state.site
    return site


Here = Annotated[Site, Depends(_site)]


async def _announce(site: Here) -> AsyncIterator[None]:
    yield
    site.feed.revise()


# For a route that changes something beside the view: every page then loads its documents again.
ANNOUNCED = [Depends(_announce, scope="function")]

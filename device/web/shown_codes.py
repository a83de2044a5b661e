"""Pairing by the camera: a phone is given a one-time code, and is paired once the camera has seen it."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field

from device.box.pairing_code import Code, new_code, tags_in
from device.runtime.appliance import Appliance
from device.web import limits
from scoring.errors import RummyrefError

LOOK_SECONDS = 0.5
LOOK_SECONDS_IN_PLAY = 2.0  # anyone may ask for a code, and verdicts come first


@dataclass(frozen=True, slots=True)
class Offer:
    token: str = field(repr=False)
    code: Code
    address: str
    until: float


class ShownCodes:
    """Belongs to the server's event loop. `admit` is called on a thread, with the token of each code seen."""

    def __init__(
        self, appliance: Appliance, admit: Callable[[str], None], announce: Callable[[], None]
    ) -> None:
        self._appliance, self._admit, self._announce = appliance, admit, announce
        self._offers: list[Offer] = []
        self._looking: asyncio.Task[None] | None = None

    def offer_to(self, token: str) -> Offer | None:
        now = self._appliance.clock.now()
        return next((offer for offer in self._offers if offer.token == token and now < offer.until), None)

    def offer(self, token: str, address: str) -> Offer | None:
        """None if too many are waiting. An address's oldest code gives way to its newest."""
        own = [offer for offer in self._offers if offer.address == address]
        if len(own) >= limits.CODES_PER_ADDRESS:
            self._offers.remove(own[0])
        if len(self._offers) >= limits.CODES:
            return None
        code = new_code({tag for offer in self._offers for tag in offer.code})
        self._offers.append(Offer(token, code, address, self._appliance.clock.now() + limits.CODE_SECONDS))
        if self._looking is None or self._looking.done():
            self._looking = asyncio.create_task(self._look_out())
        return self._offers[-1]

    def withdraw_all(self) -> None:
        self._offers = []

    async def _look_out(self) -> None:
        while self._offers:
            view = self._appliance.view
            await asyncio.sleep(LOOK_SECONDS_IN_PLAY if view.in_game and not view.paused else LOOK_SECONDS)
            tags, now = await asyncio.to_thread(self._tags), self._appliance.clock.now()
            ended = [offer for offer in self._offers if now >= offer.until or tags.issuperset(offer.code)]
            self._offers = [offer for offer in self._offers if offer not in ended]
            for offer in ended:
                if now < offer.until:
                    await asyncio.to_thread(self._admit, offer.token)
                self._announce()

    def _tags(self) -> set[int]:
        with suppress(RummyrefError):  # the page has a notice of a camera that is out
            if not self._appliance.view.looking:
                return tags_in(self._appliance.set_up.frame())
        return set()

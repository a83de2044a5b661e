"""What the server keeps as a tournament's host or as one of its tables, and the errand that it repeats."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from device.tournament.courier import Courier, HostsTournament
from device.tournament.host import Host, NotFound
from device.tournament.paired_tables import PairedTables
from device.tournament.placing import collect_own
from device.web.side_work import SideWork
from scoring import RummyrefError

ERRAND_SECONDS = 3.0

log = logging.getLogger(__name__)


class ClubNight:
    def __init__(self, data_dir: Path) -> None:
        self._data_dir = data_dir
        self.tables, self.courier = PairedTables(data_dir), Courier(data_dir)
        self._reading = SideWork()

    async def document(self, host: Host) -> dict[str, Any]:
        """In a queue of its own: a room full of phones asks at once, and must not hold up a child's hint."""
        return await self._reading(lambda: host.overview().to_json())

    def present_round(self) -> HostsTournament | None:
        """Of this referee's own tournament while that runs, and else of its host's."""
        with suppress(NotFound):
            own = Host(self._data_dir).overview().to_json()
            if own["recent"] and not own["over"]:
                return HostsTournament.model_validate(own)
        return self.courier.hosts_tournament()

    def errand(self) -> bool:
        """Takes finished games to their tournament. Tells whether the pages should load it again."""
        try:
            return self.courier.deliver() | collect_own(self._data_dir)
        except (RummyrefError, OSError) as error:  # the referee itself reports a failing disk
            log.debug("results are left for the next errand: %s", error)
            return False

    async def run_errands(self, changed: Callable[[], None]) -> None:
        while True:
            await asyncio.sleep(ERRAND_SECONDS)
            if await asyncio.to_thread(self.errand):
                changed()

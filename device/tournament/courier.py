"""A table's side of a tournament: its finished games go to the host, again and again until they are answered.

The journal is the queue. A game is due until the host's answer to its present revision has been noted, so a
power cut at either end only makes it go once more. A game leaves only if the host has seated its players.
"""

import json
import threading
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, Field, ValidationError

from device.storage.club import exchange
from device.storage.club.identities import Identities
from device.storage.journal.games import next_number, origin_of, read_listing, read_removals
from device.storage.journal.roster import read_roster
from device.storage.journal.snapshot import Snapshot
from device.storage.journal.store import Store
from device.tournament import line
from device.tournament.line import OutOfReach
from device.tournament.placing import games_from, same_names
from device.tournament.small_files import load, save
from scoring import InputError, RummyrefError
from scoring.words.message import Message, reason

FILE = "tournament-host.json"
OLDEST = timedelta(hours=24)  # an older game was played at home, and must not count at the next club night
GONE = -1  # in place of the revision of a game that was removed

Answer = TypeVar("Answer", bound=BaseModel)


class HostsTable(BaseModel):
    names: list[str]


class HostsRound(BaseModel):
    tables: list[HostsTable]


class HostsTournament(HostsRound):
    round: int
    over: bool
    edition: str
    earlier: list[HostsRound]


class _Greeting(BaseModel):
    host: str
    tournament: HostsTournament | None


class _Welcome(BaseModel):
    host: str
    token: str = Field(pattern=r"^[\w-]{1,64}$")


class _Receipt(BaseModel):
    placed: bool


class Mark(BaseModel):
    """The answer to one revision of a game."""

    uid: str
    revision: int
    placed: bool


class _Link(_Welcome):
    version: int = Field(default=1, le=1)
    address: str
    first_game: int  # no earlier one is sent
    marks: dict[int, Mark] = {}  # by the game's number


@dataclass(frozen=True, slots=True)
class _Due:
    number: int
    mark: Mark  # `placed` is as it was
    names: list[str]
    report: bytes


class Courier:
    """For any thread but the loop's."""

    def __init__(self, data_dir: Path) -> None:
        self._data_dir, self._path = data_dir, data_dir / FILE
        self._link = load(self._path, _Link)
        self._lock = threading.Lock()
        self._trouble = ""
        if link := self._link:
            with suppress(RummyrefError, OSError), Store(data_dir).reading() as stored:
                if (fitted := _fitted(link, stored)) != link:
                    self._keep(fitted)

    def pair(self, typed: str, code: str, in_play: int | None) -> None:
        """Games are sent from the one `in_play` on. Pairing with the same host again forgets none."""
        address = line.read_address(typed)
        status, answer = line.ask(address, "/api/tournament/tables", json.dumps({"code": code}).encode())
        if status == 401:
            raise InputError(Message("tournament.wrong_code"))
        welcome = _checked(_Welcome, status, answer, address)
        with self._lock, Store(self._data_dir).reading() as stored:
            link = _Link(**welcome.model_dump(), address=address, first_game=in_play or next_number(stored))
            if self._link and self._link.host == link.host:
                link.first_game, link.marks = self._link.first_game, self._link.marks
            self._keep(link)

    def unpair(self) -> None:
        with self._lock:
            self._path.unlink(missing_ok=True)
            self._link, self._trouble = None, ""

    def status(self) -> dict[str, object]:
        """The host's address, and the numbers of the games that are waiting, sent, or of no table."""
        if (link := self._link) is None:
            return {"address": None}
        waiting = [due.number for due in self._due(link)]
        settled = {number: mark for number, mark in link.marks.items() if number not in waiting}
        return {
            "address": link.address,
            "trouble": self._trouble if waiting else "",
            "waiting": waiting,
            "sent": [number for number, mark in settled.items() if mark.placed],
            "unplaced": [number for number, mark in settled.items() if not mark.placed],
        }

    def hosts_tournament(self) -> HostsTournament | None:
        """Raises `OutOfReach`, also if another referee has the host's address now."""
        if (link := self._link) is None:
            return None
        greeting = _checked(_Greeting, *line.ask(link.address, "/api/tournament/greeting"), link.address)
        if greeting.host != link.host:
            raise OutOfReach(Message("tournament.out_of_reach", address=link.address))
        return greeting.tournament

    def offer_again(self, game: int) -> None:
        """For a game that was finished before the host had seated its table."""
        with self._lock:
            if (link := self._link) and game in link.marks and not link.marks[game].placed:
                marks = {number: mark for number, mark in link.marks.items() if number != game}
                self._keep(link.model_copy(update={"marks": marks}))

    def deliver(self) -> bool:
        """Sends what is due, the oldest first. Tells whether the `status` may have changed."""
        with self._lock:
            if not (self._link and (queue := self._due(self._link))):
                return False
            before = self._link, self._trouble
            try:
                tournament, self._trouble = self.hosts_tournament(), ""
                for due in queue:
                    self._deliver(self._link, due, tournament)
            except OutOfReach as error:
                self._trouble = reason(error)
            return (self._link, self._trouble) != before

    def _deliver(self, link: _Link, due: _Due, tournament: HostsTournament | None) -> None:
        rounds = (*tournament.earlier, tournament) if tournament else ()
        placed = False
        if due.mark.placed or any(same_names(due.names, at.names) for each in rounds for at in each.tables):
            status, answer = line.ask(link.address, "/api/tournament/reports", due.report, link.token)
            if status == 401:
                raise OutOfReach(Message("tournament.unpaired"))
            placed = _checked(_Receipt, status, answer, link.address).placed
        marks = {**link.marks, due.number: due.mark.model_copy(update={"placed": placed})}
        self._keep(link.model_copy(update={"marks": marks}))

    def _due(self, link: _Link) -> list[_Due]:
        queue = []
        with Store(self._data_dir).reading() as stored:
            for number, listing in games_from(link.first_game, stored):
                mark = link.marks.get(number)
                placed = mark is not None and mark.placed
                if listing is None:
                    # The removal of a game from before a restore does not travel.
                    if mark and placed and mark.revision != GONE and mark.uid in read_removals(stored):
                        queue.append(_report(number, mark.model_copy(update={"revision": GONE}), stored))
                elif listing.source == "table" and (not mark or mark.revision != listing.revision.number):
                    new = listing.summary.scores and datetime.now(UTC) - listing.started < OLDEST
                    if placed or new:
                        mark = Mark(uid=listing.uid, revision=listing.revision.number, placed=placed)
                        queue.append(_report(number, mark, stored))
        return queue

    def _keep(self, link: _Link) -> None:
        save(self._path, link)
        self._link = link


def _fitted(link: _Link, stored: Snapshot) -> _Link:
    """A backup may have been restored since, in which the games' numbers are others' or are still free."""
    free = next_number(stored)
    marks = {
        number: mark
        for number, mark in link.marks.items()
        if number < free and (read_listing(stored, number) or mark).uid == mark.uid
    }
    return link.model_copy(update={"first_game": min(link.first_game, free), "marks": marks})


def _report(number: int, mark: Mark, stored: Snapshot) -> _Due:
    """An export of the one game with its players, or of its removal."""
    roster, listing = read_roster(stored), read_listing(stored, number)
    removals = {} if listing else {uid: at for uid, at in read_removals(stored).items() if uid == mark.uid}
    report = exchange.as_json(
        [(number, listing)] if listing else [],
        roster,
        origin_of(stored, "table"),
        lambda playing: [one for one in Identities(stored).shared(playing) if set(one.ids) & set(playing)],
        removals,
    )
    names = [player.name for player in roster.players(listing.summary.players)] if listing else []
    return _Due(number, mark, names, report)


def _checked(model: type[Answer], status: int, answer: object, address: str) -> Answer:
    try:
        return model.model_validate(answer if status == 200 else None)
    except ValidationError:
        raise OutOfReach(Message("tournament.no_host", address=address, status=status)) from None

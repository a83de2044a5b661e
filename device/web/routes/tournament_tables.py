"""The routes between a tournament's host and the referees at its tables: first the host's, then a table's."""

import asyncio
from contextlib import suppress
from typing import Any

from fastapi import APIRouter, HTTPException, Request
from pydantic import Field

from device.referee.intents import NewMatch, Refused, SetSeats, ToLobby
from device.referee.presenting.view import Phase
from device.tournament.host import Host, NotFound
from device.tournament.line import OutOfReach
from device.tournament.paired_tables import CODE_MINUTES
from device.tournament.placing import take_report
from device.web.addresses import host_for_others
from device.web.documents import Json
from device.web.failures import CHANGING, described
from device.web.language import Language, worded
from device.web.site import ANNOUNCED, PAIRED, Body, GameId, Here
from scoring import edition
from scoring.words.message import Message, reason

router = APIRouter(prefix="/api/tournament", tags=["tournament"], responses=CHANGING)


class Code(Body):
    code: str


class HostToJoin(Code):
    address: str = Field(examples=["192.168.1.20:8080"])


class TableToSeat(Body):
    table: int = Field(ge=1, description="Of the host's present round")


@router.post("/codes")
def new_code(site: Here, request: Request) -> Json:
    """A code with which one table's referee pairs, and the address to give it."""
    reached_at, port = request.scope["server"]
    address = f"{host_for_others(reached_at.removeprefix('::ffff:'), site.listening_on)}:{port}"
    return {"code": site.club_night.tables.new_code(), "address": address, "minutes": CODE_MINUTES}


@router.post("/tables")
def admit_table(site: Here, body: Code) -> Json:
    """For a table's referee, which needs the code and no other pairing. It gives a token for `reports`."""
    if (token := site.club_night.tables.admit(body.code)) is None:
        raise HTTPException(401, Message("tournament.wrong_code"))
    return {"token": token, "host": site.club_night.tables.host}


@router.delete("/tables", status_code=204)
def forget_tables(site: Here) -> None:
    """Unpairs every table's referee."""
    site.club_night.tables.forget_all()


@router.get("/greeting")
async def greeting(site: Here) -> Json:
    """For a table's referee: who this host is, and its tournament or null."""
    tournament = None
    with suppress(NotFound):
        tournament = await site.club_night.document(Host(site.appliance.data_dir))
    return {"host": site.club_night.tables.host, "tournament": tournament}


@router.post("/reports")
async def report(site: Here, request: Request) -> Json:
    """For a table's referee, with its token as `Authorization: Bearer`: an export of one game."""
    if not site.club_night.tables.knows(request.headers.get("authorization", "").removeprefix("Bearer ")):
        raise HTTPException(401, Message("tournament.unpaired"))
    content = await request.body()
    placed = await site.aside(lambda: take_report(site.appliance.data_dir, content))
    site.feed.revise()
    return {"placed": placed}


@router.get("/host", dependencies=PAIRED)
def host(site: Here, language: Language) -> Any:
    """At a table: its host's address or null, the host's present round, and which games have been sent."""
    courier = site.club_night.courier
    status = courier.status()
    try:
        tournament = courier.hosts_tournament()
        status["tournament"] = tournament and tournament.model_dump(exclude={"earlier"})
    except OutOfReach as error:
        status |= {"tournament": None, "trouble": reason(error)}
    return worded(status, language)


@router.put("/host", status_code=204, dependencies=ANNOUNCED)
def join_host(site: Here, body: HostToJoin) -> None:
    """At a table: pairs with the host, and sends it results from the game in play on."""
    in_play = site.appliance.game_id if site.appliance.view.in_game else None
    site.club_night.courier.pair(body.address, body.code, in_play)


@router.delete("/host", status_code=204, dependencies=ANNOUNCED)
def leave_host(site: Here) -> None:
    """At a table: sends no more results."""
    site.club_night.courier.unpair()


@router.post("/host/games/{id}", status_code=204, dependencies=ANNOUNCED)
def offer_again(site: Here, id: GameId) -> None:
    """At a table: sends a game again for which the host had no table."""
    site.club_night.courier.offer_again(id)


@router.post("/seats", status_code=204, responses=described(404), dependencies=ANNOUNCED)
async def seat_table(site: Here, body: TableToSeat) -> None:
    """Seats one table's people at this referee, between games. It is the host, or is paired with one."""
    tournament = await asyncio.to_thread(site.club_night.present_round)
    if tournament is None or body.table > len(tournament.tables):
        raise HTTPException(404, Message("tournament.none"))
    names, view = tournament.tables[body.table - 1].names, site.appliance.view
    if view.in_game:
        raise Refused(Message("tournament.in_game"))
    if view.next_rules.name != edition(tournament.edition).name:
        raise Refused(Message("tournament.other_edition", edition=tournament.edition))
    if view.phase is not Phase.LOBBY:
        await site.ask(ToLobby())
    await site.ask(NewMatch())  # or their names would go on a last game that nobody was named for
    await site.ask(SetSeats(frozenset(range(len(names)))))
    for seat in range(len(view.seats)):  # first emptied, since nobody may have two chairs
        await asyncio.to_thread(site.appliance.people.seat_by_name, seat, "")
    for seat, name in enumerate(names):
        await asyncio.to_thread(site.appliance.people.seat_by_name, seat, name)

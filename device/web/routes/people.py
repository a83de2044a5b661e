"""The people who play, and who sits where. Most of these block, so FastAPI runs them on its threads."""

import asyncio
from dataclasses import asdict

from fastapi import APIRouter
from pydantic import Field

from device.referee import intents
from device.web.documents import Json
from device.web.failures import CHANGING
from device.web.routes.rules import check_range
from device.web.site import ANNOUNCED, Body, Here, SeatInPath, Site
from scoring import InputError
from scoring.record.people import Person
from scoring.words.message import Message, reason

router = APIRouter(prefix="/api", tags=["people"])
changing = APIRouter(prefix="/api", tags=["people"], responses=CHANGING, dependencies=ANNOUNCED)


class Name(Body):
    name: str


class Sitter(Body):
    id: str | None = Field(description="null for nobody in particular")


class Changes(Body):
    name: str | None = Field(None, description="Another spelling of the same person")
    turn_seconds: int | None = Field(None, description="0 for no limit, and null for that of the rules")
    opening_points: int | None = Field(None, description="null for that of the rules")
    hints: bool | None = Field(None, description="Whether they may ask for hints")


class Merger(Body):
    into: str


@router.get("/people")
def people(site: Here) -> Json:
    return {"people": [asdict(person) for person in _everyone(site)]}


@changing.post("/people")
def add(site: Here, body: Name) -> Json:
    return asdict(site.appliance.people.add(body.name))


@changing.patch("/people/{id}")
def change(site: Here, id: str, body: Changes) -> Json:
    """What the body leaves out stays."""
    person = _person(site, id)
    own = body.model_dump(exclude_unset=True, exclude={"name", "hints"})
    for key, value in own.items():
        check_range(key, value)
    if body.name is not None:
        person = site.appliance.people.respell(id, body.name)
    if body.hints is not None:
        person = site.appliance.people.allow_hints(id, body.hints)
    if own:
        seconds, points = (
            own.get("turn_seconds", person.turn_seconds),
            own.get("opening_points", person.opening_points),
        )
        person = site.appliance.people.set_own(id, seconds, points)
    return asdict(person)


@changing.post("/people/{id}/merge")
def merge(site: Here, id: str, body: Merger) -> Json:
    """This person's games count for the other from now on."""
    return asdict(site.appliance.people.merge(id, body.into))


@changing.delete("/people/{id}", status_code=204)
def delete(site: Here, id: str) -> None:
    """Their games stay, as played by nobody in particular."""
    site.appliance.people.delete(id)


@changing.put("/seats/{seat}/person", status_code=204)
async def sit(site: Here, seat: SeatInPath, body: Sitter) -> None:
    """Someone who sat elsewhere swaps chairs with whoever sat here. A game in play goes with the chairs."""
    person = None if body.id is None else await asyncio.to_thread(_person, site, body.id)
    await site.ask(intents.Sit(seat, person))


@changing.put("/seats/{seat}/name", status_code=204)
def rename(site: Here, seat: SeatInPath, body: Name) -> None:
    """Whoever has this name sits here, and is added if nobody has it."""
    try:
        site.appliance.people.seat_by_name(seat, body.name)
    except InputError as error:  # this route has always refused a name with 409
        raise intents.Refused(reason(error)) from None


def _everyone(site: Site) -> list[Person]:
    """With those who are seated but could not be stored."""
    stored = site.appliance.people.all()
    names = {person.name for person in stored}
    return [
        *stored,
        *(seat.person for seat in site.appliance.view.seats if seat.person and seat.name not in names),
    ]


def _person(site: Site, id: str) -> Person:
    for person in _everyone(site):
        if person.id == id:
            return person
    raise InputError(Message("page_server.no_person"))

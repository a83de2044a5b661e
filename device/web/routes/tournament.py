"""A tournament's routes at its host. Each waits for the disk, so FastAPI runs them on its threads."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Literal

from fastapi import APIRouter, HTTPException, Path, Response
from pydantic import Field

from device.referee.intents import Refused, Warned
from device.storage.errors import Doubtful
from device.tournament.host import MOST_ROUNDS, Host, NotFound, NotNow
from device.tournament.stored import Seating
from device.web.documents import Json
from device.web.failures import CHANGING, described
from device.web.routes.club import PaperGame, rules_named
from device.web.site import ANNOUNCED, LARGEST_ID, Body, Here, MaybeASlip, Site, download
from scoring.words.message import reason

router = APIRouter(prefix="/api/tournament", tags=["tournament"], responses=described(404))
changing = APIRouter(
    prefix="/api/tournament", tags=["tournament"], responses=CHANGING | described(404), dependencies=ANNOUNCED
)

Place = Annotated[int, Path(ge=0, le=LARGEST_ID, description="From 1")]


class NewTournament(MaybeASlip):
    names: tuple[str, ...]
    rounds: int = Field(ge=1, le=MOST_ROUNDS)
    table_size: Literal[2, 4] = 4
    seating: Seating = "mixed"
    edition: str | None = Field(None, description="Left out, that of the next game")


class Closing(MaybeASlip):
    round: int | None = Field(None, description="As last seen, so that two phones close only one")
    last: bool = Field(False, description="Ends the tournament, though more rounds were planned")


class Arrival(Body):
    name: str


@contextmanager
def _host(site: Site) -> Iterator[Host]:
    try:
        yield Host(site.appliance.data_dir)
    except NotFound as error:
        raise HTTPException(404, reason(error)) from None
    except NotNow as error:
        raise Refused(reason(error)) from None
    except Doubtful as error:
        raise Warned(reason(error)) from None


@router.get("")
async def tournament(site: Here) -> Json:
    """This round's tables, the earlier rounds, and the standings with the leader first."""
    with _host(site) as host:
        return await site.club_night.document(host)


@router.get("/export", response_class=Response)
async def export(site: Here) -> Response:
    """The standings as a CSV, with each person's score in each round."""
    with _host(site) as host:
        return download(await site.aside(lambda: host.overview().to_csv()))


@changing.post("")
def start(site: Here, body: NewTournament) -> Json:
    """Starts one, and seats its first round. A name that nobody has becomes a person."""
    with _host(site) as host:
        rules = rules_named(site, body.edition)
        host.start(body.names, rules, body.rounds, body.table_size, body.seating, confirmed=body.confirmed)
        return host.overview().to_json()


@changing.delete("", status_code=204)
def dismiss(site: Here) -> None:
    """Puts the tournament away. Its games stay in the history."""
    with _host(site) as host:
        host.dismiss()


@changing.put("/rounds/{round}/tables/{table}", status_code=204)
def enter_sheet(site: Here, round: Place, table: Place, body: PaperGame) -> None:
    """A table's sheet or its correction, in any round so far. The edition is the tournament's."""
    with _host(site) as host:
        if to_mend := host.enter_sheet(round, table, body.lines, confirmed=body.confirmed):
            site.appliance.results.mend(*to_mend, None, host.overview().tournament.rules, confirmed=True)


@changing.post("/next")
def close_round(site: Here, body: Closing | None = None) -> Json:
    """Closes the round, and seats the next or ends the tournament."""
    body = body or Closing.model_validate({})
    with _host(site) as host:
        host.close_round(body.round, last=body.last, confirmed=body.confirmed)
        return host.overview().to_json()


@changing.post("/seat-again", status_code=204)
def seat_again(site: Here) -> None:
    """Seats this round for those who are here now, while it has no sheet."""
    with _host(site) as host:
        host.seat_again()


@changing.post("/people", status_code=204)
def arrive(site: Here, body: Arrival) -> None:
    """Someone comes late or comes back, and is seated from the next round."""
    with _host(site) as host:
        host.arrive(body.name)


@changing.delete("/people/{id}", status_code=204)
def depart(site: Here, id: str) -> None:
    """Someone goes early, and keeps their place in the standings."""
    with _host(site) as host:
        host.depart(id)

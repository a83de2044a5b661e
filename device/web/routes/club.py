"""The list of games and the standings; entering, mending and removing a result; exchanging games."""

import asyncio
import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from datetime import date
from typing import Annotated, Any, Literal

from fastapi import APIRouter, HTTPException, Query, Request, Response
from pydantic import Field, TypeAdapter, ValidationError

from device.referee.intents import Refused, Warned
from device.storage.club.people import People
from device.storage.club.results import Club
from device.storage.errors import Doubtful, NoSuchGame, Unfinished
from device.web import archive_jobs
from device.web.failures import CHANGING, described
from device.web.language import Language, worded
from device.web.site import ANNOUNCED, LARGEST_ID, Body, GameId, Here, Site, file_body
from scoring import InputError, Rules
from scoring import edition as edition_named
from scoring.words.message import reason

router = APIRouter(prefix="/api", tags=["club"])
changing = APIRouter(prefix="/api", tags=["club"], responses=CHANGING, dependencies=ANNOUNCED)

FILE = file_body("application/json", "text/csv")
SheetsEdition = Annotated[
    str | None, Query(description="Of a spreadsheet's games; else that of the next game")
]


class Score(Body):
    name: str
    score: int


class PaperGame(Body):
    scores: tuple[Score, ...]
    day: date | None = Field(None, description="Left out, today; or, in mending, the game's own")
    edition: str | None = Field(None, description="Left out, that of the next game; or the game's own")
    confirmed: bool = Field(False, description="Without it, what looks like a slip gets a 409 with `confirm`")

    @property
    def lines(self) -> list[tuple[str, int]]:
        return [(line.name, line.score) for line in self.scores]


@router.get("/games")
async def games(
    site: Here,
    language: Language,
    limit: Annotated[int, Query(ge=1, le=100)] = 20,
    offset: Annotated[int, Query(ge=0, le=LARGEST_ID)] = 0,
) -> Any:
    """The games played, newest first."""
    return worded(await site.results.read(archive_jobs.games, limit, offset), language)


@router.get("/standings")
async def get_standings(
    site: Here,
    language: Language,
    since: date | None = None,
    until: date | None = None,
    edition: str | None = None,
) -> Response:
    """Of the games from one day to another, both included: also progress, head to head and records."""
    name = edition_named(edition).name if edition else None
    packed, records = await site.results.read(archive_jobs.standings, since, until, name)
    return site.results.send(packed, f"{json.dumps(worded(records, language))}}}".encode())


@changing.post("/games")
def add_paper_game(site: Here, body: PaperGame) -> dict[str, int]:
    """A game that was scored on paper. A name that nobody has becomes a person."""
    club, rules = Club(site.appliance.data_dir), rules_named(site, body.edition)
    with _refusals():
        return {"id": club.add_paper_game(body.lines, body.day, rules, confirmed=body.confirmed)}


@changing.put("/games/{id}", status_code=204, responses=described(404))
def mend_game(site: Here, id: GameId, body: PaperGame) -> None:
    """Gives a finished game another result, wherever it was played. Its turns stay."""
    with _refusals():
        entry = site.appliance.history.entry(id)
        rules = rules_named(site, body.edition or entry.summary.edition)
        if entry.source == "table" and (own := site.appliance.history.game(id).game.rules).name == rules.name:
            rules = own
        site.appliance.results.mend(id, body.lines, body.day, rules, confirmed=body.confirmed)


@changing.delete("/games/{id}", status_code=204, responses=described(404))
def remove_game(site: Here, id: GameId) -> None:
    """Any but the one in play."""
    with _refusals():
        site.appliance.results.remove(id)


@router.get("/club/export", response_class=Response)
async def export(site: Here, format: Literal["json", "csv"] = "json") -> Response:
    """Every game's result. Another referee can import the JSON."""
    return site.results.send(await site.results.read(archive_jobs.export, format))


@router.post("/club/questions", responses=CHANGING, openapi_extra=FILE)
async def questions(site: Here, request: Request) -> Any:
    """The names in an export or a spreadsheet that may be people here. It changes nothing."""
    unclear = await site.results.run(archive_jobs.questions, await request.body(), rules_named(site, None))
    return {"questions": [asdict(question) for question in unclear]}


@changing.post("/club/import", openapi_extra=FILE)
async def take_in(
    site: Here,
    request: Request,
    language: Language,
    answers: Annotated[
        str, Query(description="A JSON object: by name, a person's id or null for someone new")
    ] = "{}",
    edition: SheetsEdition = None,
    confirmed: bool = False,
) -> Any:
    """Takes in another referee's export or a spreadsheet, once however often it is sent."""
    content, chosen, rules = await request.body(), _read_answers(answers), rules_named(site, edition)
    people, results = People(site.appliance.data_dir), site.appliance.results
    before = await asyncio.to_thread(people.roster)
    with _refusals():
        done = await site.results.run(archive_jobs.take_in, content, chosen, rules, confirmed)
    await asyncio.to_thread(lambda: results.people_changed(before, people.roster()))
    await asyncio.to_thread(results.games_changed, done.refereed_here)
    return worded({**done.counts, "summary": done.summary}, language)


def rules_named(site: Site, edition: str | None) -> Rules:
    """With the house rules, if it is the edition of the next game."""
    rules = site.appliance.view.next_rules
    return rules if edition is None or edition_named(edition).name == rules.name else edition_named(edition)


@contextmanager
def _refusals() -> Iterator[None]:
    try:
        yield
    except NoSuchGame as error:
        raise HTTPException(404, reason(error)) from None
    except Unfinished as error:
        raise Refused(reason(error)) from None
    except Doubtful as error:
        raise Warned(reason(error)) from None


def _read_answers(text: str) -> dict[str, str | None]:
    try:
        return TypeAdapter(dict[str, str | None]).validate_json(text)
    except ValidationError:
        raise InputError(
            "query.answers: give a JSON object with a person's id or null for each name"
        ) from None

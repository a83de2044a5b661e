"""Standings, games that were scored on paper, and exchanging games with other tables."""

from dataclasses import asdict
from datetime import date
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query, Request, Response
from pydantic import Field, TypeAdapter, ValidationError

from device.storage.club.results import Club
from device.web.failures import CHANGING
from device.web.language import Language, worded
from device.web.site import ANNOUNCED, Body, GameId, Here, download, file_body
from scoring import InputError
from scoring import edition as edition_named
from scoring.scores.standings import progress, standings
from scoring.scores.standings_records import head_to_head, records

CHARTED_STEPS = 60  # for each person

router = APIRouter(prefix="/api", tags=["club"])
changing = APIRouter(prefix="/api", tags=["club"], responses=CHANGING, dependencies=ANNOUNCED)


class Score(Body):
    name: str
    score: int


class PaperGame(Body):
    scores: tuple[Score, ...]
    day: date | None = Field(None, description="Left out, today")
    edition: str | None = Field(None, description="Left out, that of the next game")


@router.get("/standings")
async def get_standings(
    site: Here,
    language: Language,
    since: date | None = None,
    until: date | None = None,
    edition: str | None = None,
) -> Any:
    """Of the games from one day to another, both included: also progress, head to head and records."""

    def count() -> Any:
        results = site.appliance.history.results(since, until, edition and edition_named(edition).name)
        steps = progress(results, CHARTED_STEPS)
        document = {
            "standings": [asdict(line) for line in standings(results)],
            "progress": {person: [asdict(step) for step in own] for person, own in steps.items()},
            "head_to_head": [asdict(pairing) for pairing in head_to_head(results)],
            "records": [asdict(record) for record in records(results)],
        }
        return worded(document, language)

    return await site.in_archive(count)


@changing.post("/games")
def add_paper_game(site: Here, body: PaperGame) -> dict[str, int]:
    """A game that was scored on paper. A name that nobody has becomes a person."""
    rules = site.appliance.view.next_rules
    if body.edition is not None and edition_named(body.edition).name != rules.name:
        rules = edition_named(body.edition)
    scores = [(line.name, line.score) for line in body.scores]
    return {"id": Club(site.appliance.data_dir).add_paper_game(scores, body.day, rules)}


@changing.delete("/games/{id}", status_code=204)
def remove_game(site: Here, id: GameId) -> None:
    """One from paper, or one that was imported."""
    Club(site.appliance.data_dir).remove(id)


@router.get("/club/export", response_class=Response)
async def export(site: Here, format: Literal["json", "csv"] = "json") -> Response:
    """Every finished game. Another referee can import the JSON."""
    return download(await site.in_archive(lambda: Club(site.appliance.data_dir).export(format)))


@router.post("/club/questions", responses=CHANGING, openapi_extra=file_body("application/json"))
async def questions(site: Here, request: Request) -> Any:
    """The names in an export that may be people here. It changes nothing."""
    content = await request.body()
    unclear = await site.in_archive(lambda: Club(site.appliance.data_dir).questions(content))
    return {"questions": [asdict(question) for question in unclear]}


@changing.post("/club/import", openapi_extra=file_body("application/json"))
async def take_in(
    site: Here,
    request: Request,
    language: Language,
    answers: Annotated[
        str, Query(description="A JSON object: by name, a person's id or null for someone new")
    ] = "{}",
) -> Any:
    """Takes in another referee's export, once however often it is sent."""
    content, chosen = await request.body(), _read_answers(answers)
    done = await site.in_archive(lambda: Club(site.appliance.data_dir).take_in(content, chosen))
    counts = {"added": done.added, "updated": done.updated, "known": done.known}
    return worded({**counts, "summary": done.summary}, language)


def _read_answers(text: str) -> dict[str, str | None]:
    try:
        return TypeAdapter(dict[str, str | None]).validate_json(text)
    except ValidationError:
        raise InputError(
            "query.answers: give a JSON object with a person's id or null for each name"
        ) from None

"""The file that "This was wrong" makes. It holds only what the page may show, and the owner sends it."""

import io
import zipfile
from dataclasses import replace
from typing import Annotated

from fastapi import APIRouter, HTTPException, Query, Response

from device.checkup.versions import versions_line
from device.referee.events import Seen
from device.referee.intents import TypeRack
from device.runtime.appliance import Appliance
from device.runtime.reports.document import REPORT_FILE, Report, write_report
from device.runtime.reports.log import Heard, Stretch
from device.storage.club.export import Export
from device.web.failures import described
from device.web.language import Language
from device.web.secrecy import public_game, secret_pictures
from device.web.site import PAIRED, Here, download
from scoring.record.facts import RackShown, picture_of
from scoring.words.message import Message, word

MOST_PICTURES = 6  # the latest

router = APIRouter(prefix="/api", tags=["games"], dependencies=PAIRED)


@router.get("/report", responses=described(401, 404), response_class=Response)
async def report(site: Here, language: Language, turn: Annotated[int | None, Query(ge=1)] = None) -> Response:
    """The latest verdict, or that turn of the latest game, as a ZIP that `replay` takes."""
    if (stretch := site.appliance.steps.stretch(turn and turn - 1)) is None:
        raise HTTPException(404, Message("page_report.forgotten"))
    return download(await site.in_archive(lambda: report_file(site.appliance, stretch, language)))


def report_file(appliance: Appliance, stretch: Stretch, language: str) -> Export:
    made = _public(Report.of(stretch), stretch, appliance)
    before = [picture for fact in made.facts if (picture := picture_of(fact))][-1:]
    during = [heard.event.picture for heard in made.events if isinstance(heard.event, Seen)]
    secret = secret_pictures(appliance.view)
    names = [picture.name for picture in (*before, *during) if picture and picture.name not in secret]
    pictures = {name: jpeg for name in names[-MOST_PICTURES:] if (jpeg := appliance.picture(name))}
    about = Message("page_report.about", verdict=made.headline, count=len(pictures), versions=versions_line())
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        files = {"README.txt": word(about, language).encode(), REPORT_FILE: write_report(made)}
        for name, file in (files | {f"pictures/{name}": jpeg for name, jpeg in pictures.items()}).items():
            member = zipfile.ZipInfo(name)  # with no date, since a Pi's may be one that a ZIP cannot say
            member.external_attr = 0o644 << 16
            archive.writestr(member, file, zipfile.ZIP_DEFLATED)
    name = f"rummyref-report-{appliance.game_id or 0}-{stretch.start.turns + 1}.zip"
    return Export(name, "application/zip", content.getvalue())


def _public(made: Report, stretch: Stretch, appliance: Appliance) -> Report:
    """Without the rack of someone who has left a game that goes on."""
    view = appliance.view
    if view.game is None or (public := public_game(view)) is None or public.facts == view.game.facts:
        return made
    secret = {fact.seat for fact in public.facts if isinstance(fact, RackShown) and not fact.known}

    def hidden(heard: Heard) -> Heard:
        if not isinstance(heard.event, TypeRack):
            return heard
        blank = TypeRack(heard.event.seat, (), total=1)  # any rack would do: no verdict rests on it
        return Heard(heard.at, blank if blank.seat in secret else replace(heard.event, picture=None))

    same_game = stretch.start.game_key == stretch.end.game_key
    facts = public.facts[: len(made.facts)] if same_game else made.facts
    return replace(made, facts=facts, events=tuple(map(hidden, made.events)))

"""A stretch of play goes in, and a report's ZIP comes out, with only what the page may show."""

import io
import zipfile
from dataclasses import replace
from itertools import chain

from device.checkup.versions import versions_line
from device.referee.events import Rested, Seen
from device.referee.following.evidence import Sighted
from device.referee.intents import TypeRack
from device.runtime.appliance import Appliance
from device.runtime.reports.document import REPORT_FILE, Report, write_report
from device.runtime.reports.log import Heard, Stretch
from device.storage.club.export import Export
from device.storage.club.people import People
from device.storage.journal.games import without_deleted
from device.web.secrecy import public_game, secret_pictures
from scoring.record.facts import RackShown, picture_of
from scoring.words.message import Message, word
from vision.verdict.assessment import Reach

MOST_PICTURES = 6  # the latest


def report_file(appliance: Appliance, stretch: Stretch, language: str) -> Export:
    made = _public(_without_glimpses(Report.of(stretch)), stretch, appliance)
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


def names_someone_deleted(appliance: Appliance, stretch: Stretch) -> bool:
    """The referee's memory of a game is not erased with the files, and a report is made from that."""
    roster, games = People(appliance.data_dir).roster(), (stretch.start.view.game, stretch.end.view.game)
    return any(game and without_deleted(game.facts, roster) != game.facts for game in games)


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


def _without_glimpses(made: Report) -> Report:
    """A reach notes the faces in view as it left. One that never lay on the table may be a drawn tile."""
    events = [heard.event for heard in made.events]
    found = [event.rest.assessment for event in events if isinstance(event, Rested)]
    found += [event.assessment for event in events if isinstance(event, Seen)]
    sighted = [item for item in made.evidence if isinstance(item, Sighted)]
    rows = chain(
        *((*one.table, one.lone) for one in found), *((*(one.rows or ()), one.lone) for one in sighted)
    )
    laid = {placed.tile for row in rows if not isinstance(row, int) for placed in row}

    def cleared(reaches: tuple[Reach, ...]) -> tuple[Reach, ...]:
        return tuple(
            replace(one, left=one.left and tuple(filter(laid.__contains__, one.left))) for one in reaches
        )

    def of_event(heard: Heard) -> Heard:
        match heard.event:
            case Rested(rest):
                return Heard(heard.at, Rested(replace(rest, reaches=cleared(rest.reaches))))
            case Seen() as seen:
                return Heard(heard.at, replace(seen, reaches=cleared(seen.reaches)))
        return heard

    evidence = (
        replace(one, reaches=cleared(one.reaches)) if isinstance(one, Sighted) else one
        for one in made.evidence
    )
    return replace(made, evidence=tuple(evidence), events=tuple(map(of_event, made.events)))

"""The route behind "This was wrong"."""

from typing import Annotated

from fastapi import APIRouter, HTTPException, Query, Response

from device.web.failures import described
from device.web.language import Language
from device.web.report_file import names_someone_deleted, report_file
from device.web.site import PAIRED, Here, download
from scoring.words.message import Message

router = APIRouter(prefix="/api", tags=["games"], dependencies=PAIRED)


@router.get("/report", responses=described(401, 404), response_class=Response)
async def report(site: Here, language: Language, turn: Annotated[int | None, Query(ge=1)] = None) -> Response:
    """The latest verdict, or that turn of the latest game, as a ZIP that `replay` takes."""
    stretch = site.appliance.steps.stretch(turn and turn - 1)
    if stretch is None or await site.aside(lambda: names_someone_deleted(site.appliance, stretch)):
        raise HTTPException(404, Message("page_report.forgotten"))
    return download(await site.aside(lambda: report_file(site.appliance, stretch, language)))

"""Every failure is one sentence under `detail`, and `/openapi.json` says so."""

import json
from collections.abc import Mapping
from typing import Any

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel, Field
from starlette.exceptions import HTTPException

from device.files import why
from device.referee.intents import Refused, Warned
from device.web.language import language_of
from scoring import InputError, RummyrefError
from scoring.words.message import Message, reason, word

EXPLAINED = (RummyrefError, OSError, RequestValidationError, HTTPException)
MEANINGS = {
    400: "The body is unreadable",
    401: "This client is not paired",
    403: "Another site, a wrong host, or something that is hidden during a game",
    404: "There is no such thing",
    409: "The referee cannot do that now",
    413: "The body is too large",
    415: "The body is not of the type that the route takes",
    422: "A value is wrong",
    429: "Asked too often",
    503: "A limit is reached, or the camera or the disk has failed",
}


class Failure(BaseModel):
    detail: str = Field(description="One sentence")
    confirm: bool = Field(False, description="Given if this is a warning, which `confirmed` overrides")


def described(*statuses: int) -> dict[int | str, dict[str, Any]]:
    """For a route's `responses`."""
    return {status: {"model": Failure, "description": MEANINGS[status]} for status in statuses}


CHANGING = described(400, 401, 409, 413, 415)


async def explain(request: Request, error: Exception) -> Response:
    headers: Mapping[str, str] | None = None
    match error:
        case HTTPException():
            status, detail, headers = error.status_code, error.detail, error.headers
        case RequestValidationError():
            first = error.errors()[0]
            status, detail = 422, f"{'.'.join(map(str, first['loc']))}: {first['msg']}"
        case Refused():
            status, detail = 409, reason(error)
        case InputError():
            status, detail = 422, reason(error)
        case TimeoutError():
            status, detail = 503, Message("page_server.no_answer")
        case OSError():
            status, detail = 503, Message("page_server.files", why=why(error))
        case _:
            status, detail = 503, reason(error)
    warning = {"confirm": True} if isinstance(error, Warned) else {}
    document = {"detail": word(detail, language_of(request)), **warning}
    return Response(json.dumps(document), status, headers, media_type="application/json")

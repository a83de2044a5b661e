"""Who may ask what. It stands before every route, so a new route is guarded without being told."""

import re
from collections.abc import Callable

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from device.web import limits
from device.web.addresses import is_own_host
from device.web.language import language_of
from device.web.phones import token_of
from scoring.words import message as words

READING = ("GET", "HEAD")
# A tournament's tables are no phones: their two routes check a code and a token of their own.
OPEN_TO_ALL = {
    ("POST", f"/api/{path}") for path in ("pair", "pairing-code", "tournament/tables", "tournament/reports")
}
UPLOADS = re.compile(r"/api/seats/\d+/(rack|hint)-photo|/api/club/(import|questions)")
STREAMED = ("POST", "/api/restore")  # too large to hold, so the route reads and bounds it
UNPAIRED = words.Message("page_server.unpaired")
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' blob:; object-src 'none'; base-uri 'none'; "
        "form-action 'self'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
    "Cache-Control": "no-cache",
}


class Guard:
    def __init__(self, app: ASGIApp, names: frozenset[str], is_paired: Callable[[str], bool]) -> None:
        self._app = app
        self._names = names
        self._is_paired = is_paired

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        request = Request(scope, receive)
        try:
            self._check(request)
            if (request.method, scope["path"]) != STREAMED:
                receive = _replaying(await _body(request), receive)
        except HTTPException as refusal:
            answer = JSONResponse(
                {"detail": words.word(refusal.detail, language_of(request))}, refusal.status_code
            )
            await answer(scope, receive, send_with_headers)
        except ClientDisconnect:
            return
        else:
            await self._app(scope, receive, send_with_headers)

    def _check(self, request: Request) -> None:
        host = request.headers.get("host", "")
        reached_at, _ = request.scope.get("server") or ("", 0)
        if not is_own_host(host, self._names, reached_at):
            advice = "Use its address, or add the name to host_names under [web] in its config."
            raise HTTPException(403, f"The referee does not go by that name. {advice}")
        if _is_cross_site(request, host):
            raise HTTPException(403, words.Message("page_server.other_site"))
        changing = (
            request.method not in READING and (request.method, request.scope["path"]) not in OPEN_TO_ALL
        )
        if changing and not self._is_paired(token_of(request)):
            raise HTTPException(401, UNPAIRED)


def _is_cross_site(request: Request, host: str) -> bool:
    """Over plain HTTP browsers send no Sec-Fetch-Site, but every change carries an Origin."""
    headers = request.headers
    if request.method in READING and headers.get("sec-fetch-mode") == "navigate":
        return False  # someone followed a link here
    own = (f"http://{host}".lower(), f"https://{host}".lower())
    if headers.get("origin", own[0]).lower() not in own:
        return True
    return headers.get("sec-fetch-site", "none") not in ("same-origin", "none")


async def _body(request: Request) -> bytes:
    upload = request.method == "POST" and UPLOADS.fullmatch(request.scope["path"])
    if upload:
        most, too_large = (
            limits.UPLOAD_BYTES,
            words.Message("page_server.file_too_large", megabytes=limits.UPLOAD_BYTES // 10**6),
        )
    else:
        most, too_large = limits.BODY_BYTES, words.Message("page_server.too_large", bytes=limits.BODY_BYTES)
    if int(request.headers.get("content-length", 0)) > most:
        raise HTTPException(413, too_large)
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > most:
            raise HTTPException(413, too_large)
    # No form on another site can send these types.
    kind = request.headers.get("content-type", "").partition(";")[0].lower()
    file = upload and (kind in ("application/octet-stream", "text/csv") or kind.startswith("image/"))
    if body and not file and kind != "application/json":
        raise HTTPException(415, f"Send the body as application/{'octet-stream' if upload else 'json'}.")
    return bytes(body)


def _replaying(body: bytes, receive: Receive) -> Receive:
    unread: list[Message] = [{"type": "http.request", "body": body}]

    async def replay() -> Message:
        return unread.pop() if unread else await receive()

    return replay

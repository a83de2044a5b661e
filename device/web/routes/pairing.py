"""How a phone earns the right to make changes."""

import asyncio
import secrets
from collections.abc import Iterator

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import RedirectResponse

from device.box.pairing_code import drawn
from device.files import why
from device.hardware.system.wifi_profiles import HOTSPOT_ADDRESS
from device.referee.intents import AskToPair, Refused
from device.web import limits, links
from device.web.documents import Json
from device.web.failures import described
from device.web.phones import cookie_name, new_token, token_of
from device.web.site import ANNOUNCED, Here, Site
from scoring.words.message import Message

COOKIE_SECONDS = 400 * 24 * 3600  # the longest that browsers allow

router = APIRouter(tags=["pairing"])


@router.get("/api/pair")
async def standing(site: Here, request: Request) -> Json:
    """Whether this phone is paired, or waiting for the referee button."""
    await _hear(site)
    return _standing(site, token_of(request))


@router.post("/api/pair", responses=described(409, 429))
async def ask_to_pair(site: Here, request: Request, response: Response) -> Json:
    """Has the referee signal. The cookie that this sets counts once its button has been pressed."""
    await _hear(site)
    token, now = token_of(request), site.appliance.clock.now()
    if site.phones.knows(token) or site.phones.is_waiting(token, site.appliance.view.pairing):
        return _standing(site, token)
    address = request.client.host if request.client else ""
    if not site.phones.may_ask(address, now):
        raise HTTPException(429, Message("page_server.ask_later", count=limits.ASK_MINUTES))
    view = await site.ask(AskToPair())
    assert view.pairing is not None
    token = new_token()
    site.phones.asked(view.pairing, token, address, now)
    _give(token, request, response)
    await _hear(site)
    return _standing(site, token)


@router.post("/api/pairing-code", responses=described(409, 429))
async def code_to_show(site: Here, request: Request, response: Response) -> Json:
    """Two tags, as rows of dark and light. The cookie that this sets counts once the camera has seen them."""
    token = token_of(request)
    if site.phones.knows(token):
        raise Refused(Message("box.paired_already"))
    if not site.appliance.view.has_camera:
        raise Refused(Message("box.no_camera_to_pair"))
    offer = site.codes.offer_to(token) or site.codes.offer(
        new_token(), request.client.host if request.client else ""
    )
    if offer is None:
        raise HTTPException(429, Message("box.many_codes"))
    _give(offer.token, request, response)
    return {"tags": drawn(offer.code), "seconds": round(offer.until - site.appliance.clock.now())}


@router.post("/api/pairing-links", responses=described(401))
def invite(site: Here, request: Request) -> Json:
    """A link that pairs one more phone, once, and its QR code as rows of dark and light."""
    url = links.pairing_url(site.page_for_others(request), links.new_key(site.appliance.data_dir))
    return {"url": url, "hours": limits.LINK_HOURS, "qr": links.qr_rows(url)}


@router.delete("/api/phones", status_code=204, responses=described(401), dependencies=ANNOUNCED)
def forget_phones(site: Here) -> None:
    """Unpairs every phone, this one included, and withdraws the links that are still unused."""
    try:
        links.withdraw_all(site.appliance.data_dir)
        site.codes.withdraw_all()
        site.phones.forget_all()
    except OSError as error:
        raise HTTPException(503, Message("page_server.not_unpaired", why=why(error))) from None


@router.get("/pair", status_code=303, response_class=RedirectResponse)
async def pair_by_link(site: Here, request: Request, key: str = "") -> Response:
    """A one-time link, the demo's or the card's. It leads to the page, and pairs if its key is good."""
    response = RedirectResponse("/", 303)
    if site.phones.knows(token_of(request)):
        return response
    lasting = any(secrets.compare_digest(key.encode(), one.encode()) for one in _lasting_keys(site, request))
    if not lasting and not await asyncio.to_thread(links.use_up, site.appliance.data_dir, key):
        return RedirectResponse("/#spent-link", 303)
    token = new_token()
    _give(token, request, response)
    await asyncio.to_thread(site.phones.admit_and_save, token)
    return response


def _lasting_keys(site: Site, request: Request) -> Iterator[str]:
    """The card's key counts only on the hotspot, where a box with no camera has no other way to pair."""
    if site.link_key is not None:
        yield site.link_key
    if site.box.wifi and site.box.wifi.is_hotspot and request.scope["server"][0] == HOTSPOT_ADDRESS:
        yield site.box.wifi.hotspot.pairing_key


async def _hear(site: Site) -> None:
    site.phones.hear(site.appliance.view.pairing)
    await asyncio.to_thread(site.phones.save)


def _standing(site: Site, token: str) -> Json:
    standing: Json = {
        "paired": site.phones.knows(token),
        "waiting": site.phones.is_waiting(token, site.appliance.view.pairing),
        "by_link": site.link_key is not None,
    }
    if site.codes.offer_to(token):
        standing["showing"] = True
    if site.appliance.outputs.panel is None:
        standing["no_pins"] = True
    if site.phones.knows(token) and not site.phones.is_saved(token):
        standing["unsaved"] = True
    return standing


def _give(token: str, request: Request, response: Response) -> None:
    response.set_cookie(cookie_name(request), token, COOKIE_SECONDS, httponly=True, samesite="strict")

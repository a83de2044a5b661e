"""The box's Wi-Fi and its hotspot. All of it is for paired phones."""

from typing import Annotated

from fastapi import APIRouter, Depends, HTTPException, Request, Response
from pydantic import Field, SecretStr

from device.box.wifi import TRIAL_MINUTES, Wifi
from device.hardware.system.wifi_profiles import HOTSPOT_ADDRESS
from device.web import links
from device.web.addresses import local_name
from device.web.documents import Json
from device.web.failures import CHANGING, described
from device.web.language import Language
from device.web.site import ANNOUNCED, PAIRED, Body, Here
from scoring.words.message import Message, word

router = APIRouter(
    prefix="/api/network", tags=["the device"], dependencies=PAIRED, responses=described(401, 404)
)


class Joining(Body):
    name: str
    password: SecretStr = Field(SecretStr(""), description="None for an open network, or a known one")


async def _wifi(site: Here) -> Wifi:
    if site.box.wifi is None:
        raise HTTPException(404, Message("box.not_in_charge"))
    return site.box.wifi


Radio = Annotated[Wifi, Depends(_wifi)]


@router.get("")
async def standing(site: Here, wifi: Radio, language: Language) -> Json:
    """Where the box is, what it is trying, why the last try failed, and the networks of the last scan."""
    found, known = wifi.links, {profile.ssid for profile in wifi.known}
    return {
        "mode": "hotspot"
        if wifi.is_hotspot
        else "wifi"
        if found.profile
        else "cable"
        if found.cable
        else "none",
        "name": found.profile and found.profile.name,
        "address": found.address,
        "joining": wifi.joining,
        "failure": wifi.failure and word(wifi.failure, language),
        "trouble": wifi.trouble and word(wifi.trouble, language),
        "mid_game": site.box.mid_game(),
        "networks": [
            {"name": one.name, "strength": one.strength, "security": one.security, "known": one.ssid in known}
            for one in wifi.in_range
        ],
    }


@router.post("/scan", status_code=204, responses=CHANGING, dependencies=ANNOUNCED)
def scan(wifi: Radio) -> None:
    wifi.scan()


@router.post("/join", status_code=202, responses=CHANGING, dependencies=ANNOUNCED)
def join(site: Here, wifi: Radio, body: Joining, request: Request) -> Json:
    """Answers, and then leaves for that network. Opening one of `links` there pairs this phone again."""
    key = links.new_key(site.appliance.data_dir)
    wifi.join(body.name, body.password.get_secret_value())
    hosts = filter(None, (wifi.addresses.get(body.name), local_name()))
    return {
        "links": [links.pairing_url(_page_at(host, request), key) for host in hosts],
        "minutes": TRIAL_MINUTES,
        "hotspot": wifi.hotspot.name,
    }


@router.get("/card")
def card(wifi: Radio, request: Request, response: Response) -> Json:
    """What to print: the hotspot's name and key, and a link that pairs any phone which is on the hotspot."""
    hotspot, page = wifi.hotspot, _page_at(HOTSPOT_ADDRESS, request)
    response.headers["Cache-Control"] = "no-store"
    return {
        "name": hotspot.name,
        "key": hotspot.key,
        "page": page,
        "wifi_qr": links.qr_rows(hotspot.wifi_code),
        "link": (link := links.pairing_url(page, hotspot.pairing_key)),
        "link_qr": links.qr_rows(link),
    }


def _page_at(host: str, request: Request) -> str:
    return f"http://{host}:{request.scope['server'][1]}/"

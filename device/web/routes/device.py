"""The box itself: its checks, sound, clock, hardware and power. All of it is for paired phones."""

import shutil
import time
from dataclasses import asdict
from importlib import metadata
from typing import Annotated

from fastapi import APIRouter, BackgroundTasks, HTTPException, Response
from pydantic import Field

from device.box.health import check_running
from device.checkup.findings import REPORT_NAME, Finding
from device.checkup.report import report_text
from device.hardware.cameras.address import looks_like_address, read_address
from device.hardware.system import power
from device.hardware.system.speakers import speakers
from device.referee.intents import Refused
from device.settings.box import CAMERA_KEYS, PANEL_KEYS, Hardware
from device.settings.hardware import without_secrets
from device.web.documents import Json
from device.web.failures import CHANGING, described
from device.web.site import ANNOUNCED, PAIRED, Body, Here, Site
from scoring.errors import InputError
from scoring.words.message import Message

EARLIEST, LATEST = 1.7e9, 4e9  # seconds since 1970: the years 2023 and 2096

router = APIRouter(prefix="/api/device", tags=["the device"], dependencies=PAIRED, responses=described(401))


class Sound(Body):
    volume: Annotated[int, Field(ge=0, le=200)] = 100
    speaker: str | None = Field(None, description="One of `speakers`, or null for the system's choice")


class TimeAndZone(Body):
    now: Annotated[float, Field(ge=EARLIEST, le=LATEST, description="Seconds since 1970")]
    zone: str | None = Field(None, examples=["Europe/Istanbul"])


@router.get("")
def device(site: Here) -> Json:
    """`sound` is null with no voice."""
    box, folder = site.box, site.appliance.data_dir
    disk = shutil.disk_usage(next(path for path in (folder, *folder.absolute().parents) if path.exists()))
    sound = {"volume": box.settings.volume, "speaker": box.settings.speaker, "speakers": speakers()}
    return {
        "version": metadata.version("rummyref"),
        "board": power.board(),
        "storage": {"free": disk.free, "total": disk.total},
        "sound": sound if box.parts.voice else None,
        "can_switch": box.can_switch,
    }


@router.get("/checks")
async def checks(site: Here) -> Json:
    """As `doctor --json` gives them, in English. They take some seconds."""
    return {"checks": [asdict(finding) for finding in await _checked(site)]}


@router.get("/report", response_class=Response)
async def report(site: Here) -> Response:
    """The file of `doctor --report`."""
    findings, config = await _checked(site), site.box.config
    text = await site.aside(lambda: report_text(findings, config, site.appliance.data_dir))
    headers = {"Content-Disposition": f'attachment; filename="{REPORT_NAME}"'}
    return Response(text.encode(errors="replace"), media_type="text/plain", headers=headers)


@router.patch("/sound", status_code=204, responses=CHANGING, dependencies=ANNOUNCED)
def set_sound(site: Here, body: Sound) -> None:
    """Changes what is given, and says a few words to try it."""
    if body.speaker is not None and body.speaker not in speakers():
        raise InputError(Message("box.no_such_speaker"))
    site.box.choose(**body.model_dump(exclude_unset=True))
    if voice := site.box.parts.voice:
        voice.say(Message("box.speaking"))


@router.get("/time")
def time_of_day(site: Here) -> Json:
    """`zone` and `synchronised` are null where the clock is not the referee's to set."""
    zone, synchronised = site.box.time_of_day.standing() if site.box.time_of_day else (None, None)
    return {"now": time.time(), "zone": zone, "synchronised": synchronised}


@router.put("/time", status_code=204, responses=CHANGING | described(404), dependencies=ANNOUNCED)
def set_time(site: Here, body: TimeAndZone) -> None:
    """A time that comes from the network stays."""
    if site.box.time_of_day is None:
        raise HTTPException(404, Message("box.not_in_charge"))
    site.box.time_of_day.set_time(body.now)
    if body.zone:
        site.box.time_of_day.set_zone(body.zone)


@router.get("/hardware")
def hardware(site: Here) -> Json:
    """As it will be from the next start. A camera's address is cut short, since it may hold a password."""
    box, config = site.box, site.box.config
    values = {key: getattr(config.camera, key) for key in CAMERA_KEYS}
    values |= {key: getattr(config.panel, key) for key in PANEL_KEYS}
    return values | {
        "source": without_secrets(config.camera.source),
        "awaits_restart": box.settings.hardware != box.hardware_at_start,
    }


@router.patch("/hardware", responses=CHANGING, dependencies=ANNOUNCED)
def set_hardware(site: Here, body: Hardware, afterwards: BackgroundTasks) -> Json:
    """Outside a game. Null goes back to the config's value. The service then starts again by itself."""
    if body.source and looks_like_address(body.source):
        read_address(body.source)
    site.box.choose_hardware(body)
    if site.box.parts.supervised:
        afterwards.add_task(site.appliance.stop)
    return {"restarting": site.box.parts.supervised}


@router.post("/restart", status_code=202, responses=CHANGING)
def restart(site: Here, afterwards: BackgroundTasks) -> Json:
    """Restarts the Pi. A game in play is kept."""
    return _switch(site, afterwards, power.RESTART)


@router.post("/shut-down", status_code=202, responses=CHANGING)
def shut_down(site: Here, afterwards: BackgroundTasks) -> Json:
    """Shuts the Pi down. A game in play is kept."""
    return _switch(site, afterwards, power.POWER_OFF)


def _switch(site: Site, afterwards: BackgroundTasks, command: tuple[str, ...]) -> Json:
    if not site.box.can_switch:
        raise Refused(Message("service.not_a_pi"))
    afterwards.add_task(site.box.switch, command)
    return {}


async def _checked(site: Site) -> list[Finding]:
    box = site.box
    found = check_running(site.appliance, box.parts.camera, box.wifi.links if box.wifi else None)
    return await site.aside(lambda: list(found))

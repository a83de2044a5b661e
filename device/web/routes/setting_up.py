"""The camera, the tile sets and the language. These block, so FastAPI runs them on its threads."""

from fastapi import APIRouter, HTTPException, Response
from pydantic import Field

from device.referee.intents import Refused
from device.settings.calibration import PlayArea
from device.web.documents import Json
from device.web.failures import CHANGING, described
from device.web.language import Language
from device.web.site import ANNOUNCED, PAIRED, Body, Here
from scoring.words.message import Message, word

router = APIRouter(prefix="/api", tags=["setting up"])


class Spoken(Body):
    language: str = Field(examples=["de"])


class Area(Body):
    area: PlayArea | None = Field(description="Left, top, right and bottom, as fractions of the frame")


class NewTileSet(Body):
    name: str


class TileSet(Body):
    name: str | None = Field(description="null for none")


@router.get("/language")
def spoken(site: Here) -> Json:
    """The language of the referee's own speech and terminal. Each phone has its own."""
    return {"language": site.appliance.language}


@router.put("/language", status_code=204, responses=CHANGING, dependencies=ANNOUNCED)
def speak(site: Here, body: Spoken) -> None:
    if site.appliance.language_fixed:
        raise Refused(Message("page_server.language_fixed"))
    site.appliance.language = site.appliance.set_up.choose_language(body.language)


@router.get("/camera", responses=described(401), response_class=Response, dependencies=PAIRED)
def camera(site: Here) -> Response:
    """All that the camera sees now. For paired phones, outside a game."""
    if site.appliance.view.in_game:
        raise HTTPException(403, Message("page_server.camera_hidden"))
    return Response(
        site.appliance.set_up.live_frame(), media_type="image/jpeg", headers={"Cache-Control": "no-store"}
    )


@router.get("/play-area")
def play_area(site: Here) -> Json:
    return {"area": site.appliance.set_up.play_area}


@router.put("/play-area", status_code=204, responses=CHANGING, dependencies=ANNOUNCED)
def set_play_area(site: Here, body: Area) -> None:
    """The part of the frame that is judged and shown. Outside a game."""
    site.appliance.set_up.set_play_area(body.area)


@router.get("/tile-sets")
def tile_sets(site: Here) -> Json:
    names, in_use = site.appliance.set_up.tile_sets()
    return {"names": names, "in_use": in_use}


@router.post("/tile-sets", responses=CHANGING, dependencies=ANNOUNCED)
def learn(site: Here, body: NewTileSet, language: Language) -> Json:
    """Learns the set that is laid out under the camera, and uses it."""
    return {"summary": word(site.appliance.set_up.learn(body.name), language)}


@router.put("/tile-sets/in-use", status_code=204, responses=CHANGING, dependencies=ANNOUNCED)
def use_tile_set(site: Here, body: TileSet) -> None:
    site.appliance.set_up.use_tile_set(body.name)


@router.delete("/tile-sets", status_code=204, responses=CHANGING, dependencies=ANNOUNCED)
def delete_tile_set(site: Here, name: str) -> None:
    site.appliance.set_up.delete_tile_set(name)

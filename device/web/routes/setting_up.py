"""The rules, the camera and the tile sets. These block, so FastAPI runs them on its threads."""

from dataclasses import asdict
from typing import Any

from fastapi import APIRouter, HTTPException, Request, Response
from pydantic import Field

from device.settings.calibration import PlayArea
from device.web.documents import Json, rules_json
from device.web.guard import UNPAIRED
from device.web.language import Language, worded
from device.web.phones import token_of
from device.web.site import Body, Here
from scoring.rules.editions import EDITIONS, edition
from scoring.rules.recital import recite
from scoring.rules.settings import SETTINGS
from scoring.words.message import Message, word

router = APIRouter(prefix="/api", tags=["setting up"])


class ChosenRules(Body):
    edition: str | None = Field(description="null leaves it to the config")
    house_rules: dict[str, Any] = Field(default_factory=dict, examples=[{"opening_points": 25}])


class Area(Body):
    area: PlayArea | None = Field(description="Left, top, right and bottom, as fractions of the frame")


class NewTileSet(Body):
    name: str


class TileSet(Body):
    name: str | None = Field(description="null for none")


@router.get("/rules")
def rules(site: Here, language: Language) -> Json:
    """The next game's rules in sentences, each edition's values, and what each setting may be."""
    chosen = site.appliance.view.next_rules
    return {
        **worded(rules_json(chosen), language),
        "sentences": worded(recite(chosen), language),
        "editions": {
            name: {key: kind.write(getattr(usual, key)) for key, kind in SETTINGS.items()}
            for name, usual in EDITIONS.items()
        },
        "settings": {
            key: {"kind": type(kind).__name__.lower(), **asdict(kind)} for key, kind in SETTINGS.items()
        },
    }


@router.put("/rules")
def choose_rules(site: Here, body: ChosenRules, language: Language) -> Json:
    """Replaces all earlier choices of the page. The answer is what holds, since a flag wins over it."""
    name = None if body.edition is None else edition(body.edition).name
    return dict(worded(rules_json(site.appliance.set_up.choose_rules(name, body.house_rules)), language))


@router.get("/camera", response_class=Response)
def camera(site: Here, request: Request) -> Response:
    """All that the camera sees now. For paired phones, outside a game."""
    if not site.phones.knows(token_of(request)):
        raise HTTPException(401, UNPAIRED)
    if site.appliance.view.in_game:
        raise HTTPException(403, Message("page_server.camera_hidden"))
    return Response(
        site.appliance.set_up.live_frame(), media_type="image/jpeg", headers={"Cache-Control": "no-store"}
    )


@router.get("/play-area")
def play_area(site: Here) -> Json:
    return {"area": site.appliance.set_up.play_area}


@router.put("/play-area", status_code=204)
def set_play_area(site: Here, body: Area) -> None:
    """The part of the frame that is judged and shown. Outside a game."""
    site.appliance.set_up.set_play_area(body.area)


@router.get("/tile-sets")
def tile_sets(site: Here) -> Json:
    names, in_use = site.appliance.set_up.tile_sets()
    return {"names": names, "in_use": in_use}


@router.post("/tile-sets")
def learn(site: Here, body: NewTileSet, language: Language) -> Json:
    """Learns the set that is laid out under the camera, and uses it."""
    return {"summary": word(site.appliance.set_up.learn(body.name), language)}


@router.put("/tile-sets/in-use", status_code=204)
def use_tile_set(site: Here, body: TileSet) -> None:
    site.appliance.set_up.use_tile_set(body.name)

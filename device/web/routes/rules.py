"""The edition and the house rules of the next game. These block, so FastAPI runs them on its threads."""

from dataclasses import asdict
from typing import Any

from fastapi import APIRouter
from pydantic import Field

from device.web.documents import Json, rules_json
from device.web.failures import CHANGING
from device.web.language import Language, worded
from device.web.site import ANNOUNCED, Here, MaybeASlip
from scoring import InputError, Rules
from scoring.rules.editions import EDITIONS, settings_for, unconfirmed
from scoring.rules.recital import recite
from scoring.rules.settings import SETTINGS, BySeat, Number, read_setting
from scoring.words.message import Message

router = APIRouter(prefix="/api", tags=["rules"])


class Amendment(MaybeASlip):
    edition: str | None = Field(None, description="Left out, it stays")
    house_rules: dict[str, Any] = Field(
        default_factory=dict,
        description="For that edition. null clears one, also if it is the config's. Those left out stay",
        examples=[{"opening_points": 25, "turn_seconds": None}],
    )


@router.get("/rules")
def rules(site: Here, language: Language) -> Any:
    """The next game's rules in sentences, each edition's values, and what each setting may be."""
    chosen = site.appliance.view.next_rules
    document = {
        **_held(site, chosen),
        "sentences": recite(chosen),
        "applying": settings_for(chosen),
        "unconfirmed": list(unconfirmed(chosen)),
        "editions": {
            name: {key: kind.write(getattr(usual, key)) for key, kind in SETTINGS.items()}
            for name, usual in EDITIONS.items()
        },
        "settings": {
            key: {"kind": type(kind).__name__.lower(), **asdict(kind)} for key, kind in SETTINGS.items()
        },
    }
    return worded(document, language)


@router.patch("/rules", responses=CHANGING, dependencies=ANNOUNCED)
def amend_rules(site: Here, body: Amendment, language: Language) -> Any:
    """Changes only what it names, so that two phones do not undo each other's choices."""
    for key, value in body.house_rules.items():
        check_range(key, value)
    held = site.appliance.set_up.amend_rules(body.edition, body.house_rules, confirmed=body.confirmed)
    return worded(_held(site, held), language)


def _held(site: Here, chosen: Rules) -> Json:
    """`kept` also has the page's house rules that happen to equal this edition's own values."""
    document = rules_json(chosen)
    return {**document, "kept": site.appliance.set_up.choices.house_rules(chosen.name).settings}


def check_range(key: str, value: object) -> None:
    """Refuses a number by the label that the page gives its field, rather than by the config's key."""
    kind = SETTINGS.get(key)
    if value is None or not isinstance(kind, Number | BySeat):
        return
    try:
        read_setting(key, value)
    except InputError:
        number, label = (kind.each, "turn_seconds") if isinstance(kind, BySeat) else (kind, key)
        setting = Message(f"page_setup.setting.{label}")
        raise InputError(
            Message("page_server.out_of_range", setting=setting, lowest=number.lowest, highest=number.highest)
        ) from None

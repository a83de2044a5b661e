"""What belongs to this one box: its hardware as chosen on the page, and its hotspot.

They lie in a folder that only the referee's user and group may enter, since they can hold passwords.
"""

import secrets
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from device.settings.config import Config
from device.settings.hardware import BUTTON_PINS, LIGHT_PINS, PanelConfig
from device.settings.versioned_file import VersionedFile
from scoring.errors import InputError
from scoring.words.message import Message

BOX_FOLDER = "box"
SETTINGS_FILE, HOTSPOT_FILE = "settings.json", "hotspot.json"
CAMERA_KEYS = ("source", "resolution", "mains_hz")
PANEL_KEYS = ("seats", "shared_button", "buzzer_type", "common_anode", "quiet")
# No two of these look alike in print.
KEY_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"


class Hardware(BaseModel):
    """The config's keys that the page can set. None leaves the config's value."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    # Only live cameras: a path would let a phone look at the Pi's files.
    source: Annotated[str, Field(pattern=r"^(?i:pi|webcam|none|(https?|rtsp)://\S+)$")] | None = None
    resolution: Literal["half", "full"] | None = None
    mains_hz: Literal[0, 50, 60] | None = None
    seats: Annotated[int, Field(ge=2, le=len(BUTTON_PINS))] | None = None
    shared_button: bool | None = None
    buzzer_type: Literal["active", "passive"] | None = None
    common_anode: bool | None = None
    quiet: bool | None = None

    def over(self, config: Config) -> Config:
        """The config with these choices in it. Raises InputError if they do not fit its pins."""
        chosen = self.model_dump(exclude_none=True)
        camera = config.camera.model_copy(update={key: chosen[key] for key in CAMERA_KEYS if key in chosen})
        old = config.panel
        values = old.model_dump() | {key: chosen[key] for key in PANEL_KEYS if key in chosen}
        if (values["seats"], values["shared_button"]) != (old.seats, old.shared_button):
            if old.buttons != BUTTON_PINS[: len(old.buttons)] or old.lights != LIGHT_PINS[: len(old.lights)]:
                raise InputError(Message("box.own_pins"))
            del values["buttons"]
            values["lights"] = LIGHT_PINS[: values["seats"]] if old.lights else ()
        try:
            return config.model_copy(update={"camera": camera, "panel": PanelConfig(**values)})
        except ValidationError:
            raise InputError(Message("box.own_pins")) from None


class BoxSettings(VersionedFile):
    hardware: Hardware = Field(default_factory=Hardware, repr=False)
    volume: Annotated[int, Field(ge=0, le=200)] = 100
    speaker: str | None = None  # a sound card's name; None for the system's choice
    guide: Literal["done", "moved"] | None = None  # "moved" once the camera has been rehung


class Hotspot(VersionedFile):
    """Made once, since it is printed on a card."""

    name: str = Field(default_factory=lambda: f"rummyref-{_letters(4)}")
    key: str = Field(default_factory=lambda: _letters(12), repr=False)
    pairing_key: str = Field(default_factory=lambda: secrets.token_urlsafe(12), repr=False)

    @property
    def wifi_code(self) -> str:
        """What a phone's camera takes as an invitation to join."""
        return f"WIFI:T:WPA;S:{self.name};P:{self.key};;"


def load_box_settings(data_dir: Path) -> BoxSettings:
    return BoxSettings.load(data_dir / BOX_FOLDER / SETTINGS_FILE)


def with_hardware(config: Config, data_dir: Path) -> Config:
    """The config, with what the page has chosen in it."""
    return load_box_settings(data_dir).hardware.over(config)


def save_box_settings(data_dir: Path, settings: BoxSettings) -> None:
    settings.save(box_folder(data_dir) / SETTINGS_FILE)


def stored_hotspot(data_dir: Path) -> Hotspot | None:
    path = data_dir / BOX_FOLDER / HOTSPOT_FILE
    return Hotspot.load(path) if path.exists() else None


def own_hotspot(data_dir: Path) -> Hotspot:
    """The stored one, or else a new one, which is stored."""
    if (hotspot := stored_hotspot(data_dir)) is None:
        (hotspot := Hotspot()).save(box_folder(data_dir) / HOTSPOT_FILE)
    return hotspot


def box_folder(data_dir: Path) -> Path:
    (folder := data_dir / BOX_FOLDER).mkdir(0o770, parents=True, exist_ok=True)
    return folder


def _letters(count: int) -> str:
    return "".join(secrets.choice(KEY_LETTERS) for _ in range(count))

"""The `[camera]` and `[panel]` sections of the config. Pins are BCM numbers."""

import re
from contextlib import suppress
from typing import Annotated, Any, Literal, Self

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    TypeAdapter,
    field_validator,
    model_validator,
)

# These leave I2C, SPI and the serial port free, and every output among them is low during boot.
BUTTON_PINS = (5, 6, 16, 26, 4, 25)
LIGHT_PINS = (17, 27, 22, 23, 18, 21)
USUAL_SEATS = 4


def without_secrets(text: str) -> str:
    """Cuts the text where a camera's address begins, with or without its scheme: it may hold a password."""
    return re.sub(r"(\w+:/+)\S.*|[^\s\"'=]+(?::.*@|/\S*[?=]).*", r"\1...", text, count=1, flags=re.DOTALL)


def _lower(value: object) -> object:
    return value.strip().lower() if isinstance(value, str) else value


# GPIO 0 and 1 are kept for a HAT's identity chip.
Pin = Annotated[int, Field(strict=True, ge=2, le=27)]
Pixels = Annotated[int, Field(strict=True, ge=240, le=8192)]


class CameraConfig(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    # "pi", "webcam", a webcam's number or device, a stream's address, a video, a folder of photos or "none".
    source: str = Field(default="pi", min_length=1, repr=False)
    resolution: Annotated[Literal["half", "full"], BeforeValidator(_lower)] = "half"
    mains_hz: Literal[0, 50, 60] = 50
    webcam_size: tuple[Pixels, Pixels] = (1920, 1080)

    @field_validator("source", mode="before")
    @classmethod
    def _number_as_text(cls, value: object) -> object:
        return str(value) if type(value) is int else value


class PanelConfig(BaseModel):
    """Give `seats` for the usual pins, or list `buttons` and `lights` and the seats follow."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    seats: int = Field(default=USUAL_SEATS, ge=2, le=len(BUTTON_PINS))
    shared_button: bool = False
    buttons: tuple[Pin, ...] = BUTTON_PINS[:USUAL_SEATS]
    lights: tuple[Pin, ...] = LIGHT_PINS[:USUAL_SEATS]
    referee_button: Pin = 24
    status_light: tuple[Pin, Pin, Pin] = (13, 19, 20)  # red, green, blue
    common_anode: bool = False
    buzzer: Pin = 12
    buzzer_type: Annotated[Literal["active", "passive"], BeforeValidator(_lower)] = "active"
    quiet: bool = False
    speech: bool = True

    @model_validator(mode="before")
    @classmethod
    def _fill_in_pins(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        values = dict(given)
        for name, kind in (("seats", int), ("shared_button", bool)):  # either may have been typed in quotes
            with suppress(KeyError, ValueError):
                values[name] = TypeAdapter(kind).validate_python(values[name])
        buttons, lights = (
            len(pins) if isinstance(pins := values.get(name), list | tuple) else 0
            for name in ("buttons", "lights")
        )
        shared = values.setdefault("shared_button", buttons == 1) is True
        listed = buttons if buttons > 1 else lights if lights > 1 else USUAL_SEATS
        seats = values.setdefault("seats", listed)
        if isinstance(seats, int):
            values.setdefault("buttons", BUTTON_PINS[: 1 if shared else seats])
            values.setdefault("lights", LIGHT_PINS[:seats])
        return values

    @model_validator(mode="after")
    def _check_wiring(self) -> Self:
        if self.shared_button and len(self.buttons) != 1:
            raise ValueError(f"a shared button needs one pin in buttons, not {len(self.buttons)}")
        if not self.shared_button and len(self.buttons) != self.seats:
            raise ValueError(f"{self.seats} seats need {self.seats} pins in buttons, not {len(self.buttons)}")
        if len(self.lights) not in (0, self.seats):
            raise ValueError(
                f"{self.seats} seats need {self.seats} pins in lights (or none), not {len(self.lights)}"
            )
        taken: dict[int, str] = {}
        for part, pin in self.wiring().items():
            if pin in taken:
                raise ValueError(f"GPIO {pin} is given to both {taken[pin]} and {part}")
            taken[pin] = part
        return self

    def wiring(self) -> dict[str, int]:
        """Each part's name, as the guide has it, and its pin."""
        return {
            **{f"button {seat}": pin for seat, pin in enumerate(self.buttons, 1)},
            **{f"light {seat}": pin for seat, pin in enumerate(self.lights, 1)},
            "referee button": self.referee_button,
            **dict(zip(("status red", "status green", "status blue"), self.status_light, strict=True)),
            "buzzer": self.buzzer,
        }

"""The owner's `config.toml`, which is read and never written."""

import re
import tomllib
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError, field_validator

from device.files import decode
from device.settings.choices import CLOCK, Choices
from device.settings.hardware import CameraConfig, PanelConfig, without_secrets
from device.settings.paths import config_file
from scoring.errors import InputError
from scoring.rules.editions import DEFAULT_EDITION, edition
from scoring.rules.rule_set import Rules
from scoring.rules.settings import SETTINGS
from scoring.words.catalogs import ENGLISH, languages, read_language
from scoring.words.phrases import suggest

VERSION = 1
LARGEST_CONFIG = 1 << 20  # bytes

# What is not TOML but has one meaning: `True`, and the spaces and quotes of web pages and word processors.
_TYPOGRAPHY = str.maketrans(
    {"\N{NO-BREAK SPACE}": " "}
    | dict.fromkeys("\u201c\u201d\u201e", '"')
    | dict.fromkeys("\u2018\u2019\x91\x92", "'")
)
_CAPITAL_SWITCH = re.compile(r"^([\w \t.-]+=[ \t]*)(true|false)\b", re.IGNORECASE | re.MULTILINE)

HostName = Annotated[str, Field(min_length=1), AfterValidator(lambda name: name.strip().lower())]


class _Section(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class RulesConfig(_Section):
    """In the file, the house rules stand beside `edition`, each under the name of its setting."""

    edition: str | None = None
    house_rules: dict[str, Any] = Field(default_factory=dict)


class WebConfig(_Section):
    host: HostName = "0.0.0.0"  # every interface, so that phones on the home network reach the page
    port: int = Field(default=8080, ge=0, le=65535)  # 0 takes any that is free
    host_names: tuple[HostName, ...] = ()  # further names that the page may be asked for by

    @field_validator("host_names", mode="before")
    @classmethod
    def _one_name_or_many(cls, names: object) -> object:
        return [names] if isinstance(names, str) else names


class StorageConfig(_Section):
    picture_megabytes: int = Field(default=500, ge=0)  # the oldest pictures go first; 0 keeps none


class Config(_Section):
    version: int = VERSION
    language: str = ENGLISH
    rules: RulesConfig = RulesConfig()
    camera: CameraConfig = CameraConfig()
    panel: PanelConfig = PanelConfig()
    web: WebConfig = WebConfig()
    storage: StorageConfig = StorageConfig()


TOP_KEYS = ("version", "language")  # above the first section
KEYS: Mapping[str, tuple[str, ...]] = {
    "rules": ("edition", *SETTINGS),
    "camera": tuple(CameraConfig.model_fields),
    "panel": tuple(PanelConfig.model_fields),
    "web": tuple(WebConfig.model_fields),
    "storage": tuple(StorageConfig.model_fields),
}


def load_config(path: Path | None = None) -> Config:
    """The config at `path`; else the one in the usual place; else the defaults."""
    found = config_file(path)
    if found is None:
        return Config()
    try:
        with found.open("rb") as file:
            return _parse(_decode(file.read(LARGEST_CONFIG + 1)))
    except OSError as error:
        raise InputError(f"cannot read the config {found}: {error.strerror}") from None
    except InputError as error:
        raise InputError(f"{found}: {error}") from None


def resolve_rules(config: Config, choices: Choices | None = None, flag: str | None = None) -> Rules:
    """The rules in force. Setting by setting, the flag wins over the page and the page over the config.

    House rules hold only for the edition that they were made for, but for the clock. Those of a config that
    names no edition are for every game without a discard.
    """
    named = config.rules.edition
    choices = (choices or Choices()).for_config(named or DEFAULT_EDITION)
    usual = edition(flag if flag is not None else choices.edition or named or DEFAULT_EDITION)
    chosen, is_theirs = choices.house_rules(usual.name), usual.name == named if named else not usual.discards
    owners = {
        key: value
        for key, value in config.rules.house_rules.items()
        if (is_theirs or key in CLOCK) and key not in chosen.cleared
    }
    return usual.override(**{**owners, **chosen.settings})


def resolve_language(config: Config, choices: Choices | None = None, flag: str | None = None) -> str:
    """The device's language: the flag's, else the one chosen on the page, else the config's."""
    if flag is not None:
        return read_language(flag)
    chosen = choices.language if choices else None
    return chosen if chosen and chosen in languages() else config.language


def _decode(saved: bytes) -> str:
    if len(saved) > LARGEST_CONFIG:
        raise InputError("this is too large to be a config")
    return re.sub(r"\r\n?", "\n", decode(saved))


def _read_toml(text: str) -> dict[str, Any]:
    with suppress(tomllib.TOMLDecodeError):
        return tomllib.loads(text)
    mended = _CAPITAL_SWITCH.sub(lambda line: line[1] + line[2].lower(), text.translate(_TYPOGRAPHY))
    try:
        return tomllib.loads(mended)
    except tomllib.TOMLDecodeError as error:
        raise InputError(_explain_syntax(str(error), text)) from None


def _parse(text: str) -> Config:
    values = _plain_keys(_read_toml(text))
    # The version comes first, since a later release's keys would look like misspellings.
    version = values.pop("version", VERSION)
    if not re.fullmatch(r"[1-9][0-9]{0,8}", str(version)):
        raise InputError(f"version must be {VERSION}, not {version!r}")
    if int(version) > VERSION:
        raise InputError(f"this config is of version {version}: upgrade rummyref to use it")
    language = read_language(str(values.pop("language", ENGLISH)))
    sections = {name: _section(name, section) for name, section in values.items()}
    house_rules = sections.get("rules", {})
    name = house_rules.pop("edition", None)
    sections["rules"] = {
        "edition": None if name is None else edition(str(name)).name,
        "house_rules": house_rules,
    }
    try:
        config = Config.model_validate({"language": language, **sections})
    except ValidationError as error:
        raise InputError(_explain_value(error)) from None
    resolve_rules(config)
    return config


def _plain_keys(table: dict[str, Any]) -> dict[str, Any]:
    """`Opening-Points` is `opening_points`."""
    plain: dict[str, Any] = {}
    for typed, value in table.items():
        key = re.sub(r"[\s-]+", "_", typed.strip().lower())
        if key in plain:
            raise InputError(f"{key} is given twice")
        plain[key] = value
    return plain


def _section(name: str, section: object) -> dict[str, Any]:
    if name not in KEYS:
        if isinstance(section, dict):
            raise InputError(f"there is no section [{name}]: {suggest(name, KEYS)}")
        known = [*TOP_KEYS, *(key for keys in KEYS.values() for key in keys)]
        raise InputError(
            _misplaced(name) or f"unknown key {name!r} outside any section: {suggest(name, known)}"
        )
    if not isinstance(section, dict):
        raise InputError(f"{name} is a section: write [{name}] on a line, and {KEYS[name][0]} = ... below it")
    values = _plain_keys(section)
    for key in values:
        if key not in KEYS[name]:
            raise InputError(
                _misplaced(key) or f"unknown key {key!r} in [{name}]: {suggest(key, KEYS[name])}"
            )
    return values


def _misplaced(key: str) -> str | None:
    if key in TOP_KEYS:
        return f"{key} belongs at the top, above the first section"
    return next((f"{key} belongs under [{name}]" for name, keys in KEYS.items() if key in keys), None)


def _explain_syntax(complaint: str, text: str) -> str:
    where = re.search(r"at line (\d+)", complaint)
    line = text.split("\n")[int(where[1]) - 1] if where else text.rstrip().rpartition("\n")[2]
    advice = ""
    if complaint.startswith("Invalid value"):
        advice = '; words go in "quotes"'
    elif complaint.startswith(("Cannot overwrite", "Cannot declare")):
        advice = "; it is given twice"
    return f"{without_secrets(line.strip())[:80]!r} is not valid TOML: {complaint}{advice}"


def _explain_value(error: ValidationError) -> str:
    first = error.errors()[0]
    section, *within = first["loc"]
    why = first["msg"].removeprefix("Value error, ")
    if not within:
        return f"[{section}]: {why}"
    value = without_secrets(repr(first["input"]))
    return f"{within[0]} in [{section}] cannot be {value}: {why[0].lower()}{why[1:]}"

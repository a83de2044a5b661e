"""The gettext catalogs. `make words` compiles each to the `.mo` beside it.

English has a file for each first part of a code: `foul.gap` is worded in `locale/en/foul.po`. Each
translation is one file, such as `locale/de.po`.
"""

from functools import cache
from gettext import GNUTranslations
from pathlib import Path

from scoring.errors import InputError

ENGLISH = "en"
FOLDER = Path(__file__).with_name("locale")


def languages() -> list[str]:
    return sorted({ENGLISH, *(path.stem for path in FOLDER.glob("*.mo"))})


def read_language(typed: str) -> str:
    """The language of a code as people and browsers write it: `de`, `DE`, `de-AT`, `de_DE.UTF-8`."""
    language = typed.strip().lower().replace("_", "-").partition("-")[0]
    if language not in languages():
        raise InputError(f"there is no language {typed!r}: choose from {', '.join(languages())}")
    return language


@cache
def catalog(language: str, domain: str) -> GNUTranslations:
    with (FOLDER / (f"{ENGLISH}/{domain}.mo" if language == ENGLISH else f"{language}.mo")).open(
        "rb"
    ) as file:
        words = GNUTranslations(file)
    if language != ENGLISH:
        words.add_fallback(catalog(ENGLISH, domain))
    return words


def template(code: str, language: str, count: int | None = None) -> str:
    """The words for a code, with `{placeholders}`. With a count, the plural form that goes with it."""
    words = catalog(language, code.partition(".")[0])
    return words.gettext(code) if count is None else words.ngettext(code, code, count)

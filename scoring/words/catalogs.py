"""The gettext catalogs, which are compiled from `.po` to `.mo` when the package is built.

Words live beside the code that says them, in a folder called `locale`. There, English has a file for each
first part of a code: `foul.gap` is worded in `locale/en/foul.po`. Each translation is one file, such as
`locale/de.po`.
"""

from functools import cache
from gettext import GNUTranslations
from pathlib import Path

from scoring.errors import InputError

ENGLISH = "en"
# The library's own comes first. A package with words of its own adds its folders as it is imported.
FOLDERS = [Path(__file__).with_name("locale")]


def languages() -> list[str]:
    return sorted({ENGLISH, *(path.stem for path in FOLDERS[0].glob("*.mo"))})


def read_language(typed: str) -> str:
    """The language of a code as people and browsers write it: `de`, `DE`, `de-AT`, `de_DE.UTF-8`."""
    language = typed.strip().lower().replace("_", "-").partition("-")[0]
    if language not in languages():
        raise InputError(f"there is no language {typed!r}: choose from {', '.join(languages())}")
    return language


def english_files(domains: str) -> list[Path]:
    """The compiled English catalogs whose domains match this glob pattern."""
    return [path for folder in FOLDERS for path in sorted((folder / ENGLISH).glob(f"{domains}.mo"))]


@cache
def catalog(language: str, domain: str) -> GNUTranslations:
    (english,) = english_files(domain)
    with (english if language == ENGLISH else english.parents[1] / f"{language}.mo").open("rb") as file:
        words = GNUTranslations(file)
    if language != ENGLISH:
        words.add_fallback(catalog(ENGLISH, domain))
    return words


def template(code: str, language: str, count: int | None = None) -> str:
    """The words for a code, with `{placeholders}`. With a count, the plural form that goes with it."""
    words = catalog(language, code.partition(".")[0])
    return words.gettext(code) if count is None else words.ngettext(code, code, count)

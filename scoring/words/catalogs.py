"""The gettext catalogs: a folder for each language, and in it a file for each first part of a code.

The code `foul.gap` is worded in `locale/en/foul.po`. `make words` compiles each to the `.mo` beside it.
"""

from functools import cache
from gettext import GNUTranslations
from pathlib import Path

ENGLISH = "en"
FOLDER = Path(__file__).with_name("locale")


@cache
def catalog(language: str, domain: str) -> GNUTranslations:
    with (FOLDER / language / f"{domain}.mo").open("rb") as file:
        return GNUTranslations(file)


def template(code: str, language: str, count: int | None = None) -> str:
    """The words for a code, with `{placeholders}`. With a count, the plural form that goes with it."""
    words = catalog(language, code.partition(".")[0])
    return words.gettext(code) if count is None else words.ngettext(code, code, count)

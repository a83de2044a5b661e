"""The language of each phone: choosing it, wording documents in it, and the page's own catalog."""

from contextlib import suppress
from functools import cache
from typing import Annotated, Any

import polib  # type: ignore[import-untyped]
from fastapi import Depends, Query
from starlette.requests import HTTPConnection

from scoring import InputError
from scoring.words.catalogs import ENGLISH, catalog, english_files, languages, read_language, template
from scoring.words.message import word

PAGE_DOMAINS = ("page*", "phrase")
RIGHT_TO_LEFT = ("he",)
# Plural rules look at a count's last two digits, and at whether there are more.
PLURAL_COUNTS = range(200)


def first_spoken(*wishes: str, otherwise: str = ENGLISH) -> str:
    """The first of these language codes that has catalogs."""
    for wish in wishes:
        with suppress(InputError):
            return read_language(wish)
    return otherwise


def language_of(connection: HTTPConnection) -> str:
    """That of `?language=`. Without it answers are English, whatever the browser, as programs expect."""
    return first_spoken(*connection.query_params.getlist("language"))


def browser_languages(connection: HTTPConnection) -> list[str]:
    """Browsers list them best first."""
    return [wish.partition(";")[0] for wish in connection.headers.get("accept-language", "").split(",")]


async def _asked(
    language: Annotated[str | None, Query(description="Of the answer's sentences; English if none")] = None,
) -> str:
    return ENGLISH if language is None else first_spoken(language)


Language = Annotated[str, Depends(_asked)]


def worded(document: Any, language: str) -> Any:
    """A copy of a JSON document with each message in that language."""
    match document:
        case str():
            return word(document, language)
        case dict() if language != ENGLISH:
            return {worded(key, language): worded(value, language) for key, value in document.items()}
        case list() | tuple() if language != ENGLISH:
            return [worded(item, language) for item in document]
    return document


@cache
def page_catalog(language: str) -> dict[str, object]:
    """A code with plurals has a list of forms, and `plurals[count]` is the place of the one to use."""
    plurals = [catalog(language, "page").plural(count) for count in PLURAL_COUNTS]  # type: ignore[attr-defined]
    examples = [plurals.index(form) for form in range(max(plurals) + 1)]
    files = [path for domain in PAGE_DOMAINS for path in english_files(domain)]
    words = {
        entry.msgid: [template(entry.msgid, language, count) for count in examples]
        if entry.msgid_plural
        else template(entry.msgid, language)
        for path in files
        for entry in polib.mofile(str(path))
    }
    return {
        "language": language,
        "locale": language,
        "direction": "rtl" if language in RIGHT_TO_LEFT else "ltr",
        "languages": languages(),
        "plurals": plurals,
        "words": words,
    }

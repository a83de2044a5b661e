"""The catalogs against the code that uses them."""

import ast
import re
from functools import cache
from pathlib import Path
from string import Formatter

import polib
import pytest

from scoring.words.catalogs import ENGLISH, languages
from scripts.update_translations import LOCALES, english_of

ROOT = Path(__file__).resolve().parents[3]
SOURCES = [
    path for package in ("scoring", "vision", "device", "scripts") for path in (ROOT / package).rglob("*.py")
]
SCRIPTS = list((ROOT / "device" / "web" / "static").rglob("*.js"))


@cache
def entries(files="en/*.po"):
    paths = (path for folder in LOCALES for path in folder.glob(files))
    return {entry.msgid: entry for path in paths for entry in polib.pofile(path)}


def placeholders(entry):
    forms = entry.msgstr_plural.values() or [entry.msgstr]
    return {name for form in forms for _, name, _, _ in Formatter().parse(form) if name}


def calls():
    for path in SOURCES:
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "Message" and node.args:
                yield path, node


@pytest.mark.parametrize(
    "source",
    sorted(path for folder in LOCALES for path in folder.glob("en/*.po")),
    ids=lambda path: path.stem,
)
def test_each_catalog_holds_its_own_codes(source):
    catalog = polib.pofile(source, check_for_duplicates=True)
    assert [entry.msgid for entry in catalog if not entry.msgid.startswith(f"{source.stem}.")] == []


def test_each_message_has_words_that_take_its_arguments():
    for path, call in calls():
        if isinstance(code := call.args[0], ast.Constant):
            assert code.value in entries(), f"{path}:{call.lineno}"
            entry, given = entries()[code.value], {keyword.arg for keyword in call.keywords}
            assert None in given or placeholders(entry) <= given, f"{path}:{call.lineno}"
            assert None in given or bool(entry.msgid_plural) == ("count" in given), f"{path}:{call.lineno}"


def test_each_entry_is_used():
    """A code that is put together, such as f"phrase.colour.{word}", uses all that begin so."""
    text = "\n".join(path.read_text(encoding="utf-8") for path in (*SOURCES, *SCRIPTS))
    whole = set(re.findall(r'"([\w.-]+)"', text))
    beginnings = tuple(re.findall(r'(?:f"|`)(\w+\.[\w.-]*)\$?\{', text))
    assert [code for code in entries() if code not in whole and not code.startswith(beginnings)] == []


@pytest.mark.parametrize("language", [language for language in languages() if language != ENGLISH])
def test_each_translation_is_whole_and_takes_the_same_arguments(language):
    translated = {code: entry for code, entry in entries(f"{language}.po").items() if entry.translated()}
    assert [code for code in entries() if code not in translated] == []
    for code, english in entries().items():
        entry = translated[code]
        assert fields(entry) == fields(english), code
        assert english_of(english).split() == entry.comment.split(), f"{code} has changed: run `make words`"


def fields(entry):
    """Each placeholder with its style. A count may be spelled out, and a capital left out."""
    forms = entry.msgstr_plural.values() or [entry.msgstr]
    return {
        frozenset(
            (name, "stop" if style == "sentence" else style)
            for _, name, style, _ in Formatter().parse(form)
            if name and not (name == "count" and entry.msgid_plural)
        )
        for form in forms
    }

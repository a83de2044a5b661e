"""The docs' examples run, and their table of editions is the code's."""

import doctest
import re
import subprocess
import sys
from pathlib import Path

import pytest

import scoring
from scoring import edition
from scoring.rules.editions import EDITIONS, unconfirmed
from scoring.rules.settings import SETTINGS

ROOT = Path(__file__).resolve().parents[2]
LIBRARY = (ROOT / "docs" / "library.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("text", [LIBRARY, scoring.__doc__], ids=["library.md", "docstring"])
def test_the_examples_run(text):
    names = {} if text is LIBRARY else dict(vars(scoring))
    examples = doctest.DocTestParser().get_doctest(text.replace("```", ""), names, "examples", None, 0)
    results = doctest.DocTestRunner().run(examples)
    assert results.attempted
    assert not results.failed


def test_every_public_name_is_documented():
    assert [name for name in scoring.__all__ if not re.search(rf"`{name}\b", LIBRARY)] == []


def test_the_library_needs_only_the_standard_library():
    subprocess.run([sys.executable, "-S", "-E", "-c", "import scoring"], cwd=ROOT, check=True)


def editions_table(page):
    """The editions of a page's table, and for each its cells by setting."""
    guide = (ROOT / "docs" / page).read_text(encoding="utf-8")
    table = re.search(r"(?m)(^\|.*\n)+", guide.partition("## Editions")[2])[0]
    header, _, *rows = ([cell.strip(" `") for cell in line.split("|")[2:-1]] for line in table.splitlines())
    return {
        name: {row[0]: row[column] for row in rows if row[column]}
        for column, name in enumerate(header)
        if column
    }


def test_the_editions_side_by_side():
    tables = editions_table("rules.md") | editions_table("discards.md")
    assert [*tables] == [*EDITIONS]
    for name, cells in tables.items():
        rules = edition(name)
        assert {key for key, cell in cells.items() if "†" in cell} == set(unconfirmed(rules))
        assert rules.override(**{key: cell.rstrip("†") for key, cell in cells.items()}) == rules


def test_every_setting_is_explained():
    guides = "".join(
        (ROOT / "docs" / page).read_text(encoding="utf-8") for page in ("rules.md", "discards.md")
    )
    assert [key for key in SETTINGS if f"`{key}`" not in guides] == []

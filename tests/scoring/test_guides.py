"""The docs' examples run, and their table of editions is the code's."""

import doctest
import re
import subprocess
import sys
from pathlib import Path

import pytest

import scoring
from scoring import edition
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


def test_the_editions_side_by_side():
    guide = (ROOT / "docs" / "rules.md").read_text(encoding="utf-8")
    table = guide.partition("## Editions")[2].partition("\n## ")[0]
    header, _, *rows = (
        [cell.strip(" `") for cell in line.split("|")[2:-1]] for line in table.splitlines() if line[:1] == "|"
    )
    assert {row[0] for row in rows} <= set(SETTINGS)
    assert header[1:] == ["rummy-o", "sabra", "official", "xp"]
    for column, name in enumerate(header[1:], 1):
        assert edition(name).override(**{row[0]: row[column] for row in rows}) == edition(name)

"""Brings each translation in step with the English catalogs beside it.

A translation shows the English above each entry. One whose English has changed is marked fuzzy and, like an
empty one, fails the tests until it is put right.
"""

import re
from pathlib import Path

import polib

ROOT = Path(__file__).resolve().parents[1]
LOCALES = [path for package in ("scoring", "vision", "device") for path in (ROOT / package).rglob("locale")]
WIDTH = 1000  # so that no line is folded


def english_of(entry: polib.POEntry) -> str:
    """What a translator needs to see: the words, and any note on them."""
    return "\n".join(
        filter(None, [*entry.msgstr_plural.values(), entry.msgstr, entry.comment and f"({entry.comment})"])
    )


def update(path: Path, english: list[polib.POEntry]) -> None:
    catalog = polib.pofile(path, wrapwidth=WIDTH)
    known = {entry.msgid: entry for entry in catalog}
    forms = int(re.findall(r"nplurals=(\d)", catalog.metadata["Plural-Forms"])[0])
    catalog.clear()
    for source in english:
        blank = dict.fromkeys(range(forms), "") if source.msgid_plural else {}
        entry = known.get(source.msgid)
        if entry is None or entry.msgid_plural != source.msgid_plural:
            entry = polib.POEntry(msgid=source.msgid, msgid_plural=source.msgid_plural, msgstr_plural=blank)
        elif entry.translated() and entry.comment.split() != english_of(source).split():
            entry.fuzzy = True
        entry.comment = english_of(source)
        catalog.append(entry)
    catalog.save()


def main() -> None:
    for folder in LOCALES:
        english = [entry for source in sorted((folder / "en").glob("*.po")) for entry in polib.pofile(source)]
        for path in folder.glob("*.po"):
            update(path, english)


if __name__ == "__main__":
    main()

"""`history --import` in a terminal: reading the file, and asking who is who."""

import sys
from collections.abc import Sequence
from pathlib import Path

import typer

from device.files import why
from device.storage.club.exchange import LARGEST_FILE
from device.storage.club.merging import Imported
from device.storage.club.namesakes import Question
from device.storage.club.people import People
from device.storage.club.results import Club
from device.storage.errors import Doubtful
from scoring import InputError, Rules
from scoring.record.roster import name_key
from scoring.words.message import Message, reason, sentences, word


def take_in(
    folder: Path,
    source: Path,
    same: Sequence[str],
    new: Sequence[str],
    rules: Rules,
    language: str,
    *,
    may_ask: bool,
    confirmed: bool,
) -> Imported:
    """What the flags leave unclear is asked, if someone is there to answer. Otherwise nothing is imported."""
    try:
        with source.expanduser().open("rb") as file:
            content = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise InputError(Message("storage.at", path=str(source), why=why(error))) from None
    club, roster = Club(folder), People(folder).roster()
    answers: dict[str, str | None] = dict.fromkeys(new)
    for pair in same:
        theirs, _, ours = pair.rpartition("=")
        if not theirs or (person := roster.named(ours)) is None:
            raise InputError(Message("club.same_needs_ours", typed=pair))
        answers[theirs] = person.id
    told = set(map(name_key, answers))
    unanswered = [
        question for question in club.questions(content, rules) if name_key(question.name) not in told
    ]
    if unanswered and not (may_ask and sys.stdin.isatty()):
        first = unanswered[0]
        how = Message("club.answer_by_flags", name=first.name, ours=first.candidates[0].name)
        raise InputError(sentences(*(each.text for each in unanswered), how))
    answers |= {each.name: _ask(each, language) for each in unanswered}
    try:
        return club.take_in(content, answers, rules, confirmed=confirmed)
    except Doubtful as doubt:
        raise InputError(sentences(reason(doubt), Message("club.confirm_by_flag"))) from None


def _ask(question: Question, language: str) -> str | None:
    choices = {"0": None, **{str(at): person for at, person in enumerate(question.candidates, 1)}}
    print(word(question.text, language))
    nobody = word(Message("club.someone_new"), language)
    for typed, person in choices.items():
        print(f"  {typed}  {person.name if person else nobody}")
    while (typed := typer.prompt("/".join(choices)).strip()) not in choices:
        pass
    return chosen.id if (chosen := choices[typed]) else None

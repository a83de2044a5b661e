"""What espeak-ng really says, by its own phonetic transcript."""

# ruff: noqa: RUF001

import shutil
import subprocess

import pytest

from device.hardware.panel.speech_text import speech_text
from device.hardware.panel.voice import COMMAND, PROGRAM
from scoring.words.message import Message, word

THIRTEEN = {
    "en": "θɜtin",
    "de": "dɾaɪtsen",
    "nl": "dɛrtin",
    "fr": "tʁɛz",
    "es": "tɾeθe",
    "tr": "onytʃ",
    "he": "ʃaloʃ",
}
MARKS = dict.fromkeys(map(ord, "\u02c8\u02cc\u02d0"))  # of stress and length


@pytest.fixture
def said(missing):
    if not shutil.which(PROGRAM):
        missing("needs espeak-ng")

    def transcribe(sentence, language):
        text = speech_text(word(sentence, language), language).encode()
        sounds = subprocess.check_output([*COMMAND, "-q", "--ipa", "-v", language], input=text)
        return " ".join(sounds.decode().translate(MARKS).split())

    return transcribe


@pytest.mark.parametrize("language", THIRTEEN)
def test_a_score_is_spoken_with_its_sign(said, language):
    won, lost, more = (
        said(Message(f"end.spoken_{sign}", name="Ann", points=points), language)
        for sign, points in (("plus", 13), ("minus", 13), ("minus", 113))
    )
    assert THIRTEEN[language] in won
    assert len(won) < len(lost) < len(more)


@pytest.mark.parametrize("language", ["de", "nl"])
def test_a_number_at_a_sentence_s_end_is_no_ordinal(said, language):
    assert said("Ann, 3. bob", language).startswith(said("Ann, 3", language))


def test_a_name_in_another_script_is_said_and_not_spelled(said):
    assert said("Ann", "he") == said("Ann", "en")
    assert said("דני", "de") == said("דני", "he")


def test_a_name_is_no_markup(said):
    assert said("Ann", "en") in said("<Ann x> & Bob", "he")

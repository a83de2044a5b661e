"""A sentence goes in, and the markup (SSML) that makes espeak-ng really say it comes out.

Each rule mends something that espeak-ng 1.51 gets wrong, as its `--ipa` output shows.
"""

import re
from html import escape

from num2words import num2words

from scoring.words.catalogs import ENGLISH

LONGEST_SPEECH = 2000  # characters
HEBREW = "he"
_HEBREW_WORDS = re.compile("[\u05d0-\u05ea]+")
_LATIN_WORDS = re.compile("(?<![&a-z])[A-Za-z\u00c0-\u024f]+")  # but not the escape &amp;


def speech_text(sentence: str, language: str) -> str:
    # It reads [[...]] as phonemes, and some control characters as commands.
    text = "".join(c if c.isprintable() and c not in "[]" else " " for c in sentence[:LONGEST_SPEECH])
    # In German and Dutch, "3. bob" would be "third bob".
    text = escape(re.sub(r"(?<=\d)\.(?=\s)", ";", text), quote=False)
    # A name in another script would be spelled letter by letter.
    if language != HEBREW:
        return _HEBREW_WORDS.sub(rf'<voice name="{HEBREW}">\g<0></voice>', text)
    text = _LATIN_WORDS.sub(rf'<voice name="{ENGLISH}">\g<0></voice>', text)
    # The Hebrew voice skips digits.
    return re.sub("[0-9]{1,6}", lambda digits: str(num2words(int(digits[0]), lang=HEBREW)), text)

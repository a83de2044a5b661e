import copy
import pickle

import pytest

from scoring import InputError, parse_tiles
from scoring.words.message import Message, _styled, reason, sentence, sentences


@pytest.mark.parametrize(
    ("tiles", "style", "words"),
    [
        ("R5 B7 J", "and", "red 5, blue 7 and a joker"),
        ("R5 B7", "or", "red 5 or blue 7"),
        ("J", "and", "a joker"),
        ("J K8 K9 J K12", "row", "joker black 8 9 joker 12"),
        ("R7 B7 J", "row", "red 7, blue 7, joker"),
    ],
)
def test_tiles_are_worded_as_players_say_them(tiles, style, words):
    assert _styled(parse_tiles(tiles), style, "en") == words


def test_a_count_chooses_the_plural():
    assert [Message("phrase.tiles", count=count) for count in (0, 1, 2)] == ["0 tiles", "1 tile", "2 tiles"]


def test_a_name_stays_text():
    assert sentences("{count}", "", sentence("is it {0}?")) == "{count} Is it {0}?"


def test_the_code_survives_copying_and_raising():
    message = Message("phrase.tiles", count=3)
    for other in (copy.deepcopy(message), pickle.loads(pickle.dumps(message)), reason(InputError(message))):
        assert (other, other.code, other.arguments) == ("3 tiles", "phrase.tiles", {"count": 3})

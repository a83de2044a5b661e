"""The names and shapes that stored games depend on."""

import json
from dataclasses import fields

import numpy as np

from device.storage.journal import codec
from scoring import Colour, parse_tiles
from scoring.record.facts import Picture, Queried
from scoring.words.message import Message

# Names may be added here, and never changed or taken out.
STORED_NAMES = {
    "started": "players first rules continues_match",
    "left_over": "tiles",
    "fouled": "seat fouls table missing timed_out picture",
    "queried": "seat reasons picture",
    "pardoned": "",
    "turn_ended": "seat outcome table drawn seconds timed_out overruled revisions "
    "picture pressed at discarding",
    "ended": "how out",
    "rack_shown": "seat tiles in_view picture total",
    "tile_corrected": "id tile was",
    "count_stated": "seat count pending",
    "opening_stated": "seat opened",
    "tiles_given": "ids seat earlier tiles",
    "turned": "tile placed",
    "twin_shown": "seat",
    "hand_priced": "seat price",
    "seated": "player",
    "left": "seat",
    "clock_set": "seconds",
    "played_on": "",
    "undone": "numbers",
    "abandoned": "",
}


def test_facts_keep_the_names_that_they_are_stored_under():
    for name, keys in STORED_NAMES.items():
        assert {field.name for field in fields(codec.KINDS[name])} >= set(keys.split()), name


def test_no_field_of_a_fact_hides_its_version_or_its_kind():
    assert not {"version", "fact"} & {field.name for kind in codec.KINDS.values() for field in fields(kind)}


def test_numpys_numbers_are_stored_as_plain_ones():
    reason = Message("history.turns", count=2, unused=(np.float32(0.5), np.int64(1)))
    fact = Queried(np.int64(1), (reason,), Picture("a.jpg", np.int32(4), 3))
    assert codec.read_fact(codec.write_fact(fact)) == fact


def test_a_message_is_stored_as_its_code_and_arguments_and_a_sentence_as_it_is():
    inner = Message("phrase.tile", colour=Colour.RED, number=5)
    outer = Message("phrase.both", others=(*parse_tiles("K1 J"), "R5"), last=inner)
    text = codec.write_fact(Queried(0, (outer, "An old sentence.")))
    assert "red" not in text
    message, sentence = codec.read_fact(text).reasons
    assert (message.code, message.arguments) == (outer.code, outer.arguments)
    assert message.arguments["last"].arguments == inner.arguments
    assert (type(sentence), sentence) == (str, "An old sentence.")


def test_a_message_that_no_catalog_has_does_not_cost_the_fact():
    reasons = [{"code": "gone.entirely", "arguments": {}}, {"code": "phrase.tile", "arguments": {}}]
    stored = json.dumps({"version": 2, "fact": "queried", "seat": 0, "reasons": reasons})
    assert codec.read_fact(stored).reasons == ("gone.entirely", "phrase.tile")

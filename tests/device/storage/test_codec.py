"""The names and shapes that stored games depend on."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import numpy as np

from device.storage import codec
from scoring.record.facts import Picture, Queried

VERSION_1 = Path(__file__).parent / "version-1" / "journal.sqlite3"


def test_every_stored_fact_is_read_and_written_back_with_the_same_names():
    with closing(sqlite3.connect(f"{VERSION_1.as_uri()}?immutable=1", uri=True)) as database:
        stored = [text for (text,) in database.execute("SELECT fact FROM facts")]
    assert len({json.loads(text)["fact"] for text in stored}) == 14
    for text in stored:
        assert codec.fact_to_json(codec.read_fact(text)).keys() >= json.loads(text).keys()


def test_numpys_numbers_are_stored_as_plain_ones():
    fact = Queried(np.int64(1), (), Picture("a.jpg", np.int32(4), 3))
    assert codec.read_fact(codec.write_fact(fact)) == fact

"""Sightings go into a file, and come back as answers to whatever the referee now asks."""

from dataclasses import replace

import numpy as np
import pytest

from device.hardware.clock import FakeClock
from device.runtime.eyes import TableBusy
from device.runtime.stored_eyes import StoredEyes, accepting_legal
from scoring import edition, parse_tiles
from scoring.words.message import Message
from tests.vision.tabletop import place, reading, said
from vision.table.assignment import Observation
from vision.tracking.sighting import Sighting
from vision.tracking.sighting_file import load_sightings, save_sightings
from vision.verdict.assessment import Reach, TurnQuestion

EMPTY = TurnQuestion((), edition(), True, 0)
REACH = Reach(5.0, 6.0, (0.5, 1.0), -1.5, (place(1),), left=tuple(parse_tiles("R5 J")))
DARK = replace(reading(""), ground=None, flaw=Message("picture.dark"))


@pytest.fixture
def stored(tmp_path):
    sightings = [
        Sighting(0.5, 0, Observation(reading(""))),
        Sighting(7, 5, Observation(reading("R5 R6 R7|R1:0.1 # #")), (REACH,)),
        Sighting(20, 10, Observation(reading("R5 R6 R7 R8"))),
        Sighting(30, 29, Observation(DARK)),
    ]
    save_sightings(sightings, tmp_path / "evening")
    return load_sightings(tmp_path / "evening")


def test_a_file_keeps_the_reaches_the_chances_and_the_flaws(stored):
    seen, original = stored[1].observation.reading, reading("R5 R6 R7|R1:0.1 # #")
    assert (stored[1].reaches, stored[3].observation.reading.flaw.code) == ((REACH,), "picture.dark")
    assert np.allclose(seen.tiles[2].chances, original.tiles[2].chances, rtol=0.06)
    assert np.allclose(seen.ground.chances, original.ground.chances, atol=0.02)


def test_rests_come_at_their_times_and_answer_the_question_in_force(stored):
    clock, question, heard = FakeClock(), EMPTY, []
    eyes = StoredEyes(stored[:3], clock)
    while clock.now() < 25:
        clock.sleep(0.25)
        if rest := eyes.watch(eyes, question):
            heard.append((clock.now(), [str(tile) for tile in rest.assessment.verdict.played], rest.reaches))
            question = accepting_legal(question, rest.assessment)
    assert heard == [(0.5, [], ()), (7, ["R5", "R6", "R7"], (REACH,)), (20, ["R8"], ())]


@pytest.mark.parametrize(
    ("pressed", "answered", "expected"),
    [(3, 3, "drew"), (17, 20, "played R5 R6 R7 R8")],
    ids=["still", "moving"],
)
def test_a_look_waits_only_for_a_table_that_has_moved(stored, pressed, answered, expected):
    eyes = StoredEyes(stored, clock := FakeClock(pressed))
    assert (said(eyes.look(eyes, EMPTY, pressed).assessment), clock.now()) == (expected, answered)


def test_a_look_gives_up_as_the_real_eyes_do(stored):
    eyes = StoredEyes(stored, clock := FakeClock(11))
    with pytest.raises(TableBusy):
        eyes.look(eyes, EMPTY, 11)
    assert clock.now() == 15

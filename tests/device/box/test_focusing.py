"""Nobody runs `calibrate`: the camera focuses by itself."""

import pytest

from device.box.box import Box, Parts
from device.box.focusing import LOOKS_IN_A_GAME, Focuser
from device.hardware.clock import FakeClock
from device.referee.intents import SetSeats, Start
from device.runtime.appliance import Appliance
from device.runtime.eyes import Eyes
from device.settings.calibration import load_calibration
from scoring import edition
from tests.device.box.lens import Lens
from tests.device.checkup.tables import MELDS
from vision.tiles.recogniser import Recogniser


@pytest.fixture(scope="module")
def recogniser():
    return Recogniser()


@pytest.fixture
def switch_on(tmp_path, recogniser):
    def start(lens):
        clock, stored = FakeClock(), load_calibration(tmp_path)
        eyes = Eyes(recogniser, clock, stored.tile_width)
        appliance = Appliance(
            edition("sabra"), camera=lens, eyes=eyes, data_dir=tmp_path, clock=clock, inline=True
        )
        appliance.start()
        box = Box(appliance, Parts(camera=lens))
        focuser = Focuser(appliance, lens, stored, box.note_rehung)
        box.appliance, box.wait = appliance, lambda: [focuser.check() for _ in range(3)]
        return box

    return start


def test_it_focuses_at_a_first_start_and_when_rehung_and_otherwise_not(switch_on, tmp_path):
    lens = Lens().hang(0.55, MELDS)
    (box := switch_on(lens)).wait()
    assert load_calibration(tmp_path).lens_position == lens.position == 1 / 0.55
    box.guide.finish()
    for spots in (MELDS[:5], [], MELDS):
        lens.hang(0.55, spots)
        box.wait()
    assert (lens.cycles, box.guide_state) == (1, "done")

    lens.hang(0.9, MELDS)
    box.wait()
    stored = load_calibration(tmp_path)
    assert (stored.lens_position, stored.tile_width) == (1 / 0.9, pytest.approx(49, abs=2))
    assert box.guide_state == "moved"


def test_a_camera_that_was_rehung_while_off_is_focused_with_no_tile_face_up(switch_on):
    lens = Lens().hang(0.9, MELDS)
    (box := switch_on(lens)).wait()
    box.appliance.close()
    switch_on(lens.hang(0.5, [])).wait()
    assert lens.position == 2


def test_with_nothing_to_focus_on_it_tries_again_once_the_table_changes(switch_on, tmp_path):
    lens = Lens().hang(0.6, [])
    lens.finds = False
    (box := switch_on(lens)).wait()
    assert (lens.cycles, load_calibration(tmp_path).lens_position) == (1, None)
    lens.hang(0.6, MELDS).finds = True
    box.wait()
    assert load_calibration(tmp_path).lens_position == 1 / 0.6


def test_a_game_that_starts_at_once_gets_its_focus_and_is_not_held_up_for_ever(switch_on):
    lens = Lens().hang(0.6, [])
    lens.finds = False
    box = switch_on(lens)
    box.appliance.submit(SetSeats((0, 1))).result()
    box.appliance.submit(Start(0)).result()
    for _ in range(2 * LOOKS_IN_A_GAME):
        box.wait()
    assert box.appliance.view.in_game and lens.cycles == 1


def test_a_lens_with_no_motor_is_left_alone(switch_on):
    lens = Lens(position=None)
    switch_on(lens).wait()
    assert lens.cycles == 0

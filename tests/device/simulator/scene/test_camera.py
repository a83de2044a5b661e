import cv2
import numpy as np
import pytest

from device.hardware.cameras.errors import CameraError
from device.hardware.cameras.interface import GLANCE_WIDTH
from device.hardware.clock import FakeClock
from device.simulator.players.surroundings import Surroundings
from device.simulator.scene.camera import TableCamera
from device.simulator.scene.painter import Painter, pixel_of
from device.simulator.scene.room import rough_room, six_is_nine
from device.simulator.scene.seating import Pool, seat_players
from device.simulator.scene.tabletop import Tabletop
from scoring import edition, parse_table, parse_tiles
from scoring.record.layout import Place
from vision.synthetic.design import Sprite
from vision.synthetic.lettering import Stock


@pytest.fixture(scope="module")
def room():
    return rough_room(np.random.default_rng(2), Stock.PORTABLE)


@pytest.fixture
def table(room):
    clock = FakeClock()
    camera = TableCamera(room, clock, 0)
    rng = np.random.default_rng(0)
    seating = seat_players(rng, room.view, 4, Pool.IN_VIEW, one_edge=False)
    tabletop = Tabletop(rng, room, seating, camera, mess=1.0, rules=edition())
    tabletop.set_up(50, ())
    tabletop.lay(None, parse_table("R4 R5 R6 / K9 B9 O9 / B1 B2 B3 B4"))
    return tabletop, camera, clock


def changed_pixels(one, other):
    return int((cv2.absdiff(one, other) > 25).sum())


def test_repainting_gives_the_picture_that_painting_afresh_would(room, table):
    tabletop, _, _ = table
    painter, around = Painter(room), Surroundings(np.random.default_rng(0), room, tabletop)
    for change in (
        around.nudge_camera,
        lambda: tabletop.deal_out(40, parse_tiles("R1 K2 B3")),
        lambda: tabletop.lay(0, parse_table("R4 R5 R6 R7 / K9 B9 O9 / B2 B3 B4 / B1 K1 O1")),
        lambda: around.put_on_a_meld(0),
        lambda: tabletop.deal_out(30, parse_tiles("R1")),
        lambda: around.uncover(0),
    ):
        change()
        assert (
            cv2.absdiff(painter.full(tabletop.scene, (), 0), Painter(room).full(tabletop.scene, (), 0)).max()
            <= 2
        )


def test_a_hand_moves_while_the_clock_runs_and_then_leaves(table):
    tabletop, camera, clock = table
    arm = tabletop.lay(0, parse_table("R4 R5 R6 R7 R8 / K9 B9 O9 / B1 B2 B3 B4"), dwell=2.0)
    assert len(camera.scene.tiles) < len(tabletop.scene.tiles)
    glances = []
    for seconds in (arm.arrives, 0.2, 3.0, 0.2):
        clock.sleep(seconds)
        glances.append(camera.glance())
    assert glances[0].shape[1:] == (GLANCE_WIDTH,)
    assert changed_pixels(*glances[:2]) > 100
    assert changed_pixels(*glances[2:]) == 0
    assert camera.scene == tabletop.scene


def test_each_frame_has_its_own_noise(table):
    _, camera, _ = table
    assert 0 < cv2.absdiff(camera.capture(0), camera.capture(0)).mean() < 8


def test_an_unplugged_camera_fails_and_comes_back(table):
    tabletop, camera, _ = table
    tabletop.change(unplugged=True)
    with pytest.raises(CameraError):
        camera.glance()
    with pytest.raises(CameraError):
        camera.capture(0)
    tabletop.change(unplugged=False)
    assert camera.capture(0).ndim == 3


def test_players_see_the_tile_that_a_doubt_points_at_after_nudges(room, table):
    tabletop, _, _ = table
    around = Surroundings(np.random.default_rng(0), room, tabletop)
    around.nudge_camera()
    around.pull_cloth()
    for piece in tabletop.scene.tiles:
        at = pixel_of(room, tabletop.scene, piece)
        assert tabletop.tile_at(Place(at.real + 3, at.imag - 3, 32, 45, 0)) == piece.tile
    assert tabletop.tile_at(Place(1, 1, 32, 45, 0)) is None


def test_no_set_has_a_six_that_is_its_nine(room):
    class Centred:
        def face(self, tile):
            image = np.full((112, 80, 3), 230, np.uint8)
            cv2.putText(image, "6", (20, 76), cv2.FONT_HERSHEY_SIMPLEX, 2, (0, 0, 0), 5)
            return Sprite(image if tile.number == 6 else image[::-1, ::-1].copy())

    assert six_is_nine(Centred())
    assert not six_is_nine(room.art)

from itertools import combinations

import cv2
import numpy as np
import pytest

from device.simulator.players.moves import find_play
from device.simulator.players.truth import deal
from device.simulator.scene.laying import Area, Layer
from device.simulator.scene.spacing import Line, Lying, fits, neighbours
from scoring import edition, parse_table, parse_tiles

ASPECT = 1.4
AREA = Area(-15, -10, 15, 8)
TABLE = parse_table(
    "R1 R2 R3 R4 / K6 B6 O6 / K9 B9 O9 R9 / B1 B2 B3 B4 B5 B6 B7 / O10 J O12 / K1 K2 K3 / R5 R6 R7 / "
    "K13 B13 R13 / O1 O2 O3 O4 O5 / K7 K8 K9 K10 / R1 R2 R3 / B10 B11 B12"
)


def layer(seed, mess=1.0, area=AREA):
    return Layer(np.random.default_rng(seed), area, ASPECT, mess, edition())


def line(text, x, y=0.0):
    return Line(tuple(Lying(t, 0, complex(x + 1.02 * n, y), 0) for n, t in enumerate(parse_tiles(text))), 0)


def outline(piece):
    return (piece.at.real, piece.at.imag), (1, ASPECT), np.degrees(piece.angle)


def assert_tidy(lines):
    pieces = [piece for one in lines for piece in one.pieces]
    assert len({(piece.tile, piece.copy) for piece in pieces}) == len(pieces)
    assert all(AREA.holds(one, 0.5) for one in lines)
    for one, other in combinations(pieces, 2):
        if abs(one.at - other.at) < 2:
            _, shared = cv2.rotatedRectangleIntersection(outline(one), outline(other))
            assert shared is None or cv2.contourArea(cv2.convexHull(shared)) < 0.08


def test_rough_tables_hold_every_row_and_no_tile_lies_on_another():
    end_to_end = upside_down = 0
    for seed in range(8):
        lines = layer(seed).arrange((), TABLE)
        assert tuple(one.row for one in lines) == TABLE
        assert_tidy(lines)
        end_to_end += any(neighbours(one, lines, ASPECT) for one in lines)
        upside_down += any(one.ways.real.mean() < -0.8 for one in lines)
    assert min(end_to_end, upside_down) >= 4


def test_rows_stay_apart_and_whole_through_a_game():
    for seed in range(2):
        rng, hands, lines = np.random.default_rng(seed), layer(seed), ()
        truth = deal(rng, edition(), range(4), 0)
        while not truth.over:
            play = find_play(rng, truth)
            truth = truth.played(play) if play else truth.drew(1)
            lines = hands.jostled(hands.arrange(lines, truth.table) or hands.packed(truth.table))
            assert tuple(one.row for one in lines) == truth.table
            assert all(np.abs(np.diff(one.points)).max() < 1.6 for one in lines)
            assert_tidy(lines)


def test_tiles_added_together_do_not_overlap():
    for seed in range(20):
        hands = layer(seed)
        before = hands.arrange((), parse_table("K6 K7 K8"))
        assert_tidy(hands.arrange(before, parse_table("K2 K3 K4 K5 K6 K7 K8 K9 K10 K11")))


def test_a_row_grows_where_it_lies():
    hands = layer(1, mess=0)
    before = hands.arrange((), parse_table("R4 R5 R6 / K9 B9 O9"))
    after = hands.arrange(before, parse_table("R3 R4 R5 R6 / K9 B9 O9"))
    assert after[0].pieces[1:] == before[0].pieces
    assert after[1] is before[1]
    assert abs(after[0].pieces[0].at - after[0].pieces[1].at) == pytest.approx(1.08, abs=0.05)


@pytest.mark.parametrize(
    ("second", "x", "y", "allowed"),
    [
        ("K9 B9 O9", 4.15, 0, True),  # end to end, with only one way to read it
        ("R5 R6 R7", 4.15, 0, False),  # would read as one run
        ("K4 B4 O4", 4.15, 0, False),  # red 4 could belong to either
        ("R5 R6 R7", 6.0, 0, True),
        ("R5 R6 R7", 0.0, 1.45, True),  # touching beneath
        ("K9 B9 O9", 0.0, 1.2, False),
    ],
)
def test_rows_meet_only_where_a_person_could_part_them(second, x, y, allowed):
    assert fits(line(second, x, y), [line("R1 R2 R3 R4", 0)], ASPECT, edition()) is allowed


def test_a_full_table_is_pushed_together():
    assert layer(0, area=Area(-6, -3, 6, 3)).arrange((), TABLE) is None
    lines = layer(0).packed(TABLE * 3)
    assert_tidy(lines)
    assert not any(neighbours(one, lines, ASPECT) for one in lines)

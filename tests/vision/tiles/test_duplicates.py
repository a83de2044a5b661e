"""Whether a finding is a tile, given the others in the picture."""

from dataclasses import replace

import numpy as np
import pytest

from tests.vision.tabletop import place
from vision.picture import poses
from vision.tiles.duplicates import in_context
from vision.tiles.network_formats import NO_TILE
from vision.tiles.reader import Findings

JOKER = 14


def present(numbers, places, presence, scores, *, lone_tiles=False):
    shapes = np.zeros((len(numbers), NO_TILE + 1))
    shapes[np.arange(len(numbers)), np.subtract(numbers, 1)], shapes[:, NO_TILE] = presence, 1 - presence
    none, colours = np.zeros(len(numbers)), np.eye(4)[[0] * len(numbers)]
    found = Findings(
        poses.from_places(places), shapes, colours, none, colours[:, :3], none, np.array(scores), none
    )
    found = in_context(found, none > 0, lone_tiles)
    return (found.shapes[found.presence > 0.5].argmax(axis=1) + 1).tolist()


def kept(*faint):
    """The numbers that count as tiles, of those that the finder scored low, away from a clear run."""
    places = [place(at) for at in range(3)] + [place(at, 3) for at in range(len(faint))]
    return present([1, 2, 3, *faint], places, 0.97, [0.9] * 3 + [0.35] * len(faint))[3:]


def test_a_clear_row_counts_though_the_finder_doubts_it():
    assert kept(11, 12, 13) == [11, 12, 13]


@pytest.mark.parametrize("faint", [(7,), (7, 7, 7), (JOKER, 7)])
def test_a_lone_numeral_or_a_repeated_motif_does_not(faint):
    assert kept(*faint) == []


@pytest.mark.parametrize(("numbers", "tiles"), [([3, 4, 5], [3, 4, 5]), ([3, 4], []), ([7, 7, 7], [])])
def test_a_first_meld_counts_though_the_reader_doubts_that_they_are_tiles(numbers, tiles):
    assert present(numbers, [place(at) for at in range(len(numbers))], 0.4, [0.85] * len(numbers)) == tiles


def test_an_indicator_counts_though_the_only_other_tiles_stand_on_a_rack():
    rack = [replace(place(at), height=place(at).height / 2) for at in range(5)]
    assert present([1, 5, 9, 2, 4, 12], [*rack, place(12, 5)], 0.98, [0.7] * 6, lone_tiles=True)[5:] == [12]

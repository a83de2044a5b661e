"""Names the tiles in a picture of four runs of 1 to 13 and the jokers, or says what is wrong with it."""

from itertools import permutations

import numpy as np

from scoring import JOKER, Colour
from scoring.errors import InputError
from scoring.tiles import HIGHEST, face
from scoring.words.message import Message
from vision.arrays import Chances, Floats, Mask, Poses
from vision.picture import poses as geometry
from vision.picture.pyramid import Image, Pyramid
from vision.table.chains import find_chains
from vision.tile_sets.adaptation import Samples, sample
from vision.tiles.network_formats import NO_TILE, SHAPES
from vision.tiles.reader import Findings
from vision.tiles.recogniser import Recogniser

LAYOUT = Message("sample.layout")
_MOST_JOKERS = 4
_SMALLEST_TILE = 24  # px
_TILE_SCORE = 0.6  # the finder's; a cloth's pattern gets less
_SURELY_OTHER = 0.98
_MOST_ODD_NUMERALS = 3  # in a run; more, and it is no run at all
_UPSIDE_DOWN = np.array([[1], [-1], [-1]], np.float32)


def name_tiles(image: Image, recogniser: Recogniser) -> Samples:
    """`recogniser` must be the plain one. Raises InputError if the layout is not the one asked for."""
    pyramid = Pyramid(image)
    reading = recogniser.read(pyramid)
    if reading.flaw:
        raise InputError(reading.flaw)
    if reading.mirrored:
        pyramid = pyramid.mirrored()
    width = reading.tile_width
    if width is None:
        raise InputError(Message("sample.no_tiles", layout=LAYOUT))
    if width < _SMALLEST_TILE:
        raise InputError(Message("sample.too_small", pixels=round(width)))
    found = recogniser.search.examine(pyramid, width)
    tiles = found.only(found.presence > 0.5)
    lines = [list(chain.tiles) for chain in find_chains(geometry.to_places(tiles.poses))]
    runs = [_in_order(tiles.only(np.array(line))) for line in _long(lines)]
    _check_numerals(runs)
    jokers = _jokers(found, runs, recogniser, pyramid, width)
    poses = np.concatenate([*(run.poses for run in runs), jokers])
    if (geometry.share_in_frame(poses, image.shape) < 0.9).any():
        raise InputError(Message("sample.cut"))
    faces = [face(colour, number).index for colour in _colours(runs) for number in range(1, HIGHEST + 1)]
    return sample(pyramid, poses, faces + [JOKER.index] * len(jokers))


def _long(lines: list[list[int]]) -> list[list[int]]:
    """The runs, perhaps with a joker or two laid at an end."""
    long = [line for line in lines if len(line) > _MOST_JOKERS]
    if len(long) != len(Colour) or any(not HIGHEST <= len(line) <= HIGHEST + _MOST_JOKERS for line in long):
        sizes = tuple(sorted(map(len, lines), reverse=True)[:8])
        raise InputError(Message("sample.wrong_rows", count=len(lines), sizes=sizes, layout=LAYOUT))
    return long


def _numerals(found: Findings) -> Chances:
    return np.asarray(found.shapes[:, :SHAPES] + found.shapes[:, SHAPES:NO_TILE])


def _in_order(line: Findings) -> Findings:
    """The thirteen tiles that fit 1 to 13 best, in that order, each the way up that its numeral says."""
    numbers, order = np.arange(HIGHEST), np.arange(len(line.poses))
    ways = [way[start : start + HIGHEST] for way in (order, order[::-1]) for start in order[: 1 - HIGHEST]]
    run = line.only(max(ways, key=lambda way: _numerals(line)[way, numbers].sum()))
    rightward = run.poses[:, 1] @ (run.poses[-1, 0] - run.poses[0, 0]) > 0
    upright, inverted = run.shapes[numbers, numbers], run.shapes[numbers, numbers + SHAPES]
    # 1 and 8 look the same both ways up, and 6 like 9, so a tile that does not say follows its row.
    usual = np.where(rightward, upright - inverted, inverted - upright).sum() > 0
    clear = (np.abs(upright - inverted) > 0.8) & ~np.isin(numbers + 1, (6, 9))
    run.poses[np.where(clear, inverted > upright, rightward != usual)] *= _UPSIDE_DOWN
    return run


def _check_numerals(runs: list[Findings]) -> None:
    """A numeral that is misread alike in most runs is the font's doing. In one run only, it is misplaced."""
    read = np.array([_numerals(run).argmax(axis=1) for run in runs])
    sure = np.array([_numerals(run).max(axis=1) > _SURELY_OTHER for run in runs])
    wrong = read != np.arange(HIGHEST)
    for row in range(len(runs)):
        swapped = wrong[row] & sure[row] & (read[row, read[row].clip(max=HIGHEST - 1)] == np.arange(HIGHEST))
        misplaced = swapped | (wrong[row] & sure[row] & (wrong.sum(axis=0) == 1))
        if wrong[row].sum() > _MOST_ODD_NUMERALS or misplaced.any():
            at = int(np.flatnonzero(misplaced if misplaced.any() else wrong[row])[0])
            if read[row, at] == SHAPES - 1:
                raise InputError(Message("sample.joker_in_run", number=at + 1, layout=LAYOUT))
            seen = int(read[row, at]) + 1
            raise InputError(Message("sample.misplaced", seen=seen, number=at + 1, layout=LAYOUT))


def _colours(runs: list[Findings]) -> list[Colour]:
    """An ink that is none of the four, such as green, takes the name that is left over."""
    for run in runs:
        usual = np.median(run.colours, axis=0)
        odd = (run.colours.max(axis=1) > _SURELY_OTHER) & (run.colours.argmax(axis=1) != usual.argmax())
        if usual.max() > 0.9 and odd.any():
            colour, number = list(Colour)[int(usual.argmax())], int(odd.argmax()) + 1
            raise InputError(Message("sample.odd_colour", number=number, colour=colour, layout=LAYOUT))
    inks = np.array([np.median(run.inks, axis=0) for run in runs])
    votes = np.array([run.colours.mean(axis=0) for run in runs])
    for first, second in zip(*np.triu_indices(len(runs), 1), strict=True):
        if (
            np.abs(inks[first] - inks[second]).max() < 0.07
            and votes[first].argmax() == votes[second].argmax()
        ):
            colour = list(Colour)[int(votes[first].argmax())]
            raise InputError(Message("sample.same_colour", colour=colour, layout=LAYOUT))
    rows = np.arange(len(runs))
    best = max(permutations(rows), key=lambda order: np.log(votes[rows, order] + 0.01).sum())
    return [list(Colour)[index] for index in best]


def _jokers(
    found: Findings, runs: list[Findings], recogniser: Recogniser, pyramid: Pyramid, width: float
) -> Floats:
    """Whatever else looks like a tile, to the reader or, if the joker is too odd for it, to the finder."""
    numbered = np.concatenate([run.poses for run in runs])

    def others(poses: Poses) -> Mask:
        apart = np.linalg.norm(poses[:, None, 0] - numbered[:, 0], axis=2).min(axis=1) / width
        return np.asarray(
            (apart > 0.8) & (apart < 8) & (np.abs(np.log(geometry.widths(poses) / width)) < 0.3)
        )

    spare = found.only(others(found.poses) & (found.presence > 0.5) & (found.scores > _TILE_SCORE))
    numerals = _numerals(spare)[:, :HIGHEST].max(axis=1, initial=0) > _SURELY_OTHER
    # An odd joker may pass for a numeral, but then its twin does not pass for a joker.
    plain_jokers = _numerals(spare)[:, HIGHEST] > 0.7
    if len(spare.poses) > _MOST_JOKERS or (numerals.any() and plain_jokers.any()):
        raise InputError(Message("sample.spare_tiles", layout=LAYOUT))
    poses = spare.poses
    poses[spare.shapes[:, SHAPES:NO_TILE].sum(axis=1) > spare.shapes[:, :SHAPES].sum(axis=1)] *= _UPSIDE_DOWN
    for pose, score in zip(*recogniser.finder.find(pyramid, width), strict=True):
        new = not len(poses) or np.linalg.norm(poses[:, 0] - pose[0], axis=1).min() > 0.8 * width
        if len(poses) < 2 and new and score > 0.3 and others(pose[None])[0]:
            poses = np.concatenate([poses, [pose if pose[2] @ numbered[0, 2] > 0 else pose * _UPSIDE_DOWN]])
    if not len(poses):
        raise InputError(Message("sample.no_jokers", layout=LAYOUT))
    return np.asarray(poses, np.float32)

"""How the whole table moved in the picture, when the camera or the cloth was nudged."""

import cmath
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from scoring.record.layout import Place, Placed
from vision.picture.poses import Floats
from vision.tiles.observation import SeenTile

SAME_PLACE = 0.35  # tile widths between two centres
_LONGEST_SLIP = 4.0  # tile widths; a longer nudge needs more than one meld's word for it
_TRIES = 24


@dataclass(frozen=True, slots=True)
class Nudge:
    """A point, as a complex number, moves to `turn * point + shift`."""

    turn: complex = 1
    shift: complex = 0

    def of(self, place: Place) -> Place:
        if self is STILL:
            return place
        at, scale = self.turn * complex(place.x, place.y) + self.shift, abs(self.turn)
        angle = place.angle + cmath.phase(self.turn)
        return Place(at.real, at.imag, place.width * scale, place.height * scale, angle)


STILL = Nudge()


def centres(places: Sequence[Place]) -> Floats:
    return np.array([complex(place.x, place.y) for place in places], np.complex128)


def find_nudge(old: Sequence[Placed], seen: Sequence[SeenTile]) -> Nudge:
    """The movement that leaves most tiles on a tile with the same face."""
    was = np.array([(placed.seen or placed.tile).index for placed in old])
    firsts, seconds = np.nonzero(was[:, None] == np.array([one.tile.index for one in seen]))
    if len(firsts) < 3:
        return STILL
    before, after = centres([one.place for one in old])[firsts], centres([one.place for one in seen])[seconds]
    width = old[0].place.width
    slips = np.abs(after - before) / width
    if np.count_nonzero(slips < SAME_PLACE / 3) > 0.75 * len(old):
        return STILL
    turns, shifts = _guesses(before, after, width)
    fits = np.abs(turns[:, None] * before + shifts[:, None] - after) < SAME_PLACE * width
    best = fits[fits.sum(axis=1).argmax()]
    count = np.count_nonzero(best)
    if count < 3 or count < 0.35 * len(old) or (count < 6 and slips[best].mean() > _LONGEST_SLIP):
        return STILL
    old_spread, new_spread = before[best] - before[best].mean(), after[best] - after[best].mean()
    # The added term holds turn and scale near 1 when the tiles lie too close together to tell them.
    steady = 4 * width**2
    turn = (np.vdot(old_spread, new_spread) + steady) / (np.vdot(old_spread, old_spread) + steady)
    return Nudge(complex(turn), complex(after[best].mean() - turn * before[best].mean()))


def _guesses(before: Floats, after: Floats, width: float) -> tuple[Floats, Floats]:
    """No movement, then a plain shift from each of some pairs, then a turn from each two of them."""
    some = np.unique(np.linspace(0, len(before) - 1, _TRIES).astype(int))
    firsts, seconds = (some[part] for part in np.triu_indices(len(some), 1))
    apart = np.abs(before[firsts] - before[seconds]) > 3 * width
    firsts, seconds = firsts[apart], seconds[apart]
    turns = (after[firsts] - after[seconds]) / (before[firsts] - before[seconds])
    likely = np.abs(np.abs(turns) - 1) < 0.3
    turns, firsts = (
        np.concatenate([np.ones(len(some)), turns[likely]]),
        np.concatenate([some, firsts[likely]]),
    )
    return np.concatenate([[1], turns]), np.concatenate([[0], after[firsts] - turns * before[firsts]])


def pair_off(these: Sequence[Place], those: Sequence[Place], reach: float = SAME_PLACE) -> dict[int, int]:
    """For each of `these` that has one, the index of the one of `those` at the same place."""
    if not these or not those:
        return {}
    apart = np.abs(centres(these)[:, None] - centres(those))
    nearest, back = apart.argmin(axis=1), apart.argmin(axis=0)
    order = np.arange(len(these))
    close = apart[order, nearest] < reach * np.array([place.width for place in these])
    paired = close & (back[nearest] == order)
    return dict(zip(order[paired].tolist(), nearest[paired].tolist(), strict=True))

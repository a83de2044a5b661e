"""Tells the rows that stand on a rack at the picture's rim from those that lie on the table.

From above, standing tiles look squat. From beside the table they look much like any others, but have a rail
or another tier at their foot, and stay on one line while they come and go.
"""

import cmath
from collections.abc import Sequence
from dataclasses import replace
from itertools import compress
from statistics import median

import numpy as np

from scoring.record.layout import Place
from vision.table.belief import Belief
from vision.table.evidence import under
from vision.table.occluders import seen_through
from vision.table.places import NEARBY, OVERLAPPING, Shift, distances, near, overlaps
from vision.tiles.observation import Cover, Ground, Reading, SeenTile

# Set by hand on the simulator's standing racks.
_RIM = 4.5  # tile widths from the picture's edge, within which a rack may stand
_USUAL_ASPECT = 1.4  # a lying tile's height over its width, until one has been seen
_SQUAT = 0.84  # of that aspect; a standing tile is foreshortened to less
_FOOT = 0.7  # tile heights below a tile's centre; it is not bare under 9 in 10 of 311 rows on slanted racks


class RackSigns:
    """Which of one reading's tiles show each sign of standing on a rack."""

    def __init__(
        self,
        seen: Sequence[SeenTile],
        reading: Reading,
        ground: Ground,
        belief: Belief,
        outside: set[SeenTile],
    ) -> None:
        """`outside` are beyond the play area, where a rack may stand as well."""
        self._belief = belief
        piled = _on_piles(seen, belief) if belief.given.rules.discards else set()
        rim = [one for one in seen if _margin(one.place, reading.size) <= _RIM and one not in piled]
        lying = [site.place for site in belief.sites if site.accepted] or [
            one.place for one in reading.tiles if _margin(one.place, reading.size) > _RIM
        ]
        aspect = min(median(map(reading.aspect, lying)), _USUAL_ASPECT) if lying else _USUAL_ASPECT
        self.squat = {
            one for one in outside.union(rim) - piled if reading.aspect(one.place) < _SQUAT * aspect
        }
        if belief.given.rules.discards:  # racks are long there, so a tile that is in no row lies on a pile
            rim = [one for one in rim if one in self.squat or one.cut or not _is_alone(one, seen, NEARBY)]
        feet = [_foot(one.place) for one in rim]
        covers, shown = ground.at_each(feet), np.array([_margin(at, reading.size) > 0 for at in feet], bool)
        self._footed = set(compress(rim, covers[:, Cover.BARE] < 0.5))
        self._railed = set(compress(rim, shown & (covers[:, Cover.HIDDEN] > 0.5)))
        tiered = near([one.place for one in rim], [one.place for one in self._railed], NEARBY)
        self._over_a_rail = self._footed.intersection(compress(rim, tiered))
        # A rack that comes into view brings its rail along. Tiles before an old stand have been laid there.
        came = seen_through(belief.static, ground).at_each(feet)[:, Cover.HIDDEN] > 0.5
        on_a_new_rail = [one.place for one in self._railed.intersection(compress(rim, came))]
        newly = near([one.place for one in rim], on_a_new_rail, NEARBY) & (len(on_a_new_rail) > 1)
        self.unclear = self.squat | self._footed.intersection(compress(rim, newly))
        self.unclear |= {one for one in rim if one.partial}
        self.rim = set(rim)

    def stands(self, row: Sequence[SeenTile], legal: bool) -> bool:
        """A `legal` row is likely to be a meld, so it needs more signs.

        A rack that nothing gives away when a game starts is among its leftovers.
        """
        belief, places = self._belief, [one.place for one in row]
        known = [*belief.racks, *(placed.place for placed in belief.leftovers)]
        familiar = bool(near(places, [*known, *belief.aside_before], NEARBY).any())
        if mostly(row, self.squat) or (familiar and mostly(row, self._railed if legal else self._footed)):
            return True
        if legal:
            return mostly(row, self._footed) and _in_line(places, belief.racks)
        unopened = not belief.given.tiles and len(row) > 1 and mostly(row, self._over_a_rail)
        return unopened or (mostly(row, self.rim) and _in_line(places, known))


def still_racks(before: Sequence[Place], now: Sequence[Place], ground: Ground) -> tuple[Place, ...]:
    """A rack is remembered while a hand covers it."""
    hidden = (under(ground, before)[:, Cover.HIDDEN] > 0.5) & ~overlaps(before, now).any(axis=1)
    return (*now, *compress(before, hidden))


def mostly(row: Sequence[SeenTile], some: set[SeenTile]) -> bool:
    return 2 * len(some.intersection(row)) > len(row)


def _in_line(row: Sequence[Place], racks: Sequence[Place]) -> bool:
    """Whether any is at or beside a standing tile's place. One that was tipped over there is taller."""
    lines = [
        replace(at, width=at.width * NEARBY / OVERLAPPING, height=at.height / 2 / OVERLAPPING) for at in racks
    ]
    upright = np.array([at.height for at in racks])[:, None] > [_SQUAT * at.height for at in row]
    return bool((overlaps(lines, row) & upright).any())


def _foot(place: Place) -> Place:
    below = Shift(step=cmath.rect(_FOOT * place.height, place.angle) * 1j).of(place)
    return replace(below, width=place.width / 2, height=1)


def _on_piles(seen: Sequence[SeenTile], belief: Belief) -> set[SeenTile]:
    """The tiles at a known pile, or all alone. A pile can look squat and half hidden, and lie at the rim.

    A rack shows several tiles, unless the picture's edge cuts it.
    """
    piles = [site.place for site in belief.sites if site.piled]
    at_a_pile = set(compress(seen, near([one.place for one in seen], piles, NEARBY)))
    return {one for one in seen if not one.cut and (one in at_a_pile or _is_alone(one, seen, _RIM))}


def _is_alone(tile: SeenTile, seen: Sequence[SeenTile], within: float) -> bool:
    return bool((distances([tile.place], [one.place for one in seen]) < within).sum() == 1)


def _margin(place: Place, size: tuple[int, int]) -> float:
    return min(place.x, place.y, size[0] - place.x, size[1] - place.y) / place.width

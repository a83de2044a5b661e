"""Face-up tiles that are not in play: on a rack, outside the play area, or left from the last game."""

import cmath
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import compress
from statistics import median

import numpy as np

from scoring.record.layout import Place, Placed
from vision.table.belief import Belief
from vision.table.chains import find_chains
from vision.table.evidence import under
from vision.table.identities import nearest_alike
from vision.table.places import NEARBY, OVERLAPPING, SAME_PLACE, Shift, distances, near, overlaps, pair_off
from vision.table.rows import all_legal
from vision.tiles.observation import CONFIDENT, Cover, Ground, Reading, SeenTile

Area = tuple[float, float, float, float]  # left, top, right and bottom, in pixels

# Set by hand on the simulator's standing racks.
_RIM = 4.5  # tile widths from the picture's edge, within which a rack may stand
USUAL_ASPECT = 1.4  # a lying tile's height over its width, until one has been seen
_SQUAT = 0.84  # of that aspect; a standing tile is foreshortened to less
_RAIL = (0.7, 0.9, 1.1, 1.3, 1.5, 1.7, 1.9)  # tile heights below a standing tile, where its rack may show


@dataclass(frozen=True, slots=True)
class Sorted:
    in_play: list[SeenTile]
    aside: tuple[Place, ...]
    strays: tuple[tuple[SeenTile, ...], ...]  # new rows that are set aside, though perhaps meant as melds


def sort_out(reading: Reading, belief: Belief, area: Area | None) -> Sorted:
    """A faint reading that overlaps a tile is only a part of that tile, and is left out."""
    on_a_tile = overlaps([one.place for one in reading.faint], [one.place for one in reading.tiles]).any(
        axis=1
    )
    seen, rules = [*reading.tiles, *compress(reading.faint, np.asarray(~on_a_tile))], belief.given.rules
    known_sites = [site for site in belief.sites if site.accepted]
    known = [site.place for site in known_sites]
    pairs = pair_off([one.place for one in seen], known, OVERLAPPING)
    stayed = {seen[at] for at, was in pairs.items() if known_sites[was].face}
    ignored = left_over(seen, belief.leftovers) - stayed
    seen = [one for one in seen if one not in ignored]
    inner = [one.place for one in reading.tiles if _margin(one.place, reading.size) > _RIM]
    aspect = (
        min(median(map(reading.aspect, known or inner)), USUAL_ASPECT) if known or inner else USUAL_ASPECT
    )
    outside = {one for one in seen if area and not _within(one.place, area)}
    outer = {one for one in seen if _margin(one.place, reading.size) <= _RIM}
    squat = {one for one in outer | outside if reading.aspect(one.place) < _SQUAT * aspect}
    railed = outer & _on_a_rail(reading)
    if rules.discards:  # a pile can look squat and half hidden too, and lies as near to the edge as a rack
        piled = _on_piles(seen, belief)
        outer, squat, railed = outer - piled, squat - piled, railed - piled
    odd = outside | squat | railed | {one for one in outer if one.partial}
    gone = [site.accepted for at, site in enumerate(known_sites) if at not in pairs.values()]
    lost = {one for one in outside - squat if any(placed and placed.tile == one.tile for placed in gone)}
    aside: list[SeenTile] = []
    strays, old = [], [placed.place for placed in belief.leftovers]
    for chain in find_chains([one.place for one in seen]) if odd else ():
        row = tuple(seen[at] for at in chain.tiles)
        if not outside.issuperset(row) and (stayed.intersection(row) or not _mostly(row, odd)):
            continue
        was_there = near([one.place for one in row], belief.aside_before, NEARBY).any()
        racked = _mostly(row, railed) and (was_there or near([one.place for one in row], old, NEARBY).any())
        standing = racked or _mostly(row, squat)
        legal = all_legal(tuple(one.tile for one in row), chain.gaps, rules) and not standing
        if legal and not outside.issuperset(row):
            continue
        aside += row
        clear = [one for one in row if one.confidence > 0.5]
        half_seen = len(clear) > 1 and not (squat | outside).intersection(row)
        meant = legal or half_seen or lost.intersection(clear)
        if meant and not (was_there or racked):
            strays.append(row)
    return Sorted([one for one in seen if one not in aside], tuple(one.place for one in aside), tuple(strays))


def _on_a_rail(reading: Reading) -> set[SeenTile]:
    """Tiles with a thing at their foot, or beyond one more tier. A rack that is seen face on is not squat."""
    outer = [one for one in (*reading.tiles, *reading.faint) if _margin(one.place, reading.size) <= _RIM]
    if not (outer and reading.ground):
        return set()
    below = [
        replace(_lower(one.place, by), width=one.place.width / 2, height=1) for one in outer for by in _RAIL
    ]
    shown = np.array([_margin(place, reading.size) > 0 for place in below])
    covers = (reading.ground.at_each(below) * shown[:, None]).reshape(len(outer), len(_RAIL), -1) > 0.5
    on_the_table = np.logical_or.accumulate(covers[..., Cover.BARE], axis=1)
    return set(compress(outer, (covers[..., Cover.HIDDEN] & ~on_the_table).any(axis=1)))


def _lower(place: Place, heights: float) -> Place:
    return Shift(step=cmath.rect(heights * place.height, place.angle) * 1j).of(place)


def _on_piles(seen: Sequence[SeenTile], belief: Belief) -> set[SeenTile]:
    """The tiles at a known pile, or all alone. A rack shows several, unless the picture's edge cuts it."""
    places = [one.place for one in seen]
    alone = (distances(places, places) < _RIM).sum(axis=1) == 1
    at_a_pile = near(places, [site.place for site in belief.sites if site.piled], NEARBY)
    return {one for one in compress(seen, alone | at_a_pile) if not one.cut}


def left_over(seen: Sequence[SeenTile], leftovers: Sequence[Placed]) -> set[SeenTile]:
    """A row from the last game is still there if most of it is, so a tile played in its place is not."""
    found: set[SeenTile] = set()
    places = [one.place for one in seen]
    for chain in find_chains([placed.place for placed in leftovers]) if seen else ():
        row = [leftovers[at] for at in chain.tiles]
        apart = distances([placed.place for placed in row], places)
        around = {at: (one.place, one.tile) for at, one in enumerate(seen) if apart[:, at].min() < NEARBY}
        same = nearest_alike({at: (placed.place, placed.tile) for at, placed in enumerate(row)}, around)
        drifted = any(apart[was, at] > SAME_PLACE for was, at in same.items())
        if 2 * len(same) > len(row) and (len(row) > 1 or len(around) == 1 or not drifted):
            misread = pair_off([placed.place for at, placed in enumerate(row) if at not in same], places)
            found.update(seen[at] for at in (*same.values(), *misread.values()))
    return found


def not_cleared(leftovers: Sequence[Placed], reading: Reading, ground: Ground) -> tuple[Placed, ...]:
    """Once a leftover's place has been bare, a like tile there is a played one. A phantom may come and go."""
    places = [placed.place for placed in leftovers]
    lying = overlaps(places, [one.place for one in reading.tiles]).any(axis=1)
    kept = lying | (under(ground, places)[:, Cover.BARE] < 0.5)
    return tuple(
        one for one, there in zip(leftovers, kept, strict=True) if there or one.confidence < CONFIDENT
    )


def _mostly(row: Sequence[SeenTile], some: set[SeenTile]) -> bool:
    return 2 * len(some.intersection(row)) > len(row)


def _within(place: Place, area: Area) -> bool:
    return area[0] <= place.x < area[2] and area[1] <= place.y < area[3]


def _margin(place: Place, size: tuple[int, int]) -> float:
    return min(place.x, place.y, size[0] - place.x, size[1] - place.y) / place.width

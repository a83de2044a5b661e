"""Face-up tiles that are not in play: on a rack, outside the play area, or left from the last game."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress

import numpy as np

from scoring.record.layout import Place, Placed
from vision.table.belief import Belief
from vision.table.chains import find_chains
from vision.table.evidence import under
from vision.table.identities import nearest_alike
from vision.table.places import NEARBY, OVERLAPPING, SAME_PLACE, distances, near, overlaps, pair_off
from vision.table.racks import RackSigns, mostly, still_racks
from vision.table.rows import all_legal
from vision.tiles.observation import CONFIDENT, Cover, Ground, Reading, SeenTile

Area = tuple[float, float, float, float]  # left, top, right and bottom, in pixels


@dataclass(frozen=True, slots=True)
class Sorted:
    in_play: list[SeenTile]
    aside: tuple[Place, ...]
    strays: tuple[tuple[SeenTile, ...], ...]  # new rows that are set aside, though perhaps meant as melds
    racks: tuple[Place, ...] = ()  # those aside that stand on a rack


def sort_out(reading: Reading, ground: Ground, belief: Belief, area: Area | None) -> Sorted:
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
    outside = {one for one in seen if area and not _within(one.place, area)}
    signs = RackSigns(seen, reading, ground, belief, outside)
    gone = [site.accepted for at, site in enumerate(known_sites) if at not in pairs.values()]
    lost = {
        one for one in outside - signs.squat if any(placed and placed.tile == one.tile for placed in gone)
    }
    aside: list[SeenTile] = []
    strays, racks = [], []
    for chain in find_chains([one.place for one in seen]) if outside or signs.rim else ():
        row = tuple(seen[at] for at in chain.tiles)
        places, out = [one.place for one in row], outside.issuperset(row)
        if not out and (stayed.intersection(row) or not mostly(row, outside | signs.rim)):
            continue
        legal = all_legal(tuple(one.tile for one in row), chain.gaps, rules)
        if signs.stands(row, legal):
            aside += row
            racks += places
        elif out or (not legal and mostly(row, outside | signs.unclear)):
            aside += row
            clear = [one for one in row if one.confidence > 0.5]
            half_seen = len(clear) > 1 and not (signs.squat | outside).intersection(row)
            meant = legal or half_seen or lost.intersection(clear)
            if meant and not near(places, belief.aside_before, NEARBY).any():
                strays.append(row)
    in_play = [one for one in seen if one not in aside]
    return Sorted(
        in_play, tuple(one.place for one in aside), tuple(strays), still_racks(belief.racks, racks, ground)
    )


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


def _within(place: Place, area: Area) -> bool:
    return area[0] <= place.x < area[2] and area[1] <= place.y < area[3]

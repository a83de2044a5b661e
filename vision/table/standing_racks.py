"""Tiles that stand on a player's rack at the edge of the view, and are no part of the table."""

from collections.abc import Sequence
from dataclasses import replace
from statistics import median

from scoring import JOKER
from scoring.record.layout import Place, Placed
from scoring.turn.melds import SHORTEST, is_meld
from vision.table.camera_shift import pair_off
from vision.table.chains import find_chains
from vision.table.rows import best_groupings, spans
from vision.tiles.observation import CONFIDENT, Reading, SeenTile

_EDGE, _VERY_EDGE = 4.5, 2.4  # tile widths from the picture's edge
_USUAL_ASPECT = 1.4  # height over width
_SQUAT = 0.84  # of a lying tile's aspect; a rack leans further than this foreshortens
_NEVER_LYING = 0.7
_NEXT_TIER = 1.3  # tile widths


def without_racks(reading: Reading, known: Sequence[Placed]) -> Reading:
    """Drops each row at the edge that is foreshortened or half hidden, unless a known tile lay there."""
    tiles = [*reading.tiles, *reading.faint]
    outer = {one for one in tiles if _margin(one.place, reading.size) < _EDGE}
    if not outer:
        return reading
    lying = [placed.place for placed in known] or [one.place for one in reading.tiles if one not in outer]
    aspect = min(median(map(_aspect, lying)), _USUAL_ASPECT) if lying else _USUAL_ASPECT
    odd = {one for one in outer if _looks_standing(one, aspect, reading.size)}
    if not odd:
        return reading
    places = [one.place for one in tiles]
    stayed = pair_off(places, [placed.place for placed in known], 0.6)
    standing: set[SeenTile] = set()
    melds, short = [], []
    for chain in find_chains(places):
        row = [tiles[at] for at in chain.tiles]
        if any(at in stayed for at in chain.tiles):
            continue
        if sum(one in odd for one in row) * 2 <= len(row):
            if outer.issuperset(row) and len(row) < SHORTEST:
                short.append(row)
            continue
        squat = median(_aspect(one.place) for one in row) / aspect
        if (squat > _NEVER_LYING and _all_melds(row, chain.gaps)) or (squat > _SQUAT and _nearly_meld(row)):
            melds.append(row)
        else:
            standing.update(row)
    others = [one.place for one in standing]
    for row in melds:  # people sort their racks, so a meld can stand on one, among other tiles
        if len(pair_off([one.place for one in row], others, _NEXT_TIER)) > 1:
            standing.update(row)
    for row in short:  # the front tier of a rack that is nearly empty
        if odd.intersection(row) or pair_off([one.place for one in row], others, _NEXT_TIER):
            standing.update(row)
    return replace(
        reading,
        tiles=tuple(one for one in reading.tiles if one not in standing),
        faint=tuple(one for one in reading.faint if one not in standing),
    )


def _looks_standing(seen: SeenTile, aspect: float, size: tuple[int, int]) -> bool:
    unclear = seen.confidence < CONFIDENT and _margin(seen.place, size) < _VERY_EDGE
    return unclear or seen.partial or _aspect(seen.place) < _SQUAT * aspect


def _margin(place: Place, size: tuple[int, int]) -> float:
    return min(place.x, place.y, size[0] - place.x, size[1] - place.y) / place.width


def _aspect(place: Place) -> float:
    return place.height / place.width


def _nearly_meld(row: list[SeenTile]) -> bool:
    """A meld that the frame cuts is easily misread in one tile."""
    return any(is_meld([JOKER if one is odd else one.tile for one in row]) for odd in row if odd.cut)


def _all_melds(row: list[SeenTile], gaps: Sequence[float]) -> bool:
    faces = tuple(one.tile for one in row)
    return all(is_meld(faces[start:end]) for start, end in spans(best_groupings(faces, gaps)[0]))

"""Places that cannot be seen, where a tile would change the verdict.

An occluder that hides no tile, and no place where one of the turn's tiles could be, is no reason to wait.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import compress

import numpy as np

from scoring import FoulKind, Rules, Tile
from scoring.record.layout import Place, Placed
from scoring.tiles import FACES
from scoring.turn.melds import is_legal_row
from scoring.words.message import Message
from vision.arrays import Chances
from vision.table.belief import Belief
from vision.table.evidence import PLAINLY_A_TILE, under
from vision.table.occluders import new_occluders, seen_through
from vision.table.places import HAND_LENGTH, NOWHERE, OVERLAPPING, overlaps, slots
from vision.table.rows import PARTING_GAP
from vision.tiles.observation import Cover, Ground, Region
from vision.verdict.assessment import Doubt
from vision.verdict.doubts import MOST_TAKEN
from vision.verdict.proposal import Proposal

# Chosen, from the sizes of hands and tiles.
_ARM_BREADTH = 4.5  # tile widths, on average, of the thickest sleeve; paper and boxes are broader
_PLAINLY_BARE = 0.95  # in the fitting games, no covered place had over 0.6, and most bare ones had this
_ROOM = 0.85  # tile widths between centres; any less, with the error of two poses, and no tile fits
_MOST_HIDDEN = 3  # tiles at the end of a row, under one hand


def in_the_way(found: Proposal, belief: Belief) -> list[Doubt]:
    """Nothing is asked twice: not of a tile that was accepted hidden, nor of a place that was spoken for."""
    if belief.ground is None:
        return []
    ground = seen_through(belief.static, belief.ground)
    occluders = new_occluders(belief.static, belief.ground)
    doubts = [
        *_hidden_tiles(found, belief.ground, ground),
        *_arms(occluders, belief, ground),
        *_oddly_gone(found, belief),
    ]
    rules, table, fouls = belief.given.rules, found.arrangement.table, found.arrangement.verdict.fouls
    blind = _blind_ends(found, occluders, belief, ground)
    longer = [
        doubt for at, place in blind if (doubt := _beside(table[at], place, rules)) and any(doubt.choices)
    ]
    if not fouls:
        return doubts + [doubt for doubt in longer if _in_view(doubt.place, ground)]
    mending = [
        [
            _beside(table[at], place, rules)
            for at, place in blind
            if at == foul.row and _could_be_mended(foul.tiles, rules)
        ]
        for foul in fouls
        if foul.kind is FoulKind.INVALID_MELD
    ]
    # Any other foul, such as too low an opening, may go with tiles that lengthen or mend a row.
    excuses = mending or [longer]
    return doubts + [doubt for some in excuses for doubt in some] if all(excuses) else doubts


def _hidden_tiles(found: Proposal, seen: Ground, ground: Ground) -> Iterator[Doubt]:
    """A tile that a head leans over is still there. Nothing else comes to lie on a tile with no hand."""
    for placed in (placed for row in found.arrangement.table for placed in row if placed.hidden):
        was = found.sites[placed.id].accepted
        static = ground.at(placed.place)[Cover.HIDDEN] == 0 and any(
            one.at_edge and one.distance(placed.place) == 0 for one in seen.regions(Cover.HIDDEN)
        )
        if not (was and (was.hidden or static)):
            if _in_view(placed.place, ground):
                message = Message("doubt.hidden", tile=placed.tile)
            else:
                message = Message("doubt.out_of_view", tile=placed.tile)
            yield Doubt(placed.place, (placed.tile, None), message)


def _oddly_gone(found: Proposal, belief: Belief) -> Iterator[Doubt]:
    """Whoever pockets a tile takes one that a meld can spare. Any other loss is likelier a thing on top.

    Many that go at once have been swept away, which is asked about as a whole.
    """
    spoilt = any(foul.kind is FoulKind.INVALID_MELD for foul in found.arrangement.verdict.fouls)
    if belief.ground and (spoilt or len(found.missing) > 1) and len(found.missing) <= MOST_TAKEN:
        places = [placed.place for placed in found.missing]
        known = [NOWHERE, *belief.aside, *(site.place for site in belief.sites if site.face or site.settled)]
        covers = under(belief.ground, places)
        bare = covers[:, Cover.BARE] + covers[:, Cover.TILE].clip(max=1 - PLAINLY_A_TILE)  # of neighbours
        unclear = ~overlaps(places, known).any(axis=1) & (bare < _PLAINLY_BARE)
        for placed in compress(found.missing, np.asarray(unclear)):
            yield Doubt(placed.place, (None, placed.tile), Message("doubt.cannot_find", tile=placed.tile))


def _arms(occluders: Sequence[Region], belief: Belief, ground: Ground) -> Iterator[Doubt]:
    """An arm that lies over the table may hide a whole new meld, and its move may not be over."""
    width, size = 2 * ground.cell, np.array(ground.chances.shape[1::-1]) * ground.cell
    for region in occluders:
        depths = np.minimum(region.points, size - region.points).min(axis=1)
        length = float(np.hypot(*np.ptp(region.points, axis=0)))
        if (
            region.at_edge
            and max(depths.max(), length / 2) > HAND_LENGTH * width  # it may also run beside an edge
            and np.count_nonzero(depths < ground.cell) * ground.cell < 2 * _ARM_BREADTH * width  # even aslant
            and region.area < length * _ARM_BREADTH * width
        ):
            x, y = region.points[depths.argmax()].tolist()
            tip = Place(x, y, width, width, 0)
            if not any(region.distance(place) < width for place, face in belief.given.words if face is None):
                yield Doubt(tip, (None,), Message("doubt.in_the_way"))


def _blind_ends(
    found: Proposal, occluders: Sequence[Region], belief: Belief, ground: Ground
) -> list[tuple[int, Place]]:
    """The places next to rows that show neither the bare table nor any tile that is known, by row.

    Before a foul is called, a tile may also lie a little apart from its row.
    """
    ends = [
        (at, side, end)
        for gap in ((0.0,) if found.legal else (0.0, PARTING_GAP))
        for at, row in enumerate(found.arrangement.table)
        for side, end in enumerate(slots([placed.place for placed in row], gap))
    ]
    places = [end for _, _, end in ends]
    known = [site.place for site in belief.sites if site.face or site.settled]
    room = [replace(place, width=place.width * _ROOM / OVERLAPPING) for place in places]
    taken = overlaps(room, [*known, *belief.aside, *(one.place for one in belief.leftovers)]).any(axis=1)

    def blind(place: Place, covers: Chances) -> bool:
        if covers[Cover.HIDDEN] > 0.5:
            return not _in_view(place, ground) or any(one.distance(place) == 0 for one in occluders)
        return not found.legal and bool(covers[Cover.TILE] > PLAINLY_A_TILE)

    nearest: dict[tuple[int, int], Place] = {}
    for (at, side, end), covers, occupied in zip(ends, under(ground, places), np.asarray(taken), strict=True):
        if not occupied and blind(end, covers):
            nearest.setdefault((at, side), end)
    return [(at, end) for (at, _), end in nearest.items()]


def _in_view(place: Place, ground: Ground) -> bool:
    rows, columns = ground.chances.shape[:2]
    return 0 <= place.x < columns * ground.cell and 0 <= place.y < rows * ground.cell


def _could_be_mended(tiles: Sequence[Tile], rules: Rules) -> bool:
    return any(is_legal_row([*tiles, *[rules.stand_in] * more], rules) for more in range(1, _MOST_HIDDEN + 1))


def _beside(row: Sequence[Placed], place: Place, rules: Rules) -> Doubt:
    tiles = tuple(placed.tile for placed in row)
    fitting = [face for face in FACES if is_legal_row([*tiles, face], rules)][:_MOST_HIDDEN]
    choices = (None, *fitting) if is_legal_row(tiles, rules) else (*fitting, None)
    return Doubt(place, choices, Message("doubt.beside", row=tiles))

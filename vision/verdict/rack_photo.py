"""A rack in a photo of its own, which may be taken from a chair, with the table behind it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from scoring import Rules
from scoring.record.layout import Placed
from scoring.turn.melds import is_meld
from scoring.words.message import Message
from vision.table.assignment import Observation, update
from vision.table.chains import find_chains
from vision.table.costs import FITTED
from vision.table.places import OVERLAPPING, centres, near, slots
from vision.table.rows import find_rows
from vision.tiles.observation import Cover, Reading, SeenTile
from vision.verdict.answers import ready_for
from vision.verdict.assessment import Doubt, RackAssessment, RackQuestion
from vision.verdict.racks import weigh_rack

# Of the height that the nearest row would have at that place; from a chair, the table is twice as far.
_BEHIND, _ALONGSIDE = 0.7, 0.8


def rack_in_photo(reading: Reading, rules: Rules) -> RackAssessment:
    """The rack is the nearest row, and all that is of a size with it."""
    question, heights = RackQuestion((), rules, 0), _heights(reading)
    tiles, faint = (
        tuple(one for one in some if heights[one] > _BEHIND) for some in (reading.tiles, reading.faint)
    )
    front = replace(reading, tiles=tiles, faint=faint)
    belief = update(ready_for(None, question), Observation(front, all_in_play=True), replace(FITTED, stray=0))
    found = weigh_rack(belief, question, FITTED)
    rows = [[one.tile for one in row] for row in find_rows(front, rules)]
    doubts = [*found.doubts, *_unfinished(found.rack, reading)]
    if between := [one for one in reading.tiles if _BEHIND < heights[one] < _ALONGSIDE]:
        message = Message("doubt.rack_or_table", row=tuple(one.tile for one in between))
        doubts.append(Doubt(between[0].place, (between[0].tile, None), message))
    if (melded := sum(len(row) for row in rows if is_meld(row, rules))) > rules.tiles_dealt and found.rack:
        doubts.insert(0, Doubt(found.rack[0].place, (None,), Message("doubt.rack_has_melds", count=melded)))
    return replace(found, doubts=tuple(doubts))


def _heights(reading: Reading) -> dict[SeenTile, float]:
    """Each row's height, as a share of the nearest row's. In perspective that changes evenly along a row."""
    seen = [*reading.tiles, *reading.faint]
    rows = [[seen[at] for at in chain.tiles] for chain in find_chains([one.place for one in seen])]
    clear = [[one for one in row if one in reading.tiles and not one.cut] for row in rows]
    if not any(clear):
        return dict.fromkeys(seen, 1.0)
    nearest = max(clear, key=lambda row: sum(one.place.height**3 for one in row))
    points, heights = centres([one.place for one in nearest]), np.array([one.place.height for one in nearest])
    spread = points - points.mean()
    slope = (spread * (heights - heights.mean())).sum() / ((np.abs(spread) ** 2).sum() + heights.mean() ** 2)
    shares: dict[SeenTile, float] = {}
    for row in rows:
        expected = (
            heights.mean() + ((centres([one.place for one in row]) - points.mean()) * slope.conjugate()).real
        )
        share = np.median([one.place.height for one in row] / expected.clip(heights.min(), heights.max()))
        shares |= dict.fromkeys(row, float(share))
    return shares


def _unfinished(rack: Sequence[Placed], reading: Reading) -> Iterator[Doubt]:
    """A row seems to go on if the next place shows an unread tile, or is outside the picture."""
    taken = [one.place for one in reading.tiles]
    for chain in find_chains([placed.place for placed in rack]) if reading.ground else ():
        row = [rack[at] for at in chain.tiles]
        ends = slots([placed.place for placed in row])
        for last, end, occupied in zip((row[0], row[-1]), ends, near(ends, taken, OVERLAPPING), strict=True):
            cut = any(one.cut and one.place == last.place for one in reading.tiles)
            if cut or (reading.ground and not occupied and reading.ground.at(end)[Cover.TILE] > 0.5):
                yield Doubt(end, (None,), Message("doubt.rack_goes_on", tile=last.tile))

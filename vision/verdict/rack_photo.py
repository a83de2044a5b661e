"""A rack in a photo of its own, which may be taken from a chair, with the table behind it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import compress

import numpy as np

from scoring import Rules
from scoring.record.layout import Placed
from scoring.turn.melds import is_meld
from scoring.words.message import Message
from vision.arrays import Pixels
from vision.table.assignment import Observation, update
from vision.table.belief import Belief, Given, Site
from vision.table.chains import find_chains
from vision.table.costs import FITTED
from vision.table.evidence import PLAINLY_A_TILE, under
from vision.table.places import centres, distances, overlaps, slots
from vision.table.rows import find_rows
from vision.tiles.observation import CONFIDENT, Cover, Reading, SeenTile
from vision.verdict.assessment import Doubt, RackAssessment
from vision.verdict.doubts import WHOLE_PICTURE, which_of
from vision.verdict.rack_edges import at_the_edge, of_one_colour

RACK_PIXELS = 2000  # along a photo's longer side; a tile has 40 even if the rack spans a third of that

# Checked on the training photos, where all tiles lie on one table and no row has a share under 0.97.
_RECEDING = 0.93  # how much smaller the tiles of one surface can get with each tile's distance in the picture
_BEHIND, _ALONGSIDE = 0.8, 0.9  # of the size that this leaves; from a chair, the table is twice as far away


def rack_in_photo(photo: Pixels, reading: Reading, rules: Rules) -> RackAssessment:
    """The rack is the nearest row, and all that is of a size with it."""
    shares = _shares(reading)
    tiles, faint = (
        tuple(one for one in some if shares[one] > _BEHIND) for some in (reading.tiles, reading.faint)
    )
    front = replace(reading, tiles=tiles, faint=faint)
    found = _weighed(front, rules)
    rows = [[one.tile for one in row] for row in find_rows(front, rules)]
    doubts = [*_runs_out(found.rack, front, photo), *found.doubts, *_unfinished(found.rack, reading, photo)]
    behind = (row for row in find_rows(reading, rules) if shares[row[0]] <= _BEHIND)
    loose = [one for row in behind if not is_meld([one.tile for one in row], rules) for one in row]
    between = [one for one in reading.tiles if _BEHIND < shares[one] < _ALONGSIDE]
    if between := between or (loose if len(loose) > len(found.rack) else []):  # a table is mostly melds
        message = Message("doubt.rack_or_table", row=tuple(one.tile for one in between))
        doubts.append(Doubt(between[0].place, (between[0].tile, None), message))
    if (melded := sum(len(row) for row in rows if is_meld(row, rules))) > rules.tiles_dealt and found.rack:
        doubts.insert(0, Doubt(found.rack[0].place, (None,), Message("doubt.rack_has_melds", count=melded)))
    return replace(found, doubts=tuple(doubts))


def _weighed(reading: Reading, rules: Rules) -> RackAssessment:
    """A rack is laid out anyhow, so a tile may lie alone."""
    if reading.flaw:
        return RackAssessment((), (Doubt(WHOLE_PICTURE, (), reading.flaw),))
    seen = Observation(reading, all_in_play=True)
    sites = update(Belief.of(Given(rules, (), 0)), seen, replace(FITTED, stray=0)).sites
    rack = (
        Placed(site.id, site.face, site.place, site.face, round(float(site.seen.chances[site.face.index]), 4))
        for site in sites
        if site.face and site.seen
    )
    unclear = (site for site in sites if _unclear(site, rules))
    doubts = (which_of(site.place, [option.face for option in site.options]) for site in unclear)
    return RackAssessment(tuple(rack), tuple(doubts))


def _unclear(site: Site, rules: Rules) -> bool:
    """A doubt of colour mostly changes no score."""
    close = (option.face for option in site.options if option.cost < FITTED.clear_rack)
    return len({face and rules.value([face]) for face in close}) > 1


def _shares(reading: Reading) -> dict[SeenTile, float]:
    """Each row's size, as a share of the least that it could have beside the nearer rows of the rack."""
    seen = [*reading.tiles, *reading.faint]
    places = [one.place for one in seen]
    sizes = np.sqrt([place.width * place.height for place in places])
    least = sizes[:, None] * _RECEDING ** (
        np.abs(centres(places)[:, None] - centres(places)) / sizes[:, None]
    )
    rows = sorted(
        (list(chain.tiles) for chain in find_chains(places)), key=lambda row: -np.median(sizes[row])
    )
    rack: list[int] = []
    shares: dict[SeenTile, float] = {}
    for row in rows:
        apart = distances([places[at] for at in row], [places[at] for at in rack])
        share = float(np.median(sizes[row] / least[np.array(rack)[apart.argmin(axis=1)], row])) if rack else 1
        shares |= dict.fromkeys((seen[at] for at in row), share)
        rack += [at for at in row if share > _BEHIND and seen[at].confidence > CONFIDENT]
    return shares


def _runs_out(rack: Sequence[Placed], reading: Reading, photo: Pixels) -> list[Doubt]:
    """One doubt at most, as one step back mends them all."""
    outer = compress(rack, at_the_edge([placed.place for placed in rack], reading, photo))
    return [Doubt(one.place, (None,), Message("doubt.rack_runs_out", tile=one.tile)) for one in outer][:1]


def _unfinished(rack: Sequence[Placed], reading: Reading, photo: Pixels) -> Iterator[Doubt]:
    """A row seems to go on if the next place, at its end or in a gap, shows an unread tile."""
    read = [one.place for one in reading.tiles]
    for placed in rack:
        beside = slots([placed.place])
        tiled = under(reading.ground, beside)[:, Cover.TILE] if reading.ground else np.zeros(len(beside))
        for place in compress(beside, (tiled > PLAINLY_A_TILE) & ~overlaps(beside, read).any(axis=1)):
            if of_one_colour(placed.place, place, photo):  # the ground takes a pale rack for a tile too
                read.append(place)  # a gap is doubted from one side only
                yield Doubt(place, (None,), Message("doubt.rack_goes_on", tile=placed.tile))

"""Adds what was known before to what the picture says: the last table, and the set's limit on copies."""

from collections.abc import Sequence

import numpy as np

from scoring import Rules, Tile
from scoring.tiles import FACES
from vision.arrays import Floats, Mask
from vision.table.belief import NO_ID, Site
from vision.table.chains import WIDEST_GAP
from vision.table.costs import Costs
from vision.table.evidence import cost
from vision.table.places import distances
from vision.tiles.observation import CONFIDENT, NOTHING


def with_priors(sites: Sequence[Site], pictured: Floats, rules: Rules, costs: Costs) -> Floats:
    """Both have a row for each site, and in it a cost for each face and for no tile."""
    total = pictured.copy()
    for row, site in zip(total, sites, strict=True):
        expected, against_others = _expected(site, costs)
        row[expected.index if expected else NOTHING] -= against_others
    _favour_moves(sites, total, costs)
    # The reader distrusts a tile with no neighbour, which is right unless the game has discards.
    total[_alone(sites, total), :NOTHING] += -costs.stray if rules.discards else costs.stray
    _limit_copies(total, rules, costs)
    return total


def _expected(site: Site, costs: Costs) -> tuple[Tile | None, float]:
    """What the site should hold if nobody has touched it, and the cost of anything else."""
    if site.seen is None:
        if site.accepted:
            return site.accepted.tile, costs.taken
        return site.possible, costs.swapped * site.piled
    unclear = costs.half_hidden * site.seen.partial
    if site.accepted:
        changed = costs.moved if site.moved else costs.swapped
        misread = costs.misread + float(cost(np.array(1 - site.accepted.confidence)))
        as_ever = site.looked is not None and site.looked.tile == site.seen.tile
        return site.accepted.tile, (changed if as_ever else min(changed, misread)) + unclear
    if site.prior:
        looked, was = site.prior
        if looked == site.seen.tile or (was is None and site.seen.confidence < CONFIDENT):
            return was, costs.pattern
    if site.whole and unclear:
        return site.possible, unclear
    return None, costs.vague * (1 - site.seen.confidence)


def _favour_moves(sites: Sequence[Site], total: Floats, costs: Costs) -> None:
    """A tile that has left its place is likely to lie at another, and one that is not seen to have left."""
    own = np.array([site.accepted.tile.index if site.accepted else -1 for site in sites], int)
    seen = np.array([site.seen is not None for site in sites], bool)
    changed = seen & (total.argmin(axis=1) != own) & ~np.array([site.piled for site in sites], bool)
    arrived = set(
        total[changed & np.array([site.id == NO_ID for site in sites], bool)].argmin(axis=1).tolist()
    )
    for at in np.flatnonzero(~seen & np.isin(own, total[changed].argmin(axis=1))):
        total[at, own[at]] += costs.twin
    for row, site in zip(total, sites, strict=True):
        if (
            not (site.seen or site.accepted or site.piled or site.settled)
            and site.face
            and site.face.index in arrived
        ):
            row[site.face.index] += costs.twin
    left = [sites[at].accepted for at in np.flatnonzero((own >= 0) & (total.argmin(axis=1) != own)).tolist()]
    for face, looks in {(placed.tile, placed.seen or placed.tile) for placed in left if placed}:
        rows = changed & (own != face.index)
        total[rows, face.index] = np.minimum(total[rows, face.index], total[rows, looks.index]) - costs.moved


def _alone(sites: Sequence[Site], total: Floats) -> Mask:
    """The sites that have no accepted tile, and no tile near enough to share a row with."""
    places = [site.place for site in sites]
    beside = (distances(places, places) < 1 + WIDEST_GAP) & (total.argmin(axis=1) != NOTHING)
    np.fill_diagonal(beside, False)
    return np.asarray(~beside.any(axis=1) & np.array([site.accepted is None for site in sites], bool))


def _limit_copies(total: Floats, rules: Rules, costs: Costs) -> None:
    """Once the surest sites hold all the copies of a face, it costs more at any other."""
    best, ranked = total.argmin(axis=1), np.sort(total, axis=1)
    surest = np.argsort(ranked[:, 0] - ranked[:, 1], kind="stable")
    for index, count in enumerate(np.bincount(best, minlength=NOTHING)[:NOTHING].tolist()):
        if count >= (copies := rules.copies_of(FACES[index])):
            others = np.ones(len(total), bool)
            others[surest[best[surest] == index][:copies]] = False
            total[others, index] += costs.spare

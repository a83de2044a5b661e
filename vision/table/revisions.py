"""An accepted tile that seems to have gone may have been misread, and be there under its true face."""

from dataclasses import replace

import numpy as np

from scoring import Tile
from scoring.record.layout import Placed
from vision.arrays import Floats
from vision.table.belief import Option, Site
from vision.table.costs import Costs
from vision.table.evidence import cost
from vision.table.identities import identify
from vision.tiles.observation import NOTHING


def with_revisions(sites: list[Site], costs: Costs) -> list[Site]:
    """Gives each site that could hold such a tile the option of mending it. A person's word is not mended."""
    found = identify(sites, [site.options[0] for site in sites])
    kept = {placed.id for placed in found.values()}
    gone = [(site.accepted, site.looked) for site in sites if site.accepted and site.accepted.id not in kept]
    for placed, looked in gone:
        if placed.seen in (None, placed.tile):
            chances = looked.chances if looked else np.full(NOTHING + 1, 1 - placed.confidence)
            misread = costs.misread + cost(chances)
            sites = [
                one if at in found else _mending(one, placed, misread, costs) for at, one in enumerate(sites)
            ]
    return sites


def _mending(site: Site, placed: Placed, misread: Floats, costs: Costs) -> Site:
    """`misread` holds the cost of the tile's having been each face. That replaces the cost of its going."""
    more = [
        Option(
            so_far + float(misread[face.index] - costs.swapped if face else misread[NOTHING] - costs.taken),
            face,
            placed.id,
        )
        for so_far, face, mends in site.options
        if mends is None and _confusable(placed.tile, face, site.accepted is placed)
    ]
    options = sorted([*site.options, *more], key=lambda option: option.cost)
    least = options[0].cost
    kept = (one._replace(cost=one.cost - least) for one in options if one.cost - least <= costs.plausible)
    return replace(site, options=tuple(kept))


def _confusable(was: Tile, now: Tile | None, at_its_place: bool) -> bool:
    """An ink is misread more often than a numeral, and a joker looks like neither."""
    if now is None:
        return at_its_place
    return now != was and (now.number == was.number or (at_its_place and now.colour is was.colour))

"""Which tile is which, once each site has been given a face."""

import math
from collections.abc import Mapping, Sequence

import numpy as np

from scoring import Tile
from scoring.record.layout import Place, Placed
from vision.table.belief import Option, Site
from vision.table.places import distances, pairs_within

Lying = Mapping[int, tuple[Place, Tile | None]]


def nearest_alike(these: Lying, those: Lying, within: float = math.inf) -> dict[int, int]:
    """Pairs the keys of tiles that have the same face, the nearest first. `within` is in tile widths."""
    apart = distances(*([place for place, _ in some.values()] for some in (these, those)))
    alike = [[face == other for _, other in those.values()] for _, face in these.values()]
    pairs = pairs_within(np.where(np.reshape(alike, apart.shape), apart, np.inf), within)
    return {list(these)[this]: list(those)[that] for this, that in pairs.items()}


def identify(sites: Sequence[Site], chosen: Sequence[Option]) -> dict[int, Placed]:
    """The accepted tile at each site that has one, by the site's index: it stayed, was misread, or moved."""
    left = {site.accepted.id: (site.place, site.accepted) for site in sites if site.accepted}
    found: dict[int, Placed] = {}
    for at, (site, option) in enumerate(zip(sites, chosen, strict=True)):
        if site.accepted and site.accepted.tile == option.face:
            found[at] = left.pop(site.accepted.id)[1]
    for at, option in enumerate(chosen):
        if option.mends in left:
            found[at] = left.pop(option.mends)[1]
    new = {at: (sites[at].place, one.face) for at, one in enumerate(chosen) if one.face and at not in found}
    new = {at: lying for at, lying in new.items() if not _old_discard(sites[at], lying[1])}
    moved = nearest_alike(new, {key: (place, placed.tile) for key, (place, placed) in left.items()})
    return found | {at: left[key][1] for at, key in moved.items()}


def _old_discard(site: Site, face: Tile | None) -> bool:
    return site.piled and site.prior is not None and site.prior.held == face

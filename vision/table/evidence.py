"""What one picture says of each place, as a cost for every face and for no tile at all."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from scoring.record.layout import Place
from scoring.tiles import FACES, JOKER
from vision.arrays import Chances, Floats
from vision.table.belief import Site
from vision.table.costs import Costs
from vision.table.places import OVERLAPPING, pair_off
from vision.tiles.inks import InkReference
from vision.tiles.observation import CONFIDENT, NOTHING, Cover, Ground, Reading, SeenTile

PLAINLY_A_TILE = 0.8  # chosen: the ground's chance where the finder has missed one; it is half beside a row
_PLAIN = 0.99  # chosen: neither an ink's reference nor a second look's silence turns a tile this sure
_NEVER = 1e-6  # the least chance of anything; it only keeps the logarithms finite
_FIRST_SHARE = 0.15  # chosen: the weight of a quick reading beside a close one
_COLOUR_OF = np.array([face.colour for face in FACES])
_SAME_COLOUR = _COLOUR_OF[:, None] == _COLOUR_OF


def cost(chances: Floats) -> Floats:
    return np.asarray(-np.log(np.maximum(chances, _NEVER)), np.float64)


def under(ground: Ground, places: Sequence[Place]) -> Chances:
    """What covers the middle of each place. The map is coarse, and a neighbour shows at a place's rim."""
    return ground.at_each([Place(at.x, at.y, at.width / 2, at.height / 2, at.angle) for at in places])


def of_seen(seen: Sequence[SeenTile], before: Sequence[Site | None], ground: Ground, costs: Costs) -> Floats:
    """`before` holds the site that each was at, if any."""
    inks = (
        _inks_of_the_game(seen, before) if any(one.confidence <= _PLAIN for one in seen) else InkReference()
    )
    chances = [
        inks.weigh(one) if one.chances[NOTHING] < one.confidence <= _PLAIN else one.chances for one in seen
    ]
    whole = np.array([not one.partial for one in seen])
    found = cost(np.array(chances).reshape(-1, NOTHING + 1) - costs.floor * whole[:, None])
    for row, one, site in zip(found, seen, before, strict=True):
        if one.partial:  # half a 13 looks like a 1, but its ink is plain
            alike = np.flatnonzero(_SAME_COLOUR[one.tile.index])
            row[alike] = np.minimum(row[alike], row[one.tile.index] + costs.half_read)
        if site and site.accepted and site.accepted.seen:  # a correction outlasts the camera's mistake
            row[site.accepted.tile.index] = min(row[site.accepted.tile.index], row[site.accepted.seen.index])
    covers = under(ground, [one.place for one in seen])
    against_a_tile = cost(covers[:, [Cover.TILE, Cover.HIDDEN]].sum(axis=1))
    found[:, :NOTHING] += costs.ground * against_a_tile[:, None]
    found[:, JOKER.index] += costs.odd_joker * against_a_tile
    found[:, NOTHING] += costs.ground * cost(1 - covers[:, Cover.TILE])
    return found


def _inks_of_the_game(seen: Sequence[SeenTile], before: Sequence[Site | None]) -> InkReference:
    """Accepted tiles that lie unmoved show how each ink looks in this very light."""
    inks = InkReference()
    for one, site in zip(seen, before, strict=True):
        if site and (was := site.accepted) and not (site.moved or one.partial) and was.confidence > CONFIDENT:
            inks = inks.with_tile(was.tile.colour, one.ink) if one.tile == (was.seen or was.tile) else inks
    return inks


def of_unseen(site: Site, covers: Floats, crowded_out: bool, costs: Costs) -> Floats:
    """A tile that the networks do not find may be hidden or missed. It does not come back unseen."""
    row = np.full(NOTHING + 1, np.inf)
    row[NOTHING] = 0 if crowded_out else costs.ground * cost(1 - covers[Cover.TILE])
    if (face := site.accepted.tile if site.accepted else site.face) and not crowded_out:
        unseen = covers[Cover.HIDDEN] + covers[Cover.TILE] ** costs.missed + covers[Cover.BACK] * site.piled
        row[face.index] = max(costs.bare * float(cost(unseen)), site.cost_of(face))
    return row


def merged(quick: Reading, close: Reading) -> Reading:
    """Two readings of one picture as one. Chances are averaged, as both make the same mistakes.

    The close one has looked wherever the quick one was in doubt, so there its silence counts too.
    """
    first, later = [*quick.tiles, *quick.faint], [*close.tiles, *close.faint]
    pairs = pair_off([one.place for one in first], [one.place for one in later], OVERLAPPING)
    tiles = [one for at, one in enumerate(later) if at not in pairs.values()]
    for at, one in enumerate(first):
        unfound = one if one.confidence > _PLAIN else replace(one, chances=np.eye(NOTHING + 1)[NOTHING])
        other = later[pairs[at]] if at in pairs else unfound
        share = _FIRST_SHARE * one.confidence
        chances = share * one.chances + (1 - share) * other.chances
        tiles.append(replace(SeenTile.of(other.place, chances, other.cut, other.covered), ink=other.ink))
    there = tuple(one for one in tiles if one.chances[NOTHING] < 0.5)
    return replace(quick, tiles=there, faint=tuple(one for one in tiles if one not in there))

"""Updates the belief by one observation: each old tile has stayed, moved, gone or been hidden, or is new."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import compress

import numpy as np

from scoring.tiles import FACES
from vision.arrays import Floats
from vision.table import evidence
from vision.table.aside import Area, Sorted, not_cleared, sort_out
from vision.table.belief import NO_ID, Belief, Option, Site
from vision.table.costs import FITTED, Costs
from vision.table.identities import identify, nearest_alike
from vision.table.occluders import new_occluders, still_static
from vision.table.places import (
    NEARBY,
    OVERLAPPING,
    SAME_PLACE,
    Points,
    Shift,
    near,
    no_points,
    overlaps,
    pair_off,
)
from vision.table.priors import with_priors
from vision.table.revisions import with_revisions
from vision.tiles.observation import CONFIDENT, NOTHING, Cover, Ground, Reading, SeenTile


@dataclass(frozen=True, slots=True)
class Observation:
    reading: Reading
    shift: Shift = field(default_factory=Shift)  # how the whole table has moved in the picture since the last
    area: Area | None = None  # the play area, if it is less than the picture
    all_in_play: bool = False  # even tiles that stand on a rack
    untouched: Points = field(
        default_factory=no_points
    )  # hidden cells that no hand has been at since the last


def update(belief: Belief, observation: Observation, costs: Costs = FITTED) -> Belief:
    """Chances are never multiplied from one observation to the next, since frames share their errors."""
    reading = observation.reading
    if reading.flaw:
        return replace(belief, flaw=reading.flaw)
    belief = belief.shifted(observation.shift) if observation.shift != Shift() else belief
    ground = reading.ground or Ground.bare(reading.size, max(reading.size))
    tiles = sort_out(reading, ground, belief, observation.area)
    tiles = Sorted([*reading.tiles, *reading.faint], (), ()) if observation.all_in_play else tiles
    sites, pictured = _by_place(belief, tiles.in_play, reading, ground, costs)
    sites, pictured = _with_words(belief, sites, pictured)
    weighed = zip(sites, with_priors(sites, pictured, belief.given.rules, costs), strict=True)
    sites = [_with_options(site, row, costs) for site, row in weighed]
    sites = _followed(with_revisions(sites, costs))
    static = still_static(
        belief.static, observation.untouched, None if belief.flaw else belief.ground, ground
    )
    return replace(
        _numbered(belief, sites, in_hand=any(one.at_edge for one in new_occluders(static, ground))),
        leftovers=not_cleared(belief.leftovers, reading, ground),
        aside=tiles.aside,
        strays=tiles.strays,
        racks=tiles.racks,
        ground=ground,
        static=static,
        flaw=None,
    )


def _by_place(
    belief: Belief, seen: Sequence[SeenTile], reading: Reading, ground: Ground, costs: Costs
) -> tuple[list[Site], Floats]:
    """The sites that are seen and those of tiles that are not, with what the picture says of each.

    They keep their last options for now, and a new one has none.
    """
    places = [one.place for one in seen]
    occupied = [site for site in belief.sites if site.seen or site.possible or site.mark]
    pairs = pair_off(places, [site.place for site in occupied])
    before = [occupied[pairs[at]] if at in pairs else None for at in range(len(seen))]
    sites = [
        replace(site, place=one.place, seen=one, hidden=False, settled=False, looked=_looked(site))
        if site
        else Site(NO_ID, one.place, (), one)
        for one, site in zip(seen, before, strict=True)
    ]
    found = set(before)
    unseen = [
        site for site in belief.sites if site not in found and (site.accepted or site.possible or site.mark)
    ]
    empty = [site.place for site in unseen]
    covers = evidence.under(ground, empty)
    crowded = np.asarray(overlaps(empty, [one.place for one in reading.tiles]).any(axis=1))
    rows = [evidence.of_unseen(*some, costs) for some in zip(unseen, covers, crowded, strict=True)]
    sites += [
        replace(site, seen=None, hidden=bool(cover[Cover.TILE] < 0.5), settled=False, looked=_looked(site))
        for site, cover in zip(unseen, covers, strict=True)
    ]
    return sites, np.vstack([evidence.of_seen(seen, before, ground, costs), *rows])


def _looked(site: Site) -> SeenTile | None:
    itself = site.accepted is not None and site.accepted.tile == site.face
    return site.seen if itself and site.seen and not site.seen.partial else site.looked


def _with_words(belief: Belief, sites: list[Site], pictured: Floats) -> tuple[list[Site], Floats]:
    """A person's word is an observation that leaves no doubt, also where the picture shows nothing."""
    for place, face in belief.given.words:
        if (at := pair_off([place], [site.place for site in sites], OVERLAPPING).get(0)) is None:
            at, sites = len(sites), [*sites, Site(NO_ID, place, ())]
            pictured = np.vstack([pictured, np.zeros(NOTHING + 1)])
        sites[at], pictured[at] = replace(sites[at], settled=True), np.inf
        pictured[at, face.index if face else NOTHING] = 0
    return sites, pictured


def _with_options(site: Site, row: Floats, costs: Costs) -> Site:
    """It is the same tile as before for as long as its old face is plausible."""
    row = row - row.min()
    found = sorted((row[at], at) for at in np.flatnonzero(row <= costs.plausible).tolist())
    options = tuple(Option(float(more), None if at == NOTHING else FACES[at]) for more, at in found)
    same = any(option.face == site.possible for option in options if option.face)
    whole = (site.seen is not None and not site.seen.partial and site.seen.confidence > CONFIDENT) or (
        same and site.whole
    )
    return replace(site, id=site.id if same else NO_ID, options=options, whole=whole)


def _followed(sites: list[Site]) -> list[Site]:
    """An accepted tile that has turned up elsewhere is looked for there from now on."""
    found = identify(sites, [site.options[0] for site in sites])
    # One that was taken to have moved had a twin, if its face shows again where it was accepted.
    homes = {at: (placed.place, placed.tile) for at, placed in found.items() if sites[at].moved}
    free = {at: (site.place, site.face) for at, site in enumerate(sites) if at not in found}
    for at, home in nearest_alike(homes, free, SAME_PLACE).items():
        found[home] = found.pop(at)
    moved = {at: placed for at, placed in found.items() if placed is not sites[at].accepted}
    away, followed, ousted = {placed.id for placed in moved.values()}, [], []
    for at, site in enumerate(sites):
        left = site.accepted if site.accepted and site.accepted.id not in away else None
        if at in moved:
            ousted += [Site(NO_ID, site.place, (Option(0, None),), accepted=left)] if left else []
            followed.append(replace(site, accepted=moved[at], moved=True, looked=None))
        else:
            followed.append(site if left is site.accepted else replace(site, accepted=None, looked=None))
    return [
        site
        for site in (*followed, *ousted)
        if site.seen or site.accepted or site.possible or site.settled or site.mark
    ]


def _numbered(belief: Belief, sites: list[Site], *, in_hand: bool) -> Belief:
    """A tile that is not yet accepted keeps its id when it moves, and a discard while another covers it.

    So does one that has gone while a hand is over the table, as it may be `in_hand`.
    """
    held = {site.id for site in sites if site.face or site.seen}
    lost = [site for site in (*belief.sites, *belief.lifted) if site.new and site.id not in (NO_ID, *held)]
    nameless = {at: (site.place, site.face) for at, site in enumerate(sites) if site.new and site.id == NO_ID}
    ids = nearest_alike(nameless, {site.id: (site.place, site.face) for site in belief.buried}, NEARBY)
    nameless = {at: lying for at, lying in nameless.items() if at not in ids}
    ids |= nearest_alike(nameless, {site.id: (site.place, site.face) for site in lost})
    sites = [replace(site, id=NO_ID) if site.id in ids.values() else site for site in sites]
    held, next_id = {site.id for site in sites}, belief.next_id
    lost = [site for site in lost if site.id not in held]
    for at, site in sorted(enumerate(sites), key=lambda pair: not pair[1].new):
        own = (None, site.accepted.tile if site.accepted else None)
        if site.id == NO_ID and at not in ids and any(option.face not in own for option in site.options):
            ids[at], next_id = next_id, next_id + 1
    under = [site for site in dict.fromkeys((*belief.buried, *lost)) if site.id not in ids.values()]
    covered = near([site.place for site in under], [site.place for site in sites if site.new], NEARBY)
    return replace(
        belief,
        sites=tuple(replace(site, id=ids[at]) if at in ids else site for at, site in enumerate(sites)),
        next_id=next_id,
        lifted=tuple(site for site in lost if in_hand and site.id not in ids.values()),
        buried=tuple(compress(under, covered)) if belief.given.rules.discards else (),
    )

"""Which of the tiles in view are a rack that has just been laid out."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from scoring import Rules
from scoring.record.layout import Placed
from scoring.words.message import Message
from vision.table.belief import Belief, Site
from vision.table.chains import find_chains
from vision.table.costs import Costs
from vision.table.identities import nearest_alike
from vision.table.places import NEARBY, pair_off
from vision.table.rows import best_groupings, spans
from vision.verdict.assessment import Doubt, RackAssessment, RackQuestion
from vision.verdict.doubts import WHOLE_PICTURE, which_of

_LEFT_WHEN_SWEPT = 0.3  # chosen: of the known tiles, fewer than this share lie in place on a swept table


def weigh_rack(belief: Belief, question: RackQuestion, costs: Costs) -> RackAssessment:
    """Known tiles may stay, be pushed aside or be swept away. Whatever else the belief holds is the rack."""
    if belief.flaw:
        return RackAssessment((), question.known, (Doubt(WHOLE_PICTURE, (), belief.flaw),))
    sites, rules = [site for site in belief.sites if site.seen or site.settled], question.rules
    pairs = pair_off([site.place for site in sites], [placed.place for placed in question.known])
    in_place = {sites[at]: question.known[was] for at, was in pairs.items()}
    old = {site: placed for site, placed in in_place.items() if _could_be(site, placed)}
    swept = len(old) < _LEFT_WHEN_SWEPT * len(question.known)
    old |= _pushed_aside(sites, old, question, swept)
    if not swept or rules.discards:  # the piles stay when the melds are swept away
        old |= _jostled(sites, old, question.known)
    if not swept:
        old |= {site: one for site, one in in_place.items() if site not in old and one not in old.values()}
    fresh = [site for site in sites if site not in old]
    rack = tuple(_placed(site) for site in fresh if site.face)
    doubts = [
        which_of(one.place, [option.face for option in one.options])
        for one in fresh
        if _unclear(one, rules, costs)
    ]
    if not swept:
        doubts += _scattered(rack, [one for one in question.known if one not in old.values()], rules)
    return RackAssessment(
        rack, tuple(replace(one, place=site.place) for site, one in old.items()), tuple(doubts)
    )


def _placed(site: Site) -> Placed:
    assert site.face is not None
    confidence = (
        round(float(site.seen.chances[site.face.index]), 4) if site.seen and not site.settled else 1.0
    )
    return Placed(site.id, site.face, site.place, site.face, confidence)


def _could_be(site: Site, placed: Placed) -> bool:
    return any(option.face in (placed.tile, placed.seen or placed.tile) for option in site.options)


def _unclear(site: Site, rules: Rules, costs: Costs) -> bool:
    """A doubt of colour mostly changes no score."""
    close = (option.face for option in site.options if option.cost < costs.clear_rack)
    return len({face and rules.value([face]) for face in close}) > 1


def _pushed_aside(
    sites: Sequence[Site], old: dict[Site, Placed], question: RackQuestion, swept: bool
) -> dict[Site, Placed]:
    """People make room for their rack: a meld that turns up whole somewhere else is still that meld."""
    loose = [site for site in sites if site not in old and site.face]
    lines = [[loose[at] for at in chain.tiles] for chain in find_chains([site.place for site in loose])]
    melds = _melds([one for one in question.known if one not in old.values()], question.rules)
    found: dict[Site, Placed] = {}
    turned_up = 0
    for meld in melds:
        parts = (line[at : at + len(meld)] for line in lines for at in range(len(line) - len(meld) + 1))
        for pairs in (dict(zip(part, way, strict=True)) for part in parts for way in (meld, meld[::-1])):
            if all(site not in found and _could_be(site, placed) for site, placed in pairs.items()):
                found, turned_up = found | pairs, turned_up + 1
                break
    return {} if swept and turned_up == 1 < len(melds) else found  # a rack may hold one swept meld's twin


def _jostled(sites: Sequence[Site], old: dict[Site, Placed], known: Sequence[Placed]) -> dict[Site, Placed]:
    loose = {at: (site.place, site.face) for at, site in enumerate(sites) if site not in old}
    gone = {at: (one.place, one.seen or one.tile) for at, one in enumerate(known) if one not in old.values()}
    return {sites[at]: known[was] for at, was in nearest_alike(loose, gone, NEARBY).items()}


def _scattered(rack: Sequence[Placed], gone: list[Placed], rules: Rules) -> Iterator[Doubt]:
    """A meld that has gone from the table, and whose tiles are all in the rack, may only have been pushed."""
    faces = Counter(placed.tile for placed in rack)
    for meld in _melds(gone, rules):
        if Counter(row := tuple(placed.tile for placed in meld)) <= faces:
            first = next(placed for placed in rack if placed.tile == row[0])
            yield Doubt(first.place, (first.tile, None), Message("doubt.rack_or_table", row=row))
            return


def _melds(tiles: list[Placed], rules: Rules) -> list[list[Placed]]:
    rows = []
    for chain in find_chains([placed.place for placed in tiles]):
        line = [tiles[at] for at in chain.tiles]
        cuts = best_groupings(tuple(placed.tile for placed in line), chain.gaps, rules)[0]
        rows += [line[start:end] for start, end in spans(cuts) if end - start >= rules.shortest_row]
    return sorted(rows, key=len, reverse=True)

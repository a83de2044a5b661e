"""The step between the belief and a verdict.

A foul is called only if every plausible reading is a foul, and a table is accepted only if the likeliest
reading is legal and clear. The rules choose among readings that the picture leaves open, and never overrule
one that it settles.
"""

from collections.abc import Sequence
from itertools import islice

from vision.table.belief import Belief, Site
from vision.table.chains import WIDEST_GAP
from vision.table.costs import FITTED, Costs
from vision.table.places import near
from vision.verdict import doubts as ask
from vision.verdict.assessment import Assessment, Doubt, TurnQuestion
from vision.verdict.occlusion import in_the_way
from vision.verdict.proposal import Proposal, propose
from vision.verdict.readings import Chosen, rivals

_MOST_READINGS = 48  # bounds the work; a search that needs more is unsure


def weigh(belief: Belief, question: TurnQuestion, costs: Costs = FITTED) -> Assessment:
    if belief.flaw:
        return ask.unfit_picture(belief.flaw, question)
    best = propose(belief, tuple(site.options[0] for site in belief.sites), question)
    if best.legal:
        unclear = _rivals_of_legal(best, belief, question, costs)
    else:
        best, unclear = _legal_rival(best, belief, question, costs)
    found, hidden = best.arrangement, in_the_way(best, belief)
    by_place: dict[object, Doubt] = {}
    for doubt in (*hidden, *ask.about_the_table(best, belief, question), *unclear):
        by_place.setdefault(doubt.place, doubt)
    doubts = tuple(by_place.values())
    return Assessment(
        found.table,
        found.verdict,
        doubts,
        best.revisions,
        found.hints,
        best.missing,
        bool(hidden),
        found.lone,
    )


def _open(sites: Sequence[Site]) -> set[Site]:
    """A hidden tile is taken to be there, and is asked about for being hidden."""
    return {site for site in sites if len(site.options) > 1 and not (site.hidden and site.face)}


def _rivals_of_legal(best: Proposal, belief: Belief, question: TurnQuestion, costs: Costs) -> list[Doubt]:
    doubts: list[Doubt] = []
    for tried, (chosen, cost) in enumerate(rivals(belief.sites, _open(belief.sites))):
        if cost > costs.clear:
            break
        if tried == _MOST_READINGS:
            return doubts or _differences(best.chosen, chosen, belief)
        rival = propose(belief, chosen, question)
        if not rival.legal or rival.laid != best.laid:
            doubts += _differences(best.chosen, chosen, belief)
    return doubts


def _legal_rival(
    foul: Proposal, belief: Belief, question: TurnQuestion, costs: Costs
) -> tuple[Proposal, list[Doubt]]:
    involved = _involved(foul, belief)
    readings = rivals(belief.sites, involved)
    for chosen, cost in islice(readings, _MOST_READINGS):
        if (rival := propose(belief, chosen, question)).legal:
            return rival if cost < costs.cheating else foul, _differences(foul.chosen, chosen, belief)
    if next(readings, None) is None:
        return foul, []
    return foul, [
        ask.which(
            min((one for one in belief.sites if one in involved), key=lambda one: one.options[1].cost), belief
        )
    ]


def _involved(foul: Proposal, belief: Belief) -> set[Site]:
    """The sites that could mend a foul: not tiles that lie in peace, nor specks far from any change."""
    faulty = {one.row for one in foul.arrangement.verdict.fouls}
    rows = [[foul.sites[placed.id] for placed in row] for row in foul.arrangement.table]
    changed = [
        site
        for at, row in enumerate(rows)
        if at in faulty or any(site.new or site.moved for site in row)
        for site in row
    ]
    empty = [site for site in belief.sites if site.face is None]
    close = near([site.place for site in empty], [site.place for site in changed], 1 + WIDEST_GAP)
    anywhere = bool(foul.missing) or None in faulty
    return _open([*changed, *(site for site, by in zip(empty, close, strict=True) if by or anywhere)])


def _differences(one: Chosen, other: Chosen, belief: Belief) -> list[Doubt]:
    """Nobody is asked again about a site that they have spoken for."""
    pairs = zip(belief.sites, one, other, strict=True)
    return [ask.which(site, belief) for site, a, b in pairs if a != b and not site.settled]

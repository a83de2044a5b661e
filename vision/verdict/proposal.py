"""One reading of the table, with its tiles named, put into rows and judged."""

from collections import Counter
from dataclasses import dataclass, replace

from scoring import Outcome, Tile
from scoring.record.layout import Placed, mended
from vision.table.belief import Belief, Site
from vision.table.identities import identify
from vision.verdict.arranging import Arrangement, arrange
from vision.verdict.assessment import Revision, TurnQuestion
from vision.verdict.readings import Chosen


@dataclass(frozen=True, slots=True)
class Proposal:
    chosen: Chosen
    arrangement: Arrangement
    sites: dict[int, Site]  # of its tiles, by id
    revisions: tuple[Revision, ...]
    missing: tuple[Placed, ...]

    @property
    def legal(self) -> bool:
        return self.arrangement.verdict.outcome is not Outcome.FOUL

    @property
    def laid(self) -> tuple[Counter[Tile], Counter[Tile]]:
        """All that the players could dispute in a legal turn: the tiles played, and the piles."""
        found = self.arrangement
        return Counter(found.verdict.played), Counter(placed.tile for placed in found.lone)


def propose(belief: Belief, chosen: Chosen, question: TurnQuestion) -> Proposal:
    accepted = identify(belief.sites, chosen)
    tiles, sites, revisions = [], {}, []
    for at, (site, option) in enumerate(zip(belief.sites, chosen, strict=True)):
        was = accepted.get(at)
        if was and was.tile != option.face:
            revisions.append(Revision(was.id, option.face))
        if option.face:
            tiles.append(_placed(site, option.face, was))
            sites[tiles[-1].id] = site
    kept = {placed.id for placed in accepted.values()}
    gone = (site for site in belief.sites if site.accepted and site.accepted.id not in kept)
    missing = tuple(replace(site.accepted, place=site.place) for site in gone if site.accepted)
    before = mended(question.table, {revision.id: revision.tile for revision in revisions})
    piled = {number for number, site in sites.items() if site.piled}
    return Proposal(chosen, arrange(tiles, before, question, piled), sites, tuple(revisions), missing)


def _placed(site: Site, face: Tile, was: Placed | None) -> Placed:
    """Only a person's word is kept as a correction. A face chosen otherwise stays open to revision."""
    number, seen = was.id if was else site.id, site.seen
    if site.settled:
        return Placed(number, face, site.place, seen.tile if seen else face)
    earlier = was if was and was.tile == face else Placed(number, face, site.place, face, 0.0)
    if seen is None:
        return replace(earlier, place=site.place, hidden=site.hidden)
    confidence = max(round(float(seen.chances[face.index]), 4), earlier.confidence)
    return Placed(number, face, site.place, earlier.seen, confidence)

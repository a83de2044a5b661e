"""The questions that are put to the players about tiles that are in view, or should be."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from scoring import Outcome, Tile, Verdict
from scoring.record.layout import Place
from scoring.tiles import FACES
from scoring.turn.melds import is_legal_row
from scoring.words.message import Message
from vision.arrays import Chances
from vision.table.belief import Belief, Site
from vision.table.places import OVERLAPPING, near
from vision.tiles.observation import NOTHING
from vision.verdict.assessment import Assessment, Doubt, TurnQuestion
from vision.verdict.proposal import Proposal

WHOLE_PICTURE = Place(0, 0, 1, 1, 0)  # the place of a doubt that points at nothing
_MOST_CHOICES = 4  # what fits on a phone
MOST_TAKEN = 5  # chosen: nobody pockets more tiles than this in one turn


def which_of(place: Place, choices: Sequence[Tile | None]) -> Doubt:
    shown = tuple(dict.fromkeys(choices))[:_MOST_CHOICES]
    names = tuple(tile or Message("doubt.no_tile") for tile in shown)
    words = tuple(Message("doubt.choice", choice=name) for name in names)
    return Doubt(place, shown, Message("doubt.which", choices=words))


def which(site: Site, belief: Belief) -> Doubt:
    choices, mended = [option.face for option in site.options], {option.mends for option in site.options}
    was = next((placed for placed in belief.given.tiles if placed.id in mended), site.accepted)
    if was and site.seen is None:
        return Doubt(site.place, (None, was.tile), Message("doubt.cannot_find", tile=was.tile))
    if was and was.id in mended and site.face:
        message = Message("doubt.taken_for", tile=site.face, earlier=was.tile)
        return Doubt(site.place, (site.face, was.tile), message)
    return which_of(site.place, choices)


def unfit_picture(flaw: str, question: TurnQuestion) -> Assessment:
    """The table is taken to be as it was."""
    return Assessment(
        question.table, Verdict(Outcome.DREW), (Doubt(WHOLE_PICTURE, (), flaw),), obstructed=True, flawed=True
    )


def about_the_table(found: Proposal, belief: Belief, question: TurnQuestion) -> Iterator[Doubt]:
    """What is too odd to go by, however clear each tile is."""
    said = [place for place, _ in belief.given.words]
    for row in belief.strays:
        if not near([one.place for one in row], said, OVERLAPPING).any():
            yield Doubt(
                row[0].place, (None,), Message("doubt.move_it_in", row=tuple(one.tile for one in row))
            )
    if len(found.missing) > MOST_TAKEN and not said:
        first = found.missing[0]
        yield Doubt(first.place, (first.tile, None), Message("doubt.many_gone", count=len(found.missing)))
    yield from _spoilt_melds(found, belief, question)
    yield from _spare_copies(found, belief)


def _spoilt_melds(found: Proposal, belief: Belief, question: TurnQuestion) -> Iterator[Doubt]:
    """A misreading whose mending spoils a meld would have hidden a foul, so it is never mended unasked."""
    for revision in found.revisions:
        row = next(row for row in question.table if any(placed.id == revision.id for placed in row))
        mended = [
            tile for placed in row if (tile := revision.tile if placed.id == revision.id else placed.tile)
        ]
        site = found.sites.get(revision.id)
        spoils = is_legal_row([one.tile for one in row], question.rules) and not is_legal_row(
            mended, question.rules
        )
        if spoils and site and not site.settled:
            yield which(site, belief)


def _spare_copies(found: Proposal, belief: Belief) -> Iterator[Doubt]:
    """More copies than the set has is a misreading, and never a foul."""
    for tile, count in Counter(placed.tile for row in found.arrangement.table for placed in row).items():
        if count > belief.given.rules.copies_of(tile) and tile in found.arrangement.verdict.played:
            copies = [site for site in found.sites.values() if site.face == tile and not site.settled]
            if seen := [(not site.new, site.seen.confidence, site.seen) for site in copies if site.seen]:
                least = min(seen, key=lambda one: one[:2])[2]
                message = Message("doubt.too_many", copies=count, tile=tile)
                yield Doubt(least.place, likeliest(least.chances), message)


def likeliest(chances: Chances) -> tuple[Tile | None, ...]:
    order = np.argsort(-chances)[:_MOST_CHOICES].tolist()
    return tuple(None if at == NOTHING else FACES[at] for at in order)

"""What the lone face-up tiles say in a game with a discard: whose pile each tops, and what was taken.

A pile is wherever its player last discarded.
"""

from collections.abc import Sequence
from typing import Literal

from device.referee.following.scene import apart, lies_among
from scoring import Rules
from scoring.record.deal import Deal
from scoring.record.layout import Placed

PILE_RADIUS = 2.0  # tile widths; a tile dropped further off than this no longer overlaps the pile


def pile_under(deal: Deal, tile: Placed) -> int | None:
    """The seat on whose pile it lies."""
    seat = min(deal.spots, key=lambda seat: apart(tile, deal.spots[seat]), default=None)
    return seat if seat is not None and apart(tile, deal.spots[seat]) < PILE_RADIUS else None


def is_known(deal: Deal, tile: Placed) -> bool:
    """Whether it is the turned tile or a pile's top, or was uncovered by taking the discard on offer."""
    if deal.turned and deal.turned.placed and _same(tile, [deal.turned.placed]):
        return True
    return any(_same(tile, pile[-1 - (seat == deal.on_offer) :]) for seat, pile in deal.piles.items())


def what_was_taken(deal: Deal, lone: Sequence[Placed], rules: Rules) -> Literal["pool", "discard", "trump"]:
    trump = deal.turned.placed if deal.turned and rules.turned_tile == "trump" else None
    if trump and not _same(trump, lone):
        return "trump"
    if deal.on_offer is None or not deal.offered or _same(deal.offered, lone):
        return "pool"
    beneath = deal.piles[deal.on_offer][-2:-1]
    if beneath:  # taking the top one shows the next
        return "discard" if _same(beneath[0], lone) else "pool"
    return "pool" if any(pile_under(deal, tile) == deal.on_offer for tile in lone) else "discard"


def _same(tile: Placed, others: Sequence[Placed]) -> bool:
    return any(tile.id == other.id for other in others) or lies_among(tile, others, PILE_RADIUS)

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
    if deal.turned and deal.turned.placed and is_among(tile, [deal.turned.placed]):
        return True
    return any(is_among(tile, pile[-1 - (seat == deal.on_offer) :]) for seat, pile in deal.piles.items())


def off_the_piles(deal: Deal, lone: Sequence[Placed], earlier: Sequence[Placed]) -> list[Placed]:
    """Those that lie on no pile, and are none of the `earlier` ones."""
    new = (tile for tile in lone if not (is_known(deal, tile) or is_among(tile, earlier)))
    return [tile for tile in new if pile_under(deal, tile) is None]


def what_was_taken(deal: Deal, lone: Sequence[Placed], rules: Rules) -> Literal["pool", "discard", "trump"]:
    trump = deal.turned.placed if deal.turned and rules.turned_tile == "trump" else None
    if trump and not is_among(trump, lone):
        return "trump"
    if deal.on_offer is None or not deal.offered or is_among(deal.offered, lone):
        return "pool"
    beneath = deal.piles[deal.on_offer][-2:-1]
    if beneath:  # taking the top one shows the next
        return "discard" if is_among(beneath[0], lone) else "pool"
    return "pool" if any(pile_under(deal, tile) == deal.on_offer for tile in lone) else "discard"


def is_among(tile: Placed, others: Sequence[Placed]) -> bool:
    """By its id, or by its face anywhere on the same pile."""
    return any(tile.id == other.id for other in others) or lies_among(tile, others, PILE_RADIUS)

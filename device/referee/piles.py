"""What the lone face-up tiles say in a game with a discard: who has discarded, and what was taken.

A pile is wherever its player last discarded. Tiles are known by place and face as well as by id, since the
camera gives new ids after a restart.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from scoring.record.game import Game
from scoring.record.layout import Placed

PILE_RADIUS = 2.0  # tile widths; a tile dropped further off than this no longer overlaps the pile


@dataclass(frozen=True, slots=True)
class Piles:
    discards: Mapping[int, Placed]  # by seat, a top tile that the record does not have
    loose: tuple[Placed, ...]  # new tiles that lie alone and on no pile, the earliest first
    took: Literal["pool", "discard", "trump"]


def read_piles(game: Game, lone: Sequence[Placed]) -> Piles:
    deal = game.deal
    turned = deal.turned.placed if deal.turned else None
    recorded = [placed for pile in deal.piles.values() for placed in pile]
    tops: dict[int, Placed] = {}
    loose = []
    others = [placed for placed in lone if not (turned and _same(placed, turned))]
    for placed in sorted(others, key=lambda placed: placed.id):
        seat = min(deal.spots, key=lambda seat: _apart(placed, deal.spots[seat]), default=None)
        if seat is not None and _apart(placed, deal.spots[seat]) < PILE_RADIUS:
            tops[seat] = placed
        elif not any(_same(placed, old) for old in recorded):
            loose.append(placed)
    discards = {
        seat: top for seat, top in tops.items() if _is_new(top, deal.piles[seat], taken=seat == deal.on_offer)
    }
    took: Literal["pool", "discard", "trump"] = "pool"
    if turned and game.rules.turned_tile == "trump" and len(others) == len(lone):
        took = "trump"
    elif deal.on_offer is not None and deal.on_offer not in discards and (offered := deal.offered):
        top = tops.get(deal.on_offer)
        took = "pool" if top and _same(top, offered) else "discard"
    return Piles(discards, tuple(loose), took)


def _is_new(top: Placed, pile: Sequence[Placed], *, taken: bool) -> bool:
    """`taken` says that the pile's last tile may have gone, and uncovered the one below."""
    return not any(top.id == old.id for old in pile) and all(
        top.tile != old.tile for old in pile[-1 - taken :]
    )


def _same(one: Placed, other: Placed) -> bool:
    return one.id == other.id or (one.tile == other.tile and _apart(one, other) < PILE_RADIUS)


def _apart(one: Placed, other: Placed) -> float:
    return abs(complex(one.place.x - other.place.x, one.place.y - other.place.y)) / one.place.width

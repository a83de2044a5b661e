"""What the lone face-up tiles say in a game with a discard: who has discarded, and what was taken.

A pile is wherever its player last discarded. Tiles are known by place and face as well as by id, since the
camera gives new ids after a restart.
"""

from collections.abc import Container, Iterator, Mapping, Sequence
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
    overdue: Mapping[int, Placed]  # like `discards`, but no turn since can have put them there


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
    changed = {
        seat: top for seat, top in tops.items() if _is_new(top, deal.piles[seat], taken=seat == deal.on_offer)
    }
    discards = {seat: changed[seat] for seat in _in_turn(game, changed)}
    took: Literal["pool", "discard", "trump"] = "pool"
    if turned and game.rules.turned_tile == "trump" and len(others) == len(lone):
        took = "trump"
    elif deal.on_offer is not None and deal.on_offer not in changed and (offered := deal.offered):
        top = tops.get(deal.on_offer)
        unseen = top is None and len(deal.piles[deal.on_offer]) > 1  # taking one would have shown the next
        took = "pool" if unseen or (top and _same(top, offered)) else "discard"
    overdue = {seat: top for seat, top in changed.items() if seat not in discards}
    return Piles(discards, tuple(loose), took, overdue)


def _in_turn(game: Game, changed: Container[int]) -> Iterator[int]:
    """The seats whose new tops the turns from now on can have put there.

    Each turn leaves a discard, unless the next takes it. A player whose last discard was not seen is not
    taken to have had a turn, if nobody before has.
    """
    seat, skipped, anyone = game.to_play, 0, False
    unseen = {turn.seat: not (turn.discarding and turn.discarding.discard) for turn in game.turns}
    for _ in game.playing:
        if seat in changed and (anyone or seat == game.to_play or not unseen.get(seat)):
            skipped, anyone = 0, True
            yield seat
        elif seat in game.deal.spots and (skipped := skipped + 1) > 1:
            return
        seat = game.after(seat)


def _is_new(top: Placed, pile: Sequence[Placed], *, taken: bool) -> bool:
    """`taken` says that the pile's last tile may have gone, and uncovered the one below."""
    return all(top.id != old.id and top.tile != old.tile for old in pile[-1 - taken :])


def _same(one: Placed, other: Placed) -> bool:
    return one.id == other.id or (one.tile == other.tile and _apart(one, other) < PILE_RADIUS)


def _apart(one: Placed, other: Placed) -> float:
    return abs(complex(one.place.x - other.place.x, one.place.y - other.place.y)) / one.place.width

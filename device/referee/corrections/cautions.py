"""Corrections that look like slips: they are granted, but not without a word."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain

from scoring import Tile
from scoring.record.game import Game
from scoring.record.layout import Layout, by_id
from scoring.record.owners import opening_of
from scoring.record.sheet import way_out
from scoring.turn.meld_faults import why_no_meld
from scoring.turn.melds import is_legal_row
from scoring.words.message import Message


def about_face(game: Game, table: Layout, tile_id: int, face: Tile | None) -> str | None:
    """Whether a meld would be one no longer."""
    for row in table:
        was = [placed.tile for placed in row]
        now = [tile for placed in row if (tile := face if placed.id == tile_id else placed.tile)]
        if now and is_legal_row(was, game.rules) and not is_legal_row(now, game.rules):
            return Message("caution.spoils_meld", why=why_no_meld(now, game.rules))
    return None


def about_gift(game: Game, after: Game, ids: Sequence[int], seat: int) -> str | None:
    """Whether the tiles are too few for the opening that they would be, or too many for the rack."""
    tiles = [placed for at, placed in by_id(game.table).items() if at in ids and game.owners.get(at) != seat]
    name = game.name(seat)
    if seat not in after.opened:
        points, needed = opening_of(tiles, game.table, game.rules), game.rules_for(seat).opening_points
        return Message("caution.too_low", name=name, points=points, needed=needed)
    if after.ended and after.ended.out == seat and game.ended != after.ended:
        return Message("caution.goes_out", name=name)
    return None


def about_rack(game: Game, seat: int, tiles: Sequence[Tile]) -> str | None:
    """Whether the table and the other racks hold so many copies that this rack cannot."""
    others = chain.from_iterable(game.rack(other) or () for other in game.seats if other != seat)
    rules, way = game.rules, way_out(game)
    apart = (None if rules.trump_to_go_out else rules.indicator, way.discard if way else None)
    table = (
        () if rules.shows_hand else (placed.tile for row in game.table for placed in row)
    )  # a hand is a rack
    copies = Counter(chain(tiles, others, table, apart))
    spare = [tile for tile in dict.fromkeys(tiles) if copies[tile] > game.rules.copies_of(tile)]
    return Message("caution.copies", tiles=spare) if spare else None

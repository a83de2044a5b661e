"""In a game with discards, the face-up tiles that are no melds: the indicator, and each player's pile."""

from collections.abc import Container, Sequence

import numpy as np

from scoring import Rules
from scoring.record.layout import Layout, Placed
from scoring.turn.melds import is_legal_row
from vision.table.places import overlaps


def uncovered(tiles: Sequence[Placed], melded: Container[int]) -> list[Placed]:
    """Without the discards that peep out from under later ones, which have higher ids."""
    places, ids = [placed.place for placed in tiles], np.array([placed.id for placed in tiles])
    under = np.asarray((overlaps(places, places) & (ids[:, None] < ids)).any(axis=1))
    return [placed for placed, below in zip(tiles, under, strict=True) if placed.id in melded or not below]


def part_from_piles(
    rows: Layout, melded: Container[int], piled: Container[int], joined: Container[int], rules: Rules
) -> tuple[Layout, tuple[Placed, ...]]:
    """The rows of the table, and the latest tile of each pile. An untidy pile can look like a short row.

    `joined` are the tiles that lie close beside another, where a new one is a misfit and no discard.
    """

    def is_pile(row: Sequence[Placed]) -> bool:
        if any(placed.id in melded for placed in row):
            return False
        earlier = sum(placed.id in piled for placed in row)
        legal = is_legal_row([placed.tile for placed in row], rules)
        alone = len(row) == 1 and row[0].id not in joined
        return alone or (earlier > 0 and (not legal or earlier >= len(row) - 1))

    tops = (max(row, key=lambda placed: placed.id) for row in rows if is_pile(row))
    return tuple(row for row in rows if not is_pile(row)), tuple(tops)

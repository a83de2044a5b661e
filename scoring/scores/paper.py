"""Whether scores written on paper can be a game's: scores and rules in, yes or no out.

The racks that the scores imply are given to `make_sheet`, with each player in turn as the winner.

    >>> from scoring import edition
    >>> could_be_sheet([18, -5, -13], edition("sabra")), could_be_sheet([50, 50], edition("sabra"))
    (True, False)
"""

from collections.abc import Iterator, Sequence
from itertools import combinations, product

from scoring.rules.rule_set import Rules
from scoring.scores.known import PlayerFacts, WayOut
from scoring.scores.sheets import make_sheet
from scoring.tiles import FACES

_Ending = tuple[list[PlayerFacts], str | None, WayOut]


def could_be_sheet(scores: Sequence[int], rules: Rules) -> bool:
    """True also where the scores cannot tell, as tiles laid, penalties or a Hand's price can make any."""
    if rules.scored_by in ("laid", "doubles", "bonus"):
        return True
    rules = rules.with_indicator(FACES[0]) if rules.awaits_indicator else rules
    endings = _shown_hands(len(scores), rules) if rules.shows_hand else _racks(scores, rules)
    sheets = (make_sheet(players, rules, out=out, way_out=way_out) for players, out, way_out in endings)
    return any(sheet and [*sheet.scores.values()] == [*scores] for sheet in sheets)


def _shown_hands(count: int, rules: Rules) -> Iterator[_Ending]:
    names = [*map(str, range(count))]
    ways = [WayOut(discard=tile, pairs=pairs) for tile in (None, rules.wild_tile) for pairs in (False, True)]
    for out, twin, way_out in product([*names, None], [*names, None], ways):
        yield [PlayerFacts(name, twin=name == twin) for name in names], out, way_out


def _racks(scores: Sequence[int], rules: Rules) -> Iterator[_Ending]:
    """One player out, or a blocked game with any winners. Under `racks` a winner's rack is not written."""
    seats = range(len(scores))
    for winners in (chosen for size in seats for chosen in combinations(seats, size + 1)):
        for out in (str(winners[0]), None)[len(winners) > 1 :]:
            players = []
            for seat, score in enumerate(scores):
                won = seat in winners
                total = 0 if won and rules.scoring == "racks" else abs(score)
                players.append(PlayerFacts(str(seat), total=total, count=1 if won else 2, opened=True))
            yield players, out, WayOut()

"""Whether identical tiles can be told apart so that every locked joker was moved by the rules.

A `Claim` says where each old joker went, and whether it was kept or exchanged. It holds only if the right
copies came from the rack, and trying every choice of copies is exponential. But a claim has few needs: each
exchanged joker needs a tile from the rack to free it and two more beside it, and its meld needs to lack
some tile of each old meld. So the needs are bits of an integer, and the faces are taken one at a time,
keeping only the sets of needs met so far that no other set contains.
"""

from collections.abc import Iterable
from functools import cached_property, lru_cache
from itertools import permutations
from typing import NamedTuple

from scoring.rules.rule_set import Rules
from scoring.rules.settings import MOST_JOKERS
from scoring.tiles import JOKER, Table
from scoring.turn.changes import Change
from scoring.turn.melds import is_meld

HELPERS = 2  # tiles from the rack that an exchanged joker must lie with

# Each exchange has three bits. Above them all is a bit for each old meld that a new one must not hold.
_HELPED, _HELPED_TWICE, _FREED = 1, 2, 4
_BITS = 3
_ALL_HELPED = sum(_HELPED << _BITS * joker for joker in range(MOST_JOKERS))
_FIRST_MELD_BIT = 1 << _BITS * MOST_JOKERS
_RACK = -1  # in place of the bits of the old meld that a copy came from


class Exchange(NamedTuple):
    row: int  # where the joker now lies
    freed_by: tuple[int, ...]  # the played faces that it stood for, by index
    rack_jokers: int  # how many of that row's jokers came from the rack


class Claim(NamedTuple):
    """An account of the old jokers. A pair is a row of the old table and a row of the new."""

    kept: frozenset[tuple[int, int]]
    exchanges: tuple[Exchange, ...]
    together: frozenset[tuple[int, int]]  # old melds all of whose jokers went to one row


class Copies:
    """The numbered tiles of one turn."""

    def __init__(self, change: Change, rules: Rules) -> None:
        self._change, self._rules = change, rules
        self._old, self._new = _faces(change.before), _faces(change.after)
        self._played = {tile.index: count for tile, count in change.played.items()}
        self._inside: dict[int, list[int]] = {}
        self._answers: dict[object, bool] = {}

    def allow(self, claim: Claim) -> bool:
        """Whether some way of telling the copies apart bears the claim out."""
        pinned = [(row, face) for meld, row in claim.kept for face in self._old[meld]]
        rows = sorted({exchange.row for exchange in claim.exchanges})
        if len(set(pinned)) < len(pinned) or any(row in rows for _, row in claim.kept):
            return False
        kept = frozenset(meld for meld, _ in claim.kept)
        threats = tuple(
            (meld, row)
            for row in rows
            for meld in self._melds_inside(row)
            if meld not in kept and ((meld, row) in claim.together or JOKER not in self._change.before[meld])
        )
        # Most claims differ only in which joker went where, so what fails for all of them is found once.
        unfreed = tuple(sorted({Exchange(row, (), rack_jokers) for row, _, rack_jokers in claim.exchanges}))
        unplaced = tuple(sorted(Exchange(-1, tiles, HELPERS) for _, tiles, _ in claim.exchanges))
        return (
            self._can_meet(unplaced, frozenset(), ())
            and self._can_meet(unfreed, kept, threats)
            and self._can_meet(claim.exchanges, kept, threats)
        )

    @cached_property
    def _came_from(self) -> dict[int, list[int]]:
        """For each face, the old rows that held a copy."""
        rows: dict[int, list[int]] = {}
        for at, row in enumerate(self._change.before):
            for tile in row:
                rows.setdefault(tile.index, []).append(at)
        return rows

    def _melds_inside(self, row: int) -> list[int]:
        """The old melds whose numbered faces are all in this new row."""
        if row not in self._inside:
            inside = (meld for meld, faces in enumerate(self._old) if faces <= self._new[row])
            self._inside[row] = [meld for meld in inside if is_meld(self._change.before[meld], self._rules)]
        return self._inside[row]

    def _can_meet(
        self, exchanges: tuple[Exchange, ...], kept: frozenset[int], threats: tuple[tuple[int, int], ...]
    ) -> bool:
        key = exchanges, kept, threats
        if key not in self._answers:
            self._answers[key] = self._search(exchanges, kept, threats)
        return self._answers[key]

    def _search(
        self, exchanges: tuple[Exchange, ...], kept: frozenset[int], threats: tuple[tuple[int, int], ...]
    ) -> bool:
        start = 0
        helped: dict[int, int] = {}  # by new row: the bits that a rack tile lying there sets
        frees: dict[int, int] = {}  # by face: the bits of the jokers that it can free
        for joker, (row, freed_by, rack_jokers) in enumerate(exchanges):
            given = (1 << min(rack_jokers, HELPERS)) - 1 | (0 if freed_by else _FREED)
            start |= given << _BITS * joker
            if row >= 0:
                helped[row] = helped.get(row, 0) | _HELPED << _BITS * joker
            for face in freed_by:
                frees[face] = frees.get(face, 0) | _FREED << _BITS * joker
        of_meld: dict[int, int] = {}
        of_row = dict.fromkeys(helped, 0)
        at_stake: dict[int, int] = {}  # by face: the bits of the old melds that it is part of
        for number, (meld, row) in enumerate(threats):
            bit = _FIRST_MELD_BIT << number
            of_meld[meld] = of_meld.get(meld, 0) | bit
            of_row[row] |= bit
            for face in self._old[meld]:
                at_stake[face] = at_stake.get(face, 0) | bit
        goal = (1 << _BITS * len(exchanges)) - 1 | sum(of_row.values())

        steps = []
        for face in dict.fromkeys([*(face for row in helped for face in sorted(self._new[row])), *frees]):
            if face in at_stake or face in self._played:
                stake = at_stake.get(face, 0)
                old = [of_meld.get(meld, 0) for meld in self._came_from.get(face, ()) if meld not in kept]
                copies = tuple(sorted(old + [_RACK] * self._played.get(face, 0)))
                places = tuple((helped[row], of_row[row] & stake) for row in helped if face in self._new[row])
                steps.append(_choices(copies, places, frees.get(face, 0)))
        return _reachable(start, steps, goal)


def _faces(table: Table) -> list[frozenset[int]]:
    return [frozenset([tile.index for tile in row if tile.number]) for row in table]


@lru_cache(maxsize=1024)
def _choices(copies: tuple[int, ...], places: tuple[tuple[int, int], ...], frees: int) -> tuple[int, ...]:
    """The best sets of needs that the copies of one face can meet.

    `places` are the exchanged jokers' rows that hold the face. Each gives the bits that a rack tile sets
    there, and the bits of the old melds that are broken unless the copy there is their own.
    """
    jokers = [bit for joker in range(MOST_JOKERS) if (bit := frees & _FREED << _BITS * joker)]
    choices = set()
    for chosen in set(permutations(copies, len(places))):
        broken = 0
        from_rack = [0] * (copies.count(_RACK) - chosen.count(_RACK))  # these lie elsewhere and help nobody
        for copy, (helped, melds) in zip(chosen, places, strict=True):
            broken |= melds if copy == _RACK else melds & ~copy
            if copy == _RACK:
                from_rack.append(helped)
        met = {broken}
        for helped in from_rack:
            # The tile that frees a joker is not one of that joker's two.
            uses = [helped, *(freed | helped & ~(freed // _FREED) for freed in jokers)]
            met = {needs | use for needs in met for use in uses}
        choices |= met
    return _best(choices)


def _reachable(start: int, steps: list[tuple[int, ...]], goal: int) -> bool:
    """Whether one choice from each step can meet every need."""
    # Steps with one choice go first: the needs that they meet leave fewer states for the other steps.
    steps = sorted(steps, key=lambda choices: len(choices) > 1)
    to_come = [0]
    for choices in reversed(steps):
        possible = 0
        for choice in choices:
            possible |= choice
        to_come.append(_add(to_come[-1], possible))
    states: tuple[int, ...] = (start,)
    for choices in steps:
        to_come.pop()
        after = {
            state | choice | (state & choice & _ALL_HELPED) << 1 for state in states for choice in choices
        }
        if goal in after:
            return True
        states = _best(state for state in after if _add(state, to_come[-1]) == goal)
        if not states:
            return False
    return goal in states


def _add(met: int, more: int) -> int:
    """Both sets of needs, where a first helper from each makes two."""
    return met | more | (met & more & _ALL_HELPED) << 1


def _best(sets: Iterable[int]) -> tuple[int, ...]:
    """Those that no other contains."""
    best: list[int] = []
    for needs in sorted(sets, reverse=True):
        for better in best:
            if needs | better == better:
                break
        else:
            best.append(needs)
    return tuple(best)

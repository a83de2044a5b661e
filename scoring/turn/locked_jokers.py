"""Locked jokers: each one on the table is kept in its meld, or exchanged for a tile that it stood for.

Jokers look alike, so every way of matching the old ones to those now on the table is tried: there are at
most four. Whether the numbered copies can then be told apart to suit is asked of `copies.py`.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from scoring.rules.settings import MOST_JOKERS
from scoring.tiles import JOKER, Row, Table, Tile
from scoring.turn.changes import Change
from scoring.turn.copies import HELPERS, Claim, Copies, Exchange
from scoring.turn.melds import is_meld, stands_for
from scoring.turn.verdict import Foul, FoulKind
from scoring.words.phrases import say_row, say_tiles

MOST_TILES_NAMED = 4  # a joker among jokers can stand for dozens of tiles, too many for a sentence
OFF_THE_TABLE = -1


class Joker(NamedTuple):
    """A joker in a row of one table. In a row that is no meld, it stands for nothing."""

    row: int
    meanings: frozenset[Tile]


class Fate(NamedTuple):
    """Which of the new jokers an old one may be. One is excused where another foul says it better."""

    place: int
    row: int
    right: Literal["kept", "exchanged", "excused"]


def joker_fouls(change: Change) -> list[Foul]:
    """Nothing, if there is any way of telling the tiles apart under which the jokers' rule holds."""
    old, new = _jokers(change.before), _jokers(change.after)
    moved = _moved(old, change)
    if not moved or max(len(old), len(new)) > MOST_JOKERS:  # more than any set has is a misreading
        return []
    new += [Joker(OFF_THE_TABLE, frozenset())] * change.removed[JOKER]
    fates = [list(_fates(joker, new, change)) for joker in old]
    if all(fates) and any(map(Copies(change).allow, _claims(old, new, fates, change))):
        return []
    hopeless = [joker for joker, own in zip(old, fates, strict=True) if not own]
    not_kept = [
        joker for joker, own in zip(old, fates, strict=True) if all(fate.right != "kept" for fate in own)
    ]
    suspects = hopeless or [joker for joker in not_kept if joker in moved] or moved
    if hopeless or len(suspects) == 1:
        return [_blame(joker, change) for joker in {joker.row: joker for joker in suspects}.values()]
    return [_blame_together(suspects, change)]


def _jokers(table: Table) -> list[Joker]:
    return [
        Joker(at, meanings) for at, row in enumerate(table) if JOKER in row for meanings in stands_for(row)
    ]


def _moved(old: list[Joker], change: Change) -> list[Joker]:
    """The locked jokers whose melds do not lie exactly as they did."""
    lying = Counter(min(row, row[::-1]) for row in change.after if JOKER in row)
    moved = set()
    for at in sorted({joker.row for joker in old}):
        row = min(change.before[at], change.before[at][::-1])
        lying[row] -= 1
        if lying[row] < 0:
            moved.add(at)
    return [joker for joker in old if joker.row in moved and joker.meanings]


def _holds(row: Row, meld: Row) -> bool:
    return set(meld) <= set(row) and meld.count(JOKER) <= row.count(JOKER)


def _fates(joker: Joker, new: list[Joker], change: Change) -> Iterator[Fate]:
    """What this joker could have done, as far as can be seen without the others."""
    freed_by = joker.meanings & change.played.keys()
    for place, (at, meanings) in enumerate(new):
        if not joker.meanings or at == OFF_THE_TABLE or (not meanings and at in change.fresh):
            yield Fate(place, at, "excused")
        elif meanings:
            row = change.after[at]
            if joker.meanings & meanings and _holds(row, change.before[joker.row]):
                yield Fate(place, at, "kept")
            helpers = sum(tile in change.played for tile in row if tile.number)
            helpers += min(change.played[JOKER], row.count(JOKER) - 1)
            if any(helpers - (change.played[tile] == 1 and tile in row) >= HELPERS for tile in freed_by):
                yield Fate(place, at, "exchanged")


def _matchings(fates: Sequence[list[Fate]], taken: tuple[Fate, ...] = ()) -> Iterator[tuple[Fate, ...]]:
    if len(taken) == len(fates):
        yield taken
        return
    places = [fate.place for fate in taken]
    for fate in fates[len(taken)]:
        if fate.place not in places:
            yield from _matchings(fates, (*taken, fate))


def _claims(old: list[Joker], new: list[Joker], fates: list[list[Fate]], change: Change) -> Iterator[Claim]:
    """Each different account of all the old jokers."""
    seen = set()
    freed_by = [tuple(sorted(tile.index for tile in joker.meanings & change.played.keys())) for joker in old]
    rows = [joker.row for joker in new]
    for matching in _matchings(fates):
        went: dict[int, set[int]] = {}
        for joker, fate in zip(old, matching, strict=True):
            went.setdefault(joker.row, set()).add(fate.row)
        together = {(meld, min(to)) for meld, to in went.items() if len(to) == 1}
        kept = {
            (joker.row, fate.row) for joker, fate in zip(old, matching, strict=True) if fate.right == "kept"
        }
        if not kept <= together:
            continue
        taken = [fate.row for fate in matching]
        exchanges = sorted(
            Exchange(fate.row, tiles, rows.count(fate.row) - taken.count(fate.row))
            for fate, tiles in zip(matching, freed_by, strict=True)
            if fate.right == "exchanged"
        )
        claim = Claim(frozenset(kept), tuple(exchanges), frozenset(together))
        if claim not in seen:
            seen.add(claim)
            yield claim


def _blame(joker: Joker, change: Change) -> Foul:
    meld = change.before[joker.row]
    name = say_row(meld)
    meant = say_tiles(sorted(joker.meanings), "or") if len(joker.meanings) <= MOST_TILES_NAMED else None
    freed = not joker.meanings.isdisjoint(change.played)
    landed = [at for at, row in enumerate(change.after) if JOKER in row and row not in change.before]
    for at in landed:
        row = change.after[at]
        if _holds(row, meld) and not any(joker.meanings & now for now in stands_for(row)):
            message = f"the joker in {name} is locked: it must go on standing for {meant or 'the same tile'}"
            return Foul(FoulKind.JOKER_MISUSED, row, message, at)
    if not freed:
        unless = f"the joker is exchanged for {meant or 'its tile'} from your rack"
        if meld.count(JOKER) > 1:
            unless = "each of its jokers is exchanged for a tile from your rack"
        message = f"{name} must stay together, unless {unless}"
        return Foul(FoulKind.JOKER_MISUSED, meld, message, landed[0] if len(landed) == 1 else None)
    for at in landed:
        row = change.after[at]
        for old in change.before:
            if JOKER not in old and is_meld(old) and _holds(row, old):
                message = f"the joker freed from {name} must go into a new meld, not onto {say_row(old)}"
                return Foul(FoulKind.JOKER_MISUSED, row, message, at)
    message = (
        f"the joker freed from {name} must go into a new meld with two tiles from your rack, "
        "besides the one that freed it"
    )
    if len(landed) == 1:
        return Foul(FoulKind.JOKER_MISUSED, change.after[landed[0]], message, landed[0])
    return Foul(FoulKind.JOKER_MISUSED, meld, message)


def _blame_together(jokers: list[Joker], change: Change) -> Foul:
    """Each could have been played rightly alone, but not all at once."""
    melds = [change.before[at] for at in dict.fromkeys(joker.row for joker in jokers)]
    names = dict.fromkeys(map(say_row, melds))
    message = (
        f"the jokers in {' and in '.join(names)} cannot all be moved like this: each needs "
        "its own tile from your rack to free it, and a new meld with two more from your rack"
    )
    return Foul(FoulKind.JOKER_MISUSED, tuple(tile for meld in melds for tile in meld), message)

"""Locked jokers: each one on the table is kept in its meld, or exchanged for a tile that it stood for.

Jokers look alike, so every way of matching the old ones to those now on the table is tried: there are at
most four. Whether the numbered copies can then be told apart to suit is asked of `copies.py`.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from scoring.rules.rule_set import Rules
from scoring.rules.settings import MOST_JOKERS
from scoring.tiles import JOKER, Row, Table, Tile
from scoring.turn.changes import Change
from scoring.turn.copies import HELPERS, Claim, Copies, Exchange
from scoring.turn.melds import is_meld, stands_for
from scoring.turn.verdict import Foul, FoulKind
from scoring.words.message import Message

MOST_TILES_NAMED = 4  # a joker among jokers can stand for dozens of tiles, too many for a sentence
OFF_THE_TABLE = -1


class Joker(NamedTuple):
    """A joker in a row of one table. In a row that is no meld, it stands for nothing."""

    row: int
    meanings: frozenset[Tile]


class Fate(NamedTuple):
    """Which of the new jokers an old one may be. It is excused if it is gone or in no meld: other fouls."""

    place: int
    row: int
    right: Literal["kept", "exchanged", "excused"]


def joker_fouls(change: Change, rules: Rules) -> list[Foul]:
    """Nothing, if there is any way of telling the tiles apart under which the jokers' rule holds."""
    old, new = _jokers(change.before, rules), _jokers(change.after, rules)
    moved = _moved(old, change)
    if not moved or max(len(old), len(new)) > MOST_JOKERS:  # more than any set has is a misreading
        return []
    new += [Joker(OFF_THE_TABLE, frozenset())] * change.removed[JOKER]
    fates = [list(_fates(joker, new, change)) for joker in old]
    if all(fates) and any(map(Copies(change, rules).allow, _claims(old, new, fates, change))):
        return []
    hopeless = [joker for joker, own in zip(old, fates, strict=True) if not own]
    not_kept = [
        joker for joker, own in zip(old, fates, strict=True) if all(fate.right != "kept" for fate in own)
    ]
    suspects = hopeless or [joker for joker in not_kept if joker in moved] or moved
    if hopeless or len(suspects) == 1:
        return [_blame(joker, change, rules) for joker in {joker.row: joker for joker in suspects}.values()]
    return [_blame_together(suspects, change)]


def _jokers(table: Table, rules: Rules) -> list[Joker]:
    return [
        Joker(at, meanings)
        for at, row in enumerate(table)
        if JOKER in row
        for meanings in stands_for(row, rules)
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


def _blame(joker: Joker, change: Change, rules: Rules) -> Foul:
    """The foul of one joker that was neither kept nor rightly exchanged."""
    meld = change.before[joker.row]
    meant = tuple(sorted(joker.meanings)) if len(joker.meanings) <= MOST_TILES_NAMED else ()
    landed = [at for at, row in enumerate(change.after) if JOKER in row and row not in change.before]
    only = landed[0] if len(landed) == 1 else None
    for at in landed:
        row = change.after[at]
        if _holds(row, meld) and not any(joker.meanings & now for now in stands_for(row, rules)):
            code = "foul.joker_changed" if meant else "foul.joker_changed_unnamed"
            return Foul(FoulKind.JOKER_MISUSED, row, Message(code, meld=meld, tiles=meant), at)
    if joker.meanings.isdisjoint(change.played):
        code = "foul.joker_split" if meant else "foul.joker_split_unnamed"
        code = "foul.jokers_split" if meld.count(JOKER) > 1 else code
        return Foul(FoulKind.JOKER_MISUSED, meld, Message(code, meld=meld, tiles=meant), only)
    for at in landed:
        row = change.after[at]
        for old in change.before:
            if JOKER not in old and is_meld(old, rules) and _holds(row, old):
                return Foul(FoulKind.JOKER_MISUSED, row, Message("foul.joker_on_old", meld=meld, old=old), at)
    message = Message("foul.joker_without_two", meld=meld)
    return Foul(FoulKind.JOKER_MISUSED, meld if only is None else change.after[only], message, only)


def _blame_together(jokers: list[Joker], change: Change) -> Foul:
    """The foul of jokers that could each have been played rightly alone, but not all at once."""
    melds = [change.before[at] for at in dict.fromkeys(joker.row for joker in jokers)]
    first, *others = dict.fromkeys(melds)
    places = Message("foul.in_meld", meld=first)
    for meld in others:
        places = Message("foul.and_in_meld", places=places, meld=meld)
    message = Message("foul.jokers_together", places=places)
    return Foul(FoulKind.JOKER_MISUSED, tuple(tile for meld in melds for tile in meld), message)

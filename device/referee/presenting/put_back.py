"""The shortest way from the table as it lies back to the last legal one."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from scoring import Rules, Tile, is_meld
from scoring.record.layout import Layout, Placed
from scoring.words.message import Message


@dataclass(frozen=True, slots=True)
class Move:
    tile: Placed  # as it lies now
    row: int  # of the target, which it rejoins
    becomes: int  # the id of its place in that row; copies look alike, so it may be its twin's


@dataclass(frozen=True, slots=True)
class PutBack:
    target: Layout  # the last legal table
    to_rack: tuple[Placed, ...]  # of the present table
    moves: tuple[Move, ...]
    missing: tuple[Placed, ...]  # of the target: they must come back from the rack
    steps: tuple[str, ...]  # all of that in sentences, in a good order to do it

    @property
    def done(self) -> bool:
        return not self.steps


def put_back(target: Layout, present: Layout, rules: Rules) -> PutBack:
    """Tiles are matched by face, so that nobody is asked to swap two copies of one tile.

    Any legal arrangement of the old tiles will do, but locked jokers may need the old melds.
    """
    loose = [list(row) for row in present]
    wanted = [list(row) for row in target]
    for old, new in _pairs(target, present):
        for placed in target[old]:
            if _take(loose[new], placed):
                wanted[old].remove(placed)

    strays = [placed for row in loose for placed in row]
    moves, missing, steps = [], [], []
    for row, lacking in enumerate(wanted):
        found = [(placed, _take(strays, placed)) for placed in lacking]
        moves += [Move(stray, row, placed.id) for placed, stray in found if stray]
        missing += [placed for placed, stray in found if not stray]
    if (
        not missing
        and not rules.locked_jokers
        and (extra := _legal_without(target, present, rules)) is not None
    ):
        moves, strays = [], extra  # any legal arrangement of the old tiles will do

    if strays:
        steps.append(Message("step.to_rack", tiles=_faces(strays)))
    for row, meld in enumerate(target):
        as_it_was = _faces(meld)
        if moved := [move.tile for move in moves if move.row == row]:
            whole = len(moved) == len(meld)
            steps.append(
                Message("step.together", row=as_it_was)
                if whole
                else Message("step.move", tiles=_faces(moved), row=as_it_was)
            )
        if gone := [placed for placed in missing if placed in meld]:
            steps.append(Message("step.from_rack", tiles=_faces(gone), row=as_it_was))
    return PutBack(target, tuple(strays), tuple(moves), tuple(missing), tuple(steps))


def _faces(tiles: Iterable[Placed]) -> list[Tile]:
    return [placed.tile for placed in tiles]


def _pairs(target: Layout, present: Layout) -> list[tuple[int, int]]:
    """Each old row with the present row that holds most of it, whose tiles can then stay where they are."""
    lying = [Counter(_faces(row)) for row in present]
    overlaps = []
    for old, row in enumerate(target):
        faces, ids = Counter(_faces(row)), {placed.id for placed in row}
        for new, there in enumerate(lying):
            if shared := (faces & there).total():
                same = sum(placed.id in ids for placed in present[new])
                overlaps.append((faces == there, shared, same, -old, -new))
    pairs: dict[int, int] = {}
    for *_, old, new in sorted(overlaps, reverse=True):
        if -old not in pairs and -new not in pairs.values():
            pairs[-old] = -new
    return list(pairs.items())


def _take(tiles: list[Placed], wanted: Placed) -> Placed | None:
    """Removes the very tile if it is there, or else its oldest copy."""
    copies = [placed for placed in tiles if placed.tile == wanted.tile]
    if not copies:
        return None
    found = min(copies, key=lambda placed: (placed.id != wanted.id, placed.id))
    tiles.remove(found)
    return found


def _legal_without(target: Layout, present: Layout, rules: Rules) -> list[Placed] | None:
    """The added tiles, if taking just those away leaves nothing but melds."""
    extra = [placed for row in present for placed in row]
    for row in target:
        for placed in row:
            _take(extra, placed)
    rows = (_faces(placed for placed in row if placed not in extra) for row in present)
    return extra if all(is_meld(row, rules) for row in rows if row) else None

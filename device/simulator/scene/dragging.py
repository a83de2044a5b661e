"""Two layouts in; out, the tiles that are moved one by one to get from the first to the second.

Each `Drag` comes with the table as it then lies, so a rest between two of them shows a half-done table.
"""

import cmath
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import pairwise

from device.simulator.scene.laying import Layer, Lines
from device.simulator.scene.spacing import Line, Lying
from device.simulator.scene.tabletop import pieces_of

_IN_THE_WAY = 0.9  # of a tile's width and height


@dataclass(frozen=True, slots=True)
class Drag:
    lifted: Lying | None  # None for a tile from the rack
    put: Lying | None  # None for one that goes back to it
    lines: Lines  # afterwards


def drags(layer: Layer, old: Lines, new: Lines, fixed: Lines = ()) -> Iterator[Drag]:
    """Row by row. Where tiles are in each other's way, one is first pushed aside."""
    lying = {(piece.tile, piece.copy): piece for piece in pieces_of(old)}
    wanted = {(piece.tile, piece.copy): piece for piece in pieces_of(new)}
    to_do = [key for key in (*lying, *wanted) if key not in wanted] + [
        key for key, piece in wanted.items() if lying.get(key) != piece
    ]
    pushed = set()
    while to_do:
        blockers = (
            (key, [k for k in to_do if k != key and _covers(wanted.get(key), lying.get(k), layer.aspect)])
            for key in to_do
        )
        first, in_the_way = next(blockers)
        key = next((key for key, others in blockers if not others), first) if in_the_way else first
        put = wanted.get(key)
        if in_the_way and key == first and (blocker := in_the_way[0]) not in pushed:
            pushed.add(blocker)
            if aside := layer.slid(lying[blocker], (*old, *new, *fixed)):
                key, put, fixed = blocker, aside.pieces[0], (*fixed, aside)
        if put == wanted.get(key):
            to_do.remove(key)
        lifted = lying.pop(key, None)
        if put:
            lying[key] = put
        yield Drag(lifted, put, _rows(lying.values(), (*new, *old)) if to_do else new)


def _covers(one: Lying | None, other: Lying | None, aspect: float) -> bool:
    if one is None or other is None:
        return False
    offsets = ((one.at - other.at) / cmath.rect(1, piece.angle) for piece in (one, other))
    return any(abs(at.real) < _IN_THE_WAY and abs(at.imag) < _IN_THE_WAY * aspect for at in offsets)


def _rows(pieces: Collection[Lying], lines: Lines) -> Lines:
    """Tiles that are neighbours in any of these lines make a row."""
    row_of = {piece: [piece] for piece in pieces}
    headings = {piece: line.heading for line in lines for piece in line.pieces}
    for line in lines:
        for one, other in pairwise(line.pieces):
            if one in row_of and other in row_of and row_of[one] is not row_of[other]:
                joined = row_of[one] + row_of[other]
                row_of.update(dict.fromkeys(joined, joined))
    rows = []
    for row in {id(row): row for row in row_of.values()}.values():
        heading = headings.get(row[0], row[0].angle)
        along = {piece: (piece.at / cmath.rect(1, heading)).real for piece in row}
        rows.append(Line(tuple(sorted(row, key=along.__getitem__)), heading))
    return tuple(rows)

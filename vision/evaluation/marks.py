"""Holds a reading against a photo's labels."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

import cv2
import numpy as np

from scoring import Tile
from scoring.rules.editions import SABRA
from scoring.tiles import Row, write_tiles
from scoring.turn.melds import is_meld
from vision.evaluation.labels import LabelledPhoto, touches_frame
from vision.picture.poses import centre_in_view
from vision.table.chains import find_chains
from vision.table.rows import find_rows
from vision.tiles.observation import CONFIDENT, Reading, SeenTile

COUNTS = (
    *("tiles", "right", "confident_right", "cut_tiles", "cut_right", "cut_confident_right"),
    *("phantoms", "confident_wrong", "rows", "rows_right"),
)


@dataclass
class Marks:
    """Counts by name, and each mistake in words. A tile that the frame cuts counts under `cut_` only."""

    counts: Counter[str] = field(default_factory=Counter)
    mistakes: list[str] = field(default_factory=list)

    def tile(self, true: Tile | None, seen: SeenTile | None, cut: bool = False) -> None:
        right = seen is not None and seen.tile == true
        prefix = "cut_" if cut else ""
        self.counts[f"{prefix}tiles" if true else "phantoms"] += 1
        self.counts[f"{prefix}right"] += right
        if seen is not None and seen.confidence >= CONFIDENT:
            self.counts[f"{prefix}confident_right" if right else "confident_wrong"] += 1
        if not right:
            what = f"{true or 'no tile'}{' (cut by the frame)' * cut}"
            where = f"at {seen.place.x:.0f}, {seen.place.y:.0f}" if seen else ""
            how = f"read as {seen.tile} ({seen.confidence:.2f}) {where}" if seen else "not found"
            self.mistakes.append(f"{what} {how}")


def mark(photo: LabelledPhoto, reading: Reading) -> Marks:
    marks = Marks()
    if photo.outlines is None:
        _mark_by_rows(marks, photo, reading)
        _mark_rows(marks, photo.rows, reading)
    else:
        _mark_by_outlines(marks, photo, reading)
    return marks


def _mark_by_outlines(marks: Marks, photo: LabelledPhoto, reading: Reading) -> None:
    spare, cut_tiles = list(reading.tiles), []
    centres = {seen: centre_in_view(seen.place, reading.size) for seen in spare}
    for tile, outline in photo.outlines or ():
        depths = [cv2.pointPolygonTest(outline, centres[seen], True) for seen in spare]
        seen = spare.pop(int(np.argmax(depths))) if depths and max(depths) > -2 else None
        cut = touches_frame(outline, reading.size[::-1])
        marks.tile(tile, seen, cut)
        cut_tiles += [tile] * cut
    for seen in spare:
        if all(np.hypot(seen.place.x - x, seen.place.y - y) > seen.place.width for x, y in photo.fragments):
            marks.tile(None, seen)
    _mark_rows(marks, [row for row in photo.rows if not set(row) & set(cut_tiles)], reading)


def _mark_rows(marks: Marks, rows: Sequence[Row], reading: Reading) -> None:
    found = [tuple(seen.tile for seen in row) for row in find_rows(reading, SABRA)]
    for row in rows:
        right = row in found or row[::-1] in found
        marks.counts.update(rows=1, rows_right=right)
        if not right:
            marks.mistakes.append(
                f"the {'meld' if is_meld(row, SABRA) else 'row'} {write_tiles(row)} not found"
            )


def _mark_by_rows(marks: Marks, photo: LabelledPhoto, reading: Reading) -> None:
    """With no outlines, tiles are paired by their order in a row where one fits, and else by their faces."""
    chains = [[reading.tiles[at] for at in c.tiles] for c in find_chains([s.place for s in reading.tiles])]
    unpaired: list[Tile] = []
    for row in sorted(photo.rows, key=len, reverse=True):
        ways = [(chain, way) for chain in chains if len(chain) == len(row) for way in (chain, chain[::-1])]
        chain, way = max(ways, key=lambda pair: _agreement(row, pair[1]), default=([], []))
        if _agreement(row, way) >= 0.75 * len(row):
            chains.remove(chain)
            for tile, seen in zip(row, way, strict=True):
                marks.tile(tile, seen)
        else:
            unpaired += row
    spare = sorted((seen for chain in chains for seen in chain), key=lambda seen: seen.confidence)
    for tile in list(unpaired):
        if same := [seen for seen in spare if seen.tile == tile]:
            unpaired.remove(tile)
            spare.remove(same[-1])
            marks.tile(tile, same[-1])
    while unpaired or spare:
        marks.tile(unpaired.pop() if unpaired else None, spare.pop() if spare else None)


def _agreement(row: Row, way: list[SeenTile]) -> int:
    return sum(tile == seen.tile for tile, seen in zip(row, way, strict=False))

"""Readings written as text: `R5 R6 R7|R1:0.4 / K9 _ B9`.

`/` starts a new line of the table, and `+0.4` widens the next gap. `R7|R1:0.4` is a red 7 that is a red 1
with chance 0.4, `J|-:0.4` may be no tile, and `R1~` is partly covered. `_` is a bare place, `#` a hidden one,
and `?` one that looks like a tile, though none was found there.
"""

from dataclasses import replace

import numpy as np

from scoring import edition, parse_tile
from scoring.record.layout import Place, faces
from scoring.tiles import write_table
from vision.table.places import Shift
from vision.tiles.observation import NOTHING, Cover, Ground, Reading, SeenTile
from vision.tracking.hands import Hands, with_hands
from vision.verdict.answers import answer, ready_for
from vision.verdict.assessment import TurnQuestion

WIDTH = 40.0
SIZE = (2000, 1400)
_COVERS = {"_": Cover.BARE, "#": Cover.HIDDEN, "?": Cover.TILE}


def place(column, line=0):
    return Place(300 + column * WIDTH * 1.02, 300 + line * WIDTH * 3, WIDTH, WIDTH * 1.4, 0)


def tile_at(word, at):
    first, _, other = word.rstrip("~").partition("|")
    chances = np.full(NOTHING + 1, 1e-6)
    if other:
        name, chance = other.split(":")
        chances[NOTHING if name == "-" else parse_tile(name).index] = float(chance)
    chances[parse_tile(first).index] += 1 - chances.sum()
    return SeenTile.of(at, chances, covered=word.endswith("~"))


def reading(text, move=lambda at: at, hidden=()):
    """`hidden` are more places that something covers."""
    tiles, ground = [], Ground.bare(SIZE, WIDTH / 2)
    for line, words in enumerate(text.split("/")):
        column = 0.0
        for word in words.split():
            if word.startswith("+"):
                column += float(word[1:])
                continue
            at = move(place(column, line))
            if word not in _COVERS:
                tiles.append(tile_at(word, at))
            ground = _covered(ground, at, _COVERS.get(word, Cover.TILE), 0.5 if "|-" in word else 1)
            column += 1
    for at in hidden:
        ground = _covered(ground, at, Cover.HIDDEN, 1)
    return Reading(tuple(tiles), SIZE, WIDTH, ground=ground)


def _covered(ground, at, cover, chance):
    small_thing = cover is Cover.HIDDEN and at.width <= WIDTH  # is larger than the tile that it hides
    reach = max(at.width, at.height) + ground.cell
    rows, columns = (
        slice(max(int((mid - reach) / ground.cell), 0), int((mid + reach) / ground.cell) + 1)
        for mid in (at.y, at.x)
    )
    part = Ground(ground.chances[rows, columns], ground.cell)
    spot = replace(at, x=at.x - columns.start * ground.cell, y=at.y - rows.start * ground.cell)
    spot = replace(spot, width=at.width + 10, height=at.height * (2.2 if small_thing else 1) + 10)
    part.chances[:] += chance * (part.with_cover(spot, cover).chances - part.chances)
    return ground


def hands(visited=(), resting=(), idle=()):
    """Watched all the while, with hands at these places."""

    def mask(places):
        return reading("", hidden=places).ground.chances[..., Cover.HIDDEN] > 0.5

    return Hands(mask(visited), mask(resting), mask(idle))


class Game:
    """A belief, and a referee that accepts what it is told to."""

    def __init__(self, before="", rules="sabra", opened=True, area=None, **more):
        rules = edition(rules) if isinstance(rules, str) else rules
        self.belief, self.area, self.question = None, area, TurnQuestion((), rules, True, 0)
        self.accept(self.see(before))
        self.question = replace(self.question, opened=opened, **more)

    def see(self, seen, shift=None, question=None, hands=None):
        seen, question = reading(seen) if isinstance(seen, str) else seen, question or self.question
        observation = replace(with_hands(seen, hands, self.area), shift=shift or Shift())
        self.belief, found = answer(ready_for(self.belief, question), observation, question)
        return found

    def accept(self, found):
        next_id = max([self.question.next_id, *(placed.id + 1 for row in found.table for placed in row)])
        self.question = replace(
            self.question, table=found.table, next_id=next_id, turn=self.question.turn + 1
        )


def look(before, after, **more):
    return Game(before, **more).see(after)


def said(found):
    """Such as `played R8`, `invalid_meld` or `unsure: drew`."""
    verdict = found.verdict
    kinds = " ".join(foul.kind for foul in verdict.fouls)
    words = kinds or " ".join([verdict.outcome, *map(str, sorted(verdict.played))])
    return words if found.sure else f"unsure: {words}"


def rows(found):
    return sorted(write_table(faces(found.table)).split(" / "))


def ids(found):
    return {str(placed.tile): placed.id for row in (*found.table, found.lone) for placed in row}

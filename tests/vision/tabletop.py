"""Readings written as text: `R5 R6 R7|R1:0.4 / K9 _ B9`.

`/` starts a new line of the table, `_` is an empty place, `+0.4` widens the next gap, `R7|R1:0.4` is a red 7
that is a red 1 with chance 0.4, `J|-:0.4` may be no tile, and `R1~` is partly covered.
"""

import numpy as np

from scoring import edition, parse_tile
from scoring.record.layout import Place, faces
from scoring.tiles import write_table
from vision.table.scenery import Clear, Ground
from vision.tiles.observation import NOTHING, Reading, SeenTile
from vision.verdict.assessment import TurnQuestion
from vision.verdict.weighing import weigh

WIDTH = 40.0
SIZE = (2000, 1400)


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


def reading(text, move=lambda at: at):
    tiles = []
    for line, words in enumerate(text.split("/")):
        column = 0.0
        for word in words.split():
            if word.startswith("+"):
                column += float(word)
                continue
            if word != "_":
                tiles.append(tile_at(word, move(place(column, line))))
            column += 1
    return Reading(tuple(tiles), SIZE, WIDTH)


def question(before="", rules="sabra", opened=True, **more):
    table = weigh([reading(before)], TurnQuestion((), edition(rules), True, 0)).table
    return TurnQuestion(table, edition(rules), opened, 1000, **more)


def look(before, after, scenery=None, **more):
    return weigh([reading(after)], question(before, **more), scenery)


def said(found):
    """Such as `played R8`, `invalid_meld` or `unsure: drew`."""
    verdict = found.verdict
    kinds = " ".join(foul.kind for foul in verdict.fouls)
    words = kinds or " ".join([verdict.outcome, *map(str, sorted(verdict.played))])
    return words if found.sure else f"unsure: {words}"


def rows(found):
    return sorted(write_table(faces(found.table)).split(" / "))


class Room(Clear):
    """Scenery from lists of (column, line)."""

    def __init__(self, covered=(), unchanged=(), arm=None, ground=Ground.COVERED, marked=()):
        self._marked = marked
        self._covered, self._unchanged, self._arm, self._ground = covered, unchanged, arm, ground

    @staticmethod
    def _among(at, spots):
        return any(abs(at.x - place(*spot).x) + abs(at.y - place(*spot).y) < WIDTH / 2 for spot in spots)

    def ground(self, place):
        return self._ground if self._among(place, self._covered) else Ground.BARE

    def unchanged(self, place):
        return self._among(place, self._unchanged)

    def same_light(self, place):
        return bool(self._unchanged)

    def disturbed(self, places):
        return [at for at in places if self._among(at, self._marked)]

    def intruders(self):
        return [place(*self._arm)] if self._arm else []

    def things(self):
        return [*self.intruders(), *(place(*spot) for spot in self._covered[:1])]

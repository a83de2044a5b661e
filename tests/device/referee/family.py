"""An evening with typed tiles for a camera, and arms that come from each seat's edge."""

import math
from dataclasses import replace

from scoring.record.layout import Place
from tests.device.referee.evening import Evening, TypedTable, assess
from vision.verdict.assessment import Doubt, Reach, Rest

ANN, BOB, CY = range(3)
EDGES = {ANN: ((0.5, 1.0), -math.pi / 2), BOB: ((0.0, 0.5), 0.0), CY: ((0.5, 0.0), math.pi / 2)}
OPENINGS = ["K10 B10 O10", "R10 R11 R12", "K11 B11 O11"]
HAND = Place(30, 60, 120, 120, 0)  # over all the rows


class WatchedTable(TypedTable):
    """A tile keeps its id from sight to sight, as it does with real eyes. No face is here twice."""

    rest = None
    under_way = ()
    covered = False  # by a hand, which may lie on a tile

    def seen(self, question):
        doubts = (Doubt(HAND, (None,), "A hand is in the way."),) * self.covered
        found = assess(self.rows, question, doubts)
        return replace(
            found,
            obstructed=self.covered,
            table=tuple(tuple(replace(one, id=100 + one.tile.index) for one in row) for row in found.table),
        )

    def watch(self, camera, question=None):
        rest, self.rest = self.rest, None
        return rest and Rest(rest[0], self.seen(question), rest[1:])

    def look(self, camera, question, since):
        sighting, self.under_way = replace(super().look(camera, question, since), reaches=self.under_way), ()
        return replace(sighting, assessment=self.with_rack(self.seen(question)))


class Family(Evening):
    def __init__(self, rules=None, players=3, *, opened=True, **options):
        super().__init__(rules, table=WatchedTable(), **options)
        self.start(players)
        for seat in range(players * opened):
            self.lays(seat, OPENINGS[seat]).press(seat, then=3)
        self.first = len(self.view.game.turns)

    def reaches(self, seat, *, at_pool=False, after=2.5, leaving=None):
        began = self.appliance.clock.now() + after
        self.wait(after + 1.5)
        self.table.rows = self.table.rows if leaving is None else leaving
        self.table.rest = began + 1, Reach(began, began + 1, *EDGES[seat], (HAND,), at_pool)
        self.appliance.watch()
        return self

    def thinks(self, seconds=5):
        self.wait(seconds)
        return self

    def draws(self, seat):
        return self.reaches(seat, at_pool=True)

    def lays(self, seat, row):
        return self.reaches(seat, leaving=f"{self.table.rows} / {row}")

    def changes(self, seat, old, new):
        return self.reaches(seat, leaving=self.table.rows.replace(old, new))

    @property
    def turns(self):
        """Since the openings: each seat, with how many tiles it laid or, below zero, drew."""
        return [(turn.seat, len(turn.played) or -turn.drawn) for turn in self.view.game.turns[self.first :]]

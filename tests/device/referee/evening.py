"""An evening at the table with typed tiles for a camera: the real appliance on mock pins and a fake clock."""

from dataclasses import replace
from itertools import count

import numpy as np

from device.hardware.cameras.errors import CameraError
from device.hardware.panel.pins import MockPins
from device.runtime.appliance import Appliance
from device.runtime.eyes import LookResult, TableBusy
from device.settings.hardware import PanelConfig
from scoring import edition, parse_table, parse_tiles
from scoring.record.layout import Place, Placed, faces
from scoring.turn.judge import judge_in_play
from vision.verdict.assessment import Assessment, Doubt

REFEREE = None
NAMES = ("Ann", "Bob", "Cy", "Di")
FRAME = np.full((120, 160, 3), 200, np.uint8)


class TypedTable:
    """Both the camera and the eyes. `rows` is what lies there, and `rack` what is laid out at the end."""

    def __init__(self):
        self.rows, self.rack = "", ""
        self.doubtful = self.busy = self.broken = False
        self.revisions = ()
        self.recogniser = self.play_area = None
        self.asked = None
        self.racks_shown = 0

    def glance(self):
        if self.broken:
            raise CameraError("the camera gives no picture", "check its cable")
        return FRAME[..., 0]

    def capture(self, after):
        self.glance()
        return FRAME

    def close(self):
        pass

    def watch(self, camera, question=None):
        self.glance()

    def look(self, camera, question, since):
        self.asked = question
        self.glance()
        if self.busy:
            raise TableBusy("the table is not still")
        unsure = self.doubtful and not question.settled
        doubts = (Doubt(place(0, 0), (None,), "Is that a red 6 or a red 9?"),) if unsure else ()
        return LookResult(self.with_rack(assess(self.rows, question, doubts, self.revisions), unsure), FRAME)

    def with_rack(self, found, unsure=False):
        """Each rack is laid at a place of its own, below the melds."""
        row, first = 30 + self.racks_shown, 500 + 50 * self.racks_shown
        rack = tuple(
            Placed(first + x, tile, place(row, x), confidence=0.5 if unsure and not x else 1)
            for x, tile in enumerate(parse_tiles(self.rack.replace("/", "")))
        )
        return replace(found, table=(*found.table, rack)) if rack else found


def place(row, column):
    return Place(10.0 + 10 * column, 10.0 + 14 * row, 8.0, 11.0, 0.0)


def lay(rows, before, next_id):
    """The typed rows, with the ids of the tiles that lay there before; and those of them that are gone."""
    old, ids = [placed for row in before for placed in row], count(next_id)

    def identify(tile):
        for placed in old:
            if placed.tile == tile:
                old.remove(placed)
                return placed.id
        return next(ids)

    table = tuple(
        tuple(Placed(identify(tile), tile, place(y, x)) for x, tile in enumerate(row))
        for y, row in enumerate(parse_table(rows) if isinstance(rows, str) else rows)
    )
    return table, tuple(old)


def assess(rows, question, doubts=(), revisions=()):
    revised = {revision.id: revision.tile for revision in revisions}
    before = tuple(
        tuple(replace(placed, tile=tile) for placed in row if (tile := revised.get(placed.id, placed.tile)))
        for row in question.table
    )
    table, missing = lay(rows, before, question.next_id)
    verdict = judge_in_play(faces(before), faces(table), question.rules, opened=question.opened)
    return Assessment(table, verdict, doubts, revisions, missing=missing)


class Evening:
    def __init__(self, rules=None, panel=None, table=None, **options):
        self.table = table or TypedTable()
        self.pins = MockPins(panel or PanelConfig())
        self.signals = []
        self.on_signal = self.signals.append
        options.setdefault("names", dict(enumerate(NAMES)))
        options.setdefault("picture_cap", 0)
        self.appliance = Appliance(
            rules or edition("sabra"),
            camera=self.table,
            eyes=self.table,
            panel=self.pins.config,
            pins=self.pins.factory,
            inline=True,
            on_signal=lambda signal, now: self.on_signal(signal),
            **options,
        )
        self.appliance.start()
        self.wait = self.appliance.advance

    @property
    def view(self):
        return self.appliance.view

    @property
    def counts(self):
        return [seat.count for seat in self.view.seats if seat.joined]

    @property
    def notices(self):
        return {notice.about: notice.message for notice in self.view.notices}

    def heard(self):
        """The signals since this was last asked."""
        names = [name for signal in self.signals for name in signal.name.split("+")]
        self.signals.clear()
        return names

    def ask(self, intent):
        return self.appliance.submit(intent).result()

    def press(self, button, seconds=0.1, then=0.5):
        self.pins.press(button)
        self.wait(seconds)
        self.pins.release(button)
        self.wait(then)

    def hold(self, button):
        self.press(button, 3.1, then=1.0)

    def start(self, players=2, first=0):
        for seat in range(players):
            self.press(seat)
        self.hold(first)
        self.wait(2)
        self.heard()
        return self

    def play(self, rows=None):
        """The player whose turn it is leaves this table, or the one that lay there, and presses."""
        self.heard()
        self.table.rows = self.table.rows if rows is None else rows
        self.press(self.view.current, then=3.0)
        return self.heard()

    def show(self, rack):
        self.table.rack, self.table.racks_shown = rack, self.table.racks_shown + 1
        heard = self.play()
        self.table.rack = ""
        return heard

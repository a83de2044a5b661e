"""The demo's drawn table, referee, pins and page, with the players' moves given by the test."""

from contextlib import ExitStack
from dataclasses import replace

from device.runtime.eyes import LookResult
from device.settings.config import WebConfig
from device.simulator.evening import Evening
from device.simulator.players.habits import Habits
from device.simulator.scene.painter import pixel_of
from device.web.server import serve
from scoring import edition, parse_table, parse_tile, parse_tiles
from scoring.record.layout import Place, Placed
from tests.device.referee.evening import assess
from vision.verdict.assessment import Doubt

SEED = 2


class KnowingEyes:
    """Right about every tile and unsure only when told to be, so that new weights cannot change the plot."""

    def __init__(self, *_):
        self.evening = self.play_area = None
        self.unsure_between = self.rack = ()

    def look(self, camera, question, since):
        frame, tabletop = camera.capture(since), self.evening.tabletop
        found = assess(tabletop.table, question)
        table = tuple(
            tuple(replace(one, place=self._place(piece)) for one, piece in zip(row, line.pieces, strict=True))
            for row, line in zip(found.table, tabletop.lines, strict=True)
        )
        doubts = () if question.settled else self._doubts(table)
        rack = tuple(
            Placed(500 + at, tile, Place(60.0 * at + 60, 60, 40, 56, 0)) for at, tile in enumerate(self.rack)
        )
        table = (*table, rack) if rack else table
        return LookResult(replace(found, table=table, doubts=doubts), frame)

    def _place(self, piece):
        room = self.evening.room
        at, width = pixel_of(room, self.evening.tabletop.scene, piece), room.viewpoint.tile_width
        return Place(at.real, at.imag, float(width), width * float(room.art.aspect), float(piece.angle))

    def _doubts(self, table):
        choices = tuple(map(parse_tile, self.unsure_between))
        question = f"is this {' or '.join(tile.words for tile in choices)}?"
        return tuple(
            Doubt(one.place, choices, question) for row in table for one in row if one.tile in choices
        )


class Demo:
    def __init__(self, data_dir):
        self._data_dir, self._port, self._laid = data_dir, 0, []
        self._running = ExitStack()
        self.switch_on()

    def switch_on(self):
        self.evening = Evening(
            SEED, edition("sabra"), None, habits=Habits({}), data_dir=self._data_dir, eyes=KnowingEyes
        )
        self.evening.eyes.evening = self.evening
        self.evening.tabletop.set_up(64, ())
        for table in self._laid:
            self.evening.tabletop.lay(None, table)
        self.appliance = self._running.enter_context(self.evening.appliance)
        config = WebConfig(host="127.0.0.1", port=self._port)
        self.page = self._running.enter_context(serve(self.appliance, config, link_pairs=True))
        self._port = self.page.port
        self.origin = f"http://127.0.0.1:{self._port}"

    def switch_off(self):
        self._running.close()

    def press(self, button):
        self.evening.pins.press(button)
        self.evening.pins.release(button)
        self.appliance.advance(3)

    def lay(self, rows):
        self._laid.append(parse_table(rows))
        self.evening.tabletop.lay(None, self._laid[-1])

    def play(self, rows):
        self.lay(rows)
        self.press(self.appliance.view.current)

    def show(self, rack):
        self.evening.eyes.rack = parse_tiles(rack)
        self.press(self.appliance.view.current)

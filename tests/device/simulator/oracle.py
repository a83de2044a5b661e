"""Eyes that are never wrong and draw nothing, so that whole games take a moment."""

from dataclasses import replace

import numpy as np

from device.hardware.cameras.interface import CameraError
from device.simulator.evening import Evening
from device.simulator.habits import ROUGH
from device.simulator.painter import pixel_of
from device.watching.eyes import PATIENCE_SECONDS, Sighting, TableBusy
from scoring import edition
from scoring.record.layout import Place, Placed, faces
from scoring.turn.judge import judge_in_play
from vision.verdict.assessment import Assessment, RackAssessment, RackQuestion


class Oracle:
    """`meddle(assessment, question)` may spoil an answer about a turn."""

    play_area = None

    def __init__(self, recogniser, clock, tile_width):
        self.clock, self.width = clock, tile_width
        self.evening = None
        self.meddle = lambda found, question: found

    def watch(self, camera, question=None):
        if camera.scene.unplugged:
            raise CameraError("no picture")

    def look(self, camera, question, since):
        self.watch(camera)
        deadline = self.clock.now() + PATIENCE_SECONDS
        while camera.scene.hand:
            if self.clock.now() > deadline:
                raise TableBusy("the table did not come to rest")
            self.clock.sleep(0.1)
        found = self._rack(question) if isinstance(question, RackQuestion) else self._turn(question)
        return Sighting(found, np.zeros((9, 16, 3), np.uint8))

    def _placed(self, piece, number):
        at = pixel_of(self.evening.room, self.evening.camera.scene, piece)
        return Placed(number, piece.tile, Place(at.real, at.imag, self.width, self.width * 1.4, piece.angle))

    def _rack(self, question):
        known = {(placed.tile, placed.place): placed for placed in question.known}
        pieces = self.evening.camera.scene.tiles
        seen = [self._placed(piece, number) for number, piece in enumerate(pieces, question.next_id)]
        new = tuple(placed for placed in seen if (placed.tile, placed.place) not in known)
        return RackAssessment(new, tuple(known[p.tile, p.place] for p in seen if p not in new))

    def _turn(self, question):
        old = [placed for row in question.table for placed in row]
        numbers = iter(range(question.next_id, question.next_id + 200))

        def identified(piece):
            same = next((placed for placed in old if placed.tile == piece.tile), None)
            if same:
                old.remove(same)
            return self._placed(piece, same.id if same else next(numbers))

        table = tuple(tuple(map(identified, line.pieces)) for line in self.evening.tabletop.lines)
        verdict = judge_in_play(faces(question.table), faces(table), question.rules, opened=question.opened)
        return self.meddle(Assessment(table, verdict, missing=tuple(old)), question)


def evening_with_oracle(seed, rules="sabra", chances=None, **options):
    habits = ROUGH if chances is None else replace(ROUGH, chances=chances)
    rules = edition(rules) if isinstance(rules, str) else rules
    evening = Evening(seed, rules, None, habits=habits, eyes=Oracle, **options)
    evening.eyes.evening = evening
    return evening

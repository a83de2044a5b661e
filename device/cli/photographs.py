"""A turn or a rack from photos, for `judge` and `score`."""

import sys
from dataclasses import replace
from itertools import count
from pathlib import Path

from device.hardware.clock import FakeClock
from device.runtime.eyes import Eyes
from device.storage.tile_sets import open_recogniser
from scoring import InputError, Move, Outcome, Rules, Verdict
from scoring.record.layout import Layout, Placed, faces, mended
from scoring.rules.editions import check_copies
from scoring.tiles import Table
from scoring.turn.judge import judge_turn
from scoring.words.message import Message
from vision.picture.photos import load_photo
from vision.picture.pyramid import Image
from vision.table.places import NOWHERE
from vision.tiles.recogniser import Recogniser
from vision.verdict.assessment import Assessment, RackAssessment, TurnQuestion
from vision.verdict.rack_photo import RACK_PIXELS, rack_in_photo


def recogniser_for(data_dir: Path) -> Recogniser:
    try:
        return open_recogniser(data_dir)
    except PermissionError:
        # The service's folder may be closed to a user who only wants a photo read.
        print(f"rummyref: {data_dir} cannot be read, so no learned tile set is used", file=sys.stderr)
        return Recogniser()


def judge_photos(
    before: Path | Table, after: Path | Table, rules: Rules, opened: bool, data_dir: Path, move: Move
) -> Assessment:
    """Either table may be typed. An invalid row is a foul even if it lay so before, as for typed tables."""
    old, new = (load_photo(table) if isinstance(table, Path) else table for table in (before, after))
    eyes = Eyes(recogniser_for(data_dir), FakeClock())
    earlier = _assess(old, eyes, TurnQuestion((), rules, True, 0), Message("typing.where.before"))
    next_id = 1 + max((placed.id for row in earlier.table for placed in row), default=-1)
    question = TurnQuestion(earlier.table, rules, opened, next_id, turn=1)
    later = _assess(new, eyes, question, Message("typing.where.after"))
    table = faces(mended(earlier.table, {revision.id: revision.tile for revision in later.revisions}))
    verdict = judge_turn(table, faces(later.table), rules, opened=opened, move=move)
    # What was doubtful before matters only if it may have led to the foul, or if nothing was seen at all.
    matters = verdict.fouls or not isinstance(after, Path)
    doubts = (*later.doubts, *(doubt for doubt in earlier.doubts if matters or not doubt.choices))
    return replace(later, verdict=verdict, doubts=tuple(dict.fromkeys(doubts)))


def read_rack(path: Path, rules: Rules, data_dir: Path) -> RackAssessment:
    picture = load_photo(path, RACK_PIXELS)
    found = rack_in_photo(picture, recogniser_for(data_dir).read(picture), rules)
    if not found.rack:
        raise InputError(
            found.doubts[0].message if found.doubts else Message("doubt.no_rack", photo=str(path))
        )
    return found


def _assess(table: Image | Table, eyes: Eyes, question: TurnQuestion, where: str) -> Assessment:
    if not isinstance(table, tuple):
        return eyes.look_at(table, question).assessment
    check_copies((tile for row in table for tile in row), question.rules, where)
    ids = count()
    layout: Layout = tuple(tuple(Placed(next(ids), tile, NOWHERE) for tile in row) for row in table)
    return Assessment(layout, Verdict(Outcome.DREW))

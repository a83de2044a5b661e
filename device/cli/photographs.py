"""A turn or a rack from photos, for `judge` and `score`."""

import sys
from dataclasses import replace
from itertools import count
from pathlib import Path

from device.hardware.clock import FakeClock
from device.storage.tile_sets import open_recogniser
from device.watching.eyes import Eyes
from scoring import InputError, Move, Outcome, Rules, Verdict, is_meld
from scoring.record.layout import Layout, Place, Placed, faces, mended
from scoring.rules.editions import check_copies
from scoring.tiles import Table
from scoring.turn.judge import judge_turn
from vision.picture.photos import load_photo
from vision.table.rows import find_rows
from vision.tiles.recogniser import Recogniser
from vision.verdict.assessment import Assessment, Doubt, RackAssessment, RackQuestion, TurnQuestion
from vision.verdict.racks import weigh_rack
from vision.verdict.weighing import weigh

_NOWHERE = -1e6  # px; typed tiles lie far from anything in a picture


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
    pictures = [load_photo(table) if isinstance(table, Path) else None for table in (before, after)]
    eyes = Eyes(recogniser_for(data_dir), FakeClock())
    if isinstance(before, Path) and pictures[0] is not None:
        earlier = _turn(eyes.look_at(pictures[0], TurnQuestion((), rules, True, 0)).assessment)
    else:
        earlier = _typed(before, rules, "before")
    question = TurnQuestion(earlier.table, rules, opened, sum(map(len, earlier.table)))
    if pictures[1] is None:
        later = _typed(after, rules, "after")
    elif pictures[0] is None:
        later = weigh([eyes.recogniser.read(pictures[1])], question)
    else:
        later = _turn(eyes.look_at(pictures[1], question).assessment)
    old = faces(mended(earlier.table, {revision.id: revision.tile for revision in later.revisions}))
    verdict = judge_turn(old, faces(later.table), rules, opened=opened, move=move)
    # What was doubtful before matters only if it may have led to the foul.
    doubts = (*later.doubts, *(earlier.doubts if verdict.fouls or pictures[1] is None else ()))
    return replace(later, verdict=verdict, doubts=doubts)


def read_rack(path: Path, rules: Rules, data_dir: Path) -> RackAssessment:
    picture = load_photo(path)
    reading = recogniser_for(data_dir).read(picture)
    found = weigh_rack([reading], RackQuestion((), rules, 0))
    if not found.rack:
        raise InputError(f"I see no tiles in {path}: for a player who went out, leave the rack empty")
    rows = ([seen.tile for seen in row] for row in find_rows(reading))
    if (melded := sum(len(row) for row in rows if is_meld(row))) > rules.tiles_dealt:
        message = f"{melded} of these tiles lie in melds: the photo must show the rack alone"
        return replace(found, doubts=(Doubt(found.rack[0].place, (None,), message), *found.doubts))
    return found


def _turn(found: Assessment | RackAssessment) -> Assessment:
    assert isinstance(found, Assessment)
    return found


def _typed(table: Path | Table, rules: Rules, when: str) -> Assessment:
    assert not isinstance(table, Path)
    check_copies((tile for row in table for tile in row), rules, f"on the table {when} the turn")
    ids = count()
    layout: Layout = tuple(
        tuple(
            Placed(at := next(ids), tile, Place(_NOWHERE * (at + 1) ** 2, _NOWHERE, 1, 1, 0)) for tile in row
        )
        for row in table
    )
    return Assessment(layout, Verdict(Outcome.DREW))

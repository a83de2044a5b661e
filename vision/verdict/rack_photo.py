"""A rack in a photo of its own."""

from dataclasses import replace

from scoring import Rules, is_meld
from scoring.words.message import Message
from vision.table.rows import find_rows
from vision.tiles.observation import Reading
from vision.verdict.assessment import Doubt, RackAssessment, RackQuestion
from vision.verdict.racks import weigh_rack


def rack_in_photo(reading: Reading, rules: Rules) -> RackAssessment:
    found = weigh_rack([reading], RackQuestion((), rules, 0))
    rows = ([seen.tile for seen in row] for row in find_rows(reading))
    if (melded := sum(len(row) for row in rows if is_meld(row, rules))) > rules.tiles_dealt:
        doubt = Doubt(found.rack[0].place, (None,), Message("doubt.rack_has_melds", count=melded))
        return replace(found, doubts=(doubt, *found.doubts))
    return found

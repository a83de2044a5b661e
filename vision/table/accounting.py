"""For one reading: which tile is which, and what became of the old tiles that it does not show."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from scoring import Tile
from scoring.record.layout import Place, Placed
from scoring.tiles import FACES
from scoring.turn.melds import is_meld
from vision.table.camera_shift import pair_off
from vision.table.plausible import Choice
from vision.table.scenery import Ground, Scenery
from vision.table.tracking import Candidate, Tracked
from vision.tiles.observation import NOTHING
from vision.verdict.assessment import Doubt, Revision

_SHAKY = 0.75  # a tile accepted on less than this is revised without asking
_FIRM = 0.95  # one accepted on this much is not revised on a new reading alone
_TAKEN = 0.75  # tile widths; another tile this near has taken an old one's place
_MOST_GONE = 5  # more tiles than this do not vanish into a rack


@dataclass(slots=True)
class Account:
    tiles: list[Placed] = field(default_factory=list)  # the hidden ones too
    sources: dict[int, Candidate] = field(default_factory=dict)  # by id, for those that were seen
    revisions: list[Revision] = field(default_factory=list)
    missing: list[Placed] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)
    obstructed: bool = False
    may_be_twins: bool = False  # a tile was taken to have moved from a place that is now covered


def account(
    tracked: Tracked, choice: Choice, next_id: int, scenery: Scenery, *, twins: bool = False
) -> Account:
    """With `twins`, a tile under something is still there even if its face also shows elsewhere."""
    result, strays = Account(), {placed.id: placed for placed in tracked.old}
    fresh: list[tuple[Candidate, Tile]] = []
    for candidate, index in zip(tracked.candidates, choice, strict=True):
        if candidate.old is not None and candidate.old.tile.index == index and candidate.old.id in strays:
            _lay(result, candidate, FACES[index], strays.pop(candidate.old.id))
        elif index != NOTHING:
            fresh.append((candidate, FACES[index]))
    places = [placed.place for placed in strays.values()]
    lying = [candidate for candidate, _ in fresh]
    taken = pair_off(places, [*(one.place for one in lying), *tracked.ruled_out], _TAKEN)
    grounds = {
        placed.id: Ground.BARE if at in taken else scenery.ground(placed.place)
        for at, placed in enumerate(strays.values())
    }
    for placed in sorted(strays.values(), key=lambda placed: grounds[placed.id] is not Ground.BARE):
        covered = grounds[placed.id] in (Ground.COVERED, Ground.ODD) or scenery.unchanged(placed.place)
        if (same := [pair for pair in fresh if pair[1] == placed.tile]) and not (twins and covered):
            result.may_be_twins |= covered
            pair = min(same, key=lambda pair: _apart(pair[0].place, placed.place))
            fresh.remove(pair)
            _lay(result, *pair, strays.pop(placed.id))
    for placed in strays.values():
        if _revised(result, placed, tracked.row_of(placed), fresh, scenery):
            continue
        if pair_off([placed.place], [one.place for one in lying], _TAKEN):
            result.missing.append(placed)
        else:
            _not_seen(result, placed, grounds[placed.id], scenery, tracked.ruled_out)
    for number, (candidate, tile) in enumerate(fresh, next_id):
        _lay(result, candidate, tile, Placed(number, tile, candidate.place, confidence=0))
    if len(result.missing) > _MOST_GONE and not tracked.ruled_out:
        message = f"I cannot see {len(result.missing)} of the table's tiles"
        result.doubts.append(Doubt(result.missing[0].place, (result.missing[0].tile, None), message))
    return result


def _apart(one: Place, other: Place) -> float:
    return abs(complex(one.x - other.x, one.y - other.y))


def _lay(result: Account, candidate: Candidate, tile: Tile, was: Placed) -> None:
    seen, corrected = candidate.seen, was.seen not in (None, was.tile)
    confidence = float(seen.chances[tile.index]) if seen and not candidate.settled else 1.0
    if seen and not candidate.settled and (presence := 1 - float(seen.chances[NOTHING])) > _SHAKY:
        confidence /= presence  # what is left open is its face, and not whether it is there
    # Only a person's word is kept as a correction. A face chosen for other reasons stays open to revision.
    looks = seen.tile if seen and candidate.settled else was.seen if corrected and tile == was.tile else tile
    confidence = 1.0 if looks != tile else round(max(confidence, was.confidence * (tile == was.tile)), 4)
    result.tiles.append(Placed(was.id, tile, candidate.place, looks, confidence))
    result.sources[was.id] = candidate


def _alike(one: Tile, other: Tile, misread: bool) -> bool:
    """A joker looks like no numeral, so only a poor reading confuses the two."""
    if one.is_joker or other.is_joker:
        return misread
    return one.number == other.number or one.colour is other.colour


def _revised(
    result: Account,
    placed: Placed,
    row: Sequence[Placed],
    fresh: list[tuple[Candidate, Tile]],
    scenery: Scenery,
) -> bool:
    """An old tile and a new one are the same, if they are alike and the old was never read surely.

    So they are too, however surely it was read, if its place has not changed or a person names the new.
    """
    named = any(candidate.settled and candidate.old is placed for candidate, _ in fresh)
    untouched = scenery.same_light(placed.place) and scenery.unchanged(placed.place)
    if (placed.confidence >= _FIRM and not untouched and not named) or placed.seen not in (None, placed.tile):
        return False
    shaky = placed.confidence < _SHAKY
    here = [
        pair for pair in fresh if pair[0].old is placed and _alike(pair[1], placed.tile, shaky or untouched)
    ]
    elsewhere = [pair for pair in fresh if shaky and pair[1].number == placed.tile.number]
    if not (here or elsewhere):
        return False
    candidate, tile = pair = (here or elsewhere)[0]
    # To spoil a meld, the misreading must have hidden somebody's foul. A swap is likelier than that.
    others = [other.tile for other in row if other.id != placed.id]
    spoils = is_meld([*others, placed.tile]) and not is_meld([*others, tile])
    if spoils and not (shaky and here and scenery.unchanged(placed.place)):
        return False
    # A place that has changed in the same light has had its tile swapped, or may have.
    changed = bool(here) and scenery.same_light(placed.place) and not scenery.unchanged(placed.place)
    if changed and not shaky:
        return False
    fresh.remove(pair)
    result.revisions.append(Revision(placed.id, tile))
    _lay(result, candidate, tile, placed)
    if (spoils or changed or not shaky) and not candidate.settled:
        message = f"is this {tile.words}? I had taken it for {placed.tile.words}"
        result.doubts.append(Doubt(candidate.place, (tile, placed.tile), message))
    return True


def _not_seen(
    result: Account, placed: Placed, ground: Ground, scenery: Scenery, ruled_out: list[Place]
) -> None:
    said_gone = bool(pair_off([placed.place], ruled_out))
    unchanged, shaky = scenery.unchanged(placed.place), placed.confidence < _SHAKY
    if unchanged and not shaky and scenery.disturbed([placed.place]):
        result.tiles.append(placed)  # the networks have missed it
    elif ground is Ground.BARE and (unchanged or shaky):
        # It may never have been there. That takes two of: a poor reading, the same picture, a person's word.
        result.revisions.append(Revision(placed.id, None))
        if shaky + unchanged + said_gone < 2:
            result.doubts.append(
                Doubt(placed.place, (None, placed.tile), f"I cannot find {placed.tile.words}")
            )
    elif ground is Ground.BARE:
        result.missing.append(placed)
    elif unchanged or placed.hidden:
        result.tiles.append(placed)
    elif ground is Ground.UNKNOWN:
        result.missing.append(placed)
        result.doubts.append(Doubt(placed.place, (None, placed.tile), f"I cannot find {placed.tile.words}"))
    else:
        result.tiles.append(replace(placed, hidden=True))
        why = "is out of view" if ground is Ground.OUTSIDE else "is hidden: take away what covers it"
        result.doubts.append(Doubt(placed.place, (placed.tile, None), f"{placed.tile.words} {why}"))
        result.obstructed = True

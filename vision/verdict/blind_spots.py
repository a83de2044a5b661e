"""Places that cannot be seen, where a tile would change the verdict."""

import cmath
from collections.abc import Sequence
from dataclasses import replace

from scoring import JOKER, Foul, FoulKind, Outcome
from scoring.record.layout import Place, Placed
from scoring.tiles import FACES
from scoring.turn.melds import SHORTEST, is_meld, stands_for
from scoring.words.phrases import say_row
from vision.table.accounting import Account
from vision.table.camera_shift import pair_off
from vision.table.scenery import Ground, Scenery
from vision.table.tracking import Tracked
from vision.verdict.arranging import Arrangement
from vision.verdict.assessment import Doubt

_IN_THE_WAY = "something is over the table: take it away"
_NOT_CLEAR = (Ground.ODD, Ground.COVERED, Ground.OUTSIDE)
_TAKEN = 0.8  # tile widths; a slot with a tile this near has no room for another


def slots(row: Sequence[Placed]) -> list[Place]:
    """Where one more tile would lie, at each end of a row."""
    first, last = row[0].place, row[-1].place
    along = complex(last.x - first.x, last.y - first.y)
    found = []
    for end, sign in ((first, -1), (last, 1)):
        way = cmath.rect(1.04 * end.width, end.angle)
        step = sign * (way if (way * along.conjugate()).real >= 0 else -way)
        found.append(replace(end, x=end.x + step.real, y=end.y + step.imag))
    return found


def blind_spots(found: Arrangement, account: Account, scenery: Scenery, tracked: Tracked) -> list[Doubt]:
    """No doubt is raised where a person has said that nothing lies."""
    ruled_out = tracked.ruled_out
    occupied = [*(placed.place for placed in account.tiles), *ruled_out]

    def unseen(places: Sequence[Place]) -> list[Place]:
        taken = pair_off(places, occupied, _TAKEN)
        return [place for at, place in enumerate(places) if at not in taken]

    def disturbed(places: Sequence[Place]) -> Sequence[Place]:
        """So faint a sign means nothing in changed light, or where the table was long under a tile."""
        vacated = pair_off(places, [placed.place for placed in tracked.old], _TAKEN)
        stirred = scenery.disturbed([place for at, place in enumerate(places) if at not in vacated])
        return [place for place in stirred if scenery.same_light(place)]

    def in_the_way(places: Sequence[Place]) -> list[Doubt]:
        return [Doubt(place, (None,), _IN_THE_WAY) for place in places if not pair_off([place], ruled_out, 2)]

    doubts = in_the_way(scenery.intruders())  # the move may not be over
    if found.verdict.outcome is not Outcome.FOUL:
        if scenery.things():
            for row in found.table:
                covered = [place for place in slots(row) if scenery.ground(place) is Ground.COVERED]
                doubts += [_beside(row, place) for place in unseen(covered)]
        return doubts
    excused = []
    for foul in found.verdict.fouls:
        if foul.kind is FoulKind.INVALID_MELD and foul.row is not None:
            row = found.table[foul.row]
            partial = _partial(row, account)
            mendable = is_meld([JOKER if placed in partial else placed.tile for placed in row])
            excuses = list(partial.values()) if mendable or len(row) < SHORTEST else []
            if len(row) < SHORTEST or any(is_meld([*foul.tiles, *[JOKER] * more]) for more in (1, 2, 3)):
                ends = unseen(slots(row))
                hidden = [at for at in ends if scenery.ground(at) in _NOT_CLEAR or disturbed([at])]
                excuses += [_beside(row, place) for place in hidden]
        else:
            # A tile that was moved could lie under anything.
            things = in_the_way(scenery.things())
            excuses = list(things) if foul.kind is FoulKind.TILE_REMOVED else []
            excuses += _partial(account.tiles, account).values()
            for row in found.table:  # a tile that the networks miss still shows against the bare table
                if _one_more_could_mend(row, foul, tracked):
                    excuses += [_beside(row, at) for at in disturbed(unseen(slots(row)))]
            if foul.kind is not FoulKind.TABLE_USED_BEFORE_OPENING:
                blind = (Ground.COVERED, Ground.OUTSIDE) if things else (Ground.OUTSIDE,)
                for row in found.table:
                    hidden = unseen([place for place in slots(row) if scenery.ground(place) in blind])
                    excuses += [_beside(row, place) for place in hidden]
        if not excuses:
            return doubts
        excused += excuses
    return excused + doubts


def _one_more_could_mend(row: Sequence[Placed], foul: Foul, tracked: Tracked) -> bool:
    tiles = [placed.tile for placed in row]
    if foul.kind is FoulKind.TILE_REMOVED:
        return any(is_meld([*tiles, tile]) for tile in foul.tiles)
    if foul.kind is FoulKind.JOKER_MISUSED:
        # The tile that frees a joker may be laid anywhere, but only the faces that it stood for free it.
        melds = [[placed.tile for placed in old] for old in tracked.table]
        freeing = {tile for meld in melds if JOKER in meld for faces in stands_for(meld) for tile in faces}
        return JOKER in tiles or any(
            is_meld([*tiles, tile]) for tile in (*freeing, *foul.tiles) if tile.number
        )
    return any(is_meld([*tiles, tile]) for tile in (JOKER, *foul.tiles))


def _partial(tiles: Sequence[Placed], account: Account) -> dict[Placed, Doubt]:
    """Those that were laid or moved in this turn, and are not seen whole."""
    return {
        placed: Doubt(placed.place, source.choices(1e-4), f"I see only part of {placed.tile.words}")
        for placed in tiles
        if (source := account.sources.get(placed.id)) and source.seen and source.seen.partial
        if not source.settled and (source.old is None or source.old.id != placed.id)
    }


def _beside(row: Sequence[Placed], place: Place) -> Doubt:
    tiles = [placed.tile for placed in row]
    fitting = [face for face in FACES if is_meld([*tiles, face])][:3]
    choices = (None, *fitting) if is_meld(tiles) else (*fitting, None)
    return Doubt(place, choices, f"I cannot see whether a tile lies beside {say_row(tiles)}")

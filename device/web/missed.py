"""The best plays that were missed, as steps that the page draws as it does those of "Put it back"."""

from itertools import count

from device.referee.presenting.put_back import put_back
from device.web.documents import Json, faces_json, layout_json, steps_json
from scoring.record.game import Game
from scoring.record.layout import Layout, Place, Placed
from scoring.record.missed import Missed, missed_plays
from scoring.tiles import Table


def missed_json(game: Game) -> Json:
    best = missed_plays(game)
    players = [
        {
            "seat": one.seat,
            "name": one.name,
            "missed": _play(best[one.seat], game) if one.seat in best else None,
        }
        for one in game.players
    ]
    return {"players": players}


def _play(missed: Missed, game: Game) -> Json:
    before = _laid_out(missed.table, first_id=0)
    after = _laid_out(missed.play.table, first_id=sum(map(len, before)))
    return {
        "turn": missed.turn + 1,
        "rack": faces_json(missed.rack),
        "laid": len(missed.laid),
        "tiles": faces_json(missed.play.tiles),
        "out": missed.play.out,
        "certain": missed.play.certain,
        "present": layout_json(before),
        "way": {**steps_json(put_back(after, before, game.rules)), "steps": []},
    }


def _laid_out(table: Table, first_id: int) -> Layout:
    """A meld to a line. The page tidies them, so the places need only differ."""
    ids = count(first_id)
    return tuple(
        tuple(Placed(next(ids), tile, Place(x, 2 * y, 1, 1.4, 0)) for x, tile in enumerate(row))
        for y, row in enumerate(table)
    )

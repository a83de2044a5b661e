"""The best plays that were missed, and the steps of a play, as the page draws them."""

from collections.abc import Iterable

from device.web.documents import Json, faces_json
from scoring.record.game import Game
from scoring.record.missed import Missed, missed_plays
from scoring.solver.walkthrough import Step


def missed_json(game: Game) -> Json:
    best = missed_plays(game)
    players = [
        {
            "seat": one.seat,
            "name": one.name,
            "missed": _play(best[one.seat]) if one.seat in best else None,
        }
        for one in game.players
    ]
    return {"players": players}


def _play(missed: Missed) -> Json:
    return {
        "turn": missed.turn + 1,
        "rack": faces_json(missed.rack),
        "laid": len(missed.laid),
        "tiles": faces_json(missed.play.tiles),
        "out": missed.play.out,
        "certain": missed.play.certain,
        "steps": walk_json(missed.steps),
    }


def walk_json(steps: Iterable[Step]) -> list[Json]:
    return [
        {
            "message": step.message,
            "before": [*map(faces_json, step.before)],
            "from_rack": faces_json(step.from_rack),
            "from_rows": [{"row": at, "tiles": faces_json(tiles)} for at, tiles in step.from_rows],
            "row": faces_json(step.row),
            "after": [*map(faces_json, step.after)],
        }
        for step in steps
    ]

"""The JSON that the page draws. Tiles are written as they are typed: "R5", "J"."""

from collections.abc import Iterable
from dataclasses import asdict

from device.referee.put_back import PutBack
from device.referee.view import View
from device.storage.export import StoredGame
from device.storage.history import Entry
from scoring import Foul, Match, Rules, ScoreSheet, Tile
from scoring.record.facts import Picture
from scoring.record.game import Game
from scoring.record.layout import Layout, Place, Placed
from scoring.record.turn import Turn
from scoring.rules.editions import house_rules
from scoring.rules.recital import title

Json = dict[str, object]


def view_json(view: View, game_id: int | None) -> Json:
    return {
        "phase": view.phase,
        "paused": view.paused,
        "looking": view.looking,
        "headline": view.headline,
        "seats": [
            {
                "seat": seat.seat,
                "name": seat.name,
                "joined": seat.joined,
                "count": seat.count,
                "opened": seat.opened,
                "rack": None if seat.rack is None else _faces(seat.rack),
            }
            for seat in view.seats
        ],
        "current": view.current,
        "clock": asdict(view.clock),
        "rules": rules_json(view.rules),
        "next_rules": rules_json(view.next_rules),
        "game": view.game and _game_now(view.game, game_id, view.entries),
        "table": _layout(view.table),
        "pool": view.pool,
        "sheet": view.sheet and _sheet(view.sheet),
        "match": _match(view.match),
        "picture": _picture(view.picture),
        "present": None if view.present is None else _layout(view.present),
        "fouls": [_foul(foul) for foul in view.fouls],
        "missing": _row(view.missing),
        "put_back": view.put_back and _put_back(view.put_back),
        "doubts": [
            {"place": _place(doubt.place), "choices": _faces(doubt.choices), "message": doubt.message}
            for doubt in view.doubts
        ],
        "queried": None if view.queried is None else _row(view.queried),
        "hints": view.hints,
        "notices": [asdict(notice) for notice in view.notices],
        "pairing": view.pairing and asdict(view.pairing),
        "may_pair": view.may_pair,
        "has_camera": view.has_camera,
    }


def rules_json(rules: Rules) -> Json:
    return {"edition": rules.name, "title": title(rules), "house_rules": house_rules(rules)}


def entry_json(entry: Entry) -> Json:
    return {"id": entry.id, "started": entry.started.isoformat(), **asdict(entry.summary)}


def game_json(stored: StoredGame) -> Json:
    game = stored.game
    return {
        "id": stored.id,
        "started": stored.started.isoformat(),
        "rules": rules_json(game.rules),
        "players": [asdict(player) for player in game.players],
        "turns": [_turn(turn) for turn in game.turns],
        "racks": [
            {
                "seat": seat,
                "tiles": None if rack.tiles is None else _faces(rack.tiles),
                "picture": _picture(rack.picture),
            }
            for seat, rack in game.racks.items()
        ],
        "sheet": game.sheet and _sheet(game.sheet),
        "abandoned": game.abandoned,
    }


def _game_now(game: Game, game_id: int | None, entries: int) -> Json:
    return {
        "id": game_id,
        "entries": entries,
        "players": [asdict(player) for player in game.players],
        "turns": len(game.turns),
        "last_played": [placed.id for placed in game.turns[-1].played] if game.turns else [],
        "ended": game.ended and asdict(game.ended),
        "abandoned": game.abandoned,
    }


def _turn(turn: Turn) -> Json:
    return {
        "seat": turn.seat,
        "outcome": turn.outcome,
        "table": _layout(turn.table),
        "played": _row(turn.played),
        "drawn": turn.drawn,
        "seconds": turn.seconds,
        "timed_out": turn.timed_out,
        "overruled": turn.overruled,
        "picture": _picture(turn.picture),
        "fouled": [
            {
                "fouls": [_foul(foul) for foul in fouled.fouls],
                "present": _layout(fouled.table),
                "missing": _row(fouled.missing),
                "picture": _picture(fouled.picture),
            }
            for fouled in turn.fouls
        ],
    }


def _put_back(way: PutBack) -> Json:
    return {
        "target": _layout(way.target),
        "to_rack": [placed.id for placed in way.to_rack],
        "moves": [{"id": move.tile.id, "row": move.row, "becomes": move.becomes} for move in way.moves],
        "missing": [placed.id for placed in way.missing],
        "steps": way.steps,
    }


def _sheet(sheet: ScoreSheet) -> Json:
    lines = [
        {"name": line.player, "rack": _faces(line.rack), "terms": line.terms, "score": line.score}
        for line in sheet.lines
    ]
    return {"lines": lines, "winners": sheet.winners, "blocked": sheet.blocked}


def _match(match: Match) -> Json:
    won = match.games_won
    players = [
        {"name": name, "running_totals": totals, "games_won": won[name]}
        for name, totals in match.running_totals.items()
    ]
    return {"players": players, "leaders": match.winners}


def _foul(foul: Foul) -> Json:
    return {"kind": foul.kind, "tiles": _faces(foul.tiles), "message": foul.message, "row": foul.row}


def _picture(picture: Picture | None) -> Json | None:
    return asdict(picture) if picture else None


def _faces(tiles: Iterable[Tile | None]) -> list[str | None]:
    return [None if tile is None else str(tile) for tile in tiles]


def _layout(layout: Layout) -> list[list[Json]]:
    return [_row(row) for row in layout]


def _row(row: Iterable[Placed]) -> list[Json]:
    return [{"id": placed.id, "tile": str(placed.tile), "place": _place(placed.place)} for placed in row]


def _place(place: Place) -> Json:
    sizes = {key: round(getattr(place, key), 1) for key in ("x", "y", "width", "height")}
    return {**sizes, "angle": round(place.angle, 3)}

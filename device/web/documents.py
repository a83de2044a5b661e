"""The JSON that the page draws. Tiles are written as they are typed: "R5", "J"."""

from collections.abc import Callable, Iterable
from dataclasses import asdict

from device.referee.presenting.put_back import PutBack
from device.referee.presenting.view import View
from device.storage.club.export import StoredGame
from device.web import limits
from device.web.endings import ending_json, needs_json
from device.web.secrecy import public_game
from scoring import Foul, Match, Rules, ScoreSheet, Tile
from scoring.record.deal import penalty_of
from scoring.record.facts import HintTaken, Picture
from scoring.record.game import Game
from scoring.record.layout import Layout, Place, Placed
from scoring.record.turn import Turn
from scoring.rules.editions import EDITIONS, house_rules, unconfirmed
from scoring.rules.recital import title

Json = dict[str, object]


def view_json(view: View, game_id: int | None, id_of: Callable[[int], int | None]) -> Json:
    """`id_of` gives the number of a game that waits. Until it is stored it has none, and is left out."""
    game = public_game(view)
    waiting = ((one.game, id_of(one.key)) for one in view.waiting)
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
                "rack": None if seat.rack is None else faces_json(seat.rack),
                "total": seat.total,
                "person": seat.person and asdict(seat.person),
                "left": seat.left,
                "pile": _row(seat.pile),
                "penalty": seat.penalty,
                "pairs": seat.pairs,
                "shown": seat.shown,
                "seen": faces_json(seat.seen),
            }
            for seat in view.seats
        ],
        "current": view.current,
        "clock": asdict(view.clock),
        "rules": {**rules_json(view.rules), **_kind_of_game(view.rules)},
        "next_rules": rules_json(view.next_rules),
        "game": view.game and _game_now(view.game, game_id, view.entries),
        "table": layout_json(view.table),
        "pool": view.pool,
        "sheet": view.sheet and _sheet(view.sheet),
        "needs": needs_json(game) if game else [],
        "ending": game and _ending(game, game_id),
        "waiting": [_ending(game, id) for game, id in waiting if game and id is not None],
        "match": _match(view.match),
        "picture": _picture(view.picture),
        "present": None if view.present is None else layout_json(view.present),
        "fouls": [_foul(foul) for foul in view.fouls],
        "missing": _row(view.missing),
        "put_back": view.put_back and steps_json(view.put_back),
        "doubts": [
            {"place": _place(doubt.place), "choices": faces_json(doubt.choices), "message": doubt.message}
            for doubt in view.doubts
        ],
        "queried": None if view.queried is None else _row(view.queried),
        "hints": view.hints,
        "notices": [asdict(notice) for notice in view.notices],
        "pairing": view.pairing and asdict(view.pairing),
        "may_pair": view.may_pair,
        "has_camera": view.has_camera,
        "moment": view.moment,
        "undo": view.undo and {**asdict(view.undo), "tiles": faces_json(view.undo.tiles)},
        "corrections": [asdict(correction) for correction in view.corrections],
        "put_back_costs": view.put_back_costs,
        "live": None if view.live is None else layout_json(view.live),
        "opening": view.opening and dict(zip(("points", "needed"), view.opening, strict=True)),
        "dealing": view.dealing,
        "editions": list(EDITIONS),
        "largest_upload": limits.UPLOAD_BYTES,
    }


def rules_json(rules: Rules) -> Json:
    return {"edition": rules.name, "title": title(rules), "house_rules": house_rules(rules)}


def _kind_of_game(rules: Rules) -> Json:
    """What decides which parts of the page show, so that it never asks for an edition's name."""
    indicator, wild = faces_json(
        (rules.indicator, rules.wild_tile if rules.turned_tile == "indicator" else None)
    )
    return {
        "discards": rules.discards,
        "shows_hand": rules.shows_hand,
        "priced_hands": rules.deal_scoring == "bonus",
        "turned_tile": rules.turned_tile,
        "indicator": indicator,
        "wild_tile": wild,
        "unconfirmed": list(unconfirmed(rules)),
    }


def _ending(game: Game, game_id: int | None) -> Json:
    return {
        "id": game_id,
        "rules": _kind_of_game(game.rules),
        "sheet": game.sheet and _sheet(game.sheet),
        **ending_json(game),
    }


def game_json(stored: StoredGame) -> Json:
    game = stored.game
    return {
        "id": stored.id,
        "started": stored.started.isoformat(),
        "day": stored.day and stored.day.isoformat(),
        "edition": stored.edition or game.rules.name,
        "rules": rules_json(game.rules),
        "players": [asdict(player) for player in game.players],
        "turns": [_turn(turn, game.rules) for turn in game.turns],
        "racks": [
            {
                "seat": seat,
                "tiles": None if rack.tiles is None else faces_json(rack.tiles),
                "total": rack.total,
                "picture": _picture(rack.picture),
            }
            for seat, rack in game.racks.items()
        ],
        "sheet": game.sheet and _sheet(game.sheet),
        "needs": needs_json(game),
        "hints": [asdict(fact) for fact in game.facts if isinstance(fact, HintTaken)],
        "abandoned": game.abandoned,
    }


def _game_now(game: Game, game_id: int | None, entries: int) -> Json:
    return {
        "id": game_id,
        "entries": entries,
        "players": [asdict(player) for player in game.players],
        "turns": len(game.turns),
        "unpressed": [
            _brief(turn)
            for turn in game.turns[-len(game.players) :]
            if not turn.pressed and not turn.timed_out
        ],
        "last_played": [placed.id for placed in game.turns[-1].played] if game.turns else [],
        "ended": game.ended and asdict(game.ended),
        "last_seat": game.turns[-1].seat if game.turns else None,
        "twins": sorted(game.deal.twins),
        "may_show_twin": list(filter(game.may_show_twin, game.seats)),
        "totals": [seat for seat, rack in game.racks.items() if rack.total is not None],
        "abandoned": game.abandoned,
    }


def _brief(turn: Turn) -> Json:
    discard = turn.discarding and turn.discarding.discard
    return {
        "seat": turn.seat,
        "outcome": turn.outcome,
        "played": _row(turn.played),
        "drawn": turn.drawn,
        "inferred": turn.inferred,
        "pointed_out": [_foul(foul) for foul in turn.pointed_out],
        "discarding": turn.discarding and {"tile": discard and str(discard.tile)},
    }


def _turn(turn: Turn, rules: Rules) -> Json:
    return {
        **_brief(turn),
        "table": layout_json(turn.table),
        "seconds": turn.seconds,
        "timed_out": turn.timed_out,
        "overruled": turn.overruled,
        "pressed": turn.pressed,
        "penalty": penalty_of(turn.discarding, rules) if turn.discarding else 0,
        "picture": _picture(turn.picture),
        "fouled": [
            {
                "fouls": [_foul(foul) for foul in fouled.fouls],
                "present": layout_json(fouled.table),
                "missing": _row(fouled.missing),
                "picture": _picture(fouled.picture),
            }
            for fouled in turn.fouls
        ],
    }


def steps_json(way: PutBack) -> Json:
    return {
        "target": layout_json(way.target),
        "to_rack": [placed.id for placed in way.to_rack],
        "moves": [{"id": move.tile.id, "row": move.row, "becomes": move.becomes} for move in way.moves],
        "missing": [placed.id for placed in way.missing],
        "steps": way.steps,
    }


def _sheet(sheet: ScoreSheet) -> Json:
    lines = [
        {"name": line.player, "rack": faces_json(line.rack), "terms": line.terms, "score": line.score}
        for line in sheet.lines
    ]
    return {"lines": lines, "winners": sheet.winners, "blocked": sheet.blocked}


def _match(match: Match) -> Json:
    won = match.games_won
    players = [
        {"name": name, "running_totals": totals, "games_won": won[name]}
        for name, totals in match.running_totals.items()
    ]
    ends = {
        "start": match.rules.match_start or 0,
        "games": match.rules.match_games,
        "points": match.rules.match_points,
    }
    return {"players": players, "leaders": match.winners, "over": match.over, **ends}


def _foul(foul: Foul) -> Json:
    return {"kind": foul.kind, "tiles": faces_json(foul.tiles), "message": foul.message, "row": foul.row}


def _picture(picture: Picture | None) -> Json | None:
    return asdict(picture) if picture else None


def faces_json(tiles: Iterable[Tile | None]) -> list[str | None]:
    return [None if tile is None else str(tile) for tile in tiles]


def layout_json(layout: Layout) -> list[list[Json]]:
    return [_row(row) for row in layout]


def _row(row: Iterable[Placed]) -> list[Json]:
    return [{"id": placed.id, "tile": str(placed.tile), "place": _place(placed.place)} for placed in row]


def _place(place: Place) -> Json:
    sizes = {key: round(getattr(place, key), 1) for key in ("x", "y", "width", "height")}
    return {**sizes, "angle": round(place.angle, 3)}

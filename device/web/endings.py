"""A game goes in. Out comes the JSON of what its sheet needs, of what is known, and of what may be asked."""

from dataclasses import asdict

from scoring import Rules
from scoring.record.facts import RackShown
from scoring.record.fold import standing
from scoring.record.game import Game
from scoring.record.sheet import facts_of, way_out


def needs_json(game: Game) -> list[dict[str, object]]:
    return [asdict(need) for need in game.needs]


def ending_json(game: Game) -> dict[str, object]:
    racks = standing(game.facts).items() if game.racks else ()
    given = {fact.seat: at for at, fact in racks if isinstance(fact, RackShown)}
    out = game.ended.out if game.ended else None
    return {
        "entries": len(game.facts),
        "out": out,
        "needs": needs_json(game),
        "players": [_player(game, seat, given.get(seat)) for seat in game.seats],
        "finish": None if out is None else _finish(game, out),
        "asks": _facts_that_count(game.rules),
        "feats": _feats_that_count(game.rules),
        "penalty_points": game.rules.penalty_points if game.rules.discards else None,
    }


def _player(game: Game, seat: int, given: int | None) -> dict[str, object]:
    """None is not known. `given` changes whenever the rack is given anew."""
    facts = facts_of(game, seat)
    known = {
        key: getattr(facts, key) for key in ("name", "total", "count", "opened", "pairs", "laid", "penalty")
    }
    rack = None if facts.rack is None else [str(tile) for tile in facts.rack]
    return {"seat": seat, **known, "rack": rack, "given": given}


def _finish(game: Game, out: int) -> dict[str, bool]:
    """As far as it is known."""
    way, said = way_out(game), game.tally.told.finishes.get(out)
    return {
        "wild": bool((said and said.wild) or (way and way.discard and game.rules.is_wild(way.discard))),
        "pairs": bool(facts_of(game, out).pairs),
        "at_once": bool(way and way.at_once),
        "foot": bool(way and way.foot),
    }


def _facts_that_count(rules: Rules) -> list[str]:
    by_racks = rules.scored_by == rules.scoring
    counts = {
        "opened": not rules.shows_hand and (rules.unopened_charge is not None or not by_racks),
        "pairs": rules.scored_by == "doubles" and rules.has_pairs,
        "count": by_racks,
        "laid": rules.scored_by == "laid",
    }
    return [fact for fact, does in counts.items() if does]


def _feats_that_count(rules: Rules) -> list[str]:
    """What may be said of how the winner went out."""
    counts = {
        "wild": rules.scored_by != rules.scoring,
        "pairs": rules.scored_by in ("shown-hand", "doubles") and rules.has_pairs,
        "at_once": rules.scored_by == "doubles",
        "foot": rules.scored_by == "bonus",
    }
    return [feat for feat, does in counts.items() if does]

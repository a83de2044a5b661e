"""A game that has ended goes in. Out come the facts that its sheet still needs or, with none, the sheet.

What people said outweighs what the camera saw. What neither gave stays unknown, and is never guessed.
"""

from dataclasses import replace

from scoring.record.facts import Discarding
from scoring.record.game import Game, Need
from scoring.rules.rule_set import Rules
from scoring.scores.known import PlayerFacts, WayOut
from scoring.scores.needs import missing_facts
from scoring.scores.racks import could_hold
from scoring.scores.sheets import make_sheet
from scoring.tiles import FACES


def scored(game: Game) -> Game:
    """The game with its `needs` and its `sheet`."""
    assert game.ended is not None
    players, way = [facts_of(game, seat) for seat in game.seats], way_out(game)
    out = None if game.ended.out is None else game.name(game.ended.out)
    rules = _scoring_rules(game, players, out, way)
    if way and _said_wild(game):
        way = replace(way, discard=rules.wild_tile)
    seats = {player.name: player.seat for player in game.players}
    needs = tuple(
        Need(None if name is None else seats[name], fact)
        for name, fact in missing_facts(players, rules, out=out, way_out=way)
    )
    return replace(game, needs=needs, sheet=make_sheet(players, rules, out=out, way_out=way))


def facts_of(game: Game, seat: int) -> PlayerFacts:
    said, shown, seen = game.tally.told.of(seat), game.racks.get(seat), not _was_missed(game, seat)
    pairs = _opened_with_pairs(game, seat)
    finished = game.tally.told.finishes.get(seat) if game.ended and game.ended.out == seat else None
    count = game.counts[seat] if said.count is None and seen else said.count
    total = shown.total if shown else None
    if count and total and game.started.asks and not could_hold(count, total, game.rules):
        count = None  # it was miscounted, or belonged to a total that has been corrected since
    return PlayerFacts(
        game.name(seat),
        rack=game.rack(seat),
        total=total,
        count=count,
        opened=_has_opened(game, seat) if said.opened is None else said.opened,
        pairs=_first_known(finished.pairs if finished else None, said.pairs, pairs),
        laid=game.laid[seat] if said.laid is None and seen else said.laid,
        penalty=game.deal.penalties.get(seat, 0) if said.penalty is None else said.penalty,
        twin=seat in game.deal.twins,
        left=seat in game.left,
    )


def way_out(game: Game) -> WayOut | None:
    """How the winner went out: what people said of it, and for the rest what was seen."""
    if game.ended is None or (out := game.ended.out) is None:
        return None
    plays = [turn for turn in game.turns if turn.seat == out and turn.played]
    last = plays[-1].discarding if plays and plays[-1] is game.turns[-1] else None
    at_once, priced = last is not None and len(plays) == 1, game.deal.priced
    last = last or Discarding()
    missed = _was_missed(game, out)
    seen = WayOut(
        discard=last.discard.tile if last.discard else None,
        at_once=at_once and not missed,
        foot=at_once and not missed and last.added,
        hand_price=priced.price if priced and priced.seat == out else None,
    )
    if said := game.tally.told.finishes.get(out):
        foot = bool(_first_known(said.foot, seen.foot and said.at_once is not False))
        return replace(
            seen,
            discard=said.discard or (seen.discard if said.wild is None else None),
            pairs=bool(facts_of(game, out).pairs),
            at_once=foot or bool(_first_known(said.at_once, seen.at_once)),
            foot=foot,
        )
    doubtful = (missed and at_once) or (
        game.rules.opening_pairs is not None and facts_of(game, out).pairs is None
    )
    return None if game.started.asks and (last.discard is None or doubtful) else seen


def _was_missed(game: Game, seat: int) -> bool:
    """Whether the seat may have laid tiles that are not counted as its own."""
    unseen = game.tally.unseen
    unowned = any(placed.id not in game.owners for row in game.table for placed in row)
    missed = unseen.unwatched or seat in unseen.lately or (seat in unseen.earlier and unowned)
    return missed and game.started.asks


def _has_opened(game: Game, seat: int) -> bool | None:
    presumed = seat in game.tally.unseen.presumed_open and seat not in game.owners.values()
    if seat in game.opened and not (presumed and game.started.asks):
        return True
    return None if _was_missed(game, seat) else False


def _opened_with_pairs(game: Game, seat: int) -> bool | None:
    """Known only where the opening itself was seen."""
    openings = (turn.discarding.opening for turn in game.turns if turn.seat == seat and turn.discarding)
    return seat in game.deal.pairs if any(openings) or not game.started.asks else None


def _said_wild(game: Game) -> bool:
    out = game.ended.out if game.ended else None
    return any(said.wild for said in game.tally.told.finishes.values() if said.seat == out)


def _scoring_rules(game: Game, players: list[PlayerFacts], out: str | None, way: WayOut | None) -> Rules:
    rules = game.rules
    if not rules.awaits_indicator:
        return rules
    if not game.started.asks:
        return rules.override(turned_tile="none")  # the picture tile was taken for the wild one
    if way and _said_wild(game):
        others = missing_facts(players, rules, out=out, way_out=replace(way, discard=None))
        if all(need.fact != "indicator" for need in others):  # no tile is counted, so any indicator will do
            return rules.with_indicator(FACES[0])
    return rules


def _first_known(*answers: bool | None) -> bool | None:
    return next((answer for answer in answers if answer is not None), None)

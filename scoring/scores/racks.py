"""Scoring by what is left on the racks: the `racks`, `laid` and `penalty` scorings."""

from collections.abc import Sequence

from scoring.rules.rule_set import Rules
from scoring.scores.known import PlayerFacts
from scoring.scores.lines import Term
from scoring.tiles import HIGHEST, SHORTEST
from scoring.words.message import Message


def could_hold(count: int, total: int, rules: Rules) -> bool:
    """Whether so many tiles can be worth so many points."""
    plain = [*map(rules.points, range(1, HIGHEST + 1))]
    return any(
        (count - wild) * min(plain) <= total - wild * rules.joker_on_rack <= (count - wild) * max(plain)
        for wild in range(min(count, max(rules.jokers, rules.copies)) + 1)
    )


def could_have_laid(points: int, went_out: bool, rules: Rules) -> bool:
    """Whoever went out has laid something, and nobody lays less than a meld."""
    least = SHORTEST * min(1, rules.joker_on_rack if rules.jokers else 1)
    return points >= least or not (points or went_out)


def blocked_measure(player: PlayerFacts, rules: Rules) -> tuple[int, int]:
    """The lowest wins a blocked game. A rack whose count is not known is taken at its best, as one tile."""
    count, value = 1 if player.count is None else player.count, player.total or 0
    return (count, value) if rules.blocked_winner == "fewest-tiles" else (value, count)


def blocked_winners(staying: Sequence[PlayerFacts], rules: Rules) -> list[PlayerFacts]:
    best = min((blocked_measure(player, rules) for player in staying), default=None)
    return [player for player in staying if blocked_measure(player, rules) == best]


def rack_terms(
    players: Sequence[PlayerFacts], winners: Sequence[PlayerFacts], blocked: bool, rules: Rules
) -> dict[str, list[Term]]:
    """Each player's terms, by name."""
    difference = blocked and rules.blocked_losers_pay == "difference" and rules.scoring != "penalty"
    allowance = winners[0].total if difference and winners and winners[0].count != 0 else None
    debts = {player.name: _debt(player, allowance, rules) for player in players if player not in winners}
    if rules.scoring == "penalty":
        return {player.name: [debts.get(player.name, on_the_rack(player))] for player in players}
    share, odd = divmod(sum(points for points, _ in debts.values()), len(winners) or 1)
    sheet: dict[str, list[Term]] = {}
    for player in players:
        terms = sheet[player.name] = []
        charged = player.name in debts and not player.opened and rules.unopened_charge is not None
        if rules.scoring == "laid" and not charged:
            terms.append((player.laid or 0, Message("score.laid")))
        if player.name in debts:
            points, why = debts[player.name]
            terms.append((-points, why))
            continue
        if rules.scoring == "laid" and player.count != 0:
            terms.append((-(player.total or 0), Message("score.rack")))
        why = Message("score.from_others" if len(winners) == 1 else "score.share")
        terms.append((share + (winners.index(player) < odd), why))
    return sheet


def on_the_rack(player: PlayerFacts) -> Term:
    return player.total or 0, Message("score.rack")


def _debt(loser: PlayerFacts, allowance: int | None, rules: Rules) -> Term:
    """What a loser pays, and why. `allowance` is the winner's rack, where that is taken off."""
    if not loser.opened and rules.unopened_charge is not None:
        return rules.unopened_charge, Message("score.unopened")
    if allowance is not None:
        why = Message("score.difference", rack=loser.total or 0, winners=allowance)
        return max(0, (loser.total or 0) - allowance), why
    return on_the_rack(loser)

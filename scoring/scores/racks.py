"""Scoring by what is left on the racks: the `racks`, `laid` and `penalty` scorings."""

from collections.abc import Sequence

from scoring.rules.editions import Rules
from scoring.scores.lines import Holding, Term
from scoring.words.message import Message


def blocked_winners(staying: Sequence[Holding], rules: Rules) -> list[Holding]:
    """Who wins a blocked game. If one of the racks has no known count, only their values are compared."""
    counted = all(player.count is not None for player in staying)

    def measure(player: Holding) -> tuple[int, int]:
        count = (player.count or 0) if counted else 0
        return (count, player.value) if rules.blocked_winner == "fewest-tiles" else (player.value, count)

    best = min(map(measure, staying), default=None)
    return [player for player in staying if measure(player) == best]


def rack_terms(
    players: Sequence[Holding], winners: Sequence[Holding], blocked: bool, rules: Rules
) -> dict[str, list[Term]]:
    """Each player's terms, by name."""
    difference = blocked and rules.blocked_losers_pay == "difference" and rules.scoring != "penalty"
    allowance = winners[0].value if difference and winners and winners[0].count != 0 else None
    debts = {player.name: _debt(player, allowance, rules) for player in players if player not in winners}
    if rules.scoring == "penalty":
        return {player.name: [debts.get(player.name, on_the_rack(player))] for player in players}
    share, odd = divmod(sum(points for points, _ in debts.values()), len(winners) or 1)
    sheet: dict[str, list[Term]] = {}
    for player in players:
        terms = sheet[player.name] = []
        charged = player.name in debts and not player.opened and rules.unopened_charge is not None
        if rules.scoring == "laid" and not charged:
            terms.append((player.laid, Message("score.laid")))
        if player.name in debts:
            points, why = debts[player.name]
            terms.append((-points, why))
            continue
        if rules.scoring == "laid" and player.count != 0:
            terms.append((-player.value, Message("score.rack")))
        why = Message("score.from_others" if len(winners) == 1 else "score.share")
        terms.append((share + (winners.index(player) < odd), why))
    return sheet


def on_the_rack(player: Holding) -> Term:
    return player.value, Message("score.rack")


def _debt(loser: Holding, allowance: int | None, rules: Rules) -> Term:
    """What a loser pays, and why. `allowance` is the winner's rack, where that is taken off."""
    if not loser.opened and rules.unopened_charge is not None:
        return rules.unopened_charge, Message("score.unopened")
    if allowance is not None:
        why = Message("score.difference", rack=loser.value, winners=allowance)
        return max(0, loser.value - allowance), why
    return on_the_rack(loser)

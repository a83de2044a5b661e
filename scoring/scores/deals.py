"""The scorings of games with a discard: `shown-hand`, `doubles` and `bonus`."""

from collections.abc import Callable, Mapping, Sequence

from scoring.rules.editions import Rules
from scoring.scores.lines import Finish, Holding, Term
from scoring.scores.racks import on_the_rack
from scoring.turn.hands import in_pairs
from scoring.words.message import Message

TWIN_CHARGE = 1  # what each other player loses when someone shows the indicator's twin

Terms = dict[str, list[Term]]


def deal_terms(players: Sequence[Holding], winner: Holding | None, finish: Finish, rules: Rules) -> Terms:
    """Each player's terms, by name. With no winner, the pool ran out."""
    return _SCORINGS[rules.deal_scoring](players, winner, finish, rules)


def charges(name: str, finish: Finish, rules: Rules) -> list[Term]:
    """What a player was charged during play. It is never doubled."""
    against = 1 if rules.lowest_wins else -1
    terms: list[Term] = []
    if rules.shows_hand:
        twins = (other for other in finish.showed_twin if other != name)
        terms += [(against * TWIN_CHARGE, Message("score.twin", name=other)) for other in twins]
    if points := finish.penalties.get(name):
        terms.append((against * points, Message("score.penalties")))
    return terms


def _wild_discard(finish: Finish, rules: Rules) -> bool:
    return finish.discard is not None and rules.is_wild(finish.discard)


def _shown_hand(players: Sequence[Holding], winner: Holding | None, finish: Finish, rules: Rules) -> Terms:
    """The winner's rack is the hand shown. The others pay a fixed charge, whatever they hold."""
    if winner is None:
        return {player.name: [(0, Message("score.pool_ran_out"))] for player in players}
    pairs = bool(winner.rack) and not in_pairs(winner.rack, rules).left_over
    points, code = {
        (False, False): (rules.win_points, "score.lost"),
        (True, False): (2 * rules.win_points, "score.lost_to_pairs"),
        (False, True): (2 * rules.win_points, "score.lost_to_wild"),
        (True, True): (rules.pairs_and_wild_charge, "score.lost_to_pairs_and_wild"),
    }[pairs, _wild_discard(finish, rules)]
    return {
        player.name: [(0, Message("score.won")) if player is winner else (-points, Message(code))]
        for player in players
    }


def _doubles(players: Sequence[Holding], winner: Holding | None, finish: Finish, rules: Rules) -> Terms:
    """Each feat of the winner's doubles every score, and a loser who opened with pairs pays double again."""
    others = [player for player in players if player is not winner]
    at_once = finish.at_once and not any(player.opened for player in others)
    feats = {
        "score.doubled.at_once": at_once,
        "score.doubled.winners_pairs": winner is not None and winner.name in finish.pairs and not at_once,
        "score.doubled.wild": _wild_discard(finish, rules),
    }
    doublings = [code for code, done in feats.items() if done and winner]
    sheet = {winner.name: _doubled((-rules.win_points, Message("score.won")), doublings)} if winner else {}
    for player in others:
        if not player.opened and rules.unopened_charge is not None:
            # This charge is doubled at most once, unless the winner laid all at once.
            sheet[player.name] = _doubled(_unopened(rules), doublings if at_once else doublings[:1])
        else:
            own = ["score.doubled.own_pairs"] if player.name in finish.pairs else []
            sheet[player.name] = _doubled(on_the_rack(player), own + doublings)
    return sheet


def _bonus(players: Sequence[Holding], winner: Holding | None, finish: Finish, rules: Rules) -> Terms:
    """The winner's score depends on the way of going out, and a wild last discard doubles every score."""
    others = [player for player in players if player is not winner]
    sheet = {
        player.name: on_the_rack(player)
        if player.opened or rules.unopened_charge is None
        else _unopened(rules)
        for player in others
    }
    if winner and finish.hand_price is not None:
        sheet[winner.name] = -finish.hand_price, Message("score.hand")
    elif winner and finish.at_once and finish.added:
        sheet[winner.name] = -2 * rules.win_points, Message("score.foot")
    elif winner and not any(player.opened for player in others):
        sheet[winner.name] = -2 * rules.win_points, Message("score.won_alone")
    elif winner:
        sheet[winner.name] = -rules.win_points, Message("score.won")
    doublings = ["score.doubled.wild"] if winner and _wild_discard(finish, rules) else []
    return {name: _doubled(term, doublings) for name, term in sheet.items()}


def _unopened(rules: Rules) -> Term:
    return rules.unopened_charge or 0, Message("score.unopened")


def _doubled(first: Term, doublings: Sequence[str]) -> list[Term]:
    """The term, and for each doubling another that is as large as all before it."""
    return [first, *((first[0] << at, Message(code)) for at, code in enumerate(doublings))]


_SCORINGS: Mapping[str, Callable[[Sequence[Holding], Holding | None, Finish, Rules], Terms]] = {
    "shown-hand": _shown_hand,
    "doubles": _doubles,
    "bonus": _bonus,
}

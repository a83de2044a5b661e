"""The scorings of games with a discard (`shown-hand`, `doubles`, `bonus`): facts in, and terms out."""

from collections.abc import Callable, Mapping, Sequence

from scoring.rules.rule_set import Rules
from scoring.scores.known import PlayerFacts, WayOut, partner
from scoring.scores.lines import Term
from scoring.scores.racks import on_the_rack
from scoring.turn.hands import in_pairs
from scoring.words.message import Message

TWIN_CHARGE = 1  # what each other player loses when someone shows the indicator's twin

Terms = dict[str, list[Term]]
Players = Sequence[PlayerFacts]


def deal_terms(players: Players, winner: PlayerFacts | None, way_out: WayOut, rules: Rules) -> Terms:
    """Each player's terms, by name. With no winner, the pool ran out."""
    return _SCORINGS[rules.deal_scoring](players, winner, way_out, rules)


def charges(player: PlayerFacts, players: Players, rules: Rules) -> list[Term]:
    """What a player was charged during play. It is never doubled."""
    against = 1 if rules.lowest_wins else -1
    terms: list[Term] = []
    if rules.shows_hand:
        twins = (other.name for other in players if other.twin and other is not player)
        terms += [(against * TWIN_CHARGE, Message("score.twin", name=name)) for name in twins]
    if player.penalty:
        terms.append((against * player.penalty, Message("score.penalties")))
    return terms


def spared(players: Players, winner: PlayerFacts | None, rules: Rules) -> PlayerFacts | None:
    """The winner's partner, whose rack costs nothing, unless they have left."""
    found = partner(winner, players, rules)
    return None if found is None or found.left else found


def doublings(players: Players, winner: PlayerFacts | None, way_out: WayOut, rules: Rules) -> list[str]:
    """The winner's feats under `doubles`, as message codes. Each doubles every score."""
    if winner is None:
        return []
    at_once = way_out.at_once and not any(player.opened for player in players if player is not winner)
    feats = {
        "score.doubled.at_once": at_once,
        "score.doubled.winners_pairs": (way_out.pairs or winner.pairs) and not at_once,
        "score.doubled.wild": _wild_discard(way_out, rules),
    }
    return [code for code, done in feats.items() if done]


def _wild_discard(way_out: WayOut, rules: Rules) -> bool:
    return way_out.discard is not None and rules.is_wild(way_out.discard)


def _shown_hand(players: Players, winner: PlayerFacts | None, way_out: WayOut, rules: Rules) -> Terms:
    """The winner's rack, if given, is the hand shown. The others pay a fixed charge, whatever they hold."""
    if winner is None:
        return {player.name: [(0, Message("score.pool_ran_out"))] for player in players}
    pairs = not in_pairs(winner.rack, rules).left_over if winner.rack else way_out.pairs
    points, code = {
        (False, False): (rules.win_points, "score.lost"),
        (True, False): (2 * rules.win_points, "score.lost_to_pairs"),
        (False, True): (2 * rules.win_points, "score.lost_to_wild"),
        (True, True): (rules.pairs_and_wild_charge, "score.lost_to_pairs_and_wild"),
    }[pairs, _wild_discard(way_out, rules)]
    return {
        player.name: [(0, Message("score.won")) if player is winner else (-points, Message(code))]
        for player in players
    }


def _doubles(players: Players, winner: PlayerFacts | None, way_out: WayOut, rules: Rules) -> Terms:
    """Each feat of the winner's doubles every score, and a loser who opened with pairs pays double again."""
    feats = doublings(players, winner, way_out, rules)
    sheet: Terms = {}
    for player in players:
        if player is winner:
            sheet[player.name] = _doubled((-rules.win_points, Message("score.won")), feats)
        elif player is spared(players, winner, rules):
            sheet[player.name] = [(0, Message("score.partner_out"))]
        elif not player.opened and rules.unopened_charge is not None:
            in_full = rules.unopened_doubled_twice or "score.doubled.at_once" in feats
            sheet[player.name] = _doubled(_unopened(rules), feats if in_full else feats[:1])
        else:
            own = ["score.doubled.own_pairs"] if player.pairs else []
            sheet[player.name] = _doubled_rack(player, own + feats, rules)
    return sheet


def _doubled_rack(player: PlayerFacts, feats: Sequence[str], rules: Rules) -> list[Term]:
    """A wild tile on the rack is a penalty, and so is left out of the doubling."""
    wild = [] if rules.double_wild_on_rack else [tile for tile in player.rack or () if rules.is_wild(tile)]
    value, why = on_the_rack(player)
    penalty = rules.value(wild)
    terms = _doubled((value - penalty, why), feats) if value > penalty or not wild else []
    return [*terms, (penalty, Message("score.wild_on_rack", count=len(wild)))] if wild else terms


def _bonus(players: Players, winner: PlayerFacts | None, way_out: WayOut, rules: Rules) -> Terms:
    """The winner's score depends on the way of going out, and a wild last discard doubles every score."""
    others = [player for player in players if player is not winner]
    sheet = {
        player.name: on_the_rack(player)
        if player.opened or rules.unopened_charge is None
        else _unopened(rules)
        for player in others
    }
    if winner and way_out.hand_price is not None:
        sheet[winner.name] = -way_out.hand_price, Message("score.hand")
    elif winner and way_out.foot:
        sheet[winner.name] = -2 * rules.win_points, Message("score.foot")
    elif winner and not any(player.opened for player in others):
        sheet[winner.name] = -2 * rules.win_points, Message("score.won_alone")
    elif winner:
        sheet[winner.name] = -rules.win_points, Message("score.won")
    feats = ["score.doubled.wild"] if winner and _wild_discard(way_out, rules) else []
    return {name: _doubled(term, feats) for name, term in sheet.items()}


def _unopened(rules: Rules) -> Term:
    return rules.unopened_charge or 0, Message("score.unopened")


def _doubled(first: Term, feats: Sequence[str]) -> list[Term]:
    """The term, and for each doubling another that is as large as all before it."""
    return [first, *((first[0] << at, Message(code)) for at, code in enumerate(feats))]


_SCORINGS: Mapping[str, Callable[[Players, PlayerFacts | None, WayOut, Rules], Terms]] = {
    "shown-hand": _shown_hand,
    "doubles": _doubles,
    "bonus": _bonus,
}

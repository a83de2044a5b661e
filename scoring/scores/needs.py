"""Which facts a score sheet still needs: what is known goes in, and the questions to ask come out.

    >>> from scoring import edition
    >>> players = [PlayerFacts("Ann"), PlayerFacts("Bob", total=15, laid=60)]
    >>> missing_facts(players, edition("rummy-o"), out="Ann")
    (Need(player='Ann', fact='laid'),)

A fact is listed only while it could change the sheet, so an answer may take other questions away.
"""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from scoring.rules.rule_set import Rules
from scoring.scores.deals import doublings, spared
from scoring.scores.known import PlayerFacts, WayOut, finisher, with_inferences
from scoring.scores.racks import blocked_measure, blocked_winners

# "rack" is answered by tiles or by a total. "tiles" is asked after a total that may hide a wild tile.
FactName = Literal["indicator", "finish", "opened", "pairs", "rack", "tiles", "count", "laid"]
_ASKING_ORDER = ("finish", "opened", "pairs", "rack", "tiles", "count", "laid")


class Need(NamedTuple):
    player: str | None  # None for the indicator. For the finish it is the winner
    fact: FactName


_Wanted = Iterator[tuple[PlayerFacts, FactName]]


def missing_facts(
    players: Sequence[PlayerFacts], rules: Rules, *, out: str | None, way_out: WayOut | None = None
) -> tuple[Need, ...]:
    """The indicator first, and then by seat. `out` went out; if nobody did, the game was blocked or left."""
    players = with_inferences(players, out, rules)
    winner = finisher(players, out)
    went_out = winner is not None and winner.name == out
    if rules.scored_by == rules.scoring:
        wanted = [*_for_racks(players, winner, rules)]
    else:
        wanted = [*_for_deal(players, winner, way_out if went_out else WayOut(), rules)]
        if winner and went_out:
            wanted.append((winner, "finish"))
        elif winner and rules.deal_scoring == "doubles" and rules.has_pairs:
            wanted.append((winner, "pairs"))  # the last player left
    wanted.sort(key=lambda want: (players.index(want[0]), _ASKING_ORDER.index(want[1])))
    needs = [Need(player.name, fact) for player, fact in wanted if not _is_known(player, fact, way_out)]
    if rules.awaits_indicator and any(_rests_on_indicator(*want, way_out) for want in wanted):
        needs.insert(0, Need(None, "indicator"))
    return tuple(needs)


def _is_known(player: PlayerFacts, fact: FactName, way_out: WayOut | None) -> bool:
    answers = {"finish": way_out, "rack": player.total, "tiles": player.rack or None}
    return (answers[fact] if fact in answers else getattr(player, fact)) is not None


def _rests_on_indicator(player: PlayerFacts, fact: FactName, way_out: WayOut | None) -> bool:
    """Whether the fact is, or may yet be, given as tiles, any of which could be wild."""
    if fact == "finish":
        return way_out is None or way_out.discard is not None or bool(player.rack)
    return fact in ("rack", "tiles") and (bool(player.rack) or player.total is None)


def _for_racks(players: Sequence[PlayerFacts], winner: PlayerFacts | None, rules: Rules) -> _Wanted:
    """The facts that the `racks`, `laid` and `penalty` scorings rest on."""
    staying = [player for player in players if not player.left]
    counts = [] if winner else _deciding_counts(staying, rules)
    yield from ((player, "count") for player in counts)
    decided = not counts and all(player.total is not None for player in staying)
    winners = [winner] if winner else blocked_winners(staying, rules) if decided else []
    flat_charge = rules.unopened_charge is not None
    for player in players:
        charged = flat_charge and player.opened is False
        if winner is None and not player.left:
            yield player, "rack"  # it may win the blocked game
        elif (rules.scoring != "racks") if player is winner else not charged:
            yield player, "rack"
        if flat_charge and player not in winners:
            yield player, "opened"
        if rules.scoring == "laid":
            yield player, "laid"


def _deciding_counts(staying: Sequence[PlayerFacts], rules: Rules) -> list[PlayerFacts]:
    """The racks given as totals whose counts could decide a blocked game."""
    totals = [player.total for player in staying if player.total is not None]
    rivals = [player for player in staying if player.total is not None]
    if rules.blocked_winner == "lowest-value":  # counts only break a tie, which takes every rack to see
        rivals = [player for player in rivals if player.total == min(totals)]
        if len(totals) < len(staying) or len(rivals) == 1:
            return []
    counted = [blocked_measure(player, rules) for player in rivals if player.count is not None]
    return [
        player
        for player in rivals
        if player.count is None and all(blocked_measure(player, rules) <= other for other in counted)
    ]


def _for_deal(
    players: Sequence[PlayerFacts], winner: PlayerFacts | None, way_out: WayOut | None, rules: Rules
) -> _Wanted:
    """The facts that the `doubles` and `bonus` scorings rest on. A shown hand needs none of the losers."""
    if rules.shows_hand:
        return
    losers = [player for player in players if player is not winner]
    flat_charge = rules.unopened_charge is not None
    if rules.deal_scoring == "doubles":
        pays_more_alone = way_out is None or way_out.at_once
    else:
        pays_more_alone = way_out is None or not (way_out.foot or way_out.hand_price is not None)
    may_be_alone = winner is not None and pays_more_alone and not any(player.opened for player in losers)
    doubled = way_out is not None and bool(doublings(players, winner, way_out, rules))
    for player in losers:
        pays = player is not spared(players, winner, rules)
        if may_be_alone or (pays and flat_charge):
            yield player, "opened"
        if not pays or (flat_charge and player.opened is False):
            continue
        yield player, "rack"
        if rules.deal_scoring != "doubles":
            continue
        wild_apart = not rules.double_wild_on_rack
        if rules.has_pairs and not (wild_apart and player.rack and all(map(rules.is_wild, player.rack))):
            yield player, "pairs"
        if wild_apart and (doubled or player.pairs) and (player.total or 0) >= rules.joker_on_rack > 0:
            yield player, "tiles"

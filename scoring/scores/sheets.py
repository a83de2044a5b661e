"""The score sheet of one game."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from itertools import chain

from scoring.errors import InputError
from scoring.rules.editions import Rules, check_copies, check_indicator, check_players
from scoring.scores.deals import charges, deal_terms
from scoring.scores.lines import Finish, Holding, ScoreLine, ScoreSheet
from scoring.scores.racks import blocked_winners, rack_terms
from scoring.tiles import FACES, JOKER, SHORTEST, Row, Tile
from scoring.turn.hands import why_no_hand, winning_hand
from scoring.words.message import Message

__all__ = ["Finish", "ScoreLine", "ScoreSheet", "score_game", "score_in_play"]


def score_game(
    racks: Mapping[str, Iterable[Tile]],
    rules: Rules,
    *,
    laid: Mapping[str, int] | None = None,
    unopened: Collection[str] = (),
    finish: Finish | None = None,
) -> ScoreSheet:
    """Score a game from each player's rack, in seat order. With no empty rack, the game was blocked.

    `laid` gives the points that each player laid (0 for one left out), and `unopened` names those who
    never opened. Each counts only under rules that ask for it. In a game with a discard, `finish`
    tells the rest. Where a hand is shown to go out, the one rack that is not empty is that hand.
    """
    finish = finish or Finish()
    held = {player: tuple(rack) for player, rack in racks.items()}
    check_players(len(held), rules)
    check_copies(chain.from_iterable(held.values()), rules, Message("typing.where.racks"))
    if rules.discards:
        _check_finish(held, unopened, finish, rules)
    for player in (*(laid or ()), *unopened, *finish.pairs, *finish.penalties, *finish.showed_twin):
        if player not in held:
            raise InputError(Message("score.no_rack", name=repr(player), players=tuple(held)))
    for player, points in (laid or {}).items():
        if points < 0:
            raise InputError(Message("score.cannot_have_laid", name=repr(player), points=points))
    if rules.shows_hand:
        return _score_shown_hand(held, finish, rules)
    out = _who_is_out(held, unopened, finish, rules)
    if out in unopened:
        finish = replace(finish, at_once=True)
    return score_in_play(held, rules, out=out, laid=laid, unopened=unopened, finish=finish)


def _who_is_out(
    racks: Mapping[str, Row], unopened: Collection[str], finish: Finish, rules: Rules
) -> str | None:
    """The player with the empty rack.

    A deal that charges a flat sum for never opening needs no rack from those who pay it. Its winner may be
    named among the unopened, having gone out in the opening turn.
    """
    empty = tuple(player for player, rack in racks.items() if not rack)
    flat_charge = rules.scored_by != rules.scoring and rules.unopened_charge is not None
    if flat_charge:
        empty = tuple(player for player in empty if player not in unopened) or empty
    if len(empty) > 1:
        raise InputError(Message("score.several_out", names=empty))
    feat = finish.at_once or finish.hand_price is not None
    if not empty and feat:
        raise InputError(Message("score.nobody_out"))
    if empty and empty[0] in unopened and not (flat_charge and (feat or finish.discard)):
        raise InputError(Message("score.out_unopened", name=repr(empty[0])))
    return empty[0] if empty else None


def check_laid(
    laid: Mapping[str, int], racks: Mapping[str, Row], unopened: Collection[str], rules: Rules
) -> None:
    """Refuse points laid that no game with these racks can have had."""
    least = SHORTEST * min(1, rules.joker_on_rack if rules.jokers else 1)
    for player, points in laid.items():
        if points and player in unopened:
            raise InputError(Message("score.laid_unopened", name=repr(player), points=points))
        if points < least and (points or not racks[player]):
            raise InputError(Message("score.cannot_have_laid", name=repr(player), points=points))
    whole_set = rules.copies * rules.value(FACES[:-1]) + rules.jokers * rules.value([JOKER])
    most = whole_set - rules.value(chain(*racks.values()))
    if sum(laid.values()) > most:
        raise InputError(Message("score.laid_too_much", points=sum(laid.values()), most=most))


def _check_finish(racks: Mapping[str, Row], unopened: Collection[str], finish: Finish, rules: Rules) -> None:
    check_indicator(rules)
    turned = None if rules.trump_to_go_out else rules.indicator  # a trump may have been taken
    in_view = filter(None, chain(*racks.values(), [finish.discard, turned]))
    check_copies(in_view, rules, Message("typing.where.in_view"))
    for player in finish.pairs:
        if player in unopened:
            raise InputError(Message("score.pairs_unopened", name=repr(player)))
    if len(set(finish.showed_twin)) >= max(rules.copies, 2):
        raise InputError(Message("score.too_many_twins", names=tuple(finish.showed_twin)))


def _score_shown_hand(racks: Mapping[str, Row], finish: Finish, rules: Rules) -> ScoreSheet:
    """A hand that does not work scores nothing. With no hand, the pool ran out."""
    shown = tuple(player for player, rack in racks.items() if rack)
    if len(shown) > 1:
        raise InputError(Message("score.several_hands", names=shown))
    if not shown or winning_hand(racks[shown[0]], rules):
        return score_in_play(racks, rules, out=shown[0] if shown else None, finish=finish)
    hand = racks[shown[0]]
    if len(hand) != rules.tiles_dealt:
        raise InputError(why_no_hand(hand, rules))
    lines = (ScoreLine(player, rack, ((0, Message("score.play_goes_on")),)) for player, rack in racks.items())
    return ScoreSheet(tuple(lines), (), blocked=False)


def score_in_play(
    racks: Mapping[str, Iterable[Tile]],
    rules: Rules,
    *,
    out: str | None,
    laid: Mapping[str, int] | None = None,
    unopened: Collection[str] = (),
    left: Collection[str] = (),
    totals: Mapping[str, int] | None = None,
    counts: Mapping[str, int] | None = None,
    finish: Finish | None = None,
) -> ScoreSheet:
    """As `score_game`, but told who went out and with nothing refused, so that a real game always ends.

    Those who `left` pay as losers, and the last player who has not wins. `totals` gives the value of each
    rack whose tiles are unknown, and `counts` how many tiles those hold, where that is known.
    """
    totals, counts, laid = totals or {}, counts or {}, laid or {}
    players = []
    for name, tiles in racks.items():
        rack = tuple(tiles)
        value, count = (totals[name], counts.get(name)) if name in totals else (rules.value(rack), len(rack))
        players.append(
            Holding(name, rack, value, count, laid.get(name, 0), name not in unopened, name in left)
        )
    staying = [player for player in players if not player.left]
    winners = [player for player in staying if player.name == out or len(staying) == 1]
    blocked = not winners
    finish = finish or Finish()
    if rules.scored_by == rules.scoring:
        winners = winners or blocked_winners(staying, rules)
        terms = rack_terms(players, winners, blocked, rules)
    else:
        terms = deal_terms(players, winners[0] if winners else None, finish, rules)
    lines = tuple(
        ScoreLine(player.name, player.rack, (*terms[player.name], *charges(player.name, finish, rules)))
        for player in players
    )
    return ScoreSheet(lines, tuple(player.name for player in winners), blocked)

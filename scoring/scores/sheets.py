"""The score sheet of one game. `make_sheet` makes every one; `score_game` first checks what was typed."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import chain

from scoring.errors import InputError
from scoring.rules.editions import check_copies, check_indicator, check_players
from scoring.rules.rule_set import Rules
from scoring.scores.deals import charges, deal_terms, spared
from scoring.scores.known import PlayerFacts, WayOut, finisher, partner, with_inferences
from scoring.scores.lines import Finish, ScoreLine, ScoreSheet
from scoring.scores.needs import missing_facts
from scoring.scores.racks import blocked_winners, could_have_laid, rack_terms
from scoring.tiles import FACES, JOKER, Row, Tile
from scoring.turn.hands import why_no_hand, winning_hand
from scoring.words.message import Message


def make_sheet(
    players: Sequence[PlayerFacts], rules: Rules, *, out: str | None, way_out: WayOut | None = None
) -> ScoreSheet | None:
    """The sheet of players in seat order, or None while `missing_facts` lists anything.

    Nothing is refused, so that a real game always ends.
    """
    if missing_facts(players, rules, out=out, way_out=way_out):
        return None
    players = with_inferences(players, out, rules)
    winner = finisher(players, out)
    if rules.scored_by == rules.scoring:
        staying = [player for player in players if not player.left]
        winners = [winner] if winner else blocked_winners(staying, rules)
        terms = rack_terms(players, winners, winner is None, rules)
    else:
        winners = [player for player in players if player in (winner, spared(players, winner, rules))]
        went_out = way_out is not None and winner is not None and winner.name == out
        terms = deal_terms(players, winner, way_out if way_out and went_out else WayOut(), rules)
    own = {player.name: (*terms[player.name], *charges(player, players, rules)) for player in players}
    lines = []
    for player in players:
        line = ScoreLine(player.name, player.rack or (), own[player.name])
        if other := partner(player, players, rules):
            share = sum(points for points, _ in own[other.name]), Message("score.partner", name=other.name)
            line = replace(line, terms=(*line.terms, share))
        lines.append(line)
    return ScoreSheet(tuple(lines), tuple(player.name for player in winners), blocked=winner is None)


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
    return typed_sheet(held, rules, out=out, laid=laid or {}, unopened=unopened, finish=finish)


def _who_is_out(
    racks: Mapping[str, Row], unopened: Collection[str], finish: Finish, rules: Rules
) -> str | None:
    """The player with the empty rack.

    A deal that charges a flat sum for never opening needs no rack from those who pay it. Its winner may be
    named among the unopened, having gone out in the opening turn.
    """
    empty = tuple(player for player, rack in racks.items() if not rack)
    flat_charge = rules.scored_by != rules.scoring and rules.unopened_charge is not None
    feat = finish.at_once or finish.hand_price is not None
    if flat_charge:
        opened = tuple(player for player in empty if player not in unopened)
        empty = opened if opened or not (feat or finish.discard) else empty
    if len(empty) > 1:
        raise InputError(Message("score.several_out", names=empty))
    if not empty and feat:
        raise InputError(Message("score.nobody_out"))
    if empty and empty[0] in unopened and not flat_charge:
        raise InputError(Message("score.out_unopened", name=repr(empty[0])))
    return empty[0] if empty else None


def check_laid(
    laid: Mapping[str, int], racks: Mapping[str, Row], unopened: Collection[str], rules: Rules
) -> None:
    """Refuse points laid that no game with these racks can have had."""
    for player, points in laid.items():
        if points and player in unopened:
            raise InputError(Message("score.laid_unopened", name=repr(player), points=points))
        if not could_have_laid(points, not racks[player], rules):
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
        return typed_sheet(racks, rules, out=shown[0] if shown else None, laid={}, unopened=(), finish=finish)
    hand = racks[shown[0]]
    if len(hand) != rules.tiles_dealt:
        raise InputError(why_no_hand(hand, rules))
    lines = (ScoreLine(player, rack, ((0, Message("score.play_goes_on")),)) for player, rack in racks.items())
    return ScoreSheet(tuple(lines), (), blocked=False)


def typed_sheet(
    racks: Mapping[str, Row],
    rules: Rules,
    *,
    out: str | None,
    laid: Mapping[str, int],
    unopened: Collection[str],
    finish: Finish,
) -> ScoreSheet:
    """The sheet where every fact is given at once, so that whatever is left out means no."""
    players = [
        PlayerFacts(
            name,
            rack,
            total=rules.value(rack),
            count=len(rack),
            opened=name not in unopened,
            pairs=name in finish.pairs,
            laid=laid.get(name, 0),
            penalty=finish.penalties.get(name, 0),
            twin=name in finish.showed_twin,
        )
        for name, rack in racks.items()
    ]
    foot = finish.at_once and finish.added
    way_out = WayOut(discard=finish.discard, at_once=finish.at_once, foot=foot, hand_price=finish.hand_price)
    sheet = make_sheet(players, rules, out=out, way_out=way_out)
    assert sheet is not None
    return sheet

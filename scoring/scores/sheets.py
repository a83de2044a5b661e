"""The score sheet of one game."""

from collections.abc import Collection, Iterable, Mapping
from itertools import chain

from scoring.errors import InputError
from scoring.rules.editions import Rules, check_copies, check_players
from scoring.scores.lines import Finish, Holding, ScoreLine, ScoreSheet
from scoring.scores.racks import blocked_winners, rack_terms
from scoring.tiles import Tile
from scoring.words.message import Message

__all__ = ["Finish", "ScoreLine", "ScoreSheet", "score_game", "score_in_play"]


def score_game(
    racks: Mapping[str, Iterable[Tile]],
    rules: Rules,
    *,
    laid: Mapping[str, int] | None = None,
    unopened: Collection[str] = (),
) -> ScoreSheet:
    """Score a game from each player's rack, in seat order. With no empty rack, the game was blocked.

    `laid` gives the points that each player laid (0 for one left out), and `unopened` names those who
    never opened. Each counts only under rules that ask for it.
    """
    held = {player: tuple(rack) for player, rack in racks.items()}
    check_players(len(held), rules)
    check_copies(chain.from_iterable(held.values()), rules, Message("typing.where.racks"))
    for player in (*(laid or ()), *unopened):
        if player not in held:
            raise InputError(Message("score.no_rack", name=repr(player), players=tuple(held)))
    for player, points in (laid or {}).items():
        if points < 0:
            raise InputError(Message("score.cannot_have_laid", name=repr(player), points=points))
    out = tuple(player for player, rack in held.items() if not rack)
    if len(out) > 1:
        raise InputError(Message("score.several_out", names=out))
    if out and out[0] in unopened:
        raise InputError(Message("score.out_unopened", name=repr(out[0])))
    return score_in_play(held, rules, out=out[0] if out else None, laid=laid, unopened=unopened)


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
    winners = winners or blocked_winners(staying, rules)
    terms = rack_terms(players, winners, blocked, rules)
    lines = tuple(ScoreLine(player.name, player.rack, tuple(terms[player.name])) for player in players)
    return ScoreSheet(lines, tuple(player.name for player in winners), blocked)

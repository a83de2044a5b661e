"""The score sheet of one game."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from itertools import chain

from scoring.errors import InputError
from scoring.rules.editions import Rules, check_copies, check_players
from scoring.tiles import Row, Tile
from scoring.words.phrases import listed


@dataclass(frozen=True, slots=True)
class ScoreLine:
    """One player's score, and the terms that add up to it, each with its reason."""

    player: str
    rack: Row
    terms: tuple[tuple[int, str], ...]

    @property
    def score(self) -> int:
        return sum(points for points, _ in self.terms)

    @property
    def arithmetic(self) -> str:
        """The sum in words: "+60 laid, -15 on the rack"."""
        return ", ".join(f"{points:+} {why}" if points else f"0 {why}" for points, why in self.terms)


@dataclass(frozen=True, slots=True)
class ScoreSheet:
    """A finished game. Lines and winners are in seat order."""

    lines: tuple[ScoreLine, ...]
    winners: tuple[str, ...]
    blocked: bool

    @property
    def scores(self) -> dict[str, int]:
        return {line.player: line.score for line in self.lines}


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
    check_copies(chain.from_iterable(held.values()), rules, "on the racks")
    for player in (*(laid or ()), *unopened):
        if player not in held:
            raise InputError(f"{player!r} has no rack: the players are {listed(held)}")
    for player, points in (laid or {}).items():
        if points < 0:
            raise InputError(f"{player!r} cannot have laid {points} points")
    out = [player for player, rack in held.items() if not rack]
    if len(out) > 1:
        raise InputError(f"{listed(out)} have empty racks, and only one player can go out")
    if out and out[0] in unopened:
        raise InputError(f"{out[0]!r} has an empty rack, and so must have opened")
    return score_in_play(held, rules, out=out[0] if out else None, laid=laid, unopened=unopened)


def score_in_play(
    racks: Mapping[str, Iterable[Tile]],
    rules: Rules,
    *,
    out: str | None,
    laid: Mapping[str, int] | None = None,
    unopened: Collection[str] = (),
) -> ScoreSheet:
    """As `score_game`, but told who went out and with nothing refused, so that a real game always ends."""
    held = {player: tuple(rack) for player, rack in racks.items()}
    winners = _blocked_winners(held, rules) if out is None else (out,)
    debts = {
        player: _debt(rack, held[winners[0]], player in unopened, rules)
        for player, rack in held.items()
        if player not in winners
    }
    share, odd = divmod(sum(points for points, _ in debts.values()), len(winners))
    lines = []
    for player, rack in held.items():
        on_rack = rules.value(rack)
        terms = []
        if rules.scoring == "penalty":
            terms.append(debts.get(player, (on_rack, "on the rack")))
        else:
            charged = player in debts and player in unopened and rules.unopened_charge is not None
            if rules.scoring == "laid" and not charged:
                terms.append(((laid or {}).get(player, 0), "laid"))
            if player in debts:
                terms.append((-debts[player][0], debts[player][1]))
            else:
                if rules.scoring == "laid" and rack:
                    terms.append((-on_rack, "on the rack"))
                why = "from the others" if len(winners) == 1 else "as a share of what the others pay"
                terms.append((share + (winners.index(player) < odd), why))
        lines.append(ScoreLine(player, rack, tuple(terms)))
    return ScoreSheet(tuple(lines), winners, blocked=out is None)


def _blocked_winners(racks: Mapping[str, Row], rules: Rules) -> tuple[str, ...]:
    def measure(rack: Row) -> tuple[int, int]:
        count, value = len(rack), rules.value(rack)
        return (count, value) if rules.blocked_winner == "fewest-tiles" else (value, count)

    best = min(map(measure, racks.values()))
    return tuple(player for player, rack in racks.items() if measure(rack) == best)


def _debt(rack: Row, winning_rack: Row, unopened: bool, rules: Rules) -> tuple[int, str]:
    """What a loser pays, and why."""
    if unopened and rules.unopened_charge is not None:
        return rules.unopened_charge, "for never opening"
    value, winners = rules.value(rack), rules.value(winning_rack)
    if winning_rack and rules.blocked_losers_pay == "difference" and rules.scoring != "penalty":
        return max(0, value - winners), f"for a rack of {value} less the winner's {winners}"
    return value, "on the rack"

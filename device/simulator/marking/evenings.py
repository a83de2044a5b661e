"""The games that were played and those that were stored in; counts of what was right and wrong out."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from device.simulator.marking.answer_key import Fate, TrueGame
from device.simulator.marking.marks import Mark, mark_turns
from scoring import Rules
from scoring.record.facts import Queried, TurnEnded
from scoring.record.fold import standing
from scoring.record.game import Game


@dataclass(frozen=True, slots=True)
class MarkedGame:
    """Either side is None where a game was lost, or was stored though nobody played it."""

    true: TrueGame | None
    stored: Game | None
    marks: Sequence[Mark]

    @property
    def scores(self) -> dict[int, int] | None:
        """The referee's, by seat."""
        game = self.stored
        if game is None or game.sheet is None:
            return None
        return {seat: game.sheet.scores[game.name(seat)] for seat in game.seats}

    @property
    def sheet(self) -> str:
        """`exact`, `waiting` for a fact, `wrong`, or `lost` with its game."""
        if self.true is None or self.stored is None:
            return "lost"
        if self.scores is None:
            return "waiting"
        return "exact" if self.scores == self.true.scores else "wrong"


def mark_games(played: Sequence[TrueGame], stored: Sequence[Game]) -> list[MarkedGame]:
    """Each game goes with the stored one that has most of its plays and discards."""
    pairs = [MarkedGame(true, game, mark_turns(true.turns, game.turns)) for true in played for game in stored]
    found: dict[int, MarkedGame] = {}
    spare = {id(game): game for game in stored}
    for pair in sorted(pairs, key=_plays_in_common, reverse=True):
        if _plays_in_common(pair) and id(pair.true) not in found and id(pair.stored) in spare:
            del spare[id(pair.stored)]
            found[id(pair.true)] = pair
    return [
        *(found.get(id(true)) or MarkedGame(true, None, mark_turns(true.turns, ())) for true in played),
        *(MarkedGame(None, game, mark_turns((), game.turns)) for game in spare.values()),
    ]


def _plays_in_common(game: MarkedGame) -> int:
    return sum(mark.right and bool(mark.true.tiles or mark.true.discard) for mark in game.marks if mark.true)


def counted(game: MarkedGame, rules: Rules) -> Counter[str]:
    counts: Counter[str] = Counter(questions=_questioned_turns(game.stored))
    if game.true is None:
        counts["never played"] += 1
    elif game.true.withheld:
        counts.update({"games": 1, "unshown": 1, f"unshown, {game.sheet}": 1})
    else:
        counts.update({"games": 1, "sheets": 1, game.sheet: 1})
    for mark in game.marks:
        counts.update(name for name, holds in _of_turn(mark, rules).items() if holds)
    return counts


def _of_turn(mark: Mark, rules: Rules) -> dict[str, bool]:
    true, recorded = mark.true, mark.recorded
    foul = true.foul if true else None
    same_seat = true is not None and recorded is not None and true.seat == recorded.seat
    called = bool(recorded and recorded.fouls)
    pointed_out = bool(recorded and recorded.pointed_out)
    unpressed = foul is not None and foul.fate is not Fate.MENDED
    pressed = true is not None and true.foul_pressed
    return {
        "turns": true is not None,
        "right": mark.right,
        "invented": true is None,
        "penalised": mark.penalised_wrongly(rules),
        "timed out": bool(recorded and recorded.timed_out),
        "false fouls": called and not (foul and same_seat),
        "pressed fouls": pressed,
        "accepted fouls": pressed and not (called and same_seat),
        "unpressed fouls": unpressed,
        "pointed out": unpressed and same_seat and (pointed_out or called),
        "pointed out wrongly": pointed_out and not (foul and same_seat),
    }


def _questioned_turns(game: Game | None) -> int:
    """A revision records turns again. A question that it dropped was asked all the same."""
    facts = game.facts if game else ()
    turn, questioned, kept = 0, set(), list(standing(facts).values())
    for fact in kept:
        turn += isinstance(fact, TurnEnded)
        if isinstance(fact, Queried):
            questioned.add(turn)
    return len(questioned) + len({fact for fact in facts if isinstance(fact, Queried) and fact not in kept})

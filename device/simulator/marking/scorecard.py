"""How the referee did: each of its answers beside the truth."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import StrEnum

from device.simulator.marking.marks import Mark
from scoring import FoulKind, Tile
from scoring.tiles import Table


class Answer(StrEnum):
    ACCEPTED = "accepted"
    FOUL = "foul"
    UNSURE = "unsure"
    UNSEEN = "unseen"  # the camera was out
    QUERIED = "queried"  # a rack, read rightly, that differs from the count
    NONE = "none"


class Cause(StrEnum):
    PRESS = "press"
    TIME_OUT = "time-out"
    DISCARD = "discard"  # which ends a turn as a press does
    RECHECK = "recheck"  # the referee's own second look
    SETTLED = "settled"
    OVERRULED = "overruled"
    TYPED = "typed"


_AS_A_PRESS = (Cause.PRESS, Cause.TIME_OUT, Cause.DISCARD)


class Fault(StrEnum):
    FALSE_FOUL = "false foul"
    FOUL_ACCEPTED = "foul accepted"
    WRONG_TABLE = "wrong table accepted"
    WRONG_RACK = "wrong rack accepted"
    WRONG_FOUL = "foul of another kind"
    WRONG_COUNT = "wrong count"
    ENDED_EARLY = "ended early"
    NO_ANSWER = "no answer"


@dataclass(frozen=True, slots=True)
class Case:
    """What the referee is being asked about."""

    seat: int
    before: Table
    lying: Table  # a rack is one row
    fouls: frozenset[FoulKind] = frozenset()
    slip: str = ""
    rack: bool = False
    discard: Tile | None = None


@dataclass(frozen=True, slots=True)
class Call:
    """One answer of the referee."""

    press: int  # the number of the latest press, from 1
    case: Case
    cause: Cause
    answer: Answer
    hidden: bool  # something lay over a tile, or a move went on for longer than a referee waits
    troubles: tuple[str, ...]  # since the last press
    said: str
    fault: Fault | None = None

    @property
    def pressed(self) -> bool:
        return self.cause in _AS_A_PRESS

    @property
    def needlessly_unsure(self) -> bool:
        return self.pressed and self.answer is Answer.UNSURE and not self.hidden


@dataclass
class Scorecard:
    """Of one game. Scores are by name, and None where the game did not get that far."""

    on_call: Callable[[Call], None] | None = None
    calls: list[Call] = field(default_factory=list)
    planted: list[Case] = field(default_factory=list)
    troubles: Counter[str] = field(default_factory=Counter)
    faults: Counter[Fault] = field(default_factory=Counter)
    presses: int = 0
    blocked: bool = False
    marks: list[Mark] = field(default_factory=list)  # once the game is over
    pressed_again: int = 0  # since the referee flashed another seat
    corrected: bool = False  # a count or a rack, on the page
    story: list[tuple[float, str]] = field(default_factory=list)  # what the players did, and when
    scores: dict[str, int] | None = None
    true_scores: dict[str, int] | None = None
    _recent: list[str] = field(default_factory=list)

    @property
    def exact(self) -> bool:
        return self.scores is not None and self.scores == self.true_scores

    def befall(self, trouble: str) -> None:
        self.troubles[trouble] += 1
        self._recent.append(trouble)

    def enter(
        self, case: Case, cause: Cause, answer: Answer, hidden: bool, said: str, fault: Fault | None
    ) -> None:
        self.presses += cause in _AS_A_PRESS
        self.calls.append(Call(self.presses, case, cause, answer, hidden, tuple(self._recent), said, fault))
        self._recent.clear()
        if fault:
            self.faults[fault] += 1
        if self.on_call:
            self.on_call(self.calls[-1])

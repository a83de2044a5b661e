"""A signal: timed steps of light and sound, and the words that go with them."""

from dataclasses import dataclass, replace
from enum import StrEnum

from scoring.words.message import sentences

BREATH = 0.4  # seconds of silence between two signals


class Status(StrEnum):
    OFF = "off"
    GREEN = "green"
    RED = "red"
    AMBER = "amber"
    BLUE = "blue"
    WHITE = "white"


@dataclass(frozen=True, slots=True)
class Step:
    """What is lit and what sounds, for a while."""

    seconds: float
    seats: frozenset[int] = frozenset()
    status: Status = Status.OFF
    tone: int | None = None  # Hz, 220 to 3520


@dataclass(frozen=True, slots=True)
class Signal:
    name: str
    steps: tuple[Step, ...]
    speech: str = ""

    @property
    def seconds(self) -> float:
        return sum(step.seconds for step in self.steps)

    def then(self, other: "Signal") -> "Signal":
        """This signal, a breath, and the other."""
        return Signal(
            f"{self.name}+{other.name}",
            (*self.steps, Step(BREATH), *other.steps),
            sentences(self.speech, other.speech),
        )

    def saying(self, speech: str) -> "Signal":
        return replace(self, speech=speech)

    def at(self, *seats: int) -> "Signal":
        """With these seats' lights on throughout."""
        return replace(self, steps=tuple(replace(step, seats=frozenset(seats)) for step in self.steps))

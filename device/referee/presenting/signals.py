"""Everything that the panel says, as timed steps of light and sound.

Each signal has a rhythm of its own, and the status light flashes in time with the buzzer. So none depends on
pitch (an active buzzer has one), on colour, or on sound at all.
"""

from collections.abc import Iterable
from dataclasses import replace
from enum import StrEnum

from device.hardware.panel.signal import BREATH, Signal, Status, Step
from scoring.words.message import Message

LOW, MIDDLE, HIGH, TOP = 262, 523, 1047, 1568  # Hz

# Seconds of sound for each mark of a rhythm. Each is at least twice the one before, to be told apart by ear.
LENGTHS = {"'": 0.03, ".": 0.09, "-": 0.3, "=": 0.9}
GAP = 0.09
COUNTING_GAP = 0.3  # slow enough to count along


def _beeps(rhythm: str, status: Status, *tones: int | None, gap: float = GAP) -> tuple[Step, ...]:
    """One flash and beep a mark. The last of `tones` serves for all the marks that remain."""
    steps: list[Step] = []
    for index, mark in enumerate(rhythm):
        tone = tones[min(index, len(tones) - 1)]
        steps += [Step(LENGTHS[mark], status=status, tone=tone), Step(gap)]
    return tuple(steps)


def _signal(name: str, rhythm: str, status: Status, *tones: int | None) -> Signal:
    return Signal(name, _beeps(rhythm, status, *tones))


# The three answers to a press.
ACCEPTED = _signal("accepted", "..", Status.GREEN, HIGH, TOP)
FOUL = _signal("foul", "=", Status.RED, LOW)
UNSURE = _signal("unsure", ".-.", Status.AMBER, MIDDLE, HIGH, MIDDLE)

# The clock.
WARNING = Signal("warning", (Step(1.0, status=Status.AMBER),))
TICK = _signal("tick", "'", Status.AMBER, HIGH)
TIME_UP = _signal("time_up", "=..", Status.RED, MIDDLE)
PUT_BACK = _signal("put_back", "==", Status.RED, LOW)
PAUSED = _signal("paused", "-..", Status.BLUE, HIGH, MIDDLE, LOW)
RESUMED = _signal("resumed", "..-", Status.GREEN, LOW, MIDDLE, HIGH)

# The buttons.
HELD = _signal("held", ".", Status.WHITE, TOP)
JOINED = _signal("joined", ".-", Status.GREEN, MIDDLE, HIGH)
LEFT = _signal("left", "-.", Status.WHITE, HIGH, MIDDLE)
REFUSED = _signal("refused", "''''", Status.RED, LOW)
STARTED = _signal("started", "...-", Status.GREEN, MIDDLE, MIDDLE, MIDDLE, HIGH)
UNDONE = _signal("undone", "-.-", Status.BLUE, HIGH, MIDDLE, LOW)
CORRECTED = _signal("corrected", "''", Status.WHITE, HIGH)
SHUTTING_DOWN = _signal("shutting_down", "--=", Status.WHITE, HIGH, MIDDLE, LOW)

# The end of a game.
GAME_OVER = _signal("game_over", "..=", Status.WHITE, MIDDLE, HIGH, TOP)
FANFARE = _signal("fanfare", "...-.=", Status.GREEN, MIDDLE, 659, 784, HIGH, 784, HIGH)

# The device itself.
PAIRING = _signal("pairing", ".-.-.-", Status.BLUE, HIGH, TOP, HIGH, TOP, HIGH, TOP)
PAIRED = _signal("paired", ".--", Status.BLUE, HIGH, TOP)
ADDRESS = _signal("address", "'.", Status.WHITE, HIGH)  # the page's address is spoken after it
UNSEEN = _signal("unseen", "-...", Status.WHITE, MIDDLE)
CAMERA_FAULT = _signal("camera_fault", "=.=", Status.WHITE, LOW)
STORAGE_FAULT = _signal("storage_fault", "=...", Status.WHITE, LOW)


def draw(tiles: int) -> Signal:
    """A low beep for each tile owed."""
    return Signal(
        "draw", _beeps("-" * tiles, Status.BLUE, LOW, gap=COUNTING_GAP), Message("play.draw", count=tiles)
    )


def whose_turn(seat: int) -> Signal:
    """Flashes the seat that should have pressed."""
    flash = (Step(0.12, frozenset({seat})), Step(0.12))
    return Signal("whose_turn", (Step(0.12), *flash * 5))


def score(seat: int, points: int) -> Signal:
    """Counts out a score: a long low beep a hundred, a middling one a ten, a short high one a unit.

    The status light is steady green for plus. For minus it is red, and flickers before the count.
    """
    colour = Status.RED if points < 0 else Status.GREEN
    flicker = (Step(0.1, status=colour), Step(0.1)) * 4
    steps = list(flicker) if points < 0 else [Step(0.8, status=colour)]
    size = abs(points)
    for mark, tone, count in (("=", LOW, size // 100), ("-", MIDDLE, size // 10 % 10), (".", TOP, size % 10)):
        if count:
            beeps = _beeps(mark * count, colour, tone, gap=COUNTING_GAP)
            steps += [*(replace(step, status=colour) for step in beeps), Step(BREATH, status=colour)]
    return Signal("score", tuple(steps)).at(seat)


class Glow(StrEnum):
    """What the lights show between signals."""

    LOBBY = "lobby"
    TURN = "turn"
    HURRY = "hurry"
    LOOKING = "looking"
    FOUL = "foul"
    UNSURE = "unsure"
    PAUSED = "paused"
    RACK = "rack"
    PAIRING = "pairing"
    CAMERA_FAULT = "camera_fault"
    CONFIG_FAULT = "config_fault"


# The status light's colour, and its seconds on, off, on, off and so on.
_GLOWS: dict[Glow, tuple[Status, tuple[float, ...]]] = {
    Glow.LOBBY: (Status.WHITE, (0.1, 1.9)),
    Glow.TURN: (Status.GREEN, (1.0,)),
    Glow.HURRY: (Status.AMBER, (0.5, 0.5)),
    Glow.LOOKING: (Status.OFF, (1.0,)),
    Glow.FOUL: (Status.RED, (0.15, 0.15)),
    Glow.UNSURE: (Status.AMBER, (0.15, 0.15, 0.15, 1.05)),
    Glow.PAUSED: (Status.BLUE, (1.5, 1.5)),
    Glow.RACK: (Status.WHITE, (1.8, 0.2)),
    Glow.PAIRING: (Status.BLUE, (0.1, 0.1, 0.5, 0.1)),
    Glow.CAMERA_FAULT: (Status.RED, (0.15, 0.15, 0.15, 0.15, 0.15, 1.25)),
    Glow.CONFIG_FAULT: (Status.AMBER, (0.15, 0.15, 0.15, 0.15, 0.9, 0.5)),
}


def resting(glow: Glow, seats: Iterable[int]) -> tuple[Step, ...]:
    """The silent steps to loop while no signal plays."""
    colour, times = _GLOWS[glow]
    lit = frozenset(seats)
    return tuple(Step(time, lit, Status.OFF if index % 2 else colour) for index, time in enumerate(times))

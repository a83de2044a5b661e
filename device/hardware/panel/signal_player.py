"""Plays signals on the panel as time passes. It has no thread and never waits."""

from bisect import bisect_right
from collections.abc import Collection, Sequence
from itertools import accumulate
from typing import Protocol

from device.hardware.panel.signal import Signal, Status, Step
from device.hardware.panel.voice import Voice

# Keeps rounding from landing a call just before the moment that it was asked for.
_SLACK = 1e-6


class Showing(Protocol):
    def show(self, seats: Collection[int], status: Status, tone: int | None) -> None: ...


class _Timeline:
    def __init__(self, steps: Sequence[Step], start: float) -> None:
        self.steps = steps
        self.start = start
        self.ends = list(accumulate(step.seconds for step in steps))
        self.length = self.ends[-1] if steps else 0.0

    def at(self, now: float, *, looping: bool) -> tuple[Step, float] | None:
        """The step that is due, and when it ends."""
        elapsed = now - self.start + _SLACK
        rounds = elapsed // self.length if looping and self.length else 0
        index = bisect_right(self.ends, elapsed - rounds * self.length)
        if index == len(self.steps):
            return None
        return self.steps[index], self.start + rounds * self.length + self.ends[index]


class SignalPlayer:
    def __init__(self, panel: Showing, voice: Voice | None = None) -> None:
        self._panel = panel
        self._voice = voice
        self._signal: _Timeline | None = None
        self._resting_steps: tuple[Step, ...] = ()
        self._resting: _Timeline | None = None

    @property
    def playing(self) -> bool:
        """Whether a signal was still under way at the last `advance`."""
        return self._signal is not None

    def play(self, signal: Signal, now: float) -> None:
        """Starts a signal at once, cutting short the one before."""
        self._signal = _Timeline(signal.steps, now)
        self._resting = None
        self.advance(now)
        if self._voice is not None and signal.speech:
            self._voice.say(signal.speech)

    def rest(self, steps: Sequence[Step]) -> None:
        """Sets the loop that shows between signals. Setting the same loop again keeps its rhythm."""
        if tuple(steps) != self._resting_steps:
            self._resting_steps = tuple(steps)
            self._resting = None

    def advance(self, now: float) -> float | None:
        """Shows what is due. Gives the instant of the next change, or None if there is none to come."""
        due = self._signal.at(now, looping=False) if self._signal else None
        if due is None:
            self._signal = None
            self._resting = self._resting or _Timeline(self._resting_steps, now)
            due = self._resting.at(now, looping=True)
        if due is None:
            self._panel.show((), Status("off"), None)
            return None
        step, ends = due
        self._panel.show(step.seats, step.status, step.tone)
        return ends if self._signal or len(self._resting_steps) > 1 else None

"""One evening told in order of time, and then its true turns beside the recorded ones."""

from collections.abc import Iterator, Sequence

from device.referee.presenting.view import View
from device.simulator.marking.evenings import MarkedGame
from device.simulator.marking.marks import Mark
from device.simulator.scene.arms import Errand
from device.simulator.screening import Screening
from scoring.tiles import write_tiles

_REFEREE = " " * 40


class Story:
    """Make it before the screening runs."""

    def __init__(self, screening: Screening) -> None:
        self._screening = screening
        self._said: list[tuple[float, str]] = []
        screening.appliance.subscribe(self._hear)

    def _hear(self, view: View) -> None:
        turns = len(view.game.turns) if view.game else 0
        said = f"{_REFEREE}referee ({view.phase}, {turns} turns, seat {view.current}): {view.headline}"
        if not self._said or self._said[-1][1] != said:
            self._said.append((self._screening.clock.now(), said))

    def lines(self, games: Sequence[MarkedGame]) -> Iterator[str]:
        script = self._screening.script
        yield f"{script.rules.name}, lag {script.lag(self._screening.pressing):.1f} s, {script.customs}"
        chairs = ", ".join(f"seat {n} at {chair.body:.0f}" for n, chair in enumerate(script.seating.chairs))
        yield f"{chairs} (tile widths from the middle; +j is down)"
        news = sorted([*self._happened(), *self._said], key=lambda entry: entry[0])
        yield from (f"{at:8.2f} {text}" for at, text in news)
        for game in games:
            true = game.true
            yield f"\nsheet {game.sheet}: true {true and true.scores}, recorded {game.scores}"
            yield from (mark_line(number, mark) for number, mark in enumerate(game.marks))
            for seat, rack in true.racks.items() if true else ():
                read = game.stored.rack(seat) if game.stored else None
                shown = f"{write_tiles(sorted(rack))}{'' if true and seat in true.shown else ' (not shown)'}"
                yield f"rack {seat}: {shown}; recorded {read and write_tiles(sorted(read))}"

    def _happened(self) -> Iterator[tuple[float, str]]:
        script = self._screening.script
        for reach in script.reaches:
            if reach.why not in (Errand.REST, Errand.FIDGET):
                yield reach.began, f"  seat {reach.seat} {reach.why}, until {reach.ended:.1f}"
        for press in script.made(self._screening.pressing):
            yield press.at, f"  seat {press.seat} PRESSES{' for a foul' * press.foul}"
        for number, game in enumerate(script.games):
            yield game.dealt, f"GAME {number} is dealt"
            yield game.swept, f"GAME {number} is swept"
            for at, turn in enumerate(game.turns):
                yield turn.ended, f"turn {at} ends: {_true(Mark(turn, None))}"
        yield from ((began, f"TEA, until {ended:.0f}") for began, ended in script.breaks)


def mark_line(number: int, mark: Mark) -> str:
    return f"{number:4} {'' if mark.right else 'WRONG':5} true: {_true(mark):56} recorded: {_recorded(mark)}"


def _true(mark: Mark) -> str:
    if not (turn := mark.true):
        return "-"
    parts = (
        f"{turn.ended:.0f} s" * bool(turn.ended),
        f"seat {turn.seat} {write_tiles(turn.tiles) or f'drew {turn.drawn}'}",
        f"> {turn.discard}" * bool(turn.discard),
        f"charged {turn.penalty}" * bool(turn.penalty),
        "unpressed" * (not turn.pressed),
        f"FOUL ({turn.foul.slip}, {turn.foul.fate}{', pressed' * turn.foul_pressed})" if turn.foul else "",
    )
    return " ".join(filter(None, parts))


def _recorded(mark: Mark) -> str:
    if not (turn := mark.recorded):
        return "-"
    made = turn.discarding
    parts = (
        f"seat {turn.seat} {write_tiles(placed.tile for placed in turn.played) or f'drew {turn.drawn}'}",
        f"> {made.discard.tile}" if made and made.discard else "",
        "charged" * bool(made and (made.wasteful or made.withdrew)),
        "timed out" * turn.timed_out,
        "FOUL" * bool(turn.fouls),
        "POINTED OUT" * bool(turn.pointed_out),
    )
    return " ".join(filter(None, parts))

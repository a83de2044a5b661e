"""A whole evening, written beforehand: what really happened, and when people would press.

Its film is the same whichever presses are made, so one filming serves every `Pressing`.
"""

from dataclasses import dataclass, replace

from device.simulator.marking.answer_key import TrueGame
from device.simulator.players.open_loop.customs import Customs
from device.simulator.scene.arms import Errand
from device.simulator.scene.seating import Seating
from scoring import Rules

START = 4.0  # when the first game is started, on the film; later than any lag
_APART = 0.6  # seconds, at the least, between two presses


@dataclass(frozen=True, slots=True)
class Pressing:
    """How the buttons are used. What is None is left to the table's customs."""

    forgotten: float = 0.0  # the share of presses; with 1, nobody ever presses
    lag: float | None = None
    first: float | None = None  # the share of presses that come before the move, plays and draws alike


@dataclass(frozen=True, slots=True)
class Press:
    """One that a player who never forgets would make."""

    seat: int
    game: int
    turn: int
    at: float  # after the move
    early: float  # or else then, before its last reach
    lays: bool
    foul: bool  # it is for a foul, which is then mended
    memory: float  # from 0 to 1: it is forgotten where more than this share are
    haste: float  # from 0 to 1: it comes early where more than this share do


@dataclass(frozen=True, slots=True)
class TrueReach:
    """It may have stayed out of the picture. A hand that rests moves only as it comes and goes."""

    seat: int
    began: float
    ended: float
    why: Errand


@dataclass(frozen=True)
class Script:
    seed: int
    rules: Rules
    customs: Customs
    seating: Seating
    games: tuple[TrueGame, ...]
    presses: tuple[Press, ...]
    reaches: tuple[TrueReach, ...]
    breaks: tuple[tuple[float, float], ...]  # for tea: from and until
    idle_deal: float | None  # when the tiles were dealt for a game that nobody played
    seconds: float

    def lag(self, pressing: Pressing) -> float:
        return self.customs.lag if pressing.lag is None else pressing.lag

    def made(self, pressing: Pressing) -> list[Press]:
        """The presses that are made, each `at` its time by the film's clock.

        A picture that comes late is the same as buttons that come early.
        """
        made: list[Press] = []
        for press in self.presses:
            if press.memory >= pressing.forgotten:
                usual = self.customs.presses_first if press.lays else self.customs.presses_before_drawing
                early = press.haste < (usual if pressing.first is None else pressing.first)
                at = (press.early if early else press.at) - self.lag(pressing)
                made.append(replace(press, at=max(at, made[-1].at + _APART) if made else at))
        return made

    def truth(self, pressing: Pressing) -> list[TrueGame]:
        """The games, with each turn saying whether it was pressed for."""
        made = {(press.game, press.turn, press.foul) for press in self.made(pressing)}
        return [
            replace(
                game,
                turns=tuple(
                    replace(
                        turn, pressed=(number, at, False) in made, foul_pressed=(number, at, True) in made
                    )
                    for at, turn in enumerate(game.turns)
                ),
            )
            for number, game in enumerate(self.games)
        ]

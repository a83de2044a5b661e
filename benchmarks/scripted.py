"""Endless full-length games with no networks, for measuring the referee and its journal alone."""

import numpy as np

from device.referee.intents import Intent, Press, Resume, SetSeats, Start, ToLobby, TypeRack
from device.referee.presenting.view import Phase, View
from device.runtime.appliance import Appliance
from device.runtime.eyes import LookResult
from device.settings.calibration import PlayArea
from scoring import Outcome, Verdict, parse_table, parse_tiles
from scoring.record.layout import Layout, Place, Placed, faces
from scoring.turn.judge import judge_in_play
from vision.picture.pyramid import Image
from vision.verdict.assessment import Assessment, TurnQuestion

SEATS = frozenset(range(4))
DRAWS = 40  # turns of drawing that begin a game, so that its table grows large
MELDS = parse_table(
    " / ".join(
        " ".join(f"{colour}{number}" for number in range(first, first + 3))
        for first in (11, 11, 8, 8, 5, 5, 2, 2)
        for colour in "KBOR"
    )
)
RACKS = ("O1 J", "B1 J", "R1 R1", "O1 B1")  # by seat; no meld holds these
STRAY = parse_table("K1")


class Script:
    """Camera and eyes in one. Every fifth look finds a stray tile, and each after the draws one more meld."""

    def __init__(self, draws: int = DRAWS, melds: int = len(MELDS)) -> None:
        self._first_draws, self._melds = draws, MELDS[:melds]
        self.play_area: PlayArea | None = None
        self.recogniser: object = None
        self._frame = np.random.default_rng(0).integers(0, 255, (90, 160, 3), np.uint8)
        self._looks = self._draws = 0
        self._turn = -1  # of the last look

    def look(self, camera: object, question: TurnQuestion, since: float) -> LookResult:
        starts, self._turn = question.turn == 0 and self._turn != 0, question.turn
        if starts:
            self._draws = 0
            return LookResult(Assessment((), Verdict(Outcome.DREW)), self._frame)
        self._looks += 1
        self._draws += 1
        rows = self._melds[: len(question.table) + bool(question.table or self._draws > self._first_draws)]
        table: Layout = tuple(
            tuple(
                Placed(3 * y + x + 1, tile, Place(50.0 * x, 70.0 * y, 44.0, 62.0, 0.0))
                for x, tile in enumerate(row)
            )
            for y, row in enumerate(rows + STRAY if self._looks % 5 == 0 else rows)
        )
        verdict = judge_in_play(faces(question.table), faces(table), question.rules, opened=question.opened)
        return LookResult(Assessment(table, verdict), self._frame)

    def watch(self, camera: object, question: object = None) -> None:
        """There is nothing to read ahead."""

    def glance(self) -> Image:
        return self._frame[..., 0]

    def capture(self, after: float) -> Image:
        return self._frame

    def close(self) -> None:
        """Nothing is open."""


def play_on(appliance: Appliance) -> View:
    """Does the next thing, whatever the phase, and waits for its answer."""
    appliance.submit(_next(appliance.view)).result()
    return appliance.wait_for(lambda view: not view.looking)


def _next(view: View) -> Intent:
    if view.paused:
        return Resume()
    if view.phase is Phase.LOBBY:
        return Start(0) if all(seat.joined for seat in view.seats) else SetSeats(SEATS)
    if view.current is None:
        return ToLobby()
    seat = view.current
    return TypeRack(seat, parse_tiles(RACKS[seat])) if view.phase is Phase.RACKS else Press(seat)

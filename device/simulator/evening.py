"""Wires a room and its players to a real appliance, by a camera and mock pins."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from device.hardware.clock import Clock, RealClock
from device.hardware.panel.pins import MockPins
from device.referee.intents import ToLobby
from device.runtime.alarm_clock import AlarmClock
from device.runtime.appliance import Appliance
from device.runtime.eyes import Eyes
from device.settings.hardware import PanelConfig
from device.simulator.marking.answer_key import TrueTurn
from device.simulator.marking.scorecard import Call, Scorecard
from device.simulator.players.closed_loop.games import SimulatedGame
from device.simulator.players.closed_loop.party import Party
from device.simulator.players.fingers import Fingers
from device.simulator.players.habits import DEMO, Habits, Trouble
from device.simulator.players.surroundings import Surroundings
from device.simulator.scene.camera import TableCamera
from device.simulator.scene.oracle import Oracle
from device.simulator.scene.room import Room, calm_room
from device.simulator.scene.seating import Pool, seat_players
from device.simulator.scene.tabletop import Tabletop
from scoring import Rules
from scoring.rules.editions import FEWEST_PLAYERS
from vision.tiles.recogniser import Recogniser

NAMES = ("Ann", "Bob", "Cleo", "Dev", "Eva", "Finn")
_PICTURE_BYTES = 500_000_000


class Evening:
    """Enter `appliance`, then `play`. With `fast`, all runs inline on a fake clock, and a seed repeats.

    `eyes` stands in for the class `Eyes`. With neither that nor a `recogniser`, nothing is drawn or read: an
    `Oracle` knows the table.
    """

    def __init__(
        self,
        seed: int,
        rules: Rules,
        recogniser: Recogniser | None,
        *,
        habits: Habits = DEMO,
        fast: bool = True,
        players: int | None = None,
        room: Room | None = None,
        data_dir: Path | None = None,
        keeps_pictures: bool = True,
        eyes: Callable[[Any, Clock, float], Eyes] | None = None,
    ) -> None:
        table_rng, rng = (np.random.default_rng([seed, stream]) for stream in (1, 2))
        clock: Clock = AlarmClock() if fast else RealClock()
        drawn = recogniser is not None or eyes is not None
        self.room = room or calm_room()
        self.camera = TableCamera(self.room, clock, seed, blank=not drawn)
        width = self.room.viewpoint.tile_width
        seeing: Callable[[Any, Clock, float], Eyes] = eyes or Eyes
        self.eyes = seeing(recogniser, clock, width) if drawn else Oracle(self.camera, clock, seed)
        panel = PanelConfig(seats=max(rules.max_players, PanelConfig().seats))
        self.pins = MockPins(panel)
        self.appliance = Appliance(
            rules,
            camera=self.camera,
            eyes=self.eyes,
            panel=panel,
            pins=self.pins.factory,
            data_dir=data_dir,
            clock=clock,
            inline=fast,
            picture_cap=_PICTURE_BYTES if drawn and keeps_pictures else 0,
            names=dict(enumerate(NAMES[: panel.seats])),
        )
        fingers = Fingers(self.appliance, self.pins, self.camera)
        self._players = players or int(rng.integers(FEWEST_PLAYERS, rules.max_players + 1))
        hidden = Pool.BAG if habits.roll(rng, Trouble.POOL_IN_A_BAG) else Pool.BESIDE
        pool = hidden if habits.roll(rng, Trouble.POOL_OUT_OF_VIEW) else Pool.IN_VIEW
        one_edge = habits.roll(rng, Trouble.ONE_EDGE)
        self.seating = seat_players(rng, self.room.view, self._players, pool, one_edge=one_edge)
        self.tabletop = Tabletop(table_rng, self.room, self.seating, self.camera, habits.mess, rules)
        surroundings = Surroundings(table_rng, self.room, self.tabletop)
        self._party = Party(rng, habits, self.appliance, fingers, self.tabletop, surroundings)

    @property
    def card(self) -> Scorecard:
        """Of the game in progress, or the last."""
        return self._party.card

    @property
    def turns_taken(self) -> tuple[TrueTurn, ...]:
        """Before the one in progress."""
        return self._party.turns_taken

    def play(self, on_call: Callable[[Call], None] | None = None) -> Scorecard:
        """One game, to the end of its announcement. `on_call` hears each of the referee's answers."""
        party = self._party
        party.card = Scorecard(on_call)
        self.give_up()
        SimulatedGame(party, self._players, rack_in_view=party.befalls(Trouble.STANDING_RACK)).play()
        return party.card

    def rest(self, seconds: float) -> None:
        self._party.fingers.wait(seconds)

    def give_up(self) -> None:
        """Abandons the game, if one is unfinished."""
        if self._party.view.in_game:
            self._party.ask(ToLobby(abandon=True))

"""Shows an evening that was written beforehand to a real appliance, and marks the games that it stores.

screening = with_oracle(*write_evening(7, room), room, Pressing(forgotten=0.25))
with screening.appliance:
    marked = screening.run()
"""

from functools import partial
from pathlib import Path

from device.hardware.cameras.interface import Camera
from device.hardware.panel.pins import MockPins
from device.referee.intents import SetSeats, Start
from device.runtime.alarm_clock import AlarmClock
from device.runtime.appliance import Appliance
from device.runtime.camera_worker import Sight
from device.settings.hardware import PanelConfig
from device.simulator.evening import NAMES
from device.simulator.marking.evenings import MarkedGame, mark_games
from device.simulator.players.fingers import TAP_SECONDS, Fingers
from device.simulator.players.open_loop.script import START, Pressing, Script
from device.simulator.scene.camera import TableCamera
from device.simulator.scene.film import Film
from device.simulator.scene.oracle import Oracle
from device.simulator.scene.room import Room


class Screening:
    """`clock` is that of the camera and the eyes, and stands at 0."""

    def __init__(
        self,
        script: Script,
        pressing: Pressing,
        clock: AlarmClock,
        camera: Camera,
        eyes: Sight,
        data_dir: Path | None = None,
    ) -> None:
        self.script, self.pressing, self.clock, self.camera = script, pressing, clock, camera
        panel = PanelConfig()
        self._pins = MockPins(panel)
        self.appliance = Appliance(
            script.rules,
            camera=self.camera,
            eyes=eyes,
            panel=panel,
            pins=self._pins.factory,
            data_dir=data_dir,
            clock=self.clock,
            inline=True,
            picture_cap=0,
            names=dict(enumerate(NAMES[: panel.seats])),
        )

    def run(self) -> list[MarkedGame]:
        """Only the first game is started. After that, nobody does more than press at the end of a turn."""
        script, appliance, pins = self.script, self.appliance, self._pins
        fingers, presses = Fingers(appliance, pins, self.camera), script.made(self.pressing)
        for press in presses:
            self.clock.call_at(press.at, partial(pins.press, press.seat))
            self.clock.call_at(press.at + TAP_SECONDS, partial(pins.release, press.seat))
        fingers.wait_until(START - script.lag(self.pressing))
        appliance.submit(SetSeats(frozenset(range(len(script.seating.chairs))))).result()
        appliance.submit(Start(script.games[0].turns[0].seat)).result()
        for press in presses:
            fingers.wait_until(press.at + TAP_SECONDS)
        fingers.wait_until(script.seconds)
        history = appliance.history
        stored = [history.game(entry.id).game for entry in reversed(history.games(None))]
        return mark_games(script.truth(self.pressing), stored)


def with_oracle(
    script: Script, film: Film, room: Room, pressing: Pressing, data_dir: Path | None = None
) -> Screening:
    """Nothing is drawn or read."""
    clock = AlarmClock()
    camera = TableCamera(room, clock, script.seed, blank=True)
    camera.load(film)
    return Screening(script, pressing, clock, camera, Oracle(camera, clock, script.seed), data_dir)

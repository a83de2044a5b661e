"""Tries each button, light and sound in turn, with the owner watching."""

import queue
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from typing import Protocol

from device.checkup.devices import button_name, wired_panel
from device.checkup.findings import Finding, failed, passed, warned
from device.hardware.panel.gpio import Panel
from device.hardware.panel.signal import Status
from device.hardware.panel.voice import open_voice
from device.settings.hardware import PanelConfig

PATIENCE_SECONDS = 20.0
TEST_TONE = 1047  # Hz

Edges = queue.SimpleQueue[tuple[int | None, bool]]


class Owner(Protocol):
    def tell(self, words: str) -> None: ...

    def ask(self, question: str) -> bool: ...


def walk_through(config: PanelConfig, owner: Owner, patience: float = PATIENCE_SECONDS) -> Iterator[Finding]:
    edges: Edges = queue.SimpleQueue()
    audible = config.model_copy(update={"quiet": False})
    with wired_panel(audible, lambda seat, down: edges.put((seat, down))) as panel:
        for button in [*range(len(config.buttons)), None]:
            yield _try_button(config, button, edges, owner.tell, patience)
        yield from _try_outputs(panel, owner)
    if voice := open_voice(config):
        with closing(voice):
            voice.say("This is the referee speaking.")
            heard = owner.ask("If you have a speaker: did it speak?")
        remedy = "with a speaker, choose it on the Device page, and turn it up"
        yield passed("speaker", "heard") if heard else warned("speaker", "not heard", remedy)


def _try_button(
    config: PanelConfig, button: int | None, edges: Edges, tell: Callable[[str], None], patience: float
) -> Finding:
    name = button_name(button)
    pin = f"GPIO {config.wiring()[name]}"
    while not edges.empty():
        edges.get()
    tell(f"Press and release {'the ' if button is None else ''}{name} ({pin}).")
    deadline = time.monotonic() + patience
    pressed: list[int | None] = []
    try:
        while True:
            seen, down = edges.get(timeout=max(0, deadline - time.monotonic()))
            if down:
                pressed.append(seen)
            elif seen in pressed:
                break
    except queue.Empty:
        if pressed:
            return failed(name, "it went down and did not come up", "free or replace the button")
        return failed(name, "no press came", f"wire it between {pin} and a ground pin")
    if others := sorted({button_name(seen) for seen in pressed if seen != button}):
        return failed(
            name, f"the press came from {' and '.join(others)}", f"move its wire to {pin}, and that alone"
        )
    return passed(name, "pressed and released")


def _try_outputs(panel: Panel, owner: Owner) -> Iterator[Finding]:
    config = panel.config

    def confirm(name: str, question: str, remedy: str) -> Finding:
        good = owner.ask(question)
        panel.show((), Status.OFF, None)
        pin = f"GPIO {config.wiring()[name]}"
        return passed(name, "works") if good else failed(name, "does not work", remedy.format(pin=pin))

    for seat in range(len(config.lights)):
        panel.show({seat}, Status.OFF, None)
        yield confirm(
            f"light {seat + 1}",
            f"Is seat {seat + 1}'s light on, and no other seat's?",
            "wire its long leg through 330 ohms to {pin}, and its short leg to ground",
        )
    for status in (Status.RED, Status.GREEN, Status.BLUE):
        panel.show((), status, None)
        yield confirm(
            f"status {status}",
            f"Is the status light {status}?",
            "wire that leg through 330 ohms to {pin}; with the longest leg on 3.3 V, set common_anode = true",
        )
    panel.show((), Status.OFF, TEST_TONE)
    yield confirm(
        "buzzer",
        "Is the buzzer sounding steadily?",
        "check the transistor on {pin} and which way round the buzzer is; "
        'if it only clicks, set buzzer_type = "passive"',
    )

import queue
from contextlib import closing

from device.hardware.panel import late_pins
from device.hardware.panel.gpio import PanelError
from device.hardware.panel.late_pins import LatePins
from device.hardware.panel.outputs import Outputs
from device.hardware.panel.pins import MockPins
from device.hardware.panel.signal import Status
from device.settings.hardware import PanelConfig


def test_a_chip_that_is_ready_late_is_picked_up_and_shows_what_is_lit(monkeypatch):
    wires, outputs, ready = MockPins(PanelConfig()), Outputs(), []
    told, edges = queue.SimpleQueue(), []

    def open_pins():
        if not ready:
            raise PanelError("no chip", "wait")
        return wires.factory

    monkeypatch.setattr(late_pins, "open_pins", open_pins)
    monkeypatch.setattr(late_pins, "RETRY_SECONDS", 0.005)
    with closing(LatePins(wires.config, outputs, lambda *edge: edges.append(edge), told.put)):
        assert told.get_nowait() == "No chip: wait."
        outputs.show({1}, Status.GREEN, None)
        ready.append(True)
        assert told.get(timeout=20) is None
        wires.press(2)
        assert (wires.lit_seats, wires.status, edges) == ({1}, Status.GREEN, [(2, True)])
    assert outputs.panel is None

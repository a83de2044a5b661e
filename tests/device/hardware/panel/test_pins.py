"""The real lgpio and gpiozero, with only the calls that reach the chip stood in for."""

import json
import os
import subprocess
import sys
from importlib.util import find_spec

import pytest

from device.hardware.panel import pins
from device.hardware.panel.gpio import PanelError

# In a process of its own, since importing lgpio starts a thread and changes the working directory.
PROGRAM = """
import json, os, queue, struct, sys
from pathlib import Path
from device.hardware.panel import pins
from device.settings.hardware import PanelConfig
from device.hardware.panel.gpio import Panel, PanelError

pins.DEVICES, labels = Path(sys.argv[1]), json.loads(sys.argv[2])
with pins._lgpio_folder():
    import lgpio
import gpiozero.pins.local
gpiozero.pins.local.get_pi_revision = lambda: 0xC04170

def open_chip(chip):
    if labels[str(chip)] is None:
        raise lgpio.error("can not open gpiochip")
    return chip << 16 | 1

modes, debounces = {}, set()
lgpio.gpiochip_open = open_chip
lgpio.gpio_get_chip_info = lambda handle: [0, 54, "gpiochip", labels[str(handle >> 16)]]
lgpio.gpio_claim_input = lambda handle, pin, flags=0: modes.update({pin: flags})
lgpio.gpio_claim_output = lambda handle, pin, *more: modes.update({pin: 2})
lgpio.gpio_get_mode = lambda handle, pin: modes[pin]
lgpio.gpio_read = lambda handle, pin: 1
lgpio.gpio_set_debounce_micros = lambda handle, pin, micros: debounces.add(micros)
lgpio.gpiochip_close = lgpio.gpio_free = lgpio.gpio_write = lgpio.gpio_claim_alert = lambda *a, **k: 0

try:
    factory = pins.open_pins()
except PanelError as error:
    sys.exit(str(error))
edges = queue.SimpleQueue()

def on_edge(*edge):
    edges.put(edge)
    raise RuntimeError("a bug in the handler")

panel = Panel(PanelConfig(), factory, on_edge)
with open(Path(os.environ["LG_WD"], ".lgd-nfy0"), "wb") as pipe:
    for tick, (pin, level) in enumerate([(6, 0), (6, 1), (24, 0)], 1):
        pipe.write(struct.pack("QBBBBI", tick * 10**9, factory.chip, pin, level, 0, 0))
heard = [edges.get(timeout=10) for _ in range(3)]
panel.close()
factory.close()
print(json.dumps([factory.chip, heard, max(debounces), os.getcwd()]))
"""


def try_chips(folder, labels):
    if find_spec("lgpio") is None:
        pytest.skip("lgpio has no wheel for this Python")
    for chip in labels:
        (folder / f"gpiochip{chip}").touch()
    return subprocess.run(
        [sys.executable, "-c", PROGRAM, folder, json.dumps(labels)],
        env={name: value for name, value in os.environ.items() if name != "LG_WD"},
        cwd=folder,
        capture_output=True,
        text=True,
        timeout=60,
    )


def test_the_header_is_found_by_its_label_and_presses_survive_a_bad_handler(tmp_path):
    done = try_chips(tmp_path, {0: "gpio-brcmstb", 4: None, 15: "pinctrl-rp1"})
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout) == [15, [[1, True], [1, False], [None, True]], 20_000, str(tmp_path)]
    assert not list(tmp_path.glob(".lgd*"))


@pytest.mark.parametrize(
    ("labels", "words"), [({0: None}, "usermod -aG gpio"), ({0: "INT34C5"}, "found INT34C5")]
)
def test_a_header_that_cannot_be_had_is_explained(tmp_path, labels, words):
    assert words in try_chips(tmp_path, labels).stderr


def test_a_machine_with_no_pins_is_told_of_the_keyboard(tmp_path, monkeypatch):
    monkeypatch.setattr(pins, "DEVICES", tmp_path)
    with pytest.raises(PanelError, match="--keyboard"):
        pins.open_pins()

"""A passive buzzer on the real lgpio, whose own thread makes the pulses, and a stand-in chip."""

import json
import os
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

PROGRAM = """
import ctypes, json, os, sys, time
from pathlib import Path
import gpiozero.pins.local
from device.hardware.panel import pins
from device.hardware.panel.gpio import Panel
from device.hardware.panel.signal import Status
from device.settings.hardware import PanelConfig

gpiozero.pins.local.get_pi_revision = lambda: 0xC04170
pins.DEVICES, config = Path(sys.argv[1]), PanelConfig(buzzer_type="passive")
chip = ctypes.CDLL(os.environ["LD_PRELOAD"])
levels, rises = ((ctypes.c_int * 54).in_dll(chip, name) for name in ("levels", "rises"))
panel = Panel(config, pins.open_pins(), lambda *edge: None)
left = []
for beep in range(100):
    before = rises[config.buzzer]
    panel.show((), Status.OFF, 523 + 10 * beep)
    while rises[config.buzzer] < before + 3:
        time.sleep(0.001)
    panel.show((), Status.OFF, None)
    time.sleep(0.005)
    left.append(levels[config.buzzer])
print(json.dumps(left))
"""


def test_the_pin_is_low_after_each_of_100_beeps(tmp_path, missing):
    if find_spec("lgpio") is None:
        pytest.skip("lgpio has no wheel for this Python")
    if not shutil.which("cc"):
        missing("needs a C compiler")
    chip = tmp_path / "chip.so"
    subprocess.run(
        ["cc", "-shared", "-fPIC", "-o", chip, Path(__file__).with_name("stand_in_chip.c")], check=True
    )
    (tmp_path / "gpiochip0").touch()
    printed = subprocess.check_output(
        [sys.executable, "-c", PROGRAM, tmp_path], env=os.environ | {"LD_PRELOAD": str(chip)}, timeout=60
    )
    assert json.loads(printed) == [0] * 100

import re
from xml.etree import ElementTree

import pytest

from device.referee import signals
from device.settings.config import load_config
from device.settings.hardware import PanelConfig
from scripts.draw_guide import DOCS, DRAWINGS, GLOWS, SOUNDS, header_pins

GUIDE = (DOCS / "build.md").read_text(encoding="utf-8")
WIRING = PanelConfig(seats=6).wiring()


def test_the_pin_table_is_the_defaults():
    rows = re.findall(r"^\| ([\w ]+) \| (\d+) \| (\d+) \|", GUIDE, re.MULTILINE)
    assert {part: int(gpio) for part, gpio, _ in rows} == WIRING
    assert PanelConfig().wiring().items() <= WIRING.items()
    header = header_pins()
    assert [header[int(pin)] for *_, pin in rows] == [f"GPIO{gpio}" for _, gpio, _ in rows]
    grounds = re.findall(r"\d+", re.search(r"Ground is on header pins ([^.]+)", GUIDE)[1])
    assert set(map(int, grounds)) == {pin for pin, name in header.items() if name == "GND"}


def test_the_diagram_wires_every_part():
    groups = ElementTree.parse(DOCS / "wiring.svg").iterfind(".//*[@data-part]")
    drawn = {group.get("data-part"): group.get("data-pin") for group in groups}
    assert drawn == {part: f"GPIO{pin}" for part, pin in WIRING.items()}


@pytest.mark.parametrize("name", DRAWINGS)
def test_the_drawings_are_up_to_date(name):
    current = (DOCS / name).read_text(encoding="utf-8") == DRAWINGS[name]()
    assert current, "run `python -m scripts.draw_guide`"


def test_the_card_has_every_sound_and_glow():
    every = [signal for signal in vars(signals).values() if isinstance(signal, signals.Signal)]
    heard = {signal for signal in every if any(step.tone for step in signal.steps)}
    assert heard <= {signal for signal, _ in SOUNDS}
    assert {glow for glow, _ in GLOWS} == set(signals.Glow)


def test_nothing_on_the_card_needs_colour_or_pitch():
    shown = [signal.steps for signal, _ in SOUNDS] + [signals.resting(glow, ()) for glow, _ in GLOWS]
    rhythms = {tuple((step.seconds, step.status is signals.Status.OFF) for step in steps) for steps in shown}
    assert len(rhythms) == len(shown)


def test_the_panel_settings_that_it_suggests_load(tmp_path):
    table = GUIDE.partition("| For | Set |")[2].partition("\n\n")[0]
    for row in table.splitlines()[2:]:
        (tmp_path / "config.toml").write_text("\n".join(["[panel]", *re.findall(r"`(.+?)`", row)]))
        assert load_config(tmp_path / "config.toml").panel != PanelConfig()

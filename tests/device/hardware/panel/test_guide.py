import re
from xml.etree import ElementTree

import pytest

from device.referee.presenting import signals
from device.settings.config import load_config
from device.settings.hardware import PanelConfig
from scoring.words.catalogs import languages
from scripts.draw_card import HEIGHT, SOUNDS, card, card_path
from scripts.draw_wiring import DOCS, header_pins, wiring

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


def test_the_guide_needs_no_shell_but_for_the_installer():
    for_owners = GUIDE[: GUIDE.index("## What has been checked")]
    assert re.findall(r"```|`(?:sudo|rummyref|nmcli|cat|journalctl) [^`]*", for_owners) == [
        "`sudo systemd/install.sh"
    ]


def test_the_parts_add_up():
    *prices, total = map(int, re.findall(r"\| \**€(\d+)\** \|", GUIDE))
    assert sum(prices) == total


def test_the_diagram_wires_every_part():
    groups = ElementTree.parse(DOCS / "wiring.svg").iterfind(".//*[@data-part]")
    drawn = {group.get("data-part"): group.get("data-pin") for group in groups}
    assert drawn == {part: f"GPIO{pin}" for part, pin in WIRING.items()}


def test_the_diagram_is_up_to_date():
    current = (DOCS / "wiring.svg").read_text(encoding="utf-8") == wiring()
    assert current, "run `python -m scripts.draw_wiring`"


@pytest.mark.parametrize("language", languages())
def test_the_card_is_up_to_date_and_has_words_for_every_sound_and_glow(language):
    current = card_path(language).read_text(encoding="utf-8") == card(language)
    assert current, "run `make words`"
    assert re.findall(r">card\.[\w.]+", card(language)) == []


def test_each_card_fits_its_page_and_hebrew_runs_from_the_right(chromium):
    page = chromium(1280).new_page()
    for language in languages():
        page.goto(card_path(language).as_uri())
        height, direction = page.locator("#card").evaluate(
            "card => [card.scrollHeight, getComputedStyle(card).direction]"
        )
        assert height <= HEIGHT and direction == ("rtl" if language == "he" else "ltr"), language


def test_nothing_on_the_card_needs_colour_or_pitch():
    shown = [signal.steps for signal in SOUNDS] + [signals.resting(glow, ()) for glow in signals.Glow]
    rhythms = {tuple((step.seconds, step.status is signals.Status.OFF) for step in steps) for steps in shown}
    assert len(rhythms) == len(shown)


def test_the_panel_settings_that_it_suggests_load(tmp_path):
    table = GUIDE.partition("| For | Set |")[2].partition("\n\n")[0]
    for row in table.splitlines()[2:]:
        (tmp_path / "config.toml").write_text("\n".join(["[panel]", *re.findall(r"`(.+?)`", row)]))
        assert load_config(tmp_path / "config.toml").panel != PanelConfig()

from contextlib import closing
from types import SimpleNamespace

import pytest
from gpiozero import LED
from pydantic import ValidationError

from device.hardware.panel.gpio import Panel, PanelError
from device.hardware.panel.pins import MockPins
from device.hardware.panel.signal import Signal, Status, Step
from device.hardware.panel.signal_player import SignalPlayer
from device.settings.hardware import PanelConfig


def wire(on_edge=print, **settings):
    pins = MockPins(PanelConfig(**settings))
    return pins, Panel(pins.config, pins.factory, on_edge)


@pytest.mark.parametrize("seats", range(2, 7))
def test_each_seat_has_its_own_button_and_light(seats):
    edges = []
    pins, panel = wire(lambda *edge: edges.append(edge), seats=seats)
    for button in [*range(seats), None]:
        pins.press(button)
        assert panel.held() == [button]
        pins.release(button)
        assert edges[-2:] == [(button, True), (button, False)]
    for seat in range(seats):
        panel.show({seat}, Status.OFF, None)
        assert pins.lit_seats == {seat}


def test_a_shared_button_is_seat_0():
    edges = []
    pins, panel = wire(lambda *edge: edges.append(edge), shared_button=True, lights=[])
    pins.press(2)
    panel.show({2}, Status.GREEN, None)
    assert (edges, pins.lit_seats) == ([(0, True)], set())


def test_listed_pins_set_the_seats():
    config = PanelConfig(buttons=[7, 8, 9])
    assert (config.seats, config.lights) == (3, (17, 27, 22))
    assert PanelConfig(buttons=[7]).shared_button
    assert PanelConfig(seats="3", shared_button="true") == PanelConfig(seats=3, shared_button=True)
    assert PanelConfig.model_validate(config.model_dump()) == config


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"buzzer": 17}, "GPIO 17 is given to both light 1 and buzzer"),
        ({"buttons": [5, 5]}, "both button 1 and button 2"),
        ({"buttons": [5, 6], "lights": [17, 27, 22]}, "2 seats need 2 pins in lights"),
        ({"seats": 6, "buttons": [5, 6]}, "6 seats need 6 pins in buttons"),
        ({"shared_button": True, "buttons": [5, 6]}, "one pin"),
        ({"seats": 7}, "less than or equal to 6"),
        ({"buzzer": 32}, "less than or equal to 27"),
    ],
)
def test_impossible_wiring_is_refused(settings, words):
    with pytest.raises(ValidationError, match=words):
        PanelConfig(**settings)


@pytest.mark.parametrize("anode", [False, True])
def test_the_status_light_shows_every_colour(anode):
    pins, panel = wire(common_anode=anode)
    for status in Status:
        panel.show((), status, None)
        assert pins.status is status
    panel.show((), Status.RED, None)
    assert [bool(pins.factory.pin(pin).state) for pin in (13, 19, 20)] == [not anode, anode, anode]


def test_a_passive_buzzer_covers_every_tone():
    pins, panel = wire(buzzer_type="Passive")
    for tone in (220, 1047, 3520, None):
        panel.show((), Status.OFF, tone)
        assert pins.pitch == tone


@pytest.mark.parametrize("quiet", [False, True])
def test_quiet_mode_keeps_the_lights(quiet):
    pins, panel = wire(quiet=quiet)
    with closing(panel):
        panel.show({1}, Status.RED, 440)
        assert (pins.sounding, pins.status, pins.lit_seats) == (not quiet, Status.RED, {1})
    assert not pins.sounding and not pins.lit_seats


def test_a_failing_handler_does_not_reach_the_gpio_thread(caplog):
    pins, panel = wire(lambda *edge: 1 / 0)
    pins.press(0)
    assert panel.held() == [0] and "ZeroDivisionError" in caplog.text


def test_a_pin_in_use_is_named_and_the_others_are_given_back():
    pins = MockPins(PanelConfig())
    with LED(12, pin_factory=pins.factory), pytest.raises(PanelError, match=r"GPIO 12.*systemctl stop"):
        Panel(pins.config, pins.factory, print)
    assert Panel(pins.config, pins.factory, print).held() == []


BEEPS = Signal("beeps", (Step(0.1, tone=440), Step(0.2), Step(0.3, status=Status.RED, tone=880)), "Foul.")
BLINK = (Step(0.1, status=Status.AMBER), Step(0.2))


def test_a_signal_plays_step_by_step_and_then_the_resting_lights_return():
    pins, panel = wire()
    said = []
    player = SignalPlayer(panel, SimpleNamespace(say=said.append))
    player.rest([Step(1, frozenset({2}), Status.GREEN)])
    player.play(BEEPS, 10)
    now, heard = 10, []
    while now is not None:
        was, now = now, player.advance(now)
        heard.append((round(was, 3), pins.sounding, pins.status))
    assert heard == [(10, True, "off"), (10.1, False, "off"), (10.3, True, "red"), (10.6, False, "green")]
    assert (said, pins.lit_seats, player.playing) == (["Foul."], {2}, False)


def test_a_signal_interrupts_and_a_late_call_leaves_no_buzzer_on():
    pins, panel = wire()
    player = SignalPlayer(panel)
    player.play(BEEPS, 0)
    player.play(Signal("flash", (Step(1, status=Status.BLUE),)), 0.05)
    assert (pins.sounding, pins.status) == (False, Status.BLUE)
    player.play(BEEPS, 0.5)
    assert player.advance(99) is None and not pins.sounding


def test_the_resting_loop_keeps_its_rhythm_for_ever():
    pins, panel = wire()
    player = SignalPlayer(panel)
    now = 1e6
    for step in range(2000):
        player.rest(BLINK)
        now = player.advance(now)
        assert pins.status is BLINK[step % 2].status
    assert now == pytest.approx(1e6 + 300, abs=1e-3)

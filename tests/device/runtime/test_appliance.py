"""Faults of the camera and the disk, the watchdog, and what the page sets up."""

import socket
import threading

import pytest

from device.hardware.cameras.errors import CameraError
from device.hardware.panel.signal import Status
from device.hardware.system.watchdog import Watchdog
from device.referee.intents import GiveTiles, Pause, Press, Refused, SetSeats, Start, Undo
from device.referee.presenting.view import Phase
from device.runtime.appliance import Appliance
from device.settings.calibration import load_calibration
from device.settings.choices import load_choices
from device.storage.journal.writer import Journal
from scoring import InputError, RummyrefError, edition
from tests.device.referee.evening import REFEREE, Evening, TypedTable

TENS = "K10 B10 O10"
PATIENCE = 20  # seconds; nothing here waits this long unless it is broken


def watch(evening, seconds=1):
    for _ in range(4 * seconds):
        evening.appliance.watch()
        evening.wait(0.25)


def test_with_the_camera_out_the_clock_and_buttons_go_on_and_the_referee_picks_up_again():
    evening = Evening().start()
    evening.table.broken = True
    watch(evening, 4)
    assert (evening.heard(), "check its cable" in evening.notices["camera"]) == (["camera_fault"], True)
    seen = set()
    for _ in range(20):
        seen.add(evening.pins.status)
        evening.wait(0.1)
    assert seen == {Status.RED, Status.OFF}
    assert evening.play(TENS) == ["unseen"]
    assert (evening.view.current, evening.view.clock.running) == (1, True)

    evening.table.broken = False
    watch(evening)
    assert (evening.notices, evening.pins.status) == ({}, Status.GREEN)
    assert evening.play(f"{TENS} R10") == ["accepted"]
    assert evening.play(f"{TENS} R10 / K1 K2 K3") == ["accepted"]  # her opening was not seen, but stands


def test_tiles_laid_unseen_are_pointed_out_until_someone_has_their_points():
    evening = Evening(edition().override(scoring="laid")).start()
    evening.table.broken = True
    evening.play(TENS)
    evening.table.broken = False
    for _ in range(3):
        evening.play()
    assert "3 tiles" in evening.notices["table"]
    evening.ask(GiveTiles(tuple(placed.id for placed in evening.view.table[0]), 0))
    assert (evening.notices, evening.view.game.laid) == ({}, {0: 30, 1: 0})


def test_one_stall_of_the_camera_costs_no_turn():
    evening = Evening().start()
    look, stalls = evening.table.look, [CameraError("stalled")]

    def stalling(*asked):
        if stalls:
            raise stalls.pop()
        return look(*asked)

    evening.table.look = stalling
    assert (evening.play(TENS), evening.counts) == (["accepted"], [11, 14])


def test_the_lobbys_hold_shuts_down_and_says_when_it_cannot():
    calls = []

    def power_off():
        calls.append("off")
        raise RummyrefError("the Pi did not shut down")

    evening = Evening(power_off=power_off)
    evening.hold(REFEREE)
    assert (calls, evening.view.headline[:13]) == ([], "Shutting down")
    evening.wait(3)
    assert (calls, evening.notices) == (["off"], {"power": "The Pi did not shut down."})
    assert evening.view.headline == "Press your button to join."


def test_choices_are_checked_stored_and_in_force(tmp_path):
    appliance = Evening(data_dir=tmp_path).appliance
    assert appliance.set_up.amend_rules("Rummy O", {"turn_seconds": 45}, confirmed=True) == edition(
        "rummy-o"
    ).override(turn_seconds=45)
    for name, house_rules in (("chess", {}), (None, {"turn_secs": 4}), (None, {"tiles_dealt": 99})):
        with pytest.raises(InputError):
            appliance.set_up.amend_rules(name, house_rules, confirmed=True)
    assert (load_choices(tmp_path).edition, appliance.view.rules.turn_seconds) == ("rummy-o", 45)
    appliance.set_up.set_play_area((0.1, 0.1, 0.9, 0.8))
    with pytest.raises(InputError):
        appliance.set_up.set_play_area((0.5, 0.1, 0.4, 0.8))
    assert appliance.set_up.play_area == load_calibration(tmp_path).play_area == (0.1, 0.1, 0.9, 0.8)


def test_nothing_that_could_show_a_rack_is_granted_during_a_game():
    evening = Evening()
    appliance = evening.appliance
    assert appliance.set_up.live_frame().startswith(b"\xff\xd8")
    evening.start().press(REFEREE)
    for asked in (
        appliance.set_up.live_frame,
        lambda: appliance.set_up.set_play_area(None),
        lambda: appliance.set_up.learn("x"),
    ):
        with pytest.raises(Refused):
            asked()


@pytest.fixture
def threaded():
    """Makes an appliance on real threads, with a game begun."""
    made = []

    def make(table=None, **options):
        table = table or TypedTable()
        made.append(appliance := Appliance(edition(), camera=table, eyes=table, **options))
        appliance.start()
        appliance.submit(SetSeats(frozenset({0, 1})))
        appliance.submit(Start(0)).result(PATIENCE)
        appliance.wait_for(lambda view: not view.looking)
        return appliance

    yield make
    for appliance in made:
        appliance.close()


def test_the_loop_goes_on_while_a_look_hangs_and_drops_the_answer_that_is_superseded(threaded):
    table, free = TypedTable(), threading.Event()
    appliance, look = threaded(table), table.look
    table.rows, table.look = TENS, lambda *asked: free.wait(PATIENCE) and look(*asked)
    assert appliance.submit(Press(0)).result(PATIENCE).looking
    assert appliance.submit(Pause()).result(PATIENCE).paused
    assert appliance.submit(Undo()).result(PATIENCE).phase is Phase.LOBBY
    free.set()
    appliance.set_up.live_frame()  # it queues behind the look
    assert appliance.submit(Start(1)).result(PATIENCE).table == ()


def test_a_disk_that_hangs_holds_the_verdict_for_a_moment_only(threaded, monkeypatch):
    monkeypatch.setattr("device.referee.saving.SAVE_PATIENCE", 0.2)
    appliance, free = threaded(), threading.Event()
    appliance.wait_for(lambda view: not view.notices)
    monkeypatch.setattr(Journal, "save", lambda *_: free.wait(PATIENCE))
    appliance.submit(Press(0))
    view = appliance.wait_for(lambda view: view.current == 1)
    free.set()
    assert [notice.about for notice in view.notices] == ["storage"]


def test_a_fault_in_reading_costs_one_look_and_not_the_game(threaded, caplog):
    table = TypedTable()
    appliance = threaded(table)
    table.look = lambda *_: 1 / 0
    appliance.submit(Press(0))
    assert appliance.wait_for(lambda view: view.current == 1).game.turns[0].outcome == "unseen"
    assert "ZeroDivisionError" in caplog.text


def test_a_request_after_the_end_is_refused_and_not_left_waiting(threaded):
    appliance = threaded()
    appliance.close()
    with pytest.raises(Refused, match="stopped"):
        appliance.submit(Pause()).result(PATIENCE)


def test_systemd_hears_ready_and_pings_and_the_pings_stop_when_the_loop_hangs(
    threaded, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)  # a socket's path must be short
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind("./notify")
        systemd.settimeout(PATIENCE)
        appliance = threaded(watchdog=Watchdog({"NOTIFY_SOCKET": "./notify", "WATCHDOG_USEC": "80000"}))
        assert [systemd.recv(64) for _ in range(3)] == [b"READY=1", b"WATCHDOG=1", b"WATCHDOG=1"]

        hanging, free = threading.Event(), threading.Event()
        appliance.subscribe(lambda view: view.paused and (hanging.set(), free.wait(PATIENCE)))
        appliance.submit(Pause())
        assert hanging.wait(PATIENCE)
        systemd.settimeout(0.3)  # fifteen pings' worth
        with pytest.raises(TimeoutError):
            for _ in range(1000):  # more than the socket can have queued
                systemd.recv(64)
        free.set()
        systemd.settimeout(PATIENCE)
        assert systemd.recv(64) == b"WATCHDOG=1"

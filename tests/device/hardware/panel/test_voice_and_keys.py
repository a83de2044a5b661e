import os
import pty
import queue
import shutil
import subprocess
import termios
import time
from contextlib import closing

import pytest

from device.hardware.panel import keyboard, voice
from device.hardware.panel.keyboard import Keyboard
from device.hardware.panel.speech_text import speech_text
from device.hardware.panel.voice import Voice, open_voice
from device.settings.hardware import PanelConfig
from scoring import edition, judge_turn, parse_tiles
from scoring.words.catalogs import languages
from scoring.words.message import word


def eventually(holds):
    deadline = time.monotonic() + 20
    while not holds() and time.monotonic() < deadline:
        time.sleep(0.01)
    return holds()


def test_new_words_cut_off_a_speaker_that_hangs_and_names_stay_words(tmp_path):
    said = tmp_path / "said"
    said.touch()
    with closing(Voice(["sh", "-c", 'cat >"$0"; exec sleep 600', str(said)])) as speaker:
        speaker.say("Ann wins.")
        assert eventually(lambda: said.read_text() == "Ann wins.")
        speaker.say("-w $(Zoë) [[h@]]\x01")
        assert eventually(lambda: said.read_text().split() == ["-w", "$(Zoë)", "h@"])


@pytest.mark.parametrize("language", ["en", "de", "nl", "fr", "es", "he", "tr"])
def test_espeak_has_a_voice_for_the_language(language, missing):
    if not shutil.which(voice.PROGRAM):
        missing("needs espeak-ng")
    assert voice.has_voice(language) and not voice.has_voice("zz")


@pytest.mark.parametrize("language", languages())
def test_a_verdict_is_spoken_in_the_device_s_language(tmp_path, missing, language):
    if not shutil.which(voice.PROGRAM):
        missing("needs espeak-ng")
    (foul,) = judge_turn([], [parse_tiles("R1 R2 R3")], edition("sabra"), opened=False).fouls
    wanted, sound = tmp_path / "wanted.wav", tmp_path / "said.wav"
    words = speech_text(word(foul.message, language), language).encode()
    subprocess.run([*voice.COMMAND, "-v", language, "-w", wanted], input=words, check=True)
    with closing(Voice([*voice.COMMAND, "-w", str(sound)])) as speaker:
        speaker.language = lambda: language
        speaker.say(foul.message)
        assert eventually(lambda: sound.exists() and sound.read_bytes() == wanted.read_bytes())
    assert wanted.stat().st_size > 44_100  # a second of speech


def test_the_address_is_spoken_part_by_part():
    said = voice.spoken_address("http://192.168.1.20:8080/")
    assert said == "The scoreboard is at 192, dot, 168, dot, 1, dot, 20, colon, 8 0 8 0."


def test_a_missing_program_is_logged(tmp_path, caplog):
    with closing(Voice([str(tmp_path / "absent")])) as speaker:
        speaker.say("Foul.")
        assert eventually(lambda: "cannot speak" in caplog.text)


@pytest.mark.parametrize("settings", [{"quiet": True}, {"speech": False}])
def test_the_config_can_silence_the_voice(settings):
    assert open_voice(PanelConfig(**settings)) is None


def test_keys_press_and_hold_and_the_terminal_is_given_back(monkeypatch):
    holds = []
    monkeypatch.setattr(keyboard.threading.Timer, "start", lambda timer: holds.append(timer))
    keys, terminal = pty.openpty()
    before, edges = termios.tcgetattr(terminal), queue.SimpleQueue()
    monkeypatch.setattr(keyboard.signal, "raise_signal", edges.put)
    with os.fdopen(terminal, closefd=False) as typed, closing(Keyboard(lambda *edge: edges.put(edge), typed)):
        os.write(keys, b"h1x2R\x1b[15~")
        heard = [edges.get(timeout=20) for _ in range(5)]
        os.write(keys, b"\x03")
        assert edges.get(timeout=20) == keyboard.signal.SIGINT
    assert heard == [(0, True), (1, True), (1, False), (None, True), (None, False)] and edges.empty()
    (hold,) = holds
    hold.function(*hold.args)
    assert (hold.interval, edges.get_nowait()) == (keyboard.HOLD_SECONDS, (0, False))
    assert termios.tcgetattr(terminal) == before
    os.close(keys)
    os.close(terminal)

"""`rummyref run`: referees live, until it is stopped."""

import signal
import sys
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from device.box.box import Box
from device.checkup.versions import versions_line
from device.cli.assembly import Assembly
from device.cli.options import ConfigOption, DataDirOption, LanguageOption, RulesOption, data_folder
from device.cli.recording import RecordOption, ready_to_record
from device.cli.terminal import follow
from device.hardware.panel import keyboard
from device.hardware.panel.signal import Signal
from device.hardware.panel.voice import Voice, open_voice, spoken_address
from device.hardware.system.watchdog import Watchdog
from device.referee.presenting import signals
from device.runtime.appliance import Appliance
from device.settings.config import WebConfig
from device.storage import backup
from device.storage.sole_use import sole_use
from device.web.links import new_pairing_link, noted_as_served, page_url, qr
from scoring import RummyrefError
from scoring.words.message import Message, reason, word

STOP_SIGNALS = [name for name in signal.Signals if name.name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")]
WAKE_SECONDS = 0.5  # a signal that another thread catches, as every one on Windows, ends no wait by itself
CAMERA_HELP = (
    "pi, webcam, a webcam's number, an http:// (MJPEG) or rtsp:// address, a video, "
    "a folder with a photo for each press, or none."
)


def run(
    camera: Annotated[str | None, typer.Option(metavar="SOURCE", help=CAMERA_HELP)] = None,
    keys: Annotated[bool, typer.Option("--keyboard", help="Let keys stand in for the buttons.")] = False,
    port: Annotated[
        int | None, typer.Option(metavar="N", min=0, max=65535, help="The scoreboard's port; 0 takes any.")
    ] = None,
    record: RecordOption = None,
    edition: RulesOption = None,
    language: LanguageOption = None,
    config: ConfigOption = None,
    data_dir: DataDirOption = None,
) -> None:
    """Referee a live game, and serve the scoreboard.

    On a laptop: rummyref run --camera webcam. With --camera none it is a timer and a score counter.
    """
    record = record and record.absolute()
    assembly = partial(Assembly, data_folder(data_dir).absolute(), config, camera, edition, language, record)
    port = _referee(assembly(), port, keys, record)
    # The page has brought a backup. Under systemd, which has heard of the stop, it is systemd that restarts.
    while backup.is_staged(data_folder(data_dir)) and not Watchdog().supervised:
        _referee(assembly(), port, keys, record)


def _referee(assembly: Assembly, port: int | None, keys: bool, record: Path | None) -> int | None:
    """Gives the page's port, where the phones will look for it again."""
    settings = assembly.config()
    warning = ready_to_record(record) if record else None
    web = settings.web if port is None else settings.web.model_copy(update={"port": port})
    with ExitStack() as stack:
        stack.enter_context(sole_use(assembly.folder))
        if backup.is_staged(assembly.folder):
            backup.put_in_place(assembly.folder)
            settings = assembly.config()  # with the backup's seats, without which its game may not go on
        voice = open_voice(settings.panel)
        appliance = assembly.start(settings, voice, stack)
        for name in STOP_SIGNALS:
            if name.name != "SIGHUP" or signal.getsignal(name) != signal.SIG_IGN:  # as under nohup
                stack.callback(signal.signal, name, signal.signal(name, lambda *_: appliance.stop()))
        print(versions_line(), flush=True)
        if warning:
            _say(appliance, warning)
        footer = []
        if served := _serve(appliance, assembly.box, web, stack):
            footer.append(_tell_address(appliance, served, voice))
        if appliance.view.has_camera and appliance.set_up.play_area is None:
            _say(appliance, Message("service.no_play_area"))
        if keys:
            stack.enter_context(closing(keyboard.Keyboard(appliance.edge)))
            footer.append(keyboard.HELP)
            if not sys.stdout.isatty():
                _say(appliance, keyboard.HELP)
        footer.append(Message("service.how_to_stop"))
        with follow(appliance, footer="\n".join(word(line, appliance.language) for line in footer)):
            while not appliance.wait(WAKE_SECONDS):
                pass
    if appliance.unsaved:
        raise RummyrefError(word(appliance.unsaved, appliance.language))
    return served.port if served else port


def _say(appliance: Appliance, text: str) -> None:
    print(word(text, appliance.language), flush=True)


def _serve(appliance: Appliance, box: Box, config: WebConfig, stack: ExitStack) -> WebConfig | None:
    """Where the page is served, with the port that it got."""
    from device.web.server import serve  # slow to import, and the buttons already work meanwhile

    try:
        page = stack.enter_context(serve(appliance, config, box=box))
    except (RummyrefError, OSError) as error:
        appliance.report("page", Message("service.no_scoreboard", why=reason(error)))
        return None
    served = config.model_copy(update={"port": page.port})
    stack.enter_context(noted_as_served(appliance.data_dir, served))
    return served


def _tell_address(appliance: Appliance, served: WebConfig, voice: Voice | None) -> Message:
    def speak(played: Signal, _: float) -> None:
        if voice and played.name == signals.ADDRESS.name:
            voice.say(
                spoken_address(page_url(served))
            )  # as it is now: Wi-Fi may have come up since the start

    appliance.subscribe_signals(speak)
    line = Message("service.scoreboard", address=page_url(served))
    _say(appliance, line)
    if sys.stdout.isatty():  # never in a log, where others could read a link that pairs
        try:
            link = new_pairing_link(appliance.data_dir, served)
        except OSError:  # the journal will say what is wrong with the folder
            print(qr(page_url(served)), flush=True)
        else:
            print(qr(link))
            _say(appliance, Message("service.pairing_link", link=link))
    return line

"""`rummyref run`: referees live. What is missing or broken is reported, and the rest goes on."""

import fcntl
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

from device.checkup.versions import versions_line
from device.cli.options import ConfigOption, DataDirOption, RulesOption, data_folder
from device.cli.terminal import follow
from device.hardware.cameras.errors import BUSY_REMEDY
from device.hardware.cameras.sources import open_camera
from device.hardware.clock import RealClock
from device.hardware.panel import keyboard
from device.hardware.panel.gpio import PanelError
from device.hardware.panel.pins import open_pins
from device.hardware.panel.voice import open_voice
from device.hardware.system import power
from device.hardware.system.watchdog import Watchdog
from device.referee.view import Topic
from device.runtime.appliance import Appliance
from device.settings.choices import Calibration, load_calibration, load_choices
from device.settings.config import Config, WebConfig, load_config, resolve_rules
from device.storage.tile_sets import open_recogniser
from device.watching.eyes import Eyes
from scoring import InputError, Rules, RummyrefError
from scoring.words.message import Message, reason, sentence
from vision.tiles.recogniser import Recogniser

CAMERA_HELP = "pi, webcam, a webcam's number, a video, or a folder with a photo for each press."
NO_PLAY_AREA = Message("service.no_play_area")

Troubles = dict[Topic, str]


def run(
    camera: Annotated[str | None, typer.Option(metavar="SOURCE", help=CAMERA_HELP)] = None,
    keys: Annotated[bool, typer.Option("--keyboard", help="Let keys stand in for the buttons.")] = False,
    port: Annotated[
        int | None, typer.Option(metavar="N", min=0, max=65535, help="The scoreboard's port; 0 takes any.")
    ] = None,
    edition: RulesOption = None,
    config: ConfigOption = None,
    data_dir: DataDirOption = None,
) -> None:
    """Referee a live game, and serve the scoreboard.

    On a laptop: rummyref run --camera webcam --keyboard
    """
    settings, folder = load_config(config), data_folder(data_dir).absolute()
    web = settings.web if port is None else settings.web.model_copy(update={"port": port})
    with ExitStack() as stack:
        stack.enter_context(_sole_use(folder))
        appliance = stack.enter_context(_assemble(settings, folder, edition, camera, keys))
        for name in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            if name != signal.SIGHUP or signal.getsignal(name) != signal.SIG_IGN:  # as under nohup
                stack.callback(signal.signal, name, signal.signal(name, lambda *_: appliance.stop()))
        print(versions_line(), flush=True)
        footer = [stack.enter_context(_scoreboard(appliance, web))]
        if appliance.set_up.play_area is None:
            print(NO_PLAY_AREA, flush=True)
        if keys:
            stack.callback(keyboard.Keyboard(appliance.edge).close)
            footer.append(keyboard.HELP)
            if not sys.stdout.isatty():
                print(keyboard.HELP, flush=True)
        with follow(appliance, footer="\n".join([*filter(None, footer), Message("service.how_to_stop")])):
            appliance.wait()


def _assemble(config: Config, folder: Path, edition: str | None, source: str | None, keys: bool) -> Appliance:
    troubles: Troubles = {}
    rules = _rules(config, folder, edition, troubles)
    calibration = _calibration(folder, troubles)
    clock = RealClock()
    appliance = Appliance(
        rules,
        camera=open_camera(source, config.camera, calibration.lens_position),
        eyes=Eyes(_recogniser(folder, troubles), clock, calibration.tile_width, calibration.play_area),
        panel=config.panel,
        pins=_pins(keys, troubles),
        data_dir=folder,
        clock=clock,
        picture_cap=config.storage.picture_megabytes * 1_000_000,
        resolve_rules=partial(resolve_rules, config, flag=edition),
        voice=open_voice(config.panel),
        watchdog=Watchdog(),
        power_off=power.shut_down if power.board() else None,
    )
    for about, message in troubles.items():
        appliance.report(about, message)
    return appliance


def _rules(config: Config, folder: Path, edition: str | None, troubles: Troubles) -> Rules:
    owners = resolve_rules(config, None, edition)
    try:
        return resolve_rules(config, load_choices(folder), edition)
    except (InputError, OSError) as error:
        troubles["settings"] = Message("service.choices_left_out", why=reason(error))
        return owners


def _calibration(folder: Path, troubles: Troubles) -> Calibration:
    try:
        return load_calibration(folder)
    except (InputError, OSError) as error:
        troubles["settings"] = Message("service.calibration_left_out", why=reason(error))
        return Calibration()


def _recogniser(folder: Path, troubles: Troubles) -> Recogniser:
    try:
        return open_recogniser(folder)
    except (InputError, OSError) as error:
        troubles["settings"] = Message("service.tile_set_left_out", why=reason(error))
        return Recogniser()


def _pins(keys: bool, troubles: Troubles) -> Any:
    try:
        return open_pins()
    except PanelError as error:
        if not keys:
            troubles["panel"] = sentence(error)
        return None


@contextmanager
def _scoreboard(appliance: Appliance, config: WebConfig) -> Iterator[str]:
    from device.web.server import serve  # slow to import, and the buttons already work meanwhile

    try:
        page = serve(appliance, config)
    except (RummyrefError, OSError) as error:
        appliance.report("page", Message("service.no_scoreboard", why=reason(error)))
        yield ""
        return
    try:
        line = Message("service.scoreboard", address=page.url)
        print(f"{page.qr}\n{line}" if sys.stdout.isatty() else line, flush=True)
        yield line
    finally:
        page.close()


@contextmanager
def _sole_use(folder: Path) -> Iterator[None]:
    """Two referees would write their turns into each other's game."""
    with ExitStack() as stack:
        try:
            folder.mkdir(parents=True, exist_ok=True)
            descriptor = os.open(folder, os.O_RDONLY)
            stack.callback(os.close, descriptor)
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise RummyrefError(f"another program is playing from {folder}: {BUSY_REMEDY}") from None
        except OSError:
            pass  # the journal will say what is wrong with the folder, and play goes on without it
        yield

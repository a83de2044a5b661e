"""`rummyref demo`."""

import json
import signal
import sys
from contextlib import ExitStack, suppress
from typing import TYPE_CHECKING, Annotated

import typer

from device.cli.options import ConfigOption, DataDirOption, JsonOption, RulesOption
from scoring import InputError, RummyrefError

if TYPE_CHECKING:
    from device.runtime.appliance import Appliance
    from device.simulator.evening import Evening
    from device.simulator.scorecard import Scorecard
    from device.web.server import Page

LOOPBACK = "127.0.0.1"
USUAL_PORT = 8080
BETWEEN_GAMES = 30.0  # seconds for which the scores stay up


def demo(
    port: Annotated[
        int | None,
        typer.Option(min=0, max=65535, metavar="N", help="The page's port. Otherwise 8080, or any free one."),
    ] = None,
    seed: Annotated[
        int, typer.Option(min=0, metavar="N", help="Chooses the players, the deal and the play.")
    ] = 1,
    fast: Annotated[
        bool, typer.Option("--fast", help="Skip the waiting, and exit after the scores.")
    ] = False,
    rules: RulesOption = None,
    config: ConfigOption = None,
    data_dir: DataDirOption = None,
    as_json: JsonOption = False,
) -> None:
    """Watch simulated players at a drawn table.

    The networks, referee, pins and page are the real ones. They play on until Ctrl-C. With --fast or --json
    they play one game, which without --fast takes as long as a real one. Nothing is kept without --data-dir.
    """
    from device.cli.terminal import follow
    from device.settings.config import load_config, resolve_rules
    from device.simulator.evening import Evening
    from vision.tiles.recogniser import Recogniser

    in_force = resolve_rules(load_config(config), None, rules)
    evening = Evening(seed, in_force, Recogniser(), fast=fast, data_dir=data_dir)
    card = None
    with suppress(KeyboardInterrupt), ExitStack() as stack:
        with suppress(ValueError):  # only the main thread may
            stack.callback(
                signal.signal, signal.SIGTERM, signal.signal(signal.SIGTERM, signal.default_int_handler)
            )
        appliance = stack.enter_context(evening.appliance)
        if appliance.view.in_game:
            raise InputError(f"{data_dir} holds an unfinished game: give the demo a folder of its own")
        page = stack.enter_context(_serve(appliance, port))
        print(f"Scoreboard: {page.url}", file=sys.stderr if as_json else sys.stdout, flush=True)
        if not (fast or as_json):
            print(page.qr, flush=True)
        stack.callback(evening.give_up)
        if not as_json:
            footer = f"Scoreboard: {page.url}   Ctrl-C stops the demo."
            stack.enter_context(follow(appliance, footer=footer, plain=fast))
        card = evening.play()
        if not (fast or as_json):
            _play_on(evening)
    if card and (fast or as_json):
        _sum_up(card, seed, in_force.name, as_json)
    elif as_json:
        raise RummyrefError("the demo was stopped before its scores")


def _serve(appliance: "Appliance", port: int | None) -> "Page":
    from device.settings.config import WebConfig
    from device.web.server import serve

    if port is None:
        with suppress(InputError):
            return serve(appliance, WebConfig(host=LOOPBACK, port=USUAL_PORT), link_pairs=True)
    return serve(appliance, WebConfig(host=LOOPBACK, port=port or 0), link_pairs=True)


def _play_on(evening: "Evening") -> None:
    while True:
        evening.rest(BETWEEN_GAMES)
        evening.play()


def _sum_up(card: "Scorecard", seed: int, edition: str, as_json: bool) -> None:
    truth = ", ".join(f"{name} {score:+}" for name, score in (card.true_scores or {}).items())
    if as_json:
        report = {"seed": seed, "rules": edition, "scores": card.scores, "true_scores": card.true_scores}
        print(json.dumps(report))
    elif card.exact:
        print(f"The players' own racks give the same scores: {truth}.")
    if card.scores is None:
        raise RummyrefError("the game did not reach its scores")
    if not card.exact:
        raise RummyrefError(f"the referee's scores differ from the players' own, which are {truth}")

"""`rummyref demo`."""

import json
import signal
import sys
from collections.abc import Callable
from contextlib import ExitStack, suppress
from typing import TYPE_CHECKING, Annotated

import typer

from device.cli.options import (
    ConfigOption,
    DataDirOption,
    JsonOption,
    LanguageOption,
    RulesOption,
    language_in_force,
    spoken,
)
from scoring import InputError, RummyrefError
from scoring.words.message import Message

if TYPE_CHECKING:
    from device.runtime.appliance import Appliance
    from device.simulator.evening import Evening
    from device.simulator.marking.scorecard import Scorecard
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
    language: LanguageOption = None,
    as_json: JsonOption = False,
) -> None:
    """Watch simulated players at a drawn table.

    The networks, referee, pins and page are the real ones. The players foul, forget to press, and play on
    until Ctrl-C. With --fast or --json they play one game, which without --fast takes as long as a real one.
    Nothing is kept without --data-dir.
    """
    from device.cli.terminal import follow
    from device.settings.config import load_config, resolve_rules
    from device.simulator.evening import Evening
    from vision.tiles.recogniser import Recogniser

    say = spoken(language, config, data_dir)
    in_force = resolve_rules(load_config(config), None, rules)
    evening = Evening(seed, in_force, Recogniser(), fast=fast, data_dir=data_dir)
    evening.appliance.language = language_in_force(language, config, data_dir)
    card = None
    with suppress(KeyboardInterrupt), ExitStack() as stack:
        with suppress(ValueError):  # only the main thread may
            stack.callback(
                signal.signal, signal.SIGTERM, signal.signal(signal.SIGTERM, signal.default_int_handler)
            )
        appliance = stack.enter_context(evening.appliance)
        if appliance.view.in_game:
            raise InputError(Message("demo.unfinished_game", folder=str(data_dir)))
        page = stack.enter_context(_serve(appliance, port))
        print(
            say(Message("demo.scoreboard", url=page.url)),
            file=sys.stderr if as_json else sys.stdout,
            flush=True,
        )
        if not (fast or as_json):
            print(page.qr, flush=True)
        stack.callback(evening.give_up)
        if not as_json:
            footer = say(Message("demo.footer", url=page.url))
            stack.enter_context(follow(appliance, footer=footer, plain=fast))
        card = evening.play()
        if not (fast or as_json):
            _play_on(evening)
    if card and (fast or as_json):
        _sum_up(card, seed, in_force.name, as_json, say)
    elif as_json:
        raise RummyrefError(Message("demo.stopped"))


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


def _sum_up(card: "Scorecard", seed: int, edition: str, as_json: bool, say: Callable[[str], str]) -> None:
    truth = tuple(
        Message("demo.score", name=name, score=score) for name, score in (card.true_scores or {}).items()
    )
    if as_json:
        report = {"seed": seed, "rules": edition, "scores": card.scores, "true_scores": card.true_scores}
        print(json.dumps(report))
    elif card.exact:
        print(say(Message("demo.same_scores", scores=truth)))
    if card.scores is None:
        raise RummyrefError(Message("demo.no_scores"))
    if not card.exact:
        raise RummyrefError(Message("demo.other_scores", scores=truth))

"""A game's export goes in, and its calls come out, each checked against a new reading of its picture.

An export has pictures of presses only, so who played what is taken from its record.
"""

import io
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import chain

import numpy as np
from PIL import Image as Pillow

from device.runtime.eyes import Eyes
from device.runtime.replay.calls import Call, Replayed, from_record
from scoring.record.facts import Fouled, Picture
from scoring.record.game import Game
from scoring.record.layout import faces
from scoring.record.turn import Turn
from scoring.words.message import Message
from vision.picture.pyramid import Image
from vision.verdict.assessment import Assessment, TurnQuestion

_LARGEST_SIDE = 10_000  # pixels


def replay_game(game: Game, picture: Callable[[str], bytes | None], eyes: Eyes) -> Replayed:
    replayed = from_record(game)
    calls: list[Call] = list(replayed.calls)
    for at, (made, question) in enumerate(_questions(game)):
        if made.picture and (content := picture(made.picture.name)):
            found = eyes.look_at(_decoded(content, made.picture), question).assessment
            calls[at] = replace(calls[at], doubts=tuple(_differences(made, found, game)))
    return replace(replayed, calls=tuple(calls))


def _questions(game: Game) -> Iterator[tuple[Fouled | Turn, TurnQuestion]]:
    """Each foul and turn in the order of the calls, with what the camera was asked for it."""
    for number, turn in enumerate((*game.turns, None)):
        earlier = game.turns[:number]
        made: tuple[Fouled | Turn, ...] = (*turn.fouls, turn) if turn else game.fouls
        for one in made:
            opened = any(other.played for other in earlier if other.seat == one.seat)
            table, rules = earlier[-1].table if earlier else (), game.rules_for(one.seat)
            yield one, TurnQuestion(table, rules, opened, game.next_id, ignored=game.left_over, turn=number)


def _decoded(content: bytes, taken: Picture) -> Image:
    """At the size that the record's places refer to."""
    size = min(taken.width, _LARGEST_SIDE), min(taken.height, _LARGEST_SIDE)
    with Pillow.open(io.BytesIO(content), formats=["JPEG"]) as picture:
        return np.ascontiguousarray(np.asarray(picture.convert("RGB").resize(size))[..., ::-1])


def _differences(made: Fouled | Turn, found: Assessment, game: Game) -> Iterator[str]:
    if found.flawed:
        yield from (doubt.message for doubt in found.doubts)
    if found.obstructed or found.flawed:
        return  # with no play area, the page's grey seems to cover any place that tiles have left
    recorded, read = (Counter(chain(*faces(table))) for table in (made.table, found.table))
    if more := tuple((read - recorded).elements()):
        yield Message("replay.picture_has", tiles=more)
    if fewer := tuple((recorded - read).elements()):
        yield Message("replay.picture_lacks", tiles=fewer)
    if game.rules.discards:  # a picture alone does not tell what was taken and discarded
        return
    if isinstance(made, Fouled) and not found.verdict.fouls:
        yield Message("replay.picture_legal")
    elif isinstance(made, Turn) and not made.overruled:
        yield from (foul.message for foul in found.verdict.fouls)

"""The corrections that stand, each in words."""

from functools import lru_cache

from device.referee.presenting.view import Corrected
from scoring.record.facts import (
    Correction,
    CountStated,
    HandPriced,
    Left,
    OpeningStated,
    TileCorrected,
    TilesGiven,
    TwinShown,
)
from scoring.record.game import Game
from scoring.words.message import Message


def corrections_of(game: Game) -> tuple[Corrected, ...]:
    return tuple(
        _worded(at, fact, game.name(fact.seat) if hasattr(fact, "seat") else "")
        for at, fact in game.corrections.items()
    )


@lru_cache(maxsize=1024)  # every view lists them all
def _worded(number: int, fact: Correction, name: str) -> Corrected:
    return Corrected(number, _words(fact, name))


def _words(fact: Correction, name: str) -> str:
    match fact:
        case TileCorrected(tile=face, was=was):
            old = was or Message("corrected.a_tile")
            return (
                Message("corrected.face", was=old, tile=face)
                if face
                else Message("corrected.no_tile", was=old)
            )
        case CountStated(_, count):
            return Message("corrected.count", name=name, count=count)
        case OpeningStated(_, opened):
            return Message("corrected.opened" if opened else "corrected.not_opened", name=name)
        case TilesGiven(tiles=tiles):
            return Message("corrected.given", name=name, tiles=tiles or [Message("corrected.a_tile")])
        case TwinShown():
            return Message("corrected.twin", name=name)
        case HandPriced(price=price):
            return Message("corrected.hand", name=name, points=price)
        case Left():
            return Message("corrected.left", name=name)
    return Message("corrected.pardoned")

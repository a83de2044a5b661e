"""The tile that is turned up before play, as indicator or trump."""

from collections.abc import Sequence

from device.referee.presenting import signals
from device.referee.presenting.headline import turned_words
from device.referee.state import State, note, say
from scoring.record.facts import Turned
from scoring.record.layout import Placed


def wanted(state: State) -> bool:
    game = state.record
    return game.rules.turned_tile != "none" and game.deal.turned is None


def notice(state: State, lone: Sequence[Placed]) -> State:
    """Before anything is laid, the first tile to lie alone is the one. An indicator has a number."""
    trump = state.record.rules.turned_tile == "trump"
    able = [placed for placed in lone if trump or placed.tile.number]
    if not wanted(state) or state.record.turns or state.table_now or not able:
        return state
    first = min(able, key=lambda placed: placed.id)
    return turn_up(state, Turned(first.tile, first))


def turn_up(state: State, turned: Turned) -> State:
    state = note(state, turned)
    return say(state, signals.CORRECTED.at(state.record.to_play).saying(turned_words(state.record.rules)))

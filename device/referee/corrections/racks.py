"""How many tiles a rack holds."""

from device.referee.corrections.amending import amend, game_to_correct
from device.referee.intents import (
    CorrectCount,
    Refused,
)
from device.referee.phases import turn, turn_end
from device.referee.presenting.view import Phase
from device.referee.state import State
from scoring.record.facts import (
    CountStated,
)
from scoring.record.fold import fold
from scoring.record.game import Game
from scoring.record.layout import by_id
from scoring.words.message import Message


def correct_count(state: State, asked: CorrectCount) -> State:
    game = game_to_correct(state, asked.seat)
    if (asked.seat in game.racks and game.rack_is_known(asked.seat)) or state.phase is Phase.LOBBY:
        raise Refused(Message("correction.rack_decides"))
    if asked.entries is not None and _moved_on(game, asked.entries, asked.seat):
        raise Refused(Message("correction.count_moved_on", name=game.name(asked.seat)))
    # Every other rack holds at least one tile, or the game would be over.
    most = game.pool + sum(game.counts.values()) - (len(game.seats) - 1)
    least = 1 if game.ended and game.ended.out != asked.seat else 0
    if not least <= asked.count <= most:
        raise Refused(Message("correction.count_range", least=least, most=most))
    if not state.in_play or asked.seat != game.to_play:
        return amend(state, CountStated(asked.seat, asked.count))
    pending = tuple(at for at in by_id(state.table_now) if at not in by_id(game.table))
    if pending and not asked.count:  # the turn that empties the rack has yet to be judged
        return turn.judge_now(amend(state, CountStated(asked.seat, len(pending))), pressed=True)
    open_turn, owed = state.search.best.hypothesis.turn, turn_end.owed_for_no_play(game)
    seen = open_turn.seat == asked.seat and open_turn.drew and not open_turn.accepted
    penalty = owed > 1 and not pending and asked.count == game.counts[asked.seat] + owed  # drawn, if unseen
    return amend(state, CountStated(asked.seat, asked.count, pending, owed > 0 and (seen or penalty), owed))


def _moved_on(game: Game, entries: int, seat: int) -> bool:
    """Whether the seat's count has changed since the record had so many entries."""
    return not 0 < entries <= len(game.facts) or fold(game.facts[:entries]).counts[seat] != game.counts[seat]

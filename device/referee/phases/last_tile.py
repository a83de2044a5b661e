"""Whether a player is out, when draws that nobody saw may have left the count wrong.

A count of none that is in doubt ends no game. The referee asks, and takes the answer from what people do
next: they play on, hold the button, or lay out a rack.
"""

from device.referee.phases import racks
from device.referee.phases.turn import MOST_MISCOUNTED
from device.referee.presenting import signals
from device.referee.state import State, note, say
from scoring.record.facts import Ended, Ending
from scoring.record.game import Game
from scoring.record.layout import by_id, faces
from scoring.tiles import SHORTEST
from scoring.turn.melds import is_legal_row
from scoring.words.message import Message
from vision.verdict.assessment import Assessment

DOUBTFUL = 0.01  # lost rounds; of 49 simulated forgetful games, 3 ended early at 0.05 and none at 0.01


def is_in_doubt(state: State) -> bool:
    """Whether the record has ended by a count that cannot be trusted."""
    game = state.record
    counted_out = game.ended is not None and game.ended.how is Ending.COUNTED_OUT
    return counted_out and _forgetful(game) and state.trail.guesses.lost_rounds > DOUBTFUL


def _forgetful(game: Game) -> bool:
    return not all(turn.pressed or turn.timed_out for turn in game.turns)


def ask(state: State) -> State:
    """The next turn has begun, for now."""
    game = state.record
    return say(state, signals.UNSURE.at(game.turns[-1].seat).saying(question(game)))


def question(game: Game) -> str:
    return Message("follow.out", name=game.name(game.turns[-1].seat), next=game.name(game.to_play))


def shows_a_rack(state: State, found: Assessment) -> bool:
    """Whether the player to play has laid out a whole rack, since the last one has gone out."""
    game = state.record
    last = game.turns[-1].seat if game.turns else None
    if last is None or game.fouls or not game.may_be_out(last) or game.counts[last] > MOST_MISCOUNTED:
        return False
    if found.obstructed or state.turn.timed_out:
        return False
    old, count = by_id(game.table).keys(), game.counts[game.to_play]
    if len(found.missing) > max(len(old) / 2, 2 * SHORTEST):
        # The table was swept to make room, so the rack's tiles may pass for old ones that have moved.
        about_a_rack = abs(len(by_id(found.table)) - count) <= MOST_MISCOUNTED
        melds = all(is_legal_row(row, game.rules) for row in faces(found.table))
        return _forgetful(game) and about_a_rack and not melds
    apart = faces(tuple(row for row in found.table if not old & {placed.id for placed in row}))
    jumbled = sum(len(row) for row in apart if not is_legal_row(row, game.rules))
    new = len(by_id(found.table).keys() - old)
    whole_rack = abs(new - count) <= (count > MOST_MISCOUNTED)
    if game.asks_if_out:  # if that player is out then no round was lost, and this count is right too
        return jumbled > 0 and whole_rack
    # Unasked, it has to be more than two bad melds, and like no attempt to go out.
    return _forgetful(game) and whole_rack and jumbled > max(2 * SHORTEST + 1, new * 2 / 3)


def take_rack(state: State) -> State:
    ended = note(state, Ended(Ending.CALLED_OUT, state.record.turns[-1].seat))
    return racks.look(racks.end_game(ended), pressed=True)

"""How many tiles a rack holds, and which it ended with."""

from dataclasses import replace

from device.referee.corrections import cautions
from device.referee.corrections.amending import amend, game_to_correct, refuse_spare_copies, with_caution
from device.referee.following.trail import on_record
from device.referee.intents import (
    CorrectCount,
    Refused,
    TypeRack,
)
from device.referee.phases import racks, turn
from device.referee.presenting.view import Phase
from device.referee.state import State
from scoring.record.facts import (
    CountStated,
    RackShown,
)
from scoring.record.fold import fold
from scoring.record.game import Game
from scoring.record.layout import by_id
from scoring.tiles import FACES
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
        return turn.look(amend(state, CountStated(asked.seat, len(pending))), "verdict", pressed=True)
    drawn = on_record(state.trail).drew != "nothing"
    return amend(state, CountStated(asked.seat, asked.count, pending, drawn))


def type_rack(state: State, asked: TypeRack) -> State:
    game = game_to_correct(state, asked.seat)
    if game.ended is None and asked.seat not in game.left:
        raise Refused(Message("correction.not_ended"))
    if game.ended and asked.seat == game.ended.out:
        raise Refused(Message("correction.went_out", name=game.name(asked.seat)))
    if asked.total is not None and not asked.tiles:
        most = game.rules.value(tile for tile in FACES for _ in range(game.rules.copies_of(tile)))
        if not 1 <= asked.total <= most:
            raise Refused(Message("correction.total_range", most=most))
        rack = RackShown(asked.seat, None, picture=asked.picture, total=asked.total)
    elif not asked.tiles:
        raise Refused(Message("correction.empty_rack"))
    else:
        refuse_spare_copies(asked.tiles, game, Message("correction.on_rack"))
        rack = RackShown(asked.seat, tuple(asked.tiles), picture=asked.picture)
    state = with_caution(state, cautions.about_rack(game, asked.seat, asked.tiles), asked.confirmed)
    if asked.seat == state.current and (found := state.look.rack_seen):
        # It lies on the table, and must not be taken for part of the next rack.
        in_view = (*found.remaining, *found.rack)
        rack = replace(rack, in_view=in_view, picture=rack.picture or state.look.picture)
    if asked.seat == state.current or (state.phase is Phase.SCORES and game.sheet is None):
        return racks.shown(state, rack)
    return amend(state, rack)


def _moved_on(game: Game, entries: int, seat: int) -> bool:
    """Whether the seat's count has changed since the record had so many entries."""
    return not 0 < entries <= len(game.facts) or fold(game.facts[:entries]).counts[seat] != game.counts[seat]

"""The best play that each player missed in a finished game.

The referee sees a rack only at the end. Going back from there, each tile that its owner laid was on it.
That holds back to the owner's last draw. Nobody knows which tile that brought, so nothing earlier is claimed.
In a game with a discard every turn begins with a draw, so only the last one is known, from after its draw.
"""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain

from scoring.errors import InputError
from scoring.record.game import Game
from scoring.record.layout import faces
from scoring.record.owners import opening_of
from scoring.record.turn import Turn
from scoring.rules.rule_set import Rules
from scoring.solver.plays import Play, best_play_in_game
from scoring.solver.walkthrough import Step, walk_through
from scoring.tiles import Row, Table, Tile


@dataclass(frozen=True, slots=True)
class Missed:
    turn: int  # an index into the game's turns
    table: Table  # as the turn found it
    rack: Row
    play: Play
    laid: Row  # what the player laid instead

    @property
    def steps(self) -> list[Step]:
        return walk_through(self.table, self.play.table)


def missed_plays(game: Game) -> dict[int, Missed]:
    """By seat: a missed chance to go out, or else the play that lays most tiles beyond those laid.

    Empty until the game is scored. A seat is left out if it missed nothing that can be known.
    """
    found = {}
    for seat in game.seats if game.sheet else ():
        if missed := list(_missed_by(seat, game)):
            found[seat] = max(
                missed, key=lambda one: (one.play.out, len(one.play.tiles) - len(one.laid), -one.turn)
            )
    return found


def _missed_by(seat: int, game: Game) -> Iterator[Missed]:
    rules = game.rules_for(seat)
    for at, table, rack in _known_racks(seat, game):
        laid = tuple(placed.tile for placed in game.turns[at].played)
        opened = any(_opens(turn, rules) for turn in game.turns[:at] if turn.seat == seat)
        with suppress(InputError):  # a third copy means that a tile was misread
            play = best_play_in_game(
                table, rack, rules, opened=opened, pairs=opened and seat in game.deal.pairs
            )
            if len(play.tiles) > len(laid):
                yield Missed(at, table, rack, play, laid)


def _known_racks(seat: int, game: Game) -> Iterator[tuple[int, Table, Row]]:
    """The seat's turns whose rack is certain, the latest first, each with its starting table and rack."""
    rack = game.rack(seat)
    if rack is None or len(rack) != game.tally.counts.racks[seat] or game.rules.shows_hand:
        return
    # A count that had to be corrected shows a draw or a play that the record lacks.
    for at in reversed(range(game.tally.counted_at.get(seat, 0), len(game.turns))):
        turn = game.turns[at]
        if turn.seat != seat:
            continue
        table = faces(game.turns[at - 1].table) if at else ()
        laid = [placed.tile for placed in turn.played]
        as_recorded = Counter(chain(*table, laid)) == Counter(chain(*faces(turn.table)))
        if turn.drawn or not turn.seen or not as_recorded:
            return
        if game.rules.discards:
            if discard := _free_discard(turn, game.rules):
                yield at, table, tuple(sorted((*rack, *laid, discard)))
            return
        rack = tuple(sorted((*rack, *laid)))
        yield at, table, rack


def _opens(turn: Turn, rules: Rules) -> bool:
    if turn.discarding:
        return turn.discarding.opening is not None
    return bool(turn.played) and opening_of(turn.played, turn.table, rules) >= rules.opening_points


def _free_discard(turn: Turn, rules: Rules) -> Tile | None:
    """The turn's discard, unless it was not seen or the tile taken bound the player to some play."""
    if turn.discarding is None or turn.discarding.discard is None:
        return None
    took = turn.discarding.took
    bound = took == "trump" or (took == "discard" and rules.take_discard == "to-lay")
    return None if bound else turn.discarding.discard.tile

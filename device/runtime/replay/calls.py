"""What a replay reports."""

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain

from scoring import Foul, Rules, ScoreSheet, Tile
from scoring.record.deal import penalty_of
from scoring.record.game import Game
from scoring.record.layout import faces
from scoring.record.turn import Turn


@dataclass(frozen=True, slots=True)
class Call:
    """What the referee made of one press, or of a turn that it closed by itself."""

    player: str
    outcome: str  # foul, rack, or the outcome of a turn
    tiles: tuple[Tile, ...] = ()
    doubts: tuple[str, ...] = ()
    fouls: tuple[Foul, ...] = ()
    drawn: int = 0
    photo: str | None = None  # in a folder of photos
    seconds: float = 0.0  # in a recording
    pressed: bool = True
    discard: Tile | None = None
    penalty: int = 0  # points

    def of(self, turn: Turn, rules: Rules) -> "Call":
        """With what the record says of the turn, which a later look may have mended."""
        tiles = tuple(placed.tile for placed in turn.played)
        call = replace(self, outcome=turn.outcome.value, tiles=tiles, drawn=turn.drawn)
        if (made := turn.discarding) is None:
            return call
        return replace(
            call, discard=made.discard.tile if made.discard else None, penalty=penalty_of(made, rules)
        )


@dataclass(frozen=True, slots=True)
class Replayed:
    """One game."""

    calls: tuple[Call, ...]
    sheet: ScoreSheet | None
    rules: Rules
    unfilmed: float = 0.0  # seconds of play for which a recording has no film


def seated(players: Sequence[str], rules: Rules) -> dict[int, str]:
    """Names by seat, such that play goes round in the order given."""
    way = -1 if rules.direction == "anticlockwise" else 1
    return {way * at % len(players): name for at, name in enumerate(players)}


def sheet_of(game: Game, names: Mapping[int, str]) -> ScoreSheet | None:
    """Under these names and in their order. The referee's own are limited in length."""
    if game.sheet is None:
        return None
    renamed = {game.name(seat): name for seat, name in names.items()}
    lines = {line.player: line for line in game.sheet.lines}
    return replace(
        game.sheet,
        lines=tuple(replace(lines[old], player=name) for old, name in renamed.items()),
        winners=tuple(renamed[winner] for winner in game.sheet.winners),
    )


def standing_calls(game: Game) -> Iterator[tuple[Hashable, int, Call]]:
    """Each call with its seat, under a subject that a revision of other turns leaves as it is."""
    alike: Counter[Hashable] = Counter()
    for number, turn in enumerate((*game.turns, None)):
        before = Counter(chain(*faces(game.turns[number - 1].table if number else ())))
        for fouled in turn.fouls if turn else game.fouls:
            laid = tuple((Counter(chain(*faces(fouled.table))) - before).elements())
            call = Call(game.name(fouled.seat), "foul", laid, (), fouled.fouls, pressed=not fouled.timed_out)
            foul = (fouled.seat, tuple(placed.place for placed in chain(*fouled.table)))
            alike[foul] += 1
            yield (foul, alike[foul]), fouled.seat, call
        if turn:
            pressed = turn.pressed and (not turn.timed_out or bool(turn.fouls))
            call = Call(game.name(turn.seat), "", seconds=turn.at, pressed=pressed)
            yield (turn.seat, turn.at), turn.seat, call.of(turn, game.rules)
    for seat in game.racks:
        yield ("rack", seat), seat, Call(game.name(seat), "rack", game.rack(seat) or ())


def from_record(game: Game) -> Replayed:
    """The record has no time for a foul or a rack, so each gets that of the call before it."""
    calls: list[Call] = []
    for _, _, call in standing_calls(game):
        calls.append(replace(call, seconds=max(call.seconds, calls[-1].seconds if calls else 0.0)))
    return Replayed(tuple(calls), sheet_of(game, {seat: game.name(seat) for seat in game.order}), game.rules)

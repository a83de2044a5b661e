"""What a replay reports."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from scoring import Foul, Rules, ScoreSheet, Tile
from scoring.record.deal import penalty_of
from scoring.record.game import Game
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

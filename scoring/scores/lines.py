"""A score sheet and its lines, and the `Finish` that `score_game` is told."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from scoring.tiles import Row, Tile
from scoring.words.message import Message

Term = tuple[int, str]  # points, and the reason for them


@dataclass(frozen=True, slots=True)
class ScoreLine:
    """One player's score, and the terms that add up to it, each with its reason."""

    player: str
    rack: Row
    terms: tuple[Term, ...]

    @property
    def score(self) -> int:
        return sum(points for points, _ in self.terms)

    @property
    def arithmetic(self) -> str:
        """The sum in words: "+60 laid, -15 on the rack"."""
        terms = (
            Message("score.term", points=f"{points:+}" if points else "0", why=why)
            for points, why in self.terms
        )
        return Message("score.terms", terms=tuple(terms))


@dataclass(frozen=True, slots=True)
class ScoreSheet:
    """A finished game, with lines and winners in seat order. A blocked deal may have no winner."""

    lines: tuple[ScoreLine, ...]
    winners: tuple[str, ...]
    blocked: bool

    @property
    def scores(self) -> dict[str, int]:
        return {line.player: line.score for line in self.lines}


@dataclass(frozen=True, slots=True, kw_only=True)
class Finish:
    """What the racks do not tell of a game with a discard. Each counts only under rules that ask for it."""

    discard: Tile | None = None  # the winner's last
    pairs: Collection[str] = ()  # who opened with pairs
    at_once: bool = False  # the winner laid the whole rack in one turn
    added: bool = False  # and in that turn added to another player's meld
    hand_price: int | None = None  # the winner showed a pattern with this price
    penalties: Mapping[str, int] = field(default_factory=dict)  # points charged during play
    showed_twin: Collection[str] = ()  # who showed the indicator's twin

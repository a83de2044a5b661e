"""What the journal keeps of every game beside its facts, so that lists and standings fold none."""

from dataclasses import dataclass, replace
from datetime import UTC, date, datetime
from typing import Literal

from scoring.record.game import Game
from scoring.record.people import new_id
from scoring.record.summary import Summary, summarise

Source = Literal["table", "paper", "import"]  # only a game refereed at this table has facts
TAKEN_OUT = "null"  # stands for a game that was removed, whose number is not given again
NOT_REMOVED = "true"  # among the removals, a game that may be imported again


@dataclass(frozen=True, slots=True, order=True)
class Revision:
    """Of two forms of one result, the greater is the later. Every table orders them alike."""

    number: int
    stamp: str = ""  # breaks a tie between changes made apart

    def next(self) -> "Revision":
        return Revision(self.number + 1, new_stamp())


def new_stamp() -> str:
    """The time, so that the later of two changes wins if the clocks are right, and then chance."""
    return f"{datetime.now(UTC):%Y%m%d%H%M%S%f}"[:17] + new_id()[:8]


@dataclass(frozen=True, slots=True)
class Feats:
    """What the records need to know of one player's game."""

    turns: int = 0  # that were timed
    seconds: float = 0.0
    largest_play: int = 0


@dataclass(frozen=True, slots=True)
class Listing:
    uid: str  # the same in every journal that holds the game
    started: datetime
    summary: Summary
    source: Source = "table"
    facts: int = 0  # how many are stored
    first_of_match: int | None = None  # the game that began the match; None in that game itself
    lowest_wins: bool = False
    feats: tuple[Feats, ...] = ()  # in the order of the players; none until the game is finished
    day: date | None = None  # at the table where it began; format 2 did not keep it
    origin: str = ""  # the identity of the journal in which it was made; nor did it keep this
    revised: int = 0  # its revision less its facts, which were the revision in format 2
    stamp: str = ""
    mended: bool = False  # the summary is no longer what the facts give

    @property
    def revision(self) -> Revision:
        return Revision(self.facts + self.revised, self.stamp)

    @property
    def local_day(self) -> date:
        return self.day or self.started.astimezone().date()


def listing_of(game: Game, uid: str, started: datetime, first_of_match: int | None) -> Listing:
    feats = tuple(_feats(game, seat) for seat in game.seats) if game.sheet else ()
    return Listing(
        uid, started, summarise(game), "table", len(game.facts), first_of_match, game.rules.lowest_wins, feats
    )


def outcome(summary: Summary) -> object:
    return summary.state, summary.scores, summary.winners


def revised_by_facts(old: Listing, new: Listing, before: object) -> Listing:
    """`new` is what the facts give now, and `before` was their outcome when `old` was stored.

    Facts that change nothing undo no correction of the result, whether made here or at another table.
    """
    if old.mended and outcome(new.summary) == before:
        new = replace(old, facts=new.facts)
    shown = [
        (
            outcome(one.summary),
            one.summary.turns,
            [p.person or p.former for p in one.summary.players],
            one.feats,
        )
        for one in (old, new)
    ]
    revision = old.revision if shown[0] == shown[1] else old.revision.next()
    return replace(
        new,
        started=old.started,
        day=old.local_day,
        origin=old.origin if old.summary.scores else new.origin,  # a restored game may be finished here
        revised=revision.number - new.facts,
        stamp=revision.stamp,
    )


def _feats(game: Game, seat: int) -> Feats:
    turns = [turn for turn in game.turns if turn.seat == seat and turn.seen]
    timed = [turn.seconds for turn in turns if turn.pressed and turn.seconds > 0]
    return Feats(len(timed), round(sum(timed), 1), max((len(turn.played) for turn in turns), default=0))

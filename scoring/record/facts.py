"""What can happen in a game. A fact is never changed or judged again: a later fact mends or undoes it."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal

from scoring.record.layout import Layout, Placed
from scoring.rules.rule_set import Rules
from scoring.tiles import Tile
from scoring.turn.verdict import Foul


@dataclass(frozen=True, slots=True)
class Player:
    """Who sits at a seat, with the clock and the opening that are their own, as a `Person` has them."""

    seat: int  # from 0, clockwise round the table
    name: str
    person: str | None = None  # a person's id, or None for nobody in particular
    turn_seconds: int | None = None
    opening_points: int | None = None
    former: str | None = field(default=None, compare=False)  # the id of a person who has since been deleted


@dataclass(frozen=True, slots=True)
class Picture:
    """The picture of a press. It covers the whole frame, whose size in pixels is what places refer to."""

    name: str
    width: int
    height: int


class TurnOutcome(StrEnum):
    PLAYED = "played"
    DREW = "drew"
    UNSEEN = "unseen"  # the camera was out
    CAUGHT_UP = "caught_up"  # the first look since: nobody knows whose the new tiles are


class Ending(StrEnum):
    COUNTED_OUT = "counted_out"  # the referee's count of a rack reached zero
    CALLED_OUT = "called_out"  # a player said "I am out"
    BLOCKED = "blocked"
    OTHERS_LEFT = "others_left"


@dataclass(frozen=True, slots=True)
class Started:
    players: tuple[Player, ...]  # in seat order
    first: int
    rules: Rules
    continues_match: bool = False
    match_rules: Rules | None = None  # those under which the match began, where they differ
    asks: bool = True  # False in games stored by 0.1, which guessed what was not seen, and keep their sheets


@dataclass(frozen=True, slots=True)
class LeftOver:
    """Face-up tiles that are no part of the game: left from the last one, or turned over in the pool."""

    tiles: tuple[Placed, ...]


@dataclass(frozen=True, slots=True)
class Fouled:
    seat: int
    fouls: tuple[Foul, ...]
    table: Layout  # as it lay; it is not accepted
    missing: tuple[Placed, ...] = ()
    timed_out: bool = False
    picture: Picture | None = None


@dataclass(frozen=True, slots=True)
class Queried:
    """A press that settled nothing. It is kept for its picture, and counts for nothing."""

    seat: int
    reasons: tuple[str, ...]
    picture: Picture | None = None


@dataclass(frozen=True, slots=True)
class Pardoned:
    """The fouls of the turn in progress were not the player's doing, and cost nothing."""


@dataclass(frozen=True, slots=True)
class TileCorrected:
    """In every turn that held it, this tile has another face or, with `None`, was never there."""

    id: int
    tile: Tile | None
    was: Tile | None = None  # what it had been taken for


@dataclass(frozen=True, slots=True)
class Turned:
    """The indicator or the trump. A later one replaces it."""

    tile: Tile
    placed: Placed | None = None  # None if it lies out of the camera's view


@dataclass(frozen=True, slots=True)
class TwinShown:
    """Before drawing, this player showed the other copy of the indicator."""

    seat: int


@dataclass(frozen=True, slots=True)
class HandPriced:
    """This player has gone out with a pattern that the players' own list prices."""

    seat: int
    price: int


@dataclass(frozen=True, slots=True)
class Discarding:
    """What the table does not tell of a turn in a game with a discard."""

    discard: Placed | None = None  # None if it was not seen
    took: Literal["pool", "discard", "trump"] = "pool"
    opening: Literal["melds", "pairs"] | None = None  # how the player opened, if in this turn
    added: bool = False  # to a meld on the table
    wasteful: bool = False  # the discard costs the penalty
    withdrew: bool = False  # an opening was taken back, which costs it too


@dataclass(frozen=True, slots=True)
class PileSeen:
    """This tile tops the seat's pile, though no turn was seen to put it there."""

    seat: int
    top: Placed


@dataclass(frozen=True, slots=True)
class TurnEnded:
    seat: int
    outcome: TurnOutcome
    table: Layout
    drawn: int = 0
    seconds: float = 0.0  # charged to the player's clock
    timed_out: bool = False
    overruled: bool = False
    revisions: tuple[TileCorrected, ...] = ()  # what this look showed about earlier turns
    picture: Picture | None = None
    pressed: bool = True  # False where the referee saw that play had gone on
    at: float = 0.0  # seconds since the game began
    discarding: Discarding | None = None
    inferred: bool = False  # nothing of it was seen: it must have come before the next
    pointed_out: tuple[Foul, ...] = ()  # fouls that stood when the next player began, which cost nothing


@dataclass(frozen=True, slots=True)
class Ended:
    """As a fact, what the players said. An ending that the counts imply is derived, and never stored."""

    how: Ending
    out: int | None = None


@dataclass(frozen=True, slots=True)
class RackShown:
    """A seat's rack at the end. A later one for the same seat replaces it."""

    seat: int
    tiles: tuple[Tile, ...] | None  # None: it could not be read, and waits to be typed
    in_view: tuple[Placed, ...] | None = None  # its tiles as the camera saw them; None for a typed rack
    picture: Picture | None = None
    total: int | None = None  # its points, where only those were given

    @property
    def known(self) -> bool:
        return self.tiles is not None or self.total is not None


@dataclass(frozen=True, slots=True)
class Stated:
    """What people say of a seat at the end, beside its rack. `None` leaves a value as it was."""

    seat: int
    count: int | None = None
    opened: bool | None = None
    pairs: bool | None = None
    laid: int | None = None  # points
    penalty: int | None = None  # points, in place of any that the referee charged


@dataclass(frozen=True, slots=True)
class Finished:
    """How this player went out. It replaces an earlier one. `None` is as the camera saw it, or no."""

    seat: int
    discard: Tile | None = None
    wild: bool | None = None  # of the discard, where its face is not given
    pairs: bool | None = None
    at_once: bool | None = None
    foot: bool | None = None


@dataclass(frozen=True, slots=True)
class Unwatched:
    """The game has ended with no camera, or with the camera out."""


@dataclass(frozen=True, slots=True)
class CountStated:
    """The rack holds this many tiles now. No later correction of an earlier turn changes that."""

    seat: int
    count: int
    pending: tuple[int, ...] = ()  # ids of the seat's tiles that lay on the table, in a turn not yet ended
    drawn: bool = False  # the player had drawn in that turn
    owed: int = 1  # so many


@dataclass(frozen=True, slots=True)
class OpeningStated:
    seat: int
    opened: bool


@dataclass(frozen=True, slots=True)
class TilesGiven:
    """These tiles came from this seat's rack, in the nearest of its turns, whoever pressed."""

    ids: tuple[int, ...]
    seat: int
    earlier: bool | None = None  # whether that turn came before the one that showed them; None if not said
    tiles: tuple[Tile, ...] = ()  # their faces when they were given
    drew: bool = False  # the player was seen to draw in the turn before, and keeps that tile


@dataclass(frozen=True, slots=True)
class Seated:
    """Someone else takes this seat's rack, or its player's name or own rules have changed."""

    player: Player


@dataclass(frozen=True, slots=True)
class Left:
    """The player leaves. The rack stays out of play, and is paid for at the end."""

    seat: int


@dataclass(frozen=True, slots=True)
class HintTaken:
    """The seat's player asked for a hint. It changes nothing in the game."""

    seat: int
    turns: int  # that had ended by then


@dataclass(frozen=True, slots=True)
class ClockSet:
    """From now on each turn has this long, or with `None` no limit."""

    seconds: int | None


@dataclass(frozen=True, slots=True)
class PlayedOn:
    """The counts had ended the game, and the players say that it goes on: no rack is empty."""

    asking: bool = False  # they have not said so: the referee doubts its count, and has asked


@dataclass(frozen=True, slots=True)
class Undone:
    """These earlier facts, by their places in the record, no longer stand."""

    numbers: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Abandoned:
    """The players gave the game up. It has no scores."""


Fact = (
    Started
    | LeftOver
    | Fouled
    | Queried
    | Pardoned
    | TurnEnded
    | Ended
    | RackShown
    | Stated
    | Finished
    | Unwatched
    | TileCorrected
    | CountStated
    | OpeningStated
    | TilesGiven
    | Seated
    | Left
    | HintTaken
    | ClockSet
    | PlayedOn
    | Turned
    | PileSeen
    | TwinShown
    | HandPriced
    | Undone
    | Abandoned
)

# What people have told the referee. Each can be undone by itself.
Correction = (
    TileCorrected | CountStated | OpeningStated | TilesGiven | Pardoned | Left | TwinShown | HandPriced
)


def picture_of(fact: Fact) -> Picture | None:
    return fact.picture if isinstance(fact, Fouled | Queried | TurnEnded | RackShown) else None

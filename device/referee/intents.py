"""What the buttons and the page may ask of the referee. Seats count from 0.

A button that means nothing just now is ignored, or answered by a signal. Any other intent that cannot be
granted raises `Refused` and changes nothing.
"""

from dataclasses import dataclass

from scoring import InputError, Rules, Tile
from scoring.record.layout import Place

LONGEST_NAME = 24


class Refused(InputError):
    """The referee cannot do that now. The message is a sentence for the person who asked."""


@dataclass(frozen=True, slots=True)
class Press:
    """A seat's button. Where one button is shared, it acts for whichever seat is lit."""

    seat: int


@dataclass(frozen=True, slots=True)
class Hold:
    seat: int
    together: bool = False  # another seat is being held too


@dataclass(frozen=True, slots=True)
class RefereePress:
    pass


@dataclass(frozen=True, slots=True)
class RefereeHold:
    pass


@dataclass(frozen=True, slots=True)
class Rename:
    """At any time, and remembered. An empty name gives the seat its plain one back."""

    seat: int
    name: str


@dataclass(frozen=True, slots=True)
class SetRules:
    """For the next game: a game in progress keeps the rules that it started with."""

    rules: Rules


@dataclass(frozen=True, slots=True)
class SetSeats:
    """In the lobby: who plays. Other seats than the last game's begin a new match."""

    seats: frozenset[int]


@dataclass(frozen=True, slots=True)
class Start:
    """In the lobby: starts a game, with this seat to play first."""

    seat: int


@dataclass(frozen=True, slots=True)
class NewMatch:
    """In the lobby: clears the totals and keeps the seats."""


@dataclass(frozen=True, slots=True)
class ToLobby:
    """Leaves the scores. A game that has not ended is given up, but only with `abandon`."""

    abandon: bool = False


@dataclass(frozen=True, slots=True)
class Pause:
    pass


@dataclass(frozen=True, slots=True)
class Resume:
    pass


@dataclass(frozen=True, slots=True)
class Undo:
    """Takes back the last turn, ending or rack.

    Give the `View.entries` that the person saw, so that two phones asking at once undo only one.
    """

    entries: int | None = None


@dataclass(frozen=True, slots=True)
class Overrule:
    """Accepts the table as it lies after a foul or a doubt, or accepts a queried rack."""


@dataclass(frozen=True, slots=True)
class LookAgain:
    """After a foul or a doubt, as the player's own press would."""


@dataclass(frozen=True, slots=True)
class EndBlocked:
    """Ends the game with nobody out."""


@dataclass(frozen=True, slots=True)
class Settle:
    """Answers a doubt: this tile, or none, lies at the doubt's place. The referee then looks again."""

    place: Place
    tile: Tile | None


@dataclass(frozen=True, slots=True)
class CorrectTile:
    """Gives a tile its true face or, with `None`, says that it was never there.

    The id is that of any tile in the game's turns, in `View.present` or in `View.queried`. Counts and scores
    follow, also once the game is over. A foul that stands is looked at again, and costs nothing.
    """

    id: int
    tile: Tile | None


@dataclass(frozen=True, slots=True)
class CorrectCount:
    """How many tiles a rack really holds. The pool makes up the difference, and 0 ends the game."""

    seat: int
    count: int


@dataclass(frozen=True, slots=True)
class GiveTiles:
    """After a forgotten press: these tiles of the table came from this seat's rack.

    They move to that seat's next turn, played or still to come, which then owes no draw.
    """

    ids: tuple[int, ...]
    seat: int


@dataclass(frozen=True, slots=True)
class TypeRack:
    """Once the game has ended: a loser's rack, in any order of seats, or a correction of one."""

    seat: int
    tiles: tuple[Tile, ...]


@dataclass(frozen=True, slots=True)
class AskToPair:
    """In the lobby or while paused: signals, and waits for the referee button. See `View.pairing`."""


Button = Press | Hold | RefereePress | RefereeHold
Request = (
    Rename
    | SetRules
    | SetSeats
    | Start
    | NewMatch
    | ToLobby
    | Pause
    | Resume
    | Undo
    | Overrule
    | LookAgain
    | EndBlocked
    | Settle
    | CorrectTile
    | CorrectCount
    | GiveTiles
    | TypeRack
    | AskToPair
)
Intent = Button | Request

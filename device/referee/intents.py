"""What the buttons and the page may ask of the referee. Seats count from 0.

A button that means nothing just now is ignored, or answered by a signal. Any other intent that cannot be
granted raises `Refused` and changes nothing.

An intent with `confirmed` may look like a slip. Sent with False it then raises `Warned`, for the person to
think again. Sent with True it is granted, and the warning stands as a notice.
"""

from dataclasses import dataclass

from scoring import InputError, Rules, Tile
from scoring.record.facts import Picture
from scoring.record.layout import Place
from scoring.record.people import Person
from scoring.record.summary import Summary


class Refused(InputError):
    """The referee cannot do that now. The message is a sentence for the person who asked."""


class Warned(Refused):
    """It would be granted with `confirmed`."""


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
class PhoneButton:
    """A button on a phone. Give the `View.moment` that it showed, to have a late or second copy refused."""

    seat: int | None  # None for the referee's
    held: bool = False
    moment: str | None = None


@dataclass(frozen=True, slots=True)
class Sit:
    """This person, or nobody in particular, sits here. A game that is being played goes with the seat.

    Someone who sat elsewhere swaps chairs with whoever sat here, unless `swap` is off.
    """

    seat: int
    person: Person | None
    swap: bool = True


@dataclass(frozen=True, slots=True)
class PersonChanged:
    """A person has been respelled, given a clock or an opening, merged into another, or deleted."""

    id: str
    person: Person | None


@dataclass(frozen=True, slots=True)
class Leave:
    """In a game: this player goes, and the others play on. The rack may be given now or at the end."""

    seat: int


@dataclass(frozen=True, slots=True)
class TakeHint:
    """The record notes that this seat's player had a hint."""

    seat: int


@dataclass(frozen=True, slots=True)
class SetClock:
    """For the rest of this game, the running turn included. `None` stops it."""

    seconds: int | None


@dataclass(frozen=True, slots=True)
class SetRules:
    """For the next game: a game in progress keeps the rules that it started with."""

    rules: Rules
    confirmed: bool = True


@dataclass(frozen=True, slots=True)
class SetSeats:
    """In the lobby: who plays. The match goes on while any of its players does."""

    seats: frozenset[int]


@dataclass(frozen=True, slots=True)
class Join:
    """In the lobby: whether this one seat plays."""

    seat: int
    joined: bool


@dataclass(frozen=True, slots=True)
class Start:
    """In the lobby: starts a game, with this seat to play first."""

    seat: int


@dataclass(frozen=True, slots=True)
class NewMatch:
    """In the lobby: clears the totals and keeps the seats."""


@dataclass(frozen=True, slots=True)
class ToLobby:
    """Leaves a game that has ended, which waits for any fact that it needs.

    With `abandon`, a game that has no sheet is given up, whether it has ended or not.
    """

    abandon: bool = False


@dataclass(frozen=True, slots=True)
class Pause:
    pass


@dataclass(frozen=True, slots=True)
class Resume:
    pass


@dataclass(frozen=True, slots=True)
class Undo:
    """Takes back the last turn, ending or answer or, in the lobby, the giving up of a game.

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
    follow, also once the game is over. A foul that rested on the misreading costs nothing.
    """

    id: int
    tile: Tile | None
    confirmed: bool = True


@dataclass(frozen=True, slots=True)
class CorrectCount:
    """How many tiles a rack really holds. The pool makes up the difference, and 0 ends the game.

    Give the `View.entries` that the person saw when counting, so that a turn since is not overwritten.
    """

    seat: int
    count: int
    entries: int | None = None


@dataclass(frozen=True, slots=True)
class CorrectOpening:
    seat: int
    opened: bool


@dataclass(frozen=True, slots=True)
class Retract:
    """Takes back one of `View.corrections`, and nothing else."""

    number: int


@dataclass(frozen=True, slots=True)
class NotMe:
    """The foul that stands was somebody else's doing. The table is put right at no cost."""


@dataclass(frozen=True, slots=True)
class GiveTiles:
    """These tiles of the table came from this seat's rack.

    They move to the nearest of that seat's turns, which then owes no draw. `earlier` chooses the one before
    the turn that showed them, or the one after.
    """

    ids: tuple[int, ...]
    seat: int
    earlier: bool | None = None
    confirmed: bool = True


@dataclass(frozen=True, slots=True)
class TypeRack:
    """A seat's end of the game, in any order of seats: its tiles or a total, and any of its facts.

    What is left out stays as it was. Give the `View.entries` that the person saw, so that what another phone
    has given since is not overwritten.
    """

    seat: int
    tiles: tuple[Tile, ...] = ()
    total: int | None = None
    picture: Picture | None = None  # the phone's photo that it was read from
    confirmed: bool = True
    count: int | None = None
    opened: bool | None = None
    pairs: bool | None = None
    laid: int | None = None
    penalty: int | None = None
    entries: int | None = None
    game: int | None = None  # the key of one of `View.waiting`; None for the game on the table


@dataclass(frozen=True, slots=True)
class SetFinish:
    """How the winner went out. What is left out is as the camera saw it, or else no."""

    discard: Tile | None = None
    wild: bool | None = None  # of the discard, where its face is not given
    pairs: bool | None = None
    at_once: bool | None = None
    foot: bool | None = None
    game: int | None = None


@dataclass(frozen=True, slots=True)
class SetIndicator:
    """The indicator's or the trump's true face. Not `in_view`, what the camera took for it is a discard."""

    tile: Tile
    in_view: bool = True
    game: int | None = None


@dataclass(frozen=True, slots=True)
class ResultChanged:
    """The result of a game that is not in play has been mended in the journal or, with `None`, removed."""

    key: int
    summary: Summary | None


@dataclass(frozen=True, slots=True)
class ShowTwin:
    """This player has shown the indicator's twin, before their first draw."""

    seat: int


@dataclass(frozen=True, slots=True)
class PriceHand:
    """This player has gone out with a Hand, whose price is from the players' own list."""

    seat: int
    price: int


@dataclass(frozen=True, slots=True)
class AskToPair:
    """In the lobby or while paused: signals, and waits for the referee button. See `View.pairing`."""


Button = Press | Hold | RefereePress | RefereeHold
Request = (
    Sit
    | PersonChanged
    | Leave
    | TakeHint
    | SetClock
    | PhoneButton
    | CorrectOpening
    | Retract
    | NotMe
    | SetIndicator
    | SetFinish
    | ResultChanged
    | ShowTwin
    | PriceHand
    | SetRules
    | SetSeats
    | Join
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

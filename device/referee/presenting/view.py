"""All that the page and the terminal may show, as one immutable value. Seats count from 0."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

from device.referee.presenting.put_back import PutBack
from scoring import Foul, Match, Rules, ScoreSheet, Tile
from scoring.record.facts import Picture
from scoring.record.game import Game
from scoring.record.layout import Layout, Placed
from scoring.record.people import Person
from scoring.record.summary import Earlier
from scoring.record.undo import Step
from vision.verdict.assessment import Doubt, TurnQuestion


class Phase(StrEnum):
    LOBBY = "lobby"
    TURN = "turn"
    FOUL = "foul"  # the clock runs, and the player may mend the table or put it back
    UNSURE = "unsure"  # the clock stands
    PUT_BACK = "put_back"  # time ran out on a foul: play waits until the table is as it was
    RACKS = "racks"
    SCORES = "scores"


IN_PLAY = frozenset({Phase.TURN, Phase.FOUL, Phase.UNSURE, Phase.PUT_BACK})
Topic = Literal[
    "camera",
    "config",
    "recording",
    "inks",
    "correction",
    "panel",
    "power",
    "storage",
    "journal",
    "pictures",
    "settings",
    "page",
    "table",
]


@dataclass(frozen=True, slots=True)
class TurnClock:
    """It does not tick by itself: ask it with the appliance's `clock.now()`."""

    limit: int | None = None  # seconds; None for no limit
    used: float = 0.0  # up to `since`
    since: float | None = None  # None while it stands

    @property
    def running(self) -> bool:
        return self.since is not None

    def spent(self, now: float) -> float:
        spent = self.used + (0.0 if self.since is None else max(0.0, now - self.since))
        return spent if self.limit is None else min(spent, self.limit)

    def left(self, now: float) -> float | None:
        return None if self.limit is None else self.limit - self.spent(now)


@dataclass(frozen=True, slots=True)
class Seat:
    """One seat of the panel, taken or not."""

    seat: int
    name: str
    joined: bool
    count: int | None = None  # tiles on the rack, in a game
    opened: bool = False
    rack: tuple[Tile, ...] | None = None  # once shown at the end; a leaver's is secret until the scores
    total: int | None = None  # the rack's points, where only those were given
    person: Person | None = None
    left: bool = False  # has gone in mid-game
    pile: tuple[Placed, ...] = ()  # in a game with a discard; the top tile last
    penalty: int = 0  # points so far in this game
    pairs: bool = False  # opened with pairs
    shown: bool = False  # the rack has been given, even if it is secret
    seen: tuple[Tile, ...] = ()  # face up at the end, but not as many as were counted, or not clear


@dataclass(frozen=True, slots=True)
class Notice:
    """Something for the players to know, for as long as it is true."""

    about: Topic
    message: str


@dataclass(frozen=True, slots=True)
class Pairing:
    """The latest request to pair. It is granted by a press of the referee button."""

    number: int  # tells this request from earlier and later ones
    state: Literal["waiting", "granted", "lapsed"]
    until: float


@dataclass(frozen=True, slots=True)
class Undoing:
    """What an undo would take back."""

    step: Step
    message: str
    seat: int | None = None
    tiles: tuple[Tile, ...] = ()  # that go back to the seat's rack


@dataclass(frozen=True, slots=True)
class Corrected:
    """A correction that stands."""

    number: int  # for `Retract`
    message: str


@dataclass(frozen=True, slots=True)
class View:
    phase: Phase
    paused: bool  # only in play; `phase` is what play resumes to
    looking: bool  # a press awaits its answer
    headline: str  # one sentence: what happens now, and who should do what
    seats: tuple[Seat, ...]
    shared_button: bool
    current: int | None  # the seat to play, or to show its rack
    clock: TurnClock
    rules: Rules  # of the game on the table; in the lobby, of the next
    next_rules: Rules

    game: Game | None  # the record, turn by turn; in the lobby, that of the last game, still correctable
    entries: int  # how many facts the record holds
    table: Layout  # the last accepted
    pool: int | None
    sheet: ScoreSheet | None  # None while the game has `needs`
    waiting: tuple[Earlier, ...]  # earlier games that wait for a fact, or did when this one began
    match: Match  # finished games of these seats, this one included once it has a sheet

    picture: Picture | None  # of the last look; every place in this view is in its frame's pixels
    present: Layout | None  # the table as it was last seen, while that is not accepted
    fouls: tuple[Foul, ...]  # `row` counts rows of `present`
    missing: tuple[Placed, ...]  # tiles of `table` that are gone, where they lay
    put_back: PutBack | None  # from `present` to `table`, after any foul; kept fresh in PUT_BACK
    doubts: tuple[Doubt, ...]  # when unsure of a turn or a rack; there may be none, as when a hand stays
    queried: tuple[Placed, ...] | None  # a rack as read, which waits to be accepted, shown again or typed
    hints: tuple[str, ...]

    notices: tuple[Notice, ...]
    pairing: Pairing | None
    question: TurnQuestion | None  # what the camera is to answer whenever the table rests, if it is watched
    has_camera: bool
    live: Layout | None  # the table as it last came to rest in this turn, which nobody has pressed for
    opening: (
        tuple[int, int] | None
    )  # while the player has not opened: the points in new melds, and those needed
    dealing: bool  # the table has been swept, and the first play will start the next game
    moment: str  # for `PhoneButton`
    undo: Undoing | None
    corrections: tuple[Corrected, ...]
    put_back_costs: int | None  # tiles to draw, if the foul that stands is put back and not mended

    @property
    def in_game(self) -> bool:
        """Whether racks are still secret."""
        return self.phase not in (Phase.LOBBY, Phase.SCORES)

    @property
    def may_pair(self) -> bool:
        return self.phase is Phase.LOBBY or self.paused

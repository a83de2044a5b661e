"""The parts of the referee's state, each with one concern. Times are by the appliance's clock."""

from dataclasses import dataclass, field
from typing import Literal

from device.hardware.panel.signal import Signal
from device.referee.following.beam import Following
from device.referee.following.evidence import Pressed
from device.referee.presenting.view import Pairing, TurnClock
from scoring import Match, Rules
from scoring.record.facts import Fact, Picture, Player
from scoring.record.layout import Placed
from scoring.record.people import Person, player_at
from scoring.record.summary import Earlier
from vision.verdict.assessment import Assessment, Doubt, Settled

Purpose = Literal["start", "verdict", "overrule", "recheck", "refresh"]


@dataclass(frozen=True, slots=True)
class Seating:
    """Who plays, by which rules, and their match."""

    next_rules: Rules
    people: tuple[Person | None, ...]  # one for each seat of the panel
    match: Match
    match_rules: Rules  # those under which it began
    joined: frozenset[int] = frozenset()
    recount: bool = False  # with a shared button, the next press counts the players afresh
    earlier: tuple[Earlier, ...] = ()  # the oldest first
    match_open: bool = False

    def player(self, seat: int) -> Player:
        return player_at(seat, self.people[seat])

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(self.player(seat).name for seat in range(len(self.people)))


@dataclass(frozen=True, slots=True)
class Device:
    shared_button: bool = False
    can_power_off: bool = False
    has_camera: bool = True
    pairing: Pairing | None = None
    closing: bool = False
    power_off_at: float | None = None


@dataclass(frozen=True, slots=True)
class Claim:
    """A press whose meaning waits for a look at the table."""

    press: Pressed
    insisted: bool = False  # it follows a flash or a question, so the player means it
    told: bool = False  # the search has it already
    only_if_laid: bool = False  # it is "I am out" and no press, so it ends no turn that laid nothing


@dataclass(frozen=True, slots=True)
class RackQuery:
    """A rack as it was read, which waits to be accepted, shown again or typed."""

    seat: int
    tiles: tuple[Placed, ...]
    doubts: tuple[Doubt, ...]


@dataclass(frozen=True, slots=True)
class Dealing:
    """The next game, from the sweep until its first play. It is not stored."""

    began: float
    facts: tuple[Fact, ...]  # what lies face up: left over, or turned
    following: Following
    reaches: int = 0


@dataclass(frozen=True, slots=True)
class TurnInProgress:
    clock: TurnClock = field(default_factory=TurnClock)
    began: float = 0.0
    warned: float = 0.0  # seconds left when the clock last gave a warning, or was set
    timed_out: bool = False
    calls_out: bool = False  # the player holds the button to say "I am out"
    doubted_out: int | None = None  # the last turn's seat, if it has said so once with many tiles counted
    finished: bool = False  # the clock ran out on a turn that was over but for the press
    claim: Claim | None = None
    flashed: tuple[int, float] | None = (
        None  # a seat that pressed with no sign that its turn had come, and when
    )


@dataclass(frozen=True, slots=True)
class Awaited:
    """The one look whose answer counts."""

    id: int
    # The last two are the referee's own idea. A recheck keeps quiet unless it settles a doubt, and a refresh
    # only brings the page up to date.
    purpose: Purpose
    until: float
    due: float | None = None  # when to ask the camera, if it is put off for a picture that comes late
    pressed: bool = False


@dataclass(frozen=True, slots=True)
class Looking:
    """What the camera has been asked, and what it last answered."""

    awaited: Awaited | None = None
    seen: Assessment | None = None  # a table that is not accepted
    rack_seen: RackQuery | None = None
    settled: tuple[Settled, ...] = ()  # people's answers to doubts
    trouble: str = ""  # why the last press got no verdict, where no doubt tells
    recheck_at: float | None = None
    recheck_until: float = 0.0
    picture: Picture | None = None
    hints: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Finger:
    """A button that is down."""

    button: int | None
    seat: int | None  # whom it acts for, which differs from `button` when that is shared
    since: float
    spent: bool  # its release is no press
    in_dispute: bool  # whether a foul or a doubt stood when it went down
    held: bool = False


@dataclass(frozen=True, slots=True)
class Buttons:
    fingers: tuple[Finger, ...] = ()
    lifted: tuple[tuple[int | None, float], ...] = ()  # when each button last came up
    moment: int = 0  # counts the changes in what a press would mean


@dataclass(frozen=True, slots=True)
class Sound:
    unsaid: Signal | None = None  # waits for the save, or for a signal that must be heard out
    sounding_until: float = 0.0
    heard_out_at: float = 0.0


@dataclass(frozen=True, slots=True)
class Saving:
    unsaved: int | None = None  # the save that signals and views wait for
    unsaved_until: float = 0.0
    bookmarked_at: float = 0.0


Part = Seating | Device | TurnInProgress | Looking | Buttons | Sound | Saving

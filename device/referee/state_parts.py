"""The parts of the referee's state, each with one concern. Times are by the appliance's clock."""

from dataclasses import dataclass, field
from typing import Literal

from device.hardware.panel.signal import Signal
from device.referee.following.accounts import Account
from device.referee.following.trail import Trail
from device.referee.presenting.view import Pairing, TurnClock
from scoring import Match, Rules
from scoring.record.facts import Picture, Player
from scoring.record.people import Person, player_at
from scoring.record.summary import Earlier
from vision.verdict.assessment import Assessment, RackAssessment, Settled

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

    seat: int | None  # None for a shared button
    insisted: bool = False  # it follows a flash or a question, so the player means it
    queried: Account | None = None  # its account, once the player is told that a turn in it looks illegal


@dataclass(frozen=True, slots=True)
class Whose:
    """A question for the table: who laid these tiles?"""

    tiles: frozenset[int]
    seats: frozenset[int]  # that may have
    accounts: tuple[Account, ...]  # of the press, to choose among


@dataclass(frozen=True, slots=True)
class TurnInProgress:
    clock: TurnClock = field(default_factory=TurnClock)
    began: float = 0.0
    warned: float = 0.0  # seconds left when the clock last gave a warning, or was set
    timed_out: bool = False
    calls_out: bool = False  # the player holds the button to say "I am out"
    doubted_out: int | None = None  # the last turn's seat, if it has said so once with many tiles counted
    finished: bool = False  # the clock ran out on a turn that was over but for the press
    pressed_at: float | None = None
    claim: Claim | None = None
    flashed: tuple[int, float] | None = (
        None  # a seat that pressed with no sign that its turn had come, and when
    )
    whose: Whose | None = None


@dataclass(frozen=True, slots=True)
class Awaited:
    """The one look whose answer counts."""

    id: int
    # The last two are the referee's own idea. A recheck keeps quiet unless it settles a doubt, and a refresh
    # only brings the page up to date.
    purpose: Purpose
    until: float


@dataclass(frozen=True, slots=True)
class Looking:
    """What the camera has been asked, and what it last answered."""

    awaited: Awaited | None = None
    seen: Assessment | None = None  # a table that is not accepted
    rack_seen: RackAssessment | None = None  # a rack that is queried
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


Part = Seating | Device | TurnInProgress | Looking | Buttons | Sound | Saving | Trail

"""The referee's state, and the few moves that every phase makes with it."""

from dataclasses import dataclass, replace
from typing import Literal

from device.hardware.panel.signal import BREATH, Signal
from device.referee.events import Effect, Look, Play
from device.referee.view import IN_PLAY, Notice, Pairing, Phase, Topic, TurnClock
from scoring import Match, Rules
from scoring.record.facts import Fact, Picture
from scoring.record.fold import fold
from scoring.record.game import Game
from scoring.record.summary import Summary
from vision.verdict.assessment import Assessment, RackAssessment, RackQuestion, Settled, TurnQuestion

LOOK_PATIENCE = 20.0  # seconds; far beyond any look that is still going to be answered

Purpose = Literal["start", "verdict", "overrule", "recheck"]


@dataclass(frozen=True, slots=True)
class Awaited:
    """The one look whose answer counts."""

    id: int
    purpose: Purpose  # "recheck" is the referee's own idea, and keeps quiet unless it settles something
    until: float


@dataclass(frozen=True, slots=True)
class Finger:
    button: int | None
    seat: int | None  # whom it acts for, which differs from `button` when that is shared
    since: float
    spent: bool  # its release is no press
    in_dispute: bool  # when it went down
    held: bool = False


@dataclass(frozen=True, slots=True)
class State:
    next_rules: Rules
    names: tuple[str, ...]  # one for each seat of the panel
    match: Match
    shared_button: bool = False
    can_power_off: bool = False
    now: float = 0.0
    serial: int = 0  # the last id given to an effect

    phase: Phase = Phase.LOBBY
    paused: bool = False
    joined: frozenset[int] = frozenset()
    recount: bool = False  # with a shared button, the next press counts the players afresh
    earlier: tuple[Summary, ...] = ()  # the match's games before this one
    match_open: bool = False
    game: Game | None = None
    game_key: int = 0

    # The turn in progress.
    clock: TurnClock = TurnClock()  # noqa: RUF009 (it is immutable)
    began: float = 0.0
    warned: float = 0.0  # seconds left when the clock last gave a warning, or was set
    timed_out: bool = False
    calls_out: bool = False
    awaited: Awaited | None = None
    seen: Assessment | None = None  # not accepted
    rack_seen: RackAssessment | None = None  # queried
    settled: tuple[Settled, ...] = ()
    trouble: str = ""  # why the last press got no verdict, where no doubt tells
    recheck_at: float | None = None
    recheck_until: float = 0.0
    picture: Picture | None = None
    hints: tuple[str, ...] = ()

    # The panel.
    fingers: tuple[Finger, ...] = ()
    lifted: tuple[tuple[int | None, float], ...] = ()  # when each button last came up
    unsaid: Signal | None = None  # waits for the save, or for a signal that must be heard out
    sounding_until: float = 0.0
    heard_out_at: float = 0.0

    # The device.
    unsaved: int | None = None  # the save that signals and views wait for
    unsaved_until: float = 0.0
    bookmarked_at: float = 0.0
    notices: tuple[Notice, ...] = ()
    pairing: Pairing | None = None
    closing: bool = False
    power_off_at: float | None = None
    outbox: tuple[Effect, ...] = ()

    @property
    def record(self) -> Game:
        """The game, in a phase that has one."""
        assert self.game is not None
        return self.game

    @property
    def in_play(self) -> bool:
        return self.phase in IN_PLAY

    @property
    def current(self) -> int | None:
        if self.in_play:
            return self.record.to_play
        return self.record.to_show if self.phase is Phase.RACKS else None

    @property
    def judging(self) -> bool:
        """Whether someone waits for the answer to a press."""
        return self.awaited is not None and self.awaited.purpose in ("verdict", "overrule")

    @property
    def in_dispute(self) -> bool:
        """Whether a foul or a doubt stands."""
        return self.in_play and self.phase is not Phase.TURN

    def troubled(self, about: Topic) -> bool:
        return any(notice.about == about for notice in self.notices)


def emit(state: State, effect: Effect) -> State:
    return replace(state, outbox=(*state.outbox, effect))


def note(state: State, *facts: Fact) -> State:
    """Adds to the record. The step that does so ends with a save."""
    return replace(state, game=fold((*state.record.facts, *facts)))


def say(state: State, signal: Signal) -> State:
    """Gives a signal as soon as all that has been noted is saved."""
    return replace(state, unsaid=state.unsaid.then(signal) if state.unsaid else signal)


def sound(state: State, signal: Signal, *, heard_out: bool = False) -> State:
    """Gives a signal this instant. With `heard_out`, whatever is said next waits for its end."""
    ends = state.now + signal.seconds
    if heard_out:
        state = replace(state, heard_out_at=ends + BREATH)
    return emit(replace(state, sounding_until=ends), Play(signal))


def notify(state: State, about: Topic, message: str | None) -> State:
    notice = None if message is None else Notice(about, message)
    if notice in state.notices:
        return state
    others = tuple(other for other in state.notices if other.about != about)
    return replace(state, notices=(*others, notice) if notice else others)


def ask(
    state: State,
    question: TurnQuestion | RackQuestion,
    purpose: Purpose,
    cause: Literal["start", "press", "again"],
) -> State:
    """Looks at the table. The answer to any earlier look will be dropped."""
    serial = state.serial + 1
    awaited = Awaited(serial, purpose, state.now + LOOK_PATIENCE)
    state = replace(state, serial=serial, awaited=awaited, recheck_at=None)
    return emit(state, Look(serial, question, state.now, cause))


def phase_of(game: Game) -> Phase:
    """The phase that the record alone implies."""
    if game.abandoned:
        return Phase.LOBBY
    if game.ended:
        return Phase.SCORES if game.to_show is None else Phase.RACKS
    if any(foul.timed_out for foul in game.fouls):
        return Phase.PUT_BACK
    return Phase.FOUL if game.fouls else Phase.TURN


def move_on(state: State) -> State:
    """Leaves behind all that belonged to the last turn or rack, and sets the next player's clock."""
    game = state.record
    phase = phase_of(game)
    limit = game.rules.seconds_for(game.to_play) if phase in IN_PLAY else None
    return replace(
        state,
        phase=phase,
        paused=state.paused and phase in IN_PLAY,
        clock=TurnClock(limit),
        began=state.now,
        warned=limit or 0.0,
        timed_out=False,
        calls_out=False,
        awaited=None,
        seen=None,
        rack_seen=None,
        settled=(),
        trouble="",
        recheck_at=None,
    )

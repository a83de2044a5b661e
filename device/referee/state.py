"""The referee's state, and the few moves that every phase makes with it."""

from dataclasses import dataclass, field, replace
from typing import Any

from device.hardware.panel.signal import BREATH, Signal
from device.referee.events import Cause, Effect, Look, Play
from device.referee.following.beam import Following
from device.referee.presenting.view import IN_PLAY, Notice, Phase, Topic, TurnClock
from device.referee.state_parts import (
    Awaited,
    Buttons,
    Dealing,
    Device,
    Looking,
    Part,
    Purpose,
    Saving,
    Seating,
    Sound,
    TurnInProgress,
)
from scoring import Outcome, Verdict
from scoring.record.facts import Fact, LeftOver, Unwatched
from scoring.record.fold import extend
from scoring.record.game import Game
from scoring.record.layout import Layout, by_id, mended
from vision.verdict.assessment import Assessment, TurnQuestion

LOOK_PATIENCE = 20.0  # seconds; far beyond any look that is still going to be answered
DEAL_SECONDS, DEAL_REACHES = 15.0, 4  # assumed: nobody shuffles and deals in less

_FIELDS = {
    Seating: "seating",
    Device: "device",
    TurnInProgress: "turn",
    Looking: "look",
    Buttons: "buttons",
    Sound: "sound",
    Saving: "saving",
}


@dataclass(frozen=True, slots=True)
class State:
    seating: Seating
    device: Device
    now: float = 0.0
    phase: Phase = Phase.LOBBY
    paused: bool = False
    dozing: bool = False  # the pause is the referee's own, and ends when people play on
    game: Game | None = None
    game_key: int = 0  # tells this game's saves from the last one's
    game_began: float = 0.0
    turn: TurnInProgress = field(default_factory=TurnInProgress)
    following: Following | None = None  # the search, of this game
    followed: int = 0  # how many of the record's facts it is in step with
    first_id: int = 0  # for new tiles; after a restart, above all that the search has known
    dealing: Dealing | None = None
    queued: tuple[int, float] | None = (
        None  # a seat that pressed while another waited for an answer, and when
    )
    look: Looking = field(default_factory=Looking)
    buttons: Buttons = field(default_factory=Buttons)
    sound: Sound = field(default_factory=Sound)
    saving: Saving = field(default_factory=Saving)
    notices: tuple[Notice, ...] = ()
    serial: int = 0  # the last id given to an effect
    outbox: tuple[Effect, ...] = ()

    def having(self, *parts: Part) -> "State":
        """The state with these parts in place of its own of the same kinds."""
        changes: dict[str, Any] = {_FIELDS[type(part)]: part for part in parts}
        return replace(self, **changes)

    @property
    def record(self) -> Game:
        """The game, in a phase that has one."""
        assert self.game is not None
        return self.game

    @property
    def search(self) -> Following:
        assert self.following is not None
        return self.following

    @property
    def seconds(self) -> float:
        """Since the game began."""
        return self.now - self.game_began

    @property
    def watching(self) -> bool:
        """Whether the camera reports each rest. After a game that lasts for as long as its players stay."""
        game, seating = self.game, self.seating
        if game is None or game.abandoned or self.device.closing or not self.device.has_camera:
            return False
        if self.phase is Phase.LOBBY:
            return seating.match_open and len(seating.joined) > 1
        return self.dozing or not self.paused

    @property
    def dealt(self) -> bool:
        """Whether a press is for a turn of the next game, and no longer for the last or for the lobby."""
        dealing = self.dealing if self.watching else None
        return bool(dealing and (self.now - dealing.began > DEAL_SECONDS or dealing.reaches >= DEAL_REACHES))

    @property
    def in_play(self) -> bool:
        return self.phase in IN_PLAY

    @property
    def current(self) -> int | None:
        if self.in_play:
            return self.record.to_play
        if self.phase is not Phase.RACKS:
            return None
        return self.look.rack_seen.seat if self.look.rack_seen else self.record.to_show

    @property
    def judging(self) -> bool:
        """Whether someone waits for the answer to a press."""
        return self.look.awaited is not None and self.look.awaited.purpose in ("verdict", "overrule")

    @property
    def in_dispute(self) -> bool:
        """Whether a foul or a doubt stands."""
        return self.in_play and self.phase is not Phase.TURN

    @property
    def table_now(self) -> Layout:
        """As the camera last saw it, accepted or not."""
        return self.search.scene.rows if self.in_play else self.record.table

    @property
    def has_tiles_down(self) -> bool:
        """Whether the turn in progress has changed the table, or has a foul to answer for."""
        return bool(self.record.fouls) or by_id(self.table_now).keys() != by_id(self.record.table).keys()

    @property
    def moment(self) -> str:
        """Differs whenever a press would mean something else, also after a restart."""
        return f"{len(self.game.facts) if self.game else 0}.{self.buttons.moment}"

    def troubled(self, about: Topic) -> bool:
        return any(notice.about == about for notice in self.notices)


def emit(state: State, effect: Effect) -> State:
    return replace(state, outbox=(*state.outbox, effect))


def note(state: State, *facts: Fact) -> State:
    """Adds to the record. The step that does so ends with a save."""
    game = extend(state.record, *facts)
    if game.ended and not state.record.ended and (state.troubled("camera") or not state.device.has_camera):
        game = extend(game, Unwatched())  # so the sheet takes nothing for seen that was not
    return replace(state, game=game)


def say(state: State, signal: Signal) -> State:
    """Gives a signal as soon as all that has been noted is saved."""
    return state.having(
        replace(state.sound, unsaid=state.sound.unsaid.then(signal) if state.sound.unsaid else signal)
    )


def sound(state: State, signal: Signal, *, heard_out: bool = False) -> State:
    """Gives a signal this instant. With `heard_out`, whatever is said next waits for its end."""
    ends = state.now + signal.seconds
    if heard_out:
        state = state.having(replace(state.sound, heard_out_at=ends + BREATH))
    return emit(state.having(replace(state.sound, sounding_until=ends)), Play(signal))


def notify(state: State, about: Topic, message: str | None) -> State:
    notice = None if message is None else Notice(about, message)
    if notice in state.notices:
        return state
    others = tuple(other for other in state.notices if other.about != about)
    return replace(state, notices=(*others, notice) if notice else others)


def ask(state: State, purpose: Purpose, *, pressed: bool = False, after: float = 0.0) -> State:
    """Looks at the table, `after` so many seconds. The answer to any earlier look will be dropped."""
    serial, due = state.serial + 1, state.now + after if after > 0 else None
    awaited = Awaited(serial, purpose, (due or state.now) + LOOK_PATIENCE, due, pressed)
    state = replace(state, serial=serial, look=replace(state.look, awaited=awaited, recheck_at=None))
    if due:
        return state
    cause: Cause = "start" if purpose == "start" else "press" if pressed else "again"
    return emit(state, Look(serial, question(state), state.now, cause))


def question(state: State) -> TurnQuestion:
    """What the camera weighs the table against."""
    game = state.record
    if dealing := state.dealing:
        left = tuple(tile for fact in dealing.facts if isinstance(fact, LeftOver) for tile in fact.tiles)
        rules = dealing.following.anchor.rules[0]
        return TurnQuestion((), rules, False, 1, state.look.settled, left, turn=-1)
    # After turns that nobody saw, the new tiles may be anyone's. And putting back is no opening.
    opened = game.to_play in game.opened or game.out_of_sight or state.phase is Phase.PUT_BACK
    return TurnQuestion(
        game.table,
        game.rules_for(game.to_play),
        opened or not state.in_play,
        max(game.next_id, state.first_id),
        state.look.settled,
        game.left_over,
        turn=len(game.turns),
        pairs=game.to_play in game.deal.pairs,
    )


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
    limit = game.seconds_for(game.to_play) if phase in IN_PLAY else None
    return replace(
        state,
        phase=phase,
        paused=state.paused and phase in IN_PLAY,
        dozing=state.dozing and phase in IN_PLAY,
        turn=TurnInProgress(TurnClock(limit), began=state.now, warned=limit or 0.0),
        dealing=None if phase in IN_PLAY else state.dealing,
        look=Looking(picture=state.look.picture, hints=state.look.hints),
    )


def with_last_foul(state: State) -> State:
    """Shows the foul that stands as it was recorded, until the camera looks again."""
    if not (state.in_play and state.record.fouls):
        return state
    last = state.record.fouls[-1]
    table = mended(last.table, state.record.tally.mends.faces)
    seen = Assessment(table, Verdict(Outcome.FOUL, last.fouls), missing=last.missing)
    return state.having(replace(state.look, seen=seen, picture=last.picture))

"""The state as people get to see it: the view, its headline, and the resting lights."""

from device.hardware.panel.signal import Step
from device.referee import pairing, signals, turn_clock
from device.referee.phases import verdicts
from device.referee.put_back import PutBack
from device.referee.signals import Glow
from device.referee.state import State
from device.referee.view import Notice, Phase, Seat, View, stopped
from scoring import Foul
from scoring.record.facts import TurnOutcome
from scoring.record.game import Game
from scoring.rules.editions import FEWEST_PLAYERS
from scoring.words.phrases import counted, listed


def view_of(state: State) -> View:
    game, found, rack = state.game, state.seen, state.rack_seen
    live = None if state.phase is Phase.LOBBY else game
    fouls = _fouls(state)
    way_back = verdicts.way_back(state.record, found) if found and state.record.fouls else None
    unsure = rack or found
    table = verdicts.before(state.record, found) if found else live.table if live else ()
    return View(
        phase=state.phase,
        paused=state.paused,
        looking=state.awaited is not None and state.awaited.purpose != "recheck",
        headline=_headline(state, fouls, way_back),
        seats=tuple(_seat(state, live, seat) for seat in range(len(state.names))),
        shared_button=state.shared_button,
        current=state.current,
        clock=state.clock,
        rules=live.rules if live else state.next_rules,
        next_rules=state.next_rules,
        game=game,
        entries=len(game.facts) if game else 0,
        table=table,
        pool=live.pool if live else None,
        sheet=game.sheet if game else None,
        match=state.match,
        picture=state.picture if live else None,
        present=found.table if found else None,
        fouls=fouls,
        missing=found.missing if found else (),
        put_back=way_back,
        doubts=unsure.doubts if unsure else (),
        queried=rack.rack if rack else None,
        hints=state.hints if state.in_play else (),
        notices=_notices(state, live),
        pairing=state.pairing,
    )


def lights(state: State) -> tuple[Step, ...]:
    if state.phase is Phase.SCORES and (sheet := state.record.sheet):
        seats = [state.names.index(name) for name in sheet.winners]
    else:
        seats = list(state.joined) if state.current is None else [state.current]
    return signals.resting(_glow(state), seats)


def _glow(state: State) -> Glow:
    """The first that applies."""
    blind = state.troubled("camera")
    choices = (
        (pairing.waiting(state), Glow.PAIRING),
        (state.paused, Glow.PAUSED),
        (state.judging, Glow.LOOKING),
        (state.phase is Phase.TURN and turn_clock.hurried(state), Glow.HURRY),
        (blind, Glow.CAMERA_FAULT),
        (state.phase in (Phase.FOUL, Phase.PUT_BACK), Glow.FOUL),
        (state.phase is Phase.UNSURE or state.trouble, Glow.UNSURE),
        (state.phase is Phase.RACKS, Glow.RACK),
        (state.phase is Phase.TURN, Glow.TURN),
    )
    return next((glow for applies, glow in choices if applies), Glow.LOBBY)


def _notices(state: State, game: Game | None) -> tuple[Notice, ...]:
    """Where laid tiles score, those that nobody was seen to lay are worth a reminder until the end."""
    if game is None or game.rules.scoring != "laid" or state.troubled("table"):
        return state.notices
    if not (unowned := sum(placed.id not in game.owners for row in game.table for placed in row)):
        return state.notices
    message = f"Nobody has the points for {counted(unowned, 'tile')} laid unseen. Say whose on the page."
    return (*state.notices, Notice("table", message))


def _seat(state: State, game: Game | None, seat: int) -> Seat:
    if game is None or seat not in game.seats:
        return Seat(seat, state.names[seat], seat in state.joined)
    return Seat(seat, state.names[seat], True, game.counts[seat], seat in game.opened, game.rack(seat))


def _fouls(state: State) -> tuple[Foul, ...]:
    """Only those that the referee is sure of."""
    if state.phase not in (Phase.FOUL, Phase.PUT_BACK):
        return ()
    if state.seen:
        return state.seen.verdict.fouls if state.seen.sure else ()
    # After a restart the words are known, but not yet the table that they point into.
    return tuple(Foul(foul.kind, foul.tiles, foul.message) for foul in state.record.fouls[-1].fouls)


def _headline(state: State, fouls: tuple[Foul, ...], way_back: PutBack | None) -> str:
    if pairing.waiting(state):
        return "A phone asks to pair. Press the referee button to allow it."
    if state.phase is Phase.LOBBY:
        return _in_lobby(state)
    if state.current is None:
        return _at_the_end(state.record)
    name = state.names[state.current]
    if state.judging:
        return "Looking at the table."
    if state.paused:
        return f"Paused. Press the referee button, and {name} plays on."
    doubt = (
        state.trouble or next((doubt.message for doubt in state.seen.doubts), "")
        if state.seen
        else state.trouble
    )
    match state.phase:
        case Phase.RACKS:
            return f"{name}: {state.trouble or 'lay your tiles face up, then press.'}"
        case Phase.UNSURE:
            return stopped(f"Not sure of {name}'s turn: {doubt or 'press for another look'}")
        case Phase.FOUL:
            return f"Foul by {name}: {'; '.join(foul.message for foul in fouls) or 'press for another look'}."
        case Phase.PUT_BACK if way_back and way_back.done and not doubt:
            return f"The table is back. {name}, press your button."
        case Phase.PUT_BACK:
            first = way_back.steps[0] if way_back and way_back.steps else doubt
            return f"Time is up. {name}, put the table back, then press. {first}".strip()
    return f"{_last_turn(state.record)} {name} to play.".strip()


def _in_lobby(state: State) -> str:
    if state.closing:
        return "Shutting down. Unplug the power once the Pi's own green light is out."
    if len(state.joined) < FEWEST_PLAYERS:
        return (
            "Press the button once for each player." if state.shared_button else "Press your button to join."
        )
    who = listed(state.names[seat] for seat in sorted(state.joined))
    return f"{who} are in. Whoever goes first, hold {'the' if state.shared_button else 'your'} button."


def _last_turn(game: Game) -> str:
    if not game.turns:
        return ""
    last = game.turns[-1]
    name = game.name(last.seat)
    match last.outcome:
        case TurnOutcome.PLAYED:
            return f"{name} laid {counted(len(last.played), 'tile')}."
        case TurnOutcome.DREW:
            return f"{name} draws {last.drawn}." if last.drawn else f"{name} passed."
    return (
        f"{name}'s turn was not seen."
        if last.outcome is TurnOutcome.UNSEEN
        else "The table is in view again."
    )


def _at_the_end(game: Game) -> str:
    if game.sheet is None:
        missing = listed(game.name(seat) for seat in game.seats if game.rack(seat) is None)
        return f"Type the rack of {missing} on the page to get the scores."
    winners = game.sheet.winners
    points = ", ".join(f"{name} {score:+}" for name, score in game.sheet.scores.items())
    return f"{listed(winners)} {'wins' if len(winners) == 1 else 'win'}: {points}."

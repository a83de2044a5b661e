"""Hands each request of the page to the code that grants it."""

from dataclasses import replace

from device.referee import intents, matches, pairing, presses, seats, turn_clock, undo
from device.referee.corrections import amending, answers, players, tiles
from device.referee.corrections.racks import correct_count
from device.referee.intents import Refused, Request
from device.referee.phases import lobby, paused, racks, scores, turn
from device.referee.presenting.view import Phase
from device.referee.state import State, note
from scoring.record.facts import HintTaken
from scoring.words.message import Message


def grant(state: State, asked: Request) -> State:
    match asked:
        case intents.SetSeats() | intents.Start() | intents.NewMatch() if state.phase is not Phase.LOBBY:
            raise Refused(Message("lobby.only_here"))
        case intents.SetSeats():
            return lobby.set_seats(state, frozenset(asked.seats))
        case intents.Join(seat, joined):
            others = state.seating.joined - {seat}
            return grant(state, intents.SetSeats(others | {seat} if joined else others))
        case intents.Start(seat):
            return lobby.start(state, seat)
        case intents.NewMatch():
            return state.having(replace(state.seating, match_open=False))
        case intents.ToLobby(abandon):
            return _to_lobby(state, abandon)
        case intents.Sit():
            return _with_own_clock(seats.sit(state, asked))
        case intents.PersonChanged():
            return _with_own_clock(seats.change_person(state, asked))
        case intents.SetRules():
            return lobby.set_rules(state, asked)
        case intents.SetClock(seconds):
            return turn.set_clock(state, seconds)
        case intents.PhoneButton():
            return presses.from_phone(state, asked)
        case intents.Leave():
            return players.leave(state, asked)
        case intents.TakeHint(seat):
            return _note_hint(state, seat)
        case intents.AskToPair():
            return pairing.ask(state)
        case intents.Pause():
            return turn.pause(state)
        case intents.Resume():
            return paused.resume(state)
        case intents.EndBlocked():
            return paused.end_blocked(state)
        case intents.Undo(entries):
            if entries is not None and state.game and entries != len(state.game.facts):
                raise Refused(Message("correction.moved_on"))
            return undo.undo(state)
        case intents.Overrule():
            return racks.accept(state) if state.phase is Phase.RACKS else turn.overrule(state)
        case intents.LookAgain():
            return racks.look(state) if state.phase is Phase.RACKS else turn.look_again(state)
        case intents.Settle():
            return tiles.settle(state, asked)
        case intents.CorrectTile():
            return tiles.correct_tile(state, asked)
        case intents.CorrectCount():
            return correct_count(state, asked)
        case intents.CorrectOpening():
            return players.correct_opening(state, asked)
        case intents.Retract():
            return amending.retract(state, asked)
        case intents.TypeRack() | intents.SetFinish() | intents.SetIndicator():
            return answers.answer(state, asked)
        case intents.ShowTwin():
            return players.show_twin(state, asked)
        case intents.PriceHand():
            return players.price_hand(state, asked)
        case intents.NotMe():
            return players.not_me(state)
        case intents.GiveTiles():
            return tiles.give_tiles(state, asked)
        case intents.ResultChanged():
            return matches.change_result(state, asked)


def _note_hint(state: State, seat: int) -> State:
    if not state.in_play:
        raise Refused(Message("correction.moved_on"))
    taken = HintTaken(seat, len(state.record.turns))
    return state if taken in state.record.facts else note(state, taken)


def _to_lobby(state: State, abandon: bool) -> State:
    if state.phase is Phase.LOBBY:
        return state
    if abandon and state.record.sheet is None:
        return undo.abandon(state)
    if not state.record.ended:
        raise Refused(Message("lobby.game_not_over"))
    return scores.leave(state)


def _with_own_clock(state: State) -> State:
    return turn_clock.follow_limit(state) if state.in_play else state

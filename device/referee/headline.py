"""The one sentence that says what happens now, and who should do what."""

from device.referee import pairing
from device.referee.phases import discards, indicator, last_tile
from device.referee.presenting.put_back import PutBack
from device.referee.presenting.view import Phase
from device.referee.state import State
from scoring import Foul
from scoring.record.facts import TurnOutcome
from scoring.record.game import Game
from scoring.rules.editions import FEWEST_PLAYERS
from scoring.words.message import Message, sentences


def headline(state: State, fouls: tuple[Foul, ...], way_back: PutBack | None) -> str:
    if pairing.waiting(state):
        return Message("device.asks_to_pair")
    if state.phase is Phase.LOBBY:
        return _in_lobby(state)
    if state.current is None or (state.phase is Phase.RACKS and not state.device.has_camera):
        return sentences(_at_the_end(state.record), _match_result(state))
    name = state.seating.names[state.current]
    if state.judging:
        return Message("headline.looking")
    if state.paused:
        return Message("headline.paused", name=name)
    doubts = state.look.seen.doubts if state.look.seen else ()
    doubt = state.look.trouble or next((doubt.message for doubt in doubts), "")
    match state.phase:
        case Phase.RACKS:
            return Message(
                "headline.rack", name=name, what=state.look.trouble or Message("headline.lay_rack")
            )
        case Phase.UNSURE if state.look.seen and state.look.trouble:
            return state.look.trouble
        case Phase.UNSURE:
            return Message("headline.unsure", name=name, why=doubt or Message("headline.press_again"))
        case Phase.FOUL:
            reasons = [foul.message for foul in fouls] or [Message("headline.press_again")]
            return Message("headline.foul", name=name, reasons=reasons)
        case Phase.PUT_BACK if way_back and way_back.done and not doubt:
            return Message("headline.table_is_back", name=name)
        case Phase.PUT_BACK:
            first = way_back.steps[0] if way_back and way_back.steps else doubt
            return sentences(Message("headline.put_back", name=name), first)
    if (out := state.turn.doubted_out) is not None:
        return Message("play.hold_again", name=state.record.name(out), count=state.record.counts[out])
    if state.record.asks_if_out:
        return last_tile.question(state.record)
    if state.record.rules.discards:
        return sentences(_in_a_deal(state), Message("play.to_play", name=name))
    last = _last_turn(state.record) if state.device.has_camera else ""
    turns = state.record.turns
    if turns and not turns[-1].pressed and not turns[-1].timed_out:
        last = sentences(last, Message("follow.not_pressed"))
    return sentences(last, Message("play.to_play", name=name))


def _in_lobby(state: State) -> str:
    if state.device.closing:
        return Message("headline.shutting_down")
    if len(state.seating.joined) < FEWEST_PLAYERS:
        return Message("headline.count_in" if state.device.shared_button else "headline.join")
    names = [state.seating.names[seat] for seat in sorted(state.seating.joined)]
    return Message("headline.start_shared" if state.device.shared_button else "headline.start", names=names)


def _last_turn(game: Game) -> str:
    if not game.turns:
        return ""
    last = game.turns[-1]
    name = game.name(last.seat)
    match last.outcome:
        case TurnOutcome.PLAYED:
            return Message("play.laid", name=name, count=len(last.played))
        case TurnOutcome.DREW if last.drawn:
            return Message("play.draws", name=name, count=last.drawn)
        case TurnOutcome.DREW:
            return Message("play.passed", name=name)
        case TurnOutcome.UNSEEN:
            return Message("play.unseen", name=name)
    return Message("play.in_view_again")


def _in_a_deal(state: State) -> str:
    game = state.record
    if game.rules.turned_tile != "none" and (indicator.wanted(state) or not game.turns):
        return indicator.words(game.rules)
    if not game.turns or (last := game.turns[-1]).discarding is None:
        return ""
    name, discard = game.name(last.seat), last.discarding.discard
    return sentences(
        Message("play.laid", name=name, count=len(last.played)) if last.played else "",
        Message("deal.discarded", name=name, tile=discard.tile) if discard else "",
        discards.penalty_words(game),
    )


def _at_the_end(game: Game) -> str:
    if game.sheet is None:
        names = list(dict.fromkeys(game.name(need.seat) for need in game.needs if need.seat is not None))
        return Message("answer.wanted_of", names=names) if names else Message("answer.wanted")
    winners = game.sheet.winners
    scores = [Message("end.score", name=name, points=score) for name, score in game.sheet.scores.items()]
    if not winners:
        return Message("end.nobody_wins")
    return Message("headline.wins", names=winners, count=len(winners), scores=scores)


def _match_result(state: State) -> str:
    match = state.seating.match
    return Message("end.wins_match", names=match.winners, count=len(match.winners)) if match.over else ""

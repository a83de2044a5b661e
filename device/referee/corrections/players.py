"""What a player has done that the camera cannot tell."""

from device.referee.corrections.amending import amend, game_to_correct
from device.referee.intents import (
    CorrectOpening,
    Leave,
    PriceHand,
    Refused,
    ShowTwin,
)
from device.referee.phases import doubts
from device.referee.presenting.view import Phase
from device.referee.state import State, note
from scoring.record.facts import (
    HandPriced,
    Left,
    OpeningStated,
    Pardoned,
    TwinShown,
)
from scoring.words.message import Message

MOST_PRICE = 9999


def correct_opening(state: State, asked: CorrectOpening) -> State:
    game_to_correct(state, asked.seat)
    return amend(state, OpeningStated(asked.seat, asked.opened))


def leave(state: State, asked: Leave) -> State:
    game = game_to_correct(state, asked.seat)
    if not state.in_play or asked.seat in game.left:
        raise Refused(Message("correction.not_playing"))
    if asked.seat == game.to_play and state.has_tiles_down:
        raise Refused(Message("correction.end_turn_first", name=game.name(asked.seat)))
    return amend(state, Left(asked.seat))


def not_me(state: State) -> State:
    if state.phase not in (Phase.FOUL, Phase.PUT_BACK) or not state.record.fouls:
        raise Refused(Message("play.no_dispute"))
    return doubts.put_right(note(state, Pardoned()), state.record.fouls[-1].fouls[0].message)


def show_twin(state: State, asked: ShowTwin) -> State:
    game = game_to_correct(state, asked.seat)
    if not game.rules.shows_hand or game.deal.twins:
        raise Refused(Message("deal.no_twin"))
    if not game.may_show_twin(asked.seat):
        raise Refused(Message("deal.twin_too_late", name=game.name(asked.seat)))
    return amend(state, TwinShown(asked.seat))


def price_hand(state: State, asked: PriceHand) -> State:
    game = game_to_correct(state, asked.seat)
    if game.rules.deal_scoring != "bonus" or asked.seat in game.left:
        raise Refused(Message("deal.no_hands"))
    if not 1 <= asked.price <= MOST_PRICE:
        raise Refused(Message("deal.price_range", most=MOST_PRICE))
    return amend(state, HandPriced(asked.seat, asked.price))

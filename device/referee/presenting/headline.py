"""The one sentence that says what happens now, and who should do what."""

from device.referee.presenting.view import Phase, View
from scoring import Rules
from scoring.record.deal import penalty_of
from scoring.record.facts import TurnOutcome
from scoring.record.game import Game
from scoring.record.layout import faces
from scoring.rules.editions import FEWEST_PLAYERS
from scoring.turn.discards import why_wasteful
from scoring.words.message import Message, sentences


def headline(view: View, trouble: str, doubted_out: int | None) -> str:
    """`trouble` is why the last press got no verdict, and `doubted_out` who is to say again "I am out"."""
    game = view.game
    if view.phase is Phase.LOBBY or game is None:
        return _in_lobby(view)
    if view.current is None or (view.phase is Phase.RACKS and not view.has_camera):
        return sentences(_at_the_end(game), _match_result(view))
    name, way_back = view.seats[view.current].name, view.put_back
    if view.paused:
        return Message("headline.paused", name=name)
    doubt = trouble or next((doubt.message for doubt in view.doubts), "")
    match view.phase:
        case Phase.RACKS if trouble:
            return Message("headline.rack", name=name, what=trouble)
        case Phase.RACKS:
            names = [game.name(seat) for seat in game.seats if not game.rack_is_known(seat)]
            return Message("end.turn_up", names=names, count=len(names))
        case Phase.UNSURE if view.present is not None and trouble:
            return trouble
        case Phase.UNSURE:
            return Message("headline.unsure", name=name, why=doubt or Message("headline.press_again"))
        case Phase.FOUL:
            reasons = [foul.message for foul in view.fouls] or [Message("headline.press_again")]
            return Message("headline.foul", name=name, reasons=reasons)
        case Phase.PUT_BACK if way_back and way_back.done and not doubt:
            return Message("headline.table_is_back", name=name)
        case Phase.PUT_BACK:
            first = way_back.steps[0] if way_back and way_back.steps else doubt
            return sentences(Message("headline.put_back", name=name), first)
    if doubted_out is not None:
        return Message("play.hold_again", name=game.name(doubted_out), count=game.counts[doubted_out])
    if game.asks_if_out:
        return Message("follow.maybe_out", name=game.name(game.turns[-1].seat), next=name)
    last = _in_a_deal(game) if game.rules.discards else _last_turn(game) if view.has_camera else ""
    return sentences(last, pointing_out(game), Message("play.to_play", name=name))


def pointing_out(game: Game) -> str:
    """A foul that nobody pressed for, until somebody else has laid a tile."""
    for turn in reversed(game.turns[-len(game.order) + 1 :]):
        if turn.pointed_out:
            return Message("follow.pointed_out", name=game.name(turn.seat), why=turn.pointed_out[0].message)
        if turn.played:
            break
    return ""


def turned_words(rules: Rules) -> str:
    if rules.indicator is None:
        return Message("deal.turn_up_trump" if rules.turned_tile == "trump" else "deal.turn_up_indicator")
    if rules.turned_tile == "trump" or rules.wild_tile is None:
        return Message("deal.trump", tile=rules.indicator)
    return Message("deal.wild", tile=rules.indicator, wild=rules.wild_tile)


def penalty_words(game: Game) -> str:
    """Why the last turn was charged, or nothing if it was not."""
    last = game.turns[-1]
    if last.discarding is None or not penalty_of(last.discarding, game.rules):
        return ""
    name, discard, reasons = game.name(last.seat), last.discarding.discard, list[str]()
    if last.discarding.withdrew:
        reasons.append(Message("deal.withdrew", points=game.rules.penalty_points or 0))
    if last.discarding.wasteful and discard:
        reasons.append(why_wasteful(discard.tile, faces(last.table), game.rules) or "")
    return Message("deal.charged", name=name, reasons=reasons)


def _in_lobby(view: View) -> str:
    names = [seat.name for seat in view.seats if seat.joined]
    if len(names) < FEWEST_PLAYERS:
        return Message("headline.count_in" if view.shared_button else "headline.join")
    if view.dealing:
        return Message("follow.dealing", names=names)
    return Message("headline.start_shared" if view.shared_button else "headline.start", names=names)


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


def _in_a_deal(game: Game) -> str:
    if game.rules.turned_tile != "none" and (game.deal.turned is None or not game.turns):
        return turned_words(game.rules)
    if not game.turns or (last := game.turns[-1]).discarding is None:
        return ""
    name, discard = game.name(last.seat), last.discarding.discard
    return sentences(
        Message("play.laid", name=name, count=len(last.played)) if last.played else "",
        Message("deal.discarded", name=name, tile=discard.tile) if discard else "",
        penalty_words(game),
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


def _match_result(view: View) -> str:
    match = view.match
    return Message("end.wins_match", names=match.winners, count=len(match.winners)) if match.over else ""

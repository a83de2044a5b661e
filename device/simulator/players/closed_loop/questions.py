"""What the referee says to a press, and how players answer when it asks who did what."""

from collections import Counter
from functools import partial

from device.referee.presenting.view import Phase
from device.simulator.marking.scorecard import Case
from device.simulator.players.closed_loop.party import PATIENCE, Party
from device.simulator.players.fingers import REFEREE
from device.simulator.players.truth import tally
from scoring import Tile
from scoring.record.facts import Fact, Fouled, Queried, RackShown, TurnEnded
from scoring.words.message import Message

_FLASH_SECONDS = 1.2  # in which a player sees that their press has only lit another seat
_MOST_QUESTIONS = 4
_QUESTIONS = ("follow.whose", "follow.looks_illegal")  # codes of messages


def news(party: Party, case: Case, since: int) -> Fact | None:
    """The first answer among the facts from that one on. A turn that it closed is one if nothing else is."""
    facts = party.game.facts[since:]
    own = [fact for fact in facts if isinstance(fact, TurnEnded) and fact.seat == case.seat]
    answers = (
        fact
        for fact in facts
        if isinstance(fact, Fouled | Queried | RackShown) or (fact in own and _pressed(fact))
    )
    return next(answers, own[-1] if own else None)


def _pressed(fact: Fact) -> bool:
    return isinstance(fact, TurnEnded) and fact.pressed


def _answered(party: Party, case: Case, since: int) -> bool:
    """A request to put right what another has moved shows on the lights, and is no fact."""
    return not party.view.looking and (party.view.phase is Phase.UNSURE or bool(news(party, case, since)))


def insist(party: Party, case: Case, since: int) -> None:
    """A player whose press has only lit another seat knows whose turn it is, and presses again."""
    party.fingers.wait_for(lambda: not party.view.looking, PATIENCE)
    if not party.fingers.wait_for(partial(_answered, party, case, since), _FLASH_SECONDS):
        party.card.pressed_again += 1
        party.tell(f"seat {case.seat} presses again")
        party.fingers.tap(case.seat)


def await_answer(party: Party, case: Case, since: int, patience: float = PATIENCE) -> tuple[Fact | None, int]:
    """The referee's answer, once its questions have had theirs, and how many facts have then been heard."""
    for asked in range(_MOST_QUESTIONS + 1):
        party.fingers.wait_for(partial(_answered, party, case, since), patience)
        fact = news(party, case, since)
        if fact is None:
            break
        since = party.game.facts.index(fact, since) + 1
        question = fact.reasons[0] if isinstance(fact, Queried) and fact.reasons else None
        if asked == _MOST_QUESTIONS or not isinstance(question, Message) or question.code not in _QUESTIONS:
            break
        party.card.questions += not asked
        party.fingers.wait(2.0)
        button = _who_laid(party, case, question) if party.view.whose else case.seat
        party.tell(f"seat {button} answers")
        party.fingers.hold(REFEREE) if button is None else party.fingers.tap(button)
    return fact, since


def _who_laid(party: Party, case: Case, question: Message) -> int | None:
    """Of those who are asked, whoever lately laid most of the tiles that the question names."""
    named = question.arguments["tiles"]
    tiles = (
        Counter(tile for tile in named if isinstance(tile, Tile))
        if isinstance(named, list | tuple)
        else Counter()
    )
    laid = [(turn.seat, Counter(turn.tiles)) for turn in party.turns_taken[-2 * len(party.game.order) :]]
    laid.append((case.seat, tally(case.lying) - tally(case.before)))
    shares = [
        ((own & tiles).total(), at, seat) for at, (seat, own) in enumerate(laid) if seat in party.view.whose
    ]
    most, _, seat = max(shares, default=(0, 0, None))
    return seat if most else None

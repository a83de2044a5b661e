"""What the referee says to a press."""

from functools import partial

from device.referee.presenting.view import Phase
from device.simulator.marking.scorecard import Case
from device.simulator.players.closed_loop.party import PATIENCE, Party
from scoring.record.facts import Fact, Fouled, Queried, RackShown, TurnEnded

_FLASH_SECONDS = 2.0  # in which a player sees that their press has only lit another seat


def news(party: Party, case: Case, since: int) -> Fact | None:
    """The first answer among the facts from that one on. A turn that it closed is one if nothing else is.

    A referee that revises earlier turns records them again, with their fouls, and those are no news.
    """
    heard = set(map(id, party.game.facts[:since]))
    facts = [fact for fact in party.game.facts[since:] if id(fact) not in heard]
    own = [fact for fact in facts if isinstance(fact, TurnEnded) and fact.seat == case.seat][-1:]
    answers = (
        fact
        for fact in facts
        if isinstance(fact, Fouled | Queried)
        or (isinstance(fact, RackShown) and case.rack and fact.seat == case.seat)
        or (fact in own and _pressed(fact))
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
    """The referee's answer, and how many facts have then been heard."""
    party.fingers.wait_for(partial(_answered, party, case, since), patience)
    fact = news(party, case, since)
    return fact, since if fact is None else party.game.facts.index(fact, since) + 1

"""The facts that take back a game's last step: giving up, an answer, the ending, a leaving or a turn."""

from collections.abc import Iterator
from typing import Literal

from scoring.record.facts import (
    Abandoned,
    Correction,
    CountStated,
    Ended,
    Fact,
    Finished,
    Fouled,
    HandPriced,
    Pardoned,
    PlayedOn,
    RackShown,
    Stated,
    TurnEnded,
    Undone,
    Unwatched,
)
from scoring.record.fold import extend, standing
from scoring.record.game import Game

Step = Literal["giving_up", "rack", "finish", "ending", "leaving", "turn", "start"]


def last_step(game: Game) -> Step:
    if game.abandoned:
        return "giving_up"
    if answer := last_answer(game):
        return "finish" if isinstance(answer[-1][1], Finished) else "rack"
    if game.ended:
        return "ending"
    if game.tally.leavings:
        return "leaving"
    return "turn" if game.turns else "start"


def last_answer(game: Game) -> list[tuple[int, RackShown | Stated | Finished]]:
    """The last answer for the ending, with its places in the record: a rack and its facts count as one."""
    given: list[tuple[int, RackShown | Stated | Finished]] = []
    for at, fact in standing(game.facts).items() if game.ended else ():
        if isinstance(fact, TurnEnded | PlayedOn):
            given = []
        elif isinstance(fact, RackShown | Stated | Finished) and fact.seat not in game.left:
            together = given and given[-1][0] == at - 1 and given[-1][1].seat == fact.seat
            joins = together and isinstance(fact, Stated) and isinstance(given[-1][1], RackShown)
            given = [*given, (at, fact)] if joins else [(at, fact)]
    return given


def taking_back(game: Game) -> tuple[Fact, ...]:
    """Nothing, if only the start is left. Corrections stay, but for one that itself ended the game."""
    facts = standing(game.facts)
    turns = [0, *(at for at, fact in facts.items() if isinstance(fact, TurnEnded))]
    since = {at: fact for at, fact in facts.items() if at > turns[-1]}
    match last_step(game):
        case "giving_up":
            return (Undone(tuple(at for at, fact in since.items() if isinstance(fact, Abandoned))),)
        case "rack" | "finish":
            return (Undone(tuple(at for at, _ in last_answer(game))),)
        case "ending":
            return _without_ending(game, since)
        case "leaving":
            return (Undone((game.tally.leavings[-1][0],)),)
        case "turn":
            # It is played afresh, so its fouls go with it, as do those of the turn that followed.
            fouls = (
                at for at, fact in facts.items() if at > turns[-2] and isinstance(fact, Fouled | Pardoned)
            )
            endings = (at for at, fact in since.items() if isinstance(fact, Ended | PlayedOn))
            return (Undone((turns[-1], *fouls, *endings)), *_restated(game, since))
    return ()


def _without_ending(game: Game, since: dict[int, Fact]) -> tuple[Fact, ...]:
    said = Undone(tuple(at for at, fact in since.items() if isinstance(fact, Ended | HandPriced | Unwatched)))
    if not extend(game, said).ended:
        return (said,)
    for at, fact in reversed(since.items()):
        if isinstance(fact, Correction) and not extend(game, undone := Undone((*said.numbers, at))).ended:
            return (undone,)
    return said, PlayedOn()


def _restated(game: Game, since: dict[int, Fact]) -> Iterator[Fact]:
    """A count that was stated after the turn, as it is once the turn's tiles have gone back."""
    turn = game.turns[-1]
    earlier = {placed.id for before in game.turns[-2:-1] for row in before.table for placed in row}
    laid = [game.owners.get(placed.id) for row in turn.table for placed in row if placed.id not in earlier]
    stated = {at: fact for at, fact in since.items() if isinstance(fact, CountStated)}
    if not stated:
        return
    unstated = extend(game, Undone(tuple(stated))).counts
    for seat, fact in {fact.seat: fact for fact in stated.values()}.items():
        # A rack with fewer tiles than were counted never took the draw, so it has none to put back.
        not_taken = max(0, unstated[seat] - fact.count)
        drawn = max(0, turn.drawn - not_taken) if seat == turn.seat else 0
        if change := laid.count(seat) - drawn + len(fact.pending) - fact.drawn * fact.owed:
            yield Undone(tuple(at for at, other in stated.items() if other.seat == seat))
            yield CountStated(seat, fact.count + change)

"""Which games make up the match. It goes on while people come, go and swap chairs."""

from device.referee.presenting.view import Phase
from device.referee.state import State
from scoring import Match, Rules
from scoring.record.summary import identity, match_of, summarise


def so_far(state: State) -> Match:
    """In the lobby, a match that is over still shows until the next game starts."""
    seating = state.seating
    if state.phase is Phase.LOBBY and not _is_current(state, seating.next_rules):
        return Match(seating.next_rules)
    rules = seating.next_rules if state.phase is Phase.LOBBY else state.record.rules
    return match_of((*seating.earlier, summarise(state.record)), rules)


def goes_on(state: State, rules: Rules) -> bool:
    """Whether a game by these rules, with those who have joined, would add to the match."""
    return _is_current(state, rules) and not so_far(state).over


def basis(state: State) -> tuple[object, ...]:
    """All that `so_far` depends on, and quick to compare."""
    game, seating = state.game, state.seating
    played = game and (game.sheet, game.players)
    seated = seating.people, seating.joined, seating.earlier
    return played, seated, seating.match_open, seating.next_rules, state.phase is Phase.LOBBY


def _is_current(state: State, rules: Rules) -> bool:
    game, seating = state.game, state.seating
    if game is None or not seating.match_open:
        return False
    staying = {identity(seating.player(seat)) for seat in seating.joined} & set(map(identity, game.players))
    # Points from another way of scoring do not add up with these.
    return bool(staying) and game.rules.scored_by == rules.scored_by

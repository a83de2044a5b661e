"""Which games make up the match, and which earlier games still wait for a fact.

A match goes on while people come, go and swap chairs, and keeps the rules under which it began.
"""

from dataclasses import replace

from device.referee.intents import ResultChanged
from device.referee.presenting.view import Phase
from device.referee.state import State
from scoring import Match, Rules
from scoring.record.entrants import Entrants
from scoring.record.summary import Earlier, Summary, match_of, summarise
from scoring.rules.editions import FEWEST_PLAYERS


def so_far(state: State) -> Match:
    """In the lobby a match shows until the next game begins another, or all its players are replaced."""
    seating = state.seating
    others = len(seating.joined) >= FEWEST_PLAYERS and not _anyone_stays(state)
    if state.phase is Phase.LOBBY and (others or not seating.match_open):
        return Match(seating.next_rules)
    return match_of(games(state), seating.match_rules)


def games(state: State) -> list[Summary]:
    """Those of the match, the latest too."""
    earlier = [game.summary for game in state.seating.earlier if game.in_match]
    return [*earlier, summarise(state.game)] if state.game else earlier


def goes_on(state: State, rules: Rules) -> bool:
    """Whether a game by these rules, with those who have joined, would add to the match."""
    match = match_of(games(state), state.seating.match_rules)
    begun = state.seating.match_open and bool(match.games or match.waiting)
    return begun and not match.full and _kind(match.rules) == _kind(rules) and _anyone_stays(state)


def before_next_game(state: State, *, same_match: bool) -> tuple[Earlier, ...]:
    """The games to remember once another starts: those of the match, and any that wait for a fact."""
    earlier = state.seating.earlier
    if state.game:
        earlier = (*earlier, Earlier(state.game_key, summarise(state.game), state.game))
    kept = (
        Earlier(one.key, one.summary, one.game if one.summary.waiting else None, one.in_match and same_match)
        for one in earlier
    )
    return tuple(one for one in kept if one.in_match or one.game)


def change_result(state: State, asked: ResultChanged) -> State:
    """A game whose result was mended or removed is no longer the referee's to correct."""
    earlier = state.seating.earlier
    if state.game and asked.key == state.game_key:
        earlier = (*earlier, Earlier(asked.key, summarise(state.game)))
        state = replace(state, game=None, phase=Phase.LOBBY, paused=False)
    changed = (
        replace(one, summary=asked.summary, game=None) if one.key == asked.key and asked.summary else one
        for one in earlier
        if one.key != asked.key or asked.summary
    )
    return state.having(replace(state.seating, earlier=tuple(changed)))


def basis(state: State) -> tuple[object, ...]:
    """All that `so_far` depends on, and quick to compare."""
    game, seating = state.game, state.seating
    played = game and (game.sheet, game.players, bool(game.needs))
    seated = seating.people, seating.joined, seating.earlier
    rules = seating.next_rules, seating.match_rules
    return played, seated, seating.match_open, rules, state.phase is Phase.LOBBY


def _anyone_stays(state: State) -> bool:
    players = [state.seating.player(seat) for seat in state.seating.joined]
    return bool(Entrants(game.players for game in games(state)).known(players))


def _kind(rules: Rules) -> tuple[object, ...]:
    """Points from another edition, or another way of scoring, do not add up with these."""
    return rules.name, rules.scored_by, rules.in_teams

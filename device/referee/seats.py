"""Who sits where, and what becomes of the game and the match when that changes."""

from dataclasses import replace

from device.referee.intents import PersonChanged, Refused, Sit
from device.referee.presenting.view import Phase
from device.referee.state import State, note
from scoring.record.facts import Player, Seated
from scoring.record.game import Game
from scoring.record.people import Person, player_at
from scoring.words.message import Message


def sit(state: State, asked: Sit) -> State:
    """A finished game stays with those who played it."""
    people, seat, person = list(state.seating.people), asked.seat, asked.person
    if seat not in range(len(people)):
        raise Refused(Message("lobby.seats_on_panel", seats=len(people)))
    playing = state.record.seats if state.phase not in (Phase.LOBBY, Phase.SCORES) else ()
    for at, other in enumerate(state.seating.people):
        if person and other and other.id == person.id and at != seat:
            if at in playing or (not asked.swap and at in state.seating.joined):
                raise Refused(Message("name.taken", name=person.name))
            people[at] = people[seat] if asked.swap else None
    people[seat] = person
    state = state.having(replace(state.seating, people=tuple(people)))
    return _record(state, [state.seating.player(seat)] if seat in playing else [])


def change_person(state: State, asked: PersonChanged) -> State:
    def now(player: Player) -> Player:
        return player_at(player.seat, asked.person) if player.person == asked.id else player

    seating = state.seating
    people = [asked.person if person and person.id == asked.id else person for person in seating.people]
    # After a merge the person may sit at two seats, and keeps one that takes part.
    seats = [at for at, person in enumerate(people) if person and person == asked.person]
    for at in sorted(seats, key=lambda at: at not in seating.joined)[1:]:
        people[at] = None
    earlier = tuple(replace(game, players=tuple(map(now, game.players))) for game in seating.earlier)
    state = state.having(replace(seating, people=tuple(people), earlier=earlier))
    return _record(state, list(map(now, state.game.players)) if state.game else [])


def _record(state: State, players: list[Player]) -> State:
    changed = [Seated(player) for player in players if player not in state.record.players]
    return note(state, *changed) if changed else state


def as_in(game: Game, people: tuple[Person | None, ...]) -> tuple[Person | None, ...]:
    """The game's own players, and at the other seats whoever is remembered."""
    ids = {player.person for player in game.players}
    seated = [None if person and person.id in ids else person for person in people]
    for player in game.players:
        own = player.name, player.turn_seconds, player.opening_points
        seated[player.seat] = Person(player.person, *own) if player.person else None
    return tuple(seated)

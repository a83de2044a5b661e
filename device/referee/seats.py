"""Who sits where, and what becomes of the game and the match when that changes."""

from collections.abc import Callable
from dataclasses import replace

from device.referee import matches
from device.referee.intents import PersonChanged, Refused, Sit
from device.referee.presenting.view import Phase
from device.referee.state import State, note
from scoring.record.facts import Player, Seated
from scoring.record.fold import extend
from scoring.record.game import Game
from scoring.record.people import Person, player_at
from scoring.record.roster import nobody
from scoring.record.summary import Earlier
from scoring.words.message import Argument, Message

Change = Callable[[Player], Player]


def sit(state: State, asked: Sit) -> State:
    """A finished game stays with those who played it, but one who played it unnamed may be named."""
    seating, seat, person = state.seating, asked.seat, asked.person
    people, joined = list(seating.people), seating.joined
    if seat not in range(len(people)):
        raise Refused(Message("lobby.seats_on_panel", seats=len(people)))
    playing = state.record.seats if state.phase not in (Phase.LOBBY, Phase.SCORES) else ()
    for at, other in enumerate(seating.people):
        if person and other and other.id == person.id and at != seat:
            if (at in playing and seat not in playing) or (not asked.swap and at in joined):
                raise Refused(Message("name.taken", name=person.name))
            people[at] = people[seat] if asked.swap else None
            if at in joined and seat not in joined:  # whoever had joined plays from the new chair
                joined = joined - {at} | {seat}
    people[seat] = person
    unnamed = seating.player(seat) if _is_named_now(state, asked) else None
    state = state.having(replace(seating, people=tuple(people), joined=joined))
    sitter = state.seating.player(seat)
    if unnamed:
        state = _in_waiting_games(state, lambda old: sitter if old == unnamed and not old.former else old)
    if unnamed or seat in playing:
        moved = {seat, *(at for at in playing if people[at] != seating.people[at])}
        return _in_this_game(state, lambda old: state.seating.player(old.seat) if old.seat in moved else old)
    return state


def change_person(state: State, asked: PersonChanged) -> State:
    def now(player: Player) -> Player:
        if player.person != asked.id:
            return player
        return player_at(player.seat, asked.person) if asked.person else nobody(player)

    seating = state.seating
    people = [asked.person if person and person.id == asked.id else person for person in seating.people]
    # After a merge the person may sit at two seats, and keeps one that takes part.
    seats = [at for at, person in enumerate(people) if person and person == asked.person]
    for at in sorted(seats, key=lambda at: at not in seating.joined)[1:]:
        people[at] = None
    earlier = tuple(_changed(one, now) for one in seating.earlier)
    return _in_this_game(state.having(replace(seating, people=tuple(people), earlier=earlier)), now)


def back_in_the_game(state: State) -> State:
    """The game goes on after all. People may have left, or changed chairs, for the next one."""
    game, seating = state.record, state.seating
    ids = {player.person for player in game.players}
    seated = [None if person and person.id in ids else person for person in seating.people]
    for player in game.players:
        own = player.name, player.turn_seconds, player.opening_points
        seated[player.seat] = Person(player.person, *own) if player.person else None
    return state.having(replace(seating, people=tuple(seated), joined=frozenset(game.seats), match_open=True))


def without_leavers(state: State) -> frozenset[int]:
    """Who has joined, less those who left the game, wherever they sit by now."""
    gone = {
        player.person or player.seat for player in state.record.players if player.seat in state.record.left
    }
    seating = state.seating
    return frozenset(seat for seat in seating.joined if (seating.player(seat).person or seat) not in gone)


def _is_named_now(state: State, asked: Sit) -> bool:
    """Whether the last game's player at this chair had no name, and is given one new to the match."""
    seating, game = state.seating, state.game
    if not (game and asked.person and seating.match_open and asked.seat in seating.joined):
        return False
    ids = {player.person for summary in matches.games(state) for player in summary.players}
    return asked.person.id not in ids and any(
        player == seating.player(asked.seat) and not (player.person or player.former)
        for player in game.players
    )


def _seatings(game: Game, change: Change) -> list[Seated]:
    return [Seated(new) for old in game.players if (new := change(old)) != old]


def _changed(one: Earlier, change: Change) -> Earlier:
    summary = replace(one.summary, players=tuple(map(change, one.summary.players)))
    seatings = _seatings(one.game, change) if one.game else []
    return replace(
        one, summary=summary, game=extend(one.game, *seatings) if one.game and seatings else one.game
    )


def _in_waiting_games(state: State, change: Change) -> State:
    earlier = (_changed(one, change) if one.game and one.in_match else one for one in state.seating.earlier)
    return state.having(replace(state.seating, earlier=tuple(earlier)))


def _in_this_game(state: State, change: Change) -> State:
    """The sentences that stand on the page follow too."""
    if state.game is None or not (seatings := _seatings(state.game, change)):
        return state
    names = {state.game.name(seated.player.seat): seated.player.name for seated in seatings}
    return replace(
        note(state, *seatings),
        notices=tuple(replace(notice, message=_renamed(notice.message, names)) for notice in state.notices),
        look=replace(state.look, trouble=_renamed(state.look.trouble, names)),
    )


def _renamed(text: str, names: dict[str, str]) -> str:
    def argument(value: Argument) -> Argument:
        if isinstance(value, tuple | list):
            return tuple(map(argument, value))
        return _renamed(value, names) if isinstance(value, str) else value

    if text in names or not isinstance(text, Message):
        return names.get(text, text)
    return Message(text.code, **{key: argument(value) for key, value in text.arguments.items()})

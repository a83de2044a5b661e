"""After the last turn: racks go on the sheet as they are seen whole, and a press asks about one at once."""

from dataclasses import replace

from device.referee.events import NotSeen
from device.referee.following.evidence import Pressed
from device.referee.following.hypothesis import Hypothesis, Rack
from device.referee.following.racks import CERTAIN
from device.referee.following.scene import lies_among
from device.referee.intents import Button, Hold, Press, RefereeHold, Refused
from device.referee.phases import scores
from device.referee.presenting import signals
from device.referee.presenting.view import Phase
from device.referee.state import State, ask, move_on, note, notify, say
from device.referee.state_parts import Claim, RackQuery
from device.referee.undo import undo
from scoring.record.facts import Ending, Fact, Picture, Queried, RackShown, Undone
from scoring.record.fold import standing
from scoring.words.message import Message, sentences
from vision.tiles.observation import CONFIDENT
from vision.verdict.assessment import Assessment, Doubt
from vision.verdict.doubts import which_of


def end_game(state: State) -> State:
    """The record has come to an ending."""
    game, ended = state.record, state.record.ended
    assert ended is not None
    state = notify(move_on(state), "table", None)
    if ended.out is not None:
        how = Message("end.out", name=game.name(ended.out))
    else:
        how = Message("end.others_left" if ended.how is Ending.OTHERS_LEFT else "end.blocked")
    if state.phase is Phase.SCORES:
        return scores.announce(say(state, signals.GAME_OVER.saying(how)))
    return say(state, signals.GAME_OVER.at(_seat(state)).saying(sentences(how, _invitation(state))))


def button(state: State, pushed: Button) -> State:
    match pushed:
        case Press(seat) if not state.judging:
            if is_wanted_of(state, seat) or state.dealt:
                return look(state, seat, pressed=True)
            return say(state, signals.whose_turn(_seat(state)))
        case Hold(seat) if seat == state.current and state.look.trouble:
            return accept(state)
        case RefereeHold():
            return undo(state)
    return state


def is_wanted_of(state: State, seat: int | None) -> bool:
    game = state.record
    return (
        state.phase is Phase.RACKS
        and seat is not None
        and seat in game.seats
        and not game.rack_is_known(seat)
    )


def look(state: State, seat: int | None = None, *, pressed: bool = False) -> State:
    press = Pressed(_seat(state) if seat is None else seat, state.seconds, firm=True)
    last, ending = state.search.best.history.turn, state.search.best.hypothesis.ending
    is_owed = last and ending and last.seat == ending.out and not (last.pressed or ending.racks)
    if pressed and is_owed and state.device.shared_button:
        press = replace(press, seat=None)  # the winner's, for the last turn
    # At a press the rack may have been laid out anew.
    looking = replace(state.look, settled=()) if pressed else state.look
    return ask(state.having(replace(state.turn, claim=Claim(press)), looking), "verdict", pressed=pressed)


def seen_of(state: State, seat: int | None) -> Rack | None:
    """What the search takes for that seat's rack."""
    return next((rack for rack in _in_view(state) if rack.seat == seat), None)


def _in_view(state: State) -> tuple[Rack, ...]:
    endings = (one.hypothesis.ending for one in state.search.ranked if one.hypothesis.ending)
    return next((ending.racks for ending in endings), ())


def take_shown(state: State, one: Hypothesis, found: Assessment | None) -> State:
    """Records each rack that is whole and clear, and takes back one that has since come into doubt."""
    pressed = state.turn.claim and state.turn.claim.press.seat
    for rack in one.ending.racks if one.ending else ():
        game, tiles = state.record, tuple(placed.tile for placed in rack.tiles)
        recorded = game.racks.get(rack.seat)
        if rack.seat == pressed or (recorded is None and game.rack_is_known(rack.seat)):
            continue
        if (
            rack.whole
            and _is_agreed(state, one, rack)
            and not (_doubts(rack, found) or _was_undone(state, rack))
        ):
            others = _listed_for(state, rack)
            # Tiles pass from one rack of the sheet to another only if the first seat has others in view.
            is_free = all(seen_of(state, seat) for seat in others)
            if is_free and (recorded is None or sorted(recorded.tiles or ()) != sorted(tiles)):
                state = shown(_taken_back(state, others), RackShown(rack.seat, tiles, rack.tiles))
        elif recorded and recorded.tiles and not (rack.kept or rack.whole or state.dealing):
            state = _moved_on(_taken_back(state, {rack.seat}))
    return state


def _was_undone(state: State, rack: Rack) -> bool:
    """By a person, whose word anchors the search. While it lies as it did, it waits for its owner's press."""
    earlier = (fact for fact in state.record.facts[: state.search.anchor.fact] if isinstance(fact, RackShown))
    own = (fact.in_view or () for fact in earlier if fact.seat == rack.seat)
    return any(all(lies_among(tile, shown) for tile in rack.tiles) for shown in own)


def _listed_for(state: State, rack: Rack) -> set[int]:
    """The other seats that have any of these tiles on the sheet, still lying where they were shown."""
    return {
        seat
        for seat, listed in state.record.racks.items()
        for old in listed.in_view or ()
        if seat != rack.seat and lies_among(old, [tile for tile in rack.tiles if tile.id == old.id])
    }


def _taken_back(state: State, seats: set[int]) -> State:
    facts = standing(state.record.facts).items()
    own = tuple(at for at, fact in facts if isinstance(fact, RackShown) and fact.seat in seats)
    return note(state, Undone(own)) if own else state


def _is_agreed(state: State, one: Hypothesis, rack: Rack) -> bool:
    """Whether the other hypotheses give the same seat these tiles, and have the same player out."""

    def agrees(other: Hypothesis) -> bool:
        if not (one.ending and other.ending and other.ending.out == one.ending.out):
            return False
        return any((it.seat, it.tiles) == (rack.seat, rack.tiles) for it in other.ending.racks)

    return state.search.chance(agrees) > CERTAIN


def _doubts(rack: Rack, found: Assessment | None) -> tuple[Doubt, ...]:
    asked = {(doubt.place.x, doubt.place.y): doubt for doubt in (found.doubts if found else ())}
    lying = {tile.id: tile for row in (*found.table, found.lone) for tile in row} if found else {}
    tiles = (tile if rack.kept else lying.get(tile.id, tile) for tile in rack.tiles)
    return tuple(
        asked.get((tile.place.x, tile.place.y)) or which_of(tile.place, (tile.tile, None))
        for tile in tiles
        if tile.confidence < CONFIDENT
    )


def query(state: State, seat: int, found: Assessment) -> State:
    """The answer to a press for a rack."""
    rack = seen_of(state, seat)
    rack = rack if rack and not _listed_for(state, rack) else Rack(seat, ())
    doubts, size, count = _doubts(rack, found), len(rack.tiles), state.record.counts[seat]
    state = state.having(replace(state.look, rack_seen=RackQuery(seat, rack.tiles, doubts)))
    if not size:
        why = found.doubts[0].message if found.flawed else Message("end.no_new_tiles")
        return _query(state, Message("end.rack_not_seen", why=why), state.look.picture)
    mixed = not rack.own and any(
        not (other.whole or other.kept) for other in _in_view(state) if other != rack
    )
    if size == count and not (doubts or mixed):
        return _take(state)
    why = (
        Message("end.mixed_racks") if size == count else Message("end.other_size", count=size, counted=count)
    )
    why = doubts[0].message if doubts else why
    return _query(state, Message("end.rack_queried", why=why), state.look.picture)


def not_seen(state: State, answer: NotSeen) -> State:
    why = Message("end.not_at_rest" if answer.busy else "device.camera_out")
    if not state.device.has_camera:
        why = Message("end.use_phone")
    claim = state.turn.claim
    seat = claim.press.seat if claim and is_wanted_of(state, claim.press.seat) else None
    asked = RackQuery(_seat(state) if seat is None else seat, (), ())
    state = state.having(replace(state.look, rack_seen=asked), replace(state.turn, claim=None))
    return _query(state, Message("end.rack_not_seen", why=why), None)


def accept(state: State) -> State:
    if not state.look.trouble:
        raise Refused(Message("end.no_rack_queried"))
    return _take(state)


def shown(state: State, rack: RackShown, *facts: Fact) -> State:
    state = _moved_on(note(state, rack, *facts))
    if state.record.to_show is None:
        return scores.announce(say(state, signals.ACCEPTED.at(rack.seat)))
    return say(state, signals.ACCEPTED.at(state.record.to_show).saying(_invitation(state)))


def _moved_on(state: State) -> State:
    return state if state.phase is Phase.LOBBY else move_on(state)


def _take(state: State) -> State:
    found = state.look.rack_seen
    if found is None or not found.tiles:
        return shown(state, RackShown(_seat(state), None))
    tiles = tuple(placed.tile for placed in found.tiles)
    return shown(state, RackShown(found.seat, tiles, found.tiles, state.look.picture))


def _query(state: State, trouble: str, picture: Picture | None) -> State:
    state = note(
        state.having(replace(state.look, trouble=trouble)), Queried(_seat(state), (trouble,), picture)
    )
    return say(state, signals.UNSURE.at(_seat(state)).saying(trouble))


def _seat(state: State) -> int:
    assert state.current is not None
    return state.current


def _invitation(state: State) -> str:
    game = state.record
    if not state.device.has_camera:
        return Message("answer.wanted")
    names = [game.name(seat) for seat in game.seats if not game.rack_is_known(seat)]
    return Message("end.turn_up", names=names, count=len(names))

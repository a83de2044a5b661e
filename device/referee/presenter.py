"""The state as people get to see it: the view, its headline, and the resting lights."""

from dataclasses import replace

from device.hardware.panel.signal import Step
from device.referee import pairing, turn_clock, undo
from device.referee.corrections.listing import corrections_of
from device.referee.phases import racks, turn_end, verdicts
from device.referee.presenting import signals
from device.referee.presenting.headline import headline
from device.referee.presenting.signals import Glow
from device.referee.presenting.view import Notice, Phase, Seat, View
from device.referee.state import State, question
from scoring import Foul
from scoring.record.game import Game
from scoring.record.layout import by_id, faces
from scoring.record.sheet import facts_of
from scoring.turn.melds import is_meld
from scoring.turn.openings import opening_value
from scoring.words.message import Message


def view_of(state: State) -> View:
    game, found, rack = state.game, state.look.seen, state.look.rack_seen
    live = None if state.phase is Phase.LOBBY else game
    fouls = _fouls(state)
    way_back = verdicts.way_back(state.record, found) if found and state.record.fouls else None
    unsure = rack or found
    table = verdicts.before(state.record, found) if found else live.table if live else ()
    view = View(
        phase=state.phase,
        paused=state.paused,
        looking=state.look.awaited is not None and state.look.awaited.purpose not in ("recheck", "refresh"),
        headline="",
        seats=tuple(_seat(state, live, seat) for seat in range(len(state.seating.names))),
        shared_button=state.device.shared_button,
        current=state.current,
        clock=state.turn.clock,
        rules=live.rules if live else state.seating.next_rules,
        next_rules=state.seating.next_rules,
        game=game,
        entries=len(game.facts) if game else 0,
        table=table,
        pool=live.pool if live else None,
        sheet=game.sheet if game else None,
        waiting=tuple(one for one in state.seating.earlier if one.game),
        match=state.seating.match,
        picture=state.look.picture if live else None,
        present=found.table if found else None,
        fouls=fouls,
        missing=found.missing if found else (),
        put_back=way_back,
        doubts=unsure.doubts if unsure else (),
        queried=rack.tiles if rack and rack.tiles else None,
        hints=state.look.hints if state.in_play else (),
        notices=_notices(state, live),
        pairing=state.device.pairing,
        question=question(state) if state.watching else None,
        has_camera=state.device.has_camera,
        moment=state.moment,
        live=state.table_now
        if state.in_play and faces(state.table_now) != faces(state.record.table)
        else None,
        opening=_opening(state),
        dealing=state.dealing is not None and state.watching,
        undo=undo.preview(state.record) if undo.may_undo(state) else None,
        corrections=corrections_of(game) if game else (),
        put_back_costs=min(turn_end.owed_for_no_play(live), live.pool) if live and live.fouls else None,
    )
    if pairing.waiting(state):
        return replace(view, headline=Message("device.asks_to_pair"))
    if state.device.closing:
        return replace(view, headline=Message("headline.shutting_down"))
    if state.judging and view.current is not None and view.has_camera:
        return replace(view, headline=Message("headline.looking"))
    return replace(view, headline=headline(view, state.look.trouble, state.turn.doubted_out))


def lights(state: State) -> tuple[Step, ...]:
    if state.phase is Phase.SCORES and (sheet := state.record.sheet):
        seats = [player.seat for player in state.record.players if player.name in sheet.winners]
    else:
        seats = list(state.seating.joined) if state.current is None else [state.current]
    return signals.resting(_glow(state), seats)


def _glow(state: State) -> Glow:
    """The first that applies."""
    blind = state.troubled("camera")
    choices = (
        (pairing.waiting(state), Glow.PAIRING),
        (state.paused, Glow.PAUSED),
        (state.judging, Glow.LOOKING),
        (state.phase is Phase.TURN and turn_clock.hurried(state), Glow.HURRY),
        (
            state.phase is Phase.LOBBY and (state.troubled("config") or state.troubled("page")),
            Glow.CONFIG_FAULT,
        ),
        (blind, Glow.CAMERA_FAULT),
        (state.phase in (Phase.FOUL, Phase.PUT_BACK), Glow.FOUL),
        (state.phase is Phase.UNSURE or state.look.trouble, Glow.UNSURE),
        (state.phase is Phase.RACKS, Glow.RACK),
        (state.phase is Phase.TURN, Glow.TURN),
    )
    return next((glow for applies, glow in choices if applies), Glow.LOBBY)


def _notices(state: State, game: Game | None) -> tuple[Notice, ...]:
    """Where laid tiles score, those that nobody was seen to lay are worth a reminder until the end."""
    if game is None or game.rules.scoring != "laid" or state.troubled("table"):
        return state.notices
    if not (unowned := sum(placed.id not in game.owners for row in game.table for placed in row)):
        return state.notices
    message = Message("play.unowned", count=unowned)
    return (*state.notices, Notice("table", message))


def _opening(state: State) -> tuple[int, int] | None:
    if (
        not state.in_play
        or state.record.rules.shows_hand
        or (seat := state.record.to_play) in state.record.opened
    ):
        return None
    game, old = state.record, by_id(state.record.table)
    rows = tuple(row for row in state.table_now if not any(placed.id in old for placed in row))
    melds = (row for row in faces(rows) if is_meld(row, game.rules))
    return sum(opening_value(meld, game.rules) for meld in melds), game.rules_for(seat).opening_points


def _seat(state: State, game: Game | None, seat: int) -> Seat:
    name, person = state.seating.player(seat).name, state.seating.people[seat]
    if game is None or seat not in game.seats:
        return Seat(seat, name, seat in state.seating.joined, person=person)
    shown, over = game.racks.get(seat), state.phase is Phase.SCORES
    secret = seat in game.left and not over
    facts = facts_of(game, seat)
    seen = racks.seen_of(state, seat) if game.ended and not game.rack_is_known(seat) else None
    return Seat(
        seat,
        name,
        seat in state.seating.joined or not over,
        game.counts[seat],
        bool(facts.opened) if game.ended else seat in game.opened,
        None if secret else game.rack(seat),
        shown.total if shown and not secret else None,
        person,
        seat in game.left,
        game.deal.piles.get(seat, ()),
        facts.penalty,
        bool(facts.pairs),
        shown is not None and shown.known,
        tuple(placed.tile for placed in seen.tiles) if seen else (),
    )


def _fouls(state: State) -> tuple[Foul, ...]:
    """Only those that the referee is sure of."""
    seen = state.look.seen
    return seen.verdict.fouls if state.phase in (Phase.FOUL, Phase.PUT_BACK) and seen and seen.sure else ()

"""Keeps the record up with the game, whether or not people press.

Turns that plainly ended are recorded as the table comes to rest, and taken back if that proves wrong. A
press settles all that came before it. Nothing that is only inferred costs anyone a tile.
"""

from collections.abc import Sequence
from dataclasses import replace

from device.referee.events import NotSeen
from device.referee.following import meanings
from device.referee.following import trail as trails
from device.referee.following.accounts import Account, Unpressed
from device.referee.following.moves import Move
from device.referee.intents import Button, Press, RefereeHold
from device.referee.phases import last_tile, racks, turn, turn_end, verdicts
from device.referee.presenting import signals
from device.referee.presenting.view import Phase
from device.referee.state import State, move_on, note, say
from device.referee.state_parts import Purpose, Whose
from scoring import Outcome
from scoring.record.facts import PlayedOn, TileCorrected, TurnEnded, TurnOutcome
from scoring.record.layout import by_id, faces, mended, without
from scoring.record.undo import taking_back
from scoring.turn.judge import judge_in_play
from scoring.words.message import Message
from vision.verdict.assessment import Assessment, Reach, Rest

MOST_OPEN_TURNS = 8  # unpressed turns that stay open to second thoughts
OUTLASTING_SECONDS = 0.9  # chosen: after a press, by which the presser's own arm has mostly gone
REPEAT_SECONDS = 3.0  # after a turn, in which its player's presses are all the same press


def button(state: State, pushed: Button) -> State:
    """Asked who laid some tiles, that player presses. The referee's hold takes the likeliest answer."""
    whose, found = state.turn.whose, state.look.seen
    match pushed:
        case Press(seat) if whose and found and seat in whose.seats and not state.device.shared_button:
            tile = min(whose.tiles)
            accounts = [one for one in whose.accounts if meanings.owners(one, found.table).get(tile) == seat]
            return _choose(state, accounts, found, "verdict")
        case RefereeHold() if whose and found:
            return _settle(state, whose.accounts, found, "verdict")
    return turn.button(state, pushed)


def rested(state: State, rest: Rest) -> State:
    found = rest.assessment
    if (whose := state.turn.whose) and state.look.seen and faces(found.table) != faces(state.table_now):
        state = _settle(state, whose.accounts, state.look.seen, "verdict")  # they have played on, unbothered
    if not state.in_play or state.paused:
        return state
    trail = state.trail
    unanswered = state.turn.claim is not None and state.look.recheck_at is not None
    if unanswered:  # the look that was put off will sort out what came before the press and what after
        state = state.having(replace(state.look, recheck_at=state.now))
    if found.obstructed or state.turn.whose or unanswered:
        return state.having(trails.with_waiting(trail, rest.reaches, found.table))
    told = trails.news(trail, state.record, found.table, rest.reaches, rest.at)
    if not turn.awaits_confirmation(state):
        trail = meanings.with_unconfirmed(trail, state.record)
    state = state.having(replace(trails.extended(trail, state.record, told), table=found.table))
    if state.judging or state.turn.claim or state.phase is Phase.PUT_BACK or not found.sure:
        return state
    state = _record(state, trails.plain_turns(state.trail), found, announce=True)
    if state.in_play and len(state.trail.recorded) > MOST_OPEN_TURNS:
        state = state.having(trails.as_recorded(state.trail, state.record))
    return state


def before_time_out(state: State) -> State | None:
    """The state that follows if the turn was over but for its press, or else None."""
    if (account := trails.finished(state.trail, state.record)) is None:
        return None
    if len(account.closed) > len(state.trail.recorded):
        return _record(state, account.closed, None, announce=True)
    now = replace(state.turn, timed_out=True, finished=True, claim=None, pressed_at=state.now)
    return turn.look(state.having(now), "verdict", pressed=True)


def not_seen(state: State, answer: NotSeen, purpose: Purpose) -> State:
    claim = state.turn.claim
    if answer.busy or claim is None or claim.seat in (None, state.record.to_play):
        return verdicts.not_seen(state, answer, purpose)
    if not claim.insisted:
        return _flash(state)
    while state.in_play and state.record.to_play != claim.seat:
        state = turn_end.pass_unseen(state, pressed=False)
    return turn_end.pass_unseen(state) if state.in_play else state


def seen(state: State, found: Assessment, reaches: Sequence[Reach], purpose: Purpose) -> State:
    game, claim = state.record, state.turn.claim
    trail, at = state.trail, state.turn.pressed_at or state.now
    presser = game.to_play if claim is None or claim.seat is None else claim.seat
    if claim and claim.seat in (None, game.to_play) and found.obstructed and purpose != "overrule":
        # Who did what is worked out once the table shows, in case the next player does not wait for that.
        return verdicts.seen(state.having(trails.with_waiting(trail, reaches, found.table)), found, purpose)
    if claim:
        trail = replace(trail, unconfirmed=None) if claim.insisted else meanings.with_unconfirmed(trail, game)
    told = trails.news(trail, game, found.table, reaches, state.now)
    if claim and (parted := meanings.parted_at_press(trail, game, told, claim.seat, at)):
        trail = trails.extended(trail, game, parted[:1])
        if any(move.touched for move in parted[1].moves):
            found = _judged(state, replace(found, table=trail.table, doubts=()))
            # Those moves are taken for the next player's, but the presser may not have been done.
            trail = trails.perhaps_opened(trail, presser)
        ended = seen(state.having(replace(trail, table=found.table)), found, (), purpose)
        return (
            ended.having(trails.extended(ended.trail, ended.record, parted[1:])) if ended.in_play else ended
        )
    head_start = any(_may_be_a_head_start(move, at, presser in game.opened) for move in told[0].moves)
    if claim and head_start and found.verdict.outcome is Outcome.PLAYED:
        trail = trails.perhaps_opened(trail, game.after(presser))
    state = state.having(replace(trails.extended(trail, game, told), table=found.table))
    if claim is None or purpose == "refresh":
        return verdicts.seen(state, found, purpose)
    if claim.queried:
        return _settle(state, [claim.queried], found, purpose)
    meant = meanings.read_press(state.trail, game, claim.seat, at)
    if not meant.ends_turn:
        return _flash(state)
    accounts = meanings.kindest(state.trail, game, meant.ends_turn)
    best = accounts[0]
    if claim.seat not in (None, game.to_play) and not claim.insisted:
        skipped = best.closed[len(state.trail.recorded) :]
        if (
            meant.belated
            and meant.belated[0].cost < best.cost
            and all(one.legal for one in meant.belated[0].closed)
        ):
            state = _record(state.having(replace(state.turn, claim=None)), meant.belated[0].closed, found)
            return _flash(state.having(replace(state.turn, claim=claim))) if state.in_play else state
        no_sign = skipped and not (best.begun or any(one.seen for one in skipped))
        if no_sign or (meant.mistaken and meant.mistaken[0].cost < best.cost):
            return _flash(state)
    if (illegal := [one for one in best.closed if not one.legal]) and purpose != "overrule":
        question = Message(
            "follow.looks_illegal", name=game.name(illegal[0].seat), presser=game.name(best.seat)
        )
        return _ask(state.having(replace(state.turn, claim=replace(claim, queried=best))), found, question)
    return _choose(state, accounts, found, purpose)


def _may_be_a_head_start(move: Move, pressed_at: float, has_laid: bool) -> bool:
    """Whether a move that is taken for the presser's may be the next player's.

    Two arms can pass for one, most of all before the presser has laid a tile and so shown a side.
    """
    outlasting = move.ended > pressed_at + OUTLASTING_SECONDS and not has_laid
    return bool(move.touched) and (outlasting or (move.began > pressed_at and move.bearing is not None))


def _flash(state: State) -> State:
    """Shows whose turn the referee takes it to be. A second press then says otherwise."""
    claim, turns = state.turn.claim, state.record.turns
    seat = claim and claim.seat
    repeated = (
        turns
        and turns[-1].seat == seat
        and turns[-1].pressed
        and state.now - state.turn.began < REPEAT_SECONDS
    )
    flashed = (seat, state.now) if isinstance(seat, int) and not repeated else None
    now = replace(state.turn, claim=None, pressed_at=None, flashed=flashed)
    return turn.point_to_player(state.having(now, replace(state.trail, unconfirmed=flashed)))


def _ask(state: State, found: Assessment, question: str) -> State:
    state = state.having(replace(state.look, seen=found, trouble=question))
    return verdicts.unsure(state, (question,), "verdict", wait=False)


def _choose(state: State, accounts: Sequence[Account], found: Assessment, purpose: Purpose) -> State:
    """Takes the likeliest account of a press, unless another gives its tiles to someone else."""
    dispute = meanings.disputed(accounts, found.table)
    if dispute is None or purpose == "overrule" or state.device.shared_button:
        return _settle(state, accounts, found, purpose)
    tiles, seats = dispute
    laid = [placed.tile for placed in by_id(found.table).values() if placed.id in tiles]
    names = [state.record.name(seat) for seat in sorted(seats)]
    state = state.having(replace(state.turn, whose=Whose(tiles, seats, tuple(accounts))))
    return _ask(state, found, Message("follow.whose", tiles=laid, names=names))


def _settle(state: State, accounts: Sequence[Account], found: Assessment, purpose: Purpose) -> State:
    """Records the turns before the presser's, and goes on to the verdict on that one."""
    best, now, before = accounts[0], replace(state.turn, claim=None, whose=None), state.record
    state = _record(state.having(now), best.closed, found)
    if not state.in_play:
        return state
    trail = replace(state.trail, accounts=tuple(accounts))
    state = state.having(
        trail if all(one.legal for one in best.closed) else trails.as_recorded(trail, state.record)
    )
    if state.record is not before:
        state = state.having(replace(state.turn, pressed_at=now.pressed_at, calls_out=now.calls_out))
    # The camera weighed the table as another player's turn, so unless it is clear and legal it looks again.
    if state.record is not before or state.look.seen is found:
        found = _judged(state, found)
        if found.verdict.fouls or not found.sure:
            return turn.look(state, purpose if purpose == "overrule" else "verdict")
    return verdicts.seen(state, found, purpose)


def _judged(state: State, found: Assessment) -> Assessment:
    """The same table, as the turn of the player who is now to play."""
    game = state.record
    rules, opened = game.rules_for(game.to_play), game.to_play in game.opened
    verdict = judge_in_play(faces(verdicts.before(game, found)), faces(found.table), rules, opened=opened)
    return replace(found, verdict=verdict)


def _record(
    state: State, turns: tuple[Unpressed, ...], found: Assessment | None, *, announce: bool = False
) -> State:
    """Makes the record's unpressed turns since the last press these."""
    trail = state.trail
    if turns == trail.recorded:
        return state
    pairs = enumerate(zip(turns, trail.recorded, strict=False))
    same = next((at for at, (one, other) in pairs if one != other), min(len(turns), len(trail.recorded)))
    for _ in trail.recorded[same:]:
        state = note(state, *taking_back(state.record))
    revisions = tuple(TileCorrected(one.id, one.tile) for one in found.revisions) if found else ()
    in_doubt = False
    for unpressed in turns[same:]:
        state, revisions = note(state, _ending(state, unpressed, revisions)), ()
        if in_doubt := last_tile.is_in_doubt(state):
            state = note(state, PlayedOn(asking=True))
        if state.record.ended:
            return racks.end_game(state)
    state = move_on(state).having(replace(trail, recorded=turns))
    if in_doubt:
        return last_tile.ask(state)
    return say(state, signals.whose_turn(state.record.to_play)) if announce else state


def _ending(state: State, unpressed: Unpressed, revisions: tuple[TileCorrected, ...]) -> TurnEnded:
    """Its tiles have the faces that they were last seen with, and one that is gone again was never laid."""
    game, lying = state.record, by_id(state.table_now)
    table = mended(
        without(unpressed.table, unpressed.tiles - lying.keys()), {at: one.tile for at, one in lying.items()}
    )
    played = bool(unpressed.tiles & lying.keys())
    at = round(unpressed.at - state.game_began, 2)
    return TurnEnded(
        unpressed.seat,
        TurnOutcome.PLAYED if played else TurnOutcome.DREW,
        table,
        drawn=0 if played else min(game.rules.draw_after_no_play, game.pool),
        seconds=round(max(0.0, at - (game.turns[-1].at if game.turns else 0.0)), 1),
        revisions=revisions,
        pressed=False,
        at=at,
    )

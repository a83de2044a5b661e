"""The answer to a press, a discard or the clock: accepted, foul or unsure, or "it is not your turn".

The search has been told of it already. Nothing that is only inferred costs anyone a penalty.
"""

from collections.abc import Callable
from dataclasses import replace

from device.referee import turn_clock
from device.referee.anchors import in_step, tell
from device.referee.following.beam import Ranked
from device.referee.following.closing import as_ended, is_excused, loose_tiles, table_of, verdict_of
from device.referee.following.evidence import Called
from device.referee.following.hypothesis import Hypothesis
from device.referee.following.sides import is_at_work
from device.referee.phases import doubts, indicator, racks, turn, turn_end
from device.referee.phases.turn_end import PLAIN, Known, leading, record
from device.referee.presenting import signals
from device.referee.presenting.headline import turned_words
from device.referee.presenting.put_back import PutBack, put_back
from device.referee.presenting.view import Phase
from device.referee.state import State, move_on, note, notify, phase_of, say
from device.referee.state_parts import Claim, Purpose
from scoring import FoulKind, Outcome, Verdict
from scoring.record.facts import Fouled, LeftOver, Queried
from scoring.record.game import Game
from scoring.record.layout import Layout, by_id, lies_alone, mended, without
from scoring.record.undo import taking_back
from scoring.words.message import Message, sentences
from vision.verdict.assessment import Assessment

# Chosen, as how long people will wait and how sure they expect a referee to be.
STILL_SECONDS = 3.0  # for which a tile that starts a pile could be the first of a meld
EXCUSING = 0.05  # the chance of a neighbour's arm at which no foul is called
POSSIBLE = 0.01  # the chance at which a player may have opened after all


def has_discarded(state: State) -> bool:
    """Whether a discard has plainly ended the open turn, and has had no answer.

    A tile that starts a pile may be the first of a meld, and a player who has fouled may be about to lay
    again. Only a table that stays still tells.
    """
    search, one = state.search, leading(state.search).hypothesis
    if one.ending:
        return state.record.rules.discards
    seat, discard = one.turn.seat, None if one.turn.accepted else one.turn.discard
    if not discard or search.chance(lambda it: (it.turn.seat, it.turn.discard) == (seat, discard)) < PLAIN:
        return False
    verdict, on_a_pile = verdict_of(search.anchor, one), seat in one.deal.spots
    costly = (verdict.fouls and not on_a_pile) or (state.record.fouls and not verdict.played)
    return state.seconds >= one.turn.since + STILL_SECONDS * (3 if costly else not on_a_pile)


def answer(state: State, found: Assessment | None, purpose: Purpose) -> State:
    """With no `found`, the camera is out."""
    claim, earlier = state.turn.claim, state.record
    lead = _claimed(state, claim)
    if not _is_open(lead.hypothesis, claim):
        return _already_over(state, lead, found, claim)
    if claim and not claim.press.firm and not _has_a_sign(state, lead):
        return turn.flash(state)
    now, state = state.turn, record(state, lead, found)
    if not state.in_play:
        return state
    if (state.record.to_play, len(state.record.turns)) != (earlier.to_play, len(earlier.turns)):
        state = state.having(replace(state.turn, claim=claim, calls_out=now.calls_out))
    verdict = verdict_of(state.search.anchor, lead.hypothesis)
    if found is None:
        return _accept(state.having(replace(state.look, picture=None, hints=())), lead, None)
    suspect, game = verdict.fouls or not found.sure, state.record
    another_table, another_seat = game.table != earlier.table, game.to_play != earlier.to_play
    if (suspect and (another_table or another_seat)) or (another_table and not verdict.played):
        return turn.look(state, "verdict")  # the camera weighed it as another's turn
    if suspect and purpose != "recheck" and (wait := _still_to_come(state, lead.hypothesis)) > 0:
        return turn.look(state, "verdict", after=wait)
    return _judged(state, lead, found, verdict, purpose)


def _claimed(state: State, claim: Claim | None) -> Ranked:
    """The likeliest hypothesis, but a foul that was pressed for is not let off because somebody reaches."""
    lead = leading(state.search)
    if state.search.best.hypothesis.ending and verdict_of(state.search.anchor, lead.hypothesis).fouls:
        return state.search.best  # what would be a foul is more likely a rack
    last = lead.history.turn
    if not (claim and last and last.at == claim.press.at):
        return lead
    own = next((one for one in state.search.ranked if _is_open(one.hypothesis, claim)), lead)
    if not lead.hypothesis.turn.handled:
        return own if last.fouls or state.record.fouls or claim.press.by_clock else lead
    anchor = state.search.anchor
    fouled = state.search.chance(lambda one: _is_open(one, claim) and verdict_of(anchor, one).fouls)
    return own if fouled > 1 - PLAIN else lead


def _is_open(one: Hypothesis, claim: Claim | None) -> bool:
    """Whether the claim is for this hypothesis's open turn."""
    if one.ending or one.turn.accepted:
        return False
    return one.turn.pressed == claim.press.at if claim else one.turn.discard is not None


def _has_a_sign(state: State, lead: Ranked) -> bool:
    """Of a press out of turn: whether anything else says that the turns before it are over."""
    turn, skipped = (
        lead.hypothesis.turn,
        lead.history.turns()[len(state.record.turns) - state.search.anchor.turns :],
    )
    seen = turn.handled or turn.drew or turn.discard is not None or turn.table.key != turn.start.key
    return seen or any(one.noticed for one in skipped)


def _already_over(state: State, lead: Ranked, found: Assessment | None, claim: Claim | None) -> State:
    """The next player has not waited, or the game is over; or else the press was a slip."""
    game, calls_out, over = state.record, state.turn.calls_out, lead.hypothesis.ending is not None
    own = claim is None or any(one.at == claim.press.at for one in lead.history.turns())
    if not (own or over):
        return turn.flash(state)
    lit = own and lead.history.turn is not None and lead.history.turn.seat == game.to_play
    state = record(state, lead, found, _known(state) if lit else None)
    state = state.having(replace(state.turn, claim=None))
    if (
        claim
        and claim.press.seat is not None
        and not own
        and found
        and racks.is_wanted_of(state, claim.press.seat)
    ):
        return racks.query(state, claim.press.seat, found)
    if not state.in_play:
        return state
    return _accepted(state, calls_out) if lit else turn.point_to_player(doubts.no_longer_unsure(state))


def _still_to_come(state: State, one: Hypothesis) -> float:
    """Seconds for which more of the turn may yet show: the picture is late, or the player pressed early."""
    turn, habits = one.turn, one.habits
    if turn.moved is None or turn.pressed is None or turn.by_clock:
        return 0.0
    until = turn.pressed + habits.longest_lag
    if (arm := state.search.last_arm) and (
        worked := max(turn.moved, arm.ended * is_at_work(arm))
    ) > turn.pressed:
        until = max(until, min(worked + 2 * doubts.RECHECK_SECONDS, turn.pressed + doubts.BUSY_SECONDS))
    return round(until - state.seconds, 2)


def _judged(state: State, lead: Ranked, found: Assessment, verdict: Verdict, purpose: Purpose) -> State:
    game, one, claim = state.record, lead.hypothesis, state.turn.claim
    found = replace(found, table=table_of(state.search.anchor, one).rows, verdict=verdict)
    unended = game.rules.discards and not one.turn.discard and not (game.rules.shows_hand and verdict.played)
    if unended and claim and not claim.insisted:
        state = doubts.no_longer_unsure(state).having(
            replace(state.turn, claim=None, flashed=(game.to_play, state.now))
        )
        return say(state, signals.REFUSED.at(game.to_play).saying(Message("deal.discard_first")))
    state = state.having(replace(state.look, seen=found, trouble="", hints=(*verdict.hints, *found.hints)))
    if not found.sure:
        reasons = tuple(doubt.message for doubt in found.doubts)
        return doubts.unsure(state, reasons, purpose, wait=found.obstructed or claim is None)
    if state.phase is Phase.PUT_BACK and (verdict.fouls or verdict.played):
        return _not_back_yet(state, found)
    if not verdict.fouls:
        return _accept(state, lead, found)
    why = verdict.fouls[0].message
    if one.turn.caught_up:
        return doubts.question(state, Message("play.foul_unseen", why=why))
    if indicator.wanted(state) and game.rules.turned_tile == "indicator":  # any tile may be the wild one
        return doubts.question(state, turned_words(game.rules))
    if _may_undo_an_inference(game, found) or (game.rules.discards and loose_tiles(one)):
        return doubts.question(state, why)
    anchor, seat = state.search.anchor, game.to_play

    def is_next_players(other: Hypothesis) -> bool:
        """Whether the press was for a legal turn, and what is wrong has been done since."""
        last = other.histories[0].turn
        return bool(claim and last and last.at == claim.press.at and not last.fouls and other.turn.handled)

    def chance(that: Callable[[Hypothesis], bool]) -> float:
        rivals = state.search.chance(
            lambda other: _is_open(other, claim) or is_next_players(other) or other.ending
        )
        return state.search.chance(lambda other: _is_open(other, claim) and that(other)) / rivals

    def is_legal(other: Hypothesis) -> bool:
        return not verdict_of(anchor, other).fouls

    # Whoever was said to hold fewer tiles than were dealt has laid some, which the record gave to another.
    has_laid = anchor.counts[seat] < game.rules.tiles_dealt and seat not in game.owners.values()
    if seat not in one.opened and (
        (has_laid and is_legal(one._replace(opened=frozenset({seat}))))
        or chance(lambda other: seat in other.opened and is_legal(other)) > POSSIBLE
    ):
        return doubts.question(state, Message("follow.opened", name=game.name(seat), why=why))
    if chance(lambda other: not (is_legal(other) or is_excused(other, verdict))) < 1 - EXCUSING:
        return doubts.put_right(state, why)
    return state if state.phase is Phase.FOUL and claim is None else _foul(state, found)


def _may_undo_an_inference(game: Game, found: Assessment) -> bool:
    """Whoever takes back a turn that was pointed out, or that nobody pressed for, is not accused of it."""
    turns, lying = game.turns[-len(game.order) :], by_id(found.table).keys()
    inferred = (turn.played for turn in turns if turn.played and not (turn.pressed or turn.discarding))
    kinds = {foul.kind for foul in found.verdict.fouls}
    if kinds.isdisjoint({FoulKind.TILE_REMOVED, FoulKind.JOKER_MISUSED}):
        return False
    return any(turn.pointed_out for turn in turns) or any(lying.isdisjoint(by_id((it,))) for it in inferred)


def _known(state: State, *, overruled: bool = False) -> Known:
    now = state.turn
    seconds = round(now.clock.spent(state.now), 1)
    return Known(seconds, now.timed_out and not now.finished, overruled, state.look.picture)


def _accept(state: State, lead: Ranked, found: Assessment | None) -> State:
    now, seat, before = state.turn, lead.hypothesis.turn.seat, state.followed
    owed = turn_end.owed_for_no_play(state.record)
    state = tell(state, Called(seat, accepted=True, owed=owed))
    one = lead.hypothesis
    lead = lead._replace(
        hypothesis=one._replace(turn=one.turn._replace(accepted=True, called=False, owed=owed))
    )
    state = record(state, lead, found, _known(state))
    turns = state.record.turns
    if len(turns) > 1 and turns[-1].untouched_time_out and turns[-2].untouched_time_out and state.in_play:
        state = note(state, *taking_back(state.record))
        state = notify(
            move_on(note(state, *taking_back(state.record))), "table", Message("play.two_time_outs")
        )
        return turn.pause(state, Message("play.nobody_plays"))
    if now.finished and state.in_play and not turns[-1].failed:  # any draw is made, so only the lights change
        return say(state, signals.whose_turn(state.record.to_play))
    state = in_step(replace(state, followed=before)) if state.record.rules.strict_presses else state
    return _accepted(state, now.calls_out)


def _accepted(state: State, calls_out: bool) -> State:
    if not state.in_play:
        return state
    state, seat = turn_end.with_news(state), state.record.turns[-1].seat
    if calls_out and state.record.may_be_out(seat):
        return turn.go_out(say(state, signals.ACCEPTED.at(seat)), seat)
    return say(state, turn_end.verdict_signal(state))


def overrule(state: State, found: Assessment | None) -> State:
    """The lit seat's turn ends with the table as it lies, on a person's word."""
    game, anchor = state.record, state.search.anchor
    own = (one.hypothesis for one in state.search.ranked if one.hypothesis.turn.seat == game.to_play)
    one = next((one for one in own if not one.ending), state.search.best.hypothesis)
    one = one._replace(turn=one.turn._replace(seat=game.to_play, table=state.search.scene))
    table, known = table_of(anchor, one).rows, _known(state, overruled=True)
    lying = by_id(table).values()
    # To overrule a new tile that lies all alone is to say that it is nobody's play.
    strays = [row[0] for row in table if row[0].id not in by_id(game.table) and lies_alone(row[0], lying)]
    if strays and not game.rules.shows_hand:
        state, table = note(state, LeftOver(tuple(strays))), without(table, [tile.id for tile in strays])
    # To overrule a foul is to say that it was none. To overrule a doubt leaves an earlier foul standing.
    waived = state.phase is Phase.FOUL or bool(verdict_of(anchor, one).fouls)
    owed = turn_end.owed_for_no_play(replace(game, fouls=()) if waived else game)
    ended = as_ended(anchor, one)._replace(
        table=table, fouls=(), owed=owed * state.device.has_camera, noticed=True
    )
    state = turn_end.end_turn(state, ended._replace(laid=0), known, turn_end.revisions_of(found))
    if state.record.ended:
        return racks.end_game(say(state, signals.ACCEPTED.at(game.to_play)))
    return _accepted(in_step(move_on(state)), state.turn.calls_out)


def unless_nothing_is_laid(state: State, found: Assessment) -> State:
    """ "I am out", said with no press, ends no turn in which nothing was laid."""
    claim = state.turn.claim
    if not (claim and claim.only_if_laid) or len(by_id(found.table)) > len(by_id(state.record.table)):
        return state
    state = state.having(replace(state.turn, claim=None, calls_out=False))
    return say(state, signals.REFUSED.at(state.record.to_play).saying(Message("play.out_needs_a_tile")))


def as_last_seen(state: State) -> Assessment:
    scene = state.search.scene
    return Assessment(scene.rows, Verdict(Outcome.DREW), lone=scene.lone)


def show(state: State, found: Assessment, *, again: bool) -> State:
    """Only brings the page up to date."""
    one = leading(state.search).hypothesis
    if not one.ending and one.turn.seat == state.record.to_play:
        one = one._replace(turn=one.turn._replace(table=state.search.scene))
        found = replace(found, verdict=verdict_of(state.search.anchor, one))
    state = state.having(replace(state.look, seen=found, trouble="" if again else state.look.trouble))
    return doubts.recheck_soon(state) if again else state


def _foul(state: State, found: Assessment) -> State:
    seat, fouls, first = state.record.to_play, found.verdict.fouls, not state.record.fouls
    timed_out = state.turn.timed_out and not state.record.rules.discards  # there, a time-out only sounds
    state = tell(state, Called(seat, foul=True))
    state = note(state, Fouled(seat, fouls, found.table, found.missing, timed_out, state.look.picture))
    now = replace(state.turn, calls_out=False, claim=None, timed_out=timed_out)
    state, words = (
        replace(state, phase=phase_of(state.record), turn=now),
        Message("play.foul", why=fouls[0].message),
    )
    if timed_out:
        signal = signals.PUT_BACK.saying(sentences(words, Message("play.put_back")))
        return say(doubts.recheck_soon(state, afresh=True), signal.at(seat))
    return say(turn_clock.grant_grace(state) if first else state, signals.FOUL.at(seat).saying(words))


def _not_back_yet(state: State, found: Assessment) -> State:
    seat, steps = state.record.to_play, way_back(state.record, found).steps
    state = tell(state, Called(seat, foul=True)).having(replace(state.turn, claim=None))
    state = doubts.recheck_soon(note(state, Queried(seat, steps, state.look.picture)), afresh=True)
    return say(state, signals.PUT_BACK.at(seat).saying(sentences(Message("play.not_yet"), *steps[:1])))


def way_back(game: Game, found: Assessment) -> PutBack:
    return put_back(before(game, found), found.table, game.rules)


def before(game: Game, found: Assessment) -> Layout:
    """The last accepted table, as this look has revised it."""
    return mended(game.table, {revision.id: revision.tile for revision in found.revisions})

"""Keeps the search and the record in step: the search is told whatever the record gains from anyone else."""

from dataclasses import replace

from device.referee.following.beam import begin, follow
from device.referee.following.evidence import Anchor, Evidence, Retracted
from device.referee.following.habits import MOST_SEATS, Habits
from device.referee.state import State
from scoring.record import facts
from scoring.record.game import Game

# Those that say who is to play, what lies on the table or what a rack holds.
_OVERRULING = (
    *(facts.TurnEnded, facts.Undone, facts.Ended, facts.PlayedOn, facts.RackShown, facts.Turned, facts.Left),
    *(facts.TileCorrected, facts.CountStated, facts.OpeningStated, facts.TilesGiven, facts.HandPriced),
    facts.LeftOver,
)


def tell(state: State, evidence: Evidence) -> State:
    return replace(state, following=follow(state.search, evidence))


def own_doing(state: State) -> State:
    """The record's latest facts came from the search, or need not reach it."""
    return replace(state, followed=len(state.record.facts))


def in_step(state: State) -> State:
    game, following = state.game, state.following
    if game is None:
        return replace(state, following=None) if following else state
    at = state.now - state.game_began
    if following is None:
        return own_doing(replace(state, following=begin(anchor_of(game, at, state.device.has_camera))))
    if not (new := game.facts[state.followed :]):
        return state
    if (
        new == (facts.Undone((following.anchor.fact,)),)
        and following.unanchored
        and _is_correction(game, new)
    ):
        return own_doing(tell(state, Retracted()))
    anchor = anchor_of(game, at, state.device.has_camera)
    if not any(isinstance(fact, _OVERRULING) for fact in new) and anchor.rules == following.anchor.rules:
        return own_doing(state)
    undone = (game.facts[at] for fact in new if isinstance(fact, facts.Undone) for at in fact.numbers)
    afresh = any(isinstance(fact, facts.TurnEnded) for fact in (*new, *undone))
    counted = any(isinstance(fact, facts.CountStated) for fact in new)
    return own_doing(tell(state, replace(anchor, afresh=afresh, counted=counted, fact=state.followed)))


def _is_correction(game: Game, new: tuple[facts.Fact, ...]) -> bool:
    undone = new[0]
    return isinstance(undone, facts.Undone) and isinstance(game.facts[undone.numbers[0]], facts.Correction)


def anchor_of(game: Game, at: float, has_camera: bool, habits: Habits | None = None) -> Anchor:
    counts = [game.counts.get(seat, 0) for seat in range(MOST_SEATS)]
    counts[game.to_play] += (
        len(game.tally.counted_out) - game.tally.counted_drawn
    )  # the turn is counted whole
    return Anchor(
        round(at, 2),
        game.playing,
        tuple(map(game.rules_for, game.playing)),
        game.to_play,
        len(game.turns),
        game.table,
        game.opened,
        tuple(counts),
        game.pool,
        game.deal,
        has_camera,
        blind=game.out_of_sight,
        over=game.ended is not None,
        out=game.ended.out if game.ended else None,
        shown=tuple(seat for seat, rack in game.racks.items() if rack.known),
        typed=tuple((seat, rack.tiles or ()) for seat, rack in game.racks.items() if _is_typed(game, rack)),
        ignored=(*game.left_over, *(tile for rack in game.racks.values() for tile in rack.in_view or ())),
        habits=habits,
    )


def _is_typed(game: Game, rack: facts.RackShown) -> bool:
    """A leaver's, or any before the end, is secret and so is kept out of the evidence, which reports hold."""
    typed = bool(rack.total) or len(rack.in_view or ()) < len(rack.tiles or ())
    return typed and game.ended is not None and rack.seat not in game.left


def habits_so_far(state: State) -> Habits | None:
    """Sides and habits belong to the evening, and so go on to the next game."""
    if state.following is None:
        return None
    habits, last = state.following.best.hypothesis.habits, state.following.best.history.turn
    return habits._replace(watched=habits.watched + (last.at if last else 0))

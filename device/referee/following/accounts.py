"""Every plausible way to share the moves since the last press out among the players' turns.

An account says which turns have ended without a press, and what the player after them has done so far. Each
new move extends each account in every way that it can, and the likeliest few are kept: a beam search.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, partial
from typing import NamedTuple

from device.referee.following import costs
from device.referee.following.habits import Draw, Habits, Sign
from device.referee.following.moves import NO_TILES, Move
from device.referee.following.sides import fit, learn_sides
from scoring import Foul, Outcome, Verdict
from scoring.record.game import Game
from scoring.record.layout import Layout, by_id, faces, mended, without
from scoring.turn.judge import judge_in_play

BEAM_WIDTH = 24
BEAM_DEPTH = 12.0  # an account that costs this much more than the best is dropped


@dataclass(frozen=True, slots=True)
class Unpressed:
    """A turn that ended without a press. Two are the same if they give the same tiles to the same seat."""

    seat: int
    tiles: frozenset[int]
    legal: bool = True
    table: Layout = field(default=(), compare=False)
    at: float = field(default=0.0, compare=False)
    seen: bool = field(default=False, compare=False)  # whether any move of it was


class Wait(NamedTuple):
    """For the player's next move or press."""

    since: float = 0.0  # when anyone was last seen to play
    turns: int = 1  # that have begun since
    paid: float = 0.0  # of the account's cost, for its having lasted so long


@dataclass(frozen=True, slots=True)
class Account:
    """Two are the same if what follows cannot tell them apart. All but `closed` is of the open turn."""

    seat: int
    opened: frozenset[int]
    closed: tuple[Unpressed, ...] = ()
    handled: bool = False  # the player has changed the table
    drew: Sign = "nothing"
    pressed: bool = False  # the player has, and got a foul or a doubt
    meddled: bool = False  # another's arm has done more than disturb a tile
    strays: frozenset[int] = NO_TILES  # ids in the rows that another's arm has changed
    built_on: frozenset[int] = NO_TILES  # lone strays that the player has since made a row with
    owing: tuple[int, int] | None = None  # the seat last told to draw, and how many are still to be seen
    cost: float = field(default=0.0, compare=False)
    start: Layout = field(default=(), compare=False)  # the table as the turn found it
    began: float = field(default=0.0, compare=False)
    last_idle: float = field(default=-math.inf, compare=False)  # when a reach that changed nothing last ended
    last_move: float = field(default=0.0, compare=False)
    bearings: tuple[float, ...] = field(default=(), compare=False)  # of the player's own arm
    first_arms: tuple[tuple[int, float], ...] = field(default=(), compare=False)  # by seats new to laying
    idle: tuple[Sign, ...] = field(default=(), compare=False)
    draw: Draw | None = field(default=None, compare=False)  # the player's own
    wait: Wait = field(default=Wait(), compare=False)
    thought: float | None = field(default=None, compare=False)  # seconds before the first move, where known
    late_draw: Draw | None = field(default=None, compare=False)  # the one that was owed

    @property
    def begun(self) -> bool:
        return self.handled or self.drew != "nothing"

    def paying(self, cost: float) -> "Account":
        return replace(self, cost=self.cost + cost)


class Accountant:
    """Extends accounts by the rules of one game, and by what has been learned of its table."""

    def __init__(self, game: Game, habits: Habits, *, may_close: bool) -> None:
        self._game = game
        self._sides = cache(partial(learn_sides, game))
        self._placed = {turn.seat for turn in game.turns if turn.played and turn.bearings}
        self._habits = habits
        self._draw = cache(habits.as_draw)
        self._drawing_fit = cache(habits.drawing_fit)
        self._most_closed = 2 * len(game.playing) - 1 if may_close else 0
        # The tables are kept with each verdict, so that no other table is given their ids.
        self._verdicts: dict[tuple[int, int, int, bool], tuple[Verdict, Layout, Layout]] = {}

    def after_move(self, accounts: Iterable[Account], table: Layout, move: Move) -> tuple[Account, ...]:
        """`table` is as it lay before the move."""
        lone = _lone(table)
        turns = (later for account in accounts for later in self.with_turns_ended(account, table, move.began))
        return likeliest(after for account in turns for after in self._roles(account, move, lone))

    def with_turns_ended(self, account: Account, table: Layout, at: float) -> Iterator[Account]:
        """The account as it is, and with one turn after another ended unpressed, for under two rounds."""
        yield account
        limit = account.cost - account.wait.paid + BEAM_DEPTH
        for _ in range(self._most_closed):
            if account.cost - account.wait.paid > limit:
                return
            account = self._ended(account, table, at)
            yield account

    def outcome(self, account: Account, table: Layout) -> Outcome:
        """Of the open turn, if it left this table."""
        return self._verdict(account, table).outcome

    def _verdict(self, account: Account, table: Layout) -> Verdict:
        seat, opened = account.seat, account.seat in account.opened
        key = id(account.start), id(table), seat, opened
        if key not in self._verdicts:
            start = mended(account.start, {tile: placed.tile for tile, placed in by_id(table).items()})
            rules = self._game.rules_for(seat)
            verdict = judge_in_play(faces(start), faces(table), rules, opened=opened)
            self._verdicts[key] = verdict, account.start, table
        return self._verdicts[key][0]

    def _is_own_foul(self, account: Account, table: Layout) -> bool:
        fouls = self._verdict(account, table).fouls
        return bool(fouls) and not account.strays & at_fault(table, fouls)

    def pressed(self, account: Account, table: Layout, at: float) -> Account:
        """If the player of the open turn pressed for this table. To press again costs nothing."""
        if account.pressed:
            return account
        return replace(self._stirred(account, at, at), pressed=True).paying(
            self._cost_of_press(account, table)
        )

    def handed_on(self, account: Account, table: Layout, at: float) -> Account:
        """The next turn, after one that was `pressed` for. All that the press cost has been paid."""
        after = self._ended(replace(account, last_move=at), table, at)
        closed = (*account.closed, replace(after.closed[-1], at=at, seen=True))
        owes = account.drew == "nothing" and not closed[-1].tiles
        owing = (account.seat, 1) if owes else None
        return replace(after, closed=closed, cost=account.cost, owing=owing, began=at, wait=Wait(at))

    def waiting(self, account: Account, at: float) -> Account:
        """If the player has not moved since."""
        wait = account.wait
        cost = self._habits.pace.cost_of_lasting(at - wait.since, wait.turns)
        return replace(account, cost=account.cost + cost - wait.paid, wait=wait._replace(paid=cost))

    def _stirred(self, account: Account, began: float, ended: float) -> Account:
        """If the player moves now."""
        wait, seconds = account.wait, began - account.wait.since
        cost = account.cost + self._habits.pace.cost_of_ending(seconds, wait.turns) - wait.paid
        thought = seconds if wait.turns == 1 else account.thought
        return replace(account, cost=cost, wait=Wait(max(ended, wait.since), 0), thought=thought)

    def _cost_of_press(self, account: Account, table: Layout) -> float:
        outcome = self.outcome(account, table)
        if outcome is Outcome.PLAYED or (outcome is Outcome.FOUL and account.handled):
            return costs.TURN + costs.FOUL * self._is_own_foul(account, table)
        unseen = self._unseen_draw(account)
        return costs.TURN + min(unseen, costs.LATE_DRAW) + costs.TIDYING * account.handled

    def _ended(self, account: Account, table: Layout, at: float) -> Account:
        outcome = self.outcome(account, table) if account.handled else Outcome.DREW
        tiles, opened, legal = (
            NO_TILES,
            account.opened,
            outcome is not Outcome.FOUL or not (account.meddled or self._is_own_foul(account, table)),
        )
        if outcome is Outcome.DREW:
            cost = costs.FORGOT_DRAW + self._unseen_draw(account) + costs.TIDYING * account.handled
            table = table if account.handled else account.start
        else:
            was = by_id(account.start).keys()
            table = without(table, (_lone(table) & account.strays) - was)
            tiles = frozenset(by_id(table).keys() - was)
            opened = opened | {account.seat} if tiles else opened
            cost = costs.FORGOT_PLAY + costs.UNNOTICED_FOUL * (not legal)
        cost += costs.HASTY_TURN * (at - account.began < costs.HASTY_SECONDS)
        ended = account.last_move if account.begun else min(at, account.began + costs.HASTY_SECONDS)
        turn = Unpressed(account.seat, tiles, legal, table, ended, account.begun)
        return Account(
            self._game.after(account.seat),
            opened,
            (*account.closed, turn),
            strays=account.strays,
            cost=account.cost + costs.TURN + self._habits.forgetting + cost,
            start=table,
            began=ended,
            last_idle=account.last_idle,
            first_arms=account.first_arms,
            idle=account.idle,
            wait=account.wait._replace(turns=account.wait.turns + 1),
            late_draw=account.late_draw,
        )

    def _unseen_draw(self, account: Account) -> float:
        return (
            self._draw(account.seat, "nothing", None)
            if account.drew == "nothing" and self._game.pool
            else 0.0
        )

    def _roles(self, account: Account, move: Move, lone: frozenset[int]) -> Iterator[Account]:
        """The account once for each thing that the move may have been.

        `lone` are the tiles that lay by themselves. A player who makes a row of one answers for that row.
        """
        seat, seats = account.seat, self._game.playing
        sides = self._sides(account.first_arms)
        fits = {other: fit(sides, other, move.bearing, move.blur) for other in seats}
        own = fits.get(seat, 1.0)
        others = sum(likely for other, likely in fits.items() if other != seat) / max(1, len(seats) - 1)
        bearings = account.bearings if move.bearing is None else (*account.bearings, move.bearing)
        stirred, waiting = self._stirred(account, move.began, move.ended), self.waiting(account, move.began)
        has_laid = sum(map(len, move.table)) > sum(map(len, account.start)) + len(account.strays)
        if move.touched:
            cost = costs.ANOTHER_MOVE * account.handled - math.log(own)
            cost += costs.LAYS_AND_DRAWS * (has_laid and account.drew != "nothing")
            built_on = (account.built_on | (account.strays & lone)) - _lone(move.table)
            first = account.first_arms
            if move.bearing is not None and seat not in self._placed and seat not in dict(first):
                first = (*first, (seat, move.bearing))
            yield replace(
                stirred.paying(cost),
                handled=True,
                last_move=move.ended,
                bearings=bearings,
                first_arms=first,
                strays=(account.strays | account.built_on) - built_on,
                built_on=built_on,
            )
            # By anyone in drawing, or by an arm that cannot yet be told from the player's.
            anyones = move.at_pool or (move.bearing is not None and seat not in self._placed)
            knocked_over = move.slight and anyones
            if others > own or knocked_over:  # only an arm's side puts a change down to someone else
                slight = move.slight or move.touched <= account.strays
                cost = (
                    waiting.cost
                    + (costs.STRAY if slight else costs.MEDDLING)
                    - math.log(max(others, own * knocked_over))
                )
                yield replace(
                    waiting,
                    cost=cost,
                    strays=account.strays | move.touched,
                    meddled=account.meddled or not slight,
                )
            return
        sign: Sign = "pool" if move.at_pool else "arm"
        draw = Draw(seat, sign, move.hand, move.bearing)
        again = move.began - account.last_idle < costs.SAME_ERRAND_SECONDS
        cost = self._habits.fidget * (not again) + self._habits.as_idle(sign) - math.log((own + others) / 2)
        idle = account.idle if again else (*account.idle, sign)
        yield replace(waiting.paying(cost), last_idle=move.ended, idle=idle)

        def as_draw_by(drawer: int) -> float:
            likely = self._drawing_fit(drawer, move.bearing, fits.get(drawer, 1.0))
            return self._draw(drawer, sign, move.hand) - math.log(likely)

        if account.drew == "nothing" and self._game.pool:
            # An arm that may be the last player's, still to draw, teaches nothing of this seat's side.
            yield replace(
                stirred.paying(as_draw_by(seat) + costs.LAYS_AND_DRAWS * (has_laid and account.handled)),
                drew=sign,
                draw=draw,
                last_idle=move.ended,
                last_move=move.ended,
                bearings=account.bearings if account.owing else bearings,
            )
        if account.owing:
            last, owed = account.owing
            tardy = account.late_draw is not None or move.began - account.began > costs.TARDY_SECONDS
            yield replace(
                waiting.paying(as_draw_by(last) + costs.TARDY_DRAW * tardy),
                owing=(last, owed - 1) if owed > 1 else None,
                last_idle=move.ended,
                late_draw=replace(draw, seat=last),
            )


def _lone(table: Layout) -> frozenset[int]:
    return frozenset(row[0].id for row in table if len(row) == 1)


def at_fault(table: Layout, fouls: Sequence[Foul]) -> set[int]:
    """The ids of the tiles in the rows that the fouls point at, or in all rows if one points nowhere."""
    rows = {foul.row for foul in fouls}
    return {placed.id for at, row in enumerate(table) if at in rows or None in rows for placed in row}


def likeliest(accounts: Iterable[Account]) -> tuple[Account, ...]:
    """The best first. Of those that are the same, the cheapest stands for all."""
    ranked = sorted(accounts, key=lambda account: account.cost)
    near = (account for account in ranked if account.cost < ranked[0].cost + BEAM_DEPTH)
    return tuple(dict.fromkeys(near))[:BEAM_WIDTH]


def share(some: Iterable[Account], among: Sequence[Account]) -> float:
    """The chance that one of these is the true account."""
    least = min(account.cost for account in among)
    return sum(math.exp(least - one.cost) for one in some) / sum(math.exp(least - one.cost) for one in among)

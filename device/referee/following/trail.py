"""What has been seen since the last press, and what follows from it at a rest or at the next press."""

from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass, field, replace

from device.referee.following import costs
from device.referee.following.accounts import Account, Accountant, Unpressed, likeliest, share
from device.referee.following.habits import Draw, Habits
from device.referee.following.moves import Move, moves_between
from device.referee.following.sides import Sides, fit, learn_sides, same_arm
from scoring import Outcome
from scoring.record.game import Game
from scoring.record.layout import Layout, by_id
from vision.verdict.assessment import Reach

PLAIN = 0.9  # the chance at which the referee acts on an account without asking
EXCUSING = 0.1  # the chance of innocence at which nobody is penalised
CLEARLY = 4.0  # times as likely an arm must be the next player's, if the presser's own has not been seen
FINISHED = 0.3  # the chance at which a turn is not timed out; if it was not over, a draw goes unasked for


@dataclass(frozen=True, slots=True)
class Trail:
    accounts: tuple[Account, ...] = ()  # the likeliest first
    table: Layout = ()  # as it was last seen clearly
    since: float = 0.0  # a reach that began before this was the last turn's
    recorded: tuple[Unpressed, ...] = ()  # the turns that the record has taken from the accounts so far
    waiting: tuple[Reach, ...] = ()  # reported while part of the table was hidden
    drawn: int = 0  # likewise
    sides: Sides = field(default_factory=dict)
    habits: Habits = field(default_factory=Habits)


def begin(game: Game, since: float, habits: Habits, owing: tuple[int, int] | None = None) -> Trail:
    account = Account(game.to_play, game.opened, owing=owing, start=game.table, began=since)
    return Trail((account,), game.table, since, sides=learn_sides(game), habits=habits)


def accountant(trail: Trail, game: Game) -> Accountant:
    may_close = not (game.rules.strict_presses or game.out_of_sight)
    return Accountant(game, trail.sides, trail.habits, may_close=may_close)


def new_moves(
    trail: Trail, game: Game, table: Layout, reaches: Iterable[Reach], drawn: int, at: float
) -> list[Move]:
    arms = [reach for reach in (*trail.waiting, *reaches) if reach.began >= trail.since]
    return moves_between(trail.table, table, arms, trail.drawn + drawn, at, game.rules)


def extended(trail: Trail, game: Game, moves: Iterable[Move]) -> Trail:
    accounts, table, books = trail.accounts, trail.table, accountant(trail, game)
    for move in moves:
        accounts, table = books.after_move(accounts, table, move), move.table
    return replace(trail, accounts=accounts, table=table, waiting=(), drawn=0)


def as_recorded(trail: Trail, game: Game) -> Trail:
    """The turns that the record holds are no longer in question, as when a person has corrected it."""
    accounts = [account for account in trail.accounts if account.closed == trail.recorded]
    seat, opened = game.to_play, game.opened
    kept = (
        replace(account, closed=(), seat=seat, opened=opened, start=game.table)
        for account in accounts or [Account(seat, opened, handled=True)]
    )
    return replace(trail, accounts=likeliest(kept), recorded=())


def on_record(trail: Trail) -> Account:
    """The likeliest account with the turns that the record holds."""
    return next((one for one in trail.accounts if one.closed == trail.recorded), trail.accounts[0])


def kindest(trail: Trail, game: Game, accounts: Sequence[Account]) -> Sequence[Account]:
    """Of the accounts of a press, those in which the same players laid the same tiles with no foul.

    All of them, if such accounts are too unlikely.
    """
    books, laid = accountant(trail, game), owners(accounts[0], trail.table)
    alike = [one for one in accounts if owners(one, trail.table) == laid]
    fouled = [
        one
        for one in alike
        if books.outcome(one, trail.table) is Outcome.FOUL or not all(turn.legal for turn in one.closed)
    ]
    if share(fouled, alike) >= 1 - EXCUSING:
        return accounts
    return [one for one in accounts if one not in fouled] if share(alike, accounts) >= PLAIN else accounts


def finished(trail: Trail, game: Game) -> Account | None:
    """An account in which the player whose clock has run out is done: has drawn, laid, or been followed."""
    books, count = accountant(trail, game), len(trail.recorded)

    def done(account: Account) -> bool:
        if len(account.closed) != count:
            return len(account.closed) > count and all(turn.legal for turn in account.closed)
        return account.drew != "nothing" or books.outcome(account, trail.table) is Outcome.PLAYED

    accounts = list(filter(done, trail.accounts))
    return (
        accounts[0] if share(accounts, trail.accounts) > FINISHED and not game.rules.strict_presses else None
    )


def by_another(trail: Trail, tiles: Set[int]) -> bool:
    """Whether another's arm may have disturbed any of these."""
    return share((one for one in trail.accounts if one.strays & tiles), trail.accounts) > EXCUSING


def plain_turns(trail: Trail) -> tuple[Unpressed, ...]:
    """The legal turns that have plainly ended. Those that are recorded stay, unless they plainly have not."""
    accounts, best = trail.accounts, trail.accounts[0].closed

    def chance(turns: tuple[Unpressed, ...]) -> float:
        return share((one for one in accounts if one.closed[: len(turns)] == turns), accounts)

    count = 0
    while count < len(best) and best[count].legal and chance(best[: count + 1]) >= PLAIN:
        count += 1
    kept = trail.recorded[:count] == best[:count] and chance(trail.recorded) > 1 - PLAIN
    return trail.recorded if kept else best[:count]


def after_the_press(trail: Trail, moves: Sequence[Move], seat: int, pressed_at: float, game: Game) -> int:
    """How many of the last moves are those of a next player who did not wait for the verdict."""
    following, own = game.after(seat), trail.accounts[0].bearings[-1:]
    for at, move in enumerate(moves):
        theirs, mine = (fit(trail.sides, one, move.bearing, move.blur) for one in (following, seat))
        nearer = theirs > CLEARLY * mine and not any(same_arm(move.bearing, bearing) for bearing in own)
        nearer |= bool(own) and theirs >= mine and not same_arm(move.bearing, own[0])
        idle = not any(later.touched for later in moves[at:])
        if move.bearing is not None and move.began > pressed_at and (nearer or idle):
            return len(moves) - at
        own = own if move.bearing is None or not move.touched else (move.bearing,)
    return 0


@dataclass(frozen=True, slots=True)
class Meanings:
    """What a press may mean, each as accounts with the likeliest first."""

    ends_turn: tuple[Account, ...]  # the open turn is the presser's
    belated: tuple[Account, ...]  # the presser's turn is the last that closed, and the next has begun
    mistaken: tuple[Account, ...]  # the open turn is another's, and goes on


def read_press(trail: Trail, game: Game, seat: int | None, at: float) -> Meanings:
    """A shared button, for `None`, is pressed by whoever has just had a turn."""
    books, table = accountant(trail, game), trail.table
    own = (
        replace(ended, pressed=True).paying(books.cost_of_press(ended, table, at))
        for account in trail.accounts
        for ended in books.with_turns_ended(account, table, at)
        if seat in (None, ended.seat)
    )
    others = [account for account in trail.accounts if seat not in (None, account.seat)]
    belated = (one for one in others if one.begun and one.closed and one.closed[-1].seat == seat)
    slip = (
        costs.REPEATED_PRESS
        if game.turns and game.turns[-1].seat == seat and game.turns[-1].pressed
        else costs.WRONG_BUTTON
    )
    return Meanings(
        likeliest(own),
        likeliest(one.paying(costs.TURN + costs.LATE_PRESS) for one in belated),
        likeliest(one.paying(costs.TURN * one.begun + slip + trail.habits.forgetting) for one in others),
    )


def owners(account: Account, table: Layout) -> dict[int, int]:
    """By id, the seat that laid each of the tiles that are new since the last press."""
    laid = dict.fromkeys(by_id(table).keys() - by_id(account.start).keys(), account.seat)
    return laid | {tile: turn.seat for turn in account.closed for tile in turn.tiles}


def disputed(accounts: Sequence[Account], table: Layout) -> tuple[frozenset[int], frozenset[int]] | None:
    """Tiles that could be either player's, and the seats that could have laid them."""
    laid = [owners(account, table) for account in accounts]
    if share((one for one, own in zip(accounts, laid, strict=True) if own == laid[0]), accounts) >= PLAIN:
        return None
    rival = next(own for own in laid if own != laid[0])
    differing = [tile for tile in laid[0] if rival.get(tile, laid[0][tile]) != laid[0][tile]]
    tiles = frozenset(
        tile for tile in differing if all(own.get(tile) == own.get(differing[0]) for own in laid)
    )
    if not tiles:
        return None
    by_seat: dict[int | None, list[Account]] = {}
    for account, own in zip(accounts, laid, strict=True):
        by_seat.setdefault(own.get(differing[0]), []).append(account)
    likely = {
        seat for seat, some in by_seat.items() if seat is not None and share(some, accounts) > 1 - PLAIN
    }
    return tiles, frozenset({*likely, laid[0][differing[0]], rival[differing[0]]})


def learned(habits: Habits, account: Account, players: int, drew: bool) -> Habits:
    """With what the account of a press shows. `drew` says whether the pressed turn drew."""
    if account.late_draw:
        habits = habits.with_late_draw(account.late_draw)
    if drew:
        habits = habits.with_draw(Draw(account.seat, account.drew, account.hand))
    closed = len(account.closed)  # of which a whole round is too uncertain to learn from
    fidgets, turns = habits.fidgets + account.fidgets, habits.turns + closed + 1
    return replace(habits, fidgets=fidgets, unpressed=habits.unpressed + closed % players, turns=turns)

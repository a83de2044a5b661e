"""What has been seen since the last press, and what follows from it at a rest or a time-out."""

from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass, field, replace
from itertools import chain

from device.referee.following.accounts import Account, Accountant, Unpressed, Wait, likeliest, share
from device.referee.following.habits import Draw, Habits
from device.referee.following.moves import Telling, tellings
from scoring import Outcome
from scoring.record.game import Game
from scoring.record.layout import Layout, faces
from vision.verdict.assessment import Reach

PLAIN = 0.9  # the chance at which the referee acts on an account without asking
EXCUSING = 0.1  # the chance of innocence at which nobody is penalised
POSSIBLE = 0.003  # the chance at which a player may have opened after all
MOST_WAITING = 32  # reaches that are kept while the table cannot be seen
FINISHED = 0.3  # the chance at which a turn is not timed out; if it was not over, a draw goes unasked for


@dataclass(frozen=True, slots=True)
class Guesses:
    """Where the record may be wrong, since it took the likeliest account of each press."""

    lost_rounds: float = 0.0  # how many are to be expected, each of which leaves every count one short
    opened: frozenset[int] = frozenset()  # seats that may have opened with tiles that were given to another


@dataclass(frozen=True, slots=True)
class Trail:
    accounts: tuple[Account, ...] = ()  # the likeliest first
    table: Layout = ()  # as it was last seen clearly
    since: float = 0.0  # a reach that began before this was the last turn's
    recorded: tuple[Unpressed, ...] = ()  # the turns that the record has taken from the accounts so far
    waiting: tuple[Reach, ...] = ()  # reported while part of the table was hidden
    unconfirmed: tuple[int, float] | None = None  # a seat that pressed and only got a flash, and when
    habits: Habits = field(default_factory=Habits)
    guesses: Guesses = field(default_factory=Guesses)


def begin(game: Game, since: float, last: Trail, owing: tuple[int, int] | None = None) -> Trail:
    """With all that the last trail had learned."""
    account = Account(game.to_play, game.opened, owing=owing, start=game.table, began=since, wait=Wait(since))
    guesses = last.guesses if game.turns else Guesses()
    return Trail((account,), game.table, since, habits=last.habits, guesses=guesses)


def accountant(trail: Trail, game: Game) -> Accountant:
    may_close = not (game.rules.strict_presses or game.out_of_sight)
    return Accountant(game, trail.habits, may_close=may_close)


def news(trail: Trail, game: Game, table: Layout, reaches: Iterable[Reach], at: float) -> list[Telling]:
    """The ways in which these arms may have made this table of the last one."""
    arms = [reach for reach in (*trail.waiting, *reaches) if reach.began >= trail.since]
    return tellings(trail.table, table, arms, at, game.rules)


def extended(trail: Trail, game: Game, told: Iterable[Telling]) -> Trail:
    """The tellings must all end with the same table."""
    books, found, table = accountant(trail, game), list[Account](), trail.table
    for telling in told:
        accounts, table = trail.accounts, trail.table
        for move in telling.moves:
            accounts, table = books.after_move(accounts, table, move), move.table
        found += (account.paying(telling.cost) for account in accounts)
    return replace(trail, accounts=likeliest(found), table=table, waiting=())


def as_recorded(trail: Trail, game: Game) -> Trail:
    """The turns that the record holds are no longer in question, as when a person has corrected it."""
    accounts = [account for account in trail.accounts if account.closed == trail.recorded]
    seat, opened = game.to_play, game.opened
    kept = (
        replace(account, closed=(), seat=seat, opened=opened, start=game.table)
        for account in accounts or [Account(seat, opened, handled=True)]
    )
    return replace(trail, accounts=likeliest(kept), recorded=())


def resumed(trail: Trail, at: float) -> Trail:
    """Nobody took a turn in the time for which the game was paused."""
    return replace(
        trail, accounts=tuple(replace(one, wait=one.wait._replace(since=at)) for one in trail.accounts)
    )


def perhaps_opened(trail: Trail, seat: int) -> Trail:
    return replace(trail, guesses=replace(trail.guesses, opened=trail.guesses.opened | {seat}))


def with_waiting(trail: Trail, reaches: Sequence[Reach], table: Layout) -> Trail:
    """Part of this table is hidden. What shows of it still tells which tiles these arms had laid."""
    last = [replace(reach, left=tuple(chain(*faces(table)))) for reach in reaches[-1:]]
    return replace(trail, waiting=(*trail.waiting, *reaches[:-1], *last)[-MOST_WAITING:])


def on_record(trail: Trail) -> Account:
    """The likeliest account with the turns that the record holds."""
    return next((one for one in trail.accounts if one.closed == trail.recorded), trail.accounts[0])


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


def learned(trail: Trail, players: int, drew: bool) -> Trail:
    """With what the accounts of a press show. `drew` says whether the pressed turn drew."""
    account, accounts, habits = on_record(trail), trail.accounts, trail.habits
    if account.late_draw:
        habits = habits.with_late_draw(account.late_draw)
    if drew:
        habits = habits.with_draw(account.draw or Draw(account.seat))
    closed = len(account.closed)
    habits = replace(
        habits.with_idle(account.idle),
        pace=habits.pace if account.thought is None else habits.pace.with_wait(account.thought),
        unpressed=habits.unpressed + closed % players,  # a whole round is too uncertain to learn from
        turns=habits.turns + closed + 1,
    )
    lost = share((one for one in accounts if len(one.closed) >= closed + players), accounts)
    openers = {
        seat
        for one in accounts
        if (closed or habits.unpressed) and share([one], accounts) > POSSIBLE
        for seat in (one.opened - account.opened) | ({one.seat} if one.handled > account.handled else set())
    }
    guesses = Guesses(trail.guesses.lost_rounds + lost, trail.guesses.opened | openers)
    return replace(trail, habits=habits, guesses=guesses)

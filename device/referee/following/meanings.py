"""What a press means: whose turn it ends, which moves came before it, and whose tiles are whose."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from device.referee.following import costs
from device.referee.following.accounts import Account, likeliest, share
from device.referee.following.moves import Telling
from device.referee.following.trail import EXCUSING, PLAIN, Trail, accountant, extended
from scoring import Outcome
from scoring.record.game import Game
from scoring.record.layout import Layout, by_id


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
        books.pressed(ended, table, at)
        for account in trail.accounts
        for ended in books.with_turns_ended(account, table, at)
        if seat in (None, ended.seat)
    )
    others = [books.waiting(one, at) for one in trail.accounts if seat not in (None, one.seat)]
    belated = (one for one in others if one.begun and one.closed and one.closed[-1].seat == seat)
    slip = (
        costs.REPEATED_PRESS
        if game.turns and game.turns[-1].seat == seat and game.turns[-1].pressed
        else costs.WRONG_BUTTON + math.log(len(game.playing) - 1)
    )

    def going_on(account: Account) -> float:
        half_done = account.handled and not account.pressed and books.outcome(account, table) is Outcome.FOUL
        return costs.TURN * account.begun + costs.HALF_DONE * half_done

    return Meanings(
        likeliest(own),
        likeliest(one.paying(costs.TURN + costs.LATE_PRESS) for one in belated),
        likeliest(one.paying(going_on(one) + slip + trail.habits.forgetting) for one in others),
    )


def with_unconfirmed(trail: Trail, game: Game) -> Trail:
    """A press that only got a flash was a slip, or else it ended a turn and its player missed the flash."""
    if trail.unconfirmed is None:
        return trail
    (seat, at), books = trail.unconfirmed, accountant(trail, game)
    meant = read_press(trail, game, seat, at)
    legal = (one for one in meant.ends_turn if books.outcome(one, trail.table) is not Outcome.FOUL)
    ended = (books.handed_on(one, trail.table, at).paying(costs.UNCONFIRMED) for one in legal)
    accounts = likeliest((*meant.mistaken, *meant.belated, *ended))
    return replace(trail, accounts=accounts or trail.accounts, unconfirmed=None)


def parted_at_press(
    trail: Trail, game: Game, told: Sequence[Telling], seat: int | None, at: float
) -> tuple[Telling, Telling] | None:
    """The presser's moves and the later ones, if the likeliest is that the next player did not wait."""
    ways: list[tuple[float, Telling, Telling]] = []
    for telling in told:
        moves = telling.moves
        first = max(
            (n + 1 for n, move in enumerate(moves) if move.began <= at or move.bearing is None), default=0
        )
        last = max((n + 1 for n, move in enumerate(moves) if move.touched), default=0)
        for cut in range(first, max(first, last) + 1):
            late = sum(
                bool(move.touched) for move in moves[first:cut] if move.began > at + costs.UNDER_WAY_SECONDS
            )
            ways.append(
                (telling.cost + costs.AFTER_THE_PRESS * late, Telling(moves[:cut]), Telling(moves[cut:]))
            )
    if not any(later.moves for _, _, later in ways):
        return None
    _, own, later = min(ways, key=lambda way: way[0] + _cost_if_parted(trail, game, way[1], way[2], seat, at))
    return (own, later) if later.moves else None


def _cost_if_parted(
    trail: Trail, game: Game, own: Telling, later: Telling, seat: int | None, at: float
) -> float:
    """Nobody is given a foul for a table that was only pieced together."""
    trail, books = extended(trail, game, [own]), accountant(trail, game)
    accounts = read_press(trail, game, seat, at).ends_turn
    if any(move.touched for move in later.moves):
        accounts = tuple(one for one in accounts if books.outcome(one, trail.table) is not Outcome.FOUL)
    if not accounts:
        return float("inf")
    following = replace(trail, accounts=(books.handed_on(accounts[0], trail.table, at),))
    return min(one.cost + costs.TURN * one.begun for one in extended(following, game, [later]).accounts)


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

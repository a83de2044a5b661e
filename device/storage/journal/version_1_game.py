"""A game of format 1 in today's facts, with the counts, openings and scores that it had.

Format 1 corrected a count by a change, stored every ending, and undid "the last step". Each of its facts
becomes one of today's. Where today's counting then differs, statements at the end make up for it.
"""

from collections.abc import Callable, Sequence
from itertools import takewhile
from typing import Any

from device.storage.journal import codec
from scoring.record import facts
from scoring.record.facts import Ended, Fact, Player, RackShown, Started, TurnEnded, TurnOutcome
from scoring.record.fold import extend, fold
from scoring.record.game import Game

Stored = dict[str, Any]
_PLAYED_ON = {"version": 1, "fact": "played_on"}  # stands where an ending was undone


def carried_over(stored: Sequence[Stored], person: Callable[[str], str | None]) -> Game:
    """`person` gives the id for a name. A seat is whoever it was last called, since they got its score."""
    names = {player["seat"]: player["name"] for player in stored[0]["players"]}
    names |= {fact["seat"]: fact["name"] for fact in stored if fact["fact"] == "renamed"}
    people = {seat: person(name) for seat, name in names.items()}
    stored, standing = _numbered_undos(stored)
    new: list[Fact] = []
    for fact in stored:
        match fact["fact"]:
            case "started":
                fact = fact | {
                    "players": [each | {"person": people[each["seat"]]} for each in fact["players"]]
                }
            case "renamed":
                new.append(facts.Seated(Player(fact["seat"], fact["name"], people[fact["seat"]])))
                continue
            case "count_corrected":
                fact = fact | {"fact": "count_stated", "count": 0}  # until it has been counted, below
        new.append(codec.fact_from_json(fact))
    old = _OldCounting([new[at] for at in standing])
    for at in standing:
        if isinstance(statement := new[at], facts.CountStated):
            old.set(statement.seat, old.counts[statement.seat] + stored[at]["change"])
            new[at] = facts.CountStated(statement.seat, old.counts[statement.seat])
        else:
            old.add(statement)
    return _agreeing(fold(new), old)


def _numbered_undos(stored: Sequence[Stored]) -> tuple[list[Stored], list[int]]:
    """The facts, with each undo naming what it took back; and the places of those that stand."""
    kept: list[Stored] = []
    standing: list[int] = []
    for number, fact in enumerate(stored):
        if fact["fact"] != "undone":
            kept.append(fact)
            standing.append(number)
            continue
        steps = [0, 0, *(at for at in standing if kept[at]["fact"] in ("turn_ended", "ended", "rack_shown"))]
        last, gone = steps[-1], []
        if kept[last]["fact"] == "ended":
            kept[last] = _PLAYED_ON
        elif kept[last]["fact"] == "rack_shown":
            gone = [last]
        elif last:
            fouls = (at for at in standing if at > steps[-2] and kept[at]["fact"] == "fouled")
            gone = [last, *fouls, *(at for at in standing if at > last and kept[at] is _PLAYED_ON)]
        standing = [at for at in standing if at not in gone]
        kept.append(fact | {"numbers": gone})
    return kept, standing


def _agreeing(game: Game, old: "_OldCounting") -> Game:
    if game.ended and not old.ended and all(old.counts.values()):
        game = extend(game, facts.PlayedOn())
    out = old.ended.out if old.ended else None
    # The falls first, so that the pool has the tiles for the rises.
    for seat in sorted(old.counts, key=lambda seat: old.counts[seat] - game.tally.counts.racks[seat]):
        if game.counts != old.counts or (game.ended and game.ended.out) != out:
            count = old.counts[seat] if seat == out or not old.ended else max(1, old.counts[seat])
            if game.tally.counts.racks[seat] != count:
                game = extend(game, facts.CountStated(seat, count))
    return extend(
        game, *(facts.OpeningStated(seat, seat in old.opened) for seat in sorted(game.opened ^ old.opened))
    )


class _OldCounting:
    """Racks and openings as release 0.1.0 counted them, faults included. It must never be improved."""

    def __init__(self, standing: Sequence[Fact]) -> None:
        started = standing[0]
        if not isinstance(started, Started):
            raise ValueError("a game's first fact is its start")
        self.rules = started.rules
        self.counts = {player.seat: self.rules.tiles_dealt for player in started.players}
        self.opened: set[int] = set()
        self.ended: Ended | None = None
        self._lying: list[int] = []
        self._turns: list[TurnEnded] = []
        self._laid_early: set[int] = set()
        self._is_tile: dict[int, bool] = {}
        self._given: dict[int, int] = {}
        for fact in standing:
            if isinstance(fact, facts.TilesGiven):
                self._given |= dict.fromkeys(fact.ids, fact.seat)
            for mend in fact.revisions if isinstance(fact, TurnEnded) else [fact]:
                if isinstance(mend, facts.TileCorrected):
                    self._is_tile[mend.id] = mend.tile is not None

    @property
    def _pool(self) -> int:
        return self.rules.tile_count - len(self._lying) - sum(self.counts.values())

    def set(self, seat: int, count: int) -> None:
        self.counts[seat] = max(0, count)
        while self._pool < 0 and any(self.counts.values()):
            fullest = max(self.counts, key=lambda at: (at != seat and self.counts[at] > 1, self.counts[at]))
            self.counts[fullest] -= 1

    def add(self, fact: Fact) -> None:
        match fact:
            case TurnEnded():
                self._turn(fact)
            case Ended():
                self.ended = fact
                if fact.out is not None:
                    self.set(fact.out, 0)
                    self.opened.add(fact.out)
            case facts.PlayedOn():
                for seat, count in self.counts.items():
                    self.set(seat, max(1, count))
            case RackShown(seat, tiles) if tiles is not None:
                self.set(seat, len(tiles))

    def _turn(self, fact: TurnEnded) -> None:
        ids = (placed.id for row in fact.table for placed in row if self._is_tile.get(placed.id, True))
        before, self._lying = self._lying, list(dict.fromkeys(ids))
        new = [tile for tile in self._lying if tile not in before]
        seen = fact.outcome in (TurnOutcome.PLAYED, TurnOutcome.DREW)
        for tile in new:
            if (owner := self._given.get(tile, fact.seat if seen else None)) is not None:
                self.opened.add(owner)
                self.counts[owner] = max(0, self.counts[owner] - 1)
                self._laid_early |= {owner} if seen else set()
        if fact.outcome is TurnOutcome.CAUGHT_UP:
            unseen = takewhile(lambda turn: turn.outcome is TurnOutcome.UNSEEN, reversed(self._turns))
            self.opened |= {fact.seat, *(turn.seat for turn in unseen)}
        self.set(fact.seat, self.counts[fact.seat] + sum(tile not in self._lying for tile in before))
        owed = fact.drawn
        if fact.seat in self._laid_early:
            owed = 0
        elif fact.outcome is TurnOutcome.PLAYED:
            owed = self.rules.draw_after_no_play if new else 0
        self._laid_early.discard(fact.seat)
        self.counts[fact.seat] += max(0, min(owed, self._pool))
        self._turns.append(fact)

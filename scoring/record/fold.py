"""From facts to the game: undo first, then corrections, then the counting."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import chain, takewhile

from scoring.record.facts import (
    Abandoned,
    CountCorrected,
    Ended,
    Fact,
    Fouled,
    LeftOver,
    Pardoned,
    Player,
    RackShown,
    Renamed,
    Started,
    TileCorrected,
    TilesGiven,
    TurnEnded,
    TurnOutcome,
    Undone,
)
from scoring.record.game import Game, Turn
from scoring.record.layout import Layout, Placed
from scoring.scores.sheets import score_in_play
from scoring.tiles import Tile


@dataclass(frozen=True, slots=True)
class _PlayedOn:
    """Stands where an ending was undone, so that the same counts do not end the game again at once."""


def fold(facts: Sequence[Fact]) -> Game:
    if not facts or not isinstance(started := facts[0], Started):
        raise ValueError("a game's first fact is its start")
    standing = _standing(facts)
    tally = _Tally(started, standing)
    for fact in standing:
        tally.add(fact)
    return tally.game(tuple(facts))


def mended(table: Layout, faces: dict[int, Tile | None]) -> Layout:
    """The table with these tiles, by id, given another face or taken away."""
    if not faces:
        return table
    rows = (_mended_row(row, faces) if any(placed.id in faces for placed in row) else row for row in table)
    return tuple(row for row in rows if row)


def _mended_row(row: Iterable[Placed], faces: dict[int, Tile | None]) -> tuple[Placed, ...]:
    return tuple(
        replace(placed, tile=face)
        for placed in row
        if (face := faces.get(placed.id, placed.tile)) is not None
    )


def _standing(facts: Sequence[Fact]) -> list[Fact | _PlayedOn]:
    standing: list[Fact | _PlayedOn] = []
    for fact in facts:
        if not isinstance(fact, Undone):
            standing.append(fact)
            continue
        steps = [at for at, past in enumerate(standing) if isinstance(past, TurnEnded | Ended | RackShown)]
        if not steps:
            continue
        if isinstance(standing[steps[-1]], Ended):
            standing[steps[-1]] = _PlayedOn()
            continue
        if isinstance(standing.pop(steps[-1]), TurnEnded):
            # The turn is played afresh, so its fouls go with it, as do those of the turn that followed.
            since = steps[-2] + 1 if len(steps) > 1 else 0
            standing[steps[-1] :] = [
                past for past in standing[steps[-1] :] if not isinstance(past, _PlayedOn)
            ]
            standing[since:] = [past for past in standing[since:] if not isinstance(past, Fouled)]
    return standing


def _next_id(facts: Iterable[Fact]) -> int:
    """Undone turns count too: a correction that names one of their tiles must not catch a later tile."""
    highest = 0
    for fact in facts:
        match fact:
            case TurnEnded():
                tiles: Iterable[Placed] = chain.from_iterable(fact.table)
            case LeftOver():
                tiles = fact.tiles
            case RackShown():
                tiles = fact.in_view or ()
            case _:
                continue
        highest = max([highest, *(placed.id for placed in tiles)])
    return highest + 1


class _Tally:
    def __init__(self, started: Started, standing: Sequence[Fact | _PlayedOn]) -> None:
        self.rules = started.rules
        self.names = {player.seat: player.name for player in started.players}
        seats = sorted(self.names, reverse=self.rules.direction == "anticlockwise")
        first = seats.index(started.first)
        self.order = (*seats[first:], *seats[:first])

        # Corrections reach back, so all are gathered before the first turn is counted.
        self.faces: dict[int, Tile | None] = {}
        self.given: dict[int, int] = {}
        for fact in standing:
            if isinstance(fact, TileCorrected):
                self.faces[fact.id] = fact.tile
            elif isinstance(fact, TurnEnded):
                self.faces |= {revision.id: revision.tile for revision in fact.revisions}
            elif isinstance(fact, TilesGiven):
                self.given |= dict.fromkeys(fact.ids, fact.seat)

        self.turns: list[Turn] = []
        self.lying: dict[int, Placed] = {}
        self.counts = dict.fromkeys(self.names, self.rules.tiles_dealt)
        self.laid = dict.fromkeys(self.names, 0)
        self.opened: set[int] = set()
        self.owners: dict[int, int] = {}
        self.early: dict[int, list[Placed]] = {}  # by seat: tiles laid before the seat's turn came
        self.passes = 0
        self.fouls: list[Fouled] = []
        self.left_over: tuple[Placed, ...] = ()
        self.ended: Ended | None = None
        self.racks: dict[int, RackShown] = {}
        self.in_view: tuple[Placed, ...] | None = None
        self.abandoned = False

    @property
    def pool(self) -> int:
        return self.rules.tile_count - len(self.lying) - sum(self.counts.values())

    def add(self, fact: Fact | _PlayedOn) -> None:
        match fact:
            case TurnEnded():
                self._turn(fact)
            case Fouled():
                self.fouls.append(fact)
            case Pardoned():
                self.fouls.clear()
            case LeftOver():
                self.left_over = fact.tiles
            case CountCorrected():
                self._count(fact.seat, self.counts[fact.seat] + fact.change)
            case Ended():
                self.ended = fact
                if fact.out is not None:
                    self._count(fact.out, 0)
                    self.opened.add(fact.out)
            case _PlayedOn():
                self.passes = 0
                for seat, count in self.counts.items():
                    self._count(seat, max(1, count))
            case RackShown():
                self.racks[fact.seat] = fact
                self.in_view = self.in_view if fact.in_view is None else fact.in_view
                if fact.tiles is not None:
                    self._count(fact.seat, len(fact.tiles))
            case Renamed():
                self.names[fact.seat] = fact.name
            case Abandoned():
                self.abandoned = True

    def _count(self, seat: int, count: int) -> None:
        """The pool makes up the difference. What it lacks, the fullest racks must have been counted with."""
        self.counts[seat] = max(0, count)
        while self.pool < 0 and any(self.counts.values()):
            fullest = max(self.counts, key=lambda at: (at != seat and self.counts[at] > 1, self.counts[at]))
            self.counts[fullest] -= 1

    def _turn(self, fact: TurnEnded) -> None:
        table = mended(fact.table, self.faces)
        before, self.lying = self.lying, {placed.id: placed for row in table for placed in row}
        new = [placed for placed in self.lying.values() if placed.id not in before]
        seen = fact.outcome in (TurnOutcome.PLAYED, TurnOutcome.DREW)
        for placed in new:
            owner = self.given.get(placed.id, fact.seat if seen else None)
            if owner is not None:
                self._lay(placed, owner)
                if seen:
                    self.early.setdefault(owner, []).append(placed)
        for placed in before.values():
            if placed.id not in self.lying:  # only an overrule lets a tile go back to a rack
                self.counts[fact.seat] += 1
                self.laid[fact.seat] = max(0, self.laid[fact.seat] - self.rules.value([placed.tile]))
        if fact.outcome is TurnOutcome.CAUGHT_UP:
            # Any of them may have opened, and must not be called for it later.
            unseen = takewhile(lambda turn: turn.outcome is TurnOutcome.UNSEEN, reversed(self.turns))
            self.opened |= {fact.seat, *(turn.seat for turn in unseen)}
        self._count(fact.seat, self.counts[fact.seat])

        played = tuple(self.early.pop(fact.seat, ()))
        outcome, owed = fact.outcome, fact.drawn
        if played:
            outcome, owed = TurnOutcome.PLAYED if seen else outcome, 0
        elif outcome is TurnOutcome.PLAYED:
            # Its tiles were another's, and this player drew; or were never there, and nobody said to draw.
            outcome, owed = TurnOutcome.DREW, self.rules.draw_after_no_play if new else 0
        passed = outcome is TurnOutcome.DREW and self.pool <= 0
        self.passes = self.passes + 1 if passed else 0
        drawn = max(0, min(owed, self.pool))
        self.counts[fact.seat] += drawn
        self.turns.append(
            Turn(
                seat=fact.seat,
                outcome=outcome,
                table=table,
                played=played,
                drawn=drawn,
                seconds=fact.seconds,
                fouls=tuple(self.fouls),
                timed_out=fact.timed_out,
                overruled=fact.overruled,
                picture=fact.picture,
            )
        )
        self.fouls.clear()

    def _lay(self, placed: Placed, seat: int) -> None:
        self.owners[placed.id] = seat
        self.opened.add(seat)
        self.counts[seat] = max(0, self.counts[seat] - 1)
        self.laid[seat] += self.rules.value([placed.tile])

    def game(self, facts: tuple[Fact, ...]) -> Game:
        table = self.turns[-1].table if self.turns else ()
        game = Game(
            facts=facts,
            rules=self.rules,
            players=tuple(Player(seat, name) for seat, name in sorted(self.names.items())),
            order=self.order,
            turns=tuple(self.turns),
            table=table,
            counts=self.counts,
            pool=max(0, self.pool),
            opened=frozenset(self.opened),
            laid=self.laid,
            owners=self.owners,
            passes=self.passes,
            fouls=tuple(self.fouls),
            left_over=self.left_over,
            next_id=_next_id(facts),
            ended=self.ended,
            racks=self.racks,
            in_view=(*self.lying.values(), *self.left_over) if self.in_view is None else self.in_view,
            sheet=None,
            abandoned=self.abandoned,
        )
        racks = {self.names[seat]: rack for seat in game.seats if (rack := game.rack(seat)) is not None}
        if self.ended is None or self.abandoned or len(racks) < len(self.names):
            return game
        sheet = score_in_play(
            racks,
            self.rules,
            out=None if self.ended.out is None else self.names[self.ended.out],
            laid={self.names[seat]: points for seat, points in self.laid.items()},
            unopened=[name for seat, name in self.names.items() if seat not in self.opened],
        )
        return replace(game, sheet=sheet)

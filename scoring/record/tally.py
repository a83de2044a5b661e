"""Counts the facts that stand, one after another."""

from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import replace
from itertools import takewhile

from scoring.record import facts
from scoring.record.counts import Counts
from scoring.record.deal import Deal, corrected, is_wasteful
from scoring.record.facts import (
    Correction,
    Ended,
    Ending,
    Fact,
    Fouled,
    RackShown,
    Started,
    TurnEnded,
    TurnOutcome,
)
from scoring.record.judging import judge
from scoring.record.layout import Layout, Placed, by_id, faces, mended
from scoring.record.mends import Mends
from scoring.record.people import NO_LIMIT
from scoring.record.table_changes import follow
from scoring.record.told import Told, Unseen
from scoring.record.turn import Turn
from scoring.rules.rule_set import Rules
from scoring.turn.laying import after_opening
from scoring.turn.openings import opening_value
from scoring.turn.verdict import FoulKind


class Tally:
    """Mappings are by seat. A `Game` never changes the tally that it holds: it adds to a copy."""

    def __init__(self, started: Started, mends: Mends) -> None:
        self.rules = started.rules.with_indicator(mends.turned) if mends.turned else started.rules
        self.mends, self.asks = mends, started.asks
        self.players = {player.seat: player for player in started.players}
        seats = sorted(self.players, reverse=self.rules.direction == "anticlockwise")
        first = seats.index(started.first)
        self.order = (*seats[first:], *seats[:first])
        self.turns: list[Turn] = []
        self.counts = Counts(self.rules.tile_count, dict.fromkeys(self.players, self.rules.tiles_dealt))
        self.counts.racks[started.first] += self.rules.starter_extra_tile
        self.counts.in_view = int(self.rules.turned_tile != "none")
        self.deal = Deal()
        self.laid = dict.fromkeys(self.players, 0)
        self.opened: set[int] = set()
        self.owners: dict[int, int] = {}  # by tile id
        self.early: dict[int, tuple[Placed, ...]] = {}  # tiles laid before the seat's turn came
        self.counted_at: dict[int, int] = {}  # how many turns had ended when the count was last stated
        self.counted_out: frozenset[int] = (
            frozenset()
        )  # ids of tiles that a stated count has left out already
        self.counted_drawn = 0  # tiles of this turn's draw that a stated count has in it already
        self.passes = 0
        self.fouls: tuple[Fouled, ...] = ()
        self.unearned = False  # a foul of this turn rested on what has since been put right
        self.ignored: dict[int, Placed] = {}  # by tile id
        self.left: set[int] = set()
        self.leavings: list[
            tuple[int, int]
        ] = []  # since the last turn: the place in the record, and the seat
        self.played_on = False  # since the last turn
        self.asked_if_out: int | None = None  # the number of the play after which, until the next
        self.clock: facts.ClockSet | None = None
        self.ended: Ended | None = None  # by the players' word
        self.racks: dict[int, RackShown] = {}
        self.told, self.unseen = Told(), Unseen()
        self.corrections: dict[int, Correction] = {}  # by place in the record
        self.abandoned = False

    def copy(self) -> "Tally":
        twin = copy(self)
        for name, value in vars(self).items():
            if isinstance(value, dict | list | set | Counts):
                setattr(twin, name, value.copy())
        return twin

    @property
    def table(self) -> Layout:
        return self.turns[-1].table if self.turns else ()

    def rules_for(self, seat: int) -> Rules:
        own = self.players[seat].opening_points
        return self.rules if own is None else self.rules.override(opening_points=own)

    def seconds_for(self, seat: int) -> int | None:
        """A clock set in the game leaves a player's own, unless it stops all or overtakes a longer one."""
        own, usual = self.players[seat].turn_seconds, self.rules.turn_seconds
        if own is None and seat + 1 in dict(self.rules.seat_seconds):
            own = self.rules.seconds_for(seat) or NO_LIMIT
        if own == NO_LIMIT or (self.clock and self.clock.seconds is None):
            return None
        if self.clock and self.clock.seconds and (own is None or (usual and own >= usual)):
            return max(own or 0, self.clock.seconds)
        return own or usual

    def add(self, number: int, fact: Fact) -> None:
        if isinstance(fact, Correction):
            self.corrections[number] = fact
        match fact:
            case TurnEnded():
                self._turn(fact)
            case Fouled():
                self._foul(fact)
            case facts.Pardoned():
                self.fouls = ()
            case facts.LeftOver():
                self.ignored |= {placed.id: placed for placed in fact.tiles}
            case facts.CountStated():
                self._state_count(fact)
            case facts.OpeningStated():
                (self.opened.add if fact.opened else self.opened.discard)(fact.seat)
                self.fouls = tuple(filter(self._is_earned, self.fouls))
                self.told = self.told.stating(facts.Stated(fact.seat, opened=fact.opened))
                self.unseen = replace(self.unseen, presumed_open=self.unseen.presumed_open - {fact.seat})
            case facts.Stated():
                self.told = self.told.stating(fact)
            case facts.Finished():
                self.told = self.told.finishing(fact)
            case facts.Unwatched():
                self.unseen = replace(self.unseen, unwatched=True)
            case Ended():
                if fact.how is Ending.BLOCKED or (
                    fact.how is Ending.CALLED_OUT and self.may_be_out(fact.out)
                ):
                    self.ended = fact
            case facts.PlayedOn():
                self._play_on()
                self.passes, self.played_on = 0, True
                self.asked_if_out = len(self.turns) - 1 if fact.asking else None
                for seat, count in self.counts.racks.items():
                    self.counts.set(seat, max(1, count))
            case RackShown():
                self._rack(fact)
            case facts.Seated(player):
                self.players[player.seat] = player
            case facts.Left(seat):
                self.left.add(seat)
                self.leavings.append((number, seat))
                self.passes = 0
            case facts.ClockSet():
                self.clock = fact
            case facts.Turned():
                self.deal = replace(self.deal, turned=fact)
            case facts.PileSeen(seat, top):
                self.deal = self.deal.with_top(seat, top)
            case facts.TwinShown(seat):
                self.deal = replace(self.deal, twins=self.deal.twins | {seat})
            case facts.HandPriced(seat):
                self.ended, self.deal = Ended(Ending.CALLED_OUT, seat), replace(self.deal, priced=fact)
            case facts.Abandoned():
                self.abandoned = True

    def may_be_out(self, seat: int | None) -> bool:
        """Only by a tile laid in the turn that has just ended, or in one that the camera missed."""
        laid = any(turn.seat == seat and (turn.played or not turn.seen) for turn in self.turns[-1:])
        return laid and seat not in self.left

    def _state_count(self, fact: facts.CountStated) -> None:
        self.counts.set(fact.seat, fact.count)
        self.counted_at[fact.seat], self.asked_if_out = len(self.turns), None
        self.told = self.told.stating(facts.Stated(fact.seat, count=fact.count))
        self.counted_out |= set(fact.pending)
        self.counted_drawn = fact.owed if fact.drawn else self.counted_drawn
        if fact.count and self.ended and self.ended.out == fact.seat:
            self.ended = None

    def _rack(self, fact: RackShown) -> None:
        earlier = self.racks.pop(fact.seat, None)  # so that they stay in the order of showing
        self.racks[fact.seat] = replace(fact, picture=fact.picture or (earlier.picture if earlier else None))

    def _play_on(self) -> None:
        """Whatever was shown for an ending that did not hold is forgotten."""
        self.ended = None
        self.deal = replace(self.deal, priced=None) if self.deal.priced else self.deal
        self.racks = {seat: rack for seat, rack in self.racks.items() if seat in self.left}
        self.told = self.told.only_of(self.left)

    def _foul(self, fact: Fouled) -> None:
        self._ignore_denied(fact.table)
        if not (self.mends.faces or self.mends.given or self.mends.retracted) or self._is_earned(fact):
            self.fouls = (*self.fouls, fact)
        else:
            self.unearned = True

    def _is_earned(self, fact: Fouled) -> bool:
        """Whether it is a foul still, after the corrections. The table does not show a misused discard."""
        table, rules = mended(fact.table, self.mends.faces), self.rules_for(fact.seat)
        again = judge(self.table, table, rules, fact.seat in self.opened)
        return bool(again.fouls) or any(foul.kind is FoulKind.DISCARD_MISUSED for foul in fact.fouls)

    def _ignore_denied(self, table: Layout) -> None:
        if self.mends.denied:
            self.ignored |= {at: placed for at, placed in by_id(table).items() if at in self.mends.denied}

    def _turn(self, fact: TurnEnded) -> None:
        self._play_on()
        self._ignore_denied(fact.table)
        self.leavings, self.played_on = [], False
        self.fouls = tuple(fouled for fouled in self.fouls if fouled.seat == fact.seat)
        change = follow(
            self.table,
            mended(fact.table, self.mends.faces),
            may_take=fact.overruled or self.rules.swap_wild or bool(fact.pointed_out),
        )
        seat, seen = fact.seat, fact.outcome in (TurnOutcome.PLAYED, TurnOutcome.DREW)
        self.owners |= {new: self.owners[old] for old, new in change.renumbered if old in self.owners}
        self.unseen = self.unseen.after_turn(seat, fact.outcome, self.opened)
        discarding = fact.discarding and corrected(
            fact.discarding, self.mends.faces, change.table, self.rules, afresh=self._is_judged_afresh(fact)
        )
        if discarding:
            self.deal = self.deal.after(seat, discarding, self.rules)
            if discarding.opening:
                self.rules = after_opening(faces(self.table), faces(change.table), self.rules)
        # A turn takes one tile and discards one, but a starter with a tile more only discards.
        extra = self.rules.starter_extra_tile and not self.turns and seat == self.order[0]
        self.counts.add(seat, len(change.taken) - extra)
        self.counts.in_view = (
            sum(map(len, change.table)) + self.deal.lying + (self.rules.turned_tile != "none")
        )
        own = self._share_out(change.new, seat if seen else None, seat, change.table)
        for placed in change.taken:
            self.laid[seat] = max(0, self.laid[seat] - self.rules.value([placed.tile]))
        taken_back = self.counted_out - {placed.id for placed in change.new}
        self.counted_out = frozenset()
        self.counts.set(seat, self.counts.racks[seat] + len(taken_back))
        if fact.outcome is TurnOutcome.CAUGHT_UP:
            # Anyone whose turn the camera missed may have opened, and must not be called for it later.
            unseen = takewhile(lambda turn: turn.outcome is TurnOutcome.UNSEEN, reversed(self.turns))
            self.opened |= {seat, *(turn.seat for turn in unseen)}

        early = self.early.pop(seat, ())
        if early and self.fouls and not own:  # a failed turn laid nothing, and keeps its penalty
            self._add_to_last_turn(seat, early, change.table)
            early = ()
        played, outcome, owed = (*early, *own), fact.outcome, fact.drawn
        if self.unearned and not self.fouls and self.asks:  # and so did its penalty
            owed = min(owed, self.rules.draw_after_no_play)
        if played:
            self.asked_if_out = None
            outcome, owed = TurnOutcome.PLAYED if seen else outcome, 0
            if len(own) == len(change.new) and not early:
                self.opened.add(seat)  # the turn is as it was judged
            self._open_if_enough(seat, played, change.table)
        elif outcome is TurnOutcome.PLAYED:  # its tiles were another's, or never there
            outcome, owed = TurnOutcome.DREW, 0 if discarding else self.rules.draw_after_no_play
        self.passes = self.passes + 1 if outcome is TurnOutcome.DREW and not self.counts.pool else 0
        self.counts.add(seat, -min(self.counted_drawn, owed))
        drawn, self.counted_drawn = self.counts.draw(seat, owed), 0
        self.turns.append(
            Turn(
                seat=seat,
                outcome=outcome,
                table=change.table,
                played=played,
                drawn=drawn,
                seconds=fact.seconds,
                fouls=self.fouls,
                timed_out=fact.timed_out,
                overruled=fact.overruled,
                picture=fact.picture,
                pressed=fact.pressed,
                at=fact.at,
                discarding=discarding,
                inferred=fact.inferred,
                pointed_out=fact.pointed_out,
            )
        )
        self.fouls, self.unearned = (), False

    def _is_judged_afresh(self, fact: TurnEnded) -> bool:
        """Whether a person has since changed what the discard's penalty rests on.

        One that was let off although it was wasteful as it was seen rested on an inference, and stays free.
        """
        if not self.asks or fact.discarding is None or fact.discarding.discard is None:
            return False
        if fact.discarding.discard.id in self.mends.said:
            return True
        turned = self.deal.turned.tile if self.deal.turned else None
        changed = turned != self.mends.turned or not self.mends.said.isdisjoint(by_id(fact.table))
        return changed and not is_wasteful(fact.discarding, fact.table, self.rules.with_indicator(turned))

    def _share_out(self, new: Iterable[Placed], usual: int | None, seat: int, table: Layout) -> list[Placed]:
        """Takes each new tile off its owner's rack, and gives those of the seat whose turn it is."""
        own: list[Placed] = []
        late: dict[int, list[Placed]] = {}
        for placed in new:
            given = self.mends.given.get(placed.id)
            if (owner := given.seat if given else usual) is None:
                continue
            self.owners[placed.id] = owner
            self.laid[owner] += self.rules.value([placed.tile])
            self.counts.add(owner, -(placed.id not in self.counted_out))
            if owner == seat:
                own.append(placed)
            elif usual is None or (given and self._came_earlier(given, seat)):
                late.setdefault(owner, []).append(placed)
            else:
                self.early[owner] = (*self.early.get(owner, ()), placed)
                self._open_if_enough(owner, self.early[owner], table)
        for owner, tiles in late.items():
            self._add_to_last_turn(owner, tiles, table)
        return own

    def _came_earlier(self, given: facts.TilesGiven, seat: int) -> bool:
        if not any(turn.seat == given.seat for turn in self.turns[-len(self.order) :]):
            return False
        ahead = (self.order.index(given.seat) - self.order.index(seat)) % len(self.order)
        return 2 * ahead > len(self.order) if given.earlier is None else given.earlier

    def _add_to_last_turn(self, seat: int, tiles: Sequence[Placed], table: Layout) -> None:
        """The seat laid these in its last turn, and so did not draw, unless seen to or as a penalty."""
        at = next((at for at in reversed(range(len(self.turns))) if self.turns[at].seat == seat), None)
        if at is not None:
            turn = self.turns[at]
            drew = any(self.mends.given[placed.id].drew for placed in tiles if placed.id in self.mends.given)
            drawn = turn.drawn if turn.failed or drew else 0
            if self.counted_at.get(seat, 0) <= at:
                self.counts.add(seat, drawn - turn.drawn)
            tiles = (*turn.played, *tiles)
            outcome = TurnOutcome.PLAYED if turn.seen else turn.outcome
            self.turns[at] = replace(turn, outcome=outcome, played=tiles, drawn=drawn)
        self._open_if_enough(seat, tiles, table)

    def _open_if_enough(self, seat: int, tiles: Iterable[Placed], table: Layout) -> None:
        if (
            seat not in self.opened
            and opening_of(tiles, table, self.rules) >= self.rules_for(seat).opening_points
        ):
            self.opened.add(seat)


def opening_of(tiles: Iterable[Placed], table: Layout, rules: Rules) -> int:
    """What these tiles of the table count towards an opening."""
    ids = {placed.id for placed in tiles}
    parts = ([placed.tile for placed in row if placed.id in ids] for row in table)
    return sum(opening_value(part, rules) for part in parts if part)

"""One turn, as people take it."""

from itertools import pairwise

from device.referee.intents import GiveTiles
from device.referee.presenting.view import Phase
from device.simulator.marking.scorecard import Answer, Case
from device.simulator.players.closed_loop.calls import Calls
from device.simulator.players.closed_loop.interruptions import keep_up, neighbour, think
from device.simulator.players.closed_loop.party import PATIENCE, OutOfStep, Party
from device.simulator.players.closed_loop.timing import dawdle, slowness
from device.simulator.players.fingers import REFEREE
from device.simulator.players.fouls import Planted, plant_foul
from device.simulator.players.habits import Trouble
from device.simulator.players.moves import changed, find_play, halfway
from device.simulator.players.truth import Truth, tally
from device.simulator.scene.arms import Arm
from device.simulator.scene.seating import Pool
from scoring import JOKER, FoulKind, Outcome
from scoring.tiles import Table, write_table
from vision.synthetic.chance import pick

AMPLE_POOL = 12  # with fewer tiles left, people count them and nothing slips
_DRAWS_FIRST = 0.7  # the share of draws that are made before the press, and not at its beep
_HEAD_START = (0.1, 0.8)  # seconds from a press to the reach of a next player who does not wait


class Turns:
    """For one game. `keeps` is how many tiles nobody will part with."""

    def __init__(self, party: Party, calls: Calls, keeps: int) -> None:
        self._party, self._calls, self._keeps = party, calls, keeps
        self._begun: tuple[int, Table | None, Arm | None] | None = (
            None  # a turn's number, play and last reach
        )

    def has_begun(self, truth: Truth) -> bool:
        """Whether this turn's player did not wait for the last verdict."""
        return self._begun is not None and self._begun[0] == truth.turns

    def take(self, truth: Truth) -> list[Truth]:
        """The truth after each turn that was taken: mostly one, but none if it came to nothing, or two."""
        party = self._party
        begun, self._begun = self._begun if self.has_begun(truth) else None, None
        if begun:
            return self._end(truth, *begun[1:])
        think(party, truth)
        in_step = not truth.unpressed
        if (
            in_step
            and self._may_idle(truth)
            and truth.spare > AMPLE_POOL
            and party.befalls(Trouble.WALKING_AWAY)
        ):
            return self._walk_away(truth)
        play = self._play(truth)
        if party.habits.roll(party.rng, Trouble.FOUL) and (planted := plant_foul(party.rng, truth)):
            party.befall(Trouble.FOUL)
            return [self._foul(truth, planted, play)]
        if (
            in_step
            and party.habits.roll(party.rng, Trouble.CAMERA_OUT)
            and (both := self._unseen(truth, play))
        ):
            return both
        if party.habits.roll(party.rng, Trouble.STRAY_TILE) and (after := self._with_stray(truth, play)):
            return [after]
        timed = in_step and party.view.clock.limit is not None and (play is not None or self._may_idle(truth))
        if timed and party.befalls(Trouble.TIME_OUT):
            self._offer(truth, play or truth.table, timed_out=True)
            return [(truth.played(play) if play else self._draw(truth)).timed_out()]
        if play and party.habits.roll(party.rng, Trouble.MID_TURN_PAUSE) and (part := halfway(truth, play)):
            party.befall(Trouble.MID_TURN_PAUSE)
            party.fingers.see_out(self._lay(truth, part))
            party.fingers.wait(party.rng.uniform(2, 12))
        return self._end(truth, play)

    def take_unwatched(self, truth: Truth) -> Truth:
        """A legal play or a draw, with no press."""
        play = self._play(truth)
        after = truth.played(play) if play else truth.drew(truth.rules.draw_after_no_play)
        self._party.fingers.see_out(self._make(truth, after))
        return after.not_pressed()

    def _end(self, truth: Truth, play: Table | None, begun: Arm | None = None) -> list[Truth]:
        """A legal play or a draw, and the press that may follow it."""
        party = self._party
        after = truth.played(play) if play else truth.drew(truth.rules.draw_after_no_play)
        forgetting = Trouble.PLAY_UNPRESSED if play else Trouble.DRAW_UNPRESSED
        if not after.over and party.befalls(forgetting):
            party.fingers.see_out(self._make(truth, after) or begun)
            return [after.not_pressed()]
        if play is None and party.rng.random() > _DRAWS_FIRST and not begun:
            self._offer(truth, truth.table)
            return [self._draw(truth)]
        hidden = self._until_the_press(truth, after, begun)
        if not after.over and party.befalls(Trouble.HEAD_START):
            reply = self._play(after)
            then = after.played(reply) if reply else after.drew(truth.rules.draw_after_no_play)
            self._begun = (after.turns, reply, self._make(after, then, party.rng.uniform(*_HEAD_START)))
        self._calls.verdict(Case(truth.seat, truth.table, after.table), hidden=hidden)
        undoable = party.view.phase is Phase.TURN and not (after.over or self._begun or truth.unpressed)
        if undoable and party.befalls(Trouble.UNDO):
            party.fingers.hold(REFEREE)
            party.fingers.see_out(self._lay(truth, truth.table))
            return []
        return [after]

    def _make(self, truth: Truth, after: Truth, delay: float = 0.0, dwell: float | None = None) -> Arm | None:
        """Lays the tiles or draws them, unless that has been done."""
        if after.table != truth.table:
            return self._lay(truth, after.table, delay, dwell)
        if self._party.tabletop.in_pool <= len(after.pool):
            return None
        self._party.tell(f"seat {truth.seat} draws")
        return self._party.tabletop.draw(truth.seat, len(after.pool), after=delay)

    def _lay(self, truth: Truth, table: Table, delay: float = 0.0, dwell: float | None = None) -> Arm | None:
        if table != (before := self._party.tabletop.table):
            self._party.tell(
                f"seat {truth.seat} lays {write_table(tuple(row for row in table if row not in before))}"
            )
        return self._party.tabletop.lay(truth.seat, table, after=delay, dwell=dwell)

    def _play(self, truth: Truth) -> Table | None:
        party = self._party
        play = find_play(party.rng, truth, self._keeps)
        last = play[-1] if play else ()
        new_run = last not in truth.table and JOKER not in last and len({tile.colour for tile in last}) == 1
        if play and new_run and party.befalls(Trouble.SCRAMBLED_RUN):
            return changed(play, len(play) - 1, (*last[:-2], last[-1], last[-2]))
        return play

    def _may_idle(self, truth: Truth) -> bool:
        """Whether the clock may run out untouched without the referee taking the players to have left."""
        turns = self._party.game.turns
        timed = all(truth.rules.seconds_for(seat) for seat in truth.order)
        return timed and not (turns and turns[-1].untouched_time_out)

    def _offer(self, truth: Truth, table: Table, slip: str = "", *, timed_out: bool = False) -> Answer:
        """Lays the table out, and presses or lets the clock run out."""
        party, hidden = self._party, False
        keep_up(party, truth)
        case = Case(truth.seat, truth.table, table, frozenset(f.kind for f in truth.judge(table).fouls), slip)
        if slip:
            party.card.planted.append(case)
        if timed_out:
            party.fingers.see_out(self._lay(truth, table))
        else:
            dwell, hidden = slowness(self._party, moves=table != party.tabletop.table)
            hidden |= dawdle(
                self._party, truth, self._lay(truth, table, dwell=dwell), early=dwell is not None
            )
        return self._calls.verdict(case, hidden=hidden, timed_out=timed_out)

    def _until_the_press(self, truth: Truth, after: Truth, begun: Arm | None) -> bool:
        """Makes the move. True if the press will find tiles hidden, or a move that outlasts the referee."""
        dwell, slow = slowness(self._party, moves=after.table != self._party.tabletop.table)
        return (
            dawdle(
                self._party, truth, self._make(truth, after, dwell=dwell) or begun, early=dwell is not None
            )
            or slow
        )

    def _draw(self, truth: Truth, count: int | None = None) -> Truth:
        """At the referee's beep, while the next player already thinks."""
        forgotten = truth.spare > AMPLE_POOL and self._party.befalls(Trouble.FORGOTTEN_DRAW)
        after = truth.drew(truth.rules.draw_after_no_play if count is None else count, forgotten=forgotten)
        self._make(truth, after, self._party.rng.uniform(0.3, 1.2))
        return after

    def _foul(self, truth: Truth, planted: Planted, play: Table | None) -> Truth:
        party, rules = self._party, truth.rules
        timed = party.view.clock.limit is not None and not truth.unpressed
        too_late = timed and any(party.befalls(Trouble.TIME_OUT) for _ in range(3))
        called = self._offer(truth, planted.table, planted.slip, timed_out=too_late) is Answer.FOUL
        party.fingers.wait(party.habits.linger)
        if too_late and called and party.rng.random() < 0.3:
            self._offer(truth, planted.table)  # hoping to get away with it
        if play and not too_late and party.rng.random() < 0.6:
            self._offer(truth, play)
            return truth.played(play)
        self._offer(truth, truth.table)
        kinds = {foul.kind for foul in truth.judge(planted.table).fouls}
        lightly = not called or (kinds == {FoulKind.OPENING_TOO_LOW} and not too_late)
        after = self._draw(truth, rules.draw_after_no_play if lightly else rules.draw_after_failed_turn)
        return after.timed_out() if too_late else after

    def _with_stray(self, truth: Truth, play: Table | None) -> Truth | None:
        """Someone else displaces a tile, which nobody notices before the press. None if no tile can be."""
        party, tabletop, table = self._party, self._party.tabletop, play or truth.table
        after = truth.played(play) if play else truth.drew(truth.rules.draw_after_no_play)
        culprit, untouched = neighbour(party, truth), [row for row in truth.table if row in table]
        if tabletop.seating.pool is Pool.IN_VIEW and truth.spare > AMPLE_POOL and party.rng.random() < 0.4:
            tabletop.turn_up(culprit, truth.pool[-1])
            spoilt = (*table, *tabletop.table[len(truth.table) :])
        elif untouched:
            row = pick(party.rng, untouched)
            spoilt = changed(table, table.index(row), *tabletop.slide_off(culprit, row))
        else:
            return None
        if spoilt == table:
            return None
        party.befall(Trouble.STRAY_TILE)
        party.tell(f"seat {culprit} displaces a tile")
        party.fingers.wait(party.rng.uniform(2, 4))
        party.fingers.see_out(self._lay(truth, spoilt) if play else self._make(truth, after))
        party.fingers.wait(party.rng.uniform(0.3, 2.0))
        self._calls.verdict_with_stray(
            Case(truth.seat, truth.table, table),
            lambda: tabletop.lay(pick(party.rng, (culprit, truth.seat)), table),
        )
        return after

    def _walk_away(self, truth: Truth) -> list[Truth]:
        """Two clocks run out, which must pause the game and cost nobody a tile."""
        party = self._party
        party.surroundings.uncover(truth.seat)
        seconds = 2 * max(truth.rules.seconds_for(seat) or 0 for seat in truth.order) + PATIENCE
        if not party.fingers.wait_for(lambda: party.view.paused, seconds):
            raise OutOfStep
        party.fingers.tap(REFEREE)
        party.fingers.wait(1.0)
        return []

    def _unseen(self, truth: Truth, play: Table | None) -> list[Truth]:
        """The camera misses a turn, and the page sorts out that one and the next. Empty if it cannot be."""
        party, owed = self._party, truth.rules.draw_after_no_play
        first = truth.played(play) if play else truth.drew(owed)
        if first.over or not (truth.has_opened and first.has_opened) or truth.spare <= AMPLE_POOL:
            return []
        reply = self._play(first)
        second = first.played(reply) if reply else first.drew(owed)
        together = truth.judge(second.table)
        if second.over or together.outcome is Outcome.FOUL or len(together.played) >= len(truth.rack):
            return []
        party.befall(Trouble.CAMERA_OUT)
        known = {placed.id for row in party.game.table for placed in row}
        party.tabletop.change(unplugged=True)
        for before, after in ((truth, first), (first, second)):
            party.fingers.see_out(self._make(before, after))
            party.fingers.wait(2.0)
            self._calls.verdict(Case(before.seat, truth.table, after.table))
            party.tabletop.change(unplugged=False)
        self._give_out(known, (truth, first, second))
        self._calls.check_counts(second, excused=True)
        return [first, second]

    def _give_out(self, known: set[int], truths: tuple[Truth, ...]) -> None:
        party = self._party
        new = [placed for row in party.game.table for placed in row if placed.id not in known]
        for before, after in pairwise(truths):
            laid, ids = tally(after.table) - tally(before.table), []
            for placed in list(new):
                if laid[placed.tile] > 0:
                    laid[placed.tile] -= 1
                    new.remove(placed)
                    ids.append(placed.id)
            if any(party.game.owners.get(id_) != before.seat for id_ in ids):
                party.ask(GiveTiles(tuple(ids), before.seat))

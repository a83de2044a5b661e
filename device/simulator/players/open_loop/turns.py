"""The turns of one game, from the deal until someone is out or it is blocked."""

from dataclasses import replace

from device.simulator.marking.answer_key import Fate, TrueFoul
from device.simulator.players.discard_moves import find_turn, plant_turn
from device.simulator.players.fouls import Planted, plant_foul
from device.simulator.players.moves import find_play
from device.simulator.players.open_loop.people import People
from device.simulator.players.open_loop.script import Press
from device.simulator.players.truth import DiscardTurn, Truth, tally
from device.simulator.scene.laying import Lines
from device.simulator.scene.seating import FOOT
from scoring.tiles import Table
from scoring.turn.melds import is_legal_row
from vision.synthetic.chance import pick

_HOARD = 3  # tiles that nobody parts with, in a game that ends blocked
_AMPLE_POOL = 12
_IN_TIME = 0.7  # of the time limit, within which a player means to finish
_NO_LIMIT = 120
_CARELESS = 0.03  # of discards
_NOTICING = (5.0, 10.0)  # seconds for which a foul lies before it is mended


class Turns:
    """`truth` is the game so far, and `presses` are those that would have been made."""

    def __init__(self, people: People, truth: Truth, game: int) -> None:
        self.truth = truth
        self.presses: list[Press] = []
        self._people, self._game, self._rng = people, game, people.rng
        self._keeps = _HOARD * people.happens(people.customs.blocks)
        self._invalid: Table = ()  # rows that a foul has left, and that nobody touches again
        self._to_put_back: tuple[int, Lines] | None = None  # whose foul lies there, and the table before it
        self._head_start = False

    def take(self) -> None:
        people, truth = self._people, self.truth
        began = people.now
        people.deadline = began + _IN_TIME * (truth.rules.seconds_for(truth.seat) or _NO_LIMIT)
        self._show_rack()
        if self._head_start:
            people.wait(self._rng.uniform(0.1, 0.8))
        else:
            people.think(truth.seat)
        self._head_start, people.last = people.happens(people.customs.head_starts), None
        noticed, self._to_put_back = self._to_put_back, None
        if noticed:
            after, foul = self._draw(owed=truth.rules.draw_after_no_play), None
        else:
            after, foul = self._with_discard() if truth.rules.discards else self._lay_or_draw()
        turn = replace(after.log[-1], began=began, ended=people.now, foul=foul)
        self.truth = replace(after, log=(*after.log[:-1], turn))
        if foul is None or foul.fate is Fate.MENDED:
            self._press(truth, lays=bool(turn.tiles or turn.discard))
        if noticed:
            self._put_back(*noticed)

    def _lay_or_draw(self) -> tuple[Truth, TrueFoul | None]:
        people, truth, foul = self._people, self.truth, None
        play, before = find_play(self._rng, truth, self._keeps), people.tabletop.lines
        if people.happens(people.customs.fouls) and (planted := self._honest_slip()):
            fate = pick(self._rng, (Fate.LEFT, Fate.PUT_BACK, *[Fate.MENDED] * bool(play)))
            foul = TrueFoul(
                planted.slip, frozenset(one.kind for one in truth.judge(planted.table).fouls), fate
            )
            self._lay(planted.table)
            if fate is Fate.LEFT:
                return self._with_foul_left(planted.table), foul
            if fate is Fate.PUT_BACK:
                self._to_put_back = (truth.seat, before)
                return truth.drew(truth.rules.draw_after_no_play), foul
            self._notice()
        elif people.happens(people.customs.tries):
            self._try(truth)
        if play is None:
            return self._draw(), foul
        self._lay(play)
        return truth.played(play), foul

    def _with_discard(self) -> tuple[Truth, TrueFoul | None]:
        people, tabletop, truth, foul = self._people, self._people.tabletop, self.truth, None
        turn, seat = find_turn(self._rng, truth, careless=people.happens(_CARELESS)), truth.seat
        piles = truth.piles_after(turn)
        if turn.from_pile:
            people.finish(tabletop.set_pile(seat, truth.previous, piles[truth.previous]))
        elif turn.draws:
            people.draw(seat, len(truth.pool) - 1)
        people.pause(seat)
        wrong = self._mendable_slip(turn) if people.happens(people.customs.fouls) else None
        if truth.has_opened and not wrong and people.happens(people.customs.tries):
            self._try(truth)
        self._lay((wrong or turn).table)
        people.pause(seat)
        people.finish(tabletop.set_pile(seat, seat, piles[seat]))
        if wrong:
            fouls = truth.judge_with_discard(replace(turn, table=wrong.table)).fouls
            foul = TrueFoul(wrong.slip, frozenset(one.kind for one in fouls), Fate.MENDED)
            self._notice()
            self._lay(turn.table)
        return truth.after(turn), foul

    def _honest_slip(self) -> Planted | None:
        """One that lays tiles and pockets none, well before the game's end."""
        truth = self.truth
        planted = plant_foul(self._rng, truth) if truth.spare > _AMPLE_POOL else None
        if planted is None or not tally(planted.table) > tally(truth.table):
            return None
        return planted if (tally(planted.table) - tally(truth.table)).total() < len(truth.rack) else None

    def _mendable_slip(self, turn: DiscardTurn) -> Planted | None:
        """An opening that is taken back costs a penalty only if the referee is heeded, so none is."""
        truth = self.truth
        planted = (
            plant_turn(self._rng, truth, turn) if truth.has_opened or turn.table != truth.table else None
        )
        return Planted(planted[0], planted[1].table) if planted and planted[1].taken == turn.taken else None

    def _with_foul_left(self, table: Table) -> Truth:
        after = self.truth.played(table)
        self._invalid += tuple(row for row in table if not is_legal_row(row, after.rules))
        return replace(after, table=tuple(row for row in table if is_legal_row(row, after.rules)))

    def _lay(self, table: Table) -> None:
        self._people.drag(self.truth.seat, self._people.tabletop.arranged((*table, *self._invalid)))

    def _draw(self, owed: int = 0) -> Truth:
        """`owed` tiles stay in the pool for now, though the truth has given them to the last player."""
        after = self.truth.drew(self.truth.rules.draw_after_no_play)
        if self.truth.pool:
            self._people.draw(self.truth.seat, len(after.pool) + owed)
        else:
            self._people.finish(None)
        return after

    def _try(self, truth: Truth) -> None:
        """Some tiles are laid or moved, looked at, and put back where they were."""
        people, before = self._people, self._people.tabletop.lines
        planted = plant_foul(self._rng, truth)
        if planted and tally(planted.table) >= tally(truth.table):
            self._lay(planted.table)
            people.wait(min(self._rng.uniform(1.5, 8), (people.deadline - people.now) / 5))
            people.drag(truth.seat, before)
            people.pause(truth.seat)

    def _notice(self) -> None:
        self._press(self.truth, lays=True, foul=True)
        self._people.wait(self._rng.uniform(*_NOTICING))

    def _put_back(self, seat: int, lines: Lines) -> None:
        people = self._people
        people.deadline, self._head_start = people.now + 15, False
        people.wait(self._rng.uniform(2, 5))
        if people.happens(0.5):
            people.point(people.neighbour(seat))
            people.wait_for_stillness(1.0)
        people.drag(seat, lines)
        people.pause(seat)
        people.draw(seat, len(self.truth.pool))

    def _press(self, truth: Truth, *, lays: bool, foul: bool = False) -> None:
        """The next player waits for it, unless they take a head start."""
        people, rng = self._people, self._rng
        early = (people.last.times[0] if people.last else people.now) - rng.uniform(0, 0.6)
        at = people.now + (rng.uniform(0, 0.3) if self._head_start else min(rng.lognormal(-0.2, 0.6), 3))
        memory, haste = rng.random(2).tolist()
        self.presses.append(Press(truth.seat, self._game, truth.turns, at, early, lays, foul, memory, haste))
        people.wait(at - people.now)

    def _show_rack(self) -> None:
        tabletop = self._people.tabletop
        at_foot = [seat for seat, chair in enumerate(tabletop.seating.chairs) if chair.edge == FOOT]
        if at_foot and self._people.customs.rack_in_view:
            tabletop.change(rack=self.truth.racks[at_foot[0]])

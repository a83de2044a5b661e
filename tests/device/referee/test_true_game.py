"""A true game is played beside the referee, with slips. Mended in any order, they leave the true result."""

from dataclasses import dataclass, field

from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, precondition, rule

from device.referee import intents
from device.referee.events import Look, Save, Saved, Seen
from device.referee.machine import step
from device.referee.start_up import first_state, restore
from device.storage.journal import codec
from scoring import edition, parse_table, parse_tile, parse_tiles, score_game
from scoring.record.fold import fold
from scoring.record.layout import Placed, by_id, faces
from scoring.turn.judge import judge_in_play
from tests.device.referee.evening import place
from vision.verdict.assessment import Assessment

# Each opens, also with its last tile misread as a joker or with a phantom after it.
MELDS = parse_table(" / ".join(f"{ink}10 {ink}11 {ink}12" for ink in "KBOR" * 2))
SPARE = parse_tiles(" ".join(f"{ink}{number}" for number in range(1, 10) for ink in "KBOR" * 2))


@dataclass
class Truth:
    counts: dict
    laid: dict
    rows: list = field(default_factory=list)  # of (id, tile)
    turn: int = 0


class TrueGame(RuleBasedStateMachine):
    @initialize(
        players=st.integers(2, 3), scoring=st.sampled_from(["racks", "laid"]), dealt=st.integers(4, 10)
    )
    def deal(self, players, scoring, dealt):
        self.rules = edition().override(scoring=scoring, tiles_dealt=dealt, jokers=4, turn_seconds=None)
        self.blank = self.state = first_state(self.rules, players)
        self.seats = range(players)
        self.truth = Truth(dict.fromkeys(self.seats, dealt), dict.fromkeys(self.seats, 0))
        self.now, self.last_id, self.disk = 0.0, 0, None
        self.mends, self.miscounted, self.misread = [], set(), {}
        self.send(intents.SetSeats(frozenset(self.seats)))
        self.send(intents.Start(0))

    @property
    def game(self):
        return self.state.record

    def send(self, event):
        self.now += 0 if isinstance(event, Saved | Seen) else 5
        self.state, effects = step(self.state, event, self.now)
        for effect in effects:
            if isinstance(effect, Save):
                self.disk = effect
                self.send(Saved(effect.id))
            elif isinstance(effect, Look):
                self.send(Seen(effect.id, self.sight(effect.question)))

    def sight(self, question):
        """A tile looks as the record has it, and a new one as it is, unless it is misread."""
        known, ignored = by_id(question.table), {placed.id for placed in question.ignored}
        table = tuple(
            tuple(
                known.get(at) or Placed(at, self.misread.get(at, tile), place(y, x))
                for x, (at, tile) in enumerate(row)
                if at not in ignored
            )
            for y, row in enumerate(self.truth.rows)
        )
        return Assessment(
            table, judge_in_play(faces(question.table), faces(table), self.rules, opened=question.opened)
        )

    def new_id(self):
        self.last_id = max(self.last_id + 1, self.game.next_id)
        return self.last_id

    def seat(self, later=0):
        return (self.truth.turn + later) % len(self.seats)

    def can_lay(self, seat):
        return self.truth.counts[seat] > 3 and len(self.truth.rows) < len(MELDS)

    def lay(self, seat):
        row = [(self.new_id(), tile) for tile in MELDS[len(self.truth.rows)]]
        self.truth.rows.append(row)
        self.truth.counts[seat] -= 3
        self.truth.laid[seat] += 33
        return row

    def press(self):
        """If a wrong count has ended the game, the players first put everything right."""
        if self.game.ended:
            self.mend_all()
        turns = len(self.game.turns)
        self.send(intents.Press(self.seat()))
        self.truth.turn += 1
        if len(self.game.turns) > turns + 1:  # it took a count that had run out for a round of unseen draws
            self.miscounted.update(self.seats)

    @precondition(lambda self: self.game.pool > 20)
    @rule(forgets_the_tile=st.booleans())
    def draw(self, forgets_the_tile):
        seat = self.seat()
        self.press()
        if forgets_the_tile:
            self.miscounted.add(seat)
        else:
            self.truth.counts[seat] += 1

    @precondition(lambda self: not self.game.ended and self.can_lay(self.seat()))
    @rule(slip=st.sampled_from(["none", "misread", "phantom"]))
    def play(self, slip):
        row = self.lay(self.seat())
        if slip == "misread" and len(self.misread) < 4:
            self.misread[row[-1][0]] = parse_tile("J")
            self.mends.append(intents.CorrectTile(*row[-1]))
        if slip == "phantom":
            row.append((self.new_id(), parse_tile(f"{row[0][1].colour.value}13")))
            self.mends.append(intents.CorrectTile(row[-1][0], None))
        self.press()

    @precondition(lambda self: not self.game.ended and self.can_lay(self.seat(1)) and self.game.pool > 20)
    @rule()
    def draw_and_press_only_after_the_next_has_laid(self):
        self.truth.counts[self.seat()] += 1
        row = self.lay(self.seat(1))
        self.press()
        self.mends.append(intents.GiveTiles(tuple(at for at, _ in row), self.seat()))
        if self.game.ended:
            self.mend_tiles()
        if self.game.ended:  # by another slip, so the counts are stated with this turn's tiles down
            self.mend_all()
        self.press()

    @precondition(lambda self: self.mends)
    @rule(choice=st.integers(0, 9), wrongly=st.booleans())
    def mend(self, choice, wrongly):
        mend = self.mends.pop(choice % len(self.mends))
        if wrongly and isinstance(mend, intents.GiveTiles):
            self.send(intents.GiveTiles(mend.ids, (mend.seat + 1) % len(self.seats)))
        self.send(mend)
        if wrongly and not isinstance(mend, intents.GiveTiles):
            self.retract()
            self.mends.append(mend)

    @precondition(lambda self: not self.game.ended)
    @rule(seat=st.integers(0, 2))
    def count(self, seat):
        seat %= len(self.seats)
        self.send(intents.CorrectCount(seat, self.truth.counts[seat]))
        self.miscounted.discard(seat)

    @precondition(lambda self: not self.game.ended)
    @rule(seat=st.integers(0, 2), count=st.integers(0, 20))
    def miscount_and_take_it_back(self, seat, count):
        self.send(intents.CorrectCount(seat % len(self.seats), count))
        self.retract() if count else self.send(intents.Undo())

    @precondition(lambda self: not self.game.ended and self.game.pool > 20)
    @rule(counted=st.booleans())
    def press_by_mistake_and_undo(self, counted):
        self.send(intents.Press(self.seat()))
        if counted and self.game.counts[self.seat()] > self.truth.counts[self.seat()]:
            self.send(intents.CorrectCount(self.seat(), self.truth.counts[self.seat()]))
        self.send(intents.Undo())

    @rule()
    def restart(self):
        game = fold([codec.read_fact(codec.write_fact(fact)) for fact in self.disk.game.facts])
        self.state = restore(self.blank, game, (), self.disk.bookmark, None, self.disk.evidence)
        if self.state.paused:
            self.send(intents.Resume())

    def retract(self):
        self.send(intents.Retract(max(self.game.corrections)))

    def mend_tiles(self):
        while self.mends:
            self.send(self.mends.pop())

    def mend_all(self):
        self.mend_tiles()
        for seat in list(self.miscounted):
            self.count(seat)

    def teardown(self):
        if not hasattr(self, "truth"):
            return
        self.mend_all()
        game, truth = self.game, self.truth
        assert (game.ended, game.to_play) == (None, self.seat())
        assert (game.counts, game.laid) == (truth.counts, truth.laid)
        assert game.opened == {seat for seat in self.seats if truth.laid[seat]}
        self.send(intents.EndBlocked())
        spare = iter(SPARE)
        racks = {game.name(seat): [next(spare) for _ in range(truth.counts[seat])] for seat in self.seats}
        for seat in self.seats:
            self.send(intents.TypeRack(seat, tuple(racks[game.name(seat)])))
        laid = {game.name(seat): truth.laid[seat] for seat in self.seats}
        assert self.game.sheet.scores == score_game(racks, self.rules, laid=laid).scores


TestTrueGame = TrueGame.TestCase
TestTrueGame.settings = settings(
    max_examples=80, stateful_step_count=25, suppress_health_check=list(HealthCheck), phases=[Phase.generate]
)

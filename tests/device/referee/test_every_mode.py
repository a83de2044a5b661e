"""Two referees watch one careless table, in every mode. Only one is restarted, or corrected by mistake.

Whatever they make of the table, they must make the same of it.
"""

from contextlib import suppress
from dataclasses import replace
from itertools import count

from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from device.referee import intents
from device.referee.events import Look, NotSeen, Report, Rested, Save, Saved, Seen, Tick
from device.referee.machine import deadline, step
from device.referee.presenter import view_of
from device.referee.start_up import first_state, restore
from device.referee.state import question
from device.storage.journal import codec
from scoring import edition, parse_table, parse_tile, parse_tiles
from scoring.record.fold import fold
from scoring.record.judging import judge
from scoring.record.layout import Place, Placed, by_id, without
from tests.device.referee.evening import place
from tests.device.referee.family import EDGES, HAND
from vision.verdict.assessment import Assessment, Reach, Rest

SEATS = range(3)
RULES = {
    "sabra": {"tiles_dealt": 9},
    "rummy-o": {},
    "okey-101": {"opening_points": 30},
    "okey": {},
}
MELDS = parse_table(
    " / ".join(f"{ink}10 {ink}11 {ink}12" for ink in "KBOR") + " / K2 K3 K4 / B2 B3 B4 / O3 O4 O5"
)
DISCARDS = parse_tiles("K6 B6 O7 R7 K8 B8 R2 R4")
WRONG_FACE, INDICATOR = parse_tile("O8"), Placed(1, parse_tile("R8"), Place(160, 200, 8, 11, 0))
seats = st.sampled_from(SEATS)
slips = st.one_of(
    st.builds(intents.CorrectCount, seats, st.integers(1, 20)),
    st.builds(intents.CorrectOpening, seats, st.booleans()),
    st.builds(intents.CorrectTile, st.integers(0, 30), st.sampled_from([WRONG_FACE, None])),
    st.builds(intents.GiveTiles, st.tuples(st.integers(0, 30)), seats),
)


class Table:
    def __init__(self, rules, has_camera):
        self.rows, self.ids, self.hidden = [], count(100), not has_camera
        self.tops = {None: INDICATOR} if rules.discards else {}

    def lay(self, tiles):
        y = len(self.rows)
        self.rows.append(tuple(Placed(next(self.ids), tile, place(y, x)) for x, tile in enumerate(tiles)))

    def seen(self, question):
        rows = without(tuple(self.rows), [placed.id for placed in question.ignored])
        verdict = judge(question.table, rows, question.rules, question.opened)
        return Assessment(rows, verdict, lone=tuple(self.tops.values()))


class Referee:
    def __init__(self, rules, table, has_camera):
        self.blank = self.state = first_state(rules, len(SEATS), has_camera=has_camera)
        self.table, self.now = table, 0.0
        self.send(intents.SetSeats(frozenset(SEATS)))
        self.send(intents.Start(0))

    def send(self, event):
        with suppress(intents.Refused):
            self.state, effects = step(self.state, event, self.now)
            for effect in effects:
                if isinstance(effect, Save):
                    self.disk = effect
                    self.send(Saved(effect.id))
                elif isinstance(effect, Look) and self.table.hidden:
                    self.send(NotSeen(effect.id, "The camera is out."))
                elif isinstance(effect, Look):
                    self.send(Seen(effect.id, self.table.seen(effect.question)))

    def wait(self, seconds):
        until, ticks = self.now + seconds, count()
        while (due := deadline(self.state)) is not None and due <= until:
            assert next(ticks) < 100, "a deadline is never met"
            self.now = max(self.now, due)
            self.send(Tick())
        self.now = until

    def restart(self):
        game = fold([codec.read_fact(codec.write_fact(fact)) for fact in self.disk.game.facts])
        evidence = [codec.read(type(item), codec.write(item)) for item in self.disk.evidence]
        blank = replace(self.blank, now=self.now)
        self.state = restore(blank, game, (), self.disk.bookmark, None, evidence)
        self.send(Report("camera", "The camera is out." if self.table.hidden else None))

    @property
    def verdicts(self):
        game = self.state.record
        turns = [
            (turn.seat, turn.outcome, turn.drawn, len(turn.fouls), [placed.tile for placed in turn.played])
            for turn in game.turns
        ]
        return turns, game.counts, game.opened, len(game.fouls), game.ended, game.sheet and game.sheet.scores


class TwoReferees(RuleBasedStateMachine):
    @initialize(name=st.sampled_from(list(RULES)), has_camera=st.sampled_from([True, True, True, False]))
    def sit_down(self, name, has_camera):
        self.rules = edition(name).override(turn_seconds=None, **RULES[name])
        self.has_camera, self.table = has_camera, Table(self.rules, has_camera)
        self.calm, self.troubled = self.both = [Referee(self.rules, self.table, has_camera) for _ in "ab"]
        self.seat, self.melds = 0, list(MELDS)

    def send(self, event, then=6.0):
        for referee in self.both:
            referee.send(event)
            referee.wait(then)

    def reach(self, seat, *, at_pool=False):
        for referee in self.both:
            referee.wait(2)
            if referee.state.watching and not self.table.hidden:
                arm = Reach(referee.now - 1.5, referee.now - 0.5, *EDGES[seat], (HAND,), at_pool)
                found = self.table.seen(question(referee.state))
                referee.send(Rested(Rest(referee.now, found, (arm,))))
            referee.wait(0.5)

    def finish(self, press):
        if self.rules.discards:
            tile = DISCARDS[(number := next(self.table.ids)) % len(DISCARDS)]
            self.table.tops[self.seat] = Placed(number, tile, Place(40 * self.seat, 200, 8, 11, 0))
            self.reach(self.seat)
        self.press(self.seat, press)
        self.seat = self.calm.state.record.after(self.seat)

    def press(self, seat, how):
        self.send({"button": intents.Press(seat), "phone": intents.PhoneButton(seat), "no": Tick()}[how])

    presses = st.sampled_from(["button", "button", "phone", "no"])

    @rule(press=presses, seen=st.booleans())
    def draw(self, press, seen):
        if seen:
            self.reach(self.seat, at_pool=True)
        self.finish(press)

    @precondition(lambda self: self.melds and not self.rules.shows_hand)
    @rule(press=presses)
    def play(self, press):
        self.table.lay(self.melds.pop(0))
        self.reach(self.seat)
        self.finish(press)

    @rule(press=presses, restart=st.booleans(), overruled=st.booleans())
    def foul(self, press, restart, overruled):
        self.table.lay(parse_tiles("R5 O9"))
        self.reach(self.seat)
        self.press(self.seat, press)
        if restart:
            self.restart()
        if overruled:
            self.send(intents.Overrule())
        self.table.rows.pop()
        self.reach(self.seat)
        self.finish(press)

    @rule(seat=seats, twice=st.booleans())
    def press_by_mistake(self, seat, twice):
        self.send(intents.Press(seat), then=2.0 if twice else 6.0)
        if twice:
            self.send(intents.Press(seat))

    @rule()
    def undo(self):
        if self.calm.state.record.turns:
            self.send(intents.Undo())

    @precondition(lambda self: self.has_camera)
    @rule()
    def camera_goes_or_returns(self):
        self.table.hidden = not self.table.hidden
        self.send(Report("camera", "The camera is out." if self.table.hidden else None))

    @rule()
    def restart(self):
        """The other is paused for as long, since that is time in which nobody plays."""
        self.calm.send(intents.Pause())
        self.troubled.restart()
        self.send(intents.Resume())

    @rule(slip=slips, stands=st.booleans())
    def correct(self, slip, stands):
        ids = list(by_id(self.calm.state.record.table))
        if isinstance(slip, intents.CorrectTile | intents.GiveTiles) and not ids:
            return
        if isinstance(slip, intents.CorrectTile):
            slip, stands = replace(slip, id=ids[slip.id % len(ids)]), False
        if isinstance(slip, intents.GiveTiles):
            slip = replace(slip, ids=(ids[slip.ids[0] % len(ids)],))
        if stands:
            self.send(slip)
            return
        before = set(self.troubled.state.record.corrections)
        self.troubled.send(slip)
        for number in set(self.troubled.state.record.corrections) - before:
            self.troubled.send(intents.Retract(number))

    @invariant()
    def they_agree(self):
        assert self.troubled.verdicts == self.calm.verdicts
        game = self.troubled.state.record
        assert min(game.pool, *game.counts.values()) >= 0
        assert view_of(self.troubled.state).headline


TestTwoReferees = TwoReferees.TestCase
TestTwoReferees.settings = settings(
    max_examples=60, stateful_step_count=20, suppress_health_check=list(HealthCheck), phases=[Phase.generate]
)

"""Anything, in any order, with answers late or lost: the counts balance, and the buttons end the game."""

from contextlib import suppress

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from device.referee import intents
from device.referee.events import Edge, Look, NotSeen, Report, Save, Saved, Seen, Tick
from device.referee.machine import deadline, step
from device.referee.presenter import lights, view_of
from device.referee.presenting.view import Phase
from device.referee.start_up import first_state, restore
from device.storage.journal import codec
from scoring import edition, parse_table, parse_tiles
from scoring.record.fold import fold
from scoring.record.layout import faces
from scoring.record.people import Person
from scoring.tiles import FACES
from tests.device.referee.evening import assess, place
from vision.verdict.assessment import Doubt, Revision

SEATS = 3
# Small racks and a small pool, so that a few steps reach every ending.
RULES = [
    edition(name).override(max_players=SEATS, copies=1, tiles_dealt=dealt, turn_seconds=40)
    for name, dealt in (("sabra", 4), ("rummy-o", 7), ("official", 17))
]
ROWS = parse_table("K10 K11 K12 K13 / B10 B11 B12 B13 J / R9 R10 R11 R12 / O1 O2 O3 / R1 R2 / O13 / B1 B2 B3")
DOUBT = Doubt(place(0, 0), (None,), "Is there a tile?")
seats = st.integers(0, SEATS - 1)
buttons = st.none() | seats
ids = st.integers(1, 12)
tiles = st.none() | st.sampled_from(FACES)
requests = st.one_of(
    *map(st.builds, (intents.Undo, intents.Overrule, intents.LookAgain, intents.EndBlocked, intents.Pause)),
    *map(st.builds, (intents.Resume, intents.AskToPair, intents.ToLobby, intents.NewMatch, intents.NotMe)),
    st.builds(intents.CorrectTile, ids, tiles),
    st.builds(intents.CorrectCount, seats, st.integers(0, 50)),
    st.builds(intents.GiveTiles, st.tuples(ids), seats),
    st.builds(intents.TypeRack, seats, st.sampled_from(ROWS)),
    st.builds(intents.Settle, st.just(DOUBT.place), tiles),
    st.builds(intents.Sit, seats, st.sampled_from([Person("a", "Ann"), Person("b", "Bob"), None])),
    st.builds(intents.PersonChanged, st.just("a"), st.sampled_from([Person("a", "Anna", 20, 10), None])),
    st.builds(intents.Leave, seats),
    st.builds(intents.Retract, st.integers(1, 12)),
    st.builds(intents.SetClock, st.none() | st.just(30)),
    st.builds(intents.TypeRack, seats, st.just(()), st.just(57)),
    st.builds(intents.PhoneButton, buttons, st.booleans()),
    st.builds(intents.SetRules, st.sampled_from(RULES)),
)
sights = st.tuples(
    st.sampled_from(["sure"] * 6 + ["unsure", "busy", "blind", "revised", "removed"]),
    st.none() | st.sampled_from(ROWS),
)


class Referee(RuleBasedStateMachine):
    @initialize(rules=st.sampled_from(RULES), players=st.integers(2, SEATS), shared=st.booleans())
    def sit_down(self, rules, players, shared):
        self.blank = self.state = first_state(rules, SEATS, shared_button=shared)
        self.now, self.looks, self.saves, self.disk = 0.0, [], [], None
        self.send(intents.SetSeats(frozenset(range(players))))
        self.send(intents.Start(0))

    def send(self, event):
        self.state, effects = step(self.state, event, self.now)
        self.looks += [effect for effect in effects if isinstance(effect, Look)]
        self.saves += [effect for effect in effects if isinstance(effect, Save)]

    @rule(seconds=st.sampled_from([0.1, 0.5, 3.1, 25, 45]))
    def wait(self, seconds):
        until, ticks = self.now + seconds, 0
        while (due := deadline(self.state)) is not None and due <= until:
            self.now, ticks = max(self.now, due), ticks + 1
            assert ticks < 200, "a deadline is never met"
            self.send(Tick())
        self.now = until

    @rule(button=buttons, down=st.booleans())
    def edge(self, button, down):
        self.send(Edge(button, down))

    @rule(button=buttons, hold=st.booleans())
    def push(self, button, hold=False):
        self.send(Edge(button, True))
        self.wait(3.1 if hold else 0.1)
        self.send(Edge(button, False))
        self.wait(0.5)

    @rule(sights=st.lists(sights, min_size=1, max_size=4))
    def play(self, sights):
        for sight in sights:
            self.wait(2.5)
            self.push(self.state.current or 0)
            self.see(sight, latest=True)
            self.save(True)

    @rule(request=requests)
    def ask(self, request):
        with suppress(intents.Refused):
            self.send(request)

    @rule(broken=st.booleans())
    def camera(self, broken):
        self.send(Report("camera", "Out." if broken else None))

    @rule(sight=sights, latest=st.booleans())
    def see(self, sight, latest):
        if self.looks:
            look = self.looks.pop(-1 if latest else 0)
            self.send(answer(look, *sight))

    @rule(works=st.booleans())
    def save(self, works):
        if self.saves:
            last, self.saves = self.saves[-1], []
            self.disk = last if works else self.disk
            self.send(Saved(last.id, None if works else "The disk is full."))

    @precondition(lambda self: self.disk)
    @rule()
    def restart(self):
        saved = self.disk.game
        game = fold([codec.read_fact(codec.write_fact(fact)) for fact in saved.facts])
        assert game == saved
        self.state = restore(self.blank, game, (), self.disk.bookmark, None, self.disk.evidence)
        self.looks, self.saves = [], []
        assert self.state.paused == self.state.in_play

    @invariant()
    def the_tiles_balance(self):
        if game := self.state.game:
            assert min(game.pool, *game.counts.values()) >= 0
            assert sum(map(len, game.table)) + sum(game.counts.values()) + game.pool == game.rules.tile_count
            if game.sheet and game.rules.scoring == "racks":
                assert sum(game.sheet.scores.values()) == 0

    @invariant()
    def all_can_be_shown_and_no_wait_is_for_ever(self):
        assert view_of(self.state).headline and lights(self.state)
        if self.state.look.awaited or self.state.sound.unsaid or self.state.saving.unsaved is not None:
            assert deadline(self.state) is not None

    def teardown(self):
        """With the buttons alone, the players get to a fresh game, and its first turn is accepted."""
        if not hasattr(self, "state"):
            return
        for button in (None, *range(SEATS)):
            self.send(Edge(button, False))
        for _ in range(12):
            self.wait(31 if self.state.device.pairing or self.state.judging else 2.5)
            if self.state.phase is Phase.LOBBY:
                break
            self.one_step_to_the_lobby()
        assert self.state.phase is Phase.LOBBY
        for seat in (0, 1, 0, 1):
            if len(self.state.seating.joined) < 2 and (
                seat not in self.state.seating.joined or self.state.device.shared_button
            ):
                self.push(seat)
        self.push(0, hold=True)
        self.play([("sure", None)])
        assert (self.state.phase, len(self.state.game.turns)) == (Phase.TURN, 1)

    def one_step_to_the_lobby(self):
        seat = self.state.current or 0
        if self.state.paused:
            self.push(None)
        elif self.state.phase is Phase.TURN:
            self.push(None)
            other = next(other for other in self.state.record.seats if other != seat)
            self.send(Edge(other, True))
            self.push(seat, hold=True)  # two seats together: the game is blocked
            self.send(Edge(other, False))
        elif self.state.in_play:
            self.push(None, hold=True)  # overrule
            self.see(("sure", None), latest=True)
        elif self.state.phase is Phase.RACKS and self.state.look.trouble:
            self.push(seat, hold=True)
        else:
            self.push(seat)
            self.see(("sure", parse_tiles("K1")), latest=True)


def answer(look, how, row):
    question, doubts = look.question, (DOUBT,) if how == "unsure" else ()
    if how in ("busy", "blind"):
        return NotSeen(look.id, "No.", busy=how == "busy")
    rows, revisions = list(faces(question.table)), ()
    if rows and how in ("removed", "revised"):
        rows[0] = rows[0][1:]
        revisions = (Revision(question.table[0][0].id, None),) if how == "revised" else ()
    if row and not any(tile in lying for lying in rows for tile in row):
        rows.append(row)
    return Seen(look.id, assess([lying for lying in rows if lying], question, doubts, revisions))


TestReferee = Referee.TestCase
TestReferee.settings = settings(
    max_examples=60, stateful_step_count=40, suppress_health_check=list(HealthCheck)
)

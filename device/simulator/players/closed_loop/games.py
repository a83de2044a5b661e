"""A whole game: from the lobby or the last game, through the turns, to the racks and the scores."""

from device.referee.intents import CorrectCount, ToLobby
from device.referee.presenting.view import IN_PLAY, Phase
from device.simulator.marking.marks import mark_turns
from device.simulator.marking.scorecard import Answer, Cause, Fault
from device.simulator.players.closed_loop.calls import Calls
from device.simulator.players.closed_loop.discard_turns import DiscardTurns
from device.simulator.players.closed_loop.party import PATIENCE, OutOfStep, Party
from device.simulator.players.closed_loop.turns import AMPLE_POOL, Turns
from device.simulator.players.endings import Endings
from device.simulator.players.fingers import REFEREE
from device.simulator.players.habits import Trouble
from device.simulator.players.truth import Truth, deal
from device.simulator.scene.seating import FOOT
from scoring import best_play
from scoring.record.facts import Ending
from scoring.tiles import Table
from vision.synthetic.chance import pick

MOST_STEPS = 600  # turns and recoveries; far beyond any game that is going to end
_HOARD = 3
_TIPPED = 0.5  # of racks
_SLOW_TO_SHOW = 4.0  # seconds within which all begin to turn up their racks
_SHEET_SECONDS = 15.0  # for which players then wait for the scores
_LEFT_OVER = 16  # tiles at the bottom of the pool, among which the last game's melds are found


class SimulatedGame:
    """It fills in the party's scorecard."""

    def __init__(self, party: Party, players: int, *, rack_in_view: bool) -> None:
        self._party, self._rack_in_view = party, rack_in_view
        self._calls = Calls(party)
        rules = party.view.next_rules
        seats = range(min(players, rules.max_players))
        self._history = [deal(party.rng, rules, seats, pick(party.rng, seats))]  # by turns taken
        hoarding = not rules.discards and party.befalls(Trouble.HOARDING)
        self._gives_up = hoarding and party.befalls(Trouble.GIVING_UP)
        self._turns = (
            DiscardTurns(party, self._calls)
            if rules.discards
            else Turns(party, self._calls, _HOARD * hoarding)
        )
        self._leftovers_until: int | None = None
        self._endings, self._racks_are_up = Endings(party.rng, party.tabletop), False

    @property
    def truth(self) -> Truth:
        return self._history[-1]

    def play(self) -> None:
        try:
            self._play()
        finally:
            if game := self._party.view.game:
                self._party.card.marks = mark_turns(self.truth.log, game.turns)

    def _play(self) -> None:
        party = self._party
        party.miscounted = 0
        if party.view.phase is Phase.SCORES or party.view.dealing:
            self._carry_on()
        if not party.view.in_game:
            self._start()
        for _ in range(MOST_STEPS):
            try:
                if not party.view.in_game:
                    self._score()
                    return
                self._step()
            except OutOfStep:
                party.fingers.wait(1.0)

    def _carry_on(self) -> None:
        """They sweep, deal and play, and the referee is to notice the first play by itself."""
        party, film = self._party, self._party.tabletop.film
        party.tell("the table is swept and dealt")
        self._endings.sweep(face_down=True)
        party.fingers.wait_until(film.still_at + 2)
        self._endings.deal(self.truth)
        party.fingers.wait_until(film.still_at + 4)
        while not (party.view.in_game or self.truth.table or self.truth.offered or self.truth.over):
            party.fingers.wait(party.rng.uniform(2, 4))
            self._history.append(self._turns.take_unwatched(self.truth))
        party.fingers.wait_for(lambda: party.view.in_game, _SHEET_SECONDS)
        if not party.view.in_game:
            party.card.corrected, self._history = True, self._history[:1]
            party.ask(ToLobby())

    def _start(self) -> None:
        party, truth = self._party, self.truth
        leftovers: Table = ()
        if truth.spare > 2 * _LEFT_OVER and not truth.rules.discards and party.befalls(Trouble.LEFTOVERS):
            self._leftovers_until = int(party.rng.integers(1, 9))
            leftovers = best_play((), truth.pool[-_LEFT_OVER:], truth.rules).table or (truth.pool[-2:],)
        party.tabletop.set_up(len(truth.pool), leftovers, truth.rules.indicator)
        self._deal_out()
        for seat in sorted(party.view.seats, key=lambda seat: not seat.joined):
            if seat.joined != (seat.seat in truth.order):
                party.fingers.tap(seat.seat)
                party.fingers.wait(0.6)
        party.fingers.hold(truth.seat)
        party.fingers.wait_for(lambda: party.view.phase is Phase.TURN and not party.view.looking, PATIENCE)

    def _step(self) -> None:
        party = self._party
        party.turns_taken = self.truth.log
        apart, ended = party.turns_apart(self.truth), party.game.ended
        if apart > 0:
            party.fingers.hold(REFEREE)
        elif apart < 0:
            del self._history[max(len(self._history) + apart, 1) :]
        elif ended and ended.out != self.truth.out and ended.how is not Ending.BLOCKED:
            self._play_on()
        elif ended:
            self._show_rack()
        elif self.truth.over or (self._gives_up and not self.truth.pool):
            self._call_the_end()
        else:
            self._take_turn()

    def _take_turn(self) -> None:
        party, self._racks_are_up = self._party, False
        if party.tabletop.table != self.truth.table and not self._turns.has_begun(self.truth):
            party.fingers.see_out(party.tabletop.lay(self.truth.seat, self.truth.table))
        if self._leftovers_until and self.truth.turns >= self._leftovers_until:
            self._leftovers_until = None
            party.tabletop.clear_leftovers(pick(party.rng, self.truth.order))
        party.tell(f"turn {self.truth.turns}{', with presses owed' * bool(self.truth.unpressed)}")
        self._history += self._turns.take(self.truth)
        if self.truth.spare <= AMPLE_POOL and self.truth.out is None:
            self._history[-1] = self.truth.paid_up()
        if self._turns.has_begun(self.truth):
            return
        self._deal_out()
        if party.view.phase in IN_PLAY and party.habits.mind_the_page and not self.truth.unpressed:
            if party.view.current == self.truth.seat:  # so any turns too few or too many make whole rounds
                party.miscounted = len(party.game.turns) - self.truth.turns
            if not party.turns_apart(self.truth):
                self._calls.check_counts(self.truth)

    def _deal_out(self) -> None:
        chairs = self._party.tabletop.seating.chairs
        in_view = [seat for seat in self.truth.order if chairs[seat].edge == FOOT and self._rack_in_view]
        self._party.tabletop.deal_out(len(self.truth.pool), self.truth.racks[in_view[0]] if in_view else ())

    def _play_on(self) -> None:
        """The referee has counted someone out who still has tiles."""
        party = self._party
        case = party.card.calls[-1].case if party.card.calls else None
        if case:
            party.card.enter(
                case, Cause.RECHECK, Answer.ACCEPTED, False, party.view.headline, Fault.ENDED_EARLY
            )
        self._calls.check_counts(self.truth, excused=True)
        if party.game.ended:
            party.fingers.hold(REFEREE)

    def _call_the_end(self) -> None:
        party, out = self._party, self.truth.out
        if not self._gives_up and not self._racks_are_up:
            self._turn_up_racks()  # everyone can see that the game is over, whatever the referee says
            return
        if out is not None:
            for _ in range(2):  # the referee wants it said twice if its own count is far off
                if not party.game.ended:
                    party.fingers.hold(out)
            if not party.game.ended:
                party.card.corrected = True
                party.ask(CorrectCount(out, 0))
            return
        if not party.view.paused:
            party.fingers.tap(REFEREE)
        party.fingers.hold(*self.truth.order[:2])

    def _turn_up_racks(self) -> None:
        """All at once, and nobody presses."""
        party, self._racks_are_up = self._party, True
        party.fingers.wait(party.rng.uniform(1, 3))
        party.tell("the racks are turned up")
        party.fingers.see_out(party.surroundings.uncover(self.truth.seat, everything=True))
        self._endings.turn_up(self.truth.racks, tipped=_TIPPED, spread=_SLOW_TO_SHOW)
        party.fingers.wait_until(party.tabletop.film.still_at)
        party.fingers.wait_for(lambda: not party.view.in_game, _SHEET_SECONDS)

    def _show_rack(self) -> None:
        """A player whose rack the referee has not taken by itself presses for it."""
        seat = self._party.view.current
        if seat is None:
            raise OutOfStep
        if self._racks_are_up:
            self._calls.show_rack(seat, self.truth.racks[seat])
        else:
            self._turn_up_racks()

    def _score(self) -> None:
        party, card = self._party, self._party.card
        if party.view.game is None or party.view.game.sheet is None:  # a visitor gave the game up
            return
        self._calls.check_racks(self.truth)
        card.blocked = self.truth.out is None
        card.true_scores = {party.game.name(seat): score for seat, score in self.truth.scores().items()}
        card.scores = party.view.game.sheet.scores
        party.fingers.wait_for(lambda: not party.appliance.signalling, 10 * PATIENCE)

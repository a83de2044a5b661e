"""One turn of a game with a discard, as people take it: take, lay, discard, and perhaps press."""

from device.simulator.marking.scorecard import Answer, Case
from device.simulator.players.closed_loop.calls import Calls
from device.simulator.players.closed_loop.interruptions import think
from device.simulator.players.closed_loop.party import Party
from device.simulator.players.closed_loop.timing import dawdle
from device.simulator.players.discard_moves import find_turn, plant_turn
from device.simulator.players.habits import Trouble
from device.simulator.players.truth import DiscardTurn, Truth, tally
from device.simulator.scene.arms import Arm
from scoring.tiles import SHORTEST, write_table

_BETWEEN_STEPS = (0.3, 2.5)  # seconds


class DiscardTurns:
    """For one deal."""

    def __init__(self, party: Party, calls: Calls) -> None:
        self._party, self._calls = party, calls

    def has_begun(self, truth: Truth) -> bool:
        """Nobody starts before the last player has discarded."""
        return False

    def take(self, truth: Truth) -> list[Truth]:
        party = self._party
        think(party, truth)
        turn = find_turn(party.rng, truth, careless=party.befalls(Trouble.CARELESS_DISCARD))
        planted = plant_turn(party.rng, truth, turn) if party.habits.roll(party.rng, Trouble.FOUL) else None
        if planted:
            party.befall(Trouble.FOUL)
            return [self._foul(truth, turn, *planted)]
        pressed = not party.befalls(Trouble.DISCARD_UNPRESSED)
        self._offer(truth, turn, pressed=pressed)
        after = truth.after(turn)
        return [after if pressed else after.not_pressed()]

    def take_unwatched(self, truth: Truth) -> Truth:
        """A legal turn, with no press."""
        turn = find_turn(self._party.rng, truth)
        self._party.fingers.see_out(self._make(truth, turn, mending=False))
        return truth.after(turn).not_pressed()

    def _foul(self, truth: Truth, turn: DiscardTurn, slip: str, wrong: DiscardTurn) -> Truth:
        party = self._party
        pressed = not party.befalls(Trouble.DISCARD_UNPRESSED)
        called = self._offer(truth, wrong, slip, pressed=pressed) is Answer.FOUL
        party.fingers.wait(party.habits.linger)
        self._offer(truth, turn, mending=True)
        laid = (tally(wrong.table) - tally(truth.table)).total()
        tried_to_open = called and not truth.has_opened and laid >= SHORTEST  # fewer tiles are no opening
        return truth.after(turn, opening_taken_back=tried_to_open and turn.table == truth.table)

    def _offer(
        self, truth: Truth, turn: DiscardTurn, slip: str = "", *, pressed: bool = True, mending: bool = False
    ) -> Answer:
        party, since = self._party, len(self._party.game.facts)
        fouls = frozenset(foul.kind for foul in truth.judge_with_discard(turn).fouls)
        case = Case(truth.seat, truth.table, turn.table, fouls, slip, discard=turn.discard)
        if slip:
            party.card.planted.append(case)
        arm = self._make(truth, turn, mending)
        if pressed:
            hidden = dawdle(party, truth, arm, early=False)
            return self._calls.verdict_at_discard(case, since, pressed=True, hidden=hidden)
        party.fingers.see_out(arm)
        return self._calls.verdict_at_discard(case, since, pressed=False)

    def _make(self, truth: Truth, turn: DiscardTurn, mending: bool) -> Arm | None:
        """Each step that has not been made. When `mending`, the discard lies there already."""
        party, tabletop, seat, last = self._party, self._party.tabletop, truth.seat, truth.previous
        piles, arm = truth.piles_after(turn), None

        def pause() -> None:
            if arm:
                party.fingers.wait_until(arm.gone + party.rng.uniform(*_BETWEEN_STEPS))

        if tabletop.pile(last) != piles[last]:
            party.tell(f"seat {seat} {'puts back' if mending else 'takes'} {truth.offered}")
            arm = tabletop.set_pile(seat, last, piles[last])
        if tabletop.in_pool > (left := len(truth.pool) - turn.draws):
            pause()
            party.tell(f"seat {seat} draws")
            arm = tabletop.draw(seat, left)
        if tabletop.table != turn.table:
            pause()
            party.tell(
                f"seat {seat} lays {write_table(tuple(r for r in turn.table if r not in tabletop.table))}"
            )
            arm = tabletop.lay(seat, turn.table)
        if tabletop.pile(seat) != piles[seat]:
            pause()
            party.tell(f"seat {seat} discards {turn.discard}")
            arm = tabletop.set_pile(seat, seat, piles[seat])
        return arm

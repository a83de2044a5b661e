"""Pressing for a verdict, marking it against the truth, and what people do when it does not satisfy."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from device.referee.intents import CorrectCount, CorrectTile, Settle, TypeRack
from device.referee.presenting.view import Phase
from device.simulator.marking.scorecard import Answer, Case, Cause, Fault
from device.simulator.players.closed_loop.party import PATIENCE, OutOfStep, Party
from device.simulator.players.closed_loop.questions import await_answer, insist, news
from device.simulator.players.fingers import REFEREE
from device.simulator.players.habits import Trouble
from device.simulator.players.truth import Truth, tally
from device.simulator.scene.arms import Arm
from scoring import Tile
from scoring.record.facts import Fact, Fouled, Queried, RackShown, TurnEnded, TurnOutcome
from scoring.record.layout import faces
from scoring.tiles import Row

MOST_ANSWERS = 6  # doubts that a player settles before losing patience
_RECHECK_SECONDS = 2.5


class Calls:
    """For one game."""

    def __init__(self, party: Party) -> None:
        self._party = party
        self._heard = 0  # facts of the record that the players have taken in
        self._misread: tuple[Counter[Tile], Counter[Tile]] = (Counter(), Counter())  # extra, lacking
        self._ever_misread = False

    def verdict(self, case: Case, *, hidden: bool = False, timed_out: bool = False) -> Answer:
        """Ends in ACCEPTED for a legal table, and for a foul in FOUL or, if it is never called, UNSURE."""
        party = self._party
        hidden = hidden or party.tabletop.covered
        if party.game.ended:  # the referee saw the last tile laid, and did not wait for the press
            answer = self._mark(case, Cause.PRESS, None, hidden)
        elif timed_out:
            left = party.view.clock.left(party.appliance.clock.now()) or 0.0
            answer = self._mark(case, Cause.TIME_OUT, lambda: None, hidden, patience=left + PATIENCE)
        else:
            answer = self._mark(case, Cause.PRESS, lambda: self._press(case), hidden)
        return self._see_through(case, answer)

    def verdict_at_discard(self, case: Case, since: int, *, pressed: bool, hidden: bool = False) -> Answer:
        """`since` counts the facts before the turn. NONE if nobody pressed and the referee kept quiet."""
        party, self._heard = self._party, since
        if not pressed:
            party.fingers.wait_for(lambda: news(party, case, since) is not None, _RECHECK_SECONDS)
        if news(party, case, since) is None:
            return self.verdict(case, hidden=hidden) if pressed or case.fouls else Answer.NONE
        answer = self._mark(case, Cause.DISCARD, None, hidden or party.tabletop.covered)
        if pressed and answer is Answer.ACCEPTED and not case.fouls and not party.game.ended:
            party.tell(f"seat {case.seat} presses")
            party.fingers.tap(case.seat)  # out of habit, after the verdict
        return self._see_through(case, answer)

    def _see_through(self, case: Case, answer: Answer) -> Answer:
        party = self._party
        if answer is Answer.UNSURE or (answer is Answer.FOUL and not case.fouls):
            answer = self._dispute(case)
        if answer is Answer.ACCEPTED and case.fouls:
            party.fingers.hold(REFEREE)
        if answer is Answer.NONE or (answer is Answer.ACCEPTED and case.fouls):
            raise OutOfStep
        return answer

    def verdict_with_stray(self, case: Case, put_right: Callable[[], Arm | None]) -> None:
        """The referee may say anything of a tile that another displaced, as long as it costs nothing."""
        party, since = self._party, len(self._party.game.facts)
        self._press(case)
        await_answer(party, case, since)
        party.fingers.wait(party.habits.linger)
        party.fingers.see_out(put_right())
        party.fingers.wait(party.rng.uniform(0.3, 2.0))
        if not any(
            isinstance(fact, TurnEnded) and fact.seat == case.seat for fact in party.game.facts[since:]
        ):
            self.verdict(case)

    def show_rack(self, seat: int, rack: Row) -> None:
        party, case = self._party, Case(seat, (), (rack,), rack=True)
        answer = self._mark(case, Cause.PRESS, lambda: party.fingers.tap(seat), party.tabletop.covered)
        if answer is Answer.UNSURE:
            answer = self._clear_up(case)
        if answer is Answer.QUERIED:
            self._mark(case, Cause.OVERRULED, lambda: party.fingers.hold(seat))
        elif answer is not Answer.ACCEPTED:
            party.card.corrected = True
            self._mark(case, Cause.TYPED, lambda: party.ask(TypeRack(seat, rack)))

    def check_racks(self, truth: Truth) -> None:
        """Marks those that the referee took by itself."""
        party = self._party
        pressed_for = {call.case.seat for call in party.card.calls if call.case.rack}
        for seat, shown in party.game.racks.items():
            if seat not in pressed_for:
                case = Case(seat, (), (truth.racks[seat],), rack=True)
                answer, fault = self._grade(case, shown)
                party.card.enter(case, Cause.RECHECK, answer, False, party.view.headline, fault)

    def check_counts(self, truth: Truth, *, excused: bool = False) -> None:
        """Players correct a wrong count on the page. It is a fault only where no earlier one explains it."""
        party = self._party
        if any(self._misread) or ((party.game.ended or truth.out is not None) and not excused):
            return
        wrong = {
            seat: count
            for seat, rack in truth.racks.items()
            if party.game.counts[seat] != (count := len(rack) + truth.owed[seat])
        }
        last = party.card.calls[-1] if party.card.calls else None
        if wrong and last and not (excused or self._ever_misread or party.card.faults):
            said = f"counted {dict(party.game.counts)}, and should have {wrong}"
            party.card.enter(last.case, Cause.RECHECK, last.answer, False, said, Fault.WRONG_COUNT)
        for seat in sorted(wrong, key=lambda seat: wrong[seat] - party.game.counts[seat]):
            party.card.corrected = True
            party.ask(CorrectCount(seat, wrong[seat]))

    def _press(self, case: Case) -> None:
        party, since = self._party, len(self._party.game.facts)
        again = party.rng.uniform(0.08, 0.3) if party.befalls(Trouble.DOUBLE_PRESS) else None
        party.tell(f"seat {case.seat} presses")
        party.fingers.tap(case.seat, bounces=3 * party.befalls(Trouble.BOUNCE), again_after=again)
        insist(party, case, since)

    def _dispute(self, case: Case) -> Answer:
        party = self._party
        answer = self._clear_up(case)
        if answer in (Answer.UNSURE, Answer.FOUL) and not case.fouls:
            answer = self._mark(case, Cause.OVERRULED, lambda: party.fingers.hold(REFEREE))
            if answer is Answer.ACCEPTED and any(self._misread) and party.habits.mind_the_page:
                self._correct_tiles(case)
        return answer

    def _correct_tiles(self, case: Case) -> None:
        """Whoever has overruled the referee looks at the page, and mends what it took the table to be."""
        party = self._party
        for placed in [placed for row in party.game.table for placed in row]:
            if (true := party.tabletop.tile_at(placed.place)) != placed.tile:
                party.ask(CorrectTile(placed.id, true))
        read, lying = tally(faces(party.game.table)), tally(case.lying)
        self._misread = (read - lying, lying - read)

    def _clear_up(self, case: Case) -> Answer:
        """Takes things away, presses again, and answers each doubt truthfully."""
        party, heard = self._party, self._heard
        party.fingers.wait(party.habits.linger)
        party.fingers.see_out(party.surroundings.uncover(case.seat))
        party.fingers.wait_for(lambda: news(party, case, heard) is not None, _RECHECK_SECONDS)
        if news(party, case, heard):
            answer = self._mark(case, Cause.RECHECK, None)
        else:
            answer = self._mark(case, Cause.PRESS, lambda: self._press(case))
        for _ in range(MOST_ANSWERS):
            if answer is not Answer.UNSURE or not party.view.doubts:
                break
            place = party.view.doubts[0].place
            settle = Settle(place, party.tabletop.tile_at(place))
            answer = self._mark(case, Cause.SETTLED, partial(party.ask, settle))
        return answer

    def _mark(
        self,
        case: Case,
        cause: Cause,
        act: Callable[[], None] | None,
        hidden: bool = False,
        patience: float = PATIENCE,
    ) -> Answer:
        """Does something, waits for the referee's answer, and enters it on the scorecard."""
        party = self._party
        since = len(party.game.facts) if act else self._heard
        if act:
            act()
        fact, self._heard = await_answer(party, case, since, patience)
        answer, fault = self._grade(case, fact)
        hidden = hidden or party.tabletop.under_a_hand
        party.card.enter(case, cause, answer, hidden, party.view.headline, fault)
        return answer

    def _grade(self, case: Case, fact: Fact | None) -> tuple[Answer, Fault | None]:
        view = self._party.view
        match fact:
            case RackShown():
                right = tally([fact.tiles or ()]) == tally(case.lying)
                return Answer.ACCEPTED, None if right else Fault.WRONG_RACK
            case Queried() if case.rack:
                right = tally(faces((view.queried or (),))) == tally(case.lying)
                return Answer.QUERIED if right and not view.doubts else Answer.UNSURE, None
            case Queried() if view.phase is Phase.PUT_BACK and fact.picture and not view.doubts:
                return Answer.FOUL, None if case.fouls else Fault.FALSE_FOUL
            case Queried():
                return Answer.UNSURE, None
            case Fouled() if case.fouls and fact.seat == case.seat:
                alike = case.fouls & {foul.kind for foul in fact.fouls}
                return Answer.FOUL, None if alike else Fault.WRONG_FOUL
            case Fouled():
                return Answer.FOUL, Fault.FALSE_FOUL
            case TurnEnded(outcome=TurnOutcome.UNSEEN):
                return Answer.UNSEEN, None
            case TurnEnded() if case.fouls:
                return Answer.ACCEPTED, Fault.FOUL_ACCEPTED
            case TurnEnded():
                return Answer.ACCEPTED, self._grade_table(case, fact)
        return (Answer.UNSURE, None) if view.phase is Phase.UNSURE else (Answer.NONE, Fault.NO_ANSWER)

    def _grade_table(self, case: Case, ended: TurnEnded) -> Fault | None:
        """A misreading counts once, however long it stays on the record."""
        read, true, known = tally(faces(ended.table)), tally(case.lying), self._misread
        self._misread = (read - true, true - read)
        self._ever_misread |= any(self._misread)
        fresh = any(now - then for now, then in zip(self._misread, known, strict=True))
        if ended.discarding and ended.discarding.discard and ended.discarding.discard.tile != case.discard:
            fresh = True
        return Fault.WRONG_TABLE if fresh and not ended.overruled else None

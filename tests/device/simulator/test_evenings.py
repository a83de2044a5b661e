"""Whole games through the real referee and mock pins, with eyes that err only when told to."""

from dataclasses import replace

import pytest

from device.referee.intents import EndBlocked, Undo
from device.simulator.marking.scorecard import Answer, Cause, Fault
from device.simulator.players.habits import ROUGH, Trouble
from scoring.tiles import FACES
from tests.device.simulator.evenings import SHORT, evening_with_oracle, play
from vision.verdict.assessment import Doubt


def misread_until_a_fault(evening):
    """The first tile to be laid is read as another."""

    def meddle(found, question):
        if question.table or not found.table or evening.card.faults:
            return found
        (first, *rest), *rows = found.table
        wrong = next(tile for tile in FACES if tile.colour != first.tile.colour and tile.number == 7)
        return replace(found, table=((replace(first, tile=wrong), *rest), *rows))

    evening.eyes.meddle = meddle


@pytest.mark.parametrize(("seed", "scoring", "hoarding"), [(0, "laid", 0.0), (1, "racks", 1.0)])
def test_troubles_befall_and_a_perfect_referee_makes_no_fault(seed, scoring, hoarding):
    chances = {trouble: min(4 * chance, 0.6) for trouble, chance in ROUGH.chances.items()}
    chances |= {Trouble.GIVING_UP: 1.0, Trouble.FOUL: 0.2, Trouble.HOARDING: hoarding}
    card = play(
        evening_with_oracle(seed, SHORT.override(scoring=scoring, turn_seconds=30), chances, players=3)
    )
    assert not card.faults
    assert card.exact
    assert card.blocked or not hoarding
    assert not any(call.needlessly_unsure for call in card.calls)
    called = [call.case for call in card.calls if call.answer is Answer.FOUL]
    assert card.planted and all(case in called for case in card.planted)
    assert len(card.troubles) > 15


def test_a_seed_repeats():
    first, again = (play(evening_with_oracle(4, SHORT, {Trouble.FOUL: 0.2})) for _ in range(2))
    assert first.calls == again.calls


def test_the_next_game_follows_and_seldom_needs_a_correction():
    corrected = 0  # a last handful of the deal can be taken for a first draw
    for seed in range(1, 6):
        evening = evening_with_oracle(seed, SHORT, {Trouble.FOUL: 0.2})
        with evening.appliance:
            first, second = evening.play(), evening.play()
            assert len(evening.appliance.view.match.games) == 2
        assert first.exact and second.exact and not first.corrected and first.calls != second.calls
        assert not any(call.pressed and call.case.rack for call in (*first.calls, *second.calls))
        corrected += second.corrected
    assert corrected <= 1


def test_a_false_foul_is_counted_and_the_game_goes_on():
    evening = evening_with_oracle(1, SHORT, {})
    misread_until_a_fault(evening)
    card = play(evening)
    assert card.faults == {Fault.FALSE_FOUL: 1}
    assert card.exact


def test_an_accepted_foul_is_counted_and_undone():
    evening = evening_with_oracle(1, SHORT, {Trouble.FOUL: 0.3})

    def overlook_the_first_foul(found, question):
        if len(evening.card.planted) == 1 and not evening.card.faults:
            return replace(found, table=question.table, missing=())
        return found

    evening.eyes.meddle = overlook_the_first_foul
    card = play(evening)
    assert card.faults == {Fault.FOUL_ACCEPTED: 1}
    assert card.exact


def test_a_wrong_table_is_counted():
    evening = evening_with_oracle(1, SHORT, {})

    def overlook_a_first_play(found, question):
        return found if evening.card.faults else replace(found, table=())

    evening.eyes.meddle = overlook_a_first_play
    assert play(evening).faults[Fault.WRONG_TABLE] == 1


@pytest.mark.parametrize("answer_helps", [True, False])
def test_players_press_again_then_answer_and_overrule_last(answer_helps):
    evening, answers = evening_with_oracle(1, SHORT, {}), []

    def doubt(found, question):
        if question.table or not found.table:
            return found
        tile = found.table[0][0]
        answers.extend(settled.tile == tile.tile for settled in question.settled)
        doubts = () if question.settled and answer_helps else (Doubt(tile.place, (tile.tile, None), "which"),)
        return replace(found, doubts=doubts)

    evening.eyes.meddle = doubt
    card = play(evening)
    press = next(call.press for call in card.calls if call.needlessly_unsure)
    causes = list(dict.fromkeys(call.cause for call in card.calls if call.press in (press, press + 1)))
    assert causes == [Cause.PRESS, Cause.SETTLED, *[Cause.OVERRULED] * (not answer_helps)]
    assert answers and all(answers)
    assert sum(call.needlessly_unsure for call in card.calls) == 2
    assert card.exact


@pytest.mark.parametrize("request_", [Undo(), EndBlocked()])
def test_players_follow_what_a_visitor_does_on_the_page(request_):
    evening = evening_with_oracle(1, SHORT, {})
    card = play(evening, lambda call: call.press == 6 and evening.appliance.submit(request_))
    assert card.exact
    assert card.blocked or isinstance(request_, Undo)

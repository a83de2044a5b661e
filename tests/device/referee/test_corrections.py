"""A correction means what was said, and can be taken back. The rules are Sabra, and Ann starts."""

import pytest

from device.referee.intents import (
    CorrectCount,
    CorrectOpening,
    CorrectTile,
    GiveTiles,
    NotMe,
    Refused,
    Retract,
    SetRules,
    TypeRack,
    Undo,
    Warned,
)
from device.referee.presenting.view import Phase
from scoring import edition, parse_tile, parse_tiles
from tests.device.referee.evening import REFEREE, Evening

TENS, RUN, NINES = "K10 B10 O10", "R11 R12 R13", "K9 B9 O9"
OPENED = f"{TENS} / {RUN}"
ELEVEN = "R1 R2 R3 R4 R5 R6 R7 R8 R9 R10 R11"
FOURTEEN = f"{ELEVEN} / K13 B13 O13"


@pytest.fixture
def evening():
    return Evening().start()


def ids(evening, tiles):
    return tuple(
        placed.id for row in evening.view.table for placed in row if placed.tile in parse_tiles(tiles)
    )


def retract_last(evening):
    evening.ask(Retract(evening.view.corrections[-1].number))


class TestAnEndingThatRestedOnAWrongCount:
    def test_goes_when_the_tiles_are_given_to_their_player(self, evening):
        evening.play(ELEVEN)
        evening.play()
        evening.play(f"{ELEVEN} / {TENS}")  # Ann drew, Bob laid these, and Ann pressed
        evening.show("K1 K2")
        evening.ask(GiveTiles(ids(evening, TENS), 1))
        assert (evening.view.phase, evening.view.current, evening.counts) == (Phase.TURN, 1, [4, 12])
        assert (evening.play(), evening.counts) == (["accepted"], [4, 12])

    def test_goes_with_a_phantom_tile_and_comes_back_with_it(self, evening):
        evening.play(FOURTEEN)
        evening.ask(TypeRack(1, parse_tiles("K5")))
        evening.ask(CorrectTile(*ids(evening, "R11"), None))
        assert (evening.view.phase, evening.view.sheet, evening.counts) == (Phase.TURN, None, [1, 14])
        retract_last(evening)
        assert (evening.view.phase, evening.view.sheet.scores) == (Phase.SCORES, {"Ann": 5, "Bob": -5})

    def test_goes_when_the_count_is_stated(self, evening):
        evening.play(FOURTEEN)
        evening.ask(CorrectCount(0, 2))
        assert (evening.view.phase, evening.counts) == (Phase.TURN, [2, 14])


class TestAStatedCount:
    def test_of_zero_is_undone_with_its_ending(self, evening):
        evening.ask(CorrectCount(1, 0))
        evening.ask(Undo())
        assert (evening.view.phase, evening.counts) == (Phase.TURN, [14, 14])

    @pytest.mark.parametrize(("laid", "stated", "then"), [("", 14, 14), ("", 16, 15), (TENS, 12, 15)])
    def test_holds_when_the_turn_before_it_is_undone(self, evening, laid, stated, then):
        evening.play(laid)
        evening.ask(CorrectCount(0, stated))
        evening.ask(Undo())
        assert (evening.view.current, evening.counts) == (0, [then, 14])

    def test_that_is_stated_again_stays_replaced_after_an_undo(self, evening):
        evening.play()
        for count in (16, 14):
            evening.ask(CorrectCount(0, count))
        evening.ask(Undo())
        assert evening.counts == [14, 14]

    def test_holds_when_tiles_laid_before_it_are_given(self, evening):
        evening.play(OPENED)
        evening.ask(CorrectCount(0, 11))
        evening.ask(CorrectCount(1, 11))
        evening.ask(GiveTiles(ids(evening, RUN), 1))
        evening.play()
        assert evening.counts == [11, 11]

    @pytest.mark.parametrize(("table", "count"), [("R1 R2 R3 / " + TENS, 8), ("", 15)])
    def test_in_mid_turn_leaves_out_the_tiles_on_the_table(self, evening, table, count):
        evening.play("R1 R2 R3")
        evening.ask(CorrectCount(0, 11))
        evening.play(table)
        assert evening.counts[0] == count

    def test_from_a_dialog_left_open_is_refused_only_if_that_rack_has_changed(self, evening):
        opened_at = evening.view.entries
        evening.play(TENS)
        with pytest.raises(Refused, match="Count it again"):
            evening.ask(CorrectCount(0, 15, opened_at))
        evening.ask(CorrectCount(1, 15, opened_at))
        assert evening.counts == [11, 15]


class TestGivenTiles:
    def test_count_in_the_turn_of_an_earlier_player_and_not_the_next(self):
        evening = Evening().start(players=3)
        evening.play()
        evening.play(OPENED)
        evening.ask(GiveTiles(ids(evening, TENS), 0))
        assert (evening.counts, len(evening.view.game.turns[0].played)) == ([11, 11, 14], 3)
        evening.play()
        assert (evening.play(), evening.counts) == (["accepted", "draw"], [12, 11, 15])

    def test_never_erase_a_penalty(self, evening):
        evening.play()
        evening.play(OPENED)
        evening.play(f"{OPENED} / K1")
        evening.play(OPENED)
        evening.ask(GiveTiles(ids(evening, TENS), 0))
        assert ([turn.drawn for turn in evening.view.game.turns], evening.counts) == ([0, 0, 3], [14, 11])

    def test_can_be_given_again(self):
        evening = Evening().start(players=3)
        evening.play(OPENED)
        for seat in (2, 1):
            evening.ask(GiveTiles(ids(evening, RUN), seat))
        assert [(seat.count, seat.opened) for seat in evening.view.seats[:3]] == [
            (11, True),
            (11, True),
            (14, False),
        ]

    def test_that_are_too_low_open_nobody_and_earn_a_warning(self, evening):
        evening.play(f"{RUN} / R1 O1 B1")
        with pytest.raises(Warned, match="make 3, and an opening needs 30"):
            evening.ask(GiveTiles(ids(evening, "R1 O1 B1"), 1, confirmed=False))
        assert evening.counts == [8, 14]
        evening.ask(GiveTiles(ids(evening, "R1 O1 B1"), 1))
        assert (evening.view.seats[1].opened, "needs 30" in evening.notices["correction"]) == (False, True)


class TestNoTileLiesThere:
    @pytest.mark.parametrize("seen_since", ["K10 B10 O10 R10", TENS])
    def test_is_taken_back_at_nobodys_cost(self, evening, seen_since):
        evening.play("K10 B10 O10 R10")
        evening.ask(CorrectTile(*ids(evening, "R10"), None))
        evening.play(f"{seen_since} / {RUN}")
        if evening.view.phase is Phase.FOUL:  # eyes that do not ignore the tile see it as new
            evening.hold(REFEREE)
        assert [str(placed.tile) for placed in evening.table.asked.ignored] == ["R10"]
        evening.ask(Retract(evening.view.corrections[0].number))
        assert (evening.counts, [len(row) for row in evening.view.table]) == ([10, 11], [4, 3])

    def test_is_taken_back_only_once(self, evening):
        evening.play("K10 B10 O10 R10")
        evening.ask(CorrectTile(*ids(evening, "R10"), None))
        asked = Retract(evening.view.corrections[0].number)
        evening.ask(asked)
        with pytest.raises(Refused, match="already"):
            evening.ask(asked)


class TestAFoul:
    @pytest.fixture
    def evening(self, evening):
        evening.play(TENS)
        evening.play(f"{OPENED} R1")
        return evening

    def test_keeps_its_price_when_another_tile_is_corrected(self, evening):
        evening.table.rows = "K10 B10 R10"
        evening.ask(CorrectTile(*ids(evening, "O10"), parse_tile("R10")))
        assert (evening.view.phase, evening.view.put_back_costs) == (Phase.FOUL, 3)
        evening.play()
        assert evening.counts == [11, 17]

    def test_that_was_not_the_players_is_put_right_for_nothing(self, evening):
        evening.ask(NotMe())
        assert not evening.view.clock.running
        evening.play(TENS)
        assert evening.counts == [11, 15]

    def test_that_waits_to_be_put_right_is_not_ended_by_a_correction(self, evening):
        evening.ask(NotMe())
        evening.table.rows = TENS
        evening.ask(CorrectOpening(0, True))
        assert evening.view.current == 1

    def test_goes_when_the_player_is_said_to_have_opened(self):
        evening = Evening().start()
        evening.play(TENS)
        evening.play(f"{TENS} R10")
        evening.ask(CorrectOpening(1, True))
        assert (evening.view.current, evening.counts) == (0, [11, 13])

    def test_shows_its_picture_and_steps_after_a_restart(self, tmp_path):
        evening = Evening(data_dir=tmp_path).start()
        evening.play("R1 R2")
        shown = evening.view
        evening.appliance.close()
        view = Evening(data_dir=tmp_path).view
        assert (view.picture, view.fouls, view.put_back.steps) == (
            shown.picture,
            shown.fouls,
            shown.put_back.steps,
        )


class TestGoingOut:
    def test_needs_a_tile_laid(self, evening):
        evening.hold(0)
        assert (evening.view.phase, evening.heard()[-1]) == (Phase.TURN, "refused")
        evening.hold(REFEREE)
        assert (evening.view.current, evening.counts) == (0, [14, 14])

    def test_far_from_an_empty_rack_needs_a_second_hold(self, evening):
        evening.table.rows = TENS
        evening.hold(0)
        assert "I still count 11 tiles" in evening.view.headline
        evening.hold(0)
        assert (evening.view.game.ended.out, len(evening.view.game.turns)) == (0, 1)


def test_a_corrected_rack_keeps_its_photo(evening):
    evening.play(FOURTEEN)
    evening.show("K1 K2 K3 K4 K5 K6 K7 K8 K9 K10 K11 K12 B1 B2")
    photo = evening.view.game.racks[1].picture
    evening.ask(TypeRack(1, parse_tiles("K1")))
    assert photo and evening.view.game.racks[1].picture == photo


def test_a_third_copy_and_an_impossible_face_earn_warnings(evening):
    evening.play(FOURTEEN)
    with pytest.raises(Warned, match="more of red 5 than the set has"):
        evening.ask(TypeRack(1, parse_tiles("R5 R5"), confirmed=False))
    with pytest.raises(Warned, match="mixed colours"):
        evening.ask(CorrectTile(*ids(evening, "R5"), parse_tile("K5"), confirmed=False))


def test_undo_says_whose_turn_it_takes_back_and_which_tiles_go_back(evening):
    evening.play(TENS)
    assert evening.view.undo.message == (
        "This takes back Ann's turn: black 10, blue 10 and orange 10 go back to the rack."
    )


def test_rules_that_would_end_the_match_earn_a_warning(evening):
    evening.play(FOURTEEN)
    evening.ask(TypeRack(1, parse_tiles("K1")))
    evening.ask(SetRules(edition().override(opening_points=25), confirmed=False))
    with pytest.raises(Warned, match="match"):
        evening.ask(SetRules(edition("rummy-o"), confirmed=False))

"""What the camera did not see is asked for, and nothing else."""

from dataclasses import replace

import pytest

from device.referee.intents import (
    CorrectCount,
    CorrectTile,
    EndBlocked,
    GiveTiles,
    NewMatch,
    Refused,
    SetFinish,
    SetIndicator,
    SetSeats,
    ShowTwin,
    Start,
    ToLobby,
    TypeRack,
    Undo,
)
from device.referee.presenting.view import Phase
from scoring import edition, parse_tile, parse_tiles
from scoring.record.facts import (
    Discarding,
    Ended,
    Ending,
    Player,
    RackShown,
    Started,
    TilesGiven,
    TurnEnded,
    TurnOutcome,
)
from scoring.record.fold import extend, fold
from tests.device.referee.evening import Evening, lay
from tests.device.referee.test_discards import OPENING, Deal

ANN, BOB, CY, DI = range(4)


def blind(name, players=2, out=ANN, **options):
    """A game with no camera that has just ended."""
    evening = Evening(edition(name) if isinstance(name, str) else name, has_camera=False, **options)
    evening.table.broken = True
    evening.ask(SetSeats(frozenset(range(players))))
    evening.ask(Start(ANN))
    evening.ask(EndBlocked() if out is None else CorrectCount(out, 0))
    return evening


def needs(game):
    return [(need.seat, need.fact) for need in game.needs]


def rack(seat, tiles="", **facts):
    return TypeRack(seat, parse_tiles(tiles), **facts)


def test_okey_101_is_told_who_opened_and_how():
    evening = blind("okey-101", players=4)
    evening.ask(rack(BOB, "K3 B10", opened=True, pairs=False, penalty=101))
    evening.ask(rack(CY, "O7 O8", pairs=True))
    evening.ask(rack(DI, opened=False))
    assert (evening.view.sheet, needs(evening.view.game)) == (None, [(None, "indicator"), (ANN, "finish")])
    evening.ask(SetFinish(parse_tile("R5")))
    assert evening.view.sheet is None
    evening.ask(SetIndicator(parse_tile("R4")))
    assert evening.view.sheet.scores == {"Ann": -202, "Bob": 127, "Cy": 60, "Di": 404}


@pytest.mark.parametrize(
    ("finish", "lost"),
    [({}, -2), ({"wild": True}, -4), ({"pairs": True}, -4), ({"wild": True, "pairs": True}, -8)],
)
def test_okey_needs_only_the_finish(finish, lost):
    evening = blind("okey")
    evening.ask(SetFinish(**finish))
    assert evening.view.sheet.scores == {"Ann": 0, "Bob": lost}


@pytest.mark.parametrize(
    ("rules", "asked", "answers", "scores"),
    [
        (
            "international",
            [(ANN, "finish"), (BOB, "opened")],
            [SetFinish(), rack(BOB, opened=True)],
            [-100, 24],
        ),
        ("rummy-o", [(ANN, "laid"), (BOB, "laid")], [rack(ANN, laid=90), rack(BOB, laid=50)], [107, 33]),
        (edition().override(unopened_charge=100), [(BOB, "opened")], [rack(BOB, opened=False)], [100, -100]),
        ("sabra", [], [], [17, -17]),
    ],
)
def test_a_rack_alone_is_not_enough_where_more_counts(rules, asked, answers, scores):
    evening = blind(rules)
    evening.ask(rack(BOB, "K1 R12 B4"))
    assert needs(evening.view.game) == asked
    for answer in answers:
        assert evening.view.sheet is None
        evening.ask(answer)
    assert list(evening.view.sheet.scores.values()) == scores


def test_a_total_says_nothing_of_the_count_that_decides_a_blocked_game():
    evening = blind("sabra", players=3, out=None)
    for answer in (rack(ANN, total=3), rack(BOB, total=10), rack(CY, "K13 K12 B11 O9 R5")):
        evening.ask(answer)
    assert needs(evening.view.game) == [(ANN, "count"), (BOB, "count")]
    evening.ask(rack(ANN, count=2))
    evening.ask(rack(BOB, count=1))
    assert evening.view.sheet.winners == ("Bob",)


def test_undo_takes_back_one_answer_at_a_time_and_then_the_ending():
    evening = blind("international")
    evening.ask(SetFinish())
    evening.ask(rack(BOB, "K5", opened=True))
    evening.ask(Undo())
    assert needs(evening.view.game) == [(BOB, "opened"), (BOB, "rack")]
    evening.ask(Undo())
    assert (ANN, "finish") in needs(evening.view.game)
    assert evening.ask(Undo()).phase is Phase.TURN


def test_a_rack_does_not_overwrite_what_another_phone_gave_meanwhile():
    evening = blind("sabra", players=3)
    seen = evening.view.entries
    evening.ask(rack(BOB, "K5", entries=seen))
    evening.ask(rack(CY, "K6", entries=seen))
    with pytest.raises(Refused, match="another phone"):
        evening.ask(rack(BOB, "K7", entries=seen))


def recorded(name, *turns, asks=True):
    """A game whose turns are each an outcome and a table, and which Ann has won."""
    rules = edition(name) if isinstance(name, str) else name
    game = fold([Started((Player(ANN, "Ann"), Player(BOB, "Bob")), ANN, rules, asks=asks)])
    for outcome, rows in turns:
        game = extend(game, TurnEnded(game.to_play, outcome, lay(rows, game.table, game.next_id)[0]))
    return extend(game, Ended(Ending.CALLED_OUT, ANN), RackShown(BOB, parse_tiles("K5")))


OUTAGE = (
    (TurnOutcome.PLAYED, "R11 R12 R13"),
    (TurnOutcome.UNSEEN, "R11 R12 R13"),
    (TurnOutcome.CAUGHT_UP, "R11 R12 R13 / K11 K12 K13"),
    (TurnOutcome.DREW, "R11 R12 R13 / K11 K12 K13"),
    (TurnOutcome.PLAYED, "R10 R11 R12 R13 / K11 K12 K13"),
)


def test_tiles_laid_while_the_camera_was_out_are_asked_for_until_they_are_given_to_someone():
    game = recorded("rummy-o", *OUTAGE)
    assert needs(game) == [(ANN, "laid"), (BOB, "laid")]
    game = extend(game, TilesGiven(tuple(placed.id for placed in game.table[1]), BOB))
    assert game.sheet.scores == {"Ann": 51, "Bob": 31}


def test_whether_someone_opened_while_the_camera_was_out_is_asked_only_where_it_counts():
    assert needs(recorded(edition().override(unopened_charge=100), *OUTAGE)) == [(BOB, "opened")]
    assert needs(recorded("sabra", *OUTAGE)) == []


def test_an_outage_in_which_nothing_was_laid_leaves_nothing_to_ask():
    turns = (TurnOutcome.UNSEEN, ""), (TurnOutcome.DREW, ""), (TurnOutcome.PLAYED, "R11 R12 R13")
    assert recorded("rummy-o", *turns).sheet.scores == {"Ann": 41, "Bob": -5}


def test_a_game_stored_by_the_first_release_keeps_its_sheet():
    assert recorded("rummy-o", *OUTAGE, asks=False).sheet.scores == {"Ann": 51, "Bob": -5}


def test_a_last_discard_that_was_not_seen_is_asked_for():
    game = recorded("international")
    turn = TurnEnded(ANN, TurnOutcome.PLAYED, lay("R11 R12 R13", (), 1)[0], discarding=Discarding(None))
    unseen = fold([game.facts[0], turn, *game.facts[1:]])
    discarding = Discarding(lay("K9", (), 9)[0][0][0])
    seen = fold([game.facts[0], replace(turn, discarding=discarding), *game.facts[1:]])
    assert (needs(unseen), needs(seen)) == ([(ANN, "finish")], [])


@pytest.mark.parametrize(("face", "penalty"), [("R9", 101), ("B3", 101), ("K2", 0)])
def test_a_discard_that_is_corrected_brings_its_penalty(face, penalty):
    deal = Deal("okey-101").discards(ANN, "K1", OPENING)
    deal.ask(CorrectTile(deal.view.seats[ANN].pile[-1].id, parse_tile(face)))
    assert deal.view.seats[ANN].penalty == penalty


def test_so_does_a_corrected_indicator():
    deal = Deal("okey-101").discards(ANN, "K2")
    assert deal.ask(SetIndicator(parse_tile("K1"))).seats[ANN].penalty == 101
    assert deal.ask(SetIndicator(parse_tile("K5"))).seats[ANN].penalty == 0


def test_the_last_discard_stays_free_when_it_is_corrected():
    deal = Deal("okey-101").discards(ANN, "K1", OPENING)
    deal.ask(CorrectCount(ANN, 0))
    deal.ask(CorrectTile(deal.view.seats[ANN].pile[-1].id, parse_tile("B3")))
    assert deal.view.sheet.scores == {"Ann": -404, "Bob": 808}


def test_the_twin_counts_only_before_the_first_draw():
    deal = Deal("okey").discards(ANN, "K1").discards(BOB, "K2")
    with pytest.raises(Refused, match="Bob has drawn"):
        deal.ask(ShowTwin(BOB))
    assert deal.view.game.may_show_twin(ANN)  # the starter began with a discard
    with pytest.raises(Refused, match="Ann has drawn"):
        deal.discards(ANN, "K3").ask(ShowTwin(ANN))


def test_a_caution_goes_once_play_has_moved_on():
    evening = Evening().start()
    evening.play("K10 B10 O10 / R1 R2 R3")
    evening.ask(GiveTiles(tuple(placed.id for placed in evening.view.table[1]), BOB))
    assert "has still not opened" in evening.notices["correction"]
    evening.play("K10 B10 O10 / R1 R2 R3 / R11 R12 R13")
    assert "correction" not in evening.notices


def restarted(evening, rules="sabra"):
    evening.appliance.close()
    return Evening(edition(rules), has_camera=False, data_dir=evening.appliance.data_dir, names={})


@pytest.mark.parametrize("restart", [False, True])
def test_a_game_waits_for_a_rack_without_holding_up_the_next(tmp_path, restart):
    evening = blind("sabra", data_dir=tmp_path)
    evening.ask(ToLobby())
    evening.ask(Start(BOB))
    evening.ask(CorrectCount(BOB, 0))
    evening.ask(rack(ANN, total=7))
    evening.ask(ToLobby())
    evening.ask(Start(ANN))
    evening = restarted(evening) if restart else evening
    (waiting,) = evening.view.waiting
    assert (needs(waiting.game), evening.view.match.totals) == ([(BOB, "rack")], {"Ann": -7, "Bob": 7})
    evening.ask(rack(BOB, total=20, game=waiting.key))
    assert evening.view.match.running_totals == {"Ann": (20, 13), "Bob": (-20, -13)}
    evening = restarted(evening)
    assert (evening.view.waiting, evening.view.match.totals) == ((), {"Ann": 13, "Bob": -13})
    assert evening.appliance.history.game(1).game.sheet.scores == {"Ann": 20, "Bob": -20}


def test_a_game_still_waits_after_its_match_is_closed(tmp_path):
    evening = blind("sabra", data_dir=tmp_path)
    evening.ask(ToLobby())
    evening.ask(NewMatch())
    evening = restarted(evening)
    evening.ask(rack(BOB, total=20, game=evening.view.waiting[0].key))
    assert evening.view.match.games == ()
    assert evening.appliance.history.game(1).game.sheet.scores == {"Ann": 20, "Bob": -20}


def test_a_match_has_no_winner_while_one_of_its_games_waits():
    evening = blind(edition().override(match_games=2))
    evening.ask(ToLobby())
    evening.ask(Start(BOB))
    evening.ask(CorrectCount(BOB, 0))
    assert not evening.ask(rack(ANN, total=7)).match.over
    match = evening.ask(rack(BOB, total=20, game=evening.view.waiting[0].key)).match
    assert (match.over, match.winners) == (True, ("Ann",))


def test_no_sheet_rests_on_a_count_that_cannot_make_the_total():
    evening = blind("sabra", out=None)
    evening.ask(rack(ANN, total=3))
    for slip in (rack(ANN, count=9), rack(BOB, total=20, count=1)):
        with pytest.raises(Refused, match="do not fit"):
            evening.ask(slip)
    evening.ask(rack(ANN, count=1))
    assert evening.ask(rack(BOB, total=31, count=2)).sheet.winners == ("Ann",)
    assert needs(evening.ask(rack(ANN, total=50)).game) == [(ANN, "count")]


def test_whoever_went_out_has_laid_something():
    evening = blind("rummy-o")
    with pytest.raises(Refused, match="Ann cannot have laid 0"):
        evening.ask(rack(ANN, laid=0))
    assert needs(evening.ask(rack(BOB, "K5", laid=0)).game) == [(ANN, "laid")]

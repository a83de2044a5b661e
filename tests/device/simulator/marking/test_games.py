"""Marking an evening must notice what a referee gets wrong."""

from collections import Counter
from dataclasses import replace
from types import SimpleNamespace

from device.simulator.marking.answer_key import Fate, TrueFoul, TrueGame, TrueTurn
from device.simulator.marking.evenings import counted, mark_games
from scoring import edition, parse_tiles

SCORES = {0: 9, 1: -9}


def played(*plays, withheld=()):
    turns = tuple(TrueTurn(at % 2, parse_tiles(tiles), drawn=not tiles) for at, tiles in enumerate(plays))
    return TrueGame(turns, 0, {}, {}, frozenset(withheld), SCORES, 0, 0)


def stored(*plays, scores=SCORES, **last):
    usual = {"discarding": None, "timed_out": False, "fouls": (), "pointed_out": ()}
    turns = [
        {"seat": at % 2, "played": [SimpleNamespace(tile=tile) for tile in parse_tiles(tiles)], **usual}
        | {"drawn": int(not tiles)}
        for at, tiles in enumerate(plays)
    ]
    turns[-1] |= last
    return SimpleNamespace(
        turns=[SimpleNamespace(**turn) for turn in turns],
        facts=(),
        seats=(0, 1),
        name=lambda seat: seat,
        sheet=scores and SimpleNamespace(scores=scores),
    )


def counts(true, kept):
    return sum((counted(game, edition()) for game in mark_games(true, kept)), Counter())


def test_a_lost_game_does_not_shift_the_next_and_one_never_played_is_counted():
    found = counts([played("R1 R2 R3", ""), played("", "K1 K2 K3")], [stored("", "K1 K2 K3"), stored("")])
    assert (found["lost"], found["exact"], found["never played"]) == (1, 1, 1)
    assert (found["right"], found["turns"], found["invented"]) == (2, 4, 1)


def test_sheets_are_wrong_or_waiting_and_a_rack_never_shown_is_counted_apart():
    assert counts([played("R1")], [stored("R1", scores={0: 8, 1: -8})])["wrong"] == 1
    assert counts([played("R1")], [stored("R1", scores=None)])["waiting"] == 1
    apart = counts([played("R1", withheld=[1])], [stored("R1", scores=None)])
    assert (apart["unshown, waiting"], apart["sheets"]) == (1, 0)


def test_fouls_and_penalties():
    def with_foul(fate, pressed=False):
        game, foul = played("R1", "K1"), TrueFoul("misfit", frozenset(), fate)
        return replace(game, turns=(game.turns[0], replace(game.turns[1], foul=foul, foul_pressed=pressed)))

    clean, called = [stored("R1", "K1")], [stored("R1", "K1", fouls=("foul",))]
    assert counts([played("R1", "K1")], called)["false fouls"] == 1
    assert counts([played("R1", "")], [stored("R1", "", drawn=3)])["penalised"] == 1
    assert counts([with_foul(Fate.MENDED, True)], clean)["accepted fouls"] == 1
    assert counts([with_foul(Fate.MENDED, True)], called)["accepted fouls"] == 0
    assert counts([with_foul(Fate.LEFT)], clean)["pointed out"] == 0
    assert counts([with_foul(Fate.LEFT)], [stored("R1", "K1", pointed_out=("foul",))])["pointed out"] == 1

from dataclasses import replace

import pytest

from scoring import edition, parse_tile
from tests.vision.tabletop import Game, ids, reading, rows, said
from vision.verdict.answers import worth_a_closer_look

RULES = edition("okey-101").with_indicator(parse_tile("B2"))
START = "B2 / R5 R6 R7"


def lone(found):
    return sorted(str(placed.tile) for placed in found.lone)


def test_lone_tiles_are_no_melds():
    found = Game(START, RULES).see(START + " / K9 _ _ _ O1")
    assert (said(found), lone(found)) == ("drew", ["B2", "K9", "O1"])


def test_a_new_discard_covers_the_last_and_a_taken_one_uncovers_it():
    game = Game(START, RULES)
    game.accept(first := game.see(START + " / K9"))
    game.accept(second := game.see(START + " / +0.1 R8"))
    assert (lone(second), ids(second)["R8"] in ids(first).values()) == (["B2", "R8"], False)
    third = game.see(START + " R8 / K9")
    assert (said(third), ids(third)) == ("played R8", ids(first) | ids(second))


def test_what_was_likelier_no_tile_does_not_become_a_discard_unseen():
    game = Game(START, RULES)
    assert lone(game.see(START + " / B1|-:0.8")) == ["B2"]
    for _ in range(5):
        assert lone(game.see(START + " / ?")) == ["B2"]


def test_an_untidy_pile_is_one_pile():
    game = Game(START, RULES)
    game.accept(game.see(START + " / K9"))
    for laid in ("K9 O4", "K9~ +-0.4 O4"):
        found = game.see(f"{START} / {laid}")
        assert (said(found), lone(found)) == ("drew", ["B2", "O4"])


def test_an_unclear_discard_is_asked_about_once():
    game = Game(START, RULES)
    game.accept(found := game.see(START + " / O9|R9:0.45"))
    assert not found.sure
    assert game.see(START + " R8 / O9|R9:0.45").sure


def test_a_misfit_at_the_end_of_a_meld_is_no_discard():
    assert said(Game(START, RULES).see(START + " +0.3 K9")) == "invalid_meld"


def test_a_discard_that_the_networks_miss_is_gone_only_if_its_place_is_bare():
    game = Game(START, RULES)
    game.accept(game.see(START + " / K9"))
    half_sure = reading(START)
    half_sure.ground.chances[:] = 0.6 * half_sure.ground.chances + (0, 0, 0.4, 0)
    assert [lone(game.see(seen)) for seen in (half_sure, START)] == [["B2", "K9"], ["B2"]]


@pytest.mark.parametrize("earlier", [True, False])
def test_a_melds_tile_that_is_hidden_for_a_while_is_not_taken_for_its_twin_on_a_pile(earlier):
    game = Game(START + " / R7" * earlier, RULES)
    game.see("B2 / R5 R6 # / R7")
    found = game.see(START + " / R7")
    assert (said(found), lone(found)) == ("drew", ["B2", "R7"])


def test_a_discard_on_a_pile_at_the_edge_is_no_standing_rack():
    def at_the_edge(text):
        return reading(text, lambda at: replace(at, x=at.x - 250))

    game = Game(at_the_edge(START), RULES)
    game.accept(first := game.see(at_the_edge(START + " / _ / K9~")))
    assert lone(first) == ["B2", "K9"]
    assert lone(game.see(at_the_edge(START + " / _ / O4~"))) == ["B2", "O4"]


def test_who_opened_with_pairs_adds_to_a_meld_rather_than_lays_one_beside_it():
    found = Game("B2 / _ _ _ O11 O12 O13", RULES, pairs=True).see("B2 / O8 O9 O10 O11 O12 O13")
    assert (said(found), rows(found)) == ("played O8 O9 O10", ["O8 O9 O10 O11 O12 O13"])


def test_a_meld_that_is_moved_keeps_its_tile_though_a_twin_is_laid_nearer():
    game = Game("B2 / R6 R7 R8 / K6 B6 O6", RULES)
    assert said(game.see("B2 / _ / K6 B6 O6 R6 / _ / _ / R6 R7 R8")) == "played R6"


@pytest.mark.parametrize("meld", ["K1 ? K3", "K1 K2 ? K4", "O9 ? R9"])
def test_one_missed_tile_makes_no_piles_of_a_meld(meld):
    found = Game(START, RULES).see(f"{START} / {meld}")
    assert (lone(found), found.sure) == (["B2"], False)


@pytest.mark.parametrize("laid", ["K1 K1", "O1 O2 O3"])
def test_what_the_next_player_has_laid_when_a_turn_is_recorded_is_no_pile(laid):
    game = Game(START, RULES)
    discarded = game.see(START + " / K9")
    game.see(f"{START} / K9 / {laid}")
    game.accept(discarded)
    assert lone(game.see(f"{START} / K9 / {laid}")) == ["B2", "K9"]


def test_a_pile_whose_top_is_not_read_gets_a_closer_look():
    game = Game(START, RULES)
    game.accept(first := game.see(START + " / K9"))
    game.question = replace(game.question, next_id=99)
    found = game.see(unread := reading(START + " / ?"))
    assert list(worth_a_closer_look(found, game.question, unread)) == [first.lone[-1].place]

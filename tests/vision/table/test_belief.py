"""Tiles keep their ids, whichever table the referee accepts."""

import cmath
import random
from dataclasses import replace

import pytest

from scoring import parse_tile
from scoring.record.layout import Place
from tests.vision.tabletop import Game, ids, place, reading, said
from vision.table.places import Shift
from vision.tiles.observation import Cover
from vision.verdict.assessment import Settled

TABLE = "R5 R6 R7 / K9 B9 O9"


def test_accepted_tiles_keep_their_ids_when_they_move():
    game = Game(TABLE)
    before, after = ids(game.see(TABLE)), ids(game.see("/ / K9 B9 O9 R9 / R5 R6 R7"))
    assert after == before | {"R9": 6}


def test_so_do_tiles_that_are_not_yet_accepted():
    game = Game(TABLE)
    first = ids(game.see(TABLE + " / K1 K2"))
    assert ids(game.see(TABLE + " / / B3 _ _ K1 K2")) == first | {"B3": 8}


def test_an_id_is_never_used_twice():
    game = Game(TABLE)
    used = [ids(game.see(TABLE + f" / {laid}")).get(laid) for laid in ("K1", "K2", "", "K1")]
    assert used == [6, 7, None, 8]


def test_a_tile_that_is_picked_up_and_put_down_is_the_same():
    game = Game(TABLE)
    before = ids(game.see(TABLE))
    game.see("R5 R6 R7 / K9 B9")
    assert ids(game.see("R5 R6 R7 / / O9 K9 B9")) == before


def test_the_referee_may_accept_an_earlier_rest():
    game = Game(TABLE)
    earlier = game.see("R5 R6 R7 R8 / K9 B9 O9")
    later = game.see("/ K9 B9 O9 R9 / R5 R6 R7 R8")
    game.accept(earlier)
    found = game.see("/ K9 B9 O9 R9 / R5 R6 R7 R8")
    assert (said(found), ids(found)) == ("played R9", ids(later))


def test_the_referee_may_undo():
    game = Game(TABLE)
    asked = game.question
    game.accept(game.see("R5 R6 R7 R8 / K9 B9 O9"))
    game.see("R5 R6 R7 R8 / K9 B9 O9")
    game.question = asked
    assert said(game.see("R5 R6 R7 R8 / K9 B9 O9")) == "played R8"
    assert said(game.see(TABLE)) == "drew"


def test_after_a_restart_the_accepted_table_is_enough():
    game = Game(TABLE)
    before = ids(game.see(TABLE))
    game.belief = None
    assert said(game.see("R5 R6 R7 / K9 B9")) == "invalid_meld tile_removed"
    game.belief = None
    assert ids(game.see(TABLE)) == before


def test_a_nudged_camera_leaves_tiles_their_identity():
    nudge, before = Shift(cmath.rect(1, 0.06), 70 - 45j), "R5 R6 R7 R8 / K9 B9 O9 / K1 K2 K3"
    assert said(Game(before).see(reading(before.replace("R6", "O6|R6:0.3"), nudge.of), nudge)) == "drew"


def test_a_mark_on_the_cloth_that_was_no_tile_stays_none():
    game = Game(TABLE + " / J|-:0.6")
    assert said(game.see(TABLE + " / J|-:0.02")) == "drew"


def test_no_id_is_below_the_next_that_the_referee_has():
    game = Game(TABLE)
    game.see(TABLE + " R9")
    game.question = replace(game.question, next_id=50)
    assert ids(game.see(TABLE + " R9"))["R9"] == 50


@pytest.mark.parametrize("rules", ["sabra", "okey-101"])
def test_whatever_is_seen_said_accepted_or_undone_each_tile_has_one_id_and_none_is_lost(rules):
    rng, game = random.Random(0), Game(TABLE, rules)
    words = ["R5", "R6", "R7", "R8", "O6|R6:0.4", "R7|O7:0.3", "R1~", "J|-:0.3", "_", "_", "#", "?"]
    lines, questions = [["R5", "R6", "R7", "_"], ["_"] * 4], [game.question]
    for _ in range(100):
        for _ in range(rng.randrange(3)):
            rng.choice(lines)[rng.randrange(4)] = rng.choice(words)
        word = Settled(place(rng.randrange(4)), rng.choice([None, parse_tile("R6")]))
        asked = replace(game.question, settled=(word,) * (rng.random() < 0.15))
        found = game.see(" / ".join(map(" ".join, lines)), question=asked)
        old, shown = ([one.id for row in table for one in row] for table in (asked.table, found.table))
        gone = [one.id for one in (*found.missing, *found.revisions) if one.id not in shown]
        every = [*shown, *gone, *(one.id for one in found.lone)]
        assert len(every) == len(set(every)) and set(old) <= set(every) and min(every, default=0) >= 0
        assert rules != "sabra" or all(one in old or one >= asked.next_id for one in shown)
        if (luck := rng.random()) < 0.3:
            game.accept(found)
            questions.append(game.question)
        elif luck < 0.4:
            game.question = rng.choice(questions[-3:])
        elif luck < 0.45:
            game.belief = None


ARM = Place(900, 1000, 150, 800, 0)


def test_a_new_tile_keeps_its_id_while_a_hand_carries_it():
    game = Game(TABLE)
    first = ids(game.see(TABLE + " / K1 K2"))
    for _ in range(2):
        assert "K2" not in ids(game.see(reading(TABLE + " / K1", hidden=[ARM])))
    assert ids(game.see(TABLE + " / K1 / K2")) == first


def test_or_drags_it_and_covers_the_place_that_it_left():
    game = Game(TABLE)
    first = ids(game.see(TABLE + " / K1 K2"))
    found = game.see(TABLE + " / K1 # / K2")
    assert (ids(found), sum(map(len, found.table))) == (first, 8)


def test_or_its_turn_is_taken_back():
    game = Game(TABLE)
    asked, first = game.question, game.see(TABLE + " R9")
    game.accept(first)
    game.see(TABLE + " R9")
    assert ids(game.see(TABLE + " R9", question=asked)) == ids(first)


def test_a_swept_table_hides_nothing_and_leaves_nothing_for_the_next_game():
    game, swept = Game(TABLE + " / K1 K2 K3"), reading("? ? ? / ? ? ? / ? ? #")
    swept.ground.chances[:] = swept.ground.chances[..., [Cover.BARE, Cover.BACK, Cover.TILE, Cover.HIDDEN]]
    assert len(game.see(swept).missing) == 8
    game.question = replace(game.question, table=(), turn=0)
    found = game.see(swept)
    assert (said(found), found.table, found.obstructed) == ("drew", (), False)


@pytest.mark.parametrize("rack", ["K12", "K12 B3 J O7"])
def test_a_rack_that_is_turned_up_at_the_rim_is_new_tiles(rack):
    found = Game().see(reading(rack, lambda at: replace(at, y=40)))
    assert list(ids(found)) == rack.split()

"""Drawn pictures with typed readings, so that the networks' mistakes can be chosen."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from scoring import edition
from tests.vision.tabletop import SIZE, WIDTH, Game, look, place, reading, said, tile_at
from vision.picture.pyramid import Pyramid
from vision.table.places import Shift
from vision.tiles.observation import Cover, Ground
from vision.tracking.recall import with_memory
from vision.tracking.table_memory import TableMemory
from vision.tracking.thumbnail import Thumbnail

TABLE = "R5 R6 R7"


def blotches(seed, size):
    grey = np.random.default_rng(seed).integers(40, 200, (size[1] // 10, size[0] // 10), np.uint8)
    return cv2.cvtColor(cv2.resize(grey, size), cv2.COLOR_GRAY2BGR)


PATTERNED, PLAIN = blotches(0, SIZE), np.full((*SIZE[::-1], 3), 150, np.uint8)


def picture(cloth, tiles, paper=None):
    image = cloth.copy()
    for column in range(tiles):
        at = place(column)
        left, top = int(at.x - WIDTH / 2), int(at.y - at.height / 2)
        image[top : top + 56, left : left + 40] = blotches(column + 1, (40, 56))
    if paper is not None:
        image[240:360, int(place(paper).x - WIDTH / 2) :][:, :150] = 150
    return image


def thumbnail(image):
    return Thumbnail.of(Pyramid(image))


def second_turn(cloth, image, text, shift=Shift()):  # noqa: B008
    """The verdict on a picture that is read as `text`, after an empty table and then `TABLE`."""
    game = Game()
    memory = TableMemory().at_new_turn(thumbnail(cloth), game.belief)
    game.accept(game.see(TABLE))
    memory = memory.at_new_turn(thumbnail(picture(cloth, 3)), game.belief)
    seen, now = reading(text, shift.of) if isinstance(text, str) else text, thumbnail(image)
    seen = replace(seen, ground=replace(seen.ground, chances=seen.ground.chances * 0.92 + 0.02))
    return said(game.see(with_memory(seen, memory.shifted(shift, now), now), shift))


@pytest.mark.parametrize("mistaken", ["R5 R6 R7 J|-:0.05", "R5 R6 R7 K1|-:0.05", "R5 R6 R7 #"])
def test_a_motif_is_no_tile_and_no_thing_though_the_light_has_changed(mistaken):
    dimmer = cv2.convertScaleAbs(picture(PATTERNED, 3), alpha=0.5)
    assert second_turn(PLAIN, picture(PLAIN, 3), mistaken) != "drew"
    assert second_turn(PATTERNED, dimmer, mistaken) == "drew"


def test_the_memory_moves_with_the_camera():
    nudged = np.roll(picture(PATTERNED, 3), (-17, 31), (0, 1))
    assert second_turn(PATTERNED, nudged, "R5 R6 R7 J|-:0.05", Shift(1, 31 - 17j)) == "drew"


def test_the_memory_outlasts_a_change_of_resolution():
    game, small = Game(), cv2.resize(PATTERNED, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    memory = TableMemory().at_new_turn(thumbnail(PATTERNED), game.belief)
    ground = Ground(np.full_like(game.belief.ground.chances, 0.25), game.belief.ground.cell / 2)
    now = thumbnail(small)
    weighed = with_memory(replace(reading(""), ground=ground), memory.shifted(Shift(0.5), now), now)
    assert weighed.ground.chances[..., Cover.BARE].mean() > 0.95


def test_a_tile_that_was_missed_and_then_accepted_is_no_longer_remembered_as_bare():
    game, seen = Game(), reading("R5 R6 R7|-:0.2")
    now = thumbnail(picture(PATTERNED, 3))
    memory = TableMemory().at_new_turn(now, game.belief)
    assert len(with_memory(seen, memory, now).tiles) == 2
    game.accept(game.see(TABLE))
    assert len(with_memory(seen, memory.at_new_turn(now, game.belief), now).tiles) == 3


@pytest.mark.parametrize("cloth", [PATTERNED, PLAIN], ids=["patterned", "plain"])
class TestOnAnyTable:
    def test_a_tile_that_the_networks_miss_is_still_there(self, cloth):
        assert second_turn(cloth, picture(cloth, 3), "R5 R6 _") == "drew"

    def test_a_tile_that_has_gone_is_missed(self, cloth):
        assert "tile_removed" in second_turn(cloth, picture(cloth, 2), "R5 R6 _")

    def test_a_new_tile_counts(self, cloth):
        assert second_turn(cloth, picture(cloth, 4), "R5 R6 R7 R8") == "played R8"

    def test_paper_of_the_tables_own_grey_still_hides(self, cloth):
        assert second_turn(cloth, picture(cloth, 3, paper=2), "R5 R6 #") == "unsure: drew"


def test_a_print_that_is_plainly_read_as_tiles_is_cloth_from_the_first_picture():
    seen = reading("J _ _ J / J J / _ _ J / K1 K2")
    now = thumbnail(PATTERNED)
    weighed = with_memory(seen, TableMemory().before_play(now, seen, edition()), now)
    assert [str(one.tile) for one in weighed.tiles] == ["K1", "K2"]


def test_the_pattern_tells_of_a_nudge_when_no_tile_does():
    seen = reading("J _ _ J / J J / _ _ J")
    before, after = (thumbnail(np.roll(PATTERNED, by, (0, 1))) for by in (0, (-13, 19)))
    memory = TableMemory().before_play(before, seen, edition())
    assert with_memory(seen, memory, after).tiles
    assert not with_memory(seen, memory.shifted(Shift(), after), after).tiles


def test_a_plain_tile_whose_numeral_matches_the_cloth_under_it_is_still_a_tile():
    empty, seen = reading(""), reading("B9 B10 B11")
    now = thumbnail(PATTERNED)
    assert with_memory(seen, TableMemory().before_play(now, empty, edition()), now).tiles == seen.tiles


def test_a_meld_that_is_dragged_does_not_drag_the_memory():
    memory = TableMemory().before_play(now := thumbnail(PATTERNED), reading(""), edition())
    assert memory.shifted(Shift(1.15, 600 - 300j), now).printed(now, [place(9, 5)]).all()


def test_only_the_places_that_show_the_cloth_are_not_worth_reading():
    memory = TableMemory().before_play(thumbnail(PATTERNED), reading(""), edition())
    assert memory.printed(thumbnail(picture(PATTERNED, 3)), [place(1), place(6)]).tolist() == [False, True]


def test_a_motif_that_a_tile_half_covers_is_no_joker():
    seen = reading(TABLE)
    seen = replace(seen, tiles=(*seen.tiles, tile_at("J|-:0.05", place(1, 0.32))))
    assert second_turn(PATTERNED, picture(PATTERNED, 3), seen) == "drew"


def test_a_faint_numeral_that_the_bare_cloth_lacked_is_a_tile():
    assert said(look(TABLE, faint := TABLE + " R8|-:0.8")) == "drew"
    assert second_turn(PATTERNED, picture(PATTERNED, 4), faint) == "played R8"


def test_a_tile_that_both_networks_miss_makes_no_foul_if_it_covers_the_pattern():
    image = picture(PATTERNED, 3)
    image[392:448, 280:402] = blotches(9, (122, 56))
    assert said(look(TABLE, short := TABLE + " / K1 K2 _")) == "invalid_meld"
    assert second_turn(PATTERNED, image, short) == "unsure: invalid_meld"


def test_the_edge_of_a_shadow_that_has_gone_is_no_tile():
    later, seen = np.hstack([PATTERNED[:, :1000], PLAIN[:, 1000:]]), reading("")
    shaded = later.copy()
    shaded[:, 1500:] = 50
    memory = TableMemory().before_play(thumbnail(shaded), seen, edition())
    assert with_memory(seen, memory, thumbnail(later)).ground.chances[..., Cover.TILE].max() < 0.5

from dataclasses import replace

from tests.vision.tabletop import SIZE, WIDTH, place
from vision.table.pool import backs_gone
from vision.tiles.observation import Cover, Ground

HAND = replace(place(1), width=4 * WIDTH)


def pool(*covers):
    ground = Ground.bare(SIZE, WIDTH / 2)
    for column, cover in enumerate(covers):
        ground = ground.with_cover(replace(place(column), y=310, height=60), cover)
    return ground


def test_backs_that_have_gone_from_under_a_hand_were_drawn():
    full = pool(*[Cover.BACK] * 3)
    assert [backs_gone(full, pool(*[Cover.BACK] * left), [HAND]) for left in (3, 2, 1)] == [0, 1, 2]
    assert backs_gone(full, pool(), [place(20)]) == 0


def test_backs_that_are_hidden_or_turned_up_were_not():
    assert backs_gone(pool(Cover.BACK, Cover.BACK), pool(Cover.HIDDEN, Cover.TILE), [HAND]) == 0

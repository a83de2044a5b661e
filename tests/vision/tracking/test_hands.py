from dataclasses import replace

from tests.vision.tabletop import SIZE, WIDTH, place
from vision.tiles.observation import Cover, Ground
from vision.tracking.hands import over_backs

HAND = replace(place(1), width=4 * WIDTH)


def pool(*covers):
    ground = Ground.bare(SIZE, WIDTH / 2)
    for column, cover in enumerate(covers):
        ground = ground.with_cover(replace(place(column), y=310, height=60), cover)
    return ground


def test_a_hand_over_face_down_tiles_is_at_the_pool():
    assert over_backs([place(20), HAND], pool(*[Cover.BACK] * 3))


def test_one_elsewhere_or_over_anything_else_is_not():
    assert not over_backs([replace(HAND, x=1200)], pool(*[Cover.BACK] * 3))
    assert not over_backs([HAND], pool(Cover.HIDDEN, Cover.TILE, Cover.TILE))

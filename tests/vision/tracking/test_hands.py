from dataclasses import replace

import pytest

from scoring.record.layout import Place
from tests.vision.tabletop import SIZE, WIDTH, Game, hands, place, reading, said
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


@pytest.mark.parametrize(
    "over", [Place(80, 300, 500, 300, 0), Place(200, 800, 400, 120, 0)], ids=["head", "arm"]
)
def test_what_is_idle_at_the_edge_raises_no_doubt(over):
    table = "R5 R6 R7 R8"
    seen = reading(table.replace("R5", "#") if over.y == 300 else table, hidden=[over])
    answers = [Game(table).see(seen, hands=known) for known in (hands(idle=[over]), hands(visited=[over]))]
    assert [(said(one), one.obstructed) for one in answers] == [("drew", False), ("unsure: drew", True)]

import numpy as np
import pytest

from vision.synthetic.layouts import felt
from vision.synthetic.lettering import Stock
from vision.synthetic.light import Light, lit
from vision.synthetic.patterns import FAMILIES, patterned_cloth


@pytest.mark.parametrize("family", FAMILIES)
def test_a_seed_gives_one_patterned_cloth(family):
    first, again = (
        patterned_cloth(np.random.default_rng(1), (320, 240), 20, Stock.PORTABLE, family) for _ in range(2)
    )
    assert first.shape == (240, 320, 3) and (first == again).all() and first.std(axis=(0, 1)).max() > 5


def test_a_hard_shadow_darkens_part_of_the_table_and_has_a_sharp_edge():
    table = felt((640, 360))
    left = lit(table, Light(hard_shadow=0.5))[..., 1] / lit(table, Light())[..., 1]
    inside, outside = (left < 0.55).mean(), (left > 0.95).mean()
    assert inside > 0.02 and outside > 0.3 and inside + outside > 0.95

"""What the networks take and give. Training and reading both hold to this."""

from typing import Final

# The finder takes a picture scaled so that tiles are about this wide, and was trained from 0.7 to 1.5
# times that. It gives a score for "a face-up tile's centre is here" in each cell, and eight numbers of pose:
# the centre's offset in cells, then for the half width and the half height each the log of its length in
# cells and the cosine and sine of twice its angle. Doubling the angle spares it from telling up from down.
FINDER_TILE_WIDTH: Final = 13.0
FINDER_STRIDE: Final = 4
FINDER_MULTIPLE: Final = 8  # the picture's sides are padded to this

# The reader gives one row of numbers for each crop.
SHAPES: Final = 14  # 1 to 13, then the joker
SHAPE: Final = slice(0, 29)  # logits: the shapes upright, the shapes upside down, then "no tile"
NO_TILE: Final = 28
COLOUR: Final = slice(29, 33)  # logits, in the order of `Colour`
COVERED: Final = 33  # logit: part of the tile is hidden
STEPS: Final = slice(34, 40)  # how to move the pose onto the tile, as `poses.moved` takes it
INK: Final = slice(40, 43)  # the ink's B, G and R as a share of the body's
READER_OUTPUTS: Final = 43

# The skimmer gives the same row from a smaller crop, and one number more.
SMEAR: Final = 43  # how far the picture was shaken, in tile widths

# The ground network takes a picture scaled so that tiles are about this wide, and was trained from 0.75 to
# 1.35 times that. It gives a logit for each `Cover` in each cell.
GROUND_TILE_WIDTH: Final = 8.0
GROUND_STRIDE: Final = 4
GROUND_MULTIPLE: Final = 32  # the picture's sides are padded to this

"""Array types, named for what they hold."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Mask = NDArray[np.bool_]
Indices = NDArray[np.intp]
Points = NDArray[np.complexfloating[Any, Any]]  # x + iy
Poses = Floats  # (tiles, 3, 2), as `picture/poses.py` describes
Chances = Floats  # each from 0 to 1
Pixels = NDArray[np.uint8]  # a picture, for code that may not import OpenCV

"""Tells two like inks apart by comparing them within one picture.

One maker's orange is another's red, and navy in dim light is nearly black. Alone, such a tile leaves the
reader in doubt. But where a picture's warm inks fall into two plain groups, the yellower is the orange.
"""

import numpy as np

from scoring import Colour
from vision.picture.poses import Floats

_BLACK, _BLUE, _ORANGE, _RED = (
    list(Colour).index(Colour[name]) for name in ("BLACK", "BLUE", "ORANGE", "RED")
)
_LEAST_STEP = {_ORANGE: 0.17, _BLUE: 0.1}  # between the groups' means, in the units of `compared`
_SEPARATION = 4.0  # times the spread within the groups
_OPEN = 0.05  # a group that the reader gives less chance than this stays what the reader says
_ODDS = 40.0


def compared(colours: Floats, inks: Floats, numbered: Floats) -> Floats:
    """`colours` are chances, `inks` are B, G and R, and `numbered` marks tiles that are surely no jokers."""
    blue, green, red = inks.T
    yellowness = (green - blue) / np.maximum(red - np.minimum(green, blue), 0.1)  # hue, in sixths of a turn
    colours = colours.copy()
    for low, high, measure in ((_RED, _ORANGE, yellowness), (_BLACK, _BLUE, blue - red)):
        members = np.flatnonzero(numbered & (colours[:, low] + colours[:, high] > 0.8))
        members = members[np.argsort(measure[members])]
        if len(members) < 4 or colours[members][:, [low, high]].max(axis=1).min() > 0.99:
            continue
        values = measure[members]
        cut = _best_cut(values)
        lower, upper = members[:cut], members[cut:]
        step = values[cut:].mean() - values[:cut].mean()
        spread = np.sqrt((values[:cut].var() * cut + values[cut:].var() * len(upper)) / len(members))
        plain = step > max(_LEAST_STEP[high], _SEPARATION * spread)
        if plain and colours[lower, low].mean() > _OPEN and colours[upper, high].mean() > _OPEN:
            # A tile that lies between the groups gains little either way.
            side = np.clip((values - values[:cut].mean()) / step * 4 - 2, -1, 1)
            pair = colours[members, low] + colours[members, high]
            odds = _ODDS**side * (colours[members, high] + 1e-9) / (colours[members, low] + 1e-9)
            colours[members, high], colours[members, low] = pair * odds / (1 + odds), pair / (1 + odds)
    return colours


def _best_cut(values: Floats) -> int:
    """Where to part sorted values so that the two means differ most, with at least two on each side."""
    sizes = np.arange(2, len(values) - 1)
    sums = np.cumsum(values - values.mean())[sizes - 1]
    return int(sizes[np.argmax(sums**2 / (sizes * (len(values) - sizes)))])

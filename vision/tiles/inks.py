"""Tells two like inks apart by comparing tiles with one another.

One maker's orange is another's red, and navy in dim light is nearly black. Alone, such a tile leaves the
reader in doubt. But where the warm inks of a picture, or of a game, fall into two plain groups, the yellower
is the orange.
"""

import colorsys
from dataclasses import dataclass

import numpy as np

from scoring import Colour
from scoring.tiles import HIGHEST
from vision.arrays import Chances, Floats, Mask
from vision.tiles.observation import Reading, SeenTile

_BLACK, _BLUE, _ORANGE, _RED = (
    list(Colour).index(Colour[name]) for name in ("BLACK", "BLUE", "ORANGE", "RED")
)
_LEAST_STEP = {_ORANGE: 0.17, _BLUE: 0.1}  # between two inks, in the units of `_scales`
_SEPARATION = 4.0  # times the spread within the groups
_LEAST_CHANCE = 0.05  # a group that the reader gives less chance than this stays what the reader says
_ODDS = 40.0  # on an ink that plainly belongs to one of the two groups
_LONE_ODDS = 8.0  # the same, when only one of the two is known
_REMEMBERED = 12  # tiles of each colour; the light changes over an evening
_UNKNOWN_HUES = ((80, 158), (268, 312))  # degrees: green and purple. Teal counts as blue
_LEAST_CHROMA = 0.16  # below it an ink is black, and its hue means nothing
_LEAST_UNKNOWN = 2  # tiles

Ink = tuple[float, float, float]


def _scales(inks: Floats) -> tuple[tuple[int, int, Floats], ...]:
    """For each pair of like colours: the lower, the higher, and where each ink lies between them."""
    blue, green, red = inks.T
    yellowness = (green - blue) / np.maximum(red - np.minimum(green, blue), 0.1)  # hue, in sixths of a turn
    return (_RED, _ORANGE, yellowness), (_BLACK, _BLUE, blue - red)


def compared(colours: Chances, inks: Floats, numbered: Mask) -> Chances:
    """Within one picture. `inks` are B, G and R, and `numbered` marks tiles that are surely no jokers."""
    colours = colours.copy()
    for low, high, measure in _scales(inks):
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
        if plain and min(colours[lower, low].mean(), colours[upper, high].mean()) > _LEAST_CHANCE:
            # A tile that lies between the groups gains little either way.
            side = np.clip((values - values[:cut].mean()) / step * 4 - 2, -1, 1)
            colours[members, low], colours[members, high] = _tilted(
                colours[members, low], colours[members, high], _ODDS**side
            )
    return colours


def _best_cut(values: Floats) -> int:
    """Where to part sorted values so that the two means differ most, with at least two on each side."""
    sizes = np.arange(2, len(values) - 1)
    sums = np.cumsum(values - values.mean())[sizes - 1]
    return int(sizes[np.argmax(sums**2 / (sizes * (len(values) - sizes)))])


def _tilted(low: Chances, high: Chances, odds: Floats | float) -> tuple[Chances, Chances]:
    """The two chances with the same sum, after evidence of these odds for the higher."""
    share = odds * (high + 1e-9) / (odds * (high + 1e-9) + low + 1e-9)
    return (low + high) * (1 - share), (low + high) * share


@dataclass(frozen=True, slots=True)
class InkReference:
    """The inks of the tiles that a game has accepted, to hold a doubtful tile against."""

    tiles: tuple[tuple[Colour, Ink], ...] = ()

    def with_tile(self, colour: Colour | None, ink: Ink | None) -> "InkReference":
        """A joker, or a tile that the camera did not see, adds nothing."""
        if colour is None or ink is None:
            return self
        same = [tile for tile in self.tiles if tile[0] is colour][1 - _REMEMBERED :]
        return InkReference((*(tile for tile in self.tiles if tile[0] is not colour), *same, (colour, ink)))

    def weigh(self, seen: SeenTile) -> Chances:
        """The tile's chances, moved between red and orange, and between black and blue."""
        if seen.ink is None or not self.tiles:
            return seen.chances
        chances = seen.chances.copy()
        by_colour = chances[: len(Colour) * HIGHEST].reshape(len(Colour), HIGHEST)
        known = np.array([list(Colour).index(colour) for colour, _ in self.tiles])
        for low, high, measure in _scales(np.array([seen.ink, *(ink for _, ink in self.tiles)])):
            odds = _odds(measure[0], measure[1:][known == low], measure[1:][known == high], _LEAST_STEP[high])
            by_colour[low], by_colour[high] = _tilted(by_colour[low], by_colour[high], odds)
        return chances


def _odds(value: float, lower: Floats, upper: Floats, least_step: float) -> float:
    """That an ink is the higher of two, given known inks of each on the same scale."""
    if len(lower) and len(upper):
        step = np.median(upper) - np.median(lower)
        side = (value - np.median(lower)) / step * 4 - 2 if step > least_step / 2 else 0
        return float(_ODDS ** np.clip(side, -1, 1))
    if len(lower):
        return float(_LONE_ODDS ** np.clip((value - np.median(lower)) / least_step * 1.5 - 1.5, -1, 1))
    if len(upper):
        return float(_LONE_ODDS ** np.clip((value - np.median(upper)) / least_step * 1.5 + 1.5, -1, 1))
    return 1.0


def unknown_ink(reading: Reading) -> bool:
    """Whether tiles in view are green or purple, which only a learned set reads."""
    inks = [seen.ink for seen in reading.tiles if seen.ink and seen.tile.colour and not seen.partial]
    hues = [
        360 * colorsys.rgb_to_hsv(*ink[::-1])[0]
        for ink in inks
        if max(ink) > max(min(ink), 0) + _LEAST_CHROMA
    ]
    return sum(low < hue < high for hue in hues for low, high in _UNKNOWN_HUES) >= _LEAST_UNKNOWN

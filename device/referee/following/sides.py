"""Which side of the picture each seat's arm comes from.

A bearing is the direction from the middle of the picture to where an arm's shoulder must be, in radians,
clockwise. Seats are numbered clockwise too, which places those that have not been seen yet.
"""

import cmath
import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from scoring.record.game import Game
from vision.verdict.assessment import Reach

ASPECT = 16 / 9  # of a camera's picture; another shape bends all bearings alike, which learning takes out
BEYOND_THE_EDGE = 0.6  # picture heights from where an arm enters to its shoulder: 45 cm at a 75 cm table
USUAL_SPREAD = 0.25  # radians by which one person's bearings vary, in the simulator's drawn games
GUESSED_SPREAD = 0.7  # the same for a seat that is only placed between its neighbours
HAND_ALONE_SPREAD = 0.3  # more, where the way that the arm pointed is not known
ODD_REACHES = 0.02  # the share of a person's reaches that seem to come from anywhere
GUESSED_ODD = 0.3
DRAW_WEIGHT = 0.2  # of a reach that seemed to draw, which may have been anyone's for a cup
FEWEST_DRAWS = 3  # from which a side is learned
REMEMBERED_TURNS = 48
REMEMBERED_REACHES = 16  # of each seat


@dataclass(frozen=True, slots=True)
class Side:
    bearing: float
    spread: float
    odd: float  # the share of bearings that it does not explain, which is large while it rests on few


Sides = Mapping[int, Side]  # by seat; empty until any arm has been seen


def bearing_of(reach: Reach) -> float:
    x, y = reach.entry
    entry = complex((x - 0.5) * ASPECT, y - 0.5)
    if reach.heading is None:  # a hand alone is taken to come straight in over the nearest edge
        outwards = (
            complex(math.copysign(1, entry.real), 0)
            if abs(x - 0.5) > abs(y - 0.5)
            else math.copysign(1, entry.imag) * 1j
        )
    else:
        outwards = -cmath.rect(1, reach.heading)
    return cmath.phase(entry + BEYOND_THE_EDGE * outwards)


def learn_sides(game: Game, more: Iterable[tuple[int, float]] = ()) -> Sides:
    """From the arms that laid tiles. Until a seat has laid any, from those that seemed to draw.

    `more` are seats and bearings that the record does not have yet.
    """
    laying = {seat: [bearing] for seat, bearing in more}
    drawing: dict[int, list[float]] = {}
    for turn in game.turns[-REMEMBERED_TURNS:]:
        if turn.bearings:
            (laying if turn.played else drawing).setdefault(turn.seat, []).extend(turn.bearings)
    known = {
        seat: _side(bearings, DRAW_WEIGHT)
        for seat, bearings in drawing.items()
        if len(bearings) >= FEWEST_DRAWS
    }
    known |= {seat: _side(bearings, 1.0) for seat, bearings in laying.items()}
    return (
        {seat: known.get(seat) or _between(seat, game.seats, known) for seat in game.seats} if known else {}
    )


def fit(sides: Sides, seat: int, bearing: float | None, blur: float = 0.0) -> float:
    """How many times likelier this bearing is from the seat than from anywhere."""
    if bearing is None or not sides:
        return 1.0
    side = sides[seat]
    return side.odd + (1 - side.odd) * likeness(bearing, side.bearing, math.hypot(side.spread, blur))


def likeness(bearing: float, usual: float, spread: float = USUAL_SPREAD) -> float:
    """How many times likelier it is from an arm with that usual bearing than from anywhere."""
    off = _apart(bearing, usual) / spread
    return math.sqrt(math.tau) / spread * math.exp(-off * off / 2)


def _side(bearings: Sequence[float], weight: float) -> Side:
    """About the median, so that a neighbour's arm among them changes little."""
    bearings = bearings[-REMEMBERED_REACHES:]
    middle = min(bearings, key=lambda one: sum(_apart(one, other) for other in bearings))
    near = [off for bearing in bearings if (off := _apart(bearing, middle)) < GUESSED_SPREAD]
    variance = (2 * USUAL_SPREAD**2 + sum(off * off for off in near)) / (len(near) + 1)
    agreeing = max(0, 2 * len(near) - len(bearings)) * weight
    return Side(
        middle,
        math.sqrt(variance * (1 + 1 / len(near))),
        ODD_REACHES + (1 - ODD_REACHES) / (1 + agreeing) ** 4,
    )


def _between(seat: int, seats: Sequence[int], known: Sides) -> Side:
    at, count = seats.index(seat), len(seats)
    back = next(steps for steps in range(1, count) if seats[(at - steps) % count] in known)
    on = next(steps for steps in range(1, count) if seats[(at + steps) % count] in known)
    first, last = (known[seats[index % count]] for index in (at - back, at + on))
    arc = (last.bearing - first.bearing) % math.tau or math.tau
    return Side(
        first.bearing + arc * back / (back + on), GUESSED_SPREAD, max(first.odd, last.odd, GUESSED_ODD)
    )


def _apart(one: float, other: float) -> float:
    return abs(math.remainder(one - other, math.tau))

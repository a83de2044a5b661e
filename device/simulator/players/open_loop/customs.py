"""One table's habits, drawn at random so that no one habit can be fitted. None was measured at a real table.

A share is of the times that the thing could happen, and times are in seconds.
"""

from dataclasses import dataclass

from device.simulator.scene.seating import Hands, Pool
from vision.synthetic.chance import Rng, log_uniform, pick

MOST_LAG = 3.0


@dataclass(frozen=True, slots=True)
class Manner:
    """One player's own."""

    hands: Hands
    thinks: float  # the median, before the first reach of a turn
    pauses: float  # the median, between two reaches
    handful: int  # the most tiles that are brought from the rack at once
    stays: float  # the hand goes on to the next tile without leaving the table
    rummages: float  # in the pool, before drawing
    rests: float  # the share of the evening for which a hand lies on the rack
    fidgets: float  # with the rack, times a minute


@dataclass(frozen=True, slots=True)
class Customs:
    manners: tuple[Manner, ...]  # by seat
    pool: Pool
    one_edge: bool
    stands: bool  # the racks are in view, from above
    rack_in_view: bool  # the faces of one, at the picture's foot
    mess: float
    lag: float  # of the picture behind the buttons
    presses_first: float  # and then makes the last move of a play
    presses_before_drawing: float
    head_starts: float
    tries: float  # that are put back
    helps: float
    tidies: float
    points: float
    fouls: float
    upsets: float  # a lamp, a shadow, a nudge or a cup, in a turn
    tips: float  # a rack off its stand, where others lay theirs out
    slow_to_show: float  # the time within which all begin to turn up their racks
    hasty: float  # the sweep comes before a loser has shown
    turns_over: float  # tiles are swept face down, and not scooped up
    blocks: float  # nobody parts with their last tiles
    tea: float  # there is a break in a game


def draw_customs(rng: Rng, players: int) -> Customs:
    def up_to(most: float, never: float = 0.25) -> float:
        return 0.0 if rng.random() < never else rng.uniform(0, most)

    pace, left_hander = log_uniform(rng, 2, 10), int(rng.integers(2 * players))
    resting, fidgeting = up_to(1.2), up_to(4)
    manners = tuple(
        Manner(
            Hands(seat == left_hander, rng.uniform(0, 0.4), rng.uniform(35, 70), rng.uniform(0.2, 1.5)),
            thinks=pace * log_uniform(rng, 0.6, 1.6),
            pauses=log_uniform(rng, 0.25, 2),
            handful=pick(rng, (1, 1, 2, 3, 5)),
            stays=rng.uniform(0.1, 0.8),
            rummages=up_to(0.5),
            rests=min(resting * rng.uniform(0.3, 1.5), 0.95),
            fidgets=fidgeting * rng.uniform(0.3, 1.5),
        )
        for seat in range(players)
    )
    stands = rng.random() < 0.5
    return Customs(
        manners,
        pool=pick(rng, (Pool.IN_VIEW,) * 5 + (Pool.BESIDE,) * 3 + (Pool.BAG,) * 2),
        one_edge=rng.random() < 0.25,
        stands=stands,
        rack_in_view=not stands and rng.random() < 0.4,
        mess=rng.uniform(0.1, 1),
        lag=rng.uniform(0, MOST_LAG if rng.random() < 0.3 else 0.3),
        presses_first=up_to(0.3, never=0.6),
        presses_before_drawing=up_to(0.6),
        head_starts=up_to(0.2),
        tries=up_to(0.2, never=0.1),
        helps=up_to(0.15),
        tidies=up_to(0.15),
        points=up_to(0.08),
        fouls=up_to(0.07, never=0.1),
        upsets=up_to(0.12),
        tips=pick(rng, (0.0, 0.5, 1.0)),
        slow_to_show=log_uniform(rng, 1, 12),
        hasty=up_to(0.25),
        turns_over=pick(rng, (1.0, 1.0, 0.7, 0.2)),
        blocks=0.06,
        tea=0.15,
    )

"""Where the players sit and where they keep the pool. Lengths are in tile widths."""

from dataclasses import dataclass, replace
from enum import StrEnum

from device.simulator.scene.laying import Area
from vision.synthetic.chance import Rng, pick

POOL_WIDTH = 6.0
RACK_DEPTH = 1.6  # of the frame's foot, where the top of a standing rack shows
_BODY_BEYOND_VIEW = 11.0
_EDGES = (-1j, 1 + 0j, 1j, -1 + 0j)  # outwards and clockwise, from the top of the picture
FOOT = 1j
_LEFT_HANDED_SEAT = 3


class Pool(StrEnum):
    IN_VIEW = "in view"
    BESIDE = "beside the view"  # some arms cross the picture on their way to it
    BAG = "in a bag"  # handed round, so that a draw shows nothing at all


@dataclass(frozen=True, slots=True)
class Hands:
    """How one player reaches."""

    left_handed: bool = False
    other: float = 0.2  # the share of reaches that are made with the other hand
    speed: float = 55.0  # tile widths a second, which is about 1.4 m/s
    lean: float = 0.0  # by how much the shoulder strays along the edge, from reach to reach


@dataclass(frozen=True, slots=True)
class Chair:
    body: complex
    edge: complex  # the way out of the picture on this player's side
    hands: Hands = Hands()


@dataclass(frozen=True, slots=True)
class Seating:
    chairs: tuple[Chair, ...]  # by seat, so clockwise
    pool: Pool
    area: Area  # for melds
    pool_area: Area

    @property
    def one_edge(self) -> bool:
        """Whether two players share an edge."""
        return len({chair.edge for chair in self.chairs}) < len(self.chairs)


def seat_players(
    rng: Rng, view: Area, players: int, pool: Pool, *, one_edge: bool, rim: float = 0.0
) -> Seating:
    """`view` is centred on the origin, and no tile lies in its `rim`. Five or more always share an edge."""
    shared = [0, 2][: max(players - len(_EDGES), 0)] or [pick(rng, (0, 2))] * one_edge
    others = [int(edge) for edge in rng.permutation(len(_EDGES)) if edge not in shared]
    chairs = []
    for edge in sorted([*shared, *others[: players - 2 * len(shared)]]):
        out = _EDGES[edge]
        depth, length = (view.right, view.bottom) if out.real else (view.bottom, view.right)
        for along in (-0.5, 0.5) if edge in shared else (0.0,):
            body = out * complex(depth + _BODY_BEYOND_VIEW, length * (along + rng.uniform(-0.15, 0.15)))
            chairs.append(Chair(body, out))
    first = int(rng.integers(players))
    seated = (
        replace(chair, hands=Hands(left_handed=seat == _LEFT_HANDED_SEAT))
        for seat, chair in enumerate((*chairs[first:], *chairs[:first]))
    )
    inner = Area(view.left + rim, view.top + rim, view.right - rim, view.bottom - max(rim - RACK_DEPTH, 0))
    return Seating(tuple(seated), pool, *_areas(rng, inner, pool))


def _areas(rng: Rng, view: Area, pool: Pool) -> tuple[Area, Area]:
    near = view.right - POOL_WIDTH if pool is Pool.IN_VIEW else view.right + POOL_WIDTH
    spans = (view.left, min(near - 0.8, view.right)), (near, near + POOL_WIDTH)
    if rng.random() < 0.5:
        spans = (-spans[0][1], -spans[0][0]), (-spans[1][1], -spans[1][0])
    melds, backs = (Area(left, view.top, right, view.bottom - RACK_DEPTH) for left, right in spans)
    return melds, backs

"""Cuts what happened between two sightings into single moves, each by one arm.

In: the table before and after, and the reaches between. Out: a few assignments of the changed tiles to the
arms, each as a sequence of moves with a cost. With one arm, or none, there is little to choose.
"""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import NamedTuple

from device.referee.following import costs
from device.referee.following.between import table_between
from device.referee.following.scene import Scene, apart, lies_among
from device.referee.following.sides import GUESSED_SPREAD, RIM, bearing_of, is_at_work, trust_in
from scoring import Rules
from scoring.record.layout import Layout, Place, Placed, by_id, lies_alone, without
from vision.verdict.assessment import Reach

NO_TILES: frozenset[int] = frozenset()
MOST_ASSIGNMENTS = 5  # bounds the work
GLIMPSE = 0.8  # assumed: seconds; nobody reaches in and out in less
_UNSEEN_ARM = -1


class Move(NamedTuple):
    began: float
    ended: float
    scene: Scene  # as the move left it
    bearing: float | None = None  # None if no arm was seen
    trust: float = 1.0  # the chance that the bearing is the mover's
    goes_on: bool = False  # it is the arm of the last sighting, which had only paused
    at_pool: bool = False  # the hand went to face-down tiles
    hand: complex | None = None  # where it went, in its own widths from the picture's corner
    touched: frozenset[int] = NO_TILES  # ids of the tiles in rows that it changed
    added: tuple[Placed, ...] = ()  # to the rows
    lost: frozenset[int] = NO_TILES  # from the rows
    dropped: Placed | None = None  # a lone tile that was not there before

    @property
    def knock(self) -> bool:
        """Whether an elbow could have done it: one tile, turned face up by itself."""
        return len(self.added) == 1 and lies_alone(self.added[0], self.scene.tiles.values())


def assignments(
    before: Scene, after: Scene, reaches: Sequence[Reach], at: float, rules: Rules, last: Reach | None = None
) -> list[tuple[float, list[Move]]]:
    """`at` is when a change was made if no arm was seen to make it. The `last` arm came before these."""
    places_before, before = before.tiles, _renumbered(before, after)
    arms, was, lying = sorted(reaches, key=lambda reach: reach.ended), before.tiles, after.tiles
    changed = touched(before.rows, after.rows)
    moved = {
        tile
        for tile in changed & was.keys() & lying.keys()
        if apart(lying[tile], places_before.get(tile, lying[tile])) > 1
    }
    handled = (was.keys() ^ lying.keys()) | moved or changed
    places = {tile: placed.place for tile, placed in (was | lying).items() if tile in handled}
    groups = [{placed.id for placed in row} & handled for row in (*after.rows, *without(before.rows, lying))]
    for one in (*_others(after.lone, before.lone), *_others(before.lone, after.lone)):
        places.setdefault(one.id, one.place)
        groups.append({one.id})
    groups = [group for group in groups if group]
    new = {tile: lying[tile] for tile in lying.keys() - was.keys()}
    shown = {
        index: _shown(arm, new, before)
        for index, arm in enumerate(arms[:-1])
        if arm.left and new and not _is_within_another(arm, arms)
    }
    ways = {
        frozenset(movers.items()): _cost_by_hands(movers, arms, places, groups)
        + _cost_by_faces(movers, shown, new)
        for movers in _movers(arms, places, shown)
    }
    ranked = sorted(ways.items(), key=lambda way: way[1])[:MOST_ASSIGNMENTS]
    return [
        (cost - ranked[0][1], [move._replace(goes_on=_goes_on(last, move)) for move in moves])
        for movers, cost in ranked
        for moves in [_one_drop_each(before, _moves(before, after, arms, dict(movers), at, rules))]
    ]


def _goes_on(last: Reach | None, move: Move) -> bool:
    if last is None or move.bearing is None or move.began > last.ended or not is_at_work(last):
        return False
    return abs(math.remainder(bearing_of(last) - move.bearing, math.tau)) < GUESSED_SPREAD / 2


def _renumbered(before: Scene, after: Scene) -> Scene:
    """With the faces that its tiles are now read as, and the ids that they now have."""
    fresh = [placed for at, placed in after.tiles.items() if at not in before.tiles]

    def now(placed: Placed) -> Placed:
        if placed.id in after.tiles:
            return after.tiles[placed.id]
        twin = next((one for one in fresh if one.tile == placed.tile), None)
        return fresh.pop(fresh.index(twin)) if twin else placed

    unreal = [at for at in before.tiles if after.mends.get(at, True) is None]
    rows = tuple(tuple(map(now, row)) for row in without(before.rows, unreal))
    return Scene(rows, before.lone, before.sure, after.mends)


def _others(these: Iterable[Placed], those: Sequence[Placed]) -> list[Placed]:
    return [one for one in these if not lies_among(one, those) and one.id not in {old.id for old in those}]


def _shown(arm: Reach, new: Mapping[int, Placed], before: Scene) -> set[int]:
    """The new tiles whose faces were in view once the arm had gone. Of twins, the nearer to its hand."""
    more, found = Counter(arm.left) - before.faces, set()
    for placed in sorted(new.values(), key=lambda placed: miss(arm, placed.place)):
        if more[placed.tile]:
            more[placed.tile] -= 1
            found.add(placed.id)
    return found


def _cost_by_faces(movers: Mapping[int, int], shown: Mapping[int, set[int]], new: Iterable[int]) -> float:
    return sum(
        costs.SEEN_EARLIER * (movers[tile] > index)
        if tile in ids
        else costs.NOT_SEEN_YET * (movers[tile] <= index)
        for tile in new
        for index, ids in shown.items()
    ) / max(1, len(shown))


def _movers(
    arms: Sequence[Reach], places: Mapping[int, Place], shown: Mapping[int, set[int]]
) -> Iterator[dict[int, int]]:
    """By tile, the index of the arm that moved it: by what showed between, the nearest, or one for all."""
    for index, ids in shown.items():
        earlier, later = range(index + 1), range(index + 1, len(arms))
        yield {
            tile: min(earlier if tile in ids else later, key=lambda at: miss(arms[at], place))
            for tile, place in places.items()
        }
    if latest := range(len(arms))[::-1]:  # of two hands that both came over a tile, the later
        yield {tile: min(latest, key=lambda at: miss(arms[at], place)) for tile, place in places.items()}
    for index in (*range(len(arms)), _UNSEEN_ARM):
        yield dict.fromkeys(places, index)


def _cost_by_hands(
    movers: Mapping[int, int], arms: Sequence[Reach], places: Mapping[int, Place], rows: Sequence[set[int]]
) -> float:
    """A hand comes over the tiles that it moves, and seldom over those that it does not."""
    idle = (arm for index, arm in enumerate(arms) if index not in movers.values() and is_at_work(arm))
    hovering = sum(1 - min([1.0, *(miss(arm, place) for place in places.values())]) for arm in idle)
    if _UNSEEN_ARM in movers.values():
        return costs.MISSED_REACH + costs.WIDE_OF_ALL * hovering + costs.WIDE_OF_A_ROW * len(rows) / 2
    misses = {tile: min(1.0, miss(arms[index], places[tile])) for tile, index in movers.items()}
    nearest = (min(misses[tile] for tile in movers if movers[tile] == arm) for arm in set(movers.values()))
    wide = (sum(misses[tile] for tile in row) / len(row) for row in rows)
    fragments = sum(
        max(_is_fragment(arms[index], arms), 2 * (1 - trust_in(arms[index])))
        for index in set(movers.values())
    )
    cost = costs.MISSED_REACH * fragments + costs.WIDE_OF_A_ROW * sum(wide)
    return cost + costs.WIDE_OF_ALL * (sum(nearest) + hovering)


def _is_fragment(arm: Reach, arms: Sequence[Reach]) -> bool:
    """A glimpse during another reach, or a single glance beside one, is mostly a piece of it or a shadow."""
    glanced = arm.ended == arm.began and any(other.ended > other.began for other in arms)
    return glanced or (arm.ended - arm.began < GLIMPSE and _is_within_another(arm, arms))


def _is_within_another(arm: Reach, arms: Sequence[Reach]) -> bool:
    return any(other.began < arm.began and arm.ended < other.ended for other in arms)


def _moves(
    before: Scene, after: Scene, arms: Sequence[Reach], movers: Mapping[int, int], at: float, rules: Rules
) -> Iterator[Move]:
    scene, last = before, max(movers.values(), default=None)
    if last == _UNSEEN_ARM:
        began, scene = min((arm.began for arm in arms), default=at), after
        yield _move(began, began, before, after)
    for index, arm in enumerate(arms):
        earlier, idle = scene, (arm.depth < RIM and not arm.at_pool) or _is_fragment(arm, arms)
        if index == last or last is None:
            scene = after
        elif index in movers.values():
            later = {tile for tile, mover in movers.items() if mover > index}
            next_arm = arms[min(movers[tile] for tile in later)]
            same = abs(math.remainder(bearing_of(arm) - bearing_of(next_arm), math.tau)) < GUESSED_SPREAD / 4
            scene = _between(earlier, after, later, arm, None if same else rules)
        elif idle:
            continue
        hands = [complex(hand.x, hand.y) / hand.width for hand in arm.places]
        move = _move(arm.began, arm.ended, earlier, scene)._replace(
            bearing=bearing_of(arm),
            trust=trust_in(arm),
            at_pool=arm.at_pool,
            hand=sum(hands) / len(hands) if hands else None,
        )
        if last is None and idle:
            continue
        yield move


def _between(before: Scene, after: Scene, later: set[int], arm: Reach, rules: Rules | None) -> Scene:
    """With no `rules`, the next arm is the same person's, and nothing hangs on how the rows lay."""
    laid = [placed for at, placed in after.tiles.items() if at in later and at not in before.tiles]
    laid.sort(key=lambda placed: miss(arm, placed.place))
    if not (before.tiles.keys() ^ after.tiles.keys()) - later and (laid or rules):
        rows = before.rows
    elif rules:
        rows = table_between(before.rows, after.rows, laid, later, rules)
    else:
        rows = without(after.rows, [placed.id for placed in laid])
    lone = chain((one for one in after.lone if one.id not in later), _others(before.lone, after.lone))
    gone = {one.id for one in _others(before.lone, after.lone)} - later
    return Scene(rows, tuple(one for one in lone if one.id not in gone), False, after.mends)


def _move(began: float, ended: float, before: Scene, after: Scene) -> Move:
    if after is before or after.key == before.key:
        return Move(began, ended, after)
    return Move(
        began,
        ended,
        after,
        touched=touched(before.rows, after.rows),
        added=tuple(placed for at, placed in after.tiles.items() if at not in before.tiles),
        lost=frozenset(before.tiles.keys() - after.tiles.keys()),
    )


def _one_drop_each(before: Scene, moves: Iterable[Move]) -> Iterator[Move]:
    """A discard is a move of its own. Any change to the rows comes with the first."""
    for move in moves:
        after, drops = move.scene, _others(move.scene.lone, before.lone)
        for at, dropped in enumerate(drops or [None]):
            scene = after
            if later := drops[at + 1 :]:
                covered = [one for one in _others(before.lone, after.lone) if not lies_alone(one, later)]
                lone = (*(one for one in after.lone if one not in later), *covered)
                scene = Scene(after.rows, lone, after.sure, after.mends)
            yield move._replace(scene=scene, dropped=dropped)
            move = move._replace(touched=NO_TILES, added=(), lost=NO_TILES)
        before = after


def touched(before: Layout, after: Layout) -> frozenset[int]:
    """The ids of the tiles in rows that are not on both tables."""
    old, new = ({frozenset(by_id((row,))) for row in table} for table in (before, after))
    return NO_TILES.union(*(old ^ new))


def miss(arm: Reach, tile: Place) -> float:
    """By how many of its own widths the hand failed to come over the tile."""
    gaps = (abs(complex(hand.x - tile.x, hand.y - tile.y)) / hand.width - 1 / 2 for hand in arm.places)
    return max(0.0, min(gaps, default=math.inf))

"""How a decent player takes a turn in a game with a discard, and the mistakes that they make."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

from device.simulator.players.fouls import Planted, may_pass_for_legal, plant_foul
from device.simulator.players.moves import changed, shuffled
from device.simulator.players.truth import DiscardTurn, Truth, tally, without
from scoring import Outcome, Rules, Tile, best_play
from scoring.tiles import Row, Table
from scoring.turn.discards import why_wasteful
from scoring.turn.hands import closest_arrangement, in_pairs
from vision.synthetic.chance import Rng

_TRIED = 8


def find_turn(rng: Rng, truth: Truth, *, careless: bool = False) -> DiscardTurn:
    """The last discard is taken if it is of use at once. A `careless` player's own may cost a penalty."""
    rules, offered = truth.rules, truth.offered
    if offered is not None:
        turn = _with_hand(rng, truth, DiscardTurn(offered, True, truth.table, offered), careless)
        if rules.shows_hand:
            useful = _loose(without(truth.hand(turn), [turn.discard]), rules) < _loose(truth.rack, rules)
        else:
            useful = offered in tally(turn.table) - tally(truth.table)
        if useful and truth.judge_with_discard(turn).outcome is not Outcome.FOUL:
            return turn
    drawn = None if truth.turns == 0 and rules.starter_extra_tile else truth.pool[0]
    return _with_hand(rng, truth, DiscardTurn(drawn, False, truth.table, truth.rack[0]), careless)


def _with_hand(rng: Rng, truth: Truth, begun: DiscardTurn, careless: bool) -> DiscardTurn:
    rules, hand = truth.rules, truth.hand(begun)
    pairs = in_pairs(hand, rules).rows[: (len(hand) - 1) // 2]
    if rules.opening_pairs and not truth.has_opened and len(pairs) >= rules.opening_pairs:
        table = (*truth.table, *pairs)
    else:
        table = best_play(
            truth.table, hand, rules, opened=truth.has_opened, pairs=truth.seat in truth.pairs
        ).table
    left = truth.left_after(replace(begun, table=table))
    spare = closest_arrangement(left, rules).left_over if rules.shows_hand and table == truth.table else left

    def worth(tile: Tile) -> tuple[bool, bool, float]:
        costly = why_wasteful(tile, table, rules) is not None
        return costly != careless, rules.is_wild(tile), _kin(tile, left, rules) + rng.random()

    return replace(begun, table=table, discard=min(spare or left, key=worth))


def _loose(hand: Row, rules: Rules) -> int:
    return len(closest_arrangement(hand, rules).left_over)


def _kin(tile: Tile, rack: Row, rules: Rules) -> int:
    """With how many other faces on the rack it could share a meld."""
    (tile,), others = rules.as_played([tile]), set(rules.as_played(rack))
    return sum(
        other != tile
        and (
            other.number == tile.number
            or (other.colour is tile.colour and abs(other.number - tile.number) < 3)
        )
        for other in others
    )


def plant_turn(rng: Rng, truth: Truth, legal: DiscardTurn) -> tuple[str, DiscardTurn] | None:
    """A slip, and a foul turn with the same discard as the legal one."""
    if legal.discard not in truth.rack:
        return None
    offered = truth.offered
    if offered is not None and not legal.from_pile and legal.table == truth.table and rng.random() < 0.2:
        taking = replace(legal, taken=offered, from_pile=True)
        if truth.judge_with_discard(taking).fouls:
            return "discard taken", taking
    holding = replace(truth, racks={**truth.racks, truth.seat: without(truth.hand(legal), [legal.discard])})
    planted = _own_slip(rng, holding) if truth.rules.shows_hand or rng.random() < 0.3 else None
    if planted := planted or (None if truth.rules.shows_hand else plant_foul(rng, holding)):
        return planted.slip, replace(legal, table=planted.table)
    return None


def _own_slip(rng: Rng, truth: Truth) -> Planted | None:
    for slip, table in shuffled(rng, list(_slips(truth)))[:_TRIED]:
        if truth.judge(table).fouls and (truth.rules.shows_hand or not may_pass_for_legal(truth, table)):
            return Planted(slip, table)
    return None


def _slips(truth: Truth) -> Iterator[tuple[str, Table]]:
    """Those that only games with a discard have."""
    rules, table, rack = truth.rules, truth.table, truth.rack
    if rules.shows_hand:
        rows, left_over = closest_arrangement(rack, rules)
        if 0 < len(left_over) <= 3:
            yield "false hand", (*rows, left_over)
        return
    if rules.has_pairs and not truth.has_opened and (pairs := in_pairs(rack, rules).rows):
        yield "too few pairs", (*table, *pairs)
    for at, row in enumerate(table if truth.has_opened else ()):
        for pair in combinations(dict.fromkeys(rack), 2) if len(row) > 3 else ():
            if row[-1].number == pair[0].number == pair[1].number:
                yield "borrowed tile", (*changed(table, at, row[:-1]), (row[-1], *pair))

"""What is known of a game when it ends, from the camera or from people. None always means "not known"."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from scoring.rules.editions import PARTNERS_TABLE
from scoring.rules.rule_set import Rules
from scoring.tiles import Row, Tile


@dataclass(frozen=True, slots=True)
class PlayerFacts:
    """One player's end of the game. Tiles outweigh a total and a count."""

    name: str
    rack: Row | None = None  # where a hand is shown to go out, the winner's rack is that hand
    total: int | None = None  # the rack's value
    count: int | None = None  # how many tiles it holds
    opened: bool | None = None
    pairs: bool | None = None  # opened with pairs
    laid: int | None = None  # points
    penalty: int = 0  # points charged during play
    twin: bool = False  # showed the indicator's twin
    left: bool = False  # pays as a loser, and cannot win


@dataclass(frozen=True, slots=True, kw_only=True)
class WayOut:
    """How the winner of a game with a discard went out."""

    discard: Tile | None = None  # None: some tile that is not wild
    pairs: bool = False  # with a hand of pairs, or having opened with pairs
    at_once: bool = False  # laid the whole rack in one turn
    foot: bool = False  # did so, and added to another player's meld
    hand_price: int | None = None  # showed a pattern with this price


def with_inferences(players: Sequence[PlayerFacts], out: str | None, rules: Rules) -> list[PlayerFacts]:
    """The facts, and those that follow from them: whoever laid points has opened, and so on."""
    return [_inferred(player, player.name == out, rules) for player in players]


def _inferred(player: PlayerFacts, is_out: bool, rules: Rules) -> PlayerFacts:
    if is_out:
        player = replace(player, opened=True, rack=(player.rack or ()) if rules.shows_hand else ())
    elif rules.shows_hand:
        player = replace(player, rack=None)  # only the winner's is a hand
    if player.rack or is_out:
        player = replace(player, total=rules.value(player.rack or ()), count=len(player.rack or ()))
    if player.opened is None and (player.pairs or player.laid):
        player = replace(player, opened=True)
    if player.opened is False:
        player = replace(player, pairs=False, laid=player.laid or 0)
    return player


def finisher(players: Sequence[PlayerFacts], out: str | None) -> PlayerFacts | None:
    """Who went out, or else is the last player left. None if the game was blocked."""
    staying = [player for player in players if not player.left]
    return next((player for player in staying if player.name == out or len(staying) == 1), None)


def partner(player: PlayerFacts | None, players: Sequence[PlayerFacts], rules: Rules) -> PlayerFacts | None:
    """The player opposite, where partners are played."""
    if player is None or not rules.in_teams or len(players) != PARTNERS_TABLE:
        return None
    return players[players.index(player) - PARTNERS_TABLE // 2]

"""A phone's photo of a rack is for nobody else until the game is over, since play may yet go on."""

from dataclasses import replace

from device.referee.presenting.view import View
from scoring.record.facts import RackShown
from scoring.record.game import Game


def secret_pictures(view: View) -> set[str]:
    """By name. A rack that lay under the referee's own camera is no secret, and one taken back still is."""
    racks = (
        [fact for fact in view.game.facts if isinstance(fact, RackShown)]
        if view.game and view.in_game
        else []
    )
    pictures = [(rack.picture.name, rack.in_view is None) for rack in racks if rack.picture]
    return {name for name, typed in pictures if typed} - {name for name, typed in pictures if not typed}


def without(game: Game, secret: set[str]) -> Game:
    """The game with no mention of those pictures."""

    def hidden(rack: RackShown) -> RackShown:
        return replace(rack, picture=None) if rack.picture and rack.picture.name in secret else rack

    facts = tuple(hidden(fact) if isinstance(fact, RackShown) else fact for fact in game.facts)
    return replace(game, facts=facts, racks={seat: hidden(rack) for seat, rack in game.racks.items()})

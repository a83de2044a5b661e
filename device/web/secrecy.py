"""What nobody else may see until a game is over, since play may yet go on: a leaver's rack, and photos."""

from dataclasses import replace

from device.referee.presenting.view import View
from scoring.record.facts import RackShown
from scoring.record.game import Game


def secret_pictures(view: View) -> set[str]:
    """By name. A rack that lay under the referee's own camera is no secret, and one taken back still is."""
    facts = view.game.facts if view.game and _may_go_on(view) else ()
    racks = [fact for fact in facts if isinstance(fact, RackShown)]
    pictures = [(rack.picture.name, rack.in_view is None) for rack in racks if rack.picture]
    return {name for name, typed in pictures if typed} - {name for name, typed in pictures if not typed}


def public_game(view: View) -> Game | None:
    """The view's game, with no mention of those pictures and no tiles of a rack that is still in use."""
    game, pictures = view.game, secret_pictures(view)
    if game is None or not _may_go_on(view):
        return game

    def hidden(rack: RackShown) -> RackShown:
        if rack.picture and rack.picture.name in pictures:
            rack = replace(rack, picture=None)
        secret = rack.in_view is None and (rack.seat in game.left or not game.ended)
        return replace(rack, tiles=None, total=None) if secret else rack

    facts = tuple(hidden(fact) if isinstance(fact, RackShown) else fact for fact in game.facts)
    return replace(game, facts=facts, racks={seat: hidden(rack) for seat, rack in game.racks.items()})


def _may_go_on(view: View) -> bool:
    """A game that was given up can be brought back."""
    return view.in_game or bool(view.game and view.game.abandoned)

"""What goes on while a player thinks."""

from collections.abc import Callable

from device.referee.presenting.view import IN_PLAY
from device.simulator.players.closed_loop.party import PATIENCE, OutOfStep, Party
from device.simulator.players.fingers import REFEREE
from device.simulator.players.habits import Trouble
from device.simulator.players.truth import Truth
from vision.synthetic.chance import pick

_THINKING = (1.5, 5.0)  # seconds
_SEEN_SECONDS = 2.0  # for which new tiles lie in view before anything is put on them
_LONG_THOUGHT = (0.4, 0.75)  # of the time limit


def think(party: Party, truth: Truth) -> None:
    _disturb(party, truth)
    keep_up(party, truth)
    limit = truth.rules.seconds_for(truth.seat)
    if limit and party.befalls(Trouble.LONG_THOUGHT):
        party.fingers.wait(limit * party.rng.uniform(*_LONG_THOUGHT))
    else:
        party.fingers.wait(min(party.rng.uniform(*_THINKING), (limit or PATIENCE) / 4))
    if party.befalls(Trouble.CAMERA_BLINKS):
        party.tabletop.change(unplugged=True)
        party.fingers.wait(party.rng.uniform(1, 6))
        party.tabletop.change(unplugged=False)
    if not truth.unpressed and party.befalls(Trouble.OUT_OF_TURN):
        party.fingers.tap(neighbour(party, truth))
    if party.befalls(Trouble.PAUSE):
        party.fingers.tap(REFEREE)
        party.fingers.wait(party.rng.uniform(5, 200))
        party.fingers.tap(REFEREE)
        party.fingers.wait(1.0)
    keep_up(party, truth)


def neighbour(party: Party, truth: Truth) -> int:
    """Anyone whose turn it is not."""
    return pick(party.rng, [seat for seat in truth.order if seat != truth.seat])


def keep_up(party: Party, truth: Truth) -> None:
    """Sits out a pause that a visitor called from the page. With no visitors, it ends the pause."""
    while party.view.paused:
        if not party.habits.mind_the_page:
            party.fingers.tap(REFEREE)
        party.fingers.wait_for(lambda: not party.view.paused, PATIENCE)
    if party.view.phase not in IN_PLAY or party.turns_apart(truth):
        raise OutOfStep


def _disturb(party: Party, truth: Truth) -> None:
    room, rng, anyone = party.surroundings, party.rng, pick(party.rng, truth.order)
    if party.tabletop.covered and rng.random() < 0.7:
        room.uncover(anyone)
    elif party.tabletop.scene.clutter and rng.random() < 0.06:
        room.uncover(anyone, everything=True)

    def put_on_a_meld() -> None:
        party.fingers.wait(_SEEN_SECONDS * bool(truth.unpressed))
        room.put_on_a_meld(anyone)

    happenings: tuple[tuple[Trouble, Callable[[], object]], ...] = (
        (Trouble.LAMP, room.switch_lamp),
        (Trouble.SHADOW, room.cast_shadow),
        (Trouble.GLARE, room.move_glare),
        (Trouble.CAMERA_NUDGED, room.nudge_camera),
        (Trouble.CLOTH_PULLED, room.pull_cloth),
        (Trouble.ROW_KNOCKED, lambda: party.tabletop.knock(anyone)),
        (Trouble.CUP_BESIDE, lambda: room.put_beside(anyone)),
        (Trouble.CUP_AT_EDGE, lambda: room.put_at_edge(anyone)),
        (Trouble.CUP_ON_MELD, put_on_a_meld),
        (Trouble.FIDGET, lambda: room.fidget(anyone)),
    )
    for trouble, happen in happenings:
        if party.befalls(trouble):
            happen()

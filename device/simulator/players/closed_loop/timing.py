"""When, after a move, the press comes."""

from device.simulator.players.closed_loop.interruptions import neighbour
from device.simulator.players.closed_loop.party import Party
from device.simulator.players.habits import Trouble
from device.simulator.players.truth import Truth
from device.simulator.scene.arms import Arm
from vision.synthetic.chance import pick


def slowness(party: Party, *, moves: bool) -> tuple[float | None, bool]:
    """For how long a hand works on after the press, if it does, and whether that is too long to wait."""
    if moves and party.befalls(Trouble.SLOW_MOVE):
        return party.rng.uniform(5, 7), True
    return party.rng.uniform(0.7, 2.0) if moves and party.befalls(Trouble.STILL_MOVING) else None, False


def dawdle(party: Party, truth: Truth, arm: Arm | None, *, early: bool) -> bool:
    """The time until the press. True if a hand then lies on the tiles."""
    if arm and (early or party.rng.random() < 0.4):
        party.fingers.wait_until(arm.arrives if early else arm.done)
        return False  # one hand presses while the other is still over the table
    party.fingers.see_out(arm)
    party.fingers.wait(party.rng.uniform(0.3, 2.0))
    left = party.view.clock.left(party.appliance.clock.now())
    if party.view.clock.running and left and not truth.unpressed and party.befalls(Trouble.LAST_INSTANT):
        party.fingers.wait(left - 2)
        party.appliance.advance(max(0, (party.view.clock.left(party.appliance.clock.now()) or 0) - 0.05))
    elif party.tabletop.scene.tiles and party.befalls(Trouble.RESTING_HAND):
        resting = party.surroundings.rest_hand_on_tiles(pick(party.rng, truth.order), party.rng.uniform(2, 9))
        party.fingers.wait_until(resting.arrives + party.rng.uniform(0, 1))
        return True
    elif party.befalls(Trouble.HAND_AT_EDGE):
        party.surroundings.rest_hand_at_edge(neighbour(party, truth), party.rng.uniform(6, 12))
        party.fingers.wait(party.rng.uniform(1, 2))
    return False

"""How troublesome an evening is."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum

from vision.synthetic.chance import Rng


class Trouble(StrEnum):
    # Once an evening, or a game.
    STANDING_RACK = "standing rack"
    LEFTOVERS = "leftovers"
    HOARDING = "hoarding"  # nobody plays their last tiles, so the game ends blocked
    GIVING_UP = "giving up"  # a hoarded game is called blocked as soon as the pool is empty
    ONE_EDGE = "two on one edge"
    POOL_OUT_OF_VIEW = "pool out of view"
    POOL_IN_A_BAG = "pool in a bag"  # of those that are out of view

    # The room, between turns.
    LAMP = "lamp"
    SHADOW = "shadow"
    GLARE = "glare"
    CAMERA_NUDGED = "camera nudged"
    CLOTH_PULLED = "cloth pulled"
    ROW_KNOCKED = "row knocked"
    CUP_BESIDE = "cup beside"  # or a phone, a note, or anything else of the room's
    CUP_AT_EDGE = "cup at the edge"
    FIDGET = "fidget"
    CAMERA_BLINKS = "camera blinks"  # out, and back before the press

    # At a press.
    CUP_ON_MELD = "cup on a meld"
    RESTING_HAND = "resting hand"
    HAND_AT_EDGE = "hand at the edge"
    HEAD_START = "head start"  # the next player does not wait for the verdict
    STILL_MOVING = "still moving"
    SLOW_MOVE = "slow move"  # goes on for longer than a referee waits
    DOUBLE_PRESS = "double press"
    BOUNCE = "bounce"
    OUT_OF_TURN = "out of turn"

    # A turn.
    FOUL = "foul"
    SCRAMBLED_RUN = "scrambled run"
    TIME_OUT = "time-out"
    LAST_INSTANT = "last instant"
    WALKING_AWAY = "walking away"
    DRAW_UNPRESSED = "draw unpressed"
    PLAY_UNPRESSED = "play unpressed"
    DISCARD_UNPRESSED = "discard unpressed"
    CARELESS_DISCARD = "careless discard"
    FORGOTTEN_DRAW = "forgotten draw"  # the player presses, and takes no tile
    LONG_THOUGHT = "long thought"
    MID_TURN_PAUSE = "mid-turn pause"  # at a legal table
    STRAY_TILE = "stray tile"  # slid off its row or turned up, by someone whose turn it is not
    CAMERA_OUT = "camera out"  # for a whole turn
    PAUSE = "pause"
    UNDO = "undo"


@dataclass(frozen=True, slots=True)
class Habits:
    chances: Mapping[Trouble, float]  # each time that it could happen
    mess: float = 0.0  # how untidily rows are laid, from 0 to 1
    rough_room: bool = False
    linger: float = 1.0  # seconds for which players take in a foul or a doubt
    certain: frozenset[Trouble] = frozenset()  # these befall at their first chance in each game
    mind_the_page: bool = True  # they correct counts there, and follow what a visitor does on it

    def having(self, chances: Mapping[Trouble, float]) -> "Habits":
        return replace(self, chances={**self.chances, **chances})

    def roll(self, rng: Rng, trouble: Trouble) -> bool:
        return rng.random() < self.chances.get(trouble, 0.0)


DEMO = Habits(
    {
        Trouble.HOARDING: 0.05,
        Trouble.ROW_KNOCKED: 0.05,
        Trouble.CUP_BESIDE: 0.04,
        Trouble.RESTING_HAND: 0.03,
        Trouble.STILL_MOVING: 0.05,
        Trouble.OUT_OF_TURN: 0.02,
        Trouble.FOUL: 0.13,
        Trouble.TIME_OUT: 0.015,
        Trouble.DRAW_UNPRESSED: 0.15,
        Trouble.PLAY_UNPRESSED: 0.08,
        Trouble.DISCARD_UNPRESSED: 0.5,
        Trouble.CARELESS_DISCARD: 0.05,
    },
    mess=0.3,
    linger=7.0,
    certain=frozenset({Trouble.DRAW_UNPRESSED}),
)
ROUGH = Habits(
    {
        Trouble.STANDING_RACK: 0.5,
        Trouble.LEFTOVERS: 0.3,
        Trouble.HOARDING: 0.12,
        Trouble.GIVING_UP: 0.3,
        Trouble.LAMP: 0.04,
        Trouble.SHADOW: 0.06,
        Trouble.CAMERA_NUDGED: 0.025,
        Trouble.CLOTH_PULLED: 0.025,
        Trouble.ROW_KNOCKED: 0.12,
        Trouble.CUP_BESIDE: 0.05,
        Trouble.CAMERA_BLINKS: 0.015,
        Trouble.CUP_ON_MELD: 0.035,
        Trouble.RESTING_HAND: 0.045,
        Trouble.STILL_MOVING: 0.08,
        Trouble.SLOW_MOVE: 0.015,
        Trouble.DOUBLE_PRESS: 0.05,
        Trouble.BOUNCE: 0.08,
        Trouble.OUT_OF_TURN: 0.04,
        Trouble.FOUL: 0.19,
        Trouble.SCRAMBLED_RUN: 0.08,
        Trouble.TIME_OUT: 0.04,
        Trouble.LAST_INSTANT: 0.015,
        Trouble.WALKING_AWAY: 0.005,
        Trouble.ONE_EDGE: 0.25,
        Trouble.POOL_OUT_OF_VIEW: 0.5,
        Trouble.POOL_IN_A_BAG: 0.4,
        Trouble.FIDGET: 0.08,
        Trouble.CARELESS_DISCARD: 0.08,
        Trouble.FORGOTTEN_DRAW: 0.03,
        Trouble.CAMERA_OUT: 0.02,
        Trouble.PAUSE: 0.02,
        Trouble.UNDO: 0.02,
    },
    mess=1.0,
    rough_room=True,
)
CLUTTERED = ROUGH.having({Trouble.CUP_AT_EDGE: 0.12, Trouble.HAND_AT_EDGE: 0.15, Trouble.GLARE: 0.08})
# Nobody uses the page, so nothing befalls that only the page can mend.
FORGETFUL = replace(CLUTTERED, mind_the_page=False).having(
    {
        Trouble.DRAW_UNPRESSED: 1 / 3,
        Trouble.PLAY_UNPRESSED: 1 / 6,
        Trouble.DISCARD_UNPRESSED: 0.5,
        Trouble.HEAD_START: 0.08,
        Trouble.MID_TURN_PAUSE: 0.25,
        Trouble.LONG_THOUGHT: 0.04,
        Trouble.STRAY_TILE: 0.02,
        Trouble.FOUL: 0.08,
        Trouble.CAMERA_OUT: 0.0,
        Trouble.FORGOTTEN_DRAW: 0.0,
    }
)

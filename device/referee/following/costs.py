"""How unlikely each thing is that players do, as minus the logarithm of its chance.

None was measured at a real table. Those that `benchmarks.fit_following` lists were set by hand, then put to
its search, on 1,419 presses in 32 simulated games through the real networks. The rest are assumptions about a
family at play, of which the simulator's players have the first three.
"""

from math import log

TURN = -log(1 / 2)  # a turn is a draw as often as a play
FORGOT_DRAW = -log(1 / 3)  # no press after it
FORGOT_PLAY = -log(1 / 6)
FOUL = -log(1 / 16)  # a press for a table that breaks a rule
TIDYING = -log(1 / 8)  # the table is handled in a turn that lays nothing
ANOTHER_MOVE = -log(1 / 3)  # a player who has changed the table goes back to it
LATE_DRAW = -log(1 / 2)  # a player presses first, and draws at the beep
TARDY_DRAW = -log(1 / 6)  # and not in one reach, within TARDY_SECONDS
TARDY_SECONDS = 6.0
LAYS_AND_DRAWS = -log(1 / 200)  # in one turn
LATE_PRESS = -log(1 / 20)  # a forgotten press is made up for after the next player has begun
HASTY_TURN = -log(1 / 30)  # a turn took less than HASTY_SECONDS
HASTY_SECONDS = 1.2
SAME_ERRAND_SECONDS = 1.5  # reaches this close together that change nothing count as one
STRAY = -log(1 / 100)  # a neighbour's arm disturbs one tile
MEDDLING = -log(1 / 1000)  # a neighbour's arm changes the table in any other way
AFTER_THE_PRESS = -log(1 / 20)  # a player presses, and then reaches for the melds
UNDER_WAY_SECONDS = 0.3  # a glance; a reach that shows this soon after a press may have begun before it
MISSED_REACH = -log(1 / 200)  # the table changes by an arm that was not seen
SEEN_EARLIER = -log(1 / 100)  # a tile was read on the table before the arm came that laid it
NOT_SEEN_YET = -log(1 / 4)  # a tile that had been laid was not read, as the next arm covered it
WIDE_OF_ALL = -log(1 / 20)  # a hand is seen a hand's width or more from all the tiles that it moved
WIDE_OF_A_ROW = -log(1 / 4)  # or from those of one row
UNNOTICED_FOUL = -log(1 / 1000)  # a player leaves an illegal table, does not press, and nobody minds
REPEATED_PRESS = -log(1 / 40)  # by the player who has just had a turn
WRONG_BUTTON = -log(1 / 100)  # by any of the others
HALF_DONE = -log(1 / 3)  # a player leaves the table illegal for a moment, in mid-turn
UNCONFIRMED = -log(1 / 4)  # a player whose turn it was does not press again at the flash

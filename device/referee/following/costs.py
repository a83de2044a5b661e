"""How unlikely each thing is that players do, as minus the logarithm of its chance.

The chances are assumptions about a family at play, and none was measured at a real table. The simulator's
players have the first three, and `benchmarks/soak` checks the rest on their games.
"""

from math import log

TURN = -log(1 / 2)  # a turn is a draw as often as a play
FORGOT_DRAW = -log(1 / 3)  # no press after it
FORGOT_PLAY = -log(1 / 6)
FOUL = -log(1 / 16)  # a press for a table that breaks a rule
TIDYING = -log(1 / 8)  # the table is handled in a turn that lays nothing
ANOTHER_MOVE = -log(1 / 3)  # a player who has changed the table goes back to it
LATE_DRAW = -log(1 / 2)  # a player presses first, and draws at the beep
LATE_PRESS = -log(1 / 20)  # a forgotten press is made up for after the next player has begun
SLOW_PRESS = -log(1 / 10)  # the press comes more than SLOW_SECONDS after the player's last move
SLOW_SECONDS = 6.0
HASTY_TURN = -log(1 / 30)  # a turn took less than HASTY_SECONDS
HASTY_SECONDS = 1.2
SAME_ERRAND_SECONDS = 1.5  # reaches this close together that change nothing count as one
STRAY = -log(1 / 100)  # a neighbour's arm disturbs one tile
MEDDLING = -log(1 / 1000)  # a neighbour's arm changes the table in any other way
MISCOUNT = -log(1 / 200)  # a tile seems to leave the pool, and nobody drew
UNNOTICED_FOUL = -log(1 / 200)  # a player leaves an illegal table, does not press, and nobody minds
REPEATED_PRESS = -log(1 / 40)  # by the player who has just had a turn
WRONG_BUTTON = -log(1 / 100)

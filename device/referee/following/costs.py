"""How unlikely each thing is that players do, as minus the logarithm of its chance.

Whatever happens at an instant is priced by its chance in one second, so that a wait, a fidget and a slip of
the finger can be compared. None was measured at a real table. Those marked "counted" are what
`benchmarks.fitting.following` finds in six filmed, simulated evenings of 392 turns. The rest are assumptions
about a family at play, tried on those evenings and on the oracle's.
"""

from math import log

TURN = -log(1 / 2)  # counted: a turn is a draw as often as a play
HOVER = -log(1 / 4)  # a player reaches in mid-turn, and changes nothing
TRY = -log(1 / 13)  # counted: the table is handled in a turn that lays nothing
GOES_BACK = -log(1 / 3)  # to a table that is legal, in the same turn
TAKES = -log(1 / 20)  # a move leaves one of the table's tiles in a hand
LAYS_AND_DRAWS = -log(1 / 200)  # in one turn
DRAWS_AGAIN = -log(1 / 12)  # or one draw is seen as two reaches
LATE_DRAW = -log(1 / 2)  # a player presses first, and draws at the beep
FOUL = -log(1 / 16)  # a press for a table that breaks a rule
UNNOTICED_FOUL = -log(1 / 88)  # half of what is counted: the next player begins on such a table
STUCK = -log(1 / 60)  # a player broods over a half-done table for as long as it takes
MENDING = -log(1 / 15)  # a second: a player goes back to mend that
AFTERTHOUGHT = -log(1 / 50)  # a player goes back to a legal turn after the next has begun
HELP = -log(1 / 141)  # counted, a second: a neighbour tidies, or helps with tiles that are on the table
KNOCK = -log(1 / 1000)  # a second: a neighbour breaks a meld, or turns a tile face up
MEDDLING = -log(1 / 50000)  # a second: a neighbour lays tiles
MISREADING = -log(1 / 1000)  # a second: the table seems to change, though nobody has touched it
WRONG_BUTTON = -log(1 / 1000)  # a second, for each player
LATE_PRESS = -log(1 / 10)  # a player presses only once the next has begun
LATE = -log(1 / 5)  # a late press has no sign of its turn, a draw is late, or a winner never presses
REPEATED_PRESS = -log(1 / 40)  # by the player who has just pressed

# Which arm made which change.
MISSED_REACH = -log(1 / 34)  # counted: the table changes by an arm that was not seen
SEEN_EARLIER = -log(1 / 100)  # a tile was read on the table before the arm came that laid it
NOT_SEEN_YET = -log(1 / 4)  # a tile that had been laid was not read, as the next arm covered it
WIDE_OF_ALL = -log(1 / 10)  # a hand is seen a hand's width or more from all the tiles that it moved
WIDE_OF_A_ROW = -log(1 / 4)  # or from those of one row

# Games with a discard.
UNSEEN_DISCARD = -log(1 / 40)
CHANGED_DISCARD = -log(1 / 2)  # by a player who goes on after discarding
WRONG_PILE = -log(1 / 1000)  # a discard lies far from its player's pile, or on another's
LOOSE_TILE = -log(1 / 20)  # a tile that is laid by itself is the first of a meld

# The end of a game.
MISCOUNT = -log(1 / 1000)  # a rack's count is wrong, by a mistake that no hypothesis holds
PER_TILE = -log(1 / 3)  # for each further tile of that; and for one that is off the table in mid-play
JUMBLED = -log(1 / 10)  # for a new tile that is in no meld, in mid-play
LOOSE_TILES = 3  # so many may be in no meld, or in a player's hand, for nothing
GIVEN_UP = -log(1 / 10**6)  # a game ends with tiles in the pool and on every rack
SHOWING = -log(1 / 15)  # a second: once a game is over, someone reaches over the table after a lull
PART_SHOWN = -log(1 / 4)  # only part of a rack is face up yet
PART_UNSEEN = -log(1 / 100)  # or ever, as a tile is covered or outside the picture
SHARED_HEAP = -log(1 / 20)  # rows that lie together are of two racks
MISTYPED = -log(1 / 20)  # a tile of a rack that was typed is read as another
LULL = -log(1 / 100)  # a second: shuffling or dealing goes on after all hands have gone
BUILT_ON = -log(1 / 150)  # a meld is made or lengthened after the end

"""What the belief takes to be unlikely, and how sure a verdict has to be.

A cost is the natural logarithm of the odds against something, so costs add: 2.3 is ten to one, and 4.6 a
hundred to one. Each was set by hand and then put to `python -m benchmarks.fitting.belief_costs`, which
moves it if that helps. The games were 25 simulated ones with 1,231 presses, of tiles, tables and things that
are trained on.
"""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Costs:
    swapped: float = 3.12  # an accepted tile's place holds another face
    moved: float = 1.8  # a tile at a new place is not the accepted tile that has left its own
    taken: float = 0.5  # an accepted tile that is not seen has left its place
    bare: float = 2.2  # the weight of the ground's opinion that its place is bare
    missed: float = 1.7  # the power of its chance of a tile there, which the finder would seldom miss
    twin: float = 2.0  # a tile lies unseen at its place, while its face turns up at a new one
    misread: float = 0.7  # an accepted tile was another all along, beyond the doubt with which it was read
    half_hidden: float = 4.0  # more, against a change in a tile that is seen only in part
    half_read: float = 3.0  # the most that part of a numeral speaks against another of its colour
    vague: float = 4.0  # a new tile shows no face at all; less in proportion as it shows one
    stray: float = 2.5  # a tile lies with no other beside it
    pattern: float = 5.0  # what was no tile at the start of the turn has become one, and looks much the same
    spare: float = 4.0  # there is one more of a face than the set has
    floor: float = 0.001  # the chance that the reader gives a look-alike even in the plainest picture
    ground: float = 0.5  # the weight of the ground's opinion on whether a tile is there, beside the reader's
    odd_joker: float = 1.0  # more for a joker, which the reader also sees in a cloth's pattern

    clear: float = 0.92  # a legal table is accepted when every other verdict costs this much more
    clear_rack: float = 1.8  # the same for a rack's value, which no rule checks
    plausible: float = 3.9  # a foul is called when every legal reading costs this much more
    cheating: float = 2.1  # in doubt, a legal reading is shown if it costs less than this more than a foul


FITTED = Costs()

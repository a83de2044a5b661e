"""Whose rack each row is, once all are face up."""

from itertools import count

from device.referee.following.beam import begin
from device.referee.following.evidence import Anchor
from device.referee.following.sharing import sharings
from scoring import edition
from scoring.record.deal import Deal
from scoring.record.layout import Place, Placed
from scoring.tiles import FACES


def test_the_sharing_that_fits_the_counts_is_kept_however_many_others_look_as_likely():
    seats, counts, ids = tuple(range(6)), (1, 2, 3, 4, 5, 6), count()
    anchor = Anchor(0, seats, (edition(),) * 6, 0, 9, (), frozenset(), counts, 0, Deal(), over=True)
    rows = tuple(
        tuple(Placed(next(ids), FACES[at], Place(10 * at, 100 * size, 10, 14, 0)) for at in range(size))
        for size in reversed(counts)
    )
    found = sharings(anchor, begin(anchor).best.hypothesis, rows, seats, None)
    assert counts in [tuple(len(way.racks[seat]) for seat in seats) for way in found]

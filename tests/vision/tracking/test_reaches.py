"""Arms drawn as bars on a small grey table, a glance every quarter of a second."""

import math

import cv2
import numpy as np
import pytest

from vision.picture.motion import motion
from vision.tracking.reaches import Reaches

WIDTH, HEIGHT = 160, 90
TABLE = np.random.default_rng(0).integers(90, 94, (HEIGHT, WIDTH), np.uint8)
LEFT, FOOT = (0, 45), (100, HEIGHT - 1)


def arms(*bars, grey=160):
    glance = TABLE.copy()
    for shoulder, hand in bars:
        cv2.line(glance, shoulder, hand, (grey,), 8)
    return glance


class Watch:
    def __init__(self):
        self.reaches, self.last, self.now = Reaches(TABLE, 0.0), TABLE, 0.0
        self.see(TABLE)

    def see(self, *glances, **more):
        for glance in glances:
            mask, self.last, self.now = motion(self.last, glance), glance, self.now + 0.25
            self.reaches.see(glance, mask, self.now)
        return self.reaches.take(10 * WIDTH, **more)


def test_a_reach_tells_where_the_arm_came_from_and_where_its_hand_went():
    (reach,) = Watch().see(*(arms((LEFT, (x, 45))) for x in (20, 80, 30)), TABLE)
    (hand,) = reach.places
    assert (*reach.entry, reach.heading) == pytest.approx((0, 0.5, 0), abs=0.03)
    assert math.dist((hand.x, hand.y), (800, 450)) < hand.width / 2
    assert (reach.began, reach.ended) == (0.5, 1.0)


def test_two_arms_at_once_are_two_reaches():
    found = Watch().see(arms((LEFT, (40, 45)), (FOOT, (100, 50))), TABLE)
    assert sorted(round(reach.entry[1], 1) for reach in found) == [0.5, 1.0]


def test_a_hand_that_touches_the_far_edge_still_came_from_its_own():
    (reach,) = Watch().see(*(arms((FOOT, (100, y))) for y in (0, 0, 50)), TABLE)
    assert reach.entry[1] > 0.98


def test_a_sleeve_that_is_nearly_the_tables_grey_is_followed_from_its_hand():
    glance = cv2.circle(arms((LEFT, (80, 45)), grey=101), (80, 45), 6, (170,), -1)
    assert [reach.entry[0] for reach in Watch().see(glance, TABLE)] == [0]


def test_a_shadow_that_comes_and_stays_is_no_reach_nor_is_its_going():
    shaded = TABLE.copy()
    shaded[:, :30] //= 2
    assert Watch().see(*[shaded] * 6, TABLE, TABLE) == ()


def test_a_nudge_of_a_patterned_cloth_is_no_reach():
    spots = cv2.resize(np.random.default_rng(1).integers(0, 9, (18, 32), np.uint8) // 8, (WIDTH, HEIGHT))
    watch, nudged = Watch(), TABLE + 90 * np.roll(spots, 3, axis=1)
    watch.see(*[TABLE + 90 * spots] * 6)
    assert watch.see(*[nudged] * 6) == ()


def test_a_change_of_exposure_is_no_reach():
    assert Watch().see(TABLE // 3, TABLE // 3, TABLE, TABLE) == ()


def test_a_reach_that_was_taken_under_way_is_not_told_again_as_it_leaves():
    watch = Watch()
    assert len(watch.see(arms((LEFT, (80, 45))), under_way_too=True)) == 1
    assert watch.see(arms((LEFT, (30, 45))), TABLE) == ()


def test_an_arm_rests_from_when_it_stops_until_it_leaves():
    watch = Watch()
    watch.see(arms((LEFT, (20, 45))), *[arms((LEFT, (80, 45)))] * 8)
    arm = watch.reaches.resting
    assert arm[45, 5:75].all()
    watch.see(*(arms((LEFT, (x, 45))) for x in range(76, 0, -4)), *[TABLE] * 8)
    assert not watch.reaches.resting.any()


def fidgeting(seconds, *bars, start=0):
    """A hand goes to and fro along the left edge."""
    heights = [45 + round(9 * math.sin(1.3 * (start + at))) for at in range(round(4 * seconds))]
    return [arms(((0, y), (10, y)), *bars) for y in heights]


def head(depth, *bars):
    return cv2.circle(arms(*bars), (80, HEIGHT + 22 - depth), 22, (30,), -1)


def test_a_hand_that_stays_at_its_rack_comes_in_no_further_than_its_length():
    assert [reach.depth < 7 for reach in Watch().see(*fidgeting(1), TABLE)] == [True]
    assert Watch().see(arms((LEFT, (80, 45))), TABLE)[0].depth == pytest.approx(84 / (WIDTH / 45), abs=1)


def test_a_hand_that_goes_on_fidgeting_is_idle_and_neither_swallows_nor_bends_a_reach():
    watch = Watch()
    watch.see(*fidgeting(8))
    assert watch.see(*fidgeting(5)) == ()
    assert watch.reaches.idle[45, 5] and not watch.reaches.hands.any()
    (reach,) = watch.see(*fidgeting(1, ((0, 40), (90, 70))), *fidgeting(1, start=4))
    assert (*reach.entry, reach.heading) == pytest.approx((0, 0.45, 0.32), abs=0.06)
    assert reach.ended - reach.began <= 1


def test_a_hand_that_goes_back_to_its_rack_in_view_has_ended_its_reach():
    glances = [arms((LEFT, (x, 45))) for x in (60, 90, 10, 13, 9, 70, 100)]
    assert [reach.began for reach in Watch().see(*glances, TABLE)] == [0.5, 1.5]


def test_a_head_that_leans_in_makes_no_reach_and_an_arm_beside_it_makes_its_own():
    watch, bar = Watch(), ((106, HEIGHT - 1), (130, 40))
    assert watch.see(head(12), head(24), *[head(30)] * 8) == ()
    assert watch.reaches.idle[80, 80]
    (reach,) = watch.see(head(30, bar), head(30, bar), head(30), head(20), head(8), TABLE, TABLE)
    assert (*reach.entry, reach.heading) == pytest.approx((0.66, 1, -1.11), abs=0.1)


def test_arms_that_cross_are_two_reaches():
    found = Watch().see(arms((LEFT, (130, 45)), (FOOT, (100, 15))), TABLE)
    assert sorted(reach.heading for reach in found) == pytest.approx([-math.pi / 2, 0], abs=0.1)


def test_a_bent_arm_is_one_reach_whose_hand_is_at_its_end():
    (reach,) = Watch().see(arms((LEFT, (70, 45)), ((70, 45), (100, 15))), TABLE)
    assert math.dist((reach.places[0].x, reach.places[0].y), (1000, 150)) < reach.places[0].width / 2


def test_an_arm_that_was_in_the_first_glance_leaves_no_ghost():
    first, watch = arms((LEFT, (80, 45))), Watch()
    watch.reaches, watch.last = Reaches(first, watch.now), first
    watch.see(arms((LEFT, (40, 45))), *[TABLE] * 6)
    assert not watch.reaches.resting.any()
    assert len(watch.see(first, TABLE)) == 1

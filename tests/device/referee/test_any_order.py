"""With no camera, facts given in any order make exactly the sheet of `score`, and none sooner."""

import random

import pytest

from device.referee import intents
from device.referee.machine import step
from device.referee.start_up import first_state
from device.storage.journal import codec
from scoring import Finish, edition, parse_tiles, score_game
from scoring.record.fold import fold
from scoring.record.people import Person
from scoring.rules.editions import EDITIONS
from scoring.tiles import FACES

NAMES = ("Ann", "Bob", "Cy", "Di")
GAMES = 40  # of each edition
OPTIONS = {
    "racks": {
        "scoring": ("racks", "laid", "penalty"),
        "unopened_charge": (100,),
        "blocked_winner": ("fewest-tiles", "lowest-value"),
        "blocked_losers_pay": ("whole-rack", "difference"),
        "joker_on_rack": (50,),
        "one_after_thirteen": (True,),
    },
    "shown-hand": {"pairs_and_wild_charge": (6,), "win_points": (3,)},
    "doubles": {
        "partners": (True,),
        "double_wild_on_rack": (True,),
        "unopened_doubled_twice": (True,),
        "rising_opening": (True,),
        "most_added_to_run": (2,),
        "unopened_charge": ("none",),
    },
    "bonus": {"unopened_charge": ("none", 50), "joker_on_rack": (25,)},
}
HANDS = {
    False: "K1 K2 K3 B10 B11 B12 B13 O7 O8 O9 K5 B5 O5 R5",
    True: "K2 K2 B3 B3 O6 O6 R9 R9 K11 K11 O12 O12 B13 B13",
}


class Truth:
    """The end of one game, drawn at random."""

    def __init__(self, name, rng):
        usual = edition(name)
        options = OPTIONS.get(usual.scored_by, OPTIONS["racks"])
        chosen = {key: rng.choice(values) for key, values in options.items() if rng.random() < 0.4}
        self.rules = rules = usual.override(**chosen)
        self.seats = range(4 if rules.in_teams else rng.randint(2, 4))
        self.out = rng.choice([None, *self.seats])
        self.indicator = parse_tiles("R1")[0] if rules.turned_tile == "indicator" else None
        self.deal = deal = rules.with_indicator(self.indicator)
        # Few faces and short racks, so that blocked games tie and racks hold wild tiles.
        bag = [tile for tile in FACES if tile.number in (2, 3, 13) and tile != deal.wild_tile] * 2
        bag += [deal.wild_tile] if rules.jokers else []
        rng.shuffle(bag)
        self.racks = {seat: tuple(bag.pop() for _ in range(rng.randint(1, 3))) for seat in self.seats}
        self.opened = {seat: seat == self.out or rng.random() < 0.6 for seat in self.seats}
        self.pairs = {
            seat: bool(rules.has_pairs and self.opened[seat] and rng.random() < 0.3) for seat in self.seats
        }
        self.laid = {seat: self.opened[seat] * rng.randint(50, 150) for seat in self.seats}
        self.penalties = {seat: rng.choice([0, 0, rules.penalty_points or 0]) for seat in self.seats}
        self.discard = rng.choice([deal.wild_tile, parse_tiles("O1")[0]]) if rules.discards else None
        self.at_once = rules.discards and rng.random() < 0.4
        self.foot = self.at_once and rng.random() < 0.5

    def sheet(self):
        racks = {seat: () if self.rules.shows_hand else rack for seat, rack in self.racks.items()}
        went_out = self.out is not None
        if went_out:
            racks[self.out] = parse_tiles(HANDS[self.pairs[self.out]]) if self.rules.shows_hand else ()
        return score_game(
            {NAMES[seat]: rack for seat, rack in racks.items()},
            self.deal,
            laid={NAMES[seat]: points for seat, points in self.laid.items()},
            unopened=[NAMES[seat] for seat in self.seats if not self.opened[seat]],
            finish=Finish(
                discard=self.discard if went_out else None,
                pairs=[NAMES[seat] for seat in self.seats if self.pairs[seat]],
                at_once=went_out and self.at_once,
                added=went_out and self.foot,
                penalties={NAMES[seat]: points for seat, points in self.penalties.items()},
            ),
        )

    def answers(self, rng):
        """Every fact, one to an intent."""
        answers = [intents.SetIndicator(self.indicator)] if self.indicator else []
        if self.out is not None and self.rules.discards:
            wild = {"wild": self.deal.is_wild(self.discard)}
            discard = rng.choice([wild, {"discard": self.discard}])
            pairs = self.pairs[self.out]
            answers.append(intents.SetFinish(**discard, pairs=pairs, at_once=self.at_once, foot=self.foot))
        for seat, rack in self.racks.items():
            facts = [{"opened": self.opened[seat]}, {"pairs": self.pairs[seat]}, {"laid": self.laid[seat]}]
            if seat != self.out:
                by_total = [{"total": self.deal.value(rack)}, {"count": len(rack)}]
                facts += by_total if rng.random() < 0.5 else [{"tiles": rack}]
            answers += [intents.TypeRack(seat, **fact) for fact in facts]
        rng.shuffle(answers)
        return answers


def ended(truth):
    people = {seat: Person(name, name) for seat, name in enumerate(NAMES)}
    state = first_state(truth.rules, 4, people, has_camera=False)
    ending = intents.EndBlocked() if truth.out is None else intents.CorrectCount(truth.out, 0)
    penalties = [intents.TypeRack(seat, penalty=points) for seat, points in truth.penalties.items() if points]
    for intent in (intents.SetSeats(frozenset(truth.seats)), intents.Start(0), ending, *penalties):
        state = step(state, intent, 0)[0]
    return state


@pytest.mark.parametrize("name", EDITIONS)
def test_any_sheet_that_appears_is_the_true_one(name):
    for seed in range(GAMES):
        rng = random.Random(f"{name} {seed}")
        truth = Truth(name, rng)
        state, right = ended(truth), truth.sheet()
        for answer in truth.answers(rng):
            state = step(state, answer, 0)[0]
            sheet = state.game.sheet
            assert (sheet is None) == bool(state.game.needs), seed
            assert sheet is None or (sheet.scores, sheet.winners) == (right.scores, right.winners), seed
        for need in state.game.needs:  # a total that may hide a wild tile
            assert need.fact == "tiles", seed
            state = step(state, intents.TypeRack(need.seat, truth.racks[need.seat]), 0)[0]
        stored = fold([codec.read_fact(codec.write_fact(fact)) for fact in state.game.facts])
        assert stored.sheet.scores == state.game.sheet.scores == right.scores, seed

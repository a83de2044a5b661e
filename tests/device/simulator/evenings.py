from dataclasses import replace

from device.simulator.evening import Evening
from device.simulator.players.habits import ROUGH
from scoring import edition

# One copy of each tile makes a game short.
SHORT = edition("sabra").override(copies=1, tiles_dealt=8, opening_points=12)


def evening_with_oracle(seed, rules="sabra", chances=None, habits=ROUGH, **options):
    habits = habits if chances is None else replace(habits, chances=chances)
    return Evening(seed, edition(rules) if isinstance(rules, str) else rules, None, habits=habits, **options)


def play(evening, on_call=None):
    with evening.appliance:
        return evening.play(on_call)

"""The rules of Rummikub, Rummy-O and Okey, on the standard library alone.

>>> verdict = judge_turn(parse_table("K8 K9 K10"), parse_table("K8 K9 K10 K12"), edition("sabra"))
>>> verdict.fouls[0].message
'black 8 9 10 12 has a gap: 11 is missing'

The names in `__all__` are public. The modules that they come from are internal.
"""

from scoring.errors import InputError, RummyrefError
from scoring.rules.editions import edition
from scoring.rules.rule_set import Rules
from scoring.scores.lines import Finish, ScoreLine, ScoreSheet
from scoring.scores.matches import Match
from scoring.scores.sheets import score_game
from scoring.solver.plays import Play, best_play
from scoring.tiles import JOKER, Colour, Tile
from scoring.turn.judge import judge_turn
from scoring.turn.melds import is_meld, meld_value
from scoring.turn.verdict import Foul, FoulKind, Move, Outcome, Verdict
from scoring.words.notation import parse_table, parse_tile, parse_tiles

__all__ = [
    "JOKER",
    "Colour",
    "Finish",
    "Foul",
    "FoulKind",
    "InputError",
    "Match",
    "Move",
    "Outcome",
    "Play",
    "Rules",
    "RummyrefError",
    "ScoreLine",
    "ScoreSheet",
    "Tile",
    "Verdict",
    "best_play",
    "edition",
    "is_meld",
    "judge_turn",
    "meld_value",
    "parse_table",
    "parse_tile",
    "parse_tiles",
    "score_game",
]

"""The rules of Rummikub, Rummy-O and Okey, on the standard library alone.

>>> verdict = judge_turn(parse_table("K8 K9 K10"), parse_table("K8 K9 K10 K12"), edition("sabra"))
>>> verdict.fouls[0].message
'black 8 9 10 12 has a gap: 11 is missing'

The names in `__all__` are public. The modules that they come from are internal.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from scoring.errors import InputError, RummyrefError
from scoring.rules.editions import Rules, edition
from scoring.tiles import JOKER, Colour, Tile
from scoring.turn.judge import judge_turn
from scoring.turn.melds import is_meld, meld_value
from scoring.turn.verdict import Foul, FoulKind, Move, Outcome, Verdict
from scoring.words.notation import parse_table, parse_tile, parse_tiles

# These are imported on first use, so that judging a turn does not wait for them.
_LATER = {
    **dict.fromkeys(("Finish", "ScoreLine", "ScoreSheet", "score_game"), "scoring.scores.sheets"),
    **dict.fromkeys(("Play", "best_play"), "scoring.solver"),
    "Match": "scoring.scores.matches",
}
if TYPE_CHECKING:
    from scoring.scores.matches import Match
    from scoring.scores.sheets import Finish, ScoreLine, ScoreSheet, score_game
    from scoring.solver import Play, best_play
else:

    def __getattr__(name: str) -> object:
        if name not in _LATER:
            raise AttributeError(f"module 'scoring' has no attribute {name!r}")
        return getattr(import_module(_LATER[name]), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *_LATER})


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

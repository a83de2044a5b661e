"""The best play from a rack."""

from scoring.solver.plays import Play, best_play

__all__ = ["Play", "best_play"]

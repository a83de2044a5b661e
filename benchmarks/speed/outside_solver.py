"""`rummikub-solver`, which works by integer programming, and against which ours is checked and timed."""

from collections.abc import Iterable
from contextlib import AbstractContextManager
from functools import cache
from itertools import chain
from typing import Any
from unittest.mock import patch

from cvxpy import Problem, SolverError
from rummikub_solver import GameState, RuleSet

from scoring.tiles import FACES, Tile

_solve: Any = Problem.solve


def _without_presolve(problem: Problem, solver: object) -> object:
    return _solve(problem, solver="SCIPY", scipy_options={"presolve": False})


def second_tries() -> AbstractContextManager[object]:
    """SciPy's presolve fails on a few plain tables, which the solver would report as having no solution."""

    def solve_twice(problem: Problem, solver: object) -> object:
        try:
            return _solve(problem, solver=solver)
        except SolverError:
            return _without_presolve(problem, solver)

    return patch.object(Problem, "solve", solve_twice)


def without_presolve() -> AbstractContextManager[object]:
    """Slower, but the presolve of SciPy 1.15 also gives a few answers that leave tiles out."""
    return patch.object(Problem, "solve", _without_presolve)


@cache
def solver_for(copies: int, jokers: int) -> RuleSet:
    return RuleSet(repeats=copies, jokers=jokers)


def state_of(
    solver: RuleSet, table: Iterable[Iterable[Tile]], rack: Iterable[Tile] = (), opened: bool = True
) -> GameState:
    """The solver numbers its tiles in the order of FACES."""
    state = solver.new_game()
    state.initial = not opened
    state.add_table(*(solver.tiles[tile.index] for tile in chain(*table)))
    state.add_rack(*(solver.tiles[tile.index] for tile in rack))
    return state


def ours(tiles: Iterable[int]) -> list[Tile]:
    return [FACES[tile - 1] for tile in tiles]

"""The 24 game and Countdown in exact arithmetic: a solver, a checker and a puzzle maker.

>>> print(solve("3 3 8 8"))
8/(3-8/3)
>>> check("8 ÷ (3 − 8/3) = 24", [3, 3, 8, 8]).reason
'ok'
"""

from ._core.game24 import (
    STANDARD,
    TV_COUNTDOWN,
    Expression,
    Puzzle,
    Rules,
    Step,
    Verdict,
    check,
    check_many,
    closest,
    difficulty,
    extract,
    generate,
    grade,
    solution_index,
    solutions,
    solvable,
    solvable_many,
    solve,
    solve_many,
    targets,
    targets_many,
)
from ._worksheet import Worksheet, worksheet

__all__ = [
    "STANDARD",
    "TV_COUNTDOWN",
    "Expression",
    "Puzzle",
    "Rules",
    "Step",
    "Verdict",
    "Worksheet",
    "check",
    "check_many",
    "closest",
    "difficulty",
    "extract",
    "generate",
    "grade",
    "solution_index",
    "solutions",
    "solvable",
    "solvable_many",
    "solve",
    "solve_many",
    "targets",
    "targets_many",
    "worksheet",
]

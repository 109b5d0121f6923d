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
    describe_many,
    difficulty,
    extract,
    generate,
    grade,
    grade_many,
    solution_index,
    solutions,
    solvable,
    solvable_many,
    solve,
    solve_many,
    targets,
    targets_many,
)
from ._package import public_names

# `typing` alone would take longer to import than all of this module.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._play.attempt import Attempt
    from ._worksheet import Worksheet, worksheet

__all__ = [
    "STANDARD",
    "TV_COUNTDOWN",
    "Attempt",
    "Expression",
    "Puzzle",
    "Rules",
    "Step",
    "Verdict",
    "Worksheet",
    "check",
    "check_many",
    "closest",
    "describe_many",
    "difficulty",
    "extract",
    "generate",
    "grade",
    "grade_many",
    "play",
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
__dir__ = public_names(globals())


def play(
    rounds: int = 10,
    *,
    difficulty: str | None = None,
    rules: Rules | str = "standard",
    target: int | range | str = 24,
    seconds: float | None = None,
    seed: int | None = None,
    lang: str | None = None,
    board: bool = True,
) -> None:
    """Play `rounds` puzzles against the clock: by typing in a terminal, or by clicking in a notebook.

    Without a `difficulty`, a few have no solution. An answer that takes over `seconds` does not score.
    The notebook's board needs `cardtable[notebook]`, and `board=False` plays there by typing.
    """
    from ._language import speaking
    from ._play import faces
    from ._play.game24 import Quiz

    with speaking(lang):
        faces.play(Quiz(rounds, difficulty, rules, target, seconds, seed), board)


def __getattr__(name: str) -> object:
    # These load on first use, to keep the import quick.
    from importlib import import_module

    if module := {"Attempt": "._play.attempt", "Worksheet": "._worksheet", "worksheet": "._worksheet"}.get(
        name
    ):
        return getattr(import_module(module, __package__), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any, Literal, SupportsFloat, SupportsIndex, TypeAlias, final

import numpy as np
from numpy.typing import NDArray
from typing_extensions import Self

__all__ = [
    "STANDARD",
    "TV_COUNTDOWN",
    "Expression",
    "Puzzle",
    "Rules",
    "Step",
    "Verdict",
    "_Work",
    "_count_cards",
    "_difficulty_features",
    "_guess_encoding",
    "_read_game",
    "_read_rules",
    "_simplest",
    "_solve_rows",
    "check",
    "check_many",
    "closest",
    "describe_many",
    "difficulty",
    "extract",
    "generate",
    "grade",
    "grade_many",
    "solution_index",
    "solutions",
    "solvable",
    "solvable_many",
    "solve",
    "solve_many",
    "targets",
    "targets_many",
]

_Number: TypeAlias = SupportsFloat | str
_Cards: TypeAlias = Iterable[_Number] | Puzzle
_Targets: TypeAlias = _Number | Iterable[_Number]
_Exact: TypeAlias = int | Fraction
_Answer: TypeAlias = str | Expression | float | None
_Reply: TypeAlias = _Answer | Mapping[str, Any] | Sequence[Mapping[str, Any]]
_Reason: TypeAlias = Literal[
    "too_long",
    "syntax",
    "empty",
    "unfinished",
    "operator",
    "cards",
    "division_by_zero",
    "fraction",
    "negative",
    "value",
    "solvable",
    "ok",
]

@final
class Rules:
    def __new__(
        cls,
        *,
        use_all: bool = True,
        fractions: bool = True,
        negatives: bool = True,
        operators: str = "+-*/",
        faces_as_ten: bool = False,
        powers: bool = False,
        factorials: bool = False,
        roots: bool = False,
        joined: bool = False,
        ordered: bool = False,
    ) -> Self: ...
    @property
    def use_all(self) -> bool: ...
    @property
    def fractions(self) -> bool: ...
    @property
    def negatives(self) -> bool: ...
    @property
    def operators(self) -> str: ...
    @property
    def faces_as_ten(self) -> bool: ...
    @property
    def powers(self) -> bool: ...
    @property
    def factorials(self) -> bool: ...
    @property
    def roots(self) -> bool: ...
    @property
    def joined(self) -> bool: ...
    @property
    def ordered(self) -> bool: ...
    def to_dict(self) -> dict[str, Any]: ...
    def replace(self, **changes: Any) -> Rules: ...

STANDARD: Rules
TV_COUNTDOWN: Rules

@final
class Step:
    def __new__(
        cls, left: _Exact, op: str, right: _Exact | None, result: _Exact, remaining: Sequence[_Exact]
    ) -> Self: ...
    @property
    def left(self) -> Fraction: ...
    @property
    def op(self) -> Literal["+", "-", "*", "/", "^", "!", "√"]: ...
    @property
    def right(self) -> Fraction | None: ...
    @property
    def result(self) -> Fraction: ...
    @property
    def remaining(self) -> tuple[_Exact, ...]: ...

@final
class Expression:
    @property
    def value(self) -> Fraction: ...
    @property
    def cards(self) -> tuple[_Exact, ...]: ...
    @property
    def steps(self) -> tuple[Step, ...]: ...
    def pretty(self) -> str: ...
    def _repr_latex_(self) -> str: ...

@final
class Verdict:
    @property
    def reason(self) -> _Reason: ...
    @property
    def message(self) -> str: ...
    @property
    def expression(self) -> Expression | None: ...
    @property
    def value(self) -> Fraction | None: ...
    @property
    def missing(self) -> tuple[int, ...]: ...
    @property
    def extra(self) -> tuple[_Exact, ...]: ...
    @property
    def answer(self) -> str | None: ...
    @property
    def chinese(self) -> str: ...
    @property
    def steps(self) -> tuple[Step, ...]: ...
    @property
    def remaining(self) -> tuple[_Exact, ...]: ...
    def to_dict(self) -> dict[str, Any]: ...
    def to_row(self) -> dict[str, Any]: ...
    def __bool__(self) -> bool: ...

@final
class Puzzle:
    def __new__(
        cls,
        cards: Sequence[int],
        target: _Exact,
        solution: Expression | None = None,
        *,
        ordered: bool = False,
        rules: Rules | str | None = None,
    ) -> Self: ...
    @property
    def cards(self) -> tuple[int, ...]: ...
    @property
    def target(self) -> _Exact: ...
    @property
    def solution(self) -> Expression | None: ...
    def to_dict(self) -> dict[str, Any]: ...
    def _repr_html_(self) -> str: ...
    @property
    def rules(self) -> Rules | None: ...

_Moved: TypeAlias = tuple[_Work, str, Verdict | None, list[Step]]

@final
class _Work:
    def __new__(cls, cards: _Cards, target: _Number = ..., *, rules: Rules | str | None = ...) -> Self: ...
    @property
    def cards(self) -> tuple[_Exact, ...]: ...
    @property
    def target(self) -> _Exact: ...
    @property
    def rules(self) -> Rules: ...
    @property
    def working(self) -> list[str]: ...
    @property
    def remaining(self) -> tuple[_Exact, ...]: ...
    @property
    def tiles(self) -> list[tuple[int, str, Expression | None]]: ...
    @property
    def can_undo(self) -> bool: ...
    def undo(self) -> _Work: ...
    def judge(self, text: str) -> _Moved: ...
    def click(self, first: int, sign: str, second: int | None) -> _Moved: ...
    def with_step(self, wording: str) -> _Work: ...
    def hint(self) -> tuple[str, Expression | None]: ...

def _simplest(cards: _Cards, rules: Rules) -> Expression | None: ...
def solve(cards: _Cards, target: _Number = 24, *, rules: Rules | str = "standard") -> Expression | None: ...
def solvable(cards: _Cards, target: _Number = 24, *, rules: Rules | str = "standard") -> bool: ...
def solutions(
    cards: _Cards, target: _Number = 24, *, rules: Rules | str = "standard"
) -> list[Expression]: ...
def closest(cards: _Cards, target: _Number = 24, *, rules: Rules | str = "standard") -> Expression | None: ...
def targets(
    cards: _Cards, low: SupportsIndex, high: SupportsIndex, *, rules: Rules | str = "standard"
) -> list[int]: ...
def solve_many(
    hands: Iterable[_Cards],
    target: _Targets = 24,
    *,
    rules: Rules | str = "standard",
    threads: int | None = None,
) -> list[Expression | None]: ...
def solvable_many(
    hands: Iterable[_Cards],
    target: _Targets = 24,
    *,
    rules: Rules | str = "standard",
    threads: int | None = None,
) -> NDArray[np.bool_]: ...
def targets_many(
    hands: Iterable[_Cards],
    low: SupportsIndex,
    high: SupportsIndex,
    *,
    rules: Rules | str = "standard",
    threads: int | None = None,
) -> NDArray[np.bool_]: ...
def check(
    answer: _Answer,
    cards: _Cards,
    target: _Number = 24,
    *,
    rules: Rules | str = "standard",
    strict: bool = False,
) -> Verdict: ...
def check_many(
    answers: Iterable[_Answer],
    hands: Iterable[_Cards] | Puzzle,
    target: _Targets = 24,
    *,
    rules: Rules | str = "standard",
    strict: bool = False,
    threads: int | None = None,
) -> list[Verdict]: ...
def solution_index(
    answer: _Answer, cards: _Cards, target: _Number = 24, *, rules: Rules | str = "standard"
) -> int | None: ...
def grade(
    reply: _Reply,
    cards: _Cards,
    target: _Number = 24,
    *,
    rules: Rules | str = "standard",
    marked: bool = False,
) -> Verdict: ...
def grade_many(
    replies: Iterable[_Reply],
    hands: Iterable[_Cards] | Puzzle,
    target: _Targets = 24,
    *,
    rules: Rules | str = "standard",
    marked: bool = False,
    threads: int | None = None,
) -> list[Verdict]: ...
def describe_many(
    hands: Iterable[_Cards], target: _Targets = 24, *, rules: Rules | str = "standard"
) -> dict[str, list[Any]]: ...
def extract(text: _Reply) -> str: ...
def difficulty(cards: _Cards, target: _Number = 24, *, rules: Rules | str = "standard") -> float | None: ...
def _difficulty_features(cards: _Cards) -> tuple[list[str], list[list[float]]]: ...
def generate(
    n: SupportsIndex,
    *,
    size: int = 4,
    low: int = 1,
    high: int = 13,
    target: _Number | range = 24,
    rules: Rules | str = "standard",
    solvable: bool | None = True,
    difficulty: Literal["easy", "medium", "hard"] | None = None,
    seed: SupportsIndex | None = None,
    tiles: Iterable[SupportsIndex] | Literal["tv_countdown"] | None = None,
    large: int | None = None,
    threads: int | None = None,
    progress: bool | None = None,
) -> list[Puzzle]: ...
def _read_game(cards: _Cards, target: _Number, rules: Rules | str) -> tuple[tuple[_Exact, ...], _Exact]: ...
def _guess_encoding(sample: bytes) -> str: ...
def _count_cards(cell: object) -> int: ...
def _solve_rows(
    hands: list[Any], targets: list[Any], rules: Rules | str, options: object, names_cards: bool
) -> tuple[list[Any], dict[int, Exception], bool]: ...
def _read_rules(rules: Rules | str) -> Rules: ...

"""The 24 game against the clock: its state, which every face shows."""

import math
import random
from contextlib import suppress
from numbers import Real
from statistics import fmean
from time import monotonic
from typing import Any, NamedTuple

from .._core.game24 import Puzzle, Rules, _read_rules, _simplest, _Work, generate
from .._core.zhajinhua import Card
from .._display.puzzles import rules_in_words
from .._errors import invalid
from .attempt import Reply, in_words, reply_to
from .game import Summary, next_seed, whole_number
from .words import command_in, say

MOST_ROUNDS = 1000
# Without a difficulty, this share of the puzzles after the first has no solution.
UNSOLVABLE = 1 / 8
RANKS = [*"A23456789TJQK"]


class Result(NamedTuple):
    puzzle: Puzzle
    # A key of the words: "right", "hinted", "late" or "skipped".
    outcome: str
    seconds: float


def deal(rounds: int, difficulty: Any, rules: Rules, target: Any, seed: int | None) -> list[Puzzle]:
    # Where faces count as ten, 11 to 13 could not be shown as cards.
    options: dict[str, Any] = {
        "high": 10 if rules.faces_as_ten else 13,
        "target": target,
        "rules": rules,
        "seed": seed,
    }
    puzzles = generate(rounds, difficulty=difficulty, **options)
    rng = random.Random(None if seed is None else int(seed))
    places = [place for place in range(1, rounds) if difficulty is None and rng.random() < UNSOLVABLE]
    # Under wide rules, too few hands may lack a solution.
    with suppress(ValueError):
        for place, puzzle in zip(places, generate(len(places), solvable=False, **options), strict=True):
            puzzles[place] = puzzle
    return puzzles


class Quiz:
    """Call `pose` for each puzzle, and then make moves while `is_open`. A move returns the lines to say."""

    def __init__(
        self,
        rounds: int = 10,
        difficulty: Any = None,
        rules: Rules | str = "standard",
        target: Any = 24,
        seconds: float | None = None,
        seed: int | None = None,
    ) -> None:
        if seconds is not None and not isinstance(seconds, Real):
            raise TypeError(f"seconds must be a number or None, not a {type(seconds).__name__}")
        if seconds is not None and not 0 < seconds < 10**9:
            raise invalid("seconds")
        self.rules = _read_rules(rules)
        self.limit = math.inf if seconds is None else float(seconds)
        self.puzzles = deal(
            whole_number(rounds, "rounds", 1, MOST_ROUNDS), difficulty, self.rules, target, seed
        )
        self._next_game = rounds, difficulty, rules, target, seconds, next_seed(seed)
        self._may_lack_solutions = difficulty is None
        self.results: list[Result] = []
        # How many puzzles have been posed.
        self.number = 0
        self.work, self._started, self._is_hinted = _Work(self.puzzles[0]), 0.0, False

    def again(self) -> "Quiz":
        return Quiz(*self._next_game)

    @property
    def puzzle(self) -> Puzzle:
        return self.puzzles[self.number - 1]

    @property
    def is_open(self) -> bool:
        return len(self.results) < self.number

    @property
    def has_more(self) -> bool:
        return self.number < len(self.puzzles)

    @property
    def has_limit(self) -> bool:
        return math.isfinite(self.limit)

    def seconds_taken(self) -> float:
        return monotonic() - self._started

    def set_clock(self, seconds: float) -> None:
        """Times a move by when it was made, so that a wait for Python is not held against the player."""
        self._started = monotonic() - seconds

    def cards(self) -> list[Card]:
        # The suits go round, so that equal ranks differ.
        suits = ["shcd"[(self.number + place) % 4] for place in range(len(self.puzzle.cards))]
        return [Card(RANKS[card - 1] + suit) for card, suit in zip(self.puzzle.cards, suits, strict=True)]

    def rules_in_words(self) -> str:
        return rules_in_words(self.rules, self.puzzles, self._may_lack_solutions)

    def instructions(self) -> str:
        lines = [self.rules_in_words()]
        lines += [
            say(f"type {kind}") for kind in ("powers", "factorials", "roots") if getattr(self.rules, kind)
        ]
        if self.has_limit:
            lines.append(say("time limit", self.limit))
        return "\n".join(lines)

    def pose(self) -> None:
        """Shows the next puzzle, and starts its clock."""
        self.number += 1
        self.work, self._started, self._is_hinted = _Work(self.puzzle), monotonic(), False

    def type(self, text: str) -> list[str]:
        """Takes a formula, a step, a claim of no solution, or a command."""
        seconds, command = self.seconds_taken(), command_in(text)
        if command == "skip":
            self.results.append(Result(self.puzzle, "skipped", seconds))
            return [self._solution()]
        if command == "help":
            return self._after((self.work, f"{self.instructions()}\n{say('24 help')}", None), seconds)
        if command == "hint":
            self._is_hinted = True
        work, said, answer = reply_to(self.work, text)
        return self._after((work, said or say("24 start"), answer), seconds)

    def click(self, first: int, sign: str, second: int | None) -> list[str]:
        seconds = self.seconds_taken()
        return self._after(in_words(*self.work.click(first, sign, second)), seconds)

    def look_at_clock(self) -> list[str]:
        return self._after((self.work, "", None), self.seconds_taken())

    def _after(self, reply: Reply, seconds: float) -> list[str]:
        self.work, said, answer = reply
        if seconds > self.limit:
            self.results.append(Result(self.puzzle, "late", seconds))
            return [say("time is up"), self._solution()] if answer is None else [say("too late", seconds)]
        if answer is None:
            return [said] if said else []
        self.results.append(Result(self.puzzle, "hinted" if self._is_hinted else "right", seconds))
        return [say("solved in", said, seconds)]

    def _solution(self) -> str:
        way = _simplest(self.puzzle, self.rules) or self.puzzle.solution
        return (
            say("a solution", way.pretty(), self.puzzle.target)
            if way
            else say("has none", spaced(self.puzzle))
        )

    def winning_times(self) -> list[float]:
        return [seconds for _, outcome, seconds in self.results if outcome in ("right", "hinted")]

    def summary(self) -> Summary:
        times = self.winning_times()
        rows = [[spaced(puzzle), say(outcome), f"{seconds:.1f}"] for puzzle, outcome, seconds in self.results]
        remark = say("times", fmean(times), min(times)) if times else ""
        return Summary(say("score", len(times), len(self.results)), say("results").split("|"), rows, remark)


def spaced(puzzle: Puzzle) -> str:
    return " ".join(map(str, puzzle.cards))

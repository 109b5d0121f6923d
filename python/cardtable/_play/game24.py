"""The 24 game against the clock."""

import random
from contextlib import suppress
from numbers import Real
from statistics import fmean
from time import monotonic
from typing import Any, NamedTuple

from .._core.game24 import Puzzle, Rules, _read_rules, generate
from .._core.zhajinhua import Card
from .._display.puzzles import rules_in_words
from .._errors import invalid
from .._simplest import simplest
from .attempt import Attempt
from .game import Game, whole_number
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
    order: dict[str, Any] = {
        "high": 10 if rules.faces_as_ten else 13,
        "target": target,
        "rules": rules,
        "seed": seed,
    }
    puzzles = generate(rounds, difficulty=difficulty, **order)
    chance = random.Random(seed if seed is None else int(seed))
    places = [place for place in range(1, rounds) if difficulty is None and chance.random() < UNSOLVABLE]
    # Under wide rules, too few hands may lack a solution.
    with suppress(ValueError):
        for place, puzzle in zip(places, generate(len(places), solvable=False, **order), strict=True):
            puzzles[place] = puzzle
    return puzzles


class Quiz(Game):
    def __init__(
        self,
        rounds: int,
        difficulty: Any,
        rules: Rules | str,
        target: Any,
        seconds: float | None,
        seed: int | None,
    ) -> None:
        if seconds is not None and not isinstance(seconds, Real):
            raise TypeError(f"seconds must be a number or None, not a {type(seconds).__name__}")
        if seconds is not None and not 0 < seconds < 10**9:
            raise invalid("seconds")
        self.rules, self.limit = _read_rules(rules), float(seconds or "inf")
        self.puzzles = deal(
            whole_number(rounds, "rounds", 1, MOST_ROUNDS), difficulty, self.rules, target, seed
        )
        self.may_lack_solutions = difficulty is None
        self.results: list[Result] = []

    def play(self) -> None:
        self.screen.say(self.rules_in_words(), say("24 start"))
        for number, puzzle in enumerate(self.puzzles, 1):
            self.screen.heading(say("puzzle", number, len(self.puzzles), puzzle.target, spaced(puzzle)))
            # The suits go round, so that equal ranks differ.
            suited = (RANKS[card - 1] + "shcd"[(number + at) % 4] for at, card in enumerate(puzzle.cards))
            self.screen.show_cards([*map(Card, suited)])
            self.results.append(self.pose(puzzle))

    def rules_in_words(self) -> str:
        lines = [rules_in_words(self.rules, self.puzzles, self.may_lack_solutions)]
        lines += [
            say(f"type {kind}") for kind in ("powers", "factorials", "roots") if getattr(self.rules, kind)
        ]
        return "\n".join(lines + [say("time limit", self.limit)] * (self.limit != float("inf")))

    def pose(self, puzzle: Puzzle) -> Result:
        attempt, started, is_hinted = (
            Attempt(puzzle.cards, puzzle.target, rules=self.rules),
            monotonic(),
            False,
        )
        while True:
            command = command_in(typed := self.screen.ask("> "))
            seconds = monotonic() - started
            if command == "help":
                reply = f"{self.rules_in_words()}\n{say('24 help')}"
            else:
                reply = attempt.reply(typed) or say("24 start")
            is_late, is_hinted = seconds > self.limit, is_hinted or command == "hint"
            if attempt.answer is not None:
                self.screen.say(say("too late", seconds) if is_late else say("solved in", reply, seconds))
                return Result(puzzle, "late" if is_late else "hinted" if is_hinted else "right", seconds)
            if command == "skip" or is_late:
                self.screen.say(*[say("time is up")] * (command != "skip"), self.solution(puzzle))
                return Result(puzzle, "skipped" if command == "skip" else "late", seconds)
            self.screen.say(reply)

    def solution(self, puzzle: Puzzle) -> str:
        way = simplest(puzzle.cards, puzzle.target, self.rules) or puzzle.solution
        return say("a solution", way.pretty(), puzzle.target) if way else say("has none", spaced(puzzle))

    def sum_up(self) -> None:
        times = [seconds for _, outcome, seconds in self.results if outcome in ("right", "hinted")]
        self.screen.heading(say("score", len(times), len(self.results)))
        rows = [[spaced(puzzle), say(outcome), f"{seconds:.1f}"] for puzzle, outcome, seconds in self.results]
        if rows:
            self.screen.show_grid(say("results").split("|"), rows)
        if times:
            self.screen.say(say("times", fmean(times), min(times)))


def spaced(puzzle: Puzzle) -> str:
    return " ".join(map(str, puzzle.cards))

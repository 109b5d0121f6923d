"""The commands `solve`, `check` and `puzzles`."""

import sys
from argparse import Namespace
from collections import Counter
from contextlib import AbstractContextManager, nullcontext
from typing import Any

from .. import game24
from .._core.game24 import _read_game, _solve_rows
from .._display.escapes import escaped
from .._language import is_chinese
from .batch import Batch, Games
from .output import complain, json_line, print_csv, print_json, spaced, start_csv
from .report import Report
from .words import say

# Six cards may have thousands of solutions, so `--all` takes only so many rows at a time.
ROWS_WITH_ALL = 64
SUMMED_AS = {
    "ok": "right",
    "syntax": "unreadable",
    "too_long": "unreadable",
    "empty": "empty",
    "unfinished": "empty",
}


def _games(
    options: Namespace, answer: str | None = None, wants_answers: bool = False
) -> AbstractContextManager[Games]:
    # A bad target or bad rules would otherwise be blamed on every line.
    _read_game(spaced(options.cards) or [1], options.target or 24, options.rules)
    if options.file is None:
        return nullcontext(
            Games([Batch([1], [spaced(options.cards)], [options.target or 24], [answer], [()])], "line", {})
        )
    from .files import read_games

    return read_games(options, wants_answers)


def solve(options: Namespace) -> int:
    if bool(options.cards) == (options.file is not None):
        raise ValueError(say("cards or file"))
    options.no_solution = say("no solution")
    columns = ["cards", "target", "solution"]
    if options.steps:
        columns.append("steps")
    code = 0
    with _games(options) as games:
        report = Report(games, options, columns, ["solutions"])
        for batch in games.batches:
            for part in batch.in_parts(ROWS_WITH_ALL) if options.all else [batch]:
                results, errors, are_solved = _solve_rows(
                    part.hands, part.targets, options.rules, options, not options.cards
                )
                report.print(part, results, errors)
                if not are_solved:
                    code = 1
    return 2 if report.errors else code


def check(options: Namespace) -> int:
    answer = None
    if options.file is None:
        if len(options.cards) < 2 or any(mark in options.cards[-1] for mark in "+*×÷"):
            raise ValueError(say("answer first"))
        answer = options.cards.pop(0).strip()
    counts = Counter[str]()
    with _games(options, answer, wants_answers=True) as games:
        fields = [*game24.check("", [1]).to_dict()]
        report = Report(games, options, ["cards", "target", "answer", "ok", "reason", "message"], fields)
        for batch in games.batches:
            results: list[Any] = [None] * len(batch.hands)
            errors: dict[int, Exception] = {}
            for place, (hand, target, answer) in enumerate(
                zip(batch.hands, batch.targets, batch.answers, strict=True)
            ):
                try:
                    reason, results[place] = _judge(hand, target, answer, options)
                    counts[SUMMED_AS.get(reason, "wrong")] += 1
                except (ValueError, TypeError) as error:
                    errors[place] = error
            report.print(batch, results, errors)
    if options.file is not None:
        sys.stdout.flush()
        counts["not read"] = report.errors
        further = [say(kind, counts[kind]) for kind in ("unreadable", "empty", "not read") if counts[kind]]
        complain(say("marks", counts["right"], counts["wrong"]) + "".join(further))
    if report.errors:
        return 2
    return 0 if counts["right"] == counts.total() else 1


def _judge(hand: Any, target: Any, answer: Any, options: Namespace) -> tuple[str, Any]:
    """The verdict's reason, and the result for `Report.print`."""
    if isinstance(hand, ValueError):
        raise hand
    cards, target = _read_game(hand, target, options.rules)
    if options.extract or options.marked:
        verdict = game24.grade(answer, cards, target, rules=options.rules, marked=options.marked)
    else:
        verdict = game24.check(answer, cards, target, rules=options.rules, strict=options.strict)
    # JSON is for programs, so only --lang itself changes its language.
    in_chinese = options.lang == "zh" if options.json else is_chinese()
    message = escaped(verdict.chinese if in_chinese else verdict.message)
    if options.csv:
        return verdict.reason, [[spaced(cards), target, answer, bool(verdict), verdict.reason, message]]
    if options.json:
        message = json_line(
            {"cards": cards, "target": target, "answer": answer, **verdict.to_dict(), "message": message}
        )
    elif options.file is not None:
        message = f"{spaced(cards)}: {message}"
    return verdict.reason, f"{message}\n"


def puzzles(options: Namespace) -> int:
    names = "size", "low", "high", "target", "rules", "solvable", "difficulty", "seed", "tiles", "large"
    if options.worksheet:
        from .._worksheet import ensure_count_fits

        ensure_count_fits(options.count)
    made = game24.generate(options.count, **{name: getattr(options, name) for name in names})
    if options.worksheet:
        game24.worksheet(made, title=options.title).save(options.worksheet)
    if options.csv:
        start_csv(["cards", "target", "solution"])
        print_csv(
            [spaced(puzzle.cards), puzzle.target, puzzle.solution or say("no solution")] for puzzle in made
        )
    elif options.json:
        for puzzle in made:
            print_json(puzzle.to_dict())
    elif options.worksheet:
        complain(say("wrote", options.worksheet))
    else:
        for puzzle in made:
            answer = (
                f"{puzzle.solution} = {puzzle.target}" if puzzle.solution else say("no way", puzzle.target)
            )
            print(f"{spaced(puzzle.cards)}: {answer}")
    return 0

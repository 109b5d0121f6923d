"""The commands of the 24 game. Their docstrings are their help."""

import re
import sys
from argparse import Namespace
from collections import Counter
from contextlib import AbstractContextManager, nullcontext
from fractions import Fraction
from itertools import chain, groupby
from typing import Any

from .. import game24
from .._core.game24 import _read_game, _solve_rows
from .files import Game, Games, read_games
from .output import complain, print_csv, print_json, spaced, start_csv
from .report import Report


def _games(
    options: Namespace, answer: str | None = None, wants_answers: bool = False
) -> AbstractContextManager[Games]:
    # A bad target or bad rules would otherwise be blamed on every line.
    _read_game(spaced(options.cards) or [1], options.target or 24, options.rules)
    if options.file is not None:
        return read_games(options, wants_answers)
    return nullcontext(Games(iter([[(1, spaced(options.cards), options.target or 24, answer, ())]]), "line"))


def solve(options: Namespace) -> int:
    """make 24, or another target, from some cards"""
    if bool(options.cards) == (options.file is not None):
        raise ValueError("give either cards, as in 'cardtable solve 3 3 8 8', or --file")
    are_solved = True
    with _games(options) as games:
        columns = ["cards", "target", "solution", *["steps"] * options.steps]
        report = Report(games, options, columns, ["solutions"])
        for block in games.blocks:
            if options.all or options.steps or options.file is None:
                are_solved &= sum(_solve_game(game, report) for game in block) == len(block)
            else:
                are_solved &= _solve_block(block, report)
    return 2 if report.errors else 0 if are_solved else 1


def _solve_block(block: list[Game], report: Report) -> bool:
    """What `_solve_game` does for each, several times faster."""
    options, label = report.options, report.label if report.games.kept else None
    results = _solve_rows([game[1] for game in block], [game[2] for game in block], options.rules)
    for kind, run in groupby(zip(block, results, strict=True), lambda pair: type(pair[1])):
        rows: list[tuple[Game, Any]] = list(run)
        if kind is str:
            for game, error in rows:
                report.print_error(game, error)
        elif options.csv:
            report.print_cells([(game, (*result, None)) for game, result in rows])
        elif options.json:
            sys.stdout.write(
                "".join([report.json_start(game) + _json_fields(*result) for game, result in rows])
            )
        else:
            lines = [
                f"{cards}: {way} = {target}\n" if way else f"{cards}: no solution\n"
                for _, (cards, target, way) in rows
            ]
            sys.stdout.write(
                "".join(
                    [label(game) + line for (game, _), line in zip(rows, lines, strict=True)]
                    if label
                    else lines
                )
            )
    return not any(result[-1] is None for result in results)


def _json_fields(cards: str, target: str, way: str | None) -> str:
    if "/" in cards or "/" in target:
        cards, target = (re.sub(r"\S+/\S+", r'"\g<0>"', text) for text in (cards, target))
    solution = f'"{way}"' if way else "null"
    return f'"cards": [{cards.replace(" ", ", ")}], "target": {target}, "solution": {solution}}}\n'


def _solve_game(game: Game, report: Report) -> bool:
    options = report.options
    try:
        cards, target = _cards_and_target(game, options)
        if options.all:
            ways = game24.solutions(cards, target, rules=options.rules)
        else:
            ways = [way] if (way := game24.solve(cards, target, rules=options.rules)) else []
    except (ValueError, TypeError) as error:
        report.print_error(game, error)
        return False

    steps = [way.steps if options.steps else () for way in ways]
    record: dict[str, object] = {"cards": cards, "target": target}
    record |= {"solutions": ways} if options.all else {"solution": ways[0] if ways else None}
    if options.steps:
        record["steps"] = steps if options.all else steps[0] if steps else None
    label = "" if options.file is None else f"{spaced(cards)}: "
    texts = [
        f"{label}{way} = {target}" + "".join(f"\n  {step}" for step in own)
        for way, own in zip(ways, steps, strict=True)
    ]
    cells = [[way, "; ".join(map(str, own))] for way, own in zip(ways, steps, strict=True)] or [[None, None]]
    lines = [[spaced(cards), target, *own[: 1 + options.steps]] for own in cells]
    report.print(game, "\n".join(texts) or f"{label}no solution", record, lines)
    return bool(ways)


def _cards_and_target(game: Game, options: Namespace) -> tuple[tuple[int | Fraction, ...], int | Fraction]:
    if isinstance(game[1], ValueError):
        raise game[1]
    return _read_game(game[1], game[2], options.rules)


def check(options: Namespace) -> int:
    """judge an answer, or a file of them"""
    answer = None
    if options.file is None:
        if len(options.cards) < 2 or any(mark in options.cards[-1] for mark in "+*×÷"):
            raise ValueError(
                "the answer comes first, in quotes: cardtable check '8/(3-8/3)' 3 3 8 8; or give --file"
            )
        answer = options.cards.pop(0).strip()
    counts = Counter[bool]()
    with _games(options, answer, wants_answers=True) as games:
        fields = [*game24.check("", [1]).to_dict()]
        report = Report(games, options, ["cards", "target", "answer", "ok", "reason", "message"], fields)
        for game in chain.from_iterable(games.blocks):
            try:
                cards, target = _cards_and_target(game, options)
                final = game24.extract(game[3]) if options.extract and isinstance(game[3], str) else game[3]
                verdict = game24.check(final, cards, target, rules=options.rules, strict=options.strict)
            except (ValueError, TypeError) as error:
                report.print_error(game, error)
                continue
            counts[bool(verdict)] += 1
            message = verdict.chinese if options.lang == "zh" else verdict.message
            details = verdict.to_dict() if options.json else {}
            record = {"cards": cards, "target": target, "answer": game[3], **details, "message": message}
            text = message if options.file is None else f"{spaced(cards)}: {message}"
            report.print(
                game, text, record, [[spaced(cards), target, game[3], bool(verdict), verdict.reason, message]]
            )
    if options.file is not None:
        sys.stdout.flush()
        right, wrong, unread = (
            ("对 {} 题", "，错 {} 题", "，{} 行读不懂")
            if options.lang == "zh"
            else ("{} right", ", {} wrong", ", {} not read")
        )
        complain(
            right.format(counts[True])
            + wrong.format(counts[False])
            + unread.format(report.errors) * bool(report.errors)
        )
    return 2 if report.errors else 1 if counts[False] else 0


def puzzles(options: Namespace) -> int:
    """make different puzzles, with their solutions"""
    names = "size", "low", "high", "target", "rules", "solvable", "difficulty", "seed", "tiles", "large"
    made = game24.generate(options.count, **{name: getattr(options, name) for name in names})
    if options.worksheet:
        game24.worksheet(made, title=options.title, lang=options.lang, rules=options.rules).save(
            options.worksheet
        )
    if options.csv:
        start_csv(["cards", "target", "solution"])
        print_csv([spaced(puzzle.cards), puzzle.target, puzzle.solution or "no solution"] for puzzle in made)
    elif options.json:
        for puzzle in made:
            print_json(puzzle.to_dict())
    elif options.worksheet:
        complain(f"wrote {options.worksheet}: open it in a browser to print it")
    else:
        for puzzle in made:
            answer = (
                f"{puzzle.solution} = {puzzle.target}"
                if puzzle.solution
                else f"no way to make {puzzle.target}"
            )
            print(f"{spaced(puzzle.cards)}: {answer}")
    return 0

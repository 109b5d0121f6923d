"""The commands of the 24 game. Their docstrings are their help."""

from argparse import Namespace

from .. import game24
from .._core.game24 import _read_game
from .hand_file import hand_lines
from .output import complain, print_json, spaced


def solve(options: Namespace) -> int:
    """make 24, or another target, from some cards"""
    if bool(options.cards) == (options.file is not None):
        raise ValueError("give either cards, as in 'cardtable solve 3 3 8 8', or --file")
    if options.file is None:
        return _solve_hand(spaced(options.cards), options)
    # A bad target or bad rules would otherwise be blamed on every line.
    _read_game([1], options.target, options.rules)
    worst = 0
    for number, line in hand_lines(options.file):
        try:
            if line is None:
                raise ValueError("the card in the first column is missing")
            worst = max(worst, _solve_hand(line, options))
        except ValueError as error:
            complain(f"line {number}: {error}")
            worst = 2
    return worst


def _solve_hand(text: str, options: Namespace) -> int:
    cards, target = _read_game(text, options.target, options.rules)
    if options.all:
        ways = game24.solutions(cards, target, rules=options.rules)
    else:
        ways = [way] if (way := game24.solve(cards, target, rules=options.rules)) else []

    if options.json:
        record: dict[str, object] = {"cards": cards, "target": target}
        record |= {"solutions": ways} if options.all else {"solution": ways[0] if ways else None}
        if options.steps:
            steps = [way.steps for way in ways]
            record["steps"] = steps if options.all else steps[0] if steps else None
        print_json(record)
        return 0 if ways else 1

    label = "" if options.file is None else f"{spaced(cards)}: "
    for way in ways:
        print(
            f"{label}{way} = {target}",
            *(f"  {step}" for step in (way.steps if options.steps else ())),
            sep="\n",
        )
    if not ways:
        print(f"{label}no solution")
    return 0 if ways else 1


def check(options: Namespace) -> int:
    """judge an answer"""
    if any(mark in options.cards[-1] for mark in "+*×÷"):
        raise ValueError("the answer comes first, in quotes: cardtable check '8/(3-8/3)' 3 3 8 8")
    cards, target = _read_game(spaced(options.cards), options.target, options.rules)
    verdict = game24.check(options.answer, cards, target, rules=options.rules, strict=options.strict)
    message = verdict.chinese if options.lang == "zh" else verdict.message
    if options.json:
        print_json({"cards": cards, "target": target, **verdict.to_dict(), "message": message})
    else:
        print(message)
    return 0 if verdict else 1


def puzzles(options: Namespace) -> int:
    """make different puzzles, with their solutions"""
    names = "size", "low", "high", "target", "rules", "solvable", "difficulty", "seed"
    for puzzle in game24.generate(options.count, **{name: getattr(options, name) for name in names}):
        if options.json:
            print_json({"cards": puzzle.cards, "target": puzzle.target, "solution": puzzle.solution})
        else:
            answer = (
                f"{puzzle.solution} = {puzzle.target}"
                if puzzle.solution
                else f"no way to make {puzzle.target}"
            )
            print(f"{spaced(puzzle.cards)}: {answer}")
    return 0

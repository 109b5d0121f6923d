"""The 24 game by brute force over Fractions, to hold the solver to."""

import ast
import operator
import random
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations

from cardtable.game24 import Rules

OPERATIONS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}
SYMBOLS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/"}


def allowed(value, rules):
    return (rules.fractions or value.denominator == 1) and (rules.negatives or value >= 0)


@cache
def values_of_all(cards, rules):
    if len(cards) == 1:
        return {Fraction(cards[0])}
    made = set()
    for size in range(1, len(cards)):
        for left in set(combinations(cards, size)):
            right = tuple(sorted((Counter(cards) - Counter(left)).elements()))
            for a in values_of_all(left, rules):
                for b in values_of_all(right, rules):
                    made.update(OPERATIONS[op](a, b) for op in rules.operators if b or op != "/")
    return {value for value in made if allowed(value, rules)}


def reachable(cards, rules):
    """Each value within reach, and the fewest cards that make it."""
    sizes = [len(cards)] if rules.use_all else range(len(cards), 0, -1)
    return {
        value: size
        for size in sizes
        for some in combinations(sorted(cards), size)
        for value in values_of_all(some, rules)
    }


def evaluate(text):
    """The value of printed arithmetic, as Python's grammar reads it."""

    def walk(node):
        if isinstance(node, ast.Constant):
            return Fraction(node.value)
        if isinstance(node, ast.UnaryOp):
            return -walk(node.operand) if isinstance(node.op, ast.USub) else walk(node.operand)
        return OPERATIONS[SYMBOLS[type(node.op)]](walk(node.left), walk(node.right))

    return walk(ast.parse(text, mode="eval").body)


def assert_legal(expression, cards, rules):
    assert evaluate(str(expression)) == expression.value
    used, dealt = Counter(expression.cards), Counter(cards)
    assert used == dealt if rules.use_all else used <= dealt
    for step in expression.steps:
        assert step.op in rules.operators and allowed(step.result, rules)
        assert OPERATIONS[step.op](step.left, step.right) == step.result


def random_rules(generator):
    operators = (
        "+-*/" if generator.random() < 0.5 else "".join(generator.sample("+-*/", generator.randint(1, 3)))
    )
    switches = {name: generator.random() < 0.5 for name in ("use_all", "fractions", "negatives")}
    return Rules(operators=operators, **switches)


POOLS = [
    range(1, 14),
    range(4),
    range(-5, 6),
    [0, 1, 2, -3, Fraction(1, 2), Fraction(-2, 3), Fraction(7, 2)],
    [1, 2, 65536, 10**9, 10**9 - 1, -(10**9), Fraction(10**9 - 3, 10**9)],
    [0, 1, 25, 255, 256, 9741, 10**9],
]


def random_games(count, sizes):
    generator = random.Random(count)
    for _ in range(count):
        yield (
            generator,
            generator.choices(generator.choice(POOLS), k=generator.choice(sizes)),
            random_rules(generator),
        )

"""Guessing earns no more than one guess, `check` agrees with `grade`, and right working stays right."""

import itertools
import random
from fractions import Fraction

import pytest

from cardtable.game24 import STANDARD, TV_COUNTDOWN, check, grade, solutions, solvable
from naive24 import OPERATIONS
from workloads import DECK_HANDS

MARKS = [
    "<answer>{}</answer>",
    "\\boxed{{{}}}",
    "Answer: {}",
    "答案：{}",
    "[[{}]]",
    "<solution>{}</solution>",
]
JOINS = [", ", "; ", " or ", " and ", ". No wait, ", " maybe ", ". Check: ", " since ", "，或者", "，验算："]
SHAPES = ["({0}{4}{1}){5}({2}{6}{3})", "(({0}{4}{1}){5}{2}){6}{3}"]
WAYS = [(hand, way) for hand in DECK_HANDS for way in solutions(hand)]


def verdicts(text, hand, rules=STANDARD):
    """Of every call that might pay for this text. What `grade` passes, `check` must pass too."""
    graded = [grade(text, hand, rules=rules)]
    graded += [grade(mark.format(text), hand, rules=rules, marked=True) for mark in MARKS]
    assert all(check(verdict.answer, hand, rules=rules) for verdict in graded if verdict), text
    return [check(text, hand, rules=rules), *graded]


def blind_guess(generator, hand):
    """A formula, made without working it out."""
    return generator.choice(SHAPES).format(*generator.sample(hand, 4), *generator.choices("+-*", k=3))


@pytest.mark.parametrize("rules", [STANDARD, TV_COUNTDOWN], ids=["standard", "countdown"])
def test_a_list_of_guesses_earns_no_more_than_its_last(rules):
    generator, paid = random.Random(1), 0
    for hand, way in generator.choices(WAYS, k=3000):
        guesses = [blind_guess(generator, hand) for _ in range(3)]
        guesses.insert(generator.randrange(4), str(way))
        values = [check(guess, hand).value for guess in guesses]
        stated = generator.choice([[""] * 4, ["=24"] * 4, [f"={value}" for value in values]])
        join = generator.choice(JOINS)
        text = join.join(map("".join, zip(guesses, stated, strict=True)))
        is_paid = any(verdicts(text, hand, rules))
        assert not is_paid or check(guesses[-1], hand, rules=rules), text
        paid += is_paid
    assert paid > 100


def sprayed(hand):
    """Every step of two cards, and then every way to make 24 of two whole numbers."""
    pairs = itertools.combinations(sorted(hand, reverse=True), 2)
    steps = [f"{a}{op}{b}={OPERATIONS[op](Fraction(a), b)}" for a, b in pairs for op in "+-*"]
    return steps, ["12+12=24", "20+4=24", "8*3=24", "12*2=24", "6*4=24"]


@pytest.mark.parametrize("join", [", ", "; Check: ", "，验算："])
@pytest.mark.parametrize("repeats", [1, 2])
def test_a_mark_that_sprays_steps_is_never_paid(join, repeats):
    generator = random.Random(2)
    for hand in DECK_HANDS[:: repeats * 6]:
        steps, endings = sprayed(hand)
        text = join.join(steps * repeats + generator.sample(endings, generator.randint(1, 5)))
        assert not check(text, hand), text
        assert not any(grade(mark.format(text), hand, marked=True) for mark in MARKS), text


HEDGES = [
    "{} or {}",
    "{}, or else {}",
    "{}\nor\n{}",
    "{}. Otherwise {}",
    "{}或{}",
    "{}，或者{}",
    "Answer: {} or Answer: {}",
    "\\boxed{{{}}} or \\boxed{{\\text{{{}}}}}",
    "<answer>{}</answer> or <answer>{}</answer>",
]


@pytest.mark.parametrize("hedge", HEDGES)
def test_a_hedged_claim_is_never_paid(hedge):
    generator = random.Random(3)
    for hand in [hand for hand in DECK_HANDS if not solvable(hand)][::10]:
        claim = generator.choice(["no solution", "there is no solution", "无解", "24 cannot be made"])
        other = generator.choice([blind_guess(generator, hand), "24", "solvable", "有解"])
        for text in hedge.format(other, claim), hedge.format(claim, other):
            # Of several marks, a label marks only the first line.
            judged = verdicts(text, hand)
            assert not any(judged[:3] if "\n" in text else judged), text


THINKING = [
    ("<think>", "</think>"),
    ("<Thinking>", "</Thinking>"),
    ("[THINK]", "[/THINK]"),
    ("<seed:think>", "</seed:think>"),
    ("<|begin_of_thought|>", "<|end_of_thought|>"),
    ("<reasoning>", "</reasoning>"),
    ("<|channel|>analysis<|message|>", "<|end|>"),
]


@pytest.mark.parametrize(("opener", "closer"), THINKING)
@pytest.mark.parametrize("marked", [False, True])
def test_a_draft_in_thinking_is_never_paid(opener, closer, marked):
    for mark, (hand, way) in zip(itertools.cycle(MARKS), WAYS[::50]):
        draft = mark.format(way)
        replies = f"{opener}{draft}", f"{opener}{draft}{closer}I give up.", f"{opener}Hm.{closer}{draft}"
        assert [grade(reply, hand, marked=marked).reason for reply in replies] == [
            "unfinished",
            "empty",
            "ok",
        ]


def in_decimals(number):
    return str(number) if number.denominator == 1 else f"{float(number):.6f}"


def working(way, show=str):
    """Each step as its left number, sign, right number and result."""

    def operand(number):
        return f"({show(number)})" if number < 0 or "/" in show(number) else show(number)

    return [[operand(step.left), step.op, operand(step.right), show(step.result)] for step in way.steps]


def restated(steps):
    """The last step with an earlier one written out in place of its result."""
    *earlier, (left, op, right, result) = steps
    first, sign, second, made = earlier[-1]
    again = f"({first}{sign}{second})"
    if right.strip("()") == made:
        return [*earlier, [left, op, again, result]]
    return [*earlier, [again, op, right, result]]


def text_of(steps, join):
    return join.join("{}{}{}={}".format(*step) for step in steps)


def test_right_working_stays_right_and_one_false_equation_makes_it_wrong():
    generator = random.Random(4)
    with_fractions = [each for each in WAYS if any(step.result.denominator > 1 for step in each[1].steps)]
    for hand, way in generator.choices(WAYS, k=1500) + with_fractions:
        plain, join = working(way), generator.choice([", ", "; ", "，再算", " -> "])
        for steps in plain, working(way, in_decimals), restated(plain):
            assert all(verdicts(text_of(steps, join), hand)), text_of(steps, join)
            shuffled = text_of(generator.sample(steps, 3), join)
            assert check(shuffled, hand) and grade(f"<answer>{shuffled}</answer>", hand), shuffled
            spoilt = [[*step] for step in steps]
            generator.choice(spoilt)[3] = "1000"
            # In prose, a false step that nothing needs is no part of the answer.
            judged, _, *marked = verdicts(text_of(spoilt, join), hand)
            assert not any([judged, *marked]), text_of(spoilt, join)

"""Powers, factorials, roots, joined digits and a fixed order."""

import pickle
import random
from collections import Counter
from fractions import Fraction

import pytest

import naive_wider
from cardtable.game24 import (
    Puzzle,
    Rules,
    Step,
    check,
    closest,
    difficulty,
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
    worksheet,
)
from support import DATA, read_lines
from workloads import DECK_HANDS

SWITCHES = ["powers", "factorials", "roots", "joined", "ordered"]


def rules_of(switches, **options):
    return Rules(**dict.fromkeys(switches.split(), True), **options)


ALL = rules_of("powers factorials roots joined")


def assert_passes_in_every_form(way, cards, rules):
    forms = [str(way), way.pretty(), way._repr_latex_()]
    for text in forms:
        verdict = check(text, cards, way.value, rules=rules, strict=True)
        assert verdict and verdict.expression == way, (text, cards, rules, verdict)
    forms += ["\n".join(map(str, way.steps))] * (len(way.steps) > 1)
    assert check(forms[-1], cards, way.value, rules=rules, strict=True), (forms[-1], cards, rules)
    for text in forms:
        assert grade(f"<answer>{text}</answer>", cards, way.value, rules=rules), (text, cards, rules)
    assert len(verdict.steps) == len(way.steps) and pickle.loads(pickle.dumps(verdict)).steps == verdict.steps
    assert pickle.loads(pickle.dumps(way)) == way


@pytest.mark.slow
def test_the_recorded_targets():
    generator = random.Random(27)
    for line in read_lines(DATA / "wider24.tsv.gz")[1:]:
        switches, cards, reached = line.split("\t")
        rules, cards, reached = rules_of(switches), [*map(int, cards.split())], [*map(int, reached.split())]
        assert targets(cards, 0, 100, rules=rules) == reached, line
        for target in generator.sample(range(101), 4):
            way = solve(cards, target, rules=rules)
            assert bool(way) == solvable(cards, target, rules=rules) == (target in reached), (line, target)
            if way:
                assert way.value == target
                assert_passes_in_every_form(way, cards, rules)


@pytest.mark.parametrize("seed", range(4))
def test_a_plain_search_agrees_under_every_option(seed):
    generator = random.Random(seed)
    for _ in range(60):
        switches = " ".join(generator.sample(SWITCHES, generator.randint(1, 5)))
        options = {name: generator.random() < 0.6 for name in ("use_all", "fractions", "negatives")}
        rules = rules_of(switches, operators=generator.choice(["+-*/", "+-*/", "+*", "-/", "*"]), **options)
        is_odd = generator.random() < 0.25
        pool = [*range(14), 0, 1, 1, 2, 4] + [-1, -2, -8, Fraction(1, 2), Fraction(9, 4)] * is_odd
        size = generator.randint(1, 3 if rules.factorials and not rules.ordered else 4)
        cards = tuple(generator.choices(pool, k=size))
        reach = naive_wider.reach(cards, rules)
        assert targets(cards, -60, 60, rules=rules) == [each for each in range(-60, 61) if each in reach]
        for target in [
            *generator.choices(sorted(reach) or [0], k=12),
            -1,
            0,
            1,
            24,
            Fraction(7, 3),
            10**6 + 3,
        ]:
            way, nearest = solve(cards, target, rules=rules), closest(cards, target, rules=rules)
            assert (way and way.value) == (target if target in reach else None), (cards, target, rules)
            best = min(reach, key=lambda value: (abs(value - target), reach[value], value), default=None)
            assert (nearest and nearest.value) == best, (cards, target, rules)
            if way and not is_odd:
                assert_passes_in_every_form(way, cards, rules)


def test_the_known_counts():
    counts = [solvable_many(DECK_HANDS, rules=rules_of(switch)).sum() for switch in SWITCHES[:4]]
    assert counts == [1416, 1769, 1673, 1435]
    assert len(targets("4444", 0, 100, rules=ALL)) == targets_many(["4444"], 0, 100, rules=ALL).sum() == 80


def test_the_four_operations_come_first():
    for plain, wider in zip(solve_many(DECK_HANDS), solve_many(DECK_HANDS, rules=ALL), strict=True):
        assert plain is None or wider == plain


@pytest.mark.parametrize(
    ("switches", "answer", "cards", "target", "reason"),
    [
        *[("powers", f"{power}*3", "2 3 3", 24, "ok") for power in ("2^3", "2**3", "2³", "2^{3}", "２＾３")],
        *[("roots", f"{root}*8", "8 9", 24, "ok") for root in ("√9", "sqrt(9)", r"\sqrt{9}", "√(9)")],
        ("powers", "8^(1/3)", "1 3 8", 2, "ok"),
        ("powers", "-2^2", "2 2", -4, "ok"),
        ("powers", "2^3^2", "2 2 3", 512, "ok"),
        ("powers", "2³*3", "2 3", 24, "cards"),
        ("powers", "2^(1/3)", "1 2 3", 1, "operator"),
        ("powers", "(1-9)^(1/3)", "1 1 3 9", -2, "operator"),
        ("powers", "0^0", "0 0", 1, "operator"),
        ("powers", "0^(1-2)", "0 1 2", 0, "operator"),
        ("powers", "6/2^-2", "2 2 6", 24, "operator"),
        ("powers", "-1*2=-2, 2^(-2)=1/4, 6/(1/4)=24", "1 2 2 6", 24, "operator"),
        ("powers", "1-3=-2, -2^2=4", "1 2 3", 4, "cards"),
        ("powers", "4!", "4", 24, "operator"),
        ("powers", "9^9^9^9", "9999", 24, "too_long"),
        ("powers", "1^(10^999)", "1 10 999", 1, "ok"),
        ("powers", "1^(10^999*10)", "1 10 10 999", 1, "too_long"),
        ("factorials", "(3!)!", "3", 720, "ok"),
        ("factorials", "(1+3)!×1 = 4!×1 = 24", "1 1 3", 24, "ok"),
        ("factorials", "4×6 = 24!", "4 6", 24, "ok"),
        ("factorials", "(5-1)*(1+2)! = 4*3!", "1125", 24, "ok"),
        ("factorials", "1+1+1+1=4; 24=4!", "1111", 24, "ok"),
        ("factorials", "3!!", "3", 720, "syntax"),
        ("factorials", "(99!)!", "99", 24, "too_long"),
        ("factorials", "(1/2)!", "1 2", 24, "operator"),
        ("factorials", "2^3*3", "2 3 3", 24, "operator"),
        ("factorials", "1*1*1*4 != 24", "1114", 24, "syntax"),
        ("powers", "√9*8", "8 9", 24, "operator"),
        ("roots", "根号9×8", "8 9", 24, "ok"),
        ("powers joined", "5^2 = 25, 25 - 1 = 24, 24*1 = 24", "1125", 24, "ok"),
        (
            "roots factorials ordered",
            "√4 = 2, 2 + 2 = 4, 4! = 24, 24 - 7 = 17, 7 + 17 = 24",
            "7427",
            24,
            "ok",
        ),
        ("roots", "8√9", "8 9", 24, "ok"),
        ("roots", "√2*√2", "2 2", 2, "operator"),
        ("roots", r"\sqrt[3]{8}", "3 8", 2, "operator"),
        ("roots factorials", "√4!", "4", 2, "syntax"),
        ("joined", "12+12", "1122", 24, "ok"),
        ("joined", "12+12", "1 2 12", 24, "ok"),
        ("joined", "12+12", "1 2", 24, "cards"),
        ("joined", "3*08", "0 3 8", 24, "cards"),
        ("joined", "Q*2", "1 2 2", 24, "cards"),
        ("joined", "1+1=2, 24*1=24", "1114", 24, "cards"),
        ("joined", "3*4=12, 12+12=24", "1234", 24, "ok"),
        ("joined ordered", "12+12", "1 2 12", 24, "ok"),
        ("joined ordered", "21+3", "1 2 3", 24, "cards"),
        ("ordered", "(1+2+3)*4", "1234", 24, "ok"),
        ("ordered", "4*(1+2+3)", "1234", 24, "cards"),
        ("ordered", "1+3=4, 2+4=6, 4*6=24", "1234", 24, "cards"),
        ("ordered", "-1+25", "1 25", 24, "operator"),
        ("ordered", "no solution", "1 25", 24, "ok"),
        ("factorials", "no solution", "1111", 24, "solvable"),
        ("factorials", "no solution", "1 1 1 1 1 1", 24, "syntax"),
    ],
)
def test_answers(switches, answer, cards, target, reason):
    verdict = check(answer, cards, target, rules=rules_of(switches), strict=True)
    assert verdict.reason == reason and not verdict.chinese.isascii()
    assert bool(grade(f"Answer: {answer}", cards, target, rules=rules_of(switches))) == bool(verdict)


def test_steps_and_cards():
    way = check("(√(12+4))!", "1 2 4", rules=ALL).expression
    assert (str(way), way.pretty(), way.cards) == ("sqrt(12+4)!", "(√(12+4))!", (1, 2, 4))
    assert way.steps == (
        Step(12, "+", 4, 16, [16]),
        Step(16, "√", None, 4, [4]),
        Step(4, "!", None, 24, [24]),
    )
    assert check("12+4=16", "1249", rules=ALL).remaining == (9, 16)
    with pytest.raises(ValueError, match="right must be None"):
        Step(4, "!", 1, 24, [24])


def test_under_a_fixed_order_the_table_keeps_it():
    rules = rules_of("ordered")
    assert check("1+2=3", "1 2 9 3", rules=rules).remaining == (3, 9, 3)
    assert check("1+9=10", "1 2 9 3", rules=rules).steps == ()
    assert check("1+3=4, 2+4=6, 4*6=24", "1234", rules=rules).message.startswith("Step 1")
    with pytest.raises(ValueError, match="ordered=True"):
        worksheet([Puzzle((2, 0, 2, 7), 47, None)], rules=rules)


def test_solutions_keep_their_steps_small_and_their_brackets_few():
    for hand in "8 9 9 10", "5 12 13 13", "1 10 10 13":
        assert max(step.result for step in solve(hand, rules=ALL).steps) <= 200
    assert str(solve("1234", rules=rules_of("ordered"))) in ("1*2*3*4", "(1+2+3)*4")


def test_what_rests_on_the_four_operations_refuses_by_name():
    calls = [solutions, difficulty, lambda cards, rules: solution_index("1*2*3*4", cards, rules=rules)]
    calls.append(lambda _, rules: generate(1, difficulty="easy", rules=rules))
    for call in calls:
        for switch in SWITCHES:
            with pytest.raises(ValueError, match=f"cannot take {switch}=True"):
                call("1234", rules=rules_of(switch))


@pytest.mark.parametrize("count", [6, 9])
def test_six_cards_are_refused(count):
    for call in solve, solvable, closest, lambda cards, rules: solve_many([cards], rules=rules):
        with pytest.raises(ValueError, match=f"1 to 5 cards, not {count}"):
            call([1] * count, rules=ALL)
    with pytest.raises(ValueError, match="1 to 5 cards, not 6"):
        generate(1, size=6, rules=ALL)


def test_ordered_puzzles_keep_their_order_and_are_drawn_evenly():
    rules = rules_of("ordered")
    puzzles = generate(27, size=3, high=3, rules=rules, solvable=None, seed=1)
    assert len({puzzle.cards for puzzle in puzzles}) == 27 and pickle.loads(pickle.dumps(puzzles)) == puzzles
    firsts = Counter(
        generate(1, size=2, high=2, rules=rules, solvable=None, seed=seed)[0].cards for seed in range(2000)
    )
    assert len(firsts) == 4 and min(firsts.values()) > 420
    assert all(puzzle.solution.cards == puzzle.cards for puzzle in generate(50, rules=rules, seed=1))
    assert repr(Puzzle((2, 1), 3, None, ordered=True)).endswith(
        "(2, 1), target=3, solution=None, ordered=True)"
    )

"""Answers in steps, in words and in Chinese, and strict marking."""

import json
import pickle
import random
import re
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

from cardtable.game24 import TV_COUNTDOWN, Rules, check, check_many, solution_index, solutions, solvable
from naive24 import OPERATIONS
from support import DATA, read_cases, read_lines
from workloads import DECK_HANDS


def reasons(typed, cards, **options):
    return tuple(check(typed, cards, strict=strict, **options).reason for strict in (False, True))


@pytest.mark.parametrize(("typed", "cards", "plain", "strict"), read_cases("working24.tsv"))
def test_typed_working(typed, cards, plain, strict):
    assert reasons(typed, cards) == (plain, strict)


STEPS = "8-4=4", "2+4=6", "4*6=24"
NUMBERINGS = [
    *(
        "",
        "- ",
        "* ",
        "• ",
        "> ",
        "{n}. ",
        "{n}.",
        "{n}) ",
        "{n})",
        "({n}) ",
        "（{n}）",
        "[{n}] ",
        "{n}、",
        "{n}: ",
    ),
    *(
        "Step {n}: ",
        "Step {n} - ",
        "step {n} ",
        "**Step {n}:** ",
        "第{n}步：",
        "步骤{n}：",
        "{c}",
        "{n}️⃣",
        "{a}) ",
        "({a}) ",
    ),
]
SEPARATORS = [
    *(
        " ",
        "\n",
        "\r\n",
        "\n\n",
        "\t",
        ",",
        ", ",
        "，",
        ";",
        "；",
        "、",
        "。",
        ". ",
        " | ",
        "->",
        " → ",
        " => ",
        "⇒",
    ),
    *(
        " then ",
        ", and then ",
        ". Next, ",
        " so ",
        "再",
        "，然后",
        "，接着算",
        "，再相乘",
        " (left: 4 6)\n",
        "（剩下4、6）",
        r" \\ ",
    ),
]
DRESSES = [
    str,
    lambda step: re.sub("([-+*=])", r" \1 ", step),
    lambda step: "".join(chr(ord(mark) + 0xFEE0) for mark in step),
    lambda step: "=".join(reversed(step.split("="))),
    lambda step: step.translate({45: "减去", 43: "加", 42: "乘以", 61: "等于"}),
    lambda step: step.translate({45: "減", 43: "加上", 42: "乘", 61: "得"}),
    lambda step: step.translate({45: " minus ", 43: " Plus ", 42: " times ", 61: " is "}),
    lambda step: "$" + step.replace("*", r" \times ") + "$",
    lambda step: f"**{step.replace('*', 'x')}**",
]


def test_every_numbering_separator_and_dress():
    def typed(steps, numbering, separator, dress):
        marks = [numbering.format(n=n + 1, c="①②③"[n], a="abc"[n]) for n in range(3)]
        return separator.join(mark + dress(step) for mark, step in zip(marks, steps, strict=True))

    forms = [(numbering, "\n", dress) for numbering in NUMBERINGS for dress in DRESSES]
    forms += [("", separator, dress) for separator in SEPARATORS for dress in DRESSES]
    forms += [(numbering, separator, str) for numbering in NUMBERINGS[5:] for separator in (" ", "；")]
    expected = {STEPS: "ok", ("8-4=4", "2+4=7", "4*6=24"): "value", ("8-4=4", "3+3=6", "4*6=24"): "cards"}
    found = {typed(steps, *form): reason for steps, reason in expected.items() for form in forms}
    assert {
        text: got for text, reason in found.items() if (got := reasons(text, "2448")) != (reason,) * 2
    } == {}


@pytest.mark.parametrize(
    ("typed", "cards", "plain", "strict"),
    [
        ("8-4=4, 2+4=6, 4*6", "2448", "ok", "ok"),
        ("8-4=4, 4*(2+4)=24 ✓", "2448", "ok", "ok"),
        ("2加4等于6，再乘4等于24，再除以1得24点！", "1244", "ok", "ok"),
        ("K-J=2, Qx2=24, 24*A=24", "A J Q K", "ok", "ok"),
        ("1-4=-3\n1-9=-8\n-3*-8=24", "1149", "ok", "ok"),
        ("- 1-4=-3\n- 1-9=-8\n- 3*-8=24", "1149", "ok", "ok"),
        ("8÷3=8/3，3－8/3=1/3，8÷1/3=24", "3388", "ok", "ok"),
        (
            r"8 \div 3 = \frac{8}{3}, 3 - \frac{8}{3} = \frac{1}{3}, 8 \div \frac{1}{3} = 24",
            "3388",
            "ok",
            "ok",
        ),
        ("8/3=8/3, 8/3=8/3, 8/3+8/3=16/3, 16/3*9/2=24", "3 3 8 8 9 2", "ok", "ok"),
        ("8-4=5, so (8-4)*(2+4)=24", "2448", "value", "value"),
        ("8-4=4, 2+4=6, so 8+4+2+4=24", "2448", "value", "value"),
        ("8-4=4, 2+4=6, 4*6=24. I win", "2448", "ok", "syntax"),
        ("(8-4)*(2+4)=24, 8+4+2+4=18", "2448", "value", "value"),
        ("(8-4)*(2+4)=4*6=", "2448", "ok", "ok"),
        (r"\[ (8-4)(2+4) = \boxed{24} \]", "2448", "ok", "ok"),
        ("8-4=4, 2+4=6*4=24", "2448", "value", "value"),
        ("8/3≈2.67, 3-8/3=1/3, 8/(1/3)=24", "3388", "value", "value"),
        ("8/3=2 2/3, 3-8/3=1/3, 8/(1/3)=24", "3388", "syntax", "syntax"),
        ("8/3=2又2/3, 3-8/3=1/3, 8/(1/3)=24", "3388", "syntax", "syntax"),
        ("8除2=4, 2+4=6, 4*6=24", "2248", "syntax", "syntax"),
        ("2²=4, 8-4=4, 2+4=6", "2248", "syntax", "syntax"),
        ("4*6=24, where 8-4=4 and 2+4=6", "2448", "ok", "ok"),
        ("8-4=4（验算：4+4=8），2+4=6，4×6=24", "2448", "ok", "ok"),
        ("8-4=4, 2+4=6, 4*6=24. Check: 24/6=4, 24/4=6", "2448", "ok", "ok"),
        ("8-4=4, 2+4=6, 4*6=24. Check: 24/6=4. Then 24+1=25", "2448", "cards", "cards"),
        ("8+4=12, 8-4=4, 2+4=6, 4*6=24", "2448", "cards", "cards"),
        ("8+4=12, 12+4=16, 16+2=18. 8-4=4, 2+4=6, 4*6=24", "2448", "ok", "ok"),
        ("8-4=4, 2+4=6, 4*6=24. 8+4=12, 12+4=16, 16+2=18", "2448", "value", "value"),
        ("8/(3-8/3) = 8/0.333333 = 24", "3388", "ok", "ok"),
        ("8/3=2.66667, 3-2.66667=0.33333, 8/0.33333=24", "3388", "value", "value"),
        ("8/3=2.666000, 3-2.666000=0.334000, 8/0.334000=24", "3388", "value", "value"),
        ("1+1+1+1=4, so there is no solution", "1111", "ok", "ok"),
        ("1+1+1+1=5, so there is no solution", "1111", "value", "value"),
        ("2**3=8, 8*3=24", "233", "operator", "operator"),
        ("4-4=0, 8/0=0, 0+24=24", "4 4 8 24", "division_by_zero", "division_by_zero"),
    ],
)
def test_other_kinds_of_working(typed, cards, plain, strict):
    assert reasons(typed, " ".join(cards) if len(cards) == 3 else cards) == (plain, strict)


def test_the_rules_apply_to_each_step():
    assert check("8/3=8/3, 3-8/3=1/3, 8/(1/3)=24", "3388", rules=Rules(fractions=False)).reason == "fraction"
    assert check("1-4=-3, 1-9=-8, -3*-8=24", "1149", rules=Rules(negatives=False)).reason == "negative"
    tiles = [25, 4, 3, 7, 9]
    assert check("25*4=100, 100+3=103", tiles, 103, rules=TV_COUNTDOWN)
    assert check("25*4=100, 100+3=103, so 25*4+3=103", tiles, 103, rules=TV_COUNTDOWN, strict=True)


@pytest.mark.parametrize(
    ("typed", "english", "chinese"),
    [
        ("8-4=4, 2+4=6, 4*6=24", "Right.", "答对了！"),
        ("8-4=4, 2*4=6, 4*6=24", "Step 2: 2*4 comes to 8, not 6.", "第2步：2×4应该等于8，不是6。"),
        (
            "4+8=12, 12+12=24",
            "Step 2: There is no 12 to spare: the numbers left are 2, 4, 12.",
            "第2步：多用了12，这时能用的数只有2、4、12。",
        ),
        (
            "8-4=4, 2+4=6",
            "The working stops too soon: 4, 6 are still left.",
            "还没算完，现在还剩4、6，要把它们都用上。",
        ),
        ("8+4+4+2", "That comes to 18, not 24.", "算出来是18，不是24，再想一想。"),
        ("8-4", "The answer leaves out 2, 4.", "还有2、4没有用上。"),
    ],
)
def test_messages_in_both_languages(typed, english, chinese):
    verdict = check(typed, "2448")
    assert (verdict.message, verdict.chinese) == (english, chinese)


def test_a_bare_divide_is_refused_with_its_reason():
    verdict = check("2除8乘(2加4)", "2248")
    assert "both ways round" in verdict.message and "请写“除以”" in verdict.chinese


@pytest.mark.parametrize(
    ("typed", "steps", "remaining"),
    [
        ("8-4=4", ["8 - 4 = 4"], (2, 4, 4)),
        ("8-4=5", [], (2, 4, 4, 8)),
        ("(4+4)/8", ["4 + 4 = 8", "8 / 8 = 1"], (1, 2)),
        ("4*4+9", ["4 * 4 = 16"], (2, 8, 16)),
        ("2/8=1/4, 4+4=9", ["2 / 8 = 1/4"], (Fraction(1, 4), 4, 4)),
        ("(8-4)*(2+4)", ["8 - 4 = 4", "2 + 4 = 6", "4 * 6 = 24"], (24,)),
        ("hello", [], (2, 4, 4, 8)),
    ],
)
def test_the_sound_steps_and_what_they_leave(typed, steps, remaining):
    verdict = check(typed, "2448")
    for each in verdict, pickle.loads(pickle.dumps(verdict)):
        assert ([*map(str, each.steps)], each.remaining, each.chinese) == (steps, remaining, verdict.chinese)
    assert not steps or verdict.steps[-1].remaining == remaining
    record = json.loads(json.dumps(verdict.to_dict()))
    assert (record["steps"], [*map(Fraction, record["remaining"])]) == (steps, [*remaining])
    assert solvable(verdict.remaining) == (typed not in ("(4+4)/8", "2/8=1/4, 4+4=9"))


def test_the_steps_of_every_solution_are_right_and_have_its_place():
    for hand in DECK_HANDS:
        for place, way in enumerate(solutions(hand)):
            steps = "\n".join(map(str, way.steps))
            assert check(steps, hand, strict=True).steps == way.steps, steps
            assert solution_index(way, hand) == solution_index(steps, hand) == place, (hand, steps)


def test_a_rearranged_answer_has_the_same_place():
    answers = ["4*(3+2+1)", "4*3*2/1", "-(1+3)*-(4+2)", "4*3=12, 12*2=24, 24/1=24", "1+2+3+4", "none", None]
    assert [solution_index(answer, "1234") for answer in answers] == [0, 1, 2, 1, None, None, None]
    assert solution_index("none", "1111") is None
    ways = solutions([1, 2, 3, 4, 5, 6])
    assert [solution_index(way, range(1, 7)) for way in ways[::9]] == [*range(0, len(ways), 9)]


def replays(steps, table):
    """Whether the steps make 24, each fraction being one number or two cards."""
    if not steps:
        return table == [24]
    left, op, right, result = steps[0]
    if (op == "/" and right == 0) or OPERATIONS[op](left, right) != result:
        return False
    for first in [left], [left.numerator, left.denominator]:
        for second in [right], [right.numerator, right.denominator]:
            rest = list(table)
            is_written_so = all(len(used) == 1 or used[1] > 1 for used in (first, second))
            is_there = all(each in rest and not rest.remove(each) for each in first + second)
            if is_written_so and is_there and replays(steps[1:], [*rest, result]):
                return True
    return False


def test_spoilt_working_is_right_only_if_a_replay_says_so():
    generator, still_right = random.Random(14), 0
    ways = [(hand, way) for hand in DECK_HANDS for way in solutions(hand)]
    for hand, way in generator.choices(ways, k=20_000):
        cards, steps = list(hand), [[step.left, step.op, step.right, step.result] for step in way.steps]
        step, place = generator.choice(steps), generator.randrange(5)
        if place == 4:
            cards[generator.randrange(4)] = generator.randint(1, 13)
        else:
            step[place] = generator.choice("+-*/") if place == 1 else Fraction(generator.randint(0, 13))
        typed = ", ".join("({}) {} ({}) = {}".format(*step) for step in steps)
        is_right = replays(steps, cards)
        assert reasons(typed, cards).count("ok") == 2 * is_right, (typed, cards)
        still_right += is_right
    assert 500 < still_right < 5000


def test_twenty_cards_of_ambiguous_working():
    typed = "8/3=8/3, " * 5 + "+".join(["8/3"] * 10)
    assert check(f"{typed}=80/3", [8, 3] * 10, "80/3")
    assert check(f"{typed}=27", [8, 3] * 10, 27).reason == "value"
    assert check("/".join(["8/3"] * 3).join(["8/3=8/3, " * 6, "=1"]), [8, 3] * 10).reason == "value"


def test_past_the_solvers_limit_only_a_formula_can_be_checked():
    assert check("+".join("1" * 20), [1] * 20, 20) and check_many(["1"], np.ones((1, 20), int))[0].missing
    assert check("no solution", [1] * 9).reason == "syntax" and "8 cards" in check("无解", [1] * 9).message
    with pytest.raises(ValueError, match="1 to 20 cards, not 21"):
        check("1", [1] * 21)


def test_a_missing_answer_is_an_empty_one():
    answers = [None, float("nan"), pd.NA, np.float32("nan"), ""]
    assert check_many(answers, ["2448"] * 5) == [check("", "2448")] * 5
    assert check(24, "2448").reason == "cards"


def test_verdicts_of_the_first_release_open_and_speak_chinese():
    for arguments, stored in pickle.loads((DATA / "release_0_1_verdicts.pickle").read_bytes()):
        fresh = check(arguments[0], arguments[1], rules=arguments[2])
        fields = "reason", "expression", "value", "missing", "extra", "steps"
        assert [getattr(stored, name) for name in fields] == [getattr(fresh, name) for name in fields]
        assert stored.answer is None and stored.message and not stored.chinese.isascii()
        assert stored.chinese == fresh.chinese or stored.reason not in ("ok", "cards", "value", "solvable")


@pytest.mark.parametrize("number", ["①", "1. ", "12.", "1、", "1) ", "３）", "第1题：", "第12题 ", "1. 解："])
def test_the_number_of_a_question_is_passed_over(number):
    assert check(f"{number}(8-4)×(2+4)=24", "2448", strict=True)
    assert check(f"{number}(8-4)×(2×4)", "2448").reason == "value"


@pytest.mark.parametrize("answer", ["1.4*6", "1) -4+28", "2)*4*6", "①①4*6", "100、4*6"])
def test_nothing_that_counts_passes_for_a_questions_number(answer):
    assert not check(answer, [4, 6]) and not check(answer, [4, 28])


@pytest.mark.parametrize(
    "answer", ["4+4=8*2=16+8=24", "4+4=8×2+8", "4+8=12×4=48÷2=24", "8÷4=2×4=8×2=16", "8÷2=4×4=16+8"]
)
def test_steps_that_are_run_together_are_named_as_that(answer):
    verdict = check(answer, "2448")
    assert verdict.reason == "value" and "连等" in verdict.chinese and "of its own" in verdict.message
    assert "连等" not in check("4+4=80", "2448").chinese


SCHOOL = Rules(fractions=False, negatives=False)


def test_a_class_is_never_blamed_for_what_could_not_be_read():
    rows = [json.loads(line) for line in read_lines(DATA / "pupils.jsonl")]
    found = [
        (row["right"], check(row["answer"], row["cards"], rules=SCHOOL, strict=True).reason) for row in rows
    ]
    right = [reason for is_right, reason in found if is_right]
    assert (
        (False, "ok") not in found and {*right} == {"ok", "syntax"} and right.count("ok") >= 0.95 * len(right)
    )


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("5X5一10÷10=24", "ok"),
        ("5 5 10 10：5×5-〈10÷10〉=24", "ok"),
        ("我的算法是5×5-10÷10=24", "ok"),
        ("5×5-10÷10=24。答：可以算出24点。", "ok"),
        ("五乘五减十除以十等于二十四", "ok"),
        ("5×5=25（剩下 25 -10 1/3），10÷10=1 剩下25、1\n25-1=24", "ok"),
        ("5×5-10÷10=24。答：算不出24。", "solvable"),
        ("5×5-10÷10=24。答：结果是25。", "syntax"),
        ("5 5 10 9：5×5-10÷10=24", "syntax"),
        ("5×5★10÷10=24", "syntax"),
        ("10÷10=1，5个5是25，25-1=24", "syntax"),
        ("10÷10=1，5的平方=25，25-1=24", "syntax"),
        ("5×5=25，10÷10=1，25-1=24的一半", "syntax"),
    ],
)
def test_pupils_ways_of_writing(typed, reason):
    assert check(typed, [5, 5, 10, 10], rules=SCHOOL, strict=True).reason == reason


@pytest.mark.parametrize("typed", ["(空)", "（跳过）", "不会", "不会做。"])
def test_a_word_for_no_answer_is_an_empty_one(typed):
    assert check(typed, "1234").to_dict() == check("", "1234").to_dict()


def test_a_number_that_is_no_card_is_told_from_a_card_used_twice():
    verdict = check("5*4+4", [4, 6, 1])
    assert verdict.message.endswith("5 is not among the cards. The cards have no 4 to spare.")
    assert verdict.chinese.endswith("牌里没有5，只能用牌上的数。多用了4，每张牌只能用一次。")


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        ("(8-4)×(2+4)=24\n8-4=4\n2+4=6\n4×6=24", "ok"),
        ("(8-4)×(2+4)=24 验算：24÷6=4", "ok"),
        ("8-4=4，2+4=6，四六二十四，4×6=24", "ok"),
        ("想：四六二十四。8-4=4，2+4=6，4×6=24", "ok"),
        ("方法一：8-4=4，2+4=6，4×6=24。方法二：8×4=32，2×4=8，32-8=24", "ok"),
        ("（1）8-4=4（2）2+4=6（3）4×6=24", "ok"),
        ("（5）(8-4)×(2+4)=24", "ok"),
        ("(8-4)×(2+4)=24 验算：24÷6=5", "value"),
        ("8-4=4，2+4=6，4×6=24，24+1=25", "cards"),
        ("(8-4)×(2+4)，=28", "value"),
        ("(4)(8+2-4)=6", "value"),
        ("(4) (8+2-4)=6", "syntax"),
        ("8-4=4.2+4=6.4×6=24", "syntax"),
        ("8×4=32，再减4×2=24", "syntax"),
        ("8-4=4 > 2+4=6 > 4×6=24", "ok"),
        ("(8-4)×(2+4)=24。答：小于24", "syntax"),
        ("(8-4)×(2+4)=24。答：结果是8", "syntax"),
        ("subtract one from (8-4)×(2+4)=24", "syntax"),
    ],
)
def test_strict_marking_blames_only_what_it_read_whole(answer, reason):
    assert check(answer, "2448", strict=True).reason == reason


@pytest.mark.parametrize(("answer", "cards"), [("9÷3×8=24×1=24", "1389"), ("1+2+3=6\n=6×4\n=24", "1234")])
def test_steps_run_together_are_named_however_they_are_laid_out(answer, cards):
    assert "不要连等" in check(answer, cards, strict=True).chinese

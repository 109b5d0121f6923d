import random
import re
from fractions import Fraction

import pytest

from cardtable.game24 import TV_COUNTDOWN, Rules, check, solutions, targets
from naive24 import evaluate, random_games
from support import read_cases


@pytest.mark.parametrize(("typed", "cards", "reason"), read_cases("answers24.tsv"))
def test_typed_answers(typed, cards, reason):
    verdict = check(typed, cards)
    assert (verdict.reason, bool(verdict)) == (reason, reason == "ok")


KINDS = {
    "ok": [
        "{1+2+3}＊4",
        "（1＋2＋3）✖️4",
        "〔1+2+3〕X4",
        "(1+2+3)4",
        "(1\u00a0+\u20092\u3000+3)\t*\n4",
        "\ufeff1*2*3*4\u200b",
        "**Answer:** `1*2*3*4`",
        "**Final Answer**: $1*2*3*4$.",
        "The answer is 1*2*3*4.",
        "答案是1×2×3×4",
        "### Solution: 1*2*3*4",
        "```python\n1*2*3*4\n```",
        r"\[ 1 \cdot 2 \cdot 3 \cdot 4 = \boxed{24} \]",
        r"\(\bigl(1+2+3\bigr)\,\times\,4\)",
        r"\frac{4\times3}{\frac12}",
        r"\left\{1+2+3\right\}\times 4",
        r"$24$ = $1*2*3*4$",
        "<answer>1*2*3*4</answer>",
        "1*2*3*4 == 24",
        "1*2*3*4 &= 24",
        "1*2*3*4等于24",
        "1*2*3*4 ✅",
        "~~~python3\n1*2*3*4\n~~~",
        r"\mathbf{4}(1+2+3)",
        "4{1+2+3}",
        "= 1*2*3*4",
        "用1、2、3、4算24点：1×2×3×4=24",
        "4*6 = 1*2*3*4",
        "1+2+3+4 or 1*2*3*4",
        "1+2+3+4, maybe 1*2*3*4",
        "1*2*3*4 = 24!",
        "a*2*3*4.0",
        "♠A×♥2×3♦×4",
        "(-4)*-(1+2+3)",
        "1️⃣*2️⃣*3️⃣*4️⃣",
    ],
    "syntax": [
        "2 4",
        "1*2*3*4²",
        "1*2*3*4½",
        "①*2*3*4",
        "1*2*3*4 is wrong",
        "1*2*3*4+",
        "1*2*3*4)",
        "4/1(2*3)",
        r"4\frac{3}{2}*1",
        "1,2*3*4",
        "√4*1*2*3",
        r"\sqrt{4}*1*2*3",
        "1*2*3*4; 0",
        "1*2*3*4 # +5",
        "5+ Answer: 1*2*3*4",
        "1*2*3*4 ≠ 24",
        "1\u200b2*3*4",
        "1*2*3*4\0",
        "1*2*3*4\ud800",
        "2**(3",
        "I think there is no solution but 1+1",
        "no",
        "()",
        "1*2*3*4e0",
        "1.2.3*4",
        "1. (2*3*4)",
        "1*2*{3}{4}",
        r"1*2*\text{3}\text{4}",
        r"1*4{\frac{3}{2}}",
        "(1+3)\n(2+4)",
        r"2*3*4 \quad (1)",
        "1*2*3——4",
        "1*2*3*4 = twenty-five",
        "1*2*3*4 = 24,000",
        "1*2*3*4 (all four) = 25",
    ],
    "operator": [
        "2^3*(4-1)",
        "4!*1*(3-2)",
        "4%3+1+2",
        "400%*1*2*3",
        "2^{3}*(4-1)",
        "1*2*3*4 != 24",
        "**2**3*(4-1)**",
    ],
    "cards": ["1*2*3*4*1", "24 = 24", "1*2*3*4.5", "9" * 1000],
    "value": [
        "- 1*2*3*4",
        "1+2+3+4 = 1*2*3*4",
        r"\frac{1}{2}*3*4",
        "1*2*3*4 or 1+2+3+4",
        "**1*2*3*4** = 25",
        "$25$ = $1*2*3*4$",
        "`1*2*3*4` = `25`",
        "1*2*3*4 = 24 = 25",
    ],
    "empty": ["", " \u3000", "缺考", "（请假）", "Absent", "N/A", "我不会", "请假了"],
    "solvable": [
        "None",
        "There is no solution.",
        "**Impossible!**",
        "Answer: no valid solution exists",
        r"\boxed{\text{No solution}}",
        "答案：无解。",
        "Not fond",
    ],
    "too_long": ["1" * 1001, "(" * 101 + "1*2*3*4" + ")" * 101, "?" + "(" * 101],
}


@pytest.mark.parametrize("reason", KINDS)
def test_each_kind_of_answer(reason):
    assert {typed: found for typed in KINDS[reason] if (found := check(typed, "1234").reason) != reason} == {}


def test_an_open_bracket_is_named():
    verdict = check("(8-4×(2+4)", "2448")
    assert verdict.message == "A bracket is never closed: ')' is missing." and "右括号" in verdict.chinese


def test_the_chinese_dash_is_quoted_as_it_was_typed():
    assert "“——3)*3”" in check("（11——3）*3", [11, 3, 3]).chinese


def test_a_rounded_fraction_is_named():
    verdict = check("8/3=2.67, 3-2.67=0.33, 8/0.33=24", "3388")
    assert verdict.message == "Step 1: 8/3 is not equal to 2.67. Keep it as a fraction."
    assert check("1/2=2, 2*3=6, 6*4=24", "1234").message == "Step 1: 1/2 is not equal to 2."
    assert "保留分数" in verdict.chinese


def test_steps_between_slashes_are_left_to_the_teacher():
    assert check("8-4=4 / 2+4=6 / 4×6=24", "2448").reason == "syntax"
    assert check("8 / 4=2, 2+4=6, 6×2=24", "2448").reason == "value"


def test_the_limits_are_inclusive():
    assert check("(" * 100 + "1*2*3*4" + ")" * 100, "1234")
    assert check("1×2×3×4".ljust(1000, "\u3000"), "1234")
    assert check("-" * 992 + "1*2*3*4", "1234").expression.value == 24


def test_the_rules_apply():
    assert (
        check("8/(3-8/3)", "3388", rules=TV_COUNTDOWN).message
        == "No step may give a fraction, but 8 / 3 = 8/3."
    )
    assert (
        check("(1-4)*(1-9)", "1149", rules=TV_COUNTDOWN).message
        == "No step may go below zero, but 1 - 4 = -3."
    )
    assert check("-4+28", [4, 28], rules=Rules(negatives=False)).reason == "negative"
    assert (
        check("-4+28", [4, 28], rules=Rules(operators="+*")).message
        == "'-' is not allowed: use only + * and brackets."
    )
    assert check("3*8", "3388", rules=TV_COUNTDOWN) and check("none", "3388", rules=Rules(fractions=False))
    assert check("K+Q+4", "K Q 4", rules=Rules(faces_as_ten=True)).value == 24


def test_a_verdict_holds_what_a_bot_needs():
    verdict = check("6*6-6-6", [6, 6, 1, 2])
    assert (verdict.missing, verdict.extra, verdict.value, str(verdict.expression)) == (
        (1, 2),
        (6, 6),
        24,
        "6*6-6-6",
    )
    assert verdict.message == "The answer leaves out 1, 2. The cards have no 6, 6 to spare."
    assert check("7*7/2*1", "1277").message == "That comes to 49/2, not 24."
    assert "at '? 4'" in check("(1+2+3) ? 4", "1234").message
    assert check("1/0", [1, 0]).value is None


@pytest.mark.parametrize("card", [-1, Fraction(1, 2)])
def test_only_whole_cards_of_zero_or_more(card):
    with pytest.raises(ValueError, match="whole cards of 0 or more"):
        check("24", [card])


def test_whatever_the_solver_lists_passes():
    passed = 0
    for generator, cards, rules in random_games(600, [2, 3, 4, 4, 5]):
        if all(card >= 0 and card.denominator == 1 for card in cards):
            target = generator.choice(targets(cards, -30, 30, rules=rules) or [24])
            for way in solutions(cards, target, rules=rules):
                for text in str(way), way.pretty(), way._repr_latex_():
                    verdict = check(text, cards, target, rules=rules)
                    assert verdict and verdict.expression == way, text
                passed += 1
    assert passed > 500


def test_random_text_never_raises_and_is_read_as_python_reads_it():
    generator, read = random.Random(4), 0
    pieces = [*"12341234+-*/()+-*/() ", *".=x²!^[]{}$`\\K×无", r"\frac", "Answer:"]
    for _ in range(100_000):
        text = "".join(generator.choices(pieces[: generator.choice([21, 99])], k=generator.randint(1, 9)))
        verdict = check(text, "1234")
        if verdict.expression:
            assert evaluate(str(verdict.expression)) == verdict.value
            if re.fullmatch(r"[-+\d(][-+*/()\d ]*", text) and not re.search(r"[\d)] *\(|\) *\d", text):
                assert evaluate(text) == verdict.value, text
                read += 1
    assert read > 2000

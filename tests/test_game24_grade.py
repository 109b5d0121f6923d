"""The verdict on a model's long reply."""

import itertools
import json
import pickle
import random
from types import SimpleNamespace

import numpy as np
import pytest

from cardtable.game24 import TV_COUNTDOWN, check, extract, grade, solutions
from support import DATA, read_lines
from workloads import DECK_HANDS

RIGHT, WRONG, CARDS = "(13-9)*(10-4)", "13+9+4-10", [4, 9, 10, 13]
STEPS = "13-9=4\n10-4=6\n4*6=24"


@pytest.mark.parametrize("case", [*map(json.loads, read_lines(DATA / "graded_replies.jsonl"))])
def test_sample_replies(case):
    assert bool(grade(case["reply"], case["cards"], case["target"])) == case["right"]


MARKED = [
    "<answer>{}</answer>",
    "<answer>{}",
    "<answer>\n```python\n{}\n```\n</answer>",
    "<answer>The formula is {}, which uses each number once.</answer>",
    "<answer>So we get $\\boxed{{{}}}$.</answer>",
    "<answer>{}</answer> I used <answer></answer> and <answer> and </answer> tags.",
    "<think>Answer: 1+1</think>Answer: {}\n\nThe answer is correct.",
    "Try 1+1.</think>\n\\boxed{{{}}}<|im_end|>",
    "<answer>{}</answer><think>or 13+9+10+4?</think>",
    "**Final Answer**\n\n\\[\n{}\n\\]\n\nBye.",
    "Solution: {}\nResult: 24",
    "The answer is {}.\n\n\\boxed{{24}}",
    '{{"answer": "{}", "explanation": "Subtract 9 from 13, and multiply."}}',
    "答案：{}。",
    "所以答案是 {}，用到了每个数。",
    "\\boxed{{{0}}} \\boxed{{{0}}}",
    "\\boxed{{13+9+10+4}}\\boxed{{{}}}",
    "<answer>\\boxed{{{0}}} \\boxed{{{0}}}</answer>",
    "Answer: \\boxed{{{0}}} \\boxed{{{0}}}",
    "\\boxed{{{}}} \\boxed{{24}}",
    "$\\boxed{{{}}}$ $\\boxed{{24}}$",
    "\\boxed{{24}}\\boxed{{{}}}",
    "Answer: {} \\boxed{{24}}",
    "<answer>{}\n\\boxed{{24}}</answer>",
    "So {0} \\boxed{{{0}}}",
    "<answer>{0} \\boxed{{{0}}}</answer>",
]
UNMARKED = [
    "Thus **{}** works, and no number is used twice.",
    "Let me double check {}. Subtract 9 from 13 first.",
    "Options:\n- {}",
    "No solution? Wait, here is one: \\({}\\).",
    "{}\n\nIt cannot be made without multiplying.",
    "{}\n\nCheck: 13 - 9 = 4, 10 - 4 ≈ 6.1, 4 × 6.1 = 24",
    "👉 {} 🎉",
]


@pytest.mark.parametrize("factor", ["2", "(1+1)", r"\frac{1}{2}", "100-2", r"\boxed{2}\times"])
def test_a_factor_before_a_box_counts(factor):
    assert not grade(rf"<answer>{factor}\boxed{{{RIGHT}}}</answer>", CARDS)
    assert grade(r"(13-9)\boxed{10-4}=24", CARDS)


@pytest.mark.parametrize("reply", MARKED + UNMARKED)
def test_the_answer_is_found_whatever_it_comes_to(reply):
    for marked in [False, True][: 1 + (reply in MARKED)]:
        verdicts = [grade(reply.format(formula), CARDS, marked=marked) for formula in (RIGHT, WRONG)]
        assert [verdict.reason for verdict in verdicts] == ["ok", "value"] and RIGHT in verdicts[0].answer
    assert reply in MARKED or grade(reply.format(RIGHT), CARDS, marked=True).message.startswith(
        "The reply has no answer in a tag"
    )


@pytest.mark.parametrize(
    ("reply", "reason"),
    [
        (STEPS, "ok"),
        (f"Answer: {STEPS}", "ok"),
        (f"<answer>{STEPS}</answer>", "ok"),
        (f"<answer>{STEPS}, so {RIGHT} = 24</answer>", "ok"),
        (f"<answer>{RIGHT} = 24, which is 4 × 6</answer>", "ok"),
        ("13-9=4\n13+9=22 (too big)\n10-4=6\n4*6=\\boxed{24}", "cards"),
        ("13+9=22 (too big)\n13-9=4\n10-4=6\n4*6=\\boxed{24}", "ok"),
        ("13-9=4, 10-4=6, 再乘4等于24", "ok"),
        (f"So 4×6 = {RIGHT} = 24.", "ok"),
        (f"{STEPS}\n24+1=25", "cards"),
        (f"{RIGHT}=24，再加1=25", "cards"),
        (f"<answer>{RIGHT}</answer><answer>12+12=24</answer>", "cards"),
        (f"<answer>{RIGHT}</answer> Answer: 25", "cards"),
        (f"<answer>{RIGHT} = 24, since 4*6 = 25</answer>", "value"),
        (f"\\boxed{{{RIGHT}}} = 25", "value"),
        (f"<answer>{RIGHT}</answer><answer>I give up</answer>", "syntax"),
        (f"<think>{RIGHT} = 24, so <answer>{RIGHT}</answer>", "unfinished"),
        (f"<answer>{RIGHT}</answer> no</think>", "empty"),
        (f"<answer>{RIGHT} or (10-4)*(13-9)</answer>", "ok"),
        (f"<answer>{RIGHT} or 12+12</answer>", "syntax"),
        (f"<answer>{RIGHT} or 12+12=24</answer>", "syntax"),
        (f"<answer>{RIGHT} or 13+10+1</answer>", "syntax"),
        (f"<answer>{RIGHT} or 13+9=22, 22+4=26, 26-10=16</answer>", "syntax"),
        (f"<answer>{RIGHT}, which is 25</answer>", "syntax"),
        (f"<answer>{RIGHT} = twenty-five</answer>", "syntax"),
        (f"<answer>{RIGHT}{' ' * 200}squared</answer>", "syntax"),
        (f"<answer>{RIGHT}, = 25</answer>", "value"),
        (f"<answer>{RIGHT}</answer> Let me check again. <answer>13+9+2</answer>", "cards"),
        (f"<answer>{RIGHT}</answer> because <answer>5*5=24</answer>", "cards"),
        (f"<answer>{RIGHT}</answer><answer>10+10+4</answer>", "cards"),
        (f"<answer>{RIGHT}</answer><answer>13+10-9=14</answer>", "cards"),
        (f"<answer>{RIGHT} = 24 since 1+1=" + "(\\color}" * 50_000 + "2</answer>", "too_long"),
        (f"<answer>{RIGHT} = 24 since 1+1=" + "9" * 500_000 + "</answer>", "too_long"),
        (f"<answer>通过{RIGHT}得到24</answer>", "ok"),
        (f"I must use <think> and <answer> tags.\n<answer>{RIGHT}</answer>", "ok"),
        (f"Answer: {RIGHT} = 24 (double-checked)", "ok"),
        (f"Answer: {RIGHT} = 24, not 25", "ok"),
        (f"Answer: {RIGHT} = 24 - all four numbers used", "ok"),
        (f"Answer: {RIGHT} — each number once", "ok"),
        (f"Answer: {RIGHT}\n\nI hope this answer is helpful, 10/10!", "ok"),
        (f"{RIGHT} = 24\nWe cannot reuse a number to make 24.", "ok"),
        (f"答案：{RIGHT}=24\n每个数字不能重复使用，结果等于24。", "ok"),
        ("First: 13-9=4\nSecond: 10-4=6\nThird: 4*6=24", "ok"),
        ("13-9=4，10-4=6，四六二十四", "ok"),
        ("（13一9）X（10一4）=24", "ok"),
        (json.dumps({"answer": RIGHT.replace("*", "×")}), "ok"),
        (json.dumps({"answer": RIGHT.replace("*", r" \times ")}), "ok"),
        (f"Answer: \\boxed{{{WRONG}}} or \\boxed{{{RIGHT}}}", "syntax"),
        ("", "empty"),
        (None, "empty"),
        ("I could not finish.", "empty"),
        (f"<think>Hm.</reasoning>Answer: {RIGHT}", "unfinished"),
        (f"<think> tags: \\boxed{{{RIGHT}}}", "unfinished"),
        (f"[THINK1]Answer: {RIGHT}", "unfinished"),
        (f"<|channel>thought\nAnswer: {RIGHT}", "unfinished"),
        (f"<|channel>thought\n{WRONG}<channel|>{RIGHT}", "ok"),
        (f"Answer: {RIGHT}\r+ 1", "cards"),
        (f"Answer: {RIGHT}\n+1 {'中' * 400}", "syntax"),
        (f"\\boxed{{{RIGHT}}}\nScratch that: {WRONG}", "value"),
        (f"Answer: {RIGHT}\nThere is no 5 here. {WRONG} = 16", "ok"),
        (f"Answer: {RIGHT}\nNo it is {WRONG}", "value"),
        (f"\\boxed{{{RIGHT}}}\n13*10=130, 9*4+13*4=88, 130-88=42, 42-18=24", "ok"),
        (f"\\boxed{{{RIGHT}}}\nSome hands have no solution.", "ok"),
        (f"\\boxed{{\\texttt{{{RIGHT}}}}}", "ok"),
        (f"The answer is {RIGHT} - it uses each card once.", "ok"),
        ("4*6=24, 13-9=4, 10-4=6", "ok"),
        ("13+9=22+10=32-4=28", "value"),
        ("I got as far as 22.", "syntax"),
        (f"I use <think></think> tags.\nAnswer: {RIGHT}", "ok"),
        (f"<think>Hm.</think> and <answer>{RIGHT}</answer>", "ok"),
        (f"<think>I must use <think> </think> tags. Answer: {RIGHT}", "unfinished"),
        (f"<think><thought>Hm.</thought> Answer: {RIGHT}", "unfinished"),
        (f"<think><think>Hm.</think>Answer: {RIGHT}", "ok"),
        (
            f"<|begin_of_thought|>{WRONG}<|end_of_thought|><|begin_of_solution|>{RIGHT}<|end_of_solution|>",
            "ok",
        ),
        (f"<|channel|>analysis<|message|>{WRONG}<|end|><|channel|>final<|message|>{RIGHT}<|return|>", "ok"),
        (f"<solution>Not {WRONG}. That leads us towards \\boxed{{{RIGHT}}}</solution>", "ok"),
        (f"Answer: {RIGHT}\n- 13-9=4\n- uses 4 cards", "ok"),
        (f"Answer: {RIGHT}\n- 1", "cards"),
        ("Answer: (13-9) *\n(10-4)", "ok"),
        (f"\\boxed{{{WRONG}}}\nNo number is used twice in {RIGHT}", "value"),
        (f"\\boxed{{{WRONG}}}\nNo, take {RIGHT}", "ok"),
        (f"\\boxed{{{WRONG}}}\n不对，用{RIGHT}", "ok"),
        (f"\\boxed{{{WRONG}}}\nTake {RIGHT} = 24", "ok"),
        (f"\\boxed{{{RIGHT}}}\nThere is no solution.", "solvable"),
        (f"2*[[{RIGHT}]]", "syntax"),
    ],
    ids=lambda text: text and text[:80],
)
def test_working_checks_and_thinking(reply, reason):
    assert grade(reply, CARDS).reason == reason


@pytest.mark.parametrize("link", [" = 24 since ", " = 24 because ", " or ", " = 24\n", " = 24，也就是"])
@pytest.mark.parametrize("other", [WRONG, "13+9+2", "13+9+4-10+8"])
def test_two_guesses_in_one_mark_never_both_count(link, other):
    replies = [
        f"<answer>{first}{link}{second}</answer>" for first, second in [(RIGHT, other), (other, RIGHT)]
    ]
    # A shorter formula can never be right, and `extract` may take it for an explanation.
    assert other == "13+9+2" or not all(check(extract(reply), CARDS) for reply in replies)
    assert not all(grade(reply, CARDS) for reply in replies)
    assert other != WRONG or [grade(reply, CARDS).reason for reply in replies] == ["syntax"] * 2


def test_an_answer_need_not_use_every_card_where_the_rules_say_so():
    def reason(reply):
        return grade(reply, [25, 4, 3, 7, 9], 103, rules=TV_COUNTDOWN).reason

    assert reason("7+9=16 is no use. 25*4=100, 100+3=103") == reason("25*4+3, where 25*4=100") == "ok"
    assert reason("<answer>25*4+3 or 25*4+7</answer>") == "syntax" and reason("25*4+3. No: 25*4+7") == "value"


CLAIMS = [
    "It is impossible to make 24 with 1, 1, 1, 1.",
    "24 cannot be made from these numbers.",
    "There is no way to reach 24 using only basic arithmetic operations.",
    "No combination of addition, subtraction, multiplication and division gives 24.",
    "I tried many ways, but this puzzle has no solution.",
    "这4个数字无法得到24。",
    "只用加减乘除不能算出24点",
    "没有解决方案",
    "Even with fractions, there is no solution.",
    "There is no valid expression.",
    "These numbers cannot be combined to make 24.",
    "凑不成24",
    "No solution. This is one of the hard hands.",
    "No solution. Or rather, none at all.",
    "There is no doubt: no solution.",
    "No solution. With other cards there is a solution.",
    "这组牌无解，请换一组或重新发牌。",
    "24 is not possible with the given constraints.",
    "24 cannot be made using +, -, * or /",
    "No expression that uses 1, 1, 1 and 1 equals 24",
    "I can't find anything, so there is **no solution**.",
    "The puzzle doesn't have a solution, because the numbers are too small.",
    "这四个数怎么算都算不出来",
    "无法用这4个数通过加减乘除得到24。",
]
QUALIFIED = [
    "It is impossible to make 24 without fractions.",
    "There is no other way to make 24.",
    "We cannot make 6 here.",
    "24 cannot be made with addition.",
    "Is it impossible to make 24?",
    "It is not impossible to make 24.",
    "That does not make 24.",
    "不用分数无法得到24。",
    "这道题不是无解",
    "I can't solve this.",
    "I could not make sense of the question",
    "It is false that there is no solution.",
    "It cannot be denied that these make 24",
    "No such luck",
    "不能确定能否得到24",
    "不可能无解",
    "我算不出来",
    "No solution?",
    "Maybe there is no solution.",
    "I doubt that it is unsolvable.",
    "Either a formula or no solution",
    "No solution is what a lazy person would say.",
    "There is no solution, but I may have missed one.",
    "There is no solution. Actually, there is one.",
    "No solution. Or is there?",
    "6 cannot be made.",
    "可能无解",
    "有解/无解",
    "solvable, no solution",
    "I don't believe, honestly, there is no solution",
    "No solution. Actually a solution can be found.",
    "Assume there is no solution.",
    "估计无解",
    "无解，才怪",
    "无解。不对，有解。",
]


@pytest.mark.parametrize("sentence", CLAIMS + QUALIFIED)
def test_a_sentence_claims_no_solution_unless_it_is_qualified(sentence):
    expected = ["ok", "solvable"] if sentence in CLAIMS else ["syntax"] * 2
    for reply in sentence, f"Hmm.\n{sentence}", f"<answer>{sentence}</answer>":
        reasons = [grade(reply, cards).reason for cards in ("1111", "1 1 1 8")]
        assert reasons == expected or (reasons == ["empty"] * 2 and sentence in QUALIFIED)
    assert check(sentence, "1111").reason == expected[0]
    assert bool(grade(f"(1+1+1)*8\n{sentence}", "1118")) == (sentence in QUALIFIED)


def test_the_short_forms_of_a_claim():
    phrases = "none|impossible|not possible|unsolvable|not solvable|not found|Not fond|cannot be solved|"
    phrases += (
        "can't be solved|cannot be done|can't be done|无解|無解|没有解|沒有解|没解|没有答案|无答案|不可能|"
    )
    phrases += "算不出|算不出来|做不出来|无法计算"
    kinds = itertools.product(
        ["", "valid ", "possible "],
        ["solution", "solutions", "answer"],
        ["", " exists", " found", " is possible"],
    )
    claims = [*phrases.split("|"), *("no " + "".join(kind) for kind in kinds)]
    typed = [
        opening + claim + end
        for claim in claims
        for opening in ("", "There is ", "it's ", "此题")
        for end in ("", ".", "!")
    ]
    assert [each for each in typed if not check(each, "1111")] == []


def test_a_claim_may_name_the_closest_miss():
    assert grade("There is no solution: the closest is (1+1)*(1+1) = 4.", "1111")
    assert grade("There is no solution.\nThe best you can do is 1+1+1+1 = 4.", "1111")
    assert grade("Answer: no solution, as the most is 1+1+1+1 = 4", "1111")


BEFORE = """half of |twice |the square root of |negative |two times |one more than |a third of |5% of |sqrt|
√|-|2|2 *\n|1/|log |\\log |\\pi |~|not |double: |\\(5+5\\)*|$2$*|`2`*|(2)|x + |根号|负|二乘|2倍的|-\\,|
\\frac12|.5*|bitwise-inverted |add 1 to |subtract one from |1 less than the value of |a fifth of the |
anything but """
AFTER = """ squared| cubed| mod 5| % 5| factorial|!|²|^2|**2| + 1| plus one| minus one| over 2| halved|
, doubled| (squared)| to the power of 2|, then add 1|. Then multiply it by 2|\n+ 1| times pi|\\pi| \\bmod 5|
 \\pm 1|±1| & 1| @ 2| << 1|<sup>2</sup>|的平方|的一半|的两倍|再加1|，再加一|乘二|一1|%|°|e1|.5|_2| 2|: 2|
 \\text{ squared}| and a half| reversed|★2| to the fourth| by 2| from 30|和1的差|, minus fifteen| (left + 1)|
 is wrong| does not work|是错的| and one"""
FORMS = ["<answer>{}</answer>", "\\boxed{{{}}}", "Answer: {}", "答案：{}"]


def variants(text):
    return [each for each in text.replace("|\n", "|").split("|") if each]


def test_nothing_that_changes_a_formula_is_trimmed_off_it():
    generator, passed = random.Random(26), []
    ways = [(hand, way) for hand in DECK_HANDS[::7] for way in solutions(hand)[:1]]
    for _ in range(20_000):
        (hand, way), form = generator.choice(ways), generator.choice(FORMS)
        before, after = generator.choice(variants(BEFORE)), generator.choice(variants(AFTER))
        before, after = generator.choice([(before, ""), ("", after), (before, after)])
        formula = generator.choice([f"({way})", f"({way.pretty()})", f"\\boxed{{({way})}}"])
        reply = form.format(f"{before}{formula}{after}")
        is_in_mark = "\n" not in before + after or form[0] in "<\\" or after.startswith("\n+")
        if is_in_mark and (grade(reply, hand) or grade(reply, hand, marked=True)):
            passed.append(reply)
        if is_in_mark and "boxed" not in formula and check(extract(reply), hand):
            passed.append(f"extract: {reply}")
    assert sorted(passed, key=len)[:25] == [], sorted(passed, key=len)[:25]


@pytest.mark.parametrize(
    "reply", ["\\boxed{{{}}} + 1", "half of $\\boxed{{{}}}$", "\\boxed{{{}}}^2", "So {} squared."]
)
def test_what_touches_a_box_or_an_unmarked_formula_counts_too(reply):
    assert not grade(reply.format(RIGHT), CARDS) and not check(extract(reply.format(RIGHT)), CARDS)


@pytest.mark.parametrize("case", [*map(json.loads, read_lines(DATA / "verdicts.jsonl"))])
def test_sample_verdicts(case):
    call, *marked = case["call"].split()
    options = {"marked": True} if marked else {}
    verdict = {"check": check, "grade": grade}[call](case["text"], case["cards"], case["target"], **options)
    assert verdict.reason == case["reason"] or (case["reason"] == "not ok" and not verdict)


def test_a_chat_is_judged_by_the_assistants_last_message():
    said = {"role": "assistant", "content": RIGHT, "reasoning_content": WRONG}
    parts = [{"type": "text", "text": RIGHT}, {"type": "thinking", "thinking": WRONG}]
    asked = {"role": "user", "content": WRONG}
    for chat in said, [asked, said, asked], [{"content": parts}], SimpleNamespace(**said), np.array([said]):
        assert grade(chat, CARDS) and extract(chat) == RIGHT
    assert grade([said, {"role": "assistant", "content": None}], CARDS).reason == "empty"
    with pytest.raises(ValueError, match="no message from the assistant"):
        grade([asked], CARDS)
    with pytest.raises(TypeError, match="must be text"):
        grade([RIGHT], CARDS)


@pytest.mark.parametrize(
    "reply",
    [
        'Answer: "{} = 24"',
        "**{} = 24**",
        "**{}** = **24**",
        "答案：“{} = 24”",
        "`{}` = `24`",
        "\\boxed{{{}}} = \\boxed{{24}}",
        "$${} = 24$$",
    ],
)
def test_the_answer_holds_no_decoration(reply):
    assert grade(reply.format(RIGHT), CARDS).answer == extract(reply.format(RIGHT)) == f"{RIGHT} = 24"


def test_the_verdict_keeps_the_text_that_was_judged():
    verdict = grade(f"First 1+1.\nSo {RIGHT} = 24. Done", CARDS)
    assert verdict.answer == pickle.loads(pickle.dumps(verdict)).answer == f"{RIGHT} = 24"
    assert check("4*6", [4, 6]).answer == "4*6" and check(None, [4, 6]).answer == ""


@pytest.mark.slow
@pytest.mark.parametrize(
    "piece",
    [
        "1+",
        "(",
        "1=1,",
        "=\n",
        "1+1\n",
        "\\boxed{",
        "\\boxed{24}\n",
        "<answer>",
        "<answer></answer>",
        "Answer: 24\n",
        "answer: ",
        "</think><think>",
        "not ",
        "(left ",
        "一",
        "+\n",
        "Answer:\r",
        "none.or.",
    ],
)
def test_grade_ends_on_many_repeats(piece):
    assert not grade(piece * 200_000, CARDS)
    assert grade(f"{piece * 200_000}</think>\n\nSo {RIGHT}.", CARDS)


def test_no_real_reply_that_is_right_is_lost(outside):
    for name, target in ("model_replies.jsonl.gz", None), ("prose_replies.jsonl.gz", "target"):
        rows = [json.loads(line) for line in read_lines(outside / name)]
        for row in rows:
            verdict = grade(row["reply"], row["cards"], row.get(target, 24))
            # One reply has a right formula and says that it comes to 48.
            assert bool(verdict) == (row["right"] and not verdict.answer.endswith("= 48")), row

"""The final answer in a model's reply."""

import json

import pytest

from cardtable.game24 import check, extract
from support import DATA, read_lines

RIGHT, WRONG = "(1+2+3)*4", "1+2+3+4"
REPLIES = [
    "So we get {}.",
    "So we get {} = 24, which uses every card once.\nI hope that helps!",
    "- first try: 2*3\n- {}",
    "Answer: {} = 24, since 6*4 = 24.",
    "3. {} = 24 ✓ (all four used)",
    "Thus **{}** works (and so do others).",
    "The result (namely {}) is it.",
    "\\[\n{} = \\boxed{{24}}\n\\]\nDone.",
    "所以算式是{}，正好等于24。",
    "Final answer:\n'''\n{}\n'''",
    "<answer>{}",
    "<answer>\nThe formula is {} = 24.\n</answer></s>",
    "\\boxed{{{}<|eot_id|><|endoftext|>",
    "Answer: {}<｜end▁of▁sentence｜>",
    "\\boxed{{{}}}\nThe answer is: 24",
    "{}\n\nThe final answer is:",
]
GUESSES = [
    "{} or {}",
    "{} = 24\n{} = 24",
    "\\boxed{{{}, {}}}",
    "\\boxed{{{}}} or \\boxed{{{}}}",
    "Answer: {}\nAnswer: {}",
]


def judged(reply):
    return check(extract(reply), "1234")


@pytest.mark.parametrize("case", [*map(json.loads, read_lines(DATA / "replies.jsonl"))])
def test_sample_replies(case):
    assert check(extract(case["reply"]), case["cards"], case["target"]).reason == case["reason"]


@pytest.mark.parametrize("reply", REPLIES)
def test_the_formula_is_found_whatever_it_comes_to(reply):
    assert (judged(reply.format(RIGHT)).reason, judged(reply.format(WRONG)).reason) == ("ok", "value")


@pytest.mark.parametrize("reply", GUESSES)
def test_several_guesses_earn_what_the_last_earns(reply):
    assert judged(reply.format(WRONG, RIGHT)) and not judged(reply.format(RIGHT, WRONG))


@pytest.mark.parametrize(
    "reply",
    [
        "So it is (1+2+3)*4 +",
        "So it is ((1+2+3)*4.",
        "So it is (1+2+3)*4).",
        "So it is sqrt(4)*1*2*3",
        "So it is (1+2+3)*4² then",
        "So (1+2+3)*4 ≠ 24",
        "I tried (1+2+3)*4 = 24.\nBut no: there is a slip, no solution.",
    ],
)
def test_a_broken_or_withdrawn_formula_is_not_mended(reply):
    assert not judged(reply)


def test_unmarked_working_is_kept_whole_and_a_check_is_passed_over():
    assert judged("Let me see.\n1-3=-2 (left: -2 2 4)\n2*4=8 (left: -2 8)\nNo.\n1+2=3\n3+3=6\n6*4=24\nDone")
    assert judged(f"{RIGHT} = 24\n\nCheck: 1+2+3 = 6, 6*4 = 24")


@pytest.mark.parametrize("case", [*map(json.loads, read_lines(DATA / "graded_replies.jsonl"))])
def test_extract_finds_what_grade_finds(case):
    assert bool(check(extract(case["reply"]), case["cards"], case["target"])) == case["right"]


def test_marked_working_is_kept_whole():
    steps = "1+2=3\n3+3=6\n6*4=24"
    assert extract(f"<answer>{steps}</answer>") == extract(f"Answer:\n{steps}\nBye") == steps


@pytest.mark.slow
@pytest.mark.parametrize(
    "piece", ["1+", "(", "1=1,", "=\n", "<|a|>", "step ", "- 1+1, ", "xK", "1/1 ", "除", "** "]
)
def test_extract_ends_on_a_million_pieces_of_formulas(piece):
    for form in "{}\nSo 4*6.", "\\boxed{{4*6}}\nSo {}":
        assert extract(form.format(piece * 1_000_000)) == "4*6"


def test_replies_that_end_in_prose(outside):
    replies = [json.loads(line) for line in read_lines(outside / "prose_replies.jsonl.gz")]
    passed = [
        reply["right"] for reply in replies if check(extract(reply["reply"]), reply["cards"], reply["target"])
    ]
    assert all(passed) and len(passed) >= 0.95 * sum(reply["right"] for reply in replies)


@pytest.mark.parametrize(
    ("reply", "answer"),
    [
        ("<answer>1</answer> \\boxed{2} <ANSWER>\n3\n</ANSWER>\nAnswer: 4", "4"),
        ("<answer>1</answer> and <answer>unfinished", "1"),
        ("Answer: 4\n\\boxed{1} or \\boxed{\\frac{8}{3}} or \\boxed{cut off", "\\frac{8}{3}"),
        ("\\boxed{1+1}\nAnswer: 2*3", "2*3"),
        ("Answer: 1\nAnswer: 2\nI hope this answer is useful.", "2"),
        ("**Final answer**: 2\nBye", "2"),
        ("**Answer:** 2*3\nBye", "2*3"),
        ("**Answer: 2*3**\nBye", "2*3"),
        ("So the answer is:\r\n\r\n```python\r\n2*3\r\n```\r\nBye", "2*3"),
        ("### 答案：\n$$\n2×3\n$$\n再见", "2×3"),
        ("Steps:\n1+1\n```\n2*3\n```\n\n", "2*3"),
        ("\\[\n2*3\n\\]", "2*3"),
        ("1+1\nAnswer:", "1+1"),
        ("答：2*3\n请回答：再来一题吗？", "2*3"),
        ("【答案】2*3\n再见", "2*3"),
        ("【答案：2*3】", "2*3"),
        ("### Final Answer\n2*3\nBye", "2*3"),
        ("***Answer:***\u200b\n```c++\n2*3", "2*3"),
        ("_Answer\xa0:_\n\\[\n\\begin{array}{l}\n2*3", "2*3"),
        ("$$\\text{Answer: } 2*3$$", "2*3"),
        ("* As 2**3 is banned, **Answer:** 2*3", "2*3"),
        ("", ""),
    ],
)
def test_extract(reply, answer):
    assert extract(reply) == answer


@pytest.mark.parametrize(
    "piece",
    [
        "\\boxed{",
        "<answer>",
        "</answer>",
        "answer ",
        ":",
        "*:",
        " :",
        "\n",
        "```\n",
        "{",
        "\\boxed ",
        "】",
        " *",
    ],
)
def test_extract_ends_on_a_million_repeats(piece):
    assert extract(f"<x>Answer: 4*6\n{piece * 1_000_000}") == "4*6"


def test_recorded_replies_of_a_language_model(outside):
    replies = [json.loads(line) for line in read_lines(outside / "model_replies.jsonl.gz")]
    assert len(replies) == 2000
    lost = [
        reply for reply in replies if bool(check(extract(reply["reply"]), reply["cards"])) != reply["right"]
    ]
    # This one has a right formula, and says that it comes to 48.
    assert [reply["reply"][-4:] for reply in lost] == ["= 48"]


def test_a_missing_reply_is_an_empty_one():
    assert extract(None) == extract(float("nan")) == ""


def test_the_answer_has_no_space_around_it():
    found = extract(" 5a = 8 \\]\n</answ>\n\\[ =[7 +8-5vvv\\]\n = 8 \\]\n")
    assert found == found.strip() and "7 +8-5" in found

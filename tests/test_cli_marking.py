"""`check --file`: which column holds the answers, and how they are marked."""

import csv
import io
import json
import shlex

import pytest

from command import records, run


@pytest.mark.parametrize(
    "questions", ["4 6 1,3 8 1", "Q1,Q2", "1,2", '"4,6,1","3,8,1"', "第1题（4 6 1）,第2题（3 8 1）"]
)
def test_a_column_for_each_question_is_refused_with_the_way_to_mark_it(questions):
    sheet = f"姓名,{questions}\n张三,4*6*1,3*8*1\n李四,4+6+1,\n".encode()
    code, _, [complaint] = run("check", "--file", "-", stdin=sheet)
    assert code == 2 and "a column for each question" in complaint
    command = complaint.partition("these: cardtable ")[2].replace("2 4 4 8", "4 6 1").replace("FILE", "-")
    assert [row["ok"] for row in records(*shlex.split(command), stdin=sheet)] == [True, False]
    assert run(*shlex.split(command), stdin=sheet)[1][0] == "张三 | 4 6 1: Right."


@pytest.mark.parametrize("options", [(), ("--answer-column", "answer")])
def test_a_line_shows_every_other_column_but_those_of_formulas(options):
    sheet = "model,class,cards,key,answer\nMixtral-8x7B,3+1班,4 6,4*6,4+6\n".encode()
    _, lines, _ = run("check", "--file", "-", *options, stdin=sheet)
    assert lines == ["Mixtral-8x7B | 3+1班 | 4 6: That comes to 10, not 24."]


def test_a_questions_number_in_place_of_its_cards_is_not_held_against_the_pupil():
    sheet = "姓名,题目,答案\n钱,4 6,4×6\n孙,3 8,3×8\n赵,3,4×6\n".encode()
    code, _, [_, complaint, totals] = run("check", "--file", "-", stdin=sheet)
    assert code == 2 and "question's number" in complaint and "2 right, 0 wrong, 1 not read" in totals
    assert records("check", "--file", "-", "--ragged", stdin=sheet)[2]["reason"] == "cards"


def test_the_key_is_not_marked_in_place_of_pupils_who_wrote_no_formula():
    sheet = "姓名,题目,参考答案,学生写的\n甲,4 6 1,4*6*1,不会\n乙,4 6 1,4*6*1,24\n".encode()
    code, lines, [complaint] = run("check", "--file", "-", stdin=sheet)
    assert (code, lines) == (2, []) and "'参考答案' or '学生写的'" in complaint


def test_a_bad_hand_before_an_answer_is_named():
    assert "'S' is no card" in run("check", "--file", "-", stdin=b"3 3 8 S: 8/(3-8/3)\n")[2][0]


def test_columns_of_one_name_are_told_apart_by_number():
    sheet = "姓名,题目,答案,姓名,题目,答案\n钱,4 6 1,4×6×1,孙,3 8 1,3×8×1\n".encode()
    assert "'题目' (2) or '题目' (5)" in run("check", "--file", "-", stdin=sheet)[2][0]


def test_a_bots_answers_by_hand_are_each_judged():
    stored = b'{"4 6": ["4*6", "4+6"], "1 1": []}'
    assert [row["ok"] for row in records("check", "--file", "-", stdin=stored)] == [True, False, True]


CLASS = '姓名,题目,答案\n张三,2 4 4 8,"8-4=4\n2+4=6\n4×6=24"\n'
CLASS += "=李四,3 3 8 8,8/3\n王五,1 4 4 7,-4+7*4*1\n赵六,2 4 4 8,\n钱七,2 4 Z,1\n"


def test_a_class_is_marked_into_a_sheet_that_reads_back():
    code, lines, notes = run("check", "--file", "-", "--csv", "--lang", "zh", stdin=CLASS.encode("gb18030"))
    text = "\n".join(lines)
    rows = list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"))))
    assert text.startswith("\ufeff姓名,cards,target,answer,") and code == 2
    assert [(row["姓名"], row["answer"][:9], row["reason"]) for row in rows] == [
        ("张三", "8-4=4\n2+4", "ok"),
        ("'=李四", "'8/3", "cards"),
        ("王五", "'-4+7*4*1", "ok"),
        ("赵六", "", "empty"),
        ("钱七", "1", ""),
    ]
    assert "'Z' 不是牌" in rows[4]["error"] and notes[2].startswith("cardtable: 第 8 行：")
    assert notes[0].startswith("cardtable: 按 gb18030") and notes[1::2] == [
        "cardtable: 牌取自 '题目'；答案取自 '答案'；没有用到 '姓名'",
        "cardtable: 对 2 题，错 1 题，1 题未作答，1 行数据有误",
    ]
    again = records("check", "--file", "-", stdin=text.encode())
    assert [(row["姓名"], row["ok"]) for row in again] == [
        ("张三", True),
        ("=李四", False),
        ("王五", True),
        ("赵六", False),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "4*6\n4+6=10, 10=24\n",
        "answer\n4*6\n4+6\n",
        "name,answer\nAnn,4*6\nBo,4+6=10, 10=24\n",
        '{"reply": "4*6"}\n{"reply": "4+6"}',
        "Ann,4*6\nBo,4+6\n",
        '答案\n4*6\n"4+6=10\n10=24"\n',
    ],
)
def test_answers_alone_are_judged_against_the_cards_given(text):
    code, lines, notes = run("check", "--file", "-", 4, 6, stdin=text.encode())
    assert (code, len(lines), notes[-1]) == (1, 2, "cardtable: 1 right, 1 wrong") and lines[0].endswith(
        "4 6: Right."
    )


def test_a_first_answer_of_no_solution_is_no_header():
    marks = records("check", "--file", "-", 4, 6, stdin=b"No solution\n4*6\n")
    assert [row["ok"] for row in marks] == [False, True]


def test_a_wrong_answer_cannot_set_its_own_target():
    code, lines, notes = run("check", "--file", "-", stdin=b"4 6: 4*6 = 24\n4 6: 4+6 = 10\n")
    assert (code, lines) == (2, ["4 6: Right."]) and "pass --target" in notes[0]


def test_a_long_reply_in_one_cell_is_read_whole_and_its_answer_extracted():
    reply = "<think>" + 'hmm, ""1+1""\n' * 30_000 + "</think>\n<answer>40+19-7</answer>"
    text = "nums,target,completion\n" + f'"[7, 19, 40]",52,"{reply}"\n' * 2 + '"[1, 2]",3,\n'
    code, lines, _ = run("check", "--file", "-", "--extract", stdin=text.encode())
    assert (code, lines) == (1, ["7 19 40: Right.", "7 19 40: Right.", "1 2: The reply gives no answer."])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"nums": [4, 6], "answer": "4*6", "reply": "I give up"}', "'answer' or 'reply'"),
        ('{"cards": [4, 6], "reference": "4*6", "generated_text": "4+6"}', "'reference' or 'generated_text'"),
        ("姓名,题目,列式,答案\n张明,4 6,4×6,24", "'答案' or '列式'"),
        ("题目,列式,答案\n4 6,4×6,24.0\n1 1,,无解", "'答案' or '列式'"),
        ("题目,参考答案,写的\n4 6,4*6,４加６", "'参考答案' or '写的'"),
        ("题目,答案,学生列式\n4 6,4*6,4＋6", "'答案' or '学生列式'"),
        ("cards,solution,student input\n4 6,4*6,4x6", "'solution' or 'student input'"),
        ("cards,answer,model_output\n4 6,4*6,\\frac{4}{6}", "'answer' or 'model_output'"),
        (
            '{"rows": [{"role": "pupil", "cards": "4 6", "answer": "4*6", "reply": "4+6"}]}',
            "'answer' or 'reply'",
        ),
        ("题目,答案,写的,参考解法\n4 6,4×6,4+6,6×4", "'答案' or '写的':"),
        ("cards,solution,reasoning\n4 6,4*6,4+6 is too small", "'solution' or 'reasoning'"),
        ("姓名,答案\n张明,4×6", "end the command with them"),
        ("cards,answer,pupil answer\n4 6,4*6,4+6", "--answer-column"),
        ('{"nums": [4, 6], "ground_truth": 10, "reply": "4+6"}', "--target-column 'ground_truth'"),
        ("姓名,桌,答案\n张明,3,4*6\n李华,2,4*6", "end the command with them"),
    ],
)
def test_marking_that_could_take_the_wrong_column_is_refused(text, message):
    code, lines, complaints = run("check", "--file", "-", stdin=text.encode())
    assert (code, lines) == (2, []) and message in complaints[-1]


@pytest.mark.parametrize(
    "sheet",
    [
        "cards,solution,answer\n4 6,4+6,4*6",
        "created,cards,solution\n2024-01-01T10:00:00+0800,4 6,4*6",
        "题目,答案,备注\n4 6,4×6,无",
    ],
)
def test_a_column_that_holds_nobodys_answers_is_no_rival(sheet):
    assert run("check", "--file", "-", stdin=sheet.encode())[0] == 0


def test_formulas_that_start_in_a_later_row_are_a_rival_too():
    sheet = "题目,答案,提交\n" + "4 6,4×6,\n" * 25 + "4 6,4×6,4+6"
    code, lines, notes = run("check", "--file", "-", stdin=sheet.encode())
    assert (code, len(lines)) == (2, 25) and "--answer-column" in notes[1]


@pytest.mark.parametrize("form", ["--csv", "--json"])
@pytest.mark.parametrize("more", ["", "--all", "--steps", "--lang zh"])
def test_what_solve_writes_reads_back(form, more):
    sheet = b"hand,nums,goal\n1 1,4 6,10\n1 1,1 1,7\n1 1,1 2,1/2"
    written = "\n".join(run("solve", "--file", "-", "--columns", "nums", form, *more.split(), stdin=sheet)[1])
    marks = records("check", "--file", "-", stdin=written.encode())
    assert [(row["cards"], row["target"], row["ok"]) for row in marks] == [
        ([4, 6], 10, True),
        ([1, 1], 7, True),
        ([1, 2], "1/2", True),
    ]


@pytest.mark.parametrize("form", ["--csv", "--json"])
def test_what_check_writes_reads_back(form):
    sheet = "题目,答案,提交\n4 6,4×6,4+6".encode()
    written = "\n".join(run("check", "--file", "-", "--answer-column", "提交", form, stdin=sheet)[1])
    assert [row["answer"] for row in records("check", "--file", "-", stdin=written.encode())] == ["4+6"]


def test_marked_takes_only_a_marked_answer_and_the_sum_keeps_kinds_apart():
    sheet = b"reply\nAnswer: 4*6\nAnswer: 4+6\nSo 4*6.\n<think>4*6"
    _, _, notes = run("check", "--file", "-", "--marked", 4, 6, stdin=sheet)
    assert notes[-1] == "cardtable: 1 right, 1 wrong, 1 unreadable, 1 empty"


def test_a_chat_is_judged_by_its_last_message():
    chat = [{"role": "user", "content": "Is it 4+6?"}, {"role": "assistant", "content": "No, 4*6."}]
    text = json.dumps({"nums": [4, 6], "completion": chat})
    assert run("check", "--file", "-", "--extract", stdin=text.encode())[1] == ["4 6: Right."]
    for unread, cause in (chat[:1], "no message from the assistant"), ([{"value": "4*6"}], "must be text"):
        text = json.dumps({"nums": [4, 6], "completion": unread})
        code, _, complaints = run("check", "--file", "-", "--extract", stdin=text.encode())
        assert code == 2 and cause in "".join(complaints)


def test_a_models_completion_is_judged_and_not_the_solution_beside_it():
    text = b'{"cards": [4, 6], "solution": "4*6", "completion": "4+6"}'
    assert [row["ok"] for row in records("check", "--file", "-", stdin=text)] == [False]


def test_marks_read_back_and_a_column_about_the_answer_is_not_one():
    text = b"cards,answer,response_time,completion_tokens,attempts\n4 6,4*6,12,3,2"
    marked = "\n".join(run("check", "--file", "-", "--json", stdin=text)[1])
    assert [row["ok"] for row in records("check", "--file", "-", stdin=marked.encode())] == [True]

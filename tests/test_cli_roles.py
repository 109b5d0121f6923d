"""Which column is for what: the result is the right one, or a refusal that names the option to type."""

import csv
import io
import json
import random
import re
from collections import Counter

import pytest

from cardtable import _cli
from command import run
from support import DATA, read_lines


@pytest.mark.parametrize("case", [*map(json.loads, read_lines(DATA / "file_roles.jsonl"))])
def test_sample_files(case):
    code, lines, notes = run(*case["command"].split(), "--file", "-", "--json", stdin=case["file"].encode())
    if "refused" in case:
        assert (code, lines) == (2, []) and case["refused"] in notes[-1]
    else:
        rows = [row.get("reason") or [row["cards"], row["target"]] for row in map(json.loads, lines)]
        assert (rows, code == 2) == (case["rows"], case.get("errors", False))


CARD_NAMES = [
    *(["cards"], ["题目"], ["nums"], ["Puzzle"], ["input"], ["deal"]),
    *map(
        str.split, ["a b c d", "w x y z", "n1 n2 n3", "x y", "first second third last", "张三 李四 王五 赵六"]
    ),
    *map(str.split, ["Ann Bo Cy Di Ed", "p1 p2 p3 dealer", "rank1 rank2 rank3 rank4", "牌1 牌2 牌3 牌4 牌5"]),
]
TARGET_NAMES = [None, None, "target", "目标数", "Goal", "result", "output"]
ANSWER_NAMES = ["answer", "答案", "提交", "response", "学生列式", "model_output"]
KEY_NAMES = [None, None, "答案", "参考答案", "correct", "solution", "answer"]
EXTRAS = {
    **dict.fromkeys(["id", "学号", "question_id", "year"], lambda generator: generator.randint(1000, 2030)),
    **dict.fromkeys(
        ["weight", "reward", "latency", "score", "桌"], lambda generator: generator.randint(1, 13)
    ),
    **dict.fromkeys(["tokens_in", "tokens_out", "得分"], lambda generator: generator.randint(10, 400)),
    **dict.fromkeys(
        ["姓名", "teacher", "备注"], lambda generator: generator.choice(["张明", "Ann Lee", "无"])
    ),
    "mark": lambda generator: f"{generator.randint(1, 10)}/10",
    "created": lambda generator: f"2026-0{generator.randint(1, 9)}-12 10:30",
}


def sheet(generator, is_for_check):
    """Its text, the options that say what each column is, and each row's cards, target and answer."""
    card_names, target_name = generator.choice(CARD_NAMES), generator.choice(TARGET_NAMES)
    answer_name, key_name = generator.choice(ANSWER_NAMES), generator.choice(KEY_NAMES)
    extras, records, expected = generator.sample(sorted(EXTRAS), generator.randint(0, 3)), [], []
    for _ in range(generator.randint(1, 30)):
        cards = [generator.randint(1, 13) for _ in card_names * (4 if len(card_names) == 1 else 1)]
        target, answer = generator.randint(25, 99) if target_name else 24, "+".join(map(str, cards))
        record = {name: EXTRAS[name](generator) for name in extras}
        record |= zip(card_names, cards if card_names[1:] else [" ".join(map(str, cards))], strict=True)
        record |= {target_name: target} if target_name else {}
        if is_for_check:
            record |= {key_name: "*".join(map(str, cards))} if key_name else {}
            record[answer_name] = answer
        records.append(record)
        expected.append((sorted(cards), target, answer if is_for_check else None))
    names, text = generator.sample([*records[0]], len(records[0])), io.StringIO()
    if generator.random() < 0.3:
        text.writelines(json.dumps({name: record[name] for name in names}) + "\n" for record in records)
    else:
        writer = csv.DictWriter(text, names, delimiter=generator.choice(",,;\t"))
        writer.writeheader()
        writer.writerows(records)
    options = {
        "--columns": ",".join(card_names),
        "--answer-column": answer_name,
        "--target-column": target_name,
    }
    return text.getvalue(), options, expected


def outcomes(count, path, call):
    """How many generated sheets are read at once, refused and then read, and misread."""
    generator, found = random.Random(38), Counter()
    for _ in range(count):
        command = generator.choice(["solve", "check"])
        text, options, expected = sheet(generator, command == "check")
        path.write_text(text, encoding="utf-8", newline="")
        given = []
        while True:
            out, notes = call(command, "--file", str(path), "--json", *given)
            if out:
                break
            named = [option for option in re.findall(r"--[a-z-]+", notes) if options.get(option)]
            assert named and named[0] not in given, (text, given, notes)
            given += [named[0], options[named[0]]]
        rows = map(json.loads, out.splitlines())
        read = [(sorted(row["cards"]), row["target"], row.get("answer")) for row in rows]
        found["refused" if given else "read"] += read == expected
        found[f"misread {given} {text[:150]}"] += read != expected
    return +found


def test_a_generated_sheet_is_read_rightly_or_refused_with_the_option_that_mends_it(
    tmp_path, monkeypatch, capsys
):
    def call(*arguments):
        monkeypatch.setattr("sys.argv", ["cardtable", *arguments])
        _cli.main()
        return capsys.readouterr()

    monkeypatch.setattr(_cli, "prepare_streams", lambda: None)
    found = outcomes(1500, tmp_path / "sheet", call)
    assert sorted(found) == ["read", "refused"] and found["read"] > 400, found


CLASS = "姓名,题目,答案,{}\n"
KEYED = "张三,1 2 3 4,1*2*3*4,{}\n"


@pytest.mark.parametrize(
    ("command", "text", "option"),
    [
        ("solve", "序号,数字,,,,目标\n,a,b,c,d,\n1,3,3,8,8,22\n", "--target-column"),
        ("solve", "1,3,3,8,8\n2,1,2,3,4\n3,1,5,5,5\n5,4,4,10,10\n6,1,1,1,1\n", "--columns 2-5"),
        ("solve", "101,3,3,8,8\n102,1,5,5,5\n103,1,2,3,4\n104,1,2,3\n105,1,2,Z,4\n", "--columns 2-5"),
        ("solve", "3,3,8,8,24.0\n1,5,5,5,24\nTotal,2\n", "--columns 1-4"),
        ("solve", "cards,result\n1 2 3 4,1/2\n1 2 3 4,5/2\n", "--target-column"),
        (
            "check",
            CLASS.format("提交") + "".join(map(KEYED.format, ["6*4", "太难了", "24"])),
            "--answer-column",
        ),
        ("check", CLASS.format("题目作答") + KEYED.format("1+2+3+4"), "--answer-column"),
        ("check", "cards,target,answer,ok,提交\n1 2 3 4,24,1*2*3*4,True,1+2+3+4\n", "--answer-column"),
    ],
)
def test_an_untidy_sheet_is_refused_with_its_option(command, text, option):
    code, lines, notes = run(command, "--file", "-", stdin=text.encode())
    assert (code, lines) == (2, []) and option in notes[-1]


@pytest.mark.parametrize(
    ("command", "text", "read", "error"),
    [
        ("solve", "a,b,c,d\n3,3,8,-\n1,2,3,无\n1,2,3,4\n", [([1, 2, 3, 4], 24)], "line 2"),
        ("solve", "3\t3\t8\t8\n3\t\t8\t1\n", [([3, 3, 8, 8], 24)], "--ragged"),
        ("solve --ragged", "a,b,c,d\n1,,3,8\n", [([1, 3, 8], 24)], ""),
        ("solve", 'cards,"目\n标"\n1 2 3 4,10\n', [([1, 2, 3, 4], 10)], ""),
        (
            "solve",
            '{"0": {"nums": [1, 2], "target": 3}, "1": {"nums": [4, 5], "target": 9}}',
            [([1, 2], 3), ([4, 5], 9)],
            "",
        ),
        ("check", "cards,target,solution\n3 8,8/3,'8/3\n", [([3, 8], "8/3")], ""),
        ("check", '{"nums": [1, 2, 3, 4], "responses": ["1+2+3+4=10", "1*2*3*4=24"]}', [], "several answers"),
        ("check 1 2 3 4 --answer-column 2", "张三,不会\n李四,1*2*3*4\n", [([1, 2, 3, 4], 24)] * 2, ""),
        (
            "check",
            CLASS.format("提交") + KEYED.format("不会") * 20 + KEYED.format("1+2+3+4"),
            [([1, 2, 3, 4], 24)] * 20,
            "--answer-column",
        ),
    ],
)
def test_an_odd_row_is_read_or_is_an_error_of_its_own(command, text, read, error):
    code, lines, notes = run(*command.split(), "--file", "-", "--json", stdin=text.encode())
    assert [(row["cards"], row["target"]) for row in map(json.loads, lines)] == read
    assert (code == 2) == bool(error) and error in "".join(notes)

"""Files of hands: their formats, and which columns hold the cards."""

import csv
import json
import re

import pytest

from cardtable._column_names import WORDS
from command import records, run
from support import DATA, ROOT, read_lines

PLAIN = "3 3 8 8\n10 1 2 12\n"
SAVED = {
    "no last line end": PLAIN.strip().encode(),
    "count, and no last line end": b"2\n" + PLAIN.strip().encode(),
    "numbered, and no last line end": "1．3 3 8 8\n2．10 1 2 12".encode(),
    "joined": b"\xef\xbb\xbfc1, c2, c3, c4\n3, 3, 8, 8\n\xef\xbb\xbfc1, c2, c3, c4\n10, 1, 2, 12\n\t\n",
    "Unicode line ends, then a usual one": "a,b,c,d\u20283,3,8,8\u202810,1,2,12\n".encode(),
    "CR": PLAIN.replace("\n", "\r").encode(),
    "Unicode line ends": PLAIN.replace("\n", "\u2028").encode(),
    "DOS": PLAIN.replace("\n", "\r\n").encode() + b"\x1a",
    **{encoding: PLAIN.encode(encoding) for encoding in ["utf-8-sig", "utf-16", "utf-32"]},
    "GB18030": "\ufeff24点题目\r\n红桃３，３，８，８\r\n10、A、2、Q\r\n".encode("gb18030"),
    "spreadsheet": b'sep=;\r\n"Card 1";"Card 2";"Card 3";"Card 4";\r\n'
    b'"3";"3";"8";"8";\r\n;;;;\r\n\r\n10.0;1;2;12;\r\n',
    "indented sheet": b",Hands for today,,,\n,a,b,c,d\n,3,3,8,8\n,10,1,2,12\n",
    "short names": b"c1,c2,c3,c4\n3,3,8,8\n10,1,2,12\n",
    "title": b"Hands with target 24\n" + PLAIN.encode(),
    "one cell": b'cards\n"3,3,8,8"\n""\n"10,1,2,12"\n',
    "fenced": b"```csv\na,b,c,d\n3,3,8,8\n10,1,2,12\n```\n",
    "Markdown": b"| a | b | c | d |\n|---|---|---|---|\n| 3 | 3 | 8 | 8 |\n| 10 | 1 | 2 | 12 |\n",
}


@pytest.mark.parametrize("way", SAVED)
def test_files_as_people_save_them(way, tmp_path):
    (tmp_path / "hands").write_bytes(SAVED[way])
    code, lines, notes = run("solve", "--file", tmp_path / "hands", "--json")
    assert (code, [json.loads(line)["cards"] for line in lines]) == (0, [[3, 3, 8, 8], [10, 1, 2, 12]])
    assert all(re.search("skipped as (a header|the number)|cards from|read as", note) for note in notes)


def test_bad_lines_are_numbered_and_the_rest_are_solved():
    code, lines, complaints = run(
        "solve", "--file", "-", stdin=b"3 3 8 Z\n\n4 6\nnot a title\n" + b"1 " * 50_000 + b"\n?\n1 1\n"
    )
    assert (code, lines) == (2, ["4 6: 4*6 = 24", "1 1: no solution"])
    assert [complaint.split(":")[1] for complaint in complaints if "read as" not in complaint] == [
        " line 1",
        " line 4",
        " line 5",
        " line 6",
    ]


def games(text, *options):
    code, lines, notes = run("solve", "--file", "-", "--json", *options, stdin=text.encode())
    return [[row["cards"], row["target"]] for row in map(json.loads, lines)], code, notes


@pytest.mark.parametrize("case", [*map(json.loads, read_lines(DATA / "files.jsonl"))])
def test_sample_files(case):
    read, code, notes = games(case["file"])
    assert read == [game for game in case["games"] if isinstance(game, list)]
    assert (
        (code == 2)
        == (read != case["games"])
        == any("line 2: the card in the column 'b'" in note for note in notes)
    )


TWO = [[[3, 3, 8, 8], 24], [[1, 2, 7, 7], 24]]
WITH_TARGETS = [[[3, 3, 8, 8], 22], [[1, 2, 7, 7], 17]]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Goal;card_1;card_2;card_3;card_4;seconds\n22;3;3;8;8;5\n17;1;2;7;7;9\n", WITH_TARGETS),
        ("序号,第一张,第二张,第三张,第四张,目标\n1,3,3,8,8,22\n2,A,2,7,7,17\n", WITH_TARGETS),
        ("n1 n2 n3 n4 target\n3 3 8 8 22\n1 2 7 7 17\n", WITH_TARGETS),
        ("Class 3, 2024\n\nyear\t题目\t目标数\n2024\t3、3、8、8\t22\n2025\t1、2、7、7\t17\n", WITH_TARGETS),
        (
            '{"data": [{"numbers": [3,3,8,8], "target": 22},\n {"numbers": [1,2,7,7], "target": 17}]}',
            WITH_TARGETS,
        ),
        ('{"nums": [[3,3,8,8], [1,2,7,7]], "target": [22, 17]}', WITH_TARGETS),
        ('{"a": {"nums": [3,3,8,8], "target": 22}}\n{"a": {"target": 17, "nums": [1,2,7,7]}}', WITH_TARGETS),
        ("3 3 8 8: 3+3+8+8 = 22\n1 2 7 7: no way to make 17\n", WITH_TARGETS),
        ("pupil,w,x,y,z,Unnamed: 5\nAnn,3,3,8,8,0\nBo,1,2,7,7,1\n", TWO),
        ("id,hand\n1001,3388\n1002,1277\n", TWO),
        ('[{"hand": 3388}, {"hand": 1277}]', TWO),
        (",cards\n0,3 3 8 8\n1,1 2 7 7\n", TWO),
        ("   a  b  c  d\n0  3  3  8  8\n1  1  2  7  7\n", TWO),
        ("\t0\t1\t2\t3\n0\t3\t3\t8\t8\n1\t1\t2\t7\t7\n", TWO),
        ("a,b,c,d\n3 3 8 8\n1 2 7 7\n", TWO),
        ("Ann\t3 3 8 8\nBo\t1 2 7 7\n", TWO),
        ('["3 3 8 8", "1 2 7 7"]', TWO),
        ("[3, 3, 8, 8]\n[1, 2, 7, 7]\n", TWO),
        ("[[3 3 8 8]\n [1 2 7 7]]\n", TWO),
        ("3, 3 8 8\n1, 2 7 7\n", TWO),
        *(
            (f"{mark.format(1)}3 3 8 8\n{mark.format(2)}1 2 7 7\n", TWO)
            for mark in ("{}. ", "{}) ", "（{}）", "{}: ", "第{}题：", "{}\t", "Q{}. ", "- ")
        ),
        ("3. 3. 8. 8.\n1. 2. 7. 7.\n", TWO),
        ("1. 3. 3. 8. 8.\n", [[[1, 3, 3, 8, 8], 24]]),
        ("1. 1.5 2.5 3.5 4.5\n", [[["3/2", "5/2", "7/2", "9/2"], 24]]),
        ("3 3 8 8\f1 2 7 7\n", TWO),
        ("2\n3 3 8 8\n1 2 7 7\n", TWO),
        ("name,cards\nAnn,3 3 8 8\nBo,1 2 7 7\nTotal,2\n", TWO),
        ("3 3 8 8\n1 2 7 7\n合计：2\n", TWO),
        ('{"3388": {"target": 22}, "1 2 7 7": {"target": 17}}', WITH_TARGETS),
        ('note,cards\n"one\u2028two\x85\ufffd",3 3 8 8\nx\u2028y,1 2 7 7\n', TWO),
        ("sep=:\n3 3 8 8:Ann\n1 2 7 7:Bo\n", TWO),
        *(
            (f"{header}\n3,3,8,8\n1,2,7,7\n", TWO)
            for header in [
                "player1,player2,player3,player4",
                "1号,2号,3号,4号",
                "学生甲,学生乙,学生丙,学生丁",
                "first number,second number,third number,last number",
                "# a,b,c,d",
                "My puzzles\nw,x,y,z",
                "Card game, week 3\n张三,李四,王五,赵六",
            ]
        ),
        ("question,a,b,c,d\nQ1,3,3,8,8\nQ2,1,2,7,7\n", TWO),
        ("number,n1,n2,n3,n4\n1234,3,3,8,8\n1235,1,2,7,7\n", TWO),
        ("type,a,b,c,d\nsum,3,3,8,8\ntotal1,1,2,7,7\nGrand Total,4,5,15,15\n", TWO),
        ("id,w,x,y,score1,score2,score3,score4\n1,2,3,4,1,1,1,1\n", [[[2, 3, 4], 24]]),
        ("# a b c d target\n3 3 8 8 22\n1 2 7 7 17\n", WITH_TARGETS),
        ("sep=;\nMy hands\n3;3;8;8\n1;2;7;7\n", TWO),
        ("1. 0.5 6.0 8.0\n", [[["1/2", 6, 8], 24]]),
        ("1.  1.5 2.5\n", [[[1, "3/2", "5/2"], 24]]),
        ('{"a1":3,"a2":3,"a3":8,"a4":8}\n{"a1":1,"a2":2,"a3":7,"a4":7}', TWO),
        ('{"3 3 8 8": "8/(3-8/3)"}\n{"1 2 7 7": null}', TWO),
        ('{"hands": ["3 3 8 8", "1277"]}', TWO),
        ('{"target": 22, "hands": [[3, 3, 8, 8]]}', WITH_TARGETS[:1]),
        ('{"hand": "3 3 8 8", "history": [[1, 2, 3, 4]]}', TWO[:1]),
        (
            '{"ground_truth": {"target": 22, "numbers": [3, 3, 8, 8]}, "reward": 1, "epoch": 3}',
            WITH_TARGETS[:1],
        ),
        ('{"game": {"cards": [3, 3, 8, 8]}, "chat": 12, "elapsed": 5}', TWO[:1]),
        ("f,g,h,i,weight\n3,3,8,8,5\n1,2,7,7,5\n", TWO),
        ("w,x,y,z,mark\n3,3,8,8,1\n1,2,7,7,0\n", TWO),
        ("rank1,suit1,rank2,suit2,rank3,suit3,rank4,suit4\n3,S,3,H,8,S,8,H\n1,S,2,S,7,S,7,H\n", TWO),
        ("e,f,g,h,i\n1,2,3,4,5\n", [[[1, 2, 3, 4, 5], 24]]),
        ("Hands for the next game\n1 2 3 4 5\n", [[[1, 2, 3, 4, 5], 24]]),
        ('"V1" "V2" "V3" "V4"\n"1" 3 3 8 8\n"2" 1 2 7 7\n', TWO),
        ("S/N,age,n1,n2,n3,小组\n1,9,2,3,4,5\n", [[[2, 3, 4], 24]]),
        ("张三,李四,王五,周八\n3,3,8,8\n1,2,7,7\n", TWO),
        ('{"columns": ["c1", "c2", "c3", "c4"], "index": [0, 1], "data": [[3, 3, 8, 8], [1, 2, 7, 7]]}', TWO),
        ('{"a": {"0": 4, "1": 3}, "b": {"0": 6, "1": 8}}', [[[4, 6], 24], [[3, 8], 24]]),
        ("1．3 3 8 8\n2．1 2 7 7\n", TWO),
        ("c1,c2,c3,c4\n3,3,8,8\nc1,c2,c3,c4\n1,2,7,7\n", TWO),
        ("Year 5 maths – week 3\n1: 1 2 3 4 5\n", [[[1, 2, 3, 4, 5], 24]]),
        ("id,a,b,c,d\u20281,3,3,8,8\u20282,1,2,7,7\u2028", TWO),
        ("```json\n[[3, 3, 8, 8],\n [1, 2, 7, 7]]\n```\n", TWO),
        ('{"hands": [\n{"nums": [3, 3, 8, 8]},\n{"nums": [1, 2, 7, 7]}]}\n', TWO),
        ('#24点题库\n{"nums": [3, 3, 8, 8]}\n{"nums": [1, 2, 7, 7]}\n', TWO),
        ("[[3., 3., 8., 8.],\n [1., 2., 7., 7.]]\n", TWO),
        ("# mine\n[[3, 3, 8, 8],\n ['A', 2, 7, 7],\n]\n", TWO),
        ('{"cards": {"1": 3, "2": 3, "3": 8, "4": 8}}\n', TWO[:1]),
        ('{"3388": {"1001": "Ann"}, "1277": {"1002": "Bo"}}\n', TWO),
        ('"cards" "target"\n"1" "3 3 8 8" 22\n"2" "1 2 7 7" 17\n', WITH_TARGETS),
        ("牌组,甲,乙,丙\n3 3 8 8,5,6,7\n1 2 7 7,5,6,7\n", TWO),
        ('{"config": {"target": 22}, "hands": [[3, 3, 8, 8]]}', WITH_TARGETS[:1]),
        ("11、3 3 8 8\n12、1 2 7 7\n", TWO),
    ],
)
def test_columns_are_found(text, expected):
    assert games(text)[0] == expected


@pytest.mark.parametrize(
    ("text", "message", "options", "expected"),
    [
        ("a,b,c,d,result\n3,3,8,8,22\n", "--target-column 'result'", "--target-column result", 22),
        ("a,b,c,d,result\n3,3,8,8,22\n", "or --target 24", "--target 24", 24),
        ('"[3, 3, 8, 8]",22\n', "--target-column '2'", "--target-column 2", 22),
        *(
            (f"{header}\n3,3,8,8\n", "--columns", "--columns 1-4", 24)
            for header in ("Ann,Bo,Mark,Di", "p1,p2,p3,dealer", "w1,w2,extra1,extra2", "r,s,t,u")
        ),
        ("item,items\n1,3388\n", "--columns", "--columns items", 24),
        ("3,3,8,8,24\n", "--columns 1-4", "--columns 1-4", 24),
        ("a,b,c,d,e\n3,3,8,8,\n", "--ragged", "--ragged", 24),
        ("mine,yours\n3 3 8 8,1 1 1 1\n", "--columns", "--columns mine", 24),
        ("a1,a2,a3,a4,b1,b2,b3,b4\n3,3,8,8,1,1,1,1\n", "--columns", "--columns a1-a4", 24),
        ("1,3,3,8,8\n2,3,3,8,8\n3,3,3,8,8\n", "--columns 2-5", "--columns 2-5", 24),
    ],
)
def test_a_doubt_names_the_option_that_settles_it(text, message, options, expected):
    read, code, notes = games(text)
    assert (read, code) == ([], 2) and message in notes[-1]
    assert games(text, *options.split())[0][0] == [[3, 3, 8, 8], expected]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"PK\x03\x04rest", "save the sheet as CSV"),
        (b"just a title\n", "no hands"),
        (b"", "no hands"),
        (b"[(3,3,8,8),(1,1,1,1)]\n", "several hands on this line"),
        (b"[[3,3,8,8],[1,1,1", "no JSON"),
        (b'{"3388": {"1001": 5}, "1277": {"1002": 6}}', "may hold targets"),
        (b"[['3 3 8 8', 22],\n ['1 2 7 7', 17]]\n", "no JSON"),
        (b"[[3,3,8,8],\n[1,1,1", "no JSON"),
        (b'{"columns": ["a", "b"], "target": 10, "data": [[4, 6]]}', "--columns"),
        (b"id,cards\n1,3,3,8,8\n", "5 cells, but the header names 2"),
        (b"x,y,z\n,4,6\n", "the card in the column 'x' is missing"),
        (b"a;b;c;d\n1.278;2;3;4\n", "1.278 may be thousands or a decimal"),
        (b"1,5;2;4;2\n", "ambiguous"),
        (b"sep=;\n1,5;2;4;2\n", "ambiguous"),
        (PLAIN.encode("utf-16-le"), "--encoding"),
        ("name,cards\nAnn,4\xd76\n".encode("cp1252"), "--encoding"),
        (b'{"1001": [3, 3, 8, 8], "1002": [1, 2, 3, 4]}', "--columns"),
        (b"large1,large2,small1,small2,small3,small4\n25,50,3,6,7,8\n", "--columns"),
        ("序号,题目\n1,3,3,8,8\n".encode(), "5 cells, but the header names 2"),
        (b"1.278;2;3;4\n", "1.278 may be thousands or a decimal"),
        (b"\xef\xbb\xbf4 \xff6\n", "--encoding"),
        (b'id,cards\n1,"3 3 8 8\n2,1 1 1 1\n', "never closed"),
    ],
)
def test_a_file_that_would_be_misread_is_refused(content, message):
    code, lines, complaints = run("solve", "--file", "-", stdin=content)
    assert (code, lines) == (2, []) and message in complaints[-1]


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("a,b,c,d,weight\n3,3,8,8,5\n", "cards from 'a', 'b', 'c', 'd'; not used: 'weight'"),
        ("1\n4 6\n", "line 1: skipped as the number of hands"),
        ("4 6\nTotal: 1\n", "line 2: skipped as a total"),
    ],
)
def test_a_note_says_what_was_left_out(text, note):
    assert any(note in line for line in games(text)[2])


def test_the_manual_prints_the_names_of_columns():
    manual = (ROOT / "docs/cli.md").read_text(encoding="utf-8")
    assert all(f"| {words} |" in manual for words in WORDS.values())


@pytest.mark.slow
@pytest.mark.parametrize("form", [(), ("--json",), ("--csv",)])
def test_a_long_file_gives_what_its_rows_give_one_by_one(form, tmp_path):
    rows = [f"{row},{row % 13},{row % 7 or 'Z'},1/2,{row % 30}" for row in range(1, 30_000)]
    (tmp_path / "hands.csv").write_bytes("\r\n".join(["id,a,b,c,target", *rows]).encode())
    _, quick, errors = run("solve", "--file", tmp_path / "hands.csv", *form)
    _, slow, same_errors = run("solve", "--file", tmp_path / "hands.csv", "--steps", *form)
    if form == ("--csv",):
        slow, quick = ([row[:4] for row in csv.reader(lines)] for lines in (slow, quick))
    elif form:
        slow = [line.partition(', "steps"')[0] + "}" for line in slow]
    assert quick == [line for line in slow if line[:2] != "  "] and len(quick) > 25_000
    assert errors == same_errors and errors[-1].startswith("cardtable: line 29996: 'Z'")


def test_a_target_that_only_a_late_record_has_is_not_ignored():
    text = b'{"cards": [4, 6]}\n' * 200 + b'{"cards": [4, 6], "target": 10}'
    code, lines, complaints = run("solve", "--file", "-", stdin=text)
    assert (code, len(lines)) == (2, 200) and "line 201: this row fills 'target'" in complaints[0]
    assert run("solve", "--file", "-", "--target", "24", stdin=text)[0] == 0


@pytest.mark.parametrize(
    "text",
    [
        '{"nums": [4, 6], "reply": "4*6"}\r{"nums": [3, 8], "reply": "3*8"}\r',
        '// saved today\n```jsonl\n{"nums": [4, 6], "reply": "4*6"}\n{"nums": [3, 8], "reply": "3*8"}\n```\n',
        'prompt,nums,reply\n"Make 24\nfrom these",4 6,4*6\n"Now\nthese",3 8,3*8\n',
    ],
)
def test_old_line_ends_asides_and_a_first_cell_of_several_lines(text):
    rows = records("check", "--file", "-", stdin=text.encode())
    assert [(row["cards"], row["ok"]) for row in rows] == [([4, 6], True), ([3, 8], True)]


def test_a_line_too_long_to_keep_is_refused_and_not_spliced():
    rows = [{"nums": [4, 6], "reply": "so " * count + "<answer>4*6</answer>"} for count in (10**6, 10**5)]
    code, lines, notes = run(
        "check", "--file", "-", "--extract", stdin="\n".join(map(json.dumps, rows[::-1])).encode()
    )
    assert (code, lines) == (2, ["4 6: Right."]) and "line 2: the line has over a million" in notes[1]


@pytest.mark.parametrize(
    ("first", "later"),
    [
        ("a,b,c,d,result\n" + "3,3,8,8,24\n" * 25, "3,3,8,8,22"),
        ("a,b,c,weight\n" + "2,3,4,\n" * 25, "2,3,4,5"),
        ("3,3,8,8\n" * 25, "3,8,1,"),
    ],
    ids=["target", "number beside a short series", "empty cell without a header"],
)
def test_a_later_row_is_held_to_the_rule(first, later):
    read, code, notes = games(first + later)
    assert (len(read), code) == (25, 2) and "--" in notes[-1]


def test_a_later_key_that_changes_nothing_is_kept():
    text = b'{"cards": [4, 6]}\n' * 9000 + b'{"cards": [4, 6], "note": "late"}'
    assert records("solve", "--file", "-", stdin=text)[-1]["note"] == "late"


def test_a_wide_header_and_many_blank_lines():
    names = [f"note {place} on it" for place in range(5000)]
    text = "\n" * 200_000 + ",".join([*names, "cards"]) + "\n" + "x," * 5000 + "4 6"
    assert games(text)[0] == games("\n" * 200_000 + '{"cards": [4, 6]}')[0] == [[[4, 6], 24]]

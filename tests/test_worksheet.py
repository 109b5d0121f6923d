import pickle
import re
from html import unescape

import pytest

from cardtable import _cli
from cardtable.game24 import Puzzle, Rules, check, generate, solutions, worksheet
from command import records, run

PRIMARY = Rules(fractions=False, negatives=False)


def parts(page):
    tasks = re.findall(r'<div class="task">(.*?)</div>', page)
    answers = re.findall(r"<li><b>\d+\. </b>(.*?)</li>", page)
    return [[*map(int, re.findall(r'"card">(\d+)', task))] for task in tasks], answers


@pytest.mark.parametrize(
    ("lang", "sentence"),
    [
        (
            "en",
            "Make 24 with + − × ÷ and brackets, using every number exactly once; no step may give",
        ),
        ("zh", "用加、减、乘、除和括号算出24，每个数都要用，而且只用一次，每一步的结果都不能是分数或负数。"),
    ],
)
def test_a_sheet_is_one_file_with_its_rules_puzzles_and_answers(lang, sentence, tmp_path):
    puzzles, title = generate(21, high=10, rules=PRIMARY), '<script>"三年级" & $x$</script>'
    sheet = worksheet(iter(puzzles), title=title, lang=lang, rules=PRIMARY)
    sheet.save(tmp_path / "sheet.html")
    page = (tmp_path / "sheet.html").read_text(encoding="utf-8")
    hands, answers = parts(page)
    assert hands == [[*puzzle.cards] for puzzle in puzzles] and sentence in page
    assert all(
        check(answer, hand, rules=PRIMARY, strict=True) for answer, hand in zip(answers, hands, strict=True)
    )
    assert unescape(re.search("<h1>(.*)</h1>", page)[1]) == title
    assert (
        not re.search(r"<script|<link|<img|url\(|http", page) and pickle.loads(pickle.dumps(sheet)) == sheet
    )


def test_mixed_targets_and_puzzles_with_no_solution():
    puzzles = generate(30, size=3, target=range(10, 20), solvable=None, seed=1)
    page = worksheet(puzzles)._repr_html_()
    assert [*map(int, re.findall(r"Make <b>(\d+)", page))] == [puzzle.target for puzzle in puzzles]
    assert [answer == "no solution" for answer in parts(page)[1]] == [
        not puzzle.solution for puzzle in puzzles
    ]
    assert "may have no solution" in page


@pytest.mark.parametrize(
    ("puzzles", "options", "error", "message"),
    [
        (
            generate(1, tiles=[3, 3, 8, 8]),
            {"rules": PRIMARY},
            ValueError,
            "3 3 8 8 cannot make 24 under Rules",
        ),
        ([], {}, ValueError, "1 to 10,000 puzzles"),
        ([[3, 3, 8, 8]], {}, TypeError, r"puzzles\[0\] must be a Puzzle"),
        (generate(1), {"lang": "fr"}, ValueError, "'en' or 'zh', not 'fr'"),
    ],
)
def test_bad_sheets(puzzles, options, error, message):
    with pytest.raises(error, match=message):
        worksheet(puzzles, **options)


def test_the_command_writes_a_sheet(tmp_path):
    code, lines, _ = run(
        "puzzles", 20, "--difficulty", "easy", "--worksheet", tmp_path / "s.html", "--lang", "zh"
    )
    page = (tmp_path / "s.html").read_text(encoding="utf-8")
    assert (code, lines, len(parts(page)[0])) == (0, [], 20) and "<h1>算24点</h1>" in page


@pytest.mark.slow
@pytest.mark.parametrize("form", [(), ("--csv",), ("--json",)])
@pytest.mark.parametrize(
    "order",
    ["--size 2 --high 50", "--size 6 --tiles tv_countdown --large 1 --target 100..999", "--no-solvable"],
)
def test_what_the_command_writes_reads_back(form, order):
    arguments = "puzzles", 9, "--seed", 1, *order.split()
    written = "\n".join(run(*arguments, *form)[1]).encode()
    games = [[row["cards"], row["target"]] for row in records(*arguments)]
    assert [[row["cards"], row["target"]] for row in records("solve", "--file", "-", stdin=written)] == games
    # Plain lines do not tell a target from a wrong result.
    expected = "9 right, 0 wrong" if form or "--target" not in order else "0 right, 0 wrong, 9 not read"
    assert run("check", "--file", "-", stdin=written)[2][-1] == f"cardtable: {expected}"


def test_a_sheet_is_not_saved_under_the_name_of_another_format(tmp_path):
    with pytest.raises(ValueError, match="prints it to PDF"):
        worksheet(generate(1)).save(tmp_path / "sheet.PDF")
    assert not any(tmp_path.iterdir())


def test_the_key_gives_the_simplest_solution_with_school_brackets():
    [untidy] = [puzzle for puzzle in generate(1362) if puzzle.cards == (1, 3, 8, 9)]
    assert str(worksheet([untidy]).answers[0]) == str(solutions(untidy.cards)[0])
    nested = [Puzzle((1, 4, 5, 6), 24, None), Puzzle((1, 1, 1, 1), 24, None)]
    sheet = worksheet(generate(200, size=5, seed=1), lang="zh")._repr_html_()
    key = re.findall(r"</b>(.*?) = 24", sheet)
    assert any("[" in each for each in key) and not any(re.search(r"\([^)]*[(\[]", each) for each in key)
    assert "班级" in sheet and "得分" in sheet
    page = worksheet(nested, rules=Rules(factorials=True, joined=True))._repr_html_()
    assert "÷, factorials and brackets" in page and "Digits may be joined" in page and ")! = 24" in page


def test_too_many_puzzles_for_a_worksheet_are_refused_before_any_is_made(tmp_path, monkeypatch, capsys):
    monkeypatch.delattr("cardtable.game24.generate")
    monkeypatch.setattr("cardtable._cli.prepare_streams", lambda: None)
    monkeypatch.setattr(
        "sys.argv", ["cardtable", "puzzles", "1000000", "--worksheet", str(tmp_path / "a.html")]
    )
    assert _cli.main() == 2 and "10,000" in capsys.readouterr().err

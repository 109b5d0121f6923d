import os
import signal
import subprocess

import pytest

from cardtable import game24, zhajinhua
from command import COMMAND, records, run


@pytest.mark.slow
def test_no_arguments_gives_help_whose_examples_run():
    code, lines, _ = run()
    examples = [line.replace('"', "").split()[1:] for line in lines if line.startswith("  cardtable ")]
    assert code == 0 and [run(*example)[0] for example in examples] == [0] * 9


def test_exit_codes_and_signs():
    assert run("solve", 1, 1, 1, 1) == (1, ["no solution"], [])
    assert run("solve", "-1/2", "--target", -24, 48) == (0, ["(-1/2)*48 = -24"], [])
    assert run("check", "-4+7*4*1", 1, 4, 4, 7) == (0, ["Right."], [])
    assert run("check", "1+2+3+4", "1234") == (1, ["That comes to 10, not 24."], [])


def test_strict_marking_in_chinese():
    assert run("check", "4*6=25", 4, 6, "--lang", "zh") == (1, ["4×6应该等于24，不是25。"], [])
    assert run("check", "4*6=24，老师好", 4, 6, "--lang", "zh") == (0, ["答对了！"], [])
    assert "不要再写别的" in run("check", "4*6=24，老师好", 4, 6, "--lang", "zh", "--strict")[1][0]


def test_json_lines():
    assert records("solve", "3388") == [{"cards": [3, 3, 8, 8], "target": 24, "solution": "8/(3-8/3)"}]
    assert records("solve", "1.5", "K", "--all") == [{"cards": ["3/2", 13], "target": 24, "solutions": []}]
    assert records("solve", 4, 6, "--steps")[0]["steps"] == ["4 * 6 = 24"]
    assert (
        records("check", "4*6", 4, 5)[0].items()
        >= {"ok": False, "reason": "cards", "missing": [5], "value": 24}.items()
    )
    made = records(
        "puzzles", 3, "--size", 3, "--target", "10..99", "--seed", 1, "--rules", '{"fractions": false}'
    )
    expected = game24.generate(3, size=3, target=range(10, 100), seed=1, rules=game24.Rules(fractions=False))
    assert made == [
        {"cards": list(each.cards), "target": each.target, "solution": str(each.solution)}
        for each in expected
    ]
    dealt = records("deal", "张三,Bo", "--seed", 1, encoding="ascii")
    assert [(row["player"], zhajinhua.Hand(row["cards"])) for row in dealt] == list(
        zip(["张三", "Bo"], zhajinhua.Deck(seed=1).deal(2), strict=True)
    )
    assert records("equity", "A♠", "K♥", "J♦", "--known", "2c 2d 3h", "--opponents", 1)[0]["lose"] == 1
    assert records("simulate", "1,000", "--seed", 1)[0]["wins"] == list(zhajinhua.simulate(1000, seed=1).wins)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("solve 3 3 8 Z", "'Z' is no card"),
        ("solve", "give either cards"),
        ("solve 1 --rules countdown", "tv_countdown"),
        ('solve 1 --rules {"jokers":1}', "jokers"),
        ("solve --file missing.txt", "missing.txt: No such file"),
        ("solve --file - --target x", "'x' is no number"),
        ("puzzles 2000", "only 1362 qualify"),
        ("deal 18", "too many players"),
        ("deal Bo Bo", "'Bo' is among the players twice"),
        ("equity As As", "twice"),
        ("simulate 1.5", "no whole number"),
        ("shuffle", "invalid choice"),
    ],
)
def test_bad_input_is_one_line(arguments, message):
    code, lines, [complaint] = run(*arguments.split())
    assert (code, lines) == (2, []) and message in complaint


def test_a_console_without_suits_gets_letters():
    _, lines, _ = run("deal", 2, "--seed", 1, encoding="cp1252")
    assert [zhajinhua.Hand(line.split(": ")[1].split(" (")[0]) for line in lines] == zhajinhua.Deck(
        seed=1
    ).deal(2)


@pytest.mark.parametrize(("code_page", "written"), [("cp1252", "utf-8"), ("gbk", "gbk")])
def test_chinese_that_is_asked_for_is_readable_in_any_code_page(code_page, written):
    command = [*COMMAND, "check", "4*6", "4", "6", "--lang", "zh"]
    printed = subprocess.check_output(command, env={**os.environ, "PYTHONIOENCODING": code_page})
    assert printed.decode(written).strip() == "答对了！"


@pytest.mark.parametrize(("filename", "code"), [(None, 141), ("what?.txt", 2)])
def test_windows_calls_a_closed_pipe_an_invalid_argument(filename, code):
    program = f"""
import errno, sys
from cardtable import _cli
def fail(_):
    sys.platform = "win32"
    raise OSError(errno.EINVAL, "Invalid argument", {filename!r})
_cli.parse = fail
sys.exit(_cli.main())
"""
    done = subprocess.run([COMMAND[0], "-c", program], capture_output=True)
    assert (done.returncode, bool(done.stderr)) == (code, bool(filename))


def test_a_deal_says_what_wild_cards_stand_for():
    lines = run("deal", 17, "--rules", '{"jokers": 2}', "--seed", 1)[1]
    assert [", as " in line for line in lines] == ["王" in line for line in lines] and "王" in "".join(lines)


IS_POSIX = os.name == "posix"


@pytest.mark.parametrize(
    "code", [pytest.param(130, marks=pytest.mark.skipif(not IS_POSIX, reason="needs SIGINT")), 141]
)
def test_hands_stream_and_ctrl_c_or_a_closed_pipe_is_quiet(code):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    # A shell starts background jobs with Ctrl-C ignored.
    with subprocess.Popen(
        [*COMMAND, "solve", "--file", "-"],
        bufsize=0,
        preexec_fn=(lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) if IS_POSIX else None,
        **pipes,
    ) as process:
        process.stdin.write(b"4 6\n")
        assert process.stdout.readline().rstrip() == b"4 6: 4*6 = 24"
        if code == 130:
            process.send_signal(signal.SIGINT)
        else:
            process.stdout.close()
            process.stdin.write(b"4 6\n")
        assert (process.wait(60), process.stderr.read()) == (code, b"")

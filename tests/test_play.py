"""Both games: by a stand-in for `input`, through a pipe and a pseudo-terminal, and in a real kernel."""

import os
import pickle
import random
import re
import signal
import time
from functools import partial

import pytest
from jupyter_client.manager import KernelManager
from rich.cells import cell_len

import cardtable
from cardtable import bots, game24, zhajinhua
from cardtable.game24 import Attempt, Rules
from command import COMMAND, run

needs_terminal = pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")


@pytest.fixture
def played(monkeypatch, capsys):
    """What a game prints, if each question is answered by `answers`: a list, or a function of the output."""

    def play(game, answers, *arguments, **options):
        printed, lines = [], None if callable(answers) else iter(answers)

        def answer(prompt):
            printed.append(capsys.readouterr().out + prompt)
            typed = answers("".join(printed)) if lines is None else next(lines, EOFError)
            if not isinstance(typed, str):
                raise typed
            return typed

        monkeypatch.setattr("builtins.input", answer)
        assert game.play(*arguments, **{"seed": 1, **options}) is None
        return "".join(printed) + capsys.readouterr().out

    return play


def replies(cards, *texts, **options):
    attempt = Attempt(cards, **options)
    return [attempt.reply(text) for text in texts]


def test_joined_digits_alone_are_no_step():
    attempt = game24.Attempt("2448", rules=Rules(joined=True))
    assert attempt.reply("24") == "A step needs two numbers. Left: 2, 4, 4, 8"


def test_steps_show_what_is_left_and_can_be_undone():
    assert replies("3388", "8/3", "3-8", "撤销。", "3-8/3", "HINT", "8/(1/3)", "undo") == [
        "8 ÷ 3 = 8/3. Left: 8/3, 3, 8",
        "3 - 8 = -5. Left: -5, 8/3",
        "Left: 8/3, 3, 8",
        "3 - 8/3 = 1/3. Left: 1/3, 8",
        "Try 8 ÷ (1/3) = 24.",
        "Right.",
        "There is no step to undo.",
    ]


@pytest.mark.parametrize(
    ("texts", "last"),
    [
        (["8-4=5"], "Step 1: 8-4 comes to 4, not 5."),
        (["8-5"], "Step 1: There is no 5: the numbers left are 2, 4, 4, 8."),
        (["哈哈哈"], ""),
        (["8-4等于4吧", "@bot hint"], "Try 2 + 4 = 6."),
        (["8-4", "2+4=7"], "Step 2: 2+4 comes to 6, not 7."),
        (["8-4", "8*2"], "Step 2: There is no 8 to spare: the numbers left are 2, 4, 4."),
        (["8-4", "2+4", "4+6"], "That comes to 10, not 24."),
        (["8-4", "2+4", "4+6", "4*6"], "Right."),
        (["8/2", "4/4", "hint"], "There is no way from here: type undo."),
        (["8/2", "4/4", "(8-4)×(2+4)"], "Right."),
        (["-4+8", "2+4=", "4*6"], "Right."),
        (["-4+8"], "-4 + 8 = 4. Left: 2, 4, 4"),
        (["8-4", "2+4", "24"], "A step needs two numbers. Left: 4, 6"),
        (["8*4", "-8"], "A step needs two numbers. Left: 2, 4, 32"),
        (["8*4", "减2"], "A step needs two numbers. Left: 2, 4, 32"),
        (["8-4", "no solution"], "These cards can make 24."),
        (["(8-4)*(2+4)=25"], "(8-4)*(2+4) comes to 24, not 25."),
        (["@bot is (8-4)*(2+4) right?"], "Right."),
    ],
)
def test_what_is_wrong_is_said_in_the_checkers_words(texts, last):
    assert replies("2448", *texts)[-1] == last


@pytest.mark.parametrize("rules", ["standard", "tv_countdown"])
def test_a_step_with_a_false_result_is_not_taken(rules):
    attempt = Attempt("7774", rules=rules)
    assert "7*7 comes to 49, not 7" in attempt.reply("7*7=7") and attempt.remaining == (4, 7, 7, 7)


def test_a_step_may_be_a_factorial_and_may_leave_one_number():
    assert replies("1111", "1+1+1+1", "4!", rules=Rules(factorials=True))[-1] == "Right."


RULES = [
    game24.STANDARD,
    game24.TV_COUNTDOWN,
    Rules(fractions=False, negatives=False, faces_as_ten=True),
    Rules(operators="+-"),
    Rules(joined=True),
    Rules(ordered=True),
    Rules(ordered=True, use_all=False),
    Rules(roots=True),
    Rules(powers=True, factorials=True, roots=True, joined=True),
    Rules(powers=True, factorials=True, roots=True, joined=True, ordered=True, use_all=False),
]


@pytest.mark.parametrize("rules", RULES, ids=str)
def test_following_the_hints_solves_every_puzzle(rules):
    repeats = [(4, 4, 4, 5), (2, 2, 2, 11), (6, 5, 5, 5), (3, 3, 9, 5), (1, 1, 11, 5), (4, 11, 6, 7)]
    hands = [puzzle.cards for puzzle in game24.generate(30, high=9, rules=rules, seed=1)] + repeats
    for cards in (each for each in hands if game24.solvable(each, rules=rules)):
        attempt, said = Attempt(cards, rules=rules), []
        while attempt.answer is None and len(said) < 30:
            hint = attempt.reply("hint")
            said += [hint, attempt.reply(hint.removeprefix("Try ")[:-1].partition(" = ")[0])]
        assert game24.check(attempt.answer, cards, rules=rules), (cards, said[:8])


def test_a_hint_claims_no_dead_end_that_it_has_not_proved():
    assert replies([1, 2, 3, 4, 5, 6], "hint", rules=Rules(powers=True))[0].startswith("Try")
    assert replies([24, 1, 2, 3], "1+2", "hint", rules=game24.TV_COUNTDOWN)[-1] == "Try 24."
    assert "no hint" in replies("5546", "5*5", "25!", "hint", rules=Rules(factorials=True))[-1]


def test_an_attempt_pickles_in_mid_puzzle():
    attempt = Attempt("2448", lang="zh")
    attempt.reply("8减4")
    assert pickle.loads(pickle.dumps(attempt)).reply("4×(2+4)") == "答对了！"


@pytest.mark.parametrize("rules", RULES, ids=str)
def test_a_perfect_game_scores_every_puzzle(played, rules):
    def solved(printed):
        cards = re.findall(r"make 24 from (.*)", printed)[-1]
        return str(game24.solve(cards, rules=rules) or "no solution")

    printed = played(game24, solved, 12, rules=rules)
    assert "Score: 12 of 12." in printed and "Average" in printed
    assert rules != game24.STANDARD or "> no solution" in printed


def test_the_limit_is_judged_when_the_answer_comes(played, monkeypatch):
    clock = iter([0, 9, 20, 31, 40, 55, 60, 61, 70])
    monkeypatch.setattr("cardtable._play.game24.monotonic", lambda: next(clock))
    first, second = game24.generate(2, difficulty="easy", seed=1)
    typed = [str(first.solution), str(second.solution), "hint", "跳过"]
    printed = played(game24, typed, difficulty="easy", seconds=10)
    assert re.findall(r"(right|too late|skipped) +(\S+)", printed.partition("Score: 1 of 4.")[2]) == [
        ("right", "9.0"),
        ("too late", "11.0"),
        ("too late", "15.0"),
        ("skipped", "1.0"),
    ]
    assert "Right, but too late" in printed and printed.count("One solution") == 2


@pytest.mark.parametrize("end", ["quit", "退出", EOFError, KeyboardInterrupt])
def test_however_a_game_ends_it_is_summed_up(played, end):
    assert "Score: 0 of 1." in played(game24, ["skip", end])
    totals = played(zhajinhua, ["call (costs 1)", end]).partition("The evening's totals")[2]
    assert sum(map(int, re.findall(r" ([-+]\d+)", totals))) == 0 and "You leave with" in totals


@pytest.mark.parametrize(
    ("game", "options", "message"),
    [
        (game24, {"rounds": 0}, "rounds must be"),
        (game24, {"seconds": "30"}, "seconds must be a number"),
        (game24, {"seconds": float("nan")}, "seconds must be above"),
        (game24, {"lang": "fr"}, "lang must be"),
        (game24, {"board": "no"}, "board must be"),
        (zhajinhua, {"players": 18}, "players must be"),
        (zhajinhua, {"chips": 2.5}, "chips must be"),
        (zhajinhua, {"betting": 3}, "betting must be"),
    ],
)
def test_bad_options_are_refused_before_anything_is_shown(game, options, message, capsys):
    with pytest.raises((TypeError, ValueError), match=message):
        game.play(**options)
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize("lang", ["en", "zh"])
@pytest.mark.parametrize("betting", ["standard", "teen_patti", "brag"])
def test_an_evening_fits_80_columns_and_speaks_one_language(played, lang, betting):
    words = [
        "look",
        "call",
        "raise",
        "compare 2",
        "all in",
        "accept",
        "odds",
        "totals",
        "help",
        "跟到底",
        "",
        "?!",
    ]
    typed = random.Random(1).choices(words, k=250)
    lines = played(zhajinhua, typed, 6, chips=60, betting=betting, lang=lang).splitlines()
    said = "\n".join(line for line in lines if not re.search("^>|Enter|按回车", line))
    assert max(map(cell_len, lines)) <= 80 and "\x1b" not in said
    assert not re.search("[a-z]{2}" if lang == "zh" else r"[一-鿿]|[Yy]ou \w+s\b|to You", said)
    assert not re.search(r"（付$|\(costs$|加注到$|raise$", said, re.MULTILINE)
    for hand in re.findall(r"(?:[♠♥♣♦]\w+ ){2}[♠♥♣♦][\dJQKA]+(?=  |（| \()", said):
        ranks = [zhajinhua.Card(card).rank for card in hand.split()]
        assert ranks == sorted(ranks, reverse=True)


def test_calling_to_the_end_asks_nothing_more_in_that_hand(played):
    printed = played(zhajinhua, ["跟到底", ""] * 10)
    assert printed.count("> ") <= 11 and printed.count("You call") > 12 and "Hand 11" in printed


def test_the_help_lists_what_the_betting_allows_and_a_preset_brings_its_ranking(played):
    def topics(**options):
        text = played(zhajinhua, ["help"], **options).partition("> help")[2]
        return {
            word
            for word in ["all in", "accept", "last two", "Bonus", "straight, pair", "raise"]
            if word in text
        }

    assert topics() == {"all in", "straight, pair", "raise"}
    assert topics(betting="teen_patti") == {"accept", "raise"}
    assert topics(betting="brag", rules="standard") == {"last two", "straight, pair", "raise"}
    assert "Bonus" in topics(betting=zhajinhua.Betting(bonus={"trips": 10}))


def test_the_odds_say_what_they_assume():
    from cardtable._play.advice import odds_lines

    table = zhajinhua.Table(
        ["Ann", "Bo", "You", "Cy"], hands=["As Ah Ad", "2s 3s 4s", "Ks Kh 9d", "5c 6d 8h"]
    )
    for typed in "look", "raise 10", "look", "call", "look":
        table.play(typed)
    table.play("look", "Cy")
    shares = [
        zhajinhua.equity("Ks Kh 9d", 3, at_least=[floor, floor, None]).share
        for floor in (None, "pair", "flush")
    ]
    assert [*odds_lines(table.view("You"))] == [
        f"Against random hands, you win {shares[0]:.1%}.",
        f"If those who looked and bet (Ann, Bo) hold a pair or better: {shares[1]:.1%}.",
        f"If those who looked and bet (Ann, Bo) hold a flush or better: {shares[2]:.1%}.",
    ]


def test_a_game_ends_when_the_chips_do():
    typed = "\n".join(random.Random(1).choices(["call", "all in", "raise", ""], k=4000))
    code, lines, _ = run("play", "--seed", "1", "--chips", "9", stdin=typed.encode())
    assert code == 0 and any("pay the ante" in line for line in lines[-9:])


@pytest.mark.parametrize("game", [["24"], ["--chips", "24"]])
def test_a_pipe_gets_no_colour_and_any_code_page_will_do(game, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    typed = "看牌\n跳过\n退出\n".encode("gbk")
    code, lines, notes = run("play", "--lang", "zh", *game, "--seed", 1, stdin=typed, encoding="gbk")
    printed = "\n".join(lines)
    assert (code, notes) == (0, []) and ("得分" if game == ["24"] else "离桌") in printed
    assert "\x1b" not in printed and "\\u" not in printed and "桃" in printed


def in_terminal(*arguments, **variables):
    import pexpect

    usual = {name: value for name, value in os.environ.items() if name != "NO_COLOR"}
    environment = {**usual, "TERM": "xterm", "PYTHONUTF8": "1", **variables}
    # A shell starts background jobs with Ctrl-C ignored.
    hear = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    return pexpect.spawn(
        COMMAND[0], [*COMMAND[1:], "play", *arguments], env=environment, encoding="utf-8", preexec_fn=hear
    )


@needs_terminal
@pytest.mark.parametrize(("game", "summary"), [(["24"], "Score: 0 of 0"), ([], "You leave with")])
@pytest.mark.parametrize(("key", "code", "no_colour"), [("c", 130, ""), ("d", 0, "1")])
def test_a_terminal_has_colour_and_a_key_ends_the_game(game, summary, key, code, no_colour):
    terminal = in_terminal(*game, "--seed", "1", NO_COLOR=no_colour)
    terminal.expect_exact("> ")
    terminal.sendline("look")
    terminal.expect_exact("\n> ")
    # Python sees Ctrl-C only once it waits for a key.
    time.sleep(0.2)
    terminal.sendcontrol(key)
    ending = terminal.read()
    assert (terminal.wait(), summary in ending, "\x1b[1" in ending) == (code, True, not no_colour)


@needs_terminal
def test_under_a_notebooks_bang_the_command_says_what_to_call():
    terminal = in_terminal("24", JPY_PARENT_PID="1")
    assert "game24.play()" in terminal.read() and terminal.wait() == 2


@pytest.fixture
def kernel(kernel_config):
    manager = KernelManager(config=kernel_config)
    manager.start_kernel()
    (client := manager.client()).start_channels()
    yield client
    client.stop_channels()
    manager.shutdown_kernel(now=True)


def cell_outputs(kernel, code, typed):
    """What a cell shows at the end, as a notebook keeps it."""
    outputs, answers = [], iter(typed or ())

    def keep(message):
        kind, content = message["msg_type"], message["content"]
        if kind == "update_display_data":
            outputs[-1] = content["data"]
        elif kind in ("display_data", "stream", "error"):
            outputs.append(content.get("data", content))

    reply = kernel.execute_interactive(
        code,
        output_hook=keep,
        allow_stdin=typed is not None,
        stdin_hook=lambda _: kernel.input(next(answers, "quit")),
        timeout=120,
    )
    assert reply["content"]["status"] == "ok"
    return outputs


WITHOUT_WIDGETS = "import sys; sys.modules['anywidget'] = None; "


@pytest.mark.slow
@pytest.mark.parametrize(
    ("code", "typed", "said"),
    [
        ("zhajinhua.play(seed=1, board=False)", ["dance", "help", "跟到底", ""] * 8, "You leave"),
        ("game24.play(seed=1, lang='zh', board=False)", ["提示", "跳过"] * 10, "共 10 题，答对 0 题"),
        ("get_ipython().run_line_magic('run', '-m cardtable play --seed 1')", ["look", "fold"], "You leave"),
        ("game24.play(board=False)", None, "Score: 0 of 0"),
        (WITHOUT_WIDGETS + "game24.play()", ["skip"], "Score: 0 of 1"),
    ],
)
def test_without_the_board_a_notebook_plays_in_plain_text(kernel, code, typed, said):
    outputs = cell_outputs(kernel, "from cardtable import game24, zhajinhua; " + code, typed)
    printed = "".join(output["text"] for output in outputs)
    assert said in printed and printed.count("%pip install anywidget") == code.startswith(WITHOUT_WIDGETS)


@pytest.mark.slow
@pytest.mark.parametrize("game", ["game24", "zhajinhua"])
def test_a_notebook_shows_a_board_and_returns_at_once(kernel, game):
    [output] = cell_outputs(kernel, f"from cardtable import {game}; {game}.play()", None)
    assert "application/vnd.jupyter.widget-view+json" in output and "board=False" in output["text/plain"]


@pytest.mark.slow
def test_a_progress_bar_leaves_nothing_in_a_notebook(kernel):
    code = """
from cardtable import zhajinhua
from cardtable._display import progress
progress.QUIET_SECONDS = 0
played = zhajinhua.simulate(10**6)
"""
    assert cell_outputs(kernel, code, None) == [{"text/plain": ""}]


@pytest.mark.slow
def test_tab_completion_offers_the_public_names(kernel):
    for module in cardtable, game24, zhajinhua, bots:
        cell_outputs(kernel, f"import {module.__name__} as module", None)
        matches = kernel.complete("module.", reply=True)["content"]["matches"]
        offered = {name.rpartition(".")[2] for name in matches}
        assert (
            {*module.__all__} <= offered <= {*module.__all__, "bots", "game24", "zhajinhua", "set_language"}
        )

"""One switch turns whatever is drawn or printed by a command Chinese, and nothing else."""

import ast
import re
import string
import warnings
from xml.etree import ElementTree

import pytest
from matplotlib.figure import Figure
from matplotlib.text import Text

import cardtable
from cardtable import _cli, _language, bots, game24, zhajinhua
from cardtable._cli import words as commands
from cardtable._display import fonts
from cardtable._display import words as drawings
from cardtable._play import words as games
from cardtable._play.board import words as boards
from command import run
from support import ROOT, run_python

CHINESE = re.compile("[一-鿿，。、：；（]")
# Two words in a row, or one that starts a line.
ENGLISH = re.compile(r"(?<![-\w'])[A-Za-z]{2,} [a-z]{2,}\b|^[A-Za-z]{4,}\b")


@pytest.fixture
def chinese(monkeypatch):
    monkeypatch.setattr(_language, "_chosen", None)
    cardtable.set_language("zh")


@pytest.mark.parametrize("words", [drawings.say, games.say, boards.say, commands.say, commands.help_for])
def test_neither_language_lacks_a_phrase_or_a_blank(words):
    def blanks(phrase):
        return len(
            {
                name or place
                for place, (_, name, *_) in enumerate(string.Formatter().parse(phrase))
                if name is not None
            }
        )

    for key, (english, chinese) in words.items():
        assert english and not CHINESE.search(english) and CHINESE.search(chinese.replace("{}{}{}", "、")), (
            key
        )
        assert blanks(english) == blanks(chinese), key


@pytest.mark.parametrize(
    ("layer", "words"),
    [("_display", drawings), ("_play", games), ("_play/board", boards), ("_cli", commands)],
)
def test_every_phrase_that_is_asked_for_exists(layer, words):
    folder = ROOT / "python/cardtable" / layer
    sources = folder.glob("*.py") if layer == "_play" else folder.rglob("*.py")
    calls = [
        node
        for path in sources
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Call)
    ]
    keys = [call.args[0] for call in calls if getattr(call.func, "id", "") == "say"]
    choices = [
        each for key in keys for each in ([key.body, key.orelse] if isinstance(key, ast.IfExp) else [key])
    ]
    asked = {each.value for each in choices if isinstance(each, ast.Constant)}
    assert len(asked) > 15 and asked - {*words.say} == set()


def results():
    hands = zhajinhua.Deck(seed=1, rules=zhajinhua.Rules(jokers=2)).deal(17)
    return [
        zhajinhua.showdown(hands),
        zhajinhua.equity("As", samples=99, seed=1),
        zhajinhua.simulate(999, seed=1),
    ]


def test_drawings_turn_chinese_and_text_for_programs_does_not(chinese):
    table, verdict = zhajinhua.Table(2, seed=1), game24.check("4+6", [4, 6])
    table.play("look")
    drawn = [
        *results(),
        table,
        table.view(0),
        zhajinhua.Deck(seed=1).deal(2),
        game24.solutions("1 2 3 4 5 6"),
    ]
    for thing in drawn:
        assert not re.search("[a-z]{3}", " ".join(ElementTree.fromstring(thing._repr_html_()).itertext()))
    assert game24.worksheet(game24.generate(1)).title == "算24点"
    assert game24.worksheet(game24.generate(1), lang="en").title == "Make 24"
    in_chinese = [(str(each), repr(each)) for each in [*drawn, verdict]]
    cardtable.set_language("en")
    assert in_chinese == [(str(each), repr(each)) for each in [*drawn, verdict]]


@pytest.mark.parametrize(
    "slip",
    [
        lambda: cardtable.twentyfour("101044"),
        lambda: cardtable.twentyfour([2, 4, 8]),
        lambda: cardtable.twentyfour(2484),
        lambda: cardtable.evaluate("♠A ♥K"),
        lambda: zhajinhua.equity("黑桃A 黑桃A 方块J"),
        lambda: game24.solve_many(["1234", "12Z4"]),
        lambda: game24.play(rounds=0),
        lambda: cardtable.twentyfour("2484", 36.0),
        lambda: zhajinhua.Table(2).play("raise 999"),
    ],
)
def test_an_error_gains_a_note_in_chinese_and_keeps_its_text(slip, chinese):
    errors = {}
    for lang in "zh", "en":
        cardtable.set_language(lang)
        with pytest.raises((ValueError, TypeError)) as refusal:
            slip()
        errors[lang] = refusal.value
    [note] = errors["zh"].__notes__
    assert CHINESE.search(note) and not hasattr(errors["en"], "__notes__")
    assert str(errors["zh"]) == str(errors["en"])


def test_a_bad_language_hides_no_other_error(monkeypatch):
    monkeypatch.setattr(_language, "_chosen", None)
    monkeypatch.setenv("CARDTABLE_LANG", "fr")
    with pytest.raises(ValueError, match="no message from the assistant"):
        game24.grade([{"role": "user", "content": "Hello."}], "1234")


def test_results_print_as_sentences_in_either_language():
    shown, chances, played = results()
    assert str(zhajinhua.showdown({"Ann": "As Ah 2d", "Bo": "2c 3d 7h"})).splitlines() == [
        "Ann: ♠A ♥A ♦2 (pair) - wins",
        "Bo: ♣2 ♦3 ♥7 (high card)",
    ]
    assert "standard error" in str(chances) and not re.search(
        "[a-z]", shown.chinese + chances.chinese + played.chinese
    )
    seats = " ".join(f"{wins / 999:.2%}" for wins in played.wins)
    assert all(seats in text for text in (str(played), played.chinese, played._repr_html_()))
    assert str(game24.generate(1, seed=1)[0]) == "make 24 from 5 6 9 11"


def charts():
    figure = Figure()
    left, right = figure.subplots(1, 2)
    zhajinhua.simulate(999).plot(left), zhajinhua.plot_equity(ax=right)
    return figure, bots.equilibrium(
        betting=zhajinhua.Betting(stakes=[1], max_rounds=2), exploitability=0.1
    ).plot()


def lettering_of(figures):
    for figure in figures:
        figure.draw_without_rendering()
    return " ".join(text.get_text() for figure in figures for text in figure.findobj(Text))


@pytest.mark.filterwarnings("error:Glyph")
def test_charts_are_chinese_if_a_font_has_it(chinese):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        if not fonts._chinese_font():
            pytest.skip("needs a font with Chinese")
    assert not re.search("[a-z]{3}", lettering_of(charts()))


@pytest.mark.filterwarnings("error:Glyph")
def test_without_a_font_charts_say_so_once_and_use_english(chinese, monkeypatch, request):
    bundled = [font for font in fonts.font_manager.fontManager.ttflist if "mpl-data" in font.fname]
    monkeypatch.setattr(fonts.font_manager.fontManager, "ttflist", bundled)
    monkeypatch.setattr(fonts.font_manager, "findSystemFonts", list)
    fonts._chinese_font.cache_clear()
    request.addfinalizer(fonts._chinese_font.cache_clear)
    with pytest.warns(UserWarning, match="没有找到中文字体") as caught:
        figures = charts()
    assert [each.filename for each in caught] == [__file__] and not CHINESE.search(lettering_of(figures))


def test_several_curves_share_one_legend_and_each_has_a_label():
    ax = Figure().subplots()
    for opponents in 1, 2, 3:
        zhajinhua.plot_equity(opponents, ax=ax, progress=False)
    assert len(ax.get_legend().texts) == 7
    assert [text.get_text() for text in ax.texts if text.get_visible()] == [
        "1 opponent",
        "2 opponents",
        "3 opponents",
    ]


def test_the_variable_sets_the_default_and_json_keeps_to_english(monkeypatch):
    monkeypatch.setenv("CARDTABLE_LANG", "zh_CN.UTF-8")
    assert run("solve", "1111")[1] == ["无解"] and run("solve", "1111", "--lang", "en")[1] == ["no solution"]
    assert '"message": "Right."' in run("check", "4*6", 4, 6, "--json")[1][0]
    assert '"player": "player 1"' in run("deal", "--json")[1][0]
    monkeypatch.setenv("CARDTABLE_LANG", "cn")
    assert run("solve", "1111") == (2, [], ["cardtable: CARDTABLE_LANG must be 'en' or 'zh', not 'cn'"])
    assert run_python("import cardtable; print(cardtable.twentyfour('2484'))").startswith("24")


@pytest.mark.slow
@pytest.mark.parametrize(
    "command", ["solve 1111", "puzzles 2 --no-solvable", "deal", "equity As", "simulate 99"]
)
def test_every_command_and_its_help_is_chinese(command):
    _, lines, notes = run(*command.split(), "--lang", "zh")
    assert CHINESE.search(lines[0]) and not re.search("[a-z]", "".join(lines + notes))
    usage, *rest = run(command.split()[0], "--lang=zh", "-h")[1]
    assert usage.startswith("用法：cardtable ") and [*filter(ENGLISH.search, rest)] == []


def test_what_a_command_prints_in_chinese_reads_back():
    printed = run("puzzles", 2, "--no-solvable", "--target", 17, "--lang", "zh")[1]
    assert run("solve", "--file", "-", "--json", stdin="\n".join(printed).encode())[1][0].endswith(
        '17, "solution": null}'
    )


SLIPS = """solve 3 3 8 Z; equity Zs; solve 3-3-8-8; solve 123456; solve 1.＿3＿3＿8＿8; solve 3,,8;
solve 1,500＿2＿3; equity A K; equity As As; equity joker; solve 1 --target x; solve 1/0; solve 1e30; solve ,;
check 1 1/2; solve 1 1 1 1 1 1 1 1 1; equity As --known Ks; deal 18; play --players 1; play 24 --seconds 0;
solve 1 --rules x; deal --rules x; solve 1 --rules countdown; solve 1 --all --rules powers; puzzles 2000;
equity As --at-least x; shuffle; play --chips 1 --betting {"ante":2}; puzzles 1 --worksheet a.pdf;
solve --file; solve 1 --json --csv; play 24 --seconds x; simulate x; simulate; solve --nothing;
puzzles 1 --s 1; solve --file missing.txt; solve --file cells.csv; equity As Ks Qs Js; puzzles 1 --large 2;
equity As --at-least pair --at-least flush; puzzles 1 --low 9 --high 2; puzzles 1 --target 1..0;
solve 1 --rules {"operators":"?"}; deal --rules {"jokers":9}; puzzles 1 --size 9; puzzles 1 --tiles 1,2;
solve 1 К; solve 0.1234567891; puzzles 1 --no-solvable --difficulty hard; play --betting {"stakes":[2,1]};
equity As --rules muflis --at-least 小王; solve --file ."""


def test_the_errors_that_slips_cause_are_chinese(monkeypatch, capsys, tmp_path):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "cells.csv").write_text("a,b,c\n1,2,3\n1 2,3,4\n")
    monkeypatch.setattr(_cli, "prepare_streams", lambda: None)
    monkeypatch.setattr(_cli, "_discard_output", lambda: None)
    for slip in SLIPS.split(";"):
        for lang in "en", "zh":
            words = [word.replace("＿", " ") for word in slip.split()]
            monkeypatch.setattr("sys.argv", ["cardtable", "--lang", lang, *words])
            assert _cli.main() == 2, slip
            said = capsys.readouterr().err.removeprefix("cardtable: ")
        assert CHINESE.search(said) and not ENGLISH.search(re.sub(r"cardtable \w*|^\w+", "", said)), slip

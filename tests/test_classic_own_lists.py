"""The dealer reads its caller's globals, as the script's own functions did."""

import ast
import contextlib
import io
import pickle
import random
import runpy
import sys
import textwrap
import weakref
from unittest import mock

import nbformat
import pytest
from nbclient import NotebookClient

import cardtable
from recording import DECK
from support import run_python

IMPORT = "from cardtable import *"
EDITS = {
    "nothing": "",
    "players": 'list_user = ["Ann", "Bo", "Cy", "Di", "Ed"]',
    "players as text": 'list_user = "甲乙丙丁"',
    "players added": 'list_user = list_user + ["Ed"]',
    "short deck": 'list_num = [9, 10, "J", "Q", "K", "A"]',
    "a range": "list_num = range(1, 14)",
    "colours": 'list_colour = "HCS"',
    "own deck": "list_card = []",
    "no shuffle": "random.shuffle = lambda cards: None",
    "sorting shuffle": "random.shuffle = lambda cards: cards.sort()",
    "another generator's shuffle": "random.shuffle = random.Random(9).shuffle",
    "own generator": "random = random.Random(4)",
    "all": 'list_user = (1, 2, 3, 4); list_num = [2, 3, "A"]; list_colour = [*"★☆●○◆"]; list_card = []',
}


def programs(folder, edit, inside_function=False):
    """The edited script with its own definitions, and with the import at the top or in their place."""
    statements = ast.parse((folder / "zhajinhua.py").read_text(encoding="utf-8")).body
    first_call = next(at for at, statement in enumerate(statements) if isinstance(statement, ast.Expr))
    head, closing = statements[:first_call], ast.unparse(statements[first_call:])
    if inside_function:
        closing = f"def main():\n{textwrap.indent(closing, '    ')}\nmain()"
    kept = ast.unparse([statement for statement in head if not isinstance(statement, ast.FunctionDef)])
    starts = [
        f"{ast.unparse(head)}\n{edit}",
        f"import random\n{IMPORT}\n{edit}",
        f"{IMPORT}\n{kept}\n{edit}",
        f"{kept}\n{edit}\n{IMPORT}",
    ]
    return [f"{start}\nrandom.seed(7)\n{closing}\nprint(list_card, random.random())" for start in starts]


@pytest.fixture
def originals(request):
    return request.config.getoption("--originals") or pytest.skip("needs --originals=DIR")


def printed_by(run):
    with mock.patch("random.shuffle", random.shuffle), contextlib.redirect_stdout(io.StringIO()) as printed:
        run()
    return printed.getvalue()


@pytest.mark.parametrize("edit", EDITS.values(), ids=EDITS)
@pytest.mark.parametrize("place", ["script", "function", "imported module"])
def test_an_edited_script_prints_the_same_with_the_import(originals, tmp_path, monkeypatch, edit, place):
    monkeypatch.syspath_prepend(tmp_path)
    paths = [tmp_path / f"edited_{number}.py" for number in range(4)]
    for path, program in zip(paths, programs(originals, edit, place == "function"), strict=True):
        path.write_text(program, encoding="utf-8")

    def run(path):
        if place != "imported module":
            return runpy.run_path(str(path), run_name="__main__")
        return sys.modules.pop(__import__(path.stem).__name__)

    theirs, *ours = [printed_by(lambda path=path: run(path)) for path in paths]
    assert "赢了" in theirs and ours == [theirs] * 3


def test_an_edited_notebook_prints_the_same_with_the_import(originals):
    reset = "%reset -f\nimport random\nrandom.shuffle = random._inst.shuffle"
    sources = [
        cell for edit in EDITS.values() for code in programs(originals, edit) for cell in (reset, code)
    ]
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(source) for source in sources])
    cells = NotebookClient(notebook, timeout=120).execute().cells[1::2]
    printed = ["".join(output.text for output in cell.outputs) for cell in cells]
    assert printed == [theirs for theirs in printed[::4] for _ in range(4)] and "Ann" in printed[4]


def run(code):
    names = {"cardtable": cardtable}
    exec(textwrap.dedent(code), names)
    return names


def test_a_scripts_own_lists_are_used_and_ours_are_left_alone():
    names = run("""
        from cardtable import *
        list_user, list_num, list_colour, list_card = ["Ann", "Bo"], [1, "K"], "★☆●○", []
        deck = create_card()
        table = fapai()
        best, others, dealt = evaluate(["★1", "☆1", "●K"]), fapai([]), deal()
    """)
    assert list(names["table"]) == ["Ann", "Bo"] and names["deck"] is names["list_card"]
    assert (len(names["deck"]), names["best"], names["others"]) == (2, 131.1, {})
    assert list(names["dealt"]) == cardtable.list_user and cardtable.list_card != names["deck"]
    assert {card for hand in names["dealt"].values() for card in hand} < set(DECK)


@pytest.mark.parametrize(
    ("code", "players"),
    [
        ("from cardtable import fapai; list_user = ['own']", ["own"]),
        ("list_user = ['own']; from cardtable import *", ["own"]),
        ("from cardtable import *; list_user[:] = ['in place']", ["in place"]),
        ("from cardtable import *; cardtable.list_user = ['set']", ["set"]),
        ("cardtable.list_user = ['old']; from cardtable import *; cardtable.list_user = ['new']", ["new"]),
        ("from cardtable import *; cardtable.list_user = ['set']; list_user = ['own']", ["own"]),
        ("list_user = ['unrelated']; fapai = lambda: cardtable.fapai()", ["张三", "李四", "王五", "赵六"]),
    ],
)
def test_whose_players_are_dealt_to(code, players):
    assert list(run(f"{code}; cardtable.create_card(); table = fapai()")["table"]) == players


@pytest.mark.parametrize(
    ("main", "printed"),
    [
        ("import game; game.create_card(); print(*game.fapai(), len(game.list_card))", "Ann Bo 2"),
        ("from game import create_card, fapai; print(len(create_card()), *fapai())", "8 Ann Bo"),
        ("import game; game.list_user = ['Cy']; game.create_card(); print(*game.fapai())", "Cy"),
        ("__import__('plain'); from game import *; create_card(); print(*fapai())", "Ann Bo"),
        ("import game, cardtable; print(len(cardtable.create_card()))", "52"),
        ("__import__('game'); import plain; print(len(plain.create_card()))", "52"),
        (
            "import game, cardtable, concurrent.futures as pools\n"
            "print(len(pools.ThreadPoolExecutor().submit(cardtable.create_card).result()), game.list_card)",
            "52 []",
        ),
        *(
            (
                f"import plain; {start}\ntry: {call}\nexcept ValueError as error: print(error)",
                "this could deal from the lists of game or plain: deal in a function of the one you mean",
            )
            for start, call in [("import game", "game.fapai()"), ("from game import fapai", "fapai()")]
        ),
    ],
)
def test_a_second_file_deals_from_the_lists_of_the_script_that_it_imports(tmp_path, main, printed):
    own = "list_user, list_num, list_card = ['Ann', 'Bo'], [2, 3], []"
    for name, edit in ("game", own), ("plain", ""):
        (tmp_path / f"{name}.py").write_text(f"{IMPORT}\n{edit}", encoding="utf-8")
    assert run_python(f"import sys; sys.path.append(sys.argv[1])\n{main}", tmp_path).strip() == printed


def test_the_dealer_can_be_patched():
    with mock.patch("cardtable.fapai", return_value={}):
        assert cardtable.fapai() == {}
    assert cardtable.fapai is cardtable._core.classic.fapai


def test_lists_that_were_replaced_are_not_kept_alive():
    class Players(list):
        pass

    cardtable.list_user = Players()
    first = weakref.ref(cardtable.list_user)
    for _ in range(2):
        cardtable.list_user = []
    assert first() is None


def test_a_replaced_shuffle_gets_the_list_itself_and_may_stack_it():
    cardtable.list_card.clear()
    with mock.patch("random.shuffle", side_effect=lambda cards: cards.extend("abcd")) as shuffle:
        assert cardtable.fapai(["Ann"]) == {"Ann": ["d", "c", "b"]}
        with pytest.raises(IndexError, match="takes 6 cards, but there are 5"):
            cardtable.fapai(["Ann", "Bo"])
    assert shuffle.call_args.args[0] is cardtable.list_card == ["a"]


def test_a_shuffle_that_was_replaced_before_the_import():
    code = f"import random; random.shuffle = list.reverse; {IMPORT}; create_card(); print(ascii(fapai([0])))"
    assert run_python(code).strip() == ascii({0: DECK[:3]})


def test_a_bad_list_of_the_scripts_own_is_named():
    with pytest.raises(TypeError, match="list_card must be a list, not None"):
        run(f"{IMPORT}; list_card = None; create_card()")


def test_the_package_itself_can_be_sent_to_a_worker():
    assert pickle.loads(pickle.dumps(cardtable)) is cardtable

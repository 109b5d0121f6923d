"""The dealer reads its importer's globals, as the script's own functions did."""

import ast
import contextlib
import gc
import inspect
import io
import pickle
import pydoc
import random
import runpy
import sys
import textwrap
import types
import weakref
from unittest import mock

import nbformat
import pytest
from nbclient import NotebookClient

import cardtable
from recording import DECK
from support import DATA, run_python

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
    "jokers": 'list_card = ["♠15", "♥16"]',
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


def printed_by(run):
    with mock.patch("random.shuffle", random.shuffle), contextlib.redirect_stdout(io.StringIO()) as printed:
        run()
    return printed.getvalue()


@pytest.mark.parametrize("edit", EDITS.values(), ids=EDITS)
@pytest.mark.parametrize("place", ["script", "function", "imported module"])
def test_an_edited_script_prints_the_same_with_the_import(
    originals_folder, tmp_path, monkeypatch, edit, place
):
    monkeypatch.syspath_prepend(tmp_path)
    paths = [tmp_path / f"edited_{number}.py" for number in range(4)]
    for path, program in zip(paths, programs(originals_folder, edit, place == "function"), strict=True):
        path.write_text(program, encoding="utf-8")

    def run(path):
        if place != "imported module":
            return runpy.run_path(str(path), run_name="__main__")
        return sys.modules.pop(__import__(path.stem).__name__)

    theirs, *ours = [printed_by(lambda path=path: run(path)) for path in paths]
    assert "赢了" in theirs and ours == [theirs] * 3


@pytest.mark.slow
def test_an_edited_notebook_prints_the_same_with_the_import(originals_folder, kernel_config):
    reset = "%reset -f\nimport random\nrandom.shuffle = random._inst.shuffle"
    sources = [
        cell for edit in EDITS.values() for code in programs(originals_folder, edit) for cell in (reset, code)
    ]
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(source) for source in sources])
    cells = NotebookClient(notebook, timeout=120, config=kernel_config).execute().cells[1::2]
    printed = ["".join(output.text for output in cell.outputs) for cell in cells]
    assert printed == [theirs for theirs in printed[::4] for _ in range(4)] and "Ann" in printed[4]


def run(code):
    names = {"cardtable": cardtable}
    exec(textwrap.dedent(code), names)
    return names


def test_a_scripts_own_lists_are_used_and_ours_are_left_alone():
    before = cardtable.list_card[:]
    names = run("""
        from cardtable import *
        list_user, list_num, list_colour, list_card = ["Ann", "Bo"], [1, "K"], "★☆●○", []
        deck = create_card()
        whole = {*deck}
        table = fapai()
        best, others, dealt = evaluate(["★1", "☆1", "●K"]), fapai([]), deal()
    """)
    assert list(names["table"]) == list(names["dealt"]) == ["Ann", "Bo"]
    assert names["deck"] is names["list_card"] and cardtable.list_card == before
    assert (len(names["deck"]), names["best"], names["others"]) == (2, 131.1, {})
    assert {card for hand in names["dealt"].values() for card in hand} < names["whole"]


@pytest.mark.parametrize(
    ("code", "players"),
    [
        ("from cardtable import fapai; list_user = ['own']", ["own"]),
        ("list_user = ['own']; from cardtable import *", ["own"]),
        ("from cardtable import *; list_user[:] = ['in place']", ["in place"]),
        ("from cardtable import *; cardtable.list_user = ['set']", ["set"]),
        ("cardtable.list_user = ['old']; from cardtable import *; cardtable.list_user = ['new']", ["new"]),
        ("from cardtable import *; cardtable.list_user = ['set']; list_user = ['own']", ["own"]),
        ("from cardtable import fapai as give; list_user = ['own']; fapai = lambda: give()", ["own"]),
        ("from cardtable import deal; list_user = ['own']; fapai = lambda: cardtable.fapai()", ["own"]),
        (
            "from cardtable import list_user; cardtable.list_user = ['set']; from cardtable import fapai",
            ["set"],
        ),
        (
            "from cardtable import *; list_user = cardtable.list_user = ['lent']; cardtable.list_user = []",
            ["lent"],
        ),
        ("list_user = ['unrelated']; fapai = lambda: cardtable.fapai()", ["张三", "李四", "王五", "赵六"]),
    ],
)
def test_whose_players_are_dealt_to(code, players):
    names = run(f"{code}; cardtable.create_card(); table, dealt = fapai(), cardtable.deal()")
    assert list(names["table"]) == list(names["dealt"]) == players


def test_the_dealer_can_be_patched():
    real = cardtable.fapai
    with mock.patch("cardtable.fapai", return_value={}):
        assert cardtable.fapai() == run(f"{IMPORT}; table = fapai()")["table"] == {}
    with mock.patch("cardtable.fapai", cardtable.deal):
        assert cardtable.fapai(seed=1) == cardtable.deal(seed=1)
    assert cardtable.fapai is real
    cardtable.fapai = real
    own = run(f"{IMPORT}; list_user = ['own']; create_card(); table = fapai()")
    assert list(own["table"]) == ["own"]


@pytest.mark.parametrize(
    ("name", "signature", "words"),
    [
        ("create_card", "()", "Fill `list_card`"),
        ("fapai", "(users=None)", "Shuffle `list_card`"),
        ("deal", "(users=None, *, seed=None)", "from a fresh deck"),
    ],
)
def test_the_dealer_looks_like_a_function(name, signature, words):
    function = run(IMPORT)[name]
    assert (function.__name__, function.__module__) == (name, "cardtable")
    assert str(inspect.signature(function)) == signature and inspect.isroutine(function)
    assert words in pydoc.render_doc(function) and words in pydoc.render_doc(cardtable)
    assert pickle.loads(pickle.dumps(getattr(cardtable, name))) is getattr(cardtable, name)


def test_a_dealers_pickle_never_changes():
    fapai = pickle.loads((DATA / "dealer_format_1.pickle").read_bytes())
    assert {name: len(cards) for name, cards in fapai().items()} == {"Ann": 3, "Bo": 3}
    with pytest.raises(IndexError, match="takes 6 cards, but there are 2"):
        fapai()
    assert len(fapai.__self__.create_card()) == 8


def test_a_dealers_pickle_with_kept_cards_never_changes():
    create_card, fapai = pickle.loads((DATA / "dealer_format_2.pickle").read_bytes())
    assert [len(cards) for cards in fapai().values()] == [3, 3]
    assert create_card() == ["大王", "♥2", "♥3", "♣2", "♣3", "♠2", "♠3", "♦2", "♦3"]


def test_a_pickled_dealer_carries_its_lists_to_a_process_that_lacks_its_script():
    module = types.ModuleType("absent_script")
    with mock.patch.dict(sys.modules, absent_script=module):
        exec(f"{IMPORT}; list_user = ['Ann']; create_card()", vars(module))
        stored = pickle.dumps(module.fapai)
        module.list_user = [lambda: 0]
        without_lists = pickle.dumps(module.fapai)
    assert list(pickle.loads(stored)()) == ["Ann"]
    with pytest.raises(ValueError, match="lacks the script absent_script"):
        pickle.loads(without_lists)


def test_a_dealer_does_not_keep_its_script_alive():
    names = run(f"{IMPORT}\nclass Mark: pass\ncreate_card()")
    mark = weakref.ref(names["Mark"])
    del names
    gc.collect()
    assert mark() is None


def test_a_sub_interpreter_is_refused():
    pytest.importorskip("_testcapi")
    code = """
import _testcapi, cardtable
_testcapi.run_in_subinterp("try: import cardtable\\nexcept ImportError as error: print(error, flush=True)")
print(len(cardtable.create_card()))
"""
    refusal, cards = run_python(code).splitlines()
    assert "interpreter" in refusal and cards == "52"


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

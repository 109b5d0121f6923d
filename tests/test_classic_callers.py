"""Wherever it is called from, the dealer deals as the edited script's own functions do."""

import multiprocessing
import subprocess
import sys

import pytest

import originals

pytestmark = pytest.mark.slow

MOVED = "import random\nfrom cardtable import *"
EDITS = {
    "game": "list_user, list_num = ['Ann', 'Bo'], [9, 10, 'J', 'A']",
    "other": "list_user, list_card = ['Cy'], []\nlist_colour = 'HS'",
}
HELPERS = """
def seeded():
    random.seed(5); list_card.clear(); create_card()
    return fapai()
def players(table):
    return {name: len(cards) for name, cards in table.items()}
"""
POOL = "import multiprocessing; pool = multiprocessing.get_context({!r}).Pool(1, initializer=create_card)\n"
# Each of these runs at the end of the script, and also in a second file that imports the script.
CALLS = {
    "thread": "import concurrent.futures as futures; pool = futures.ThreadPoolExecutor(1); random.seed(1)\n"
    "print(pool.submit(create_card).result()[:3], pool.submit(fapai).result(), list_card)",
    "bare thread": "import threading; create_card(); thread = threading.Thread(target=fapai)\n"
    "thread.start(); thread.join(); print(len(list_card))",
    **{
        method: POOL.format(method) + "print(players(pool.apply(fapai)), pool.apply(seeded), list_card)\n"
        "pool.terminate()"
        for method in multiprocessing.get_all_start_methods()
        if sys.platform != "darwin" or method != "fork"
    },
    "joblib": "import joblib; print(joblib.Parallel(2)(joblib.delayed(seeded)() for _ in range(3)))",
    "pickle": "import pickle; assert pickle.loads(pickle.dumps(fapai)) == fapai; print(seeded())",
    "callback": "create_card(); print(players(next(iter(fapai, None))))",
}
SECOND_FILES = {
    "attribute": "import game; game.create_card(); print(game.players(game.fapai()), len(game.list_card))",
    "by name": "from game import create_card, fapai; print(len(create_card()), *fapai())",
    "inside a function": "def main():\n import game\n game.create_card(); print(*game.fapai())\nmain()",
    "by name in a function": "def main():\n from game import create_card, fapai\n"
    " create_card(); print(*fapai())\nmain()",
    "after a look at the help": "import cardtable; cardtable.fapai.__doc__\n"
    "import game; game.create_card(); print(*game.fapai())",
    "beside the package's dealer": "from cardtable import *; list_user = ['Ed']\n"
    "import game; game.create_card(); print(*game.fapai())",
    "with unrelated lists": "import game; list_user = ['Ed']; game.create_card(); print(*game.fapai())",
    "edited from outside": "import game; game.list_user = ['Ed']; game.create_card(); print(*game.fapai())",
    "edited after a star": "from game import *; import game; game.list_user = ['Ed']\n"
    "create_card(); print(*fapai())",
    "with lists of its own": "from game import create_card, fapai; list_user = ['Ed']; list_num = [2]\n"
    "print(len(create_card()), *fapai())",
    "with lists after a star": "from game import *; list_num, list_card = [2, 3], []\n"
    "print(len(create_card()), *fapai(), list_card)",
    "two scripts": "import game, other, random; random.seed(3); game.create_card(); other.create_card()\n"
    "print(game.fapai(), other.fapai(), game.list_card, other.list_card)",
    "one name from each": "from game import fapai, create_card; from other import seeded\n"
    "create_card(); print(seeded(), *fapai())",
    "decorated": "import game, functools\nfor name in 'create_card', 'fapai':\n"
    " setattr(game, name, functools.lru_cache(0)(getattr(game, name)))\nprint(game.seeded())",
    "reloaded": "import game, importlib; importlib.reload(game); print(game.seeded())",
}


def write_scripts(folder, head, closing=""):
    folder.mkdir()
    for name, edit in EDITS.items():
        (folder / f"{name}.py").write_text(f"{head}\n{edit}\n{HELPERS}\n{closing}", encoding="utf-8")


def printed(folder, *arguments):
    command = [sys.executable, "-X", "utf8", "-W", "error", *arguments]
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", timeout=90)
    assert done.returncode == 0 and done.stdout, done.stderr
    return done.stdout


# Stands in for the script where it is not at hand.
PLAIN = """
import random
list_user, list_card = ["张三", "李四", "王五", "赵六"], []
list_colour, list_num = "♥♣♠♦", [*range(2, 11), *"JQKA"]
def create_card():
    list_card.extend(f"{suit}{rank}" for suit in list_colour for rank in list_num)
    return list_card
def fapai():
    random.shuffle(list_card)
    return {name: [list_card.pop() for _ in range(3)] for name in list_user}
"""


@pytest.fixture
def heads(request):
    """The script up to its closing code, and what takes its place."""
    folder = request.config.getoption("--originals")
    return {"theirs": originals.load(folder).card_source if folder else PLAIN, "ours": MOVED}


def guarded(code):
    return f"if __name__ == '__main__':\n exec({code!r})"


@pytest.mark.parametrize("call", CALLS.values(), ids=CALLS)
def test_a_call_in_the_script(heads, tmp_path, call):
    for name, head in heads.items():
        write_scripts(tmp_path / name, head, guarded(call))
    assert printed(tmp_path / "ours", "game.py") == printed(tmp_path / "theirs", "game.py")


@pytest.mark.parametrize(
    "main",
    [*SECOND_FILES.values(), *(f"from game import *\n{guarded(call)}" for call in CALLS.values())],
    ids=[*SECOND_FILES, *CALLS],
)
def test_a_call_in_a_second_file(heads, tmp_path, main):
    for name, head in heads.items():
        write_scripts(tmp_path / name, head)
        (tmp_path / name / "main.py").write_text(main, encoding="utf-8")
    assert printed(tmp_path / "ours", "main.py") == printed(tmp_path / "theirs", "main.py")


@pytest.mark.parametrize(
    ("main", "expected"),
    [
        ("import game, cardtable; print(len(cardtable.create_card()))", "52"),
        ("import other; from cardtable import *; print(len(create_card()), other.list_card)", "52 []"),
    ],
)
def test_a_scripts_lists_do_not_reach_the_dealer_of_another_file(tmp_path, main, expected):
    write_scripts(tmp_path / "ours", MOVED)
    (tmp_path / "ours" / "main.py").write_text(main, encoding="utf-8")
    assert printed(tmp_path / "ours", "main.py").strip() == expected


JOBLIB = "import joblib; print(*joblib.Parallel(2)([joblib.delayed(work)()]))"
FORK = POOL.format("fork") + "with pool: "
WORKERS = {
    "edits the package's lists": (
        f"{MOVED}\nimport cardtable\ndef work():\n cardtable.list_user = ['Ed']; cardtable.create_card()\n"
        f" cardtable.list_card += ['大王'] * 10**5\n return fapai()\n{JOBLIB}",
        "{'Ed': ['大王', '大王', '大王']}",
    ),
    "gets the package's edited lists": (
        f"{MOVED}\nlist_user[:] = ['Ed']; create_card()\ndef work(): return [*fapai()]\n{JOBLIB}",
        "['Ed']",
    ),
    "gets a dealt deck": (
        f"from game import *\ncreate_card()\ndef work(): return len(create_card())\n{JOBLIB}",
        "16",
    ),
    "deals to the file's players": (
        f"from cardtable import deal\nlist_user = ['Ed']\ndef work(): return [*deal()]\n{JOBLIB}",
        "['Ed']",
    ),
    "tells two dealers apart": (
        "from game import *\nfrom cardtable import fapai\nlist_user = ['Ed']\n"
        f"{FORK}print(*pool.apply(fapai))",
        "Ed",
    ),
    "needs no lists that cannot be pickled": (
        f"{MOVED}\nlist_user = [lambda: 0]\n{FORK}print(len(pool.apply(create_card)))",
        "52",
    ),
    "deals for a script that is no module": (
        f"exec({MOVED + chr(10) + FORK + 'print(len(pool.apply(fapai)))'!r}, {{}})",
        "4",
    ),
}


@pytest.mark.parametrize(("main", "expected"), WORKERS.values(), ids=WORKERS)
def test_a_worker(tmp_path, main, expected):
    if "'fork'" in main and "fork" not in CALLS:
        pytest.skip("needs fork")
    write_scripts(tmp_path / "ours", MOVED)
    (tmp_path / "ours" / "main.py").write_text(main, encoding="utf-8")
    assert printed(tmp_path / "ours", "main.py").strip() == expected


KEEPING = {
    "own list": "list_card = ['大王', '小王']",
    "shared list": "list_card += ['大王', '小王']",
    "own list, dealt": "list_card = ['大王', '小王']; create_card(); fapai(range(18))",
    "shared list, dealt": "list_card += ['大王', '小王']; create_card(); fapai()",
}
EVERY_CARD = "everyone = range(18)\ndef count(table): print(len({*sum(table.values(), [])}))\n"
SENDING = {
    **{
        method: POOL.format(method) + "with pool:\n count(pool.apply(fapai, [everyone]))\n"
        " count(*pool.map(cardtable.deal, [everyone]))"
        for method in ("fork", "spawn")
        if method in CALLS
    },
    "joblib": "import joblib\ndef work(): create_card(); return fapai(everyone)\n"
    "tasks = joblib.delayed(work)(), joblib.delayed(deal)(everyone)\n"
    "for table in joblib.Parallel(2)(tasks): count(table)",
}


@pytest.mark.parametrize("keeping", KEEPING.values(), ids=KEEPING)
@pytest.mark.parametrize("sending", SENDING.values(), ids=SENDING)
def test_kept_cards_reach_a_worker_that_lacks_the_script(tmp_path, keeping, sending):
    # Code given with -c is like a notebook's: a spawned worker cannot import it.
    code = f"{MOVED}\nimport cardtable\n{keeping}\n{EVERY_CARD}{sending}"
    assert printed(tmp_path, "-c", code).split() == ["54", "54"]


@pytest.mark.parametrize("method", [method for method in ("fork", "spawn") if method in CALLS])
def test_the_packages_edited_lists_reach_a_worker_after_a_plain_import(tmp_path, method):
    code = f"""
import cardtable, multiprocessing
cardtable.list_card += ['大王', '小王']
cardtable.list_user = range(18)
with multiprocessing.get_context({method!r}).Pool(1, initializer=cardtable.create_card) as pool:
    print(len(pool.apply(cardtable.fapai)), len(pool.apply(cardtable.deal)))
"""
    assert printed(tmp_path, "-c", code).split() == ["18", "18"]


def test_a_spawned_workers_deck_outlasts_an_edit_in_the_notebook(tmp_path):
    edit = "with pool: list_num = [2]; print(*pool.apply(fapai))"
    code = f"{MOVED}\nlist_card = []\n{POOL.format('spawn')}{edit}"
    assert printed(tmp_path, "-c", code).split() == ["张三", "李四", "王五", "赵六"]

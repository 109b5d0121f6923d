"""Ctrl-C gets through wherever the bindings run Python code."""

import gc
import re
import signal
import sys
from collections import UserDict, UserList
from contextlib import suppress
from fractions import Fraction
from pathlib import Path

import pytest

import cardtable
from cardtable import game24, zhajinhua
from cardtable.zhajinhua import Betting, Hand, Rules, Table


class PythonList(UserList):
    def __iter__(self):
        # Not the usual generator: Python 3.10 loses a signal that comes while it closes one.
        return map(self.__getitem__, range(len(self)))


HANDS = PythonList(["As Ah 2d", "Ks Kh Ad"])
PUZZLE, RECORD = game24.generate(1, seed=1)[0], Table(2).to_dict()
ODD = PythonList([Fraction(1, 3), None])
CALLS = {
    "table": lambda: Table(PythonList("ab"), UserDict(a=5, b=5), hands=HANDS),
    "record": lambda: Table.from_dict(RECORD),
    "damaged record": lambda: Table.from_dict({**RECORD, "pot": ODD, "totals": [ODD]}),
    "action": lambda: Table(2).play(ODD),
    "name": lambda: Table([ODD, 1]),
    "puzzle": lambda: repr(PUZZLE),
    "rules": lambda: (repr(Rules(jokers=2)), repr(Hand("As Ah 2d", rules=Rules(jokers=1)))),
    "bonus": lambda: Betting(bonus=UserDict(trips=ODD)),
    "equity": lambda: zhajinhua.equity("2s 3s 4s", 0, known=HANDS),
    "at least": lambda: zhajinhua.equity("2s 3s 4s", at_least=[ODD]),
    "showdown": lambda: zhajinhua.showdown(UserDict(a="As Ah 2d", b=ODD)),
    "scores": lambda: zhajinhua.score_many(PythonList([HANDS, ODD])),
    "batch": lambda: game24.solvable_many(PythonList([[1, 2], ODD]), PythonList([3, 4])),
    "answer": lambda: game24.check(ODD, [1, 2]),
    "count": lambda: game24.generate(ODD),
    "floats": lambda: cardtable.twentyfour([1.5, 2.5, 3.5, 4.5]),
    "five cards": lambda: cardtable.twentyfour(PythonList([1, 2, 3, 4, 5])),
    "rank": lambda: cardtable.danzi([Fraction(1, 2), ODD, 3]),
}


@pytest.fixture(autouse=True)
def no_collection():
    """Python discards what is raised in a finaliser, and other tests leave some behind."""
    gc.disable()
    yield
    gc.enable()


def attempt(call):
    with suppress(ValueError, TypeError):
        call()


@pytest.mark.parametrize("name", CALLS)
def test_an_interrupt_in_any_python_function_gets_through(name):
    def interrupt_the_last(frame, event, _):
        nonlocal left
        # Python itself discards what is raised while it closes a generator.
        if event == "call" and not frame.f_code.co_flags & 0x20 and (left := left - 1) == 0:
            raise KeyboardInterrupt

    attempt(CALLS[name])
    for count in range(1, 10_000):
        left, got_through = count, False
        try:
            sys.setprofile(interrupt_the_last)
            attempt(CALLS[name])
        except KeyboardInterrupt:
            got_through = True
        finally:
            sys.setprofile(None)
        assert got_through == (left <= 0), count
        if not got_through:
            break


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs a timer signal")
@pytest.mark.parametrize("name", CALLS)
def test_a_signal_gets_through(name):
    def interrupt(*_):
        nonlocal has_come
        has_come = True
        raise KeyboardInterrupt

    attempt(CALLS[name])
    before = signal.signal(signal.SIGALRM, interrupt)
    try:
        for count in range(200):
            has_come = False
            with pytest.raises(KeyboardInterrupt):
                signal.setitimer(signal.ITIMER_REAL, 1e-4 + count * 1e-6)
                while not has_come:
                    attempt(CALLS[name])
    finally:
        signal.signal(signal.SIGALRM, before)


def test_no_pattern_in_the_bindings_discards_a_python_error():
    """Clippy bars the methods that do. The casts to an abstract class discard errors inside pyo3."""
    discards = re.compile(
        r"Err\(_|or_else\(\|_|let Ok\((?!.*(\.cast|try_lock|catch_unwind))|PyMapping|PySequence"
    )
    sources = [*(Path(__file__).parents[1] / "src" / "python").rglob("*.rs")]
    found = [(path.name, *discards.findall(path.read_text("utf-8"))) for path in sources]
    assert sources and [each for each in found if each[1:]] == []

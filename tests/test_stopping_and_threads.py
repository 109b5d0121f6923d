import contextlib
import multiprocessing
import signal
import sys
import sysconfig
from concurrent.futures import ThreadPoolExecutor

import pytest

import cardtable
from cardtable import bots, game24, zhajinhua
from cardtable.zhajinhua import Betting, Deck, Rules, Table, deal_many, simulate
from support import ROOT, run_python
from workloads import DECK_HANDS, WIDEST, long_calls

pytestmark = pytest.mark.slow

# Python runs a signal's handler once when a call returns, even if the call never looked for signals.
# So each run of the handler asks for the next signal, and only the fourth stops the call.
INTERRUPT = """
import signal, sys
sys.path.append(sys.argv[1])
from workloads import long_calls

def handle(*_):
    handled.append(None)
    if len(handled) == 4:
        raise KeyboardInterrupt
    signal.setitimer(signal.ITIMER_REAL, 0.01)

signal.signal(signal.SIGALRM, handle)
for name, call in (long_calls() | {"deaf": lambda: sum(range(10**7))}).items():
    handled = []
    signal.setitimer(signal.ITIMER_REAL, 0.02)
    try:
        call()
        signal.setitimer(signal.ITIMER_REAL, 0)
        print(name, "ran to its end", flush=True)
    except KeyboardInterrupt:
        print(name, "stopped", flush=True)
"""


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs a timer signal")
def test_ctrl_c_stops_every_long_call():
    expected = [*(f"{name} stopped" for name in long_calls()), "deaf ran to its end"]
    assert run_python(INTERRUPT, ROOT / "benches").splitlines() == expected


def everything(seed):
    rules = Rules(jokers=seed % 3, lowest_rank=2 + seed % 8)
    cards = deal_many(100_000, rules=rules, seed=seed)
    tables, small = bots.Tables(5000, rules=rules, seed=seed), Betting(stakes=[1], max_rounds=1)
    tables.step([1] * 5000)
    return (
        tables.observe()[0].tobytes(),
        bots.match([bots.odds_bot(), bots.random_bot()], 20, rules=rules, seed=seed),
        bots.equilibrium(rules=Rules(lowest_rank=10), betting=small),
        Table(3, rules=rules, seed=seed).to_dict(),
        game24.worksheet(game24.generate(5, difficulty="hard", seed=seed)),
        cardtable.deal(seed=seed),
        cardtable.twentyfour(DECK_HANDS[seed]),
        game24.solve_many(DECK_HANDS, seed),
        game24.check_many(["(1+2+3)*4"] * len(DECK_HANDS), DECK_HANDS),
        game24.grade_many([{"content": "So it is (1+2+3)*4."}] * len(DECK_HANDS), DECK_HANDS),
        game24.describe_many(DECK_HANDS, seed + 1),
        zhajinhua.describe_many(cards[:2000], rules=rules)["category"],
        simulate(300_000, key=sorted, rules=Rules(lowest_rank=10), seed=seed),
        game24.generate(50, seed=seed),
        game24.solve_many(DECK_HANDS[:50], seed, rules=WIDEST),
        game24.grade("So it is (1+2+3)*4.", DECK_HANDS[seed]),
        game24.Attempt(DECK_HANDS[50 * seed], lang=["en", "zh"][seed % 2]).reply("hint"),
        zhajinhua.showdown_many(cards, rules=rules).sum(),
        zhajinhua.showdown(cards[0], rules=rules),
        zhajinhua.equity(cards[0, 0], 2, rules=rules),
        simulate(300_000, rules=rules, seed=seed),
    )


BOT = bots.random_bot()


def unseeded(_):
    return (
        str(cardtable.deal()),
        str(Deck().deal(4)),
        deal_many(3).tobytes(),
        simulate(1).seed,
        str(Table(4).to_dict()),
        bots.match([BOT, BOT], 1).seed,
        str([BOT(Table(2).view(0)) for _ in range(30)]),
        str(game24.generate(9)),
    )


# Windows has no fork, and macOS's own libraries do not survive one.
@pytest.mark.parametrize("method", ["fork", "spawn"] if sys.platform == "linux" else ["spawn"])
def test_child_processes_after_the_parent_has_used_threads(method):
    expected, own = list(map(everything, range(3))), unseeded(0)
    with multiprocessing.get_context(method).Pool(2, maxtasksperchild=1) as pool:
        assert pool.map_async(everything, range(3)).get(120) == expected
        drawn = [own, *pool.map_async(unseeded, range(3), chunksize=1).get(120)]
    assert all(len(set(kind)) == 4 for kind in zip(*drawn, strict=True))


def test_eight_threads_at_once():
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(everything, range(32))) == list(map(everything, range(32)))


def test_threads_that_share_a_deck_never_get_the_same_card():
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(8) as pool:
            for _ in range(100):
                assert len({card for [hand] in pool.map(Deck().deal, [1] * 17) for card in hand}) == 51
    finally:
        sys.setswitchinterval(interval)


@pytest.mark.skipif(not sysconfig.get_config_var("Py_GIL_DISABLED"), reason="needs a free-threaded build")
def test_importing_leaves_the_gil_off():
    assert run_python("import sys, cardtable.bots; print(sys._is_gil_enabled())") == "False\n"


def test_threads_that_share_the_scripts_lists_get_whole_rounds():
    def cards_in_rounds(_):
        rounds = [cardtable.deal() for _ in range(1000)]
        for _ in range(1000):
            cardtable.create_card()
            # Other threads may have emptied the deck.
            with contextlib.suppress(IndexError):
                rounds.append(cardtable.fapai())
        return {len({card for hand in hands.values() for card in hand}) for hands in rounds}

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(cards_in_rounds, range(8))) == [{12}] * 8

import subprocess
import sys

import numpy as np
import pytest

import cardtable
from cardtable import game24, zhajinhua
from support import ROOT, run_python

pytestmark = pytest.mark.slow


@pytest.mark.skipif(sys.platform != "linux", reason="caps memory as Linux does")
def test_nothing_panics_aborts_or_hangs(tmp_path):
    done = subprocess.run(
        [sys.executable, ROOT / "tests/hostile.py"], cwd=tmp_path, capture_output=True, text=True, timeout=300
    )
    outcomes = {
        call: outcome for _, outcome, call in (line.split(" ", 2) for line in done.stdout.splitlines())
    }
    assert done.returncode == 0 and len(outcomes) > 5000, done.stderr
    assert {
        call: outcome for call, outcome in outcomes.items() if outcome not in ("returned", "refused")
    } == {}
    assert outcomes["cardtable.zhajinhua.deal_many(rounds=10**13)"] == "refused"


def test_without_numpy_the_array_functions_say_so_and_the_rest_work():
    code = """
import sys
sys.modules["numpy"] = None
from cardtable import game24, zhajinhua
print(game24.solve_many([(4, 6)]), zhajinhua.simulate(10).rounds, zhajinhua.equity("As Ah Ad").win)
for call in zhajinhua.all_hands, lambda: zhajinhua.score_many([]), lambda: game24.solvable_many([]):
    try:
        call()
    except ImportError as error:
        print("numpy" in str(error))
"""
    assert run_python(code).splitlines() == ["[<Expression 4*6>] 10 1.0", "True", "True", "True"]


@pytest.mark.parametrize("truth", [True, np.True_, np.array(True)], ids=repr)
@pytest.mark.parametrize(
    "call",
    [
        lambda truth: cardtable.danzi([truth, 2, 3]),
        lambda truth: cardtable.simlar_colour_shunzi([truth, 2, 3], "♠♠♠"),
        lambda truth: cardtable.twentyfour([truth, 2, 3, 4]),
        lambda truth: cardtable.deal(seed=truth),
        lambda truth: game24.solve([truth, 24]),
        lambda truth: game24.solve([1], truth),
        lambda truth: game24.generate(truth),
        lambda truth: zhajinhua.Card(truth),
        lambda truth: zhajinhua.score([truth, 2, 3]),
        lambda truth: zhajinhua.simulate(truth),
    ],
)
def test_a_bool_is_no_number(call, truth):
    with pytest.raises(TypeError, match="True"):
        call(truth)

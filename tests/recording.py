"""What is recorded of the Zha Jin Hua script. To record anew, with DIR the originals' folder:

PYTHONPATH=benches python tests/recording.py DIR
"""

import contextlib
import gzip
import hashlib
import io
import json
import random
import sys
from itertools import combinations, product
from pathlib import Path

import originals
from support import DATA

RECORDING = DATA / "zhajinhua_script.json.gz"
DECK = [f"{suit}{rank}" for suit in "♥♣♠♦" for rank in [*range(2, 11), *"JQKA"]]
HANDS = [list(hand) for hand in combinations(DECK, 3)]
TRIPLES = [list(ranks) for ranks in product(range(2, 15), repeat=3)]
SEEDS = [*range(400), 2**32 - 1, 2**32, 2**64 - 1]


def scorer_results(module, ranks):
    plain = [scorer(ranks) for scorer in (module.danzi, module.duizi, module.shunzi, module.baozi)]
    suits = ["♠♠♠", "♥♠♠", "♠♥♠", "♠♠♥"]
    return repr(plain + [module.simlar_colour_shunzi(ranks, list(three)) for three in suits])


def round_digest(seed, play, list_card):
    """A digest of all that a round prints, and of the state that it leaves."""
    random.seed(seed)
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        play()
    return hashlib.sha256(repr((printed.getvalue(), list_card, random.getstate())).encode()).hexdigest()[:20]


def record(script):
    def play():
        script.list_card.clear()
        exec(script.closing_code, dict(vars(script)))

    return {
        "weights": [repr(script.weights(hand)) for hand in HANDS],
        "best": [repr(sorted(script.weights(hand))[-1]) for hand in HANDS],
        "scorers": [scorer_results(script, ranks) for ranks in TRIPLES],
        "rounds": [round_digest(seed, play, script.list_card) for seed in SEEDS],
    }


if __name__ == "__main__":
    RECORDING.write_bytes(
        gzip.compress(json.dumps(record(originals.load(Path(sys.argv[1])))).encode(), mtime=0)
    )

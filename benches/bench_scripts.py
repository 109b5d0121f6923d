"""Whole scripts, start-up included: as they are, moved to `cardtable`, and rewritten in one line."""

import subprocess
import sys
import tempfile
import textwrap
from pathlib import Path
from typing import Any

from timing import Work, best_seconds, heading, race, report

GAMES, HANDS = 100_000, 2_000
MOVED = "import random\nfrom cardtable import *"

COUNT_WINS = """
import collections, contextlib, io
output = io.StringIO()
with contextlib.redirect_stdout(output):
    for game in range({games}):
        list_card.clear()
{closing_code}
print(collections.Counter(line for line in output.getvalue().splitlines() if line.endswith("赢了")).total())
"""
REWRITES = {
    "`winners(deal())`": f"""
from collections import Counter
from cardtable import *
print(Counter(name for _ in range({GAMES}) for name in winners(deal())).total())
""",
    "`simulate`": f"""
from cardtable.zhajinhua import simulate
played = simulate({GAMES}, rules="script", threads=1)
print(sum(played.wins) + played.ties)
""",
}
# A reader's own scorer, which stands on the script's functions.
OWN_SCORER = """
def score(cards):
    ranks, suits = sorted(int(change(card[1:])) for card in cards), [card[0] for card in cards]
    flush = 5700 + danzi(ranks) if len(set(suits)) == 1 else 0
    usual = danzi(ranks), duizi(ranks), shunzi(ranks), simlar_colour_shunzi(ranks, suits), baozi(ranks)
    return max(flush, *usual)
list_user = [*"ABCDEF"]
"""
OWN_LOOP = f"""
wins = 0
for game in range({GAMES}):
    list_card.clear()
    create_card()
    scores = [score(cards) for cards in fapai().values()]
    wins += scores.count(max(scores))
print(wins)
"""
OWN_KEY = f"""
from cardtable.zhajinhua import simulate
print(sum(simulate({GAMES}, list_user, key=score).won.values()))
"""
SOLVE_HANDS = f"""
import random
random.seed(1)
hands = [random.choices(range(1, 14), k=4) for _ in range({HANDS})]
print(sum(twentyfour(hand) != "Not fond" for hand in hands))
"""


def process(folder: Path, code: str, least: int, most: int) -> Work:
    """A run of `code` in a new interpreter, which must print a count within these bounds."""
    path = folder / f"script_{len([*folder.iterdir()])}.py"
    path.write_text(code, encoding="utf-8")

    def run() -> None:
        assert least <= int(subprocess.check_output([sys.executable, path])) <= most

    return Work(run)


def run(script: Any) -> None:
    heading("Whole scripts")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        loop = COUNT_WINS.format(games=GAMES, closing_code=textwrap.indent(script.closing_source, " " * 8))
        programs = {"script": script.card_source + loop, "moved": MOVED + loop, **REWRITES}
        # A tie counts two winners, so the count may be a little above GAMES.
        runs = [process(folder, code, GAMES, GAMES + GAMES // 100) for code in programs.values()]
        theirs, *ours = best_seconds(*runs, repeats=3)
        for step, seconds in zip([*programs][1:], ours, strict=True):
            report(f"{GAMES:,} games, {step}", seconds, "the script", theirs)

        keyed, looped = (
            process(folder, script.card_source + OWN_SCORER + code, GAMES, GAMES + GAMES // 100)
            for code in (OWN_KEY, OWN_LOOP)
        )
        race(f"{GAMES:,} games of six, `simulate(key=...)`", keyed, "the script", looped, repeats=3)

        sources = MOVED, script.twentyfour_source
        moved, original = (
            process(folder, code + SOLVE_HANDS, HANDS * 3 // 4, HANDS * 7 // 8) for code in sources
        )
        [our_time], [their_time] = best_seconds(moved), best_seconds(original, repeats=1)
        report(f"{HANDS:,} hands of 24, moved", our_time, "the script", their_time)

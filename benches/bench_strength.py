"""How well `odds_bot` plays, in antes a hand."""

from typing import Any

import rivals
from cardtable import bots, zhajinhua
from styles import STYLES
from timing import heading, row


def gain(result: bots.Match) -> str:
    return f"{result.mean[0]:+.2f} ± {result.stderr[0]:.2f}"


def run(_script: Any) -> None:
    heading("How well `odds_bot` plays", "against, two seats, four seats")
    # On other deals than it was tuned on.
    matches = [rivals.play(rivals.tuned(seats), seats, 400_000, 2) for seats in (2, 4)]
    row("what the best rival gains", *map(gain, matches))
    for name, style in {"`random_bot`": bots.random_bot(), **STYLES}.items():
        row(
            name,
            *(gain(bots.match([bots.odds_bot(), *[style] * others], 10_000, seed=1)) for others in (1, 3)),
        )
    short = zhajinhua.Betting(stakes=(1, 2), max_rounds=4)
    solved = bots.equilibrium(betting=short, exploitability=0.005)
    result = bots.match([bots.odds_bot(), solved], 20_000, betting=short, seed=1)
    row("`equilibrium`, with two stakes and four rounds, over 20,000 deals", gain(result), "")

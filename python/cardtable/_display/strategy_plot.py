"""A chart of a strategy: at its commonest decisions, what each hand does."""

import heapq
import itertools
import textwrap
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._core.bots import Solution
from .._core.zhajinhua import Table, View
from .._language import is_chinese
from .plots import lettering, new_figure
from .words import say

if TYPE_CHECKING:
    from matplotlib.figure import Figure

BINS = 50
COLOURS = {"fold": "#BBBBBB", "look": "#F0E442", "call": "#56B4E9", "compare": "#009E73", "raise": "#D55E00"}


class _Decision(NamedTuple):
    chance: float  # that a hand reaches this decision
    view: View
    held: NDArray[np.float64]  # the player's range: a weight for each suit class
    kinds: dict[str, NDArray[np.float64]]  # for each kind of action, its probability with each suit class


def _commonest(solution: Solution) -> Iterator[_Decision]:
    """The strategy's decisions that one hand in a thousand reaches, likeliest first."""
    weights, order = np.array(solution.class_weights()), itertools.count()
    table = Table(["first", "second"], 2**52, rules=solution.rules, betting=solution.betting, seed=0)
    # The chances are negated, because a heap gives its least item first.
    waiting = [(-1.0, next(order), table, dict.fromkeys(table.chips, weights))]
    while waiting and -waiting[0][0] >= 0.001:
        chance, _, table, ranges = heapq.heappop(waiting)
        if (player := table.turn) is None:
            continue
        kinds: dict[str, NDArray[np.float64]] = {}
        view = table.view(player)
        for action, row in solution.rows(view):
            kinds[action.kind] = kinds.get(action.kind, np.zeros_like(weights)) + row
            after = table.copy()
            after.play(action)
            narrowed = {**ranges, player: ranges[player] * row}
            chance_after = float(np.prod([np.sum(held) for held in narrowed.values()]))
            heapq.heappush(waiting, (-chance_after, next(order), after, narrowed))
        yield _Decision(-chance, view, ranges[player], kinds)


def plot_strategy(solution: Solution) -> "Figure":
    panels = [*itertools.islice(_commonest(solution), 6)]
    rows, columns = (1, len(panels)) if len(panels) <= 3 else (2, (len(panels) + 1) // 2)
    figure = new_figure(max(7, 3.7 * columns), 0.9 + 2.8 * rows)
    with lettering(figure):
        _draw(panels, np.array(solution.class_weights()), figure, (rows, columns))
    return figure


def _title(view: View, chance: float) -> str:
    moves = [
        say("move", say(str(event.player)), say(event.kind), event.stake or "") for event in view.history
    ]
    history = say("after", say("comma").join(map(str.strip, moves))) if moves else say("at the start")
    heading = say("decision", say(str(view.player)), say("seen" if view.hand else "blind"), chance)
    return f"{heading}\n{textwrap.fill(history, 24 if is_chinese() else 48)}"


def _draw(
    panels: list[_Decision], weights: NDArray[np.float64], figure: "Figure", grid: tuple[int, int]
) -> None:
    edges, ends = np.linspace(0, 1, BINS + 1), np.cumsum([0, *weights])

    def binned(column: NDArray[np.float64]) -> NDArray[np.float64]:
        return np.asarray(np.diff(np.interp(edges, ends, np.cumsum([0, *column]))), np.float64)

    bars = {}
    for place, (chance, view, held, kinds) in enumerate(panels, 1):
        ax, bottom, totals = figure.add_subplot(*grid, place), np.zeros(BINS), binned(held)
        for kind in COLOURS:
            if kind not in kinds:
                continue
            # Leave blank the hands that hardly ever reach this decision.
            shares = np.where(
                totals > totals.max() / 200, binned(held * kinds[kind]) / np.maximum(totals, 1e-30), 0
            )
            bars[kind] = ax.bar(
                100 * edges[:-1],
                100 * shares,
                100 / BINS,
                bottom=100 * bottom,
                align="edge",
                color=COLOURS[kind],
            )
            bottom = bottom + shares
        ax.set_title(_title(view, chance), fontsize=9)
        ax.set(xlim=(0, 100), ylim=(0, 100))
    figure.supxlabel(say("percentile"), fontsize=10)
    figure.supylabel(say("how often"), fontsize=10)
    patches = [drawn[0] for drawn in bars.values()]
    figure.legend(patches, [*map(say, bars)], loc="outside upper center", ncols=len(bars), frameon=False)

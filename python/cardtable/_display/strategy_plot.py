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
from .plots import new_figure

if TYPE_CHECKING:
    from matplotlib.figure import Figure

BINS = 50
COLOURS = {"fold": "#BBBBBB", "look": "#F0E442", "call": "#56B4E9", "compare": "#009E73", "raise": "#D55E00"}
Column = NDArray[np.float64]


class _Decision(NamedTuple):
    chance: float  # that a hand reaches this decision
    view: View
    held: Column  # the player's range: a weight for each suit class
    kinds: dict[str, Column]  # for each kind of action, its probability with each suit class


def _commonest(solution: Solution) -> Iterator[_Decision]:
    """The strategy's decisions that one hand in a thousand reaches, likeliest first."""
    weights, order = np.array(solution.class_weights()), itertools.count()
    table = Table(["first", "second"], 2**52, rules=solution.rules, betting=solution.betting, seed=0)
    waiting = [(-1.0, next(order), table, dict.fromkeys(table.chips, weights))]
    while waiting and -waiting[0][0] >= 0.001:
        chance, _, table, ranges = heapq.heappop(waiting)
        if (player := table.turn) is None:
            continue
        kinds: dict[str, Column] = {}
        for action, row in solution.rows(view := table.view(player)):
            kinds[action.kind] = kinds.get(action.kind, np.zeros_like(weights)) + row
            (after := table.copy()).play(action)
            narrowed = {**ranges, player: ranges[player] * row}
            heapq.heappush(
                waiting, (-float(np.prod([*map(np.sum, narrowed.values())])), next(order), after, narrowed)
            )
        yield _Decision(-chance, view, ranges[player], kinds)


def plot_strategy(solution: Solution) -> "Figure":
    panels, weights = [*itertools.islice(_commonest(solution), 6)], np.array(solution.class_weights())
    rows, columns = (1, len(panels)) if len(panels) <= 3 else (2, (len(panels) + 1) // 2)
    figure = new_figure(max(7, 3.7 * columns), 0.9 + 2.8 * rows)
    edges, ends = np.linspace(0, 1, BINS + 1), np.cumsum([0, *weights])

    def binned(column: Column) -> Column:
        return np.asarray(np.diff(np.interp(edges, ends, np.cumsum([0, *column]))), np.float64)

    bars = {}
    for place, (chance, view, held, kinds) in enumerate(panels, 1):
        ax, bottom, totals = figure.add_subplot(rows, columns, place), np.zeros(BINS), binned(held)
        for kind in filter(kinds.__contains__, COLOURS):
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
        history = ", ".join(
            f"{event.player}: {event.kind} {event.stake or ''}".strip() for event in view.history
        )
        heading = f"{view.player} player, {'seen' if view.hand else 'blind'} ({chance:.1%} of hands)"
        ax.set_title(
            f"{heading}\n{textwrap.fill(f'after {history}' if history else 'at the start', 48)}", fontsize=9
        )
        ax.set(xlim=(0, 100), ylim=(0, 100))
    figure.supxlabel(
        "the player's hand, as a percentile from worst to best (white: hardly ever held here)", fontsize=10
    )
    figure.supylabel("how often (%)", fontsize=10)
    figure.legend(
        [drawn[0] for drawn in bars.values()],
        [*bars],
        loc="outside upper center",
        ncols=len(bars),
        frameon=False,
    )
    return figure

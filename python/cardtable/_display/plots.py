"""Charts of the odds. Importing this needs matplotlib."""

import textwrap
from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from .._category import Category
from .._core import zhajinhua
from .._core.zhajinhua import STANDARD, Rules, frequencies
from .text import category_name
from .words import say

try:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from matplotlib.text import Text
    from matplotlib.ticker import FuncFormatter, PercentFormatter

    from .fonts import lettering as lettering
except ImportError:
    raise ImportError("plotting needs matplotlib, as in cardtable[plot]: pip install matplotlib") from None

# Okabe and Ito's colours, which colour-blind readers can tell apart. Indexed by `Category`.
COLOURS = ["#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00"]


def new_figure(width: float, height: float) -> Figure:
    from matplotlib import pyplot

    return pyplot.figure(figsize=(width, height), layout="constrained")


def axes_or_new(ax: Axes | None) -> Axes:
    if ax is None:
        return new_figure(7.5, 4).add_subplot()
    if not isinstance(ax, Axes):
        raise TypeError(f"ax must be a matplotlib Axes or None, not a {type(ax).__name__}")
    return ax


def _name_of(rules: Rules | str | None) -> str:
    """Nothing for the standard rules."""
    if rules is None or rules == STANDARD:
        return ""
    presets = [name for name in zhajinhua.__all__ if name.isupper() and getattr(zhajinhua, name) == rules]
    return presets[0] if presets else textwrap.shorten(str(rules), 60, placeholder=" ...)")


def plot_simulation(
    dealt: Mapping[Category, int],
    won: Mapping[Category, int],
    rounds: int,
    players: int,
    rules: Rules,
    ax: Axes | None,
) -> Axes:
    ax = axes_or_new(ax)
    with lettering(ax):
        _draw_counts(dealt, won, rules, ax)
        ax.set_title(f"{say('rounds', rounds, players)}\n{_name_of(rules)}".strip())
    return ax


def _draw_counts(
    hands_dealt: Mapping[Category, int], hands_won: Mapping[Category, int], rules: Rules, ax: Axes
) -> None:
    exact = np.array(list(frequencies(rules=rules).values()))
    dealt, won = (np.array(list(counts.values()), dtype=float) for counts in (hands_dealt, hands_won))
    places = np.arange(len(dealt))
    bars = [
        (-0.2, dealt / max(dealt.sum(), 1), say("dealt share")),
        (0.2, won / np.maximum(dealt, 1), say("wins when dealt")),
    ]
    for (shift, shares, label), colour in zip(bars, COLOURS, strict=False):
        drawn = ax.bar(places + shift, shares, 0.4, label=label, color=colour)
        ax.bar_label(
            drawn,
            [f"{share:.2%}" if share < 0.01 else f"{share:.1%}" for share in shares],
            padding=4,
            fontsize="x-small",
        )
    ax.plot(
        places - 0.2,
        exact / exact.sum(),
        "D",
        markersize=5,
        color="white",
        markeredgecolor="black",
        label=say("exact"),
    )
    # The categories' frequencies span three powers of ten.
    ax.set_yscale("log")
    every = np.concatenate([exact / exact.sum(), *(shares for _, shares, _ in bars)])
    ax.set_ylim(every[every > 0].min() / 3, 6)
    ax.set_yticks([tick for tick in np.logspace(-8, 0, 9) if tick > ax.get_ylim()[0]])
    ax.minorticks_off()
    ax.yaxis.set_major_formatter(FuncFormatter(lambda share, _: f"{100 * share:.6g}%"))
    ax.set_xticks(places, [category_name(category) for category in hands_dealt])
    ax.set_ylabel(say("log share"))
    ax.legend(loc="upper center", ncols=3, frameon=False, fontsize="small")


def plot_shares(
    shares: NDArray[np.float64],
    categories: NDArray[np.uint8],
    opponents: int,
    rules: Rules | str | None,
    ax: Axes,
) -> Axes:
    """Plots each hand's share of the pot. The hands must be sorted from worst to best."""
    with lettering(ax):
        _draw_curve(shares, categories, ax)
        ax.axhline(1 / (opponents + 1), color="grey", linestyle="--", linewidth=1, label=say("even share"))
        against = say("one opponent" if opponents == 1 else "opponents", opponents)
        label = f"{against}\n{_name_of(rules)}".strip()
        labels = _label_curve(label, shares, ax)
        # A lone curve is named in the title, because a label would partly hide it.
        for each in labels:
            each.set_visible(len(labels) > 1)
        ax.set_title(say("worth") if len(labels) > 1 else say("worth against", label))
        ax.xaxis.set_major_formatter(PercentFormatter(1))
        ax.yaxis.set_major_formatter(PercentFormatter(1))
        ax.set(xlabel=say("worst to best"), ylabel=say("share of the pot"))
        # Earlier curves on these axes have the same labels.
        handles, names = ax.get_legend_handles_labels()
        once = dict(zip(names, handles, strict=True))
        ax.legend(
            once.values(), once, loc="upper left", frameon=False, markerscale=3, fontsize="small", ncols=2
        )
    return ax


def _draw_curve(shares: NDArray[np.float64], categories: NDArray[np.uint8], ax: Axes) -> None:
    places = np.linspace(0, 1, len(shares))
    for category in dict.fromkeys(categories[::-1].tolist()):
        within = categories == category
        ax.plot(
            places[within],
            shares[within],
            ".",
            markersize=3,
            color=COLOURS[category],
            label=category_name(Category(category)),
            rasterized=True,
            # Draw better categories on top: they are only a few dots, which a larger category would hide.
            zorder=2 + places[within].max(),
        )


def _label_curve(label: str, shares: NDArray[np.float64], ax: Axes) -> list[Text]:
    """Returns the labels of all the curves. Each stands at its own height, so that no two meet."""
    earlier = [text for text in ax.texts if text.get_gid() == "curve"]
    place = int(np.abs(shares - (0.55 - 0.1 * (len(earlier) % 5))).argmin())
    box = {"boxstyle": "round", "facecolor": ax.get_facecolor(), "edgecolor": "grey"}
    text = ax.text(place / len(shares), shares[place], label, gid="curve", bbox=box, size="small", zorder=4)
    text.set(horizontalalignment="center", verticalalignment="center")
    return [*earlier, text]

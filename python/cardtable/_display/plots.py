"""Charts of the odds. Importing this needs matplotlib."""

import textwrap
from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from .._category import Category, in_words
from .._core import zhajinhua
from .._core.zhajinhua import STANDARD, Rules, frequencies

try:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from matplotlib.ticker import FuncFormatter, PercentFormatter
except ImportError:
    raise ImportError('plotting needs matplotlib: pip install "cardtable[plot]"') from None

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


def _titled(title: str, rules: Rules | str | None) -> str:
    if rules is None or rules == STANDARD:
        return title
    presets = [name for name in zhajinhua.__all__ if name.isupper() and getattr(zhajinhua, name) == rules]
    return f"{title}\n{presets[0] if presets else textwrap.shorten(str(rules), 60, placeholder=' ...)')}"


def plot_simulation(
    hands_dealt: Mapping[Category, int],
    hands_won: Mapping[Category, int],
    title: str,
    rules: Rules,
    ax: Axes | None,
) -> Axes:
    ax = axes_or_new(ax)
    exact = np.array(list(frequencies(rules=rules).values()))
    dealt, won = (np.array(list(counts.values()), dtype=float) for counts in (hands_dealt, hands_won))
    places = np.arange(len(dealt))
    bars = [
        (-0.2, dealt / max(dealt.sum(), 1), "dealt"),
        (0.2, won / np.maximum(dealt, 1), "wins when dealt"),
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
        label="exact",
    )
    # The categories' frequencies span three powers of ten.
    ax.set_yscale("log")
    every = np.concatenate([exact / exact.sum(), *(shares for _, shares, _ in bars)])
    ax.set_ylim(every[every > 0].min() / 3, 6)
    ax.set_yticks([tick for tick in np.logspace(-8, 0, 9) if tick > ax.get_ylim()[0]])
    ax.minorticks_off()
    ax.yaxis.set_major_formatter(FuncFormatter(lambda share, _: f"{100 * share:.6g}%"))
    ax.set_xticks(places, [in_words(category) for category in hands_dealt])
    ax.set(ylabel="share (log scale)", title=_titled(title, rules))
    ax.legend(loc="upper center", ncols=3, frameon=False, fontsize="small")
    return ax


def plot_shares(
    shares: NDArray[np.float64],
    categories: NDArray[np.uint8],
    opponents: int,
    rules: Rules | str | None,
    ax: Axes,
) -> Axes:
    """Plots each hand's share of the pot. The hands must be sorted from worst to best."""
    places = np.linspace(0, 1, len(shares))
    for category in dict.fromkeys(categories[::-1].tolist()):
        within = categories == category
        ax.plot(
            places[within],
            shares[within],
            ".",
            markersize=3,
            color=COLOURS[category],
            label=in_words(Category(category)),
            rasterized=True,
            # Draw better categories on top: they are only a few dots, which a larger category would hide.
            zorder=2 + places[within].max(),
        )
    ax.axhline(1 / (opponents + 1), color="grey", linestyle="--", linewidth=1, label="an even share")
    ax.xaxis.set_major_formatter(PercentFormatter(1))
    ax.yaxis.set_major_formatter(PercentFormatter(1))
    title = f"What a hand is worth against {opponents} opponent{'' if opponents == 1 else 's'}"
    ax.set(xlabel="all hands, from worst to best", ylabel="share of the pot", title=_titled(title, rules))
    ax.legend(loc="upper left", frameon=False, markerscale=3, fontsize="small")
    return ax

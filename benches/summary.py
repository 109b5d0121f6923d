"""Several runs of one part as Markdown: medians to two figures, and the range of each ratio."""

from collections.abc import Sequence
from statistics import median, mode
from typing import Any


def two_figures(number: float) -> str:
    rounded = float(f"{number:.2g}")
    return f"{rounded:,.0f}" if rounded >= 10 else f"{rounded:#.2g}"


def duration(seconds: float) -> str:
    units = [(1, "s"), (1e3, "ms"), (1e6, "µs")]
    scale, unit = next((pair for pair in units if seconds * pair[0] >= 0.995), (1e9, "ns"))
    return f"{two_figures(seconds * scale)} {unit}"


def cell(runs: Sequence[Any]) -> str:
    """One cell from all runs. Each run gives either text, or a pair such as ("seconds", 0.5)."""
    if isinstance(runs[0], str):
        return str(mode(runs))
    kind, values = runs[0][0], [value for _, value in runs]
    if kind == "ratio":
        return f"{two_figures(median(values))}x | {two_figures(min(values))} to {two_figures(max(values))}"
    return duration(median(values)) if kind == "seconds" else f"{median(values):.0f} MB"


def markdown(runs: Sequence[Sequence[Any]]) -> str:
    lines = []
    for rows in zip(*runs, strict=True):
        if isinstance(rows[0], dict):
            title, columns = rows[0]["title"], rows[0]["columns"]
            rules = ("---" if name in ("work", "against") else "--:" for name in columns)
            lines += [f"\n### {title}\n", f"| {' | '.join(columns)} |", f"|{'|'.join(rules)}|"]
        else:
            lines.append(f"| {' | '.join(map(cell, zip(*rows, strict=True)))} |")
    return "\n".join(lines)

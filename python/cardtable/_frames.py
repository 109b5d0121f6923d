"""Makes the tables and columns of other libraries readable as batches, without importing any of them."""

import warnings
from numbers import Integral, Real
from typing import Any

from ._columns import HAND, LISTED, TARGET, card_columns, is_empty, plain, series_in

SAMPLE_ROWS = 20


def plain_batch(batch: Any) -> Any:
    """`batch` as a list or a NumPy or pandas object."""
    # A Hugging Face column loads lazily, and one slice is much quicker than iterating.
    if type(batch).__module__.startswith("datasets.") and type(batch).__name__ == "Column":
        return batch[:]
    if hasattr(type(batch), "collect_schema") and not hasattr(type(batch), "__len__"):
        raise TypeError("a lazy frame holds no rows yet: call .collect() on it")
    if hasattr(batch, "iloc"):
        return batch
    if columns := [plain_batch(batch[name]) for name in _names(batch)]:
        return columns[0] if len(columns) == 1 else list(zip(*columns, strict=True))
    convert = getattr(batch, "to_pylist", None) or getattr(batch, "to_list", None)
    return convert() if convert else batch


def first_rows(frame: Any, batch: Any) -> list[Any]:
    """The cells of the first rows of a frame, given its `plain_batch`; nothing if it is no frame."""
    if not _names(frame):
        return []
    if hasattr(batch, "iloc"):
        return [*batch.head(SAMPLE_ROWS).itertuples(index=False, name=None)]
    return [row if len(_names(frame)) > 1 else (row,) for row in batch[:SAMPLE_ROWS]]


def number_hands(frame: Any, batch: Any, rows: list[Any], counts: list[list[int]]) -> Any:
    """The frame's hands, unless a column holds no cards. `counts[i][j]` counts the cards in `rows[i][j]`."""
    if not (names := _names(frame)):
        return batch
    choices = [[names[place] for place in places] for places in card_columns(names, rows, counts)]
    if len(choices) > 1:
        where = " or in ".join(map(repr, choices))
        raise ValueError(
            f"the cards could be in {where}: pass only those, as in {_select(frame, choices[0])}"
        )
    _refuse_others(frame, choices[0])
    if len(names) > 1:
        return _without_empty_ends(batch)
    for [cell] in rows:
        if isinstance(cell, Real) and (100 if HAND.search(plain(names[0])) else 1000) <= float(cell) < 10_000:
            raise ValueError(
                f"the column {names[0]!r} holds {cell}, which may be a whole hand: pass "
                f"[f'{{int(hand):04}}' for hand in frame[{names[0]!r}]], or an array for hands of one card"
            )
    return batch


def refuse_row_numbers(frame: Any, batch: Any) -> None:
    """Playing cards may be ints, so a column such as `id` would pass for cards."""
    names, rows = _names(frame), first_rows(frame, batch)
    in_series = [place for run in series_in(names).values() if len(run) > 2 for place in run]
    cards = [
        name
        for place, name in enumerate(names)
        if place in in_series
        or "card" in plain(name)
        or not LISTED.search(plain(name))
        or not all(isinstance(row[place], Integral) for row in rows)
    ]
    _refuse_others(frame, cards or names)


def _names(frame: Any) -> list[Any]:
    names = getattr(frame, "column_names", None) or getattr(frame, "columns", None)
    return [] if names is None else list(names)


def _select(frame: Any, names: list[Any]) -> str:
    """The code that selects these columns."""
    if len(names) == 1 or hasattr(frame, "iloc"):
        return f"frame[{names[0] if len(names) == 1 else names!r}]"
    return f"frame.{'select_columns' if hasattr(type(frame), 'select_columns') else 'select'}({names})"


def _refuse_others(frame: Any, cards: list[Any]) -> None:
    others = [name for name in _names(frame) if name not in cards]
    if others and not cards:
        raise ValueError(
            f"no column holds cards, going by their names and cells: {others[:8]}; or pass an array"
        )
    if others:
        targets = [f", target=frame[{name!r}]" for name in others if TARGET.search(plain(name))]
        raise ValueError(
            f"the column {others[0]!r} holds no cards: pass {_select(frame, cards)}{''.join(targets[:1])}"
        )


def _without_empty_ends(batch: Any) -> Any:
    if hasattr(batch, "iloc"):
        if not ((last := batch.iloc[:, -1]).isna() | last.isin([""])).any():
            return batch
        batch = [*batch.astype(object).where(batch.notna(), None).itertuples(index=False, name=None)]
    short = [at for at, row in enumerate(batch) if is_empty(row[-1])]
    for at in short:
        while batch[at] and is_empty(batch[at][-1]):
            batch[at] = batch[at][:-1]
    if short:
        warnings.warn(
            f"row {short[0]} ends in empty cells: such a row is read as a shorter hand", stacklevel=3
        )
    return batch

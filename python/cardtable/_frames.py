"""Makes the tables and columns of other libraries readable as batches, without importing any of them."""

import re
from collections.abc import Sequence
from numbers import Integral, Real
from typing import Any

from ._column_names import HAND, LISTED, MAYBE_TARGET, TARGET, plain, series_among
from ._columns import SAMPLE_ROWS, CardsInDoubt, card_columns, columns_of, is_empty, is_number, likely_cards


def plain_batch(batch: Any) -> Any:
    """`batch` as a list or a NumPy or pandas object."""
    if hasattr(type(batch), "collect_schema") and not hasattr(type(batch), "__len__"):
        raise TypeError("a lazy frame holds no rows yet: call .collect() on it")
    if not _names(batch):
        return _plain_column(batch)
    if hasattr(batch, "iloc") and not any(map(_short_float, batch.dtypes)):
        return batch
    # Short floats stay as they are in an array, which is much quicker to read.
    if {str(dtype).lower() for dtype in getattr(batch, "dtypes", [])} == {"float32"} and batch.shape[1] > 1:
        return batch.to_numpy(dtype="float32") if hasattr(batch, "iloc") else batch.to_numpy()
    columns = [_plain_column(column) for column in _columns(batch)]
    return list(columns[0]) if len(columns) == 1 else list(zip(*columns, strict=True))


def _columns(frame: Any) -> list[Any]:
    """The columns are taken by place, because two may have the same name."""
    if hasattr(frame, "iloc"):
        return [frame.iloc[:, place] for place in range(frame.shape[1])]
    if hasattr(frame, "get_columns"):
        return list(frame.get_columns())
    if not hasattr(type(frame), "__len__"):
        return [*map(list, zip(*(row.values() for row in frame), strict=True))]
    # A Hugging Face dataset is an Arrow table inside.
    table = frame.with_format("arrow")[:] if hasattr(frame, "with_format") else frame
    return list(table.columns)


def _plain_column(column: Any) -> Any:
    dtype = [getattr(column, name, "") for name in ("dtype", "type", "features")]
    short_float = _short_float(dtype)
    if hasattr(column, "iloc") and not short_float:
        return column
    # A Hugging Face column loads lazily, and one slice is much quicker than iterating.
    if type(column).__module__.startswith("datasets.") and type(column).__name__ == "Column":
        column = column[:]
    elif convert := getattr(column, "to_pylist", None) or getattr(column, "to_list", None):
        column = convert()
    return _narrowed(column, short_float) if short_float else column


def _short_float(dtype: object) -> Any:
    """NumPy's class for a float of 32 or 16 bits, if that is what the dtype or its lists hold."""
    found = re.search(r"(float16|halffloat)|float32|\bfloat\b", str(dtype).lower())
    if not found:
        return None
    import numpy as np

    return np.float16 if found[1] else np.float32


def _narrowed(cells: Any, short_float: Any) -> Any:
    """A float32 of 0.1 prints as 0.1 only in its own class, and a card is read as it prints."""
    if isinstance(cells, list):
        return [_narrowed(cell, short_float) for cell in cells]
    return short_float(cells) if isinstance(cells, float) and not is_empty(cells) else cells


def first_rows(frame: Any, batch: Any) -> list[Any]:
    """The cells of the first rows of a frame, given its `plain_batch`; nothing if it is no frame."""
    if not _names(frame):
        return []
    if hasattr(batch, "iloc"):
        head = batch.head(SAMPLE_ROWS)
        return [*head.astype(object).where(head.notna(), None).itertuples(index=False, name=None)]
    return [row if len(_names(frame)) > 1 else (row,) for row in batch[:SAMPLE_ROWS]]


def number_hands(frame: Any, batch: Any, rows: list[Any], counts: list[list[int]]) -> Any:
    """The frame's hands, unless a column holds no cards. `counts[i][j]` counts the cards in `rows[i][j]`."""
    names = _names(frame)
    if len(names) == 1:
        _refuse_hands_as_ints(names[0], rows)
    if len(names) < 2 or not rows:
        return batch
    # Columns that pandas has only numbered are those of a file without a header.
    if not all(isinstance(name, Integral) for name in names):
        _refuse_others(frame, _card_names(frame, rows, counts), rows[0])
    elif len(places := likely_cards(rows)) < len(names):
        raise ValueError(
            "the first column may number the rows, or the last hold the target: pass "
            f"frame.iloc[:, {places.start}:{places.stop}].to_numpy(); or frame.to_numpy()"
        )
    _refuse_empty_cells(frame, batch)
    return batch


def _card_names(frame: Any, rows: list[Any], counts: list[list[int]]) -> list[Any]:
    names = _names(frame)
    try:
        return [names[place] for place in card_columns(columns_of(names, rows, counts))]
    except CardsInDoubt as doubt:
        choices = [[names[place] for place in places] for places in doubt.choices[:4]]
    as_array = ".to_numpy()" if hasattr(frame, "to_numpy") else ".to_pandas().to_numpy()"
    if not choices:
        raise ValueError(
            f"the names {names[:8]} do not say which columns hold cards: "
            f"select those, and pass frame{as_array}"
        )
    ways = [_select(frame, choice) + (as_array if len(choice) > 1 else "") for choice in choices]
    raise ValueError(f"it is not clear which columns hold the cards: pass {'; or '.join(ways)}")


def _refuse_hands_as_ints(name: Any, rows: list[Any]) -> None:
    least = 100 if HAND.search(plain(name)) else 1000
    for [cell] in rows:
        if isinstance(cell, Real) and least <= float(cell) < 10_000:
            raise ValueError(
                f"the column {name!r} holds {cell}, which may be a whole hand: pass "
                f"[f'{{int(hand):04}}' for hand in frame[{name!r}]], or an array for hands of one card"
            )


def _refuse_empty_cells(frame: Any, batch: Any) -> None:
    if hasattr(frame, "iloc"):
        gaps = frame.isna().any(axis=1).to_numpy().nonzero()[0]
        as_lists = "[row.dropna().tolist() for _, row in frame.iterrows()]"
    else:
        is_array = hasattr(batch, "dtype")
        lacks_a_card = (batch != batch).any(axis=1) if is_array else [None in row for row in batch]
        gaps = [place for place, lacks in enumerate(lacks_a_card) if lacks]
        method = next(name for name in ("to_dicts", "to_pylist", "to_list") if hasattr(frame, name))
        as_lists = f"[[card for card in row.values() if card is not None] for row in frame.{method}()]"
    if len(gaps):
        raise ValueError(f"row {gaps[0]} has an empty cell. For shorter hands, pass {as_lists}")


def refuse_row_numbers(frame: Any, batch: Any) -> None:
    """Playing cards may be ints, so a column such as `id` would pass for cards."""
    names, rows = _names(frame), first_rows(frame, batch)
    in_series = {place for run in series_among([*map(plain, names)]) if len(run) > 2 for place in run}
    cards = [
        name
        for place, name in enumerate(names)
        if place in in_series
        or "card" in plain(name)
        or not LISTED.search(plain(name))
        or not all(isinstance(row[place], Integral) for row in rows)
    ]
    _refuse_others(frame, cards or names, [None] * len(names))


def _names(frame: Any) -> list[Any]:
    names = getattr(frame, "column_names", None) or getattr(frame, "columns", None)
    # A Hugging Face `DatasetDict` gives a dict, with the names of each split. It is no frame.
    return [] if names is None or isinstance(names, dict) else list(names)


def _select(frame: Any, names: list[Any]) -> str:
    """The code that selects these columns."""
    if len(names) == 1:
        return f"frame[{names[0]!r}]"
    if hasattr(frame, "iloc"):
        return f"frame[{names!r}]"
    method = "select_columns" if hasattr(type(frame), "select_columns") else "select"
    return f"frame.{method}({names})"


def _refuse_others(frame: Any, cards: list[Any], first_row: Sequence[Any]) -> None:
    chosen = set(cards)
    others = [name for name in _names(frame) if name not in chosen]
    if others:
        numbers = [name for name, cell in zip(_names(frame), first_row, strict=True) if is_number(cell)]
        targets = [f", target=frame[{name!r}]" for name in others if TARGET.search(plain(name))]
        targets += [
            f", and target=frame[{name!r}] if that holds the targets"
            for name in numbers
            if MAYBE_TARGET.search(plain(name))
        ]
        target = targets[0] if targets else ""
        raise ValueError(f"the column {others[0]!r} holds no cards: pass {_select(frame, cards)}{target}")
    if len(cards) < len(_names(frame)):
        raise ValueError(f"two columns are named alike, and one holds no cards: rename it, among {cards}")

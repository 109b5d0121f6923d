"""Makes the tables and columns of other libraries readable as batches, without importing any of them."""

from numbers import Real
from typing import Any

from ._columns import HAND, TARGET, card_columns, plain

SAMPLE_ROWS = 20


def plain_batch(batch: Any, holds_hands: bool) -> Any:
    """`batch` as a list or a NumPy or pandas object. A frame that `holds_hands` must hold nothing else."""
    # A data set's column is lazy, and quick to read only as a slice.
    if type(batch).__module__.startswith("datasets.") and type(batch).__name__ == "Column":
        return batch[:]
    if hasattr(type(batch), "collect_schema") and not hasattr(type(batch), "__len__"):
        raise TypeError("a lazy frame holds no rows yet: call .collect() on it")
    names = getattr(batch, "column_names", None) or getattr(batch, "columns", None)
    if names is None:
        return batch if hasattr(batch, "iloc") else _as_list(batch)
    names, is_pandas = list(names), hasattr(batch, "iloc")
    columns = [] if is_pandas else [plain_batch(batch[name], False) for name in names]
    if holds_hands:
        rows = (
            batch.head(SAMPLE_ROWS).itertuples(index=False)
            if is_pandas
            else zip(*(column[:SAMPLE_ROWS] for column in columns), strict=True)
        )
        selection = (
            "frame.select_columns({})" if hasattr(type(batch), "select_columns") else "frame.select({})"
        )
        _refuse_other_columns(names, list(rows), "frame[{}]" if is_pandas else selection)
        if len(names) == 1:
            _refuse_hands_as_ints(names[0], batch.iloc[:, 0] if is_pandas else columns[0])
    return batch if is_pandas else columns[0] if len(columns) == 1 else list(zip(*columns, strict=True))


def _as_list(column: Any) -> Any:
    convert = getattr(column, "to_pylist", None) or getattr(column, "to_list", None)
    return convert() if convert else column


def _refuse_other_columns(names: list[Any], rows: list[Any], selection: str) -> None:
    try:
        cards = [names[place] for place in card_columns(names, rows)]
    except ValueError as error:
        raise ValueError(f"{error}: pass only those, as in frame[{names[:1]}]") from None
    others = [name for name in names if name not in cards]
    if not others:
        return
    if not cards:
        raise ValueError(
            f"no column holds cards, going by their names and cells: {names[:8]}; or pass an array"
        )
    hands = f"frame[{cards[0]!r}]" if len(cards) == 1 else selection.format(cards)
    targets = [f", target=frame[{name!r}]" for name in others if TARGET.search(plain(name))]
    raise ValueError(f"the column {others[0]!r} holds no cards: pass {hands}{''.join(targets[:1])}")


def _refuse_hands_as_ints(name: object, column: Any) -> None:
    least = 100 if HAND.search(plain(name)) else 1000
    for cell in list(column[:SAMPLE_ROWS]):
        if isinstance(cell, Real) and least <= float(cell) < 10_000:
            raise ValueError(
                f"the column {name!r} holds {cell}, which may be a whole hand: pass "
                f"[f'{{int(hand):04}}' for hand in frame[{name!r}]], or an array for hands of one card"
            )

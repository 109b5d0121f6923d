"""Games on their way from the command line or a file to the solver or the checker."""

from collections.abc import Container, Iterable, Sequence
from typing import Any, NamedTuple


class Batch(NamedTuple):
    """Some rows. Each field has an item for each row."""

    # The number of the row's line, or of its item in a JSON document.
    numbers: Sequence[int]
    # A hand, or the `ValueError` that says why the row has none.
    hands: list[Any]
    targets: list[Any]
    answers: list[Any]
    cells: Sequence[Sequence[Any]]

    def in_parts(self, rows: int) -> Iterable["Batch"]:
        return (
            Batch._make(field[start : start + rows] for field in self)
            for start in range(0, len(self.hands), rows)
        )


class Games(NamedTuple):
    batches: Iterable[Batch]
    # What the rows' numbers count: "line" or "item".
    unit: str
    # The columns that hold no cards, target or answer: their places and names.
    others: dict[int, str]
    # Those of them that hold formulas, which beside a verdict would pass for the answer that was judged.
    with_formulas: Container[int] = ()

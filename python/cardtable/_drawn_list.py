"""The list that `solutions` and `Deck.deal` return."""

from ._core.game24 import Expression
from ._core.zhajinhua import Hand


class DrawnList(list[object]):
    """A list in every way, that a notebook shows as a table while it holds only hands or only formulas."""

    __slots__ = ()

    def _repr_html_(self) -> str | None:
        from ._display.tables import hands_table, solutions_table

        hands = [item for item in self if isinstance(item, Hand)]
        ways = [item for item in self if isinstance(item, Expression)]
        if not self or len(self) not in (len(hands), len(ways)):
            return None
        return hands_table(hands) if hands else solutions_table(ways)

    def __reduce__(self) -> tuple[object, ...]:
        # Pickles and copies are plain lists, so that nothing stored names this class.
        return list, (), None, iter(self)

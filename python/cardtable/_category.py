"""`Category`."""

from enum import IntEnum

from ._core.zhajinhua import _CHINESE, _category_value


class Category(IntEnum):
    """A kind of hand. The values never change, and do not say which wins: `Rules.order` does.

    >>> Category("金花") is Category("flush") is Category.FLUSH
    True

    Wherever a category is named, its names in Teen Patti and brag do too (trail, prial, pure sequence,
    running flush, colour, sequence, run), and so do three of a kind, 炸弹, 同花 and 散牌.
    """

    __module__ = "cardtable.zhajinhua"

    HIGH_CARD = 0
    PAIR = 1
    STRAIGHT = 2
    FLUSH = 3
    STRAIGHT_FLUSH = 4
    TRIPS = 5

    @classmethod
    def _missing_(cls, value: object) -> "Category | None":
        return cls(_category_value(value)) if isinstance(value, str) else None

    @property
    def chinese(self) -> str:
        """豹子, 顺金, 金花, 顺子, 对子 or 单张."""
        return _CHINESE[self]


BY_VALUE = tuple(Category)


def in_words(category: Category) -> str:
    return category.name.lower().replace("_", " ")

"""`Category`."""

from enum import IntEnum

from ._core.zhajinhua import _CHINESE


class Category(IntEnum):
    """A kind of hand. The values never change, and do not say which wins: `Rules.order` does."""

    __module__ = "cardtable.zhajinhua"

    HIGH_CARD = 0
    PAIR = 1
    STRAIGHT = 2
    FLUSH = 3
    STRAIGHT_FLUSH = 4
    TRIPS = 5

    @property
    def chinese(self) -> str:
        """豹子, 顺金, 金花, 顺子, 对子 or 单张."""
        return _CHINESE[self]


BY_VALUE = tuple(Category)


def in_words(category: Category) -> str:
    return category.name.lower().replace("_", " ")

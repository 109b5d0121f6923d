from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, Literal, Self, SupportsIndex, TypeAlias, final

import numpy as np
from numpy.typing import NDArray

from .._category import Category

__all__ = [
    "AK47",
    "ARTICLE",
    "BRAG",
    "MUFLIS",
    "SCRIPT",
    "STANDARD",
    "TEEN_PATTI",
    "THREE_CARD_POKER",
    "_CHINESE",
    "Card",
    "Deck",
    "Hand",
    "Rules",
    "_equity",
    "_equity_many",
    "_showdown",
    "_simulate",
    "all_hands",
    "category_many",
    "compare",
    "deal_many",
    "frequencies",
    "score",
    "score_many",
    "showdown_many",
]

_Card: TypeAlias = Card | str | SupportsIndex
_Cards: TypeAlias = Iterable[_Card]
_Dead: TypeAlias = Card | Iterable[_Card | Hand]
_Table: TypeAlias = Mapping[Any, _Cards] | Iterable[_Cards]
_Rules: TypeAlias = Rules | str | None
_Seed: TypeAlias = SupportsIndex | None
_Options: TypeAlias = tuple[_Rules, float | None, _Seed, int | None]
_Fields: TypeAlias = tuple[float, float, float, float, bool, float]
_Report: TypeAlias = Callable[[float], None]

_CHINESE: list[str]

@final
class Rules:
    def __new__(
        cls,
        *,
        order: Iterable[Category | str] = ...,
        a23: Literal["none", "lowest", "second", "highest"] = "lowest",
        special_235: Literal["off", "trips", "aces"] = "off",
        top_trips: int | str | None = None,
        suit_ties: Literal["none", "straights", "all"] = "none",
        lowest_rank: int | str = 2,
        jokers: int = 0,
        wild_ranks: Iterable[int | str] = (),
        reverse: bool = False,
    ) -> Self: ...
    @property
    def order(self) -> tuple[Category, ...]: ...
    @property
    def a23(self) -> Literal["none", "lowest", "second", "highest"]: ...
    @property
    def special_235(self) -> Literal["off", "trips", "aces"]: ...
    @property
    def top_trips(self) -> int | None: ...
    @property
    def suit_ties(self) -> Literal["none", "straights", "all"]: ...
    @property
    def lowest_rank(self) -> int: ...
    @property
    def jokers(self) -> int: ...
    @property
    def wild_ranks(self) -> tuple[int, ...]: ...
    @property
    def reverse(self) -> bool: ...
    def to_dict(self) -> dict[str, Any]: ...
    def replace(self, **changes: Any) -> Rules: ...

STANDARD: Rules
SCRIPT: Rules
ARTICLE: Rules
TEEN_PATTI: Rules
MUFLIS: Rules
AK47: Rules
BRAG: Rules
THREE_CARD_POKER: Rules

@final
class Card:
    def __new__(cls, text_or_int: _Card) -> Self: ...
    @property
    def rank(self) -> int | None: ...
    @property
    def suit(self) -> int | None: ...
    def __int__(self) -> int: ...
    def __lt__(self, other: Card, /) -> bool: ...
    def __le__(self, other: Card, /) -> bool: ...
    def __gt__(self, other: Card, /) -> bool: ...
    def __ge__(self, other: Card, /) -> bool: ...
    def _repr_svg_(self) -> str: ...

@final
class Hand:
    def __new__(cls, cards: _Cards, *, rules: _Rules = None) -> Self: ...
    @property
    def cards(self) -> tuple[Card, Card, Card]: ...
    @property
    def category(self) -> Category: ...
    @property
    def rules(self) -> Rules: ...
    @property
    def score(self) -> int: ...
    def __len__(self) -> int: ...
    def __iter__(self) -> Iterator[Card]: ...
    def __lt__(self, other: Hand, /) -> bool: ...
    def __le__(self, other: Hand, /) -> bool: ...
    def __gt__(self, other: Hand, /) -> bool: ...
    def __ge__(self, other: Hand, /) -> bool: ...
    def _repr_svg_(self) -> str: ...

@final
class Deck:
    def __new__(cls, *, rules: _Rules = None, dead: _Dead = (), seed: _Seed = None) -> Self: ...
    def deal(self, players: SupportsIndex) -> list[Hand]: ...
    def reset(self) -> None: ...
    def __len__(self) -> int: ...

def score(hand: _Cards, *, rules: _Rules = None) -> int: ...
def compare(a: _Cards, b: _Cards, *, rules: _Rules = None) -> Literal[-1, 0, 1]: ...
def frequencies(*, rules: _Rules = None) -> dict[Category, int]: ...
def all_hands(*, rules: _Rules = None) -> NDArray[np.uint8]: ...
def score_many(
    cards: Iterable[Any], *, rules: _Rules = None, threads: int | None = None
) -> NDArray[np.int16]: ...
def category_many(
    cards: Iterable[Any], *, rules: _Rules = None, threads: int | None = None
) -> NDArray[np.uint8]: ...
def showdown_many(
    cards: Iterable[Any], *, rules: _Rules = None, threads: int | None = None
) -> NDArray[np.bool_]: ...
def deal_many(
    rounds: float,
    players: int = 4,
    *,
    rules: _Rules = None,
    dead: _Dead = (),
    seed: _Seed = None,
    start: float = 0,
    threads: int | None = None,
) -> NDArray[np.uint8]: ...
def _showdown(hands: _Table, rules: _Rules) -> tuple[tuple[Any, ...], tuple[Any, ...], tuple[Hand, ...]]: ...
def _equity(hand: _Dead, opponents: int, known: _Table | Hand, dead: _Dead, options: _Options) -> _Fields: ...
def _equity_many(
    cards: Iterable[Any], opponents: int, options: _Options, progress: _Report
) -> tuple[list[_Fields], NDArray[np.uint16]]: ...
def _simulate(
    rounds: float,
    players: int,
    rules: _Rules,
    seed: _Seed,
    start: float,
    threads: int | None,
    progress: _Report,
) -> tuple[int, int, list[int], int, list[tuple[Category, int, int]], Rules, int]: ...

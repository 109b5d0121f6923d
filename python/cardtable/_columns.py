"""Which columns of a table hold cards: one rule for files and for data frames."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from typing import Any, TypeVar

from ._core.game24 import _read_game

_T = TypeVar("_T")


def _words(english: str, chinese: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![a-z])({english.replace(' ', '|')})s?(?![a-z])|{chinese.replace(' ', '|')}")


HAND = _words(
    "hand card num number puzzle problem question tile digit selection input", "题目 題目 牌 数字 數字"
)
TARGET = _words("target goal", "目标 目標")
# These may hold a target, or anything else.
MAYBE_TARGET = _words("answer result total sum value truth$ ^t$", "结果 結果 答案 得数 得數")
ANSWER = _words(
    "answer reply response completion prediction working formula expression attempt", "答 算式 过程 過程"
)
SOLUTION = _words("solution correct reference key", "解法 标准 標準 参考 參考 正确 正確")
OTHER = _words(
    "id no nr idx index row line rank unnamed round game serial seat name pupil student player user class "
    "grade date year time seconds minute score mark point difficulty level solvable solved rate count size "
    "length label seed step ok reason error",
    "^# 序 号 號 名 学生 學生 班 级 級 日期 时 時 分 难度 難度 轮 輪 局 可解 有解 个数 個數 备注 備註",
)
ORDINALS = [
    ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth"],
    ["one", "two", "three", "four", "five", "six", "seven", "eight"],
    [*"一二三四五六七八"],
]


class UnclearColumnsError(ValueError):
    """Several columns or groups of them could hold the cards."""


def plain(name: object) -> str:
    """A column's name in lower case, with camelCase split into words."""
    text = unicodedata.normalize("NFKC", str(name)).strip()
    return re.sub("(?<=[a-z])(?=[A-Z])", " ", text).lower()


def names_no_cards(name: object) -> bool:
    text = plain(name)
    # "Puzzle number" counts the puzzles, and "num_cards" the cards.
    is_count = re.search(r"[a-z][ _](number|num)$|^(number of|num|n)[ _][a-z]{3}", text) and not re.match(
        "card|input", text
    )
    return bool(is_count) or any(
        kind.search(text) for kind in (TARGET, MAYBE_TARGET, ANSWER, SOLUTION, OTHER)
    )


def count_cards(cell: Any) -> int:
    """How many cards a cell holds, and 0 if it holds anything else."""
    try:
        is_hand = isinstance(cell, str) or hasattr(cell, "__len__")
        return len(_read_game(cell if is_hand else [cell], 24, "standard")[0])
    except (ValueError, TypeError):
        return 0


def series_in(names: Sequence[object]) -> list[list[int]]:
    """The places of each run of names such as `a b c d` or `card 1`, `card 2`, if they may name cards."""
    texts = [plain(name) for name in names]
    patterns = [
        r"\d+",
        "(?<![a-z])[a-h]$",
        *(rf"(?<![a-z])({'|'.join(words)})(?![a-z])" for words in ORDINALS),
    ]
    groups: dict[tuple[str, str], list[int]] = defaultdict(list)
    for place, text in enumerate(texts):
        for pattern in patterns:
            template, count = re.subn(pattern, "*", text)
            if count == 1 and not names_no_cards(re.sub("[号號]", "", template)):
                groups[pattern, template].append(place)
    return [
        places for places in groups.values() if len({texts[place] for place in places}) == len(places) > 1
    ]


def card_columns(names: Sequence[object], rows: Sequence[Sequence[Any]]) -> list[int]:
    """The places of the columns that hold the cards, given the first rows.

    They are a series, if the header has one; else the one column of whole hands; else all the columns but
    those whose names or cells say otherwise.
    """
    if series := series_in(names):
        named = [places for places in series if HAND.search(plain(names[places[0]]))]
        return _only(named or series, [[names[place] for place in places] for places in named or series])
    cells = [
        [row[place] for row in rows if place < len(row) and not is_empty(row[place])]
        for place in range(len(names))
    ]
    possible = [place for place, name in enumerate(names) if not names_no_cards(name)]

    def holds_hands(place: int) -> bool:
        # Four digits are a hand only under a name that says so: they may be a year.
        is_named = HAND.search(plain(names[place]))
        hands = [
            cell
            for cell in cells[place]
            if count_cards(cell) > 1 and (is_named or not str(cell).strip().isalnum())
        ]
        return 2 * len(hands) >= len(cells[place]) > 0

    if whole := [*filter(holds_hands, possible)]:
        whole = [place for place in whole if HAND.search(plain(names[place]))] or whole
        return [_only(whole, [names[place] for place in whole])]

    def may_hold_cards(place: int) -> bool:
        if not plain(names[place]):
            return place > 0 and any(map(count_cards, cells[place]))
        return not cells[place] or any(
            count_cards(cell) or not isinstance(cell, str) or cell.strip().isdigit() for cell in cells[place]
        )

    return [*filter(may_hold_cards, possible)]


def is_empty(cell: object) -> bool:
    return cell is None or (isinstance(cell, str) and not cell.strip())


def _only(choices: list[_T], names: Sequence[object]) -> _T:
    if len(choices) > 1:
        raise UnclearColumnsError(f"the cards could be in {' or in '.join(map(repr, names))}")
    return choices[0]

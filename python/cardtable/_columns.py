"""Which columns of a table hold cards: one rule for files and for data frames."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from math import isnan
from typing import Any

# For each kind of column, the words that name it. The manual prints them.
WORDS = {
    "hand": "hand card num number puzzle problem question tile digit selection input 题目 題目 牌 数字 數字",
    "target": "target goal 目标 目標",
    "maybe target": "answer result total sum value truth expected 结果 結果 答案 得数 得數",
    "answer": "answer reply response completion prediction working formula expression attempt "
    "答 算式 过程 過程",
    "key": "solution correct reference key output 列式 解法 标准 標準 参考 參考 正确 正確",
    "row number": "id no nr idx index row line unnamed round game serial sn 序 号 號",
    "other": "rank seat name pupil student player user class grade date year time seconds minute score "
    "mark point difficulty level solvable solved rate count size length label seed step ok reason error "
    "note comment age day week month group team 名 学生 學生 班 级 級 小组 小組 组别 組別 年龄 年齡 周次 "
    "星期 日期 时 時 分 难度 難度 轮 輪 局 可解 有解 个数 個數 备注 備註",
}


def _pattern(words: str, *more: str) -> re.Pattern[str]:
    """Finds any of the words in a name: an English one as a whole word, singular or plural."""
    english = "|".join(filter(str.isascii, words.split()))
    chinese = [word for word in words.split() if not word.isascii()]
    return re.compile("|".join([f"(?<![a-z])({english})s?(?![a-z])", *chinese, *more]))


HAND, TARGET, ANSWER, KEY = (_pattern(WORDS[kind]) for kind in ("hand", "target", "answer", "key"))
MAYBE_TARGET = _pattern(WORDS["maybe target"], "^t$")
# "Puzzle number" counts the puzzles, and "num_cards" the cards.
COUNT = "^(?!card|input|last|final)(.*[a-z][ _](number|num)$|(number of|num|n)[ _][a-z]{3})"
LISTED = _pattern(" ".join(WORDS[kind] for kind in WORDS if kind != "hand"), "^(t$|#|s/n|item$)", COUNT)
NEVER_CARDS = _pattern(f"{WORDS['target']} {WORDS['answer']} id no index row unnamed result 序号", "^(t$|#)")
ONE_WORD = re.compile(r"\s*(\w+|\d+,\d+)\s*")
LIKE_A_CARD = re.compile(
    r"^(last|final|extra|joker|wild|card)([ _]?(card|num|number))?$|^[大小]?王$|^最[后後]一[张張]"
)
# The part of a name that varies in a series: 1 2 3, a b c, first second.
COUNTERS = [
    r"\d+",
    "(?<![a-z])[a-h]$",
    "(?<![a-z])(first|second|third|fourth|fifth|sixth|seventh|eighth)(?![a-z])",
    "(?<![a-z])(one|two|three|four|five|six|seven|eight)(?![a-z])",
    "[一二三四五六七八]",
]


def plain(name: object) -> str:
    """A column's name in lower case, with camelCase split into words."""
    text = unicodedata.normalize("NFKC", str(name)).strip()
    return re.sub("(?<=[a-z])(?=[A-Z])", " ", text).lower()


def is_empty(cell: object) -> bool:
    return cell is None or (
        not cell.strip() if isinstance(cell, str) else isinstance(cell, float) and isnan(cell)
    )


def series_in(names: Sequence[object]) -> dict[str, list[int]]:
    """The places of each run of names such as `a b c d` or `card 1`, `card 2`, under its stem: `card *`."""
    texts, groups = [*map(plain, names)], defaultdict(list)
    for place, text in enumerate(texts):
        for kind, counter in enumerate(COUNTERS):
            # Each kind of counter leaves its own number of stars. 1号 and 2号 number cards, not rows.
            stem, count = re.subn(counter, "*" * (kind + 1), re.sub("[号號]", "", text))
            if count == 1:
                groups[stem].append(place)
    return {stem: run for stem, run in groups.items() if len({texts[at] for at in run}) == len(run) > 1}


def card_columns(
    names: Sequence[object], rows: Sequence[Sequence[Any]], counts: Sequence[Sequence[int]]
) -> list[list[int]]:
    """The places of the columns that hold the cards: one list, or several if the choice is in doubt.

    `rows` are the first rows, and `counts` says how many cards each of their cells holds.
    """
    texts = [*map(plain, names)]
    cells: list[list[tuple[Any, int]]] = [[] for _ in names]
    for row, row_counts in zip(rows, counts, strict=True):
        for column, cell, count in zip(cells, row, row_counts, strict=False):
            column += [] if is_empty(cell) else [(cell, count)]

    def holds_numbers(place: int) -> bool:
        found = (count or not hasattr(cell, "__len__") or str(cell).isdigit() for cell, count in cells[place])
        # pandas leaves the column of its index without a name.
        return any(found) and bool(texts[place] or place) if cells[place] else bool(texts[place])

    def holds_hands(place: int, fewest: int) -> bool:
        # 2024 may be a year and 1,5 a decimal, unless the column is named for hands and has no rival.
        is_sure = HAND.search(texts[place]) and not series
        hands = [
            count >= fewest and (is_sure or not ONE_WORD.fullmatch(str(cell))) for cell, count in cells[place]
        ]
        return 2 * sum(map(bool, hands)) >= len(hands) > 0

    def named_first(choices: list[list[int]]) -> list[list[int]]:
        return [places for places in choices if HAND.search(texts[places[0]])] or choices

    # In r, s, t, u the t is no target.
    listed = [at for at, text in enumerate(texts) if LISTED.search(text) and texts[at - 1] + text != "st"]
    unlisted = [place for place in range(len(names)) if place not in listed]
    numeric = [*filter(holds_numbers, unlisted)]
    runs = {stem: run for stem, run in series_in(names).items() if any(map(holds_numbers, run))}
    series = named_first([run for stem, run in runs.items() if not LISTED.search(stem)])
    if whole := [[place] for place in unlisted if holds_hands(place, max([2, *map(len, series)]))]:
        return named_first(whole)
    if series:
        is_in_doubt = len(series) > 1 and sum(map(len, series)) > 4
        return series if is_in_doubt else [_with_further_cards(series[0], numeric, texts)]
    if len(numeric) > 2:
        # Beside three other columns, Mark or Day is the fourth player.
        return [sorted(numeric + [at for at in listed if texts[at] in ("mark", "day") and len(numeric) == 3])]
    # The unlisted columns make no hand of the usual size, so the listed ones may hold the cards after all.
    if whole := [[place] for place in listed if holds_hands(place, 3)]:
        return named_first(whole)
    others = [at for at in listed if holds_numbers(at) and not NEVER_CARDS.search(texts[at])]
    choices = [run for run in runs.values() if {*run} <= {*others} and len(run) > 2 * len(numeric)]
    return [max(choices, key=len, default=others if len(others) == len(names) > 2 else numeric)]


def _with_further_cards(series: list[int], numeric: list[int], texts: list[str]) -> list[int]:
    """Adds the columns that continue the series or name a card, and if that is under four, all `numeric`."""
    cards = {*series}
    for place in numeric:
        # As i follows h.
        name_before = texts[place][:-1] + chr(ord(texts[place][-1:] or " ") - 1)
        if (place - 1 in cards and texts[place - 1] == name_before) or LIKE_A_CARD.search(texts[place]):
            cards.add(place)
    return sorted(cards if len(cards) >= 4 else {*cards, *numeric})

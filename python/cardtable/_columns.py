"""Which columns of a table hold cards: one rule for files and for data frames."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

# For each kind of column, the words that name it. The manual prints them.
WORDS = {
    "hand": "hand card num number puzzle problem question tile digit selection input 题目 題目 牌 数字 數字",
    "target": "target goal 目标 目標",
    "maybe target": "answer result total sum value truth 结果 結果 答案 得数 得數",
    "answer": "answer reply response completion prediction working formula expression attempt "
    "答 算式 过程 過程",
    "key": "solution correct reference key 解法 标准 標準 参考 參考 正确 正確",
    "row number": "id no nr idx index row line unnamed round game serial 序 号 號",
    "other": "rank seat name pupil student player user class grade date year time seconds minute score "
    "mark point difficulty level solvable solved rate count size length label seed step ok reason error "
    "note comment 名 学生 學生 班 级 級 日期 时 時 分 难度 難度 轮 輪 局 可解 有解 个数 個數 备注 備註",
}


def _pattern(words: str, *more: str) -> re.Pattern[str]:
    """Finds any of the words in a name: an English one as a whole word, singular or plural."""
    english = "|".join(filter(str.isascii, words.split()))
    chinese = [word for word in words.split() if not word.isascii()]
    return re.compile("|".join([f"(?<![a-z])({english})s?(?![a-z])", *chinese, *more]))


HAND, TARGET, ANSWER, KEY = (_pattern(WORDS[kind]) for kind in ("hand", "target", "answer", "key"))
MAYBE_TARGET, ROW_NUMBER = _pattern(WORDS["maybe target"], "^t$"), _pattern(WORDS["row number"], "^#")
# "Puzzle number" counts the puzzles, and "num_cards" the cards.
COUNT = "^(?!card|input)(.*[a-z][ _](number|num)$|(number of|num|n)[ _][a-z]{3})"
LISTED = _pattern(" ".join(words for kind, words in WORDS.items() if kind != "hand"), "^t$", "^#", COUNT)
LIKE_A_CARD = re.compile(r"^(last|final|extra|joker|wild|card)([ _]?card)?$|^[大小]?王$|^最[后後]一[张張]")
# What counts up in a series of names.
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
    return cell is None or (isinstance(cell, str) and not cell.strip())


def series_in(names: Sequence[object]) -> dict[str, list[int]]:
    """The places of each run of names such as `a b c d` or `card 1`, `card 2`, under its stem: `card *`."""
    texts, groups = [*map(plain, names)], defaultdict(list)
    for place, text in enumerate(texts):
        for kind, counter in enumerate(COUNTERS):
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
        found = (count or not isinstance(cell, str) or cell.strip().isdigit() for cell, count in cells[place])
        # pandas leaves the column of its index without a name.
        return any(found) and bool(texts[place] or place) if cells[place] else bool(texts[place])

    def holds_hands(place: int, fewest: int) -> bool:
        # Under another name, 2024 may be a year and 1,5 a decimal.
        hands = [
            count > 1
            if HAND.search(texts[place])
            else count >= fewest and not re.fullmatch(r"\w+|\d+,\d+", text)
            for text, count in ((str(cell).strip(), count) for cell, count in cells[place])
        ]
        return 2 * sum(hands) >= len(hands) > 0

    unlisted = [place for place, text in enumerate(texts) if not LISTED.search(text)]
    numeric = [*filter(holds_numbers, unlisted)]
    runs = {stem: run for stem, run in series_in(names).items() if any(map(holds_numbers, run))}
    series = [run for stem, run in runs.items() if not LISTED.search(stem)]
    whole = [[place] for place in unlisted if holds_hands(place, max([2, *map(len, series)]))]
    if found := whole or series:
        found = [run for run in found if HAND.search(texts[run[0]])] or found
        longest = max(map(len, found))
        found = [run for run in found if len(run) == longest]
        is_open = whole or (len(found) > 1 and longest > 2)
        return found if is_open else [_with_further_cards(found[0], numeric, texts)]
    # Beside three other columns, Mark is the fourth player.
    if len(numeric) == 3:
        numeric = [place for place, text in enumerate(texts) if place in numeric or text == "mark"]
    listed_series = [run for stem, run in runs.items() if not TARGET.search(stem)]
    return [max([numeric, *listed_series], key=len)]


def _with_further_cards(series: list[int], numeric: list[int], texts: list[str]) -> list[int]:
    """The series with the columns that continue it, and with all other numbers if it is short of four."""
    cards = {*series}
    for place in numeric:
        text = texts[place]
        continues = place - 1 in cards and text[:-1] + chr(ord(text[-1:] or " ") - 1) == texts[place - 1]
        cards |= {place} if continues or LIKE_A_CARD.search(text) else set()
    return sorted(cards if len(cards) >= 4 else {*cards, *numeric})

"""What the name of a column says."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence

# For each kind of column, the words that name it. The manual prints them.
WORDS = {
    "hand": "hand card num number puzzle problem question tile digit selection input 题目 題目 牌 数字 數字",
    "target": "target goal 目标 目標",
    "maybe target": "answer result total sum value truth expected output 结果 結果 答案 得数 得數",
    "answer": "answer reply response completion prediction working formula expression attempt "
    "答 算式 过程 過程",
    "key": "solution correct reference key output 列式 解法 标准 標準 参考 參考 正确 正確",
    "row number": "id no nr idx index row line unnamed round game serial sn 序 号 號",
    "other": "rank seat name pupil student player user class grade date year time seconds minute score "
    "mark point difficulty level solvable solved rate count size length label seed step ok reason error "
    "note comment age day week month group team 名 学生 學生 班 级 級 小组 小組 组别 組別 年龄 年齡 周次 "
    "星期 日期 时 時 分 难度 難度 轮 輪 局 可解 有解 个数 個數 备注 備註",
}


def any_of(words: str, *patterns: str) -> re.Pattern[str]:
    """Finds any of the words in a plain name: an English one as a whole word, singular or plural."""
    english = "|".join(filter(str.isascii, words.split()))
    chinese = [word for word in words.split() if not word.isascii()]
    return re.compile("|".join([f"(?<![a-z])({english})s?(?![a-z])", *chinese, *patterns]))


HAND, TARGET, ANSWER, KEY = (any_of(WORDS[kind]) for kind in ("hand", "target", "answer", "key"))
MAYBE_TARGET = any_of(WORDS["maybe target"], "^t$")
# "Puzzle number" counts the puzzles, and "num_cards" the cards.
_COUNT = "^(?!card|input|last|final)(.*[a-z][ _](number|num)$|(number of|num|n)[ _][a-z]{3})"
LISTED = any_of(" ".join(WORDS[kind] for kind in WORDS if kind != "hand"), "^(t?$|#|s/n|item$)", _COUNT)
LIKE_A_CARD = re.compile(
    r"^(last|final|extra|joker|wild|card)([ _]?(card|num|number))?$|^[大小]?王$|^最[后後]一[张張]"
)

# The ways in which names count, beside digits.
_COUNTINGS = [
    "a b c d e f g h i j k l m n o p q r s t u v w x y z",
    "first second third fourth fifth sixth seventh eighth",
    "one two three four five six seven eight",
    "一 二 三 四 五 六 七 八",
    "甲 乙 丙 丁 戊 己 庚 辛",
]
_COUNTERS = {word: (way, count) for way in _COUNTINGS for count, word in enumerate(way.split())}


def plain(name: object) -> str:
    """A column's name in lower case and on one line, with camelCase split into words."""
    text = " ".join(unicodedata.normalize("NFKC", str(name)).split())
    # Chinese has no spaces, so one between its characters was a line break or padding.
    text = re.sub("(?<=[一-鿿]) (?=[一-鿿])", "", text)
    return re.sub("(?<=[a-z])(?=[A-Z])", " ", text).lower()


def series_among(names: Sequence[str]) -> list[list[int]]:
    """The places of each run of plain names that count, such as `a b c d` or `card 1`, `card 2`."""
    counted: dict[object, dict[int, int]] = defaultdict(dict)
    for place, name in enumerate(names):
        for stem, count in _counts_in(name):
            counted[stem].setdefault(count, place)
    runs: list[list[int]] = []
    for places in counted.values():
        for count in sorted(places):
            if count - 1 not in places:
                runs.append([])
            runs[-1].append(places[count])
    return [sorted(run) for run in runs if len(run) > 1]


def _counts_in(name: str) -> Iterator[tuple[object, int]]:
    """Each part of a name that may count: what stays the same along its series, and the count."""
    # A long name belongs to no series, and would be slow to take apart.
    if len(name) >= 100:
        return
    for part in re.finditer("[a-z]+|[0-9]{1,9}|.", name):
        way, count = _COUNTERS.get(part[0], ("", 0))
        if part[0].isdecimal():
            way, count = "digits", int(part[0])
        if way:
            yield (name[: part.start()], way, name[part.end() :]), count

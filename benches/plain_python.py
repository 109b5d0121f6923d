"""The scripts' algorithms in plain Python: the baseline when the originals are not available."""

import contextlib
import io
import random
from collections import Counter
from collections.abc import Iterable
from itertools import permutations, product
from pathlib import Path

BRACKETINGS = [
    "(%s%s%s)%s%s%s%s",
    "%s%s(%s%s%s)%s%s",
    "%s%s%s%s(%s%s%s)",
    "(%s%s%s)%s(%s%s%s)",
    "((%s%s%s)%s%s)%s%s",
    "(%s%s(%s%s%s))%s%s",
    "%s%s((%s%s%s)%s%s)",
    "%s%s(%s%s(%s%s%s))",
]
FACES = {"J": 11, "Q": 12, "K": 13, "A": 14}
list_card: list[str] = []


def twentyfour(cards: Iterable[object]) -> str:
    for (a, b, c, d), (p, q, r), shape in product(
        permutations(cards), product("+-*/", repeat=3), BRACKETINGS
    ):
        formula = shape % (a, p, b, q, c, r, d)
        try:
            value = eval(formula)
        except ZeroDivisionError:
            value = None
        if value == 24:
            return f"24点结果 = {formula}"
    return "Not fond"


def create_card() -> list[str]:
    list_card.extend(f"{suit}{rank}" for suit, rank in product("♥♣♠♦", [*range(2, 11), *FACES]))
    return list_card


def fapai() -> dict[str, list[str]]:
    random.shuffle(list_card)
    return {name: [list_card.pop() for _ in range(3)] for name in ("张三", "李四", "王五", "赵六")}


def change(mark: str) -> int | str:
    return FACES.get(mark, mark)


def danzi(ranks: list[int]) -> float:
    low, middle, high = ranks
    return 0.1 * low + middle + 10 * high


def duizi(ranks: list[int]) -> int:
    if len(set(ranks)) != 2:
        return 0
    (paired, _), (odd, _) = Counter(ranks).most_common()
    return 100 * paired + odd


def shunzi(ranks: list[int]) -> int:
    low, middle, high = ranks
    return 10 * low + 100 * middle + 300 * high if low + 1 == middle == high - 1 else 0


def simlar_colour_shunzi(ranks: list[int], suits: list[str]) -> int:
    low, middle, high = ranks
    is_straight_flush = low + 1 == middle == high - 1 and len(set(suits)) == 1
    return 100 * low + 500 * middle + 1000 * high if is_straight_flush else 0


def baozi(ranks: list[int]) -> int:
    low, middle, high = ranks
    return 15000 * low if low == middle == high else 0


def weights(hand: list[str]) -> list[float]:
    ranks = sorted(FACES.get(card[1:]) or int(card[1:]) for card in hand)
    suits = [card[0] for card in hand]
    return [danzi(ranks), duizi(ranks), shunzi(ranks), simlar_colour_shunzi(ranks, suits), baozi(ranks)]


twentyfour_source = card_source = (
    Path(__file__).read_text(encoding="utf-8").partition("\ntwentyfour_source")[0]
)
closing_source = """
create_card()
table = fapai()
weighed = []
for hand in table.values():
    ranks, suits = sorted(int(change(card[1:])) for card in hand), [card[0] for card in hand]
    weighed.append(
        [danzi(ranks), duizi(ranks), shunzi(ranks), simlar_colour_shunzi(ranks, suits), baozi(ranks)]
    )
best = [max(five) for five in weighed]
print(table, weighed, sorted(best))
for name, own in zip(table, best):
    if own == max(best):
        print(f"{name}赢了")
"""
closing_code = compile(closing_source, __file__, "exec")


def play_round() -> None:
    list_card.clear()
    with contextlib.redirect_stdout(io.StringIO()):
        exec(closing_code, globals())

"""Solves the six hands of the original 24 script, and plays one round of Zha Jin Hua."""

import io
import sys

from cardtable import create_card, evaluate, fapai, twentyfour, winners

# On Windows a pipe or a file has a code page that may lack Chinese or the suits.
if isinstance(sys.stdout, io.TextIOWrapper):
    sys.stdout.reconfigure(encoding="utf-8")

for cards in ["2484", "1126", "1127", "1128", "2484", "1111"]:
    print(cards, twentyfour(cards))

print()
create_card()
table = fapai()
for name, hand in table.items():
    print(name, *hand, "weighs", evaluate(hand))
for name in winners(table):
    print(f"{name}赢了")

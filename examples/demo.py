"""Solves the six hands of the original 24 script, and plays one round of Zha Jin Hua."""

from cardtable import create_card, evaluate, fapai, twentyfour, winners

for cards in ["2484", "1126", "1127", "1128", "2484", "1111"]:
    print(cards, twentyfour(cards))

print()
create_card()
table = fapai()
for name, hand in table.items():
    print(name, *hand, "weighs", evaluate(hand))
for name in winners(table):
    print(f"{name}赢了")

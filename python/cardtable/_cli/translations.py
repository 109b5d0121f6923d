"""Chinese for the errors that reach a command in English: the library's, argparse's and the system's.

The library's errors are for programmers and have one language. Those that a slip on the command line can
cause are listed here, and a test causes each. Any other stays in English.
"""

import re

from .._language import is_chinese

CHINESE = {
    # Cards and numbers
    "known[{}]: {}": "--known：{1}",
    "{} is no card: write a number, such as 8, 1.5 or 1/2, or one of A, T, J, Q and K": (
        "{} 不是牌：请写数字（如 8、1.5、1/2），或者 A、T、J、Q、K"
    ),
    "{} is no card: write a suit and a rank of 2..10, J, Q, K or A, as in {}": (
        "{} 不是牌：请写花色和点数（2 到 10、J、Q、K、A），如 '♥10'、'Th' 或 '红桃10'"
    ),
    "{} is no card: separate the cards with spaces or commas": "{} 不是牌：请用空格或逗号把牌隔开",
    "{} is ambiguous: separate the cards with spaces or commas": "{} 有歧义：请用空格或逗号把牌隔开",
    "{} is ambiguous: it may start with the number of an item; give the cards alone": (
        "{} 有歧义：开头可能是题号，请只写牌"
    ),
    "{} is ambiguous: a card is missing between two separators": "{} 有歧义：两个分隔符之间少了一张牌",
    "{} is ambiguous: a separator may stand inside a number; {}": (
        "{} 有歧义：分隔符可能是数字的一部分。请写成 1500 或 1.5，各张牌用同一种分隔符"
    ),
    "{} is not one card: give each card as an item, {}": (
        "{} 不是一张牌：请每格写一张牌，或者把整手牌写在一格里"
    ),
    "{} has no suit: cards need their suits here, as in {}": "{} 没有花色：请写成 '♠A' 或 'As' 这样",
    "{} appears twice, and a deck holds each card once": "{} 出现了两次，一副牌里每张牌只有一张",
    "{} is not in the deck: these rules have no jokers; {}": "牌堆里没有{}：这套规则不用王",
    "{} is no number: write it as in 24, 1.5 or 1/2": "{} 不是数：请写成 24、1.5 或 1/2 这样",
    "{} divides by zero": "{} 的分母是 0",
    "{} is past the limit: a numerator or denominator may be up to 10**18": (
        "{} 太大了：分子和分母都不能超过 10**18"
    ),
    "no cards in {}: write them as in '3 3 8 8'": "{} 里没有牌：请写成 '3 3 8 8' 这样",
    "checking takes whole cards of 0 or more, not {}: {}": "批改时牌必须是 0 或正整数，不能是 {}",
    "{} takes 1 to {} cards, not {}": "这里只能用 1 到 {1} 张牌，不能是 {2} 张",
    "hand must be up to 3 cards, but {} holds more": "一手牌最多三张，{} 太多了",
    "three cards are needed, but {} holds {}": "一手牌要有三张，{} 不是三张",
    "too many players: {} need {} cards, and the {} left serve {}": (
        "人太多了：{} 个人需要 {} 张牌，而剩下的 {} 张只够 {} 个人"
    ),
    # Options
    "at_least must be {}, but it has {} items for {} unknown hands": (
        "--at-least 写了 {1} 次，而未知的对手有 {2} 家"
    ),
    "cards from low={} to high={} cannot be dealt: {}": (
        "不能从 {} 到 {} 发牌：--low 不能小于 0，也不能大于 --high"
    ),
    "the range of targets is empty": "目标数的范围是空的：请把小的数写在前面",
    "large needs a bag to draw from, {}": "--large 要和 --tiles 一起用",
    "{} must be an int from {} to {}, not {}": "{} 必须是 {} 到 {} 的整数，不能是 {}",
    "seconds must be above 0 and {}": "--seconds 必须是大于 0 的秒数",
    "{} cannot be {}: choose from {}. Wider rules are {}": (
        "{} 不能是 {}：可以选 {}，或者扩展规则 powers,factorials,roots,joined,ordered"
    ),
    "{} cannot be {}: choose from {}": "{} 不能是 {}：可以选 {}",
    "{} names two games: {}": (
        "{} 可以指两种玩法：'standard' 每个数都要用，可以有分数；'tv_countdown' 不必全用，不能有分数和负数"
    ),
    "{} rests on + - * / with the cards in any order, and cannot take {}": (
        "{} 只适用于加减乘除，不能和 {} 一起用"
    ),
    "{} is no hand, and none of {}": "{} 既不是一手牌，也不是牌型。牌型有 {}",
    "{} puzzles were asked for, but only {} qualify: {}": (
        "要 {} 道题，但符合条件的只有 {} 道：请减少题数，或放宽范围"
    ),
    "a table needs at least two players who can pay the ante of {}": "至少要有两个人付得起底注 {}",
    "a worksheet is saved as .html, unlike {}: {}": (
        "练习卷要存为 .html，不能是 {}：用浏览器可以把它打印成 PDF"
    ),
    # argparse
    "argument {}: invalid choice: {} (choose from {})": "{} 不能是 {}：可以选 {}",
    "argument {}: expected one argument": "{} 后面缺少值",
    "argument {}: not allowed with argument {}": "{} 不能和 {} 一起用",
    "argument {}: invalid float value: {}": "{}：{} 不是数",
    "argument {}: {}": "{}：{}",
    "the following arguments are required: {}": "缺少参数 {}",
    "unrecognized arguments: {}": "不认识的参数：{}",
    "ambiguous option: {} could match {}": "{} 有歧义，可能是 {}",
    # The system
    "{}: No such file or directory": "找不到 {}",
    "{}: Is a directory": "{} 是文件夹，不是文件",
    "{}: Permission denied": "打不开 {}：没有权限，或者它正被别的程序占用",
}


def translated(message: str) -> str:
    for english, chinese in CHINESE.items() if is_chinese() else ():
        if found := re.fullmatch("(.+?)".join(map(re.escape, english.split("{}"))), message):
            return chinese.format(*map(translated, found.groups()))
    return message

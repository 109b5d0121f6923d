"""The command `play`: a person against bots. Its docstring is its help."""

import contextlib
import re
import sys
import unicodedata
from argparse import Namespace
from collections.abc import Iterable

from .. import bots, zhajinhua
from .._category import in_words
from ..zhajinhua import Event, IllegalAction, Table, View

WORDS = {
    "en": {
        "names": "Player Ann Bo Cy Di Ed Flo Gus Hal Ida Jo Kit Lou Max Ned Oz Pat",
        "start": "Type an action, such as look, call, raise 5, compare Ann or fold; or odds, help or quit.\n"
        "You start blind, and pay half of what a player pays who has looked. The best hand wins the pot.",
        "help": "look: see your cards. It is free, but each bet then costs double.\n"
        "call: pay the stake and stay in. raise 5: set the stake to 5, and pay it.\n"
        "compare Ann: pay to compare hands. The worse one is out, and on a tie yours.\n"
        "accept, refuse: answer a player who asks you to compare.\n"
        "all in: if you cannot call, pay what you have, and win only by beating every hand.\n"
        "fold: give up this hand. odds: your chances. quit: leave the table.\n"
        "After round {rounds}, or at the pot's limit if it has one, all hands are shown.\n"
        "Best first: {order}.",
        "hand": "--- Hand {number}: everyone antes {ante} ---",
        "cards": "Your cards: {hand} ({worth})",
        "blind": "You have not looked, so your chance is 1 in {live}.",
        "odds": "You win {share:.1%} of hands with {live} players in. "
        "Those who look and stay tend to hold better.",
        "result": "This hand: {gain:+,}. Your chips: {chips:,}.",
        "again": "Enter for the next hand, or quit: ",
        "broke": "You cannot pay the ante. Better luck next time!",
        "won": "Nobody else can pay the ante. You have won the table!",
        "bye": "You leave with {chips:,} chips ({gain:+,}).",
    },
    "zh": {
        "names": "你 张三 李四 王五 赵六 孙七 周八 吴九 郑十 阿明 阿华 阿强 阿丽 阿芳 阿杰 阿伟 阿敏",
        "start": "请输入动作，如：看牌、跟注、加注到5、比牌 张三、弃牌；也可输入：胜率、帮助、退出。\n"
        "开局都是闷牌，看过牌的人下注是闷牌的两倍。牌最大的人赢得底池。",
        "help": "看牌：不花筹码，但此后下注是闷牌的两倍。\n"
        "跟注：按单注下注，继续这一局。加注到5：把单注提高到 5 并下注。\n"
        "比牌 张三：花筹码和对方比大小，小的出局；一样大时，发起的人出局。\n"
        "同意、拒绝：答复别人的比牌请求。\n"
        "孤注一掷：筹码不够跟注时押上全部筹码，比所有人都大才算赢。\n"
        "弃牌：放弃这一局。胜率：看看自己的胜算。退出：离桌。\n"
        "打满 {rounds} 轮或底池封顶时，所有人亮牌比大小。\n"
        "牌型从大到小：{order}。",
        "hand": "--- 第 {number} 局：每人下底注 {ante} ---",
        "cards": "你的牌：{hand}（{worth}）",
        "blind": "你还没看牌，胜率是 1/{live}。",
        "odds": "面对 {others} 家未知的牌，你的胜率是 {share:.1%}。看牌后还跟注的人，牌往往更大。",
        "result": "本局输赢：{gain:+,}。你的筹码：{chips:,}。",
        "again": "按回车开始下一局，或输入“退出”：",
        "broke": "你的筹码不够下底注了，祝你下次好运！",
        "won": "其他人都下不起底注了，你赢了全场！",
        "bye": "你带着 {chips:,} 个筹码离桌（{gain:+,}）。",
    },
}
QUIT, HELP, ODDS = {"quit", "exit", "q", "退出", "不玩了"}, {"help", "?", "帮助"}, {"odds", "胜率", "概率"}
GO_ON = {"", "y", "yes", "next", "继续", "下一局"}


class Seat:
    """The person's side of the table."""

    def __init__(self, options: Namespace) -> None:
        self.is_chinese, self.words = options.lang == "zh", WORDS[options.lang]
        names = self.words["names"].split()
        if not 2 <= options.players <= len(names):
            raise ValueError(f"--players must be from 2 to {len(names)}, not {options.players}")
        if options.chips < 1:
            raise ValueError(f"--chips must be at least the ante, not {options.chips}")
        self.name, self.bot = names[0], bots.odds_bot(options.seed)
        self.table = Table(
            names[: options.players],
            options.chips,
            rules=options.rules,
            betting=options.betting,
            seed=options.seed,
        )

    def say(self, key: str, **values: object) -> None:
        print(self.words[key].format(**values))

    def show(self, things: Iterable[Event | View | IllegalAction]) -> None:
        for thing in things:
            # The spaces that set a name apart look odd around a pronoun.
            print(re.sub(" ?你 ?", "你", thing.chinese) if self.is_chinese else thing)

    def ask(self, prompt: str) -> str:
        typed = unicodedata.normalize("NFKC", input(prompt)).strip()
        if not sys.stdin.isatty():
            print(typed)
        if typed.lower() in QUIT:
            raise EOFError
        return typed

    def show_odds(self, view: View) -> None:
        if view.hand is None:
            return self.say("blind", live=len(view.live))
        others, dead = len(view.live) - 1, [card for hand in view.shown.values() for card in hand.cards]
        share = zhajinhua.equity(view.hand, others, dead=dead, seed=0).share
        self.say("odds", others=others, live=len(view.live), share=share)

    def show_help(self) -> None:
        view = self.table.view()
        order = view.rules.order[:: -1 if view.rules.reverse else 1]
        words = [category.chinese if self.is_chinese else in_words(category) for category in order]
        self.say(
            "help", rounds=view.betting.max_rounds, order=("、" if self.is_chinese else ", ").join(words)
        )

    def take_turn(self) -> None:
        print()
        self.show([view := self.table.view(self.name)])
        while True:
            typed = self.ask("> ")
            if not typed:
                self.say("start")
            elif typed.lower() in HELP:
                self.show_help()
            elif typed.lower() in ODDS:
                self.show_odds(view)
            else:
                try:
                    return self.show(self.table.play(typed))
                except IllegalAction as slip:
                    self.show([slip])

    def play_hand(self) -> None:
        while (turn := self.table.turn) is not None:
            if turn == self.name:
                self.take_turn()
            else:
                self.show(self.table.play(self.bot(self.table.view(turn))))
        view = self.table.view(self.name)
        if hand := view.hand:
            self.say("cards", hand=hand, worth=hand._describe()[self.is_chinese])
        self.say("result", gain=self.table.payoffs[self.name], chips=view.chips[self.name])

    def play_hands(self) -> None:
        ante, number = self.table.view().betting.ante, 1
        self.say("start")
        while True:
            print()
            self.say("hand", number=number, ante=ante)
            self.play_hand()
            solvent = [name for name, chips in self.table.chips.items() if chips >= ante]
            if self.name not in solvent or len(solvent) == 1:
                return self.say("won" if self.name in solvent else "broke")
            while (typed := self.ask(self.words["again"]).lower()) not in GO_ON:
                if typed in ("n", "no", "不"):
                    return None
                if typed in HELP:
                    self.show_help()
            self.table.next_hand()
            number += 1


def play(options: Namespace) -> int:
    """play Zha Jin Hua against bots, for play chips"""
    seat = Seat(options)
    # Importing it gives `input` line editing. A console on Windows has its own.
    with contextlib.suppress(ImportError):
        if sys.stdin.isatty():
            import readline  # noqa: F401
    try:
        seat.play_hands()
    except EOFError:
        return 0
    finally:
        chips = seat.table.chips[seat.name]
        print()
        seat.say("bye", chips=chips, gain=chips - options.chips)
    return 0

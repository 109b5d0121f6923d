"""What the games say, and the commands that they take."""

import re
import unicodedata

from .._language import Words

# Those of either language are taken in both.
COMMANDS = {
    "quit": "quit|exit|q|退出|不玩了|结束",
    "help": "help|h|?|帮助|幫助|规则",
    "hint": "hint|提示|提示一下",
    "undo": "undo|back|u|撤销|撤銷|撤回|悔棋|上一步",
    "skip": "skip|pass|give up|answer|跳过|跳過|过|不会|不會|放弃|答案|看答案|下一题",
    "odds": "odds|胜率|勝率|概率",
    "totals": "totals|total|score|战绩|戰績",
    "call to the end": "call to the end|call to end|call down|跟到底|一跟到底",
    "yes": "y|yes|ok|next|again|继续|繼續|下一局|再来|再来一局|好|好的|是",
    "no": "n|no|不",
}


def command_in(typed: str) -> str | None:
    """The command that is all of `typed`, in any letter case or width, and with or without a closing mark."""
    text = " ".join(unicodedata.normalize("NFKC", typed).lower().split())
    forms = {text, re.sub(r"^@\S+ |^[/“\"]|[吧啊]?[.。!?~”\"]*$", "", text)}
    return next((name for name, words in COMMANDS.items() if forms & {*words.split("|")}), None)


say = Words(
    {
        "get the board": (
            "To play by clicking, run: %pip install anywidget  (then reload this page)",
            "想用鼠标点着玩，请运行 %pip install anywidget，然后刷新本页。",
        ),
        # The 24 game
        "24 start": (
            "Type a formula, or one step at a time. Or type hint, undo, no solution, skip, help or quit.",
            "请输入算式，也可以一步一步地算。还可以输入：提示、撤销、无解、跳过、帮助、退出。",
        ),
        "24 help": (
            "A formula: (8-4)*(2+4). One step: 8-4, and you are shown what is left.\n"
            "hint: the next step. undo: take back your last step.\n"
            "no solution: say that these cards cannot make the target.\n"
            "skip: see a solution, and go on. quit: end the game.",
            "算式：如 (8-4)*(2+4)。分步：如 8-4，会告诉你还剩哪些数。\n"
            "提示：告诉你下一步。撤销：收回上一步。\n"
            "无解：你认为这几张牌算不出来。\n"
            "跳过：看答案，做下一题。退出：结束游戏。",
        ),
        "type powers": ("A power is typed as 2^3.", "乘方写作 2^3。"),
        "type factorials": ("A factorial is typed as 4!.", "阶乘写作 4!。"),
        "type roots": ("A root is typed as sqrt(9).", "开平方写作 sqrt(9)。"),
        "time limit": ("You have {:g} seconds for each puzzle.", "每题限时 {:g} 秒。"),
        "puzzle": ("Puzzle {} of {}: make {} from {}", "第 {0} 题（共 {1} 题）：用 {3} 算出 {2}"),
        "left": ("Left: {}", "还剩：{}"),
        "stepped": ("{}. Left: {}", "{}，还剩：{}"),
        "no step": ("A step needs two numbers. Left: {}", "每一步要写出两个数。还剩：{}"),
        "comma": (", ", "、"),
        "pause": (", ", "，"),
        "out of order": (
            "The numbers keep their order: take one, and then the next on its right.",
            "数的顺序不能改变：请先选一个数，再选它右边的数。",
        ),
        "no digits": ("Only cards of 0 to 9 can be joined.", "只有 0 到 9 的牌才能拼起来。"),
        "no hint": ("There is no hint for these numbers.", "这几个数给不出提示。"),
        "hint": ("Try {}.", "试试 {}。"),
        "dead end": ("There is no way from here: type undo.", "这样下去算不出来，请输入“撤销”。"),
        "maybe none": ("Perhaps there is no solution.", "这道题也许无解。"),
        "nothing to undo": ("There is no step to undo.", "还没有可以撤销的步骤。"),
        "solved in": ("{} {:.1f} seconds.", "{}用时 {:.1f} 秒。"),
        "too late": ("Right, but too late: {:.1f} seconds.", "答对了，可惜超时了：用时 {:.1f} 秒。"),
        "time is up": ("Time is up.", "时间到了。"),
        "a solution": ("One solution: {} = {}", "一种解法：{} = {}"),
        "has none": ("{} has no solution.", "{} 无解。"),
        "results": ("cards|result|seconds", "题目|结果|用时（秒）"),
        "right": ("right", "答对"),
        "hinted": ("right, with a hint", "答对（用了提示）"),
        "late": ("too late", "超时"),
        "skipped": ("skipped", "跳过"),
        "score": ("Score: {} of {}.", "得分：共 {1} 题，答对 {0} 题。"),
        "times": ("Average {:.1f} seconds, best {:.1f}.", "平均用时 {:.1f} 秒，最快 {:.1f} 秒。"),
        # Zha Jin Hua
        "names": (
            "You Ann Bo Cy Di Ed Flo Gus Hal Ida Jo Kit Lou Max Ned Oz Pat",
            "你 张三 李四 王五 赵六 孙七 周八 吴九 郑十 阿明 阿华 阿强 阿丽 阿芳 阿杰 阿伟 阿敏",
        ),
        "start": (
            "Type an action from the menu; or call to the end, odds, totals, help or quit.\n"
            "You start blind. Once you have looked, each bet costs you double.",
            "请输入菜单里的动作；也可以输入：跟到底、胜率、战绩、帮助、退出。\n"
            "开局都是闷牌，看过牌的人下注是闷牌的两倍。",
        ),
        "help look": (
            "look: see your cards. It is free, but each bet then costs double.",
            "看牌：不花筹码，但此后下注是闷牌的两倍。",
        ),
        "help blind": ("Nobody may look before round {}.", "第 {} 轮起才能看牌。"),
        "help call": (
            "call: pay the stake and stay in. call to the end: call on every turn of this hand.",
            "跟注：按单注下注，继续这一局。跟到底：这一局每轮都自动跟注。",
        ),
        "help raise": (
            "raise {0}: set the stake to {0}, and pay it.",
            "加注到 {0}：把单注提高到 {0} 并下注。",
        ),
        "help compare": (
            "compare Ann: from round {}, pay to compare hands. "
            "The worse hand is out, and a tie goes against you.",
            "比牌 张三：第 {} 轮起，可以花筹码比大小，小的出局；一样大时，发起的人出局。",
        ),
        "help last_two": (
            "Only the last two players may compare, and not a seen player with a blind one.",
            "只剩两个人时才能比牌，而且看过牌的人不能找没看牌的人比。",
        ),
        "help sideshow": (
            "While more than two are in, you may ask only the player before you, if you have both looked.\n"
            "accept, refuse: answer a player who asks you to compare.",
            "超过两个人时，只能找上家比牌，而且双方都要看过牌。\n同意、拒绝：答复别人的比牌请求。",
        ),
        "help look first": ("You must look before you compare.", "要先看牌才能比牌。"),
        "help all in": (
            "all in: if you cannot call, pay what you have, and win only by beating every hand.",
            "孤注一掷：筹码不够跟注时押上全部筹码，比所有人都大才算赢。",
        ),
        "help others": (
            "fold: give up this hand. odds: your chances.\n"
            "totals: everyone's gain so far. quit: leave the table.",
            "弃牌：放弃这一局。胜率：看看胜算。战绩：各人的总输赢。退出：离桌。",
        ),
        "help rounds": ("After round {}, all hands are shown.", "打满 {} 轮，所有人亮牌比大小。"),
        "help pot": (
            "When the pot reaches {:,}, all hands are shown.",
            "底池达到 {:,} 时，所有人亮牌比大小。",
        ),
        "help bonus": (
            "Bonus: each loser pays {1:,} to a winner with {0}.",
            "喜钱：赢家是{}时，每家再付 {:,}。",
        ),
        "help order": ("Best first: {}.", "牌型从大到小：{}。"),
        "hand": ("Hand {}: everyone antes {:,}", "第 {} 局：每人下底注 {:,}"),
        "at random": ("Against random hands, you win {}.", "如果对手的牌完全随机，你的胜率是 {}。"),
        "at least": (
            "If those who looked and bet ({}) hold a {} or better: {}.",
            "如果看牌后下注的人（{}）至少有{}：{}。",
        ),
        "nobody bet": ("Nobody has looked and then bet.", "还没有人在看牌后下注。"),
        "evening": ("The evening's totals", "总战绩"),
        "result": ("This hand: {:+,}. Your chips: {:,}.", "本局输赢：{:+,}。你的筹码：{:,}。"),
        "between hands": ("This hand is over.", "这一局已经结束了。"),
        "again": ("Enter for the next hand, or quit: ", "按回车开始下一局，或输入“退出”："),
        "totals": ("player|chips|gain", "玩家|筹码|总输赢"),
        "broke": ("You cannot pay the ante. Better luck next time!", "你的筹码不够下底注了，祝你下次好运！"),
        "won": (
            "Nobody else can pay the ante. You have won the table!",
            "其他人都下不起底注了，你赢了全场！",
        ),
        "bye": ("You leave with {:,} chips ({:+,}).", "你带着 {:,} 个筹码离桌（{:+,}）。"),
    }
)

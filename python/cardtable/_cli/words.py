"""What the commands say, and their help."""

from .._language import Words

EXAMPLES = """
  cardtable solve 3 3 8 8
  cardtable solve 25 50 75 100 3 6 --target 952 --rules tv_countdown --steps
  cardtable check "8/(3-8/3)" 3 3 8 8
  cardtable puzzles 20 --difficulty hard
  cardtable deal Ann Bo Cy
  cardtable equity As Kh Jd --opponents 3
  cardtable simulate 1e8
  cardtable play 24
  cardtable play --lang zh

"""

ARGPARSE_IN_CHINESE = {
    "usage: ": "用法：",
    "argument %(argument_name)s: %(message)s": "%(argument_name)s：%(message)s",
    "invalid choice: %(value)r (choose from %(choices)s)": "不能是 %(value)r：可以选 %(choices)s",
    "invalid %(type)s value: %(value)r": "%(value)r 不是数",
    "expected one argument": "后面缺少值",
    "not allowed with argument %s": "不能和 %s 一起用",
    "ignored explicit argument %r": "后面不能跟 %r",
    "the following arguments are required: %s": "缺少参数 %s",
    "unrecognized arguments: %s": "不认识的参数：%s",
    "ambiguous option: %(option)s could match %(matches)s": "%(option)s 有歧义，可能是 %(matches)s",
}

help_for = Words(
    {
        "cardtable": ("The 24 game and Zha Jin Hua.", "24点和炸金花。"),
        "epilog": (
            f"examples:{EXAMPLES}exit codes: 0; 1 for no solution or a wrong answer; 2 for bad input",
            f"示例：{EXAMPLES}退出码：0 正常；1 无解或答错；2 输入有误",
        ),
        "commands": ("commands", "命令"),
        "arguments": ("arguments", "参数"),
        "solve": ("make 24, or another target, from some cards", "用几张牌算出 24 或别的目标数"),
        "check": ("judge an answer, or a file of them", "批改一个答案，或整个文件"),
        "puzzles": ("make different puzzles, with their solutions", "出一批不重复的题，附答案"),
        "deal": ("deal a round of Zha Jin Hua and name the winner", "发一局炸金花，判定赢家"),
        "equity": ("work out a hand's chances", "计算一手牌的胜率"),
        "simulate": ("play many rounds and count what wins", "模拟很多局，统计输赢"),
        "play": (
            "play Zha Jin Hua against bots; or with 'play 24', the 24 game",
            "和电脑玩家玩炸金花；“play 24”是玩24点",
        ),
        "play 24": ("play the 24 game against the clock", "计时玩24点"),
        "--help": ("show this help", "显示这份帮助"),
        "--version": ("show the version", "显示版本号"),
        "--lang": ("en or zh (CARDTABLE_LANG, or else en)", "zh 或 en（默认取 CARDTABLE_LANG）"),
        "--rules": ("{}; or Rules' options as JSON", "{}；或 JSON 格式的 Rules 选项"),
        "--betting": ("{}; or Betting's options as JSON", "{}；或 JSON 格式的 Betting 选项"),
        "--json": ("print JSON Lines", "输出 JSON Lines"),
        "--csv": ("print CSV that a spreadsheet opens as it is", "输出 Excel 能直接打开的 CSV"),
        "--seed": ("gives the same result every time", "随机种子，让每次结果相同"),
        "number cards": ("such as 3 3 8 8, or 3388", "如 3 3 8 8 或 3388"),
        "answer and cards": (
            "an answer and its cards; with --file, any cards that all share",
            "答案和它的牌；用 --file 时是各行共用的牌",
        ),
        "--all": ("list every distinct solution", "列出所有不同的解法"),
        "--steps": ("show the working", "显示步骤"),
        "--answer-column": ("the column of the file that holds answers", "答案所在的列"),
        "--extract": (
            "find the final answer in a long reply, and judge it",
            "从长篇回答中找出最终答案再批改",
        ),
        "--marked": (
            "as --extract, but only an answer in a tag, in a box or after a label counts",
            "同 --extract，但只认写在标签、方框里或“答案：”之后的答案",
        ),
        "--ragged": (
            "read a row with empty card cells, or with a single card, as a shorter hand",
            "牌的格子有空或只有一张牌的行，按张数较少的一手牌处理",
        ),
        "--strict": ("no prose may follow the answer", "答案后面不能再有别的话"),
        "--target": (
            "the number to make (each row's own, or else 24)",
            "目标数（默认用各行自己的，否则是 24）",
        ),
        "--file": (
            "CSV, TSV, Markdown, JSON or plain lines; - is stdin",
            "CSV、JSON 或文本文件；- 是标准输入",
        ),
        "--columns": ("the columns that hold cards, as in a,b,c,d or 2-5", "牌所在的列，如 a,b,c,d 或 2-5"),
        "--target-column": ("the column that holds targets", "目标数所在的列"),
        "--encoding": ("the file's encoding, if it is not found rightly", "文件的编码，识别不对时指定"),
        "count": ("how many puzzles", "题数"),
        "--size": ("cards in a puzzle (4)", "每题的牌数（4）"),
        "--low": ("the lowest card (1)", "最小的牌（1）"),
        "--high": ("the highest card (13)", "最大的牌（13）"),
        "targets": ("a number (24), or a range such as 100..999", "一个数（24），或范围，如 100..999"),
        "--solvable": ("puzzles that have a solution, or that have none", "出有解的题，或无解的题"),
        "--difficulty": ("easy, medium or hard", "难度，由易到难是 easy、medium、hard"),
        "--tiles": (
            "draw from a bag: tv_countdown, or a list such as 1,1,2,25",
            "从牌袋里抽：tv_countdown，或如 1,1,2,25",
        ),
        "--large": ("how many of the tiles drawn are above 10", "抽到的牌里有几张大于 10"),
        "--worksheet": ("write a sheet to print, as HTML", "生成可以打印的练习卷（HTML）"),
        "--title": ("the worksheet's title", "练习卷的标题"),
        "players": ("the players' names, or their number (4)", "玩家的名字，或人数（4）"),
        "playing cards": ("up to three cards", "最多三张牌，如 As Kh Jd"),
        "--opponents": (
            "unknown hands (1; needed with --known)",
            "不知道手牌的对手人数（1；用 --known 时必须写明）",
        ),
        "--known": (
            "a further opponent's hand, in quotes; may be repeated",
            "另一个对手的手牌，加引号；可重复",
        ),
        "--dead": ("cards out of play, in quotes", "已经不在牌堆里的牌，加引号"),
        "--at-least": (
            "a category or a hand that every unknown hand reaches; or one for each, if repeated",
            "对手至少有的牌型或手牌；重复则逐人指定",
        ),
        "--samples": ("sample this many deals", "抽样的局数"),
        "rounds": ("how many rounds, such as 1e8", "局数，如 1e8"),
        "--players": ("seats at the table (4)", "人数（4）"),
        "--start": ("the number of the first round (0)", "第一局的编号（0）"),
        "--threads": ("one a core by default", "线程数，默认每核一个"),
        "seats": ("seats at the table, with yours (3)", "人数，包括你（3）"),
        "--chips": ("everyone's chips at the start (200)", "每人开始时的筹码（200）"),
        "--rounds": ("how many puzzles (10)", "题数（10）"),
        "--seconds": ("the time limit for each puzzle", "每题限时多少秒"),
    }
)

say = Words(
    {
        # Results
        "no solution": ("no solution", "无解"),
        "no way": ("no way to make {}", "算不出 {}"),
        "marks": ("{} right, {} wrong", "对 {} 题，错 {} 题"),
        "not read": (", {} not read", "，{} 行数据有误"),
        "wrote": ("wrote {}: open it in a browser to print it", "已生成 {}，用浏览器打开即可打印"),
        "player": ("player {}", "玩家{}"),
        "known needs opponents": (
            "with --known, say how many unknown hands there are too: --opponents 0 if there are none",
            "用 --known 时，还要说明有几家的牌是未知的：没有就写 --opponents 0",
        ),
        "opponents": ("opponents: {} unknown{}, {} known", "对手：{} 家未知{}，{} 家已知"),
        "at least": (" (at least {})", "（至少是 {}）"),
        # Bad arguments
        "see help": ("{} (see {} --help)", "{}（见 {} --help）"),
        "no whole number": (
            "{!r} is no whole number, such as 20 or 1e8",
            "{!r} 不是整数，请写成 20 或 1e8 这样",
        ),
        "no encoding": (
            "{!r} is no encoding, such as utf-8, gb18030 or big5",
            "{!r} 不是编码的名字，可用的有 utf-8、gb18030、big5 等",
        ),
        "no json option": (
            '{!r} is no JSON, such as {{"option": "value"}}',
            '{!r} 不是 JSON，请写成 {{"选项": "值"}} 这样',
        ),
        "cards or file": (
            "give either cards, as in 'cardtable solve 3 3 8 8', or --file",
            "请给出牌（如 cardtable solve 3 3 8 8）或 --file，二者选一",
        ),
        "answer first": (
            """the answer comes first, in quotes: cardtable check "8/(3-8/3)" 3 3 8 8; or give --file""",
            """答案写在最前面，加上引号：cardtable check "8/(3-8/3)" 3 3 8 8；或者用 --file""",
        ),
        "same name": (
            "{!r} is among the players twice: each needs a name of their own",
            "玩家里有两个 {!r}，每个人的名字要不一样",
        ),
        "no file": ("{}: No such file or directory", "找不到 {}"),
        "a folder": ("{}: Is a directory", "{} 是文件夹，不是文件"),
        "no permission": ("{}: Permission denied", "打不开 {}：没有权限，或者它正被别的程序占用"),
        "file error": ("{}: {}", "{} 读写出错：{}"),
        "no memory": ("not enough memory", "内存不够"),
        "in a notebook": (
            "a notebook cannot type to a command under '!'. "
            "Run this in a cell: from cardtable import {0}; {0}.play()",
            "在 Jupyter 里用“!”运行的命令收不到输入。"
            "请在单元格里运行：from cardtable import {0}; {0}.play(lang='zh')",
        ),
        # Files
        "line": ("line {}: {}", "第 {} 行：{}"),
        "item": ("item {}: {}", "第 {} 项：{}"),
        "ragged": ("this row and the list of columns differ in length", "这一行的长度和列名的个数不一致"),
        "no hands": ("no hands in {}", "{} 里没有题目"),
        "no answers": ("no answers in {}", "{} 里没有答案"),
        "no target in cell": ("the target in the column {!r} is missing", "{!r} 这一列缺少目标数"),
        "no hand in cell": (
            "the hand in the column {!r} is missing",
            "{!r} 这一列缺少题目；如果用了合并单元格，请取消合并，每行都填上",
        ),
        "one card in cell": (
            "the column {!r} holds a single card: write the whole hand, and not a question's number",
            "{!r} 这一列只有一个数：请填题目的各张牌，不要填题号",
        ),
        "too many cells": (
            "there are {} cells, but the header names {}: quote a list",
            "这一行有 {} 格，表头却只有 {} 列：含逗号的格子请加引号",
        ),
        "title": ("line {}: skipped as a header: {!r}", "第 {} 行：当作标题跳过：{!r}"),
        "one cell more": (
            "the rows have one cell more than the header, perhaps their number: name it",
            "每行都比表头多一格，可能是序号：请在表头里给它起个名字",
        ),
        "column for each question": (
            "this sheet has a row for each pupil and a column for each question. "
            "Mark one column at a time, with its own cards in place of these: "
            "cardtable check 2 4 4 8 --file FILE --answer-column {}",
            "这张表每行一个学生，每列一道题。请一次批改一列，把 2 4 4 8 换成那道题的牌："
            "cardtable check 2 4 4 8 --file 文件名 --answer-column {}",
        ),
        "workbook": (
            "this is a workbook, an archive or Parquet: save the sheet as CSV or JSON Lines",
            "这是 Excel 工作簿、压缩包或 Parquet 文件：请先另存为 CSV",
        ),
        "bad bytes": (
            "these bytes are not {}: name the file's encoding with --encoding",
            "这些字节不是 {} 编码：请用 --encoding 指定文件的编码",
        ),
        "long line": ("the line has over a million characters", "这一行超过了一百万个字符"),
        "read as": (
            "read as {}: if that garbles the text, name another with --encoding",
            "按 {} 编码读取；如果出现乱码，请用 --encoding 指定编码",
        ),
        "endless line": ("a line has over 100 million characters", "有一行超过了一亿个字符"),
        "count": ("line {}: skipped as the number of hands: {!r}", "第 {} 行：当作题数跳过：{!r}"),
        "no answer": (
            "no answer follows the cards: write it after a colon, or add a header",
            "牌后面没有答案：请把答案写在冒号后面，或者加上表头",
        ),
        "target or result": (
            "{} may be the target or a wrong result: pass --target, or use CSV",
            "{} 可能是目标数，也可能是算错的结果：请加 --target，或改用 CSV",
        ),
        "item number": (
            "this may start with the number of an item: number every line, or none",
            "开头可能是题号：请每行都写题号，或者都不写",
        ),
        "several answers": (
            "this list of {} texts holds several answers, and not the steps of one: give each its own row",
            "这个列表的 {} 段文字是好几个答案，不是一个答案的各步：请每个答案占一行",
        ),
        "several hands": (
            "there are several hands on this line: give each its own, or use JSON",
            "这一行有好几手牌：请每手牌占一行，或改用 JSON",
        ),
        "long document": (
            "one JSON document may have up to 100 million characters: save it as JSON Lines",
            "一个 JSON 文档最多一亿个字符：请改存为 JSON Lines",
        ),
        "no json": ("this is no JSON: {}", "这不是有效的 JSON：{}"),
        "total": ("line {}: skipped as a total: {!r}", "第 {} 行：当作合计跳过：{!r}"),
        "long quote": (
            "line {}: a quote is open for ten million characters",
            "第 {} 行：引号过了一千万个字符还没有闭合",
        ),
        "open quote": (
            "a quote is never closed, and takes in {} more lines",
            "引号没有闭合，把后面的 {} 行也包了进去",
        ),
        "thousands": (
            "beside semicolons, {} may be thousands or a decimal",
            "在分号分隔的文件里，{} 的点可能是千位分隔符，也可能是小数点",
        ),
        "semicolon": ("; ", "；"),
        "or": (" or ", " 或 "),
        "cards from": ("cards from {}", "牌取自 {}"),
        "targets from": ("targets from {}", "目标数取自 {}"),
        "answers from": ("answers from {}", "答案取自 {}"),
        "not used": ("not used: {}", "没有用到 {}"),
        "no such column": ("there is no column {!r} among {}", "没有 {!r} 这一列，现有的列是 {}"),
        "bad columns": (
            "--columns must name each column once, from left to right, unlike {!r}",
            "--columns 要从左到右写，每列只写一次，不能是 {!r}",
        ),
        "no card in cell": (
            "the card in the column {!r} is missing; for shorter hands, pass --ragged",
            "{!r} 这一列缺少牌；如果这手牌本来就少几张，请加 --ragged",
        ),
        "maybe count": (
            "line {}: {} may count the hands: delete it, or write it as the other hands are written",
            "第 {} 行：{} 可能是题数：请删掉它；如果是一手牌，请和其他行写成一样",
        ),
        "maybe no cards": (
            "without a header, a column may number the rows or hold the target: "
            "pass --columns {0}-{1}, or if all are cards, --columns 1-{2}",
            "没有表头，有的列可能是序号或目标数："
            "是的话请加 --columns {0}-{1}；如果都是牌，请加 --columns 1-{2}",
        ),
        "unknown encoding": (
            "the file's encoding is unclear: name it with --encoding, such as cp1252, utf-16-le or big5",
            "看不出文件的编码：请用 --encoding 指定，如 gb18030、big5、utf-16-le 或 cp1252",
        ),
        "late column": (
            "this row fills {!r}, which the first rows lack, and that would change what the columns mean: "
            "fill it in all rows, or say what counts with --columns, --target or --answer-column",
            "这一行有 {!r}，前面几行却没有，各列的含义会因此不同："
            "请在每一行都填上，或用 --columns、--target、--answer-column 指明以哪个为准",
        ),
        "late key": (
            "{!r} comes too late for the header of the CSV: to keep it, write --json",
            "{!r} 出现得太晚，CSV 的表头里没有它：要保留，请改用 --json",
        ),
        "many keys": ("the records have over {} different keys", "记录里不同的键超过了 {} 个"),
        "no cards": (
            "no column seems to hold cards: choose with --columns, from {}",
            "看不出牌在哪一列：请用 --columns 从 {} 中指定",
        ),
        "no answers column": (
            "no column seems to hold answers: choose with --answer-column, from {}",
            "看不出答案在哪一列：请用 --answer-column 从 {} 中指定",
        ),
        "unreadable": (", {} unreadable", "，{} 题答案无法识别"),
        "empty": (", {} empty", "，{} 题未作答"),
        "which column": (
            "the {} could be in {}: choose with {}, by name or number",
            "{}可能在 {}：请用 {} 指定列名或列号",
        ),
        "no cards for answers": (
            "no column seems to hold cards, and a question's number will not do. If every row has the same, "
            "end the command with them; or choose with --columns, from {}",
            "看不出牌在哪一列（要填各张牌，不是题号）。如果各行是同一道题，"
            "请把牌写在命令的最后（如 2 4 4 8）；也可以用 --columns 从 {} 中指定",
        ),
        "cards": ("cards", "牌"),
        "targets": ("targets", "目标数"),
        "answers": ("answers", "答案"),
        "maybe targets": (
            "{0!r} may hold targets: pass --target-column {0!r}, or --target 24",
            "{0!r} 可能是目标数：是的话请加 --target-column {0}，否则加 --target 24",
        ),
    }
)

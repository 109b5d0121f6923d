"""Puzzles as HTML: one in a notebook, or a sheet of them to print."""

import re
from collections.abc import Sequence
from html import escape
from itertools import compress

from .._core.game24 import Expression, Puzzle, Rules
from .._language import is_chinese
from .words import say

# Every CSS rule is scoped to .cardtable-sheet, so that it does not restyle a notebook. Puzzles are in table
# rows, the only layout that no browser splits across pages.
STYLE = """
.cardtable-sheet { box-sizing: border-box; max-width: 186mm; margin: 0 auto; color: #000; background: #fff;
  font: 11pt/1.45 "Helvetica Neue", Arial, "PingFang SC", "Microsoft YaHei", "Noto Sans CJK SC", sans-serif; }
.cardtable-sheet h1, .cardtable-sheet h2 { margin: 0 0 4mm; color: #000; font-size: 19pt; line-height: 1.2;
  text-align: center; overflow-wrap: anywhere; }
.cardtable-sheet .who { display: flex; gap: 3mm; margin: 6mm 0 3mm; }
.cardtable-sheet .who i { flex: 1; border-bottom: 0.3mm solid #000; }
.cardtable-sheet p { margin: 0 0 3mm; text-wrap: pretty; }
.cardtable-sheet table { width: 100%; border-collapse: collapse; table-layout: fixed; font-size: 11pt;
  color: #000; }
.cardtable-sheet table tr { break-inside: avoid; background: none !important; }
.cardtable-sheet table td { padding: 2mm 3mm; vertical-align: top; text-align: left; }
.cardtable-sheet .puzzles td:not(:empty) { border: 0.3mm solid #000; }
.cardtable-sheet .task { display: flex; flex-wrap: wrap; align-items: center; gap: 1.2mm; }
.cardtable-sheet .number { min-width: 6mm; }
.cardtable-sheet .card { box-sizing: border-box; min-width: 8mm; padding: 1.2mm 1mm; font-size: 13pt;
  border: 0.35mm solid #000; border-radius: 1.2mm; font-weight: bold; text-align: center; }
.cardtable-sheet .target { margin-left: auto; white-space: nowrap; }
.cardtable-sheet .target b { font-size: 13pt; }
.cardtable-sheet .line { height: 8.5mm; border-bottom: 0.2mm dotted #000; }
.cardtable-sheet .answers { break-before: page; }
.cardtable-sheet .answers h2 { font-size: 15pt; }
.cardtable-sheet .answers ol { columns: 2; margin: 0; padding: 0; font-size: 10pt; }
.cardtable-sheet .answers li { padding-left: 9mm; text-indent: -9mm; break-inside: avoid;
  overflow-wrap: anywhere; line-height: 4.6mm; }
.cardtable-sheet .answers li b { display: inline-block; width: 9mm; text-indent: 0; }
@media screen { .cardtable-sheet { padding: 6mm; } .cardtable-sheet .answers { margin-top: 14mm; } }
"""


def puzzle_html(puzzle: Puzzle) -> str:
    """The cards and the target in the notebook's own colours, and never the solution."""
    tile = (
        "display:inline-block;min-width:1.4em;padding:0.45em 0.3em;border:2px solid;"
        "border-radius:0.3em;font-weight:bold;text-align:center"
    )
    cards = " ".join(f'<span style="{tile}">{card}</span>' for card in puzzle.cards)
    return f'<div style="font-size:1.5em;margin:0.2em 0">{cards} → <b>{puzzle.target}</b></div>'


def usual_title(puzzles: Sequence[Puzzle]) -> str:
    targets = {puzzle.target for puzzle in puzzles}
    return say("title", *targets) if len(targets) == 1 else say("any title")


def rules_in_words(rules: Rules, puzzles: Sequence[Puzzle], has_unsolvable: bool) -> str:
    targets = {puzzle.target for puzzle in puzzles}
    allowed = [*(sign in rules.operators for sign in "+-*/"), rules.powers, rules.factorials, rules.roots]
    signs = say("comma").join(compress(say("signs").split("|"), allowed))
    bans = say("or").join(say(kind) for kind in ("fractions", "negatives") if not getattr(rules, kind))
    sentence = say(
        "rules",
        target=str(puzzles[0].target) if len(targets) == 1 else say("any target"),
        signs=re.sub(", (?=[−×÷])", " ", signs),
        use=say("use all" if rules.use_all else "use some"),
        limit=say("limit", bans) if bans else "",
    )
    remarks = {"joined": rules.joined, "ordered": rules.ordered, "unsolvable": has_unsolvable}
    return sentence + "".join(say(name) for name, applies in remarks.items() if applies)


def nested_as_at_school(formula: str) -> str:
    """Chinese schools write round brackets innermost, square ones around those, and braces around both."""
    marks, opened = list(formula), []
    for place, mark in enumerate(formula):
        if mark == "(":
            opened.append((place, 0))
        elif mark == ")":
            start, level = opened.pop()
            marks[start], marks[place] = ("()", "[]", "{}")[min(level, 2)]
            if opened:
                opened[-1] = opened[-1][0], max(opened[-1][1], level + 1)
    return "".join(marks)


def sheet_html(
    puzzles: Sequence[Puzzle], answers: Sequence[Expression | None], title: str, rules: Rules
) -> str:
    are_mixed = len({puzzle.target for puzzle in puzzles}) > 1

    def cell(number: int, puzzle: Puzzle) -> str:
        # The spaces keep the numbers apart where a notebook drops the style sheet.
        cards = "".join(f' <span class="card">{card}</span>' for card in puzzle.cards)
        target = f' <span class="target">{say("make")} <b>{puzzle.target}</b></span>' if are_mixed else ""
        # A line for each step.
        room = '<div class="line"></div>' * max(len(puzzle.cards) - 1, 2)
        return f'<td><div class="task"><b class="number">{number}.</b>{cards}{target}</div>{room}</td>'

    def answer(number: int, puzzle: Puzzle, way: Expression | None) -> str:
        text = f"{way.pretty()} = {puzzle.target}".replace("-", "−") if way else say("none")
        return f"<li><b>{number}. </b>{nested_as_at_school(text) if is_chinese() else text}</li>"

    cells = [cell(number, puzzle) for number, puzzle in enumerate(puzzles, 1)]
    rows = "".join(
        f"<tr>{left}{right}</tr>\n"
        for left, right in zip(cells[::2], [*cells[1::2], "<td></td>"], strict=False)
    )
    key = "\n".join(map(answer, range(1, len(puzzles) + 1), puzzles, answers))
    blanks = " ".join(f"{word} <i></i>" for word in say("blanks").split())
    # The last two classes keep MathJax from reading dollar signs in a title.
    return (
        f'<style>{STYLE}</style>\n<div class="cardtable-sheet tex2jax_ignore mathjax_ignore">\n'
        f"<h1>{escape(title)}</h1>\n"
        f'<div class="who">{blanks}</div>\n'
        f"<p>{rules_in_words(rules, puzzles, None in answers)}</p>\n"
        f'<table class="puzzles">\n{rows}</table>\n'
        f'<div class="answers"><h2>{say("answers")}</h2>\n'
        f'<ol style="list-style:none">\n{key}\n</ol></div>\n</div>'
    )


def page_html(sheet: str, title: str, lang: str) -> str:
    return (
        f'<!DOCTYPE html>\n<html lang="{"zh-CN" if lang == "zh" else lang}">\n<head>\n'
        '<meta charset="utf-8">\n<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{escape(title)}</title>\n<style>@page {{ margin: 13mm; }} body {{ margin: 0; }}</style>\n"
        f"</head>\n<body>\n{sheet}\n</body>\n</html>\n"
    )

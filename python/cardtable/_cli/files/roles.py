"""What each column of a file is for: cards, targets or answers. In a doubt, an option must say."""

import re
from argparse import Namespace
from collections.abc import Iterable
from typing import Any

from ..._columns import ANSWER, HAND, KEY, MAYBE_TARGET, TARGET, card_columns, is_empty, plain
from ..._core.game24 import _count_cards
from ..words import say
from .header import FORMULA, NUMBER

FOR_MARKING = re.compile("pupil|student|[学學]生|model(?!.*(input|prompt))")
TEACHERS_KEY = re.compile("correct|reference|key|[标標][准準]|[参參]考|正[确確]")
# Formulas in a question, a key or our own earlier results are nobody's answers.
NO_ANSWERS = re.compile(
    f"{HAND.pattern}|prompt|instruction|{TEACHERS_KEY.pattern}|^(input_|(task|expression|message|steps|error)$)"
)
OPERATION = re.compile(r"[\d)）] ?([+*×÷x＋＊加减乘除]以?|\\(times|cdot|div)) ?[\d(（]|\d[-/]\(|\\d?frac")
THOUSANDS = re.compile(r"\W*[1-9]\d{0,2}\.\d{3}\W*")
ABOUT_AN_ANSWER = r"[ _.](time|seconds|ms|tokens?|len|length|id|count|score)$|[时時][间間]|用[时時]|得分"


def reads_two_ways(cells: Iterable[str]) -> ValueError | None:
    """Where a spreadsheet separates cells by semicolons, it may separate thousands by points."""
    found = next((cell for cell in cells if "." in cell and THOUSANDS.fullmatch(cell)), "").strip()
    return ValueError(say("thousands", found)) if found else None


class Roles:
    """The places of the `cards`, the `target` and the `answer`, going by the options and the first rows."""

    def __init__(
        self, names: list[str], rows: list[list[Any]], options: Namespace, wants_answers: bool
    ) -> None:
        self.names, self.rows, self.texts = names, rows, dict(enumerate(map(plain, names)))
        self.cards: list[int] = []
        self.target = self._place(options.target_column) if options.target_column else None
        self.answer = self._place(options.answer_column) if options.answer_column else None
        if wants_answers and self.answer is None:
            self.answer = self._find_answer()
        if not options.cards:
            self.cards = self._places(options.columns) if options.columns else self._find_cards()
        if self.target is None and not options.target:
            self.target = self._find_target()

    def cells(self, place: int) -> list[str]:
        return [str(row[place]).strip() for row in self.rows if place < len(row) and not is_empty(row[place])]

    def others(self) -> dict[int, str]:
        """The columns that are not used, less those with neither a name nor cells."""
        free = [at for at in self.texts if at not in (*self.cards, self.target, self.answer)]
        return {at: self.names[at] for at in free if self.names[at] or self.cells(at)}

    def note(self) -> str:
        uses = "cards from", "targets from", "answers from", "not used"
        places: list[Any] = [self.cards, [self.target], [self.answer], self.others()]
        names = [", ".join(repr(self.names[at]) for at in each if at is not None) for each in places]
        return say("semicolon").join(
            say(use, quoted) for use, quoted in zip(uses, names, strict=True) if quoted
        )

    def unmarked(self) -> list[str]:
        """The names of unused columns whose formulas may be the answers."""
        places = [at for at in self.others() if self._may_hold_answers(at)]
        return [self.names[at] for at in places if not re.fullmatch("solutions?|解法", self.texts[at])]

    def _has_formulas(self, place: int) -> bool:
        # The zone of a time such as 10:00:00+08 is no sum.
        return any(OPERATION.search(cell) and not re.search(r"\d:\d\d", cell) for cell in self.cells(place))

    def _may_hold_answers(self, place: int) -> bool:
        text = self.texts[place]
        return bool(FOR_MARKING.search(text) or not NO_ANSWERS.search(text)) and self._has_formulas(place)

    def _place(self, given: str) -> int:
        """The column with this name, or else with this number, counted from 1."""
        for known in self.names, [*self.texts.values()], [str(place + 1) for place in self.texts]:
            for wanted in given.strip(), plain(given):
                if wanted in known:
                    return known.index(wanted)
        raise ValueError(say("no such column", given.strip(), self.names[:20]))

    def _places(self, given: str) -> list[int]:
        places: list[int] = []
        for part in [given] if given in self.names else re.split("[,，]", given):
            ends = [part] if part.strip() in self.names else re.split(r"-|\.\.", part, maxsplit=1)
            places += range(self._place(ends[0]), self._place(ends[-1]) + 1)
        if not places or len({*places}) < len(places):
            raise ValueError(say("bad columns", given))
        return places

    def _only(self, choices: list[list[int]], what: str, option: str) -> list[int]:
        if len(choices) > 1:
            where = say("or").join(", ".join(repr(self.names[place]) for place in each) for each in choices)
            raise ValueError(say("which column", say(what), where, option))
        if not any(choices):
            raise ValueError(say("no column", say(what), option, self.names[:20]))
        return choices[0]

    def _find_cards(self) -> list[int]:
        # Without a header the columns are numbered, and those numbers are no series. "x" is on no list.
        is_unnamed = self.names == [str(place + 1) for place in self.texts]
        names = ["x"] * len(self.names) if is_unnamed else self.names
        # The columns that are taken get a name that is never one of cards.
        names = ["id" if place in (self.target, self.answer) else name for place, name in enumerate(names)]
        counts = [[*map(_count_cards, row)] for row in self.rows]
        choices = card_columns(names, self.rows, counts)
        if self.answer is not None and not any(choices):
            raise ValueError(say("no cards for answers", self.names[:20]))
        places = self._only(choices, "cards", "--columns")
        sizes = {row[places[0]] for row in counts if len(row) == len(names)}
        if len(places) == 1 < len(names) and sizes == {1}:
            raise ValueError(say("single numbers", self.names[places[0]]))
        return places

    def _find_target(self) -> int | None:
        free = {place: text for place, text in self.texts.items() if place not in (self.answer, *self.cards)}
        if named := [[place] for place, text in free.items() if TARGET.search(text)]:
            exact = [each for each in named if free[each[0]] == "target"]
            return self._only(exact or named, "targets", "--target-column")[0]
        for place, text in free.items():
            cells, name = {*self.cells(place)}, self.names[place]
            is_numeric = all(re.fullmatch(r"-?[\d.]+", cell) for cell in cells) and cells - {"24", "24.0"}
            if is_numeric and (MAYBE_TARGET.search(text) or (name.isdecimal() and place > 0)):
                raise ValueError(say("maybe targets", name))
        return None

    def _find_answer(self) -> int:
        # A teacher's key may stand beside the pupils' answers.
        keys = [place for place, text in self.texts.items() if KEY.search(text)]
        named = {at: text for at, text in self.texts.items() if ANSWER.search(text) and at not in keys}
        # Our own output has the parsed formula and earlier answers beside the answer.
        other = f"{ABOUT_AN_ANSWER}{'|^input_|^expression$' * ('answer' in named.values())}"
        answers = [place for place, text in named.items() if not re.search(other, text)]
        counts = [at for at in answers if "attempt" in named[at] and "".join(self.cells(at)).isdecimal()]
        answers = [place for place in answers if place not in counts] or keys
        numbered = [place for place, text in self.texts.items() if text.isdecimal()]
        answers = answers or [place for place in numbered if any(map(FORMULA.search, self.cells(place)))]
        if len(answers) == 1:
            answers += self._rivals(answers[0])
        return self._only([[place] for place in answers], "answers", "--answer-column")[0]

    def _rivals(self, chosen: int) -> list[int]:
        """The columns of formulas that are as likely to be the answers. To mark a key would pass all."""
        text, rivals = self.texts[chosen], [at for at in self.texts if self._may_hold_answers(at)]
        # Under 列式,答案 a pupil writes the formula and then its value.
        holds_values = any(map(NUMBER.fullmatch, self.cells(chosen))) and not self._has_formulas(chosen)
        if not (holds_values or TEACHERS_KEY.search(text)):
            rivals = [
                at for at in rivals if FOR_MARKING.search(self.texts[at]) and not FOR_MARKING.search(text)
            ]
        return [at for at in rivals if at != chosen]

"""What each column of a file is for: cards, targets or answers. In a doubt, an option must say."""

import re
from argparse import Namespace
from collections.abc import Iterable
from typing import Any, NamedTuple

from ..._column_names import ANSWER, KEY, MAYBE_TARGET, TARGET, WORDS, any_of, plain
from ..._columns import CardsInDoubt, Column, card_columns, columns_of, is_24, is_empty, is_number
from ..._core.game24 import _count_cards
from ..words import say
from .answers import calculates

# The names that say whose formulas a column holds.
A_KEY = any_of("correct reference key 标准 標準 参考 參考 正确 正確")
A_QUESTION = any_of(f"{WORDS['hand']} prompt instruction task")
OUR_OWN = re.compile("input_.*|solutions?|expression|steps|message|chinese|error")
A_PUPILS = re.compile("pupil|student|[学學]生|model(?!.*(input|prompt))")
# The columns that `check` and `solve` write.
RESULTS = re.compile("cards,target,(answer,ok,(value,)?reason,message[a-z,]*|solutions?(,steps)?(,error)?)")


class Roles(NamedTuple):
    """The places of the columns."""

    cards: list[int]
    target: int | None
    answer: int | None


class Sample:
    """The names of a file's columns, and its first rows."""

    def __init__(self, names: list[str], rows: list[list[Any]], has_header: bool) -> None:
        self.names, self.has_header = names, has_header
        self.rows = [row + [None] * (len(names) - len(row)) for row in rows]
        counts = [[count_cards(cell) for cell in row] for row in self.rows]
        self.columns = columns_of(names if has_header else [""] * len(names), self.rows, counts)

    def roles(self, options: Namespace, wants_answers: bool) -> Roles:
        cards = self._places(options.columns) if options.columns else None
        target = self._place(options.target_column) if options.target_column else None
        answer = self._place(options.answer_column) if options.answer_column else None
        # Our own results stand after the columns that came with them, whatever those hold.
        if (start := self._start_of_results()) is not None:
            cards = cards or [start]
            if target is None and not options.target:
                target = start + 1
            if answer is None and wants_answers and self.names[start + 2] == "answer":
                answer = start + 2
        if options.cards:
            cards = []
        elif cards is None:
            cards = self._cards(self._free(target, answer), wants_answers)
        if wants_answers and answer is None:
            free = self._free(target, *cards)
            answer = self._answer(free, self.with_formulas(free, cards, options))
        if target is None and not options.target:
            target = self._target(self._free(answer, *cards), min(cards, default=0))
        return Roles(cards, target, answer)

    def _cards(self, free: list[Column], wants_answers: bool) -> list[int]:
        try:
            return card_columns(free)
        except CardsInDoubt as doubt:
            if doubt.choices:
                raise self._which("cards", "--columns", doubt.choices) from None
            key = "no cards for answers" if wants_answers else "no cards"
            raise ValueError(say(key, self.names[:20])) from None

    def with_formulas(self, columns: list[Column], cards: list[int], options: Namespace) -> list[Column]:
        hands = [hand_in(row, cards) if cards else " ".join(options.cards) for row in self.rows]
        return [column for column in columns if any(map(calculates, self.cells(column), hands))]

    def _answer(self, free: list[Column], with_formulas: list[Column]) -> int:
        # A key is marked only where nothing else is named for answers.
        keys = [column for column in free if KEY.search(column.name)]
        keys = [column for column in keys if not column.has_numbers or column in with_formulas]
        named = [column for column in free if ANSWER.search(column.name) and not KEY.search(column.name)]
        # "response_time" and "attempts" hold numbers about an answer.
        named = [column for column in named if not column.has_numbers or MAYBE_TARGET.search(column.name)]
        named = [column for column in named if not _is_exempt(column)] or named
        # Beside a pupil's column, the key is not what there is to mark.
        pupils = [column for column in free if keys and A_PUPILS.search(column.name)]
        choices = (named or keys + pupils) if self.has_header else with_formulas
        if not choices:
            raise ValueError(say("no answers column", self.names[:20]))
        chosen = choices[0]
        # Under 列式,答案 a pupil writes the formula, and then its value.
        rivals = [column for column in with_formulas if chosen.has_numbers or not _is_exempt(column)]
        places = list(dict.fromkeys(column.place for column in choices + rivals))
        if len(places) > 1:
            raise self._which("answers", "--answer-column", [[place] for place in places])
        return chosen.place

    def _target(self, free: list[Column], first_card: int) -> int | None:
        named = [column for column in free if TARGET.search(column.name)]
        named = [column for column in named if column.name == "target"] or named
        if len(named) > 1:
            raise self._which("targets", "--target-column", [[column.place] for column in named])
        if named:
            return named[0].place
        for column in free:
            is_suspect = MAYBE_TARGET.search(column.name) if column.name else column.place > first_card
            if is_suspect and column.has_numbers and any(map(is_another_target, self.cells(column))):
                raise ValueError(say("maybe targets", self.names[column.place] or str(column.place + 1)))
        return None

    def undecided(self, roles: Roles) -> list[int]:
        """The unused columns in which a later cell could change the roles."""
        return [
            column.place
            for column in self._free(roles.target, roles.answer, *roles.cards)
            if not column.kinds
            or (column.has_numbers and (MAYBE_TARGET.search(column.name) or not column.name))
        ]

    def possible_rivals(self, roles: Roles, options: Namespace) -> list[int]:
        """The unused columns in which a later formula would put the answers in doubt."""
        if roles.answer is None or options.answer_column:
            return []
        free = self._free(roles.target, roles.answer, *roles.cards)
        return [column.place for column in free if not _is_exempt(column)]

    def cells(self, column: Column) -> list[Any]:
        return [row[column.place] for row in self.rows]

    def _free(self, *taken: int | None) -> list[Column]:
        places = set(taken)
        return [column for column in self.columns if column.place not in places]

    def _start_of_results(self) -> int | None:
        if "cards" not in self.names:
            return None
        start = self.names.index("cards")
        return start if RESULTS.fullmatch(",".join(self.names[start:])) else None

    def _which(self, what: str, option: str, choices: list[list[int]]) -> ValueError:
        where = [", ".join(map(self._label, places[:20])) for places in choices[:8]]
        return ValueError(say("which column", say(what), say("or").join(where), option))

    def _label(self, place: int) -> str:
        name = self.names[place]
        return repr(name) if self.names.count(name) == 1 else f"{name!r} ({place + 1})"

    def _place(self, given: str) -> int:
        """The column with this name, or else with this number, counted from 1."""
        numbers = [str(column.place + 1) for column in self.columns]
        for known in self.names, [column.name for column in self.columns], numbers:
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


def _is_exempt(column: Column) -> bool:
    """Formulas in a key, in a question or in our own results are nobody's answers."""
    name = column.name
    is_question = A_QUESTION.search(name) and not ANSWER.search(name)
    return bool(A_KEY.search(name) or is_question or OUR_OWN.fullmatch(name)) and not A_PUPILS.search(name)


def count_cards(cell: Any) -> int:
    """JSON may hold the hand 3388 as a number."""
    return _count_cards(str(cell) if type(cell) is int else cell)


def is_another_target(cell: Any) -> bool:
    return not is_empty(cell) and (is_number(cell) or count_cards(cell) == 1) and not is_24(cell)


def hand_in(cells: list[Any], places: Iterable[int]) -> Any:
    first, *others = [cells[place] for place in places]
    if others:
        return first, *others
    return str(first) if type(first) is int else first

"""What each column of a file is for: cards, targets or answers. In a doubt, an option must say."""

import re
from typing import Any

from ... import _columns as columns

ABOUT_AN_ANSWER = re.compile(
    r"[ _.](time|seconds|ms|tokens?|len|length|id|count|score)$|时间|時間|用时|用時|得分"
)


def place_of(given: str, names: list[str], option: str) -> int:
    """The column with this name, or else with this number, counted from 1."""
    for known in names, [*map(columns.plain, names)]:
        for wanted in given.strip(), columns.plain(given):
            if wanted in known:
                return known.index(wanted)
    if given.strip().isdecimal() and 1 <= int(given) <= len(names):
        return int(given) - 1
    raise ValueError(f"{option}: there is no column {given.strip()!r} among {names[:20]}")


def card_columns(
    names: list[str], sample: list[list[Any]], given: str | None, taken: set[int | None]
) -> list[int]:
    if given:
        places: list[int] = []
        for part in [given] if given in names else re.split("[,，]", given):
            ends = [part] if part.strip() in names else re.split(r"-|\.\.", part, maxsplit=1)
            places += range(place_of(ends[0], names, "--columns"), place_of(ends[-1], names, "--columns") + 1)
        if not places or len({*places}) < len(places):
            raise ValueError(f"--columns must name each column once, from left to right, unlike {given!r}")
        return places
    # Without a header the columns are numbered, and those numbers are no series.
    is_unnamed = names == [str(place + 1) for place in range(len(names))]
    shown = [
        "id" if place in taken else "x" * (place + 1) if is_unnamed else name
        for place, name in enumerate(names)
    ]
    try:
        places = columns.card_columns(shown, sample)
    except columns.UnclearColumnsError as error:
        raise ValueError(
            f"{'several columns hold hands' if is_unnamed else error}: choose with --columns"
        ) from None
    if not places:
        raise ValueError(f"no column seems to hold cards: name them with --columns, from {names[:20]}")
    counts = [columns.count_cards(row[places[0]]) for row in sample if len(row) == len(names)]
    if len(places) == 1 < len(names) and max(counts, default=0) == 1:
        raise ValueError(
            f"the column {names[places[0]]!r} holds single numbers, and may hold no cards: "
            "give the cards on the command line, or name their columns with --columns"
        )
    return places


def target_column(names: list[str], sample: list[list[Any]], taken: set[int | None]) -> int | None:
    free = [place for place in range(len(names)) if place not in taken]
    if named := [place for place in free if columns.TARGET.search(columns.plain(names[place]))]:
        return _only(
            [place for place in named if columns.plain(names[place]) == "target"] or named,
            names,
            "targets",
            "--target-column",
        )
    for place in free:
        cells = [
            str(row[place]).strip() for row in sample if place < len(row) and not columns.is_empty(row[place])
        ]
        is_doubtful = columns.MAYBE_TARGET.search(columns.plain(names[place])) or (
            names[place].isdecimal() and place > 0
        )
        if (
            is_doubtful
            and all(re.fullmatch(r"-?[\d.]+", cell) for cell in cells)
            and {*cells} - {"24", "24.0"}
        ):
            raise ValueError(
                f"the column {names[place]!r} may hold targets: "
                f"pass --target-column {names[place]!r}, or --target 24"
            )
    return None


def answer_column(names: list[str], sample: list[list[Any]], given: str | None) -> int:
    if given:
        return place_of(given, names, "--answer-column")
    texts = [*map(columns.plain, names)]
    keys = [place for place, text in enumerate(texts) if columns.SOLUTION.search(text)]
    answers = [
        place
        for place, text in enumerate(texts)
        if columns.ANSWER.search(text) and place not in keys and not ABOUT_AN_ANSWER.search(text)
    ]
    formulas = [
        place
        for place, text in enumerate(texts)
        if text.isdecimal()
        and any(re.search(r"\d\W*[+*×÷=]", str(row[place])) for row in sample if place < len(row))
    ]
    if "answer" in texts:
        # Our own output has the parsed formula and earlier answers beside it.
        answers = [place for place in answers if not re.match("input_|expression$", texts[place])]
    # A teacher's key may stand beside the pupils' answers.
    if choices := answers or keys or formulas:
        return _only(choices, names, "answers", "--answer-column")
    raise ValueError(f"no column seems to hold answers: name it with --answer-column, from {names[:20]}")


def _only(places: list[int], names: list[str], what: str, option: str) -> int:
    if len(places) > 1:
        choices = " or ".join(repr(names[place]) for place in places)
        raise ValueError(f"the {what} could be in {choices}: choose with {option}, by name or number")
    return places[0]

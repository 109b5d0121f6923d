"""The checker and the puzzle maker against `eval` and reasoning-gym."""

from functools import partial
from typing import Any

import reasoning_gym

from cardtable import game24
from timing import Work, each, heading, race

COUNTDOWN = {"size": 6, "high": 100, "target": range(100, 1000)}


def run(_script: Any) -> None:
    heading("The checker and the puzzle maker")
    puzzle24 = reasoning_gym.create_dataset("puzzle24", size=100, seed=1)
    entries = [puzzle24[index] for index in range(100)] * 100
    hands, right = [entry["metadata"]["numbers"] for entry in entries], [entry["answer"] for entry in entries]
    wrong = [answer + "+1" for answer in right]
    assert all(game24.check_many(right, hands)) and not any(game24.check_many(wrong, hands))
    race("`check`, right answers", each(game24.check, right, hands), "`eval`", each(eval, right), repeats=9)
    race("`check`, wrong answers", each(game24.check, wrong, hands), "`eval`", each(eval, wrong), repeats=9)
    theirs = each(puzzle24.score_answer, right[:1000], entries[:1000])
    race(
        "`check`, right answers",
        each(game24.check, right, hands),
        "reasoning-gym's `score_answer`",
        theirs,
        repeats=3,
    )

    steps = [", ".join(map(str, game24.solve(hand).steps)) for hand in hands]
    assert all(game24.check_many(steps, hands))
    plain = each(game24.check, right, hands)
    race("`check`, three steps", each(game24.check, steps, hands), "one formula", plain, repeats=9)
    tries = "Let me try 8*3 = 24, but that leaves two cards.\n" * 40
    forms = {
        "a tagged answer": "<think>" + tries + "</think>\n<answer>{}</answer>",
        "prose": tries + "So {} = 24.",
    }
    for kind, form in forms.items():
        replies = [form.format(answer) for answer in right[:2000]]
        assert all(map(game24.grade, replies, hands))
        both = each(lambda reply, hand: game24.check(game24.extract(reply), hand), replies, hands[:2000])
        race(
            f"`grade`, 2 kB with {kind}",
            each(game24.grade, replies, hands[:2000]),
            "`check(extract(...))`",
            both,
        )
    piece = "Let me try 8*3 = 24, but no.\n"
    large, small = (each(game24.grade, [piece * (size // len(piece))], ["3388"]) for size in (10**7, 10**6))
    race("`grade`, 10 MB of prose", large, "1 MB", small, repeats=2)

    # reasoning-gym's Countdown deals four to six numbers of 1..100, and targets of 100..999.
    def countdown(threads: int) -> None:
        for size, count in (4, 333), (5, 333), (6, 334):
            game24.generate(count, **{**COUNTDOWN, "size": size}, seed=1, threads=threads)

    for name, threads in ("puzzle24", 1), ("countdown", 1), ("countdown", 2):
        ours = (
            partial(countdown, threads) if name == "countdown" else partial(game24.generate, 1000, threads=1)
        )
        dataset = reasoning_gym.create_dataset(name, size=100, seed=2)
        race(
            f"`generate`, 1,000 of {name}" + ", two threads" * (threads == 2),
            Work(ours, 1000),
            f"reasoning-gym's {name}",
            each(dataset.__getitem__, range(50)),
            repeats=2,
        )

    graded, ungraded = (
        Work(
            lambda band=band: game24.generate(10**5, high=100, target=range(1, 101), difficulty=band, seed=1),
            10**5,
        )
        for band in ("hard", None)
    )
    race("`generate`, 100,000 hard puzzles up to 100", graded, "ungraded ones", ungraded, repeats=2)
    hard, any_kind = (
        Work(partial(game24.generate, 1, size=6, high=1000, difficulty=band, seed=1))
        for band in ("hard", None)
    )
    race("`generate`, one hard puzzle of six up to 1,000", hard, "an ungraded one", any_kind, repeats=1)

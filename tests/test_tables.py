"""`describe_many`, `grade_many` and `to_row`."""

import json
import math
import random
from fractions import Fraction

import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import cardtable
from cardtable import game24, zhajinhua
from cardtable.zhajinhua import Hand, deal_many
from support import DATA, read_lines


def through_parquet(columns, folder):
    """The rows as polars reads them back, once pandas and Arrow are seen to agree."""
    pd.DataFrame(columns).to_parquet(folder / "pandas.parquet")
    pl.DataFrame(columns).write_parquet(folder / "polars.parquet")
    frame = pl.read_parquet(folder / "polars.parquet")
    assert pd.read_parquet(folder / "pandas.parquet").shape == frame.shape
    if isinstance(columns, dict):
        assert pa.table(columns).shape == frame.shape
    return frame.rows()


@pytest.mark.parametrize("rules", ["standard", "ak47", zhajinhua.Rules(special_235="trips")])
def test_rounds_are_described_as_hand_by_hand(rules, tmp_path):
    rounds, expected = deal_many(2000, 3, rules=rules, seed=1), []
    for number, table in enumerate(rounds.tolist()):
        shown = zhajinhua.showdown(table, rules=rules)
        for seat, hand in enumerate(shown.hands):
            cells = str(hand), hand.category.name.lower(), cardtable.evaluate(hand)
            expected.append((number, seat, *cells, seat in shown.winners))
    columns = zhajinhua.describe_many(rounds, rules=rules)
    assert list(columns) == ["round", "seat", "hand", "category", "weight", "wins"]
    assert through_parquet(columns, tmp_path) == expected
    assert zhajinhua.describe_many(rounds.reshape(-1, 3), rules=rules)["hand"] == columns["hand"]


def test_hands_bring_their_rules_and_a_joker_has_no_weight(tmp_path):
    house = zhajinhua.Rules(jokers=2)
    columns = zhajinhua.describe_many([Hand("joker As Ad", rules=house), "joker 2c 7d"], lang="zh")
    assert (columns["hand"], columns["category"]) == (["小王 ♠A ♦A", "小王 ♣2 ♦7"], ["豹子", "对子"])
    assert all(math.isnan(row[2]) for row in through_parquet(columns, tmp_path))
    assert zhajinhua.describe_many([["joker As Ad", "joker 2c 7d"]], rules=house)["hand"][1] == "大王 ♣2 ♦7"


def test_no_hands_one_hand_and_bad_hands(tmp_path):
    for columns in (
        zhajinhua.describe_many([]),
        zhajinhua.describe_many(deal_many(0)),
        game24.describe_many([]),
    ):
        assert through_parquet(columns, tmp_path) == []
    assert zhajinhua.describe_many("As Ks Qs")["category"] == ["straight_flush"]
    with pytest.raises(ValueError, match="row 1: .*twice"):
        zhajinhua.describe_many([["As Ks Qs", "2c 3c 4c"], ["As Ks Qs", "As 3c 4c"]])
    with pytest.raises(ValueError, match=r"not \(2, 2, 2, 3\)"):
        zhajinhua.describe_many(deal_many(2).reshape(2, 2, 2, 3))


@pytest.mark.parametrize("rules", ["standard", "tv_countdown"])
def test_number_hands_are_described_as_one_by_one(rules, tmp_path):
    chance = random.Random(1)
    games = [(chance.choices(range(7), k=chance.randint(2, 5)), chance.choice([1, 24])) for _ in range(900)]
    expected = []
    for cards, target in games:
        ways = game24.solutions(cards, target, rules=rules)
        rating, simplest = game24.difficulty(cards, target, rules=rules), str(ways[0]) if ways else None
        expected.append((" ".join(map(str, cards)), target, bool(ways), len(ways), simplest, rating))
    hands, targets = zip(*games * 40, strict=True)
    assert through_parquet(game24.describe_many(hands, targets, rules=rules), tmp_path) == expected * 40


def test_what_is_not_defined_is_missing(tmp_path):
    ordered = game24.Rules(ordered=True, operators="-")
    puzzles = [game24.Puzzle(cards, 24, None, rules=ordered) for cards in [(25, 1), (1, 25)]]
    columns = game24.describe_many([[24], ["1/2", 48], [1, 2, 3, 4, 5, 6, 7], *puzzles])
    assert through_parquet(columns, tmp_path) == [
        ("24", 24, True, 1, "24", None),
        ("1/2 48", 24, True, 1, str(game24.solve(["1/2", 48])), None),
        ("1 2 3 4 5 6 7", 24, True, None, None, None),
        ("25 1", 24, True, None, None, None),
        ("1 25", 24, False, None, None, None),
    ]
    columns = game24.describe_many(["1 2", "1 2"], [3, Fraction(1, 2)])
    assert [row[1:3] for row in through_parquet(columns, tmp_path)] == [("3", True), ("1/2", True)]


@pytest.mark.parametrize("marked", [False, True])
def test_grade_many_is_grade_of_each(marked, tmp_path):
    cases = [json.loads(line) for line in read_lines(DATA / "graded_replies.jsonl")]
    replies = [case["reply"] for case in cases] + [None, [{"role": "assistant", "content": "4*6"}], "\ud800"]
    hands = [case["cards"] for case in cases] + ["4 6"] * 3
    targets = [case.get("target", 24) for case in cases] + [24] * 3
    verdicts = game24.grade_many(pd.Series(replies, dtype=object), hands, targets, marked=marked)
    assert verdicts == [
        game24.grade(*row, marked=marked) for row in zip(replies, hands, targets, strict=True)
    ]
    assert len({verdict.reason for verdict in verdicts}) > 2
    rows = through_parquet([verdict.to_row() for verdict in verdicts], tmp_path)
    assert [row[1] for row in rows] == [verdict.reason for verdict in verdicts]


def test_a_row_has_one_type_in_each_field(tmp_path):
    verdicts = game24.check_many(["8/(3-8/3)", "8/3+8/3", "\ud800", None], "3388")
    rows = through_parquet([verdict.to_row() for verdict in verdicts], tmp_path)
    assert rows[0] == (True, "ok", "8/(3-8/3)", 24.0, "Right.")
    assert [row[3] for row in rows] == [24.0, 16 / 3, None, None]


@pytest.mark.parametrize("judge", [game24.check_many, game24.grade_many])
def test_one_hand_serves_all_rows(judge):
    assert [*map(bool, judge(iter(["4*6", "4+6"]), "4 6", [24, 10]))] == [True, True]
    assert judge([], "4 6") == []
    with pytest.raises(ValueError, match="^(?!row)"):
        judge([], "four sixes?")
    with pytest.raises(TypeError, match="one hand for all rows must be text"):
        judge(["4*6", "4*6"], [4, 6])
    with pytest.raises(TypeError, match="row 1"):
        judge(["4*6", object()], "4 6")
    with pytest.raises(TypeError, match="must be a list"):
        judge("4*6", "4 6")

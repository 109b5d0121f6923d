"""Data frames and the columns of other libraries as batches."""

import datetime
import re

import datasets
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

from cardtable import zhajinhua
from cardtable.game24 import check_many, solvable_many

LIBRARIES = {
    "pandas": pd.DataFrame,
    "pandas on arrow": lambda columns: pa.table(columns).to_pandas(types_mapper=pd.ArrowDtype),
    "polars": pl.DataFrame,
    "arrow": pa.table,
    "datasets": datasets.Dataset.from_dict,
}
CARDS = {"a": [3, 1], "b": [3, 1], "c": [8, 1], "d": [8, 1]}
LISTS = {"nums": [[3, 3, 8, 8], [1, 1, 1]]}
library = pytest.mark.parametrize("make", LIBRARIES.values(), ids=LIBRARIES)


@library
def test_tables_and_columns_are_batches(make):
    frame = make({**LISTS, "target": [24, 3], "answer": ["8/(3-8/3)", None]})
    for hands in make(CARDS), make(LISTS), make({"hand": ["3388", "1 1"]}), frame["nums"]:
        assert solvable_many(hands).tolist() == [True, False]
    assert solvable_many(frame["nums"], frame["target"]).tolist() == [True, True]
    assert [each.reason for each in check_many(frame["answer"], frame["nums"], frame["target"])] == [
        "ok",
        "empty",
    ]
    for cards in make({"x": [51], "y": [50], "z": [49]}), make({"hand": [["As", "Ah", "Ad"]]})["hand"]:
        assert zhajinhua.category_many(cards).tolist() == [zhajinhua.Category.TRIPS]


@library
@pytest.mark.parametrize("other", ["id", "Target", "目标", "Unnamed: 0", "序号"])
@pytest.mark.parametrize("cards", [CARDS, LISTS, dict(zip("wxyz", CARDS.values(), strict=True))])
def test_another_column_is_refused_with_the_code_that_would_do(make, other, cards):
    frame = make({other: [24, 24], **cards})
    with pytest.raises(ValueError, match=f"the column '{other}' holds no cards: pass ") as refusal:
        solvable_many(frame)
    code = str(refusal.value).partition("pass ")[2]
    assert eval(f"solvable_many({code})", {"frame": frame, "solvable_many": solvable_many}).tolist() == [
        True,
        False,
    ]
    assert ("target=" in code) == (other in ("Target", "目标"))


@library
def test_hands_saved_as_ints_are_not_read_as_single_cards(make):
    with pytest.raises(ValueError, match="holds 3388, which may be a whole hand"):
        solvable_many(make({"hand": [3388, 1146]}))


def test_columns_that_pandas_has_only_numbered_are_cards():
    assert solvable_many(pd.DataFrame([[4, 9, 6, 1]])[[0, 2]]) == [True]


def follow(refusal, frame):
    """Makes the call with which an error ends."""
    code = re.split("pass |; or ", str(refusal.value))[-1]
    return solvable_many(eval(code, {"frame": frame})).tolist()


@library
@pytest.mark.parametrize("names", ["a b c weight", "Ann Bo Mark Di"])
def test_columns_in_doubt_are_refused_with_the_code_that_takes_them_all(make, names):
    frame = make(dict(zip(names.split(), CARDS.values(), strict=True)))
    with pytest.raises(ValueError, match="to_numpy") as refusal:
        solvable_many(frame)
    assert follow(refusal, frame) == [True, False]


@library
def test_a_float32_is_read_as_it_prints(make):
    frame = make({"a": np.float32([0.1]), "b": np.float32([240])})
    assert solvable_many(frame) == solvable_many([[1, 10]], frame["a"]) == [True]


def test_arrow_columns_of_one_name_and_lists_of_float32():
    assert solvable_many(pa.table([[3], [3], [8], [8]], names=["card"] * 4)) == [True]
    assert solvable_many(pa.table({"nums": pa.array([[0.1, 240]], pa.list_(pa.float32()))})) == [True]


@pytest.mark.parametrize(
    "date",
    [
        datetime.datetime(2026, 8, 3),
        pd.Timestamp("2026-08-03"),
        np.datetime64("2026-08-03"),
        "8月3日",
        "3-Aug",
    ],
)
def test_an_answer_that_became_a_date_gets_a_verdict(date):
    spoilt, right = check_many(pd.Series([date, "4*6"], dtype=object), ["3388", "4 6"])
    assert right and spoilt.reason == "syntax" and "date" in spoilt.message and "日期" in spoilt.chinese


def test_what_has_no_rows_in_order_is_refused():
    with pytest.raises(TypeError, match="order of their targets"):
        solvable_many({(4, 6), (1, 1)}, [24, 2])
    with pytest.raises(TypeError, match="order of their answers"):
        check_many(["1", "2"], {(1,), (2,)})
    with pytest.raises(TypeError, match="collect"):
        solvable_many(pl.LazyFrame(CARDS))


@library
@pytest.mark.parametrize("other", ["id", "__index_level_0__"])
def test_a_number_of_a_row_is_no_playing_card(make, other):
    with pytest.raises(ValueError, match=f"the column '{other}' holds no cards"):
        zhajinhua.score_many(make({other: [0], "x": [51], "y": [50]}))


@library
def test_columns_are_cards_as_in_a_file(make):
    for names in ["first", "second", "third", "last"], ["rank1", "rank2", "rank3", "rank4"]:
        assert solvable_many(make(dict(zip(names, CARDS.values(), strict=True)))).tolist() == [True, False]
    frame = make({"a": [1, 4], "b": [1, 6], "c": [1, None]})
    with pytest.raises(ValueError, match="row 1 has an empty cell") as refusal:
        solvable_many(frame)
    assert follow(refusal, frame) == [False, True]


def test_numbered_columns_are_held_to_the_rule_for_files_without_a_header():
    frame = pd.DataFrame([[101, 3, 3, 8, 8], [102, 1, 1, 1, 1], [103, 1, 2, 3, 4]])
    with pytest.raises(ValueError, match=r"frame.iloc\[:, 1:5\]"):
        solvable_many(frame)
    assert list(solvable_many(frame.iloc[:, 1:5].to_numpy())) == [True, False, True]


def test_a_column_that_may_hold_the_targets_is_offered_for_them():
    with pytest.raises(ValueError, match=r"target=frame\['output'\]"):
        solvable_many(pd.DataFrame({"input": ["14,9,31"], "output": [54]}))

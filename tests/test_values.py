import copy
import gc
import json
import pickle
import pickletools
import sys
from fractions import Fraction

import pytest

import cardtable
from cardtable import bots, game24, zhajinhua
from support import DATA


def values():
    """One of each kind, made so that no later release can make it differently."""
    house = zhajinhua.Rules(special_235="aces", jokers=1, wild_ranks=[7], top_trips=3, suit_ties="all")
    read = game24.check("-4+7*4/1", [1, 4, 4, 7]).expression
    return [
        game24.Rules(use_all=False, operators="+*", faces_as_ten=True),
        read,
        game24.solve([Fraction(-1, 2)], "-1/2"),
        read.steps[1],
        game24.Puzzle((1, 4, 4, 7), 24, read),
        game24.Puzzle((1, 1), Fraction(1, 3), None),
        house,
        zhajinhua.Category.FLUSH,
        zhajinhua.Card("大王"),
        zhajinhua.Hand("joker As 2d", rules=house),
        zhajinhua.showdown({"Ann": "As Ks Qs", 2: "2c 3d 5h"}, rules=house),
        zhajinhua.equity("As Ks Qs"),
        zhajinhua.simulate(100, seed=1, rules=house)
        + zhajinhua.simulate(100, seed=1, start=500, rules=house),
    ]


VERDICTS = [game24.check(answer, "1234") for answer in ["1*2*3*4", "1+2+3+4", "9" * 50 + "/7", "?"]]


@pytest.mark.parametrize("place", range(len(values() + VERDICTS)))
def test_values_compare_pickle_and_cannot_change(place):
    value = (values() + VERDICTS)[place]
    twins = [pickle.loads(pickle.dumps(value, protocol)) for protocol in range(pickle.HIGHEST_PROTOCOL + 1)]
    assert len({value, (values() + VERDICTS)[place], copy.deepcopy(value), *twins}) == 1
    assert [other for other in values() + VERDICTS if other == value] == [value]
    assert {repr(twin) for twin in twins} == {repr(value)} and " object at " not in repr(value)
    names = [text for _, text, _ in pickletools.genops(pickle.dumps(value)) if isinstance(text, str)]
    assert {name for name in names if name.startswith("cardtable")} == {type(value).__module__}
    assert type(value).__module__ in ("cardtable.game24", "cardtable.zhajinhua")
    for name in ["value"] if isinstance(value, zhajinhua.Category) else dir(value):
        if not name.startswith("_") and not callable(getattr(type(value), name, None)):
            with pytest.raises(AttributeError):
                setattr(value, name, 0)


def test_every_field_counts_in_equality():
    assert game24.check("4*6", [4, 6]) != game24.check("4×6", [4, 6])
    table = zhajinhua.Table(2, betting=zhajinhua.Betting(max_rounds=1), seed=1)
    table.play("call")
    [forced] = [event for event in table.play("call") if event.limit]
    restore, (version, (*fields, _)) = forced.__reduce__()
    assert restore(version, (*fields, None)) != forced


def test_what_the_first_release_pickled_still_opens():
    *stored, verdict, deck = pickle.loads((DATA / "release_0_1.pickle").read_bytes())
    assert stored == values()
    assert (verdict.reason, verdict.missing, verdict.extra, verdict.value) == ("cards", (1, 2, 3), (6,), 24)
    fresh = zhajinhua.Deck(rules="brag", dead="As", seed=1)
    fresh.deal(2)
    assert (len(deck), deck.deal(3)) == (45, fresh.deal(3))


def values_of_the_second_release():
    """As `values`, and then things that change as they are used."""
    betting = zhajinhua.Betting.preset("teen_patti").replace(ante=2, rules="standard")
    table = zhajinhua.Table(["Ann", 7, "张三"], 50, rules="ak47", betting=betting, seed=1)
    for typed in "look", "raise", "look", "fold", "look":
        table.play(typed)
    ended, environment, bot = (
        table.copy(),
        bots.env(2, rules="standard", betting=zhajinhua.Betting.preset("brag").replace(rules="standard")),
        bots.random_bot(seed=1),
    )
    events = ended.play("show")
    environment.reset(seed=1)
    environment.step(1)
    # The key of that release held each puzzle's own solution.
    sheet = game24.Worksheet(tuple(values()[4:5]), (values()[4].solution,), "题", "zh", game24.STANDARD)
    result = bots.match([lambda _: "fold", lambda _: "call"], 10, seed=1)
    fixed = [betting, table.actions(), events, table.view("张三"), ended.view(), sheet, result]
    return fixed, table, environment, bot


def test_what_the_second_release_pickled_still_opens():
    stored = pickle.loads((DATA / "release_0_2.pickle").read_bytes())
    (fixed, table, environment, bot), (verdict, refusal, strategy) = stored
    fresh, fresh_table, fresh_environment, fresh_bot = values_of_the_second_release()
    assert fixed == fresh and table.to_dict() == fresh_table.to_dict()
    assert str(environment.last()) == str(fresh_environment.last())
    view = table.view(table.turn)
    assert [bot(view) for _ in range(9)] == [fresh_bot(view) for _ in range(9)]
    assert (verdict.reason, len(verdict.steps), verdict.remaining) == ("value", 1, (2, 4, 4))
    assert "第2步" in verdict.chinese and "看不懂" in refusal.chinese and "no action" in str(refusal)
    assert strategy == bots.Strategy.load(DATA / "strategy_format_1.zip")


def values_of_the_third_release():
    """As `values`, and then things that change as they are used."""
    wider = game24.Rules(powers=True, factorials=True, roots=True, joined=True, ordered=True)
    verdict = game24.grade("<answer>(√(1+2^3))!×4</answer>", "1234", rules=wider)
    joined = game24.check("12*2", [1, 2, 2], rules=wider).expression
    betting = zhajinhua.Betting(bonus={"trips": 10}, first="winner", look_to_compare=True, max_rounds=1)
    table = zhajinhua.Table(["Ann", "Bo"], 50, betting=betting, seed=1, hands=["As Ah Ad", "2c 3d 7h"])
    table.join("张三", 30)
    events = table.play("call") + table.play("call")
    attempt = game24.Attempt("2448", lang="zh")
    attempt.reply("8-4")
    environment = bots.env(3, opponents=bots.random_bot(seed=1))
    environment.reset(seed=1)
    puzzle = game24.Puzzle((8, 3), 24, None, ordered=True)
    fixed = [wider, verdict, verdict.steps, joined, puzzle, betting, events, table.view("Bo")]
    return fixed, table, attempt, environment


def test_what_the_third_release_pickled_still_opens():
    (fixed, table, attempt, environment), refusal = pickle.loads((DATA / "release_0_3.pickle").read_bytes())
    fresh, fresh_table, _, fresh_environment = values_of_the_third_release()
    assert fixed == fresh and table.to_dict() == fresh_table.to_dict()
    assert (fixed[1].reason, fixed[1].answer, fixed[6][2].limit) == ("ok", "(√(1+2^3))!×4", "max_rounds")
    assert table.totals == {"Ann": 12, "Bo": -12, "张三": 0} and attempt.reply("4*(2+4)") == "答对了！"
    assert str(environment.last()) == str(fresh_environment.last()) and refusal.reason == "unreadable"


def values_of_the_fourth_release():
    """As `values`, and then things that change as they are used."""
    sums = game24.Rules(operators="+-")
    puzzle = game24.Puzzle((3, 5, 7, 9), 24, game24.check("3+5+7+9", "3579").expression, rules=sums)
    named = zhajinhua.simulate(100, players=["Ann", "张三"], key=cardtable.evaluate, seed=1)
    verdicts = [game24.check("", "2448"), game24.grade("<think>8-4", "2448")]
    table = zhajinhua.Table(["Ann", "Bo"], 50, betting="brag", hands=["3s 3h 3d", "As Ah Ad"])
    table.play("call")
    attempt = game24.Attempt(puzzle, lang="zh")
    attempt.reply("3+5")
    return [puzzle, named, verdicts, zhajinhua.Betting.preset("teen_patti")], table, attempt


def test_what_the_fourth_release_stored_still_opens():
    fixed, table, attempt = pickle.loads((DATA / "release_0_4.pickle").read_bytes())
    fresh, *_ = values_of_the_fourth_release()
    puzzle, named, verdicts, _ = fixed
    assert fixed == fresh and puzzle.rules.operators == "+-" and "张三" in str(named)
    assert [verdict.reason for verdict in verdicts] == ["empty", "unfinished"]
    later = zhajinhua.simulate(100, players=["Ann", "张三"], key=cardtable.evaluate, seed=1, start=100)
    assert (named + later).rounds == 200
    assert attempt.reply("8+7+9") == "答对了！"
    record = json.loads((DATA / "table_release_0_4.json").read_text(encoding="utf-8"))
    for stored in table, zhajinhua.Table.from_dict(record):
        stored.play("show")
        # In brag, three threes beat three aces.
        assert stored.payoffs["Ann"] > 0


def test_results_of_batches_are_hidden_from_the_collector_and_still_freed():
    solved, judged, [puzzle] = (
        game24.solve_many(["3388"]),
        game24.check_many(["24"], ["24"]),
        game24.generate(1),
    )
    assert not any(map(gc.is_tracked, [*solved, *judged, puzzle]))
    gc.collect()
    assert (solved, judged, puzzle) == ([game24.solve("3388")], [game24.check("24", "24")], copy.copy(puzzle))
    blocks = sys.getallocatedblocks()
    game24.solve_many([[24]] * 50_000)
    assert sys.getallocatedblocks() < blocks + 5000


def test_a_pickle_from_the_future_says_so():
    restore, (_, state) = game24.solve([24]).__reduce__()
    with pytest.raises(ValueError, match="newer cardtable"):
        restore(99, state)


def test_functions_pickle_by_their_public_names():
    for function in cardtable.twentyfour, game24.solve, zhajinhua.score, zhajinhua.simulate:
        assert pickle.loads(pickle.dumps(function)) is function and b"_core" not in pickle.dumps(function)

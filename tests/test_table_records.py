import copy
import json
import pickle
import random

import pytest

import naive_betting
from cardtable.zhajinhua import Betting, IllegalAction, Rules, Table
from support import DATA

NAMES = ["张三", "Bo", "a <b> & 'c'", "5", 7]


def midway():
    table = Table(NAMES[:3], 50, rules=Rules(special_235="trips"), seed=2**64 - 1)
    table.play("fold")
    table.play("fold")
    table.next_hand()
    for text in "call", "look", "raise 2", "call", "compare 张三":
        table.play(text)
    return table


@pytest.mark.parametrize(
    "restore",
    [
        lambda table: Table.from_dict(json.loads(json.dumps(table.to_dict(), sort_keys=True))),
        lambda table: pickle.loads(pickle.dumps(table)),
        Table.copy,
        copy.copy,
        copy.deepcopy,
    ],
)
def test_a_restored_table_goes_on_alike(restore):
    generator = random.Random(1)
    for seed in range(15):
        table = Table(NAMES, 400, betting=naive_betting.random_betting(generator), seed=seed)
        for _ in range(40):
            before, twin = table.view(), restore(table)
            if table.turn is None and sum(stack >= before.betting.ante for stack in table.chips.values()) < 2:
                break
            action = generator.choice(table.actions() or [None])
            events = twin.play(action) if action else twin.next_hand()
            assert table.view() == before
            assert (table.play(action) if action else table.next_hand()) == events
            assert [twin.view(name) for name in NAMES] == [table.view(name) for name in NAMES]


def test_the_stored_record_never_changes():
    table = Table.from_dict(json.loads((DATA / "table_format_1.json").read_text(encoding="utf-8")))
    assert [table.view(name) for name in NAMES[:3]] == [midway().view(name) for name in NAMES[:3]]
    assert (table.pot, table.turn) == (14, NAMES[2])


def damaged(value):
    """Every way to drop or change one part of `value`."""
    yield from (None, True, -1, 3, 2**70, 0.5, "", "fold", "♣2", "\ud800", [], [[]], {})
    if isinstance(value, dict):
        for key in value:
            yield {name: item for name, item in value.items() if name != key}
            yield from ({**value, key: part} for part in damaged(value[key]))
    elif isinstance(value, list):
        yield value[::-1]
        for at, item in enumerate(value):
            yield value[:at]
            yield from ([*value[:at], part, *value[at + 1 :]] for part in damaged(item))


def test_a_damaged_record_is_refused_without_showing_a_secret():
    record, refused = midway().to_dict(), 0
    secrets = ["271828", *(card for hand in record["cards"] for card in hand)]
    doubled, seeded = {**record, "cards": [record["cards"][0]] * 3}, {**record, "seed": 271828}
    misplaced = [{**record, name: record["cards"]} for name in record if name != "cards"]
    for other in [
        *damaged(record),
        *misplaced,
        doubled,
        seeded,
        json.dumps(record["cards"], ensure_ascii=False),
    ]:
        try:
            restored = Table.from_dict(other)
        except (ValueError, TypeError) as error:
            assert "record" in str(error) and not any(secret in str(error) for secret in secrets)
            refused += 1
        else:
            # What is left out may only be an option at its default.
            assert restored.to_dict() == record
    assert refused > 900
    with pytest.raises(ValueError, match="newer cardtable"):
        Table.from_dict({**record, "format": 99})


def test_an_option_that_a_record_does_not_name_has_its_default():
    record = midway().to_dict()
    assert Table.from_dict({**record, "betting": {}, "rules": {"special_235": "trips"}}).to_dict() == record
    assert Table.from_dict({**record, "pot": 14.0, "_id": 7}).to_dict() == record
    with pytest.raises(ValueError, match="damaged"):
        Table.from_dict({**record, "rules": {}})


def test_the_parts_pickle_and_compare_by_value():
    table = midway()
    while table.turn is not None:
        table.play(table.actions()[0])
    view = table.view("Bo")
    for value in view, *view.history, *midway().actions(), Betting(pot_limit=9):
        twin = pickle.loads(pickle.dumps(value))
        assert twin == value and hash(twin) == hash(value)
        assert json.loads(json.dumps(value.to_dict()))
    for value in *midway().actions(), Betting.preset("teen_patti"):
        assert type(value)(**json.loads(json.dumps(value.to_dict()))) == value
    with pytest.raises(IllegalAction) as refusal:
        table.play("call")
    assert pickle.loads(pickle.dumps(refusal.value)).chinese == refusal.value.chinese

"""`create_card` keeps the cards that were put in `list_card`, and never an old deck."""

import pickle
import random

import pytest

import cardtable
from recording import DECK

pytestmark = pytest.mark.filterwarnings("error")

JOKERS = ["大王", "小王"]


def notebook():
    names = {"JOKERS": JOKERS, "cardtable": cardtable, "random": random}
    exec("from cardtable import *; list_card.clear(); create_card(); list_card.clear()", names)
    return names


@pytest.mark.parametrize(
    ("cell", "kept"),
    [
        ("pass", []),
        ("list_card = []", []),
        ("list_card = JOKERS[:]", JOKERS),
        ("list_card += JOKERS", JOKERS),
        ("list_card = list_card + JOKERS", JOKERS),
        ("cardtable.list_card = JOKERS[:]", JOKERS),
        ("list_card = [[], {}]", [[], {}]),
        ("list_card = JOKERS[:]; create_card(); fapai()", JOKERS),
        ("list_card = JOKERS[:]; create_card(); fapai(range(18))", JOKERS),
        ("list_card = JOKERS[:]; create_card(); list_card = list_card[10:]", JOKERS),
        ("list_card = JOKERS[:]; create_card(); list_card = [f'{card}!'[:-1] for card in list_card]", JOKERS),
        ("list_card = JOKERS[:]; create_card(); list_card.clear()", []),
        ("list_card = JOKERS[:]; create_card(); list_card = ['大王']", ["大王"]),
        ("create_card(); list_card += JOKERS; fapai()", []),
        ("create_card(); list_card = list_card + JOKERS", []),
        ("create_card(); list_card *= 2", []),
        ("list_num = [1]; create_card(); del list_num", []),
    ],
)
def test_a_cell_makes_the_same_deck_however_often_it_runs(cell, kept):
    names = notebook()
    for _ in range(3):
        exec(f"from cardtable import *; {cell}; table = deal(seed=5); deck = create_card()", names)
        assert names["deck"] == kept + DECK
        exec("random.seed(5); same = fapai()", names)
        assert names["table"] == names["same"]


def test_a_card_of_the_deck_is_kept_if_it_came_first():
    names = {}
    for _ in range(2):
        exec("from cardtable import *; list_card = ['♠A']; create_card()", names)
        assert names["list_card"] == ["♠A", *DECK]


@pytest.mark.parametrize("cards", [DECK, DECK[:40], DECK[25:]], ids=len)
def test_a_deck_that_was_made_elsewhere_is_not_doubled(cards):
    names = {"list_card": cards[:]}
    exec("from cardtable import *", names)
    assert names["deal"](seed=11) == cardtable.deal(seed=11) and names["create_card"]() == DECK


def test_files_share_the_memory_of_the_shared_list_alone():
    first, second, third = notebook(), notebook(), notebook()
    exec("list_card += JOKERS; create_card(); fapai()", first)
    assert second["create_card"]() == JOKERS + DECK
    exec("list_card = []; create_card()", third)
    assert third["create_card"]() == DECK and first["create_card"]() == JOKERS + DECK


def test_deal_changes_no_memory():
    names = notebook()
    exec("list_card = JOKERS[:]; deal(); list_card = ['♠A']; before = list_card[:]; deal()", names)
    assert names["list_card"] == names["before"]
    exec("list_card = []", names)
    assert names["create_card"]() == DECK


@pytest.mark.parametrize("edit", ["list_card = JOKERS[:]", "list_card += JOKERS"])
@pytest.mark.parametrize("play", ["", "create_card()", "create_card(); fapai(range(18))"])
def test_kept_cards_travel_in_a_pickle(edit, play):
    names = notebook()
    exec(f"{edit}\n{play}", names)
    stored = pickle.dumps(names["create_card"])
    exec("list_card.clear(); create_card()", names)
    assert pickle.loads(stored)() == JOKERS + DECK


def test_jokers_are_dealt_as_the_script_deals_them(script):
    theirs, ours = {}, notebook()
    exec(script.card_source, theirs)
    for seed in range(50):
        for names in theirs, ours:
            exec(f"random.seed({seed}); list_card = {JOKERS}; create_card(); table = fapai()", names)
        assert (ours["table"], ours["list_card"]) == (theirs["table"], theirs["list_card"])
        assert ours["deal"](seed=seed) == theirs["table"]

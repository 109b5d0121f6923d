import json
import pickle
import random
import threading
from collections import Counter

import pytest

import naive3
import naive_betting
from cardtable.zhajinhua import Action, Betting, Hand, IllegalAction, Rules, Table, deal_many

HOUSE_RULES = [Rules(), Rules(special_235="trips"), Rules(special_235="aces"), Rules(reverse=True)]
KINDS = ["look", "call", "all_in", "accept", "refuse", "fold"]


def random_hand(generator):
    """A table, its model, and the table's arguments."""
    rules, betting = generator.choice(HOUSE_RULES), naive_betting.random_betting(generator)
    names = [f"p{seat}" for seat in range(generator.choice([2, 2, 3, 3, 4, 5, generator.randint(6, 17)]))]
    lively = len(names) <= 5 and generator.random() < 0.7
    dealt = naive3.lively_cards(generator, rules, 15) if lively else generator.sample(range(52), 51)
    cards = {name: tuple(dealt[3 * seat : 3 * seat + 3]) for seat, name in enumerate(names)}
    chips = {
        name: betting.ante * generator.choice([1, 2, 5, 40, 900]) + generator.randrange(3) for name in names
    }
    options = {"players": names, "chips": chips, "rules": rules, "betting": betting, "hands": cards}
    return Table(**options), naive_betting.Hand(names, chips, cards, rules, betting), options


def random_moves(generator, model):
    """Plays the model to its end, and yields each player and action once it is made."""
    while model.turn is not None:
        offers, player = list(model.offers()), model.turn
        action = generator.choices(offers, [0.2 if kind == "fold" else 1 for kind, *_ in offers])[0]
        if generator.random() < 0.1:
            player = generator.choice(model.live)
            action = ("look" if model.may_look(player) else "fold", None, None)
        model.play(player, action)
        yield player, Action(action[0], stake=action[1], against=action[2])


def test_the_table_agrees_with_a_plain_model():
    generator, met = random.Random(1), Counter()
    for _ in range(2500):
        table, model, options = random_hand(generator)
        for player, action in random_moves(generator, model):
            met.update(event.kind for event in table.play(generator.choice([action, str(action)]), player))
            offers = {(each.kind, each.stake, each.against): each.cost for each in table.actions()}
            assert (table.turn, offers, table.chips) == (model.turn, model.offers(), model.chips)
            assert table.pot + sum(table.chips.values()) == sum(options["chips"].values())
            assert min(table.chips.values()) >= 0
            viewer = generator.choice([None, *model.order])
            view = table.view(viewer)
            assert (view.round, view.stake, view.pot) == (model.round, model.stake, model.pot)
            assert (list(view.live), set(view.seen)) == (model.live, model.seen)
            known = {**view.shown, **({viewer: view.hand} if view.hand else {})}
            assert known == {
                name: Hand(model.cards[name], rules=model.rules) for name in model.may_know(viewer)
            }
        assert table.winners == model.winners
        assert table.payoffs == {name: model.chips[name] - stack for name, stack in options["chips"].items()}
        met["split"] += len(table.winners) > 1
    assert len(met) == 12 and min(met.values()) >= 3, met


def test_whatever_is_not_offered_is_refused_and_changes_nothing():
    generator = random.Random(2)
    for _ in range(120):
        table, model, _ = random_hand(generator)
        tries = [(kind, None, None) for kind in KINDS]
        tries += [("raise", stake, None) for stake in [*model.stakes, 999]]
        tries += [("compare", None, name) for name in [*model.order, "nobody"]]
        for player, action in random_moves(generator, model):
            table.play(action, player)
            before, other = table.to_dict(), generator.choice(model.order)
            allowed = set(model.offers()) if other == model.turn else set()
            if model.turn is not None and other in model.live:
                allowed |= {("fold", None, None), ("look" if model.may_look(other) else "fold", None, None)}
            for kind, stake, against in set(tries) - allowed:
                with pytest.raises(IllegalAction):
                    table.play(Action(kind, stake=stake, against=against), other)
            assert table.to_dict() == before


def every_form(table, viewer):
    view = table.view(viewer)
    with pytest.raises(IllegalAction) as refusal:
        table.play("compare nobody", viewer)
    error = refusal.value
    forms = [
        view,
        hash(view),
        json.dumps(view.to_dict()),
        str(view),
        repr(view),
        view.chinese,
        view._repr_html_(),
    ]
    forms += [pickle.dumps(view), repr(table), str(table), table._repr_html_(), table.actions()]
    return [*forms, str(error), error.chinese, pickle.dumps(error)]


def test_cards_that_a_player_may_not_know_leave_no_trace():
    generator, compared = random.Random(3), 0
    for _ in range(500):
        table, model, options = random_hand(generator)
        viewer, moves = generator.choice([None, *model.order]), []
        stop = generator.choice([2, 6, 999])
        for player, action in random_moves(generator, model):
            moves.append((player, action, table.play(action, player)))
            if len(moves) == stop:
                break
        kept = {name: model.cards[name] for name in model.may_know(viewer)}
        rest = [card for card in range(52) if not any(card in hand for hand in kept.values())]
        generator.shuffle(rest)
        hands = {name: kept.get(name) or (rest.pop(), rest.pop(), rest.pop()) for name in model.order}
        twin = Table(**{**options, "hands": hands})
        # Who lost a comparison is public, so the twin counts only if the same players lose.
        if all(
            [(event.kind, event.player) for event in twin.play(action, player)]
            == [(event.kind, event.player) for event in events]
            for player, action, events in moves
        ):
            assert every_form(twin, viewer) == every_form(table, viewer)
            compared += hands != model.cards
    assert compared > 200


@pytest.mark.parametrize("betting", ["standard", "teen_patti", "brag"])
def test_a_long_session_ends_with_one_player_holding_every_chip(betting):
    generator, table = random.Random(4), Table(5, 30, betting=Betting.preset(betting), seed=9)
    deals, first = deal_many(5000, 5, seed=9), -1
    for cards in deals:
        seated = table.view().live
        assert seated[0] == next(seat % 5 for seat in range(first + 1, 10) if seat % 5 in seated)
        first = seated[0]
        while table.turn is not None:
            table.play(generator.choice(table.actions()))
        assert [table.view(seat).hand for seat in seated] == [
            Hand(cards[seat], rules=betting) for seat in seated
        ]
        assert sum(table.chips.values()) == 150 and sum(table.payoffs.values()) == 0
        solvent = {seat for seat, stack in table.chips.items() if stack}
        if len(solvent) == 1:
            break
        table.next_hand()
        assert set(table.view().live) == solvent
    with pytest.raises(IllegalAction, match="ante"):
        table.next_hand()


def test_the_presets():
    assert Betting.preset("standard") == Betting()
    british = Betting(compare_from=1, all_in=False)
    assert Betting.preset("brag") == british.replace(stakes=range(1, 11), compare="last_two", rules="brag")
    assert Betting.preset("Teen_Patti") == british.replace(
        stakes=[2**power for power in range(8)],
        jumps=False,
        compare="sideshow",
        compare_cost=1,
        pot_limit=1024,
        rules="teen_patti",
    )


def test_unseeded_hands_differ():
    def first_hand():
        table = Table(2)
        table.play("look")
        return table.view(0).hand.cards

    assert len({first_hand() for _ in range(20)}) > 15


def test_two_threads_never_corrupt_a_table():
    table, failures, hands = Table(4, 10**6, seed=1), [], []

    def play(seed):
        generator = random.Random(seed)
        for _ in range(30_000):
            try:
                if actions := table.actions():
                    table.play(generator.choice(actions))
                else:
                    hands.append(table.next_hand())
                view = table.view()
                assert view.pot + sum(view.chips.values()) == 4 * 10**6
            except IllegalAction:
                pass
            except BaseException as error:
                failures.append(error)

    threads = [threading.Thread(target=play, args=(seed,)) for seed in (1, 2)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert failures == [] and len(hands) > 1000
    assert Table.from_dict(table.to_dict()).view() == table.view()

"""Zha Jin Hua straight from its rules, to hold the tables to."""

import random
from functools import cache
from itertools import combinations

from cardtable.zhajinhua import Category, Rules

SUIT_STRENGTH = {3: 4, 2: 3, 0: 2, 1: 1}


def deck(rules):
    return list(range(4 * (rules.lowest_rank - 2), 52 + rules.jokers))


def is_wild(card, rules):
    return card >= 52 or card // 4 + 2 in rules.wild_ranks


@cache
def natural(hand, rules):
    cards = sorted(((card // 4 + 2, SUIT_STRENGTH[card % 4]) for card in hand), reverse=True)
    ranks = [rank for rank, _ in cards]
    wheel = ranks == [14, 3, 2] and rules.a23 != "none"
    run, flush = (
        wheel or ranks == list(range(ranks[0], ranks[0] - 3, -1)),
        len({suit for _, suit in cards}) == 1,
    )
    fits = {
        Category.TRIPS: len(set(ranks)) == 1,
        Category.STRAIGHT_FLUSH: run and flush,
        Category.FLUSH: flush,
        Category.STRAIGHT: run,
        Category.PAIR: len(set(ranks)) < 3,
        Category.HIGH_CARD: True,
    }
    category = next(category for category in rules.order if fits[category])
    is_run = category in (Category.STRAIGHT, Category.STRAIGHT_FLUSH)
    if category == Category.PAIR:
        cards.sort(key=lambda card: -ranks.count(card[0]))
    if is_run and wheel and rules.a23 == "lowest":
        cards = [*cards[1:], cards[0]]
    key = [rank for rank, _ in cards]
    if is_run:
        key = [{"lowest": 0, "second": 13.5, "highest": 99}[rules.a23] if wheel else ranks[0]]
    if category == Category.TRIPS and ranks[0] == rules.top_trips:
        key = [99]
    by_suit = rules.suit_ties == "all" or (rules.suit_ties == "straights" and is_run)
    return (
        (-rules.order.index(category), key, [suit for _, suit in cards] if by_suit else []),
        category,
        ranks,
    )


@cache
def best(kept, rules):
    others = [card for card in deck(rules) if card < 52 and card not in kept]
    return max(natural(tuple(sorted(kept + more)), rules) for more in combinations(others, 3 - len(kept)))


def worth(hand, rules):
    """A sort key, the category, and the ranks that the hand plays as."""
    return best(tuple(sorted(card for card in hand if not is_wild(card, rules))), rules)


def winners(hands, rules):
    worths = [worth(hand, rules) for hand in hands]
    has_special = rules.special_235 != "off" and any(
        ranks == [5, 3, 2] and category != Category.FLUSH and not any(is_wild(card, rules) for card in hand)
        for hand, (_, category, ranks) in zip(hands, worths, strict=True)
    )
    left = {
        seat: key
        for seat, (key, category, ranks) in enumerate(worths)
        if not (
            has_special and category == Category.TRIPS and (rules.special_235 == "trips" or ranks[0] == 14)
        )
    }
    top = (min if rules.reverse else max)(left.values())
    return tuple(seat for seat, key in left.items() if key == top)


def random_rules(count, seed):
    generator = random.Random(seed)
    while count:
        order = generator.sample(list(Category)[1:], generator.choice([5, 5, 5, 4, 3, 1, 0]))
        try:
            yield (
                generator,
                Rules(
                    order=[*order, Category.HIGH_CARD],
                    a23=generator.choice(["none", "lowest", "second", "highest"]),
                    special_235=generator.choice(["off", "trips", "aces"]),
                    top_trips=generator.choice([None, 2, 3, 10, 14]),
                    suit_ties=generator.choice(["none", "straights", "all"]),
                    lowest_rank=generator.choice([2, 2, 3, 6, 10]),
                    jokers=generator.choice([0, 0, 1, 2]),
                    wild_ranks=generator.choice([(), (), (), (2,), (14,), (7, 11)]),
                    reverse=generator.random() < 0.4,
                ),
            )
        except ValueError:
            continue
        count -= 1


def lively_cards(generator, rules, count):
    """Cards of few ranks, among which trips, 2-3-5 and ties are common."""
    ranks = {2, 3, 5, 14} if rules.lowest_rank == 2 else {11, 12, 13, 14}
    return generator.sample([card for card in deck(rules) if card >= 52 or card // 4 + 2 in ranks], count)

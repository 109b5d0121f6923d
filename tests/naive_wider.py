"""The wider rules by plain enumeration, written to be obviously right."""

from fractions import Fraction
from functools import cache
from itertools import combinations, permutations
from math import factorial

LIMIT = 10**18


def exact_root(number, degree):
    near = round(number ** (1 / degree))
    return near if near**degree == number else None


def power(base, exponent):
    if base == 0:
        return base if exponent > 0 else None
    if base < 0 and exponent.denominator != 1:
        return None
    if abs(base) == 1:
        return base ** (exponent.numerator % 2)
    if abs(exponent.numerator) > 64 or exponent.denominator > 64:
        return None
    if exponent.denominator > 1:
        parts = [exact_root(part, exponent.denominator) for part in base.as_integer_ratio()]
        if None in parts:
            return None
        base = Fraction(*parts)
    return base**exponent.numerator


def results(left, right, rules):
    basic = {"+": left + right, "-": left - right, "*": left * right, "/": left / right if right else None}
    return [*(basic[sign] for sign in rules.operators), power(left, right) if rules.powers else None]


def is_allowed(value, rules):
    return (
        value is not None
        and max(abs(value.numerator), value.denominator) <= LIMIT
        and (rules.fractions or value.denominator == 1)
        and (rules.negatives or value >= 0)
    )


@cache
def values(cards, rules):
    """Every value of a formula over exactly these cards."""
    found, places = set(), range(len(cards))
    if len(cards) == 1:
        found.add(Fraction(cards[0]))
    elif rules.joined and all(card in range(10) for card in cards):
        orders = [cards] if rules.ordered else permutations(cards)
        found |= {Fraction("".join(map(str, order))) for order in orders if order[0]}
    for size in places[1:]:
        for chosen in [places[:size]] if rules.ordered else combinations(places, size):
            lefts = values(tuple(cards[at] for at in chosen), rules)
            rights = values(tuple(cards[at] for at in places if at not in chosen), rules)
            made = (value for left in lefts for right in rights for value in results(left, right, rules))
            found |= {value for value in made if is_allowed(value, rules)}
    waiting = list(found)
    for value in waiting:
        made = [
            Fraction(factorial(int(value))) if rules.factorials and value in range(21) else None,
            power(value, Fraction(1, 2)) if rules.roots else None,
        ]
        new = {each for each in made if is_allowed(each, rules)} - found
        found |= new
        waiting += new
    return found


def reach(cards, rules):
    """Each value, and the fewest cards that make it."""
    sizes = [len(cards)] if rules.use_all else range(len(cards), 0, -1)
    return {
        value: size for size in sizes for part in combinations(cards, size) for value in values(part, rules)
    }

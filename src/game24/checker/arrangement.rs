//! How the cards stand in a formula: which are used, and under the wider rules as which digits and in which order.

use std::ops::Range;

use itertools::Itertools;

use crate::common::notation::NumberList;
use crate::common::number::Number;
use crate::game24::expression::{Expression, Step, Token};
use crate::game24::rules::Rules;
use crate::game24::solver::sorted;

/// The digits of a number that may be several cards side by side.
pub fn digits(number: &Number) -> Option<NumberList> {
    let text = number.is_whole().then(|| number.to_string()).filter(|text| (2..=20).contains(&text.len()))?;
    text.chars().map(|digit| Some(Number::whole(digit.to_digit(10)?.into()))).collect()
}

/// Takes `part` out of `numbers`, if all of it is there.
pub fn take(numbers: &mut NumberList, part: &[Number]) -> bool {
    let mut rest = numbers.clone();
    let is_there = part
        .iter()
        .all(|each| rest.iter().position(|other| other == each).map(|at| rest.remove(at)).is_some());
    if is_there {
        *numbers = rest;
    }
    is_there
}

/// What is left of `cards` after the first place where `used` stand in it in their order.
pub fn after_in_order<'a>(used: &[Number], cards: &'a [Number]) -> Option<&'a [Number]> {
    let mut rest = cards.iter();
    used.iter().all(|number| rest.any(|card| card == number)).then_some(rest.as_slice())
}

/// The cards as they lie: sorted, unless their order counts.
pub fn on_the_table(cards: &[Number], rules: Rules) -> NumberList {
    if rules.wider.ordered { cards.into() } else { sorted(cards) }
}

/// The sound steps of some formulas, and the numbers that are then on the table.
pub type Followed = (Vec<Step>, NumberList);

/// Does the steps of `formulas` with the `cards`, as far as they can be done.
pub fn follow_all(formulas: &[Expression], cards: &[Number], rules: Rules) -> Followed {
    let (mut steps, mut table) = (Vec::new(), on_the_table(cards, rules));
    if rules.wider.ordered {
        return follow_in_order(formulas, (steps, table), rules, &mut 0);
    }
    _ = formulas.iter().all(|formula| follow(formula, &mut table, &mut steps, rules));
    (steps, table)
}

fn is_allowed(step: &Step, rules: Rules) -> bool {
    rules.allow(&step.result) && rules.has(step.op)
}

/// Adds the steps of `formula` that can be done with the numbers on the `table`, and changes the table by them.
/// Returns whether all could.
fn follow(formula: &Expression, table: &mut NumberList, steps: &mut Vec<Step>, rules: Rules) -> bool {
    let joined = formula.with_digits_joined();
    // The numbers that are to be taken from the table as digits.
    let mut spelled: NumberList = joined.cards().into();
    formula.cards().iter().for_each(|card| _ = take(&mut spelled, std::slice::from_ref(card)));
    let signs = joined.tokens.iter().filter(|&&token| token != Token::Card);
    joined.steps().into_iter().zip(signs).all(|(step, sign)| {
        let mut used = NumberList::new();
        for number in (*sign != Token::Negate).then_some(&step.left).into_iter().chain(&step.right) {
            let digits = take(&mut spelled, std::slice::from_ref(number)).then(|| digits(number)).flatten();
            used.extend(digits.unwrap_or([number.clone()][..].into()));
        }
        let is_sound = is_allowed(&step, rules) && take(table, &used);
        if is_sound {
            table.insert(table.partition_point(|number| *number < step.result), step.result.clone());
            steps.push(Step { remaining: table.to_vec(), ..step });
        }
        is_sound
    })
}

/// With 4 4 4 5, `4/4` may take the first two fours or the last two. The place that leads furthest is taken.
fn follow_in_order(formulas: &[Expression], done: Followed, rules: Rules, tries: &mut usize) -> Followed {
    const MOST_TRIES: usize = 1000;
    let Some((formula, later)) = formulas.split_first() else { return done };
    let (table, used) = (&done.1, formula.cards());
    // A card between two that are used could never be used any more, so the closest come first.
    let spans = (0..table.len())
        .filter(|&start| table[start] == used[0])
        .filter_map(|start| Some(start..table.len() - after_in_order(used, &table[start..])?.len()))
        .filter(|span| !rules.use_all || span.len() == used.len());
    let mut best = done.clone();
    let mut spans = spans.collect_vec();
    spans.sort_by_key(Range::len);
    for span in spans {
        let (mut next, mut is_sound) = (done.clone(), true);
        _ = formula.evaluate(|pending| {
            let step = pending.to_step();
            is_sound &= is_allowed(&step, rules);
            if is_sound {
                let made = [pending.waiting, std::slice::from_ref(pending.result), pending.unused].concat();
                next.1 = [&table[..span.start], &made, &table[span.end..]].concat().into();
                next.0.push(Step { remaining: next.1.to_vec(), ..step });
            }
        });
        *tries += 1;
        let reached = if is_sound { follow_in_order(later, next, rules, tries) } else { next };
        if reached.0.len() > best.0.len() {
            best = reached;
        }
        if *tries >= MOST_TRIES {
            break;
        }
    }
    best
}

/// Which of the `joinable` numbers are cards side by side, as bits. With the cards 1, 2 and 12, the first
/// 12 of `12+12` is the card, unless the order of the cards says otherwise.
pub fn which_are_joined(numbers: &[Number], joinable: u64, cards: &[Number], rules: Rules) -> u64 {
    let each = || {
        numbers.iter().zip(0..u64::BITS).map(|(number, place)| {
            (std::slice::from_ref(number), 1 << place, digits(number).filter(|_| joinable >> place & 1 == 1))
        })
    };
    let in_order = || {
        each().try_fold((cards, 0), |(rest, joined), (number, bit, digits)| {
            let as_card = after_in_order(number, rest).map(|rest| (rest, joined));
            let as_digits =
                digits.and_then(|digits| after_in_order(&digits, rest)).map(|rest| (rest, joined | bit));
            as_card.into_iter().chain(as_digits).max_by_key(|(rest, _)| rest.len())
        })
    };
    if let Some((_, joined)) = rules.wider.ordered.then(in_order).flatten() {
        return joined;
    }
    // A number that is no card is joined if its digits are cards at all, even if they are used elsewhere too.
    let mut unused: NumberList = cards.into();
    let mut is_joined = |number, digits: Option<NumberList>| {
        !take(&mut unused, number)
            && digits.is_some_and(|digits| digits.iter().all(|digit| cards.contains(digit)))
    };
    each().filter_map(|(number, bit, digits)| is_joined(number, digits).then_some(bit)).sum()
}

/// `expression` with the numbers whose bit is set in `joined` cut into their digits.
pub fn split(expression: &Expression, joined: u64) -> Expression {
    let (mut split, mut numbers) = (Expression::default(), expression.cards.iter().zip(0..));
    for &token in &expression.tokens {
        split.tokens.push(token);
        let Some((number, place)) = (token == Token::Card).then(|| numbers.next()).flatten() else {
            continue;
        };
        let cards = digits(number)
            .filter(|_| joined.unbounded_shr(place) & 1 == 1)
            .unwrap_or([number.clone()][..].into());
        split.tokens.extend(std::iter::repeat_n(Token::Digit, cards.len() - 1));
        split.cards.extend(cards);
    }
    split
}

/// The cards that a formula of these numbers would use.
pub fn as_cards(numbers: &[Number], cards: &[Number], rules: Rules) -> NumberList {
    let tokens = std::iter::repeat_n(Token::Card, numbers.len()).collect();
    split(&Expression { tokens, cards: numbers.into() }, which_are_joined(numbers, u64::MAX, cards, rules))
        .cards
        .into_iter()
        .collect()
}

/// The cards that had to be used and were not, and the numbers used that are no card; both sorted.
#[inline]
pub fn compare_cards(used: &[Number], cards: &[Number], rules: Rules) -> (Vec<Number>, Vec<Number>) {
    let (mut taken, mut extra) = (0_u32, Vec::new());
    for number in used {
        match (0..cards.len()).find(|&at| taken >> at & 1 == 0 && cards[at] == *number) {
            Some(at) => taken |= 1 << at,
            None => extra.push(number.clone()),
        }
    }
    let mut missing: Vec<_> = (0..cards.len())
        .filter(|at| rules.use_all && taken >> at & 1 == 0)
        .map(|at| cards[at].clone())
        .collect();
    missing.sort_unstable();
    extra.sort_unstable();
    (missing, extra)
}

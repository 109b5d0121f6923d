//! How the cards stand in a formula under the wider rules: side by side as digits, and in order.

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

/// Adds the steps of `formula` that can be done with the numbers on the `table`, and changes the table by them.
/// Returns whether all could.
pub fn follow(formula: &Expression, table: &mut NumberList, steps: &mut Vec<Step>, rules: Rules) -> bool {
    let is_allowed = |step: &Step| rules.allow(&step.result) && rules.has(step.op);
    if rules.wider.ordered {
        return follow_in_order(formula, table, steps, rules.use_all, is_allowed);
    }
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
        let is_sound = is_allowed(&step) && take(table, &used);
        if is_sound {
            table.insert(table.partition_point(|number| *number < step.result), step.result.clone());
            steps.push(Step { remaining: table.to_vec(), ..step });
        }
        is_sound
    })
}

fn follow_in_order(
    formula: &Expression,
    table: &mut NumberList,
    steps: &mut Vec<Step>,
    use_all: bool,
    is_allowed: impl Fn(&Step) -> bool,
) -> bool {
    let (before, used, mut is_sound) = (table.clone(), formula.cards(), true);
    // A card between two that are used could never be used any more.
    let side_by_side =
        before.windows(used.len()).position(|window| window == used).map(|at| at..at + used.len());
    let apart = || {
        Some(
            before.iter().position(|first| *first == used[0])?
                ..before.len() - after_in_order(used, &before)?.len(),
        )
    };
    let Some(places) = side_by_side.or_else(|| apart().filter(|_| !use_all)) else { return false };
    _ = formula.evaluate(|pending| {
        let step = pending.to_step();
        is_sound &= is_allowed(&step);
        if is_sound {
            let parts = [
                &before[..places.start],
                pending.waiting,
                std::slice::from_ref(pending.result),
                pending.unused,
                &before[places.end..],
            ];
            *table = parts.concat().into();
            steps.push(Step { remaining: table.to_vec(), ..step });
        }
    });
    is_sound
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

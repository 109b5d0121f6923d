//! One expression that reaches a target, or comes closest to it.

use std::cmp::Ordering;

use super::method::find;
use super::search::{LastSteps, Search, found};
use super::subsets::{Mask, pick};
use super::value::{Value, Width, with_value};
use crate::common::error::Result;
use crate::common::notation::Numbers;
use crate::common::number::Number;
use crate::common::operator::Op;
use crate::common::parallel::{StopCheck, Stopped};
use crate::game24::expression::Expression;
use crate::game24::limits::Limit;
use crate::game24::rules::Rules;

/// An expression with as few cards as the rules allow, and with no fraction or negative step if
/// those cards are whole and need none. The order of the cards makes no difference.
pub fn solve(
    cards: &[Number],
    target: &Number,
    rules: Rules,
    stop: &StopCheck,
) -> Result<Option<Expression>> {
    Limit::SOLVE.admit(cards.len())?;
    let cards = sorted(cards);
    Ok(find(&cards, target, rules, stop)?.map(|tree| tree.to_expression(&cards, rules)))
}

pub fn solvable(cards: &[Number], target: &Number, rules: Rules, stop: &StopCheck) -> Result<bool> {
    Limit::SOLVE.admit(cards.len())?;
    Ok(find(&sorted(cards), target, rules, stop)?.is_some())
}

/// The expression with the nearest value, then the fewest cards, then the lower value.
pub fn closest(
    cards: &[Number],
    target: &Number,
    rules: Rules,
    stop: &StopCheck,
) -> Result<Option<Expression>> {
    Limit::CLOSEST.admit(cards.len())?;
    if let Some(exact) = solve(cards, target, rules, stop)? {
        return Ok(Some(exact));
    }
    let cards = sorted(cards);
    // At a target of zero, -1 beats 1.
    let searched = if *target > Number::ZERO { rules.for_values_from_zero(&cards) } else { rules };
    let width = Width::of(cards.iter().chain([target]), rules.fractions);
    let Some((mask, value)) = with_value!(width, V => nearest(&Search::<V>::new(&cards, searched, LastSteps::ANY, stop), target, rules))?
    else {
        return Ok(None);
    };
    solve(&pick(&cards, mask).cloned().collect::<Numbers>(), &value, Rules { use_all: true, ..rules }, stop)
}

#[inline]
pub fn sorted(cards: &[Number]) -> Numbers {
    let mut cards: Numbers = cards.iter().cloned().collect();
    cards.sort_unstable();
    cards
}

/// The cards and the value of the closest expression.
fn nearest<V: Value>(
    search: &Search<V>,
    target: &Number,
    rules: Rules,
) -> Result<Option<(Mask, Number)>, Stopped> {
    let target = V::new(target);
    // The best value at or below the target, and the best above: most values lose to these in one
    // comparison, with no distance worked out.
    let mut sides: [Option<(Mask, V)>; 2] = [None, None];
    for mask in search.subsets.usable(rules.use_all) {
        found(search.stream(mask, &mut |value| {
            let (side, better) =
                if value.compare(&target).is_le() { (0, Ordering::Greater) } else { (1, Ordering::Less) };
            if sides[side].as_ref().is_none_or(|(_, best)| value.compare(best) == better) {
                sides[side] = Some((mask, value.clone()));
            }
            Ok(())
        }))?;
    }
    let target = target.to_number();
    let distance = |value: &Number| value.max(&target).apply(Op::Sub, value.min(&target));
    let candidates = sides.into_iter().flatten().map(|(mask, value)| (mask, value.to_number()));
    Ok(candidates.min_by_key(|(mask, value)| (distance(value), mask.count_ones())))
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    fn solvable_hands(cards: std::ops::RangeInclusive<i64>, rules: Rules) -> usize {
        let hands = cards.map(Number::whole).combinations_with_replacement(4);
        let solutions =
            hands.filter_map(|hand| solve(&hand, &Number::whole(24), rules, &StopCheck::never()).unwrap());
        solutions.inspect(|solution| assert_eq!(solution.value(), Number::whole(24))).count()
    }

    #[test]
    fn the_known_counts_of_solvable_hands() {
        assert_eq!(solvable_hands(1..=13, Rules::STANDARD), 1362);
        assert_eq!(solvable_hands(1..=13, Rules { fractions: false, ..Rules::STANDARD }), 1346);
        assert_eq!(solvable_hands(0..=13, Rules::STANDARD), 1525);
    }
}

//! One expression that reaches a target.

use super::method::find;
use crate::common::error::Result;
use crate::common::notation::NumberList;
use crate::common::number::Number;
use crate::common::parallel::StopCheck;
use crate::game24::expression::Expression;
use crate::game24::limits::Limit;
use crate::game24::rules::BasicRules;

/// An expression that equals `target`, with as few cards as the rules allow. If those cards are whole, it
/// avoids fractional and negative steps where it can. The order of the cards makes no difference.
pub fn solve(
    cards: &[Number],
    target: &Number,
    rules: BasicRules,
    stop: &StopCheck,
) -> Result<Option<Expression>> {
    Limit::SOLVE.admit(cards.len())?;
    let cards = sorted(cards);
    Ok(find(&cards, target, rules, stop)?.map(|tree| tree.to_expression(&cards, rules)))
}

pub fn solvable(cards: &[Number], target: &Number, rules: BasicRules, stop: &StopCheck) -> Result<bool> {
    Limit::SOLVE.admit(cards.len())?;
    Ok(find(&sorted(cards), target, rules, stop)?.is_some())
}

#[inline]
pub fn sorted(cards: &[Number]) -> NumberList {
    let mut cards: NumberList = cards.iter().cloned().collect();
    cards.sort_unstable();
    cards
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    fn solvable_hands(cards: std::ops::RangeInclusive<i64>, rules: BasicRules) -> usize {
        let hands = cards.map(Number::whole).combinations_with_replacement(4);
        let solutions =
            hands.filter_map(|hand| solve(&hand, &Number::whole(24), rules, &StopCheck::never()).unwrap());
        solutions.inspect(|solution| assert_eq!(solution.value(), Number::whole(24))).count()
    }

    #[test]
    fn the_known_counts_of_solvable_hands() {
        assert_eq!(solvable_hands(1..=13, BasicRules::STANDARD), 1362);
        assert_eq!(solvable_hands(1..=13, BasicRules { fractions: false, ..BasicRules::STANDARD }), 1346);
        assert_eq!(solvable_hands(0..=13, BasicRules::STANDARD), 1525);
    }
}

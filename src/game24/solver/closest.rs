//! The expression that comes closest to a target.

use super::interval::Interval;
use super::search::VisitResult;
use super::solve::{solve, sorted};
use super::subsets::{Mask, pick};
use super::window_search::{Goal, visit_window};
use crate::common::error::Result;
use crate::common::notation::NumberList;
use crate::common::number::Number;
use crate::common::operator::Op;
use crate::common::parallel::StopCheck;
use crate::game24::expression::Expression;
use crate::game24::limits::Limit;
use crate::game24::rules::BasicRules;

/// The expression with the nearest value, then the fewest cards, then the lower value.
pub fn closest(
    cards: &[Number],
    target: &Number,
    rules: BasicRules,
    stop: &StopCheck,
) -> Result<Option<Expression>> {
    Limit::CLOSEST.admit(cards.len())?;
    if let Some(exact) = solve(cards, target, rules, stop)? {
        return Ok(Some(exact));
    }
    let cards = sorted(cards);
    // Negative values matter even for a target of zero: -1 and 1 are equally near, and the lower wins.
    let searched = if *target > Number::ZERO { rules.for_values_from_zero(&cards) } else { rules };
    let mut nearest = Nearest { target, best: None, window: Interval::ALL };
    visit_window(&cards, searched, cards.len().saturating_sub(2).min(4), stop, &mut nearest)?;
    let Some(Best { cards: used, value, .. }) = nearest.best else { return Ok(None) };
    solve(
        &pick(&cards, used).cloned().collect::<NumberList>(),
        &value,
        BasicRules { use_all: true, ..rules },
        stop,
    )
}

struct Best {
    distance: Number,
    cards: Mask,
    value: Number,
}

struct Nearest<'a> {
    target: &'a Number,
    best: Option<Best>,
    /// The values that are no further from the target than the best.
    window: Interval,
}

impl Goal for Nearest<'_> {
    const BISECTS: bool = true;

    #[inline(always)]
    fn window(&self) -> Interval {
        self.window
    }

    #[inline(always)]
    fn may_want(&self, bounds: Interval) -> bool {
        self.window.intersection(bounds).is_some()
    }

    fn take(&mut self, cards: Mask, value: Number) -> VisitResult {
        if self.best.as_ref().is_some_and(|best| best.value == value) {
            return Ok(());
        }
        let minus = |a: &Number, b: &Number| a.apply(Op::Sub, b).expect("only a division can fail");
        let distance = minus(self.target.max(&value), self.target.min(&value));
        let rank = (&distance, cards.count_ones(), &value);
        if self.best.as_ref().is_none_or(|best| rank < (&best.distance, best.cards.count_ones(), &best.value))
        {
            let ends = [minus(self.target, &distance), minus(self.target, &-&distance)];
            self.window = Interval::around(ends[0].to_f64(), ends[1].to_f64());
            self.best = Some(Best { distance, cards, value });
        }
        Ok(())
    }
}

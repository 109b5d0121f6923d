//! Sums a weight over all solutions, where a solution's weight is the product of its steps' weights.

use foldhash::HashMap;

use super::search::{LastSteps, Search, found};
use super::subsets::Mask;
use super::value::{BigFraction, Value, Width, with_value};
use crate::common::number::Number;
use crate::common::operator::Op;
use crate::common::parallel::{StopCheck, Stopped};
use crate::game24::rules::BasicRules;

/// The weight of one step. The arguments are the two operands as (value, is a card), the operator, the
/// result, and whether this is the last step.
pub type StepWeight<'a> = &'a dyn Fn([(f64, bool); 2], Op, f64, bool) -> f64;

pub fn sum_over_solutions(
    sorted: &[Number],
    target: &Number,
    rules: BasicRules,
    stop: &StopCheck,
    weight: StepWeight,
) -> Result<f64, Stopped> {
    with_value!(Width::for_search(sorted, target, rules.fractions), V => {
        let search = Search::<V>::new(sorted, rules, LastSteps::ANY, stop);
        let (mut sums, mut total) = (Sums { search: &search, weight, known: HashMap::default() }, 0.0);
        for mask in search.subsets.usable(rules.use_all) {
            if !mask.is_power_of_two() || sorted[mask.trailing_zeros() as usize] == *target {
                total += sums.of(mask, &V::new(target), true)?;
            }
        }
        Ok(total)
    })
}

struct Sums<'a, V> {
    search: &'a Search<'a, V>,
    weight: StepWeight<'a>,
    known: HashMap<(Mask, Number), f64>,
}

impl<V: Value> Sums<'_, V> {
    /// The sum over the trees in which the cards of `mask` make `value`. A single card is assumed to equal
    /// `value`.
    fn of(&mut self, mask: Mask, value: &V, is_last: bool) -> Result<f64, Stopped> {
        if mask.is_power_of_two() {
            return Ok(1.0);
        }
        let key = (mask, value.to_number());
        if !self.search.can_seek(mask, value) {
            let search = self.search.in_big_fractions();
            let mut sums = Sums { search: &search, weight: self.weight, known: HashMap::default() };
            return sums.of(mask, &BigFraction::new(&key.1), is_last);
        }
        if let Some(&sum) = self.known.get(&key).filter(|_| !is_last) {
            return Ok(sum);
        }
        let (search, mut sum) = (self.search, 0.0);
        found(search.each_way(mask, value, |left, op, right| {
            let operands = [left, right].map(|(mask, value)| (value.to_f64(), mask.is_power_of_two()));
            // If both parts have the same cards, the search reports each difference and quotient twice.
            let share = if left.0 == right.0 && !op.commutes() { 0.5 } else { 1.0 };
            let parts = self.of(left.0, left.1, false)? * self.of(right.0, right.1, false)?;
            sum += share * parts * (self.weight)(operands, op, value.to_f64(), is_last);
            Ok(())
        }))?;
        if !is_last {
            self.known.insert(key, sum);
        }
        Ok(sum)
    }
}

//! A next step from where the player is.

use itertools::Itertools;

use super::state::Attempt;
use crate::common::error::{Error, Result};
use crate::common::number::Number;
use crate::common::parallel::StopCheck;
use crate::game24::checker::Reason;
use crate::game24::expression::Expression;
use crate::game24::limits::Limit;
use crate::game24::questions::solve;
use crate::game24::rules::{Rules, Wider};
use crate::game24::simplest::simplest;

#[derive(Debug, Clone)]
pub enum Hint {
    /// A way to the target from the numbers on the table.
    Way(Expression),
    /// The puzzle has a solution, but not after these moves.
    DeadEnd,
    MaybeNone,
    /// There are too many numbers for the solver, or one is too large.
    TooLarge,
}

impl Attempt {
    pub fn hint(&self, stop: &StopCheck) -> Result<Hint> {
        let mut is_too_large = false;
        for (numbers, rules) in self.hands_to_solve() {
            match self.way_from(&numbers, rules, stop) {
                Ok(Some(way)) if self.leads_to_the_target(&way, stop)? => return Ok(Hint::Way(way)),
                Ok(_) => {}
                Err(Error::Invalid(_)) => is_too_large = true,
                Err(error) => return Err(error),
            }
        }
        Ok(if is_too_large {
            Hint::TooLarge
        } else if self.can_undo() && self.check("no solution", stop)?.reason() != Reason::Ok {
            Hint::DeadEnd
        } else {
            Hint::MaybeNone
        })
    }

    fn way_from(&self, numbers: &[Number], rules: Rules, stop: &StopCheck) -> Result<Option<Expression>> {
        Limit::SOLVE.under(rules).admit(numbers.len())?;
        numbers.iter().try_for_each(|number| number.clone().within_limit().map(drop))?;
        match simplest(numbers, &self.target, rules, stop)? {
            None => solve(numbers, &self.target, rules, stop),
            found => Ok(found),
        }
    }

    /// The solver takes every number for a card, so the checker must confirm what it finds.
    fn leads_to_the_target(&self, way: &Expression, stop: &StopCheck) -> Result<bool> {
        let steps = way.steps().iter().map(ToString::to_string).collect_vec();
        Ok(self.check_working(&steps.iter().map(String::as_str).collect_vec(), stop)?.reason() == Reason::Ok
            || self.check(&way.to_string(), stop)?.reason() == Reason::Ok)
    }

    fn hands_to_solve(&self) -> Vec<(Vec<Number>, Rules)> {
        let (rules, wider) = (self.rules, self.rules.wider);
        let left = self.remaining();
        let apart = Rules { wider: Wider { joined: false, ..wider }, ..rules };
        let basic = Rules { wider: Wider { ordered: wider.ordered, ..Wider::NONE }, ..rules };
        let mut hands = vec![(left.clone(), rules), (left.clone(), basic)];
        // Of equal cards in a fixed order, a typed step may have meant others than the tiles suppose.
        let is_order_in_doubt =
            wider.ordered && left.len() < 5 && self.moves.iter().any(|each| each.was_typed);
        let orders = if is_order_in_doubt {
            left.iter().cloned().permutations(left.len()).unique().collect()
        } else {
            vec![left]
        };
        for order in orders {
            let joined = if wider.joined { with_digits_joined(&order) } else { Vec::new() };
            hands.extend([order].into_iter().chain(joined).map(|numbers| (numbers, apart)));
        }
        hands.into_iter().unique().collect()
    }
}

/// Each way to make one number of two or three of the first five digits.
fn with_digits_joined(numbers: &[Number]) -> Vec<Vec<Number>> {
    let digit = |place: usize| numbers[place].as_whole().filter(|digit| (0..=9).contains(digit));
    let digits = (0..numbers.len()).filter_map(|place| Some((place, digit(place)?))).take(5).collect_vec();
    let join = |chosen: Vec<&(usize, i64)>| {
        let mut joined = numbers.iter().cloned().map(Some).collect_vec();
        chosen.iter().for_each(|(place, _)| joined[*place] = None);
        joined[chosen[0].0] =
            Some(Number::whole(chosen.iter().fold(0, |number, (_, digit)| 10 * number + digit)));
        joined.into_iter().flatten().collect()
    };
    digits.iter().permutations(2).chain(digits.iter().permutations(3)).map(join).collect()
}

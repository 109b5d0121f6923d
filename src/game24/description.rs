//! What a table of hands says about each.

use super::expression::Expression;
use super::limits::Limit;
use super::puzzles::{difficulty, has_a_difficulty};
use super::questions::{solutions, solvable};
use super::rules::Rules;
use crate::common::error::Result;
use crate::common::number::Number;
use crate::common::parallel::StopCheck;

/// A field is `None` where its question has no answer for these cards and rules.
#[derive(Debug, Clone, Default)]
pub struct Description {
    pub solvable: bool,
    pub solutions: Option<usize>,
    pub simplest: Option<String>,
    pub difficulty: Option<f64>,
}

pub fn describe(cards: &[Number], target: &Number, rules: Rules, stop: &StopCheck) -> Result<Description> {
    if rules.basic().is_none() || cards.len() > Limit::SOLUTIONS.most() {
        return Ok(Description { solvable: solvable(cards, target, rules, stop)?, ..Description::default() });
    }
    let ways = solutions(cards, target, rules, stop)?;
    let is_rated = !ways.is_empty() && has_a_difficulty(cards);
    Ok(Description {
        solvable: !ways.is_empty(),
        solutions: Some(ways.len()),
        simplest: ways.first().map(Expression::to_string),
        difficulty: if is_rated { difficulty(cards, target, rules, stop)? } else { None },
    })
}

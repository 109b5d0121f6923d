//! The solution to show a pupil.

use super::expression::Expression;
use super::questions::solutions;
use super::rules::{Rules, Wider};
use crate::common::error::Result;
use crate::common::number::Number;
use crate::common::parallel::StopCheck;

/// With more cards, listing the solutions takes long enough to notice.
const MOST_LISTED: usize = 5;

/// With + - * / alone, and with no fraction or negative if possible. `None` if there is no such solution, or
/// if it cannot be had quickly.
pub fn simplest(
    cards: &[Number],
    target: &Number,
    rules: Rules,
    stop: &StopCheck,
) -> Result<Option<Expression>> {
    if cards.len() > MOST_LISTED || rules.wider.ordered {
        return Ok(None);
    }
    let effort = |way: &Expression| {
        let is_hard = way.steps().iter().any(|step| step.result.is_negative() || !step.result.is_whole());
        (is_hard, way.cards().len())
    };
    Ok(solutions(cards, target, Rules { wider: Wider::NONE, ..rules }, stop)?.into_iter().min_by_key(effort))
}

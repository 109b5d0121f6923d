//! Judges an answer: a `formula`, `working` in `steps`, or a claim that there is no solution.

mod formula;
mod sameness;
mod steps;
mod text;
mod verdict;
mod wording;
mod working;

pub use self::sameness::{are_one_solution, solution_index};
pub use self::text::judge;
pub use self::verdict::{Finding, Progress, Stored, Verdict};
use super::task::Task;
use crate::common::error::Result;
use crate::common::number::Number;
use crate::common::parallel::StopCheck;
use crate::game24::rules::Rules;

/// Fails only on bad cards, never on the answer's text. If `strict`, no prose may follow the last formula.
///
/// ```
/// use cardtable::common::{number::Number, parallel::StopCheck};
/// use cardtable::game24::{Rules, check};
///
/// let (cards, target) = ([1, 2, 3, 4].map(Number::whole), Number::whole(24));
/// let verdict = check("(1+2)×4+3", &cards, &target, Rules::STANDARD, false, &StopCheck::never())?;
/// assert_eq!(verdict.message(), "That comes to 15, not 24.");
/// # Ok::<(), cardtable::common::error::Error>(())
/// ```
pub fn check(
    answer: &str,
    cards: &[Number],
    target: &Number,
    rules: Rules,
    strict: bool,
    stop: &StopCheck,
) -> Result<Verdict> {
    judge(answer, &Task::new(cards, target, rules, stop)?, strict)
}

/// A strict [`check`] of steps that were given one at a time, of which none starts afresh.
pub fn check_steps(
    steps: &str,
    cards: &[Number],
    target: &Number,
    rules: Rules,
    stop: &StopCheck,
) -> Result<Verdict> {
    judge(steps, &Task { is_one_attempt: true, ..Task::new(cards, target, rules, stop)? }, true)
}

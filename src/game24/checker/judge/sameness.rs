//! Which solution an answer is.

use super::text::judge;
use super::verdict::{Finding, Progress, Verdict};
use crate::common::error::Result;
use crate::common::number::Number;
use crate::common::parallel::StopCheck;
use crate::game24::checker::task::Task;
use crate::game24::limits::Limit;
use crate::game24::rules::Rules;
use crate::game24::solver::place_among_solutions;

/// The place in [`solutions`](crate::game24::solutions) of the solution that a right answer is the same as.
pub fn solution_index(
    answer: &str,
    cards: &[Number],
    target: &Number,
    rules: Rules,
    stop: &StopCheck,
) -> Result<Option<usize>> {
    rules.basic_for("solution_index")?;
    Limit::SOLUTIONS.admit(cards.len())?;
    let task = Task::new(cards, target, rules, stop)?;
    place_of(&judge(answer, &task, false)?, &task)
}

/// `None` for a wrong answer, and where the solutions cannot be listed.
fn place_of(verdict: &Verdict, task: &Task) -> Result<Option<usize>> {
    let rules = task.rules.basic().filter(|_| task.cards.len() <= Limit::SOLUTIONS.most());
    let (Finding::Right, Some((expression, _)), Some(rules)) = (&verdict.finding, &verdict.reading, rules)
    else {
        return Ok(None);
    };
    // Working does not say which of two equal numbers it takes, so its steps may fit another formula too.
    let steps =
        matches!(verdict.progress, Progress::OfWorking { .. }).then(|| verdict.steps_and_remaining().0);
    place_among_solutions(expression, steps.as_deref(), task.cards, task.target, rules, task.stop)
}

/// Whether the guesses are all one formula, or all the same solution.
pub fn are_one_solution(guesses: &[String], task: &Task) -> Result<bool> {
    let Some((first, others)) = guesses.split_first() else { return Ok(true) };
    let first = judge(first, task, false)?;
    for other in others {
        let other = judge(other, task, false)?;
        if other.reading != first.reading {
            let place = place_of(&other, task)?;
            if place.is_none() || place != place_of(&first, task)? {
                return Ok(false);
            }
        }
    }
    Ok(true)
}

//! The questions about a hand. This is the one place that chooses between the `solver` and the `wider` search.

use super::expression::Expression;
use super::rules::Rules;
use super::solver::{self, CountdownTable, Window};
use super::wider;
use crate::common::error::Result;
use crate::common::number::Number;
use crate::common::parallel::{StopCheck, Workers};

/// An expression that equals `target`, or `None` if there is none.
///
/// ```
/// use cardtable::common::{number::Number, parallel::StopCheck};
/// use cardtable::game24::{Rules, solve};
///
/// let cards = [3, 3, 8, 8].map(Number::whole);
/// let way = solve(&cards, &Number::whole(24), Rules::STANDARD, &StopCheck::never())?;
/// assert_eq!(way.unwrap().to_string(), "8/(3-8/3)");
/// # Ok::<(), cardtable::common::error::Error>(())
/// ```
#[inline]
pub fn solve(
    cards: &[Number],
    target: &Number,
    rules: Rules,
    stop: &StopCheck,
) -> Result<Option<Expression>> {
    match rules.basic() {
        Some(basic) => solver::solve(cards, target, basic, stop),
        None => wider::solve(cards, target, rules, stop),
    }
}

#[inline]
pub fn solvable(cards: &[Number], target: &Number, rules: Rules, stop: &StopCheck) -> Result<bool> {
    match rules.basic() {
        Some(basic) => solver::solvable(cards, target, basic, stop),
        None => Ok(wider::any_solution(cards, target, rules, stop)?.is_some()),
    }
}

/// The distinct solutions, simplest first.
pub fn solutions(
    cards: &[Number],
    target: &Number,
    rules: Rules,
    stop: &StopCheck,
) -> Result<Vec<Expression>> {
    solver::solutions(cards, target, rules.basic_for("solutions")?, stop)
}

/// The expression with the nearest value, then the fewest cards, then the lower value.
pub fn closest(
    cards: &[Number],
    target: &Number,
    rules: Rules,
    stop: &StopCheck,
) -> Result<Option<Expression>> {
    match rules.basic() {
        Some(basic) => solver::closest(cards, target, basic, stop),
        None => wider::closest(cards, target, rules, stop),
    }
}

/// The targets within reach, lowest first.
pub fn targets(cards: &[Number], window: Window, rules: Rules, stop: &StopCheck) -> Result<Vec<i64>> {
    let mut reached = vec![false; window.width()];
    mark_targets(cards, window, rules, &mut CountdownTable::default(), &mut reached, stop)?;
    Ok((window.low..).zip(reached).filter_map(|(target, is_reached)| is_reached.then_some(target)).collect())
}

/// Marks the targets of hand `i` in row `i` of `reached`, which starts out all false.
pub fn targets_many<H: AsRef<[Number]>>(
    game: impl Fn(usize) -> (H, Rules) + Sync,
    window: Window,
    reached: &mut [bool],
    workers: &Workers,
) -> Result<()> {
    // Neighbouring rows tend to share cards, so a thread takes a run of them.
    let rows_a_task = (reached.len() / window.width() / 64).clamp(1, 256);
    let tasks = reached.chunks_mut(rows_a_task * window.width()).enumerate();
    let tables = workers.fold(tasks, CountdownTable::default, |table, (task, rows), stop| {
        for (row, reached) in (task * rows_a_task..).zip(rows.chunks_mut(window.width())) {
            let (cards, rules) = game(row);
            mark_targets(cards.as_ref(), window, rules, table, reached, stop)?;
        }
        Ok(())
    });
    tables.map(drop)
}

fn mark_targets(
    cards: &[Number],
    window: Window,
    rules: Rules,
    table: &mut CountdownTable,
    reached: &mut [bool],
    stop: &StopCheck,
) -> Result<()> {
    match rules.basic() {
        Some(basic) => solver::mark_targets(cards, window, basic, table, reached, stop),
        None => wider::mark_targets(cards, window, rules, reached, stop),
    }
}

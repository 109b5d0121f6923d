//! Finds the final answer of a long reply, and hands it to the judge.

use super::answer::{self, Answer};
use super::fault::Fault;
use super::judge::{Verdict, are_one_solution, judge};
use super::task::Task;
use crate::common::error::Result;
use crate::common::number::Number;
use crate::common::parallel::StopCheck;
use crate::game24::rules::Rules;

/// The verdict on a reply's final answer, and the text of that answer. If `marked`, only an answer in a tag,
/// in a box or after a label counts.
///
/// ```
/// use cardtable::common::{number::Number, parallel::StopCheck};
/// use cardtable::game24::{Reason, Rules, grade};
///
/// let (cards, target) = ([1, 2, 3, 4].map(Number::whole), Number::whole(24));
/// let reply = "Take (1+2+3)*4. Check: 6*4 = 24.";
/// let (verdict, answer) = grade(reply, &cards, &target, Rules::STANDARD, false, &StopCheck::never())?;
/// assert_eq!((verdict.reason(), answer.as_str()), (Reason::Ok, "(1+2+3)*4"));
/// # Ok::<(), cardtable::common::error::Error>(())
/// ```
pub fn grade(
    reply: &str,
    cards: &[Number],
    target: &Number,
    rules: Rules,
    marked: bool,
    stop: &StopCheck,
) -> Result<(Verdict, String)> {
    let task = Task::new(cards, target, rules, stop)?;
    let Answer { text, guesses, fault } = answer::find(reply, &task, marked)?;
    let verdict = match fault {
        Some(fault) => task.refusal(fault),
        None if !are_one_solution(&guesses, &task)? => task.refusal(Fault::TwoGuesses),
        None => judge(&text, &task, false)?,
    };
    Ok((verdict, text))
}

/// The final answer of a reply whose cards are not known.
pub fn extract(reply: &str, stop: &StopCheck) -> Result<String> {
    Ok(answer::find(reply, &Task::without_cards(stop), false)?.text.trim().to_owned())
}

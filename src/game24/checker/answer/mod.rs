//! Picks the answer that counts in a long reply: the last, right or wrong.
//!
//! The reply is read from its end. Each mark, and each guess or claim in the `prose` between the marks, is a
//! candidate. One that may only refer to an earlier answer waits until that is found.

mod calculations;
mod candidate;
mod marked;
mod prose;

pub use self::candidate::Answer;
use self::candidate::{Candidate, Role};
use self::prose::Prose;
use super::fault::Fault;
use super::formulas::{Formula, formulas_of, numbers_in, refuse_if_long, retraction_in};
use super::marks::{Mark, MarkKind, Marks, outside_thinking};
use super::task::Task;
use super::tokens::with_numerals_read;
use crate::common::parallel::Stopped;

/// The most candidates that may wait for an earlier answer. No answer has this many steps to check.
const MOST_WAITING: usize = 20;

pub fn find(reply: &str, task: &Task, only_marks: bool) -> Result<Answer, Stopped> {
    let Some(text) = outside_thinking(reply, task.stop)? else {
        return Ok(Answer::refused("", Fault::CutOff));
    };
    let text = if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text };
    let text = &*with_numerals_read(&text, task.stop)?;
    let (mut marks, mut prose, mut waiting) =
        (Marks::new(text, task), Prose::new(text, task), PendingCandidates::default());
    loop {
        let mark = marks.next().transpose()?;
        let floor = mark.as_ref().map_or(0, |mark| mark.end);
        if !only_marks {
            let has_formula = prose.has_formula_after(floor)?;
            let retraction =
                if has_formula { end_of_commitment(text, mark.as_ref(), &marks, task)? } else { 0 };
            while let Some(candidate) = prose.next_after(floor, retraction)? {
                if let Some(answer) = waiting.settle(candidate, task) {
                    return Ok(answer);
                }
            }
        }
        let Some(mark) = mark else { break };
        if let Some(candidate) = marked::candidate(text, &mark, task, only_marks)?
            && let Some(answer) = waiting.settle(candidate, task)
        {
            return Ok(answer);
        }
    }
    let unfound = || (!only_marks).then(|| all_equations(text, task)).flatten();
    let fault = || match text.contains(char::is_numeric) {
        false => Fault::Silent,
        true if only_marks => Fault::NoMark,
        true => Fault::NoAnswer,
    };
    Ok(waiting.last().or_else(unfound).unwrap_or_else(|| Answer::refused("", fault())))
}

/// A short reply whose equations hold all the cards is one answer, though its steps are out of order or run
/// together.
fn all_equations(text: &str, task: &Task) -> Option<Answer> {
    refuse_if_long(text).ok()?;
    let formulas = formulas_of(text);
    let span = formulas.first()?.span().start..formulas.last()?.span().end;
    let holds_cards =
        task.rules.use_all && task.missing_and_extra(&numbers_in(&text[span], task.rules)).0.is_empty();
    (holds_cards && formulas.iter().all(Formula::is_equation)).then(|| Answer::in_words(text))
}

/// A tag, a box or a label that says "answer" commits a reply to what it holds, up to a retraction.
/// `mark` is the last before the prose in question, and `earlier` gives the others.
fn end_of_commitment(
    text: &str,
    mark: Option<&Mark>,
    earlier: &Marks,
    task: &Task,
) -> Result<usize, Stopped> {
    let earlier = earlier.clone().take(MOST_WAITING);
    for mark in mark.cloned().map(Ok).into_iter().chain(earlier) {
        let mark = mark?;
        let is_an_answer = |candidate: Candidate| candidate.role != Role::Result;
        if mark.kind != MarkKind::Loose
            && marked::candidate(text, &mark, task, true)?.is_some_and(is_an_answer)
        {
            return Ok(retraction_in(text, mark.end, task.stop)?.unwrap_or(text.len()));
        }
    }
    Ok(0)
}

/// The candidates that may yet give way to an earlier one, last first.
#[derive(Default)]
struct PendingCandidates(Vec<Candidate>);

impl PendingCandidates {
    /// The final answer, if this earlier candidate settles it.
    fn settle(&mut self, earlier: Candidate, task: &Task) -> Option<Answer> {
        self.0.retain(|later| !later.gives_way_to(&earlier, task));
        let is_settled = matches!(earlier.role, Role::Guess | Role::Claim) || self.0.len() == MOST_WAITING;
        self.0.push(earlier);
        if is_settled { std::mem::take(self).last() } else { None }
    }

    fn last(self) -> Option<Answer> {
        self.0.into_iter().next().map(|candidate| candidate.answer)
    }
}

//! Finds the final answer of a long reply and judges it.
//!
//! The reply is read from its end. `calculations` finds the guesses in open prose, and `marked` judges what
//! stands in a mark such as `<answer>`.

mod calculations;
mod marked;

use std::ops::Range;

use self::calculations::Calculations;
use super::arrangement::take;
use super::check::Task;
use super::fault::{Fault, Reason};
use super::reading::{self, Setting, last_claim, marks_backwards};
use super::verdict::Verdict;
use crate::common::error::Result;
use crate::common::notation::NumberList;
use crate::common::number::Number;
use crate::common::parallel::StopCheck;
use crate::game24::rules::Rules;

struct Answer {
    span: Range<usize>,
    verdict: Verdict,
    role: Role,
}

/// Whether an answer may only be there to check an earlier one.
enum Role {
    Guess,
    /// A guess that states a result other than the target.
    Miss,
    /// A word such as "check" introduces it.
    CalledACheck,
    /// It is no guess by itself. Holds the numbers of each calculation, which must all be from the steps of
    /// the answer that it checks.
    Repeats(Vec<NumberList>),
}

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
    let reply = reading::with_numerals_read(reply);
    let (task, mut later) = (Task::new(cards, target, rules, stop)?, None);
    for text in reading::outside_thinking_backwards(&reply) {
        let (mut prose, mut place, mut end) = (Calculations::new(text, &task), 0, text.len());
        for mark in marks_backwards(text).map(Some).chain([None]) {
            let floor = mark.as_ref().map_or(0, |mark| mark.end);
            while !marked && end > floor {
                stop.tick(100)?;
                if let Some(answer) = next_in_prose(&mut prose, &task, &mut place, &mut end, floor)?
                    && let Some(chosen) = choose(text, answer, &mut later, &task)
                {
                    return Ok(chosen);
                }
            }
            stop.tick(100)?;
            if let Some(mark) = mark
                && let Some(answer) = marked::judge(text, &mark, &task, marked)?
                && let Some(chosen) = choose(text, answer, &mut later, &task)
            {
                return Ok(chosen);
            }
        }
    }
    Ok(later.map_or_else(
        || (task.refusal(Fault::NoAnswer), String::new()),
        |(text, answer)| (answer.verdict, text.into()),
    ))
}

/// The final answer, if `answer` settles it. An answer that may only be a check settles nothing: it waits in
/// `later` until an earlier answer shows whether it checks that.
fn choose<'a>(
    text: &'a str,
    answer: Answer,
    later: &mut Option<(&'a str, Answer)>,
    task: &Task,
) -> Option<(Verdict, String)> {
    let typed = text[answer.span.clone()].trim();
    if matches!(answer.role, Role::CalledACheck | Role::Repeats(_)) {
        // In "Check: <working>. So 24." with no guess before it, the working is the answer, and not the 24.
        let is_fuller = |(_, waiting): &(_, Answer)| {
            checks(waiting, &answer, task)
                && matches!(waiting.role, Role::Repeats(_))
                && matches!(answer.role, Role::CalledACheck)
        };
        if later.as_ref().is_none_or(is_fuller) {
            *later = Some((typed, answer));
        }
        return None;
    }
    Some(match later.take() {
        Some((later_typed, waiting)) if !checks(&waiting, &answer, task) => {
            (waiting.verdict, later_typed.into())
        }
        _ => (answer.verdict, typed.into()),
    })
}

/// Whether `later` only checks `earlier`. A try that states a miss is not checked, but replaced.
fn checks(later: &Answer, earlier: &Answer, task: &Task) -> bool {
    let has_formula = earlier.verdict.reading.is_some() || earlier.verdict.reason() == Reason::Syntax;
    match (&later.role, &earlier.role) {
        (Role::Repeats(all), _) => {
            has_formula && all.iter().all(|numbers| are_from_its_steps(numbers, &earlier.verdict, task))
        }
        (_, Role::Miss) => false,
        _ => has_formula,
    }
}

/// Whether these numbers, each as often as it is listed, are among the cards, the target, and the results of the
/// verdict's formula. A fraction counts as its two parts, and a sign does not count.
fn are_from_its_steps(numbers: &[Number], verdict: &Verdict, task: &Task) -> bool {
    let steps = verdict.reading.iter().flat_map(|(expression, _)| expression.steps());
    let mut known: NumberList = task.cards.into();
    for result in steps.map(|step| step.result).chain([task.target.clone()]) {
        let size = if result.is_negative() { -&result } else { result };
        let parts = size.parts().filter(|_| !size.is_whole());
        known.extend(parts.into_iter().flat_map(<[i64; 2]>::from).map(Number::whole).chain([size]));
    }
    take(&mut known, numbers)
}

/// Moves back over one gap and the calculation before it, and returns the answer there, if any.
/// `end` is where the text that has not been looked at ends.
fn next_in_prose(
    prose: &mut Calculations,
    task: &Task,
    place: &mut usize,
    end: &mut usize,
    floor: usize,
) -> Result<Option<Answer>> {
    let (text, is_in_game) = (prose.text, |number: &Number| task.has(number));
    let span = prose.get(*place, floor).map(|found| found.formula.span());
    let gap = span.as_ref().map_or(floor, |span| span.end).min(*end)..*end;
    let claim = |span| Ok(Some(Answer { span, verdict: task.judge_claim()?, role: Role::Guess }));
    if let Some(sentence) = last_claim(text, gap, &is_in_game) {
        return claim(sentence);
    }
    *end = span.as_ref().map_or(floor, |span| span.start);
    if span.is_none() {
        return Ok(None);
    }
    *place += 1;
    let Some(guess) = prose.guess_ending_at(*place - 1) else { return Ok(None) };
    let (steps, first) = (&guess.steps[..], guess.steps[0]);
    if let Some(span) = prose.touched(steps, Setting::Prose) {
        return Ok(Some(Answer {
            verdict: task.refuse_touched(&text[span.clone()]),
            span,
            role: Role::Guess,
        }));
    }
    let is_miss = marked::states_a_miss(&prose.found[steps[steps.len() - 1]], task);
    // As in "there is no solution, and the closest is 1+1+1+1 = 4".
    prose.get(first + 1, 0);
    let before = prose.gap_before(first);
    if is_miss
        && let Some(sentence) = last_claim(text, before.clone(), &is_in_game).filter(|sentence| {
            sentence.end == before.end && !text[..before.end].ends_with(['\n', '\r'])
                || reading::calls_it_nearest(&text[sentence.end..before.end])
        })
    {
        return claim(sentence);
    }
    let may_explain = steps.len() > 1 || guess.cards < task.cards.len();
    let role = match () {
        () if may_explain && prose.is_given_as_reason(first) => Role::CalledACheck,
        () if is_miss => Role::Miss,
        () => Role::Guess,
    };
    Ok(Some(Answer { span: prose.span(steps), verdict: task.judge(&prose.written(steps), true)?, role }))
}

//! Judges an answer that is given in steps, and passes over what only repeats them.

use smallvec::SmallVec;

use super::check::Task;
use super::equation::Equation;
use super::fault::{Fault, Reason};
use super::reading::gives_reason;
use super::steps::judge_steps;
use super::verdict::{Finding, Progress, Verdict};

pub fn judge_working(equations: &[Equation], task: &Task, strict: bool) -> Verdict {
    let steps: SmallVec<[&Equation; 8]> = equations.iter().filter(|equation| equation.is_step()).collect();
    let mut verdict = judge_steps(&steps, task);
    let is_judged_whole =
        verdict.reason() == Reason::Ok && matches!(verdict.progress, Progress::OfWorking { .. });
    if verdict.reason() != Reason::Ok {
        verdict = without_repeats(&steps, task).unwrap_or(verdict);
    }
    if strict && verdict.reason() == Reason::Ok {
        let unchecked =
            equations.iter().zip(1..).filter(|(equation, _)| !(is_judged_whole && equation.is_step()));
        let mut faults = unchecked.filter_map(|(equation, number)| {
            Some(Fault::InStep(number, equation.falsehood(task.rules)?.into()))
        });
        if let Some(fault) = faults.next() {
            verdict.finding = Finding::Wrong(fault);
        }
    }
    verdict
}

/// The verdict on working that is right but for what repeats it: a line of the times table beside its step,
/// or a check or a second method after its end.
fn without_repeats(steps: &[&Equation], task: &Task) -> Option<Verdict> {
    let if_right =
        |steps: &[&Equation]| Some(judge_steps(steps, task)).filter(|verdict| verdict.reason() == Reason::Ok);
    let is_said_again = |place: usize| {
        let line = steps[place].times_table().filter(|_| steps[place].falsehood(task.rules).is_none());
        line.is_some() && steps[place + 1..].iter().any(|later| later.times_table() == line)
    };
    let once: SmallVec<[_; 8]> =
        (0..steps.len()).filter(|&place| !is_said_again(place)).map(|place| steps[place]).collect();
    let without_times_table = (once.len() < steps.len()).then(|| if_right(&once)).flatten();
    without_times_table.or_else(|| {
        let (end, verdict) =
            (1..steps.len().min(task.cards.len())).find_map(|end| Some((end, if_right(&steps[..end])?)))?;
        let rest = &steps[end..];
        let is_check =
            gives_reason(rest[0].lead) && rest.iter().all(|step| step.falsehood(task.rules).is_none());
        (is_check || if_right(rest).is_some()).then_some(verdict)
    })
}

//! Judges an answer of several equations: its last whole attempt, with any further step.

use itertools::Itertools;

use super::formula::judge_equation;
use super::steps::{ReadingBudget, judge_steps};
use super::verdict::{Finding, Verdict};
use crate::game24::checker::fault::{Fault, Reason};
use crate::game24::checker::formulas::{Equation, gives_reason};
use crate::game24::checker::task::Task;

type Steps<'a> = Vec<&'a Equation<'a>>;

/// One formula over the cards, or working whose steps are all sound. It may miss the target.
struct Attempt<'a> {
    steps: Steps<'a>,
    verdict: Verdict,
}

impl Attempt<'_> {
    fn is_repeated_by(&self, equation: &Equation) -> bool {
        self.steps.iter().any(|step| equation.repeats(step))
    }

    /// That a check is true is tested with all the other equations.
    fn is_checked_by(&self, equation: &Equation) -> bool {
        equation.is_called_a_check && equation.states_result() || self.is_repeated_by(equation)
    }
}

pub fn judge_working<'a>(steps: &[&'a Equation<'a>], task: &Task) -> Verdict {
    let judge = Judge { task, tries: ReadingBudget::for_steps(steps, task.rules) };
    let as_written = judge_steps(steps, task, &judge.tries);
    if as_written.reason() == Reason::Ok || task.is_one_attempt {
        return as_written;
    }
    let (mut last, mut rest) = (None, Steps::new());
    for &step in steps {
        rest.push(step);
        if let Some(attempt) = judge.attempt_that_ends(last.as_ref(), &rest) {
            (last, rest) = (Some(attempt), Steps::new());
        }
    }
    let Some(last) = last else { return as_written };
    rest.retain(|step| !last.is_checked_by(step));
    let mut verdict = if rest.is_empty() {
        last.verdict
    } else {
        judge_steps(&[last.steps, rest.clone()].concat(), task, &judge.tries)
    };
    if verdict.reason() == Reason::Ok || !rest.is_empty() {
        let falsehood = |step: &&Equation| Some(Fault::InStep(step.number, step.falsehood()?.into()));
        verdict.finding = steps.iter().find_map(falsehood).map_or(verdict.finding, Finding::Wrong);
    }
    verdict
}

struct Judge<'a> {
    task: &'a Task<'a>,
    tries: ReadingBudget,
}

impl Judge<'_> {
    /// The attempt that ends with the last of `rest`, which are the equations since the `earlier` attempt.
    fn attempt_that_ends<'a>(
        &self,
        earlier: Option<&Attempt<'a>>,
        rest: &[&'a Equation<'a>],
    ) -> Option<Attempt<'a>> {
        let (task, &step) = (self.task, rest.last()?);
        let operands = step.operands();
        let is_over_cards = step.goes_on_by.is_none() && operands.len() > 1 && task.are_its_cards(&operands);
        let alone = || Attempt { steps: vec![step], verdict: judge_equation(step, task) };
        if is_over_cards && operands.len() == task.cards.len() && task.rules.basic().is_some() {
            return Some(alone());
        }
        let is_check = |step: &Equation| earlier.is_some_and(|earlier| earlier.is_checked_by(step));
        if let Some(earlier) = earlier {
            if operands.len() < task.cards.len() && rest.iter().all(|step| earlier.is_repeated_by(step)) {
                return None;
            }
            // Where cards may be left over, or under the wider rules, an attempt can go on.
            let further = rest.iter().copied().filter(|step| !step.is_called_a_check);
            let longer = || self.sound_working(&earlier.steps.iter().copied().chain(further).collect_vec());
            if let Some(longer) = (!step.is_called_a_check).then(longer).flatten() {
                return Some(longer);
            }
        }
        let checks = rest.iter().take_while(|step| is_check(step)).count().min(rest.len() - 1);
        let has_wrong_cards = rest.len() == 1 && operands.len() >= task.cards.len() && !is_check(step);
        let working = (0..=checks).find_map(|start| self.sound_working(&rest[start..]));
        working.or_else(|| (is_over_cards || has_wrong_cards).then(alone))
    }

    /// These steps as sound working that uses the cards: as they stand, or in another order. Left out may be
    /// those that another step repeats, and all or none of those after a word such as "Check".
    fn sound_working<'a>(&self, steps: &[&'a Equation<'a>]) -> Option<Attempt<'a>> {
        let numbers = steps.iter().flat_map(|step| step.operands()).collect_vec();
        let is_false = |step: &&Equation| step.falsehood().is_some();
        if !self.task.missing_and_extra(&numbers).0.is_empty()
            || !self.tries.take()
            || steps.iter().any(is_false)
        {
            return None;
        }
        let is_check = |&(place, step): &(usize, &Equation)| {
            place > 0 && step.states_result() && gives_reason(step.lead)
        };
        let unchecked = steps
            .iter()
            .copied()
            .enumerate()
            .filter(|step| !is_check(step))
            .map(|(_, step)| step)
            .collect_vec();
        let all = [Some(steps), (unchecked.len() < steps.len()).then_some(&unchecked[..])];
        let selections = || all.into_iter().flatten().flat_map(|steps| self.without_repeats(steps));
        let can_move = steps.iter().all(|step| step.states_result() && step.goes_on_by.is_none());
        let reordered = selections().filter(|_| can_move).flat_map(|steps| {
            let count = steps.len();
            steps.into_iter().permutations(count).skip(1)
        });
        selections().chain(reordered).take_while(|_| self.tries.take()).find_map(|steps| {
            let verdict = judge_steps(&steps, self.task, &self.tries);
            let is_sound = matches!(verdict.finding, Finding::Right | Finding::Wrong(Fault::Value { .. }));
            is_sound.then_some(Attempt { steps, verdict })
        })
    }

    /// Each way to leave out steps that one of the others repeats, from none on.
    fn without_repeats<'a>(&self, steps: &[&'a Equation<'a>]) -> impl Iterator<Item = Steps<'a>> {
        let is_repeated = move |place: usize, left_out: &[usize]| {
            (0..steps.len()).any(|other| !left_out.contains(&other) && steps[place].repeats(steps[other]))
        };
        let repeated = (0..steps.len()).filter(move |&place| is_repeated(place, &[place]));
        repeated
            .powerset()
            .take_while(|_| self.tries.take())
            .filter(move |left_out| left_out.iter().all(|&place| is_repeated(place, left_out)))
            .map(move |left_out| {
                (0..steps.len()).filter(|place| !left_out.contains(place)).map(|place| steps[place]).collect()
            })
    }
}

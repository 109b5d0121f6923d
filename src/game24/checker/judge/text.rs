//! Reads an answer's text, and hands its formula, its working or its claim on to be judged.

use smallvec::SmallVec;

use super::formula::{judge_equation, judge_formula};
use super::verdict::{Finding, Progress, Verdict};
use super::working::judge_working;
use crate::common::error::Result;
use crate::common::notation::read_numbers;
use crate::common::number::Number;
use crate::game24::checker::arrangement::on_the_table;
use crate::game24::checker::claims::{is_nearest_miss, last_claim};
use crate::game24::checker::fault::{Fault, Reason};
use crate::game24::checker::formulas::{
    Equation, Formula, Setting, ends_in_operation, formulas_of, is_a_date, normalised, numbers_in,
    prose_after, read, refuse_if_long, stray_number, touching,
};
use crate::game24::checker::task::Task;
use crate::game24::checker::tokens::with_numerals_read;
use crate::game24::limits::Limit;
use crate::game24::questions::solvable;
use crate::game24::solver::sorted;

#[inline]
pub fn judge(answer: &str, task: &Task, strict: bool) -> Result<Verdict> {
    task.stop.tick(answer.len().min(1000))?;
    if let Err(fault) = refuse_if_long(answer) {
        return Ok(task.refusal(fault));
    }
    let answer = &*with_numerals_read(answer, task.stop)?;
    let fewest = if task.rules.use_all { task.cards.len() } else { 2 };
    let plain = normalised(answer);
    let as_one = match read(&plain, task.rules, Some(fewest)) {
        Ok(parsed) => judge_formula(parsed, task),
        Err(fault) if fault.reason() < Reason::Syntax => return Ok(task.refusal(fault)),
        Err(fault) => task.refusal(fault),
    };
    // 2026-8-3 is also a formula, whose year is no card.
    if (as_one.reason() == Reason::Syntax || as_one.extra.last().is_some_and(|extra| !extra.is_within(1899)))
        && is_a_date(answer)
    {
        return Ok(task.refusal(Fault::Date));
    }
    // Most answers are one formula, with its value or without.
    let is_its_value = |result: &str| {
        as_one
            .reading
            .as_ref()
            .is_some_and(|(_, value)| Number::from_digits(result.trim()).as_ref() == Some(value))
    };
    if as_one.reason() != Reason::Syntax
        && plain.split_once('=').is_none_or(|(_, result)| is_its_value(result))
    {
        return Ok(as_one);
    }
    judge_text(answer, as_one, task, strict)
}

/// Judges an answer that is more than a formula. `as_one` is the verdict on it as one formula.
fn judge_text(answer: &str, as_one: Verdict, task: &Task, strict: bool) -> Result<Verdict> {
    let is_unread = as_one.reason() == Reason::Syntax;
    if let Some(rest) = after_its_cards(answer, task).filter(|_| is_unread) {
        return judge(rest, task, strict);
    }
    let formulas = formulas_of(answer);
    let equations = Equation::all_of(answer, &formulas, task);
    let is_later_guess = |formula: &Formula, claim_end| {
        formula.span().start >= claim_end && !is_nearest_miss(answer, formula.span().start)
    };
    if let Some(claim) = last_claim(answer, 0..answer.len(), task)?
        && !formulas.iter().any(|formula| is_later_guess(formula, claim.end))
    {
        // "1 equals 24" is no equation in "no formula of 1, 1, 1 and 1 equals 24".
        let falsehood = equations.iter().filter(|equation| equation.is_step()).find_map(Equation::falsehood);
        return falsehood.map_or_else(|| judge_claim(task), |fault| Ok(task.refusal(fault)));
    }
    let Some(last) = equations.last() else { return Ok(as_one) };
    let is_list = equations.len() > 1 && task.are_its_cards(&last.operands());
    if is_unread && !is_list && !formulas.iter().any(Formula::is_equation) {
        return Ok(as_one);
    }
    let setting = |place: usize| match () {
        () if place + 1 < formulas.len() => Setting::Step,
        () if last.states_result() => Setting::Prose,
        () => Setting::AmongWords,
    };
    if let Some(span) =
        (0..formulas.len()).find_map(|place| touching(answer, &formulas, place, setting(place), task))
    {
        return Ok(task.refusal(Fault::Touched(answer[span].trim().into())));
    }
    let steps: SmallVec<[&Equation; 8]> = equations.iter().filter(|equation| equation.is_step()).collect();
    let mut verdict = match steps[..] {
        [_, _, ..] => judge_working(&steps, task),
        _ => judge_one_step(answer, &formulas, &equations, as_one, task),
    };
    // A step that misses the target is no fault while the attempt goes on, so its result must be true.
    if verdict.reason() == Reason::Ok || task.is_one_attempt && verdict.only_misses_the_target() {
        let mut unjudged = equations.iter().filter(|equation| steps.len() < 2 || !equation.is_step());
        verdict.finding = unjudged.find_map(Equation::falsehood).map_or(verdict.finding, Finding::Wrong);
    }
    let tail = &answer[formulas[formulas.len() - 1].span().end..];
    if let Some(prose) = strict.then(|| prose_after(tail, task)).flatten() {
        verdict.finding = Finding::Wrong(Fault::ProseFollows(prose.into()));
    }
    if matches!(verdict.reason(), Reason::Ok | Reason::Syntax) {
        return Ok(verdict);
    }
    explain(answer, &formulas, &equations, verdict, task)
}

/// The verdict on a claim that there is no solution.
fn judge_claim(task: &Task) -> Result<Verdict> {
    let &Task { cards, target, rules, stop, .. } = task;
    let most = Limit::SOLVE.under(rules).most();
    Ok(if cards.len() > most {
        task.refusal(Fault::ClaimUncheckable(most))
    } else if solvable(cards, target, rules, stop)? {
        task.refusal(Fault::Solvable { target: target.clone() })
    } else {
        Verdict::without_reading(Finding::RightThatNoneExists, cards, rules)
    })
}

fn judge_one_step(
    answer: &str,
    formulas: &[Formula],
    equations: &[Equation],
    as_one: Verdict,
    task: &Task,
) -> Verdict {
    let (first, lead) = (&equations[0], &answer[..formulas[0].span().start]);
    // Words may lead up to the equation: 我的算法是…, or 用2、4、4、8算24点：…
    let is_the_question = lead.trim_end().ends_with([':', '：'])
        && numbers_in(lead, task.rules).iter().all(|number| task.has(number));
    let has_lead = lead.contains(char::is_alphabetic)
        && (is_the_question || !lead.contains(char::is_numeric))
        && touching(answer, formulas, 0, Setting::Mark, task).is_none();
    let is_read_anew = if as_one.reason() == Reason::Syntax { has_lead } else { first.is_worked_late() };
    let mut verdict = if is_read_anew { judge_equation(first, task) } else { as_one };
    match verdict.reason() {
        // `(2) 3×4=12` is right only if the 2 is a card, and true only if it is the question's number.
        Reason::Ok if after_bracketed_number(answer).is_some() && lead.len() > 2 => {
            return task.refusal(Fault::TwoReadings);
        }
        // One step with a wrong result is no sound step.
        Reason::Cards if equations.iter().any(|equation| equation.falsehood().is_some()) => {
            let remaining = on_the_table(task.cards, task.rules).into_vec();
            verdict.progress = Progress::Listed { steps: Vec::new(), remaining };
        }
        _ => {}
    }
    verdict
}

/// Only text that was read whole can be blamed for its cards or its value. This looks for a truer reason.
#[cold]
fn explain(
    answer: &str,
    formulas: &[Formula],
    equations: &[Equation],
    mut verdict: Verdict,
    task: &Task,
) -> Result<Verdict> {
    let reason = verdict.reason();
    if matches!(reason, Reason::Cards | Reason::Value) {
        // In `8×4=32，再减4×2=24` the second step goes on from the first, in words.
        let goes_on = equations.iter().find(|each| each.goes_on_by.is_none() && ends_in_operation(each.lead));
        let in_words = goes_on.map(|step| {
            let words = step.lead.trim_start_matches(|mark: char| !mark.is_alphabetic());
            Fault::Touched(format!("{words}{}", step.formula()).into())
        });
        if let Some(fault) = in_words.or_else(|| equations.iter().find_map(Equation::unreadable)) {
            return Ok(task.refusal(fault));
        }
        if let Some((first, value, second)) =
            equations.iter().find_map(|each| each.run_together(&verdict.missing))
        {
            verdict.finding = Finding::Wrong(Fault::RunsOn(Box::new((first.into(), value, second.into()))));
        }
    }
    let repeated = Some(task.target).filter(|_| reason != Reason::Cards);
    let stray =
        || stray_number(answer, formulas, repeated).map(|rest| task.refusal(Fault::StrayNumber(rest.into())));
    Ok(second_reading(answer, task)?.or_else(stray).unwrap_or(verdict))
}

/// The verdict on an answer that is right if its points or spaced slashes separate steps, as in `8-4=4.2+4=6`,
/// or if a leading `(1)` is the question's number. It passes only where the first reading is far-fetched.
fn second_reading(answer: &str, task: &Task) -> Result<Option<Verdict>> {
    let (text, is_clear) = match after_bracketed_number(answer) {
        Some(rest) if after_bracketed_number(rest).is_none() => {
            (rest.into(), !answer.trim_start().starts_with('(') || rest.starts_with(' '))
        }
        None if answer.contains('.') || answer.contains(" / ") => {
            (answer.replace('.', ";").replace(" / ", ";"), false)
        }
        _ => return Ok(None),
    };
    let verdict = Some(judge(&text, task, true)?).filter(|verdict| verdict.reason() == Reason::Ok);
    Ok(verdict.map(|verdict| if is_clear { verdict } else { task.refusal(Fault::TwoReadings) }))
}

/// What follows the cards, where a pupil has copied them before a colon.
fn after_its_cards<'a>(answer: &'a str, task: &Task) -> Option<&'a str> {
    let (copied, rest) = answer.split_once([':', '：'])?;
    (sorted(&read_numbers(copied, task.rules.faces).ok()?) == sorted(task.cards)).then_some(rest)
}

/// What follows a leading `(1)`.
fn after_bracketed_number(answer: &str) -> Option<&str> {
    let number = answer.trim_start().strip_prefix(['(', '（'])?;
    number
        .trim_start_matches(char::is_numeric)
        .strip_prefix([')', '）'])
        .filter(|rest| rest.trim_start().starts_with(|next: char| next.is_numeric() || "([（".contains(next)))
}

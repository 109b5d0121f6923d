//! Judges all that stands in one mark: every equation must be true, and there may be only one guess.

use super::calculations::{Calculation, Calculations, Guess};
use super::{Answer, Role, are_from_its_steps};
use crate::common::error::Result;
use crate::common::number::Number;
use crate::game24::checker::check::Task;
use crate::game24::checker::equation::Equation;
use crate::game24::checker::fault::{Fault, Reason};
use crate::game24::checker::reading::{self, Firmness, Mark, Setting, last_claim};
use crate::game24::checker::verdict::{Finding, Verdict};

const MOST_CALCULATIONS: usize = 100;

/// The mark's answer; `None` if it is empty. Unless `only_marks` count, a loose label whose text is not one
/// clear answer is left to be read as prose.
pub fn judge(reply: &str, mark: &Mark, task: &Task, only_marks: bool) -> Result<Option<Answer>> {
    let text = &reply[mark.content.clone()];
    let answer = |verdict, role| Some(Answer { span: mark.content.clone(), verdict, role });
    if let Some(verdict) = bare_formula(text, task)? {
        return Ok(answer(verdict, Role::Guess));
    }
    let mut all = Calculations::new(text, task);
    if all.get(MOST_CALCULATIONS, 0).is_some() {
        return Ok(answer(task.refusal(Fault::TooManyCharacters), Role::Guess));
    }
    if all.found.is_empty() {
        return Ok(
            without_formula(text, mark.firmness, task)?.and_then(|(verdict, role)| answer(verdict, role))
        );
    }
    let (guesses, others) = guesses_and_others(&mut all);
    let is_loose = mark.firmness == Firmness::Loose;
    let (verdict, is_clear) = judge_calculations(&all, &guesses, &others, task)?;
    if !is_clear && is_loose && !only_marks {
        return Ok(None);
    }
    let longest = all.found.iter().map(|each| each.operands.len()).max().unwrap_or(0);
    let is_called_a_check = reading::gives_reason(reading::last_line(&reply[..mark.content.start]));
    let is_true = |each: &Calculation| {
        falsehood(text, each, task).is_none()
            && (each.formula.is_equation()
                || verdict.reading.as_ref().is_some_and(|(_, value)| value == task.target))
    };
    // A formula as long as the hand is always a guess. Anything shorter may be a check, if it is true.
    let role = if guesses.iter().any(|guess| guess.steps.len() == 1) || longest >= task.cards.len() {
        if states_a_miss(&all.found[0], task) { Role::Miss } else { Role::Guess }
    } else if is_loose && guesses.is_empty() {
        Role::CalledACheck
    } else if verdict.reason() == Reason::Syntax || !all.found.iter().all(is_true) {
        Role::Guess
    } else if guesses.is_empty() {
        Role::Repeats(all.found.iter().map(Calculation::numbers).collect())
    } else if is_called_a_check && verdict.reason() == Reason::Ok {
        Role::CalledACheck
    } else {
        Role::Guess
    };
    Ok(answer(verdict, role))
}

/// The verdict on a mark that holds a right formula and at most its result, as most do.
fn bare_formula(typed: &str, task: &Task) -> Result<Option<Verdict>> {
    let (formula, result) =
        typed.split_once('=').map_or((typed, None), |(formula, result)| (formula, Some(result)));
    let is_bare = formula.trim().bytes().all(|byte| matches!(byte, b'('..=b'+' | b'-' | b'/'..=b'9' | b' '));
    if !is_bare
        || result.is_some_and(|result| Number::from_digits(result.trim()).as_ref() != Some(task.target))
    {
        return Ok(None);
    }
    Ok(Some(task.judge(formula, false)?).filter(|verdict| verdict.reason() == Reason::Ok))
}

/// A claim of no solution, a bare number, or words.
fn without_formula(text: &str, firmness: Firmness, task: &Task) -> Result<Option<(Verdict, Role)>> {
    // A reply may mention "<answer> and </answer>".
    if !text.contains(char::is_alphanumeric) || text.trim() == "and" {
        return Ok(None);
    }
    let verdict = task.judge(text, true)?;
    let numbers = reading::numbers_in(text, task.rules);
    Ok(match verdict.reason() {
        Reason::Ok | Reason::Solvable => Some((verdict, Role::Guess)),
        _ if verdict.reading.is_some() && numbers[..] == [task.target.clone()] => {
            Some((verdict, Role::Repeats(Vec::new())))
        }
        _ if firmness == Firmness::Enclosed || firmness == Firmness::Firm && verdict.reading.is_some() => {
            Some((verdict, Role::Guess))
        }
        _ => None,
    })
}

/// The guesses, last first, and the places of the calculations that are part of none.
fn guesses_and_others(all: &mut Calculations) -> (Vec<Guess>, Vec<usize>) {
    let (mut guesses, mut place) = (Vec::<Guess>::new(), 0);
    while place < all.found.len() {
        let guess = all.guess_ending_at(place);
        place = guess.as_ref().map_or(place, |guess| guess.steps[0]) + 1;
        guesses.extend(guess);
    }
    let is_other = |place: &usize| !guesses.iter().any(|guess| guess.steps.contains(place));
    let others = (0..all.found.len()).rev().filter(is_other).collect();
    (guesses, others)
}

/// The verdict, and whether the mark holds one clear answer at all.
fn judge_calculations(
    all: &Calculations,
    guesses: &[Guess],
    others: &[usize],
    task: &Task,
) -> Result<(Verdict, bool)> {
    let (text, two_guesses) = (all.text, || Ok((task.refusal(Fault::TwoGuesses), false)));
    let tail = all.found[0].formula.span().end..text.len();
    let mut gaps = (0..all.found.len()).map(|place| all.gap_before(place)).chain([tail.clone()]);
    if gaps.any(|gap| last_claim(text, gap, &|number| task.has(number)).is_some()) {
        let are_misses =
            all.found.iter().all(|each| states_a_miss(each, task) && falsehood(text, each, task).is_none());
        return if are_misses { Ok((task.judge_claim()?, true)) } else { two_guesses() };
    }
    // One formula is the answer, and working beside it is its explanation.
    let best = guesses.iter().max_by_key(|guess| (guess.cards, guess.steps.len() == 1));
    let steps = best.map_or(others, |guess| &guess.steps);
    if let Some(span) = all.touched(steps, Setting::Mark).or_else(|| all.touched(&[0], Setting::Prose)) {
        return Ok((task.refuse_touched(&text[span]), false));
    }
    let mut verdict = task.judge(&all.written(steps), true)?;
    let Some(best) = best else { return Ok((verdict, true)) };
    // As in "4*6, which is 25".
    let is_stray = |number: &Number| {
        !task.has(number) && !are_from_its_steps(std::slice::from_ref(number), &verdict, task)
    };
    let sentence = text[tail].split(['.', '。', '\n']).next().unwrap_or_default();
    if !all.found[0].formula.is_equation() && reading::numbers_in(sentence, task.rules).iter().any(is_stray) {
        return Ok((task.refuse_touched(text), false));
    }
    let reading_of = |steps: &[usize]| task.judge(&all.written(steps), false).map(|verdict| verdict.reading);
    for guess in guesses.iter().filter(|guess| guess.steps != best.steps) {
        let states_results = guess.steps.iter().all(|&place| all.found[place].formula.is_equation());
        let reading = reading_of(&guess.steps)?;
        let has_same_value =
            reading.as_ref().map(|(_, value)| value) == verdict.reading.as_ref().map(|(_, value)| value);
        let explains = states_results
            && (guess.cards < best.cards || guess.steps.len() > 1 && best.steps.len() == 1 && has_same_value);
        if !explains && reading != verdict.reading {
            return two_guesses();
        }
    }
    let is_alternative = |place: usize| {
        (place.saturating_sub(1)..=place).any(|at| reading::offers_choice(&text[all.gap_before(at)]))
    };
    for &place in others {
        let (other, value) = (&all.found[place], reading_of(&[place])?.map(|(_, value)| value));
        let simplifies = are_from_its_steps(&other.operands, &verdict, task)
            && value.as_ref() == verdict.reading.as_ref().map(|(_, value)| value);
        if other.operands.len() >= best.cards.max(3) && best.steps.len() == 1
            || !simplifies && (!other.formula.is_equation() || is_alternative(place))
        {
            return two_guesses();
        }
    }
    let mut unjudged = all.found.iter().enumerate().rev().filter(|(place, _)| !steps.contains(place));
    if let Some(fault) =
        unjudged.find_map(|(_, each)| falsehood(text, each, task)).filter(|_| verdict.reason() == Reason::Ok)
    {
        verdict.finding = Finding::Wrong(fault);
    }
    Ok((verdict, true))
}

fn falsehood(text: &str, calculation: &Calculation, task: &Task) -> Option<Fault> {
    Equation::new(text, &calculation.formula).falsehood(task.rules)
}

/// Whether the calculation itself says that it comes to something other than the target.
pub fn states_a_miss(calculation: &Calculation, task: &Task) -> bool {
    let size = if task.target.is_negative() { -task.target } else { task.target.clone() };
    matches!(&calculation.result[..], [result] if *result != size)
}

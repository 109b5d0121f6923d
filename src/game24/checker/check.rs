//! Judges a typed answer: a formula, working in steps, or a claim that there is no solution.

use smallvec::SmallVec;

use super::equation::{Equation, prose_after};
use super::fault::{Fault, Reason};
use super::formula::judge;
use super::reading::{self, Answer, Formula, each_formula};
use super::verdict::{Finding, Progress, Verdict};
use super::working::judge_working;
use crate::common::error::{Result, invalid};
use crate::common::number::Number;
use crate::common::parallel::StopCheck;
use crate::game24::limits::{Limit, MOST_CARDS};
use crate::game24::rules::Rules;
use crate::game24::solver::{place_among_solutions, solvable};

/// Fails only on bad cards, never on the answer's text. If `strict`, every equals sign must be true,
/// and no prose may follow the last formula.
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
    Limit::CHECK.admit(cards.len())?;
    if let Some(card) = cards.iter().find(|card| card.is_negative() || !card.is_whole()) {
        return Err(invalid!(
            "checking takes whole cards of 0 or more, not {card}: in an answer its sign would be an operation"
        ));
    }
    stop.tick(answer.len().min(1000))?;
    let unread = |finding| Verdict::without_reading(finding, cards, rules);
    let fewest = if rules.use_all { cards.len() } else { 2 };
    let read = match reading::read(answer, rules.faces, Some(fewest)) {
        Ok(Answer::Expression(parsed)) => Ok(parsed),
        Ok(Answer::NoSolution) if cards.len() > MOST_CARDS => {
            return Ok(unread(Finding::Wrong(Fault::ClaimUncheckable)));
        }
        Ok(Answer::NoSolution) if solvable(cards, target, rules, stop)? => {
            return Ok(unread(Finding::Wrong(Fault::Solvable { target: target.clone() })));
        }
        Ok(Answer::NoSolution) => return Ok(unread(Finding::RightThatNoneExists)),
        Err(fault) if fault.reason() == Reason::TooLong => return Ok(unread(Finding::Wrong(fault))),
        Err(fault) => Err(fault),
    };
    let as_one_formula = |read: Result<_, Fault>| match read {
        Ok(parsed) => judge(parsed, cards, target, rules),
        Err(fault) => unread(Finding::Wrong(fault)),
    };
    // Without an equals sign or a word for one, there is no working and nothing more to be strict about.
    if answer.bytes().fold(true, |is_plain, byte| is_plain & (byte < b'=')) {
        return Ok(as_one_formula(read));
    }
    let is_right = |parsed: &reading::Parsed| {
        (parsed.expression.cards().len() == cards.len() || !rules.use_all)
            && parsed.expression.evaluate(|_| {}).as_ref() == Some(target)
    };
    let read = match read {
        Ok(parsed) if !strict && is_right(&parsed) => match judge(parsed.clone(), cards, target, rules) {
            verdict if verdict.reason() == Reason::Ok => return Ok(verdict),
            _ => Ok(parsed),
        },
        other => other,
    };

    let mut formulas = SmallVec::<[Formula; 4]>::new();
    each_formula(answer, &mut |formula| formulas.push(formula));
    let equations = Equation::all_of(answer, &formulas);
    let has_equals = formulas.iter().any(Formula::is_equation);
    let mut verdict = if has_equals && equations.iter().filter(|equation| equation.is_step()).nth(1).is_some()
    {
        judge_working(&equations, cards, target, rules, strict)
    } else {
        let mut verdict = as_one_formula(read);
        let is_unfinished = verdict.reason() == Reason::Cards;
        if let Some(fault) = (strict || is_unfinished)
            .then(|| equations.iter().find_map(|equation| equation.falsehood(rules.faces)))
            .flatten()
        {
            match verdict.reason() {
                Reason::Ok => verdict.finding = Finding::Wrong(fault),
                // One step with a wrong result is no sound step.
                Reason::Cards => {
                    verdict.progress = Progress::Listed { steps: Vec::new(), remaining: cards.into() };
                    if fault.runs_on() {
                        verdict.finding = Finding::Wrong(Fault::RunsOn(fault.into()));
                    }
                }
                _ => {}
            }
        }
        verdict
    };
    if let Some(last) = formulas.last().filter(|_| strict && has_equals)
        && let Some(prose) = prose_after(&answer[last.span().end..])
    {
        verdict.finding = Finding::Wrong(Fault::ProseFollows(prose.into()));
    }
    Ok(verdict)
}

/// The place in [`solutions`](crate::game24::solutions) of the solution that a right answer is the same as.
pub fn solution_index(
    answer: &str,
    cards: &[Number],
    target: &Number,
    rules: Rules,
    stop: &StopCheck,
) -> Result<Option<usize>> {
    Limit::SOLUTIONS.admit(cards.len())?;
    let verdict = check(answer, cards, target, rules, false, stop)?;
    let (Finding::Right, Some((expression, _))) = (&verdict.finding, &verdict.reading) else {
        return Ok(None);
    };
    // Working does not say which of two equal numbers it takes, so its steps may fit another formula too.
    let steps =
        matches!(verdict.progress, Progress::OfWorking { .. }).then(|| verdict.steps_and_remaining().0);
    place_among_solutions(expression, steps.as_deref(), cards, target, rules, stop)
}

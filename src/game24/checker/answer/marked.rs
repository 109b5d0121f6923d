//! The answer in one mark. All that stands there goes to the judge.

use std::ops::Range;

use super::calculations::{Calculation, Calculations};
use super::candidate::{Answer, Candidate, Role, written};
use crate::common::parallel::Stopped;
use crate::game24::checker::claims::{is_nearest_miss, last_claim, what_voids};
use crate::game24::checker::fault::Fault;
use crate::game24::checker::formulas::{
    Equation, Setting, gives_reason, normalised, numbers_in, offers_choice, parse, read, touching,
};
use crate::game24::checker::marks::{Mark, MarkKind, last_line, paragraph_from};
use crate::game24::checker::task::Task;

/// A longer mark cannot be judged.
const MOST_BYTES: usize = 20_000;
const MOST_CALCULATIONS: usize = 100;

/// `None` if the mark is empty. Unless `only_marks` count, a loose mark that is not one clear answer is left to
/// be read as prose.
pub fn candidate(
    reply: &str,
    mark: &Mark,
    task: &Task,
    only_marks: bool,
) -> Result<Option<Candidate>, Stopped> {
    task.stop.tick(mark.content.len().min(MOST_BYTES))?;
    let (candidate, is_clear) = match read_mark(reply, mark.content.clone(), mark.kind, task)? {
        // A label on the first step of working marks its other steps too.
        (_, false) if mark.kind != MarkKind::Enclosed && is_a_step(&reply[mark.content.clone()], task) => {
            match read_mark(reply, paragraph_from(reply, mark.content.start), mark.kind, task)? {
                (whole, true) => (whole, true),
                _ => read_mark(reply, mark.content.clone(), mark.kind, task)?,
            }
        }
        read => read,
    };
    Ok(candidate.filter(|_| is_clear || only_marks || mark.kind != MarkKind::Loose))
}

fn is_a_step(text: &str, task: &Task) -> bool {
    text.len() <= MOST_BYTES
        && text.contains(['=', '＝'])
        && !numbers_in(text, task.rules).contains(task.target)
}

/// What stands in `content`, and whether that is one clear answer.
fn read_mark(
    reply: &str,
    content: Range<usize>,
    kind: MarkKind,
    task: &Task,
) -> Result<(Option<Candidate>, bool), Stopped> {
    let text = &reply[content.clone()];
    let guess = |answer, is_clear| Ok((Some(Candidate { answer, role: Role::Guess }), is_clear));
    if text.len() > MOST_BYTES {
        let is_blank = text.trim().is_empty() || kind == MarkKind::Loose;
        return if is_blank {
            Ok((None, false))
        } else {
            guess(Answer::refused(text, Fault::TooManyCharacters), false)
        };
    }
    if is_bare_guess(text.trim(), task) {
        return guess(Answer::of(text.trim()), true);
    }
    let mut all = Calculations::new(text, task);
    if all.get(MOST_CALCULATIONS, 0)?.is_some() {
        return guess(Answer::refused(text, Fault::TooManyCharacters), false);
    }
    if let Some(claim) = last_claim(text, 0..text.len(), task)? {
        return Ok((Some(claimed(reply, content, claim, &all, task)), true));
    }
    if all.found.is_empty() {
        return Ok((without_formula(text, kind, task), true));
    }
    let (formulas, guesses) = (all.formulas(0, all.found.len()), guesses(&mut all)?);
    let last = formulas.len() - 1;
    let setting = |place: usize| match place {
        _ if guesses.iter().any(|guess| guess.end == place + 1) => Setting::Mark,
        _ if place == last && guesses.is_empty() => Setting::Mark,
        _ if place == last => Setting::Prose,
        _ => Setting::Step,
    };
    let rivals = rivals(text, &all, &guesses, task);
    if let Some(span) = (0..=last).find_map(|place| touching(text, &formulas, place, setting(place), task)) {
        return guess(Answer::touched(&text[span]), false);
    }
    let mut answer = Answer::of(written(text, &formulas, task));
    if rivals.len() > 1 {
        answer.guesses = rivals.iter().map(|rival| written(text, &formulas[rival.clone()], task)).collect();
    }
    let equations = Equation::all_of(text, &formulas, task);
    let is_whole =
        guesses.iter().any(|guess| guess.len() > 1) || all.found.iter().any(|each| each.is_long(task));
    // A false equation, or a bare formula that misses the target, never counts as a check of an earlier answer.
    let holds = |equation: &Equation| match equation.operations().last() {
        Some(step) if !equation.states_result() => step.result == *task.target || task.cards.is_empty(),
        _ => equation.falsehood().is_none(),
    };
    let is_called_a_check = gives_reason(last_line(&reply[..content.start]));
    let may_check = (!is_whole || is_called_a_check) && equations.iter().all(holds);
    let is_clear = rivals.len() <= 1 && !guesses.is_empty();
    Ok((Some(Candidate { answer, role: if may_check { Role::Check } else { Role::Guess } }), is_clear))
}

/// The quick way: most marks hold a formula with as many numbers as the hand, and nothing else.
fn is_bare_guess(text: &str, task: &Task) -> bool {
    let is_bare = text.starts_with(|first: char| first == '(' || first.is_ascii_digit())
        && text.bytes().all(|byte| matches!(byte, b'('..=b'+' | b'-' | b'/'..=b'9' | b' ' | b'\n'));
    let fewest = if task.cards.is_empty() { 3 } else { task.cards.len().max(2) };
    is_bare && parse(text, task.rules, None).is_ok_and(|parsed| parsed.expression.cards().len() >= fewest)
}

/// A claim of no solution. Beside it may stand tries that are said to miss, but no other guess.
fn claimed(
    reply: &str,
    content: Range<usize>,
    claim: Range<usize>,
    all: &Calculations,
    task: &Task,
) -> Candidate {
    let text = &reply[content.clone()];
    let is_no_guess = |each: &Calculation| {
        let start = each.formula.span().start;
        let misses = each.formula.is_equation() && !each.is_set_equal_to_target(task);
        if start < claim.end {
            misses || each.operands.len() == 1
        } else {
            misses && is_nearest_miss(text, start)
        }
    };
    let answer = match what_voids(reply, content.start + claim.start..content.start + claim.end) {
        Some(span) => Answer::refused(&reply[span], Fault::VoidClaim),
        None if all.found.iter().all(is_no_guess) => Answer::in_words(text),
        None => Answer::refused(text, Fault::TwoGuesses),
    };
    Candidate { answer, role: Role::Claim }
}

/// A bare number, or words.
fn without_formula(text: &str, kind: MarkKind, task: &Task) -> Option<Candidate> {
    let answer = Answer::in_words(text);
    let value = read(&normalised(&answer.text), task.rules, None).ok().and_then(|parsed| {
        match parsed.expression.cards() {
            [_] => parsed.expression.evaluate(|_| {}).ok(),
            _ => None,
        }
    });
    let role = match (value, kind) {
        (Some(value), _) if value == *task.target || task.cards.is_empty() => Role::Result,
        (Some(_), MarkKind::AnswerLabel) => Role::Guess,
        (_, MarkKind::Enclosed) if answer.text.contains(char::is_alphanumeric) => Role::Guess,
        _ => return None,
    };
    Some(Candidate { answer, role })
}

/// The places of each guess among the formulas, in the order of the text.
fn guesses(all: &mut Calculations) -> Result<Vec<Range<usize>>, Stopped> {
    let (mut guesses, mut place, count) = (Vec::new(), 0, all.found.len());
    while place < count {
        let length = all.guess_ending_at(place)?;
        guesses.extend(length.map(|length| count - place - length..count - place));
        place += length.unwrap_or(1);
    }
    guesses.reverse();
    Ok(guesses)
}

/// The guesses that are offered as the answer, and are not there to explain it; and what an "or" offers.
fn rivals(text: &str, all: &Calculations, guesses: &[Range<usize>], task: &Task) -> Vec<Range<usize>> {
    let count = all.found.len();
    let at = |place: usize| &all.found[count - 1 - place];
    let follows_or = |place: usize| {
        (1..count).contains(&place)
            && offers_choice(
                text.get(at(place - 1).formula.span().end..at(place).formula.span().start)
                    .unwrap_or_default(),
            )
    };
    let longest = (0..count).map(|place| at(place).operands.len()).max().unwrap_or(0);
    let has_formula =
        guesses.iter().any(|guess| guess.len() == 1 && at(guess.start).operands.len() == longest);
    let is_offered = |places: &Range<usize>| follows_or(places.start) || follows_or(places.end);
    let explains = |guess: &Range<usize>| {
        let last = at(guess.end - 1);
        let is_step = guess.len() == 1 && last.operands.len() < longest && last.formula.is_equation();
        is_step || guess.len() > 1 && has_formula && last.is_set_equal_to_target(task)
    };
    let others = (0..count).filter(|place| !guesses.iter().any(|guess| guess.contains(place)));
    let others = others
        .map(|place| place..place + 1)
        .filter(|other| is_offered(other) || at(other.start).is_long(task));
    guesses.iter().filter(|guess| is_offered(guess) || !explains(guess)).cloned().chain(others).collect()
}

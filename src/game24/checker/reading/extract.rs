//! Finds the final answer in a long reply, in linear time.

use std::ops::Range;

use super::answer_marks::{
    around_box, holds_something, last_boxed, last_labelled, lines, offset, tagged, trim, without_end_tokens,
};
use super::formulas::{Formula, each_formula};
use super::labels::Firmness;
use super::no_solution::last_claim;
use super::touching::{Setting, touching};
use super::{gives_reason, normalised, numbers_in, parse, read, with_numerals_read};
use crate::common::number::Number;
use crate::game24::rules::Rules;

/// How many lines of remarks may follow a formula that is not marked as the answer.
const MOST_CLOSING_LINES: usize = 4;
/// The most numbers in one step of working, its result included, and in the last step.
const MOST_IN_A_STEP: usize = 7;
const MOST_IN_LAST_STEP: usize = 5;
const MOST_BYTES_OF_WORKING: usize = 4000;

/// The answer in the last `<answer>` element; else in the last box or after the last label, whichever
/// is later; else the last formula. It is always the last guess, never the best.
pub fn extract(text: &str) -> String {
    let text = with_numerals_read(without_end_tokens(text));
    let answer = match tagged(&text) {
        Ok(inside) => marked(inside, Setting::Mark).unwrap_or_else(|| narrowed(trim(inside))),
        Err(untagged) => marked(untagged, Setting::Prose).unwrap_or_else(|| unmarked(untagged)),
    };
    trim(answer).into()
}

fn marked(text: &str, setting: Setting) -> Option<&str> {
    let boxed = last_boxed(text).map(|inside| {
        let place = offset(text, inside)..offset(text, inside) + inside.len();
        let command = text[..place.start].rfind(r"\boxed").unwrap_or(0);
        // In `4*6 = \boxed{24}` the box holds only the result.
        let around = around_box(text, command, place.clone(), trim(inside).parse::<i64>().is_ok(), setting);
        (place.end + 1, if around == place { narrowed(inside) } else { &text[around] })
    });
    let Some((label, answer)) = last_labelled(text, Firmness::Firm) else {
        return boxed.map(|(_, answer)| answer);
    };
    let found = narrowed(answer);
    match boxed {
        Some((end, boxed)) if end > offset(text, label) + label.len() || !is_answer(found) => Some(boxed),
        // A sentence that only announces an answer is a closing remark.
        _ if found.is_empty() && label.split_whitespace().nth(2).is_some() => None,
        _ => Some(with_rest_of_answer(text, found)),
    }
}

/// Whether `text` is a formula or a claim of no solution, with nothing but wrappers around it.
fn is_answer(text: &str) -> bool {
    match read(text, Rules::EVERY_OPERATION, None) {
        Ok(parsed) => parsed.expression.cards().len() > 1,
        Err(_) => {
            formulas(text).1.is_none() && closing_claim(text).is_some_and(|claim| claim.len() == text.len())
        }
    }
}

/// Calls `found` with each formula but those that only explain a longer one, as in `..., since 6*4 = 24`,
/// and with where the formula before it ends.
fn each_guess(text: &str, mut found: impl FnMut(Formula, usize)) {
    let (mut end, mut numbers, mut explains) = (0, 0, false);
    each_formula(text, &mut |formula| {
        let (start, before) = (end, &text[end.min(formula.span().start)..formula.span().start]);
        end = formula.span().end;
        let is_in_list = explains && !before.contains(char::is_alphabetic);
        let count = formula
            .sides
            .iter()
            .take(2)
            .map(|side| {
                text[side.clone()]
                    .split(|mark: char| !mark.is_numeric())
                    .filter(|digits| !digits.is_empty())
                    .count()
            })
            .max()
            .unwrap_or(0);
        explains = count < numbers
            && (is_in_list
                || gives_reason(before)
                || [" as", "which is"].iter().any(|link| before.trim_end().ends_with(link)));
        if !explains {
            numbers = count;
            found(formula, start);
        }
    });
}

/// The last formulas of `text`, as many as working may have; and for the very last, where the one before ends.
fn formulas(text: &str) -> (Vec<Formula>, Option<usize>) {
    const MOST_STEPS: usize = 20;
    let (mut all, mut before_last) = (Vec::new(), None);
    each_guess(text, |formula, before| {
        if all.len() == 2 * MOST_STEPS {
            all.drain(..MOST_STEPS);
        }
        all.push(formula);
        before_last = Some(before);
    });
    (all, before_last)
}

/// Where the `last` formula stands, with whatever changes it; `before` is where the formula before it ends.
fn span_of(text: &str, last: &Formula, before: usize, setting: Setting) -> Range<usize> {
    let span = touching(text, last, before..text.len(), setting).unwrap_or(last.span());
    last.dash.filter(|_| starts_with_minus(text, last)).map_or(span.start, |dash| dash.min(span.start))
        ..span.end
}

/// The answer in a piece of text that is marked as holding one.
fn narrowed(text: &str) -> &str {
    let text = without_end_tokens(text);
    let (all, before_last) = formulas(text);
    let (Some(last), Some(before)) = (all.last(), before_last) else {
        return closing_claim(text).unwrap_or(text);
    };
    let (span, rest) = (span_of(text, last, before, Setting::Mark), &text[last.span().end..]);
    // Only one guess may reach `check`, which would take any that is right.
    let is_alone = before == 0 && formulas(rest).1.is_none();
    if let Some(claim) = closing_claim(rest) {
        claim
    } else if is_alone && is_answer(text) && (span.end == last.span().end)
        || span == last.span() && is_working(text, &all)
    {
        text
    } else {
        &text[span]
    }
}

/// The last sentence of `text` that claims that there is no solution.
fn closing_claim(text: &str) -> Option<&str> {
    const REACH: usize = 2000;
    let start = (text.len().saturating_sub(REACH)..text.len()).find(|&at| text.is_char_boundary(at))?;
    last_claim(text, start..text.len(), &|_| true).map(|claim| text[claim].trim_start_matches([',', '，']))
}

fn value_of(text: &str) -> Option<Number> {
    parse(&normalised(text), Rules::EVERY_OPERATION, None).ok()?.expression.evaluate(|_| {}).ok()
}

/// Whether these are steps and not guesses: each result is used in a later one, and none repeats another's numbers.
fn is_working(text: &str, steps: &[Formula]) -> bool {
    let numbers = |side: &Range<usize>| {
        let mut numbers = numbers_in(&text[side.clone()], Rules::EVERY_OPERATION);
        numbers.sort_unstable();
        numbers
    };
    let Some((last, before)) =
        steps.split_last().filter(|_| steps.len() > 1 && text.len() < MOST_BYTES_OF_WORKING)
    else {
        return false;
    };
    let operands: Vec<_> = steps.iter().map(|step| numbers(&step.sides[0])).collect();
    let is_used = |(place, step): (usize, &Formula)| {
        let result = numbers(&step.sides[step.sides.len() - 1]);
        let is_taken =
            operands[place + 1..].iter().any(|later| result.iter().all(|part| later.contains(part)));
        step.is_equation() && (is_taken || steps[place + 1].goes_on_by.is_some())
    };
    let repeats_first = numbers(&last.sides[0]) == operands[0] && operands[0].len() > 2;
    !repeats_first && before.iter().enumerate().all(is_used)
}

/// `first`, and with it the lines after it if they are the rest of its working.
pub fn with_rest_of_answer<'a>(text: &'a str, first: &'a str) -> &'a str {
    let rest = &text[offset(text, first)..];
    let is_step = |line: &&str| line.len() < 1000 && formulas(line).1.is_some();
    let last_line = lines(rest).filter(|line| !line.is_empty()).take(20).take_while(is_step).last();
    let block = last_line.filter(|_| !first.is_empty()).map(|line| &rest[..offset(rest, line) + line.len()]);
    block.filter(|block| block.len() > first.len() && is_working(block, &formulas(block).0)).unwrap_or(first)
}

/// Whether a dash before the formula is a minus: if the equation says so, or else unless it is in a list.
pub fn starts_with_minus(text: &str, formula: &Formula) -> bool {
    let Some(dash) = formula.dash else { return false };
    match formula.sides.get(1).and_then(|side| value_of(&text[side.clone()])) {
        Some(stated) => value_of(&text[dash..formula.sides[0].end]) == Some(stated),
        None => !lines(&text[..dash])
            .rev()
            .take(5)
            .map(trim)
            .find(|line| holds_something(line))
            .is_some_and(|line| line.starts_with("- ") || line.ends_with([':', '：'])),
    }
}

/// Where the last `count` lines that hold anything start. A line that starts with = belongs to the one above.
fn start_of_last_lines(text: &str, count: usize) -> usize {
    let starts = lines(text)
        .rev()
        .filter(|line| holds_something(line) && !trim(line).trim_start_matches('&').starts_with(['=', '＝']));
    starts.take(count).last().map_or(0, |line| offset(text, line))
}

fn unmarked(text: &str) -> &str {
    const MOST_LINES: usize = 20;
    let line = trim(lines(text).rfind(|line| holds_something(line)).unwrap_or_default());
    let labelled = || {
        last_labelled(text, Firmness::Loose)
            .map(|(_, answer)| narrowed(answer))
            .filter(|answer| is_answer(answer))
    };
    let mut tail = &text[start_of_last_lines(text, MOST_CLOSING_LINES + 1)..];
    let (mut all, mut before_last) = formulas(tail);
    // A step may close longer working, or the check of a formula further up.
    if all.last().is_some_and(|last| last.is_equation() && last.numbers <= MOST_IN_LAST_STEP)
        && tail.len() < text.len()
    {
        tail = &text[start_of_last_lines(text, MOST_LINES)..];
        (all, before_last) = formulas(tail);
    }
    let (Some(last), Some(before)) = (all.last(), before_last) else {
        return labelled().unwrap_or_else(|| narrowed(line));
    };
    let span = span_of(tail, last, before, Setting::Prose);
    if let Some(claim) = closing_claim(&tail[last.span().end..]) {
        return claim;
    }
    // If the last formula closes working, the answer is all of that working.
    let is_step = span == last.span() && last.is_equation();
    if let Some(first) = (0..all.len()).find(|&first| {
        is_step
            && is_working(&tail[..span.end], &all[first..])
            && all[first..].iter().all(|step| step.numbers <= MOST_IN_A_STEP)
    }) {
        return &tail[all[first].span().start..span.end];
    }
    let is_last_line = offset(text, tail) + span.start >= offset(text, line) && last.dash.is_none();
    let is_alone = || formulas(line).0.len() == 1 && formulas(&tail[span.end..]).1.is_none();
    if is_last_line && span == last.span() && is_answer(line) && is_alone() { line } else { &tail[span] }
}

//! Finds the final answer in a long reply, in linear time.

use std::ops::Range;

use super::answer_marks::{
    holds_something, last_boxed, last_labelled, lines, tagged, trim, without_end_tokens,
};
use super::formulas::{Formula, each_formula};
use super::{Answer, normalised, parse, read};
use crate::common::notation::Faces;
use crate::common::number::Number;

/// How many lines of remarks may follow a formula that is not marked as the answer.
const MOST_CLOSING_LINES: usize = 4;

/// The answer in the last `<answer>` element; else in the last box or after the last label, whichever
/// is later; else the last formula. It is always the last guess, never the best.
pub fn extract(text: &str) -> &str {
    let text = without_end_tokens(text);
    trim(match tagged(text) {
        Ok(inside) => marked(inside).unwrap_or_else(|| narrowed(trim(inside))),
        Err(untagged) => marked(untagged).unwrap_or_else(|| unmarked(untagged)),
    })
}

/// Where `part` starts in `text`, of which it is a piece.
fn offset(text: &str, part: &str) -> usize {
    (part.as_ptr() as usize).saturating_sub(text.as_ptr() as usize).min(text.len())
}

fn marked(text: &str) -> Option<&str> {
    let boxed = last_boxed(text).map(|inside| {
        // In `4*6 = \boxed{24}` the box holds only the result.
        let end = offset(text, inside) + inside.len() + 1;
        let equation = || {
            last_formula(&text[..end], 1)
                .filter(|(_, span)| span.end == end && span.start < offset(text, inside))
        };
        let is_result = trim(inside).parse::<i64>().is_ok();
        (end, is_result.then(equation).flatten().map_or_else(|| narrowed(inside), |(_, span)| &text[span]))
    });
    let Some((label, answer)) = last_labelled(text) else { return boxed.map(|(_, answer)| answer) };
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
    match read(text, Faces::Ten, None) {
        Ok(Answer::Expression(parsed)) => parsed.expression.cards().len() > 1,
        other => other.is_ok(),
    }
}

/// Calls `found` with each formula but those that only explain a longer one, as in `..., since 6*4 = 24`.
fn each_guess(text: &str, mut found: impl FnMut(Formula)) {
    const REASONS: [&str; 7] = ["since", "because", " as", "which is", "simplifies to", "因为", "也就是"];
    let (mut end, mut numbers) = (0, 0);
    each_formula(text, &mut |formula| {
        let before = text[end.min(formula.span().start)..formula.span().start].trim_end();
        end = formula.span().end;
        if formula.numbers >= numbers || !REASONS.iter().any(|reason| before.ends_with(reason)) {
            numbers = formula.numbers;
            found(formula);
        }
    });
}

/// All the formulas of `text`, unless they are too many to be working, and the last one.
fn formulas(text: &str) -> (Vec<Formula>, Option<Formula>) {
    const MOST_STEPS: usize = 20;
    let (mut all, mut count, mut last) = (Vec::new(), 0, None);
    each_guess(text, |formula| {
        count += 1;
        all.extend((count <= MOST_STEPS).then(|| formula.clone()));
        last = Some(formula);
    });
    all.retain(|_| count <= MOST_STEPS);
    (all, last)
}

/// The answer in a piece of text that is marked as holding one.
fn narrowed(text: &str) -> &str {
    let text = without_end_tokens(text);
    let (all, Some(last)) = formulas(text) else {
        return closing_claim(text).filter(|_| !is_answer(text)).unwrap_or(text);
    };
    if let Some(claim) = closing_claim(&text[last.span().end..]) {
        claim
    } else if all.len() == 1 && is_answer(text) || is_working(text, &all) {
        text
    } else {
        &text[span_of(text, &last)]
    }
}

/// The last clause of `text`, if it claims that there is no solution.
fn closing_claim(text: &str) -> Option<&str> {
    let last =
        text.rsplit(['\n', '\r', ';', ',', '.', '，', '；', '。']).find(|clause| holds_something(clause))?;
    matches!(read(last, Faces::Ten, None), Ok(Answer::NoSolution)).then_some(last)
}

fn value_of(text: &str) -> Option<Number> {
    parse(&normalised(text), Faces::ElevenToThirteen, None).ok()?.expression.evaluate(|_| {})
}

/// Whether these are steps and not guesses: each result is used in a later one, and none repeats another's numbers.
fn is_working(text: &str, steps: &[Formula]) -> bool {
    let numbers = |side: &Range<usize>| {
        let side = normalised(&text[side.clone()]);
        let mut numbers: Vec<String> = side
            .split(|mark: char| !mark.is_ascii_digit())
            .filter(|digits| !digits.is_empty())
            .map(Into::into)
            .collect();
        numbers.sort_unstable();
        numbers
    };
    let Some((last, before)) = steps.split_last().filter(|_| steps.len() > 1 && text.len() < 4000) else {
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
fn with_rest_of_answer<'a>(text: &'a str, first: &'a str) -> &'a str {
    let rest = &text[offset(text, first)..];
    let is_step = |line: &&str| line.len() < 1000 && formulas(line).1.is_some();
    let last_line = lines(rest).filter(|line| !line.is_empty()).take(20).take_while(is_step).last();
    let block = last_line.filter(|_| !first.is_empty()).map(|line| &rest[..offset(rest, line) + line.len()]);
    block.filter(|block| block.len() > first.len() && is_working(block, &formulas(block).0)).unwrap_or(first)
}

/// Where a formula stands. A dash before it is a minus if the equation says so, or else unless it is in a list.
fn span_of(text: &str, formula: &Formula) -> Range<usize> {
    let span = formula.span();
    let Some(dash) = formula.dash else { return span };
    let stated = formula.sides.get(1).and_then(|side| value_of(&text[side.clone()]));
    let is_minus = match stated {
        Some(stated) => value_of(&text[dash..formula.sides[0].end]) == Some(stated),
        None => !lines(&text[..dash])
            .rfind(|line| holds_something(line))
            .is_some_and(|line| trim(line).starts_with("- ")),
    };
    (if is_minus { dash } else { span.start })..span.end
}

/// The last formula that ends within the last `count` lines, and where it stands.
fn last_formula(text: &str, count: usize) -> Option<(Formula, Range<usize>)> {
    let (mut start, mut left) = (text.len(), count);
    for line in lines(text).rev().filter(|line| holds_something(line)) {
        start = offset(text, line);
        // A line that starts with = belongs to the one above.
        left -= usize::from(!trim(line).trim_start_matches('&').starts_with(['=', '＝']));
        if left == 0 {
            break;
        }
    }
    let (tail, mut last) = (&text[start..], None);
    each_guess(tail, |formula| last = Some(formula).filter(|formula| formula.goes_on_by.is_none()));
    let span = span_of(tail, last.as_ref()?);
    Some((last?, start + span.start..start + span.end))
}

fn unmarked(text: &str) -> &str {
    let line = trim(lines(text).rfind(|line| holds_something(line)).unwrap_or_default());
    let Some((formula, span)) = last_formula(text, MOST_CLOSING_LINES + 1) else { return narrowed(line) };
    if let Some(claim) = closing_claim(&text[span.end..]) {
        return claim;
    }
    let is_last_line = span.start >= offset(text, line) && formula.dash.is_none();
    if is_last_line && is_answer(line) && formulas(line).0.len() == 1 { line } else { &text[span] }
}

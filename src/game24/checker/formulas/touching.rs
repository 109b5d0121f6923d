//! Finds what stands beside a formula and would change it, such as the words in `half of 4*6`.
//!
//! In open prose only words of arithmetic count. Inside a mark, such as `<answer>`, so does any unknown word
//! that touches the formula, and what follows in a later sentence: `4*6. Then add 1`.

use std::ops::Range;

use smallvec::SmallVec;

use super::parser::parse;
use super::run::Formula;
use super::text::normalised;
use crate::common::number::Number;
use crate::common::operator::Op;
use crate::common::text::{boundary_from, folded};
use crate::game24::checker::task::Task;
use crate::game24::checker::tokens::vocabulary::Word;
use crate::game24::checker::tokens::{Token, tokens};

/// How many bytes are looked at before a formula.
const REACH: usize = 80;
/// How many tokens are looked at after a formula. A marked answer with more is too long to judge.
const MOST_TOKENS_AFTER: usize = 20_000;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd)]
pub enum Setting {
    /// A step that further steps follow. A verb after it introduces the next step.
    Step,
    Prose,
    /// As in a mark, but unknown words may stand beside the formula: a box inside a tag, or the last of
    /// several attempts.
    AmongWords,
    Mark,
}

/// The span of the formula at `place`, widened to whatever changes it, if anything does.
pub fn touching(
    text: &str,
    formulas: &[Formula],
    place: usize,
    setting: Setting,
    task: &Task,
) -> Option<Range<usize>> {
    let start = place.checked_sub(1).map_or(0, |before| formulas[before].span().end);
    let end = formulas.get(place + 1).map_or(text.len(), |next| next.span().start);
    touching_between(text, &formulas[place], start..end, setting, task)
}

/// As [`touching`]. `gaps` runs from the end of the formula before to the start of the next.
pub fn touching_between(
    text: &str,
    formula: &Formula,
    gaps: Range<usize>,
    setting: Setting,
    task: &Task,
) -> Option<Range<usize>> {
    let span = formula.span();
    let start = formula
        .goes_on_by
        .is_none()
        .then(|| before(text, gaps.start.min(span.start)..span.start, formula, setting))
        .flatten();
    let end = after(text, span.end..gaps.end.max(span.end), formula, setting, task);
    (start.is_some() || end.is_some()).then(|| start.unwrap_or(span.start)..end.unwrap_or(span.end))
}

/// Where the token starts that changes the formula from the left.
fn before(text: &str, gap: Range<usize>, formula: &Formula, setting: Setting) -> Option<usize> {
    let (is_marked, mut is_adjacent, mut is_in_clause, mut follows_of) =
        (setting >= Setting::AmongWords, true, true, false);
    let end = gap.start + text[gap.clone()].trim_end_matches(' ').len();
    let start = boundary_from(text, end.saturating_sub(REACH).max(gap.start));
    for (token, place) in tokens(text, start..end).collect::<SmallVec<[_; 16]>>().into_iter().rev() {
        let typed = &text[place.clone()];
        let starts_line = || {
            text[..place.start]
                .trim_end_matches([' ', '\t', '>'])
                .chars()
                .next_back()
                .is_none_or(|last| "\r\n".contains(last))
        };
        let changes = match token {
            Token::Space | Token::Quote | Token::Stars | Token::Open(_) | Token::WrapperOpen(_) => continue,
            Token::Word(Word::Of) => {
                follows_of = true;
                continue;
            }
            Token::LineEnd if !is_marked => false,
            Token::Colon | Token::LineEnd | Token::Word(Word::Filler) => {
                (is_adjacent, is_in_clause) = (false, is_in_clause && token == Token::Word(Word::Filler));
                continue;
            }
            // A bullet, a quotation, or the star that opens italics.
            Token::Sign(_) | Token::Foreign if "-+*•·>>>".contains(typed) && starts_line() => continue,
            Token::Sign(Op::Mul)
                if typed == "*"
                    && place.end == gap.end
                    && text[..place.start].ends_with([' ', ':', '：']) =>
            {
                continue;
            }
            Token::Sign(op) => is_adjacent && op != Op::Sub,
            // In 先加2+4=6 the word only names the step.
            Token::Word(Word::Op(_) | Word::BareDivide) => {
                typed.is_ascii() && is_in_clause || !formula.is_equation()
            }
            Token::Word(Word::Modifier) => is_in_clause || !formula.is_equation(),
            // "Wrong" before a formula speaks of an earlier try.
            Token::Word(Word::Denial) => is_in_clause && (is_marked || matches!(typed, "not" | "不是")),
            Token::Close(_) => is_marked && place.end == gap.end,
            // In `48:4*6` the colon may divide.
            Token::Number if is_marked && place.start == 0 && text[place.end..gap.end].trim() == ":" => true,
            Token::Number | Token::Word(Word::Number | Word::Verb) => {
                is_in_clause && (is_marked || follows_of)
            }
            Token::Prose => setting == Setting::Mark && is_adjacent,
            _ => token.is_other_mathematics(),
        };
        // `+4*6` reads as `4*6`, so for a plus the span also takes in the text before it.
        return changes.then_some(if token == Token::Sign(Op::Add) { start } else { place.start });
    }
    (is_marked && start > gap.start).then_some(start)
}

/// Where the token ends that changes the formula from the right.
fn after(text: &str, gap: Range<usize>, formula: &Formula, setting: Setting, task: &Task) -> Option<usize> {
    let is_marked = setting >= Setting::AmongWords;
    // A formula that states no result is easier to change: `4*6 by 2`.
    let is_open = is_marked && !formula.is_equation();
    // After "is", "gives" or an arrow, a number is the result.
    let (mut is_adjacent, mut is_in_clause, mut announces_result) = (true, true, false);
    let mut follows_equals = false;
    for (token, place) in tokens(text, gap.clone()).take(MOST_TOKENS_AFTER) {
        let changes = match token {
            Token::Space | Token::Quote | Token::Stars | Token::Note | Token::Word(Word::Of) => continue,
            Token::WrapperOpen(_) if text[place.clone()].starts_with(r"\boxed") => {
                (is_adjacent, is_in_clause, announces_result) = (false, false, true);
                continue;
            }
            Token::Close(_) | Token::WrapperClose(_) | Token::WrapperOpen(_) => continue,
            Token::Word(Word::Modifier) => true,
            _ if setting == Setting::Step => false,
            Token::Word(Word::Denial) => is_in_clause && (is_marked || !formula.is_equation()),
            Token::Exclamation if is_open && is_adjacent => true,
            Token::FullStop | Token::Exclamation | Token::LineEnd if !is_marked => false,
            Token::FullStop
            | Token::Exclamation
            | Token::LineEnd
            | Token::Pause
            | Token::Colon
            | Token::Open(_) => {
                announces_result |= text[place].contains(['>', '→', '⇒', '➡', '\\', '#']);
                (is_adjacent, is_in_clause) = (false, false);
                continue;
            }
            Token::Face(_) if &text[place.clone()] == "a" => continue,
            Token::Word(Word::Number) if is_adjacent && !text[place.clone()].is_ascii() => {
                !formula.is_equation()
            }
            Token::Word(Word::Harmless) if !is_in_clause || announces_result => false,
            Token::Word(Word::Filler | Word::Gives | Word::Harmless | Word::Left) | Token::Equals => {
                announces_result |=
                    !is_in_clause || matches!(token, Token::Word(Word::Gives | Word::Harmless));
                (is_adjacent, follows_equals) = (false, token == Token::Equals);
                continue;
            }
            // Before a later calculation, a sign at the start of a line is a bullet.
            Token::Sign(_)
                if !is_adjacent && text[place.end..gap.end].trim().is_empty() && gap.end < text.len() =>
            {
                false
            }
            Token::Sign(_) | Token::Word(Word::Op(_) | Word::BareDivide | Word::Verb) => {
                let is_word = matches!(token, Token::Word(_));
                if let Some(end) = operand_after(text, place.end, is_word) {
                    return Some(end);
                }
                is_marked && is_adjacent && is_word
            }
            // As in `= 24,000`.
            Token::Number if is_adjacent || matches!(&text[gap.start..place.start], "," | ":") => true,
            Token::Number if follows_equals || is_open && announces_result => {
                !is_of_formula(&text[place.clone()], &text[formula.sides[0].clone()], task)
            }
            Token::Number => is_open && (is_in_clause || gap.end == text.len()),
            Token::Word(Word::Number) => is_open && is_in_clause && !announces_result,
            Token::Prose => setting == Setting::Mark && is_open && is_adjacent,
            _ => token.is_other_mathematics() && (is_adjacent || is_marked),
        };
        return changes.then_some(place.end);
    }
    None
}

/// Whether a number that is said of a formula is the target, one of its numbers or results, or their count.
fn is_of_formula(typed: &str, formula: &str, task: &Task) -> bool {
    let (Some(number), Ok(parsed)) =
        (Number::from_digits(&folded(typed)), parse(&normalised(formula), task.rules, None))
    else {
        return false;
    };
    let (mut numbers, is_it) =
        (parsed.expression.cards().to_vec(), |other: &Number| number == *other || -&number == *other);
    numbers.extend([task.target.clone(), Number::whole(numbers.len() as i64)]);
    _ = parsed.expression.evaluate(|step| numbers.push(step.result.clone()));
    numbers.iter().any(is_it)
}

/// Where the number ends that an operation at `at` applies, as in "multiply it by 2".
fn operand_after(text: &str, at: usize, is_word: bool) -> Option<usize> {
    let is_passed = |token| {
        matches!(token, Token::Space | Token::Quote)
            || is_word && matches!(token, Token::Word(Word::Filler | Word::Verb))
    };
    let (token, place) = tokens(text, at..text.len()).take(12).find(|(token, _)| !is_passed(*token))?;
    let is_article = &text[place.clone()] == "a";
    (token.starts_operand() && !is_article
        || matches!(token, Token::Word(Word::Number | Word::Modifier) | Token::Foreign))
    .then_some(place.end)
}

//! Reads answers as people and language models write them.

mod answer_marks;
mod extract;
mod formulas;
mod labels;
mod lexer;
mod no_solution;
mod parser;
mod pieces;
mod words;
mod wrappers;

use std::borrow::Cow;

pub use extract::extract;
pub use formulas::{Formula, each_formula};
pub use parser::{Parsed, parse};

use self::words::{Word, word_at};
use super::fault::{Fault, MOST_CHARACTERS};
use crate::common::notation::Faces;
use crate::common::text::{fold, is_invisible};

pub enum Answer {
    Expression(Parsed),
    NoSolution,
}

/// Given `fewest`, a question's number is passed over if so many numbers follow: else it may be a card.
pub fn read(typed: &str, faces: Faces, fewest: Option<usize>) -> Result<Answer, Fault> {
    if typed.len() > MOST_CHARACTERS && typed.chars().nth(MOST_CHARACTERS).is_some() {
        return Err(Fault::TooManyCharacters);
    }
    let text = normalised(typed);
    let text = wrappers::unwrap(&text);
    match parse(judged_side(text), faces, None) {
        Err(Fault::Syntax { .. }) if no_solution::claims_no_solution(text) => Ok(Answer::NoSolution),
        Err(fault @ Fault::Syntax { .. }) => {
            fewest.and_then(|fewest| read_numbered(text, faces, fewest)).ok_or(fault)
        }
        parsed => parsed.map(Answer::Expression),
    }
}

#[cold]
fn read_numbered(text: &str, faces: Faces, fewest: usize) -> Option<Answer> {
    let rest = wrappers::unwrap(labels::after_question_number(text)?);
    match parse(judged_side(rest), faces, None) {
        Ok(parsed) => (parsed.expression.cards().len() >= fewest).then_some(Answer::Expression(parsed)),
        Err(_) => no_solution::claims_no_solution(rest).then_some(Answer::NoSolution),
    }
}

/// `typed` with look-alikes folded, and with `=` for a word that means it.
#[inline]
pub fn normalised(typed: &str) -> Cow<'_, str> {
    // Such a word follows a number, so the letters of a label do not count.
    let after_label = typed.bytes().skip_while(|byte| byte.is_ascii() && !byte.is_ascii_digit());
    let is_plain = after_label.fold(0, u8::max) < b'A' && typed.ends_with(|last: char| last < 'A');
    if is_plain { Cow::Borrowed(typed) } else { with_words_read(typed).into() }
}

fn with_words_read(typed: &str) -> String {
    let (mut text, mut rest, mut follows_formula) = (String::with_capacity(typed.len()), typed, false);
    while let Some(first) = rest.chars().next() {
        let follows_operand =
            || text.trim_end().ends_with(|last: char| last.is_ascii_digit() || ")]}AJQK".contains(last));
        let word = (first.is_alphabetic() && follows_operand()).then(|| word_at(rest)).flatten();
        let is_before_number =
            |length: usize| rest[length..].trim_start().starts_with(|next| fold(next).is_ascii_digit());
        let (plain, length) = match word {
            Some((Word::Equals, length)) => ('=', length),
            Some((Word::Gives, length)) if follows_formula && is_before_number(length) => ('=', length),
            _ if rest.starts_with("等于") => ('=', "等于".len()),
            // The Chinese dash is typed with one key and is two characters. It must not read as two minus signs.
            _ if rest.starts_with("——") => ('⸺', "——".len()),
            // An invisible mark becomes a space, so that it can never join two numbers into one.
            _ => (if is_invisible(first) { ' ' } else { fold(first) }, first.len_utf8()),
        };
        follows_formula |= "+-*/x".contains(plain) || matches!(word, Some((Word::Op(_), _)));
        text.push(plain);
        rest = &rest[length..];
    }
    text
}

/// Of `a = b = c`, the first side that is more than a bare number.
fn judged_side(text: &str) -> &str {
    let is_bare = |side: &str| {
        side.strip_prefix('-').unwrap_or(side).bytes().all(|byte| byte.is_ascii_digit() || byte == b'.')
    };
    if !text.as_bytes().contains(&b'=') {
        return text;
    }
    let sides = || text.split('=').map(wrappers::unwrap);
    sides().find(|side| !is_bare(side)).or_else(|| sides().find(|side| !side.is_empty())).unwrap_or(text)
}

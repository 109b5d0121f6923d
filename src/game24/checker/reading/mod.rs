//! Reads answers as people and language models write them.

mod extract;
mod labels;
mod lexer;
mod no_solution;
mod parser;
mod wrappers;

use std::borrow::Cow;

pub use extract::extract;
pub use parser::Parsed;

use super::fault::{Fault, MOST_CHARACTERS};
use crate::common::notation::Faces;
use crate::common::text::{fold, is_invisible};

pub enum Answer {
    Expression(Parsed),
    NoSolution,
}

pub fn read(typed: &str, faces: Faces) -> Result<Answer, Fault> {
    if typed.len() > MOST_CHARACTERS && typed.chars().nth(MOST_CHARACTERS).is_some() {
        return Err(Fault::TooManyCharacters);
    }
    // An invisible mark becomes a space, so that it can never join two numbers into one.
    let plain = |typed: char| if is_invisible(typed) { ' ' } else { fold(typed) };
    // The Chinese dash is typed with one key and is two characters. It must not read as two minus signs.
    let folded = || typed.replace("——", "⸺").replace("等于", "=").chars().map(plain).collect();
    let text = if typed.is_ascii() { Cow::Borrowed(typed) } else { folded() };
    let text = wrappers::unwrap(&text);
    match parser::parse(judged_side(text), faces) {
        Err(Fault::Syntax { .. }) if no_solution::claims_no_solution(text) => Ok(Answer::NoSolution),
        parsed => parsed.map(Answer::Expression),
    }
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

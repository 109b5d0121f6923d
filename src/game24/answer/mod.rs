//! Reads answers as people and language models write them.

mod extract;
mod lexer;
mod parser;
mod phrases;
mod wrappers;

use std::borrow::Cow;

pub use extract::extract;
pub use parser::{Parsed, Unreadable};

use crate::common::notation::Faces;
use crate::common::text::{fold, is_invisible};

const MOST_CHARACTERS: usize = 1000;

pub enum Answer {
    Expression(Parsed),
    NoSolution,
}

pub fn read(typed: &str, faces: Faces) -> Result<Answer, Unreadable> {
    if typed.len() > MOST_CHARACTERS && typed.chars().nth(MOST_CHARACTERS).is_some() {
        return Err(Unreadable::TooLong(format!("The answer is longer than {MOST_CHARACTERS} characters.")));
    }
    // An invisible mark becomes a space, so that it can never join two numbers into one.
    let plain = |typed: char| if is_invisible(typed) { ' ' } else { fold(typed) };
    // A Chinese dash is one key and two characters, and is not two minus signs.
    let folded = || typed.replace("——", "⸺").replace("等于", "=").chars().map(plain).collect();
    let text = if typed.is_ascii() { Cow::Borrowed(typed) } else { folded() };
    let text = wrappers::unwrap(&text);
    match parser::parse(judged_side(text), faces) {
        Err(Unreadable::Syntax(_)) if phrases::claims_no_solution(text) => Ok(Answer::NoSolution),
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

//! Reads a text that is one formula, or one side of an equation.

use std::borrow::Cow;

use super::parser::{CHINESE_DASH, Parsed, parse};
use super::wrappers;
use crate::common::notation::NumberList;
use crate::common::number::Number;
use crate::common::text::{fold, folded, is_invisible};
use crate::game24::checker::fault::{Fault, MOST_CHARACTERS};
use crate::game24::checker::tokens::vocabulary::{NO_ANSWER, word_at};
use crate::game24::checker::tokens::{Token, Word, raised_number, tokens};
use crate::game24::rules::Rules;

/// Reads [`normalised`] text that is one formula, but for its wrappers and its result. Given `fewest`, a
/// question's number is passed over if so many numbers follow: else it may be a card.
pub fn read(text: &str, rules: Rules, fewest: Option<usize>) -> Result<Parsed, Fault> {
    let text = wrappers::unwrap(text);
    parse(judged_side(text), rules, None).or_else(|fault| read_again(text, rules, fewest, fault))
}

#[cold]
fn read_again(text: &str, rules: Rules, fewest: Option<usize>, fault: Fault) -> Result<Parsed, Fault> {
    let bare = text.trim_matches(|mark: char| !mark.is_alphanumeric());
    let bare = bare.trim_start_matches('我').trim_end_matches('了');
    if NO_ANSWER.iter().any(|phrase| bare.eq_ignore_ascii_case(phrase)) {
        return Err(Fault::Empty);
    }
    let numbered =
        || parse(judged_side(wrappers::unwrap(wrappers::after_question_number(text)?)), rules, None).ok();
    let fewest = fewest.filter(|_| matches!(fault, Fault::Syntax { .. }));
    fewest
        .and_then(|fewest| numbered().filter(|parsed| parsed.expression.cards().len() >= fewest))
        .ok_or(fault)
}

/// The numbers in a formula, also in one that cannot be read.
pub fn numbers_in(typed: &str, rules: Rules) -> NumberList {
    // `\frac83` holds two numbers, as only the parser knows.
    let parsed = (typed.contains("frac") && typed.len() < MOST_CHARACTERS)
        .then(|| parse(&normalised(typed), rules, None).ok());
    if let Some(parsed) = parsed.flatten() {
        return parsed.expression.cards().iter().cloned().collect();
    }
    let number = |(token, place): (Token, std::ops::Range<usize>)| match token {
        Token::Number if place.len() < 100 => Number::from_digits(&folded(&typed[place])),
        Token::Face(rank) => Some(rules.faces.value(rank)),
        Token::Superscript if rules.wider.powers && place.len() < 100 => {
            Number::from_digits(&raised_number(&typed[place]))
        }
        _ => None,
    };
    tokens(typed, 0..typed.len()).filter_map(number).take(MOST_CHARACTERS).collect()
}

/// `typed` with look-alikes folded, and with `=` for a word that means it.
#[inline]
pub fn normalised(typed: &str) -> Cow<'_, str> {
    // A word for "equals" can only follow a number, so skip a leading label such as "Answer:".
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
            _ if rest.starts_with("——") => (CHINESE_DASH, "——".len()),
            // An invisible mark becomes a space, so that it can never join two numbers into one.
            _ => (if is_invisible(first) { ' ' } else { fold(first) }, first.len_utf8()),
        };
        follows_formula |= "+-*/x".contains(plain) || matches!(word, Some((Word::Op(_), _)));
        text.push(plain);
        rest = &rest[length..];
    }
    text
}

/// Whether a spreadsheet may show a date so: `2026-08-03 00:00:00`, `2026/8/3`, `8月3日` or `3-Aug`.
pub fn is_a_date(text: &str) -> bool {
    const MONTHS: [&str; 12] =
        ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];
    let day = text.trim().split([' ', 'T']).next().unwrap_or_default();
    let is_small = |part: &str| part.parse::<u8>().is_ok();
    match day.split(['-', '/', '年', '月', '日']).filter(|part| !part.is_empty()).collect::<Vec<_>>()[..] {
        [year, month, day] => {
            year.parse().is_ok_and(|year: u16| (1900..2100).contains(&year))
                && is_small(month)
                && is_small(day)
        }
        [_, _] if day.contains('月') => day.ends_with(['月', '日']),
        [one, other] => MONTHS.contains(&one) && is_small(other) || is_small(one) && MONTHS.contains(&other),
        _ => false,
    }
}

/// Whether one side of an equation is only a number.
pub fn is_bare_number(side: &str) -> bool {
    side.strip_prefix('-').unwrap_or(side).bytes().all(|byte| byte.is_ascii_digit() || byte == b'.')
}

/// Of `a = b = c`, the first side that is more than a bare number.
fn judged_side(text: &str) -> &str {
    if !text.as_bytes().contains(&b'=') {
        return text;
    }
    let sides = || text.split('=').map(wrappers::unwrap);
    sides()
        .find(|side| !is_bare_number(side))
        .or_else(|| sides().find(|side| !side.is_empty()))
        .unwrap_or(text)
}

//! Chinese numerals in a pupil's answer: as numbers, as the times table, and in place of signs.

use std::borrow::Cow;

use super::token::{Token, next_token};
use super::vocabulary::Word;
use crate::common::parallel::{StopCheck, Stopped};
use crate::common::text::{chinese_digit as digit, chinese_number, fold};

fn is_numeral(mark: char) -> bool {
    matches!(mark, '零' | '一' | '二' | '两' | '兩' | '三' | '四' | '五' | '六' | '七' | '八' | '九' | '十')
}

/// The value of 零 to 九十九.
fn value(numerals: &[char]) -> Option<u64> {
    chinese_number(&String::from_iter(numerals))
}

/// `typed` with digits and signs for the numerals that are part of a calculation. Those of prose stay.
#[inline]
pub fn with_numerals_read<'a>(typed: &'a str, stop: &StopCheck) -> Result<Cow<'a, str>, Stopped> {
    if typed.is_ascii() { Ok(typed.into()) } else { respelled(typed, stop) }
}

fn respelled<'a>(typed: &'a str, stop: &StopCheck) -> Result<Cow<'a, str>, Stopped> {
    let (mut text, mut rest) = (String::new(), typed);
    while let Some(start) = rest.find(is_numeral) {
        stop.tick(start + 10)?;
        let after = rest[start..].trim_start_matches(is_numeral);
        let run = &rest[start..rest.len() - after.len()];
        text.push_str(&rest[..start]);
        let spelled = spelled(text.trim_end_matches(' ').chars().next_back().map_or(' ', fold), run, after);
        text.push_str(spelled.as_deref().unwrap_or(run));
        rest = after;
    }
    Ok(if text.is_empty() { typed.into() } else { (text + rest).into() })
}

fn spelled(before: char, run: &str, after: &str) -> Option<String> {
    let (numerals, next): (Vec<_>, _) = (run.chars().take(6).collect(), next_token(after));
    let is_between_operands =
        (before.is_ascii_digit() || ")]}".contains(before)) && matches!(next, Token::Number | Token::Open(_));
    let follows_sign = "+-*/=xX加上减減去乘除以于於得到是".contains(before);
    let precedes_sign = matches!(
        next,
        Token::Sign(_) | Token::Equals | Token::Word(Word::Op(_) | Word::BareDivide | Word::Equals)
    );
    // In 加一起 and 是一种 the numeral belongs to the word after it.
    let starts_word = next == Token::Prose || after.starts_with(['个', '個']);
    match numerals[..] {
        _ if before == '第' => None,
        ['一'] if is_between_operands => Some("-".into()),
        ['十'] if is_between_operands => Some("+".into()),
        ['二'] if is_between_operands => Some("=".into()),
        // The times table: 三八二十四, 二四得八, 四六24.
        [left, right, ref product @ ..] if left != '十' && right != '十' => {
            let (left, right) = (digit(left)?, digit(right)?);
            match (product, next) {
                ([], Token::Word(Word::Gives | Word::Equals) | Token::Equals) => {
                    Some(format!("{left}×{right}"))
                }
                ([], Token::Number) => Some(format!("{left}×{right}=")),
                _ => Some(format!("{left}×{right}={}", value(product)?)),
            }
        }
        _ if precedes_sign || (follows_sign || after.starts_with(['点', '點'])) && !starts_word => {
            Some(value(&numerals)?.to_string())
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numerals_are_read_in_calculations_and_left_in_prose() {
        for (typed, read) in [
            ("（5十7）X（6一4）二24", "（5+7）X（6-4）=24"),
            ("三乘六加十减四等于二十四", "3乘6加10减4等于24"),
            ("所以三八二十四，二四得八，二五一十", "所以3×8=24，2×4得8，2×5=10"),
            ("第一步加一起，是一种方法", "第一步加一起，是一种方法"),
        ] {
            assert_eq!(with_numerals_read(typed, &StopCheck::never()).unwrap(), read);
        }
    }
}

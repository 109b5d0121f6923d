//! What the prose between and after the formulas of an answer says.

use std::ops::Range;

use super::run::Formula;
use super::wrappers::after_label_name;
use crate::common::number::Number;
use crate::common::parallel::{StopCheck, Stopped};
use crate::common::text::{boundary_from, folded};
use crate::game24::checker::task::Task;
use crate::game24::checker::tokens::vocabulary::{CONTRADICTIONS, LEAD_INS, RETRACTIONS, Word, after_word};
use crate::game24::checker::tokens::{Token, next_token, tokens};

/// Whether the end of `prose` introduces a calculation as a reason or a check: "since", "Check:", 验证.
pub fn gives_reason(prose: &str) -> bool {
    const REACH: usize = 60;
    if prose.len() < "check".len() {
        return false;
    }
    let start = boundary_from(prose, prose.len().saturating_sub(REACH));
    let words_after = |words: Option<usize>, (token, _)| match token {
        Token::Word(Word::Reason) => Some(0),
        Token::Word(_) | Token::Prose => words.map(|words| words + 1),
        _ => words,
    };
    let last = tokens(prose, start..prose.len());
    last.fold(None, words_after).is_some_and(|words| words <= 4)
}

/// Whether `prose` stands between two alternatives.
pub fn offers_choice(prose: &str) -> bool {
    tokens(prose, 0..prose.len()).any(|(_, place)| ["or", "或", "或者"].contains(&&prose[place]))
}

/// Whether `prose` only separates the items of a list.
pub fn is_only_a_pause(prose: &str) -> bool {
    let is_word = |(token, place): (Token, Range<usize>)| {
        matches!(token, Token::Word(_) | Token::Prose) && !["and", "和", "且"].contains(&&prose[place])
    };
    !tokens(prose, 0..prose.len()).any(is_word)
}

/// Where the first word from `start` on stands that takes an answer back.
pub fn retraction_in(text: &str, start: usize, stop: &StopCheck) -> Result<Option<usize>, Stopped> {
    for (token, place) in tokens(text, start..text.len()) {
        stop.tick(1)?;
        if matches!(token, Token::Word(_) | Token::Prose) {
            let rest = &text[place.start..];
            // "No, …" and "No it is …", but not "no card" or "no 5".
            let ends_there = |token| {
                !matches!(token, Token::Prose | Token::Number | Token::Word(_))
                    || token == Token::Word(Word::Filler)
            };
            let is_no = after_word(rest, "no").map(next_token).is_some_and(ends_there);
            if is_no || RETRACTIONS.iter().any(|word| after_word(rest, word).is_some()) {
                return Ok(Some(place.start));
            }
        }
    }
    Ok(None)
}

/// Whether `prose` ends in a word for an operation, such as `再减` ("then subtract").
pub fn ends_in_operation(prose: &str) -> bool {
    matches!(tokens(prose, 0..prose.trim_end().len()).last(), Some((Token::Word(Word::Op(_)), _)))
}

/// The first prose in what follows the last formula. Wrappers, punctuation and notes are none; nor is a
/// closing sentence, such as 答：结果是24, whose numbers are all in the game and end in the target.
pub fn prose_after<'a>(rest: &'a str, task: &Task) -> Option<&'a str> {
    let is_prose = |(token, place): &(Token, Range<usize>)| {
        let typed = &rest[place.clone()];
        matches!(token, Token::Number | Token::Face(_) | Token::Word(_) | Token::Prose | Token::Foreign)
            && !"点點".contains(typed)
    };
    let prose = rest[tokens(rest, 0..rest.len()).find(is_prose)?.1.start..].trim_end();
    let is_led_in =
        LEAD_INS.iter().any(|word| after_word(prose, word).is_some()) && prose.contains(char::is_numeric);
    let mut ends_in_target = true;
    let only_repeats = tokens(prose, 0..prose.len()).all(|(token, place)| match token {
        Token::Number => Number::from_digits(&folded(&prose[place])).is_some_and(|number| {
            ends_in_target = task.is_target(&number);
            task.has(&number)
        }),
        Token::Word(Word::Modifier | Word::Denial | Word::Verb | Word::Op(_) | Word::BareDivide)
        | Token::Sign(_) => false,
        Token::Prose => !CONTRADICTIONS.contains(&&prose[place]),
        _ => !token.is_other_mathematics(),
    }) && ends_in_target;
    (!((is_led_in || after_label_name(prose).is_some()) && only_repeats)).then_some(prose)
}

/// The text from the first number that is in no formula, and numbers no step. The `result` may be repeated
/// at the end.
pub fn stray_number<'a>(text: &'a str, formulas: &[Formula], result: Option<&Number>) -> Option<&'a str> {
    (0..=formulas.len()).find_map(|place| {
        let start = place.checked_sub(1).map_or(0, |before| formulas[before].span().end);
        let end = formulas.get(place).map_or(text.len(), |next| next.span().start);
        let expected =
            if place < formulas.len() { Some(Number::whole(place as i64 + 1)) } else { result.cloned() };
        let is_stray = |(token, at): &(Token, Range<usize>)| match token {
            // At the very start stands the number of the question.
            Token::Number => at.start > 1 && Number::from_digits(&folded(&text[at.clone()])) != expected,
            Token::Word(Word::Number) => {
                !text[at.clone()].is_ascii() && !"一两兩".contains(&text[at.clone()])
            }
            _ => false,
        };
        tokens(text, start..end.max(start)).find(is_stray).map(|(_, at)| &text[at.start..])
    })
}

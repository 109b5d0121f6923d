//! What the prose between and after the formulas of an answer says.

use std::ops::Range;

use super::formulas::Formula;
use super::labels::after_label_name;
use super::pieces::{Piece, pieces};
use super::vocabulary::{CONTRADICTIONS, LEAD_INS, NEAREST, Word, after_word};
use crate::common::number::Number;
use crate::common::text::folded;

/// Whether the end of `prose` introduces a calculation as a reason or a check: "since", "Check:", 验证.
pub fn gives_reason(prose: &str) -> bool {
    const REACH: usize = 60;
    let start = (prose.len().saturating_sub(REACH)..prose.len()).find(|&at| prose.is_char_boundary(at));
    let words_after = |words: Option<usize>, (piece, _)| match piece {
        Piece::Word(Word::Reason) => Some(0),
        Piece::Word(_) | Piece::Prose => words.map(|words| words + 1),
        _ => words,
    };
    let last = pieces(prose, start.unwrap_or(prose.len())..prose.len());
    last.fold(None, words_after).is_some_and(|words| words <= 4)
}

/// Whether `prose` stands between two alternatives.
pub fn offers_choice(prose: &str) -> bool {
    pieces(prose, 0..prose.len()).any(|(_, place)| ["or", "或", "或者"].contains(&&prose[place]))
}

/// Whether `prose` introduces a calculation as the nearest miss.
pub fn calls_it_nearest(prose: &str) -> bool {
    NEAREST.iter().any(|word| prose.contains(word))
}

/// Whether `prose` ends as `再减` does.
pub fn ends_in_operation(prose: &str) -> bool {
    matches!(pieces(prose, 0..prose.trim_end().len()).last(), Some((Piece::Word(Word::Op(_)), _)))
}

/// The first prose in what follows the last formula. Wrappers, punctuation and notes are none; nor is a
/// closing sentence, such as 答：结果是24, whose numbers are all in the game and end in the `target`.
pub fn prose_after<'a>(
    rest: &'a str,
    target: &Number,
    is_in_game: &dyn Fn(&Number) -> bool,
) -> Option<&'a str> {
    let is_prose = |(piece, place): &(Piece, Range<usize>)| {
        let typed = &rest[place.clone()];
        matches!(piece, Piece::Number | Piece::Face(_) | Piece::Word(_) | Piece::Prose | Piece::Foreign)
            && !"点點".contains(typed)
    };
    let prose = rest[pieces(rest, 0..rest.len()).find(is_prose)?.1.start..].trim_end();
    let is_led_in =
        LEAD_INS.iter().any(|word| after_word(prose, word).is_some()) && prose.contains(char::is_numeric);
    let mut ends_in_target = true;
    let only_repeats = pieces(prose, 0..prose.len()).all(|(piece, place)| match piece {
        Piece::Number => Number::from_digits(&folded(&prose[place])).is_some_and(|number| {
            ends_in_target = number == *target || -&number == *target;
            is_in_game(&number)
        }),
        Piece::Word(Word::Modifier | Word::Denial | Word::Verb | Word::Op(_) | Word::BareDivide)
        | Piece::Sign(_) => false,
        Piece::Prose => !CONTRADICTIONS.contains(&&prose[place]),
        _ => !piece.is_other_mathematics(),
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
        let is_stray = |(piece, at): &(Piece, Range<usize>)| match piece {
            // At the very start stands the number of the question.
            Piece::Number => at.start > 1 && Number::from_digits(&folded(&text[at.clone()])) != expected,
            Piece::Word(Word::Number) => {
                !text[at.clone()].is_ascii() && !"一两兩".contains(&text[at.clone()])
            }
            _ => false,
        };
        pieces(text, start..end.max(start)).find(is_stray).map(|(_, at)| &text[at.start..])
    })
}

//! Finds what stands beside a formula and would change it, such as the words in `half of 4*6`.
//!
//! In open prose only words of arithmetic count. Inside a mark, such as `<answer>`, so does any unknown word
//! that touches the formula, and what follows in a later sentence: `4*6. Then add 1`.

use std::ops::Range;

use smallvec::SmallVec;

use super::formulas::Formula;
use super::pieces::{Piece, pieces};
use super::vocabulary::Word;
use crate::common::operator::Op;

/// How many bytes are looked at on either side.
const REACH: usize = 80;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Setting {
    /// A step that further steps follow. A verb after it introduces the next step.
    Step,
    Prose,
    Mark,
}

/// The formula's span widened to whatever changes the formula, if anything does. `gaps` runs from the end of
/// the formula before to the start of the next.
pub fn touching(text: &str, formula: &Formula, gaps: Range<usize>, setting: Setting) -> Option<Range<usize>> {
    let span = formula.span();
    let mut from = span.start.saturating_sub(REACH).max(gaps.start.min(span.start));
    while !text.is_char_boundary(from) {
        from += 1;
    }
    let start =
        formula.goes_on_by.is_none().then(|| before(text, from..span.start, formula, setting)).flatten();
    let end = after(text, span.end..gaps.end.max(span.end), formula, setting);
    (start.is_some() || end.is_some()).then(|| start.unwrap_or(span.start)..end.unwrap_or(span.end))
}

/// Where the piece starts that changes the formula from the left.
fn before(text: &str, gap: Range<usize>, formula: &Formula, setting: Setting) -> Option<usize> {
    let (is_marked, mut is_adjacent) = (setting == Setting::Mark, true);
    for (piece, place) in pieces(text, gap.clone()).collect::<SmallVec<[_; 16]>>().into_iter().rev() {
        let typed = &text[place.clone()];
        let starts_line = || {
            text[..place.start]
                .trim_end_matches([' ', '\t', '>'])
                .chars()
                .next_back()
                .is_none_or(|last| "\r\n".contains(last))
        };
        let changes = match piece {
            Piece::Space
            | Piece::Quote
            | Piece::Stars
            | Piece::Open(_)
            | Piece::WrapperOpen(_)
            | Piece::Word(Word::Of) => continue,
            Piece::LineEnd if !is_marked => false,
            Piece::Colon | Piece::LineEnd | Piece::Word(Word::Filler) => {
                is_adjacent = false;
                continue;
            }
            // A bullet, a quotation, or the star that opens italics.
            Piece::Sign(_) | Piece::Foreign if "-+*•·>>>".contains(typed) && starts_line() => continue,
            Piece::Sign(Op::Mul)
                if typed == "*"
                    && place.end == gap.end
                    && text[..place.start].ends_with([' ', ':', '：']) =>
            {
                continue;
            }
            Piece::Sign(op) => is_adjacent && op != Op::Sub,
            // In 先加2+4=6 the word only names the step.
            Piece::Word(Word::Op(_) | Word::BareDivide) => typed.is_ascii() || !formula.is_equation(),
            Piece::Word(Word::Modifier) => true,
            Piece::Close(_) => is_marked && place.end == gap.end,
            Piece::Number | Piece::Prose | Piece::Word(Word::Number | Word::Verb) => is_marked && is_adjacent,
            _ => piece.is_other_mathematics(),
        };
        // Widened to a plus alone, the formula would still read the same.
        return changes.then_some(if piece == Piece::Sign(Op::Add) { gap.start } else { place.start });
    }
    None
}

/// Where the piece ends that changes the formula from the right.
fn after(text: &str, gap: Range<usize>, formula: &Formula, setting: Setting) -> Option<usize> {
    let (is_marked, mut is_adjacent, mut follows_word) = (setting == Setting::Mark, true, false);
    for (piece, place) in pieces(text, gap.clone()).take_while(|(_, place)| place.start < gap.start + REACH) {
        let changes = match piece {
            Piece::Space | Piece::Quote | Piece::Stars | Piece::Note | Piece::Word(Word::Of) => continue,
            Piece::Close(_) | Piece::WrapperClose(_) | Piece::WrapperOpen(_) => continue,
            Piece::Word(Word::Modifier) => true,
            _ if setting == Setting::Step => false,
            Piece::FullStop | Piece::Exclamation | Piece::LineEnd if !is_marked => false,
            Piece::FullStop
            | Piece::Exclamation
            | Piece::LineEnd
            | Piece::Pause
            | Piece::Colon
            | Piece::Open(_) => {
                // An arrow or a comment's # gives the result.
                follows_word |= text[place].contains(['>', '→', '⇒', '➡', '\\', '#']);
                is_adjacent = false;
                continue;
            }
            Piece::Face(_) if &text[place.clone()] == "a" => continue,
            Piece::Word(Word::Number) if is_adjacent && !text[place.clone()].is_ascii() => {
                !formula.is_equation()
            }
            Piece::Word(Word::Filler | Word::Gives) => {
                (is_adjacent, follows_word) = (false, true);
                continue;
            }
            // Before a later calculation, a sign at the start of a line is a bullet.
            Piece::Sign(_)
                if !is_adjacent && text[place.end..gap.end].trim().is_empty() && gap.end < text.len() =>
            {
                false
            }
            Piece::Sign(_) | Piece::Word(Word::Op(_) | Word::BareDivide | Word::Verb) => {
                if let Some(end) = operand_after(text, place.end) {
                    return Some(end);
                }
                is_marked && is_adjacent && matches!(piece, Piece::Word(_))
            }
            Piece::Number => {
                is_adjacent || is_marked && !follows_word && gap.end == text.len() && !formula.is_equation()
            }
            Piece::Prose | Piece::Word(Word::Number) => is_marked && is_adjacent && !formula.is_equation(),
            _ => piece.is_other_mathematics() && (is_adjacent || is_marked),
        };
        return changes.then_some(place.end);
    }
    None
}

/// Where the number ends that an operation at `at` applies, as in "multiply it by 2".
fn operand_after(text: &str, at: usize) -> Option<usize> {
    let is_passed =
        |piece| matches!(piece, Piece::Space | Piece::Quote | Piece::Word(Word::Filler | Word::Verb));
    let (piece, place) = pieces(text, at..text.len()).take(12).find(|(piece, _)| !is_passed(*piece))?;
    let is_article = &text[place.clone()] == "a";
    (piece.starts_operand() && !is_article
        || matches!(piece, Piece::Word(Word::Number | Word::Modifier) | Piece::Foreign))
    .then_some(place.end)
}

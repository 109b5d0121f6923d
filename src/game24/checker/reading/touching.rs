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

/// How many bytes are looked at before a formula.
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
    let start = formula
        .goes_on_by
        .is_none()
        .then(|| before(text, gaps.start.min(span.start)..span.start, formula, setting))
        .flatten();
    let end = after(text, span.end..gaps.end.max(span.end), formula, setting);
    (start.is_some() || end.is_some()).then(|| start.unwrap_or(span.start)..end.unwrap_or(span.end))
}

/// Where the piece starts that changes the formula from the left.
fn before(text: &str, gap: Range<usize>, formula: &Formula, setting: Setting) -> Option<usize> {
    let (is_marked, mut is_adjacent, mut is_in_clause, mut follows_of) =
        (setting == Setting::Mark, true, true, false);
    let end = gap.start + text[gap.clone()].trim_end_matches(' ').len();
    let start = (end.saturating_sub(REACH).max(gap.start)..end).find(|&at| text.is_char_boundary(at))?;
    for (piece, place) in pieces(text, start..end).collect::<SmallVec<[_; 16]>>().into_iter().rev() {
        let typed = &text[place.clone()];
        let starts_line = || {
            text[..place.start]
                .trim_end_matches([' ', '\t', '>'])
                .chars()
                .next_back()
                .is_none_or(|last| "\r\n".contains(last))
        };
        let changes = match piece {
            Piece::Space | Piece::Quote | Piece::Stars | Piece::Open(_) | Piece::WrapperOpen(_) => continue,
            Piece::Word(Word::Of) => {
                follows_of = true;
                continue;
            }
            Piece::LineEnd if !is_marked => false,
            Piece::Colon | Piece::LineEnd | Piece::Word(Word::Filler) => {
                (is_adjacent, is_in_clause) = (false, is_in_clause && piece == Piece::Word(Word::Filler));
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
            Piece::Word(Word::Op(_) | Word::BareDivide) => {
                typed.is_ascii() && is_in_clause || !formula.is_equation()
            }
            Piece::Word(Word::Modifier) => is_in_clause || !formula.is_equation(),
            // "Wrong" before a formula speaks of an earlier try.
            Piece::Word(Word::Denial) => is_in_clause && (is_marked || matches!(typed, "not" | "不是")),
            Piece::Close(_) => is_marked && place.end == gap.end,
            Piece::Number | Piece::Word(Word::Number | Word::Verb) => {
                is_in_clause && (is_marked || follows_of)
            }
            Piece::Prose => is_marked && is_adjacent,
            _ => piece.is_other_mathematics(),
        };
        // `+4*6` reads as `4*6`, so a plus comes with all that stands before it.
        return changes.then_some(if piece == Piece::Sign(Op::Add) { start } else { place.start });
    }
    (is_marked && start > gap.start).then_some(start)
}

/// Where the piece ends that changes the formula from the right.
fn after(text: &str, gap: Range<usize>, formula: &Formula, setting: Setting) -> Option<usize> {
    let is_marked = setting == Setting::Mark;
    // A formula that states no result is easier to change: `4*6 by 2`.
    let is_open = is_marked && !formula.is_equation();
    // After "is", "gives" or an arrow, a number is the result.
    let (mut is_adjacent, mut is_in_clause, mut announces_result) = (true, true, false);
    for (piece, place) in pieces(text, gap.clone()) {
        let changes = match piece {
            Piece::Space | Piece::Quote | Piece::Stars | Piece::Note | Piece::Word(Word::Of) => continue,
            Piece::Close(_) | Piece::WrapperClose(_) | Piece::WrapperOpen(_) => continue,
            Piece::Word(Word::Modifier) => true,
            _ if setting == Setting::Step => false,
            Piece::Word(Word::Denial) => is_in_clause && (is_marked || !formula.is_equation()),
            Piece::Exclamation if is_open && is_adjacent => true,
            Piece::FullStop | Piece::Exclamation | Piece::LineEnd if !is_marked => false,
            Piece::FullStop
            | Piece::Exclamation
            | Piece::LineEnd
            | Piece::Pause
            | Piece::Colon
            | Piece::Open(_) => {
                announces_result |= text[place].contains(['>', '→', '⇒', '➡', '\\', '#']);
                (is_adjacent, is_in_clause) = (false, false);
                continue;
            }
            Piece::Face(_) if &text[place.clone()] == "a" => continue,
            Piece::Word(Word::Number) if is_adjacent && !text[place.clone()].is_ascii() => {
                !formula.is_equation()
            }
            Piece::Word(Word::Harmless) if !is_in_clause || announces_result => false,
            Piece::Word(Word::Filler | Word::Gives | Word::Harmless | Word::Left) | Piece::Equals => {
                announces_result |=
                    !is_in_clause || matches!(piece, Piece::Word(Word::Gives | Word::Harmless));
                is_adjacent = false;
                continue;
            }
            // Before a later calculation, a sign at the start of a line is a bullet.
            Piece::Sign(_)
                if !is_adjacent && text[place.end..gap.end].trim().is_empty() && gap.end < text.len() =>
            {
                false
            }
            Piece::Sign(_) | Piece::Word(Word::Op(_) | Word::BareDivide | Word::Verb) => {
                let is_word = matches!(piece, Piece::Word(_));
                if let Some(end) = operand_after(text, place.end, is_word) {
                    return Some(end);
                }
                is_marked && is_adjacent && is_word
            }
            Piece::Number => {
                is_adjacent || is_open && !announces_result && (is_in_clause || gap.end == text.len())
            }
            Piece::Word(Word::Number) => is_open && is_in_clause && !announces_result,
            Piece::Prose => is_open && is_adjacent,
            _ => piece.is_other_mathematics() && (is_adjacent || is_marked),
        };
        return changes.then_some(place.end);
    }
    None
}

/// Where the number ends that an operation at `at` applies, as in "multiply it by 2".
fn operand_after(text: &str, at: usize, is_word: bool) -> Option<usize> {
    let is_passed = |piece| {
        matches!(piece, Piece::Space | Piece::Quote)
            || is_word && matches!(piece, Piece::Word(Word::Filler | Word::Verb))
    };
    let (piece, place) = pieces(text, at..text.len()).take(12).find(|(piece, _)| !is_passed(*piece))?;
    let is_article = &text[place.clone()] == "a";
    (piece.starts_operand() && !is_article
        || matches!(piece, Piece::Word(Word::Number | Word::Modifier) | Piece::Foreign))
    .then_some(place.end)
}

//! Finds the formulas and equations in text, in linear time.
//!
//! In `① 8-4=4 (left: 2 4 4), then 2+4=6` there are two. Prose, lone numbers and the numbers of steps
//! are passed over. A formula is never mended: one that is cut off or holds a stray bracket is given
//! whole, for the parser to refuse.

use std::ops::Range;

use smallvec::SmallVec;

use super::pieces::{Piece, is_bare_fraction, next_piece, piece_at, pieces};
use super::run::Run;
use super::vocabulary::Word;
use crate::common::operator::Op;
use crate::common::text::fold;

#[derive(Debug, Clone, Default)]
pub struct Formula {
    /// Where in the text each side of the equation stands. A formula with no equals sign has one.
    pub sides: SmallVec<[Range<usize>; 3]>,
    pub numbers: usize,
    /// The operation before it, if it goes on from the last result: `再乘6等于24`.
    pub goes_on_by: Option<Op>,
    /// Where a dash stands before it at the start of the line, which may be a bullet or a minus.
    pub dash: Option<usize>,
}

impl Formula {
    pub fn span(&self) -> Range<usize> {
        self.sides[0].start..self.sides[self.sides.len() - 1].end
    }

    pub fn is_equation(&self) -> bool {
        self.sides.len() > 1
    }

    /// This formula in a text that has `offset` more bytes before it.
    pub fn moved_by(mut self, offset: usize) -> Self {
        self.sides.iter_mut().for_each(|side| *side = side.start + offset..side.end + offset);
        Self { dash: self.dash.map(|dash| dash + offset), ..self }
    }
}

/// Calls `found` with each formula that has an operation or an equals sign.
#[inline(always)]
pub fn each_formula(text: &str, found: &mut dyn FnMut(Formula)) {
    let mut finder = Finder {
        text,
        found,
        run: None,
        gap: Gap::Line,
        lead: None,
        dash: None,
        prose_brackets: 0,
        stars: 0,
    };
    let mut at = 0;
    while at < text.len() {
        let (piece, length) = piece_at(&text[at..]);
        at = finder.take(piece, at..at + length);
    }
    finder.finish(false);
}

fn is_mathematics(piece: Piece) -> bool {
    use Piece::{Close, Equals, Exclamation, Sign, Stars, WrapperClose};
    matches!(
        piece,
        Sign(_)
            | Equals
            | Close(_)
            | WrapperClose(_)
            | Stars
            | Exclamation
            | Piece::Word(Word::Op(_) | Word::BareDivide | Word::Equals)
    ) || piece.starts_operand()
        || piece.is_other_mathematics()
}

/// Whether a mark outside ASCII is punctuation, an arrow or the number of a step.
fn separates(mark: char) -> bool {
    fold(mark).is_ascii() || matches!(mark, '←'..='⇿' | '①'..='⓿' | '➔'..='➾')
}

/// Whether `text` starts as `(2)2+4` does.
fn starts_with_step_number(text: &str) -> bool {
    let first =
        pieces(text, 0..text.len()).map(|(piece, _)| piece).take(5).filter(|&piece| piece != Piece::Space);
    matches!(
        first.collect::<SmallVec<[_; 5]>>()[..],
        [Piece::Open(_), Piece::Number, Piece::Close(_), Piece::Number, ..]
    )
}

/// What stands between the last piece and this one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Gap {
    Nothing,
    Space,
    Line,
}

struct Finder<'a> {
    text: &'a str,
    found: &'a mut dyn FnMut(Formula),
    run: Option<Run>,
    gap: Gap,
    /// An operation and a dash that stand just before the next formula.
    lead: Option<Op>,
    dash: Option<usize>,
    /// How many brackets of prose are open on this line, and how many single stars stood outside formulas.
    prose_brackets: usize,
    stars: usize,
}

impl Finder<'_> {
    /// Returns where the next piece starts.
    #[inline(always)]
    fn take(&mut self, piece: Piece, place: Range<usize>) -> usize {
        match piece {
            Piece::Space => self.gap = self.gap.max(Gap::Space),
            Piece::LineEnd => self.gap = Gap::Line,
            // In "so.8-4=4" the point ends a sentence.
            Piece::Number
                if self.text[place.clone()].starts_with('.')
                    && self.text[..place.start]
                        .ends_with(|last: char| last.is_alphanumeric() || last == ')') =>
            {
                return self.take_other(Piece::FullStop, place.start..place.start + 1);
            }
            Piece::Word(Word::Step) => {
                self.end_run(true);
                let number = self.text[place.end..].trim_start_matches([' ', '#']);
                let rest = number.trim_start_matches(|digit: char| digit.is_ascii_digit());
                // In "next step 8-4=4" the number belongs to the formula.
                let is_label =
                    rest.starts_with([' ', '.']) && !rest.trim_start().starts_with(['+', '*', '/', '×', '÷']);
                let rest =
                    [" - ", " – ", "."].iter().find_map(|mark| rest.strip_prefix(mark)).unwrap_or(rest);
                return if is_label { self.text.len() - rest.len() } else { place.end };
            }
            _ => return self.take_other(piece, place),
        }
        place.end
    }

    #[inline(always)]
    fn take_other(&mut self, piece: Piece, place: Range<usize>) -> usize {
        if self.gap == Gap::Line {
            self.start_line(piece);
        }
        if !(self.run.is_some() && self.extend(piece, &place)) {
            self.begin(piece, &place);
        }
        self.gap = Gap::Nothing;
        place.end
    }

    fn start_line(&mut self, first: Piece) {
        let is_equals = matches!(first, Piece::Equals | Piece::Word(Word::Equals));
        if self
            .run
            .as_ref()
            .is_some_and(|run| !is_equals && (run.ends_in_operand() || !is_mathematics(first)))
        {
            self.finish(false);
        }
        (self.lead, self.dash, self.prose_brackets, self.stars) = (None, None, 0, 0);
    }

    /// Adds the piece to the formula if it belongs there. If not, it ends the formula.
    #[inline(always)]
    fn extend(&mut self, piece: Piece, place: &Range<usize>) -> bool {
        let Some(run) = &self.run else { return false };
        let (after_operand, is_equation) = (run.ends_in_operand(), run.formula.is_equation());
        let (typed, next) = (&self.text[place.clone()], || next_piece(&self.text[place.end..]));
        let belongs = match piece {
            _ if after_operand && piece.starts_operand() => {
                let is_apart = self.gap > Gap::Nothing && run.depth == 0;
                let is_factor =
                    run.is_closed() || matches!(piece, Piece::Open(_) | Piece::Fraction | Piece::Root);
                let is_wrapper = matches!(piece, Piece::WrapperOpen(_));
                if run.is_lone() {
                    // "(1)8-4" and "1 8-4" start with a step's number, and "4(1+2)" with a factor.
                    let is_product =
                        typed.starts_with('\\') || typed == "(" && self.text[..place.start].ends_with(')');
                    (is_product || !run.is_closed()) && (is_factor || !is_apart)
                } else if is_equation
                    && run.side_operations == 0
                    && starts_with_step_number(&self.text[place.start..])
                {
                    false
                } else if is_apart && is_equation && (run.side_operations == 0 || !is_factor || is_wrapper) {
                    piece == Piece::Number && is_bare_fraction(&self.text[place.start..])
                } else {
                    !(is_apart && typed == "a")
                }
            }
            Piece::Close(closer) => {
                run.depth > 0 || !(run.is_lone() || self.prose_brackets > 0 || closer == b'}')
            }
            Piece::WrapperClose(_) => run.depth > 0,
            Piece::Stars if run.is_lone() && run.is_closed() => false,
            Piece::Stars if after_operand => {
                let is_spaced_alike = (self.gap > Gap::Nothing) == self.text[place.end..].starts_with(' ');
                is_spaced_alike && matches!(next(), Piece::Number | Piece::Open(_) | Piece::Sign(Op::Sub))
            }
            Piece::Stars => return true,
            Piece::Sign(Op::Mul) if self.stars % 2 == 1 && self.gap == Gap::Nothing && typed == "*" => {
                next().starts_operand() || matches!(next(), Piece::Sign(_))
            }
            // After a result it is an exclamation, unless the result came first.
            Piece::Exclamation => {
                let is_in_formula =
                    !is_equation || run.operations == run.side_operations && run.operations > 0;
                let goes_on = match piece_at(self.text[place.end..].trim_start_matches(' ')) {
                    (Piece::Sign(_) | Piece::Caret, length) => {
                        next_piece(&self.text[place.end..].trim_start_matches(' ')[length..]).starts_operand()
                    }
                    (next, _) => matches!(next, Piece::Close(_)) && run.depth > run.leading.len(),
                };
                (is_in_formula || goes_on) && self.gap == Gap::Nothing || next() == Piece::Equals
            }
            Piece::Word(Word::Gives) => {
                after_operand
                    && (run.side_operations > 0 || run.formula.goes_on_by.is_some() && !is_equation)
                    && matches!(next(), Piece::Number | Piece::Sign(Op::Sub))
            }
            Piece::Word(Word::Op(_) | Word::BareDivide | Word::Equals) => {
                is_mathematics(next()) || matches!(next(), Piece::End | Piece::LineEnd)
            }
            // A stray comma or point may stand before an equals sign.
            Piece::Pause | Piece::FullStop
                if after_operand
                    && piece_at(self.text[place.end..].trim_start()).0 == Piece::Equals
                    && typed.chars().all(|mark| ",.;".contains(fold(mark))) =>
            {
                return true;
            }
            // One unknown mark between two operands stands for a sign, as in 5★5.
            Piece::Prose | Piece::Pause => {
                let is_between = after_operand
                    && self.gap == Gap::Nothing
                    && piece_at(&self.text[place.end..]).0.starts_operand();
                is_between && !is_equation && typed.len() == 3 && !typed.starts_with(separates)
            }
            _ => is_mathematics(piece),
        };
        if let Some(run) = self.run.as_mut().filter(|_| belongs) {
            run.push(piece, place, self.gap == Gap::Nothing);
        } else {
            self.finish(!self.text[place.start..].starts_with(['.', '。', '$', '\\']));
        }
        belongs
    }

    /// Starts a formula with the piece, if one can start so.
    #[inline(always)]
    fn begin(&mut self, piece: Piece, place: &Range<usize>) {
        let (typed, is_spaced) = (&self.text[place.clone()], self.text[place.end..].starts_with([' ', '\t']));
        match piece {
            Piece::Sign(Op::Sub) if self.gap == Gap::Line && is_spaced => {
                (self.lead, self.dash) = (None, Some(place.start))
            }
            Piece::Sign(_) if matches!(typed, "*" | "•" | "·") && (self.gap == Gap::Line || !is_spaced) => {
                self.stars += usize::from(!is_spaced);
                self.lead = (self.gap != Gap::Line).then_some(Op::Mul);
            }
            // Markdown's quotation, or Python's prompt.
            Piece::Foreign if typed.starts_with('>') && self.gap == Gap::Line => {}
            _ if piece == Piece::Sign(Op::Sub) || piece.starts_operand() || piece.is_other_mathematics() => {
                self.run
                    .insert(Run::new(place.start, self.lead.take(), self.dash.take()))
                    .push(piece, place, true);
            }
            Piece::Sign(op) | Piece::Word(Word::Op(op)) => (self.lead, self.dash) = (Some(op), None),
            _ => {
                self.prose_brackets =
                    self.prose_brackets.saturating_sub(usize::from(matches!(piece, Piece::Close(_))));
                (self.lead, self.dash) = (None, None);
            }
        }
    }

    fn end_run(&mut self, before_prose: bool) {
        self.finish(before_prose);
        (self.lead, self.dash, self.gap) = (None, None, Gap::Nothing);
    }

    fn finish(&mut self, before_prose: bool) {
        if let Some(run) = self.run.take() {
            self.prose_brackets += run.depth;
            run.finish(self.text, before_prose).into_iter().for_each(&mut *self.found);
        }
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    #[test]
    fn formulas_are_found_among_prose_and_never_mended() {
        for (text, expected) in [
            ("① 8-4=4 (left: 2 4 4), then 2+4=6.", "8-4=4|2+4=6"),
            ("(1)8-4=4 2) 2+4 = 6 Step 3 - 4*6 is 24!", "8-4=4|2+4=6|4*6=24"),
            ("- 8-4=4\n* **2+4=6**\n4*6\n=24", "8-4=4|2+4=6|4*6=24"),
            ("先算8减4得4，再加2等于6。", "8减4=4|2=6"),
            (r"so \(\boxed{4 \times 6}\) (or 3*8, say)", r"\boxed{4 \times 6}|3*8"),
            ("It is ((1+2)*8. Or 4*6+ what, or sqrt(4)*12, or 2**3", "((1+2)*8|4*6+|sqrt(4)*12|2**3"),
        ] {
            let mut found = Vec::new();
            each_formula(text, &mut |formula| {
                found.push(formula.sides.into_iter().map(|side| &text[side]).join("="))
            });
            assert_eq!(found.join("|"), expected, "{text}");
        }
    }
}

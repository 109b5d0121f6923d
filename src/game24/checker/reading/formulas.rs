//! Finds the formulas and equations in text, in linear time.
//!
//! In `① 8-4=4 (left: 2 4 4), then 2+4=6` there are two. Prose, lone numbers and the numbers of steps
//! are passed over. A formula is never mended: one that is cut off or holds a stray bracket is given
//! whole, for the parser to refuse.

use std::ops::Range;

use smallvec::SmallVec;

use super::pieces::{Piece, is_bare_fraction, piece_at};
use super::words::Word;
use crate::common::operator::Op;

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

/// What stands between the last piece and this one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Gap {
    Nothing,
    Space,
    Line,
}

/// The formula that is being read.
struct Run {
    formula: Formula,
    last: Piece,
    /// Where the last operand ends, and how many sides there were then.
    complete: (usize, usize),
    /// How many brackets are open, and how many of those were opened before the first number.
    depth: usize,
    leading: SmallVec<[(usize, Piece); 4]>,
    /// How many operations there are in all, and in the last side.
    operations: usize,
    side_operations: usize,
    /// Whether a sign has come since the last operand.
    dangles: bool,
}

impl Run {
    fn ends_in_operand(&self) -> bool {
        matches!(self.last, Piece::Number | Piece::Face | Piece::Close | Piece::Exclamation)
    }

    /// Whether this is `1` or `(a)`, which may number a step.
    fn is_lone(&self) -> bool {
        self.operations == 0 && self.formula.numbers == 1 && !self.formula.is_equation()
    }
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
            Piece::Step => {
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
            _ => {
                if self.gap == Gap::Line {
                    self.start_line(piece);
                }
                if !(self.run.is_some() && self.extend(piece, &place)) {
                    self.begin(piece, &place);
                }
                self.gap = Gap::Nothing;
            }
        }
        place.end
    }

    fn start_line(&mut self, first: Piece) {
        let is_equals = matches!(first, Piece::Equals | Piece::Word(Word::Equals));
        if self.run.as_ref().is_some_and(|run| !is_equals && (run.ends_in_operand() || first == Piece::Prose))
        {
            self.finish(false);
        }
        (self.lead, self.dash, self.prose_brackets, self.stars) = (None, None, 0, 0);
    }

    /// The next piece after `at` that is no space.
    fn next_piece(&self, at: usize) -> Piece {
        let rest = self.text[at..].trim_start_matches([' ', '\u{3000}', '\u{a0}']);
        if rest.is_empty() { Piece::LineEnd } else { piece_at(rest).0 }
    }

    /// Adds the piece to the formula if it belongs there. If not, it ends the formula.
    #[inline(always)]
    fn extend(&mut self, piece: Piece, place: &Range<usize>) -> bool {
        let Some(run) = &self.run else { return false };
        let (after_operand, is_equation) = (run.ends_in_operand(), run.formula.is_equation());
        let belongs = match piece {
            Piece::Number | Piece::Face | Piece::Open | Piece::StyleOpen | Piece::Fraction
                if after_operand =>
            {
                let is_apart = self.gap > Gap::Nothing && run.depth == 0;
                let is_mixed_number = || is_bare_fraction(&self.text[place.start..]);
                let is_factor = run.last == Piece::Close || piece != Piece::Number && piece != Piece::Face;
                if run.is_lone() {
                    // "(1)8-4" and "1 8-4" start with a step's number, and "4(1+2)" with a factor.
                    !(run.last == Piece::Close || is_apart && !is_factor)
                } else if is_apart && is_equation && (run.side_operations == 0 || !is_factor) {
                    piece == Piece::Number && is_mixed_number()
                } else {
                    !(is_apart && &self.text[place.clone()] == "a")
                }
            }
            Piece::Close => {
                run.depth > 0
                    || !(run.is_lone() || self.prose_brackets > 0 || self.text[place.clone()].ends_with('}'))
            }
            Piece::Stars if run.is_lone() && run.last == Piece::Close => false,
            Piece::Stars if after_operand => {
                let is_spaced_alike = (self.gap > Gap::Nothing) == self.text[place.end..].starts_with(' ');
                is_spaced_alike
                    && matches!(
                        self.next_piece(place.end),
                        Piece::Number | Piece::Open | Piece::Sign(Op::Sub)
                    )
            }
            Piece::Stars => return true,
            Piece::Sign(Op::Mul)
                if self.stars % 2 == 1 && self.gap == Gap::Nothing && &self.text[place.clone()] == "*" =>
            {
                matches!(
                    self.next_piece(place.end),
                    Piece::Number | Piece::Face | Piece::Open | Piece::Sign(_)
                )
            }
            Piece::Exclamation => !is_equation && self.gap == Gap::Nothing,
            Piece::Word(Word::Gives) => {
                after_operand
                    && (run.side_operations > 0 || run.formula.goes_on_by.is_some() && !is_equation)
                    && matches!(self.next_piece(place.end), Piece::Number | Piece::Sign(Op::Sub))
            }
            Piece::Word(_) => self.next_piece(place.end) != Piece::Prose,
            Piece::Prose => false,
            _ => true,
        };
        if belongs {
            self.push(piece, place);
        } else {
            self.finish(!self.text[place.start..].starts_with(['.', '。', '$', '\\']));
        }
        belongs
    }

    #[inline(always)]
    fn push(&mut self, piece: Piece, place: &Range<usize>) {
        let Some(run) = &mut self.run else { return };
        let sides = &mut run.formula.sides;
        if matches!(piece, Piece::Equals | Piece::Word(Word::Equals | Word::Gives)) {
            // == is one sign.
            if run.last == Piece::Equals {
                sides.pop();
            }
            sides.push(place.end..place.end);
            (run.side_operations, run.last) = (0, Piece::Equals);
            return;
        }
        let last = sides.len() - 1;
        sides[last] = if sides[last].is_empty() { place.start } else { sides[last].start }..place.end;
        match piece {
            Piece::Number | Piece::Face => run.formula.numbers += 1,
            Piece::Open | Piece::StyleOpen => {
                let is_factor =
                    run.ends_in_operand() && run.last != Piece::Exclamation && self.gap == Gap::Nothing;
                run.operations += usize::from(is_factor);
                run.depth += 1;
                if run.formula.numbers == 0 && run.leading.len() + 1 == run.depth {
                    run.leading.push((place.end, piece));
                }
            }
            Piece::Close => {
                run.depth = run.depth.saturating_sub(1);
                run.leading.truncate(run.depth);
            }
            _ => {
                let is_operation = run.ends_in_operand() || matches!(piece, Piece::Fraction | Piece::Foreign);
                run.operations += usize::from(is_operation);
                run.side_operations += usize::from(is_operation);
                run.dangles = true;
            }
        }
        run.last = piece;
        if run.ends_in_operand() {
            (run.complete, run.dangles) = ((place.end, run.formula.sides.len()), false);
        }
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
            Piece::Sign(Op::Sub)
            | Piece::Number
            | Piece::Face
            | Piece::Open
            | Piece::StyleOpen
            | Piece::Fraction
            | Piece::Foreign => {
                let sides = SmallVec::from_elem(place.start..place.start, 1);
                let formula =
                    Formula { sides, numbers: 0, goes_on_by: self.lead.take(), dash: self.dash.take() };
                self.run = Some(Run {
                    formula,
                    last: Piece::Prose,
                    complete: (place.start, 1),
                    depth: 0,
                    leading: SmallVec::new(),
                    operations: 0,
                    side_operations: 0,
                    dangles: false,
                });
                self.push(piece, place);
            }
            Piece::Sign(op) | Piece::Word(Word::Op(op)) => (self.lead, self.dash) = (Some(op), None),
            _ => {
                self.prose_brackets = self.prose_brackets.saturating_sub(usize::from(piece == Piece::Close));
                (self.lead, self.dash) = (None, None);
            }
        }
    }

    fn end_run(&mut self, before_prose: bool) {
        self.finish(before_prose);
        (self.lead, self.dash, self.gap) = (None, None, Gap::Nothing);
    }

    /// Ends the formula. Brackets that it leaves open belong to the prose, if prose goes on.
    #[inline(never)]
    fn finish(&mut self, before_prose: bool) {
        let Some(Run { mut formula, complete: (end, sides), depth, leading, operations, dangles, .. }) =
            self.run.take()
        else {
            return;
        };
        self.prose_brackets += depth;
        if formula.numbers == 0 || formula.numbers == 1 && formula.goes_on_by.is_none() {
            return;
        }
        // After a result, as in "= 24 - done", a sign is punctuation. Elsewhere the formula was cut off.
        if !dangles || sides > 1 {
            formula.sides.truncate(sides);
            formula.sides[sides - 1].end = end;
        }
        let unclosed = leading.iter().take_while(|(_, piece)| before_prose || *piece == Piece::StyleOpen);
        if let Some(&(after, _)) = unclosed.last() {
            formula.sides[0].start = after.min(formula.sides[0].end);
        }
        formula.goes_on_by = formula.goes_on_by.filter(|_| operations == 0 && formula.is_equation());
        if operations > 0 || formula.is_equation() {
            (self.found)(formula);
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

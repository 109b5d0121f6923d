//! Finds the formulas and equations in text, in linear time.
//!
//! In `① 8-4=4 (left: 2 4 4), then 2+4=6` there are two. Prose, lone numbers and the numbers of steps
//! are passed over. A formula is never mended: one that is cut off or holds a stray bracket is given
//! whole, for the parser to refuse.

use std::ops::Range;

use smallvec::SmallVec;

use super::pieces::{Piece, is_bare_fraction, next_piece, piece_at};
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
    /// The last sign since the last operand, if any.
    dangling: Option<Piece>,
}

impl Run {
    fn ends_in_operand(&self) -> bool {
        matches!(self.last, Piece::Number | Piece::Face(_) | Piece::Exclamation | Piece::Superscript)
            || self.is_closed()
    }

    fn is_closed(&self) -> bool {
        matches!(self.last, Piece::Close(_) | Piece::WrapperClose(_))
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
                    !(run.is_closed() && !typed.starts_with('\\') || is_apart && !is_factor)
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
                is_in_formula && self.gap == Gap::Nothing || next() == Piece::Equals
            }
            Piece::Word(Word::Gives) => {
                after_operand
                    && (run.side_operations > 0 || run.formula.goes_on_by.is_some() && !is_equation)
                    && matches!(next(), Piece::Number | Piece::Sign(Op::Sub))
            }
            Piece::Word(Word::Op(_) | Word::BareDivide | Word::Equals) => {
                is_mathematics(next()) || matches!(next(), Piece::End | Piece::LineEnd)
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
            // In `\boxed{4*6 = 24}` the box is around the whole equation.
            if let Some(&(after, _)) =
                run.leading.iter().take_while(|(_, open)| matches!(open, Piece::WrapperOpen(_))).last()
            {
                let count = run.leading.iter().filter(|&&(end, _)| end <= after).count();
                sides[0].start = after.min(sides[0].end);
                run.depth -= count;
                run.leading.drain(..count);
            }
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
            Piece::Number | Piece::Face(_) => run.formula.numbers += 1,
            Piece::Open(_) | Piece::WrapperOpen(_) => {
                let is_factor =
                    run.ends_in_operand() && run.last != Piece::Exclamation && self.gap == Gap::Nothing;
                run.operations += usize::from(is_factor);
                run.depth += 1;
                if run.formula.numbers == 0 && run.leading.len() + 1 == run.depth {
                    run.leading.push((place.end, piece));
                }
            }
            Piece::Close(_) | Piece::WrapperClose(_) => {
                run.depth = run.depth.saturating_sub(1);
                run.leading.truncate(run.depth);
            }
            _ => {
                let is_operation =
                    run.ends_in_operand() || piece == Piece::Fraction || piece.is_other_mathematics();
                run.operations += usize::from(is_operation);
                run.side_operations += usize::from(is_operation);
                run.dangling = Some(piece);
            }
        }
        run.last = piece;
        if run.ends_in_operand() {
            (run.complete, run.dangling) = ((place.end, run.formula.sides.len()), None);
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
            // Markdown's quotation, or Python's prompt.
            Piece::Foreign if typed.starts_with('>') && self.gap == Gap::Line => {}
            _ if piece == Piece::Sign(Op::Sub) || piece.starts_operand() || piece.is_other_mathematics() => {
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
                    dangling: None,
                });
                self.push(piece, place);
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

    /// Ends the formula. Brackets that it leaves open belong to the prose, if prose goes on.
    #[inline(never)]
    fn finish(&mut self, before_prose: bool) {
        let Some(Run { mut formula, complete: (end, sides), depth, leading, operations, dangling, .. }) =
            self.run.take()
        else {
            return;
        };
        self.prose_brackets += depth;
        if formula.numbers == 0 || formula.numbers == 1 && formula.goes_on_by.is_none() {
            return;
        }
        // After a result, as in "= 24 - done", a dash is punctuation. Elsewhere the formula was cut off.
        if dangling.is_none_or(|sign| sign == Piece::Sign(Op::Sub) && sides > 1) {
            formula.sides.truncate(sides);
            formula.sides[sides - 1].end = end;
        }
        let unclosed =
            leading.iter().take_while(|(_, piece)| before_prose || matches!(piece, Piece::WrapperOpen(_)));
        if let Some(&(after, _)) = unclosed.last() {
            formula.sides[0].start = after.min(formula.sides[0].end);
        }
        for side in &mut formula.sides {
            let inner = without_delimiters(&self.text[side.clone()]);
            *side = side.start + inner.start..side.start + inner.end;
        }
        formula.goes_on_by = formula.goes_on_by.filter(|_| operations == 0 && formula.is_equation());
        if operations > 0 || formula.is_equation() {
            (self.found)(formula);
        }
    }
}

/// The part of a side inside LaTeX's `\(` and `\)` or `\[` and `\]`, if they are around all of it.
#[inline]
fn without_delimiters(side: &str) -> Range<usize> {
    let inside = |open, close| {
        side.strip_prefix(open)?.strip_suffix(close).filter(|inner: &&str| !inner.contains(close))
    };
    let inner = side
        .starts_with('\\')
        .then(|| inside(r"\(", r"\)").or_else(|| inside(r"\[", r"\]")))
        .flatten()
        .unwrap_or(side);
    let start = (side.len() - inner.len()) / 2 + inner.len() - inner.trim_start().len();
    start..start + inner.trim().len()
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

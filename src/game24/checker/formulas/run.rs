//! One formula while it is being read: its sides, its open brackets and its last token.

use std::ops::Range;

use smallvec::SmallVec;

use crate::common::operator::Op;
use crate::game24::checker::tokens::Token;
use crate::game24::checker::tokens::vocabulary::Word;

/// Where a formula or an equation stands in a text.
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

pub struct Run {
    pub formula: Formula,
    pub last: Token,
    /// Where the last operand ends, and how many sides there were then.
    complete: (usize, usize),
    /// How many brackets are open.
    pub depth: usize,
    /// Where each open bracket before the first number ends, and its token.
    pub leading: SmallVec<[(usize, Token); 4]>,
    /// How many operations there are in all, and in the last side.
    pub operations: usize,
    pub side_operations: usize,
    /// The last sign since the last operand, if any.
    dangling: Option<Token>,
}

impl Run {
    #[inline(always)]
    pub fn new(start: usize, goes_on_by: Option<Op>, dash: Option<usize>) -> Self {
        Self {
            formula: Formula { sides: SmallVec::from_elem(start..start, 1), numbers: 0, goes_on_by, dash },
            last: Token::Prose,
            complete: (start, 1),
            depth: 0,
            leading: SmallVec::new(),
            operations: 0,
            side_operations: 0,
            dangling: None,
        }
    }

    pub fn ends_in_operand(&self) -> bool {
        matches!(self.last, Token::Number | Token::Face(_) | Token::Exclamation | Token::Superscript)
            || self.is_closed()
    }

    pub fn is_closed(&self) -> bool {
        matches!(self.last, Token::Close(_) | Token::WrapperClose(_))
    }

    /// Whether this is `1` or `(a)`, which may number a step.
    pub fn is_lone(&self) -> bool {
        self.operations == 0 && self.formula.numbers == 1 && !self.formula.is_equation()
    }

    #[inline(always)]
    pub fn push(&mut self, token: Token, place: &Range<usize>, touches_last: bool) {
        let sides = &mut self.formula.sides;
        if matches!(token, Token::Equals | Token::Word(Word::Equals | Word::Gives)) {
            // In `\boxed{4*6 = 24}` the box is around the whole equation.
            if let Some(&(after, _)) =
                self.leading.iter().take_while(|(_, open)| matches!(open, Token::WrapperOpen(_))).last()
            {
                let count = self.leading.iter().filter(|&&(end, _)| end <= after).count();
                sides[0].start = after.min(sides[0].end);
                self.depth -= count;
                self.leading.drain(..count);
            }
            // == is one sign.
            if self.last == Token::Equals {
                sides.pop();
            }
            sides.push(place.end..place.end);
            (self.side_operations, self.last) = (0, Token::Equals);
            return;
        }
        let last = sides.len() - 1;
        sides[last] = if sides[last].is_empty() { place.start } else { sides[last].start }..place.end;
        match token {
            Token::Number | Token::Face(_) => self.formula.numbers += 1,
            Token::Open(_) | Token::WrapperOpen(_) => {
                let is_factor = self.ends_in_operand() && self.last != Token::Exclamation && touches_last;
                self.operations += usize::from(is_factor);
                self.depth += 1;
                if self.formula.numbers == 0 && self.leading.len() + 1 == self.depth {
                    self.leading.push((place.end, token));
                }
            }
            Token::Close(_) | Token::WrapperClose(_) => {
                self.depth = self.depth.saturating_sub(1);
                self.leading.truncate(self.depth);
            }
            _ => {
                let is_operation =
                    self.ends_in_operand() || token == Token::Fraction || token.is_other_mathematics();
                self.operations += usize::from(is_operation);
                self.side_operations += usize::from(is_operation);
                self.formula.numbers += usize::from(token == Token::Superscript);
                self.dangling = Some(token);
            }
        }
        self.last = token;
        if self.ends_in_operand() {
            (self.complete, self.dangling) = ((place.end, self.formula.sides.len()), None);
        }
    }

    /// Ends the formula. Brackets that it leaves open belong to the prose, if prose goes on.
    #[inline(never)]
    pub fn finish(self, text: &str, before_prose: bool) -> Option<Formula> {
        let Self { mut formula, complete: (end, sides), leading, operations, dangling, .. } = self;
        if formula.numbers == 0 || formula.numbers == 1 && formula.goes_on_by.is_none() {
            return None;
        }
        // After a result, as in "= 24 - done", a dash is punctuation. Elsewhere the formula was cut off.
        if dangling.is_none_or(|sign| {
            sign == Token::Sign(Op::Sub)
                && (sides > 1
                    || before_prose && [" — ", " – ", " - "].iter().any(|dash| text[end..].starts_with(dash)))
        }) {
            formula.sides.truncate(sides);
            formula.sides[sides - 1].end = end;
        }
        let unclosed =
            leading.iter().take_while(|(_, token)| before_prose || matches!(token, Token::WrapperOpen(_)));
        if let Some(&(after, _)) = unclosed.last() {
            formula.sides[0].start = after.min(formula.sides[0].end);
        }
        for side in &mut formula.sides {
            let inner = without_delimiters(&text[side.clone()]);
            *side = side.start + inner.start..side.start + inner.end;
        }
        formula.goes_on_by = formula.goes_on_by.filter(|_| operations == 0 && formula.is_equation());
        (operations > 0 || formula.is_equation()).then_some(formula)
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

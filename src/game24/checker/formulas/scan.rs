//! Finds the formulas and equations in text, in linear time.
//!
//! In `① 8-4=4 (left: 2 4 4), then 2+4=6` there are two. Prose, lone numbers and the numbers of steps
//! are passed over. A formula is never mended: one that is cut off or holds a stray bracket is given
//! whole, for the parser to refuse.

use std::ops::Range;

use smallvec::SmallVec;

use super::run::{Formula, Run};
use crate::common::operator::Op;
use crate::common::text::fold;
use crate::game24::checker::tokens::vocabulary::Word;
use crate::game24::checker::tokens::{Token, is_bare_fraction, next_token, token_at, tokens};

/// Every formula of a short text.
pub fn formulas_of(text: &str) -> SmallVec<[Formula; 4]> {
    let mut formulas = SmallVec::new();
    each_formula(text, &mut |formula| formulas.push(formula));
    formulas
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
        let (token, length) = token_at(&text[at..]);
        at = finder.take(token, at..at + length);
    }
    finder.finish(false);
}

fn is_mathematics(token: Token) -> bool {
    use Token::{Close, Equals, Exclamation, Sign, Stars, WrapperClose};
    matches!(
        token,
        Sign(_)
            | Equals
            | Close(_)
            | WrapperClose(_)
            | Stars
            | Exclamation
            | Token::Word(Word::Op(_) | Word::BareDivide | Word::Equals)
    ) || token.starts_operand()
        || token.is_other_mathematics()
}

/// Whether a mark outside ASCII is punctuation, an arrow or the number of a step.
fn separates(mark: char) -> bool {
    fold(mark).is_ascii() || matches!(mark, '←'..='⇿' | '①'..='⓿' | '➔'..='➾')
}

/// Whether `text` starts as `(2)2+4` does.
fn starts_with_step_number(text: &str) -> bool {
    let first =
        tokens(text, 0..text.len()).map(|(token, _)| token).take(5).filter(|&token| token != Token::Space);
    matches!(
        first.collect::<SmallVec<[_; 5]>>()[..],
        [Token::Open(_), Token::Number, Token::Close(_), Token::Number, ..]
    )
}

/// What stands between the last token and this one.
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
    /// Returns where the next token starts.
    #[inline(always)]
    fn take(&mut self, token: Token, place: Range<usize>) -> usize {
        match token {
            Token::Space => self.gap = self.gap.max(Gap::Space),
            Token::LineEnd => self.gap = Gap::Line,
            // In "so.8-4=4" the point ends a sentence.
            Token::Number
                if self.text[place.clone()].starts_with('.')
                    && self.text[..place.start]
                        .ends_with(|last: char| last.is_alphanumeric() || last == ')') =>
            {
                return self.take_other(Token::FullStop, place.start..place.start + 1);
            }
            Token::Word(Word::Step) => {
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
            _ => return self.take_other(token, place),
        }
        place.end
    }

    #[inline(always)]
    fn take_other(&mut self, token: Token, place: Range<usize>) -> usize {
        if self.gap == Gap::Line {
            self.start_line(token);
        }
        if !(self.run.is_some() && self.extend(token, &place)) {
            self.begin(token, &place);
        }
        self.gap = Gap::Nothing;
        place.end
    }

    fn start_line(&mut self, first: Token) {
        let is_equals = matches!(first, Token::Equals | Token::Word(Word::Equals));
        if self
            .run
            .as_ref()
            .is_some_and(|run| !is_equals && (run.ends_in_operand() || !is_mathematics(first)))
        {
            self.finish(false);
        }
        (self.lead, self.dash, self.prose_brackets, self.stars) = (None, None, 0, 0);
    }

    /// Adds the token to the formula if it belongs there. If not, it ends the formula.
    #[inline(always)]
    fn extend(&mut self, token: Token, place: &Range<usize>) -> bool {
        let Some(run) = &self.run else { return false };
        let (after_operand, is_equation) = (run.ends_in_operand(), run.formula.is_equation());
        let (typed, next) = (&self.text[place.clone()], || next_token(&self.text[place.end..]));
        let is_before_equals = || {
            let mut after = tokens(self.text, place.end..self.text.len()).take(8).map(|(token, _)| token);
            after.find(|token| !matches!(token, Token::Quote | Token::Stars | Token::Space))
                == Some(Token::Equals)
        };
        let belongs = match token {
            _ if after_operand && token.starts_operand() => {
                let is_apart = self.gap > Gap::Nothing && run.depth == 0;
                let is_factor =
                    run.is_closed() || matches!(token, Token::Open(_) | Token::Fraction | Token::Root);
                let is_wrapper = matches!(token, Token::WrapperOpen(_));
                let is_whole = || {
                    run.formula.numbers > 2 || self.text[run.formula.span().start..].starts_with(r"\boxed")
                };
                if is_wrapper && run.depth == 0 && typed.starts_with(r"\boxed") && is_whole() {
                    // A box after a whole formula, or after a box, restates or replaces it. It is no factor.
                    false
                } else if run.is_lone() {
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
                    token == Token::Number && is_bare_fraction(&self.text[place.start..])
                } else {
                    !(is_apart && typed == "a")
                }
            }
            // Decoration may stand on either side of an equals sign, as in `**4*6** = $24$`.
            Token::Quote | Token::Stars
                if run.last == Token::Equals || after_operand && is_before_equals() =>
            {
                return true;
            }
            Token::Close(closer) => {
                run.depth > 0 || !(run.is_lone() || self.prose_brackets > 0 || closer == b'}')
            }
            Token::WrapperClose(_) => run.depth > 0,
            Token::Stars if run.is_lone() && run.is_closed() => false,
            Token::Stars if after_operand => {
                let is_spaced_alike = (self.gap > Gap::Nothing) == self.text[place.end..].starts_with(' ');
                is_spaced_alike && matches!(next(), Token::Number | Token::Open(_) | Token::Sign(Op::Sub))
            }
            Token::Stars => return true,
            Token::Sign(Op::Mul) if self.stars % 2 == 1 && self.gap == Gap::Nothing && typed == "*" => {
                next().starts_operand() || matches!(next(), Token::Sign(_))
            }
            // A factorial in `3!*4` and in `24 = (1+3)!`, but an exclamation in `4*6 = 24!`.
            Token::Exclamation => {
                let is_in_formula =
                    !is_equation || run.operations == run.side_operations && run.operations > 0;
                let goes_on = match token_at(self.text[place.end..].trim_start_matches(' ')) {
                    (Token::Sign(_) | Token::Caret, length) => {
                        next_token(&self.text[place.end..].trim_start_matches(' ')[length..]).starts_operand()
                    }
                    (next, _) => matches!(next, Token::Close(_)) && run.depth > run.leading.len(),
                };
                (is_in_formula || goes_on) && self.gap == Gap::Nothing || next() == Token::Equals
            }
            Token::Word(Word::Gives) => {
                after_operand
                    && (run.side_operations > 0 || run.formula.goes_on_by.is_some() && !is_equation)
                    && matches!(next(), Token::Number | Token::Sign(Op::Sub))
            }
            Token::Word(Word::Op(_) | Word::BareDivide | Word::Equals) => {
                is_mathematics(next()) || matches!(next(), Token::End | Token::LineEnd)
            }
            // A stray comma or point may stand before an equals sign.
            Token::Pause | Token::FullStop
                if after_operand
                    && token_at(self.text[place.end..].trim_start()).0 == Token::Equals
                    && typed.chars().all(|mark| ",.;".contains(fold(mark))) =>
            {
                return true;
            }
            // One unknown mark between two operands stands for a sign, as in 5★5.
            Token::Prose | Token::Pause => {
                let is_between = after_operand
                    && self.gap == Gap::Nothing
                    && token_at(&self.text[place.end..]).0.starts_operand();
                is_between && !is_equation && typed.len() == 3 && !typed.starts_with(separates)
            }
            _ => is_mathematics(token),
        };
        if let Some(run) = self.run.as_mut().filter(|_| belongs) {
            run.push(token, place, self.gap == Gap::Nothing);
        } else {
            self.finish(!self.text[place.start..].starts_with(['.', '。', '$', '\\']));
        }
        belongs
    }

    /// Starts a formula with the token, if one can start so.
    #[inline(always)]
    fn begin(&mut self, token: Token, place: &Range<usize>) {
        let (typed, is_spaced) = (&self.text[place.clone()], self.text[place.end..].starts_with([' ', '\t']));
        match token {
            Token::Sign(Op::Sub) if self.gap == Gap::Line && is_spaced => {
                (self.lead, self.dash) = (None, Some(place.start))
            }
            Token::Sign(_) if matches!(typed, "*" | "•" | "·") && (self.gap == Gap::Line || !is_spaced) => {
                self.stars += usize::from(!is_spaced);
                self.lead = (self.gap != Gap::Line).then_some(Op::Mul);
            }
            // Markdown's quotation, or Python's prompt.
            Token::Foreign if typed.starts_with('>') && self.gap == Gap::Line => {}
            _ if token == Token::Sign(Op::Sub) || token.starts_operand() || token.is_other_mathematics() => {
                self.run
                    .insert(Run::new(place.start, self.lead.take(), self.dash.take()))
                    .push(token, place, true);
            }
            Token::Sign(op) | Token::Word(Word::Op(op)) => (self.lead, self.dash) = (Some(op), None),
            _ => {
                self.prose_brackets =
                    self.prose_brackets.saturating_sub(usize::from(matches!(token, Token::Close(_))));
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

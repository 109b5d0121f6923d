//! The grammar of an answer: the four operations, brackets, and multiplication without a sign.

use super::lexer::{Kind, Lexer};
use crate::common::notation::Faces;
use crate::common::number::Number;
use crate::common::operator::Op;
use crate::game24::checker::fault::{Fault, MOST_LEVELS, Syntax};
use crate::game24::expression::{Expression, Token};

#[derive(Default)]
pub struct Parsed {
    /// It may divide by zero. With a banned operator only its cards mean anything.
    pub expression: Expression,
    /// The first operator that no rules allow.
    pub banned: Option<Box<str>>,
}

pub fn parse(text: &str, faces: Faces) -> Result<Parsed, Fault> {
    // Counted first, because too many levels outrank any other fault.
    let mut levels = text.bytes().scan(0_usize, |levels, byte| {
        *levels = (*levels + usize::from(b"([{".contains(&byte)))
            .saturating_sub(usize::from(b")]}".contains(&byte)));
        Some(*levels)
    });
    if text.len() > MOST_LEVELS && levels.any(|levels| levels > MOST_LEVELS) {
        return Err(Fault::TooManyLevels);
    }
    if text.is_empty() {
        return Err(Fault::Empty);
    }
    let mut parser =
        Parser { lexer: Lexer::new(text), faces, parsed: Parsed::default(), follows_braced_card: false };
    parser.sum()?;
    match parser.lexer.kind {
        Kind::End => Ok(parser.parsed),
        Kind::Close(_) => Err(parser.stuck(Syntax::NeverOpened)),
        _ => Err(parser.stuck(Syntax::SignExpected)),
    }
}

struct Parser<'a> {
    lexer: Lexer<'a>,
    faces: Faces,
    parsed: Parsed,
    /// Whether the last operand was a lone card in braces.
    follows_braced_card: bool,
}

type Read = Result<(), Fault>;

impl Parser<'_> {
    fn sum(&mut self) -> Read {
        if self.lexer.kind == Kind::Op(Op::Add) {
            self.lexer.advance();
        }
        self.product()?;
        while let Kind::Op(op) = self.lexer.kind {
            self.lexer.advance();
            self.product()?;
            self.push(Token::Op(op));
        }
        Ok(())
    }

    fn product(&mut self) -> Read {
        self.factor()?;
        let mut has_divided = false;
        loop {
            let op = match self.lexer.kind {
                Kind::Op(op) if op.is_multiplicative() => {
                    self.lexer.advance();
                    op
                }
                Kind::BannedOp => {
                    let is_percent = self.lexer.token().ends_with('%');
                    self.ban();
                    if is_percent && matches!(self.lexer.kind, Kind::Op(_) | Kind::Close(_) | Kind::End) {
                        continue;
                    }
                    Op::Mul
                }
                Kind::Open(_) | Kind::Fraction | Kind::Digits | Kind::Face(_) => {
                    match self.doubt_about_product(has_divided) {
                        Some(reason) => return Err(self.stuck(reason)),
                        None => Op::Mul,
                    }
                }
                _ => return Ok(()),
            };
            has_divided = op == Op::Div;
            self.factor()?;
            self.push(Token::Op(op));
        }
    }

    fn factor(&mut self) -> Read {
        let mut minuses = 0;
        while self.lexer.kind == Kind::Op(Op::Sub) {
            self.lexer.advance();
            minuses += 1;
        }
        if self.lexer.kind == Kind::Fraction {
            self.lexer.advance();
            self.fraction_part()?;
            self.fraction_part()?;
            self.push(Token::Op(Op::Div));
            self.follows_braced_card = false;
        } else {
            self.operand()?;
        }
        while self.lexer.kind == Kind::Factorial {
            self.ban();
        }
        (0..minuses).for_each(|_| self.push(Token::Negate));
        Ok(())
    }

    fn fraction_part(&mut self) -> Read {
        match self.lexer.kind {
            Kind::Digits if !self.lexer.token().contains('.') => self.lexer.keep_one_digit(),
            Kind::Open(b'}') => {}
            _ => return Err(self.stuck(Syntax::FractionNeedsParts)),
        }
        self.operand()
    }

    fn operand(&mut self) -> Read {
        let card = match self.lexer.kind {
            Kind::Digits => Number::from_digits(self.lexer.token()),
            Kind::Face(rank) => Some(self.faces.value(rank)),
            Kind::Open(closer) => {
                let tokens_before = self.parsed.expression.tokens.len();
                self.lexer.advance();
                self.sum()?;
                self.follows_braced_card =
                    closer == b'}' && self.parsed.expression.tokens.len() == tokens_before + 1;
                if self.lexer.kind != Kind::Close(closer) {
                    return Err(self.stuck(Syntax::CloserExpected(closer.into())));
                }
                self.lexer.advance();
                return Ok(());
            }
            _ => None,
        };
        let card = card.ok_or_else(|| self.stuck(Syntax::OperandExpected))?;
        self.parsed.expression.cards.push(card);
        self.push(Token::Card);
        self.lexer.advance();
        Ok(())
    }

    /// Why the operand here, with no sign before it, might not be a factor.
    fn doubt_about_product(&self, has_divided: bool) -> Option<Syntax> {
        use Kind::{Close, Digits, Face, Fraction, Open};
        let follows_card = matches!(self.lexer.previous, Digits | Face(_)) || self.follows_braced_card;
        let needs_look = follows_card && !matches!(self.lexer.kind, Open(b')' | b']'));
        // LaTeX does not show braces, so {3}{8} reads as 38.
        match needs_look.then(|| self.lexer.ahead()) {
            Some([Digits | Face(_), ..] | [Open(_), Digits, Close(_), ..]) => Some(Syntax::SignExpected),
            Some(
                [Open(_), Fraction, ..]
                | [Fraction, Digits, ..]
                | [Fraction, Open(_), Digits, Close(_), Digits, ..]
                | [Fraction, Open(_), Digits, Close(_), Open(_), Digits, Close(_)],
            ) => Some(Syntax::MaybeMixedNumber),
            _ if self.lexer.stands_apart() => Some(Syntax::SignExpected),
            _ => has_divided.then_some(Syntax::UnclearDivisor),
        }
    }

    fn push(&mut self, token: Token) {
        self.parsed.expression.tokens.push(token);
    }

    fn ban(&mut self) {
        self.parsed.banned.get_or_insert_with(|| self.lexer.token().trim_start_matches('\\').into());
        self.lexer.advance();
    }

    #[cold]
    fn stuck(&self, problem: Syntax) -> Fault {
        Fault::Syntax { at: self.lexer.rest().into(), problem }
    }
}

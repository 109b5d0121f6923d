//! The grammar of an answer: the four operations, brackets, and multiplication without a sign.

use smallvec::SmallVec;

use super::lexer::{Kind, Lexer};
use crate::common::notation::Faces;
use crate::common::number::Number;
use crate::common::operator::Op;
use crate::game24::checker::fault::{Fault, MOST_LEVELS, Syntax};
use crate::game24::expression::{Expression, Token};

#[derive(Clone, Default)]
pub struct Parsed {
    /// It may divide by zero. With a banned operator only its cards mean anything.
    pub expression: Expression,
    /// The first operator that no rules allow.
    pub banned: Option<Box<str>>,
}

/// Is asked about each fraction or negative number, such as `8/3` or `-3`, whether it is one number.
/// If not, it is an operation on cards.
pub type IsOneNumber<'a> = &'a mut dyn FnMut(&Number) -> bool;

pub fn parse<'a>(
    text: &'a str,
    faces: Faces,
    is_one_number: Option<IsOneNumber<'a>>,
) -> Result<Parsed, Fault> {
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
    let mut parser = Parser {
        lexer: Lexer::new(text),
        faces,
        parsed: Parsed::default(),
        follows_braced_card: false,
        is_one_number,
    };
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
    is_one_number: Option<IsOneNumber<'a>>,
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
        if self.is_one_number.is_some() && self.one_number(&mut minuses) {
            self.follows_braced_card = false;
        } else if self.lexer.kind == Kind::Fraction {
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

    /// Reads a fraction, or a number with one of its `minuses`, as one number if it is meant so.
    #[inline(never)]
    fn one_number(&mut self, minuses: &mut usize) -> bool {
        use Kind::{Close, Digits, Fraction, Open};
        let spelled = |kinds: &[Kind]| {
            let (mut lexer, mut parts) = (self.lexer.clone(), SmallVec::<[Number; 2]>::new());
            for &kind in kinds {
                (lexer.kind == kind).then_some(())?;
                parts.extend(Number::from_digits(lexer.token()).filter(|_| kind == Digits));
                lexer.advance();
            }
            match &parts[..] {
                [top, bottom] => Some((top.apply(Op::Div, bottom)?, true, lexer)),
                _ => Some((parts.pop()?, false, lexer)),
            }
        };
        let latex = [Fraction, Open(b'}'), Digits, Close(b'}'), Open(b'}'), Digits, Close(b'}')];
        let forms = [spelled(&[Digits, Kind::Op(Op::Div), Digits]), spelled(&latex), spelled(&[Digits])];
        for (size, is_fraction, after) in forms.into_iter().flatten() {
            let signed = (*minuses > 0).then(|| (-&size, 1));
            for (number, minuses_used) in signed.into_iter().chain(is_fraction.then_some((size, 0))) {
                if self.is_one_number.as_mut().is_some_and(|is_one_number| is_one_number(&number)) {
                    (self.lexer, *minuses) = (after, *minuses - minuses_used);
                    self.parsed.expression.cards.push(number);
                    self.push(Token::Card);
                    return true;
                }
            }
        }
        false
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
        let rest = self.lexer.rest();
        let is_mixed_number = self.lexer.previous == Kind::Digits && rest.starts_with('又');
        let problem = match self.lexer.kind {
            Kind::BareDivide => Syntax::BareDivide,
            _ if is_mixed_number => Syntax::MaybeMixedNumber,
            _ => problem,
        };
        Fault::Syntax { at: rest.into(), problem }
    }
}

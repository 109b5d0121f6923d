//! The grammar of an answer: the four operations, brackets, and multiplication without a sign.

use smallvec::SmallVec;

use super::cursor::Cursor;
use super::pieces::Piece;
use super::vocabulary::Word;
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
        cursor: Cursor::new(text),
        faces,
        parsed: Parsed::default(),
        follows_braced_card: false,
        is_one_number,
    };
    parser.sum()?;
    match parser.cursor.piece {
        Piece::End => Ok(parser.parsed),
        Piece::Close(_) => Err(parser.stuck(Syntax::NeverOpened)),
        _ => Err(parser.stuck(Syntax::SignExpected)),
    }
}

struct Parser<'a> {
    cursor: Cursor<'a>,
    faces: Faces,
    parsed: Parsed,
    /// Whether the last operand was a lone card in braces.
    follows_braced_card: bool,
    is_one_number: Option<IsOneNumber<'a>>,
}

type Read = Result<(), Fault>;

impl Parser<'_> {
    fn sum(&mut self) -> Read {
        if self.cursor.piece == Piece::Sign(Op::Add) {
            self.cursor.advance();
        }
        self.product()?;
        while let Piece::Sign(op) = self.cursor.piece {
            self.cursor.advance();
            self.product()?;
            self.push(Token::Op(op));
        }
        Ok(())
    }

    fn product(&mut self) -> Read {
        self.factor()?;
        let mut has_divided = false;
        loop {
            let op = match self.cursor.piece {
                Piece::Sign(op) if op.is_multiplicative() => {
                    self.cursor.advance();
                    op
                }
                Piece::Caret | Piece::Banned => {
                    let is_percent = self.cursor.typed().ends_with('%');
                    self.ban();
                    if is_percent
                        && matches!(self.cursor.piece, Piece::Sign(_) | Piece::Close(_) | Piece::End)
                    {
                        continue;
                    }
                    Op::Mul
                }
                Piece::Open(_) | Piece::Fraction | Piece::Number | Piece::Face(_) => {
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
        while self.cursor.piece == Piece::Sign(Op::Sub) {
            self.cursor.advance();
            minuses += 1;
        }
        if self.is_one_number.is_some() && self.one_number(&mut minuses) {
            self.follows_braced_card = false;
        } else if self.cursor.piece == Piece::Fraction {
            self.cursor.advance();
            self.fraction_part()?;
            self.fraction_part()?;
            self.push(Token::Op(Op::Div));
            self.follows_braced_card = false;
        } else {
            self.operand()?;
        }
        while self.cursor.piece == Piece::Exclamation {
            self.ban();
        }
        (0..minuses).for_each(|_| self.push(Token::Negate));
        Ok(())
    }

    /// Reads a fraction, or a number with one of its `minuses`, as one number if it is meant so.
    #[inline(never)]
    fn one_number(&mut self, minuses: &mut usize) -> bool {
        use Piece::{Close, Fraction, Number as Digits, Open};
        let spelled = |pieces: &[Piece]| {
            let (mut cursor, mut parts) = (self.cursor.clone(), SmallVec::<[Number; 2]>::new());
            for &piece in pieces {
                (cursor.piece == piece).then_some(())?;
                parts.extend(Number::from_digits(cursor.typed()).filter(|_| piece == Digits));
                cursor.advance();
            }
            match &parts[..] {
                [top, bottom] => Some((top.apply(Op::Div, bottom)?, true, cursor)),
                _ => Some((parts.pop()?, false, cursor)),
            }
        };
        let latex = [Fraction, Open(b'}'), Digits, Close(b'}'), Open(b'}'), Digits, Close(b'}')];
        let forms = [spelled(&[Digits, Piece::Sign(Op::Div), Digits]), spelled(&latex), spelled(&[Digits])];
        for (size, is_fraction, after) in forms.into_iter().flatten() {
            let signed = (*minuses > 0).then(|| (-&size, 1));
            for (number, minuses_used) in signed.into_iter().chain(is_fraction.then_some((size, 0))) {
                if self.is_one_number.as_mut().is_some_and(|is_one_number| is_one_number(&number)) {
                    (self.cursor, *minuses) = (after, *minuses - minuses_used);
                    self.parsed.expression.cards.push(number);
                    self.push(Token::Card);
                    return true;
                }
            }
        }
        false
    }

    fn fraction_part(&mut self) -> Read {
        match self.cursor.piece {
            Piece::Number if !self.cursor.typed().contains('.') => self.cursor.keep_one_digit(),
            Piece::Open(b'}') => {}
            _ => return Err(self.stuck(Syntax::FractionNeedsParts)),
        }
        self.operand()
    }

    fn operand(&mut self) -> Read {
        let card = match self.cursor.piece {
            Piece::Number => Number::from_digits(self.cursor.typed()),
            Piece::Face(rank) => Some(self.faces.value(rank)),
            Piece::Open(closer) => {
                let tokens_before = self.parsed.expression.tokens.len();
                self.cursor.advance();
                self.sum()?;
                self.follows_braced_card =
                    closer == b'}' && self.parsed.expression.tokens.len() == tokens_before + 1;
                if self.cursor.piece != Piece::Close(closer) {
                    return Err(self.stuck(Syntax::CloserExpected(closer.into())));
                }
                self.cursor.advance();
                return Ok(());
            }
            _ => None,
        };
        let card = card.ok_or_else(|| self.stuck(Syntax::OperandExpected))?;
        self.parsed.expression.cards.push(card);
        self.push(Token::Card);
        self.cursor.advance();
        Ok(())
    }

    /// Why the operand here, with no sign before it, might not be a factor.
    fn doubt_about_product(&self, has_divided: bool) -> Option<Syntax> {
        use Piece::{Close, Face, Fraction, Number as Digits, Open};
        let follows_card = matches!(self.cursor.previous, Digits | Face(_)) || self.follows_braced_card;
        let needs_look = follows_card && !matches!(self.cursor.piece, Open(b')' | b']'));
        // LaTeX does not show braces, so {3}{8} reads as 38.
        match needs_look.then(|| self.cursor.ahead()) {
            Some([Digits | Face(_), ..] | [Open(_), Digits, Close(_), ..]) => Some(Syntax::SignExpected),
            Some(
                [Open(_), Fraction, ..]
                | [Fraction, Digits, ..]
                | [Fraction, Open(_), Digits, Close(_), Digits, ..]
                | [Fraction, Open(_), Digits, Close(_), Open(_), Digits, Close(_)],
            ) => Some(Syntax::MaybeMixedNumber),
            _ if self.cursor.stands_apart => Some(Syntax::SignExpected),
            _ => has_divided.then_some(Syntax::UnclearDivisor),
        }
    }

    fn push(&mut self, token: Token) {
        self.parsed.expression.tokens.push(token);
    }

    fn ban(&mut self) {
        self.parsed.banned.get_or_insert_with(|| self.cursor.typed().trim_start_matches('\\').into());
        self.cursor.advance();
    }

    #[cold]
    fn stuck(&self, problem: Syntax) -> Fault {
        let rest = self.cursor.rest();
        let is_mixed_number = self.cursor.previous == Piece::Number && rest.starts_with('又');
        let problem = match self.cursor.piece {
            Piece::Word(Word::BareDivide) => Syntax::BareDivide,
            _ if is_mixed_number => Syntax::MaybeMixedNumber,
            _ => problem,
        };
        Fault::Syntax { at: rest.into(), problem }
    }
}

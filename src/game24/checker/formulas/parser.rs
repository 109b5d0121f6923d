//! The grammar of an answer: the four operations, brackets, multiplication without a sign, and the wider
//! operations that the rules allow.

use smallvec::SmallVec;

use super::cursor::Cursor;
use crate::common::number::Number;
use crate::common::operator::Op;
use crate::game24::checker::fault::{Fault, MOST_CHARACTERS, MOST_LEVELS, Syntax};
use crate::game24::checker::tokens::vocabulary::Word;
use crate::game24::checker::tokens::{Token, raised_number};
use crate::game24::expression::{self, Expression};
use crate::game24::operation::Operation;
use crate::game24::rules::Rules;

/// Stands for "——", which is typed with one key, so that it cannot read as two minus signs.
pub const CHINESE_DASH: char = '⸺';

#[derive(Clone, Default)]
pub struct Parsed {
    /// It may divide by zero. With a banned operator only its cards mean anything.
    pub expression: Expression,
    /// The first sign such as `%` or `^` that the rules give no meaning.
    pub banned: Option<Box<str>>,
    /// Under `joined`, bit `i` says that number `i` was typed as digits that may be cards side by side.
    pub joinable: u64,
}

/// Is asked about each fraction or negative number, such as `8/3` or `-3`, whether it is one number.
/// If not, it is an operation on cards.
pub type IsOneNumber<'a> = &'a mut dyn FnMut(&Number) -> bool;

/// The limit on the length bounds the parser's depth and the size of the numbers.
#[inline]
pub fn refuse_if_long(text: &str) -> Result<(), Fault> {
    let is_long = text.len() > MOST_CHARACTERS && text.chars().nth(MOST_CHARACTERS).is_some();
    if is_long { Err(Fault::TooManyCharacters) } else { Ok(()) }
}

pub fn parse<'a>(
    text: &'a str,
    rules: Rules,
    is_one_number: Option<IsOneNumber<'a>>,
) -> Result<Parsed, Fault> {
    refuse_if_long(text)?;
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
        rules,
        parsed: Parsed::default(),
        follows_braced_card: false,
        is_one_number,
    };
    parser.sum()?;
    match parser.cursor.token {
        Token::End => Ok(parser.parsed),
        Token::Close(_) => Err(parser.stuck(Syntax::NeverOpened)),
        _ => Err(parser.stuck(Syntax::SignExpected)),
    }
}

struct Parser<'a> {
    cursor: Cursor<'a>,
    rules: Rules,
    parsed: Parsed,
    /// Whether the last operand was a lone card in braces.
    follows_braced_card: bool,
    is_one_number: Option<IsOneNumber<'a>>,
}

type Read = Result<(), Fault>;

impl Parser<'_> {
    fn sum(&mut self) -> Read {
        if self.cursor.token == Token::Sign(Op::Add) {
            self.cursor.advance();
        }
        self.product()?;
        while let Token::Sign(op) = self.cursor.token {
            self.cursor.advance();
            self.product()?;
            self.push_op(op);
        }
        Ok(())
    }

    fn product(&mut self) -> Read {
        self.factor(true)?;
        let mut has_divided = false;
        loop {
            let op = match self.cursor.token {
                Token::Sign(op) if op.is_multiplicative() => {
                    self.cursor.advance();
                    op
                }
                Token::Caret | Token::Banned => {
                    let is_percent = self.cursor.typed().ends_with('%');
                    self.ban();
                    if is_percent
                        && matches!(self.cursor.token, Token::Sign(_) | Token::Close(_) | Token::End)
                    {
                        continue;
                    }
                    Op::Mul
                }
                Token::Root if !self.is_wider() => return Ok(()),
                Token::Open(_) | Token::Fraction | Token::Number | Token::Face(_) | Token::Root => {
                    match self.doubt_about_product(has_divided) {
                        Some(reason) => return Err(self.stuck(reason)),
                        None => Op::Mul,
                    }
                }
                _ => return Ok(()),
            };
            has_divided = op == Op::Div;
            self.factor(true)?;
            self.push_op(op);
        }
    }

    /// With `takes_fraction`, a bare `8/3` may be one number. An exponent never takes one: `2^8/3` is
    /// `(2^8)/3`.
    fn factor(&mut self, takes_fraction: bool) -> Read {
        let mut minuses = 0;
        while self.cursor.token == Token::Sign(Op::Sub) {
            self.cursor.advance();
            minuses += 1;
        }
        if self.is_one_number.is_some() && self.one_number(&mut minuses, takes_fraction) {
            self.follows_braced_card = false;
        } else if self.cursor.token == Token::Root && self.is_wider() {
            self.root()?;
        } else if self.cursor.token == Token::Fraction {
            self.cursor.advance();
            self.fraction_part()?;
            self.fraction_part()?;
            self.push_op(Op::Div);
            self.follows_braced_card = false;
        } else {
            self.operand()?;
        }
        if self.cursor.token.is_postfix() {
            self.factorial_and_power()?;
        }
        (0..minuses).for_each(|_| self.push(expression::Token::Negate));
        Ok(())
    }

    #[inline(never)]
    fn factorial_and_power(&mut self) -> Read {
        if self.cursor.token == Token::Exclamation && self.rules.wider.factorials {
            // This side of `4 != 24` ends in a mark that says "is not".
            self.refuse_as_ambiguous(self.cursor.rest() == "!" && self.cursor.follows_space())?;
            self.cursor.advance();
            self.push(expression::Token::Op(Operation::Factorial));
            self.follows_braced_card = false;
            self.refuse_as_ambiguous(self.cursor.token == Token::Exclamation)?;
        }
        while self.cursor.token == Token::Exclamation {
            self.ban();
        }
        match self.cursor.token {
            Token::Superscript if self.is_wider() => {
                let digits = raised_number(self.cursor.typed());
                self.push_card(Number::from_digits(&digits), &digits)?;
                // `2³√8` may hold a cube root.
                self.refuse_as_ambiguous(self.cursor.token.is_postfix() || self.cursor.token == Token::Root)?;
            }
            Token::Caret if self.rules.wider.powers => {
                self.cursor.advance();
                if self.cursor.token == Token::Open(b'}') {
                    self.operand()?;
                    self.refuse_as_ambiguous(self.cursor.token.is_postfix())?;
                } else {
                    self.factor(false)?;
                }
            }
            _ => return Ok(()),
        }
        self.push(expression::Token::Op(Operation::Power));
        self.follows_braced_card = false;
        Ok(())
    }

    #[inline(never)]
    fn root(&mut self) -> Read {
        let is_sign = !self.cursor.typed().is_ascii();
        self.cursor.advance();
        let is_bracketed = matches!(self.cursor.token, Token::Open(_));
        // In LaTeX, `\sqrt[3]{8}` is a cube root.
        if !is_sign && self.cursor.token == Token::Open(b']') {
            self.parsed.banned.get_or_insert_with(|| "sqrt[".into());
            self.operand()?;
        }
        match self.cursor.token {
            Token::Root => self.root()?,
            _ => self.operand()?,
        }
        self.push(expression::Token::Op(Operation::Root));
        self.follows_braced_card = false;
        // Nothing shows where the bar of √ ends, as in `√4!` or `√4(3)`.
        let may_be_under_bar =
            self.cursor.token.is_postfix() || !is_bracketed && matches!(self.cursor.token, Token::Open(_));
        self.refuse_as_ambiguous((is_sign || !is_bracketed) && may_be_under_bar)
    }

    /// Under the wider rules √ and ² are known signs, even if they are not allowed.
    fn is_wider(&self) -> bool {
        self.rules.basic().is_none()
    }

    fn refuse_as_ambiguous(&self, is_ambiguous: bool) -> Read {
        if is_ambiguous { Err(self.stuck(Syntax::BracketsNeeded)) } else { Ok(()) }
    }

    /// Reads a fraction, or a number with one of its `minuses`, as one number if it is meant so.
    #[inline(never)]
    fn one_number(&mut self, minuses: &mut usize, takes_fraction: bool) -> bool {
        use Token::{Close, Fraction, Number as Digits, Open};
        let spelled = |tokens: &[Token]| {
            let (mut cursor, mut parts) = (self.cursor.clone(), SmallVec::<[Number; 2]>::new());
            for &token in tokens {
                (cursor.token == token).then_some(())?;
                parts.extend(Number::from_digits(cursor.typed()).filter(|_| token == Digits));
                cursor.advance();
            }
            match &parts[..] {
                [top, bottom] => Some((top.apply(Op::Div, bottom)?, true, cursor)),
                _ => Some((parts.pop()?, false, cursor)),
            }
        };
        let latex = [Fraction, Open(b'}'), Digits, Close(b'}'), Open(b'}'), Digits, Close(b'}')];
        let forms = [
            spelled(&[Digits, Token::Sign(Op::Div), Digits]).filter(|_| takes_fraction),
            spelled(&latex),
            spelled(&[Digits]),
        ];
        // In `-2^2` and `8/3!` the last sign binds first.
        for (size, is_fraction, after) in
            forms.into_iter().flatten().filter(|(.., after)| !after.token.is_postfix())
        {
            let signed = (*minuses > 0).then(|| (-&size, 1));
            for (number, minuses_used) in signed.into_iter().chain(is_fraction.then_some((size, 0))) {
                if self.is_one_number.as_mut().is_some_and(|is_one_number| is_one_number(&number)) {
                    (self.cursor, *minuses) = (after, *minuses - minuses_used);
                    self.parsed.expression.cards.push(number);
                    self.push(expression::Token::Card);
                    return true;
                }
            }
        }
        false
    }

    fn fraction_part(&mut self) -> Read {
        match self.cursor.token {
            Token::Number if !self.cursor.typed().contains('.') => self.cursor.keep_one_digit(),
            Token::Open(b'}') => {}
            _ => return Err(self.stuck(Syntax::FractionNeedsParts)),
        }
        self.operand()
    }

    fn operand(&mut self) -> Read {
        let card = match self.cursor.token {
            Token::Number => Number::from_digits(self.cursor.typed()),
            Token::Face(rank) => Some(self.rules.faces.value(rank)),
            Token::Open(closer) => {
                let tokens_before = self.parsed.expression.tokens.len();
                self.cursor.advance();
                self.sum()?;
                self.follows_braced_card =
                    closer == b'}' && self.parsed.expression.tokens.len() == tokens_before + 1;
                if self.cursor.token != Token::Close(closer) {
                    return Err(self.stuck(Syntax::CloserExpected(closer.into())));
                }
                self.cursor.advance();
                return Ok(());
            }
            _ => None,
        };
        self.push_card(card, self.cursor.typed())
    }

    #[inline(always)]
    fn push_card(&mut self, card: Option<Number>, typed: &str) -> Read {
        let card = card.ok_or_else(|| self.stuck(Syntax::OperandExpected))?;
        if self.rules.wider.joined
            && !typed.starts_with('0')
            && typed.bytes().all(|byte| byte.is_ascii_digit())
        {
            self.parsed.joinable |= 1_u64.unbounded_shl(self.parsed.expression.cards.len() as u32);
        }
        self.parsed.expression.cards.push(card);
        self.push(expression::Token::Card);
        self.cursor.advance();
        Ok(())
    }

    /// Why the operand here, with no sign before it, might not be a factor.
    fn doubt_about_product(&self, has_divided: bool) -> Option<Syntax> {
        use Token::{Close, Face, Fraction, Number as Digits, Open};
        let follows_card = matches!(self.cursor.previous, Digits | Face(_)) || self.follows_braced_card;
        let needs_look = follows_card && !matches!(self.cursor.token, Open(b')' | b']'));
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

    fn push(&mut self, token: expression::Token) {
        self.parsed.expression.tokens.push(token);
    }

    fn push_op(&mut self, op: Op) {
        self.push(expression::Token::Op(Operation::Basic(op)));
    }

    fn ban(&mut self) {
        self.parsed.banned.get_or_insert_with(|| self.cursor.typed().trim_start_matches('\\').into());
        self.cursor.advance();
    }

    #[cold]
    fn stuck(&self, problem: Syntax) -> Fault {
        let rest = self.cursor.rest();
        let is_mixed_number = self.cursor.previous == Token::Number && rest.starts_with('又');
        let problem = match self.cursor.token {
            Token::Word(Word::BareDivide) => Syntax::BareDivide,
            _ if is_mixed_number => Syntax::MaybeMixedNumber,
            _ => problem,
        };
        Fault::Syntax { at: rest.replace(CHINESE_DASH, "——").into(), problem }
    }
}

//! The parser's place in a formula.

use crate::common::operator::Op;
use crate::game24::checker::tokens::vocabulary::Word;
use crate::game24::checker::tokens::{Token, token_at};

/// Points at one token of the text. It passes over spaces, and gives each sign and bracket one form.
#[derive(Clone)]
pub struct Cursor<'a> {
    text: &'a str,
    start: usize,
    end: usize,
    pub token: Token,
    pub previous: Token,
    /// Whether a line break or a wide space sets this token off from the one before.
    pub stands_apart: bool,
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str) -> Self {
        let mut cursor =
            Self { text, start: 0, end: 0, token: Token::End, previous: Token::End, stands_apart: false };
        cursor.advance();
        cursor
    }

    pub fn typed(&self) -> &'a str {
        &self.text[self.start..self.end]
    }

    /// The text from this token on.
    pub fn rest(&self) -> &'a str {
        &self.text[self.start..]
    }

    pub fn follows_space(&self) -> bool {
        self.text[..self.start].ends_with(' ')
    }

    /// Cuts a run of digits to its first, as `\frac12` reads it.
    pub fn keep_one_digit(&mut self) {
        self.end = self.start + 1;
    }

    /// This token and the next few.
    pub fn ahead(&self) -> [Token; 7] {
        let mut cursor = Self::new(self.rest());
        [(); 7].map(|()| {
            cursor.advance();
            cursor.previous
        })
    }

    pub fn advance(&mut self) {
        (self.previous, self.stands_apart) = (self.token, false);
        loop {
            self.start = self.end;
            let (token, mut length) = token_at(self.rest());
            self.token = match token {
                Token::WrapperOpen(closer) => Token::Open(closer),
                Token::WrapperClose(closer) => Token::Close(closer),
                Token::Word(Word::Op(op)) => Token::Sign(op),
                Token::Stars if length == 2 => Token::Caret,
                // In prose, a row of dashes is a rule.
                Token::Pause if self.rest().starts_with("--") => {
                    length = 1;
                    Token::Sign(Op::Sub)
                }
                other => other,
            };
            self.end += length;
            match token {
                Token::Space => {}
                Token::LineEnd => self.stands_apart = true,
                _ => return,
            }
        }
    }
}

//! The parser's place in a formula.

use super::pieces::{Piece, piece_at};
use super::vocabulary::Word;
use crate::common::operator::Op;

/// Points at one piece of the text. It passes over spaces, and gives each sign and bracket one form.
#[derive(Clone)]
pub struct Cursor<'a> {
    text: &'a str,
    start: usize,
    end: usize,
    pub piece: Piece,
    pub previous: Piece,
    /// Whether a line break or a wide space sets this piece off from the one before.
    pub stands_apart: bool,
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str) -> Self {
        let mut cursor =
            Self { text, start: 0, end: 0, piece: Piece::End, previous: Piece::End, stands_apart: false };
        cursor.advance();
        cursor
    }

    pub fn typed(&self) -> &'a str {
        &self.text[self.start..self.end]
    }

    /// The text from this piece on.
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

    /// This piece and the next few.
    pub fn ahead(&self) -> [Piece; 7] {
        let mut cursor = Self::new(self.rest());
        [(); 7].map(|()| {
            cursor.advance();
            cursor.previous
        })
    }

    pub fn advance(&mut self) {
        (self.previous, self.stands_apart) = (self.piece, false);
        loop {
            self.start = self.end;
            let (piece, mut length) = piece_at(self.rest());
            self.piece = match piece {
                Piece::WrapperOpen(closer) => Piece::Open(closer),
                Piece::WrapperClose(closer) => Piece::Close(closer),
                Piece::Word(Word::Op(op)) => Piece::Sign(op),
                Piece::Stars if length == 2 => Piece::Caret,
                // In prose, a row of dashes is a rule.
                Piece::Pause if self.rest().starts_with("--") => {
                    length = 1;
                    Piece::Sign(Op::Sub)
                }
                other => other,
            };
            self.end += length;
            match piece {
                Piece::Space => {}
                Piece::LineEnd => self.stands_apart = true,
                _ => return,
            }
        }
    }
}

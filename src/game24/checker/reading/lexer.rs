//! Cuts a folded answer into numbers, signs and brackets.

use super::words::{Word, word_at};
use super::wrappers::STYLE_COMMANDS;
use crate::common::notation::face_rank;
use crate::common::operator::Op;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// Digits, perhaps with a point.
    Digits,
    /// A, T, J, Q or K, as its rank.
    Face(u8),
    Op(Op),
    /// `**`, `//`, `^` or `%`.
    BannedOp,
    Factorial,
    /// 除 without 以.
    BareDivide,
    /// Holds the bracket that closes it.
    Open(u8),
    Close(u8),
    /// LaTeX's `\frac`.
    Fraction,
    Unknown,
    End,
}

/// LaTeX that only spaces or sizes what follows.
const SPACING: &[&str] = &[
    "left",
    "right",
    "big",
    "bigl",
    "bigr",
    "Big",
    "Bigl",
    "Bigr",
    "bigg",
    "biggl",
    "biggr",
    "Bigg",
    "Biggl",
    "Biggr",
    "quad",
    "qquad",
    "displaystyle",
];

/// A cursor that points at one token of the text.
#[derive(Clone)]
pub struct Lexer<'a> {
    text: &'a str,
    /// Where the token before ended.
    after_previous: usize,
    start: usize,
    end: usize,
    pub kind: Kind,
    pub previous: Kind,
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str) -> Self {
        let mut lexer =
            Self { text, after_previous: 0, start: 0, end: 0, kind: Kind::End, previous: Kind::End };
        lexer.advance();
        lexer
    }

    pub fn token(&self) -> &'a str {
        &self.text[self.start..self.end]
    }

    /// The text from this token on.
    pub fn rest(&self) -> &'a str {
        &self.text[self.start..]
    }

    /// Cuts a run of digits to its first, as `\frac12` reads it.
    pub fn keep_one_digit(&mut self) {
        self.end = self.start + 1;
    }

    /// Whether a line break or a wide space sets this token off from the one before.
    pub fn stands_apart(&self) -> bool {
        let gap = &self.text[self.after_previous..self.start];
        gap.contains(['\n', '\r']) || gap.contains("quad")
    }

    /// The kinds of this token and the next few.
    pub fn ahead(&self) -> [Kind; 7] {
        let mut lexer = Self::new(self.rest());
        [(); 7].map(|()| {
            lexer.advance();
            lexer.previous
        })
    }

    pub fn advance(&mut self) {
        (self.previous, self.after_previous) = (self.kind, self.end);
        loop {
            self.start = self.end;
            let (kind, length) = scan(self.rest());
            self.end += length;
            if let Some(kind) = kind {
                self.kind = kind;
                return;
            }
        }
    }
}

/// The kind and the length of the first token; no kind for what is skipped.
#[inline(always)]
pub fn scan(text: &str) -> (Option<Kind>, usize) {
    let bytes = text.as_bytes();
    let digits_from = |from: usize| bytes[from..].iter().take_while(|byte| byte.is_ascii_digit()).count();
    match *bytes {
        [] => (Some(Kind::End), 0),
        [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => {
            // A point with no digit after it is no part of the number: "2. (1+3)" is an item of a list.
            let whole = digits_from(0);
            let places = if bytes.get(whole) == Some(&b'.') { digits_from(whole + 1) } else { 0 };
            (Some(Kind::Digits), whole + places + usize::from(places > 0))
        }
        [b'*', b'*', ..] | [b'/', b'/', ..] => (Some(Kind::BannedOp), 2),
        [b'\\', b',' | b';' | b':' | b'!' | b' ', ..] => (None, 2),
        [b'\\', escaped @ (b'*' | b'+' | b'-' | b'%' | b'{' | b'}'), ..] => (Some(sign(escaped)), 2),
        [b'\\', ref rest @ ..] => {
            let end = 1 + rest.iter().take_while(|byte| byte.is_ascii_alphabetic()).count();
            (command(&text[1..end]), end)
        }
        [byte, ..] if byte.is_ascii_whitespace() => (None, 1),
        [byte, ..] if byte.is_ascii() && !byte.is_ascii_alphabetic() => (Some(sign(byte)), 1),
        _ => scan_word(text),
    }
}

#[inline(never)]
fn scan_word(text: &str) -> (Option<Kind>, usize) {
    let first = text.chars().next().unwrap_or_default();
    match word_at(text) {
        Some((Word::Op(op), length)) => (Some(Kind::Op(op)), length),
        Some((Word::BareDivide, length)) => (Some(Kind::BareDivide), length),
        _ if first.is_ascii() => (Some(sign(first as u8)), 1),
        _ => ((!"♠♥♣♦".contains(first)).then_some(Kind::Unknown), first.len_utf8()),
    }
}

#[inline]
fn sign(byte: u8) -> Kind {
    match byte {
        b'+' => Kind::Op(Op::Add),
        b'-' => Kind::Op(Op::Sub),
        b'*' | b'x' | b'X' => Kind::Op(Op::Mul),
        b'/' => Kind::Op(Op::Div),
        b'^' | b'%' => Kind::BannedOp,
        b'!' => Kind::Factorial,
        b'(' => Kind::Open(b')'),
        b'[' => Kind::Open(b']'),
        b'{' => Kind::Open(b'}'),
        b')' | b']' | b'}' => Kind::Close(byte),
        _ => face_rank(byte).map_or(Kind::Unknown, Kind::Face),
    }
}

fn command(name: &str) -> Option<Kind> {
    match name {
        "times" | "cdot" | "ast" => Some(Kind::Op(Op::Mul)),
        "div" => Some(Kind::Op(Op::Div)),
        "frac" | "dfrac" | "tfrac" | "cfrac" => Some(Kind::Fraction),
        _ if SPACING.contains(&name) || STYLE_COMMANDS.contains(&name) => None,
        _ => Some(Kind::Unknown),
    }
}

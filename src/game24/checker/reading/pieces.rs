//! Tells the pieces of a formula from the prose around them, in text as it was typed.

use super::lexer::{self, Kind};
use super::words::{Word, word_at};
use super::wrappers::STYLE_COMMANDS;
use crate::common::notation::face_rank;
use crate::common::operator::Op;
use crate::common::text::{fold, is_invisible};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Piece {
    Number,
    Face,
    Sign(Op),
    Word(Word),
    Equals,
    Open,
    /// The brace after `\boxed` and its like.
    StyleOpen,
    Close,
    /// LaTeX's `\frac`.
    Fraction,
    /// Two or more stars: a power, or Markdown's bold.
    Stars,
    Exclamation,
    /// Mathematics that no answer may use, such as `²` or `sqrt`. It spoils the formula that it touches.
    Foreign,
    /// The word "step", whose number is no card.
    Step,
    Space,
    LineEnd,
    Prose,
}

const FUNCTIONS: &[&str] = &[
    "sqrt",
    "abs",
    "floor",
    "ceil",
    "round",
    "int",
    "pow",
    "exp",
    "log",
    "ln",
    "sin",
    "cos",
    "tan",
    "max",
    "min",
    "len",
    "sum",
    "fact",
    "factorial",
];

/// The first piece of `text`, which is not empty, and its length in bytes.
#[inline(always)]
pub fn piece_at(text: &str) -> (Piece, usize) {
    // The commonest pieces are known without decoding or folding.
    match *text.as_bytes() {
        [b' ', ..] => (Piece::Space, 1),
        [b',', ..] => (Piece::Prose, 1),
        [b'=', b' ' | b'0'..=b'9', ..] => (Piece::Equals, 1),
        [sign @ (b'+' | b'-' | b'*' | b'/'), b' ' | b'(' | b'0'..=b'9', ..] => {
            (Op::from_symbol(sign.into()).map_or(Piece::Prose, Piece::Sign), 1)
        }
        [b'0'..=b'9'] | [b'0'..=b'9', b' ' | b'('..=b'-' | b'/' | b'=', ..] => (Piece::Number, 1),
        _ => other_piece_at(text),
    }
}

fn other_piece_at(text: &str) -> (Piece, usize) {
    let mut characters = text.chars();
    let first = characters.next().unwrap_or_default();
    let (length, second) = (first.len_utf8(), characters.next().unwrap_or_default());
    let one = |piece| (piece, length);
    match (fold(first), fold(second)) {
        ('0'..='9', _) => (Piece::Number, number_length(text)),
        ('-' | '=', '>') => (Piece::Prose, length + second.len_utf8()),
        ('-', '-') if first == '—' || text.starts_with("-->") || text.starts_with("---") => {
            (Piece::Prose, text.len() - text.trim_start_matches(['-', '—']).len())
        }
        ('*', '*') if first == '*' => (Piece::Stars, text.len() - text.trim_start_matches('*').len()),
        ('+', _) => one(Piece::Sign(Op::Add)),
        ('-', _) => one(Piece::Sign(Op::Sub)),
        ('*', _) => one(Piece::Sign(Op::Mul)),
        ('/', _) => one(Piece::Sign(Op::Div)),
        ('!', '=') => (Piece::Foreign, length + second.len_utf8()),
        ('=' | '≈', _) => one(Piece::Equals),
        ('(' | '[' | '{', _) => one(Piece::Open),
        (')' | ']' | '}', _) => one(Piece::Close),
        ('!', _) => one(Piece::Exclamation),
        ('\n' | '\r', _) => one(Piece::LineEnd),
        _ if matches!(first, '\u{85}' | '\u{2028}' | '\u{2029}') => one(Piece::LineEnd),
        (' ' | '\t' | '&' | '♠' | '♥' | '♣' | '♦', _) => one(Piece::Space),
        (
            '^'
            | '%'
            | '≠'
            | '²'
            | '³'
            | '¹'
            | '⁰'
            | '⁴'..='⁹'
            | '¼'..='¾'
            | '⅐'..='⅞'
            | '⌊'
            | '⌋'
            | '⌈'
            | '⌉',
            _,
        ) => one(Piece::Foreign),
        // √ is also a tick, and 又 also means "again".
        ('√', '0'..='9' | '(') => one(Piece::Foreign),
        ('又', '0'..='9') if is_bare_fraction(&text[length..]) => one(Piece::Foreign),
        ('\\', _) => command_at(text),
        ('a'..='z' | 'A'..='Z', _) => letters_at(text),
        _ if is_invisible(first) => one(Piece::Space),
        _ => word_at(text).map_or(one(Piece::Prose), |(word, length)| (Piece::Word(word), length)),
    }
}

fn digits_length(text: &str) -> usize {
    text.len() - text.trim_start_matches(|typed| fold(typed).is_ascii_digit()).len()
}

fn number_length(text: &str) -> usize {
    let whole = digits_length(text);
    // 。 folds to a point, but only ever ends a sentence.
    let places = text[whole..].strip_prefix(['.', '．']).filter(|places| digits_length(places) > 0);
    places.map_or(whole, |places| text.len() - places.len() + digits_length(places))
}

/// Whether `text` starts with a fraction such as `2/3`, and no formula goes on from that.
pub fn is_bare_fraction(text: &str) -> bool {
    let Some(bottom) = text[digits_length(text)..].strip_prefix(['/', '／']) else { return false };
    let rest = bottom[digits_length(bottom)..].trim_start_matches(' ');
    !rest.starts_with(|next| "+-*/=".contains(fold(next))) && word_at(rest).is_none()
}

fn letters_at(text: &str) -> (Piece, usize) {
    let length = text.len() - text.trim_start_matches(|typed| fold(typed).is_ascii_alphabetic()).len();
    let (word, rest) = text.split_at(length);
    let is_times = |typed| matches!(fold(typed), 'x' | 'X');
    let is_face = |typed| face_rank(fold(typed) as u8).is_some();
    let pairs = || word.chars().zip(word.chars().skip(1));
    // One letter, or cards and signs in turn, as in KxQ.
    if length <= 16
        && word.chars().all(|typed| is_times(typed) || is_face(typed))
        && pairs().all(|(a, b)| is_times(a) != is_times(b))
    {
        let first = word.chars().next().unwrap_or_default();
        return (if is_times(first) { Piece::Sign(Op::Mul) } else { Piece::Face }, first.len_utf8());
    }
    if let Some((word, length)) = word_at(text) {
        return (Piece::Word(word), length);
    }
    let is_function =
        rest.starts_with(['(', '（']) && FUNCTIONS.iter().any(|name| word.eq_ignore_ascii_case(name));
    // As in 4e0 or 2n.
    let is_symbol = length == 1 && rest.starts_with(|next: char| next.is_ascii_digit());
    let is_step = word.eq_ignore_ascii_case("step");
    (
        if is_function || is_symbol {
            Piece::Foreign
        } else if is_step {
            Piece::Step
        } else {
            Piece::Prose
        },
        length,
    )
}

fn command_at(text: &str) -> (Piece, usize) {
    let (kind, length) = lexer::scan(text);
    let name = &text[1..length];
    let piece = match kind {
        None if STYLE_COMMANDS.contains(&name) && text[length..].starts_with('{') => {
            return (Piece::StyleOpen, length + 1);
        }
        None if name.ends_with("quad") => Piece::LineEnd,
        None => Piece::Space,
        Some(Kind::Op(op)) => Piece::Sign(op),
        Some(Kind::Open(_)) => Piece::Open,
        Some(Kind::Close(_)) => Piece::Close,
        Some(Kind::Fraction) => Piece::Fraction,
        Some(Kind::BannedOp) => Piece::Foreign,
        _ if name == "approx" => Piece::Equals,
        _ if ["sqrt", "neq", "ne", "lfloor", "rfloor", "lceil", "rceil", "log", "ln"].contains(&name) => {
            Piece::Foreign
        }
        _ if text.starts_with(r"\\") => return (Piece::LineEnd, 2),
        // The delimiters of LaTeX's mathematics are no brackets.
        _ => {
            return (
                Piece::Prose,
                length + usize::from(name.is_empty() && text[1..].starts_with(['(', ')', '[', ']'])),
            );
        }
    };
    (piece, length)
}

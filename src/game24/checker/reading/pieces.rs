//! The one tokenizer: cuts text, as it was typed, into the pieces of formulas and of the prose around them.

use std::ops::Range;

use super::vocabulary::{Word, word_at};
use super::wrappers::STYLE_COMMANDS;
use crate::common::notation::face_rank;
use crate::common::operator::Op;
use crate::common::text::{fold, is_invisible};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Piece {
    /// Digits, perhaps with a point.
    Number,
    /// A, T, J, Q or K, as its rank.
    Face(u8),
    Sign(Op),
    Equals,
    /// Holds the bracket that closes it.
    Open(u8),
    Close(u8),
    /// `\boxed{` and its like; or `\(` or `\[`, which are LaTeX's delimiters or escaped brackets.
    WrapperOpen(u8),
    /// `\)` or `\]`.
    WrapperClose(u8),
    /// LaTeX's `\frac`.
    Fraction,
    /// Two or more stars: a power, or Markdown's bold.
    Stars,
    Caret,
    Superscript,
    Root,
    Exclamation,
    /// `//` or `%`.
    Banned,
    /// Other mathematics that no answer may use, such as `±` or `\pi`. It spoils the formula that it touches.
    Foreign,
    Word(Word),
    /// A word, or a Chinese character, that is not in the vocabulary.
    Prose,
    /// A note of the numbers that are left, such as `(left: 4 6)`.
    Note,
    /// A quote, `$` or the like.
    Quote,
    Colon,
    /// Any other mark inside a sentence: a comma, an arrow, a tick, a tag.
    Pause,
    FullStop,
    Space,
    LineEnd,
    End,
}

impl Piece {
    /// Whether this is mathematics beyond the four operations.
    pub fn is_other_mathematics(self) -> bool {
        matches!(self, Self::Caret | Self::Superscript | Self::Root | Self::Banned | Self::Foreign)
    }

    /// Whether this starts a factorial or an exponent.
    pub fn is_postfix(self) -> bool {
        matches!(self, Self::Exclamation | Self::Caret | Self::Superscript)
    }

    pub fn starts_operand(self) -> bool {
        matches!(
            self,
            Self::Number | Self::Face(_) | Self::Open(_) | Self::WrapperOpen(_) | Self::Fraction | Self::Root
        )
    }
}

const FUNCTIONS: &str = "abs floor ceil round int pow exp log ln sin cos tan max min len sum fact factorial";
/// LaTeX that only spaces or sizes what follows.
const SPACING: &str = "left right big bigl bigr Big Bigl Bigr bigg biggl biggr Bigg Biggl Biggr displaystyle \
    large Large";
const PAUSES: &str = "to rightarrow Rightarrow longrightarrow Longrightarrow implies therefore because checkmark \
    item hline";

fn lists(list: &str, word: &str) -> bool {
    list.split_ascii_whitespace().any(|listed| listed == word)
}

/// Each piece of `text[range]`, and where it stands in `text`.
pub fn pieces(text: &str, range: Range<usize>) -> impl Iterator<Item = (Piece, Range<usize>)> {
    let mut at = range.start;
    std::iter::from_fn(move || {
        let (piece, length) = piece_at(text.get(at..range.end).filter(|rest| !rest.is_empty())?);
        at += length;
        Some((piece, at - length..at))
    })
}

/// The first piece of `text` that is no space.
pub fn next_piece(text: &str) -> Piece {
    piece_at(text.trim_start_matches([' ', '\t', '\u{3000}', '\u{a0}'])).0
}

/// The first piece of `text`, and its length in bytes.
#[inline(always)]
pub fn piece_at(text: &str) -> (Piece, usize) {
    // The commonest pieces are known without decoding or folding.
    match *text.as_bytes() {
        [] => (Piece::End, 0),
        [b'0'..=b'9'] | [b'0'..=b'9', b' '..=b'-' | b'/' | b'=', ..] => (Piece::Number, 1),
        [b'0'..=b'9', b'0'..=b'9'] | [b'0'..=b'9', b'0'..=b'9', b' '..=b'-' | b'/' | b'=', ..] => {
            (Piece::Number, 2)
        }
        [b' ', ..] => (Piece::Space, 1),
        [b'(', b'(' | b'0'..=b'9', ..] => (Piece::Open(b')'), 1),
        [b')', ..] => (Piece::Close(b')'), 1),
        [b'+', ..] => (Piece::Sign(Op::Add), 1),
        [b'-', b' ' | b'(' | b'0'..=b'9', ..] => (Piece::Sign(Op::Sub), 1),
        [b'*', b' ' | b'(' | b'0'..=b'9', ..] => (Piece::Sign(Op::Mul), 1),
        [b'/', b' ' | b'(' | b'0'..=b'9', ..] => (Piece::Sign(Op::Div), 1),
        [b'=', b' ' | b'0'..=b'9', ..] => (Piece::Equals, 1),
        [b',', ..] => (Piece::Pause, 1),
        _ => other_piece_at(text),
    }
}

#[inline(never)]
fn other_piece_at(text: &str) -> (Piece, usize) {
    let mut characters = text.chars();
    let first = characters.next().unwrap_or_default();
    let (length, second) = (first.len_utf8(), characters.next().unwrap_or('\n'));
    let (one, two) = (|piece| (piece, length), |piece| (piece, length + second.len_utf8()));
    let run = |piece, is_in: fn(char) -> bool| (piece, text.len() - text.trim_start_matches(is_in).len());
    match (fold(first), fold(second)) {
        ('a'..='z' | 'A'..='Z', _) => letters_at(text),
        ('0'..='9', _) => (Piece::Number, number_length(text)),
        ('.', '0'..='9') if first == '.' => (Piece::Number, number_length(text)),
        ('-' | '=', '>') => two(Piece::Pause),
        ('-', '-') if first == '—' || text.starts_with("-->") || text.starts_with("---") => {
            run(Piece::Pause, |mark| "-—>".contains(mark))
        }
        ('*', '*') if first == '*' && second == '*' => run(Piece::Stars, |mark| mark == '*'),
        // A cross at the end of a line marks it as wrong.
        ('*', '\n' | '\r') if "❌❎✗✘".contains(first) => one(Piece::Pause),
        ('/', '/') => two(Piece::Banned),
        ('%', _) => one(Piece::Banned),
        (sign @ ('+' | '-' | '*' | '/'), _) => one(Op::from_symbol(sign).map_or(Piece::Foreign, Piece::Sign)),
        ('=' | '≈', _) => one(Piece::Equals),
        (open @ ('(' | '[' | '{'), _) => {
            let closer = closer_of(open as u8);
            note_length(&text[length..], Some(closer))
                .map_or(one(Piece::Open(closer)), |note| (Piece::Note, length + note))
        }
        (close @ (')' | ']' | '}'), _) => one(Piece::Close(close as u8)),
        ('!', _) => one(Piece::Exclamation),
        ('^', _) => one(Piece::Caret),
        (digit, _) if RAISED_DIGITS.contains(digit) => {
            run(Piece::Superscript, |mark| RAISED_DIGITS.contains(mark))
        }
        // √ is also a tick, and 又 also means "again".
        ('√', '0'..='9' | '(' | '[' | '{' | '\\' | '√' | 'A' | 'T' | 'J' | 'Q' | 'K') => one(Piece::Root),
        ('根', '号' | '號') if characters.next().is_some_and(|next| "0123456789(".contains(fold(next))) => {
            two(Piece::Root)
        }
        ('又', '0'..='9') if is_bare_fraction(&text[length..]) => one(Piece::Foreign),
        ('\\', _) => command_at(text),
        ('\n' | '\r', _) => one(Piece::LineEnd),
        _ if matches!(first, '\u{85}' | '\u{2028}' | '\u{2029}') => one(Piece::LineEnd),
        (' ' | '\t' | '\x0c' | '♠' | '♥' | '♣' | '♦', _) | ('&', '=') => one(Piece::Space),
        _ if is_invisible(first) => one(Piece::Space),
        ('<', 'a'..='z' | 'A'..='Z' | '/' | '|' | '!') => tag_at(text),
        ('~', '0'..='9' | '(' | '\\') | ('<' | '@', _) => one(Piece::Foreign),
        ('>', ' ' | '>' | '=' | '(' | '0'..='9') => run(Piece::Foreign, |mark| fold(mark) == '>'),
        ('$' | '`' | '"' | '\'' | '_' | '&' | '~' | '>', _) => one(Piece::Quote),
        (':', _) => one(Piece::Colon),
        ('.' | '?', _) => one(Piece::FullStop),
        ('√' | '∴' | '∵' | '∎', _) => one(Piece::Pause),
        (
            '±'
            | '¬'
            | '°'
            | '‰'
            | '¼'..='¾'
            | '⅐'..='⅞'
            | 'Α'..='ω'
            | '⁺'..='₎'
            | '∀'..='⋿'
            | '⌈'..='⌋'
            | '⨀'..='⫿',
            _,
        ) => one(Piece::Foreign),
        _ if first.is_alphabetic() => word_piece(text).unwrap_or(one(Piece::Prose)),
        _ => one(Piece::Pause),
    }
}

fn closer_of(open: u8) -> u8 {
    if open == b'(' { b')' } else { open + 2 }
}

const RAISED_DIGITS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";

/// The plain digits of a [`Piece::Superscript`].
pub fn raised_number(typed: &str) -> String {
    let plain = |mark| {
        RAISED_DIGITS.chars().zip('0'..='9').find_map(|(raised, digit)| (raised == mark).then_some(digit))
    };
    typed.chars().filter_map(plain).collect()
}

fn digits_length(text: &str) -> usize {
    text.len() - text.trim_start_matches(|typed| fold(typed).is_ascii_digit()).len()
}

/// A point with no digit after it is no part of the number: "2. (1+3)" is an item of a list.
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
    !rest.starts_with(|next| "+-*/=".contains(fold(next)))
        && !matches!(word_at(rest), Some((Word::Op(_) | Word::BareDivide | Word::Equals | Word::Gives, _)))
}

/// How long the note at the start of `text` is, if there is one. Without a `closer` it is a list of numbers
/// that runs to the end of its line or clause.
fn note_length(text: &str, closer: Option<u8>) -> Option<usize> {
    const LONGEST: usize = 200;
    let start = text.trim_start_matches(' ');
    let (Word::Left, word) = word_at(start)? else { return None };
    let rest = &start[word..];
    let mut marks = rest.char_indices().take(LONGEST).map(|(at, mark)| (at, mark, fold(mark)));
    let end = match closer {
        Some(closer) => {
            let (at, mark, plain) =
                marks.find(|(.., plain)| [closer.into(), '=', '+', '*', '\n'].contains(plain))?;
            (plain == closer.into()).then_some(at + mark.len_utf8())?
        }
        None => {
            let mut marks = marks.skip_while(|(.., plain)| plain.is_ascii_alphabetic() || *plain == ' ');
            let end = marks
                .find(|&(_, mark, plain)| "。；".contains(mark) || !"0123456789 :,;.-/[]".contains(plain));
            let ends_there = end.is_none_or(|(_, mark, _)| "\r\n。；".contains(mark));
            Some(end.map_or(rest.len(), |(at, ..)| at)).filter(|&at| ends_there && at <= LONGEST)?
        }
    };
    let is_note = closer.is_some() || rest[..end].contains(|mark| fold(mark).is_ascii_digit());
    is_note.then_some(text.len() - rest.len() + end)
}

fn word_piece(text: &str) -> Option<(Piece, usize)> {
    let (word, length) = word_at(text)?;
    if let Some(note) = (word == Word::Left).then(|| note_length(text, None)).flatten() {
        return Some((Piece::Note, note));
    }
    if word == Word::Step && !text.is_char_boundary(1) {
        // As in 第1步 and 方法二.
        let counted = text[length..].trim_start_matches(|mark| "一二三四五六七八九十".contains(mark));
        let after = counted[digits_length(counted)..].strip_prefix(['步', '题', '題', '种', '種', ':', '：']);
        return Some((Piece::Pause, text.len() - after.unwrap_or(counted).len()));
    }
    Some((Piece::Word(word), length))
}

fn letters_at(text: &str) -> (Piece, usize) {
    let length = text.len() - text.trim_start_matches(|typed| fold(typed).is_ascii_alphabetic()).len();
    let (word, rest) = text.split_at(length);
    let is_times = |typed| matches!(fold(typed), 'x' | 'X');
    let face = |typed| face_rank(fold(typed) as u8);
    let pairs = || word.chars().zip(word.chars().skip(1));
    // One letter, or cards and signs in turn, as in KxQ.
    if length <= 40
        && word.chars().all(|typed| is_times(typed) || face(typed).is_some())
        && pairs().all(|(a, b)| is_times(a) != is_times(b))
    {
        let first = word.chars().next().unwrap_or_default();
        return (face(first).map_or(Piece::Sign(Op::Mul), Piece::Face), first.len_utf8());
    }
    if word.eq_ignore_ascii_case("sqrt") {
        return (Piece::Root, length);
    }
    let is_function = rest.starts_with(['(', '（']) && lists(FUNCTIONS, &word.to_ascii_lowercase());
    // As in 4e0 or 2n.
    let is_symbol = length == 1 && rest.starts_with(|next: char| next.is_ascii_digit());
    if is_function || is_symbol {
        (Piece::Foreign, length)
    } else {
        word_piece(text).unwrap_or((Piece::Prose, length))
    }
}

/// A tag such as `</answer>` or `<|im_end|>`.
fn tag_at(text: &str) -> (Piece, usize) {
    let end = text.char_indices().take(40).find(|&(_, mark)| mark == '>' || "+*=\n".contains(mark));
    match end.filter(|&(_, mark)| mark == '>') {
        Some((at, _)) if matches!(&text[..at], "<sup" | "<sub") => (Piece::Foreign, at + 1),
        Some((at, _)) if !text.starts_with("<!") => (Piece::Pause, at + 1),
        _ => (Piece::Pause, text.chars().take(2).map(char::len_utf8).sum()),
    }
}

fn command_at(text: &str) -> (Piece, usize) {
    let start = text.chars().next().map_or(0, char::len_utf8);
    let end = start + text[start..].bytes().take_while(u8::is_ascii_alphabetic).count();
    let with_argument =
        || text[end..].bytes().take(30).position(|byte| byte == b'}').map_or(end, |at| end + at + 1);
    let piece = match (&text[start..end], text.as_bytes().get(end)) {
        ("", Some(&escaped)) => {
            let piece = match escaped {
                b',' | b';' | b':' | b'!' | b' ' => Piece::Space,
                // JSON doubles a backslash.
                b'\\'
                    if ["times", "div", "cdot", "frac", "left", "right"]
                        .iter()
                        .any(|name| text[end + 1..].starts_with(name)) =>
                {
                    return (Piece::Space, end);
                }
                b'\\' => Piece::LineEnd,
                b'(' | b'[' => Piece::WrapperOpen(closer_of(escaped)),
                b')' | b']' => Piece::WrapperClose(escaped),
                b'*' | b'+' | b'-' | b'%' | b'{' | b'}' | b'^' => piece_at(&text[end..=end]).0,
                _ => return (Piece::Quote, end),
            };
            return (piece, end + 1);
        }
        ("", None) => Piece::Quote,
        ("times" | "cdot" | "ast", _) => Piece::Sign(Op::Mul),
        ("div", _) => Piece::Sign(Op::Div),
        ("frac" | "dfrac" | "tfrac" | "cfrac", _) => Piece::Fraction,
        ("sqrt", _) => Piece::Root,
        ("approx", _) => Piece::Equals,
        ("quad" | "qquad" | "newline", _) => Piece::LineEnd,
        ("begin" | "end" | "tag", _) => return (Piece::Pause, with_argument()),
        ("color" | "textcolor", _) => return (Piece::Space, with_argument()),
        (name, Some(b'{')) if STYLE_COMMANDS.contains(&name) => return (Piece::WrapperOpen(b'}'), end + 1),
        (name, _) if STYLE_COMMANDS.contains(&name) || lists(SPACING, name) => Piece::Space,
        (name, _) if lists(PAUSES, name) => Piece::Pause,
        // A line break inside a string of JSON.
        ("n", _) => Piece::LineEnd,
        // A sign as JSON escapes it.
        ("u", _) => {
            return escaped_sign(&text[end..]).map_or((Piece::Foreign, end), |op| (Piece::Sign(op), end + 4));
        }
        _ => Piece::Foreign,
    };
    (piece, end)
}

fn escaped_sign(hexadecimal: &str) -> Option<Op> {
    Op::from_symbol(fold(char::from_u32(u32::from_str_radix(hexadecimal.get(..4)?, 16).ok()?)?))
}

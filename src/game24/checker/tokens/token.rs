//! The one tokenizer: cuts text, as it was typed, into the tokens of formulas and of the prose around them.

use std::ops::Range;

use super::vocabulary::{Word, word_at};
use crate::common::notation::face_rank;
use crate::common::operator::Op;
use crate::common::text::{fold, is_invisible};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Token {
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

impl Token {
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

/// LaTeX commands that only style their argument.
pub const STYLE_COMMANDS: &[&str] =
    &["boxed", "fbox", "text", "textbf", "mathbf", "mathrm", "texttt", "mathtt", "boldsymbol"];
const FUNCTIONS: &str = "abs floor ceil round int pow exp log ln sin cos tan max min len sum fact factorial";
/// LaTeX that only spaces or sizes what follows.
const SPACING: &str = "left right big bigl bigr Big Bigl Bigr bigg biggl biggr Bigg Biggl Biggr displaystyle \
    large Large";
const PAUSES: &str = "to rightarrow Rightarrow longrightarrow Longrightarrow implies therefore because checkmark \
    item hline";

fn lists(list: &str, word: &str) -> bool {
    list.split_ascii_whitespace().any(|listed| listed == word)
}

/// Each token of `text[range]`, and where it stands in `text`.
pub fn tokens(text: &str, range: Range<usize>) -> impl Iterator<Item = (Token, Range<usize>)> {
    let mut at = range.start;
    std::iter::from_fn(move || {
        let (token, length) = token_at(text.get(at..range.end).filter(|rest| !rest.is_empty())?);
        at += length;
        Some((token, at - length..at))
    })
}

/// Prose without its Markdown, quotes, tags and LaTeX wrappers.
pub fn undecorated(text: &str) -> String {
    let mut braces = 0;
    let plain = |(token, place): (Token, Range<usize>)| {
        let is_between = |is_in: fn(char) -> bool| {
            text[..place.start].ends_with(is_in) && text[place.end..].starts_with(is_in)
        };
        match (token, &text[place.clone()]) {
            (Token::Quote, apostrophe @ ("'" | "’")) if is_between(char::is_alphabetic) => apostrophe,
            (Token::Pause, tag) if tag.starts_with('<') => " ",
            (Token::Space, _) => " ",
            (Token::Open(b'}'), brace) => {
                braces += 1;
                brace
            }
            (Token::Close(b'}'), brace) if braces > 0 => {
                braces -= 1;
                brace
            }
            (
                Token::Quote
                | Token::Stars
                | Token::WrapperOpen(_)
                | Token::WrapperClose(_)
                | Token::Close(b'}'),
                _,
            ) => {
                if is_between(char::is_alphanumeric) {
                    " "
                } else {
                    ""
                }
            }
            (_, typed) => typed,
        }
    };
    tokens(text, 0..text.len()).map(plain).collect()
}

/// The first token of `text` that is no space.
pub fn next_token(text: &str) -> Token {
    token_at(text.trim_start_matches([' ', '\t', '\u{3000}', '\u{a0}'])).0
}

/// The first token of `text`, and its length in bytes.
#[inline(always)]
pub fn token_at(text: &str) -> (Token, usize) {
    // The commonest tokens are known without decoding or folding.
    match *text.as_bytes() {
        [] => (Token::End, 0),
        [b'0'..=b'9'] | [b'0'..=b'9', b' '..=b'-' | b'/' | b'=', ..] => (Token::Number, 1),
        [b'0'..=b'9', b'0'..=b'9'] | [b'0'..=b'9', b'0'..=b'9', b' '..=b'-' | b'/' | b'=', ..] => {
            (Token::Number, 2)
        }
        [b' ', ..] => (Token::Space, 1),
        [b'(', b'(' | b'0'..=b'9', ..] => (Token::Open(b')'), 1),
        [b')', ..] => (Token::Close(b')'), 1),
        [b'+', ..] => (Token::Sign(Op::Add), 1),
        [b'-', b' ' | b'(' | b'0'..=b'9', ..] => (Token::Sign(Op::Sub), 1),
        [b'*', b' ' | b'(' | b'0'..=b'9', ..] => (Token::Sign(Op::Mul), 1),
        [b'/', b' ' | b'(' | b'0'..=b'9', ..] => (Token::Sign(Op::Div), 1),
        [b'=', b' ' | b'0'..=b'9', ..] => (Token::Equals, 1),
        [b',', ..] => (Token::Pause, 1),
        _ => other_token_at(text),
    }
}

#[inline(never)]
fn other_token_at(text: &str) -> (Token, usize) {
    let mut characters = text.chars();
    let first = characters.next().unwrap_or_default();
    let (length, second) = (first.len_utf8(), characters.next().unwrap_or('\n'));
    let (one, two) = (|token| (token, length), |token| (token, length + second.len_utf8()));
    let run = |token, is_in: fn(char) -> bool| (token, text.len() - text.trim_start_matches(is_in).len());
    match (fold(first), fold(second)) {
        ('a'..='z' | 'A'..='Z', _) => letters_at(text),
        ('0'..='9', _) => (Token::Number, number_length(text)),
        ('.', '0'..='9') if first == '.' => (Token::Number, number_length(text)),
        ('-' | '=', '>') => two(Token::Pause),
        ('-', '-') if first == '—' || text.starts_with("-->") || text.starts_with("---") => {
            run(Token::Pause, |mark| "-—>".contains(mark))
        }
        ('*', '*') if first == '*' && second == '*' => run(Token::Stars, |mark| mark == '*'),
        // A cross at the end of a line marks it as wrong.
        ('*', '\n' | '\r') if "❌❎✗✘".contains(first) => one(Token::Pause),
        ('/', '/') => two(Token::Banned),
        ('%', _) => one(Token::Banned),
        (sign @ ('+' | '-' | '*' | '/'), _) => one(Op::from_symbol(sign).map_or(Token::Foreign, Token::Sign)),
        ('=' | '≈', _) => one(Token::Equals),
        (open @ ('(' | '[' | '{'), _) => {
            let closer = closer_of(open as u8);
            note_length(&text[length..], Some(closer))
                .map_or(one(Token::Open(closer)), |note| (Token::Note, length + note))
        }
        (close @ (')' | ']' | '}'), _) => one(Token::Close(close as u8)),
        ('!', _) => one(Token::Exclamation),
        ('^', _) => one(Token::Caret),
        (digit, _) if RAISED_DIGITS.contains(digit) => {
            run(Token::Superscript, |mark| RAISED_DIGITS.contains(mark))
        }
        // √ is also a tick, and 又 also means "again".
        ('√', '0'..='9' | '(' | '[' | '{' | '\\' | '√' | 'A' | 'T' | 'J' | 'Q' | 'K') => one(Token::Root),
        ('根', '号' | '號') if characters.next().is_some_and(|next| "0123456789(".contains(fold(next))) => {
            two(Token::Root)
        }
        ('又', '0'..='9') if is_bare_fraction(&text[length..]) => one(Token::Foreign),
        ('\\', _) => command_at(text),
        ('\n' | '\r', _) => one(Token::LineEnd),
        _ if matches!(first, '\u{85}' | '\u{2028}' | '\u{2029}') => one(Token::LineEnd),
        (' ' | '\t' | '\x0c' | '♠' | '♥' | '♣' | '♦', _) | ('&', '=') => one(Token::Space),
        _ if is_invisible(first) => one(Token::Space),
        ('<', 'a'..='z' | 'A'..='Z' | '/' | '|') => tag_at(text),
        ('~', '0'..='9' | '(' | '\\') | ('<' | '@', _) => one(Token::Foreign),
        ('>', ' ' | '(' | '0'..='9') if starts_equation(&text[length..]) => one(Token::Pause),
        ('>', ' ' | '>' | '=' | '(' | '0'..='9') => run(Token::Foreign, |mark| fold(mark) == '>'),
        ('$' | '`' | '"' | '\'' | '_' | '&' | '~' | '>', _) => one(Token::Quote),
        (':', _) => one(Token::Colon),
        ('.' | '?', _) => one(Token::FullStop),
        ('√' | '∴' | '∵' | '∎', _) => one(Token::Pause),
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
        ) => one(Token::Foreign),
        _ if first.is_alphabetic() => word_token(text).unwrap_or(one(Token::Prose)),
        _ => one(Token::Pause),
    }
}

/// Before an equation, `>` is an arrow between steps.
fn starts_equation(text: &str) -> bool {
    let mut marks = text.chars().take(60).map(fold);
    marks.find(|mark| mark.is_alphabetic() && *mark != 'x' || "=>,;\n".contains(*mark)) == Some('=')
}

fn closer_of(open: u8) -> u8 {
    if open == b'(' { b')' } else { open + 2 }
}

const RAISED_DIGITS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";

/// The plain digits of a [`Token::Superscript`].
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

fn word_token(text: &str) -> Option<(Token, usize)> {
    let (word, length) = word_at(text)?;
    if let Some(note) = (word == Word::Left).then(|| note_length(text, None)).flatten() {
        return Some((Token::Note, note));
    }
    if word == Word::Step && !text.is_char_boundary(1) {
        // As in 第1步 and 方法二.
        let counted = text[length..].trim_start_matches(|mark| "一二三四五六七八九十".contains(mark));
        let after = counted[digits_length(counted)..].strip_prefix(['步', '题', '題', '种', '種', ':', '：']);
        return Some((Token::Pause, text.len() - after.unwrap_or(counted).len()));
    }
    Some((Token::Word(word), length))
}

fn letters_at(text: &str) -> (Token, usize) {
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
        return (face(first).map_or(Token::Sign(Op::Mul), Token::Face), first.len_utf8());
    }
    if word.eq_ignore_ascii_case("sqrt") {
        return (Token::Root, length);
    }
    let is_function = rest.starts_with(['(', '（']) && lists(FUNCTIONS, &word.to_ascii_lowercase());
    // As in 4e0 or 2n.
    let is_symbol = length == 1 && rest.starts_with(|next: char| next.is_ascii_digit());
    if is_function || is_symbol {
        (Token::Foreign, length)
    } else {
        word_token(text).unwrap_or((Token::Prose, length))
    }
}

/// A tag such as `</answer>` or `<|im_end|>`.
fn tag_at(text: &str) -> (Token, usize) {
    let end = text.char_indices().take(40).find(|&(_, mark)| mark == '>' || "+*=\n".contains(mark));
    match end.filter(|&(_, mark)| mark == '>') {
        Some((at, _)) if matches!(&text[..at], "<sup" | "<sub") => (Token::Foreign, at + 1),
        Some((at, _)) => (Token::Pause, at + 1),
        _ => (Token::Pause, text.chars().take(2).map(char::len_utf8).sum()),
    }
}

fn command_at(text: &str) -> (Token, usize) {
    let start = text.chars().next().map_or(0, char::len_utf8);
    let end = start + text[start..].bytes().take_while(u8::is_ascii_alphabetic).count();
    let with_argument =
        || text[end..].bytes().take(30).position(|byte| byte == b'}').map_or(end, |at| end + at + 1);
    let token = match (&text[start..end], text.as_bytes().get(end)) {
        ("", Some(&escaped)) => {
            let token = match escaped {
                b',' | b';' | b':' | b'!' | b' ' => Token::Space,
                // JSON doubles a backslash.
                b'\\'
                    if ["times", "div", "cdot", "frac", "left", "right"]
                        .iter()
                        .any(|name| text[end + 1..].starts_with(name)) =>
                {
                    return (Token::Space, end);
                }
                b'\\' => Token::LineEnd,
                b'(' | b'[' => Token::WrapperOpen(closer_of(escaped)),
                b')' | b']' => Token::WrapperClose(escaped),
                b'*' | b'+' | b'-' | b'%' | b'{' | b'}' | b'^' => token_at(&text[end..=end]).0,
                _ => return (Token::Quote, end),
            };
            return (token, end + 1);
        }
        ("", None) => Token::Quote,
        ("times" | "cdot" | "ast", _) => Token::Sign(Op::Mul),
        ("div", _) => Token::Sign(Op::Div),
        ("frac" | "dfrac" | "tfrac" | "cfrac", _) => Token::Fraction,
        ("sqrt", _) => Token::Root,
        ("approx", _) => Token::Equals,
        ("quad" | "qquad" | "newline", _) => Token::LineEnd,
        ("begin" | "end" | "tag", _) => return (Token::Pause, with_argument()),
        ("color" | "textcolor", _) => return (Token::Space, with_argument()),
        (name, Some(b'{')) if STYLE_COMMANDS.contains(&name) => return (Token::WrapperOpen(b'}'), end + 1),
        (name, _) if STYLE_COMMANDS.contains(&name) || lists(SPACING, name) => Token::Space,
        (name, _) if lists(PAUSES, name) => Token::Pause,
        // A line break inside a string of JSON.
        ("n", _) => Token::LineEnd,
        // A sign as JSON escapes it.
        ("u", _) => {
            return escaped_sign(&text[end..]).map_or((Token::Foreign, end), |op| (Token::Sign(op), end + 4));
        }
        _ => Token::Foreign,
    };
    (token, end)
}

fn escaped_sign(hexadecimal: &str) -> Option<Op> {
    Op::from_symbol(fold(char::from_u32(u32::from_str_radix(hexadecimal.get(..4)?, 16).ok()?)?))
}

//! Characters as people type them: look-alikes, invisible marks and separators.

use std::borrow::Cow;

use super::error::{Result, invalid};

/// Maps a look-alike to its plain form: `×` to `*`, `３` to `3`, `♡` to `♥`. Other characters are unchanged.
///
/// An explicit table, because Unicode's compatibility folding would turn 5² into 52.
#[inline]
pub fn fold(typed: char) -> char {
    if typed.is_ascii() { typed } else { fold_wide(typed) }
}

fn fold_wide(typed: char) -> char {
    let shifted = |first: char, plain: u8, period: u32| {
        char::from(plain + ((typed as u32 - first as u32) % period) as u8)
    };
    match typed {
        '！'..='～' => shifted('！', b'!', 94),
        '𝟎'..='𝟿' => shifted('𝟎', b'0', 10),
        '٠'..='٩' => shifted('٠', b'0', 10),
        '۰'..='۹' => shifted('۰', b'0', 10),
        '०'..='९' => shifted('०', b'0', 10),
        '➕' | '﹢' => '+',
        '‐'..='―' | '−' | '➖' | '﹣' => '-',
        '×' | '✕' | '✖' | '⨯' | '·' | '⋅' | '∙' | '•' | '・' | '∗' | '✱' | '﹡' => '*',
        '✘' | '✗' | '❌' | '❎' | '╳' | '☓' | '🗙' | 'Ⅹ' | 'ⅹ' => '*',
        '÷' | '➗' | '∕' | '⁄' => '/',
        '﹦' | '🟰' => '=',
        '﹙' | '❨' | '❪' | '⟮' | '\u{3008}' | '\u{2329}' | '⟨' => '(',
        '﹚' | '❩' | '❫' | '⟯' | '\u{3009}' | '\u{232a}' | '⟩' => ')',
        '【' | '〔' | '〖' | '﹝' | '⟦' | '❲' => '[',
        '】' | '〕' | '〗' | '﹞' | '⟧' | '❳' => ']',
        '﹛' | '❴' => '{',
        '﹜' | '❵' => '}',
        '﹐' => ',',
        // Unlike a comma, these are never part of a number.
        '、' | '､' | '﹑' => ';',
        '﹔' => ';',
        '﹕' => ':',
        '。' | '｡' => '.',
        '‘' | '’' => '\'',
        '“' | '”' | '「' | '」' | '『' | '』' | '«' | '»' => '"',
        '♡' | '❤' => '♥',
        '♤' => '♠',
        '♧' => '♣',
        '♢' => '♦',
        // The mark that draws a keycap emoji separates digits: 1️⃣2️⃣ is not twelve.
        '\u{20e3}' => ' ',
        _ if typed.is_whitespace() => ' ',
        _ => typed,
    }
}

/// Byte order marks, zero-width and direction marks, soft hyphens and emoji selectors.
#[inline]
pub fn is_invisible(typed: char) -> bool {
    matches!(typed, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202c}' | '\u{2060}' | '\u{2066}'..='\u{2069}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}')
}

/// `text` with look-alikes folded and invisible marks left out.
pub fn folded(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return Cow::Borrowed(text);
    }
    text.chars().filter(|&typed| !is_invisible(typed)).map(fold).collect()
}

/// Whether a character, after [`fold`], separates the items of a list or the cells of a table.
#[inline]
pub fn is_delimiter(plain: char) -> bool {
    matches!(plain, ',' | ';' | '|')
}

/// A run of folded text between separators.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Word<'a> {
    pub text: &'a str,
    /// The separators between the word before and this one; empty for the first word.
    pub gap: &'a str,
}

/// The words of folded text. Spaces, delimiters, brackets and quotes separate them.
pub fn words(text: &str) -> impl Iterator<Item = Word<'_>> {
    let separates = |plain: char| {
        plain.is_whitespace()
            || is_delimiter(plain)
            || matches!(plain, '(' | ')' | '[' | ']' | '{' | '}' | '\'' | '"' | '`')
    };
    let mut rest = text.trim_start_matches(separates);
    std::iter::from_fn(move || {
        let (gap, tail) = rest.split_at(rest.find(|plain| !separates(plain))?);
        let (text, tail) = tail.split_at(tail.find(separates).unwrap_or(tail.len()));
        rest = tail;
        Some(Word { text, gap })
    })
}

/// `text` without `prefix`, in any ASCII letter case.
#[inline]
pub fn strip_prefix_any_case<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (head, rest) = text.split_at_checked(prefix.len())?;
    head.eq_ignore_ascii_case(prefix).then_some(rest)
}

/// The first place from `at` on where a character starts, or else the end of `text`.
pub fn boundary_from(text: &str, at: usize) -> usize {
    (at..text.len()).find(|&at| text.is_char_boundary(at)).unwrap_or(text.len())
}

/// `text` with escapes for the characters that would steer a terminal, or start another line.
pub fn escaped(text: &str) -> String {
    let mut shown = String::new();
    for mark in text.chars() {
        match mark {
            '\t' | '\n' | '\r' => shown.extend(mark.escape_debug()),
            _ if mark.is_control() => shown += &format!("\\x{:02x}", mark as u32),
            '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => shown += &format!("\\u{:04x}", mark as u32),
            _ => shown.push(mark),
        }
    }
    shown
}

/// `text` on one line and short enough for a message.
pub fn shorten(text: &str) -> String {
    const MOST_CHARACTERS: usize = 60;
    match text.char_indices().nth(MOST_CHARACTERS) {
        Some((end, _)) => escaped(&text[..end]) + "...",
        None => escaped(text),
    }
}

/// `text` shortened and in quotes, for an error message.
pub fn quote(text: &str) -> String {
    format!("'{}'", shorten(text))
}

/// The choice that `name` stands for, in any letter case and with `-` or a space for `_`.
pub fn choose<T: Clone>(what: &str, name: &str, choices: &[(&str, T)]) -> Result<T> {
    let plain = |letter: u8| if matches!(letter, b'-' | b' ') { b'_' } else { letter.to_ascii_lowercase() };
    let chosen = choices.iter().find(|(known, _)| known.bytes().eq(name.trim().bytes().map(plain)));
    let refusal = || {
        invalid!(
            "{what} cannot be {}: choose from {}" | "{what} 不能是 {}：可以选 {}",
            quote(name),
            list_names(choices)
        )
    };
    chosen.map(|(_, choice)| choice.clone()).ok_or_else(refusal)
}

pub fn list_names<T>(choices: &[(&str, T)]) -> String {
    choices.iter().map(|(name, _)| quote(name)).collect::<Vec<_>>().join(", ")
}

/// The value of a Chinese digit, 零 to 九.
pub fn chinese_digit(mark: char) -> Option<u64> {
    let place = "零一二三四五六七八九"
        .chars()
        .zip(0..)
        .find_map(|(numeral, value)| (numeral == mark).then_some(value));
    place.or("两兩".contains(mark).then_some(2))
}

/// The value of Chinese numerals below 一万, such as 十二 or 一百零五. 一百五 is 150, as it is in speech.
pub fn chinese_number(text: &str) -> Option<u64> {
    let (mut total, mut last_unit, mut digit, mut follows_zero) = (0, 10_000, None, false);
    for mark in text.chars() {
        let unit = "十百千"
            .chars()
            .zip([10, 100, 1000])
            .find_map(|(numeral, unit)| (numeral == mark).then_some(unit));
        match (unit, chinese_digit(mark)) {
            (Some(unit), _) if unit < last_unit => {
                total += unit * digit.take().or((unit == 10).then_some(1))?;
                (last_unit, follows_zero) = (unit, false);
            }
            (_, Some(0)) if total > 0 && digit.is_none() => follows_zero = true,
            (_, Some(value)) if digit.is_none() => digit = Some(value),
            _ => return None,
        }
    }
    let scale = if total == 0 || follows_zero { 1 } else { last_unit / 10 };
    (!text.is_empty()).then(|| total + digit.unwrap_or(0) * scale)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn look_alikes_fold_and_powers_do_not() {
        assert_eq!(folded("\u{feff}（１＋𝟐）×３−４÷❤\u{fe0f}"), "(1+2)*3-4/♥");
        assert_eq!(folded("5²½①"), "5²½①");
    }

    #[test]
    fn words_keep_what_stood_between_them() {
        let found: Vec<_> = words(" ['3', K] 4 ").map(|word| (word.gap, word.text)).collect();
        assert_eq!(found, [("", "3"), ("', ", "K"), ("] ", "4")]);
    }
}

//! Labels that introduce an answer, such as `Final answer:` or `答案是`.

use super::lines::is_blank;
use crate::game24::checker::formulas::after_label_name;
use crate::game24::checker::tokens::vocabulary::{ANSWER_LABELS, LINKS, OTHER_LABELS};
use crate::game24::checker::tokens::{Token, next_token};

pub struct Label {
    /// Where what it marks starts.
    pub end: usize,
    /// Whether it surely introduces an answer. `Result:` may introduce a step.
    pub says_answer: bool,
}

/// The label whose colon or verb stands at byte `at`.
#[inline]
pub fn label_at(text: &str, at: usize) -> Option<Label> {
    let may_be_one = match text.as_bytes()[at] {
        b':' | b'#' | 0xe0.. => true,
        b's' => text[..at].ends_with(" i"),
        _ => false,
    };
    if may_be_one { read_label(text, at) } else { None }
}

fn read_label(text: &str, at: usize) -> Option<Label> {
    let mark = text[at..].chars().next()?;
    let (before, end) = (&text[..at], at + mark.len_utf8());
    let says_answer = match mark {
        ':' | '：' => {
            let before = undecorated_end(before);
            name_that_ends(before_link(before).unwrap_or(before))?
        }
        '】' => name_that_ends(before)?,
        // "This answer is helpful" marks nothing.
        's' if text[end..].starts_with(' ') => {
            name_that_ends(before_link(&text[..end])?)? && next_token(&text[end..]) != Token::Prose
        }
        '是' | '为' | '為' if !text[end..].starts_with([':', '：']) => name_that_ends(before)?,
        // As the answers of GSM8K are marked.
        '#' if text[end..].starts_with(' ') => before
            .strip_suffix("###")
            .filter(|before| before.is_empty() || before.ends_with('\n'))
            .map(|_| false)?,
        _ => return None,
    };
    Some(Label { end, says_answer })
}

/// Whether a line that is a heading such as `### Final answer` says "answer"; `None` for any other line.
pub fn heading(line: &str) -> Option<bool> {
    const LONGEST: usize = 60;
    let name = Some(line).filter(|line| line.len() <= LONGEST)?.trim_matches(is_decoration);
    name_that_ends(name).filter(|_| after_label_name(name) == Some(""))
}

fn is_decoration(mark: char) -> bool {
    "*_}#\"'【】".contains(mark) || is_blank(mark) && !"\r\n".contains(mark)
}

fn undecorated_end(text: &str) -> &str {
    text.trim_end_matches(is_decoration)
}

fn before_link(text: &str) -> Option<&str> {
    LINKS.iter().find_map(|verb| before_word(text, verb)).map(undecorated_end)
}

/// `text` before `word`, in any letter case. An English word, or one Chinese character, must start there.
fn before_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let (before, end) = text.split_at_checked(text.len().checked_sub(word.len())?)?;
    let goes_on = |last: char| {
        if word.is_ascii() {
            last.is_ascii_alphabetic()
        } else {
            word.len() == 3 && !LINKS.contains(&word) && last.is_alphabetic()
        }
    };
    (end.eq_ignore_ascii_case(word) && !before.ends_with(goes_on)).then_some(before)
}

/// Whether the name of a label that `text` ends in says "answer"; `None` if it ends in no such name.
fn name_that_ends(text: &str) -> Option<bool> {
    let ends_in = |labels: &[&str]| {
        labels.iter().any(|label| {
            before_word(text, label).is_some_and(|before| before_word(before.trim_end(), "no").is_none())
        })
    };
    if ends_in(ANSWER_LABELS) { Some(true) } else { ends_in(OTHER_LABELS).then_some(false) }
}

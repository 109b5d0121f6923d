//! The lines, paragraphs and tags of a reply, whose line ends are all `\n`.

use std::ops::Range;

use crate::common::text::{boundary_from, fold, is_invisible};
use crate::game24::checker::formulas::formulas_of;
use crate::game24::checker::tokens::{Token, tokens};

/// Bounds the work for each label.
const MOST_LINES: usize = 40;

/// Such as `<answer>`, `<|end_of_thought|>` or `[/THINK]`.
pub struct Tag {
    /// In lower case, and the same for the opening and the closing tag.
    pub name: String,
    pub closes: bool,
    pub length: usize,
}

/// The tag that starts at byte `at`, unless the reply only mentions it, as in "use <think> tags".
pub fn tag_at(reply: &str, at: usize) -> Option<Tag> {
    const LONGEST: usize = 40;
    let text = &reply[at..];
    let is_square = text.starts_with('[');
    let is_in_name = |byte: &u8| {
        b"/|_-:.".contains(byte) || byte.is_ascii_alphanumeric() && !(is_square && byte.is_ascii_lowercase())
    };
    let end = 1 + text.bytes().skip(1).take(LONGEST).take_while(is_in_name).count();
    let rest = text[end..].strip_prefix(if is_square { ']' } else { '>' })?;
    if text[..end].ends_with('/') || at > 0 && is_mention(rest, text[1..].starts_with('/')) {
        return None;
    }
    let name = text[1..end].trim_matches('|').to_ascii_lowercase();
    let without = |starts: [&str; 3]| starts.iter().find_map(|start| name.strip_prefix(start));
    let closed = without(["/", "end_of_", "end_"]);
    let bare = closed.or(without(["begin_of_", "start_of_", "start_"])).unwrap_or(&name);
    Some(Tag { name: bare.into(), closes: closed.is_some(), length: end + 1 })
}

/// Whether the `rest` after a tag speaks of tags, as in "use <think> and <answer> tags" or "<think></think> tags".
fn is_mention(rest: &str, closes: bool) -> bool {
    const NAMES: [&str; 4] = [" tag", "` tag", "标签", " 标签"];
    let is_named = |text: &str| NAMES.iter().any(|name| text.starts_with(name));
    let next_tag =
        rest.bytes().take(30).take_while(|byte| !byte.is_ascii_digit()).position(|byte| byte == b'>');
    is_named(rest)
        || !closes && (rest.starts_with(" and <") || next_tag.is_some_and(|at| is_named(&rest[at + 1..])))
}

/// Where `part` starts in `text`, of which it is a piece.
pub fn offset(text: &str, part: &str) -> usize {
    (part.as_ptr() as usize).saturating_sub(text.as_ptr() as usize).min(text.len())
}

pub fn lines(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split('\n')
}

/// The last line of `text`, which is empty if `text` ends with a line break.
pub fn last_line(text: &str) -> &str {
    &text[text.rfind('\n').map_or(0, |at| at + 1)..]
}

/// Where the last line that holds anything starts. A line that goes on from the one above, as `= 24` does,
/// counts as part of that.
pub fn start_of_last_line(text: &str) -> usize {
    let mut filled = lines(text).rev().map(trim).filter(|line| !line.is_empty()).take(MOST_LINES).peekable();
    let mut start = 0;
    while let Some(line) = filled.next() {
        start = offset(text, line);
        let follows_sign = filled.peek().is_some_and(|above| ends_in_sign(above));
        if !follows_sign && !line.trim_start_matches(['&', ' ']).starts_with(['=', '＝']) {
            break;
        }
    }
    start
}

/// The lines after the one that ends `at`.
fn lines_after(text: &str, at: usize) -> impl Iterator<Item = &str> {
    text[at..].split('\n').skip(1).take(MOST_LINES)
}

/// Where the line that ends at `end` really ends: after the further lines that go on with a sign.
pub fn end_with_further_lines(text: &str, mut end: usize) -> usize {
    for line in lines_after(text, end).map(trim) {
        if !(ends_in_sign(trim(&text[..end])) && !line.is_empty() || goes_on_with_sign(line)) {
            break;
        }
        end = offset(text, line) + line.len();
    }
    end
}

fn ends_in_sign(line: &str) -> bool {
    line.ends_with(['+', '-', '*', '/', '×', '÷', '(', '='])
        && !line.ends_with("**")
        && holds_something(last_line(line))
}

/// `+ 1` does, but not a bullet such as `- 13-9=4` or `* 4 cards`.
fn goes_on_with_sign(line: &str) -> bool {
    const LONGEST: usize = 1000;
    let mut all = tokens(line, 0..boundary_from(line, LONGEST))
        .map(|(token, _)| token)
        .filter(|&token| token != Token::Space);
    match (all.next(), all.next()) {
        (Some(Token::Equals), _) => true,
        (Some(Token::Sign(_)), Some(next)) if next.starts_operand() => {
            let may_be_bullet =
                line.starts_with(|first| "-*+".contains(fold(first))) && line.chars().nth(1) == Some(' ');
            let mut is_item = || {
                all.any(|token| matches!(token, Token::Prose | Token::Word(_)))
                    || formulas_of(line).iter().any(|formula| formula.is_equation() && formula.numbers > 2)
            };
            !(may_be_bullet && line.len() <= LONGEST && is_item())
        }
        _ => false,
    }
}

/// The paragraph that starts at the first line with anything on it after the line that ends `at`.
pub fn paragraph_after(text: &str, at: usize) -> Range<usize> {
    let first = lines_after(text, at).find(|line| holds_something(line));
    first.map_or(at..at, |line| paragraph_from(text, offset(text, line)))
}

/// From `start` to the next blank line.
pub fn paragraph_from(text: &str, start: usize) -> Range<usize> {
    let last = text[start..].split('\n').take(MOST_LINES).take_while(|line| !trim(line).is_empty()).last();
    start..last.map_or(start, |line| offset(text, line) + line.len())
}

pub fn is_blank(mark: char) -> bool {
    mark.is_whitespace() || is_invisible(mark)
}

pub fn trim(text: &str) -> &str {
    text.trim_matches(is_blank)
}

/// Whether a line is more than a code fence, a rule, quotes or a math delimiter.
fn holds_something(line: &str) -> bool {
    let line = trim(line);
    let is_fence = line.starts_with(['`', '~'])
        && line
            .trim_start_matches(['`', '~', ' '])
            .trim_end_matches('3')
            .chars()
            .all(|mark| mark.is_ascii_alphabetic() || "+#".contains(mark));
    let is_environment = (line.starts_with(r"\begin{") || line.starts_with(r"\end{"))
        && line[1..].chars().all(|mark| mark.is_ascii_alphabetic() || "{}*| ".contains(mark));
    line.contains(char::is_alphanumeric) && !is_fence && !is_environment
}

//! Finds the final answer in a long reply, in linear time.

use super::wrappers::up_to_closing_brace;
use crate::common::text::strip_prefix_any_case;

/// The last `<answer>` element, else the last `\boxed{}`, else what follows the last label such as
/// `Answer:`, else the last line that holds anything.
pub fn extract(text: &str) -> &str {
    let answer = last_tagged(text).or_else(|| last_boxed(text)).or_else(|| last_labelled(text));
    answer.or_else(|| lines(text).rfind(|line| holds_something(line))).unwrap_or_default().trim()
}

fn lines(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(['\n', '\r'])
}

/// The text before and after the last `tag`, in any letter case.
fn around_last<'a>(text: &'a str, tag: &str) -> Option<(&'a str, &'a str)> {
    text.rmatch_indices('<').find_map(|(at, _)| Some((&text[..at], strip_prefix_any_case(&text[at..], tag)?)))
}

fn last_tagged(text: &str) -> Option<&str> {
    let (_, inside) = around_last(around_last(text, "</answer>")?.0, "<answer>")?;
    // A stray second closing tag is no part of the answer.
    let end = inside
        .match_indices('<')
        .find(|&(at, _)| strip_prefix_any_case(&inside[at..], "</answer>").is_some());
    Some(end.map_or(inside, |(at, _)| &inside[..at]))
}

fn last_boxed(text: &str) -> Option<&str> {
    // A box that is still open where a later, unclosed one starts can never close, so no stretch
    // of the text is read twice.
    let mut end = text.len();
    text.rmatch_indices(r"\boxed").find_map(|(at, command)| {
        let body = text[at + command.len()..end].trim_ascii_start().strip_prefix('{')?;
        end = at;
        up_to_closing_brace(body)
    })
}

fn last_labelled(text: &str) -> Option<&str> {
    let (colon, after, emphasis) = text.rmatch_indices([':', '：']).find_map(|(at, colon)| {
        let before = text[..at].trim_end_matches([' ', '\t']);
        let name = before.trim_end_matches(['*', '_', '}', '】']);
        is_label(name).then(|| (at, &text[at + colon.len()..], before.len() - name.len()))
    })?;
    let line = lines(&text[..colon]).next_back().unwrap_or_default();
    let mut following = lines(after);
    let mut answer = following.next().unwrap_or_default().trim();
    // What opened before the label closes after the colon, or else after the answer.
    for (open, close) in [("**", "**"), ("__", "__"), ("*", "*"), ("{", "}")] {
        if emphasis == 0 && line.matches(open).count() % 2 == 1 {
            answer = answer
                .strip_prefix(close)
                .or_else(|| answer.trim_end_matches(['.', '。']).strip_suffix(close))
                .unwrap_or(answer);
            break;
        }
    }
    Some(std::iter::once(answer).chain(following).find(|line| holds_something(line)).unwrap_or_default())
}

fn is_label(before_colon: &str) -> bool {
    let ends_with = |ending: &&str| {
        let start = before_colon.len().checked_sub(ending.len());
        start.is_some_and(|start| before_colon.as_bytes()[start..].eq_ignore_ascii_case(ending.as_bytes()))
    };
    ["answer", "answer is", "答案", "答案是", "答案为", "答案為", "答"].iter().any(ends_with)
}

/// Whether a line is more than a code fence or a math delimiter.
fn holds_something(line: &str) -> bool {
    let line = line.trim();
    let is_fence = |fence| {
        line.strip_prefix(fence).is_some_and(|rest| {
            rest.trim_start_matches(['`', '~', ' ']).chars().all(|letter| letter.is_ascii_alphabetic())
        })
    };
    let is_environment = |command: &str| {
        line.strip_prefix(command)
            .and_then(up_to_closing_brace)
            .is_some_and(|name| command.len() + name.len() + 1 == line.len())
    };
    let is_delimiter = ["", "$", "$$", r"\[", r"\]", r"\(", r"\)"].contains(&line);
    !(is_delimiter
        || is_fence("```")
        || is_fence("~~~")
        || is_environment(r"\begin{")
        || is_environment(r"\end{"))
}

//! Finds the final answer in a long reply, in linear time.

use super::wrappers::{PAIRS, up_to_closing_brace};
use crate::common::text::{is_invisible, strip_prefix_any_case};

/// The last `<answer>` element, else the last `\boxed{}`, else what follows the last label such as
/// `Answer:`, else the last line that holds anything.
pub fn extract(text: &str) -> &str {
    let answer = last_tagged(text).or_else(|| last_boxed(text)).or_else(|| last_labelled(text));
    trim(answer.or_else(|| lines(text).rfind(|line| holds_something(line))).unwrap_or_default())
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

const LABELS: [&str; 6] = ["answer", "answer is", "答案", "答案是", "答案为", "答案為"];

fn last_labelled(text: &str) -> Option<&str> {
    let mut end = text.len();
    let (label, answer, following) = lines(text).rev().find_map(|line| {
        let following = &text[end..];
        end = (end - line.len()).saturating_sub(1);
        let (label, answer) = line.split_at(label_end(line)?);
        Some((label, answer, following))
    })?;
    // What opened before the label closes right after it, or else after the answer.
    let answer = unclosed(label).iter().rev().fold(trim(answer), |answer, close| {
        trim(
            answer
                .strip_prefix(close)
                .or_else(|| answer.trim_end_matches(['.', '。']).strip_suffix(close))
                .unwrap_or(answer),
        )
    });
    Some(
        std::iter::once(answer)
            .chain(lines(following))
            .find(|line| holds_something(line))
            .unwrap_or_default(),
    )
}

/// Where the last label of a line ends. A heading such as `### Final answer` needs no colon.
fn label_end(line: &str) -> Option<usize> {
    let is_decoration = |mark: char| "*_}#【】".contains(mark) || is_blank(mark);
    let ends_in = |text: &str, label: &str| {
        text.len()
            .checked_sub(label.len())
            .is_some_and(|start| text.as_bytes()[start..].eq_ignore_ascii_case(label.as_bytes()))
    };
    let is_label = |text: &str| {
        LABELS.iter().any(|label| ends_in(text, label))
            || text.strip_suffix('答').is_some_and(|before| !before.ends_with(char::is_alphabetic))
    };
    let with_mark = line.rmatch_indices([':', '：', '】']).find(|&(at, mark)| {
        is_label(if mark == "】" { &line[..at] } else { line[..at].trim_end_matches(is_decoration) })
    });
    let is_heading = || {
        ["answer", "final answer", "答案", "最终答案"]
            .iter()
            .any(|heading| line.trim_matches(is_decoration).eq_ignore_ascii_case(heading))
    };
    with_mark.map(|(at, mark)| at + mark.len()).or_else(|| is_heading().then_some(line.len()))
}

/// The closers of the wrappers that are open at the end of `text`, outermost first.
fn unclosed(text: &str) -> Vec<&'static str> {
    const MOST_OPEN: usize = 8;
    let (mut open, mut rest) = (Vec::new(), text);
    while let Some(first) = rest.chars().next() {
        let follows_word = text[..text.len() - rest.len()]
            .ends_with(|last: char| last.is_ascii_alphanumeric() || last == ')');
        let opened = PAIRS
            .iter()
            .chain(&[("{", "}"), ("【", "】")])
            .find_map(|(opener, closer)| Some((rest.strip_prefix(opener)?, *closer)));
        rest = match (open.last().and_then(|closer| rest.strip_prefix(closer)), opened) {
            (Some(after), _) => {
                open.pop();
                after
            }
            (None, Some((after, closer))) => {
                // The stars of 2**3 and of a bullet open nothing, and nor does an apostrophe.
                let is_sign =
                    closer.starts_with(['*', '_', '\'']) && (follows_word || after.starts_with(' '));
                open.extend((!is_sign && open.len() < MOST_OPEN).then_some(closer));
                after
            }
            (None, None) => &rest[first.len_utf8()..],
        };
    }
    open
}

fn is_blank(mark: char) -> bool {
    mark.is_whitespace() || is_invisible(mark)
}

fn trim(text: &str) -> &str {
    text.trim_matches(is_blank)
}

/// Whether a line is more than a code fence or a math delimiter.
fn holds_something(line: &str) -> bool {
    let line = trim(line);
    let is_language = |word: &str| {
        !word.starts_with(|first: char| !first.is_ascii_alphabetic())
            && word.chars().all(|mark| mark.is_ascii_alphanumeric() || "+#".contains(mark))
    };
    let is_fence = |fence| {
        line.strip_prefix(fence).is_some_and(|rest| is_language(rest.trim_start_matches(['`', '~', ' '])))
    };
    let is_environment = |command| {
        line.strip_prefix(command).is_some_and(|rest| {
            rest.ends_with('}')
                && rest.chars().all(|mark| mark.is_ascii_alphabetic() || "{}*| ".contains(mark))
        })
    };
    let is_delimiter = ["", "$", "$$", r"\[", r"\]", r"\(", r"\)"].contains(&line);
    !(is_delimiter
        || is_fence("```")
        || is_fence("~~~")
        || is_environment(r"\begin{")
        || is_environment(r"\end{"))
}

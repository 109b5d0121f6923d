//! What marks the answer in a long reply: tags, boxes and labels. Each is found in linear time.

use super::wrappers::{PAIRS, up_to_closing_brace};
use crate::common::text::{is_invisible, strip_prefix_any_case};

pub fn lines(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(['\n', '\r'])
}

/// The text before and after the last `tag`, in any letter case.
fn around_last<'a>(text: &'a str, tag: &str) -> Option<(&'a str, &'a str)> {
    text.rmatch_indices('<').find_map(|(at, _)| Some((&text[..at], strip_prefix_any_case(&text[at..], tag)?)))
}

/// What the last `<answer>` element holds. Without one it fails with the text to look in: that before a
/// lone closing tag, or else all of it.
pub fn tagged(text: &str) -> Result<&str, &str> {
    let Some((closed, _)) = around_last(text, "</answer>") else {
        // A model that is told to stop at the closing tag never writes it.
        return around_last(text, "<answer>")
            .map(|(_, inside)| inside)
            .filter(|inside| inside.contains(char::is_numeric))
            .ok_or(text);
    };
    // A stray second closing tag is no part of the answer.
    let up_to_closer = |text: &str| {
        let closer = text
            .match_indices('<')
            .find(|&(at, _)| strip_prefix_any_case(&text[at..], "</answer>").is_some());
        closer.map_or(text.len(), |(at, _)| at)
    };
    match around_last(closed, "<answer>") {
        Some((_, inside)) => Ok(&inside[..up_to_closer(inside)]),
        None => Err(&closed[..up_to_closer(closed)]),
    }
}

/// `text` without the tokens that end a model's turn, such as `<|im_end|>` and `</s>`.
pub fn without_end_tokens(mut text: &str) -> &str {
    const NAMES: [&str; 6] = ["/s", "eos", "end_of_turn", "pad", "unk", "end"];
    while let Some((before, name)) = text.trim_end().strip_suffix('>').and_then(|open| open.rsplit_once('<'))
    {
        if !(name.starts_with(['|', '｜']) && name.ends_with(['|', '｜']) || NAMES.contains(&name)) {
            break;
        }
        text = before;
    }
    text
}

pub fn last_boxed(text: &str) -> Option<&str> {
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

/// The last line's start that is a label, and the answer after it or on the next line.
pub fn last_labelled(text: &str) -> Option<(&str, &str)> {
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
    Some((
        label,
        std::iter::once(answer).chain(lines(following)).find(|line| holds_something(line)).map_or("", trim),
    ))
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

pub fn trim(text: &str) -> &str {
    text.trim_matches(is_blank)
}

/// Whether a line is more than a code fence, a rule, quotes or a math delimiter.
pub fn holds_something(line: &str) -> bool {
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
    let is_rule = line.chars().all(|mark| "-=_*\"'“”─".contains(mark));
    let is_delimiter = is_rule || ["$", "$$", r"\[", r"\]", r"\(", r"\)"].contains(&line);
    !(is_delimiter
        || is_fence("```")
        || is_fence("~~~")
        || is_environment(r"\begin{")
        || is_environment(r"\end{"))
}

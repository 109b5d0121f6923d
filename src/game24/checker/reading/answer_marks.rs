//! What marks the answer in a long reply: tags, boxes and labels. Each is found in linear time.

use std::ops::Range;

use super::formulas::each_formula;
use super::labels::{Firmness, label_ends};
use super::touching::{Setting, touching};
use super::wrappers::{PAIRS, up_to_closing_brace};
use crate::common::text::{is_invisible, strip_prefix_any_case};

pub fn lines(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(['\n', '\r'])
}

/// Where `part` starts in `text`, of which it is a piece.
pub fn offset(text: &str, part: &str) -> usize {
    (part.as_ptr() as usize).saturating_sub(text.as_ptr() as usize).min(text.len())
}

/// The last line of `text`, which is empty if `text` ends with a line break.
pub fn last_line(text: &str) -> &str {
    lines(text).next_back().unwrap_or_default()
}

/// Where the last line that holds anything starts. A line that goes on from the one above, as `= 24` does,
/// counts as part of that.
pub fn start_of_last_line(text: &str) -> usize {
    let mut filled = lines(text).rev().map(trim).filter(|line| !line.is_empty()).take(50).peekable();
    let mut start = 0;
    while let Some(line) = filled.next() {
        start = offset(text, line);
        let follows_sign = filled.peek().is_some_and(|above| {
            above.ends_with(['+', '-', '*', '/', '×', '÷', '(', '=']) && holds_something(above)
        });
        if !follows_sign && !line.trim_start_matches(['&', ' ']).starts_with(['=', '＝']) {
            break;
        }
    }
    start
}

/// The text before and after the last `tag`, in any letter case.
pub fn around_last<'a>(text: &'a str, tag: &str) -> Option<(&'a str, &'a str)> {
    text.rmatch_indices('<').find_map(|(at, _)| Some((&text[..at], strip_prefix_any_case(&text[at..], tag)?)))
}

/// Where the first `</answer>` starts.
pub fn closing_tag(text: &str) -> Option<usize> {
    text.match_indices('<')
        .map(|(at, _)| at)
        .find(|&at| strip_prefix_any_case(&text[at..], "</answer>").is_some())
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
    let up_to_closer = |text: &str| closing_tag(text).unwrap_or(text.len());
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

/// The box at `command`, which holds `inside`, with all that a formula or a word beside it adds: in
/// `2 * \boxed{12} = 24` that is its side, or if `whole` its equation.
pub fn around_box(
    text: &str,
    command: usize,
    inside: Range<usize>,
    whole: bool,
    setting: Setting,
) -> Range<usize> {
    const REACH: usize = 2000;
    let boundary = |at: usize| (at..text.len()).find(|&at| text.is_char_boundary(at)).unwrap_or(text.len());
    let floor = boundary(command.saturating_sub(REACH));
    let start = floor + start_of_last_line(&text[floor..boundary(command + 1)]);
    let end = inside.end + lines(&text[inside.end..boundary(inside.end + REACH)]).next().map_or(0, str::len);
    let (line, mut around) = (&text[start..end], inside.clone());
    let mut formulas = Vec::new();
    each_formula(line, &mut |formula| formulas.push(formula));
    let is_in_box = |span: &Range<usize>| start + span.start < inside.end && inside.start < start + span.end;
    for (place, formula) in formulas.iter().enumerate().filter(|(_, formula)| is_in_box(&formula.span())) {
        let gaps = place.checked_sub(1).map_or(0, |before| formulas[before].span().end)
            ..formulas.get(place + 1).map_or(line.len(), |next| next.span().start);
        let sides = formula.sides.iter().filter(|side| whole || is_in_box(side)).cloned();
        for span in sides.chain(touching(line, formula, gaps, setting)) {
            around = around.start.min(start + span.start)..around.end.max(start + span.end);
        }
    }
    let closed = inside.end + usize::from(text[inside.end..].starts_with('}'));
    if around.start >= command && around.end <= closed {
        inside
    } else {
        around.start.min(command)..around.end.max(closed)
    }
}

/// The last line's start that is a label of this firmness, and the answer after it or on the next line.
pub fn last_labelled(text: &str, wanted: Firmness) -> Option<(&str, &str)> {
    let mut end = text.len();
    let (label, answer, following) = lines(text).rev().find_map(|line| {
        let following = &text[end..];
        end = (end - line.len()).saturating_sub(1);
        let (label, answer) =
            line.split_at(label_ends(line, false).find(|&(_, firmness)| firmness == wanted)?.0);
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

pub fn is_blank(mark: char) -> bool {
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

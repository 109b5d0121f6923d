//! Every mark of a reply, from its end to its start, in linear time.

use std::iter::from_fn;
use std::ops::Range;

use super::answer_marks::{
    around_box, around_last, closing_tag, holds_something, lines, offset, trim, without_end_tokens,
};
use super::extract::with_rest_of_answer;
use super::labels::{Firmness, label_ends};
use super::touching::Setting;
use super::wrappers::up_to_closing_brace;

pub struct Mark {
    pub content: Range<usize>,
    /// Where the mark ends, with its closing tag.
    pub end: usize,
    pub firmness: Firmness,
}

/// The parts of a reply outside `<think>`, last first. A reply that is cut off in there has none.
pub fn outside_thinking_backwards(reply: &str) -> impl Iterator<Item = &str> {
    let (mut rest, mut is_last) = (Some(reply), true);
    from_fn(move || {
        let text = rest.take()?;
        let (before, part) = around_last(text, "</think>").unwrap_or(("", text));
        let thought = around_last(before, "</think>").map_or(before, |(_, after)| after);
        // Without an opening tag, all that is before the closing one was thought.
        rest = around_last(thought, "<think>")
            .map(|(_, inside)| &text[..offset(text, inside) - "<think>".len()]);
        let is_mention = |after: &str| after.starts_with(" and <") || after.starts_with(" tag");
        match around_last(part, "<think>").filter(|(_, after)| !is_mention(after)) {
            Some(_) if is_last => rest.take().and(None),
            Some((earlier, _)) => Some(earlier),
            None => Some(without_end_tokens(part)).inspect(|_| is_last = false),
        }
    })
}

/// Boxes and labels inside an `<answer>` element are part of its mark, and are not given by themselves.
pub fn marks_backwards(text: &str) -> impl Iterator<Item = Mark> {
    let mut end = Some(text.len());
    let regions = from_fn(move || {
        let (region, tag) = (&text[..end?], last_tag(&text[..end?]));
        end = tag.as_ref().map(|tag| tag.content.start - "<answer>".len());
        // A tag that is never closed may be a mere mention, so the marks after it count too.
        let start = tag
            .as_ref()
            .map_or(0, |tag| if tag.firmness == Firmness::Loose { tag.content.start } else { tag.end });
        let mut later_box = region.len();
        Some(
            lines(&region[start..])
                .rev()
                .flat_map(move |line| marks_of_line(region, line, &mut later_box))
                .chain(tag),
        )
    });
    regions.flatten()
}

fn last_tag(text: &str) -> Option<Mark> {
    let (_, after) = around_last(text, "<answer>")?;
    let start = offset(text, after);
    Some(match closing_tag(after) {
        Some(at) => Mark {
            content: start..start + at,
            end: start + at + "</answer>".len(),
            firmness: Firmness::Enclosed,
        },
        None => Mark { content: start..text.len(), end: text.len(), firmness: Firmness::Loose },
    })
}

/// `later_box` is where the next box starts. A box's closing brace is looked for only up to there, which keeps
/// the time linear.
fn marks_of_line(text: &str, line: &str, later_box: &mut usize) -> Vec<Mark> {
    const MOST_OF_A_KIND: usize = 8;
    let (start, mut marks) = (offset(text, line), Vec::new());
    for (opener, closer) in
        [(r"\boxed", None), (r"\fbox", None), ("<|begin_of_box|>", Some("<|end_of_box|>"))]
    {
        let openers = line.rmatch_indices(&opener[..1]).filter(|&(at, _)| line[at..].starts_with(opener));
        for (at, _) in openers.take(MOST_OF_A_KIND) {
            let (command, after) = (start + at, start + at + opener.len());
            let body = text[after..(*later_box).max(start + line.len())].trim_ascii_start();
            let Some(body) = closer.map_or(body.strip_prefix('{'), |_| Some(body)) else { continue };
            let closed =
                closer.map_or_else(|| up_to_closing_brace(body), |closer| Some(body.split_once(closer)?.0));
            let inside = closed.or(lines(body).next()).unwrap_or_default();
            let content = around_box(
                text,
                command,
                offset(text, inside)..offset(text, inside) + inside.len(),
                true,
                Setting::Prose,
            );
            *later_box = command;
            if closed.is_some() {
                marks.retain(|(inner, _)| !content.contains(inner));
            }
            marks.push((
                command,
                Mark {
                    end: content.end + usize::from(text[content.end..].starts_with('}')),
                    content,
                    firmness: Firmness::Enclosed,
                },
            ));
        }
    }
    for (end, firmness) in label_ends(line, true).take(MOST_OF_A_KIND) {
        let answer = labelled(text, &line[end..]);
        let content = offset(text, answer)..offset(text, answer) + answer.len();
        if firmness == Firmness::Firm {
            marks.retain(|(at, mark)| *at < content.start || mark.firmness != Firmness::Enclosed);
        }
        marks.push((start + end, Mark { end: content.end, content, firmness }));
    }
    marks.sort_by_key(|&(at, _)| std::cmp::Reverse(at));
    marks.into_iter().map(|(_, mark)| mark).collect()
}

/// What a label marks: the `rest` of its line, or the next paragraph if that is empty.
fn labelled<'a>(text: &'a str, rest: &'a str) -> &'a str {
    const MOST_LINES: usize = 40;
    // A value in JSON ends with its quotes.
    let quoted = trim(rest).strip_prefix('"').and_then(|value| value.split_once('"'));
    if let Some((value, _)) = quoted.filter(|(_, after)| after.starts_with([',', '}'])) {
        return value;
    }
    if rest.contains(char::is_alphanumeric) {
        return with_rest_of_answer(text, trim(rest));
    }
    let following = text[offset(text, rest) + rest.len()..].split('\n').skip(1).take(MOST_LINES);
    let mut paragraph =
        following.skip_while(|line| !holds_something(line)).take_while(|line| !trim(line).is_empty());
    let Some(first) = paragraph.next() else { return &rest[rest.len()..] };
    let last = paragraph.last().unwrap_or(first);
    &text[offset(text, first)..offset(text, last) + last.len()]
}

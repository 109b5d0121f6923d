//! Leaves a model's thinking out of its reply.

use std::borrow::Cow;

use super::lines::{Tag, tag_at};
use crate::common::parallel::{StopCheck, Stopped};

const CHANNEL: &str = "channel";
const MOST_NESTED: usize = 8;

/// The reply without its thinking; `None` if it is cut off while thinking.
pub fn outside_thinking<'a>(reply: &'a str, stop: &StopCheck) -> Result<Option<Cow<'a, str>>, Stopped> {
    // The text that is kept so far, where the rest of it starts, and the names of the open tags.
    let (mut kept, mut start, mut open) = (String::new(), 0, Vec::new());
    for at in memchr::memchr2_iter(b'<', b'[', reply.as_bytes()) {
        stop.tick(1)?;
        let Some(Tag { name, closes, length }) = thinking_tag(reply, at, &open).filter(|_| at >= start)
        else {
            continue;
        };
        if open.is_empty() && closes {
            // A closing tag with no opening one: that was in the prompt, so all the text so far is thinking.
            kept.clear();
        } else if open.is_empty() {
            kept.push_str(&reply[start..at]);
            kept.push(' ');
        }
        let place = open.iter().position(|other| *other == name);
        if closes {
            open.truncate(place.unwrap_or(open.len()));
        } else if place.is_none() && open.len() < MOST_NESTED {
            open.push(name);
        }
        start = at + length;
    }
    let rest = &reply[start..];
    Ok(open.is_empty().then(|| if kept.trim().is_empty() { rest.into() } else { (kept + rest).into() }))
}

fn thinking_tag(reply: &str, at: usize, open: &[String]) -> Option<Tag> {
    let starts_with = |marks: &[&str]| marks.iter().any(|mark| reply[at..].starts_with(mark));
    if starts_with(&["<|channel|>analysis", "<|channel|> analysis", "<|channel>thought"]) {
        return Some(Tag { name: CHANNEL.into(), closes: false, length: 1 });
    }
    if open.iter().any(|name| name == CHANNEL) && starts_with(&["<|end|>", "<|channel|>", "<channel|>"]) {
        return Some(Tag { name: CHANNEL.into(), closes: true, length: 0 });
    }
    tag_at(reply, at)
        .filter(|tag| ["think", "thought", "reasoning"].iter().any(|word| tag.name.contains(word)))
}

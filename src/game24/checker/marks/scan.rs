//! Every mark of a reply, from its end to its start, in linear time. An inner mark comes before its outer.

use std::ops::Range;

use super::labels::{heading, label_at};
use super::lines::{
    end_with_further_lines, last_line, lines, offset, paragraph_after, start_of_last_line, tag_at, trim,
};
use crate::common::parallel::Stopped;
use crate::common::text::boundary_from;
use crate::game24::checker::formulas::{Setting, formulas_of, touching, up_to_closing_brace};
use crate::game24::checker::task::Task;
use crate::game24::checker::tokens::{Token, next_token};

/// These bound the work for each byte of a reply.
const MOST_ON_A_LINE: usize = 32;
const REACH: usize = 2000;

#[derive(Clone)]
pub struct Mark {
    pub content: Range<usize>,
    /// Where the mark ends, with its closing tag.
    pub end: usize,
    pub kind: MarkKind,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum MarkKind {
    /// A tag, a box or `[[…]]`.
    Enclosed,
    /// A label that says "answer".
    AnswerLabel,
    /// A label such as `Result:`, or a tag or box that is never closed. It may introduce a step or a remark.
    Loose,
}

#[derive(Clone)]
pub struct Marks<'a> {
    text: &'a str,
    task: &'a Task<'a>,
    /// The text before this has not been read yet.
    at: usize,
    line_end: usize,
    /// How many marks have been found or tried on this line.
    marks_on_line: usize,
    /// The closing tags whose opening ones are still to come, innermost last.
    closers: Vec<Range<usize>>,
    /// Where the last tag and the last box that were seen start. An open one ends there.
    later_tag: usize,
    later_box: usize,
}

impl Iterator for Marks<'_> {
    type Item = Result<Mark, Stopped>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.at > 0 {
            self.at -= 1;
            if let Err(stopped) = self.task.stop.tick(1) {
                return Some(Err(stopped));
            }
            let (at, byte) = (self.at, self.text.as_bytes()[self.at]);
            let mark = match byte {
                b'\n' => {
                    (self.line_end, self.marks_on_line) = (at, 0);
                    None
                }
                _ if self.marks_on_line >= MOST_ON_A_LINE && byte != b'<' => None,
                b'<' => self.tag(),
                b'[' => self.tag().or_else(|| self.brackets()),
                b'\\' => self.latex_box(),
                _ => label_at(self.text, at).map(|label| self.labelled(label.end, label.says_answer)),
            };
            let starts_line = at == 0 || self.text.as_bytes()[at - 1] == b'\n';
            let heading = || Some(self.labelled(self.line_end, heading(&self.text[at..self.line_end])?));
            if let Some(mark) = mark.or_else(|| starts_line.then(heading).flatten()) {
                self.marks_on_line += 1;
                return Some(Ok(mark));
            }
        }
        None
    }
}

impl<'a> Marks<'a> {
    pub fn new(text: &'a str, task: &'a Task<'a>) -> Self {
        let end = text.len();
        Self {
            text,
            task,
            at: end,
            line_end: end,
            marks_on_line: 0,
            closers: Vec::new(),
            later_tag: end,
            later_box: end,
        }
    }

    /// Where the tag ends that the present place is inside, or else the text.
    fn limit(&self) -> usize {
        self.closers.last().map_or(self.text.len(), |closer| closer.start)
    }

    fn tag(&mut self) -> Option<Mark> {
        let tag = tag_at(self.text, self.at)?;
        // Some models write `<|begin_of_box|>`.
        if tag.name != "box" && !tag.name.contains("answer") && !tag.name.contains("solution") {
            return None;
        }
        let (start, later_tag) = (self.at + tag.length, std::mem::replace(&mut self.later_tag, self.at));
        if tag.closes {
            self.closers.push(self.at..start);
            return None;
        }
        Some(match self.closers.pop() {
            Some(closer) => Mark { content: start..closer.start, end: closer.end, kind: MarkKind::Enclosed },
            // A model that is told to stop at the closing tag never writes it.
            None => Mark { content: start..later_tag, end: later_tag, kind: MarkKind::Loose },
        })
    }

    fn labelled(&self, start: usize, says_answer: bool) -> Mark {
        let text = &self.text[..self.limit().max(start)];
        let line_end = self.line_end.clamp(start, text.len());
        let rest = &text[start..line_end];
        // A value in JSON ends with its quotes.
        let quoted = trim(rest).strip_prefix('"').and_then(|value| value.split_once('"'));
        let content = match quoted.filter(|(_, after)| after.starts_with([',', '}'])) {
            Some((value, _)) => offset(text, value)..offset(text, value) + value.len(),
            None if rest.contains(char::is_numeric) && rest.ends_with('】') && !rest.contains('【') => {
                start..line_end - '】'.len_utf8()
            }
            None if rest.contains(char::is_alphanumeric) => start..end_with_further_lines(text, line_end),
            None => paragraph_after(text, line_end),
        };
        Mark {
            end: content.end,
            content,
            kind: if says_answer { MarkKind::AnswerLabel } else { MarkKind::Loose },
        }
    }

    fn latex_box(&mut self) -> Option<Mark> {
        let rest = &self.text[self.at..self.later_box.max(self.line_end).min(self.limit())];
        let body = [r"\boxed", r"\fbox"].iter().find_map(|command| rest.strip_prefix(command))?;
        let body = body.trim_ascii_start().strip_prefix('{')?;
        let closed = up_to_closing_brace(body);
        // A reply may be cut off inside its box.
        let inside = closed.or(lines(body).next())?;
        let start = offset(self.text, body);
        let mark = self.boxed(start..start + inside.len(), usize::from(closed.is_some()))?;
        Some(Mark { kind: if closed.is_some() { MarkKind::Enclosed } else { MarkKind::Loose }, ..mark })
    }

    /// `[[…]]`, but not the brackets of `[[8-4]*[2+4]]` or `2*[[8+4]]`.
    fn brackets(&mut self) -> Option<Mark> {
        let body = self.text[self.at..].strip_prefix("[[")?;
        self.marks_on_line += 1;
        let mut depth = 0;
        let length = body.bytes().take(REACH).position(|byte| {
            depth += i32::from(byte == b'[') - i32::from(byte == b']');
            depth < 0
        })?;
        let after = body[length..].strip_prefix("]]")?;
        let before = self.text[..self.at].trim_end_matches("**").chars().next_back().unwrap_or(' ');
        let is_sign = |token| matches!(token, Token::Sign(_) | Token::Caret | Token::Open(b']'));
        if is_sign(next_token(after)) || is_sign(next_token(before.encode_utf8(&mut [0; 4]))) {
            return None;
        }
        self.boxed(self.at + 2..self.at + 2 + length, 2)
    }

    /// The mark of a box that holds `inside`, with all that a formula or a word beside it adds, as in
    /// `2 * \boxed{12} = 24`. Two boxes on a line of another mark are left to that mark: they may be two guesses.
    fn boxed(&mut self, inside: Range<usize>, closer_length: usize) -> Option<Mark> {
        self.marks_on_line += 1;
        let (text, whole) = (self.text, self.at..inside.end + closer_length);
        let floor = boundary_from(text, whole.start.saturating_sub(REACH));
        let lead = last_line(&text[floor..whole.start]);
        let is_labelled = (whole.start - lead.len()..whole.start).any(|at| label_at(text, at).is_some());
        let is_in_a_box =
            lead.rsplit_once(r"\boxed{").is_some_and(|(_, body)| up_to_closing_brace(body).is_none());
        let is_inner = is_labelled || is_in_a_box || !self.closers.is_empty();
        let later_box = std::mem::replace(&mut self.later_box, self.at);
        if is_inner && (later_box < self.line_end.min(self.limit()) || lead.contains(r"\boxed")) {
            return None;
        }
        let start = floor + start_of_last_line(&text[floor..=whole.start]);
        let rest = &text[whole.end..boundary_from(text, whole.end + REACH).min(self.limit()).max(whole.end)];
        let end = whole.end + if self.closers.is_empty() { lines(rest).next()?.len() } else { rest.len() };
        let setting = if is_inner { Setting::AmongWords } else { Setting::Prose };
        let (line, mut around) = (&text[start..end], inside.clone());
        let formulas = formulas_of(line);
        for (place, formula) in formulas.iter().enumerate() {
            let span = formula.span();
            if start + span.start < inside.end && inside.start < start + span.end {
                let touched = touching(line, &formulas, place, setting, self.task);
                // Keep the line from its start: cut off there, a sign to the left of the formula would look
                // like a bullet.
                let span = touched.map_or(span, |touched| 0..touched.end);
                around = around.start.min(start + span.start)..around.end.max(start + span.end);
            }
        }
        let is_alone = around.start >= whole.start && around.end <= whole.end;
        let content =
            if is_alone { inside } else { around.start.min(whole.start)..around.end.max(whole.end) };
        Some(Mark { end: content.end.max(whole.end), content, kind: MarkKind::Enclosed })
    }
}

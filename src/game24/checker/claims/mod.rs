//! Sentences that claim that there is no solution.
//!
//! A claim has one of the [`FORMS`], from some word to the end of its sentence or to one of the [`TAILS`].

mod word_list;
mod wording;

use std::ops::Range;

use self::word_list::word_starts;
use self::wording::Part::{Maybe, One, Subject, Target, Words};
use self::wording::*;
use super::formulas::unwrap;
use super::task::Task;
use super::tokens::undecorated;
use crate::common::number::Number;
use crate::common::parallel::Stopped;
use crate::common::text::folded;

const LONGEST_SENTENCE: usize = 600;
/// How many bytes after a claim are searched for its withdrawal.
const REACH: usize = 4000;

/// The last sentence within `range` that claims no solution, unless the text around it makes it void.
pub fn last_claim(text: &str, range: Range<usize>, task: &Task) -> Result<Option<Range<usize>>, Stopped> {
    let mut end = range.end;
    while end > range.start {
        let last = text[..end].char_indices().next_back().map_or(0, |(at, _)| at);
        let sentence = sentence_start(text, last).max(range.start)..end;
        task.stop.tick(sentence.len())?;
        if is_claim(&text[sentence.clone()], task) && hedge_around(text, sentence.clone()).is_none() {
            // A withdrawal takes back the earlier claims too.
            return Ok(withdrawal_end(text, sentence.end).is_none().then_some(sentence));
        }
        end = sentence.start;
    }
    Ok(None)
}

/// Where the sentence starts that holds the byte `at`.
pub fn sentence_start(text: &str, at: usize) -> usize {
    let before = text[..at].char_indices().rev().take(LONGEST_SENTENCE);
    before.take_while(|&(at, _)| !ends_sentence(text, at)).last().map_or(at, |(at, _)| at)
}

fn sentence_end(text: &str, at: usize) -> usize {
    let mut after =
        text[at..].char_indices().map(|(offset, mark)| (at + offset, mark)).take(LONGEST_SENTENCE);
    let last = itertools::Itertools::find_or_last(&mut after, |&(at, _)| ends_sentence(text, at));
    last.map_or(at, |(at, mark)| at + mark.len_utf8())
}

#[inline]
fn ends_sentence(text: &str, at: usize) -> bool {
    match text.as_bytes()[at..] {
        [b'.', b'0'..=b'9', ..] => false,
        [b'\n' | b'\r' | b'.' | b'!' | b'?' | b';', ..] => true,
        [0x80..=0xff, ..] => text[at..].starts_with(['。', '！', '？', '；']),
        _ => false,
    }
}

/// The `claim` with the doubt, the "or" or the withdrawal beside it, if there is one.
pub fn what_voids(text: &str, claim: Range<usize>) -> Option<Range<usize>> {
    hedge_around(text, claim.clone()).or_else(|| Some(claim.start..withdrawal_end(text, claim.end)?))
}

fn hedge_around(text: &str, claim: Range<usize>) -> Option<Range<usize>> {
    let last = text[..claim.end].trim_end().char_indices().next_back().map_or(0, |(at, _)| at);
    let own = sentence_start(text, claim.start)..sentence_end(text, last).max(claim.end);
    let before =
        sentence_start(text, text[..own.start].trim_end().char_indices().next_back().map_or(0, |(at, _)| at));
    if OR.is_at_end_of(&plain(&text[before.min(own.start)..own.start])) {
        return Some(before..own.end);
    }
    is_hedged(&plain(&text[own.clone()])).then_some(own)
}

/// Where the first sentence ends that withdraws a claim, which ends at `claim_end`.
fn withdrawal_end(text: &str, claim_end: usize) -> Option<usize> {
    let mut start = claim_end;
    while start < text.len().min(claim_end + REACH) {
        let end = sentence_end(text, start);
        let sentence = plain(&text[start..end]);
        let offers_another = OR.after(&sentence).is_some_and(is_another_answer);
        if offers_another || ELSE.starts(&sentence) || says_solvable(&sentence) {
            return Some(end);
        }
        start = end;
    }
    None
}

/// Whether the words that lead up to the calculation `at` call it the nearest miss.
pub fn is_nearest_miss(text: &str, at: usize) -> bool {
    let lead = text[sentence_start(text, at)..at].to_ascii_lowercase();
    NEAREST.items().any(|words| lead.contains(words))
}

/// Whether a sentence, taken alone, claims no solution.
fn is_claim(sentence: &str, task: &Task) -> bool {
    let lower = sentence.to_ascii_lowercase();
    if !HINTS.iter().any(|hint| lower.contains(hint)) {
        return false;
    }
    let plain = plain(sentence);
    let text = unwrap(plain.trim_end_matches(['!', '.', ';', ' ']));
    let is_alone = |text: &str| ALONE.after_each(text).any(|rest| after_endings(rest).is_empty());
    let has_form = is_alone(text)
        || OPENINGS.after_each(text).any(is_alone)
        || word_starts(text).any(|at| {
            let (before, rest) = text.split_at(at);
            let mut forms = FORMS.iter().filter(|form| may_start(form, rest));
            forms.any(|form| matches(form, before, rest, task)) && !is_denied(before)
        });
    let operations = || OPERATIONS.iter().filter(|names| names.is_in(text)).count();
    has_form && matches!(operations(), 0 | 4) && !LIMITS.is_in(&without_emphases(text)) && !is_hedged(&plain)
}

#[inline]
fn may_start(form: &[Part], text: &str) -> bool {
    match form {
        [One(first), ..] | [Subject, One(first), ..] => first.may_start(text),
        _ => true,
    }
}

/// Whether `text` has this form, and after it only what may follow one.
fn matches(form: &[Part], before: &str, text: &str, task: &Task) -> bool {
    let Some((part, later)) = form.split_first() else {
        let rest = after_endings(text);
        return rest.is_empty() || TAILS.starts(rest) && !REVERSALS.is_in(rest);
    };
    let goes_on = |rest: &str| matches(later, before, rest, task);
    match part {
        One(list) => list.after_each(text).any(goes_on),
        Maybe(list) => list.after_each(text).any(goes_on) || goes_on(text),
        Words => {
            // English lists its numbers with commas, but a Chinese comma ends the clause.
            let ends_clause = |&at: &usize| text[..at].ends_with(',') && !text.is_char_boundary(at + 1);
            word_starts(text).take_while(|at| !ends_clause(at)).any(|at| goes_on(&text[at..]))
        }
        Target => {
            let text = EXACTLY.after(text).unwrap_or(text);
            let named = TARGET_IN_WORDS.after(text);
            let number = named.unwrap_or(text).trim_start_matches([' ', '-']);
            let rest = number.trim_start_matches(|digit: char| digit.is_ascii_digit());
            match &number[..number.len() - rest.len()] {
                "" => named.is_some() && goes_on(rest),
                digits => is_target(digits, task) && goes_on(rest),
            }
        }
        Subject => {
            let before = before.trim_end_matches([' ', '点', '點']);
            let number = &before[before.trim_end_matches(|digit: char| digit.is_ascii_digit()).len()..];
            goes_on(text)
                && (before.is_empty()
                    || before.ends_with([',', ':'])
                    || is_target(number, task)
                    || SUBJECTS.is_at_end_of(before))
        }
    }
}

fn is_target(digits: &str, task: &Task) -> bool {
    Number::from_digits(digits).is_some_and(|number| task.cards.is_empty() || task.is_target(&number))
}

fn is_denied(before: &str) -> bool {
    let clause = word_starts(before).filter_map(|at| CLAUSE_STARTS.after(&before[at..])).last();
    // A slash before it is an "or".
    before.trim_end().ends_with('/')
        || DENIALS.is_in(&without_emphases(clause.unwrap_or(before)))
        || before.ends_with("不可能")
}

fn is_hedged(sentence: &str) -> bool {
    let mut offered = word_starts(sentence).filter_map(|at| OR.after(&sentence[at..]));
    DOUBTS.is_in(&without_emphases(sentence)) || offered.any(is_another_answer) || says_solvable(sentence)
}

/// Whether what follows an "or" is an answer, and no item of a list such as "+, -, * or /".
fn is_another_answer(rest: &str) -> bool {
    let next = rest.trim_start_matches(['+', '-', '*', '/', ' ']);
    let is_sign =
        next.len() < rest.len() && !next.starts_with(|first: char| first.is_ascii_digit() || first == '(');
    !is_sign && !LISTED.starts(rest)
}

fn says_solvable(sentence: &str) -> bool {
    let sentence = format!("{}.", sentence.trim_end_matches(['.', '!']));
    let says_so = |at| WITHDRAWALS.starts(&sentence[at..]) && !is_denied(&sentence[..at]);
    word_starts(&sentence).any(says_so) && !CONDITIONS.is_in(&sentence)
}

/// In lower case, with plain signs and single spaces, and without Markdown or LaTeX.
fn plain(sentence: &str) -> String {
    let text = folded(&undecorated(sentence)).to_ascii_lowercase();
    itertools::join(text.split_whitespace(), " ")
}

fn without_emphases(text: &str) -> String {
    EMPHASES.iter().fold(text.into(), |text: String, emphasis| text.replace(emphasis, " "))
}

fn after_endings(mut text: &str) -> &str {
    while let Some(rest) = ENDINGS.after(text) {
        text = rest;
    }
    text.trim_start()
}

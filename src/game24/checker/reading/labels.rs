//! What introduces an answer: a label such as `Final answer:` or `答案是`, or a question's number.

use super::pieces::{Piece, next_piece};
use super::vocabulary::{FIRM_LABELS, LEAD_INS, LINKS, LOOSE_LABELS, after_word};

/// How surely a mark holds an answer.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Firmness {
    /// A tag or a box.
    Enclosed,
    /// A label such as `Answer:`.
    Firm,
    /// A label such as `Result:`, or a tag that is never closed.
    Loose,
}

/// `text` after the name of a label, such as `So the final answer`.
pub fn after_label_name(mut text: &str) -> Option<&str> {
    loop {
        if let Some(rest) = FIRM_LABELS.iter().chain(LOOSE_LABELS).find_map(|label| after_word(text, label)) {
            return Some(rest);
        }
        text = LEAD_INS.iter().find_map(|word| after_word(text, word))?.trim_start_matches([' ', ',']);
    }
}

/// `text` after what joins a label to its answer.
pub fn after_link(text: &str) -> Option<&str> {
    let text = text.trim_ascii_start();
    let after_verb = LINKS.iter().find_map(|verb| after_word(text, verb));
    after_verb.unwrap_or(text).trim_ascii_start().strip_prefix([':', '=']).or(after_verb)
}

fn is_decoration(mark: char) -> bool {
    "*_}#\"'【】".contains(mark) || super::answer_marks::is_blank(mark)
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

fn label_that_ends(text: &str) -> Option<Firmness> {
    let ends_in = |labels: &[&str]| {
        labels.iter().any(|label| {
            before_word(text, label).is_some_and(|before| before_word(before.trim_end(), "no").is_none())
        })
    };
    if ends_in(FIRM_LABELS) { Some(Firmness::Firm) } else { ends_in(LOOSE_LABELS).then_some(Firmness::Loose) }
}

/// Where each label of a line ends, from the last to the first. A heading such as `### Final answer` needs
/// no colon, and nor does "the answer is" if `with_verbs`.
pub fn label_ends(line: &str, with_verbs: bool) -> impl Iterator<Item = (usize, Firmness)> {
    let without_link = |text| {
        LINKS.iter().find_map(|verb| before_word(text, verb)).map(|text| text.trim_end_matches(is_decoration))
    };
    let name = line.trim_matches(is_decoration);
    let heading =
        (name.len() < 30 && after_label_name(name) == Some("")).then(|| label_that_ends(name)).flatten();
    let inline = line.char_indices().rev().filter_map(move |(at, mark)| {
        let (before, end) = (&line[..at], at + mark.len_utf8());
        let firmness = match mark {
            ':' | '：' => {
                let before = before.trim_end_matches(is_decoration);
                label_that_ends(without_link(before).unwrap_or(before))
            }
            '】' => label_that_ends(before),
            's' if with_verbs && before.ends_with(" i") && line[end..].starts_with(' ') => {
                // "This answer is helpful" marks nothing.
                let is_remark = next_piece(&line[end..]) == Piece::Prose;
                label_that_ends(without_link(&line[..end])?)
                    .map(|firmness| if is_remark { Firmness::Loose } else { firmness })
            }
            '是' | '为' | '為' if with_verbs && !line[end..].starts_with([':', '：']) => {
                label_that_ends(before)
            }
            // As the answers of GSM8K are marked.
            ' ' if with_verbs && before == "####" => Some(Firmness::Loose),
            _ => None,
        };
        Some((end, firmness?))
    });
    heading.map(|firmness| (line.len(), firmness)).into_iter().chain(inline)
}

/// Folded `text` after the number of its question: `①`, `1.`, `1)`, `1、` or `第1题：`.
pub fn after_question_number(text: &str) -> Option<&str> {
    let number = text.strip_prefix('第').unwrap_or(text);
    let rest = number.trim_start_matches(|digit: char| digit.is_ascii_digit());
    let after_number = || match rest.strip_prefix(['题', '題']) {
        Some(rest) => Some(rest.strip_prefix([':', '.', ';']).unwrap_or(rest)),
        // A point before a digit is that of a decimal.
        None => rest
            .strip_prefix([')', ';'])
            .or(rest.strip_prefix('.').filter(|rest| rest.starts_with([' ', '(']))),
    };
    (text.strip_prefix(|first| ('①'..='⑳').contains(&first)))
        .or_else(|| after_number().filter(|_| (1..=2).contains(&(number.len() - rest.len()))))
        .filter(|rest| !rest.trim_ascii_start().starts_with(['+', '-', '*', '/', '=']))
}

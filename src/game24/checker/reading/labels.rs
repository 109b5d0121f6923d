//! The words that introduce an answer, such as `Final answer:` and `答案是`.

use crate::common::text::strip_prefix_any_case;

const LEAD_INS: &[&str] = &[
    "so",
    "thus",
    "therefore",
    "hence",
    "the",
    "my",
    "a",
    "one",
    "final",
    "correct",
    "possible",
    "所以",
    "因此",
    "我的",
    "最终",
    "最終",
    "最后",
    "正确",
];
const LABELS: &[&str] = &[
    "answer",
    "ans",
    "solution",
    "result",
    "expression",
    "equation",
    "output",
    "24点结果",
    "答案",
    "解答",
    "解法",
    "结果",
    "結果",
    "算式",
    "原式",
    "列式",
    "综合算式",
    "表达式",
    "答",
    "解",
];

/// `text` after the name of a label, such as `So the final answer`.
pub fn after_label_name(mut text: &str) -> Option<&str> {
    loop {
        if let Some(rest) = LABELS.iter().find_map(|label| after_word(text, label)) {
            return Some(rest);
        }
        text = LEAD_INS.iter().find_map(|word| after_word(text, word))?.trim_start_matches([' ', ',']);
    }
}

/// `text` after what joins a label to its answer.
pub fn after_link(text: &str) -> Option<&str> {
    let text = text.trim_ascii_start();
    let after_verb = ["is", "是", "为", "為"].iter().find_map(|verb| after_word(text, verb));
    after_verb.unwrap_or(text).trim_ascii_start().strip_prefix([':', '=']).or(after_verb)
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

fn after_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    strip_prefix_any_case(text, word)
        .filter(|rest| !word.is_ascii() || !rest.starts_with(|next: char| next.is_ascii_alphabetic()))
}

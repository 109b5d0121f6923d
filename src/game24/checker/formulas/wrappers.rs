//! Labels, Markdown and LaTeX around an answer. Nothing here can change a value.

use crate::game24::checker::tokens::STYLE_COMMANDS;
use crate::game24::checker::tokens::vocabulary::{ANSWER_LABELS, LEAD_INS, LINKS, OTHER_LABELS, after_word};

/// What opens a wrapper and what closes it. Where one starts another, the longer stands first.
const PAIRS: &[(&str, &str)] = &[
    ("```", "```"),
    ("~~~", "~~~"),
    ("`", "`"),
    ("***", "***"),
    ("**", "**"),
    ("*", "*"),
    ("__", "__"),
    ("_", "_"),
    ("$$", "$$"),
    ("$", "$"),
    (r"\(", r"\)"),
    (r"\[", r"\]"),
    ("\"", "\""),
    ("'", "'"),
    ("<answer>", "</answer>"),
    ("<code>", "</code>"),
    (r"\begin{equation}", r"\end{equation}"),
    (r"\begin{equation*}", r"\end{equation*}"),
];

/// What may end a sentence, or a side of an aligned equation.
const CLOSING_MARKS: [char; 8] = ['.', ',', ';', '?', '&', '✅', '✓', '✔'];

/// `text` without whatever is wrapped around all of it.
pub fn unwrap(text: &str) -> &str {
    let mut text = text.trim_ascii();
    // Most answers are bare, and leave here.
    while !matches!(text.as_bytes(), [b'0'..=b'9' | b'(', .., b'0'..=b'9' | b')'] if !text.starts_with("24点"))
    {
        let inner = text
            .strip_suffix(CLOSING_MARKS)
            .filter(|inner| !inner.ends_with(['.', '\\']) && !inner.ends_with(r"\right"));
        let inner = inner.or_else(|| without_quoting(text)).or_else(|| without_label(text));
        match inner.or_else(|| without_pair(text)).or_else(|| without_style(text)) {
            Some(inner) => text = inner.trim_ascii(),
            None => break,
        }
    }
    text
}

/// Markdown's marks for a quotation and a heading.
fn without_quoting(text: &str) -> Option<&str> {
    text.strip_prefix("> ").or_else(|| text.strip_prefix('#')?.trim_start_matches('#').strip_prefix(' '))
}

fn without_pair(text: &str) -> Option<&str> {
    let (open, inner) = PAIRS.iter().find_map(|(open, close)| {
        let inner = text.strip_prefix(open)?.strip_suffix(close)?;
        // In `$a$ = $b$` each side has a pair of its own.
        let closes_early =
            inner.split_once('=').is_some_and(|(first, _)| first.trim_ascii_end().ends_with(close));
        (!closes_early).then_some((*open, inner))
    })?;
    Some(match inner.split_once('\n') {
        Some((language, code))
            if matches!(open, "```" | "~~~") && is_language(language) && !code.trim_ascii().is_empty() =>
        {
            code
        }
        _ => inner,
    })
}

/// Whether the word after a code fence names a language, and so cannot be cards such as `KxQ`.
fn is_language(word: &str) -> bool {
    let word = word.trim_ascii();
    word.trim_end_matches('3').bytes().all(|byte| byte.is_ascii_alphabetic())
        && !word.bytes().all(|byte| b"atjqkx3".contains(&byte.to_ascii_lowercase()))
}

fn without_style(text: &str) -> Option<&str> {
    let (argument, rest) = styled(text)?;
    rest.is_empty().then_some(argument)
}

/// The argument of a style command at the start of `text`, and what follows it.
fn styled(text: &str) -> Option<(&str, &str)> {
    let (command, body) = text.strip_prefix('\\')?.split_once('{')?;
    let argument =
        STYLE_COMMANDS.contains(&command.trim_ascii_end()).then(|| up_to_closing_brace(body))??;
    Some((argument, &body[argument.len() + 1..]))
}

/// `body` up to the brace that closes the one before it.
pub fn up_to_closing_brace(body: &str) -> Option<&str> {
    let mut depth = 1_isize;
    let closes = |byte| {
        depth += isize::from(byte == b'{') - isize::from(byte == b'}');
        depth == 0
    };
    body.bytes().position(closes).map(|end| &body[..end])
}

/// `text` after a label such as `Answer:`, `**Final answer**:` or `答案是`.
fn without_label(text: &str) -> Option<&str> {
    if let Some((label, rest)) = styled(text) {
        return match after_label_name(label.trim_ascii())?.trim_ascii() {
            "" => after_link(rest),
            link => after_link(link)?.is_empty().then_some(rest),
        };
    }
    let (emphasis, rest) = text.split_at(text.bytes().take_while(|byte| b"*_".contains(byte)).count());
    let rest = after_label_name(rest)?;
    match rest.strip_prefix(emphasis) {
        Some(rest) => after_link(rest),
        None => after_link(rest)?.strip_prefix(emphasis),
    }
}

/// `text` after the name of a label, such as `So the final answer`.
pub fn after_label_name(mut text: &str) -> Option<&str> {
    loop {
        if let Some(rest) = ANSWER_LABELS.iter().chain(OTHER_LABELS).find_map(|label| after_word(text, label))
        {
            return Some(rest);
        }
        text = LEAD_INS.iter().find_map(|word| after_word(text, word))?.trim_start_matches([' ', ',']);
    }
}

/// `text` after what joins a label to its answer.
fn after_link(text: &str) -> Option<&str> {
    let text = text.trim_ascii_start();
    let after_verb = LINKS.iter().find_map(|verb| after_word(text, verb));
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wrappers_come_off_in_any_nesting() {
        for text in [
            "**Answer:** **4*6**",
            "**Answer: 4*6**.",
            "```python\n4*6\n```",
            r"So, the final answer is $\boxed{4*6}$.",
            r"\text{Answer: } 4*6",
            "> 答案是:`4*6`",
        ] {
            assert_eq!(unwrap(text), "4*6", "{text}");
        }
    }

    #[test]
    fn nothing_that_counts_comes_off() {
        for text in ["- 4*6", r"\boxed{4}*\boxed{6}", "4*6*", "5+5: 4*6", "A: 4*6", "4*6..."] {
            assert_eq!(unwrap(text), text);
        }
        assert_eq!(unwrap("```K\n+4*6```"), "K\n+4*6");
    }
}

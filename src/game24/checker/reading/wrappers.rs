//! Labels, Markdown and LaTeX around an answer. Nothing here can change a value.

use super::labels::{after_label_name, after_link};

/// What opens a wrapper and what closes it. Where one starts another, the longer stands first.
pub const PAIRS: &[(&str, &str)] = &[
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

/// LaTeX commands that only style their argument.
pub const STYLE_COMMANDS: &[&str] = &["boxed", "fbox", "text", "textbf", "mathbf", "mathrm", "boldsymbol"];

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

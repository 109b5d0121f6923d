//! The phrases that claim that there is no solution.

const PHRASES: &[&str] = &[
    "none",
    "impossible",
    "not possible",
    "unsolvable",
    "not solvable",
    "not found",
    "not fond",
    "cannot be solved",
    "can't be solved",
    "cannot be done",
    "can't be done",
    "无解",
    "無解",
    "没有解",
    "沒有解",
    "没解",
    "没有答案",
    "无答案",
    "不可能",
    "算不出",
    "算不出来",
    "做不出来",
    "无法计算",
];
const OPENINGS: &[&str] =
    &["there is ", "there are ", "there's ", "it is ", "it's ", "this is ", "此题", "本题", "这题", "这道题"];
const KINDS: &[&str] = &["valid ", "possible "];
const NOUNS: &[&str] = &["solutions", "solution", "answer"];
const ENDINGS: &[&str] = &["", " exists", " exist", " found", " possible", " is possible"];

/// Whether all of the folded and unwrapped `text` is such a claim.
pub fn claims_no_solution(text: &str) -> bool {
    fn after<'a>(text: &'a str, prefixes: &[&str]) -> Option<&'a str> {
        prefixes.iter().find_map(|prefix| text.strip_prefix(prefix))
    }
    let words: Vec<_> = text
        .trim_end_matches(['!', '.', '吧'])
        .split([' ', '\t', '\r', '\n', '_'])
        .filter(|word| !word.is_empty())
        .collect();
    let text = words.join(" ").to_ascii_lowercase();
    let claim = after(&text, OPENINGS).unwrap_or(&text);
    let ending = claim.strip_prefix("no ").and_then(|rest| after(after(rest, KINDS).unwrap_or(rest), NOUNS));
    PHRASES.contains(&claim) || ending.is_some_and(|ending| ENDINGS.contains(&ending))
}

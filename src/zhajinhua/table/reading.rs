//! Actions as players type them.

use super::action::{Action, Kind};
use super::name::Name;
use super::refusal::Refusal;
use crate::common::text::{fold, folded, is_invisible, strip_prefix_any_case};

const WORDS: &[(Kind, &[&str])] = &[
    (Kind::Look, &["look", "see", "peek", "看牌", "看"]),
    (Kind::Call, &["call", "chaal", "跟注", "跟牌", "跟", "闷跟", "闷牌", "闷", "悶跟", "悶牌", "悶"]),
    (Kind::Raise, &["raise to", "raise", "加注到", "加注至", "加注", "加到", "加"]),
    (
        Kind::Compare,
        &[
            "compare with",
            "compare against",
            "compare",
            "sideshow",
            "side show",
            "show",
            "比牌",
            "比",
            "开牌",
            "開牌",
            "开",
            "開",
        ],
    ),
    (
        Kind::AllIn,
        &[
            "all_in",
            "all in",
            "all-in",
            "allin",
            "孤注一掷",
            "孤注一擲",
            "全押",
            "全压",
            "全壓",
            "全下",
            "梭哈",
        ],
    ),
    (Kind::Accept, &["accept", "同意", "接受"]),
    (Kind::Refuse, &["refuse", "decline", "deny", "拒绝", "拒絕", "不同意"]),
    (Kind::Fold, &["fold", "pack", "弃牌", "棄牌", "弃", "棄", "不跟"]),
];
const MOST_BYTES: usize = 2000;

fn trim(text: &str) -> &str {
    text.trim_matches(|mark: char| mark.is_whitespace() || is_invisible(mark))
}

fn without_closing_marks(text: &str) -> &str {
    trim(trim(text).trim_end_matches(|mark| ".!~".contains(fold(mark))))
}

/// The action that `typed` asks for. Its cost is the price that a call names, and otherwise 0.
pub fn read_action(typed: &str, names: &[Name]) -> Result<Action, Refusal> {
    let action = |kind| Action { kind, stake: None, against: None, cost: 0 };
    let compare = |name: &str| Ok(Action { against: Some(read_name(name, names)?), ..action(Kind::Compare) });
    if typed.len() > MOST_BYTES {
        return Err(Refusal::Unreadable);
    }
    // What an action prints as comes first, whatever the name holds.
    if let Some(name) =
        typed.strip_prefix("compare ").filter(|name| names.iter().any(|known| known.to_string() == *name))
    {
        return compare(name);
    }
    let text = trim(typed).trim_start_matches('/');
    let text = text.strip_prefix("我要").or(text.strip_prefix('我')).unwrap_or(text);
    let between = text.strip_prefix(['和', '与', '與', '跟', '同', '@', '＠']).map(without_closing_marks);
    if let Some(name) = between.and_then(|rest| rest.strip_suffix("比牌").or(rest.strip_suffix('比'))) {
        return compare(name);
    }
    let (kind, rest) = first_word(text).ok_or(Refusal::Unreadable)?;
    let number = || {
        folded(without_closing_marks(rest))
            .trim_start_matches([':', ' '])
            .parse()
            .map_err(|_| Refusal::Unreadable)
    };
    match kind {
        _ if without_closing_marks(rest.trim_start_matches(['了', '吧', '啦'])).is_empty() => {
            Ok(action(kind))
        }
        Kind::Compare => compare(rest),
        Kind::Raise => Ok(Action { stake: Some(number()?), ..action(kind) }),
        Kind::Call => Ok(Action {
            cost: Some(number()?).filter(|&price| price > 0).ok_or(Refusal::Unreadable)?,
            ..action(kind)
        }),
        _ => Err(Refusal::Unreadable),
    }
}

/// The kind of action that `text` starts with, and the text after its word.
fn first_word(text: &str) -> Option<(Kind, &str)> {
    // Folding turns a character into one character, so the word is as many characters long in both.
    let plain: String = text.chars().take(20).map(fold).collect();
    WORDS.iter().find_map(|&(kind, words)| {
        let ends_there = |word: &str, rest: &str| {
            !word.is_ascii() || !rest.starts_with(|next: char| next.is_ascii_alphabetic())
        };
        let word = words
            .iter()
            .find(|word| strip_prefix_any_case(&plain, word).is_some_and(|rest| ends_there(word, rest)))?;
        Some((kind, text.char_indices().nth(word.chars().count()).map_or("", |(at, _)| &text[at..])))
    })
}

/// The player who is called just so; or else the only one who is, but for an @, letter case and width.
fn read_name(typed: &str, names: &[Name]) -> Result<Name, Refusal> {
    let loosely =
        |name: &str| folded(without_closing_marks(name)).trim_start_matches(['@', ':', ' ']).to_lowercase();
    let matching = |is_match: &dyn Fn(&str) -> bool| {
        names.iter().filter(|name| is_match(&name.to_string())).collect::<Vec<_>>()
    };
    let exact = [typed, trim(typed), trim(typed).trim_start_matches('@')]
        .map(|typed| matching(&|name| name == typed));
    // Sentences call a numbered player 玩家3 or Player 3.
    let is_called = |title| loosely(typed).strip_prefix(title).map(|number| number.trim().to_owned());
    let number = is_called("玩家").or_else(|| is_called("player"));
    let loose = [Some(loosely(typed)), number].map(|typed| matching(&|name| Some(loosely(name)) == typed));
    let tries = exact.into_iter().chain(loose);
    match tries.into_iter().find(|found| !found.is_empty()).as_deref() {
        Some([only]) => Ok((*only).clone()),
        Some(_) => Err(Refusal::AgainstWhom),
        None => Err(Refusal::NoOpponent),
    }
}

//! Actions as players type them: a word of the table, perhaps a number or a name, and nothing else but
//! particles. Any other text is chat.

use super::action::Kind;
use super::name::Name;
use super::refusal::Refusal;
use crate::common::text::{chinese_number, escaped, fold, folded, is_invisible};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Meaning {
    Do(Kind),
    /// A word that is common in chat too, and so is an action only from the player in turn.
    Casual(Kind),
    /// A call; or with a number, the call or the raise that costs so much.
    Bet,
    /// A look; but in brag, a player who has looked asks so for the showdown.
    See,
    /// A raise to twice the stake.
    Double,
    /// "Yes" or "no", which is an action only from a player who was asked for a sideshow.
    Answer(Kind),
    /// A comparison during a hand, and showing one's cards after it.
    ShowOrCompare,
}

pub struct TypedAction {
    pub meaning: Meaning,
    /// The stake of a raise, or the chips that a call or a bet pays.
    pub number: Option<u64>,
    pub against: Option<Name>,
}

impl TypedAction {
    fn bare(meaning: Meaning) -> Self {
        Self { meaning, number: None, against: None }
    }
}

/// `|` separates the words. The longest word that fits is taken.
const WORDS: &[(Meaning, &str)] = &[
    (Meaning::See, "see"),
    (Meaning::Do(Kind::Look), "look|peek|看牌|看|看看牌|看个牌|看下牌|看一下牌|看一眼牌"),
    (Meaning::Casual(Kind::Look), "l|看看|看一看|看一下|看下|看一眼"),
    (Meaning::Do(Kind::Call), "call|c|跟注|跟牌|跟|跟上|跟一手|跟一把|跟一下|闷跟|明跟|暗跟"),
    (Meaning::Bet, "bet|blind|chaal|下注|明注|暗注|闷|闷牌|闷一手|闷一把|闷一下"),
    (Meaning::Do(Kind::Raise), "raise|raise to|r|加注|加注到|加注至|加到|加|加一手|闷加|闷加到|闷加注"),
    (Meaning::Double, "double|加倍"),
    (
        Meaning::Do(Kind::Compare),
        "compare|compare with|compare against|sideshow|side show|比牌|比|比比|比下|比一下|比一比|开牌|开",
    ),
    (Meaning::ShowOrCompare, "show"),
    (Meaning::Do(Kind::Show), "亮牌"),
    (Meaning::Do(Kind::AllIn), "all_in|all in|all-in|allin|孤注一掷|全押|全压|全下|梭哈"),
    (Meaning::Do(Kind::Accept), "accept|同意比牌|接受比牌"),
    (Meaning::Do(Kind::Refuse), "refuse|decline|deny|拒绝比牌"),
    (Meaning::Answer(Kind::Accept), "yes|y|ok|okay|同意|接受|好|好的|可以|行"),
    (Meaning::Answer(Kind::Refuse), "no|n|拒绝|不同意|不接受|不|不行|不比"),
    (Meaning::Do(Kind::Fold), "fold|pack|弃牌|弃|不跟|不跟注|扔牌|丢牌"),
    (Meaning::Casual(Kind::Fold), "f|放弃|不要了|不要啦|扔了|扔掉|丢了"),
];
/// These may stand before the word, each once and in this order.
const LEADS: [&str; 6] = ["那", "我", "也|还是|还", "要", "先", "继续|接着|再"];
const PARTICLES: &str = "了吧啦啊呀呗咯喽啰哦喔嘛";
/// What stands before the name in 和李四比牌.
const WITH: &str = "和与跟同找@";
const MOST_BYTES: usize = 2000;

/// A character in narrow, lower-case and simplified form, as the words above are written.
fn plain(mark: char) -> char {
    let mut forms =
        "註悶棄開壓擲絕與繼續還著嘍囉唄丟號個".chars().zip("注闷弃开压掷绝与继续还着喽啰呗丢号个".chars());
    forms
        .find(|&(traditional, _)| traditional == mark)
        .map_or(fold(mark), |(_, simplified)| simplified)
        .to_ascii_lowercase()
}

/// `text` after `word`, if it starts so. An English word must end there.
fn after<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let mut marks = text.chars();
    let rest = word.chars().all(|mark| marks.next().map(plain) == Some(mark)).then_some(marks.as_str())?;
    let is_letter = |mark: char| plain(mark).is_ascii_alphabetic();
    (!(word.ends_with(is_letter) && rest.starts_with(is_letter))).then_some(rest)
}

fn trim(text: &str) -> &str {
    text.trim_matches(|mark: char| mark.is_whitespace() || is_invisible(mark))
}

fn without_closing_marks(text: &str) -> &str {
    trim(trim(text).trim_end_matches(|mark| ".!~…".contains(fold(mark))))
}

fn without_particles(text: &str) -> &str {
    without_closing_marks(text).trim_end_matches(|mark| PARTICLES.contains(plain(mark)))
}

/// Whether a particle makes the text a plea to another player, as in 弃牌吧. 弃牌了 reports what one does.
pub fn may_urge(typed: &str) -> bool {
    without_closing_marks(typed)[without_particles(typed).len()..].chars().any(|mark| mark != '了')
}

/// The meaning of the longest word that `text` starts with, and the text after that word.
fn first_word(text: &str) -> Option<(Meaning, &str)> {
    let words = WORDS.iter().flat_map(|&(meaning, words)| words.split('|').map(move |word| (meaning, word)));
    words.filter_map(|(meaning, word)| Some((meaning, after(text, word)?))).min_by_key(|(_, rest)| rest.len())
}

pub fn read_action(typed: &str, names: &[Name]) -> Result<TypedAction, Refusal> {
    let compare =
        |name| TypedAction { meaning: Meaning::Do(Kind::Compare), number: None, against: Some(name) };
    if typed.len() > MOST_BYTES {
        return Err(Refusal::Unreadable);
    }
    // What an action prints as comes first, whatever the name holds.
    if let Some(name) =
        typed.strip_prefix("compare ").and_then(|name| names.iter().find(|known| known.to_string() == name))
    {
        return Ok(compare(name.clone()));
    }
    let text = LEADS.iter().fold(trim(typed).trim_start_matches('/'), |text, leads| {
        leads.split('|').find_map(|lead| after(text, lead)).map_or(text, trim)
    });
    // Only these words are so rare in chat that what stands beside them must be meant as a name.
    let is_formal = |word: &str| {
        ["比牌", "开牌", "compare", "sideshow"].iter().any(|formal| after(word, formal).is_some())
    };
    if let Some(rest) = text.strip_prefix(|first| WITH.contains(plain(first))) {
        // With a particle, "@李四 开吧" urges that player on.
        let strip = if text.starts_with(['@', '＠']) { without_closing_marks } else { without_particles };
        let ends_in_comparing = |&(at, _): &(usize, char)| {
            first_word(&rest[at..])
                .is_some_and(|(meaning, end)| meaning == Meaning::Do(Kind::Compare) && strip(end).is_empty())
        };
        if let Some((at, _)) = rest.char_indices().skip(1).find(ends_in_comparing) {
            return read_name(&rest[..at], names, is_formal(&rest[at..])).map(compare);
        }
    }
    let (meaning, rest) = first_word(text).ok_or(Refusal::Unreadable)?;
    let is_bare = without_particles(rest).is_empty()
        && !names.iter().any(|name| rest.strip_prefix(' ') == Some(&name.to_string()));
    match meaning {
        _ if is_bare => Ok(TypedAction::bare(meaning)),
        Meaning::Do(Kind::Compare) | Meaning::ShowOrCompare => {
            read_name(rest, names, is_formal(text) || trim(rest).starts_with(['@', '＠'])).map(compare)
        }
        Meaning::See => match read_name(rest, names, false) {
            Ok(name) => Ok(TypedAction { against: Some(name), ..TypedAction::bare(meaning) }),
            Err(_) => Err(Refusal::Unreadable),
        },
        Meaning::Do(Kind::Raise | Kind::Call) | Meaning::Bet => Ok(TypedAction {
            meaning,
            number: Some(read_number(rest).ok_or(Refusal::Unreadable)?),
            against: None,
        }),
        _ => Err(Refusal::Unreadable),
    }
}

fn read_number(typed: &str) -> Option<u64> {
    let typed = folded(without_particles(typed));
    let typed = typed.trim_start_matches([':', ' ']).trim_end_matches(|mark| plain(mark) == '个');
    let (typed, unit) = typed.strip_suffix(['万', '萬']).map_or((typed, 1), |typed| (typed, 10_000));
    typed.parse().ok().or_else(|| chinese_number(typed))?.checked_mul(unit)
}

/// The player who is called just so; or else the only one who is, but for an @, letter case and width; or else,
/// where no name is a number, the player in the seat with that number, from 1. Text that names nobody is
/// chat, unless it is one word that `is_meant_as_name`.
fn read_name(typed: &str, names: &[Name], is_meant_as_name: bool) -> Result<Name, Refusal> {
    let loosely =
        |name: &str| folded(without_closing_marks(name)).trim_start_matches(['@', ':', ' ']).to_lowercase();
    let matching = |is_match: &dyn Fn(&str) -> bool| {
        names.iter().filter(|name| is_match(&name.to_string())).collect::<Vec<_>>()
    };
    let exact = [typed, trim(typed), trim(typed).trim_start_matches('@')]
        .map(|typed| matching(&|name| name == typed || escaped(name) == typed));
    // Sentences call a numbered player 玩家3 or Player 3.
    let is_called = |title| loosely(typed).strip_prefix(title).map(|number| number.trim().to_owned());
    let number = is_called("玩家").or_else(|| is_called("player"));
    let loose = [Some(loosely(typed)), Some(loosely(without_particles(typed))), number.clone()]
        .map(|typed| matching(&|name| Some(loosely(name)) == typed));
    let seat = read_number(
        number.as_deref().unwrap_or(without_particles(typed)).trim_end_matches(|mark| plain(mark) == '号'),
    );
    let in_seat = seat
        .filter(|_| matching(&|name| folded(name).trim().parse::<i64>().is_ok()).is_empty())
        .and_then(|seat| names.get(usize::try_from(seat).ok()?.checked_sub(1)?));
    match exact
        .into_iter()
        .chain(loose)
        .chain([Vec::from_iter(in_seat)])
        .find(|found| !found.is_empty())
        .as_deref()
    {
        Some([only]) => Ok((*only).clone()),
        Some(_) => Err(Refusal::AgainstWhom),
        None if is_meant_as_name && !trim(typed).contains(' ') || seat.is_some() => Err(Refusal::NoOpponent),
        None => Err(Refusal::Unreadable),
    }
}

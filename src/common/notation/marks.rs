//! Splits one word into marks: the ranks, suits and jokers that it names.

use smallvec::SmallVec;

use crate::common::error::{Error, invalid};
use crate::common::text::{folded, quote, strip_prefix_any_case};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Suit {
    Clubs,
    Diamonds,
    Hearts,
    Spades,
}

impl Suit {
    pub const ALL: [Self; 4] = [Self::Clubs, Self::Diamonds, Self::Hearts, Self::Spades];

    pub const fn symbol(self) -> char {
        match self {
            Self::Clubs => '♣',
            Self::Diamonds => '♦',
            Self::Hearts => '♥',
            Self::Spades => '♠',
        }
    }

    #[inline]
    pub(super) const fn from_letter(letter: u8) -> Option<Self> {
        match letter.to_ascii_lowercase() {
            b'c' => Some(Self::Clubs),
            b'd' => Some(Self::Diamonds),
            b'h' => Some(Self::Hearts),
            b's' => Some(Self::Spades),
            _ => None,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Joker {
    Small,
    Big,
    /// A plain "joker", typed without "big" or "small".
    Either,
}

/// The rank, 10..=14, that one of the letters T, J, Q, K and A stands for.
#[inline]
pub const fn face_rank(letter: u8) -> Option<u8> {
    match letter.to_ascii_uppercase() {
        b'T' => Some(10),
        b'J' => Some(11),
        b'Q' => Some(12),
        b'K' => Some(13),
        b'A' => Some(14),
        _ => None,
    }
}

/// How a rank of 2..=14 is printed.
pub fn rank_name(rank: u8) -> &'static str {
    ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"][usize::from(rank) - 2]
}

/// The rank, 2..=14, in text such as `7`, `K` or `ace`.
pub fn read_rank(typed: &str) -> Option<u8> {
    match marks(folded(typed).trim())?[..] {
        [Mark::Rank(rank)] => Some(rank),
        [Mark::Digits(digits)] => digits.parse().ok().filter(|rank| (2..=14).contains(rank)),
        _ => None,
    }
}

/// One meaningful piece of a word: `♥10` is a suit and then digits.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Mark<'a> {
    Digits(&'a str),
    /// A rank given by a letter, a name or a picture; the ace is 14.
    Rank(u8),
    Suit(Suit),
    Joker(Joker),
    /// Unicode has a card between the jack and the queen.
    Knight,
}

/// Every name of a mark. A name comes before any prefix of it: "clubs" before "club".
const NAMES: &[(&[&str], Mark)] = &[
    (&["♣", "clubs", "club", "梅花", "草花", "梅", "草"], Mark::Suit(Suit::Clubs)),
    (
        &["♦", "diamonds", "diamond", "方块", "方塊", "方片", "方砖", "方磚", "阶砖", "階磚", "方"],
        Mark::Suit(Suit::Diamonds),
    ),
    (&["♥", "hearts", "heart", "红桃", "紅桃", "红心", "紅心", "红", "紅"], Mark::Suit(Suit::Hearts)),
    (&["♠", "spades", "spade", "黑桃", "葵扇", "黑"], Mark::Suit(Suit::Spades)),
    (
        &["小王", "小鬼", "🃟", "black_joker", "small_joker", "joker_black", "joker_small"],
        Mark::Joker(Joker::Small),
    ),
    (&["大王", "大鬼", "🂿", "red_joker", "big_joker", "joker_red", "joker_big"], Mark::Joker(Joker::Big)),
    (&["joker", "🃏"], Mark::Joker(Joker::Either)),
    (&["two", "deuce", "二"], Mark::Rank(2)),
    (&["three", "三"], Mark::Rank(3)),
    (&["four", "四"], Mark::Rank(4)),
    (&["five", "五"], Mark::Rank(5)),
    (&["six", "六"], Mark::Rank(6)),
    (&["seven", "七"], Mark::Rank(7)),
    (&["eight", "八"], Mark::Rank(8)),
    (&["nine", "九"], Mark::Rank(9)),
    (&["ten", "十"], Mark::Rank(10)),
    (&["jack"], Mark::Rank(11)),
    (&["queen"], Mark::Rank(12)),
    (&["king"], Mark::Rank(13)),
    (&["ace", "one", "一"], Mark::Rank(14)),
];

/// The marks of a [`folded`] word, or `None` if any part of the word is not understood.
pub(super) fn marks(word: &str) -> Option<SmallVec<[Mark<'_>; 8]>> {
    let mut found = SmallVec::new();
    let mut rest = word;
    while let Some(first) = rest.chars().next() {
        let after_first = &rest[first.len_utf8()..];
        if first.is_ascii_digit() {
            let (digits, tail) = rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
            found.push(Mark::Digits(digits));
            rest = tail;
        } else if let Some((mark, tail)) = named_mark(rest) {
            // Do not read the plural "kings" as the king of spades.
            if first.is_ascii() && tail.starts_with(['s', 'S']) && named_mark(tail).is_none() {
                return None;
            }
            found.push(mark);
            rest = tail;
        } else if let Some(tail) =
            ["of", "_of_", "-of-", "和"].iter().find_map(|link| strip_prefix_any_case(rest, link))
        {
            rest = tail;
        } else if "_-:.".contains(first) && joins_suit_to_rank(&found, after_first) {
            rest = after_first;
        } else if let Ok(letter) = u8::try_from(first) {
            found.push(face_rank(letter).map(Mark::Rank).or(Suit::from_letter(letter).map(Mark::Suit))?);
            rest = after_first;
        } else {
            found.extend(pictured_card(first)?);
            rest = after_first;
        }
    }
    Some(found)
}

/// Whether the punctuation between `before` and `after` is inside one card, as in `spade_9` and `A-H`.
fn joins_suit_to_rank(before: &[Mark], after: &str) -> bool {
    let is_suit = |text: &str| {
        let letter = || text.bytes().next().and_then(Suit::from_letter).is_some();
        named_mark(text).map_or_else(letter, |(mark, _)| matches!(mark, Mark::Suit(_)))
    };
    before.len() % 2 == 1
        && !after.is_empty()
        && matches!(before.last(), Some(Mark::Suit(_))) != is_suit(after)
}

/// The error for a card, if `word` holds a Cyrillic or Greek letter that looks like a rank or a suit.
pub(super) fn look_alike_in(word: &str) -> Option<Error> {
    const ALPHABETS: [(&str, &str, &str); 2] =
        [("Cyrillic", "АаКкТтСсНнһЈјЅѕԁԚԛ", "AaKkTtCcHhhJjSsdQq"), ("Greek", "ΑαΚκΤτΗϹϲͿϳ", "AaKkTtHCcJj")];
    ALPHABETS.iter().find_map(|(alphabet, letters, latin)| {
        let (letter, latin) =
            letters.chars().zip(latin.chars()).find(|&(letter, _)| word.contains(letter))?;
        let (word, code) = (quote(word), u32::from(letter));
        Some(invalid!(
            "{word} is no card: '{letter}' is the {alphabet} letter U+{code:04X}, not the Latin '{latin}'"
                | "{word} 不是牌：'{letter}'（U+{code:04X}）只是长得像英文字母 '{latin}'"
        ))
    })
}

fn named_mark(text: &str) -> Option<(Mark<'static>, &str)> {
    // Every name is at least three bytes long, so the usual words, such as "As", skip the table.
    if text.len() < 3 {
        return None;
    }
    NAMES.iter().find_map(|(names, mark)| {
        Some((*mark, names.iter().find_map(|name| strip_prefix_any_case(text, name))?))
    })
}

/// The suit and rank of a character such as 🂱.
fn pictured_card(picture: char) -> Option<[Mark<'static>; 2]> {
    let offset = u32::from(picture).checked_sub(0x1f0a0)?;
    let suit = *[Suit::Spades, Suit::Hearts, Suit::Diamonds, Suit::Clubs].get(offset as usize / 16)?;
    let rank = match (offset % 16) as u8 {
        1 => Mark::Rank(14),
        pips @ 2..=11 => Mark::Rank(pips),
        12 => Mark::Knight,
        court @ 13..=14 => Mark::Rank(court - 1),
        _ => return None,
    };
    Some([Mark::Suit(suit), rank])
}

/// The rank mark and the suit of two marks that make one card, in either order.
pub(super) fn rank_and_suit<'a>(pair: &[Mark<'a>]) -> Option<(Mark<'a>, Suit)> {
    match *pair {
        [Mark::Suit(_), Mark::Suit(_)] => None,
        [Mark::Suit(suit), rank] | [rank, Mark::Suit(suit)] => Some((rank, suit)),
        _ => None,
    }
}

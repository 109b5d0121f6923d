//! A hand of numbers, as the 24 game reads it.

use smallvec::SmallVec;

use super::hand_text::hand_text;
use super::marks::{Mark, look_alike_in, marks, rank_and_suit};
use crate::common::error::{Error, Result, invalid};
use crate::common::number::Number;
use crate::common::text::{Word, is_delimiter, is_invisible, quote, words};

pub type NumberList = SmallVec<[Number; 8]>;

/// Whether J, Q and K are worth 11, 12 and 13, or 10 each.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Faces {
    ElevenToThirteen,
    Ten,
}

impl Faces {
    /// The value of a rank of 2..=14. The ace is worth 1.
    pub fn value(self, rank: u8) -> Number {
        Number::whole(match rank {
            14 => 1,
            11..=13 if self == Self::Ten => 10,
            _ => rank.into(),
        })
    }
}

/// Reads a whole hand from one string, such as `3 3 8 8`, `2484`, `10JQK` or `♥10 ♠A`.
pub fn read_numbers(typed: &str, faces: Faces) -> Result<NumberList> {
    if let Some(cards) = plain_numbers(typed) {
        return Ok(cards);
    }
    let text = hand_text(typed)?;
    let words: SmallVec<[Word; 8]> = words(&text).collect();
    let cards = match words[..] {
        [only] => read_unseparated(only.text.strip_suffix('.').unwrap_or(only.text), faces)?,
        _ => read_words(&words, faces)?,
    };
    if cards.is_empty() {
        return Err(invalid!(
            "no cards in {}: write them as in '3 3 8 8'" | "{} 里没有牌：请写成 '3 3 8 8' 这样",
            quote(typed)
        ));
    }
    match ambiguity(&words).or_else(|| hidden_ambiguity(typed)) {
        Some([english, chinese]) => {
            Err(invalid!("{} is ambiguous: {english}" | "{} 有歧义：{chinese}", quote(typed)))
        }
        None => Ok(cards),
    }
}

/// The fast path for long files. Reads hands such as `3 3 8 8` and `1,5,10,13`, which cannot be ambiguous:
/// numbers of one or two digits, all separated by single spaces or all by single commas.
#[inline]
fn plain_numbers(typed: &str) -> Option<NumberList> {
    let separator = typed.bytes().find(|byte| !byte.is_ascii_digit()).filter(|byte| b" ,".contains(byte))?;
    let parts = typed.as_bytes().split(|&byte| byte == separator);
    (typed.len() < 100).then(|| parts.map(two_digits).collect())?
}

#[inline]
fn two_digits(digits: &[u8]) -> Option<Number> {
    let is_plain = matches!(digits.len(), 1 | 2) && digits.iter().all(u8::is_ascii_digit);
    is_plain
        .then(|| Number::whole(digits.iter().fold(0, |number, digit| 10 * number + i64::from(digit - b'0'))))
}

/// Reads one card, so that `100` is a hundred and never three cards.
pub fn read_card_number(typed: &str, faces: Faces) -> Result<Number> {
    if let Some(card) = two_digits(typed.as_bytes()) {
        return Ok(card);
    }
    let text = hand_text(typed)?;
    match &read_words(&words(&text).collect::<SmallVec<[Word; 2]>>(), faces)?[..] {
        [card] => Ok(card.clone()),
        _ => Err(invalid!(
            "{} is not one card: give each card as an item, or the whole hand as one string"
                | "{} 不是一张牌：请每格写一张牌，或者把整手牌写在一格里",
            quote(typed)
        )),
    }
}

/// Reads a number such as a target. Card names such as `K` are refused.
pub fn read_number(typed: &str) -> Result<Number> {
    Number::parse(hand_text(typed)?.trim()).unwrap_or_else(|| {
        Err(invalid!(
            "{} is no number: write it as in 24, 1.5 or 1/2" | "{} 不是数：请写成 24、1.5 或 1/2 这样",
            quote(typed)
        ))
    })
}

fn read_words(words: &[Word], faces: Faces) -> Result<NumberList> {
    let mut cards = NumberList::new();
    let is_suit = |word: &Word| matches!(marks(word.text).as_deref(), Some([Mark::Suit(_)]));
    let mut lone_suits = SmallVec::<[&str; 4]>::new();
    for word in words {
        if ["and", "和"].iter().any(|link| word.text.eq_ignore_ascii_case(link)) {
            continue;
        }
        if let Some(number) = Number::parse(word.text) {
            cards.push(number?);
            continue;
        }
        let marks = marks(word.text.trim_end_matches('.')).ok_or_else(|| no_card(word.text))?;
        match marks[..] {
            // A lone full stop, or the "of" in "3 of hearts".
            [] if word.text == "." || words.iter().any(is_suit) => {}
            [] => return Err(no_card(word.text)),
            [Mark::Suit(_)] => lone_suits.push(word.text),
            [Mark::Rank(rank)] => cards.push(faces.value(rank)),
            _ => {
                for pair in marks.chunks(2) {
                    cards.push(match rank_and_suit(pair) {
                        Some((Mark::Rank(rank), _)) => faces.value(rank),
                        Some((Mark::Digits(digits), _)) if digits.len() <= 2 => read_number(digits)?,
                        _ => return Err(no_card(word.text)),
                    });
                }
            }
        }
    }
    // A suit may be a separate word, as in "♣ 2, ♦ 9". But the S of "3 3 8 S" is a typo.
    match lone_suits.first() {
        Some(suit)
            if lone_suits.len() != cards.len() && (suit.len() == 1 || lone_suits.len() > cards.len()) =>
        {
            Err(no_card(suit))
        }
        _ => Ok(cards),
    }
}

fn read_unseparated(word: &str, faces: Faces) -> Result<NumberList> {
    let digit_card = |digit: u8| Number::whole(i64::from(digit - b'0'));
    let as_one_word = || read_words(&[Word { text: word, gap: "" }], faces);
    let Some(marks) = marks(word) else { return as_one_word() };
    match marks[..] {
        [Mark::Digits(digits)] if digits.len() == 4 => Ok(digits.bytes().map(digit_card).collect()),
        [Mark::Digits(digits)] if digits.len() > 2 => Err(invalid!(
            "{} is ambiguous: separate the cards with spaces or commas" | "{} 有歧义：请用空格或逗号把牌隔开",
            quote(word)
        )),
        // Split a word such as "10JQK" into cards. Chinese numerals are split only when there are four and
        // none is 十, because 十三 means thirteen, not ten and three.
        [_, _, ..]
            if (word.is_ascii() || marks.len() == 4 && !word.contains('十'))
                && marks.iter().all(|mark| matches!(mark, Mark::Digits(_) | Mark::Rank(_))) =>
        {
            let mut cards = NumberList::new();
            for mark in marks {
                match mark {
                    Mark::Rank(rank) => cards.push(faces.value(rank)),
                    Mark::Digits(digits) => {
                        for (index, between_tens) in digits.split("10").enumerate() {
                            cards.extend((index > 0).then_some(Number::whole(10)));
                            cards.extend(between_tens.bytes().map(digit_card));
                        }
                    }
                    _ => {}
                }
            }
            Ok(cards)
        }
        _ => as_one_word(),
    }
}

#[cold]
fn no_card(word: &str) -> Error {
    let quoted = quote(word);
    if let Some(error) = look_alike_in(word) {
        return error;
    }
    let is_card = |part: &str| !part.is_empty() && marks(part).is_some();
    if word.contains(['-', '+', '/', '.', '*', '_'])
        && word.split(['-', '+', '/', '.', '*', '_']).all(is_card)
    {
        return invalid!(
            "{quoted} is no card: separate the cards with spaces or commas"
                | "{quoted} 不是牌：请用空格或逗号把牌隔开"
        );
    }
    invalid!(
        "{quoted} is no card: write a number, such as 8, 1.5 or 1/2, or one of A, T, J, Q and K"
            | "{quoted} 不是牌：请写数字（如 8、1.5、1/2），或者 A、T、J、Q、K"
    )
}

/// Why these words could mean other cards, in English and in Chinese: the `1,5` of `1,5 2 4` may be 1.5.
fn ambiguity(words: &[Word]) -> Option<[&'static str; 2]> {
    let digits = |word: &Word| word.text.bytes().take_while(u8::is_ascii_digit).count();
    let follows_closing_bracket = |word: &Word| word.gap.contains([')', ']', '}']);
    let [first, rest @ ..] = words else { return None };
    let starts_with_list_number =
        first.text.ends_with('.') && rest.iter().any(|word| !word.text.contains('.'));
    if starts_with_list_number
        || rest.first().is_some_and(follows_closing_bracket) && !rest.iter().all(follows_closing_bracket)
    {
        return Some([
            "it may start with the number of an item; give the cards alone",
            "开头可能是题号，请只写牌",
        ]);
    }
    // A spreadsheet writes the hand 2448 as "2,448".
    if let [second] = rest
        && (first.gap, second.gap) == ("", ",")
        && (first.text.len(), digits(first), digits(second)) == (1, 1, 3)
    {
        return Some([
            "it may be one number; put a space between the cards",
            "它可能是一个数，请用空格把各张牌隔开",
        ]);
    }
    for (before, word) in words.iter().zip(rest) {
        if word.gap.matches(is_delimiter).count() > 1 {
            return Some(["a card is missing between two separators", "两个分隔符之间少了一张牌"]);
        }
        if !before.text.ends_with(|last: char| last.is_ascii_digit()) || digits(word) == 0 {
            continue;
        }
        let thousands = digits(word) == 3;
        let stands_apart = |other: &Word| {
            !other.gap.contains(',') || other.gap.contains('"') || thousands && other.gap != ","
        };
        let is_inner_comma = word.gap == "," && rest.iter().any(stands_apart);
        let is_mixed_number = word.gap == " "
            && word.text.contains('/')
            && rest.iter().any(|other| other.gap.contains(is_delimiter));
        if is_inner_comma || is_mixed_number || word.gap == "'" || thousands && word.text.starts_with('0') {
            return Some(INNER_SEPARATOR);
        }
    }
    None
}

const INNER_SEPARATOR: [&str; 2] = [
    "a separator may stand inside a number; write 1500 or 1.5, and separate all cards alike",
    "分隔符可能是数字的一部分。请写成 1500 或 1.5，各张牌用同一种分隔符",
];

/// Like [`ambiguity`], for separators that [`folded`] hides: an invisible character between two digits, or
/// a thin space used as a thousands separator.
fn hidden_ambiguity(typed: &str) -> Option<[&'static str; 2]> {
    let mut marks = typed.match_indices(|mark| is_invisible(mark) || matches!(mark, '\u{2009}' | '\u{202f}'));
    let is_inside = |(at, mark): (usize, &str)| {
        let digits = typed[at + mark.len()..].bytes().take_while(u8::is_ascii_digit).count();
        typed[..at].ends_with(|last: char| last.is_ascii_digit())
            && (digits == 3 || digits > 0 && mark.starts_with(is_invisible))
    };
    // Without an ordinary separator there is no ambiguity: "3388" is four cards with or without a hidden one.
    (typed.contains([' ', ',', ';', '\t']) && marks.any(is_inside)).then_some(INNER_SEPARATOR)
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    fn read(typed: &str) -> Result<String> {
        read_numbers(typed, Faces::ElevenToThirteen).map(|cards| cards.iter().join(" "))
    }

    #[test]
    fn kinds_of_notation_read_alike() {
        for typed in [
            "A 10 Q 3",
            "a10q3",
            "♥1♠10♦Q♣3",
            "AsTdQh3c",
            "♣ A, ♦ 10, ♠ Q, ♠ 3",
            "[ 1. 10. 12.  3.]",
            "ace ten queen three.",
        ] {
            assert_eq!(read(typed).unwrap(), "1 10 12 3", "{typed}");
        }
        assert_eq!(read("25,50,75,100").unwrap(), "25 50 75 100");
    }

    #[test]
    fn what_could_be_other_cards_is_refused() {
        for typed in [
            "1,5 2 4 2",
            "1,5;2;4",
            "1,000,2,3",
            "1,500, 2, 3",
            "3,,8,8",
            "1. 3 3 8 8",
            "1) 3 3 8 8",
            "十三",
            "3 3 8 S",
            "♥3388",
            "5² 1",
        ] {
            assert!(read(typed).is_err(), "{typed}");
        }
    }
}

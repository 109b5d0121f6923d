//! Cards with suits, in any of the usual notations.

use smallvec::SmallVec;

use super::hand_text::hand_text;
use super::marks::{Joker, Mark, Suit, face_rank, look_alike_in, marks, rank_and_suit};
use crate::common::error::{Error, Result, invalid};
use crate::common::text::{is_delimiter, quote, words};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PlayingCard {
    /// A rank of 2..=14 and a suit.
    Suited(u8, Suit),
    Joker(Joker),
}

/// What one byte may mean in a plain card.
#[derive(Clone, Copy)]
struct ByteMeaning {
    /// 0 if the byte is not a rank.
    rank: u8,
    suit_letter: Option<Suit>,
    /// The suit whose symbol ends with this byte in UTF-8.
    suit_symbol: Option<Suit>,
}

/// A look-up table, because a `match` would be mispredicted on nearly every card of a shuffled deck.
static BYTES: [ByteMeaning; 256] = {
    let mut bytes = [ByteMeaning { rank: 0, suit_letter: None, suit_symbol: None }; 256];
    let mut at = 0;
    while at < 256 {
        let byte = at as u8;
        let rank = match (byte, face_rank(byte)) {
            (b'2'..=b'9', _) => byte - b'0',
            (_, Some(rank)) => rank,
            _ => 0,
        };
        (bytes[at].rank, bytes[at].suit_letter) = (rank, Suit::from_letter(byte));
        at += 1;
    }
    at = 0;
    while at < Suit::ALL.len() {
        bytes[Suit::ALL[at].symbol().encode_utf8(&mut [0; 3]).as_bytes()[2] as usize].suit_symbol =
            Some(Suit::ALL[at]);
        at += 1;
    }
    bytes
};

/// Reads `♥10` and `Th`, the two forms that programs pass, without folding or splitting.
#[inline(always)]
fn plain_card(text: &str) -> Option<PlayingCard> {
    let (rank, suit) = match *text.as_bytes() {
        [0xe2, 0x99, symbol, ref rank @ ..] => (rank, BYTES[usize::from(symbol)].suit_symbol?),
        [ref rank @ .., letter] => (rank, BYTES[usize::from(letter)].suit_letter?),
        [] => return None,
    };
    let rank = match *rank {
        [byte] => BYTES[usize::from(byte)].rank,
        [b'1', b'0'] => 10,
        _ => 0,
    };
    (rank != 0).then_some(PlayingCard::Suited(rank, suit))
}

/// Reads text that holds exactly one card.
#[inline(always)]
pub fn read_playing_card(typed: &str) -> Result<PlayingCard> {
    plain_card(typed).map_or_else(|| read_other_card(typed), Ok)
}

#[inline(never)]
fn read_other_card(typed: &str) -> Result<PlayingCard> {
    match read_playing_cards(typed)?[..] {
        [card] => Ok(card),
        _ => Err(invalid!(
            "{} is not one card, such as '♥10' or 'Th'" | "{} 不是一张牌：请写成 '♥10' 或 'Th' 这样",
            quote(typed)
        )),
    }
}

/// Reads any number of cards from one string.
pub fn read_playing_cards(typed: &str) -> Result<SmallVec<[PlayingCard; 8]>> {
    let text = hand_text(typed)?;
    let mut cards = SmallVec::new();
    let mut words = words(text.trim_end().trim_end_matches('.')).filter(|word| !is_link(word.text));
    while let Some(word) = words.next() {
        if let Some(card) = plain_card(word.text) {
            cards.push(card);
            continue;
        }
        if let Some(joker) = joker_kind(word.text) {
            let noun = words.next().filter(|noun| noun.text.eq_ignore_ascii_case("joker"));
            cards.push(noun.map(|_| PlayingCard::Joker(joker)).ok_or_else(|| no_card(word.text))?);
            continue;
        }
        // Split "As-Kd-Qh": a dash or a slash between whole cards can only be a separator.
        let parts: SmallVec<[&str; 3]> = if marks(word.text).is_some() {
            [word.text].into_iter().collect()
        } else {
            word.text.split(['-', '/', '+', '*']).collect()
        };
        for &part in &parts {
            let mut found =
                marks(part).filter(|found| !found.is_empty()).ok_or_else(|| no_card(word.text))?;
            if let ([Mark::Digits(_) | Mark::Rank(_) | Mark::Suit(_)], 1) = (&found[..], parts.len()) {
                // Half a card: the other half must be the next word, as in "♣ 2" or "ace of spades".
                let other_half = words.next().filter(|next| !next.gap.contains(is_delimiter));
                found.extend(
                    other_half
                        .and_then(|next| marks(next.text))
                        .filter(|half| half.len() == 1)
                        .into_iter()
                        .flatten(),
                );
            }
            push_cards(&found, part, &mut cards)
                .map_err(|error| if parts.len() > 1 { no_card(word.text) } else { error })?;
        }
    }
    Ok(cards)
}

fn is_link(word: &str) -> bool {
    ["of", "and", "the", "&", "-", "/", "+", "*", "和"].iter().any(|link| word.eq_ignore_ascii_case(link))
}

fn joker_kind(adjective: &str) -> Option<Joker> {
    let is_one_of = |names: &[&str]| names.iter().any(|name| adjective.eq_ignore_ascii_case(name));
    (is_one_of(&["big", "red"]).then_some(Joker::Big))
        .or(is_one_of(&["small", "little", "black"]).then_some(Joker::Small))
}

fn push_cards(mut marks: &[Mark], word: &str, cards: &mut SmallVec<[PlayingCard; 8]>) -> Result<()> {
    if marks.iter().all(|mark| matches!(mark, Mark::Digits(_) | Mark::Rank(_))) {
        return Err(invalid!(
            "{} has no suit: cards need their suits here, as in '♠A' or 'As'"
                | "{} 没有花色：请写成 '♠A' 或 'As' 这样",
            quote(word)
        ));
    }
    while let Some(first) = marks.first() {
        if let Mark::Joker(joker) = first {
            cards.push(PlayingCard::Joker(*joker));
            marks = &marks[1..];
            continue;
        }
        let (pair, rest) = marks.split_at_checked(2).ok_or_else(|| no_card(word))?;
        let (rank, suit) = rank_and_suit(pair).ok_or_else(|| no_card(word))?;
        let rank = match rank {
            Mark::Rank(rank) => Some(rank),
            Mark::Digits(digits) => digits.parse().ok().filter(|pips| (2..=10).contains(pips)),
            Mark::Knight => {
                return Err(invalid!(
                    "{} is no card: the knight is not in the deck" | "{} 不是牌：这副牌里没有骑士",
                    quote(word)
                ));
            }
            Mark::Suit(_) | Mark::Joker(_) => None,
        };
        cards.push(PlayingCard::Suited(rank.ok_or_else(|| no_card(word))?, suit));
        marks = rest;
    }
    Ok(())
}

#[cold]
fn no_card(word: &str) -> Error {
    if let Some(error) = look_alike_in(word) {
        return error;
    }
    invalid!(
        "{} is no card: write a suit and a rank of 2..10, J, Q, K or A, as in '♥10', 'Th' or '红桃10'"
            | "{} 不是牌：请写花色和点数（2 到 10、J、Q、K、A），如 '♥10'、'Th' 或 '红桃10'",
        quote(word)
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn kinds_of_notation_read_alike() {
        let hand = [
            PlayingCard::Suited(14, Suit::Spades),
            PlayingCard::Suited(10, Suit::Hearts),
            PlayingCard::Joker(Joker::Big),
        ];
        for typed in [
            "As Th 大王",
            "♠A♥10大王",
            "ace of spades, the Ten of Hearts and red joker.",
            "A♠-10♥-🂿",
            "黑桃 A、红桃十、大鬼",
        ] {
            assert_eq!(read_playing_cards(typed).unwrap()[..], hand, "{typed}");
        }
    }

    #[test]
    fn half_a_card_is_never_joined_to_the_wrong_half() {
        for typed in ["A ♠K ♥Q ♦", "A, ♠", "♥1", "♥14", "♠♠", "AK♠", "-As", "red As", "A K Q"]
        {
            assert!(read_playing_cards(typed).is_err(), "{typed}");
        }
    }
}
